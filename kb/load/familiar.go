package load

import (
	"cmp"

	"idss/kb"
	"idss/kb/syntax"
	"idss/kb/value"
)

// parseFamiliar returns the values that match cell, the "familiar" entry of fact. It returns nil if
// cell is absent or invalid.
func (p factParser) parseFamiliar(fact *kb.Fact, cell *syntax.Node) (familiar value.IntervalSet) {
	parser, spec := cellParser{scope: p.scope}, &fact.FormatSpec
	if !p.expectKind(cell, syntax.String) || spec.Type.Kind == value.Invalid || parser.rejectAmbiguousNumber(cell, spec.Type) {
		return nil
	}
	if !isScalar(spec.Type) || spec.Type.Kind == value.Text || fact.HypothesisType != nil {
		p.errorf(cell.KeySpan, `"familiar" needs a certain number, date, choice or yes/no fact`)
		return nil
	}
	errorCount := len(p.diagnostics)
	items, isNegated := stripNegation(cell, spec)
	for _, item := range splitCellItems(items, spec) {
		familiar = familiar.Union(parser.parseConstantIntervals(item, spec))
	}
	if isNegated {
		familiar = value.AllValues.Subtract(familiar)
	}
	if len(p.diagnostics) > errorCount {
		return nil
	}
	if len(familiar) == 0 {
		p.errorf(cell.Span, `no value matches %q`, cell.Text)
		return nil
	}
	return familiar
}

// parseConstantIntervals returns the values that match item, a value, a comparison or a range. It
// reports an operand that is not a constant.
func (p cellParser) parseConstantIntervals(item *syntax.Node, spec *value.FormatSpec) value.IntervalSet {
	errorCount, matching := len(p.diagnostics), value.AllValues
	for _, bound := range p.parseCellBounds(item, spec) {
		if len(p.diagnostics) > errorCount {
			return nil
		}
		if !bound.Operand.IsConcrete() || bound.Operand.Type.Kind != spec.Type.Kind {
			p.errorf(item.Span, "%q must compare with constants, each %s", item.Text, spec.Type)
			return nil
		}
		matching = matching.Intersect(bound.Relation.ToIntervals(bound.Operand.Value))
	}
	return matching
}

// checkFamiliarityKeys reports "familiar" or a fallback choice among keys, unless fact is one whose
// answers a result flags.
func (p lowerPass) checkFamiliarityKeys(fact *kb.Fact, keys *syntax.Node) {
	key := keys.Get("familiar")
	if choices := keys.Get("choices"); choices != nil {
		for _, choice := range choices.Items {
			key = cmp.Or(key, choice.Get("fallback"))
		}
	}
	if key != nil && (!fact.IsInput || fact.Frame != p.base.Root || fact.Type.Kind >= value.List || fact.HypothesisType != nil) {
		p.errorf(key.KeySpan, "only a question that is outside any frame and takes one certain value can have %q", key.Key)
	}
}
