package dataset

import (
	"iter"

	"idss/kb/data"
	"idss/kb/value"
)

// A cell is the trimmed text of one cell. A question mark, meaning "don't know", becomes "".
type cell struct {
	line    int
	text    string
	isTyped bool // the file declares its type, so the column's notation does not apply
}

// iterateCells yields the cells of a column.
func (t *Table) iterateCells(columnIndex int) iter.Seq[cell] {
	return func(yield func(cell) bool) {
		for _, b := range t.blocks {
			for i, line := range b.lines {
				offset := i*len(t.Header) + columnIndex
				c := cell{line: line, text: b.getCell(i, columnIndex), isTyped: b.isTyped != nil && b.isTyped[offset]}
				if c.text == "?" || c.text == "？" {
					c.text = ""
				}
				if (t.TotalLines == nil || !t.isTotal(line)) && !yield(c) {
					return
				}
			}
		}
	}
}

// A cellParser parses the cells of one column in one format.
type cellParser struct {
	table       *Table
	columnIndex int
	format      *value.FormatSpec
	unit        string // appended to a number that has none
	// notation is nil until a cell depends on it, because the survey may read the whole column.
	notation   *value.Notation
	fastParser value.FastParser
	results    map[string]parseResult // by the text of an untyped cell
}

type parseResult struct {
	value value.Value
	err   error
}

// maxCachedResults limits cellParser.results. It holds every category, or twenty years of dates.
const maxCachedResults = 8192

// newCellParser returns a parser for the column at columnIndex, whose own cells settle its notation.
func (t *Table) newCellParser(columnIndex int, format *value.FormatSpec) cellParser {
	p := cellParser{table: t, columnIndex: columnIndex, format: format, results: map[string]parseResult{}}
	kind := format.Type.Kind
	if kind == value.Number || kind == value.Date {
		p.unit = t.findUnit(columnIndex, format)
	}
	if kind == value.Number && p.unit == "" {
		p.fastParser = value.NewFastParser(format.Type, value.Domain{Intervals: value.AllValues})
	}
	return p
}

// surveyNotation returns the notation of the column at columnIndex, which holds values of kind.
func (t *Table) surveyNotation(columnIndex int, kind value.Kind) value.Notation {
	var survey value.NotationSurvey
	rowCount := 0
	for c := range t.iterateCells(columnIndex) {
		if !c.isTyped {
			survey.Add(c.text, kind)
		}
		rowCount++
		if rowCount >= data.MinSurveyRows && survey.HasEvidence() {
			break
		}
	}
	return t.file.ResolveNotation(columnIndex, survey)
}

// needsNotation reports whether a notation may change or reject text as a value of kind.
func needsNotation(text string, kind value.Kind) bool {
	if kind == value.Number {
		return value.DependsOnNotation(text, kind)
	}
	normalized, err := value.Notation{}.Normalize(text, kind)
	return err != nil || normalized != text
}

// findUnit returns the unit that the file gives the column at columnIndex, if it measures the same
// thing as the unit of format.
func (t *Table) findUnit(columnIndex int, format *value.FormatSpec) string {
	headerUnit := data.FindUnit(t.file.Header[columnIndex])
	for _, unit := range append([]string{t.mappedUnits[columnIndex], headerUnit}, t.file.StatedUnits...) {
		if unit == "1" {
			break
		}
		if unit == "%" && format.IsPercent() || value.ParseUnit(value.LocalizedText{unit}).MeasuresSameAs(value.ParseUnit(format.Unit)) {
			return unit
		}
	}
	return ""
}

// normalize returns the text of c in a form that no notation or header affects.
func (p *cellParser) normalize(c cell) (text string, err error) {
	text = c.text
	kind := p.format.Type.Kind
	if !c.isTyped && p.notation == nil && needsNotation(text, kind) {
		p.notation = new(p.table.surveyNotation(p.columnIndex, kind))
	}
	if !c.isTyped && p.notation != nil {
		text, err = p.notation.Normalize(text, kind)
	}
	if p.unit != "" {
		text = value.AppendUnit(text, p.unit)
	}
	return text, err
}

// getDecimalMark returns the decimal mark of c, or 0 if only normalize can find it.
func (p *cellParser) getDecimalMark(c cell) value.DecimalMark {
	switch {
	case c.isTyped:
		return value.DecimalPoint
	case p.notation == nil || p.notation.IsMixed:
		return 0
	}
	return p.notation.DecimalMark
}

// parse returns the same result as parseUncached.
func (p *cellParser) parse(c cell) (value.Value, error) {
	if v, ok := p.fastParser.Parse(c.text, p.getDecimalMark(c)); ok {
		return v, nil
	}
	if c.isTyped {
		return p.parseUncached(c)
	}
	result, isCached := p.results[c.text]
	if !isCached {
		result.value, result.err = p.parseUncached(c)
		if len(p.results) < maxCachedResults {
			p.results[c.text] = result
		}
	}
	return result.value, result.err
}

func (p *cellParser) parseUncached(c cell) (value.Value, error) {
	text, err := p.normalize(c)
	if err != nil {
		return value.Value{}, err
	}
	return p.format.Parse(text, false)
}
