package value

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A UnitSource locates a unit that a data file's header states, and that is therefore not known
// until the file is read.
type UnitSource struct {
	// ListSlot is the slot of the root fact that holds the file's records.
	ListSlot int
	// UnitSlot is the slot in which each of those records holds the unit, as text.
	UnitSlot int
}

// WithUnit returns a copy of spec that has unit, which may be "", in place of its UnitSource.
func (spec *FormatSpec) WithUnit(unit string) *FormatSpec {
	bound := *spec
	bound.Unit = LocalizedText{SanitizeLine(unit)}
	bound.UnitSource = nil
	return &bound
}

// getPowerOfTenPattern matches a multiplier that is written in digits at the start of a unit, as in
// "×10⁴ t", "10^3 t" and "'000 tons".
var getPowerOfTenPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[×x*]?\s*(10\^[3469]|10[³⁴⁶⁹]|1e[3469]|10[346]|(?:1|10|1,?000|['’])?,?000s?)\s*(\D.*)?$`)
})

// multipliersByDigits maps each match of getPowerOfTenPattern, without punctuation, to its word.
var multipliersByDigits = map[string]string{
	"103": "thousand", "10³": "thousand", "1e3": "thousand", "000": "thousand", "1000": "thousand",
	"104": "万", "10⁴": "万", "1e4": "万", "10000": "万",
	"106": "million", "10⁶": "million", "1e6": "million", "1000000": "million",
	"109": "billion", "10⁹": "billion", "1e9": "billion",
}

// NormalizeHeaderUnit returns unit, as a header writes it, in a form that can follow a number:
// "000 t" becomes "thousand t". It keeps a unit that it does not recognize. It returns "" for "1"
// and "%", which leave the numbers of a column as they are.
func NormalizeHeaderUnit(unit string) string {
	unit = strings.TrimSpace(unit)
	if match := getPowerOfTenPattern().FindStringSubmatch(unit); match != nil {
		digits := strings.NewReplacer("^", "", ",", "", "'", "", "’", "", "s", "").Replace(match[1])
		if multiplier := multipliersByDigits[digits]; multiplier != "" {
			unit = strings.TrimSpace(multiplier + " " + match[2])
		}
	}
	if stated, isStated := ParseStatedUnit(strings.TrimPrefix(unit, "in ")); isStated {
		unit = stated
	}
	if unit == "1" || unit == "%" {
		return ""
	}
	return unit
}

// IsQuantityUnit reports whether text is a recognized unit or multiplier, other than one of time.
// After a name, as in "sales month", a unit of time usually names another column.
func IsQuantityUnit(text string) bool {
	unit, isStated := ParseStatedUnit(text)
	return isStated && unit != "%" && ParseUnit(LocalizedText{unit}).numerator.dimension != timeDimension
}

// hasMeasure reports whether the numerator of u is a physical measure, with or without a multiplier.
func (u Unit) hasMeasure() bool {
	_, base := splitUnit(strings.ToLower(u.Name))
	_, isMeasure := findMeasure(base)
	return isMeasure
}

// unitSpellings lists, for some units, how instruments' exports write them. The
// spellings are in lowercase, without spaces, underscores or carets.
var unitSpellings = map[string][]string{
	"°C":    {"c", "degc", "degreec", "degreesc", "celsius", "degreecelsius", "degreescelsius"},
	"°F":    {"f", "degf", "degreef", "degreesf", "fahrenheit"},
	"°N":    {"n", "degn", "degreenorth", "degreesnorth", "°", "deg", "degrees", "度"},
	"°E":    {"e", "dege", "degreeeast", "degreeseast", "°", "deg", "degrees", "度"},
	"mg/m³": {"mg/m3", "mgm-3", "mgm⁻³", "ug/l", "µg/l", "μg/l"},
}

// IsUnitSpelledAs reports whether text, from a header, is another spelling of the unit of spec.
func (spec *FormatSpec) IsUnitSpelledAs(text string) bool {
	spellings := unitSpellings[spec.Unit.In(English)]
	return spellings != nil && slices.Contains(spellings, strings.NewReplacer(" ", "", "_", "", "^", "").Replace(strings.ToLower(text)))
}
