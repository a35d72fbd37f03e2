package exchange

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"idss/kb"
	"idss/kb/exchange/mps"
	"idss/kb/formula"
	"idss/kb/method/linear"
	"idss/kb/syntax"
	"idss/kb/value"
)

// maxTermsPerFormula keeps a sum within the limits on a formula's depth and length. A longer sum is
// divided among several facts.
const maxTermsPerFormula = 150

// A nameSet makes names unique.
type nameSet map[string]bool

// claim returns name, or else name with the first numeric suffix that is free, and reserves that.
func (s nameSet) claim(name string) string {
	unique := name
	for suffix := 2; s[unique]; suffix++ {
		unique = name + "_" + strconv.Itoa(suffix)
	}
	s[unique] = true
	return unique
}

// A baseWriter writes the base of a model.
type baseWriter struct {
	text  strings.Builder
	names nameSet
	// columnReferences holds the name of each column's fact, as a formula writes it.
	columnReferences []string
}

// formatBase returns a base that has a fact for each column and each row of model, and one problem.
func formatBase(model *mps.Model) []byte {
	w := &baseWriter{names: nameSet{"it": true, "index": true, "previous": true, "pi": true, kb.ObjectiveName: true}}
	columnNames, rowNames := w.claimNames(model.ColumnNames), w.claimNames(model.RowNames)
	objectiveName, problemName := w.claimNames([]string{cmp.Or(model.ObjectiveName, "cost")})[0], w.names.claim("optimum")
	fmt.Fprintf(&w.text, "title = %s\ngoals = [%s]\n\n[facts]\n# The columns.\n", quoteTitle(model.Name), syntax.QuoteString(objectiveName))
	var costs []linear.Term
	for i, column := range model.Columns {
		w.writeColumn(columnNames[i], column)
		if column.Cost.Sign() != 0 {
			costs = append(costs, linear.Term{Index: i, Coefficient: column.Cost})
		}
	}
	w.text.WriteString("\n# The objective.\n")
	objective := w.formatSum(objectiveName, costs)
	if model.Offset.Sign() != 0 {
		objective += " + " + formatDecimal(model.Offset)
	}
	w.writeFormula(objectiveName, objective)
	w.text.WriteString("\n# The rows.\n")
	var constraints []string
	for i, row := range model.Rows {
		w.writeFormula(rowNames[i], formatCondition(w.formatSum(rowNames[i], row.Terms), row.Bounds))
		constraints = append(constraints, formula.QuoteName(rowNames[i]))
	}
	for i, column := range model.Columns {
		if column.IsEmpty() { // a fact's min cannot exceed its max
			constraints = append(constraints, w.columnReferences[i]+" <= "+formatDecimal(column.Upper))
		}
	}
	direction := "minimize"
	if model.Maximize {
		direction = "maximize"
	}
	fmt.Fprintf(&w.text, "\n[problems.%s]\n%s = %s\n", problemName, direction, syntax.QuoteString(formula.QuoteName(objectiveName)))
	w.writeArray("vary", columnNames)
	w.writeArray("such_that", constraints)
	return []byte(w.text.String())
}

// quoteTitle returns text as a TOML string.
func quoteTitle(text string) string { return syntax.QuoteString(value.SanitizeLine(text)) }

// claimNames returns a unique, valid name of a fact for each of names, which is that name if possible.
func (w *baseWriter) claimNames(names []string) (factNames []string) {
	const maxNameBytes = 200 // leaves room for suffixes
	for _, name := range names {
		name = strings.ReplaceAll(value.Normalize(value.SanitizeLine(name)), "`", "'")
		name = strings.TrimSpace(strings.ToValidUTF8(name[:min(len(name), maxNameBytes)], ""))
		factNames = append(factNames, w.names.claim(cmp.Or(name, "_")))
	}
	return factNames
}

func (w *baseWriter) writeColumn(name string, column linear.Column) {
	w.columnReferences = append(w.columnReferences, formula.QuoteName(name))
	keys := []string{`type = "number"`}
	if column.IsInteger {
		keys[0] = `type = "integer"`
	}
	if column.Lower != nil {
		keys = append(keys, "min = "+formatDecimal(column.Lower))
	}
	if column.Upper != nil && !column.IsEmpty() {
		keys = append(keys, "max = "+formatDecimal(column.Upper))
	}
	fmt.Fprintf(&w.text, "%s = { %s }\n", syntax.QuoteKey(name), strings.Join(keys, ", "))
}

func (w *baseWriter) writeFormula(name, text string) {
	fmt.Fprintf(&w.text, "%s = { formula = %s }\n", syntax.QuoteKey(name), syntax.QuoteString(text))
}

// formatSum returns the formula of terms. If that is long, it writes facts for its parts, named after name.
func (w *baseWriter) formatSum(name string, terms []linear.Term) string {
	var parts []string
	for _, term := range terms {
		parts = append(parts, formatTerm(term.Coefficient, w.columnReferences[term.Index]))
	}
	for len(parts) > maxTermsPerFormula {
		var sums []string
		for chunk := range slices.Chunk(parts, maxTermsPerFormula) {
			partName := w.names.claim(name + "_part" + strconv.Itoa(len(sums)+1))
			w.writeFormula(partName, joinTerms(chunk))
			sums = append(sums, formatTerm(big.NewRat(1, 1), formula.QuoteName(partName)))
		}
		parts = sums
	}
	return joinTerms(parts)
}

// formatTerm returns the product, after " + " or " - ".
func formatTerm(coefficient *big.Rat, reference string) string {
	sign, factor := " + ", formatDecimal(coefficient)
	if coefficient.Sign() < 0 {
		sign, factor = " - ", factor[1:]
	}
	if factor == "1" {
		return sign + reference
	}
	return sign + factor + " * " + reference
}

func joinTerms(terms []string) string {
	sum := strings.TrimPrefix(strings.Join(terms, ""), " + ")
	if rest, isNegative := strings.CutPrefix(sum, " - "); isNegative {
		return "-" + rest
	}
	return cmp.Or(sum, "0")
}

func formatCondition(sum string, bounds linear.Bounds) string {
	switch {
	case bounds.IsPoint():
		return sum + " = " + formatDecimal(bounds.Lower)
	case bounds.Lower == nil && bounds.Upper == nil:
		return "true"
	case bounds.Lower == nil:
		return sum + " <= " + formatDecimal(bounds.Upper)
	case bounds.Upper == nil:
		return sum + " >= " + formatDecimal(bounds.Lower)
	}
	return formatDecimal(bounds.Lower) + " <= " + sum + " <= " + formatDecimal(bounds.Upper)
}

// formatDecimal formats x, a terminating decimal, exactly.
func formatDecimal(x *big.Rat) string {
	decimalCount, _ := x.FloatPrec()
	return x.FloatString(decimalCount)
}

// writeArray writes the strings items, several to a line.
func (w *baseWriter) writeArray(key string, items []string) {
	const itemsPerLine = 8
	fmt.Fprintf(&w.text, "%s = [\n", key)
	for line := range slices.Chunk(items, itemsPerLine) {
		w.text.WriteString(" ")
		for _, item := range line {
			w.text.WriteString(" " + syntax.QuoteString(item) + ",")
		}
		w.text.WriteString("\n")
	}
	w.text.WriteString("]\n")
}
