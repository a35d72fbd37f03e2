package dmn

import (
	"slices"
	"strings"
)

// applyOperator returns "a operator b".
func (t *translator) applyOperator(a expression, operator string, b expression) expression {
	switch operator {
	case "and", "or":
		return t.applyLogic(a, operator, b)
	case "=":
		return t.testEqual(a, b)
	case "!=":
		return t.negateCondition(t.testEqual(a, b))
	case "<", "<=", ">", ">=":
		return t.applyOrdering(a, operator, b)
	}
	return t.applyArithmetic(a, operator, b)
}

// applyLogic applies "and" or "or". An error behaves in them as null does in FEEL's three-valued logic.
func (t *translator) applyLogic(a expression, operator string, b expression) expression {
	level := andPrecedence
	if operator == "or" {
		level = orPrecedence
	}
	a, b = t.coerceToType(a, booleanType), t.coerceToType(b, booleanType)
	return expression{
		fragment:  joinFragments(a.toRequired().fragment, operator, b.toRequired().fragment, level),
		condition: joinFragments(a.toCondition(), operator, b.toCondition(), level),
		typ:       booleanType, mayFail: a.mayBeNull() || b.mayBeNull(),
	}
}

// joinConditions applies operator, "and" or "or", to all of operands.
func (t *translator) joinConditions(operator string, operands []expression) expression {
	if len(operands) == 0 {
		return newBoolean(operator == "and")
	}
	joined := operands[0]
	for _, operand := range operands[1:] {
		joined = t.applyLogic(joined, operator, operand)
	}
	return joined
}

func (t *translator) negateCondition(e expression) expression {
	e = t.coerceToType(e, booleanType)
	if operand, isNegated := strings.CutPrefix(e.code, "not "); isNegated && e.precedence == notPrecedence && !e.mayBeNull() {
		return expression{fragment: fragment{operand, atomPrecedence}, typ: booleanType}
	}
	return newStrictResult(fragment{"not " + e.toRequired().asOperand(atomPrecedence), notPrecedence}, booleanType, e)
}

// testEqual returns "a = b", which is never null: null equals itself and nothing else.
func (t *translator) testEqual(a, b expression) expression {
	switch {
	case a.isNull():
		return t.testNull(b)
	case b.isNull():
		return t.testNull(a)
	case a.isConstant && !b.isConstant:
		return t.testEqual(b, a)
	case !b.isConstant || b.typ.kind != stringKind:
	case !slices.Contains(listChoices(a.typ), b.literal):
		t.allowOtherValues(a.typ)
	case a.question != "":
		a.fragment = newAtom("%s", a.question)
	}
	if haveDifferentKeys(a.typ, b.typ) {
		return t.applyLogic(t.testNull(a), "and", t.testNull(b))
	}
	operands, common := t.unifyOperands(a, b)
	common = withoutFrames(common)
	a, b = t.convertLayout(operands[0], common).toOptional(), t.convertLayout(operands[1], common).toOptional()
	if a.mayBeNA && b.mayBeNA {
		return expression{fragment: t.callHelper("are_equal", a, b), typ: booleanType}
	}
	return expression{fragment: joinFragments(a.fragment, "=", b.fragment, comparisonPrecedence), typ: booleanType}
}

// haveDifferentKeys reports whether a and b are contexts that cannot be equal.
func haveDifferentKeys(a, b *dataType) bool {
	isMissing := func(field member) bool {
		_, exists := b.findField(field.name)
		return !exists
	}
	areKnownContexts := a.kind == contextKind && b.kind == contextKind && !a.isInferred && !b.isInferred
	return areKnownContexts && (len(a.fields) != len(b.fields) || slices.ContainsFunc(a.fields, isMissing))
}

// applyOrdering applies an ordering operator, which is null if an operand is.
func (t *translator) applyOrdering(a expression, operator string, b expression) expression {
	if a.typ.kind == listKind {
		a = t.coerceToType(a, b.typ)
	}
	if b.typ.kind == listKind {
		b = t.coerceToType(b, a.typ)
	}
	_, common := t.unifyOperands(a, b)
	if common.kind == listKind || common.kind == contextKind || common.kind == booleanKind {
		failMismatch(common, numberType)
	}
	result := newStrictResult(joinFragments(a.toRequired().fragment, operator, b.toRequired().fragment, comparisonPrecedence), booleanType, a, b)
	if !result.isNull() {
		result.condition = joinFragments(a.toOptional().fragment, operator, b.toOptional().fragment, comparisonPrecedence)
	}
	return result
}

// applyArithmetic applies one of + - * / and **.
func (t *translator) applyArithmetic(a expression, operator string, b expression) expression {
	if a.isNull() || b.isNull() {
		return nullExpression
	}
	isAdditive := operator == "+" || operator == "-"
	if isAdditive && a.typ.kind != numberKind && b.typ.kind != numberKind {
		if sum, isDefined := t.addNonNumbers(a, operator, b); isDefined {
			return sum
		}
	}
	if operator == "*" && b.typ.isDuration() {
		a, b = b, a
	}
	switch {
	case operator == "*" && a.typ.isDuration() && b.isConstant && b.typ.kind == numberKind && !strings.Contains(b.literal, "."):
		return newStrictResult(joinFragments(a.fragment, operator, b.fragment, productPrecedence), a.typ, a)
	case operator == "/" && a.typ.isDuration() && a.typ.kind == b.typ.kind:
		a.typ, b.typ = numberType, numberType
	}
	a, b = t.coerceToType(a, numberType), t.coerceToType(b, numberType)
	switch operator {
	case "*":
		return newStrictResult(joinFragments(a.fragment, operator, b.fragment, productPrecedence), numberType, a, b)
	case "/":
		quotient := newStrictResult(joinFragments(a.fragment, operator, b.fragment, productPrecedence), numberType, a, b)
		quotient.mayFail = quotient.mayFail || !b.isConstant || strings.Trim(b.literal, "-0.") == ""
		return quotient
	case "**":
		return newStrictResult(joinFragments(a.fragment, "^", b.fragment, powerPrecedence), numberType, a, b).withFailure()
	}
	return newStrictResult(joinFragments(a.fragment, operator, b.fragment, sumPrecedence), numberType, a, b)
}

// addNonNumbers adds or subtracts strings, dates and durations. isDefined is false for other operands.
func (t *translator) addNonNumbers(a expression, operator string, b expression) (sum expression, isDefined bool) {
	if operator == "+" && a.typ.isDuration() {
		a, b = b, a
	}
	if b.typ.isDuration() {
		t.inferType(a.typ, dateType)
	}
	resultType := a.typ
	switch {
	case operator == "+" && (a.typ.kind == stringKind || b.typ.kind == stringKind):
		a, b = t.coerceToType(a, stringType), t.coerceToType(b, stringType)
		resultType = stringType
	case a.typ.kind == dateKind && b.typ.kind == monthsKind:
		return newStrictResult(newAtom("add_months(%s, %s%s)", a.code, strings.Trim(operator, "+"), b.asOperand(atomPrecedence)), dateType, a, b), true
	case a.typ.kind == dateKind && b.typ.kind == daysKind:
		resultType = dateType
	case operator == "-" && (a.typ.kind == dateKind || b.typ.kind == dateKind):
		a, b = t.coerceToType(a, dateType), t.coerceToType(b, dateType)
		resultType = daysType
	case a.typ.kind == unknownKind && b.typ.kind == unknownKind && operator == "+":
		requireStorable(a.typ)
	case !a.typ.isDuration() || a.typ.kind != b.typ.kind:
		return expression{}, false
	}
	return newStrictResult(joinFragments(a.fragment, operator, b.fragment, sumPrecedence), resultType, a, b), true
}

func (t *translator) negateNumber(e expression) expression {
	if !e.typ.isDuration() {
		e = t.coerceToType(e, numberType)
	}
	if e.isConstant && !strings.HasPrefix(e.literal, "-") {
		return newConstant(e.typ, "-"+e.literal)
	}
	return newStrictResult(fragment{"-" + e.asOperand(atomPrecedence), negationPrecedence}, e.typ, e)
}
