package learn

import (
	"strconv"
	"strings"

	"idss/kb/formula"
)

// formatSum returns the TOML string of the formula that adds terms. A term that begins with a minus sign
// is subtracted.
func formatSum(terms []string) string {
	parts := []string{terms[0]}
	for _, term := range terms[1:] {
		if magnitude, isNegative := strings.CutPrefix(term, "-"); isNegative {
			parts = append(parts, "- "+magnitude)
		} else {
			parts = append(parts, "+ "+term)
		}
	}
	return formatLongFormula(parts)
}

// formatLongFormula returns the TOML string of parts, joined by spaces or, if that is long, by line breaks.
func formatLongFormula(parts []string) string {
	const maxLineBytes = 80
	if line := quoteString(strings.Join(parts, " ")); len(line) <= maxLineBytes {
		return line
	}
	text := `"""`
	for _, part := range parts {
		text += "\n  " + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(part)
	}
	return text + `"""`
}

// makeInputFactName returns the name of a fact that is derived from the input at index, such as age_points.
func (plan *TrainingPlan) makeInputFactName(index int, suffix string) string {
	if name := plan.makeUniqueName(plan.Inputs[index].Name + "_" + suffix); len(name) <= formula.MaxNameBytes {
		return name
	}
	return plan.makeUniqueName(suffix + "_" + strconv.Itoa(index+1))
}
