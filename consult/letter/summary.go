package letter

import (
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/kb/catalog"
)

// A Summary holds the results of a merge.
type Summary struct {
	Rows           []RowResult
	directory      string
	remainingNames []string // of the earlier letters that were not replaced
}

// HasRowsWithoutLetter reports whether any row is undetermined or invalid.
func (s *Summary) HasRowsWithoutLetter() bool {
	return slices.ContainsFunc(s.Rows, func(row RowResult) bool { return row.FileName == "" })
}

// Format returns the number of letters, the assumptions behind them, and each row that has none.
func (s *Summary) Format(printer i18n.Printer) string {
	var failures []string
	var renamedNames []string
	for _, row := range s.Rows {
		if row.FileName == "" {
			failures = append(failures, printer.Sprintf(catalog.LetterRowFailed, row.Line, row.Note))
		} else if row.IsRenamed {
			renamedNames = append(renamedNames, row.FileName)
		}
	}
	lines := []string{printer.Sprintf(catalog.LettersWritten, formatLetterCount(printer, len(s.Rows)-len(failures)), s.directory,
		printer.FormatRowCount(len(s.Rows)))}
	lines = append(lines, s.formatNotes(printer)...)
	if renamedNames != nil {
		lines = append(lines, printer.Sprintf(catalog.LettersRenamed, printer.JoinAnd(renamedNames)))
	}
	if s.remainingNames != nil {
		lines = append(lines, printer.Sprintf(catalog.LettersRemaining, printer.JoinAnd(s.remainingNames)))
	}
	return strings.Join(append(lines, failures...), "\n")
}

// formatNotes returns a line for each distinct note of the rows that have a letter.
func (s *Summary) formatNotes(printer i18n.Printer) (lines []string) {
	var firstRows []RowResult
	countsByNote := map[string]int{}
	for _, row := range s.Rows {
		if row.FileName == "" || row.Note == "" {
			continue
		}
		if countsByNote[row.Note] == 0 {
			firstRows = append(firstRows, row)
		}
		countsByNote[row.Note]++
	}
	for _, row := range firstRows {
		note := printer.Sprintf(catalog.BatchFirstRow, row.Note, row.Line)
		lines = append(lines, "  "+printer.FormatField(formatLetterCount(printer, countsByNote[row.Note]), note))
	}
	return lines
}

func formatLetterCount(printer i18n.Printer, count int) string {
	return printer.FormatPlural(count, catalog.OneLetter, catalog.ManyLetters)
}
