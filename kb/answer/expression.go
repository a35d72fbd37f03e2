package answer

import (
	"strings"

	"idss/kb"
	"idss/kb/value"
)

// An expressionParser evaluates typed arithmetic by recursive descent. Its operands are whatever
// spec parses, such as "1,200" or "2 years", which the formula grammar does not allow.
type expressionParser struct {
	fact     *kb.Fact
	spec     *value.FormatSpec
	notation Notation
	// source is the text as typed, and rest is the unconsumed part of its normalized form.
	source, rest string
	// hasDivision is true once a quotient has been parsed.
	hasDivision bool
}

// An operand is the value of a subexpression, and the way that it was written.
type operand struct {
	value value.Value
	kind  operandKind
}

type operandKind uint8

const (
	plainNumber operandKind = iota
	percentage
	quantity // converted to the unit of the fact
)

func (p *expressionParser) newError(reason error) *kb.ValidationError {
	return p.fact.NewValidationError(p.source, reason)
}

// acceptOperator consumes and returns the next byte if it is one of operators, and otherwise returns 0.
func (p *expressionParser) acceptOperator(operators string) byte {
	p.rest = strings.TrimSpace(p.rest)
	if p.rest == "" || strings.IndexByte(operators, p.rest[0]) < 0 {
		return 0
	}
	operator := p.rest[0]
	p.rest = p.rest[1:]
	return operator
}

// parseSum parses a sum inside depth pairs of parentheses.
func (p *expressionParser) parseSum(depth int) (operand, *kb.ValidationError) {
	sum, validationErr := p.parseProduct(depth)
	for validationErr == nil {
		operator := p.acceptOperator("+-")
		if operator == 0 {
			break
		}
		term, termErr := p.parseProduct(depth)
		if termErr != nil {
			return term, termErr
		}
		if operator == '-' {
			term.value = value.Sub(value.Int(0), term.value)
		}
		sum, validationErr = p.addTerms(sum, term, depth)
	}
	return sum, validationErr
}

func (p *expressionParser) parseProduct(depth int) (operand, *kb.ValidationError) {
	product, validationErr := p.parseSignedFactor(depth)
	for validationErr == nil {
		operator := p.acceptOperator("*/")
		if operator == 0 {
			break
		}
		factor, factorErr := p.parseSignedFactor(depth)
		if factorErr != nil {
			return factor, factorErr
		}
		p.hasDivision = p.hasDivision || operator == '/'
		product, validationErr = p.multiplyFactors(product, factor, operator == '/')
	}
	return product, validationErr
}

func (p *expressionParser) parseSignedFactor(depth int) (operand, *kb.ValidationError) {
	sign := p.acceptOperator("+-")
	factor, validationErr := p.parseFactor(depth)
	if validationErr == nil && sign == '-' {
		factor.value = value.Sub(value.Int(0), factor.value)
	}
	return factor, validationErr
}

// parseFactor parses a literal or a parenthesized sum.
func (p *expressionParser) parseFactor(depth int) (operand, *kb.ValidationError) {
	if p.acceptOperator("(") == 0 {
		return p.parseLiteral()
	}
	if depth == maxExpressionDepth {
		return operand{}, p.newError(ErrExpressionLimit)
	}
	if inner, _, isClosed := strings.Cut(p.rest, ")"); isClosed && inner != "" && !strings.ContainsAny(inner, "+-*/(") {
		return operand{}, p.newError(ErrAccountingTerm)
	}
	sum, validationErr := p.parseSum(depth + 1)
	if validationErr == nil && p.acceptOperator(")") == 0 {
		return sum, p.newError(ErrMalformedExpression)
	}
	return sum, validationErr
}

// findOperator returns the index of the first operator or parenthesis in text, or len(text).
func findOperator(text string) int { return strings.IndexAny(text+")", "+-*/()") }

// parseLiteral parses the next literal, which may contain one sign, as 4e-7 and "5 EUR/month" do.
func (p *expressionParser) parseLiteral() (operand, *kb.ValidationError) {
	end := findOperator(p.rest)
	if end == 0 {
		return operand{}, p.newError(ErrMalformedExpression)
	}
	if end+1 < len(p.rest) && strings.ContainsAny(p.rest[end:end+1], "+-/") && p.rest[end+1] != ' ' {
		extendedEnd := end + 1 + findOperator(p.rest[end+1:])
		if _, err := p.spec.Parse(p.rest[:extendedEnd], false); err == nil {
			end = extendedEnd
		}
	}
	literal := strings.TrimSpace(p.rest[:end])
	p.rest = p.rest[end:]
	v, err := p.spec.Parse(literal, false)
	if err != nil {
		return operand{}, p.fact.NewValidationError(literal, err)
	}
	return operand{v, classifyLiteral(literal, v)}, nil
}

// classifyLiteral returns the kind of literal, whose value in the unit of the fact is v.
func classifyLiteral(literal string, v value.Value) operandKind {
	unitless, err := (&value.FormatSpec{Type: numberType}).Parse(literal, false)
	switch {
	case err != nil || !value.Equal(unitless, v):
		return quantity
	case strings.ContainsAny(literal, "%‰") || strings.HasSuffix(literal, "cent") || strings.Contains(literal, "百分之"):
		return percentage
	}
	return plainNumber
}

// addTerms returns a+b. It rejects a sum of different kinds that has two plausible values.
func (p *expressionParser) addTerms(a, b operand, depth int) (operand, *kb.ValidationError) {
	if a.kind > b.kind {
		a, b = b, a
	}
	_, hasMultiplier := value.ParseUnit(p.spec.Unit).Multiplier()
	kind := b.kind
	switch {
	case a.kind == b.kind:
	case p.spec.IsPercent() && depth == 0:
		converted, validationErr := p.convertToFactUnit(a)
		if validationErr != nil {
			return a, validationErr
		}
		a.value = converted
	case p.spec.IsPercent(), b.kind == quantity && hasMultiplier: // in 万元, the 5000 of 3万+5000 could be 元 or 万元
		return a, p.newError(ErrMixedTerms)
	case a.kind == percentage, b.kind == percentage && value.Compare(value.Abs.ApplyUnary(a.value), value.Int(1)) > 0:
		return a, p.newError(ErrAddedPercentage)
	}
	return p.checkMagnitude(operand{value.Add(a.value, b.value), kind})
}

// multiplyFactors returns a*b, or a/b if isDivision is true.
func (p *expressionParser) multiplyFactors(a, b operand, isDivision bool) (operand, *kb.ValidationError) {
	kind := max(a.kind, b.kind)
	if kind == percentage && a.kind != b.kind && !p.spec.IsPercent() { // 10% of 500 is a plain number
		kind = plainNumber
	}
	switch {
	case b.kind == quantity && (isDivision || a.kind == quantity):
		return a, p.newError(ErrUnitProduct)
	case !isDivision:
		return p.checkMagnitude(operand{value.Mul(a.value, b.value), kind})
	case value.Equal(b.value, value.Int(0)):
		return a, p.newError(ErrDivisionByZero)
	}
	return p.checkMagnitude(operand{value.Div(a.value, b.value), kind})
}

// checkMagnitude returns result, with an error if it has overflowed or has too many digits.
func (p *expressionParser) checkMagnitude(result operand) (operand, *kb.ValidationError) {
	if !result.value.IsConcrete() || len(numberType.Format(result.value)) > value.MaxDigits {
		return result, p.newError(ErrExpressionLimit)
	}
	return result, nil
}

// convertToFactUnit applies the percent notation to result if that is a plain number.
func (p *expressionParser) convertToFactUnit(result operand) (value.Value, *kb.ValidationError) {
	if result.kind != plainNumber || !p.spec.IsPercent() {
		return result.value, nil
	}
	if p.hasDivision && p.notation.Percent == AsPercentage { // 750/1000 is a ratio, but 12/2 is half of a rate
		return value.Value{}, NewAmbiguousPercentError(p.fact, result.value, p.source)
	}
	return interpretBarePercent(p.fact, result.value, p.source, p.notation.Percent)
}
