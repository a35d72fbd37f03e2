package optimization

import (
	"cmp"
	"reflect"
	"strings"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/figure"
	"idss/kb/infer"
	"idss/kb/method/metaheuristic"
	"idss/kb/value"
)

// maxChartRows limits the rows of a chart that a capture formats.
const maxChartRows = 200

// A bestSolutionView shows the best solution so far as the base would show it once stored, or else
// the least infeasible one. It is immutable, and does not retain the session.
type bestSolutionView struct {
	candidates []metaheuristic.Candidate // empty before the first step
	isFeasible bool
	fields     [len(value.LangCodes)]view.Fields // by language
	charts     []localizedChart
	byteCount  int
}

// A localizedChart holds a chart of the base in each language.
type localizedChart [len(value.LangCodes)]struct {
	title string
	shape figure.Shape
}

// captureBest returns the view of the best solution, which is rebuilt only when that changes.
func (v *runViewer) captureBest() *bestSolutionView {
	var candidates []metaheuristic.Candidate
	for _, solution := range v.optimizer.Best() {
		candidates = append(candidates, solution.Candidate)
	}
	if v.best == nil || !reflect.DeepEqual(candidates, v.best.candidates) {
		v.best = &bestSolutionView{candidates: candidates}
		if len(candidates) > 0 {
			v.best.byteCount = 8 * v.optimizer.CountLoci() * len(candidates)
			v.best.formatResult(v.optimizer.Result(), v.host)
		}
	}
	return v.best
}

// formatResult fills b with the fields and charts of result, unless that is a failure.
func (b *bestSolutionView) formatResult(result *infer.Result, host job.RunHost) {
	report, isSolved := result.Report.(*Report)
	if !isSolved {
		return
	}
	b.isFeasible = report.IsFeasible()
	problem, charts := host.PreviewResult(cmp.Or(report.BestInfeasible, result))
	b.charts = make([]localizedChart, len(charts))
	for lang := range b.fields {
		printer := i18n.Printer{Lang: value.Lang(lang)}
		b.fields[lang] = buildSolutionFields(printer, problem, formatRoundedFact)
		for _, field := range b.fields[lang] {
			b.byteCount += 64 + len(field.Label) + len(field.Text)
		}
		for i, buildChart := range charts {
			chart := buildChart(printer)
			b.charts[i][lang].title = chart.Title
			b.charts[i][lang].shape = chart.BuildShape(maxChartRows)
			b.byteCount += estimateShapeBytes(b.charts[i][lang].shape)
		}
	}
}

// formatRoundedFact is like formatFactValue, but a number whose fact sets no decimals has the precision
// of the run's metrics.
func formatRoundedFact(printer i18n.Printer, ref infer.Ref) string {
	variant, _ := ref.SelectVariant()
	spec, number := variant.FormatSpec, ref.Value()
	if spec.HasDecimals || spec.Type.Kind != value.Number || !number.IsConcrete() || number.IsInteger() {
		return formatFactValue(printer, ref)
	}
	x := number.Float64()
	if spec.IsPercent() {
		x *= 100
	}
	text := i18n.FormatFloat(x)
	if strings.Contains(text, "e") {
		return strings.TrimSpace(text + " " + spec.Unit.In(printer.Lang))
	}
	_, fraction, _ := strings.Cut(text, ".")
	spec.HasDecimals = true
	spec.Decimals = len(fraction)
	return printer.FormatValue(&spec, number)
}

func estimateShapeBytes(shape figure.Shape) int {
	const bytesPerPoint, bytesPerCell, bytesPerBar = 32, 64, 256
	byteCount := 512
	switch shape := shape.(type) {
	case figure.Plot:
		for _, series := range shape.Series {
			byteCount += bytesPerPoint * len(series.Points)
		}
	case figure.Route:
		byteCount += bytesPerCell * shape.CountStops()
	case figure.Table:
		byteCount += bytesPerCell * len(shape.Rows) * len(shape.Columns)
	case figure.Grid:
		byteCount += bytesPerBar * len(shape)
	case figure.Bars:
		byteCount += bytesPerBar * len(shape.Rows)
	}
	return byteCount
}

// listPanes returns the base's first chart in firstChartRegion, the solution's values in the side
// column, and the other charts in otherChartRegion. It is empty before the first step.
func (b *bestSolutionView) listPanes(firstChartRegion, otherChartRegion view.Region) []job.Localizer[view.Pane] {
	if b.fields[0] == nil {
		return nil
	}
	panes := []job.Localizer[view.Pane]{func(printer i18n.Printer) view.Pane {
		return b.newPane(printer, printer.Sprintf(catalog.LiveBest), view.SideRegion, func(int) view.Content { return b.fields[printer.Lang] })
	}}
	for i, translations := range b.charts {
		region := otherChartRegion
		if i == 0 {
			region = firstChartRegion
		}
		panes = append(panes, func(printer i18n.Printer) view.Pane {
			chart := translations[printer.Lang]
			return b.newPane(printer, chart.title, region, func(maxRows int) view.Content { return view.Figures{limitTableRows(chart.shape, maxRows)} })
		})
	}
	return panes
}

// newPane returns a pane whose title says if the solution violates a constraint.
func (b *bestSolutionView) newPane(printer i18n.Printer, title string, region view.Region, buildContent func(maxRows int) view.Content) view.Pane {
	if !b.isFeasible {
		title = printer.Sprintf(catalog.LiveNearest, title)
	}
	return view.Pane{Title: title, Region: region, BuildContent: buildContent}
}

// limitTableRows returns shape with at most maxRows rows, if it is a table.
func limitTableRows(shape figure.Shape, maxRows int) figure.Shape {
	table, isTable := shape.(figure.Table)
	if !isTable {
		return shape
	}
	table.Rows = table.Rows[:min(len(table.Rows), max(0, maxRows))]
	return table
}
