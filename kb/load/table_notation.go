package load

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"idss/kb/value"
)

// A cell can hold several numbers or dates, so each is normalized in place. In a condition, a comma
// between digits can also separate a list, as in "1,3". It does so unless the file or the column
// shows that commas are decimal marks.

var (
	getNumberPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+([.,]\d+)+`) })
	getDatePattern   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b\d\d?[./-]\d\d?[./-]\d{4}\b`) })
	// getSingleRangePattern matches a cell that is one range, in which no comma separates a list.
	getSingleRangePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\[\](][^\[\]()]+\.\.[^\[\]()]+[\[\])]$`) })
	// getCommaComparisonPattern matches a cell such as "<= 0,6", which is unlikely to be a list.
	getCommaComparisonPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[<>≤≥]=? *-?\d+,\d\d? *%?$`) })
)

// A columnNotation normalizes the text cells of a file's column of numbers or dates.
type columnNotation struct {
	value.Notation
	kind value.Kind
	file *tableFile
	// hasListCommas is true if a comma between digits is not a decimal mark.
	hasListCommas bool
}

// resolveNotations sets the notation of each column of table that depends on one. That of the
// file's options applies, or else the one that the column's own cells show. A column that
// shows none takes the decimal mark of the others.
func (f *tableFile) resolveNotations(table *decisionTable) {
	var fileSurvey value.NotationSurvey
	for i := range table.columns {
		column := &table.columns[i]
		kind := column.getKind()
		hasComma := func(row tableRow) bool { return strings.Contains(row.cells[i].Text, ",") }
		mayHaveDecimalCommas := f.hasDecimalCommas || f.options.DecimalMark != 0 || slices.ContainsFunc(table.rows, hasComma)
		if kind != value.Date && (kind != value.Number || !mayHaveDecimalCommas) {
			continue
		}
		var survey value.NotationSurvey
		for _, row := range table.rows {
			for _, text := range f.findEvidence(row.cells[i], column) {
				survey.Add(text, kind)
				fileSurvey.Add(text, kind)
			}
		}
		notation := survey.Resolve(0)
		if f.options.DecimalMark != 0 {
			notation = value.Notation{DecimalMark: f.options.DecimalMark, DateOrder: notation.DateOrder}
		}
		notation.DateOrder = cmp.Or(f.options.DateOrder, notation.DateOrder)
		hasListCommas := !f.hasDecimalCommas && notation.DecimalMark != value.DecimalComma
		column.notation = &columnNotation{Notation: notation, kind: kind, file: f, hasListCommas: hasListCommas}
	}
	for _, column := range table.columns {
		if column.notation != nil && column.notation.DecimalMark == 0 {
			fileNotation := fileSurvey.Resolve(0)
			column.notation.DecimalMark = fileNotation.DecimalMark
			column.notation.IsMixed = fileNotation.IsMixed
		}
	}
}

// findEvidence returns the numbers or dates in cell that can show the notation of column.
func (f *tableFile) findEvidence(cell tableCell, column *tableColumn) []string {
	switch {
	case cell.kind != textCell || strings.HasPrefix(cell.Text, "="):
		return nil
	case column.getKind() == value.Date:
		return getDatePattern().FindAllString(cell.Text, -1)
	case !strings.ContainsAny(cell.Text, ".,"):
		return nil
	case column.subject != nil && !f.hasDecimalCommas && strings.Contains(cell.Text, ",") && !getSingleRangePattern().MatchString(cell.Text):
		return nil
	}
	return getNumberPattern().FindAllString(cell.Text, -1)
}

// normalizeCell returns cell with decimal points and ISO dates. It does not change a formula that
// begins with "=". The error names the first value that the column does not settle.
func (n *columnNotation) normalizeCell(cell string) (normalized string, err error) {
	pattern := getNumberPattern()
	switch {
	case strings.HasPrefix(cell, "="):
		return cell, nil
	case n.kind == value.Date:
		pattern = getDatePattern()
	case n.hasListCommas:
		return cell, n.checkCommaComparison(cell)
	}
	normalized = pattern.ReplaceAllStringFunc(cell, func(text string) string {
		result, valueErr := n.normalizeValue(text)
		if valueErr != nil && err == nil {
			err = describeNotationError(text, valueErr)
		}
		return result
	})
	return normalized, err
}

// checkCommaComparison rejects a cell such as "<= 0,6", unless the decimal mark is known to be a
// point or a saved case has already accepted it.
func (n *columnNotation) checkCommaComparison(cell string) error {
	if n.file.isArchived || n.file.options.DecimalMark != 0 || !strings.Contains(cell, ",") || !getCommaComparisonPattern().MatchString(cell) {
		return nil
	}
	return fmt.Errorf(`%q is ambiguous: add decimal = "," to "from", or put a space after the comma of a list`, cell)
}

// normalizeValue normalizes one number or date. A number that has only one reading keeps it, unless
// the file's options contradict that.
func (n *columnNotation) normalizeValue(text string) (string, error) {
	if n.kind == value.Date || n.file.options.DecimalMark != 0 {
		return n.Normalize(text, n.kind)
	}
	normalized, err := value.Notation{}.Normalize(text, n.kind)
	hasComma := strings.Contains(text, ",")
	switch {
	case err == nil:
		return normalized, nil
	case hasComma && n.file.isArchived: // when the case was saved, the semicolons settled it
		return value.Notation{DecimalMark: value.DecimalComma}.Normalize(text, n.kind)
	case hasComma && n.DecimalMark == value.DecimalPoint: // it may be a list
		return text, err
	}
	return n.Normalize(text, n.kind)
}

// describeNotationError returns the diagnostic for err, an error of value.Notation for text.
func describeNotationError(text string, err error) error {
	switch {
	case errors.Is(err, value.ErrUnknownDecimalMark):
		return fmt.Errorf(`%q is ambiguous: add decimal = "," or decimal = "." to "from"`, text)
	case errors.Is(err, value.ErrUnknownDateOrder):
		return fmt.Errorf(`%q is ambiguous: add date_order = "dmy" or date_order = "mdy" to "from"`, text)
	case errors.Is(err, value.ErrWrongDateOrder):
		return fmt.Errorf(`%q doesn't have the "date_order" that "from" gives`, text)
	}
	return fmt.Errorf(`%q doesn't have the "decimal" mark that "from" gives`, text)
}
