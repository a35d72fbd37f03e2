package infer

import (
	"slices"

	"idss/kb/value"
)

// In a large symbolic value, a search exhausts its budget long before a box is narrow enough to give
// a concrete result. A point, at which every unknown has one value, gives one at once. Two points
// with different results prove that a thunk is undecided, or that a question is relevant.

// minSampledNodes is the size of a symbolic value from which points are tried before branching.
const minSampledNodes = 500

// unboundedSample is the magnitude of the value that stands for an infinite end of a domain.
var unboundedSample = value.Int(1_000_000_000)

// A point holds a value for each unknown of a thunk.
type point map[value.Var]value.Value

// findCorners returns the points at which every unknown is least, and greatest. ok is false if the
// thunk is small, the search is nested in another, or an unknown is not the answer to a scalar question.
func (s *branchAndPrune) findCorners() (lowest, highest point, ok bool) {
	if s.isBranching() || s.walker.CountNodes(s.rootValue) < minSampledNodes {
		return nil, nil, false
	}
	lowest, highest = point{}, point{}
	for _, unknown := range s.CollectUnknowns(s.rootValue) {
		if _, isScalar := s.classifyBranch(value.BranchPoint{Var: unknown.Var, Domain: unknown.Domain}); !isScalar || unknown.Var.Role != value.RoleAnswer {
			return nil, nil, false
		}
		low, hasLow := unknown.Domain.FindNearest(value.Sub(value.Int(0), unboundedSample))
		high, hasHigh := unknown.Domain.FindNearest(unboundedSample)
		if !hasLow || !hasHigh {
			return nil, nil, false
		}
		lowest[unknown.Var] = low
		highest[unknown.Var] = high
	}
	return lowest, highest, true
}

// evalPoint returns the thunk's value at p. ok is false unless p is feasible, and the value is
// concrete or NA. The evaluation is not charged to the budget.
func (s *branchAndPrune) evalPoint(p point) (v value.Value, ok bool) {
	stepsBefore := s.Steps()
	restoreMemos := s.invalidateMemos(func(variable value.Var) bool { return !p[variable].IsZero() })
	mark := len(s.undoLog)
	for variable, answer := range p {
		s.box[variable] = value.NewPoint(answer)
	}
	v, feasible := s.evalBox()
	s.clearMemosSince(mark)
	clear(s.box)
	restoreMemos()
	s.startSteps += s.Steps() - stepsBefore
	return v, feasible.IsTrue() && (v.IsConcrete() || v.IsNA())
}

// differsAtCorner reports whether the thunk changes when variable alone moves from one of the
// corners to its other extreme.
func (s *branchAndPrune) differsAtCorner(variable value.Var) bool {
	lowest, highest, ok := s.findCorners()
	if !ok || lowest[variable].IsZero() {
		return false
	}
	low, high := lowest[variable], highest[variable]
	return slices.ContainsFunc([]point{lowest, highest}, func(corner point) bool {
		corner[variable] = low
		first, isFirstValid := s.evalPoint(corner)
		corner[variable] = high
		second, isSecondValid := s.evalPoint(corner)
		return isFirstValid && isSecondValid && !value.Equal(first, second)
	})
}
