package answer

import (
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/syntax"
	"idss/kb/value"
)

// parseBelief parses the answer to an uncertain fact: yes, no, a probability, or choices with
// certainty factors.
func parseBelief(fact *kb.Fact, text string, notation Notation) (value.Value, *kb.ValidationError) {
	decimalComma := notation.DecimalComma
	if IsDontKnow(text) {
		return value.DontKnow, nil
	}
	if fact.HypothesisType.Kind == value.Boolean {
		if degree, err := (&value.FormatSpec{Type: numberType}).Parse(text, decimalComma); err == nil && fact.HasCertaintyFactors() {
			return value.NewRawList([]value.Value{degree}), fact.ValidateValue(degree, fact.Domain)
		} else if err == nil {
			degree, validationErr := ApplyPercentNotation(fact, &fact.FormatSpec, degree, text, notation.Percent)
			if validationErr != nil {
				return degree, validationErr
			}
			return degree, fact.ValidateValue(degree, fact.Domain)
		}
	}
	if !fact.HasCertaintyFactors() {
		v, err := fact.HypothesisSpec().Parse(text, false)
		if err != nil {
			return v, fact.NewValidationError(text, kb.ErrNotProbability)
		}
		return v, nil
	}
	if strings.Contains(text, "{") {
		if table, err := syntax.ParseJSON(&syntax.File{Text: text}); err == nil && table.Kind == syntax.Table {
			return decodeFactors(fact, table)
		}
	}
	return parseFactors(fact, text, decimalComma)
}

// parseFactors parses text such as "neg:0.8, pos:0.2". An omitted factor is 1.
func parseFactors(fact *kb.Fact, text string, decimalComma bool) (value.Value, *kb.ValidationError) {
	pairs := &syntax.Node{Kind: syntax.Table}
	separators := ";；、,，"
	if decimalComma {
		separators = ";；、 "
		text = strings.ReplaceAll(text, ",", ".")
	}
	for pair := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		name, factor, given := strings.Cut(strings.ReplaceAll(pair, "：", ":"), ":")
		if !given {
			factor = "1"
		}
		pairs.Items = append(pairs.Items, &syntax.Node{Key: strings.TrimSpace(name), Text: factor})
	}
	if pairs.Items == nil {
		return value.Value{}, fact.NewValidationError(text, value.ErrNotChoice)
	}
	return decodeFactors(fact, pairs)
}

// decodeFactors converts pairs, a table from choices to certainty factors, into an answer.
func decodeFactors(fact *kb.Fact, pairs *syntax.Node) (value.Value, *kb.ValidationError) {
	given := slices.Clone(fact.PriorBelief.Items())
	seen := map[int]bool{}
	for _, pair := range pairs.Items {
		v, err := fact.HypothesisSpec().Parse(pair.Key, false)
		if err != nil {
			return v, fact.NewValidationError(pair.Key, err)
		}
		factor, validationErr := parseScalar(fact, &value.FormatSpec{Type: numberType}, pair.Text, Notation{})
		i := v.Ordinal()
		if fact.HypothesisType.Kind == value.Boolean && factor.IsConcrete() {
			i = 0
			if !v.IsTrue() {
				factor = value.Sub(value.Int(0), factor)
			}
		}
		switch {
		case validationErr != nil:
			return factor, validationErr
		case !factor.IsConcrete():
			return factor, fact.NewValidationError(pair.Text, value.ErrNotNumber)
		case seen[i]:
			return factor, fact.NewValidationError(pair.Key, kb.ErrDuplicate)
		}
		given[i] = factor
		seen[i] = true
	}
	return value.NewRawList(given), nil
}

var numberType = value.Type{Kind: value.Number}
