package nlu

import (
	"regexp"
	"strings"
	"sync"

	"idss/kb/value"
)

// durationSeparator matches the text between two parts of one duration.
var durationSeparator = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[-, ]*(and|plus|[&+零又加])? ?$`)
})

// readInUnit reads a number and its unit, such as "2 years", as a count of unit.
func readInUnit(text, unit string) (value.Value, bool) {
	spec := value.FormatSpec{Type: value.Type{Kind: value.Number}, Unit: value.LocalizedText{unit}}
	count, err := spec.Parse(text, false)
	return count, err == nil
}

// isCalendarUnit reports whether unit is months or years, which have no exact length in days.
func isCalendarUnit(unit string) bool {
	_, ok := readInUnit("1 "+unit, "month")
	return ok && value.IsUnit(unit)
}

func isTimeUnit(unit string) bool {
	_, ok := readInUnit("1 "+unit, "second")
	return ok && value.IsUnit(unit) || isCalendarUnit(unit)
}

// findTimeUnit returns the unit of time that follows a number, and the offset of its end.
// The unit is "" if there is none.
func (s *sentence) findTimeUnit(number literal) (unit string, end int) {
	for _, end := range s.listUnitEnds(number) {
		if unit := strings.TrimLeft(s.lower[number.end:end], " -"); isTimeUnit(unit) {
			return unit, end
		}
	}
	return "", 0
}

// mergeDurations replaces the literals of "1 year and 3 months" with one, which counts the
// last unit. A duration that has no exact sum, such as "1 month and 10 days", becomes one
// literal that no fact reads.
func (s *sentence) mergeDurations() {
	var merged []literal
	for _, next := range s.literals {
		if s.lower[next.start:next.end] == "零" && measureDigits(s.lower[next.end:]) > 0 { // the separator of 1年零6个月
			continue
		}
		merged = append(merged, next)
		major := len(merged) - 2
		if major < 0 {
			continue
		}
		sum, ok := s.addDurations(merged[major], next)
		if !ok {
			continue
		}
		merged = append(merged[:major], sum)
		for i := sum.from; i < sum.to; i++ {
			s.tokens[i].role = roleLiteral
		}
	}
	s.literals = merged
}

// addDurations returns the sum of major and minor, if they are adjacent parts of one duration.
func (s *sentence) addDurations(major, minor literal) (literal, bool) {
	majorUnit, majorEnd := s.findTimeUnit(major)
	if majorUnit == "" || minor.kind != value.Number || majorEnd > minor.start {
		return literal{}, false
	}
	separator := s.lower[majorEnd:minor.start]
	if !durationSeparator().MatchString(separator) {
		return literal{}, false
	}
	sum := literal{span: span{major.from, minor.to}, kind: value.Number, start: major.start, end: minor.end}
	minorUnit, minorEnd := s.findTimeUnit(minor)
	if minorUnit == "" { // as in 一年零三 or 两小时十五分
		return sum, strings.ContainsAny(separator, "零又") || separator == "" && s.tokenAt(minor.to).key == "分"
	}
	if strings.Contains(separator, ",") && s.tokenAt(s.findTokenSpan(0, minorEnd).to).isContent() { // as in "2 years, 6 months notice"
		return literal{}, false
	}
	ratio, convertible := readInUnit("1 "+majorUnit, minorUnit)
	if !convertible {
		return sum, isCalendarUnit(majorUnit)
	}
	majorCount, majorOK := readInUnit(s.getLiteralText(major, majorEnd), minorUnit)
	minorCount, minorOK := readInUnit(s.getLiteralText(minor, minorEnd), minorUnit)
	isYearAndMonth := majorUnit == "年" && minorUnit == "月" && majorCount.Float64() >= 100*12 // as in 2025年3月
	if !majorOK || !minorOK || isYearAndMonth || value.Compare(minorCount, ratio) >= 0 {
		return literal{}, false
	}
	sum.normalized = value.Type{Kind: value.Number}.Format(value.Add(majorCount, minorCount))
	return sum, true
}

// tenthsPattern matches a Chinese count of tenths: 七成 is 70%, and 七成五 and 七成半 are 75%.
var tenthsPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([1-9一两二三四五六七八九十])成([1-9一二三四五六七八九半]?)`)
})

// readTenths returns the count of tenths at offset as a percentage, if there is one.
func (s *sentence) readTenths(offset int) (literal, bool) {
	match := tenthsPattern().FindStringSubmatch(s.lower[offset:])
	if match == nil {
		return literal{}, false
	}
	end := offset + len(match[0])
	if strings.ContainsAny(match[1], "一123456789") && s.tokenAt(s.findTokenSpan(0, end).to).isContent() { // as in 统一成立 or 5成本
		return literal{}, false
	}
	tenths, _ := readInUnit(match[1], "")
	percentage := value.Mul(tenths, value.Int(10))
	if hundredths, ok := readInUnit(strings.Replace(match[2], "半", "5", 1), ""); ok {
		percentage = value.Add(percentage, hundredths)
	}
	return literal{kind: value.Number, start: offset, end: end, normalized: value.Type{Kind: value.Number}.Format(percentage) + "%"}, true
}
