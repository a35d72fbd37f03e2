package infer

import (
	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// An Origin is what computed a value: a part of a formula, or else a fact.
type Origin struct {
	Node *formula.Node
	Fact *kb.Fact
	// Role is value.RoleAnswer or value.RoleKnown if the value is that unknown of the unanswered
	// question Fact, and otherwise 0.
	Role value.VarRole
}

// An Evaluator computes a value in a record.
type Evaluator = func(*Record) value.Value

// An Interceptor is called once for each Origin while a base is compiled. It returns the Evaluator
// that the program uses instead of compute.
type Interceptor func(origin Origin, compute Evaluator) Evaluator

// CompileIntercepted is like Compile, but lets interceptor replace any value. The program creates
// no derived variables, which leaves their choice to interceptor.
func CompileIntercepted(base *kb.Base, interceptor Interceptor) *Program {
	p := compileProgram(base, interceptor)
	for i := range p.slots {
		p.slots[i].isBranchable = false
	}
	return p
}

// intercept applies the interceptor of p, if it has one, to compute.
func (p *Program) intercept(origin Origin, compute evalFunc) evalFunc {
	if p.interceptor == nil {
		return compute
	}
	return p.interceptor(origin, compute)
}

// An Observer is called with each symbolic value that a fact or a written part of a formula
// computes, operands first.
type Observer func(Origin, value.Value)

// NewObservedEvaluator is like NewIncrementalEvaluator, but reports to observer. It compiles the base
// again, so that no other evaluation pays for observing.
func (r *Record) NewObservedEvaluator(problem *kb.Problem, observer Observer) *IncrementalEvaluator {
	return r.newIncrementalEvaluator(compileProgram(r.eval.Base, observer.intercept), problem)
}

// intercept is the Interceptor that reports to observe.
func (observe Observer) intercept(origin Origin, compute Evaluator) Evaluator {
	isGenerated := origin.Node != nil && origin.Node.Text == ""
	if isGenerated || origin.Role != 0 {
		return compute
	}
	return func(r *Record) value.Value {
		v := compute(r)
		if v.IsSymbolic() {
			observe(origin, v)
		}
		return v
	}
}
