package session

import (
	"slices"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// A Question holds what a front end needs to ask a question. It is valid until the session
// changes.
type Question struct {
	infer.Ref
	// Variant is the fact's active variant in this record, which has the texts and the unit.
	Variant *kb.Fact
	Allowed value.Domain // for a list, the domain of each item
	// Options lists the selectable values of a choice, a Boolean or a short enumeration of
	// numbers.
	Options []value.Value
	// Default pre-fills the question if it is concrete. To accept it, pass value.AcceptedDefault to
	// SetAnswer.
	Default value.Value
	// CurrentAnswer is a value, value.DontKnow, value.AcceptedDefault, or zero if there is no answer.
	CurrentAnswer value.Value
	// StaleError is the reason that CurrentAnswer is out of bounds, or nil.
	StaleError *kb.ValidationError
}

// maxOptions is the size of the largest number domain that is listed in Options.
const maxOptions = 50

// DescribeQuestion returns the Question for ref, which must take an answer.
func (sess *Session) DescribeQuestion(ref infer.Ref) Question {
	question := Question{Ref: ref, CurrentAnswer: getAnswer(sess.answers, ref), Default: ref.Fact.DefaultAnswer}
	question.Variant, _ = ref.SelectVariant()
	question.Allowed = ref.AllowedDomain(question.Variant)
	kind := ref.Fact.Type.ItemType().Kind
	if kind == value.Choice || kind == value.Boolean || question.Variant.IsEnumerated && kind != value.List && question.Allowed.Count() <= maxOptions {
		question.Options = slices.Collect(question.Allowed.Intervals.Values())
	}
	if kind == value.Boolean {
		slices.Reverse(question.Options)
	}
	if node := question.Variant.Default; node != nil {
		v := sess.Eval.Settle(func() value.Value { return ref.Record.EvalFormula(node) })
		if v.IsConcrete() && question.Variant.ValidateValue(v, question.Allowed) == nil {
			question.Default = v
		}
	}
	if i := slices.IndexFunc(sess.staleErrors, func(staleErr *kb.ValidationError) bool { return staleErr.Path == ref.Path() }); i >= 0 {
		question.StaleError = sess.staleErrors[i]
	}
	return question
}

// maxListedRecords is the length of the longest list whose records' fields are listed
// individually.
const maxListedRecords = 200

func isShortList(list infer.Ref) bool { return len(list.Records()) <= maxListedRecords }

// ListAnswered returns the applicable questions that have an answer, in question order after the
// leading metadata. Front ends go back through them in reverse.
func (sess *Session) ListAnswered() []infer.Ref {
	var refs []infer.Ref
	var visit func(record *infer.Record)
	visit = func(record *infer.Record) {
		walkQuestions(record, func(infer.Ref) bool { return false }, func(ref infer.Ref) {
			if ref.Fact.IsAskedWhole() && !ref.Fact.IsLocked() && !getAnswer(sess.answers, ref).IsZero() && sess.isApplicable(ref) {
				refs = append(refs, ref)
			}
			if ref.Fact.RecordFrame() == nil || ref.Fact.GetDataSource() != nil && !ref.Answer().IsList() { // cells read from a file are not answers
				return
			}
			if records := listActiveRecords(ref); len(records) <= maxListedRecords {
				for _, child := range records {
					visit(child)
				}
			}
		})
	}
	visit(sess.Eval.Root)
	if len(sess.Base.Metadata) == 0 {
		return refs
	}
	isLeading := func(ref infer.Ref) bool { return isLeadingMetadata(ref.Fact) }
	leading := slices.DeleteFunc(slices.Clone(refs), func(ref infer.Ref) bool { return !isLeading(ref) })
	return append(leading, slices.DeleteFunc(refs, isLeading)...)
}

// maxUnfilteredRecords is the length of the longest list that listActiveRecords never filters.
const maxUnfilteredRecords = 50

// listActiveRecords returns the records of list. For a long list in which some records have moves
// entered, it returns only those, so that the user can find and resume them.
func listActiveRecords(list infer.Ref) []*infer.Record {
	records, facts := list.Records(), list.Fact.RecordFrame().Facts
	i := slices.IndexFunc(facts, (*kb.Fact).IsMoveList)
	if i < 0 || len(records) <= maxUnfilteredRecords {
		return records
	}
	started := slices.DeleteFunc(slices.Clone(records), func(record *infer.Record) bool { return record.Ref(facts[i]).Answer().IsZero() })
	if len(started) == 0 {
		return records
	}
	return started
}
