package dmn

import (
	"fmt"
	"slices"

	"idss/kb/catalog"
)

func addNumberBuiltins() {
	addBuiltin("not(negand: boolean)", func(t *translator, arguments []expression) expression { return t.negateCondition(arguments[0]) })
	addFormula("decimal(n: number, scale: number)", "round_half_even($1, floor($2))", numberType, isTotal)
	for name, function := range map[string]string{"floor": "floor", "ceiling": "ceil"} {
		addFormula(name+"(n: number)", function+"($1)", numberType, isTotal)
		addFormula(name+"(n: number, scale: number)", function+"_to($1, $2)", numberType, isPartial)
	}
	for name, function := range map[string]string{"round up": "round_up", "round down": "round_down", "round half up": "round", "round half down": "round_half_down"} {
		addFormula(name+"(n: number)", function+"($1, 0)", numberType, isTotal)
		addFormula(name+"(n: number, scale: number)", function+"($1, $2)", numberType, isPartial)
	}
	addFormula("abs(n: number)", "abs($1)", numberType, isTotal)
	addFormula("abs(number: number)", "abs($1)", numberType, isTotal)
	addFormula("modulo(dividend: number, divisor: number)", "mod($1, $2)", numberType, isPartial)
	addFormula("sqrt(number: number)", "sqrt($1)", numberType, isPartial)
	addFormula("log(number: number)", "ln($1)", numberType, isPartial)
	addFormula("exp(number: number)", "exp($1)", numberType, isPartial)
	addFormula("odd(number: number)", "is_odd($1)", booleanType, isTotal)
	addFormula("even(number: number)", "is_even($1)", booleanType, isTotal)
	addFormula("number(from: string)", "number($1)", numberType, isPartial)
	addBuiltin("number(from: string, grouping separator: string, decimal separator: string)", convertToNumber)
	addBuiltin("is(value1, value2)", func(t *translator, arguments []expression) expression {
		if _, isComparable := t.unifyTypes(arguments[0].typ, arguments[1].typ); !isComparable && arguments[0].isStorable() && arguments[1].isStorable() {
			return newBoolean(false)
		}
		return t.testEqual(arguments[0], arguments[1])
	})
}

// convertToNumber translates number() with separators, which must be constants.
func convertToNumber(t *translator, arguments []expression) expression {
	text, grouping, decimal := arguments[0], arguments[1], arguments[2]
	if !grouping.isConstant && !grouping.isNull() || !decimal.isConstant && !decimal.isNull() {
		fail(catalog.DMNWrongArguments.Fill("number"))
	}
	isValid := slices.Contains([]string{"", " ", ",", "."}, grouping.literal) && slices.Contains([]string{"", ",", "."}, decimal.literal)
	if !isValid || grouping.literal != "" && grouping.literal == decimal.literal {
		return nullExpression
	}
	code := text.code
	if grouping.literal != "" {
		code = fmt.Sprintf("replace(%s, '[%s]', '')", code, grouping.literal)
	}
	if decimal.literal == "," {
		code = fmt.Sprintf("replace(%s, ',', '.')", code)
	}
	return newStrictResult(newAtom("number(%s)", code), numberType, text).withFailure()
}
