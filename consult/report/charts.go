package report

import (
	"slices"
	"strings"

	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/figure"
)

// A chart holds a figure and its table. Markdown shows the table, and HTML does so only if the
// shape can't be drawn. More counts the rows beyond maxRows.
type chart struct {
	Title string
	shape figure.Shape
	figure.Table
	More string
}

// maxRows limits the rows of a table and the bars of a chart.
const maxRows = session.MaxTableRows

func (r *Report) buildCharts(sess *session.Session) section {
	s := r.newSection(catalog.ReportCharts)
	for _, source := range session.BuildCharts(sess) {
		s.charts = append(s.charts, r.buildChart(source))
	}
	return s
}

// buildChart returns the shape of source, and a table of at most maxRows rows.
func (r *Report) buildChart(source session.Chart) chart {
	data := source.BuildData(r.printer, maxRows)
	shape, title := source.Kind.Lower(data), source.FormatHeading(r.printer)
	c := chart{Title: title, shape: shape, Table: data.ToTable()}
	switch s := shape.(type) {
	case figure.Table:
		c.Table = s
	case figure.Bars:
		c.Table = r.tabulateBars(s.Rows)
	}
	if excess := len(c.Rows) - maxRows; excess > 0 {
		c.Rows = c.Rows[:maxRows]
		c.More = r.printer.Sprintf(catalog.ReportMore, r.printer.FormatInt(excess))
	}
	return c
}

// tabulateBars returns a table of each bar's label and value, and of its marks if any bar has one.
func (r *Report) tabulateBars(bars []figure.Bar) figure.Table {
	t := figure.Table{Columns: []figure.Column{{Title: r.printer.Sprintf(catalog.ReportItem)}, {Title: r.printer.Sprintf(catalog.ReportValue), Numeric: true}}}
	if slices.ContainsFunc(bars, figure.Bar.HasMark) {
		t.Columns = append(t.Columns, figure.Column{Title: r.printer.Sprintf(catalog.ReportMarks)})
	}
	for _, bar := range bars {
		var captions []string
		for _, mark := range bar.Marks {
			captions = append(captions, mark.Caption)
		}
		t.Rows = append(t.Rows, []string{bar.Label, bar.Text, strings.Join(captions, " · ")}[:len(t.Columns)])
	}
	return t
}
