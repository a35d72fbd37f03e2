package session

import (
	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/value"
)

// An UnfamiliarAnswer is an answer, or the absence of one, that is unlike the training data.
type UnfamiliarAnswer struct {
	Fact   *kb.Fact // of the root frame
	Answer value.Value
	Cause  UnfamiliarCause
}

// An UnfamiliarCause is the reason that an answer is flagged, as JSON writes it.
type UnfamiliarCause string

// The causes.
const (
	UnseenCategory UnfamiliarCause = "unseen_category"
	OutOfRange     UnfamiliarCause = "out_of_range"
	MissingValue   UnfamiliarCause = "missing"
)

// CheckFamiliarity reports whether answer is unfamiliar for fact, which must satisfy
// FlagsUnfamiliarAnswers. The zero answer counts as missing only if isExpected is true.
func CheckFamiliarity(fact *kb.Fact, answer value.Value, isExpected bool) (UnfamiliarAnswer, bool) {
	var cause UnfamiliarCause
	switch {
	case fact.Type.IsFallback(answer):
		cause = UnseenCategory
	case answer.IsConcrete():
		if fact.Familiar != nil && !fact.Familiar.Contains(answer) {
			cause = OutOfRange
		}
	case fact.Derive != nil:
	case answer == value.DontKnow, answer == value.Blank && fact.IfBlank == nil, answer.IsZero() && isExpected && !fact.IsOptional():
		cause = MissingValue
	}
	return UnfamiliarAnswer{fact, answer, cause}, cause != ""
}

// findUnfamiliarAnswers checks every root question, even one that no goal reads. An interview skips
// the questions that it does not need, so only an unattended session expects an answer to each of
// dependencies.
func findUnfamiliarAnswers(sess *Session, dependencies *dependencySet) (answers []UnfamiliarAnswer) {
	for _, fact := range sess.Base.Root.Questions {
		if !fact.FlagsUnfamiliarAnswers() || isForced(sess, fact) {
			continue
		}
		unfamiliar, isUnfamiliar := CheckFamiliarity(fact, getItem(sess.answers, fact.Slot), sess.Eval.UseDefaults && dependencies.contains(fact))
		if isUnfamiliar {
			answers = append(answers, unfamiliar)
		}
	}
	return answers
}

// Format describes how the answer is unlike the training data. It does not name the fact.
func (u UnfamiliarAnswer) Format(printer i18n.Printer) string {
	switch u.Cause {
	case UnseenCategory:
		return printer.Sprintf(catalog.UnfamiliarCategory)
	case MissingValue:
		return printer.Sprintf(catalog.UnfamiliarMissing)
	}
	spec, familiar := u.Fact.FormatSpec, u.Fact.Familiar
	spec.HasDecimals = false // rounding could make the answer equal to a bound
	answer := printer.FormatValue(&spec, u.Answer)
	if !isClosedRange(familiar) {
		return printer.SprintfSpaced(catalog.UnfamiliarValue, answer)
	}
	return printer.SprintfSpaced(catalog.UnfamiliarRange, answer, printer.FormatValue(&spec, familiar.Lo().Value), printer.FormatValue(&spec, familiar.Hi().Value))
}

// isClosedRange reports whether set is one interval that contains both of its bounds.
func isClosedRange(set value.IntervalSet) bool {
	return len(set) == 2 && set.Lo().Compare(value.AllValues.Lo()) != 0 && set.Hi().Compare(value.AllValues.Hi()) != 0 &&
		set.Contains(set.Lo().Value) && set.Contains(set.Hi().Value)
}

// FormatUnfamiliar describes each unfamiliar answer.
func (a Assumptions) FormatUnfamiliar(printer i18n.Printer) (rows []AssumptionRow) {
	for _, unfamiliar := range a.Unfamiliar {
		rows = append(rows, AssumptionRow{unfamiliar.Fact.GetTitle(printer.Lang), unfamiliar.Format(printer)})
	}
	return rows
}
