package equivalence

import (
	"iter"
	"maps"

	"idss/kb/value"
)

// A branch divides a box in two: where a variable's result is in part, and where it is not.
type branch struct {
	variable     *Variable
	domain, part value.Domain
}

// split returns the two boxes of br within b.
func (br branch) split(b box) [2]box {
	inside := Restriction{br.variable, intersectDomains(br.domain, br.part), br.domain}
	outside := Restriction{br.variable, subtractDomain(br.domain, br.part), br.domain}
	return [2]box{b.with(inside), b.with(outside)}
}

// dividesDomain reports whether domain has results both inside and outside part.
func dividesDomain(domain, part value.Domain) bool {
	return !isEmpty(intersectDomains(domain, part)) && !isEmpty(subtractDomain(domain, part))
}

// A priority orders the candidates for a branch. Lower ones are preferred.
type priority uint8

const (
	changedTest   priority = iota // a test that only one version makes, or whose consequence differs
	commonTest                    // a test that both versions make on the way to a change
	changedValue                  // a test of a value that differs between the versions
	discreteValue                 // a choice or a Boolean that is passed on untested
	priorityCount
	// noPriority marks the visit of a value that is not tested.
	noPriority = priorityCount
)

// A branchFinder collects the branches that can make the outcomes of an evaluation simpler.
type branchFinder struct {
	*evaluation
	// isCommon holds the terms, and the arms of conditionals, that both outcomes contain.
	isCommon map[[2]term]bool
	branchOptions
	isVisited  map[visit]bool
	candidates [priorityCount][]branch
}

// branchOptions selects the candidates that a branchFinder collects besides the changed tests.
type branchOptions struct {
	// entersShared is true if the finder also looks inside shared variables.
	entersShared bool
	// splitsOutcomes is true if it branches on each value of an outcome that is a variable.
	splitsOutcomes bool
}

type visit struct {
	value    value.Value
	priority priority
}

func (e *evaluation) newBranchFinder(options branchOptions) *branchFinder {
	return &branchFinder{evaluation: e, branchOptions: options, isVisited: map[visit]bool{}}
}

// findOutcomeBranch returns the best branch at which the outcomes may differ.
func (e *evaluation) findOutcomeBranch(options branchOptions) (branch, bool) {
	f := e.newBranchFinder(options)
	parts := [2]map[[2]term]bool{{}, {}}
	for _, side := range sides {
		e.collectParts(e.outcomes[side], parts[side], map[value.Value]bool{})
	}
	f.isCommon = parts[Old]
	maps.DeleteFunc(f.isCommon, func(part [2]term, _ bool) bool { return !parts[New][part] || part[0] == opaqueTerm })
	for _, outcome := range e.outcomes {
		if f.splitsOutcomes {
			f.visitDiscrete(outcome)
		}
		f.visitValue(outcome)
	}
	return f.selectBranch()
}

// collectParts adds to parts the terms in v that are not arithmetic, and the arms of its conditionals.
func (e *evaluation) collectParts(v value.Value, parts map[[2]term]bool, isVisited map[value.Value]bool) {
	if !v.IsSymbolic() || isVisited[v] {
		return
	}
	isVisited[v] = true
	e.stepCount++
	for condition, consequence := range listArms(v) {
		parts[e.identifyArm(condition, consequence)] = true
	}
	if !isArithmetic(v) {
		parts[[2]term{e.terms.getTerm(v)}] = true
	}
	for _, operand := range v.Decompose().Operands {
		e.collectParts(operand, parts, isVisited)
	}
}

// listArms yields the condition and the consequence of the conditional v, or the presence and the
// value of each item of the list v.
func listArms(v value.Value) iter.Seq2[value.Value, value.Value] {
	return func(yield func(condition, consequence value.Value) bool) {
		view, isList := v.ListView()
		if expression := v.Decompose(); !isList && expression.Operation == value.SelectOperation {
			yield(expression.Operands[0], expression.Operands[1])
		}
		for i, item := range view.Items {
			if !yield(view.PresenceAt(i), item) {
				return
			}
		}
	}
}

func (e *evaluation) identifyArm(condition, consequence value.Value) [2]term {
	if e.terms.getTerm(consequence) == opaqueTerm {
		return [2]term{}
	}
	return [2]term{e.terms.getTerm(condition), e.terms.getTerm(consequence)}
}

func (f *branchFinder) isCommonValue(v value.Value) bool {
	return !isArithmetic(v) && f.isCommon[[2]term{f.terms.getTerm(v)}]
}

// markVisited reports whether v is symbolic and has not been visited at level.
func (f *branchFinder) markVisited(v value.Value, level priority) bool {
	if !v.IsSymbolic() || f.isVisited[visit{v, level}] {
		return false
	}
	f.isVisited[visit{v, level}] = true
	f.stepCount++
	return true
}

// visitValue collects the tests on which v depends, except in the parts that both outcomes contain.
func (f *branchFinder) visitValue(v value.Value) {
	if !f.markVisited(v, noPriority) || f.isCommonValue(v) {
		return
	}
	expression := v.Decompose()
	if view, isList := v.ListView(); isList && f.terms.getTerm(v) != opaqueTerm {
		f.visitItems(view)
		return
	}
	operands := expression.Operands[:]
	switch expression.Operation {
	case value.VariableOperation:
		f.visitVariable(v)
		return
	case value.InOperation, value.CompareOperation, value.AndOperation, value.OrOperation, value.NotOperation, value.IdentityOperation:
		f.visitCondition(v, commonTest)
		return
	case value.SelectOperation:
		f.visitArm(operands[0], operands[1])
		operands = operands[1:]
	case value.MinOperation, value.MaxOperation:
		f.visitExtremum(operands[0], operands[1])
		f.visitExtremum(operands[1], operands[0])
	case value.AbsOperation:
		f.visitExtremum(operands[0], value.Int(0))
	case value.DivideOperation:
		f.addTest(operands[1], value.NewPoint(value.Int(0)), commonTest)
	}
	for _, operand := range operands {
		f.visitValue(operand)
	}
}

// visitVariable collects the tests inside the variable whose value is v. If the finder does not enter
// it, only the test of whether it fails is collected.
func (f *branchFinder) visitVariable(v value.Value) {
	switch variable := f.lookupVariable(v); {
	case f.canEnter(variable):
		f.visitValue(v.Decompose().Operands[0])
	case variable != nil:
		f.addCandidate(variable, v.Domain(), errorDomain, discreteValue)
	}
}

func (f *branchFinder) visitItems(view value.ListView) {
	for i, item := range view.Items {
		if !f.isCommon[f.identifyArm(view.PresenceAt(i), item)] {
			f.visitCondition(view.PresenceAt(i), changedTest)
			f.visitValue(item)
		}
	}
}

func (f *branchFinder) visitArm(condition, consequence value.Value) {
	level := changedTest
	if f.isCommon[f.identifyArm(condition, consequence)] {
		level = commonTest
	}
	f.visitCondition(condition, level)
}

// visitExtremum adds the test that selects between operand and bound, if bound is a constant.
func (f *branchFinder) visitExtremum(operand, bound value.Value) {
	if bound.IsConcrete() && operand.IsSymbolic() && !value.Ge.Apply(operand, bound).IsTrue() {
		f.addTest(operand, value.Le.ToIntervals(bound), commonTest)
	}
}

// visitDiscrete collects the variables that the choice, Boolean or text v can take its value from.
func (f *branchFinder) visitDiscrete(v value.Value) {
	variable := f.lookupVariable(v)
	if variable == nil {
		return
	}
	f.addStatusBranch(variable, v.Domain(), discreteValue)
	if values := v.Domain(); len(values.Intervals) > 0 && values.Count() <= maxDiscreteValues {
		f.addCandidate(variable, values, value.Domain{Intervals: value.NewPoint(values.Intervals.Lo().Value)}, discreteValue)
	}
}

// maxDiscreteValues is the number of values up to which a region is listed for each.
const maxDiscreteValues = 64

// visitCondition collects the tests of the condition v at level. A test that only one outcome
// contains is always a changedTest.
func (f *branchFinder) visitCondition(v value.Value, level priority) {
	if !f.markVisited(v, level) {
		return
	}
	expression := v.Decompose()
	isAtom := expression.Operation == value.InOperation || expression.Operation == value.VariableOperation
	if isAtom && !f.isCommonValue(v) {
		level = changedTest
	}
	switch expression.Operation {
	case value.InOperation:
		f.addTest(expression.Operands[0], expression.Test, level)
	case value.VariableOperation:
		f.addTest(v, value.NewPoint(value.True), level)
	case value.AndOperation, value.OrOperation, value.NotOperation, value.IdentityOperation, value.SelectOperation:
		for _, operand := range expression.Operands {
			f.visitCondition(operand, level)
		}
	default:
		for _, operand := range expression.Operands {
			f.visitOperand(operand, level)
		}
	}
}

// visitOperand collects the conditions that select the value of v, which a test reads.
func (f *branchFinder) visitOperand(v value.Value, level priority) {
	if !v.IsSymbolic() {
		return
	}
	if expression := v.Decompose(); expression.Operation == value.SelectOperation && f.isCommonValue(v) {
		f.visitCondition(expression.Operands[0], max(level, commonTest))
	}
	f.visitValue(v)
}

// canEnter reports whether the finder looks inside the definition of variable, which may be nil.
func (f *branchFinder) canEnter(variable *Variable) bool {
	return variable != nil && !variable.isInput() && (f.entersShared || !variable.IsShared)
}
