package data

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"
)

// Number formats that depend on a cell's value.
const (
	textFormat     = "@"
	integerFormat  = "0"
	percentFormat  = "0.00%"
	dateFormat     = "yyyy-mm-dd"
	dateTimeFormat = "yyyy-mm-dd hh:mm:ss"
)

// maxSheetDigits is the number of significant digits that a spreadsheet keeps.
const maxSheetDigits = 15

// inheritedStyle stands for the style of the cell that is replaced.
const inheritedStyle = -1

// A sheetCell is a cell to write to a worksheet.
type sheetCell struct {
	column       int // from 1
	kind         Kind
	text         string
	style        int    // the index of the style to derive the cell's own from
	numberFormat string // for a number; "" leaves that of style
}

// A cellEncoder encodes the cells of one worksheet as XML.
type cellEncoder struct {
	prefix     string // of the sheet's tags
	styles     *styleEditor
	isDate1904 bool
	letters    []string // the names of the first columns; filled on demand
}

// appendCell appends the <c> element of cell in row to out. A number or a date that a sheet cannot
// hold exactly is written as text. Text is an inline string, which is never evaluated.
func (e *cellEncoder) appendCell(out []byte, row int, cell sheetCell) []byte {
	cellType, number, format := e.convertCell(cell)
	out = appendAll(out, "<", e.prefix, `c r="`, e.getColumnLetters(cell.column))
	out = strconv.AppendInt(out, int64(row), 10)
	if style := e.styles.deriveStyle(cell.style, format); style != 0 {
		out = strconv.AppendInt(append(out, `" s="`...), int64(style), 10)
	}
	switch {
	case cell.text == "":
		return append(out, `"/>`...)
	case number != "":
		return appendAll(out, `" t="`, cellType, `"><`, e.prefix, "v>", number, "</", e.prefix, "v></", e.prefix, "c>")
	}
	out = appendAll(out, `" t="inlineStr"><`, e.prefix, "is><", e.prefix, `t xml:space="preserve">`)
	out = appendSheetText(out, cell.text)
	return appendAll(out, "</", e.prefix, "t></", e.prefix, "is></", e.prefix, "c>")
}

func appendAll(out []byte, texts ...string) []byte {
	for _, text := range texts {
		out = append(out, text...)
	}
	return out
}

func (e *cellEncoder) getColumnLetters(column int) string {
	for len(e.letters) < column {
		e.letters = append(e.letters, FormatColumnLetter(len(e.letters)))
	}
	return e.letters[column-1]
}

// convertCell returns the type attribute, the stored number and the number format of cell. number
// is "" if the cell is stored as text.
func (e *cellEncoder) convertCell(cell sheetCell) (cellType, number, format string) {
	switch {
	case cell.text == "":
		return "", "", ""
	case cell.kind == Bool && cell.text == "true":
		return "b", "1", ""
	case cell.kind == Bool:
		return "b", "0", ""
	case cell.kind == kindPercent && isExactInSheet(cell.text):
		return "n", cell.text, cmp.Or(cell.numberFormat, percentFormat)
	case cell.kind == Number && isExactInSheet(cell.text):
		if digits := strings.TrimPrefix(cell.text, "-"); len(digits) > 11 && isAllDigits(digits) {
			return "n", cell.text, cmp.Or(cell.numberFormat, integerFormat) // the default would display 1E+11
		}
		return "n", cell.text, cell.numberFormat
	case cell.kind == Date && e.styles.canAddStyles():
		if serial, format := e.convertDate(cell.text); serial != "" {
			return "n", serial, format
		}
	}
	if isFormulaPrefix[cell.text[0]] || isAllDigits(cell.text[:1]) { // it must remain text when it is edited
		return "", "", textFormat
	}
	return "", "", ""
}

// isExactInSheet reports whether a spreadsheet holds the decimal number without loss.
func isExactInSheet(number string) bool {
	mantissa, _, _ := strings.Cut(strings.ToLower(number), "e")
	digits := strings.Trim(strings.Replace(mantissa, ".", "", 1), "-0")
	parsed, err := strconv.ParseFloat(number, 64)
	magnitude := math.Abs(parsed)
	return err == nil && len(digits) <= maxSheetDigits && (digits == "" || 1e-300 < magnitude && magnitude < 1e15)
}

// convertDate returns the serial number and the number format of the date in text. serial is "" if
// the date is invalid, or too early for a spreadsheet.
func (e *cellEncoder) convertDate(text string) (serial, format string) {
	layout, format := time.DateOnly, dateFormat
	if len(text) > len(layout) {
		layout, format = dateTimeLayout, dateTimeFormat
	}
	epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if e.isDate1904 {
		epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	timestamp, err := time.Parse(layout, text)
	if err != nil || timestamp.Year() <= max(1900, epoch.Year()) || timestamp.Nanosecond() != 0 {
		return "", ""
	}
	const secondsPerDay = 24 * 60 * 60
	return strconv.FormatFloat(float64(timestamp.Unix()-epoch.Unix())/secondsPerDay, 'f', -1, 64), format
}

// appendSheetText appends text to out as the content of a <t> element. A character that XML
// forbids becomes an escape such as _x0001_, and so does an underscore that would begin an escape.
func appendSheetText(out []byte, text string) []byte {
	for i, character := range text {
		switch {
		case character == '<', character == '>', character == '&', character == '\r':
			out = fmt.Appendf(out, "&#%d;", character)
		case character < ' ' && character != '\n' && character != '\t', character == 0xfffe, character == 0xffff,
			character == '_' && startsWithEscape(text[i:]):
			out = fmt.Appendf(out, "_x%04X_", character)
		default:
			out = append(out, string(character)...)
		}
	}
	return out
}

// startsWithEscape reports whether text starts with _x and four hexadecimal digits, followed by an
// underscore or by a character whose own escape starts with one.
func startsWithEscape(text string) bool {
	return len(text) > 6 && text[1] == 'x' && strings.Trim(text[2:6], "0123456789abcdefABCDEF") == "" && (text[6] == '_' || text[6] < ' ')
}

// isTooLong reports whether c exceeds Excel's limit on the length of a cell.
func (c sheetCell) isTooLong() bool {
	return len(c.text) > excelize.TotalCellChars && len(utf16.Encode([]rune(c.text))) > excelize.TotalCellChars
}

// estimateWidth returns the width, in characters, that c needs in order to be displayed in full.
func (c sheetCell) estimateWidth() (width int) {
	if c.kind == Number || c.kind == kindPercent {
		integerPart, _, _ := strings.Cut(c.text, ".")
		return max(min(len(c.text), 12), len(integerPart)*4/3+len(c.numberFormat)) // with separators, decimals and room to grow
	}
	for _, character := range c.text {
		width++
		if character >= 0x2e80 { // East Asian characters are twice as wide
			width++
		}
	}
	return width
}
