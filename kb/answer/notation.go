package answer

import (
	"idss/kb"
	"idss/kb/syntax"
	"idss/kb/value"
)

// Notation specifies how numbers are written in an input text.
type Notation struct {
	// DecimalComma is true if "1,5" means 1.5.
	DecimalComma bool
	Percent      PercentNotation
	// AllowsArithmetic is true if a number may be an expression, such as 1200*12.
	AllowsArithmetic bool
	// IgnoresFallback is true if text that matches no choice is an error even where there is a
	// fallback choice.
	IgnoresFallback bool
	// Today is the date that "today" denotes. If it is zero, relative dates are rejected.
	Today value.Value
}

// PercentNotation specifies the meaning of a number with no % sign for a fact whose unit is "%".
type PercentNotation uint8

// The notations of percentages.
const (
	AsValue      PercentNotation = iota // 5 is 500%, as in JSON
	AsPercentage                        // 5 is 5%, as in the answer to a question
	AsFraction                          // 0.05 is 5% and 5 is ambiguous, as in a flag or a cell
)

// ApplyPercentNotation returns the meaning under notation of v, which spec parsed from text.
func ApplyPercentNotation(fact *kb.Fact, spec *value.FormatSpec, v value.Value, text string, notation PercentNotation) (value.Value, *kb.ValidationError) {
	if notation == AsValue || !spec.IsPercent() || spec.Type.Kind != value.Number || !value.IsBareNumber(text) {
		return v, nil
	}
	return interpretBarePercent(fact, v, text, notation)
}

// interpretBarePercent returns the meaning under notation of v, a number that text gives without a % sign.
func interpretBarePercent(fact *kb.Fact, v value.Value, text string, notation PercentNotation) (value.Value, *kb.ValidationError) {
	if notation == AsPercentage {
		return value.Div(v, value.Int(100)), nil
	}
	if notation == AsValue || value.Compare(value.Abs.ApplyUnary(v), value.Int(1)) <= 0 {
		return v, nil
	}
	return value.Value{}, NewAmbiguousPercentError(fact, v, text)
}

// NewAmbiguousPercentError returns the error for text, whose number v could be a percentage or a fraction.
func NewAmbiguousPercentError(fact *kb.Fact, v value.Value, text string) *kb.ValidationError {
	validationErr := fact.NewValidationError(text, kb.ErrAmbiguousPercent)
	for _, percent := range []value.Value{v, value.Mul(v, value.Int(100))} {
		validationErr.Interpretations = append(validationErr.Interpretations, percent.FormatDecimal(value.SignificantDigits)+"%")
	}
	return validationErr
}

// getNotation returns the notation of a scalar in a TOML or JSON file: AsValue for a number, and
// AsFraction for a string.
func getNotation(scalar *syntax.Node) Notation {
	if scalar.Kind == syntax.String {
		return Notation{Percent: AsFraction}
	}
	return Notation{}
}
