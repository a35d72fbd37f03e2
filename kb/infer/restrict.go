package infer

import "idss/kb/value"

// A Restriction limits the possible answers to an unanswered question to Intervals.
type Restriction struct {
	Ref
	Intervals value.IntervalSet
}

// WithRestrictions calls visit with restrictions applied. Searches inside visit consider no
// other answers, so Unsatisfiable is a proof only under restrictions.
func (e *Eval) WithRestrictions(restrictions []Restriction, visit func()) {
	if len(restrictions) == 0 {
		visit()
		return
	}
	first := restrictions[0]
	variable := first.Record.newVar(first.Fact.Slot, value.RoleAnswer)
	e.newBranchAndPrune(first.Value).visitParts(variable, func() bool {
		e.WithRestrictions(restrictions[1:], visit)
		return true
	}, first.Intervals)
}
