package columns

import (
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/answer"
	"idss/kb/data"
	"idss/kb/value"
)

// prepareParsers sets up c, whose unit is known, to parse the cells of table.
func (c *Column) prepareParsers(table *data.Table) {
	fact := c.Fact
	if c.unit == "" && fact.HypothesisType == nil && fact.Variants == nil {
		c.fastParser = value.NewFastParser(fact.Type, getUnambiguousValues(fact))
	}
	if c.isNumeric() || fact.Type.Kind == value.Date {
		c.notation = table.TrackNotation(c.Index, fact.Type.Kind)
	} else {
		c.hasDecimalCommas = table.DecimalComma || table.GetOptions().DecimalMark == value.DecimalComma
	}
}

// getUnambiguousValues returns the allowed values of fact that need no % sign.
func getUnambiguousValues(fact *kb.Fact) value.Domain {
	if fact.IsPercent() {
		return fact.Domain.Restrict(value.NewClosedInterval(value.Int(-1), value.Int(1)))
	}
	return fact.Domain
}

func (c Column) isNumeric() bool { return c.Fact.Type.Kind == value.Number }

// parseFast parses the simplest cells. It reports false if the caller must use parseCell.
func (c *Column) parseFast(row *data.Row) (value.Value, bool) {
	var mark value.DecimalMark
	if c.notation != nil {
		mark = c.notation.PeekDecimalMark(row)
	}
	if row.IsScaled(c.Index) || row.IsPercentage(c.Index) && c.Fact.IsNamedAsPercentage() {
		return value.Value{}, false
	}
	return c.fastParser.Parse(row.Cells[c.Index], mark)
}

// sheetErrors are the texts that a spreadsheet exports for a failed formula.
var sheetErrors = []string{"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"}

// IsSheetError reports whether text is that of a spreadsheet error, as an exported CSV file has it.
func IsSheetError(text string) bool { return slices.Contains(sheetErrors, strings.TrimSpace(text)) }

// parseCell parses and validates the cell of row in c, applying the column's notation and unit.
func (c *Column) parseCell(row *data.Row) (value.Value, *kb.ValidationError) {
	written := row.Cells[c.Index]
	if !isFilled(written) {
		return value.Blank, nil
	}
	if written[0] == '#' && c.Fact.Type.Kind == value.Text && IsSheetError(written) {
		return value.Value{}, c.Fact.NewValidationError(written, value.ErrNotText)
	}
	cell := written
	if c.notation != nil {
		var err error
		cell, err = c.notation.Normalize(row)
		if err != nil {
			return value.Value{}, c.Fact.NewValidationError(written, err)
		}
	}
	if !row.IsText(c.Index) && c.getParsedFact().Unit == (value.LocalizedText{}) {
		cell = row.CutMeasure(c.Index)
	}
	if row.IsPercentage(c.Index) && c.Fact.IsNamedAsPercentage() {
		cell = row.FormatPercentage(c.Index)
	}
	notation := answer.Notation{DecimalComma: c.hasDecimalCommas, Percent: answer.AsFraction}
	if row.IsPercentage(c.Index) || row.IsDeclaredNumber(c.Index) {
		notation.Percent = answer.AsValue
	}
	notation.IgnoresFallback = c.Fact.Type.Kind == value.Choice && (IsSheetError(written) || c.AllowsMissing && data.IsMissingMarker(written))
	return answer.ParseWithNotation(c.getParsedFact(), c.appendUnit(row, cell), notation)
}

// appendUnit returns cell, the normalized text of c in row, with the unit in which it is written.
// A percentage and a scaled number are stored in plain units, whatever the header says.
func (c *Column) appendUnit(row *data.Row, cell string) string {
	switch {
	case row.IsScaled(c.Index):
		return restateInThousands(cell)
	case c.durationUnit != nil && strings.Contains(cell, ":"):
		if count, err := c.durationUnit.Parse(cell, false); err == nil {
			return count.FormatDecimal(value.SignificantDigits)
		}
	case c.unit != "" && !row.IsPercentage(c.Index):
		return value.AppendUnit(cell, c.unit)
	case c.scaledUnit != "" && !value.IsBareNumber(cell): // ¥5 under 万元
		return value.AppendUnit(cell, c.scaledUnit)
	}
	return cell
}

// restateInThousands returns number with an explicit multiplier, so that a fact in a unit such as
// 万元 converts it rather than taking it as a count of that unit.
func restateInThousands(number string) string {
	v, err := value.ParseNumber(number)
	if err != nil {
		return number
	}
	return value.Div(v, value.Int(1000)).FormatDecimal(value.MaxDigits) + " thousand"
}
