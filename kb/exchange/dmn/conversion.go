package dmn

import "idss/kb/catalog"

// unifyOperands converts operands to one type, which it returns.
func (t *translator) unifyOperands(operands ...expression) ([]expression, *dataType) {
	common := nullType
	for _, operand := range operands {
		operand.requireCode()
		unified, isUnified := t.unifyTypes(common, operand.typ)
		if !isUnified {
			failMismatch(operand.typ, common)
		}
		common = unified
	}
	converted := make([]expression, len(operands))
	for i, operand := range operands {
		converted[i] = t.convertLayout(operand, common)
	}
	return converted, common
}

func failMismatch(actual, expected *dataType) {
	for _, typ := range []*dataType{actual, expected} {
		if typ.kind == unknownKind || typ.kind == unsupportedKind {
			requireStorable(typ)
		}
	}
	fail(catalog.DMNTypeMismatch.Fill(actual.String(), expected.String()))
}

// convertLayout returns e with the order of fields of target, and with record values where target has them.
func (t *translator) convertLayout(e expression, target *dataType) expression {
	if hasSameLayout(e.typ, target) {
		return e
	}
	if e.typ.kind == listKind {
		return t.mapList(e, "item", func(item expression) expression { return t.convertLayout(item, target.item.dataType) })
	}
	var entries []entry
	for _, field := range target.fields {
		entries = append(entries, entry{field.name, t.convertLayout(t.readField(e, field.name), field.dataType)})
	}
	converted := newContext(entries)
	if !e.mayBeNull() {
		return converted
	}
	return newConditional(newAtom("applies(%s)", e.toOptional().code), converted, nullExpression, converted.typ)
}

// newConditional returns the conditional of the type typ, which both branches must have.
func newConditional(condition fragment, then, otherwise expression, typ *dataType) expression {
	code := "if " + condition.asOperand(orPrecedence) + " then " + then.asOperand(orPrecedence) + " else " + otherwise.code
	return expression{fragment: fragment{code, conditionalPrecedence}, typ: typ, mayBeNA: then.mayBeNA || otherwise.mayBeNA, mayFail: then.mayFail || otherwise.mayFail}
}

// coerceToType returns e as a value of the kind of target. Like FEEL, it converts between an item and a
// list of one item.
func (t *translator) coerceToType(e expression, target *dataType) expression {
	t.inferType(e.typ, target)
	switch {
	case e.isNull() || target.kind == unknownKind:
		return e
	case e.typ.kind == target.kind:
		t.requireConformingParts(e.typ, target)
		return e
	case e.typ.kind == unsupportedKind:
		requireStorable(e.typ)
	case target.kind == listKind && e.typ.kind != unknownKind:
		list := t.newList([]expression{t.coerceToType(e, target.item.dataType)})
		if e.mayBeNull() {
			return newConditional(newAtom("applies(%s)", e.toOptional().code), list, nullExpression, list.typ)
		}
		return list
	case e.typ.kind == listKind:
		only := newStrictResult(t.callHelper("only_item", e), e.typ.item.dataType, e)
		only.mayBeNA = true
		return t.coerceToType(only, target)
	}
	failMismatch(e.typ, target)
	return e
}

// requireConformingParts fails if an item or a field of actual has another kind than expected declares.
func (t *translator) requireConformingParts(actual, expected *dataType) {
	t.inferType(actual, expected)
	isComparable := func(typ *dataType) bool { return typ.kind > nullKind && !typ.isTransient() }
	switch {
	case !isComparable(actual) || !isComparable(expected):
	case actual.kind != expected.kind:
		failMismatch(actual, expected)
	case actual.kind == listKind:
		t.requireConformingParts(actual.item.dataType, expected.item.dataType)
	}
	for _, field := range expected.fields {
		if own, exists := actual.findField(field.name); exists {
			t.requireConformingParts(own.dataType, field.dataType)
		}
	}
}

// anyListType stands for a list of any items in a call of coerceToType.
var anyListType = newNonNullListType(&dataType{})
