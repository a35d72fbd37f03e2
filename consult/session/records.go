package session

import (
	"fmt"
	"slices"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// A list of records is entered one record at a time, and is "open" meanwhile. After AddRecord, the
// session asks the new record's questions, and then the list's own question again, until EndList.

// editRecords replaces the records of the list at path with the result of transform. If keepOpen
// is true, the list stays open. If transform removes a record, the caller must remove its sources.
func editRecords(sess *Session, path string, keepOpen bool, transform func([]value.Value) []value.Value) *kb.ValidationError {
	ref, validationErr := sess.findQuestion(path)
	if validationErr != nil {
		return validationErr
	}
	if ref.Fact.RecordFrame() == nil || ref.Fact.Type.Kind != value.List {
		return &kb.ValidationError{Reason: kb.ErrNotList, Text: path, Fact: ref.Fact}
	}
	path = ref.Path()
	records := transform(copyRecordAnswers(sess.answers, ref))
	validationErr = sess.storeAnswer(ref, value.NewRawList(records), withEditedList(sess.Eval.AnswerSources, ref, len(records)))
	if validationErr == nil && keepOpen {
		sess.openLists = append(sess.openLists, path)
	}
	return validationErr
}

// copyRecordAnswers returns a copy of the answers of list's records. If list has no answer, the
// records are those created by its default or its length.
func copyRecordAnswers(rootAnswers []value.Value, list infer.Ref) (records []value.Value) {
	if answer := getAnswer(rootAnswers, list); answer.IsList() {
		return slices.Clone(answer.Items())
	}
	for _, record := range list.Records() {
		records = append(records, value.NewRawList(record.Answers()))
	}
	return records
}

// AddRecord appends an empty record to the list at path, and leaves the list open.
func (sess *Session) AddRecord(path string) *kb.ValidationError {
	return editRecords(sess, path, true, func(records []value.Value) []value.Value { return append(records, value.NewRawList(nil)) })
}

// RemoveRecord removes the record at the 1-based position from the list at path, and leaves the
// list open.
func (sess *Session) RemoveRecord(path string, position int) *kb.ValidationError {
	ref, validationErr := sess.findQuestion(path)
	if validationErr != nil {
		return validationErr
	}
	if position < 1 || position > len(copyRecordAnswers(sess.answers, ref)) {
		return &kb.ValidationError{Reason: kb.ErrUnknownFact, Text: fmt.Sprintf("%s[%d]", path, position)}
	}
	validationErr = editRecords(sess, path, true, func(records []value.Value) []value.Value { return slices.Delete(records, position-1, position) })
	if validationErr == nil {
		sess.sources = withoutRecordSources(sess.sources, ref.Path(), position)
		sess.reevaluate()
	}
	return validationErr
}

// EndList closes the list at path with its current records, of which there may be none.
func (sess *Session) EndList(path string) *kb.ValidationError {
	return editRecords(sess, path, false, func(records []value.Value) []value.Value { return records })
}

// ListFields returns the applicable questions of record, in question order.
func (sess *Session) ListFields(record *infer.Record) []infer.Ref {
	return slices.DeleteFunc(listAtomicQuestions(record), func(ref infer.Ref) bool { return !sess.isApplicable(ref) })
}

// listAtomicQuestions returns the questions of record that are asked as a whole. It recurses into
// those that are asked field by field.
func listAtomicQuestions(record *infer.Record) (fields []infer.Ref) {
	walkQuestions(record, func(container infer.Ref) bool { return !container.Fact.IsAskedWhole() }, func(ref infer.Ref) {
		if ref.Fact.IsAskedWhole() {
			fields = append(fields, ref)
		}
	})
	return fields
}

// isApplicable reports whether ref can be asked now. A symbolic guard allows it in two cases: the
// guard can never be decided, because of a "don't know"; or the guard depends on ref itself, as in
// a workflow stage whose exit move needs the answer.
func (sess *Session) isApplicable(ref infer.Ref) bool {
	guard := sess.guards.evalGuard(ref)
	if !guard.IsSymbolic() {
		return guard.IsTrue()
	}
	mayHold, _ := guard.PossibleTruths()
	return sess.Eval.NewDependencyTest(ref)(guard) || mayHold && !slices.ContainsFunc(sess.Eval.FindUnknownRefs(guard), mayBeResolved)
}

// mayBeResolved reports whether unknown can still get a value from an answer or a job.
func mayBeResolved(unknown infer.Ref) bool {
	return isUnanswered(unknown) || unknown.Fact.Job != nil && unknown.Answer() != value.DontKnow
}

// A guardCache holds the refined values of symbolic guards under the current answers. The guards
// share one step budget, because a long list has thousands and each may depend on all its records.
type guardCache struct {
	values    map[infer.Ref]value.Value
	stepsUsed int
}

// evalGuard evaluates the guard of ref. It refines a symbolic result by branch-and-prune while the
// budget lasts.
func (g *guardCache) evalGuard(ref infer.Ref) value.Value {
	if guard, ok := g.values[ref]; ok {
		return guard
	}
	guard := ref.EvalGuard()
	if !guard.IsSymbolic() || g.stepsUsed > relevanceStepBudget {
		return guard
	}
	if g.values == nil {
		g.values = map[infer.Ref]value.Value{}
	}
	eval := ref.Record.Eval()
	startSteps := eval.Steps()
	g.values[ref] = eval.Settle(ref.EvalGuard)
	g.stepsUsed += eval.Steps() - startSteps
	return g.values[ref]
}

// findNextListQuestion returns the next question within the innermost open list, or else the list
// itself. A text field is asked even if no goal depends on it, because it names its record.
func findNextListQuestion(sess *Session, outcome *Outcome) infer.Ref {
	list, _ := sess.FindFact(sess.openLists[len(sess.openLists)-1])
	if list.Fact == nil || !sess.isApplicable(list) {
		return infer.Ref{}
	}
	if list.Fact.IsMoveList() {
		return findNextMoveQuestion(sess, list)
	}
	records := list.Records()
	if n := len(records); n > 0 { // the newest record comes first
		records = slices.Concat(records[n-1:], records[:n-1])
	}
	for _, record := range records {
		for _, ref := range listAtomicQuestions(record) {
			isText := ref.Fact.Type.Kind == value.Text
			if ref.Answer().IsZero() && (isText || outcome.isPending(ref)) && isAsked(ref) && sess.isApplicable(ref) && (isText || outcome.isRelevant(ref)) {
				return ref
			}
		}
	}
	return list
}

// IsListOpen reports whether the records or moves of the list at path are being entered.
func (sess *Session) IsListOpen(path string) bool { return slices.Contains(sess.openLists, path) }

// findOpenList returns the outermost open list of records, if any.
func findOpenList(sess *Session) (list infer.Ref, ok bool) {
	for _, path := range sess.openLists {
		list, _ = sess.FindFact(path)
		if list.Fact != nil && list.Fact.RecordFrame() != nil {
			return list, true
		}
	}
	return infer.Ref{}, false
}

// WithoutOpenLists returns the session from which conclusions may be drawn: sess itself, or a copy
// in which the open list is unanswered. The records entered so far guide the questions, but the
// list is incomplete until EndList.
func (sess *Session) WithoutOpenLists() *Session {
	list, ok := findOpenList(sess)
	if !ok {
		return sess
	}
	trimmed := sess.Clone()
	trimmed.DeferJobs = true
	trimmed.Restore(withAnswer(sess.answers, list, value.Value{}), sess.overrides)
	return trimmed
}

// findProvisionalBounds returns the open list, and the possible values of each goal that could change
// if records were added to it.
func findProvisionalBounds(sess *Session) (list infer.Ref, bounds map[*kb.Fact]value.Domain) {
	list, ok := findOpenList(sess)
	if !ok {
		return list, nil
	}
	trimmed, bounds := sess.WithoutOpenLists(), map[*kb.Fact]value.Domain{}
	for _, goal := range sess.Goals {
		if !slices.Contains(kb.ListDependencies([]*kb.Fact{goal}), list.Fact) {
			continue
		}
		if bound := trimmed.Eval.Root.Ref(goal).Verdict(); bound.Value.IsSymbolic() {
			bounds[goal] = bound.Possible
		}
	}
	return list, bounds
}
