package optimization

import (
	"cmp"
	"math"
	"slices"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/method/metaheuristic"
	"idss/kb/value"
)

// A generationView is a traced step of the genetic algorithm. It is immutable.
type generationView struct {
	geneticContext
	parents  []decodedParent
	picks    []metaheuristic.Pick
	children []decodedChild
}

// captureGeneration returns the four phases of trace. Only the last shows a new best solution.
func (v *geneticViewer) captureGeneration(context geneticContext, trace *metaheuristic.GenerationTrace) job.Capture {
	g := &generationView{geneticContext: context, parents: v.decoder.decodeParents(trace.Parents), picks: trace.Picks}
	for _, child := range trace.Children {
		if context.plot != nil { // the run does not evaluate a child before mutation, but the curve needs it
			child.Recombined.Objective = v.evaluateObjective(child.Recombined.Candidate)
		}
		g.children = append(g.children, v.decoder.decodeChild(child))
	}
	before, after := v.bestBeforeStep, v.captureBest()
	return job.Capture{
		Phases: []job.Phase{
			g.newPhase(catalog.GeneticSelect, g.describeSelection, g.buildSelectionLayers, before,
				g.newSelectionPane(), job.NewPane(catalog.GeneticPopulation, view.MainRegion, g.buildSelectionTable)),
			g.newPhase(catalog.GeneticCross, g.describeCrossover, g.buildCrossoverLayers, before,
				job.NewPane(catalog.SettingCrossover, view.MainRegion, g.buildCrossoverTable)),
			g.newPhase(catalog.GeneticMutate, g.describeMutation, g.buildMutationLayers, before, g.listMutationPanes()...),
			g.newPhase(catalog.GeneticReplace, g.describeReplacement, g.buildSurvivalLayers, after,
				job.NewPane(catalog.GeneticSurvival, view.MainRegion, g.buildSurvivalTable)),
		},
		ByteCount: before.byteCount + after.byteCount + v.estimateBytes(len(g.parents)+2*len(g.children)),
	}
}

// evaluateObjective returns the objective of candidate, or NaN if it fails, without affecting the run.
func (v *geneticViewer) evaluateObjective(candidate metaheuristic.Candidate) float64 {
	objective, violation, _ := v.optimizer.fitness.evaluateCandidate(candidate)
	if math.IsInf(violation, 0) {
		return math.NaN()
	}
	return objective
}

// newPhase returns a phase that shows panes, and beside them either buildLayers on the objective's
// plot, or the base's chart of best.
func (g *generationView) newPhase(name catalog.Message, caption job.Localizer[string], buildLayers job.Localizer[[]view.Layer], best *bestSolutionView, panes ...job.Localizer[view.Pane]) job.Phase {
	if g.plot == nil {
		panes = append(panes, best.listPanes(view.TopSideRegion, view.TabRegion)...)
	} else {
		panes = append(panes, g.newPlotPane(view.TopSideRegion, buildLayers))
		panes = append(panes, best.listPanes(view.TabRegion, view.TabRegion)...)
	}
	return job.Phase{Name: name, Caption: caption, Panes: panes}
}

// A labeledIndividual is a parent or a child in the replacement phase.
type labeledIndividual struct {
	metaheuristic.Individual
	label  string
	values value.LocalizedText
}

// listIndividuals returns the survivors and then the others, each best first.
func (g *generationView) listIndividuals() (individuals []labeledIndividual) {
	for _, parent := range g.parents {
		individuals = append(individuals, labeledIndividual{parent.Individual, formatParentLabel(parent.Index), parent.values})
	}
	for i, child := range g.children {
		individuals = append(individuals, labeledIndividual{child.Individual, formatChildLabel(i), child.values})
	}
	getGroup := func(c labeledIndividual) int {
		if c.Survival.HasSurvived() {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(individuals, func(a, b labeledIndividual) int {
		return cmp.Or(getGroup(a)-getGroup(b), a.Compare(&b.Individual))
	})
	return individuals
}

func (g *generationView) describeReplacement(printer i18n.Printer) string {
	eliteCount, survivorCount := 0, 0
	for _, parent := range g.parents {
		if parent.Survival != metaheuristic.NotElite {
			eliteCount++
		}
		if parent.Survival.HasSurvived() {
			survivorCount++
		}
	}
	caption := printer.SprintfSpaced(catalog.GeneticReplaceCaption, mapSlice([]int{eliteCount, len(g.parents), len(g.parents) - survivorCount, survivorCount}, printer.FormatInt)...)
	if fittest := findFittest(g.parents); fittest.Survival == metaheuristic.SurvivedAsElite {
		return printer.JoinSentences(caption, printer.SprintfSpaced(catalog.GeneticEliteCaption, formatParentLabel(fittest.Index)))
	}
	return caption
}

var survivalNames = map[metaheuristic.Survival]catalog.Message{
	metaheuristic.Survived:        catalog.GeneticSurvived,
	metaheuristic.SurvivedAsElite: catalog.GeneticElite,
	metaheuristic.NotElite:        catalog.GeneticNotElite,
	metaheuristic.Outranked:       catalog.GeneticOutranked,
	metaheuristic.DuplicateScore:  catalog.GeneticDuplicate,
	metaheuristic.CrowdedOut:      catalog.GeneticCrowded,
	metaheuristic.Evicted:         catalog.GeneticEvicted,
}

func getSurvivalTone(survival metaheuristic.Survival) view.Tone {
	switch {
	case survival == metaheuristic.SurvivedAsElite:
		return view.WarningTone
	case survival.HasSurvived():
		return view.GoodTone
	}
	return view.MutedTone
}

func (g *generationView) buildSurvivalTable(printer i18n.Printer) view.Content {
	b, individuals := g.newTableBuilder(printer, droppedSecond), g.listIndividuals()
	for _, c := range individuals {
		b.addIndividual(c.label, c.Individual, c.values, getSurvivalTone(c.Survival))
	}
	b.addScoreColumns(g.objectiveLabel, droppedLast)
	b.addColumn(view.ChromosomeColumn{Title: printer.Sprintf(catalog.GeneticSurvivalColumn)},
		mapSlice(individuals, func(c labeledIndividual) string { return printer.Sprintf(survivalNames[c.Survival]) }))
	b.Legend = printer.Sprintf(catalog.GeneticSurvivalLegend)
	return b.ChromosomeTable
}

func (g *generationView) buildSurvivalLayers(printer i18n.Printer) []view.Layer {
	dropped := view.Layer{Name: printer.Sprintf(catalog.GeneticDroppedLayer), Symbol: '×', Tone: view.BadTone}
	survivors := view.Layer{Name: printer.Sprintf(catalog.GeneticSurvivorLayer), Symbol: '●', Tone: view.GoodTone}
	for _, c := range g.listIndividuals() {
		if c.Survival.HasSurvived() {
			g.addPoint(&survivors, c.Solution, c.label)
		} else {
			g.addPoint(&dropped, c.Solution, "")
		}
	}
	return []view.Layer{dropped, survivors}
}
