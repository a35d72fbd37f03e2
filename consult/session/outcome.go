package session

import (
	"cmp"
	"slices"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// A Status summarizes the progress of a session.
type Status string

// The statuses. Their values appear in JSON output.
const (
	Decided      Status = "decided"
	NeedsAnswer  Status = "asking"
	Running      Status = "running"      // only if Session.DeferJobs is set
	Undetermined Status = "undetermined" // no remaining question can decide the goals
)

// A Goal is a fact to decide, with its current verdict.
type Goal struct {
	infer.Ref
	infer.Verdict
}

// An Outcome holds a session's verdicts and its next action. It is valid until the session
// changes.
type Outcome struct {
	Status Status
	Goals  []Goal
	// Next is the next question to ask. Its Fact is nil if there is none.
	Next infer.Ref
	// PendingJob is the fact whose run the caller must start, if Session.DeferJobs is set. Its
	// Fact is nil if there is none.
	PendingJob infer.Ref
	// MaxRemaining is an upper bound on the remaining questions. A list of records counts as one.
	MaxRemaining int

	sess *Session
	// pending holds the unanswered questions that the undecided goals depend on, in question
	// order.
	pending    []infer.Ref
	undecided  []infer.Thunk
	relevance  map[infer.Ref]bool
	startSteps int
}

// Outcome returns the session's outcome. Unless DeferJobs is set, it first runs the jobs that the
// goals need.
func (sess *Session) Outcome() *Outcome {
	for sess.outcome == nil {
		sess.outcome = sess.computeOutcome()
		if sess.outcome.Status == Running && !sess.DeferJobs {
			sess.resolveJob(sess.outcome.PendingJob)
		}
	}
	return sess.outcome
}

// computeOutcome evaluates the goals, and selects the next job or question. It starts no run.
func (sess *Session) computeOutcome() *Outcome {
	closeSolvedProblems(sess)
	outcome := &Outcome{Status: Decided, sess: sess, relevance: map[infer.Ref]bool{}}
	var symbolicValues []value.Value
	openList, provisionalBounds := findProvisionalBounds(sess)
	for _, fact := range sess.Goals {
		ref := sess.Eval.Root.Ref(fact)
		goal := Goal{Ref: ref}
		if _, isProvisional := provisionalBounds[fact]; isProvisional && sess.isApplicable(openList) {
			goal.Verdict.Value = ref.Thunk()() // the verdict is withheld below, so it needs no search
		} else {
			goal.Verdict = ref.Verdict()
		}
		outcome.Goals = append(outcome.Goals, goal)
		if !goal.IsDecided() || fact.Type.IsUndecided(goal.Verdict.Value) {
			outcome.Status = Undetermined
		}
		if goal.Verdict.Value.IsSymbolic() {
			outcome.undecided = append(outcome.undecided, ref.Thunk())
			symbolicValues = append(symbolicValues, goal.Verdict.Value)
		}
	}
	jobs, objectives := findPendingJobs(sess, symbolicValues...)
	if i := slices.IndexFunc(jobs, sess.isJobReady); i >= 0 && len(sess.openLists) == 0 {
		outcome.Status = Running
		outcome.PendingJob = jobs[i]
		return outcome
	}
	for _, objective := range objectives {
		outcome.undecided = append(outcome.undecided, objective)
		symbolicValues = append(symbolicValues, objective())
	}
	outcome.startSteps = sess.Eval.Steps()
	outcome.pending = slices.DeleteFunc(sess.Eval.FindUnknownRefs(symbolicValues...), func(ref infer.Ref) bool { return !isUnanswered(ref) })
	outcome.addRequiredQuestions()
	slices.SortFunc(outcome.pending, compareQuestionOrder)
	if len(sess.openLists) > 0 {
		outcome.Next = findNextListQuestion(sess, outcome)
	}
	if outcome.Next.Fact == nil {
		outcome.Next = outcome.selectNextQuestion()
	}
	if outcome.Next.Fact != nil {
		outcome.Status = NeedsAnswer
		outcome.MaxRemaining = max(1, len(outcome.listRemaining()))
		outcome.withholdVerdicts(openList, provisionalBounds)
	}
	return outcome
}

// withholdVerdicts makes each goal in bounds undecided until openList is complete.
func (o *Outcome) withholdVerdicts(openList infer.Ref, bounds map[*kb.Fact]value.Domain) {
	for i, goal := range o.Goals {
		if bound, isProvisional := bounds[goal.Fact]; isProvisional {
			o.Goals[i].Verdict = goal.WithListDependency(openList, goal.Fact.Type, bound)
		}
	}
}

// isUnanswered reports whether ref is a question that has neither an answer nor a value from a
// job.
func isUnanswered(ref infer.Ref) bool {
	return ref.Answer().IsZero() && ref.Fact.IsQuestion() && (ref.Fact.Job == nil || ref.Trace().Source != infer.FromJob)
}

// compareQuestionOrder compares a and b by question order, in which a record's fields follow the
// question of its list.
func compareQuestionOrder(a, b infer.Ref) int {
	if a.Record == b.Record {
		return cmp.Compare(a.Fact.QuestionOrder, b.Fact.QuestionOrder)
	}
	return slices.Compare(buildSortKey(a), buildSortKey(b))
}

// buildSortKey returns the question orders and record indexes on the path from the root to ref.
func buildSortKey(ref infer.Ref) []int {
	if record := ref.Record; record.Owner != nil {
		return append(buildSortKey(infer.Ref{Record: record.Owner, Fact: record.OwnerFact}), record.Index, ref.Fact.QuestionOrder)
	}
	return []int{ref.Fact.QuestionOrder}
}

// selectNextQuestion returns the first applicable and relevant pending question, or a zero Ref.
// The order is by expected cost if the base asks for that, and otherwise question order.
func (o *Outcome) selectNextQuestion() infer.Ref {
	order := o.pending
	if o.sess.Base.MinimizeQuestions {
		order = append(o.sess.Eval.RankByExpectedCost(o.undecided, isUnanswered), order...)
	}
	for _, ref := range order {
		if o.sess.isApplicable(ref) && o.isRelevant(ref) {
			return ref
		}
	}
	return infer.Ref{}
}

// With more than maxUnbudgetedQuestions pending questions, far beyond where branch-and-prune is
// exact, all relevance tests share relevanceStepBudget. Once it is exhausted, every untested
// pending question counts as relevant.
const (
	maxUnbudgetedQuestions = 24
	relevanceStepBudget    = 1_000_000
)

// isRelevant reports whether the answer to ref can change an undecided goal. The result is cached.
func (o *Outcome) isRelevant(ref infer.Ref) bool {
	isRelevant, isCached := o.relevance[ref]
	if !isCached {
		eval := o.sess.Eval
		if len(o.pending) > maxUnbudgetedQuestions && eval.Steps()-o.startSteps > relevanceStepBudget {
			isRelevant = o.isPending(ref)
		} else {
			isRelevant = slices.ContainsFunc(o.undecided, func(thunk infer.Thunk) bool { return eval.IsRelevant(thunk, ref) })
		}
		o.relevance[ref] = isRelevant
	}
	return isRelevant
}

func (o *Outcome) isPending(ref infer.Ref) bool {
	_, found := slices.BinarySearchFunc(o.pending, ref, compareQuestionOrder)
	return found
}

// listRemaining returns the pending questions, except those already found to be irrelevant.
func (o *Outcome) listRemaining() []infer.Ref {
	return slices.DeleteFunc(slices.Clone(o.pending), func(ref infer.Ref) bool {
		isRelevant, isCached := o.relevance[ref]
		return isCached && !isRelevant
	})
}

// ListMissing returns the unanswered questions that can change a goal, in question order. It
// includes those that do not apply yet but may.
func (o *Outcome) ListMissing() []infer.Ref {
	if o.Status != NeedsAnswer {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(o.pending), func(ref infer.Ref) bool { return !o.mayApply(ref) || !o.isRelevant(ref) })
}

// mayApply reports whether ref applies, or its guard depends on another unanswered question or on
// a job.
func (o *Outcome) mayApply(ref infer.Ref) bool {
	return o.sess.isApplicable(ref) || slices.ContainsFunc(o.sess.Eval.FindUnknownRefs(o.sess.guards.evalGuard(ref)), func(other infer.Ref) bool {
		return other != ref && (isUnanswered(other) || other.Fact.Job != nil)
	})
}

// ListBlockingQuestions returns the questions that the undecided goal depends on: those still
// unanswered, and those answered "don't know" or left empty.
func (o *Outcome) ListBlockingQuestions(goal Goal) (unanswered, unknowable []infer.Ref) {
	symbolicValues := []value.Value{goal.Verdict.Value}
	_, objectives := findPendingJobs(o.sess, goal.Verdict.Value)
	for _, objective := range objectives {
		symbolicValues = append(symbolicValues, objective())
	}
	refs := o.sess.Eval.FindUnknownRefs(symbolicValues...)
	slices.SortFunc(refs, compareQuestionOrder)
	for _, ref := range refs {
		switch {
		case !ref.Fact.IsQuestion():
		case slices.Contains(o.sess.openLists, ref.Path()):
			unanswered = append(unanswered, ref)
		case !isUnanswered(ref):
			unknowable = append(unknowable, ref)
		case o.Status == NeedsAnswer && o.mayApply(ref) && o.isRelevant(ref):
			unanswered = append(unanswered, ref)
		}
	}
	return unanswered, unknowable
}

// isAsked reports whether the active variant of ref is declared as a question to ask.
func isAsked(ref infer.Ref) bool {
	fact, _ := ref.SelectVariant()
	return fact.IsAsked
}
