package cases

import (
	"slices"
	"strings"

	"idss/consult/valuecodec"
	"idss/kb"
	"idss/kb/value"
)

// hasUnitChanged reports whether oldFact and newFact both exist, and have different units.
func hasUnitChanged(oldFact, newFact *kb.Fact) bool {
	return oldFact != nil && newFact != nil && oldFact.HasDifferentUnit(&newFact.FormatSpec)
}

// getConversionFactor returns the multiplier from oldFact's unit to newFact's, or false if
// there is no unambiguous one.
func getConversionFactor(oldFact, newFact *kb.Fact) (value.Value, bool) {
	from, to := oldFact.Unit.In(value.English), newFact.Unit.In(value.English)
	// A percentage is stored as a fraction, and the parser cannot distinguish mW from MW.
	if strings.ContainsAny(from+to, "%‰") || strings.EqualFold(from, to) {
		return value.Value{}, false
	}
	if v, err := (&value.FormatSpec{Type: valuecodec.NumberFormat.Type, Unit: newFact.Unit}).Parse("1 "+from, false); err == nil {
		return v, true
	}
	if v, err := (&value.FormatSpec{Type: valuecodec.NumberFormat.Type, Unit: oldFact.Unit}).Parse("1 "+to, false); err == nil {
		return value.Div(value.Int(1), v), true
	}
	return value.Value{}, false
}

// scaleValue multiplies a, a number or a list of numbers, by factor.
func scaleValue(a valuecodec.Value, factor value.Value) valuecodec.Value {
	if a.Kind == valuecodec.KindNumber || a.Kind == valuecodec.KindFloat {
		v, _ := a.Decode(valuecodec.NumberFormat)
		return valuecodec.Encode(valuecodec.NumberFormat, value.Mul(v, factor))
	}
	a.Items = slices.Clone(a.Items)
	for i, item := range a.Items {
		a.Items[i] = scaleValue(item, factor)
	}
	return a
}

// hasFileUnitChanged reports whether newBase would read the numbers of the file that replaces
// sample in a different unit than oldBase.
func hasFileUnitChanged(oldBase, newBase *kb.Base, sample string) bool {
	for _, fact := range findFactsReading(newBase, sample) {
		for _, old := range findFactsReading(oldBase, sample) {
			if old.Name == fact.Name && (hasUnitChanged(old, fact) || fact.RecordFrame() != nil && old.RecordFrame() != nil &&
				slices.ContainsFunc(fact.RecordFrame().Questions, func(field *kb.Fact) bool { return hasUnitChanged(old.RecordFrame().LookupFact(field.Name), field) })) {
				return true
			}
		}
	}
	return false
}

// findFactsReading returns the facts of base whose data source is the file sample.
func findFactsReading(base *kb.Base, sample string) []*kb.Fact {
	return slices.DeleteFunc(slices.Clone(base.Facts), func(fact *kb.Fact) bool {
		return fact.GetDataSource() == nil || fact.GetDataSource().File != sample
	})
}

// FindUnitFactor returns the multiplier from oldFact's unit to newFact's, which is 1 if the unit has not
// changed. It returns the zero Value if there is no unambiguous one.
func FindUnitFactor(oldFact, newFact *kb.Fact) value.Value {
	if !hasUnitChanged(oldFact, newFact) {
		return value.Int(1)
	}
	factor, _ := getConversionFactor(oldFact, newFact)
	return factor
}
