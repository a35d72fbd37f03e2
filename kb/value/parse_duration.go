package value

import (
	"regexp"
	"sync"
)

var getDurationPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(-?)(\d{1,9}):([0-5]\d)(?::([0-5]\d(?:\.\d{1,9})?))?$`)
})

// parseDuration converts text such as 45:30:00 to the unit of spec. It accepts 45:30 only if that
// unit is the hour, because it could otherwise be minutes and seconds.
func (spec *FormatSpec) parseDuration(text string) (Value, error) {
	match := getDurationPattern().FindStringSubmatch(text)
	if match == nil {
		return Value{}, ErrNotNumber
	}
	seconds := Int(0)
	for _, field := range match[2:] {
		count, _ := ParseNumber("0" + field) // the pattern admits only valid digits
		seconds = Add(Mul(seconds, Int(60)), count)
	}
	if match[1] == "-" {
		seconds = Sub(Int(0), seconds)
	}
	oneHour, isTime := spec.convertUnit(Int(1), "hour")
	switch {
	case !isTime:
		return Value{}, ErrDurationWithoutUnit
	case match[4] == "" && !Equal(oneHour, Int(1)):
		return Value{}, ErrAmbiguousDuration
	}
	return Mul(Div(seconds, Int(3600)), oneHour), nil
}
