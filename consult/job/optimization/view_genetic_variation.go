package optimization

import (
	"fmt"
	"slices"
	"strconv"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/method/metaheuristic"
	"idss/kb/value"
)

// listMatings returns the child indexes of each crossover: one, or two for siblings.
func (g *generationView) listMatings() (matings [][]int) {
	for i, child := range g.children {
		if child.Mate >= 0 && child.IsSibling {
			matings[len(matings)-1] = []int{i - 1, i}
		} else if child.Mate >= 0 {
			matings = append(matings, []int{i})
		}
	}
	return matings
}

func (g *generationView) describeCrossover(printer i18n.Printer) string {
	matings := g.listMatings()
	crossedCount := len(slices.Concat(matings...))
	caption := printer.SprintfSpaced(catalog.GeneticCrossCaption, formatShort(g.config.CrossoverRate),
		printer.FormatInt(crossedCount), printer.FormatInt(len(g.children)), printer.FormatInt(len(g.children)-crossedCount))
	if len(matings) == 0 {
		return caption
	}
	return printer.JoinSentences(caption, g.describeMating(printer, matings[0]))
}

// describeMating says how one crossover made the children at childIndexes.
func (g *generationView) describeMating(printer i18n.Printer, childIndexes []int) string {
	child, childLabels := g.children[childIndexes[0]], printer.JoinAnd(mapSlice(childIndexes, formatChildLabel))
	parent, mate := formatParentLabel(child.Parent), formatParentLabel(child.Mate)
	switch chain := child.Inversion; {
	case child.Crossover == metaheuristic.Differential:
		return printer.SprintfSpaced(catalog.GeneticDifferentialExample, childLabels, formatDifferential(child))
	case child.Crossover != metaheuristic.Inversion:
		return printer.SprintfSpaced(catalog.GeneticCrossExample, parent, mate, childLabels, describeOperator(printer, child))
	case chain.ReversalCount == 0:
		return printer.SprintfSpaced(catalog.GeneticNoInversionExample, parent, mate, childLabels)
	default:
		return printer.SprintfSpaced(catalog.GeneticInversionExample, parent, strconv.Itoa(chain.Element+1), strconv.Itoa(chain.Neighbor+1), mate, childLabels)
	}
}

// formatDifferential returns the formula of child, which differential crossover made.
func formatDifferential(child decodedChild) string {
	step, parent := child.Differential, formatParentLabel(child.Parent)
	return fmt.Sprintf("%s + %.3f×(%s−%s) + %.3f×(%s−%s)", parent, step.MateWeight, formatParentLabel(child.Mate), parent,
		step.DifferenceWeight, formatParentLabel(step.To), formatParentLabel(step.From))
}

// listDonorRows returns the two members whose difference is added by step.
func (g *generationView) listDonorRows(b *chromosomeTableBuilder, step metaheuristic.DifferentialStep) (rows []view.ChromosomeRow) {
	for i, index := range []int{step.To, step.From} {
		row := b.newRow(formatParentLabel(index), g.parents[index].Chromosome, value.LocalizedText{}, view.MutedTone)
		row.Cells = nil
		row.Note = b.printer.SprintfSpaced(catalog.GeneticDonor, fmt.Sprintf("%s%.3f", []string{"+", "−"}[i], step.DifferenceWeight))
		rows = append(rows, row)
	}
	return rows
}

var operatorDescriptions = map[metaheuristic.Crossover]catalog.Message{
	metaheuristic.OnePoint:        catalog.GeneticOnePoint,
	metaheuristic.TwoPoint:        catalog.GeneticTwoPoint,
	metaheuristic.Uniform:         catalog.GeneticUniform,
	metaheuristic.Order:           catalog.GeneticOrder,
	metaheuristic.PartiallyMapped: catalog.GeneticMapped,
}

// describeOperator describes the crossover that made child, with one-based loci and elements.
func describeOperator(printer i18n.Printer, child decodedChild) string {
	switch chain := child.Inversion; {
	case child.Crossover == metaheuristic.Differential:
		return formatDifferential(child)
	case child.Crossover == metaheuristic.Inversion && chain.ReversalCount == 0:
		return printer.Sprintf(catalog.GeneticNoInversion)
	case child.Crossover == metaheuristic.Inversion:
		return printer.SprintfSpaced(catalog.GeneticInversion, strconv.Itoa(chain.ReversalCount), strconv.Itoa(chain.Element+1), strconv.Itoa(chain.Neighbor+1))
	}
	loci := mapSlice(child.Cuts, strconv.Itoa)
	if len(loci) == 2 {
		loci[0] = strconv.Itoa(child.Cuts[0] + 1)
	}
	return printer.SprintfSpaced(operatorDescriptions[child.Crossover], loci...)
}

// buildCrossoverTable shows each pair of parents above its children, and then the copies.
func (g *generationView) buildCrossoverTable(printer i18n.Printer) view.Content {
	b := g.newTableBuilder(printer, neverDropped)
	b.Legend = printer.Sprintf(catalog.GeneticCrossLegend)
	for _, childIndexes := range g.listMatings() {
		b.Groups = append(b.Groups, g.buildMatingGroup(b, childIndexes))
	}
	var copies view.ChromosomeGroup
	for i, child := range g.children {
		if child.Mate < 0 {
			row := b.newRow(formatChildLabel(i), child.Recombined.Chromosome, value.LocalizedText{}, view.PlainTone)
			row.Cells = nil
			row.Note = printer.SprintfSpaced(catalog.GeneticCopyOf, formatParentLabel(child.Parent))
			copies.Rows = append(copies.Rows, row)
		}
	}
	const maxGroupHeight = 5
	for rows := range slices.Chunk(copies.Rows, maxGroupHeight) {
		b.Groups = append(b.Groups, view.ChromosomeGroup{Rows: rows})
	}
	return b.ChromosomeTable
}

// buildMatingGroup returns two parents, any donors, a line that marks the exchanged loci, and their children.
// Each locus of a child has the tone of the parent that it came from.
func (g *generationView) buildMatingGroup(b *chromosomeTableBuilder, childIndexes []int) view.ChromosomeGroup {
	first := g.children[childIndexes[0]]
	group := view.ChromosomeGroup{Cuts: first.Cuts}
	if len(first.Cuts) > 0 {
		group.FocusLocus = first.Cuts[0]
	} else if len(first.Crossed) > 0 {
		group.FocusLocus = first.Crossed[0]
	}
	for i, index := range []int{first.Parent, first.Mate} {
		group.Rows = append(group.Rows, b.newRow(formatParentLabel(index), g.parents[index].Chromosome, g.parents[index].values, view.SeriesTone(i)))
	}
	if first.Crossover == metaheuristic.Differential {
		group.Rows = append(group.Rows, g.listDonorRows(b, first.Differential)...)
	}
	mateLoci, marker := listMateLoci(first)
	group.Rows = append(group.Rows, buildMarkerRow(len(first.Chromosome), mateLoci, marker, describeOperator(b.printer, first)))
	for i, index := range childIndexes {
		child := g.children[index]
		row := b.newRow(formatChildLabel(index), child.Recombined.Chromosome, child.recombinedValues, view.SeriesTone(i))
		row.Label.Tone = view.TitleTone
		row.Cells[0].Tone = view.PlainTone
		setLociTone(row, mateLoci, view.SeriesTone(1-i))
		group.Rows = append(group.Rows, row)
	}
	return group
}

// listMateLoci returns the loci that child took from its mate and their marker, or the changed loci
// if its operator does not copy any.
func listMateLoci(child decodedChild) (loci []int, marker string) {
	if child.IsFromMate == nil {
		return child.Crossed, "~"
	}
	for locus, isFromMate := range child.IsFromMate {
		if isFromMate {
			loci = append(loci, locus)
		}
	}
	return loci, "↕"
}

// buildMarkerRow returns a row of locusCount loci, with marker at each of markedLoci.
func buildMarkerRow(locusCount int, markedLoci []int, marker, note string) view.ChromosomeRow {
	row := view.ChromosomeRow{Loci: slices.Repeat(view.Line{{Text: "·", Tone: view.FaintTone}}, locusCount), Note: note}
	for _, locus := range markedLoci {
		row.Loci[locus] = view.Fragment{Text: marker, Tone: view.WarningTone}
	}
	return row
}

func setLociTone(row view.ChromosomeRow, loci []int, tone view.Tone) {
	for _, locus := range loci {
		row.Loci[locus].Tone = tone
	}
}

func (g *generationView) buildCrossoverLayers(printer i18n.Printer) []view.Layer {
	parents := view.Layer{Name: printer.Sprintf(catalog.GeneticParentLayer), Symbol: '○', Tone: view.AccentTone}
	children := view.Layer{Name: printer.Sprintf(catalog.GeneticChildLayer), Symbol: '◆', Tone: view.FocusTone}
	for _, parent := range g.parents {
		if parent.SelectionCount > 0 {
			g.addPoint(&parents, parent.Solution, "")
		}
	}
	for i, child := range g.children {
		g.addPoint(&children, child.Recombined.Solution, formatChildLabel(i))
	}
	return []view.Layer{parents, children}
}

// countMutations returns the numbers of children and of loci that mutation changed.
func (g *generationView) countMutations() (childCount, locusCount int) {
	for _, child := range g.children {
		childCount += min(1, len(child.Mutated))
		locusCount += len(child.Mutated)
	}
	return childCount, locusCount
}

func (g *generationView) describeMutation(printer i18n.Printer) string {
	childCount, locusCount := g.countMutations()
	counts := mapSlice([]int{len(g.children) * len(g.children[0].Chromosome), locusCount, childCount, len(g.children)}, printer.FormatInt)
	if g.config.MutationRate == metaheuristic.Auto {
		return printer.SprintfSpaced(catalog.GeneticAutoCaption, counts[2:]...)
	}
	return printer.SprintfSpaced(catalog.GeneticRateCaption, append([]string{formatShort(g.config.MutationRate)}, counts...)...)
}

func (g *generationView) listMutationPanes() (panes []job.Localizer[view.Pane]) {
	if childCount, _ := g.countMutations(); childCount > 0 {
		panes = append(panes, job.NewPane(catalog.GeneticMutation, view.MainRegion, g.buildMutationTable))
	}
	return append(panes, job.NewPane(catalog.GeneticChildren, view.MainRegion, g.buildChildTable))
}

// buildMutationTable shows each mutated child before and after.
func (g *generationView) buildMutationTable(printer i18n.Printer) view.Content {
	b := g.newTableBuilder(printer, neverDropped)
	b.Legend = printer.Sprintf(catalog.GeneticMutateLegend)
	for i, child := range g.children {
		if len(child.Mutated) == 0 {
			continue
		}
		before := b.newRow(formatChildLabel(i), child.Recombined.Chromosome, child.recombinedValues, view.MutedTone)
		after := b.newRow("", child.Chromosome, child.values, view.PlainTone)
		before.Label.Tone = view.TitleTone
		setLociTone(after, child.Mutated, view.SelectedTone)
		markers := buildMarkerRow(len(child.Chromosome), child.Mutated, "↓", child.change[printer.Lang])
		b.Groups = append(b.Groups, view.ChromosomeGroup{Rows: []view.ChromosomeRow{before, markers, after}, FocusLocus: child.Mutated[0]})
	}
	return b.ChromosomeTable
}

// buildChildTable lists all the children as they are after mutation.
func (g *generationView) buildChildTable(printer i18n.Printer) view.Content {
	b := g.newTableBuilder(printer, droppedSecond)
	for i, child := range g.children {
		b.addIndividual(formatChildLabel(i), child.Individual, child.values, view.PlainTone)
		setLociTone(b.Groups[i].Rows[0], child.Mutated, view.SelectedTone)
	}
	b.addScoreColumns(g.objectiveLabel, droppedFirst)
	return b.ChromosomeTable
}

func (g *generationView) buildMutationLayers(printer i18n.Printer) []view.Layer {
	unchanged := view.Layer{Name: printer.Sprintf(catalog.GeneticChildLayer), Symbol: '●', Tone: view.MutedTone}
	before := view.Layer{Name: printer.Sprintf(catalog.GeneticBeforeLayer), Symbol: '◇', Tone: view.AccentTone}
	after := view.Layer{Name: printer.Sprintf(catalog.GeneticAfterLayer), Symbol: '◆', Tone: view.FocusTone}
	for i, child := range g.children {
		if len(child.Mutated) == 0 {
			g.addPoint(&unchanged, child.Solution, "")
			continue
		}
		g.addPoint(&before, child.Recombined.Solution, "")
		g.addPoint(&after, child.Solution, formatChildLabel(i))
	}
	return []view.Layer{unchanged, before, after}
}
