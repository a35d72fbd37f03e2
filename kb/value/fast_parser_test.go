package value

import (
	"fmt"
	"testing"
)

func TestFastParserAcceptsOnlyAllowedValues(t *testing.T) {
	spec := FormatSpec{Type: Type{Kind: Number}}
	half := Div(Int(5), Int(2))
	for _, intervals := range []IntervalSet{AllValues, NewClosedInterval(Int(-1), half), Gt.ToIntervals(Int(1)), Lt.ToIntervals(Int(2)), NewPointSet([]Value{Int(0), Int(2)}), NewPoint(half)} {
		for _, integersOnly := range []bool{false, true} {
			parser := NewFastParser(spec.Type, Domain{Intervals: intervals, IntegersOnly: integersOnly})
			for tenths := -40; tenths <= 40; tenths++ {
				text := fmt.Sprint(float64(tenths) / 10)
				expected, _ := spec.Parse(text, false)
				if v, ok := parser.Parse(text, DecimalPoint); ok && (v != expected || !intervals.Contains(v) || integersOnly && !v.IsInteger()) {
					t.Errorf("Parse(%q) = %s, true, expected %s if it is in {%s}, and otherwise false",
						text, spec.Type.Format(v), spec.Type.Format(expected), spec.Type.FormatCell(intervals))
				}
			}
		}
	}
	if parser := NewFastParser(spec.Type, Domain{Intervals: Ge.ToIntervals(Int(0))}); !parser.isNumeric || parser.lo != 0 {
		t.Errorf("NewFastParser(number, >= 0) = %+v, expected isNumeric and lo = 0", parser)
	}
}

func TestFastParserAcceptsOnlyAllowedISODates(t *testing.T) {
	first, _ := parseDate("1 March 2024")
	parser := NewFastParser(Type{Kind: Date}, Domain{Intervals: Ge.ToIntervals(first), IntegersOnly: true})
	for text, expected := range map[string]bool{"2024-03-01": true, "2024-02-29": false, "2025-02-29": false, "01/04/2024": false, "": false} {
		if date, actual := parser.Parse(text, 0); actual != expected || actual && date != first {
			t.Errorf("Parse(%q) = %v, %t; expected %v, %t", text, date, actual, first, expected)
		}
	}
}
