package session

import (
	"slices"

	"idss/kb/infer"
	"idss/kb/value"
)

// A FieldState says whether a field needs an answer, and if not, why.
type FieldState uint8

// The states of a field.
const (
	FieldNeeded        FieldState = iota
	FieldAnswered                 // with a value, "don't know" or its default
	FieldDerived                  // its value comes from a formula, a rule or a job
	FieldOptional                 // metadata without an answer
	FieldIrrelevant               // no answer to it can change a goal
	FieldNotApplicable            // its guard is false
	FieldBlocked                  // its guard depends on an unanswered question
)

// AcceptsAnswer reports whether a field in state s can be filled in.
func (s FieldState) AcceptsAnswer() bool { return s != FieldNotApplicable && s != FieldBlocked }

// GetFieldState returns the state of the question ref. It may run a relevance test.
func (sess *Session) GetFieldState(ref infer.Ref) FieldState {
	outcome := sess.Outcome()
	hasAnswer := !ref.Answer().IsZero()
	switch {
	case ref == outcome.Next:
		return FieldNeeded
	case !sess.isApplicable(ref):
		return sess.getInapplicableState(ref)
	case hasAnswer && ref.Trace().Source == infer.Derived:
		return FieldDerived
	case hasAnswer:
		return FieldAnswered
	case sess.IsStale(ref):
		return FieldNeeded
	case outcome.Status == Running && ref.Value().IsSymbolic(): // relevance is unknown until the job has run
		return FieldNeeded
	case outcome.isPending(ref) && outcome.isRelevant(ref) || sess.isRecordName(ref):
		return FieldNeeded
	case FindBlockedMove(sess, ref).Problem != nil:
		return FieldNeeded
	case ref.Fact.IsMetadata:
		return FieldOptional
	case ref.Value().IsConcrete():
		return FieldDerived
	}
	return FieldIrrelevant
}

// inspectionStepBudget keeps the relevance tests for one screen of fields within a few milliseconds.
const inspectionStepBudget = 20_000

// A FieldInspector gives the states of the fields on one screen, within a shared step budget. It is
// valid until the session changes.
type FieldInspector struct {
	sess      *Session
	stepsUsed int
}

// NewFieldInspector returns an inspector of sess whose budget is unused.
func NewFieldInspector(sess *Session) *FieldInspector { return &FieldInspector{sess: sess} }

// GetState is like Session.GetFieldState. Once the budget is exhausted, a field whose relevance is
// untested counts as needed.
func (i *FieldInspector) GetState(ref infer.Ref) FieldState {
	outcome := i.sess.Outcome()
	_, isTested := outcome.relevance[ref]
	if i.stepsUsed > inspectionStepBudget && !isTested && outcome.isPending(ref) && i.sess.isApplicable(ref) {
		return FieldNeeded
	}
	startSteps := i.sess.Eval.Steps()
	state := i.sess.GetFieldState(ref)
	i.stepsUsed += i.sess.Eval.Steps() - startSteps
	return state
}

func (sess *Session) getInapplicableState(ref infer.Ref) FieldState {
	guard := sess.guards.evalGuard(ref)
	if !guard.IsSymbolic() {
		return FieldNotApplicable
	}
	if mayHold, _ := guard.PossibleTruths(); !mayHold {
		return FieldNotApplicable
	}
	return FieldBlocked
}

// isRecordName reports whether ref is a text field of a record in an open list. Such a field is
// asked even if no goal depends on it.
func (sess *Session) isRecordName(ref infer.Ref) bool {
	isInList := func(list string) bool { return isSubpath(ref.Path(), list) }
	return ref.Fact.Type.Kind == value.Text && isAsked(ref) && slices.ContainsFunc(sess.openLists, isInList)
}

// IsAlwaysAsked reports whether an interview asks ref even if it cannot change a goal.
func IsAlwaysAsked(ref infer.Ref) bool { return isRequired(ref) && !ref.Fact.IsMetadata }

// ListGuardQuestions returns the unanswered questions that decide whether ref applies, in question order.
func (sess *Session) ListGuardQuestions(ref infer.Ref) []infer.Ref {
	refs := sess.Eval.FindUnknownRefs(sess.guards.evalGuard(ref))
	refs = slices.DeleteFunc(refs, func(other infer.Ref) bool { return !mayBeResolved(other) })
	slices.SortFunc(refs, compareQuestionOrder)
	return refs
}

// IsStale reports whether ref has an answer that a later answer has put out of bounds.
func (sess *Session) IsStale(ref infer.Ref) bool {
	return ref.Answer().IsZero() && !getAnswer(sess.answers, ref).IsZero()
}

// IsFormDone reports whether form has an answer, and no field that is known to remain to be asked.
func (sess *Session) IsFormDone(form Form) bool {
	isOnForm := func(ref infer.Ref) bool { return form.FindField(ref) >= 0 }
	hasAnswer := slices.ContainsFunc(form.Fields, func(field Field) bool { return !field.Answer().IsZero() })
	outcome := sess.Outcome()
	return hasAnswer && (outcome.Next.Fact == nil || !isOnForm(outcome.Next) && !slices.ContainsFunc(outcome.listRemaining(), isOnForm))
}
