package infer

import (
	"slices"

	"idss/kb/value"
)

// A Region is a set of answers to one question, and the value of a thunk over that set.
type Region struct {
	Intervals value.IntervalSet
	Value     value.Value
}

// maxRegionBisections limits the bisections that FindRegions uses to approximate a boundary
// that it cannot compute exactly.
const maxRegionBisections = 60

// FindRegions partitions the allowed answers to question, which must be unanswered, into
// ascending regions over which thunk is constant. A region's value is symbolic if it varies
// within the region, depends on another unknown, or lies on an approximated boundary.
func (e *Eval) FindRegions(thunk Thunk, question Ref) (regions []Region) {
	s := e.newBranchAndPrune(thunk)
	s.bisections = maxBisections - maxRegionBisections
	s.canExtendBudget = false
	variable := question.Record.newVar(question.Fact.Slot, value.RoleAnswer)
	variant, _ := question.SelectVariant()
	allowed := question.AllowedDomain(variant)
	s.exploreBoxes(&boxVisitor{
		canPrune: func(value.Value) bool { return false },
		visitLeaf: func(v value.Value) bool {
			for lo, hi := range e.restrictToBox(variable, allowed).Intervals.All() {
				regions = append(regions, Region{value.IntervalSet{lo, hi}, v})
			}
			return true
		},
		nextBranch: func(v value.Value, maxKind branchKind) (branch, bool) {
			if s.isContinuous(v) {
				maxKind = branchAtTest
			}
			return s.selectBranch(v, maxKind, func(c value.BranchPoint) bool { return c.Var == variable })
		},
	})
	slices.SortFunc(regions, func(a, b Region) int { return a.Intervals.Lo().Compare(b.Intervals.Lo()) })
	merged := regions[:0]
	for _, r := range regions {
		if last := len(merged) - 1; last >= 0 && value.Equal(merged[last].Value, r.Value) {
			merged[last].Intervals = allowed.Restrict(merged[last].Intervals.Union(r.Intervals)).Intervals
		} else {
			merged = append(merged, r)
		}
	}
	return merged
}
