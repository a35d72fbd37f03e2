package columns

import (
	"cmp"
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/data"
	"idss/kb/value"
)

// A Question is a fact of a row, or a field of a nested single record, such as firm.age.
type Question struct {
	Parents []*kb.Fact // the enclosing record facts, outermost first
	Fact    *kb.Fact
}

// Field returns the question for the field fact of the record q.
func (q Question) Field(fact *kb.Fact) Question {
	return Question{append(slices.Clip(q.Parents), q.Fact), fact}
}

// Path returns the dotted name of q, as --set accepts it.
func (q Question) Path() string {
	path := q.Fact.Name
	for _, record := range slices.Backward(q.Parents) {
		path = record.Name + "." + path
	}
	return path
}

// IsWithin reports whether q is outer or a field nested in it.
func (q Question) IsWithin(outer Question) bool {
	n := len(outer.Parents)
	return len(q.Parents) >= n && slices.Equal(q.Parents[:n], outer.Parents) &&
		(len(q.Parents) == n && q.Fact == outer.Fact || len(q.Parents) > n && q.Parents[n] == outer.Fact)
}

// getOutermostFact returns the fact of the row that is or contains q.
func (q *Question) getOutermostFact() *kb.Fact {
	if len(q.Parents) > 0 {
		return q.Parents[0]
	}
	return q.Fact
}

// overlaps reports whether one of q and other is within the other.
func (q Question) overlaps(other Question) bool { return q.IsWithin(other) || other.IsWithin(q) }

// GetAnswer returns the answer to q from a row's answers, or the zero Value.
func (q *Question) GetAnswer(answers []value.Value) value.Value {
	for _, record := range q.Parents {
		answers = valueAt(answers, record.Slot).Items()
	}
	return valueAt(answers, q.Fact.Slot)
}

// valueAt returns answers[slot], or the zero Value if slot is past the end.
func valueAt(answers []value.Value, slot int) value.Value {
	if slot < len(answers) {
		return answers[slot]
	}
	return value.Value{}
}

// SetAnswer stores answer in answers, modifying nested records in place; see [CloneAnswers].
// An enclosing record that has no answer is initialized from its default.
func (q *Question) SetAnswer(answers []value.Value, answer value.Value) {
	fields, _ := q.findRecord(answers)
	fields[q.Fact.Slot] = answer
}

// SetMissing is like SetAnswer when q has no column, or no key in a JSON row. It stores the
// default from the enclosing record, or else the fact's default, or else "don't know".
func (q *Question) SetMissing(answers []value.Value) {
	fields, presets := q.findRecord(answers)
	answer := valueAt(presets, q.Fact.Slot)
	switch {
	case !answer.IsZero():
	case q.Fact.HasDefaultInAnyVariant():
		answer = value.AcceptedDefault
	default:
		answer = value.DontKnow
	}
	fields[q.Fact.Slot] = answer
}

// findRecord returns the answers of the record that holds the question, creating it if
// necessary, and the answers of that record's default.
func (q *Question) findRecord(answers []value.Value) (fields, presets []value.Value) {
	for _, record := range q.Parents {
		presets = cmp.Or(valueAt(presets, record.Slot), record.DefaultAnswer).Items()
		if !answers[record.Slot].IsList() {
			answers[record.Slot] = value.NewRawList(CloneAnswers(record.RecordFrame(), presets))
		}
		answers = answers[record.Slot].Items()
	}
	return answers, presets
}

// CloneAnswers returns a copy of answers, including nested single records of frame, that is
// safe to modify in place.
func CloneAnswers(frame *kb.Frame, answers []value.Value) []value.Value {
	cloned := make([]value.Value, len(frame.Facts))
	copy(cloned, answers)
	for slot, fact := range frame.Facts {
		if fact.Type.Kind == value.Record && cloned[slot].IsList() {
			cloned[slot] = value.NewRawList(CloneAnswers(fact.RecordFrame(), cloned[slot].Items()))
		}
	}
	return cloned
}

// A FactFinder returns the fact that name refers to, or nil.
type FactFinder func(name string) *kb.Fact

// IsKnownHeader reports whether header names a question. It is used as data.Options.IsKnown.
func (find FactFinder) IsKnownHeader(header string) bool {
	q, _ := find.parseHeader(header)
	return q.Fact != nil && q.Fact.IsQuestion()
}

// NewRequiredMatcher returns a predicate for data.Options.IsRequired. It accepts the header of a
// question that isNeeded accepts, unless that may go unanswered.
func (find FactFinder) NewRequiredMatcher(isNeeded func(*kb.Fact) bool) func(header string) bool {
	return func(header string) bool {
		q, _ := find.parseHeader(header)
		return q.Fact != nil && q.Fact.IsQuestion() && !q.Fact.IsOptional() && isNeeded(q.Fact)
	}
}

// parseHeader returns the question that text names, and the bracketed unit after it, if any.
func (find FactFinder) parseHeader(text string) (q Question, unit string) {
	q = find.resolvePath(text)
	name, unit := data.CutUnit(text)
	if q.Fact != nil {
		return q, ""
	}
	if name == text {
		return find.parseTrailingUnit(text)
	}
	return find.resolvePath(name), unit
}

// resolvePath returns the question that the dotted path text names. Its Fact is nil if there
// is none.
func (find FactFinder) resolvePath(text string) (q Question) {
	for {
		name, remaining, dotted := strings.Cut(text, ".")
		q.Fact = find(text)
		if q.Fact != nil || !dotted {
			return q
		}
		record := find(name)
		if record == nil || record.Type.Kind != value.Record || !record.IsQuestion() {
			return Question{}
		}
		q.Parents = append(q.Parents, record)
		find = record.RecordFrame().MatchFact
		text = remaining
	}
}
