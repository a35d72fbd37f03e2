package columns

import (
	"regexp"
	"strings"
	"sync"

	"idss/kb/answer"
	"idss/kb/data"
	"idss/kb/value"
)

// This file proposes other ways to write a cell. A proposal may be wrong, because a Converter reads
// each one back before it uses it.

var (
	getFractionPattern     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\.(\d+)`) })
	getDecimalCommaPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\d),(\d)`) })
)

func newTextCell(text string) data.TypedText { return data.TypedText{Kind: data.Text, Text: text} }

func formatNumber(number value.Value) string { return number.FormatDecimal(value.SignificantDigits) }

// normalizeCell returns the cell of row in c without its dependence on the input's notation, or
// unchanged if that fails.
func (c *Column) normalizeCell(row *data.Row) string {
	if c.notation != nil {
		if normalized, err := c.notation.Normalize(row); err == nil {
			return strings.TrimSpace(normalized)
		}
	}
	return row.Cells[c.Index]
}

// listSheetValues returns the typed cells that a workbook could display like the cell of row in c,
// which is read as original. A cell with words or a leading zero has none.
func (c *Column) listSheetValues(row *data.Row, original value.Value) []data.TypedText {
	text := c.normalizeCell(row)
	if c.Fact.Type.Kind == value.Date && strings.Trim(text, "0123456789-/.") == "" {
		return []data.TypedText{{Kind: data.Date, Text: c.Fact.Type.Format(original)}}
	}
	digits, hasPercentSign := strings.CutSuffix(text, "%")
	number, err := value.ParseNumber(digits)
	if !c.isNumeric() || err != nil || value.IsCode(digits) {
		return nil
	}
	percentage := data.TypedText{Kind: data.Percentage, Text: formatNumber(original)}
	plain := data.TypedText{Kind: data.Number, Text: formatNumber(number)}
	if hasPercentSign || row.IsPercentage(c.Index) || c.Fact.IsPercent() && c.unit == "" {
		return []data.TypedText{percentage}
	}
	return []data.TypedText{plain}
}

// listSpellings returns other spellings in dialect of the cell of row in c, which is read as
// original. Those that are closest to the cell come first.
func (c *Column) listSpellings(row *data.Row, original value.Value, dialect *data.Dialect) []data.TypedText {
	text := c.normalizeCell(row)
	if c.isNumeric() {
		texts := []string{text}
		if number, err := value.ParseNumber(text); err == nil && !row.IsText(c.Index) {
			texts = append(texts, c.restateNumber(number)...)
		}
		spellings := spellNumbers(texts, dialect)
		return append(spellings, newTextCell(row.Cells[c.Index]), newTextCell(""))
	}
	spellings := []data.TypedText{newTextCell(text), newTextCell(getDecimalCommaPattern().ReplaceAllString(text, "$1.$2"))}
	if original.IsConcrete() && c.Fact.RecordFrame() == nil {
		spellings = append(spellings, c.spellValue(original)...)
	}
	return spellings
}

// listDefaultSpellings returns other spellings in dialect of cell, which holds the value original.
func (c *Column) listDefaultSpellings(cell data.TypedText, original value.Value, dialect *data.Dialect) []data.TypedText {
	if c.isNumeric() && original.IsConcrete() {
		return spellNumbers(append([]string{cell.Text}, c.restateNumber(original)...), dialect)
	}
	return []data.TypedText{newTextCell(cell.Text)}
}

// parseDefault parses text, a value of c's fact in the notation of JSON.
func (c *Column) parseDefault(text string) parseResult {
	parsed, err := answer.Parse(c.Fact, text, false)
	return parseResult{parsed, err}
}

// restateNumber returns number, in the fact's own unit or in no unit, in each unit that could
// preserve it in c: that of the header, a percentage, the fact's own, and thousands.
func (c *Column) restateNumber(number value.Value) (texts []string) {
	percentage := formatNumber(value.Mul(number, value.Int(100))) + "%"
	if c.Fact.IsPercent() || c.unit == "%" {
		return []string{percentage}
	}
	if scale, err := c.Fact.Parse("1 "+c.unit, false); err == nil && c.unit != "" {
		texts = append(texts, formatNumber(value.Div(number, scale)))
	}
	digits := formatNumber(number)
	return append(texts, digits+" "+c.Fact.Unit.In(value.English), restateInThousands(digits), percentage)
}

// spellNumbers returns each of texts, which have decimal points, in the notation of dialect. Each is
// followed by a form with one more zero, in which a mark cannot be taken for a thousands separator.
func spellNumbers(texts []string, dialect *data.Dialect) (spellings []data.TypedText) {
	mark := string(rune(dialect.Notation.DecimalMark))
	for _, text := range texts {
		if number, err := value.ParseNumber(text); err == nil && dialect.Format != data.CSV {
			spellings = append(spellings, data.TypedText{Kind: data.Number, Text: formatNumber(number)})
		}
		spellings = append(spellings,
			newTextCell(getFractionPattern().ReplaceAllString(text, mark+"${1}")),
			newTextCell(getFractionPattern().ReplaceAllString(text, mark+"${1}0")))
	}
	return spellings
}

// spellValue returns the machine-readable forms of original, a concrete value that is not a record.
// A list of numbers also has the form of JSON, which no notation affects.
func (c *Column) spellValue(original value.Value) []data.TypedText {
	text := c.Fact.Type.Format(original)
	return []data.TypedText{newTextCell(text), newTextCell("[" + strings.ReplaceAll(text, ";", ",") + "]")}
}
