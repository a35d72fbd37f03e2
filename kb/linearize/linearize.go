// Package linearize converts an optimization problem to a linear program, if it is one.
//
// The evaluator does most of the work. The caller gives each decision variable a symbolic value from
// [Builder.AddVariable], and evaluates the objective and the constraints. Each symbolic result records
// its operations, in which frames, lists, functions, tables and known values no longer appear.
//
// Besides sums and constant multiples, a program may have conditions on yes/no facts and choices, a
// ratio that is compared with a constant, and a min, max or abs that is convex where it is used. Those
// get columns and rows of their own, which describe them exactly.
package linearize

import (
	"math/big"
	"slices"

	"idss/kb/method/linear"
	"idss/kb/value"
)

// A Builder accumulates a linear program.
type Builder struct {
	Program linear.Program
	// columnRanges holds the bounds of each column, as values.
	columnRanges []valueRange
	variables    map[value.Value]*Variable
	// indicators caches the result of toIndicator.
	indicators map[value.Value]form
	// UnpricedRows holds the rows whose bound is not a constant of their constraint.
	UnpricedRows map[int]bool
	// Divisors holds the expressions that must be positive, which no row can require.
	Divisors []linear.Expression
}

// NewBuilder returns a builder with no variables, and an objective of zero.
func NewBuilder() *Builder {
	return &Builder{
		Program:   linear.Program{Offset: zeroRat},
		variables: map[value.Value]*Variable{}, indicators: map[value.Value]form{}, UnpricedRows: map[int]bool{},
	}
}

var (
	zero, one, minusOne = value.Int(0), value.Int(1), value.Int(-1)
	zeroRat             = new(big.Rat)
)

// A Reason says why a value is not linear.
type Reason uint8

const (
	// NonlinearTerm is a product, a power, a condition on a number or the like.
	NonlinearTerm Reason = iota
	// StrictInequality excludes a limit that a real number can approach for ever.
	StrictInequality
	// UnboundedCondition is a term that a condition switches on and off, and that has no finite range.
	UnboundedCondition
)

// An Error identifies the symbolic value that makes a problem nonlinear.
type Error struct {
	Value  value.Value
	Reason Reason
}

func (*Error) Error() string { return "the problem is not linear" }

// A Variable is a decision variable.
type Variable struct {
	// Value stands for the variable in an evaluation. It is concrete if there is only one possibility.
	Value value.Value
	// FirstColumn is the variable's column, or else that of the indicator of Options[0].
	FirstColumn int
	// Options holds the possible values of an enumerated variable, each of which has an indicator.
	Options []value.Value
}

// AddVariable adds a variable that ranges over domain, which must not be empty. If isEnumerated is
// false, domain must be one interval.
func (b *Builder) AddVariable(domain value.Domain, isEnumerated bool) *Variable {
	variable := &Variable{FirstColumn: len(b.Program.Columns)}
	variable.Value = value.NewVariable(value.Var{Slot: int32(len(b.variables)), Role: value.RoleAnswer}, domain, value.Value{})
	if !variable.Value.IsSymbolic() {
		return variable
	}
	b.variables[variable.Value] = variable
	if !isEnumerated {
		b.addColumn(valueRange{domain.Intervals.Lo().Value, domain.Intervals.Hi().Value}, domain.IntegersOnly)
		return variable
	}
	variable.Options = slices.Collect(domain.Intervals.Values())
	count := newConstant(zero)
	for range variable.Options {
		count.addMultiple(b.addBinaryColumn(), one)
	}
	b.addDefinition(count, valueRange{one, one})
	return variable
}

// sumOptions returns the form that is getWeight of the enumerated variable's value.
func (v *Variable) sumOptions(getWeight func(option value.Value) value.Value) form {
	sum := newConstant(zero)
	for i, option := range v.Options {
		sum.terms = append(sum.terms, term{v.FirstColumn + i, getWeight(option)})
	}
	return sum
}

// Decode returns the value of v in a solution that has columnValues.
func (v *Variable) Decode(columnValues []*big.Rat) value.Value {
	switch {
	case !v.Value.IsSymbolic():
		return v.Value
	case v.Options == nil:
		return value.FromRat(columnValues[v.FirstColumn])
	}
	return v.Options[slices.IndexFunc(columnValues[v.FirstColumn:], func(indicator *big.Rat) bool { return indicator.Sign() != 0 })]
}

// SetObjective makes the number objective the program's.
func (b *Builder) SetObjective(objective value.Value, maximize bool) *Error {
	usage := usage{direction: preferSmaller, waiver: newConstant(zero)}
	if maximize {
		usage.direction = preferGreater
	}
	cost, err := b.toForm(objective, usage)
	if err != nil {
		return err
	}
	b.Program.Maximize, b.Program.Offset = maximize, cost.constant.ToRat()
	for _, term := range cost.mergeTerms() {
		b.Program.Columns[term.column].Cost = term.coefficient.ToRat()
	}
	return nil
}

// AddConstraint adds rows that are met exactly where condition is true.
func (b *Builder) AddConstraint(condition value.Value) *Error {
	return b.require(condition, true, newConstant(zero))
}

// addColumn adds a column that has no cost, and returns the form that is its value.
func (b *Builder) addColumn(bounds valueRange, isInteger bool) form {
	b.columnRanges = append(b.columnRanges, bounds)
	b.Program.Columns = append(b.Program.Columns, linear.Column{Bounds: bounds.toBounds(zero), Cost: zeroRat, IsInteger: isInteger})
	return newColumnForm(len(b.columnRanges) - 1)
}

// addBinaryColumn is addColumn for a variable that is 0 or 1.
func (b *Builder) addBinaryColumn() form { return b.addColumn(unitRange, true) }

// addContinuousColumn is addColumn for a variable that takes any value within bounds.
func (b *Builder) addContinuousColumn(bounds valueRange) form { return b.addColumn(bounds, false) }

// addRow adds a row that keeps f within bounds, and returns it.
func (b *Builder) addRow(f form, bounds valueRange) *linear.Row {
	b.Program.Rows = append(b.Program.Rows, linear.Row{Bounds: bounds.toBounds(f.constant), Terms: f.toTerms()})
	return &b.Program.Rows[len(b.Program.Rows)-1]
}

// addDefinition is like addRow, for a row that only defines a column and so restricts no decision.
func (b *Builder) addDefinition(f form, bounds valueRange) { b.addRow(f, bounds).IsDefinition = true }
