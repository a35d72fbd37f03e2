package value

import (
	"slices"
	"strings"
	"unicode/utf8"

	"idss/kb/catalog"
)

// MaxTextBytes is the maximum length of a text value.
const MaxTextBytes = 1 << 16

// A FormatSpec specifies how the values of a fact are parsed and formatted.
type FormatSpec struct {
	Type Type
	Unit LocalizedText
	// UnitSource, if not nil, locates the unit in a data file. Unit is then empty.
	UnitSource *UnitSource
	// Decimals is the number of decimal places displayed, if HasDecimals is true.
	Decimals    int
	HasDecimals bool
	// UsesFractions is true if a number can be written as 1/3 in any input, and is displayed so.
	UsesFractions bool
	// HypothesisType is the type of an uncertain fact's hypotheses, a choice or a Boolean, and nil
	// for other facts. If it is set, Type is a list of certainty factors or a probability.
	HypothesisType *Type
}

// HasCertaintyFactors reports whether each value is a list of certainty factors.
func (spec *FormatSpec) HasCertaintyFactors() bool {
	return spec.HypothesisType != nil && spec.Type.Kind == List
}

// ListHypotheses returns the hypothesis that each certainty factor applies to, in order.
func (spec *FormatSpec) ListHypotheses() []Value {
	if spec.HypothesisType.Kind == Boolean {
		return []Value{True}
	}
	return slices.Collect(spec.HypothesisType.Domain().Intervals.Values())
}

// IsPercent reports whether values are displayed as percentages, 0.05 as 5%.
func (spec *FormatSpec) IsPercent() bool { return spec.Unit.In(English) == "%" }

// The errors that FormatSpec.Parse returns.
var (
	ErrNotNumber           = catalog.NewError(catalog.InputNotNumber)
	ErrAmbiguousNumber     = catalog.NewError(catalog.InputAmbiguousNumber)
	ErrWrongUnit           = catalog.NewError(catalog.InputWrongUnit)
	ErrTooLong             = catalog.NewError(catalog.InputTooLong)
	ErrNotBool             = catalog.NewError(catalog.InputNotBool)
	ErrNotChoice           = catalog.NewError(catalog.InputNotChoice)
	ErrAmbiguousChoice     = catalog.NewError(catalog.InputAmbiguousChoice)
	ErrNotDate             = catalog.NewError(catalog.InputNotDate)
	ErrAmbiguousDate       = catalog.NewError(catalog.InputAmbiguousDate)
	ErrNotTime             = catalog.NewError(catalog.InputNotTime)
	ErrDurationWithoutUnit = catalog.NewError(catalog.InputDurationWithoutUnit)
	ErrAmbiguousDuration   = catalog.NewError(catalog.InputAmbiguousDuration)
	ErrNotText             = catalog.NewError(catalog.InputNotText)
	ErrNotSingleValue      = catalog.NewError(catalog.InputNotSingleValue)
)

// Parse converts text, from a prompt, a flag or a cell, to a value. If decimalComma is true,
// as in a semicolon-separated file, "1,5" is 1.5. A text value shares its memory with text.
func (spec *FormatSpec) Parse(text string, decimalComma bool) (Value, error) {
	if len(text) > MaxTextBytes {
		return Value{}, ErrTooLong
	}
	switch spec.Type.Kind {
	case Number:
		mark := DecimalPoint
		if decimalComma {
			mark = DecimalComma
		}
		if v, ok := parseSimpleDecimal(text, mark); ok {
			return v, nil
		}
		if spec.UsesFractions {
			if v, ok := parseFraction(text, mark); ok {
				return v, nil
			}
		}
		return spec.parseQuantity(text, decimalComma)
	case Choice:
		return spec.Type.Enum.parseChoice(text)
	case Boolean:
		return parseBool(text)
	case Date:
		return parseDate(cleanInput(text))
	case Text:
		return parseText(text)
	}
	return Value{}, ErrNotSingleValue
}

// cleanInput folds full-width characters in text, and trims whitespace and invisible
// characters.
func cleanInput(text string) string {
	return strings.Trim(foldWidth(text), " \t\r\n\u00a0\u202f\u200b\u200e\u200f\ufeff")
}

func parseText(text string) (Value, error) {
	if !utf8.ValidString(text) {
		return Value{}, ErrNotText
	}
	return String(strings.TrimSpace(Normalize(text))), nil
}

// parseChoice returns the choice whose name is text, or else the only one whose name, label or
// alias matches under FoldName.
func (e *Enum) parseChoice(text string) (Value, error) {
	if len(e.Options) <= 8 { // a linear search is faster than hashing
		for i := range e.Options {
			if e.Options[i].Name == text {
				return Int(int64(i)), nil
			}
		}
	}
	if v, ok := e.Lookup(strings.TrimSpace(text)); ok {
		return v, nil
	}
	switch i, ok := e.indexByFoldedName[FoldName(text)]; {
	case !ok:
		return Value{}, ErrNotChoice
	case i < 0:
		return Value{}, ErrAmbiguousChoice
	default:
		return Int(int64(i)), nil
	}
}

// parseBool parses an English or Chinese word for yes or no, first as written and then under
// FoldName.
func parseBool(text string) (Value, error) {
	for range 2 {
		switch text {
		case "true", "yes", "y", "t", "1", "是", "是的", "对", "有", "真", "✓", "√":
			return True, nil
		case "false", "no", "n", "f", "0", "否", "不", "不是", "没有", "无", "假", "✗", "×":
			return False, nil
		}
		text = FoldName(text)
	}
	return Value{}, ErrNotBool
}
