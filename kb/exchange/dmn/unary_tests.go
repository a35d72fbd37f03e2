package dmn

import (
	"slices"

	"idss/kb/exchange/feel"
)

// applyTests returns whether subject passes tests, which is a feel.Tests.
func (t *translator) applyTests(subject expression, tests *feel.Node, s *scope) expression {
	if tests.Kind != feel.Tests {
		return t.translate(tests, s) // which is in another language
	}
	if tests.Args == nil {
		return newBoolean(true)
	}
	var results []expression
	for _, test := range tests.Args {
		operand := t.translate(test, s.bind("?", subject))
		readsSubject := test.Contains(func(node *feel.Node) bool {
			return node.Kind == feel.Name && (node.Text == "?" || node.Text == s.inputVariable)
		})
		// In Camunda 8, a cell can also be a condition that names its input.
		isCondition := readsSubject || !operand.isConstant && subject.typ.isScalar() && subject.typ.kind != booleanKind
		if isCondition && operand.typ.kind == booleanKind {
			results = append(results, operand)
		} else {
			results = append(results, t.applyTest(subject, operand))
		}
	}
	if tests.Text == "not" {
		return t.negateCondition(t.joinConditions("or", results))
	}
	return t.joinConditions("or", results)
}

// applyTest returns whether subject is in the range or the list test, or else equals it.
func (t *translator) applyTest(subject, test expression) expression {
	var results []expression
	switch {
	case test.typ.kind == rangeKind:
		for _, b := range test.bounds {
			results = append(results, t.applyOperator(subject, b.operator, b.expression))
		}
		return t.joinConditions("and", results)
	case test.typ.kind != listKind || getListDepth(subject.typ) >= getListDepth(test.typ) && test.code != "":
		return t.testEqual(subject, test)
	case test.items == nil:
		return t.testMembership(subject, test)
	}
	for _, item := range test.items {
		if _, isComparable := t.unifyTypes(subject.typ, item.typ); isComparable || item.typ.kind == rangeKind {
			results = append(results, t.applyTest(subject, item))
		}
	}
	return t.joinConditions("or", results)
}

func getListDepth(typ *dataType) int {
	if typ.kind != listKind {
		return 0
	}
	return 1 + getListDepth(typ.item.dataType)
}

// testMembership returns whether list has an item that equals subject.
func (t *translator) testMembership(subject, list expression) expression {
	if _, isComparable := t.unifyTypes(subject.typ, list.typ.item.dataType); !isComparable {
		requireStorable(subject.typ)
		requireStorable(list.typ)
		return newBoolean(false)
	}
	if subject.typ.isScalar() && !subject.mayBeNull() && !list.mayBeNull() && list.typ.item.kind != nullKind {
		return expression{fragment: joinFragments(subject.fragment, "in", list.fragment, comparisonPrecedence), typ: booleanType}
	}
	return t.applyPredicate("any", list, "item", booleanType, func(item expression) expression { return t.testEqual(item, subject) })
}

// testInstance returns whether e is a value of the type called typeName.
func (t *translator) testInstance(e expression, typeName string, s *scope) expression {
	target := t.resolveType(s.model, typeName, nil)
	if typeName == "context" {
		target = &dataType{kind: contextKind}
	}
	if e.typ.kind == unknownKind {
		requireStorable(e.typ)
	}
	if target.kind == unsupportedKind {
		requireStorable(target)
	}
	if !conformsTo(e.typ, target) {
		return newBoolean(false)
	}
	return t.negateCondition(t.testNull(e))
}

func conformsTo(actual, target *dataType) bool {
	switch {
	case target.kind == unknownKind || actual.kind == nullKind:
		return true
	case actual.kind != target.kind:
		return false
	case actual.kind == listKind:
		return conformsTo(actual.item.dataType, target.item.dataType)
	}
	return !slices.ContainsFunc(target.fields, func(field member) bool {
		own, exists := actual.findField(field.name)
		return !exists || !conformsTo(own.dataType, field.dataType)
	})
}
