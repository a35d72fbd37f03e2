package live

import (
	"math"
	"slices"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/figure"
	"idss/kb/method"
)

// curvePointCount is about the number of dots across a curve's pane. More points would only make a
// noisy curve a solid band.
const curvePointCount = 60

// sharedAxisMetrics are plotted on the axes of the metric that precedes them.
var sharedAxisMetrics = []method.MetricName{method.Mean, method.HeldOutLoss, method.Bound}

// buildCurvePanes returns a pane for each plot of curves, the main metric first.
func buildCurvePanes(printer i18n.Printer, traits job.RunTraits, curves session.Curves) (panes []view.Pane) {
	if len(curves.Points) == 0 {
		hint := view.Paragraph{Text: printer.Sprintf(catalog.LiveNoCurve)}
		return []view.Pane{{Title: printer.Sprintf(catalog.LiveProgress), Region: view.SideRegion, BuildContent: func(int) view.Content { return hint }}}
	}
	for _, plot := range buildPlots(printer, traits, curves.Points) {
		title := printer.Sprintf(catalog.LiveProgress)
		if len(plot.Series) == 1 {
			title = i18n.Capitalize(plot.Series[0].Name)
			plot.Series[0].Name = ""
		}
		if curves.WindowSize > 1 {
			plot.X.Title = printer.Sprintf(catalog.LiveSmoothed, printer.FormatInt(curves.WindowSize))
		}
		panes = append(panes, view.Pane{
			Title: title, Region: view.SideRegion, IsFiller: len(curves.Points) == 1,
			BuildContent: func(int) view.Content { return view.Figures{plot} },
		})
	}
	return panes
}

// buildPlots plots each metric that has had a value in points, which is not empty.
func buildPlots(printer i18n.Printer, traits job.RunTraits, points []method.Progress) (plots []figure.Plot) {
	for i, metric := range points[0].Metrics {
		series := figure.Series{Name: printer.FormatMeasureName(getDisplayName(traits, metric.Name))}
		for _, progress := range points {
			series.Points = append(series.Points, figure.Point{X: float64(progress.Steps), Y: progress.Metrics[i].Value})
		}
		if !slices.ContainsFunc(series.Points, func(point figure.Point) bool { return !math.IsNaN(point.Y) }) {
			continue
		}
		if len(plots) == 0 || !slices.Contains(sharedAxisMetrics, metric.Name) {
			plots = append(plots, figure.Plot{Y: figure.Axis{IsLog: needsLogScale(series.Points)}})
		}
		last := &plots[len(plots)-1]
		last.Series = append(last.Series, series)
	}
	// A run that reports a loss has a fixed number of clusters, which would be a flat main curve.
	if len(plots) > 1 && points[0].Metrics[0].Name == method.Clusters {
		return plots[1:]
	}
	return plots
}

// needsLogScale reports whether points are non-negative and span more than three orders of magnitude.
func needsLogScale(points []figure.Point) bool {
	lo, hi := math.Inf(1), 0.0
	for _, point := range points {
		if point.Y < 0 {
			return false
		}
		if point.Y > 0 {
			lo, hi = min(lo, point.Y), max(hi, point.Y)
		}
	}
	return hi > 1000*lo
}
