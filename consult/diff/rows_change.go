package diff

import (
	"slices"

	"idss/consult/batch"
	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// A rowChange describes a row, or a saved case, whose result changes.
type rowChange struct {
	line int // as in data.Row; 0 for a saved case
	// label is the name of the case, or a cell that identifies the row. It may be "".
	label string
	// tags holds the markers of a saved case's assumptions, such as an override.
	tags  value.LocalizedText
	goals []goalChange
	// openSessions holds nil for a version in which the row is invalid.
	openSessions [2]func() *session.Session
}

// A goalChange is a goal that changes in one row.
type goalChange struct {
	goal           *sharedGoal
	outcomes       [2]goalOutcome
	texts, reasons [2]value.LocalizedText
	reasonCodes    [2][]string
}

// describeChanges returns the goals that change in rows, according to their transitions.
func describeChanges(goals []sharedGoal, rows [2]scoredRow, transitions []transition) (changes []goalChange) {
	for i, t := range transitions {
		if !t.kind.isChange() {
			continue
		}
		change := goalChange{goal: &goals[i], outcomes: t.outcomes}
		for version, row := range rows {
			cause := findCause(row, goals[i].facts[version], t.outcomes[version])
			change.reasons[version] = i18n.FormatInEachLanguage(cause.formatReason)
			change.reasonCodes[version] = cause.listReasonCodes()
			change.texts[version] = i18n.FormatInEachLanguage(func(printer i18n.Printer) string {
				return goals[i].formatRowOutcome(printer, &t, version, row, i)
			})
		}
		changes = append(changes, change)
	}
	return changes
}

// formatRowOutcome returns the text of the outcome of t in version. g is at goalIndex in row.
func (g *sharedGoal) formatRowOutcome(printer i18n.Printer, t *transition, version int, row scoredRow, goalIndex int) string {
	spec, outcome := &g.facts[version].FormatSpec, t.outcomes[version]
	switch {
	case g.isScalar():
		return g.formatOutcomes(printer, t.outcomes, t.kind)[version]
	case outcome.status != statusDecided:
		return outcome.format(printer, spec)
	}
	return value.SanitizeLine(printer.FormatValueIn(row.GetSession().Eval, spec, row.GetValue(goalIndex)))
}

// An outcomeCause holds the rules that decided a goal in a row, or else a note on why none did.
type outcomeCause struct {
	goal  infer.Ref // zero if the outcome is not known
	trace infer.Trace
	rules []*kb.Rule
	note  string
}

// findCause returns the cause of outcome, which is that of fact in row. It is valid as long as row is.
func findCause(row scoredRow, fact *kb.Fact, outcome goalOutcome) outcomeCause {
	if !outcome.isKnown() {
		return outcomeCause{note: row.GetNote()}
	}
	cause := outcomeCause{goal: row.GetSession().Eval.Root.Ref(fact)}
	cause.trace = cause.goal.Trace()
	cause.rules = explain.FindDecidingRules(cause.goal, cause.trace)
	return cause
}

func (c outcomeCause) formatReason(printer i18n.Printer) string {
	if c.goal.Fact == nil {
		return c.note
	}
	return batch.FormatReason(printer, c.goal, c.trace, c.rules)
}

func (c outcomeCause) listReasonCodes() (codes []string) {
	for _, rule := range c.rules {
		if rule.ReasonCode != "" && !slices.Contains(codes, rule.ReasonCode) {
			codes = append(codes, rule.ReasonCode)
		}
	}
	return codes
}
