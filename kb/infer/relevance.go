package infer

import "idss/kb/value"

// IsRelevant reports whether two answers to question can give thunk different values when all
// other answers are equal. It conservatively returns true if the budget is exhausted or the
// arithmetic cannot be analyzed.
func (e *Eval) IsRelevant(thunk Thunk, question Ref) bool {
	m := relevanceSearch{e.newBranchAndPrune(thunk), question}
	if !m.newQuestionTracer(m.question).DependsOnTarget(m.rootValue) {
		return false
	}
	if m.differsAtCorner(question.Record.newVar(question.Fact.Slot, value.RoleAnswer)) {
		return true
	}
	return !m.isConstantInQuestion(branchAtTest) && !m.isIrrelevantInAllBoxes()
}

// A relevanceSearch is the state of one call of IsRelevant.
type relevanceSearch struct {
	*branchAndPrune
	question Ref
}

// newQuestionTracer returns a tracer that detects dependencies on question.
func (e *Eval) newQuestionTracer(question Ref) value.DependencyTracer {
	record, slot := int32(question.Record.handle), int32(question.Fact.Slot)
	return e.walker.NewTracer(func(v value.Var) bool { return v.Record == record && v.Slot == slot && v.Role != value.RoleDerived })
}

// isIrrelevantInAllBoxes reports whether the question affects the thunk in no box. It branches
// on the other unknowns until the value no longer depends on the question, or depends on
// nothing else.
func (m relevanceSearch) isIrrelevantInAllBoxes() bool {
	v, feasible := m.evalBox()
	tracer := m.newQuestionTracer(m.question)
	if feasible.IsFalse() || !tracer.DependsOnTarget(v) {
		return true
	}
	if m.isBudgetExhausted() {
		return false
	}
	isOtherVariable := func(c value.BranchPoint) bool { return !tracer.DependsOnTarget(c.Value) }
	c, ok := m.selectBranch(v, branchFiniteRange, isOtherVariable)
	if !ok {
		c, ok = m.selectBranch(feasible, branchFiniteRange, isOtherVariable)
	}
	switch {
	case !ok:
		return m.isConstantInQuestion(branchFiniteRange)
	case c.kind != branchAtTest && m.isConstantInQuestion(branchAtTest):
		return true
	}
	return m.visitBranch(c, m.isIrrelevantInAllBoxes)
}

// isConstantInQuestion branches only on the question, with kinds up to maxKind, and reports
// whether every part yields the same function of the other unknowns.
func (m relevanceSearch) isConstantInQuestion(maxKind branchKind) bool {
	var first value.Value
	return m.exploreBoxes(&boxVisitor{
		canPrune: func(v value.Value) bool {
			return !first.IsZero() && value.StructurallyEqual(v, first) && !m.newQuestionTracer(m.question).DependsOnTarget(v)
		},
		visitLeaf: func(v value.Value) bool {
			if !first.IsZero() || m.newQuestionTracer(m.question).DependsOnTarget(v) {
				return false
			}
			first = v
			return true
		},
		nextBranch: func(v value.Value, _ branchKind) (branch, bool) {
			tracer := m.newQuestionTracer(m.question)
			return m.selectBranch(v, maxKind, func(c value.BranchPoint) bool { return tracer.DependsOnTarget(c.Value) })
		},
	})
}

// NewDependencyTest returns a predicate that reports whether a value depends on question.
func (e *Eval) NewDependencyTest(question Ref) func(value.Value) bool {
	return e.newQuestionTracer(question).DependsOnTarget
}

// FindUnknownRefs returns the distinct facts whose missing answers or job results values
// depend on.
func (e *Eval) FindUnknownRefs(values ...value.Value) []Ref {
	var refs []Ref
	seen := map[Ref]bool{}
	e.walker.VisitVars(value.UnknownIfAnySymbolic(values...), func(variable value.Var) {
		if ref := e.LookupVar(variable); variable.Role != value.RoleDerived && !seen[ref] {
			seen[ref] = true
			refs = append(refs, ref)
		}
	})
	return refs
}

// FindPendingJobs returns the facts whose pending jobs v depends on.
func (e *Eval) FindPendingJobs(v value.Value) (jobs []Ref) {
	seen := map[value.Var]bool{}
	e.walker.VisitVars(v, func(variable value.Var) {
		if variable.Role == value.RolePending && !seen[variable] {
			seen[variable] = true
			jobs = append(jobs, e.LookupVar(variable))
		}
	})
	return jobs
}
