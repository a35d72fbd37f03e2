package formula

import (
	"time"

	"idss/kb/value"
)

// newDatePartBuiltin returns the builtin name(date), which getPart implements with a result
// from 1 to maxValue.
func newDatePartBuiltin(name string, maxValue int64, getPart func(time.Time) int) Builtin {
	resultDomain := value.Domain{Intervals: value.NewClosedInterval(value.Int(1), value.Int(maxValue)), IntegersOnly: true}
	eval := func(a, _, _ value.Value) value.Value { return value.Int(int64(getPart(a.Time()))) }
	return Builtin{Name: name, Usage: name + "(date)", Eval: liftToSymbolic(resultDomain, eval), params: []value.Type{dateType}, resultType: numberType}
}

// makeDate implements date(year, month, day). An invalid date is an Undefined error.
func makeDate(year, month, day value.Value) value.Value {
	t := time.Date(year.Ordinal(), time.Month(month.Ordinal()), day.Ordinal(), 0, 0, 0, 0, time.UTC)
	equals := func(v value.Value, n int) bool { return value.Equal(v, value.Int(int64(n))) }
	if !equals(year, t.Year()) || !equals(month, int(t.Month())) || !equals(day, t.Day()) {
		return value.NewError(value.Undefined)
	}
	return value.RequireInRange(value.DateFromTime(t), value.ValidDates, value.Undefined)
}

// dayToTime returns midnight UTC of a day number, counted from 1970-01-01.
func dayToTime(day int) time.Time { return value.Int(int64(day)).Time() }

var yearOp = value.NewMonotoneOp(func(day, _ int) int { return min(max(dayToTime(day).Year(), 1), 9999) })

// addMonthsToDay returns the day number that is months after day. The day of the month is
// clamped to the length of the resulting month.
func addMonthsToDay(day, months int) int {
	y, m, d := dayToTime(day).Date()
	last := time.Date(y, m+time.Month(months)+1, 0, 0, 0, 0, 0, time.UTC)
	return value.DateFromTime(last).Ordinal() + min(d-last.Day(), 0)
}

var addMonthsOp = value.NewMonotoneOp(addMonthsToDay)

// addMonths implements add_months(from, months).
func addMonths(from, months, _ value.Value) value.Value {
	return requireValidDate(addMonthsOp.Apply(from, value.ToInteger(months)))
}

// countFullMonths returns the number of full months between the day numbers from and to. It is
// negative if to is earlier.
func countFullMonths(from, to int) int {
	if from > to {
		return -countFullMonths(to, from)
	}
	a, b := dayToTime(from), dayToTime(to)
	n := (b.Year()-a.Year())*12 + int(b.Month()-a.Month())
	if addMonthsToDay(from, n) > to {
		n--
	}
	return n
}

// newPeriodsBetweenBuiltin returns the builtin name(from, to), which counts the full periods
// of the given number of months between two dates.
func newPeriodsBetweenBuiltin(name string, months int) Builtin {
	periods := value.NewMonotoneOp(func(from, to int) int { return countFullMonths(from, to) / months })
	return Builtin{Name: name, Usage: name + "(from, to)", Eval: adaptOp(periods), params: []value.Type{dateType, dateType}, resultType: numberType}
}
