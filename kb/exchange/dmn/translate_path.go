package dmn

import (
	"slices"
	"strconv"
	"strings"

	"idss/kb/exchange/feel"
)

func (t *translator) translatePath(node *feel.Node, s *scope) expression {
	owner := t.translate(node.Args[0], s)
	if owner.namespace != nil {
		return t.resolveName(node.Text, t.newModelScope(owner.namespace, s.instance))
	}
	return t.readField(owner, node.Text)
}

// readField returns owner.name, where owner is a context, a list of contexts, a date or a duration.
func (t *translator) readField(owner expression, name string) expression {
	if index := slices.IndexFunc(owner.entries, func(field entry) bool { return field.name == name }); index >= 0 {
		return owner.entries[index].expression
	}
	if owner.isStaticList() {
		var fields []expression
		for _, item := range owner.items {
			fields = append(fields, t.readField(item, name))
		}
		return t.newList(fields)
	}
	t.inferType(owner.typ, &dataType{kind: contextKind})
	switch owner.typ.kind {
	case nullKind:
		return nullExpression
	case listKind:
		return t.mapList(owner, "item", func(item expression) expression { return t.readField(item, name) })
	case contextKind:
		return t.readContextField(owner, name)
	}
	return t.readProperty(owner, name)
}

// readContextField is readField for a context that is not a literal. It adds the field to an inferred type.
func (t *translator) readContextField(owner expression, name string) expression {
	field, exists := owner.typ.findField(name)
	if head, tail, hasDot := strings.Cut(name, "."); !exists && hasDot { // the parser matched a name that is declared elsewhere
		return t.readField(t.readField(owner, head), tail)
	}
	if !exists && owner.typ.isInferred {
		field = member{name: name, dataType: &dataType{}}
		owner.typ.fields = append(owner.typ.fields, field)
		t.needsAnotherPass = true
	} else if !exists {
		return nullExpression
	}
	result := expression{fragment: newAtom("%s.%s", owner.asOperand(atomPrecedence), quoteName(name)), typ: field.dataType, mayBeNA: field.mayBeNull || field.isNullable}
	if owner.typ.isFrame {
		result = t.readQuestion(result.code, field.dataType)
	}
	result.mayBeNA = result.mayBeNA || owner.mayBeNA
	result.mayFail = owner.mayBeNull()
	return result
}

// translateFilter translates list[selector], where the selector is an index or a condition.
func (t *translator) translateFilter(node *feel.Node, s *scope) expression {
	list := t.translate(node.Args[0], s)
	t.inferType(list.typ, anyListType)
	if list.isNull() {
		return nullExpression
	}
	list = t.coerceToType(list, anyListType)
	if selected, isKnown := selectConstantItem(list, node.Args[1]); isKnown {
		return selected
	}
	var index expression
	filtered := t.applyPredicate("where", list, "item", list.typ, func(item expression) expression {
		selector := t.translate(node.Args[1], s.withLocal("item", item).withImplicitContext(item))
		if selector.typ.kind == unknownKind {
			t.inferType(selector.typ, numberType)
		}
		if selector.typ.kind != numberKind {
			return t.asCondition(selector)
		}
		index = selector
		return newBoolean(true)
	})
	if index.typ == nil {
		return filtered
	}
	selected := newStrictResult(newAtom("%s[%s]", list.asOperand(atomPrecedence), index.code), list.typ.item.dataType, list, index)
	selected.mayBeNA = list.typ.item.mayBeNull
	return selected.withFailure()
}

// selectConstantItem returns list[selector] if that needs no formula: the selector is a whole number,
// and is 0 or selects from a literal that has no code.
func selectConstantItem(list expression, selector *feel.Node) (selected expression, isKnown bool) {
	isFromEnd := selector.Kind == feel.Negate
	if isFromEnd {
		selector = selector.Args[0]
	}
	position, err := strconv.Atoi(selector.Text)
	switch {
	case selector.Kind != feel.Number || err != nil || position != 0 && !list.isStaticList():
		return expression{}, false
	case position == 0 || position > len(list.items):
		return nullExpression, true
	case isFromEnd:
		return list.items[len(list.items)-position], true
	}
	return list.items[position-1], true
}

// isStaticList reports whether e is a list literal whose items have no common type, or no code.
func (e expression) isStaticList() bool { return e.code == "" && e.items != nil }
