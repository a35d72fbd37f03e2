package session

import (
	"bytes"
	"os"
	"slices"

	"idss/kb"
	"idss/kb/data"
	"idss/kb/value"
)

// FindExportChart returns the first chart of base whose kind is "export", or nil.
func FindExportChart(base *kb.Base) *kb.Chart {
	index := slices.IndexFunc(base.Root.Charts, func(chart *kb.Chart) bool { return chart.Kind.IsExported })
	if index < 0 {
		return nil
	}
	return base.Root.Charts[index]
}

// FormatExport returns the base's export chart as a CSV file that can answer a list question: its
// headers are the entries of "show", and its values have no units. content is nil if the base has no
// such chart, or the chart has no value yet.
func FormatExport(sess *Session) (content []byte) {
	declared := FindExportChart(sess.Base)
	if declared == nil {
		return nil
	}
	chart, hasValues := evalChart(sess.WithoutOpenLists().Eval.Root, declared)
	if !hasValues {
		return nil
	}
	content = formatExportHeader(declared)
	for rowIndex := range chart.items {
		var cells []data.Cell
		for _, series := range chart.shownSeries {
			cells = append(cells, series.buildExportCell(rowIndex))
		}
		content = data.AppendCSVRow(content, cells)
	}
	return content
}

func formatExportHeader(declared *kb.Chart) []byte {
	var cells []data.Cell
	for _, series := range declared.Show {
		cells = append(cells, newTextCell(series.SourceText))
	}
	return data.AppendCSVRow(nil, cells)
}

// IsExportFile reports whether the file at path has the header that FormatExport writes for base.
func IsExportFile(base *kb.Base, path string) bool {
	content, err := os.ReadFile(path)
	return err == nil && bytes.HasPrefix(content, formatExportHeader(FindExportChart(base)))
}

// buildExportCell returns the value at index as a typed answer, or an empty cell if there is none.
func (s *evaluatedSeries) buildExportCell(index int) data.Cell {
	switch v := s.getValue(index); {
	case !v.IsConcrete():
		return data.Cell{Kind: data.Empty}
	case s.spec.Type.Kind == value.Number:
		return data.Cell{Kind: data.Number, Text: []byte(s.spec.Type.Format(v))}
	case s.spec.Type.Kind == value.Text:
		return newTextCell(v.Text())
	default:
		return newTextCell(s.spec.Type.Format(v))
	}
}

func newTextCell(text string) data.Cell { return data.Cell{Kind: data.Text, Text: []byte(text)} }
