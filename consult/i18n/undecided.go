package i18n

import (
	"math"
	"slices"

	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// The magnitudes from which a bound is uninformative. Such a bound comes from dividing by an
// unknown that may be near zero.
const (
	maxPercentageBound = 10 // 1,000%
	maxRatioBound      = 1e3
	maxAmountBound     = 1e12
	// minBoundSpread is the least ratio of such a bound to the opposite one.
	minBoundSpread = 100
)

// hasUninformativeBound reports whether domain, the possible values of an undecided number,
// extends from an ordinary magnitude to one that is implausible for spec.
func hasUninformativeBound(spec *value.FormatSpec, domain value.Domain) bool {
	if spec.Type.Kind != value.Number || len(domain.Intervals) == 0 || domain.Count() <= 4 {
		return false
	}
	limit := maxAmountBound
	switch {
	case spec.IsPercent():
		limit = maxPercentageBound
	case spec.Unit == value.LocalizedText{} && spec.Decimals > 0:
		limit = maxRatioBound
	}
	low, high := domain.Intervals.Lo().Value.Float64(), domain.Intervals.Hi().Value.Float64()
	isExtreme := func(outer, inner float64) bool {
		return !math.IsInf(outer, 0) && outer > limit && inner < outer/minBoundSpread
	}
	return isExtreme(high, low) || isExtreme(-low, -high)
}

// IsNothingKnown reports whether verdict is undecided and has no possible values worth showing.
func (p Printer) IsNothingKnown(spec *value.FormatSpec, verdict infer.Verdict) bool {
	if !verdict.Value.IsSymbolic() {
		return false
	}
	if spec.HasCertaintyFactors() {
		return p.formatSymbolicFactors(spec, verdict.Value) == p.Sprintf(catalog.NotKnown)
	}
	return hasUninformativeBound(spec, verdict.Possible) || p.FormatDomain(spec, verdict.Possible) == p.Sprintf(catalog.NotKnown)
}

// formatUndecided formats the possible values of verdict. In place of an uninformative bound it
// names the missing answers.
func (p Printer) formatUndecided(eval *infer.Eval, spec *value.FormatSpec, verdict infer.Verdict) string {
	if !hasUninformativeBound(spec, verdict.Possible) {
		return p.FormatDomain(spec, verdict.Possible)
	}
	missing := slices.DeleteFunc(eval.FindUnknownRefs(verdict.Value), func(ref infer.Ref) bool { return !ref.Fact.IsQuestion() })
	if len(missing) == 0 {
		return p.Sprintf(catalog.NotKnown)
	}
	return p.Sprintf(catalog.Parenthesized, p.Sprintf(catalog.NotKnown), p.SprintfSpaced(catalog.NeedsAnswer, p.FormatLabels(missing)))
}

// listCertainItems returns the items that the list node has in record, whatever the missing
// answers are. It returns nil if node is not a list.
func listCertainItems(record *infer.Record, node *formula.Node) (items []value.Value) {
	if node.Type.Kind != value.List {
		return nil
	}
	list, isList := record.EvalFormula(node).ListView()
	if !isList || list.Multiplicity.IsSymbolic() {
		return nil
	}
	for i, item := range list.Items {
		if item.IsConcrete() && list.PresenceAt(i).IsTrue() {
			items = append(items, item)
		}
	}
	return items
}
