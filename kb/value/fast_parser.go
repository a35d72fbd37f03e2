package value

import (
	"math"
	"slices"
)

// A FastParser parses and validates the simplest forms of a fact's values, as a fast path for
// file cells. The zero FastParser accepts nothing.
type FastParser struct {
	isNumeric, integersOnly bool
	lo, hi                  float64 // integer bounds; every value between them is allowed
	allowedDates            IntervalSet
	choiceNames             []string
	// choiceByHash has the ordinal of one choice for each result of hashName. Any other choice
	// with that hash is found by a linear search.
	choiceByHash *[256]uint8
}

// maxFastChoices bounds that search.
const maxFastChoices = 64

// hashName is a hash of the nonempty text that takes constant time.
func hashName(text string) uint8 {
	return uint8(len(text))*29 + text[0]*7 + text[len(text)/2]*3 + text[len(text)-1]
}

// NewFastParser returns a parser for values of type t that accepts only values in allowed.
func NewFastParser(t Type, allowed Domain) (parser FastParser) {
	switch {
	case t.Kind == Number && len(allowed.Intervals) > 0 && len(allowed.Intervals.Hull().Subtract(allowed.Intervals)) == 0:
		integers := allowed.Intervals.ToIntegers()
		if len(integers) > 0 {
			parser = FastParser{isNumeric: true, integersOnly: allowed.IntegersOnly, lo: endpointToFloat(integers.Lo()), hi: endpointToFloat(integers.Hi())}
		}
	case t.Kind == Date:
		parser.allowedDates = allowed.Intervals
	case (t.Kind == Boolean || t.Kind == Choice && len(t.Enum.Options) <= maxFastChoices) && allowed.Covers(t.Domain()):
		parser.choiceByHash = new([256]uint8)
		for v := range allowed.Intervals.Values() {
			name := t.Format(v)
			parser.choiceNames = append(parser.choiceNames, name)
			if name != "" {
				parser.choiceByHash[hashName(name)] = uint8(v.Ordinal())
			}
		}
	}
	return parser
}

func endpointToFloat(e Endpoint) float64 {
	if e.Value.IsInfinite() {
		return math.Inf(int(e.Value.n))
	}
	return e.Value.Float64()
}

// Parse returns the same value as FormatSpec.Parse. It reports false if the caller must fall
// back to that method. If mark is 0, the only numbers that it accepts are integers.
func (p *FastParser) Parse(text string, mark DecimalMark) (Value, bool) {
	if p.isNumeric {
		v, ok := parseSimpleDecimal(text, mark)
		const maxExactDigits = 15 // decimal digits that a float64 holds exactly
		if !ok || len(text) > maxExactDigits || p.integersOnly && v.d != 1 {
			return v, false
		}
		n, d := float64(v.n), float64(v.d)
		return v, p.lo*d <= n && n <= p.hi*d
	}
	if p.allowedDates != nil {
		date, isValid := parseISODate(text)
		return date, isValid && p.allowedDates.Contains(date)
	}
	if p.choiceNames == nil || text == "" {
		return Value{}, false
	}
	ordinal := int(p.choiceByHash[hashName(text)])
	if p.choiceNames[ordinal] != text {
		ordinal = slices.Index(p.choiceNames, text)
	}
	return Int(int64(ordinal)), ordinal >= 0
}
