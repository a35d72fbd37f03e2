package session

import (
	"slices"
	"strconv"
	"strings"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// FindFact returns the fact at path, whose components may be names, labels or aliases.
func (sess *Session) FindFact(path string) (infer.Ref, *kb.ValidationError) {
	record, remainder := sess.Eval.Root, path
	for {
		fact, validationErr := record.Frame.ResolveFact(remainder)
		separatorIndex := strings.IndexAny(remainder, ".[")
		if validationErr == nil || separatorIndex < 0 {
			return infer.Ref{Record: record, Fact: fact}, validationErr
		}
		fact, validationErr = record.Frame.ResolveFact(remainder[:separatorIndex])
		if validationErr != nil {
			return infer.Ref{}, validationErr
		}
		index := 1
		remainder = remainder[separatorIndex:]
		if fact.Type.Kind == value.List {
			var indexText string
			indexText, remainder, _ = strings.Cut(strings.TrimPrefix(remainder, "["), "]")
			index, _ = strconv.Atoi(indexText)
		}
		var records []*infer.Record
		if fact.RecordFrame() != nil && fact.IsQuestion() {
			records = infer.Ref{Record: record, Fact: fact}.Records()
		}
		if index < 1 || index > len(records) || !strings.HasPrefix(remainder, ".") {
			return infer.Ref{}, &kb.ValidationError{Reason: kb.ErrUnknownFact, Text: path}
		}
		record = records[index-1]
		remainder = remainder[1:]
	}
}

// findQuestion is like FindFact, but returns an error if the fact takes no answer.
func (sess *Session) findQuestion(path string) (infer.Ref, *kb.ValidationError) {
	ref, validationErr := sess.FindFact(path)
	if validationErr == nil && !ref.Fact.IsQuestion() {
		validationErr = &kb.ValidationError{Reason: kb.ErrNotQuestion, Text: path, Fact: ref.Fact}
	}
	return ref, validationErr
}

// isSubpath reports whether path equals ancestor or is a descendant of it.
func isSubpath(path, ancestor string) bool {
	suffix, ok := strings.CutPrefix(path, ancestor)
	return ok && (suffix == "" || suffix[0] == '.' || suffix[0] == '[')
}

// walkQuestions calls visit for each question of record, in question order. It recurses into the
// records of each question for which shouldDescend returns true.
func walkQuestions(record *infer.Record, shouldDescend func(infer.Ref) bool, visit func(infer.Ref)) {
	for _, fact := range record.Frame.Questions {
		ref := infer.Ref{Record: record, Fact: fact}
		visit(ref)
		if fact.RecordFrame() != nil && shouldDescend(ref) {
			for _, child := range ref.Records() {
				walkQuestions(child, shouldDescend, visit)
			}
		}
	}
}

// newDescendantPredicate returns a function that reports whether a fact belongs to the records of
// container, at any depth.
func newDescendantPredicate(container *kb.Fact) func(*kb.Fact) bool {
	return func(fact *kb.Fact) bool {
		frame := fact.Frame
		for frame != nil && frame != container.RecordFrame() {
			frame = frame.Owner
		}
		return frame != nil
	}
}

// withAnswer returns a copy of rootAnswers in which ref has answer. Unchanged records are shared.
func withAnswer(rootAnswers []value.Value, ref infer.Ref, answer value.Value) []value.Value {
	record := ref.Record
	if record.Owner == nil {
		return withItem(rootAnswers, ref.Fact.Slot, answer)
	}
	container := infer.Ref{Record: record.Owner, Fact: record.OwnerFact}
	if container.Fact.Type.Kind == value.Record {
		fields := record.Answers() // these may come from a default
		if stored := getAnswer(rootAnswers, container); stored.IsList() {
			fields = stored.Items()
		}
		return withAnswer(rootAnswers, container, value.NewRawList(withItem(fields, ref.Fact.Slot, answer)))
	}
	records := copyRecordAnswers(rootAnswers, container)
	records = resizeRecords(records, max(len(records), record.Index))
	records[record.Index-1] = value.NewRawList(withItem(records[record.Index-1].Items(), ref.Fact.Slot, answer))
	return withAnswer(rootAnswers, container, value.NewRawList(records))
}

// withItem returns a copy of values with v at index, extended if necessary.
func withItem(values []value.Value, index int, v value.Value) []value.Value {
	result := make([]value.Value, max(len(values), index+1))
	copy(result, values)
	result[index] = v
	return result
}

// getAnswer returns the answer to ref in rootAnswers. Unlike ref.Answer, it also returns a stale
// answer.
func getAnswer(rootAnswers []value.Value, ref infer.Ref) value.Value {
	answers := rootAnswers
	if record := ref.Record; record.Owner != nil {
		stored := getAnswer(rootAnswers, infer.Ref{Record: record.Owner, Fact: record.OwnerFact})
		if !stored.IsList() {
			return ref.Answer()
		}
		answers = stored.Items()
		if record.OwnerFact.Type.Kind == value.List {
			answers = getItem(answers, record.Index-1).Items()
		}
	}
	return getItem(answers, ref.Fact.Slot)
}

// getItem returns answers[index], or the zero Value if index is past the end.
func getItem(answers []value.Value, index int) value.Value {
	if index < len(answers) {
		return answers[index]
	}
	return value.Value{}
}

// resizeRecords returns a copy of records, truncated or padded with empty records to length.
func resizeRecords(records []value.Value, length int) []value.Value {
	result := slices.Repeat([]value.Value{value.NewRawList(nil)}, length)
	copy(result, records)
	return result
}
