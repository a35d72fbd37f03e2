package equivalence

import (
	"strings"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// An evaluation holds the values of a goal in both versions, within one box.
type evaluation struct {
	*scenarioEvaluator
	box      box
	bindings map[*Variable]binding
	// outcomes holds the goal's values by Side, in a representation that both versions share.
	outcomes [2]value.Value
	// violationCount counts the restrictions that no answers in the box satisfy.
	violationCount int
	// chooser, if not nil, gives each input a concrete value.
	chooser *chooser
	terms   *termTable
}

// A binding is the value of a variable in one evaluation.
type binding struct {
	value value.Value
	// definition is the value of a computed variable before it is restricted.
	definition value.Value
	record     *infer.Record
}

// evaluationSteps is the fixed cost of one evaluation.
const evaluationSteps = 30

// evaluate evaluates goal, and every restricted variable, in b. chooser may be nil. The records
// of the result are valid only until the next evaluation.
func (se *scenarioEvaluator) evaluate(goal [2]*kb.Fact, b box, chooser *chooser) *evaluation {
	if se.evals[Old] == nil {
		se.compile()
	}
	e := &evaluation{scenarioEvaluator: se, box: b, bindings: make(map[*Variable]binding, se.bindingCount), chooser: chooser}
	e.terms = newTermTable(e)
	se.current = e
	for _, side := range sides {
		eval := se.evals[side]
		eval.Reset(se.answers[side], se.versions[side].Root.Overrides())
		stepsBefore := eval.Steps()
		record := findRecord(eval.Root, goal[side].Frame)
		e.outcomes[side] = value.NewOpaque(value.Domain{Intervals: value.AllValues})
		if record != nil {
			e.outcomes[side] = normalizeOutcome(eval, goal[side].Type, goal[1-side].Type, record.Ref(goal[side]).Value(), 0)
		}
		se.stepCount += evaluationSteps + eval.Steps() - stepsBefore
	}
	for _, restriction := range b {
		e.evaluateVariable(restriction.Variable)
	}
	se.bindingCount = len(e.bindings)
	se.stepCount += len(e.bindings)
	return e
}

// evaluateVariable binds variable if the goal has not read it, so that its restriction is tested.
func (e *evaluation) evaluateVariable(variable *Variable) {
	if _, isBound := e.bindings[variable]; isBound || variable.isInput() && e.chooser == nil {
		return
	}
	record := findRecordByPath(e.evals[variable.Side].Root, variable.RecordPath)
	switch {
	case record == nil:
	case variable.Node != nil:
		record.EvalFormula(variable.Node)
	default:
		record.Ref(variable.Fact).Value()
	}
}

// findRecordByPath returns the record with path that is nested in record, or nil.
func findRecordByPath(record *infer.Record, path string) *infer.Record {
	if record.Path() == path {
		return record
	}
	for _, fact := range record.Frame.Facts {
		if fact.RecordFrame() == nil || !strings.HasPrefix(path, record.Ref(fact).Path()) {
			continue
		}
		for _, child := range record.Ref(fact).Records() {
			if found := findRecordByPath(child, path); found != nil {
				return found
			}
		}
	}
	return nil
}

// restrict returns the part of domain that the box allows for variable, and whether the box
// restricts it.
func (e *evaluation) restrict(variable *Variable, domain value.Domain) (value.Domain, bool) {
	index := e.box.find(variable)
	if index < 0 {
		return domain, false
	}
	return intersectDomains(domain, e.box[index].Domain), true
}

func newVariableValue(variable *Variable, domain value.Domain, definition value.Value) value.Value {
	return value.NewVariable(value.Var{Slot: int32(variable.index), Role: value.RoleExternal}, domain, definition)
}

// lookupVariable returns the variable that v is the value of, or nil.
func (e *evaluation) lookupVariable(v value.Value) *Variable {
	if !v.IsSymbolic() {
		return nil
	}
	expression := v.Decompose()
	if expression.Operation != value.VariableOperation || expression.Var.Role != value.RoleExternal {
		return nil
	}
	return e.variables[expression.Var.Slot]
}

// bindComputed returns the value of variable, whose formula gives definition in record.
func (e *evaluation) bindComputed(variable *Variable, record *infer.Record, definition value.Value) value.Value {
	v := definition
	if !definition.IsSymbolic() && e.box.find(variable) < 0 { // the usual case in a sample
		e.bindings[variable] = binding{v, definition, record}
		return v
	}
	domain, isRestricted := e.restrict(variable, definition.Domain())
	switch {
	case isRestricted && isEmpty(domain):
		e.violationCount++
	case definition.IsSymbolic() && (isRestricted || !e.isAlias(variable, definition)):
		v = newVariableValue(variable, domain, definition)
	}
	e.bindings[variable] = binding{v, definition, record}
	return v
}

// isAlias reports whether another variable describes the symbolic definition of variable better: a
// node passes on or tests a variable, or a fact passes on an input.
func (e *evaluation) isAlias(variable *Variable, definition value.Value) bool {
	if expression := definition.Decompose(); variable.Node != nil && expression.Operation == value.InOperation {
		definition = expression.Operands[0]
	}
	inner := e.lookupVariable(definition)
	return inner != nil && (variable.Node != nil || inner.isInput())
}

// bindInput returns the value of variable for question, whose own bounds allow the values of unknown.
func (e *evaluation) bindInput(variable *Variable, question infer.Ref, unknown value.Value) value.Value {
	isScalarAnswer := variable.Role == value.RoleKnown || isScalar(question.Fact.Type)
	if !isScalarAnswer && e.chooser != nil {
		return e.chooser.chooseList(variable, question)
	}
	if !isScalarAnswer || unknown.IsError() {
		return unknown
	}
	if bound := e.bindings[variable].value; e.chooser != nil && bound.IsConcrete() {
		return bound
	}
	domain := unknown.Domain()
	domain.IntegersOnly = domain.IntegersOnly || variable.domain.IntegersOnly
	domain, _ = e.restrict(variable, intersectDomains(domain, variable.domain))
	if isEmpty(domain) {
		if question.Fact.Variants == nil { // otherwise the box may be feasible for another variant
			e.violationCount++
		}
		return value.NewError(value.OutOfRange)
	}
	var v value.Value
	if e.chooser != nil && e.chooser.free != variable {
		v = e.chooser.choose(variable, question, domain)
	} else {
		v = newVariableValue(variable, domain, value.Value{})
	}
	e.bindings[variable] = binding{value: v, record: question.Record}
	return v
}

// isEmpty reports whether the evaluation shows that no answers satisfy the box.
func (e *evaluation) isEmpty() bool { return e.violationCount > 0 }

// areEqual reports whether the outcomes are provably equal throughout the box.
func (e *evaluation) areEqual() bool { return e.terms.areEqual(e.outcomes[Old], e.outcomes[New]) }

// isUniform reports whether each outcome is constant in the box.
func (e *evaluation) isUniform() bool {
	return !e.outcomes[Old].IsSymbolic() && !e.outcomes[New].IsSymbolic()
}
