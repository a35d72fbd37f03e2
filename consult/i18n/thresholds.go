package i18n

import (
	"regexp"
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// findThresholds returns the values that the base compares fact with, in record. Of the
// constants it returns only the nearest on each side of actual.
func findThresholds(record *infer.Record, fact *kb.Fact, actual value.Value) []value.Value {
	entry := record.Eval().Base.FindComparands(fact)
	if entry == nil {
		return nil
	}
	position, _ := slices.BinarySearchFunc(entry.Constants, actual, value.Compare)
	thresholds := slices.Clone(entry.Constants[max(position-1, 0):min(position+1, len(entry.Constants))])
	for _, other := range entry.Formulas {
		for owner := record; owner != nil; owner = owner.Owner {
			if owner.Frame == other.Frame {
				thresholds = append(thresholds, owner.EvalFormula(other.Node))
			}
		}
	}
	return thresholds
}

var numberLiteral = regexp.MustCompile(`-?\d+(?:,\d{3})*(?:\.\d+)?`)

// findTextThresholds returns the numbers with which a reader may compare actual, the value of
// parts[partIndex]: the other numbers of the text, and those that the base compares it with.
func findTextThresholds(record *infer.Record, parts []kb.TextPart, partIndex int, actual value.Value) []value.Value {
	subject := parts[partIndex].Formula
	thresholds := findThresholds(record, kb.GetReferencedFact(subject), actual)
	for i, part := range parts {
		if i != partIndex && part.Formula != nil && part.Formula.Type.Kind == value.Number {
			thresholds = append(thresholds, record.EvalFormula(part.Formula))
		}
		for _, literal := range numberLiteral.FindAllString(part.Literal, -1) {
			number, err := value.ParseNumber(strings.ReplaceAll(literal, ",", ""))
			if err != nil {
				continue
			}
			if kb.GetFormatSpec(subject).IsPercent() {
				number = value.Div(number, hundred)
			}
			thresholds = append(thresholds, number)
		}
	}
	return thresholds
}
