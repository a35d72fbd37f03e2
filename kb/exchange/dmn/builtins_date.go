package dmn

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"idss/kb/catalog"
)

func addDateBuiltins() {
	addBuiltin("date(from)", convertToDate)
	addFormula("date(year: number, month: number, day: number)", "date($1, $2, $3)", dateType, isPartial)
	addFormula("day of year(date: date)", "day_of_year($1)", numberType, isTotal)
	addFormula("day of week(date: date)", "weekday_name($1)", stringType, isTotal)
	addFormula("month of year(date: date)", "month_name($1)", stringType, isTotal)
	addFormula("week of year(date: date)", "week($1)", numberType, isTotal)
	addFormula("years and months duration(from: date, to: date)", "complete_months($1, $2)", monthsType, isTotal)
	addBuiltin("today()", func(t *translator, _ []expression) expression { // a question, because a base reads no clock
		return t.coerceToType(t.getUndeclaredInput("today"), dateType)
	})
	addBuiltin("duration(from: string)", func(_ *translator, arguments []expression) expression {
		return translateTemporal(requireConstant(arguments[0], "duration"))
	})
}

func convertToDate(t *translator, arguments []expression) expression {
	from := arguments[0]
	t.inferType(from.typ, dateType)
	if from.typ.kind == dateKind {
		return from
	}
	from = t.coerceToType(from, stringType)
	if !from.isConstant {
		return newStrictResult(newAtom("date(%s)", from.code), dateType, from).withFailure()
	}
	if date, isDate := parseDate(from.literal); isDate {
		return date
	}
	if strings.HasPrefix(from.literal, "-") || strings.IndexByte(from.literal, '-') > len("2006") { // a year that a base cannot hold
		fail(catalog.DMNUnsupportedType.Fill(from.code))
	}
	return nullExpression
}

func parseDate(text string) (expression, bool) {
	date, err := time.Parse(time.DateOnly, text)
	return newConstant(dateType, text), err == nil && date.Year() > 0
}

// translateTemporal translates a literal date, or a duration of whole days or months.
func translateTemporal(text string) expression {
	if date, isDate := parseDate(text); isDate {
		return date
	}
	parts := regexp.MustCompile(`^(-?)P(?:(\d{1,6})D|(?:(\d{1,6})Y)?(?:(\d{1,6})M)?)$`).FindStringSubmatch(text)
	if parts == nil || strings.HasSuffix(text, "P") {
		fail(catalog.DMNUnsupportedType.Fill(strconv.Quote(text)))
	}
	sign, days := parts[1], parts[2]
	if days != "" {
		return newConstant(daysType, sign+translateNumber(days).literal)
	}
	years, _ := strconv.Atoi(parts[3]) // an omitted part is 0
	months, _ := strconv.Atoi(parts[4])
	return newConstant(monthsType, sign+strconv.Itoa(12*years+months))
}

// isTemporalType reports whether name is one of the types for times and durations.
func isTemporalType(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, "time") || strings.HasSuffix(name, "duration")
}

// propertyTemplates holds the formula for each property of a date or a duration.
var propertyTemplates = map[kind]map[string]string{
	dateKind:   {"year": "year($1)", "month": "month($1)", "day": "day($1)", "weekday": "weekday($1)"},
	daysKind:   {"days": "($1)"},
	monthsKind: {"years": "whole_years($1)", "months": "remaining_months($1)"},
}

// readProperty returns owner.name, where owner is neither a context nor a list.
func (t *translator) readProperty(owner expression, name string) expression {
	template, exists := propertyTemplates[owner.typ.kind][name]
	if !exists {
		failMismatch(owner.typ, &dataType{kind: contextKind})
	}
	return newStrictResult(t.fillTemplate(template, owner), numberType, owner)
}
