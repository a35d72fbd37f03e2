package columns

import (
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/value"
)

// A UnitBinder returns fact with the unit that its UnitSource has, as infer.Eval.BindFactUnit does.
type UnitBinder func(fact *kb.Fact) *kb.Fact

// getParsedFact returns the fact by whose format the cells of c are parsed.
func (c *Column) getParsedFact() *kb.Fact {
	if c.boundFact != nil {
		return c.boundFact
	}
	return c.Fact
}

// adoptHeaderUnits binds each column whose fact has a UnitSource. headerUnits is in the order of
// l.Columns. bindUnit, which may be nil, supplies the units that another table states.
func (l *Layout) adoptHeaderUnits(headerUnits []string, bindUnit UnitBinder) {
	units := map[*value.UnitSource]string{}
	for i, c := range l.Columns {
		if c.Fact.HasHeaderUnit {
			units[c.Fact.UnitSource] = value.NormalizeHeaderUnit(headerUnits[i])
			headerUnits[i] = units[c.Fact.UnitSource]
		}
	}
	for i := range l.Columns {
		c := &l.Columns[i]
		if unit, isStated := units[c.Fact.UnitSource]; isStated {
			c.boundFact = c.Fact.WithUnit(unit)
		} else if bindUnit != nil {
			c.boundFact = bindUnit(c.Fact)
		}
	}
}

// adoptCaptionUnit gives the only unit that the table's captions state to the first declared field
// that takes its header's unit, unless that header has one. It reports whether it did.
func (l *Layout) adoptCaptionUnit(headerUnits []string) bool {
	first := -1
	for i, c := range l.Columns {
		if c.Fact.HasHeaderUnit && (first < 0 || c.Fact.Slot < l.Columns[first].Fact.Slot) {
			first = i
		}
	}
	if first < 0 || len(l.Table.StatedUnits) != 1 {
		return false
	}
	if c := &l.Columns[first]; headerUnits[first] == "" {
		headerUnits[first] = l.Table.StatedUnits[0]
		c.Header += " (" + headerUnits[first] + ")"
		l.Table.RenameColumn(c.Index, c.Header)
	}
	return value.NormalizeHeaderUnit(headerUnits[first]) == l.Table.StatedUnits[0]
}

// storeHeaderUnits records in answers, those of one record, the units that the headers state.
func (l *Layout) storeHeaderUnits(answers []value.Value) {
	for i := range l.Columns {
		if c := &l.Columns[i]; c.Fact.HasHeaderUnit {
			answers[c.Fact.UnitSource.UnitSlot] = value.String(c.boundFact.Unit.In(value.English))
		}
	}
}

// maxUnitBytes bounds the suffixes that are tried as a unit. With the wrong delimiter, a header is a
// whole line.
const maxUnitBytes = 64

// parseTrailingUnit parses a header that has its unit without brackets, such as weight_kg or 重量/万吨.
// It finds only a field that takes its header's unit.
func (find FactFinder) parseTrailingUnit(header string) (q Question, unit string) {
	separators := []rune(" _/,，-\n")
	for offset, r := range header {
		if offset == 0 || len(header)-offset > maxUnitBytes || !slices.Contains(separators, r) && !strings.ContainsRune("万千吨", r) {
			continue
		}
		unit = strings.ReplaceAll(strings.TrimLeft(header[offset:], string(separators)), "_", " ")
		if !value.IsQuantityUnit(value.NormalizeHeaderUnit(unit)) {
			continue
		}
		q = find.resolvePath(header[:offset])
		if q.Fact != nil && q.Fact.HasHeaderUnit {
			return q, unit
		}
	}
	return Question{}, ""
}
