package relation

import "slices"

// A planStep is a clause at a position in a join order, which determines the variables that are
// already bound.
type planStep struct {
	Clause
	clauseIndex int // index in the rule's body
	premise     int // index among the rule's Match clauses
	table       *Table
	// keyColumns holds the columns whose variables are bound before the step.
	keyColumns []int
	// bindings assign columns to variables; equalityChecks then compare columns with variables.
	bindings, equalityChecks []columnBinding
	isTargetBound            bool // the target variable of a Let is already bound
	// headColumn is the only column that a Match binds for a binary head, or Wildcard.
	headColumn int

	// The row range and index that a Match reads in the current round.
	from, to int
	index    *index
	pattern  []uint32
}

type columnBinding struct{ column, variable int }

// buildPlan orders the body of rule greedily by priority. The clause at deltaClause, unless that
// is -1, is the first Match.
func (c *chainer) buildPlan(rule Rule, deltaClause int) []planStep {
	var unplanned, steps []planStep
	matches := 0
	for clauseIndex, clause := range rule.Body {
		unplanned = append(unplanned, planStep{Clause: clause, clauseIndex: clauseIndex, premise: matches})
		if clause.Kind == Match {
			matches++
		}
	}
	bound := make([]bool, rule.VarCount)
	for len(unplanned) > 0 {
		best, maxPriority := 0, -1
		for i, s := range unplanned {
			if priority := s.computePriority(bound, deltaClause); priority > maxPriority {
				best, maxPriority = i, priority
			}
		}
		s := unplanned[best]
		s.bindVariables(bound, c.Tables[s.Relation])
		s.headColumn = s.findHeadColumn(rule.Head.Vars)
		steps = append(steps, s)
		unplanned = slices.Delete(unplanned, best, best+1)
	}
	return steps
}

// Planning priorities; the highest runs first. Filters run as early as possible. Arithmetic runs
// after the Match clauses that may guard it, but before a cross product.
const (
	priorityNotReady = iota
	priorityCrossProduct
	priorityArithmetic
	priorityJoin  // plus a bonus for each bound column
	priorityDelta = 1<<20 + iota
	priorityFilter
	priorityConstant
)

// computePriority returns the planning priority of s, given which variables are bound.
func (s *planStep) computePriority(bound []bool, deltaClause int) int {
	boundCount, unboundCount := 0, 0
	for _, v := range s.Vars {
		if v != Wildcard && bound[v] {
			boundCount++
		} else if v != Wildcard {
			unboundCount++
		}
	}
	switch {
	case s.Kind != Match && unboundCount > 0:
		return priorityNotReady
	case s.Kind == Let && boundCount == 0:
		return priorityConstant
	case s.Kind == Let:
		return priorityArithmetic
	case s.Kind != Match:
		return priorityFilter
	case s.clauseIndex == deltaClause:
		return priorityDelta
	case boundCount == 0:
		return priorityCrossProduct
	}
	return priorityJoin + boundCount + max(0, 1-unboundCount)<<10
}

// bindVariables classifies the columns of s as keys, bindings or equality checks, and marks the
// variables that s binds in bound.
func (s *planStep) bindVariables(bound []bool, table *Table) {
	if s.Kind == Let {
		s.isTargetBound = bound[s.TargetVar]
		bound[s.TargetVar] = true
	}
	if s.Kind == Let || s.Kind == Test {
		return
	}
	s.table = table
	s.pattern = make([]uint32, len(s.Vars))
	for column, v := range s.Vars {
		if v != Wildcard && bound[v] {
			s.keyColumns = append(s.keyColumns, column)
		}
	}
	for column, v := range s.Vars {
		switch {
		case v == Wildcard:
		case !bound[v]:
			s.bindings = append(s.bindings, columnBinding{column, v})
			bound[v] = true
		case len(s.keyColumns) != 1 || s.keyColumns[0] != column: // a single-column key cannot collide
			s.equalityChecks = append(s.equalityChecks, columnBinding{column, v})
		}
	}
}

// findHeadColumn returns the column that s binds if it binds exactly one and that variable is in a
// binary head. Otherwise it returns Wildcard.
func (s *planStep) findHeadColumn(head []int) (column int) {
	if len(head) == 2 && head[0] != head[1] && len(s.bindings) == 1 && slices.Contains(head, s.bindings[0].variable) {
		return s.bindings[0].column
	}
	return Wildcard
}

// findJoinColumn returns the column of s that is the whole key of the index that the first of
// remaining reads, or Wildcard if there is none.
func (s *planStep) findJoinColumn(remaining []planStep) (column int) {
	if len(remaining) == 0 || remaining[0].index == nil || len(remaining[0].keyColumns) != 1 {
		return Wildcard
	}
	next := &remaining[0]
	for _, binding := range s.bindings {
		if binding.variable == next.Vars[next.keyColumns[0]] {
			return binding.column
		}
	}
	return Wildcard
}
