package infer

import "idss/kb/value"

// maxOrderings limits the orderings assumed at the same time.
const maxOrderings = 3

// evalUnderAllOrderings finds two unknowns that v compares more than once, and evaluates the
// thunk assuming each of <, > and = between them. It returns the result if all three agree,
// and otherwise v. Boxes alone cannot prove "x > y or x <= y", because some box always crosses
// the diagonal.
func (s *branchAndPrune) evalUnderAllOrderings(v value.Value) value.Value {
	ordering, found := s.walker.FindRepeatedComparison(v)
	if !found || len(s.orderings) == maxOrderings || s.isBudgetExhausted() {
		return v
	}
	var variable value.Var
	s.walker.VisitVars(ordering.A, func(read value.Var) {
		if read.Role == value.RoleAnswer {
			variable = read
		}
	})
	if variable.Role != value.RoleAnswer {
		return v
	}
	var common value.Value
	agrees := func() bool {
		next := s.evalUnderAllOrderings(s.thunk())
		if common.IsZero() {
			common = next
		}
		return value.StructurallyEqual(common, next) && common.Domain().Covers(next.Domain())
	}
	for _, ordering.Relation = range []value.Relation{value.Lt, value.Gt, value.Eq} {
		s.orderings = append(s.orderings, ordering)
		agreed := s.visitParts(variable, agrees, value.AllValues) // invalidates the memoized comparisons
		s.orderings = s.orderings[:len(s.orderings)-1]
		if !agreed {
			return v
		}
	}
	return common
}

// compareValues evaluates relation on a and b under the assumed orderings.
func (e *Eval) compareValues(relation value.Relation, a, b value.Value) value.Value {
	for _, ordering := range e.orderings {
		if v, ok := ordering.DecideComparison(relation, a, b); ok {
			return v
		}
	}
	return relation.Apply(a, b)
}
