package value

import (
	"slices"
	"strings"
	"sync"
)

// A measure is a unit of a physical dimension, or of time.
type measure struct {
	unitTerm
	// isSymbolOnly is true of a name that is ambiguous in a sentence, such as "m" or "in".
	isSymbolOnly bool
}

const timeDimension = "time"

// secondsPerMonth is a twelfth of the average Gregorian year. It only serves to recognize
// an approximate conversion; no value is ever converted with it.
const secondsPerMonth = 2_629_746

// measureTable gives each unit's size in seconds, grams, metres, square metres or litres.
// A name that begins with ~ is symbol-only.
var measureTable = []struct{ dimension, size, names string }{
	{timeDimension, "0.001", "~ms millisecond milliseconds 毫秒"},
	{timeDimension, "1", "second seconds sec s 秒"},
	{timeDimension, "60", "minute minutes min mins 分钟"},
	{timeDimension, "3600", "hour hours hr hrs h 小时"},
	{timeDimension, "86400", "day days 天 日"},
	{timeDimension, "604800", "week weeks wk wks 周 星期"},
	{timeDimension, "2629746", "month months mo mth mths 月"},
	{timeDimension, "7889238", "~quarter ~quarters 季度"},
	{timeDimension, "31556952", "year years yr yrs ~annum 年"},
	{"mass", "0.001", "mg milligram milligrams 毫克"},
	{"mass", "1", "g gram grams 克"},
	{"mass", "28.349523125", "oz ounce ounces"},
	{"mass", "453.59237", "lb lbs 磅"},
	{"mass", "500", "斤"},
	{"mass", "1e3", "kg kgs kilo kilos kilogram kilograms 千克 公斤"},
	{"mass", "1e6", "tonne tonnes t 吨"},
	{"mass", "1e9", "~kt kilotonne kilotonnes"},
	{"length", "0.001", "mm millimetre millimetres millimeter millimeters 毫米"},
	{"length", "0.01", "cm centimetre centimetres centimeter centimeters 厘米"},
	{"length", "0.0254", "~in inch inches 英寸"},
	{"length", "0.3048", "~ft foot feet 英尺"},
	{"length", "1", "~m metre metres meter meters 米"},
	{"length", "1e3", "km kilometre kilometres kilometer kilometers 公里 千米"},
	{"length", "1609.344", "~mi mile miles 英里"},
	{"area", "1", "m² m2 ㎡ 平方米"},
	{"area", "2000/3", "~mu 亩"},
	{"area", "1e4", "~ha hectare hectares 公顷"},
	{"area", "1e6", "km² km2 平方公里 平方千米"},
	{"volume", "0.001", "ml millilitre millilitres milliliter milliliters 毫升"},
	{"volume", "1", "~l litre litres liter liters ~升"},
	{"volume", "1e3", "m³ m3 立方米"},
}

var getMeasures = sync.OnceValue(func() map[string]measure {
	measures := map[string]measure{}
	for _, row := range measureTable {
		size, _ := ParseFraction(row.size)
		isCalendar := row.dimension == timeDimension && Compare(size, Int(secondsPerMonth)) >= 0
		for name := range strings.FieldsSeq(row.names) {
			name, isSymbolOnly := strings.CutPrefix(name, "~")
			measures[name] = measure{unitTerm{dimension: row.dimension, size: size, isCalendar: isCalendar}, isSymbolOnly}
		}
	}
	return measures
})

// findMeasure looks up name, which must be lowercase, in measureTable.
func findMeasure(name string) (measure, bool) {
	m, ok := getMeasures()[strings.TrimPrefix(name, "个")]
	return m, ok
}

// IsUnit reports whether word, a lowercase word of a sentence, is a currency or a convertible
// unit.
func IsUnit(word string) bool {
	m, ok := findMeasure(word)
	return ok && !m.isSymbolOnly || isCurrency(word)
}

// IsMoney reports whether the unit is a currency, or a multiple of one.
func (spec *FormatSpec) IsMoney() bool {
	return slices.ContainsFunc(spec.Unit[:], func(unit string) bool {
		_, base := splitUnit(strings.ToLower(cleanInput(unit)))
		return isCurrency(base)
	})
}
