package columns

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/value"
)

// applyUnit records unit, from the column's header or a caption, and reports whether it is
// compatible with the fact. A fact without a unit accepts any that does not look like a multiplier.
func (c *Column) applyUnit(unit string) bool {
	format := c.getParsedFact().FormatSpec
	format.Type = format.Type.ItemType()
	if unit == "" || unit == "1" || format.Type.Kind != value.Number || format.IsUnitSpelledAs(unit) {
		return true
	}
	if format.UnitSource != nil && value.LooksLikeUnit(unit) { // there is no unit to convert to
		return false
	}
	if unit == "K" && parseUnit("°C").MeasuresSameAs(value.ParseUnit(format.Unit)) { // kelvin, not thousands
		return false
	}
	one, err := format.Parse("1 "+unit, false)
	if stated, isStated := value.ParseStatedUnit(unit); err != nil && isStated {
		unit = stated
		one, err = format.Parse("1 "+unit, false)
	}
	if err == nil && !value.Equal(one, value.Int(1)) {
		c.unit = unit
	}
	if err == nil && value.GetMultiplierWord(unit) != "" {
		c.scaledUnit = unit
	}
	if format.Unit == (value.LocalizedText{}) {
		c.durationUnit = &value.FormatSpec{Type: format.Type, Unit: value.LocalizedText{unit}}
	}
	return err == nil || !errors.Is(err, value.ErrWrongUnit) && !value.LooksScaled(unit)
}

func parseUnit(text string) value.Unit { return value.ParseUnit(value.LocalizedText{text}) }

// ChooseStatedUnit returns the one of stated, the units that a table's captions state, that applies
// to the column of fact, or "". numericFacts holds the facts of all the table's numeric columns.
//
// A unit applies to the facts whose own unit measures the same thing. A multiplier may or may not
// apply to a fact without a unit, so ok is false unless the other columns or the fact's bounds
// settle that. It is also false if several units fit.
func ChooseStatedUnit(stated []string, fact *kb.Fact, numericFacts []*kb.Fact) (unit string, ok bool) {
	var matches []string
	for _, candidate := range combineCurrency(stated) {
		applies, isCertain := testStatedUnit(candidate, fact, numericFacts)
		if !isCertain {
			return candidate, false
		}
		if applies {
			matches = append(matches, candidate)
		}
	}
	return cmp.Or(matches...), len(matches) < 2
}

// combineCurrency returns stated as one unit if it is a currency and a multiplier, as in "Currency: EUR"
// beside "in thousands". Beside another currency, the 元 of 万元 names none.
func combineCurrency(stated []string) []string {
	for i := 0; len(stated) == 2 && i < 2; i++ {
		currency, scaled := stated[i], stated[1-i]
		multiplier := value.GetMultiplierWord(scaled)
		isCurrency := parseUnit(strings.ToUpper(currency)).IsMoney() && value.GetMultiplierWord(currency) == ""
		if isCurrency && multiplier != "" && strings.TrimSuffix(scaled, "元") == multiplier {
			combined, _ := value.ParseStatedUnit(multiplier + " " + strings.ToUpper(currency))
			return []string{combined}
		}
	}
	return stated
}

// testStatedUnit reports whether stated applies to fact, and whether that is certain.
func testStatedUnit(stated string, fact *kb.Fact, numericFacts []*kb.Fact) (applies, isCertain bool) {
	if fact.IsPercent() || stated == "%" {
		return fact.IsPercent() && stated == "%", true
	}
	unit, factUnit := parseUnit(stated), value.ParseUnit(fact.Unit)
	if unit.MeasuresSameAs(factUnit) {
		return true, true
	}
	multiplier, hasMultiplier := unit.Multiplier()
	isBareMultiplier := value.GetMultiplierWord(stated) == stated
	hasMoney := slices.ContainsFunc(numericFacts, isMoney)
	switch {
	case !hasMultiplier || isBelow(fact, multiplier):
		return false, true
	case isMoney(fact):
		return isBareMultiplier, true
	case fact.Unit != value.LocalizedText{} && (!isBareMultiplier || hasMoney), hasMoney && fact.Domain.IntegersOnly:
		return false, true
	}
	isOtherCandidate := func(other *kb.Fact) bool { return other != fact && !other.IsPercent() && !isBelow(other, multiplier) }
	return true, !slices.ContainsFunc(numericFacts, isOtherCandidate)
}

func isMoney(fact *kb.Fact) bool { return value.ParseUnit(fact.Unit).IsMoney() }

// isBelow reports whether fact has no unit with a multiplier, and its maximum is below limit.
func isBelow(fact *kb.Fact, limit value.Value) bool {
	_, hasMultiplier := value.ParseUnit(fact.Unit).Multiplier()
	return !hasMultiplier && len(fact.Domain.Intervals) > 0 && value.Compare(fact.Domain.Intervals.Hi().Value, limit) < 0
}

// applyUnits gives each column its unit: that of its header, which headerUnits holds in the order
// of l.Columns, or else the one stated above the header. It adds the latter to the table's header,
// so that an output without the caption reads the same.
func (l *Layout) applyUnits(headerUnits []string, bindUnit UnitBinder) error {
	isCaptionAdopted := l.adoptCaptionUnit(headerUnits)
	l.adoptHeaderUnits(headerUnits, bindUnit)
	var numericFacts []*kb.Fact
	for _, c := range l.Columns {
		if c.isNumeric() {
			numericFacts = append(numericFacts, c.Fact)
		}
	}
	for i, unit := range headerUnits {
		c := &l.Columns[i]
		if c.Fact.HasHeaderUnit && unit != "" {
			continue
		}
		usesCaption := !isCaptionAdopted || c.getParsedFact().Unit != value.LocalizedText{}
		if usesCaption && c.isNumeric() && l.Table.StatedUnits != nil && unit != "1" && !value.LooksLikeUnit(unit) {
			stated, ok := ChooseStatedUnit(l.Table.StatedUnits, c.getParsedFact(), numericFacts)
			if !ok {
				return &Error{Code: AmbiguousUnit, File: l.Table.Name, Fact: c.Fact, Column: c.Header, Path: c.Path(), Unit: stated}
			}
			if stated != "" {
				unit = stated
				c.Header += " (" + stated + ")"
				l.Table.RenameColumn(c.Index, c.Header)
			}
		}
		if !c.applyUnit(unit) {
			return &Error{Code: WrongUnit, File: l.Table.Name, Fact: c.getParsedFact(), Column: c.Header}
		}
	}
	return nil
}
