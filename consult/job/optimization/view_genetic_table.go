package optimization

import (
	"slices"
	"strconv"

	"idss/consult/i18n"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/method/metaheuristic"
	"idss/kb/value"
)

// The order in which a narrow ChromosomeTable drops columns, the last first.
const (
	neverDropped = iota
	droppedLast
	droppedSecond
	droppedFirst
)

// A chromosomeTableBuilder builds a table with one row for each individual, a column at a time.
type chromosomeTableBuilder struct {
	view.ChromosomeTable
	printer   i18n.Printer
	solutions []metaheuristic.Solution
}

func (s geneticContext) newTableBuilder(printer i18n.Printer, valuesDropOrder int) *chromosomeTableBuilder {
	table := view.ChromosomeTable{
		Heading: printer.Sprintf(catalog.GeneticChromosome),
		Columns: []view.ChromosomeColumn{{Title: s.valuesLabel[printer.Lang], IsNumeric: s.isSingleNumber, IsElastic: true, DropOrder: valuesDropOrder}},
	}
	return &chromosomeTableBuilder{ChromosomeTable: table, printer: printer}
}

// newRow returns a row for chromosome, with its decoded values as the only cell.
func (b *chromosomeTableBuilder) newRow(label string, chromosome metaheuristic.Chromosome, values value.LocalizedText, tone view.Tone) view.ChromosomeRow {
	row := view.ChromosomeRow{Label: view.Fragment{Text: label, Tone: tone}, Cells: view.Line{{Text: values[b.printer.Lang], Tone: tone}}}
	row.Loci = make(view.Line, len(chromosome))
	for i, text := range chromosome {
		row.Loci[i] = view.Fragment{Text: text, Tone: tone}
	}
	return row
}

// addIndividual adds a group of one row.
func (b *chromosomeTableBuilder) addIndividual(label string, individual metaheuristic.Individual, values value.LocalizedText, tone view.Tone) {
	b.Groups = append(b.Groups, view.ChromosomeGroup{Rows: []view.ChromosomeRow{b.newRow(label, individual.Chromosome, values, tone)}})
	b.solutions = append(b.solutions, individual.Solution)
}

// addColumn adds column, with texts in the tones of their rows.
func (b *chromosomeTableBuilder) addColumn(column view.ChromosomeColumn, texts []string) {
	b.Columns = append(b.Columns, column)
	for i, text := range texts {
		row := &b.Groups[i].Rows[0]
		row.Cells = append(row.Cells, view.Fragment{Text: text, Tone: row.Label.Tone})
	}
}

// addScoreColumns adds the objective and, if any individual is infeasible, the violation. It reports
// whether one is.
func (b *chromosomeTableBuilder) addScoreColumns(objectiveLabel value.LocalizedText, violationDropOrder int) (hasInfeasible bool) {
	objectives := formatDecimalColumn(mapSlice(b.solutions, func(s metaheuristic.Solution) float64 { return s.Objective }))
	violations := make([]string, len(objectives))
	hasInfeasible = slices.ContainsFunc(b.solutions, func(s metaheuristic.Solution) bool { return !s.IsFeasible() })
	for i, solution := range b.solutions {
		if !solution.IsFeasible() {
			objectives[i] += "✗"
			violations[i] = formatShort(solution.Violation)
		} else if hasInfeasible {
			objectives[i] += " "
		}
	}
	b.addColumn(view.ChromosomeColumn{Title: objectiveLabel[b.printer.Lang], IsNumeric: true}, objectives)
	if hasInfeasible {
		b.addColumn(b.newNumericColumn(catalog.GeneticViolation, violationDropOrder), violations)
	}
	return hasInfeasible
}

func (b *chromosomeTableBuilder) newNumericColumn(title catalog.Message, dropOrder int) view.ChromosomeColumn {
	return view.ChromosomeColumn{Title: b.printer.Sprintf(title), IsNumeric: true, DropOrder: dropOrder}
}

// newParentTableBuilder lists parents with their decoded values, scores and fitness.
func (s geneticContext) newParentTableBuilder(printer i18n.Printer, parents []decodedParent) *chromosomeTableBuilder {
	b := s.newTableBuilder(printer, droppedLast)
	for _, parent := range parents {
		label, tone := formatParentLabel(parent.Index), view.PlainTone
		if parent.Rank == 0 {
			label, tone = label+"★", view.WarningTone
		}
		b.addIndividual(label, parent.Individual, parent.values, tone)
	}
	switch hasInfeasible := b.addScoreColumns(s.objectiveLabel, droppedSecond); {
	case !hasInfeasible:
		b.Legend = printer.Sprintf(catalog.GeneticFittestLegend)
	case s.isRelaxed:
		b.Legend = printer.Sprintf(catalog.GeneticRelaxedLegend)
	default:
		b.Legend = printer.Sprintf(catalog.GeneticFeasibleLegend)
	}
	b.addColumn(b.newNumericColumn(catalog.GeneticFitness, neverDropped), mapSlice(parents, formatFitness))
	return b
}

// formatFitness formats the fitness of parent with three decimals, unless it is very large or small.
func formatFitness(parent decodedParent) string {
	if fitness := parent.Fitness; fitness == 0 || fitness >= 0.01 && fitness < 1000 {
		return strconv.FormatFloat(fitness, 'f', 3, 64)
	}
	return formatShort(parent.Fitness)
}

func mapSlice[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
