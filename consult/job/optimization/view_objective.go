package optimization

import (
	"math"
	"slices"
	"time"

	"idss/consult/i18n"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/figure"
	"idss/kb/method/metaheuristic"
	"idss/kb/value"
)

const (
	// curveSampleCount and mapSampleCount are the maximum numbers of samples along each axis.
	curveSampleCount = 600
	mapSampleCount   = 48
	// A slow objective gets as many samples as take samplingTime, but at least minSampleCount in all.
	samplingTime   = 300 * time.Millisecond
	minSampleCount = 36
)

// An objectivePlotter samples the objective of a problem that varies one or two numbers. It uses
// the optimizer's own evaluator, so the run and its count of evaluations are not affected.
type objectivePlotter struct {
	optimizer *Optimizer
	plot      *objectivePlot // nil until the first capture
}

// An objectivePlot is the objective's curve over one variable, or its heat map over two. It is
// immutable.
type objectivePlot struct {
	axes           []sampledAxis
	objectiveLabel value.LocalizedText
	// objectives holds the samples, with the first axis varying fastest, and NaN where a candidate is
	// infeasible. sorted holds the other samples in ascending order.
	objectives, sorted []float64
	curve              []figure.Point // nil for a heat map
}

// A sampledAxis is a variable with sampleCount evenly spaced samples.
type sampledAxis struct {
	Axis
	label       value.LocalizedText
	sampleCount int
	isInteger   bool
}

// newObjectivePlotter returns nil unless optimizer varies exactly one or two numbers.
func newObjectivePlotter(optimizer *Optimizer) *objectivePlotter {
	if axisCount := len(optimizer.Axes()); axisCount != 1 && axisCount != 2 {
		return nil
	}
	return &objectivePlotter{optimizer: optimizer}
}

// capturePlot returns the plot, which the first call samples. It must be called between steps.
func (p *objectivePlotter) capturePlot() *objectivePlot {
	if p.plot == nil {
		p.plot = &objectivePlot{axes: p.listAxes(), objectiveLabel: localizeObjectiveLabel(p.optimizer.Problem)}
		p.plot.sampleObjective(p.optimizer.fitness)
	}
	return p.plot
}

func (p *objectivePlotter) listAxes() (axes []sampledAxis) {
	ranges := p.optimizer.Axes()
	maxSampleCount := chooseSampleCount(len(ranges), p.measureEvaluationTime(ranges))
	for _, variable := range p.optimizer.fitness.variables {
		for i, g := range variable.genes {
			axis := sampledAxis{Axis: ranges[len(axes)], label: variable.localizeGeneLabel(i), sampleCount: maxSampleCount, isInteger: g.isInteger}
			if g.isInteger {
				axis.sampleCount = int(min(float64(maxSampleCount), axis.Hi-axis.Lo+1))
			}
			axes = append(axes, axis)
		}
	}
	return axes
}

// measureEvaluationTime returns the shortest time of a few evaluations of the objective.
func (p *objectivePlotter) measureEvaluationTime(ranges []Axis) time.Duration {
	const repeatCount = 3
	var candidate metaheuristic.Candidate
	for _, axis := range ranges {
		candidate.Values = append(candidate.Values, axis.Hi)
	}
	shortest := time.Duration(math.MaxInt64)
	for range repeatCount {
		startTime := time.Now()
		p.optimizer.fitness.evaluateCandidate(candidate)
		shortest = min(shortest, time.Since(startTime))
	}
	return shortest
}

// chooseSampleCount returns the number of samples along each of axisCount axes, if each sample takes
// evaluationTime.
func chooseSampleCount(axisCount int, evaluationTime time.Duration) int {
	totalCount := max(minSampleCount, int(samplingTime/max(1, evaluationTime)))
	if axisCount == 1 {
		return min(curveSampleCount, totalCount)
	}
	return min(mapSampleCount, int(math.Sqrt(float64(totalCount))))
}

// getSample returns the coordinate of the sample at index.
func (a sampledAxis) getSample(index int) float64 {
	x := min(a.Hi, a.Lo+(a.Hi-a.Lo)*float64(index)/float64(max(1, a.sampleCount-1)))
	if a.isInteger {
		return math.Round(x)
	}
	return x
}

// findSampleIndex returns the index of the sample nearest to x.
func (a sampledAxis) findSampleIndex(x float64) int {
	index := math.Round((x - a.Lo) / (a.Hi - a.Lo) * float64(a.sampleCount-1))
	if !(index > 0) { // includes NaN
		return 0
	}
	return int(min(index, float64(a.sampleCount-1)))
}

func (p *objectivePlot) sampleObjective(fitness *fitnessEvaluator) {
	sampleCount := 1
	for _, axis := range p.axes {
		sampleCount *= axis.sampleCount
	}
	candidate := metaheuristic.Candidate{Values: make([]float64, len(p.axes))}
	for index := range sampleCount {
		stride := 1
		for i, axis := range p.axes {
			candidate.Values[i] = axis.getSample(index / stride % axis.sampleCount)
			stride *= axis.sampleCount
		}
		objective, violation, _ := fitness.evaluateCandidate(candidate)
		if violation != 0 || !figure.IsFinite(objective) {
			objective = math.NaN()
		}
		p.objectives = append(p.objectives, objective)
		if len(p.axes) == 1 {
			p.curve = append(p.curve, figure.Point{X: candidate.Values[0], Y: objective})
		}
	}
	p.sorted = slices.DeleteFunc(slices.Clone(p.objectives), math.IsNaN)
	slices.Sort(p.sorted)
}

// locateSolutions returns the position of each solution: its variable and objective on a curve, or
// its two variables on a map.
func (p *objectivePlot) locateSolutions(solutions ...metaheuristic.Solution) []figure.Point {
	points := make([]figure.Point, len(solutions))
	for i, solution := range solutions {
		points[i] = figure.Point{X: solution.Values[0], Y: solution.Objective}
		if len(p.axes) == 2 {
			points[i].Y = solution.Values[1]
		}
	}
	return points
}

// buildScatter returns the curve or the heat map, with layers on top.
func (p *objectivePlot) buildScatter(printer i18n.Printer, layers ...view.Layer) view.Scatter {
	scatter := view.Scatter{X: p.axes[0].buildScatterAxis(printer), Layers: layers}
	if len(p.axes) == 1 {
		scatter.Y.Title = p.objectiveLabel[printer.Lang]
		scatter.Layers = append([]view.Layer{{Points: p.curve, Tone: view.MutedTone, IsLine: true}}, layers...)
		return scatter
	}
	scatter.Y = p.axes[1].buildScatterAxis(printer)
	if len(p.sorted) > 0 {
		scatter.Heat = p.computeHeat
		scatter.HeatLow = p.objectiveLabel[printer.Lang] + " " + formatShort(p.sorted[0])
		scatter.HeatHigh = formatShort(p.sorted[len(p.sorted)-1])
	}
	return scatter
}

func (a sampledAxis) buildScatterAxis(printer i18n.Printer) view.ScatterAxis {
	return view.ScatterAxis{Title: a.label[printer.Lang], Lo: a.Lo, Hi: a.Hi}
}

// computeHeat returns the fraction of the feasible samples that are below the one nearest to point,
// or NaN if that one is infeasible. Ranks keep the contours visible when a few samples are extreme.
func (p *objectivePlot) computeHeat(point figure.Point) float64 {
	objective := p.objectives[p.axes[1].findSampleIndex(point.Y)*p.axes[0].sampleCount+p.axes[0].findSampleIndex(point.X)]
	if math.IsNaN(objective) {
		return objective
	}
	rank, _ := slices.BinarySearch(p.sorted, objective)
	return float64(rank) / float64(max(1, len(p.sorted)-1))
}

// localizeObjectiveLabel returns the label of the fact that problem optimizes, or else the word
// "objective".
func localizeObjectiveLabel(problem *kb.Problem) value.LocalizedText {
	return localizeText(func(printer i18n.Printer) string {
		if fact := kb.GetReferencedFact(problem.Optimization.Objective.Formula); fact != nil {
			return fact.GetTitle(printer.Lang)
		}
		return printer.Sprintf(catalog.Objective)
	})
}
