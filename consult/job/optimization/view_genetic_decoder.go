package optimization

import (
	"math"
	"strconv"
	"strings"

	"idss/consult/i18n"
	"idss/kb/catalog"
	"idss/kb/method/metaheuristic"
	"idss/kb/value"
)

// maxDecodedRecords limits the records named for one chromosome.
const maxDecodedRecords = 24

// A chromosomeDecoder formats candidates as the named values that they encode. It must be used
// between steps.
type chromosomeDecoder struct {
	fitness *fitnessEvaluator
	// label is the heading of the decoded values.
	label value.LocalizedText
}

// A decodedParent is a member of the population with its decoded values.
type decodedParent struct {
	metaheuristic.Parent
	values value.LocalizedText
}

// A decodedChild is a child with its decoded values before and after mutation, and the change
// between them.
type decodedChild struct {
	metaheuristic.Child
	recombinedValues, values, change value.LocalizedText
}

func newChromosomeDecoder(fitness *fitnessEvaluator) *chromosomeDecoder {
	d := &chromosomeDecoder{fitness: fitness, label: value.LocalizedText(catalog.GeneticDecoded)}
	if p := fitness.variables[0]; d.isSingleGene() {
		d.label = p.localizeGeneLabel(0)
	} else if d.isSubset() || len(fitness.variables) == 1 && p.IsPermutation {
		d.label = localizeText(func(printer i18n.Printer) string { return p.Fact.GetTitle(printer.Lang) })
	}
	return d
}

func (d *chromosomeDecoder) isSingleGene() bool {
	return len(d.fitness.variables) == 1 && len(d.fitness.variables[0].genes) == 1
}

// isSubset reports whether the only variable is a subset.
func (d *chromosomeDecoder) isSubset() bool {
	return len(d.fitness.variables) == 1 && d.fitness.variables[0].isSubset()
}

// decodeCandidate returns the values of candidate, without any name that the label gives.
func (d *chromosomeDecoder) decodeCandidate(candidate metaheuristic.Candidate) value.LocalizedText {
	switch p := d.fitness.variables[0]; {
	case d.isSingleGene():
		return localizeText(func(printer i18n.Printer) string { return formatOnlyGene(printer, p, candidate.Values[0]) })
	case d.isSubset():
		return localizeText(func(printer i18n.Printer) string { return formatSubset(printer, p, candidate.Values) })
	}
	return d.fitness.describeCandidate(candidate)
}

// formatOnlyGene formats x, the value of the only gene of p. A real number has as many decimal
// places as give its bounds six digits, so that a column of them aligns, unless x is too small for that.
func formatOnlyGene(printer i18n.Printer, p *encodedVariable, x float64) string {
	const digitCount = 6
	if !p.isRealGene(0) {
		return p.formatGeneValue(printer, 0, x, x)
	}
	lo, hi := p.genes[0].Range()
	bound := max(-lo, hi)
	if bound < 0.1 || bound >= 1e5 || math.Abs(x) < bound/1e4 {
		return i18n.FormatFloat(x)
	}
	return strconv.FormatFloat(x, 'f', digitCount-1-int(math.Log10(bound)), 64)
}

// formatSubset lists the records for which p is true in values. It omits the words that a numbered
// name shares with the previous one, as in "Item 2, 5, 7".
func formatSubset(printer i18n.Printer, p *encodedVariable, values []float64) string {
	names := p.listChosenRecords(printer, values, maxDecodedRecords)
	previousPrefix := ""
	for i, name := range names {
		prefix := strings.TrimRight(name, "0123456789")
		if prefix == previousPrefix && prefix != name {
			names[i] = name[len(prefix):]
		}
		previousPrefix = prefix
	}
	return i18n.Truncate(strings.Join(names, printer.Sprintf(catalog.JoinSeparator)), maxDescriptionWidth)
}

func (d *chromosomeDecoder) decodeParents(parents []metaheuristic.Parent) (decoded []decodedParent) {
	for _, parent := range parents {
		decoded = append(decoded, decodedParent{parent, d.decodeCandidate(parent.Candidate)})
	}
	return decoded
}

func (d *chromosomeDecoder) decodeChild(child metaheuristic.Child) decodedChild {
	decoded := decodedChild{Child: child, values: d.decodeCandidate(child.Candidate)}
	decoded.recombinedValues = decoded.values
	if len(child.Mutated) > 0 {
		decoded.recombinedValues = d.decodeCandidate(child.Recombined.Candidate)
		decoded.change = d.fitness.describeChange(child.Recombined.Candidate, child.Candidate)
	}
	return decoded
}

// formatParentLabel and formatChildLabel name an individual by its zero-based index.
func formatParentLabel(index int) string { return "P" + strconv.Itoa(index+1) }
func formatChildLabel(index int) string  { return "C" + strconv.Itoa(index+1) }
