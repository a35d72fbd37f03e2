package value

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"
)

// parseDate parses text in any common date format, and ignores a valid time of day after it.
// The year must have four digits.
func parseDate(text string) (Value, error) {
	if date, isISO := parseISODate(text); isISO {
		return date, nil
	}
	parts, err := splitDate(text)
	if err != nil {
		return Value{}, err
	}
	if isYear(parts[0]) {
		return parseDateParts(parts[0], parts[1], parts[2])
	}
	dayFirst, dayErr := parseDateParts(parts[2], parts[1], parts[0])
	monthFirst, monthErr := parseDateParts(parts[2], parts[0], parts[1])
	switch {
	case len(parts[2]) == 2 && len(parts[0]) <= 3:
		return Value{}, ErrAmbiguousDate
	case dayErr != nil:
		return monthFirst, monthErr
	case monthErr == nil && dayFirst != monthFirst:
		return Value{}, ErrAmbiguousDate
	}
	return dayFirst, nil
}

// parseISODate parses a date such as 2027-01-31.
func parseISODate(text string) (date Value, isValid bool) {
	t, err := time.Parse(time.DateOnly, text)
	return DateFromTime(t), err == nil && t.Year() > 0
}

// splitDate returns the three fields of the date in text, in lowercase, without a weekday before
// them or a time of day after them.
func splitDate(text string) ([]string, error) {
	text, clock := cutTime(text)
	if clock != "" && !getTimePattern().MatchString(clock) {
		return nil, ErrNotTime
	}
	if len(text) == 8 && strings.Trim(text, "0123456789") == "" {
		text = text[:4] + "-" + text[4:6] + "-" + text[6:]
	}
	parts := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune("-/.,年月日号", r)
	})
	if len(parts) == 4 && matchAbbreviation(parts[0], 7, func(i int) string { return time.Weekday(i - 1).String() }) > 0 {
		parts = parts[1:]
	}
	if len(parts) != 3 {
		return nil, ErrNotDate
	}
	return parts, nil
}

// cutTime splits text at the space or T before its first colon.
func cutTime(text string) (day, clock string) {
	beforeColon, _, hasColon := strings.Cut(text, ":")
	separatorIndex := strings.LastIndexAny(beforeColon, " T")
	if !hasColon || separatorIndex <= 0 {
		return text, ""
	}
	return text[:separatorIndex], text[separatorIndex+1:]
}

// getTimePattern returns the regexp for a time of day, with optional seconds, AM or PM, and
// time zone.
var getTimePattern = sync.OnceValue(func() *regexp.Regexp {
	const (
		minutes    = `:[0-5]\d(:([0-5]\d|60)([.,]\d+)?)?`
		twentyFour = `\p{Han}{0,2}([01]?\d|2[0-3])` + minutes
		twelve     = `(0?\d|1[0-2])` + minutes + ` ?(?i:[ap]\.?m\.?)`
		zone       = `( ?(z|Z|UTC|GMT|[A-Z]{1,3}T))?( ?[+-]([01]?\d|2[0-3])(:?[0-5]\d)?)?( [A-Z]{3,5})?`
	)
	return regexp.MustCompile(`^(` + twentyFour + `|` + twelve + `)` + zone + `$`)
})

func isYear(text string) bool { return len(text) == 4 && strings.Trim(text, "0123456789") == "" }

// matchAbbreviation returns the first i in 1 to count for which word is a prefix of the
// lowercase getName(i), or 0. word must have at least three letters.
func matchAbbreviation(word string, count int, getName func(int) string) int {
	for i := 1; i <= count && len(word) >= 3; i++ {
		if strings.HasPrefix(strings.ToLower(getName(i)), word) {
			return i
		}
	}
	return 0
}

// parseDateParts returns the date with the given fields, or ErrNotDate. month may be an
// English name, and day may have an ordinal suffix.
func parseDateParts(year, month, day string) (Value, error) {
	y, _ := strconv.Atoi(year)
	m, err := strconv.Atoi(month)
	if err != nil {
		m = matchAbbreviation(month, 12, func(i int) string { return time.Month(i).String() })
	}
	for _, suffix := range []string{"st", "nd", "rd", "th"} {
		day = strings.TrimSuffix(day, suffix)
	}
	d, _ := strconv.Atoi(day)
	t := time.Date(y, time.Month(m), d, 0, 0, 0, 0, time.UTC)
	if !isYear(year) || y == 0 || int(t.Month()) != m || t.Day() != d {
		return Value{}, ErrNotDate
	}
	return DateFromTime(t), nil
}
