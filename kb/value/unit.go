package value

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/currency"
)

// A Unit is a parsed "unit" key: a numerator and an optional denominator, as in EUR/month.
// The zero Unit stands for no unit, or one that is not recognized.
type Unit struct {
	Name                   string // as written
	numerator, denominator unitTerm
}

// A unitTerm is a multiple of the base unit of a dimension.
type unitTerm struct {
	dimension string
	// scale names the currency or temperature scale. No constant factor converts between scales.
	scale string
	size  Value // in base units
	// isCalendar is true of months and years, whose size in seconds is only an average.
	isCalendar bool
	// hasMultiplier is true of a unit such as 万元 or "USD million".
	hasMultiplier bool
}

const (
	moneyDimension       = "money"
	temperatureDimension = "temperature"
	countDimension       = "count"
)

var temperatureScales = map[string]string{"°c": "C", "℃": "C", "摄氏度": "C", "°f": "F", "℉": "F", "华氏度": "F"}

// megaSymbols holds the symbols whose capital M can mean mega. Case folding would make it milli.
var megaSymbols = []string{"ML", "Ml", "Mg", "Mm", "Ms"}

// periodAdverbs holds the words that mean "per" a period.
var periodAdverbs = map[string]string{
	"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month", "quarterly": "quarter",
	"yearly": "year", "annually": "year", "p.a.": "year",
}

// ParseUnit returns the first translation in text that is a recognized unit, or the zero Unit.
func ParseUnit(text LocalizedText) Unit {
	for _, name := range text {
		numeratorText, denominatorText := splitRate(cleanInput(name))
		numerator, isKnown := parseUnitTerm(numeratorText)
		if denominatorText == "" && isKnown {
			return Unit{name, numerator, unitTerm{size: Int(1)}}
		}
		denominator, isKnownRate := parseUnitTerm(denominatorText)
		if denominatorText != "" && (isKnown || isKnownRate) {
			return Unit{name, numerator, denominator}
		}
	}
	return Unit{}
}

// splitRate splits a unit such as "EUR/month", "EUR per month", "EUR monthly" or "元每月".
// denominator is "" if unit is not a rate.
func splitRate(unit string) (numerator, denominator string) {
	padded := " " + unit
	for _, separator := range []string{"/", " per ", " a ", "每"} {
		if before, after, found := strings.Cut(padded, separator); found {
			return strings.TrimSpace(before), strings.TrimSpace(after)
		}
	}
	before, lastWord, _ := strings.CutLast(padded, " ")
	if period := periodAdverbs[strings.ToLower(lastWord)]; period != "" {
		return strings.TrimSpace(before), period
	}
	return unit, ""
}

// parseUnitTerm parses the numerator or denominator of a unit. An unrecognized text gets its
// own dimension, and isKnown is false.
func parseUnitTerm(text string) (term unitTerm, isKnown bool) {
	if slices.Contains(megaSymbols, text) {
		return unitTerm{dimension: text, size: Int(1)}, false
	}
	word := strings.ToLower(text)
	if m, ok := findMeasure(word); ok {
		return m.unitTerm, true
	}
	if scale := temperatureScales[word]; scale != "" {
		return unitTerm{dimension: temperatureDimension, scale: scale, size: Int(1)}, true
	}
	power, base := splitUnit(word)
	term = unitTerm{dimension: base, size: powerOfTen(power), hasMultiplier: power > 0}
	m, isMeasure := findMeasure(base)
	switch {
	case isMeasure:
		term.dimension = m.dimension
		term.isCalendar = m.isCalendar
		term.size = Mul(term.size, m.size)
	case isCurrency(base) || isCurrencyCode(text):
		term.dimension = moneyDimension
		term.scale = base
	case base == "" && power > 0:
		term.dimension = countDimension
	case power > 0 && strings.HasPrefix(word, "千"): // 千瓦 is one word, not a multiple of 瓦
		return unitTerm{dimension: word, size: Int(1)}, false
	}
	return term, isMeasure || term.scale != "" || power > 0
}

// isCurrencyCode reports whether text is an ISO 4217 code in capitals, such as CHF.
func isCurrencyCode(text string) bool {
	_, err := currency.ParseISO(text)
	return err == nil && text == strings.ToUpper(text)
}

// IsZero reports whether the unit is absent or not recognized.
func (u Unit) IsZero() bool { return u.Name == "" }

// IsRate reports whether the unit is an amount per period of time.
func (u Unit) IsRate() bool { return u.denominator.dimension == timeDimension }

// IsMoney reports whether the numerator is a currency.
func (u Unit) IsMoney() bool { return u.numerator.dimension == moneyDimension }

// Multiplier returns the numerator's multiplier, as 10,000 in 万元, if it has one.
func (u Unit) Multiplier() (Value, bool) { return u.numerator.size, u.numerator.hasMultiplier }

// MeasuresSameAs reports whether the numerators of u and other have the same dimension.
func (u Unit) MeasuresSameAs(other Unit) bool {
	return !u.IsZero() && u.numerator.dimension == other.numerator.dimension
}

// A UnitRelation says how two units are related.
type UnitRelation uint8

// The relations between two units.
const (
	Unrelated      UnitRelation = iota // different dimensions, or one is not recognized
	Identical                          // the factor is 1
	Proportional                       // the factor is exact
	Approximate                        // the factor is an average, as from days to months
	Incommensurate                     // different currencies or temperature scales
)

// RelateTo returns the relation of u to target, and the factor that converts a number of
// u into a number of target. The factor is zero for Unrelated and Incommensurate.
func (u Unit) RelateTo(target Unit) (relation UnitRelation, factor Value) {
	switch {
	case u.IsZero() || target.IsZero() || u.numerator.dimension != target.numerator.dimension:
		return Unrelated, Value{}
	case !isSameScale(u.numerator.scale, target.numerator.scale):
		return Incommensurate, Value{}
	case u.denominator.dimension != target.denominator.dimension || !isSameScale(u.denominator.scale, target.denominator.scale):
		return Unrelated, Value{}
	}
	factor = Div(Mul(u.numerator.size, target.denominator.size), Mul(target.numerator.size, u.denominator.size))
	switch {
	case u.numerator.isCalendar != target.numerator.isCalendar || u.denominator.isCalendar != target.denominator.isCalendar:
		return Approximate, factor
	case Equal(factor, Int(1)):
		return Identical, factor
	}
	return Proportional, factor
}

// dollarCodes holds the currencies other than USD that are written "$" or "dollars".
var dollarCodes = []string{"aud", "cad", "hkd", "nzd", "sgd", "twd", "mxn"}

// isSameScale reports whether a and b can name the same currency or temperature scale.
func isSameScale(a, b string) bool {
	isDollar := func(symbol, code string) bool {
		return slices.Contains([]string{"$", "dollar", "dollars"}, symbol) && slices.Contains(dollarCodes, code)
	}
	return a == b || IsSameCurrency(a, b) || isDollar(a, b) || isDollar(b, a)
}

// convertUnit converts v from the unit named by suffix to the unit of spec. suffix may include
// "and a half". It reports false if there is no exact conversion.
func (spec *FormatSpec) convertUnit(v Value, suffix string) (Value, bool) {
	suffix = strings.TrimLeft(suffix, "- ")
	for _, words := range []string{" and a half", "个半", "半"} {
		if strings.Contains(suffix, words) && v.IsInteger() && v.Float64() >= 0 {
			v = Add(v, half)
			suffix = strings.Replace(suffix, words, "", 1)
		}
	}
	if suffix == "" || spec.Unit == (LocalizedText{}) {
		return v, false
	}
	typed := ParseUnit(LocalizedText{suffix})
	if typed.numerator.hasMultiplier && !typed.IsRate() && !typed.hasMeasure() { // handled by computeScalePower
		return v, false
	}
	for _, name := range spec.Unit {
		relation, factor := typed.RelateTo(ParseUnit(LocalizedText{cmp.Or(name, spec.Unit.In(English))}))
		if relation == Identical || relation == Proportional {
			return Mul(v, factor), true
		}
	}
	return v, false
}

// HasDifferentUnit reports whether spec and other both have a unit, and the units differ. Adding,
// removing or translating a unit does not change what the numbers mean.
func (spec *FormatSpec) HasDifferentUnit(other *FormatSpec) bool {
	from, to := spec.Unit.In(English), other.Unit.In(English)
	return from != "" && to != "" && !slices.Contains(other.Unit[:], from) && !slices.Contains(spec.Unit[:], to)
}
