package load

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"idss/kb/formula"
	"idss/kb/value"
)

// A quantity is what the unit checker knows about a number. The zero quantity is a number
// about which nothing is known, and agrees with any other.
type quantity struct {
	unit value.Unit
	// factors holds the constants by which a number in unit has been multiplied, in order. A
	// zero Value stands for a percentage that is not constant.
	factors []value.Value
	// constant is the number's value, if that is known at load time.
	constant value.Value
	// literal is the text of a constant that was written with a multiplier, such as 500万.
	literal      string
	isPercentage bool
}

// maxFactors is the most factors that a quantity records before it loses its unit.
const maxFactors = 8

func newQuantity(unit string) quantity {
	return quantity{unit: value.ParseUnit(value.LocalizedText{unit})}
}

func newConstant(node *formula.Node) (q quantity) {
	if node.Type.Kind != value.Number || !node.IsConcrete() {
		return q
	}
	q.constant = node.Value
	if node.HasMultiplier() {
		q.literal = node.Name
	}
	return q
}

// formatKey returns a text that is equal for equal quantities.
func (q quantity) formatKey() string {
	var key strings.Builder
	fmt.Fprint(&key, q.unit.Name, "\x00", q.literal, "\x00", q.isPercentage)
	for _, v := range append([]value.Value{q.constant}, q.factors...) {
		fmt.Fprint(&key, v.Key())
	}
	return key.String() + "\x00"
}

// isDimensionless reports whether q is a constant or a percentage.
func (q quantity) isDimensionless() bool { return q.constant.IsConcrete() || q.isPercentage }

// scale returns q multiplied by factor.
func (q quantity) scale(factor value.Value) quantity {
	if q.unit.IsZero() || len(q.factors) == maxFactors {
		return quantity{}
	}
	if value.Equal(factor, value.Int(1)) {
		return q
	}
	return quantity{unit: q.unit, factors: append(slices.Clip(q.factors), factor)}
}

func (q quantity) multiply(other quantity) quantity {
	switch {
	case q.constant.IsConcrete() && other.constant.IsConcrete():
		return quantity{constant: value.Mul(q.constant, other.constant), literal: cmp.Or(q.literal, other.literal)}
	case q.isDimensionless() && other.isDimensionless():
		return quantity{isPercentage: true}
	case other.isDimensionless():
		return q.scale(other.constant)
	case q.isDimensionless():
		return other.scale(q.constant)
	}
	return quantity{}
}

func (q quantity) divide(divisor quantity) quantity {
	switch {
	case divisor.isPercentage:
		return q.scale(value.Value{})
	case !divisor.constant.IsConcrete() || divisor.constant.Sign() == 0:
		return quantity{}
	case q.constant.IsConcrete() && divisor.literal == "":
		return quantity{constant: value.Div(q.constant, divisor.constant), literal: q.literal}
	}
	return q.scale(value.Div(value.Int(1), divisor.constant))
}

// join returns the quantity of a sum of two consistent operands, or of a choice between
// them: that of the one with the fewer factors.
func (q quantity) join(other quantity) quantity {
	switch {
	case q.unit.IsZero() && other.unit.IsZero():
		return quantity{literal: cmp.Or(q.literal, other.literal)}
	case q.unit.IsZero():
		return other
	case other.unit.IsZero():
		return q
	}
	if relation, _ := q.unit.RelateTo(other.unit); relation == value.Unrelated {
		return quantity{}
	}
	if len(other.factors) < len(q.factors) {
		return other
	}
	return q
}

// approximationTolerance lets 30 days or 4 weeks stand for a month, and 360 days for a year.
const approximationTolerance = 0.1

// isScaledBy reports whether expected is the product of some consecutive factors of q, as
// 1/12 is in income * 0.3 / 12.
func (q quantity) isScaledBy(expected value.Value, relation value.UnitRelation) bool {
	for start := range q.factors {
		product := value.Int(1)
		for _, factor := range q.factors[start:] {
			if !factor.IsConcrete() {
				break
			}
			product = value.Mul(product, factor)
			if isConversionFactor(product, expected, relation) {
				return true
			}
		}
	}
	return false
}

func isConversionFactor(actual, expected value.Value, relation value.UnitRelation) bool {
	tolerance := 0.005 // for a factor that was rounded, such as 2.2 pounds to the kilogram
	if relation == value.Approximate {
		tolerance = approximationTolerance
	}
	return actual.IsConcrete() && math.Abs(actual.Float64()/expected.Float64()-1) <= tolerance
}

// multiplyFactors returns the product of q's constant factors.
func (q quantity) multiplyFactors() value.Value {
	product := value.Int(1)
	for _, factor := range q.factors {
		if factor.IsConcrete() {
			product = value.Mul(product, factor)
		}
	}
	return product
}

// A unitMismatch is the result of comparing two quantities.
type unitMismatch struct {
	severity mismatchSeverity
	message  string
}

type mismatchSeverity uint8

const (
	severityNone    mismatchSeverity = iota
	severityWarning                  // a warning of idss check
	severityError                    // a load error
)

// compareOperands compares two numbers that are added, compared or chosen between.
func compareOperands(a, b quantity) unitMismatch {
	if a.literal != "" {
		return compareLiteral(b, a.literal)
	}
	if b.literal != "" {
		return compareLiteral(a, b.literal)
	}
	relation, factor := b.unit.RelateTo(a.unit)
	if relation == value.Unrelated || relation == value.Identical {
		return unitMismatch{}
	}
	units := fmt.Sprintf("this mixes %q with %q", a.unit.Name, b.unit.Name)
	advice := "multiply one of them by a conversion rate, in a fact that declares the other's unit"
	if relation == value.Proportional {
		advice = fmt.Sprintf("write convert(…, '%s') around the one in %q", a.unit.Name, b.unit.Name)
	}
	switch {
	case a.factors == nil && b.factors == nil:
		return unitMismatch{severityError, units + "; " + advice}
	case relation != value.Incommensurate && isConverted(a, b, factor, relation):
		return unitMismatch{}
	}
	return unitMismatch{severityWarning, units + ", scaled by something other than the conversion factor; " + advice}
}

// isConverted reports whether the factors of a and b include factor, which converts b's
// unit into a's.
func isConverted(a, b quantity, factor value.Value, relation value.UnitRelation) bool {
	ratio := value.Div(b.multiplyFactors(), a.multiplyFactors())
	return b.isScaledBy(factor, relation) || a.isScaledBy(value.Div(value.Int(1), factor), relation) ||
		isConversionFactor(ratio, factor, relation)
}

// checkDoubleConversion warns if q, which convert() is about to convert to target, has already
// been multiplied by the conversion factor.
func checkDoubleConversion(q quantity, target value.Unit) unitMismatch {
	relation, factor := q.unit.RelateTo(target)
	if relation != value.Proportional || !q.isScaledBy(factor, relation) {
		return unitMismatch{}
	}
	const format = "this is already scaled by the factor from %q to %q, so convert would apply that factor twice; remove one of them"
	return unitMismatch{severityWarning, fmt.Sprintf(format, q.unit.Name, target.Name)}
}

// compareLiteral compares q with a literal that has a multiplier.
func compareLiteral(q quantity, literal string) unitMismatch {
	multiplier, hasMultiplier := q.unit.Multiplier()
	if !hasMultiplier || q.isScaledBy(multiplier, value.Proportional) {
		return unitMismatch{}
	}
	m := unitMismatch{severityError, fmt.Sprintf("%s has a multiplier, and so has the unit %q; write a plain number of %[2]q", literal, q.unit.Name)}
	// The multiplier may be folded into a rate of 1% or more, as x * 3000 is 30% of x * 10000.
	if q.multiplyFactors().Float64() >= multiplier.Float64()/100 {
		m.severity = severityWarning
	}
	return m
}

// compareRatio compares a dividend with its divisor. A ratio of two lengths or two times
// may be meant, as in mm per km, but one of two amounts of money or two rates is not.
func compareRatio(dividend, divisor quantity) unitMismatch {
	relation, _ := dividend.unit.RelateTo(divisor.unit)
	if relation == value.Unrelated || relation == value.Incommensurate || !dividend.unit.IsMoney() && !dividend.unit.IsRate() {
		return unitMismatch{}
	}
	m := compareOperands(dividend, divisor)
	m.severity = min(m.severity, severityWarning)
	return m
}

// compareDateOffset compares a number that is added to a date with the unit in which the
// operation counts.
func compareDateOffset(offset quantity, unit string) unitMismatch {
	m := compareOperands(newQuantity(unit), offset)
	m.message = fmt.Sprintf("this adds %s to a date, but the number is in %q; use + for days, and add_months for months", unit, offset.unit.Name)
	return m
}

// compareAssignment compares a formula with the unit that its fact declares.
func compareAssignment(factName string, declared, actual quantity) unitMismatch {
	m := compareOperands(declared, actual)
	if actual.literal != "" {
		return m
	}
	relation, _ := actual.unit.RelateTo(declared.unit)
	switch {
	case relation == value.Incommensurate && slices.ContainsFunc(actual.factors, value.Value.IsConcrete): // an exchange rate
		return unitMismatch{}
	case declared.unit.IsRate() && relation != value.Incommensurate: // twelve monthly amounts add up to a yearly one
		m.severity = min(m.severity, severityWarning)
	}
	m.message = fmt.Sprintf("%q is declared in %q, but this is in %q", factName, declared.unit.Name, actual.unit.Name)
	if relation == value.Proportional {
		m.message += fmt.Sprintf("; write convert(…, '%s')", declared.unit.Name)
	}
	return m
}
