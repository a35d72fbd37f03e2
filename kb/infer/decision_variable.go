package infer

import (
	"idss/kb"
	"idss/kb/value"
)

// getSolutionValue returns the value of variable in the best solution. It is symbolic if the
// optimization is pending, and an error if it failed.
func (r *Record) getSolutionValue(variable *kb.DecisionVariable) value.Value {
	result, blocker := r.findAncestor(variable.Problem.Fact.Frame).resolveJob(variable.Problem.Fact, nil)
	switch {
	case result == nil:
		return blocker
	case !result.Value.IsList():
		return result.Value.WithOrigin(r.findAncestor(variable.Problem.Fact.Frame).handle, variable.Problem.Fact.Slot)
	}
	return result.Value.Items()[0].Items()[variable.Slot]
}

// compileDecisionVariable compiles the value that fact takes from its problem's solution.
func (c *compiler) compileDecisionVariable(fact *kb.Fact) evalFunc {
	variable := fact.DecisionVariable
	allowed := c.compileAllowedDomain(fact)
	length := c.compileListLength(fact)
	otherwise := compileConstant(value.NA) // for a record outside the problem's list
	if fact.Default != nil {
		otherwise = c.compileNode(fact.Default)
	}
	return func(r *Record) value.Value {
		index := 0
		if variable.List != nil && !r.IsSummary() {
			index = r.findVariableIndex(variable)
			if index < 0 {
				return otherwise(r)
			}
		}
		switch solution := r.getSolutionValue(variable); {
		case solution.IsSymbolic() && fact.Type.Kind == value.List:
			return value.ListView{Items: []value.Value{value.NewOpaque(allowed(r), solution)}, Multiplicity: length(r, solution)}.ToValue()
		case solution.IsSymbolic() || r.IsSummary():
			return value.NewOpaque(allowed(r), solution, r.summaryCause)
		case variable.List != nil && solution.IsList():
			return valueAt(solution.Items(), index)
		default:
			return solution
		}
	}
}

// ListVariableRecords returns the records of variable.List, each of which has an instance of
// variable.
func (r *Record) ListVariableRecords(variable *kb.DecisionVariable) []*Record {
	list := r.Ref(variable.List)
	if variable.List.IsInput {
		return list.Records()
	}
	m, _ := list.Value().ListView()
	records := make([]*Record, 0, len(m.Items))
	for _, item := range m.Items {
		if item.IsConcrete() {
			records = append(records, r.eval.LookupRecord(item))
		}
	}
	return records
}

// findVariableIndex returns the index of r in ListVariableRecords(variable), or -1.
func (r *Record) findVariableIndex(variable *kb.DecisionVariable) int {
	if variable.List.IsInput {
		if r.OwnerFact != variable.List {
			return -1
		}
		return r.Index - 1
	}
	owner := r.findAncestor(variable.List.Frame)
	children := owner.getChildRecords(variable.List)
	if children.positions == nil || len(r.eval.box) > 0 {
		positions := map[*Record]int{}
		for i, member := range owner.ListVariableRecords(variable) {
			positions[member] = i + 1
		}
		if len(r.eval.box) > 0 {
			return positions[r] - 1
		}
		children.positions = positions
	}
	return children.positions[r] - 1
}

// compilePermutation compiles the list original in the order that the solution gives to
// variable.
func (c *compiler) compilePermutation(variable *kb.DecisionVariable, original evalFunc) evalFunc {
	return func(r *Record) value.Value {
		list, order := original(r), r.getSolutionValue(variable)
		switch {
		case order.IsError():
			return order
		case list.IsList() && order.IsList() && len(list.Items()) == len(order.Items()):
			items := make([]value.Value, len(order.Items()))
			for i, position := range order.Items() {
				items[i] = list.Items()[position.Ordinal()-1]
			}
			r.eval.linkPermutation(variable, items)
			return value.NewRawList(items)
		case list.IsNA() || list.IsError():
			return list
		}
		if variable.Fact.RecordFrame() != nil && list.IsList() {
			others := value.NewOpaque(value.Domain{Intervals: value.NewPointSet(list.Items()), IntegersOnly: true, MayBeNA: true}, order)
			for _, item := range list.Items() {
				r.eval.LookupRecord(item).possiblePredecessors = others
			}
		}
		return value.WithUnknownOrder(list, order)
	}
}

// linkPermutation sets the position and previous of each record in items from its order there.
func (e *Eval) linkPermutation(variable *kb.DecisionVariable, items []value.Value) {
	if variable.Fact.RecordFrame() == nil {
		return
	}
	var previous *Record
	for i, item := range items {
		r := e.LookupRecord(item)
		r.position = i + 1
		r.previous = previous
		previous = r
		if !r.possiblePredecessors.IsZero() {
			r.possiblePredecessors = value.Value{}
		}
	}
}
