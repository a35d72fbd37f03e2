package i18n

import (
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/value"
)

// A Factor is the certainty factor of one value of a fact.
type Factor struct{ Value, Certainty value.Value }

// RankFactors returns the non-zero entries of factors, in decreasing order of certainty. A
// negative factor of a Boolean is returned as a positive factor for false.
func RankFactors(spec *value.FormatSpec, factors value.Value) (ranked []Factor) {
	for i, belief := range spec.ListHypotheses() {
		switch certainty := factors.Items()[i]; {
		case certainty.Sign() < 0 && spec.HypothesisType.Kind == value.Boolean:
			ranked = append(ranked, Factor{value.False, value.Sub(value.Int(0), certainty)})
		case certainty.Sign() != 0:
			ranked = append(ranked, Factor{belief, certainty})
		}
	}
	slices.SortStableFunc(ranked, func(a, b Factor) int { return value.Compare(b.Certainty, a.Certainty) })
	return ranked
}

// formatBelief formats x, a concrete value of an uncertain fact. The number is omitted if the
// value is certain.
func (p Printer) formatBelief(spec *value.FormatSpec, x value.Value, formatDigits digitFormatter) string {
	if !x.IsList() {
		if x.IsInteger() {
			return p.FormatValue(spec.HypothesisSpec(), value.Bool(x.Sign() > 0))
		}
		return p.SprintfSpaced(catalog.WithProbability, p.formatValueWith(spec.DegreeSpec(), x, formatDigits))
	}
	ranked := RankFactors(spec, x)
	if len(ranked) == 0 {
		return p.Sprintf(catalog.NoEvidence)
	}
	if len(ranked) == 1 && value.Equal(ranked[0].Certainty, value.Int(1)) {
		return p.FormatValue(spec.HypothesisSpec(), ranked[0].Value)
	}
	texts := make([]string, len(ranked))
	for i, f := range ranked {
		texts[i] = p.Sprintf(catalog.Parenthesized, p.FormatValue(spec.HypothesisSpec(), f.Value), p.formatValueWith(spec.DegreeSpec(), f.Certainty, formatDigits))
	}
	return strings.Join(texts, p.Sprintf(catalog.JoinSeparator))
}

// formatSymbolicFactors formats the bounds of each factor in x, except those that are zero or
// unconstrained.
func (p Printer) formatSymbolicFactors(spec *value.FormatSpec, x value.Value) string {
	var texts []string
	for i, belief := range spec.ListHypotheses() {
		bounds := kb.GetCertaintyFactor(x, i).Domain().Intervals
		if len(bounds) > 0 && (bounds.Lo().Value.Sign() != 0 || bounds.Hi().Value.Sign() != 0) && len(value.NewClosedInterval(value.Int(-1), value.Int(1)).Subtract(bounds)) > 0 {
			texts = append(texts, p.Sprintf(catalog.Parenthesized, p.FormatValue(spec.HypothesisSpec(), belief), p.FormatRange(spec, bounds)))
		}
	}
	if texts == nil {
		return p.Sprintf(catalog.NotKnown)
	}
	return p.JoinOr(texts)
}

// FormatUncertaintyHint returns a hint on the syntax of an uncertain answer for spec.
func (p Printer) FormatUncertaintyHint(spec *value.FormatSpec) string {
	if !spec.HasCertaintyFactors() {
		return p.Sprintf(catalog.TypeProbability)
	}
	example := p.FormatValue(spec.HypothesisSpec(), spec.ListHypotheses()[0]) + ":0.8"
	if len(spec.ListHypotheses()) > 1 {
		example += ", " + p.FormatValue(spec.HypothesisSpec(), spec.ListHypotheses()[1]) + ":0.2"
	}
	return p.SprintfSpaced(catalog.TypeFactors, example)
}
