package load

import (
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// headerUnitKeyword is the value of "unit_of" for a field that takes the unit of its column's header.
const headerUnitKeyword = "header"

// defineUnitSources parses the key "unit_of" of every fact.
func (p lowerPass) defineUnitSources() {
	var dependents []*kb.Fact
	for _, fact := range slices.Clone(p.base.Facts) {
		switch node := p.getUnitOfEntry(fact); {
		case node == nil || !p.expectKind(node, syntax.String) || fact.Type.ItemType().Kind == value.Invalid:
		case fact.Type.ItemType().Kind != value.Number:
			p.errorf(node.KeySpan, `only a number can have "unit_of"`)
		case node.Text == headerUnitKeyword:
			p.defineHeaderUnit(fact, node)
		default:
			dependents = append(dependents, fact)
		}
	}
	for _, fact := range dependents {
		fact.UnitSource = p.parseUnitSource(p.getUnitOfEntry(fact))
	}
}

// getUnitOfEntry returns the "unit_of" entry of fact, or nil.
func (p lowerPass) getUnitOfEntry(fact *kb.Fact) *syntax.Node {
	declaration := p.factDecls[fact]
	if declaration == nil || declaration.keys == nil || fact.Frame == nil || p.buildersByFrame[fact.Frame].problem != nil {
		return nil
	}
	return declaration.keys.Get("unit_of")
}

// defineHeaderUnit gives the records of field a hidden slot for the unit of its column.
func (p lowerPass) defineHeaderUnit(field *kb.Fact, node *syntax.Node) {
	lists := slices.DeleteFunc(slices.Clone(p.base.Root.Facts), func(fact *kb.Fact) bool {
		return fact.RecordFrame() != field.Frame || fact.Type.Kind != value.List || !fact.IsInput && fact.GetDataSource() == nil
	})
	if len(lists) != 1 || !field.IsInput || field.Type.Kind != value.Number {
		p.errorf(node.Span, `unit_of = "header" is for a question in a frame that exactly one top-level list reads from a file`)
		return
	}
	noUnit := formula.NewConstant(value.String(""), value.Type{Kind: value.Text})
	unitFact := p.addHiddenFact(p.buildersByFrame[field.Frame], field.Name+" (unit)", node.Span, noUnit)
	field.HasHeaderUnit = true
	field.UnitSource = &value.UnitSource{ListSlot: lists[0].Slot, UnitSlot: unitFact.Slot}
}

// parseUnitSource returns the UnitSource of the field that node names as LIST.FIELD, or nil.
func (p lowerPass) parseUnitSource(node *syntax.Node) *value.UnitSource {
	listName, fieldName, _ := strings.Cut(node.Text, ".")
	if list := p.base.Root.LookupFact(listName); list != nil && list.RecordFrame() != nil {
		if field := list.RecordFrame().LookupFact(fieldName); field != nil && field.HasHeaderUnit {
			return field.UnitSource
		}
	}
	p.errorf(node.Span, `"unit_of" must be "header", or LIST.FIELD for a field that has unit_of = "header", not %q`, node.Text)
	return nil
}
