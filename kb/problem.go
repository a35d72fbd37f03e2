package kb

import (
	"idss/kb/formula"
)

// Problem specifies a job that evaluates candidate values of some facts. Its Fact is a list of
// records, one for each solution.
type Problem struct {
	Fact *Fact
	// Spec is the job that solves the problem. Its type embeds the Problem.
	Spec Job
	// SolutionSources holds, for each slot of a solution record, the fact that it copies, or nil if
	// the solver fills the slot.
	SolutionSources []*Fact
	// DependentFacts holds the facts that must be recomputed for each candidate.
	DependentFacts []*Fact
	// Formulas holds all the formulas that are evaluated for a candidate.
	Formulas []*formula.Node

	// Exactly one of these is set.
	Optimization *Optimization
	Search       *Search

	Invariants []*formula.Node
}

// Dependencies returns references to the facts that a candidate reads but does not change.
func (p *Problem) Dependencies() []*formula.Node { return p.Invariants }

// PartitionDependencies splits dependencies into DependentFacts, which depend on changing or on the
// order of reordered's records, and invariants.
func (p *Problem) PartitionDependencies(dependencies []*Fact, changing map[*Fact]bool, reordered *Frame) {
	p.DependentFacts = propagateChanges(dependencies, changing, reordered)
	for _, fact := range dependencies {
		if !changing[fact] {
			p.Invariants = append(p.Invariants, formula.NewFactRef(fact))
		}
	}
}

// Problem returns the problem that the fact represents, or nil.
func (f *Fact) Problem() *Problem {
	if f.IsMoveList() {
		return f.ManualProblem
	}
	if spec, ok := f.Job.(interface{ getProblem() *Problem }); ok {
		return spec.getProblem()
	}
	return nil
}

func (p *Problem) getProblem() *Problem { return p }

// MethodConfig is a problem's solution method and its settings. The implementations are in package
// jobspec, so that this package and the evaluator link no method.
type MethodConfig interface {
	// MethodName returns the value of the key "method", or its default.
	MethodName() string
}
