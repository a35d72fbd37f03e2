package session

import (
	"context"
	"slices"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// ListQuestionsOf returns every instance of the questions in facts, in question order.
func ListQuestionsOf(sess *Session, facts []*kb.Fact) (refs []infer.Ref) {
	shouldDescend := func(container infer.Ref) bool {
		return slices.ContainsFunc(facts, newDescendantPredicate(container.Fact))
	}
	walkQuestions(sess.Eval.Root, shouldDescend, func(ref infer.Ref) {
		if slices.Contains(facts, ref.Fact) {
			refs = append(refs, ref)
		}
	})
	return refs
}

// A TrialSession is a copy of a session in which a fixed set of answers changes many times. It
// modifies those answers in place, so it must not be cloned.
type TrialSession struct {
	*Session
	// inputs holds the address of each changing answer.
	inputs []*value.Value
	// hasNestedInput is true if some input is in a record, where Eval.ResetIncremental misses a change.
	hasNestedInput bool
	// initialResults are the job results of the original session. A trial's own are discarded.
	initialResults map[resultKey]*infer.Result
}

// NewTrialSession returns a copy of sess in which the answers at paths, which must exist, can
// change. It runs jobs on demand, until ctx is done.
func NewTrialSession(ctx context.Context, sess *Session, paths []string) *TrialSession {
	t := &TrialSession{Session: sess.Clone(), initialResults: sess.results}
	t.DeferJobs = false
	t.RunJob = nil
	t.openLists = nil
	t.Eval.SetContext(ctx)
	copier := answerCopier{original: t.answers, fields: map[*infer.Record][]value.Value{}, lists: map[infer.Ref][]value.Value{}}
	for _, path := range paths {
		ref, _ := t.FindFact(path)
		t.inputs = append(t.inputs, &copier.copyFields(ref.Record)[ref.Fact.Slot])
		t.hasNestedInput = t.hasNestedInput || ref.Record.Owner != nil
	}
	t.answers = copier.copyFields(t.Eval.Root)
	return t
}

// SetInput sets the answer at the path that has index in the argument of NewTrialSession. It takes
// effect at the next Reset or ResetAndValidate.
func (t *TrialSession) SetInput(index int, answer value.Value) { *t.inputs[index] = answer }

// GetInput returns the answer that SetInput last set at index, or else the original one.
func (t *TrialSession) GetInput(index int) value.Value { return *t.inputs[index] }

// Reset discards the values that depend on the cells.
func (t *TrialSession) Reset() {
	if t.hasJobs {
		t.results = t.initialResults
		t.invalidateCaches()
	}
	if t.hasNestedInput {
		t.Eval.Reset(t.answers, t.overrides)
	} else {
		t.Eval.ResetIncremental(t.answers)
	}
}

// ResetAndValidate is like Reset, and returns an error if the inputs put any answer out of bounds.
func (t *TrialSession) ResetAndValidate() *kb.ValidationError {
	t.Reset()
	if len(t.dynamicallyBounded) == 0 {
		return nil
	}
	t.staleErrors = nil
	t.excludeStaleAnswers()
	if staleErrors := t.ListStaleErrors(); len(staleErrors) > 0 {
		return staleErrors[0]
	}
	return nil
}

// EvalGoal returns the value of the root fact goal, after running the jobs that it needs. The value
// is symbolic only if it depends on a missing answer.
func (t *TrialSession) EvalGoal(goal *kb.Fact) value.Value {
	ref := infer.Ref{Record: t.Eval.Root, Fact: goal}
	if v := ref.Value(); !v.IsSymbolic() {
		return v
	}
	t.ResolveJobs(ref.Value)
	return t.Eval.Settle(ref.Value)
}

// ListBlockingPaths returns the questions without a value that goal depends on, in question order.
func (t *TrialSession) ListBlockingPaths(goal *kb.Fact) (paths []string) {
	symbolicValues := []value.Value{t.EvalGoal(goal)}
	_, jobInputs := findPendingJobs(t.Session, symbolicValues...)
	for _, evalInputs := range jobInputs {
		symbolicValues = append(symbolicValues, evalInputs())
	}
	refs := t.Eval.FindUnknownRefs(symbolicValues...)
	slices.SortFunc(refs, compareQuestionOrder)
	for _, ref := range refs {
		if ref.Fact.IsQuestion() {
			paths = append(paths, ref.Path())
		}
	}
	return paths
}

// An answerCopier makes private copies of the answers of records and of their owners, each once.
type answerCopier struct {
	original []value.Value
	fields   map[*infer.Record][]value.Value
	lists    map[infer.Ref][]value.Value
}

// copyFields returns the private answers of record, with an element for every slot.
func (c *answerCopier) copyFields(record *infer.Record) []value.Value {
	if fields := c.fields[record]; fields != nil {
		return fields
	}
	fields := make([]value.Value, len(record.Frame.Facts))
	c.fields[record] = fields
	if record.Owner == nil {
		copy(fields, c.original)
		return fields
	}
	copy(fields, record.Answers())
	container := infer.Ref{Record: record.Owner, Fact: record.OwnerFact}
	if container.Fact.Type.Kind == value.Record {
		c.copyFields(record.Owner)[container.Fact.Slot] = value.NewRawList(fields)
	} else {
		c.copyList(container)[record.Index-1] = value.NewRawList(fields)
	}
	return fields
}

// copyList returns the private answers of the records of list.
func (c *answerCopier) copyList(list infer.Ref) []value.Value {
	if c.lists[list] == nil {
		c.lists[list] = resizeRecords(copyRecordAnswers(c.original, list), len(list.Records()))
		c.copyFields(list.Record)[list.Fact.Slot] = value.NewRawList(c.lists[list])
	}
	return c.lists[list]
}
