package answer

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/width"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/value"
)

// The limits of a typed expression.
const maxExpressionLength, maxExpressionDepth = 500, 20

// The reasons that a typed expression is rejected.
var (
	ErrDateOrRange         = catalog.NewError(catalog.InputDateOrRange)
	ErrMalformedExpression = catalog.NewError(catalog.InputMalformedSum)
	ErrDivisionByZero      = catalog.NewError(catalog.InputDivisionByZero)
	ErrExpressionLimit     = catalog.NewError(catalog.InputExpressionLimit)
	ErrMixedTerms          = catalog.NewError(catalog.InputMixedTerms)
	ErrAddedPercentage     = catalog.NewError(catalog.InputAddedPercentage)
	ErrUnitProduct         = catalog.NewError(catalog.InputUnitProduct)
	ErrAccountingTerm      = catalog.NewError(catalog.InputAccountingTerm)
)

var dayOffsets = map[string]int64{"yesterday": -1, "today": 0, "tomorrow": 1, "昨天": -1, "今天": 0, "明天": 1}

var getOperatorReplacer = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("×", "*", "✕", "*", " x ", " * ", "÷", "/", "−", "-")
})

// getDateOrRangePattern matches an expression that contains a date, or whose only operator is a
// minus sign without a space on both sides.
var getDateOrRangePattern = sync.OnceValue(func() *regexp.Regexp {
	const date = `\b(\d{4}-\d\d?-\d\d?|\d{4}/\d\d?/\d\d?|\d\d?/\d\d?/\d{2,4}|\d\d?-\d\d?-\d{4})\b`
	const numberRange = `^[^+*/]*([^ (+*/-]-|[^ (+*/-] +-[^ +*/])[^+*/]*$`
	return regexp.MustCompile(date + `|` + numberRange)
})

// parseLiteralOrExpression parses text as a literal in the format spec, or else as a relative date
// or an expression if notation allows that. isComputed is true for an expression.
func parseLiteralOrExpression(fact *kb.Fact, spec *value.FormatSpec, text string, notation Notation) (v value.Value, isComputed bool, _ *kb.ValidationError) {
	v, err := spec.Parse(text, notation.DecimalComma)
	if err == nil {
		v, validationErr := ApplyPercentNotation(fact, spec, v, text, notation.Percent)
		return v, false, validationErr
	}
	folded := strings.TrimSpace(getOperatorReplacer().Replace(strings.ToLower(width.Fold.String(text))))
	offset, isRelativeDate := dayOffsets[folded]
	switch {
	case spec.Type.Kind == value.Date && isRelativeDate && !notation.Today.IsZero():
		return value.Add(notation.Today, value.Int(offset)), false, nil
	case spec.Type.Kind == value.Number && notation.AllowsArithmetic && strings.ContainsAny(strings.TrimLeft(folded, "+-"), "=+-*/"):
		parser := expressionParser{fact: fact, spec: spec, notation: notation, source: text, rest: folded}
		v, validationErr := parser.evaluate()
		return v, true, validationErr
	}
	return v, false, fact.NewValidationError(text, err)
}

// evaluate returns the value of the whole expression, in the unit of the fact.
func (p *expressionParser) evaluate() (value.Value, *kb.ValidationError) {
	isExplicit := p.acceptOperator("=") != 0
	switch {
	case utf8.RuneCountInString(p.rest) > maxExpressionLength:
		return value.Value{}, p.newError(ErrExpressionLimit)
	case !isExplicit && getDateOrRangePattern().MatchString(p.rest):
		return value.Value{}, p.newError(ErrDateOrRange)
	}
	result, validationErr := p.parseSum(0)
	switch {
	case validationErr != nil:
		return value.Value{}, validationErr
	case p.rest != "":
		return value.Value{}, p.newError(ErrMalformedExpression)
	}
	return p.convertToFactUnit(result)
}
