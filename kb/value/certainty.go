package value

import (
	"cmp"
	"strings"
)

// CombineCertainty combines two certainty factors for one hypothesis, with MYCIN's formula.
var CombineCertainty = Op{concrete: combineCertainty, intervals: combineCertaintyIntervals}

// combineCertainty is the concrete case of CombineCertainty. Combining 1 with -1 is a
// Contradiction error.
func combineCertainty(a, b Value) Value {
	sum := Add(a, b)
	switch {
	case a.Sign() >= 0 && b.Sign() >= 0:
		return Sub(sum, Mul(a, b))
	case a.Sign() <= 0 && b.Sign() <= 0:
		return Add(sum, Mul(a, b))
	}
	denominator := Sub(one, Min.Apply(absolute(a), absolute(b)))
	if denominator.Sign() == 0 {
		return NewError(Contradiction)
	}
	return Div(sum, denominator)
}

// combineCertaintyIntervals is the interval case of CombineCertainty. It relies on the result
// being non-decreasing in each factor.
func combineCertaintyIntervals(out *Domain, a, b interval) {
	factorRange := NewClosedInterval(Int(-1), one)
	out.addCornerRange(interval{maxEndpoint(a.lo, factorRange.Lo()), minEndpoint(a.hi, factorRange.Hi())}, interval{maxEndpoint(b.lo, factorRange.Lo()), minEndpoint(b.hi, factorRange.Hi())}, func(x, y bound) bound {
		v := combineCertainty(x.value, y.value)
		if v.IsError() {
			*out = out.WithError(Contradiction)
			out.addClosedInterval(Int(-1), one)
			return bound{value: zero}
		}
		return bound{value: v}
	})
}

// ProbabilityToOdds returns p / (1 - p).
func ProbabilityToOdds(p Value) Value { return Div(p, Sub(one, p)) }

// OddsToProbability returns odds / (1 + odds).
func OddsToProbability(odds Value) Value { return Sub(one, Div(one, Add(one, odds))) }

// HypothesisSpec returns the FormatSpec of an uncertain fact's hypotheses.
func (spec *FormatSpec) HypothesisSpec() *FormatSpec { return &FormatSpec{Type: *spec.HypothesisType} }

// DegreeSpec returns the FormatSpec of a single certainty factor or probability, as an
// ordinary number.
func (spec *FormatSpec) DegreeSpec() *FormatSpec {
	degree := *spec
	degree.Type = spec.Type.ItemType()
	degree.HypothesisType = nil
	return &degree
}

// FormatInput formats the concrete value v, unrounded, as a user would enter it.
func (spec *FormatSpec) FormatInput(v Value) string {
	if text, ok := spec.FormatAsFraction(v); ok {
		return text
	}
	if spec.Type.IsNested() {
		return string(spec.Type.appendJSON(nil, v))
	}
	if !spec.HasCertaintyFactors() {
		return spec.Type.Format(v)
	}
	var pairs []string
	for i, hypothesis := range spec.ListHypotheses() {
		if factor := v.Items()[i]; factor.Sign() != 0 {
			pairs = append(pairs, spec.HypothesisType.Format(hypothesis)+":"+spec.Type.Elem.Format(factor))
		}
	}
	return cmp.Or(strings.Join(pairs, ", "), spec.HypothesisType.Format(spec.ListHypotheses()[0])+":0")
}
