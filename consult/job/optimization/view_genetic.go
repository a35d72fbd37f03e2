package optimization

import (
	"slices"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/figure"
	"idss/kb/method/metaheuristic"
	"idss/kb/value"
)

const (
	// A run is stepped by generation, and not by phase, if its population exceeds
	// maxTracedPopulation or has over maxTracedLoci in all.
	maxTracedPopulation = 100
	maxTracedLoci       = 20_000
	// maxListedMembers and maxListedLoci limit the table of an untraced generation.
	maxListedMembers  = 60
	maxListedLoci     = 6000
	maxPlottedMembers = 500
	// maxSmallPopulation is the largest population that fits any pane, with a label on each point.
	maxSmallPopulation = 12
)

// A geneticViewer is the job.RunViewer of the genetic algorithm.
type geneticViewer struct {
	runViewer
	plotter *objectivePlotter // nil without a curve or map
	decoder *chromosomeDecoder
	// bestBeforeStep is the best solution before a traced step, and nil if tracing is off.
	bestBeforeStep *bestSolutionView
}

// A geneticContext holds what every phase of a capture shows. It is immutable.
type geneticContext struct {
	config                      metaheuristic.Config
	plot                        *objectivePlot // or nil
	valuesLabel, objectiveLabel value.LocalizedText
	isRelaxed                   bool // a tolerance or a penalty affects the ranking
	isSingleNumber              bool // the decoded values are one number
}

func newGeneticViewer(base runViewer) *geneticViewer {
	return &geneticViewer{runViewer: base, plotter: newObjectivePlotter(base.optimizer), decoder: newChromosomeDecoder(base.optimizer.fitness)}
}

func (v *geneticViewer) SetTracing(isEnabled bool) {
	v.bestBeforeStep = nil
	population := v.optimizer.Config().Population
	if isEnabled && population <= maxTracedPopulation && population*v.optimizer.CountLoci() <= maxTracedLoci {
		v.bestBeforeStep = v.captureBest()
	}
}

// Capture shows the phases of a traced generation, and otherwise the population.
func (v *geneticViewer) Capture() job.Capture {
	context := geneticContext{config: v.optimizer.Config(), valuesLabel: v.decoder.label, objectiveLabel: localizeObjectiveLabel(v.optimizer.Problem)}
	context.isRelaxed = v.optimizer.AreConstraintsRelaxed()
	if v.plotter != nil {
		context.plot = v.plotter.capturePlot()
		context.isSingleNumber = v.decoder.isSingleGene()
	}
	if v.bestBeforeStep != nil {
		if trace := v.optimizer.TraceGeneration(); trace != nil {
			return v.captureGeneration(context, trace)
		}
	}
	return v.capturePopulation(context)
}

// estimateBytes returns the memory that individualCount decoded individuals retain.
func (v *geneticViewer) estimateBytes(individualCount int) int {
	const bytesPerLocus, bytesPerIndividual = 64, 1024
	return individualCount * (bytesPerIndividual + bytesPerLocus*v.optimizer.CountLoci())
}

// A populationView is a generation between steps.
type populationView struct {
	geneticContext
	state   metaheuristic.PopulationState
	members []decodedParent
	points  []figure.Point // of up to maxPlottedMembers, if there is a plot
}

func (v *geneticViewer) capturePopulation(context geneticContext) job.Capture {
	limit := max(3, min(maxListedMembers, maxListedLoci/max(1, v.optimizer.CountLoci())))
	population := &populationView{geneticContext: context, state: v.optimizer.GetPopulationState(limit)}
	population.members = v.decoder.decodeParents(population.state.Members)
	best := v.captureBest()
	if len(population.members) == 0 { // before the first step, or with only one candidate
		return job.Capture{Phases: []job.Phase{{Panes: best.listPanes(view.MainRegion, view.MainRegion)}}, ByteCount: best.byteCount}
	}
	panes := []job.Localizer[view.Pane]{job.NewPane(catalog.GeneticPopulation, view.MainRegion, population.buildTable)}
	if context.plot == nil {
		panes = append(panes, best.listPanes(view.TopSideRegion, view.MainRegion)...)
	} else {
		members := v.optimizer.Population()
		population.points = context.plot.locateSolutions(members[:min(len(members), maxPlottedMembers)]...)
		panes = append(panes, context.newPlotPane(view.MainOrSideRegion, population.buildLayers))
		panes = append(panes, best.listPanes(view.TabRegion, view.TabRegion)...)
	}
	byteCount := best.byteCount + v.estimateBytes(len(population.members)) + 16*len(population.points)
	return job.Capture{Phases: []job.Phase{{Caption: population.describe, Panes: panes}}, ByteCount: byteCount}
}

func (p *populationView) describe(printer i18n.Printer) string {
	sentences := []string{p.describeOrigin(printer)}
	if fittest := findFittest(p.members); fittest.IsFeasible() {
		sentences = append(sentences, printer.SprintfSpaced(catalog.GeneticFittestIs, formatParentLabel(fittest.Index), i18n.FormatFloat(fittest.Objective)))
	} else {
		sentences = append(sentences, printer.SprintfSpaced(catalog.GeneticNearestIs, formatParentLabel(fittest.Index), formatShort(fittest.Violation)))
	}
	if p.isRelaxed {
		sentences = append(sentences, printer.Sprintf(catalog.GeneticRelaxed))
	}
	return printer.JoinSentences(sentences...)
}

// describeOrigin mentions any restart, which explains a fittest member that is worse than the best
// solution so far.
func (p *populationView) describeOrigin(printer i18n.Printer) string {
	size, restartCount := printer.FormatInt(p.state.Size), printer.FormatInt(p.state.RestartCount)
	switch hasRestarted := p.state.RestartCount > 0; {
	case p.state.IsNew && hasRestarted:
		return printer.SprintfSpaced(catalog.GeneticRestart, restartCount, size)
	case p.state.IsNew:
		return printer.SprintfSpaced(catalog.GeneticInitial, size)
	case hasRestarted:
		return printer.SprintfSpaced(catalog.GeneticSinceRestart, size, restartCount)
	}
	return printer.SprintfSpaced(catalog.GeneticGeneration, size)
}

func (p *populationView) buildTable(printer i18n.Printer) view.Content {
	b := p.newParentTableBuilder(printer, p.orderForTable(p.members))
	b.OmittedCount = p.state.Size - len(p.members)
	return b.ChromosomeTable
}

// orderForTable returns parents best first, so that a short pane shows the fittest, unless the
// population is small.
func (s geneticContext) orderForTable(parents []decodedParent) []decodedParent {
	if s.config.Population <= maxSmallPopulation {
		return parents
	}
	return sortByRank(parents)
}

func (p *populationView) buildLayers(printer i18n.Printer) []view.Layer {
	members := view.Layer{Name: printer.Sprintf(catalog.GeneticMemberLayer), Symbol: '●', Tone: view.AccentTone}
	fittest := view.Layer{Name: printer.Sprintf(catalog.GeneticFittestLayer), Symbol: '★', Tone: view.WarningTone}
	members.Points = p.points
	best := findFittest(p.members)
	p.addPoint(&fittest, best.Solution, formatParentLabel(best.Index))
	return []view.Layer{members, fittest}
}

// newPlotPane returns a pane that shows layers on the objective's curve or map, which must exist.
func (s geneticContext) newPlotPane(region view.Region, buildLayers job.Localizer[[]view.Layer]) job.Localizer[view.Pane] {
	return job.NewPane(catalog.GeneticPositions, region, func(printer i18n.Printer) view.Content {
		return s.plot.buildScatter(printer, slices.DeleteFunc(buildLayers(printer), func(layer view.Layer) bool { return len(layer.Points) == 0 })...)
	})
}

// addPoint adds solution to layer, with its label if the population is small enough to read them.
func (s geneticContext) addPoint(layer *view.Layer, solution metaheuristic.Solution, label string) {
	layer.Points = append(layer.Points, s.plot.locateSolutions(solution)...)
	if s.config.Population <= maxSmallPopulation {
		layer.Labels = append(layer.Labels, label)
	}
}

func findFittest(parents []decodedParent) decodedParent { return slices.MinFunc(parents, compareRanks) }

func sortByRank(parents []decodedParent) []decodedParent {
	return slices.SortedFunc(slices.Values(parents), compareRanks)
}

func compareRanks(a, b decodedParent) int { return a.Rank - b.Rank }
