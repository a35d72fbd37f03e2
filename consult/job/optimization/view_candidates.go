package optimization

import (
	"slices"
	"strconv"
	"strings"

	"idss/consult/i18n"
	"idss/kb/catalog"
	"idss/kb/method/metaheuristic"
	"idss/kb/value"
)

const (
	// maxDescribedItems limits the values in the description of a candidate or a change.
	maxDescribedItems = 6
	// maxDescriptionWidth limits that description, in cells.
	maxDescriptionWidth = 120
)

// describeCandidate returns the named values of candidate on one line. It must be called between
// steps.
func (fe *fitnessEvaluator) describeCandidate(candidate metaheuristic.Candidate) value.LocalizedText {
	return fe.describeVariables(func(printer i18n.Printer, p *encodedVariable, geneIndex, permutationIndex int) []string {
		if p.IsPermutation {
			return []string{fe.formatOrder(printer, p, candidate.Permutations[permutationIndex])}
		}
		values := candidate.Values[geneIndex:][:len(p.genes)]
		if p.isSubset() {
			names := p.listChosenRecords(printer, values, maxDescribedItems)
			return []string{p.Fact.GetTitle(printer.Lang) + " = " + strings.Join(names, printer.Sprintf(catalog.JoinSeparator))}
		}
		var items []string
		for i, x := range values[:min(len(values), maxDescribedItems+1)] {
			items = append(items, fe.formatGeneName(printer, p, i)+" = "+p.formatGeneValue(printer, i, x, x))
		}
		return items
	})
}

// describeChange returns the named values in which to differs from from, on one line. It must be
// called between steps.
func (fe *fitnessEvaluator) describeChange(from, to metaheuristic.Candidate) value.LocalizedText {
	return fe.describeVariables(func(printer i18n.Printer, p *encodedVariable, geneIndex, permutationIndex int) (items []string) {
		if p.IsPermutation {
			return fe.formatOrderChange(printer, p, from.Permutations[permutationIndex], to.Permutations[permutationIndex])
		}
		for i := 0; i < len(p.genes) && len(items) <= maxDescribedItems; i++ {
			if a, b := from.Values[geneIndex+i], to.Values[geneIndex+i]; a != b {
				items = append(items, fe.formatGeneName(printer, p, i)+" "+p.formatGeneValue(printer, i, a, b)+" → "+p.formatGeneValue(printer, i, b, a))
			}
		}
		return items
	})
}

// describeVariables joins the items that listItems returns for each variable, which it gives the
// index of the variable's first gene and of its permutation in a candidate.
func (fe *fitnessEvaluator) describeVariables(listItems func(printer i18n.Printer, p *encodedVariable, geneIndex, permutationIndex int) []string) value.LocalizedText {
	return localizeText(func(printer i18n.Printer) string {
		var items []string
		geneIndex, permutationIndex := 0, 0
		for _, p := range fe.variables {
			items = append(items, listItems(printer, p, geneIndex, permutationIndex)...)
			geneIndex += len(p.genes)
			if p.IsPermutation {
				permutationIndex++
			}
		}
		if len(items) == 0 {
			return printer.Sprintf(catalog.ChangeNothing)
		}
		return i18n.Truncate(joinItems(items, printer.Sprintf(catalog.JoinSeparator)), maxDescriptionWidth)
	})
}

// joinItems joins the first maxDescribedItems of items, and marks any omission.
func joinItems(items []string, separator string) string {
	if len(items) > maxDescribedItems {
		items = append(items[:maxDescribedItems], "…")
	}
	return strings.Join(items, separator)
}

// formatGeneName returns the label of gene i of p, or only its record's name if p is the only
// variable.
func (fe *fitnessEvaluator) formatGeneName(printer i18n.Printer, p *encodedVariable, i int) string {
	if p.List != nil && len(fe.variables) == 1 {
		return printer.FormatRecordName(p.records[i])
	}
	return p.localizeGeneLabel(i)[printer.Lang]
}

// formatGeneValue formats x, a value of gene i, with enough digits to tell it from other.
func (p *encodedVariable) formatGeneValue(printer i18n.Printer, i int, x, other float64) string {
	if p.isRealGene(i) {
		text, _ := formatDistinct(x, other, shortDigitCount)
		return text
	}
	return printer.FormatValue(p.newItemFormat(), p.genes[i].decodeValue(x))
}

// isRealGene reports whether gene i of p encodes a real number.
func (p *encodedVariable) isRealGene(i int) bool {
	return p.genes[i].options == nil && !p.genes[i].isInteger && p.Fact.Type.ItemType().Kind == value.Number
}

// isSubset reports whether p chooses records from a list, as in a knapsack.
func (p *encodedVariable) isSubset() bool { return p.List != nil && p.Fact.Type.Kind == value.Boolean }

// newItemFormat returns the format of one item of p.
func (p *encodedVariable) newItemFormat() *value.FormatSpec {
	spec := p.Fact.FormatSpec
	spec.Type = spec.Type.ItemType()
	return &spec
}

// listChosenRecords returns the names of the records for which p, a subset, is true in values. A
// list of more than maxCount names is cut there, and ends in an ellipsis. An empty one says "none".
func (p *encodedVariable) listChosenRecords(printer i18n.Printer, values []float64, maxCount int) (names []string) {
	for i, x := range values {
		if !p.genes[i].decodeValue(x).IsTrue() {
			continue
		}
		if len(names) == maxCount {
			return append(names, "…")
		}
		names = append(names, printer.FormatRecordName(p.records[i]))
	}
	if names == nil {
		return []string{printer.Sprintf(catalog.None)}
	}
	return names
}

// formatOrder lists the first items of p, a permutation, in order.
func (fe *fitnessEvaluator) formatOrder(printer i18n.Printer, p *encodedVariable, order []int32) string {
	var names []string
	spec := p.newItemFormat()
	for _, itemIndex := range order[:min(len(order), maxDescribedItems+1)] {
		names = append(names, printer.FormatValueIn(fe.Record.Eval(), spec, p.items[itemIndex]))
	}
	return joinItems(names, " → ")
}

// formatOrderChange names the change of p, a permutation, from one order to another. It returns nil
// if they are equal.
func (fe *fitnessEvaluator) formatOrderChange(printer i18n.Printer, p *encodedVariable, from, to []int32) []string {
	start, end := 0, len(from)
	for start < end && from[start] == to[start] {
		start++
	}
	for start < end && from[end-1] == to[end-1] {
		end--
	}
	if start == end {
		return nil
	}
	from, to = from[start:end], to[start:end]
	last := len(from) - 1
	firstName, lastName := fe.formatOrder(printer, p, from[:1]), fe.formatOrder(printer, p, from[last:])
	reversed := slices.Clone(from)
	slices.Reverse(reversed)
	switch {
	case slices.Equal(from[1:last], to[1:last]):
		return []string{printer.SprintfSpaced(catalog.ChangeSwap, firstName, lastName)}
	case slices.Equal(reversed, to):
		return []string{printer.SprintfSpaced(catalog.ChangeReverse, firstName, lastName)}
	case slices.Equal(from[1:], to[:last]):
		return []string{printer.SprintfSpaced(catalog.ChangeShift, firstName, strconv.Itoa(end))}
	case slices.Equal(from[:last], to[1:]):
		return []string{printer.SprintfSpaced(catalog.ChangeShift, lastName, strconv.Itoa(start+1))}
	}
	return []string{printer.SprintfSpaced(catalog.ChangeReorder, fe.formatOrder(printer, p, to))}
}

// localizeGeneLabel returns the label of the fact or list item that gene i encodes.
func (p *encodedVariable) localizeGeneLabel(i int) value.LocalizedText {
	return localizeText(func(printer i18n.Printer) string {
		switch {
		case p.List != nil:
			return printer.FormatLabel(p.records[i].Ref(p.Fact))
		case p.Fact.Type.Kind == value.List:
			return p.Fact.GetTitle(printer.Lang) + "[" + strconv.Itoa(i+1) + "]"
		}
		return p.Fact.GetTitle(printer.Lang)
	})
}
