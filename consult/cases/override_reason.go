package cases

import (
	"slices"
	"strings"

	"idss/consult/session"
	"idss/kb/infer"
	"idss/kb/value"
)

// SetReason gives the reason for the edit that the next call of Observe finds. The log records it with
// that edit's overrides, changed answers and removals.
func (s *Saver) SetReason(reason string) { s.reason = strings.TrimSpace(reason) }

// ListNewOverrides returns the facts and settings of sess that have been overridden since the last
// call of Observe, and so need a reason.
func (s *Saver) ListNewOverrides(sess *session.Session) []infer.Ref {
	if slices.Equal(sess.Answers(), s.observed.Answers) && slices.Equal(sess.Overrides(), s.observed.Overrides) {
		return nil
	}
	sess.PeekOutcome() // creates the records, whose fields may be settings
	return slices.DeleteFunc(session.ListOverridden(sess), func(ref infer.Ref) bool {
		previous, wasOverridden := s.overrides[ref.Path()]
		current := getOverridingValue(ref)
		return wasOverridden && (previous == current || value.Equal(previous, current))
	})
}

// collectOverrides returns the values of the forced facts and the changed settings, by path.
func collectOverrides(sess *session.Session) map[string]value.Value {
	sess.PeekOutcome() // creates the records, whose fields may be settings
	overrides := map[string]value.Value{}
	for _, ref := range session.ListOverridden(sess) {
		overrides[ref.Path()] = getOverridingValue(ref)
	}
	return overrides
}

func getOverridingValue(ref infer.Ref) value.Value {
	if ref.Override().IsZero() {
		return ref.Answer()
	}
	return ref.Override()
}
