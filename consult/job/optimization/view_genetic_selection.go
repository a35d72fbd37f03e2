package optimization

import (
	"fmt"
	"strconv"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/method/metaheuristic"
)

// newSelectionPane returns the picture of the selection method in use.
func (g *generationView) newSelectionPane() job.Localizer[view.Pane] {
	title, buildPicture := catalog.GeneticWheel, g.buildWheel
	switch g.config.Selection {
	case metaheuristic.Tournament, metaheuristic.Local:
		title, buildPicture = catalog.GeneticTournaments, g.buildTournaments
	case metaheuristic.Truncation:
		title, buildPicture = catalog.GeneticTruncation, g.buildTruncation
	case metaheuristic.ExpectedValue:
		title, buildPicture = catalog.GeneticCredits, g.buildCredits
	case metaheuristic.Roulette, metaheuristic.Universal:
	}
	return job.WithFallback(job.NewPane(title, view.MainRegion, buildPicture), g.buildSelectionTable)
}

func (g *generationView) describeSelection(printer i18n.Printer) string {
	pickCount, fittest := printer.FormatInt(len(g.picks)), findFittest(g.parents)
	message := catalog.GeneticSpinCaption
	switch g.config.Selection {
	case metaheuristic.Tournament:
		return g.describeTournaments(printer, catalog.GeneticTournamentCaption)
	case metaheuristic.Local:
		return g.describeTournaments(printer, catalog.GeneticLocalCaption)
	case metaheuristic.Truncation:
		count := metaheuristic.CountTruncationParents(len(g.parents))
		return printer.SprintfSpaced(catalog.GeneticTruncationCaption, printer.FormatInt(count), printer.FormatInt(len(g.parents)),
			formatFitness(sortByRank(g.parents)[count-1]), pickCount)
	case metaheuristic.ExpectedValue:
		return printer.SprintfSpaced(catalog.GeneticExpectedCaption, formatParentLabel(fittest.Index), formatFitness(fittest),
			formatShort(g.sumFitness()/float64(len(g.parents))), formatCredit(g.getInitialCredit(fittest)), pickCount)
	case metaheuristic.Universal:
		message = catalog.GeneticUniversalCaption
	case metaheuristic.Roulette:
	}
	return printer.SprintfSpaced(message, pickCount, formatParentLabel(fittest.Index), formatFitness(fittest),
		formatShort(g.sumFitness()), formatShare(fittest), printer.FormatInt(fittest.SelectionCount))
}

func (g *generationView) describeTournaments(printer i18n.Printer, message catalog.Message) string {
	first := g.picks[0]
	a, b := g.parents[first.Contestants[0]], g.parents[first.Contestants[1]]
	return printer.SprintfSpaced(message, printer.FormatInt(len(g.picks)),
		formatParentLabel(a.Index), formatFitness(a), formatParentLabel(b.Index), formatFitness(b), formatParentLabel(first.Index))
}

func (g *generationView) sumFitness() (total float64) {
	for _, parent := range g.parents {
		total += parent.Fitness
	}
	return total
}

func (g *generationView) getInitialCredit(parent decodedParent) float64 {
	return parent.Probability * float64(len(g.parents))
}

func formatCredit(credit float64) string      { return strconv.FormatFloat(credit, 'f', 2, 64) }
func formatShare(parent decodedParent) string { return fmt.Sprintf("%.1f%%", 100*parent.Probability) }

func formatPickCount(parent decodedParent) string {
	if parent.SelectionCount == 0 {
		return ""
	}
	return "×" + strconv.Itoa(parent.SelectionCount)
}

func (g *generationView) buildWheel(printer i18n.Printer) view.Content {
	wheel := view.Wheel{DrawsHeading: printer.Sprintf(catalog.GeneticDraws)}
	if g.config.Selection == metaheuristic.Universal {
		wheel.DrawsHeading = printer.Sprintf(catalog.GeneticPointers)
	}
	for _, parent := range g.parents {
		wheel.Slices = append(wheel.Slices, view.WheelSlice{Label: formatParentLabel(parent.Index), Share: parent.Probability})
	}
	for _, pick := range g.picks {
		wheel.Draws = append(wheel.Draws, view.WheelDraw{Position: pick.Draw, SliceIndex: pick.Index})
	}
	return wheel
}

func (g *generationView) buildTournaments(i18n.Printer) view.Content {
	var tournaments view.Tournaments
	for _, pick := range g.picks {
		tournament := view.Tournament{Purpose: g.formatOffspring(pick.ChildIndex)}
		for i, index := range pick.Contestants {
			tournament.Contestants[i] = view.Contestant{Label: formatParentLabel(index), Fitness: formatFitness(g.parents[index])}
		}
		if pick.Index != pick.Contestants[0] {
			tournament.WinnerIndex = 1
		}
		tournaments = append(tournaments, tournament)
	}
	return tournaments
}

// formatOffspring names the child at index, and its sibling if their crossover made two.
func (g *generationView) formatOffspring(index int) string {
	if next := index + 1; next < len(g.children) && g.children[next].IsSibling && g.children[next].Mate >= 0 {
		return formatChildLabel(index) + "+" + formatChildLabel(next)
	}
	return formatChildLabel(index)
}

func (g *generationView) buildTruncation(printer i18n.Printer) view.Content {
	bars := view.SelectionBars{CutoffLabel: printer.Sprintf(catalog.GeneticCutoff), CutoffIndex: metaheuristic.CountTruncationParents(len(g.parents))}
	for _, parent := range sortByRank(g.parents) {
		bar := view.SelectionBar{Label: formatParentLabel(parent.Index), Value: parent.Fitness, Tone: view.GoodTone}
		if parent.Rank >= bars.CutoffIndex {
			bar.Tone = view.MutedTone
		}
		bar.Note = view.Line{{Text: formatFitness(parent) + " "}, {Text: formatPickCount(parent), Tone: view.FocusTone}}
		bars.Bars = append(bars.Bars, bar)
	}
	return bars
}

// buildCredits shows each parent's credit under expected-value selection, before and after each of
// its picks.
func (g *generationView) buildCredits(printer i18n.Printer) view.Content {
	var bars view.SelectionBars
	for _, parent := range g.parents {
		credit := g.getInitialCredit(parent)
		bars.Bars = append(bars.Bars, view.SelectionBar{Label: formatParentLabel(parent.Index), Value: credit, Tone: view.AccentTone, Note: view.Line{{Text: formatCredit(credit)}}})
	}
	for _, pick := range g.picks {
		note := &bars.Bars[pick.Index].Note
		*note = append(*note, view.Fragment{Text: " → " + formatCredit(pick.Credit), Tone: view.FocusTone})
		if pick.Credit < 0 {
			*note = append(*note, view.Fragment{Text: " " + printer.Sprintf(catalog.GeneticNoCredit), Tone: view.BadTone})
		}
	}
	return bars
}

// buildSelectionTable lists the parents with their picks, and their shares if a wheel was spun.
func (g *generationView) buildSelectionTable(printer i18n.Printer) view.Content {
	parents := g.orderForTable(g.parents)
	b := g.newParentTableBuilder(printer, parents)
	if selection := g.config.Selection; selection == metaheuristic.Roulette || selection == metaheuristic.Universal {
		b.addColumn(b.newNumericColumn(catalog.GeneticShare, droppedFirst), mapSlice(parents, formatShare))
	}
	b.addColumn(b.newNumericColumn(catalog.GeneticPicks, neverDropped), mapSlice(parents, formatPickCount))
	return b.ChromosomeTable
}

func (g *generationView) buildSelectionLayers(printer i18n.Printer) []view.Layer {
	rejected := view.Layer{Name: printer.Sprintf(catalog.GeneticRejectedLayer), Symbol: '○', Tone: view.MutedTone}
	selected := view.Layer{Name: printer.Sprintf(catalog.GeneticSelectedLayer), Symbol: '●', Tone: view.FocusTone}
	for _, parent := range g.parents {
		if parent.SelectionCount > 0 {
			g.addPoint(&selected, parent.Solution, formatParentLabel(parent.Index))
		} else {
			g.addPoint(&rejected, parent.Solution, "")
		}
	}
	return []view.Layer{rejected, selected}
}
