package model

import (
	"math"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/figure"
	"idss/kb/method/neural"
)

// newPlotPane returns the decision boundary, or the fitted curve of a regression.
func (f networkView) newPlotPane(region view.Region) job.Localizer[view.Pane] {
	title, buildPlot := catalog.NetworkBoundaryPane, f.buildBoundary
	if len(f.Classes) == 0 {
		title, buildPlot = catalog.NetworkFitPane, f.buildFittedCurve
	}
	return job.WithFallback(job.NewPane(title, region, buildPlot), f.buildWeightFigures)
}

// newPlot returns axes that surround the training rows.
func (f networkView) newPlot() view.Scatter {
	var xs, ys []float64
	for _, row := range f.Plane.Rows {
		xs = append(xs, row.X)
		ys = append(ys, row.Y)
	}
	return view.Scatter{X: newPaddedAxis(f.Plane.Names[0], xs), Y: newPaddedAxis(f.Plane.Names[1], ys)}
}

func newPaddedAxis(title string, values []float64) view.ScatterAxis {
	const marginFraction = 0.2
	lo, hi := values[0], values[0]
	for _, x := range values {
		lo, hi = min(lo, x), max(hi, x)
	}
	margin := marginFraction * (hi - lo)
	if margin == 0 {
		margin = max(1, math.Abs(lo))
	}
	return view.ScatterAxis{Title: title, Lo: lo - margin, Hi: hi + margin}
}

// listSampleLayers returns the marker of the traced sample, if there is one.
func (f networkView) listSampleLayers(printer i18n.Printer) []view.Layer {
	sample := f.Plane.Sample
	if f.Trace == nil || math.IsNaN(sample.X+sample.Y) {
		return nil
	}
	return []view.Layer{{Name: printer.Sprintf(catalog.NetworkSample), Points: []figure.Point{{X: sample.X, Y: sample.Y}}, Tone: view.FocusTone, Symbol: '◉'}}
}

func (f networkView) buildBoundary(printer i18n.Printer) view.Content {
	plot, layers := f.newPlot(), f.listLayers()
	predict := f.Plane.NewPredictor(layers)
	plot.Classify = func(point figure.Point) int {
		class := predict([]float64{point.X, point.Y})
		if math.IsNaN(class) {
			return 0
		}
		return int(class)
	}
	if len(layers) == 1 && layers[0].Units() == 1 {
		if f.phase == updatePhase {
			points := f.listLineEnds(f.Trace.Layers[0].Before, plot)
			plot.Layers = append(plot.Layers, view.Layer{Name: printer.Sprintf(catalog.NetworkPreviousLine), Points: points, Tone: view.MutedTone, IsLine: true, IsDotted: true})
		}
		plot.Layers = append(plot.Layers, view.Layer{Name: printer.Sprintf(catalog.NetworkLine), Points: f.listLineEnds(layers[0], plot), Tone: view.AccentTone, IsLine: true})
	}
	classLayers := make([]view.Layer, len(f.Classes))
	for class, name := range f.Classes {
		classLayers[class] = view.Layer{Name: name, Tone: view.SeriesTone(class), Symbol: view.SeriesSymbol(class)}
	}
	for _, row := range f.Plane.Rows {
		classLayers[row.Class].Points = append(classLayers[row.Class].Points, figure.Point{X: row.X, Y: row.Y})
	}
	plot.Layers = append(append(plot.Layers, classLayers...), f.listSampleLayers(printer)...)
	return plot
}

// listLineEnds returns two points that span plot on the separating line of layer, or nil if the
// weights are 0.
func (f networkView) listLineEnds(layer neural.Layer, plot view.Scatter) []figure.Point {
	a, b, c := f.Plane.ComputeSeparatingLine(layer)
	x, y := plot.X, plot.Y
	switch {
	case a == 0 && b == 0:
		return nil
	case math.Abs(a)*(x.Hi-x.Lo) < math.Abs(b)*(y.Hi-y.Lo):
		return []figure.Point{{X: x.Lo, Y: -(a*x.Lo + c) / b}, {X: x.Hi, Y: -(a*x.Hi + c) / b}}
	}
	return []figure.Point{{X: -(b*y.Lo + c) / a, Y: y.Lo}, {X: -(b*y.Hi + c) / a, Y: y.Hi}}
}

func (f networkView) buildFittedCurve(printer i18n.Printer) view.Content {
	const segmentCount = 120
	plot, predict := f.newPlot(), f.Plane.NewPredictor(f.listLayers())
	rows := view.Layer{Name: printer.Sprintf(catalog.NetworkTrainingRows), Tone: view.SeriesTone(0), Symbol: '·'}
	for _, row := range f.Plane.Rows {
		rows.Points = append(rows.Points, figure.Point{X: row.X, Y: row.Y})
	}
	curve := view.Layer{Name: printer.Sprintf(catalog.NetworkPrediction), Tone: view.AccentTone, IsLine: true}
	for i := range segmentCount + 1 {
		x := plot.X.Lo + (plot.X.Hi-plot.X.Lo)*float64(i)/segmentCount
		curve.Points = append(curve.Points, figure.Point{X: x, Y: predict([]float64{x})})
	}
	plot.Layers = append([]view.Layer{rows, curve}, f.listSampleLayers(printer)...)
	return plot
}
