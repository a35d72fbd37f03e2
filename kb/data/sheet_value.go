package data

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"idss/kb/data/numfmt"
)

const dateTimeLayout = "2006-01-02T15:04:05"

func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var controlEscape = lazyRegexp(`_x[0-9A-Fa-f]{4}_`)

// unescapeControls decodes escapes such as _x000D_, which represent characters that XML
// forbids.
func unescapeControls(s string) string {
	if !strings.Contains(s, "_x") {
		return s
	}
	return controlEscape().ReplaceAllStringFunc(s, func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16) // the pattern admits only hex
		return string(rune(code))
	})
}

// decodeCell returns the cell that raw stores, without its column.
func (b *workbook) decodeCell(raw rawCell) (decodedCell, error) {
	kind, text, err := b.decodeValue(raw)
	cell := decodedCell{kind: kind, text: text, isPlaceholder: b.isPlaceholder(raw)}
	switch {
	case raw.hasFormula && cell.isPlaceholder:
		cell.markUncalculated()
	case kind == Text && isBlank(text):
		cell.kind = Empty
		cell.text = ""
	}
	return cell, err
}

// isPlaceholder reports whether raw stores what a program writes for a formula that it has not
// calculated. A calculated empty string has a string type and an empty value.
func (b *workbook) isPlaceholder(raw rawCell) bool {
	switch raw.cellType {
	case "str", "inlineStr":
		return !raw.hasValue || b.needsCalculation && (raw.text == "" || raw.text == "0")
	case "", "n":
		return raw.text == "" || b.needsCalculation && strings.Trim(raw.text, "0.") == ""
	}
	return raw.text == ""
}

// decodeValue returns the kind and text of raw, resolving shared strings and number formats.
func (b *workbook) decodeValue(raw rawCell) (Kind, string, error) {
	if raw.text == "" {
		return Empty, "", nil
	}
	switch raw.cellType {
	case "str", "inlineStr":
		return Text, unescapeControls(raw.text), nil
	case "e":
		return kindError, raw.text, nil
	case "b":
		return Bool, strconv.FormatBool(raw.text == "1" || raw.text == "true"), nil
	case "d":
		kind, text := decodeISODate(raw.text)
		return kind, text, nil
	case "s":
		i, err := strconv.Atoi(strings.TrimSpace(raw.text))
		if err != nil || i < 0 || i >= len(b.sharedStrings) {
			return Empty, "", fmt.Errorf("shared string %.12q is missing", raw.text)
		}
		return Text, b.sharedStrings[i], nil
	}
	kind, text := b.decodeNumber(raw)
	return kind, text, nil
}

// decodeISODate converts the ISO 8601 date or time of day that strict OOXML stores instead of a
// serial number. Like a serial number, it is rounded to seconds and has no time zone.
func decodeISODate(stored string) (Kind, string) {
	local := strings.TrimSuffix(strings.TrimPrefix(stored, "T"), "Z")
	if timeOfDay, err := time.Parse(time.TimeOnly, local); err == nil {
		return Text, timeOfDay.Round(time.Second).Format(time.TimeOnly)
	}
	for _, layout := range []string{time.DateOnly, dateTimeLayout} {
		timestamp, err := time.Parse(layout, local)
		if err != nil {
			continue
		}
		date := formatDate(timestamp.Round(time.Second))
		if date == "1899-12-30" || date == "1899-12-31" { // serial 0, depending on the program
			return kindError, "0"
		}
		return Date, date
	}
	return Text, stored
}

// decodeNumber converts the numeric cell raw to a number, percentage, zero-padded code, date, time
// or duration, according to its format. An invalid date or time is a kindError with the number.
func (b *workbook) decodeNumber(raw rawCell) (Kind, string) {
	stored := strings.TrimSpace(raw.text)
	x, err := strconv.ParseFloat(stored, 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return Text, raw.text
	}
	var section numfmt.Section
	if 0 <= raw.styleIndex && raw.styleIndex < len(b.formats) {
		section = b.formats[raw.styleIndex].ChooseSection(x)
	}
	number := formatStoredNumber(stored, x)
	switch section.Style {
	case numfmt.Percent:
		return kindPercent, number
	case numfmt.LiteralPercent:
		return kindQuantity, number + "%"
	case numfmt.Scaled:
		return kindScaled, number
	case numfmt.Date, numfmt.Time, numfmt.Duration:
		if kind, text := b.decodeDays(x, section.Style); kind != kindError {
			return kind, text
		}
		return kindError, number
	}
	if section.Unit != "" {
		return kindQuantity, number + " " + section.Unit
	}
	if len(number) < section.MinDigits && isAllDigits(number) {
		return Text, strings.Repeat("0", section.MinDigits-len(number)) + number
	}
	return Number, number
}

// formatStoredNumber returns the text of x, which a file stores as stored. Digits after the 15th
// are binary rounding error, and are dropped unless they are whole units or cents.
func formatStoredNumber(stored string, x float64) string {
	const maxDigits = 15
	integer, fraction, hasPoint := strings.Cut(strings.TrimPrefix(stored, "-"), ".")
	isCanonical := isAllDigits(integer) && (integer[0] != '0' || integer == "0") &&
		(!hasPoint || isAllDigits(fraction) && !strings.HasSuffix(fraction, "0"))
	if isCanonical && (!hasPoint || len(integer)+len(fraction) <= maxDigits) {
		return stored
	}
	if size := math.Abs(x); 1e13 <= size && size < 1e21 {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', 2, 64), 64) // the text is valid
		return strconv.FormatFloat(rounded, 'f', -1, 64)
	}
	_, text := formatFloatCell(x)
	return text
}

// decodeDays converts a number of days to the date, time of day or duration that style displays.
// The kind is kindError if there is none.
func (b *workbook) decodeDays(days float64, style numfmt.Style) (Kind, string) {
	const secondsPerDay, year10000, february29 = 86400, 2958466, 60
	if math.Abs(days) >= year10000 {
		return kindError, ""
	}
	if style == numfmt.Duration {
		return Text, formatElapsedTime(days)
	}
	seconds := int64(math.Round(days * secondsPerDay))
	serial := int(seconds / secondsPerDay)
	epochDay := 30 // serial dates count from 30 December 1899
	switch {
	case style == numfmt.Time && 0 <= days && days < 1:
		return Text, time.Unix(seconds, 0).UTC().Format(time.TimeOnly)
	case serial < 1: // 0 is what a formula gives for an empty cell
		return kindError, ""
	case b.date1904:
		epochDay += 1462
	case serial == february29: // Excel treats 1900 as a leap year
		return kindError, ""
	case serial < february29:
		epochDay++
	}
	timestamp := time.Date(1899, 12, epochDay+serial, 0, 0, int(seconds%secondsPerDay), 0, time.UTC)
	if timestamp.Year() > 9999 {
		return kindError, ""
	}
	return Date, formatDate(timestamp)
}

// formatElapsedTime formats days as h:mm:ss, with any milliseconds, as in 45:00:00 or -0:00:01.5.
func formatElapsedTime(days float64) string {
	milliseconds := int64(math.Round(math.Abs(days) * 86_400_000))
	seconds := milliseconds / 1000
	text := fmt.Sprintf("%d:%02d:%02d.%03d", seconds/3600, seconds/60%60, seconds%60, milliseconds%1000)
	text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	if days < 0 && milliseconds > 0 {
		return "-" + text
	}
	return text
}

// formatDate formats t in ISO 8601, omitting a time of midnight.
func formatDate(t time.Time) string {
	return strings.TrimSuffix(t.Format(dateTimeLayout), "T00:00:00")
}

// formatFloatCell formats x with the 15 significant digits that a spreadsheet displays, so a
// stored 0.30000000000000004 becomes 0.3.
func formatFloatCell(x float64) (Kind, string) {
	text := strconv.FormatFloat(x, 'g', 15, 64)
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return Text, text
	}
	if size := math.Abs(x); strings.Contains(text, "e") && 1e-21 < size && size < 1e21 {
		rounded, _ := strconv.ParseFloat(text, 64) // text is valid
		text = strconv.FormatFloat(rounded, 'f', -1, 64)
	}
	return Number, text
}
