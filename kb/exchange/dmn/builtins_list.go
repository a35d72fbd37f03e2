package dmn

import (
	"cmp"
	"slices"
	"strconv"

	"idss/kb/catalog"
	"idss/kb/exchange/feel"
)

func addListBuiltins() {
	addBuiltin("count(list: list)", func(_ *translator, arguments []expression) expression {
		if arguments[0].isStaticList() {
			return newConstant(numberType, strconv.Itoa(len(arguments[0].items)))
		}
		return newStrictResult(newAtom("count(%s)", arguments[0].code), numberType, arguments[0])
	})
	addFormula("sublist(list: list, start position: number)", "items_from($1, $2)", nil, isPartial)
	addFormula("sublist(list: list, start position: number, length: number)", "sublist($1, $2, $3)", nil, isPartial)
	addFormula("remove(list: list, position: number)", "without_item($1, $2)", nil, isPartial)
	addFormula("reverse(list: list)", "reverse($1)", nil, isTotal)
	addBuiltin("insert before(list: list, position: number, newItem)", func(t *translator, arguments []expression) expression {
		return t.spliceItem(arguments, 0)
	})
	addBuiltin("list replace(list: list, position: number, newItem)", func(t *translator, arguments []expression) expression {
		return t.spliceItem(arguments, 1)
	})
	addBuiltin("append(list: list, item...)", func(t *translator, arguments []expression) expression {
		return t.concatenate([]expression{arguments[0], t.newList(arguments[1:])})
	})
	addBuiltin("concatenate(list: list...)", (*translator).concatenate)
	addBuiltin("union(list: list...)", func(t *translator, arguments []expression) expression {
		return t.removeDuplicates(t.concatenate(arguments))
	})
	addBuiltin("distinct values(list: list)", func(t *translator, arguments []expression) expression { return t.removeDuplicates(arguments[0]) })
	addBuiltin("list contains(list: list, element)", func(t *translator, arguments []expression) expression {
		if arguments[0].isNull() {
			return nullExpression
		}
		return t.testMembership(arguments[1], arguments[0])
	})
	addBuiltin("index of(list: list, match)", findIndexes)
	addBuiltin("sort(list: list)", sortList)
	addBuiltin("sort(list: list, precedes)", sortList)
	addFormula("is empty(list: list)", "(count($1) = 0)", booleanType, isTotal)
	builtins["flatten"] = nil // see callBuiltin
}

func addAggregateBuiltins() {
	addAggregate("sum", "numbers", "sum_of($1)", numberType)
	addAggregate("product", "numbers", "product_of($1)", numberType)
	addAggregate("mean", "numbers", "mean($1)", numberType)
	addAggregate("median", "numbers", "median($1)", numberType)
	addAggregate("stddev", "numbers", "stdev($1)", numberType)
	addAggregate("mode", "numbers", "modes($1)", newNonNullListType(numberType))
	addAggregate("min", "list", "min($1)", nil)
	addAggregate("max", "list", "max($1)", nil)
	for _, name := range []string{"all", "and"} {
		addAggregate(name, "booleans", "all($1, required(it))", booleanType)
	}
	for _, name := range []string{"any", "or"} {
		addAggregate(name, "booleans", "any($1, required(it))", booleanType)
	}
}

// addAggregate adds a function that takes a list of the type called listTypeName, or its items as
// arguments. A nil resultType stands for that of the items.
func addAggregate(name, listTypeName, template string, resultType *dataType) {
	addBuiltin(name+"(list...)", func(t *translator, arguments []expression) expression {
		list := arguments[0]
		if len(arguments) > 1 {
			operands, _ := t.unifyOperands(arguments...)
			list = t.newList(operands)
		}
		list = t.coerceToType(list, parameterTypes[listTypeName])
		if list.isNull() {
			return nullExpression
		}
		result := newStrictResult(t.fillTemplate(template, list), cmp.Or(resultType, list.typ.item.dataType), list)
		if len(list.items) > 1 && !list.typ.item.mayBeNull {
			return result
		}
		return result.withFailure()
	})
}

func (t *translator) concatenate(lists []expression) expression {
	if slices.ContainsFunc(lists, expression.isNull) {
		return nullExpression
	}
	operands, _ := t.unifyOperands(lists...)
	if len(operands) == 1 {
		return operands[0]
	}
	return flattenOnce(t.newList(operands))
}

// spliceItem translates a call with a list, a position and an item, which replaces removedCount items.
func (t *translator) spliceItem(arguments []expression, removedCount int) expression {
	lists, typ := t.unifyOperands(arguments[0], t.newList(arguments[2:]))
	count := newConstant(numberType, strconv.Itoa(removedCount))
	return newStrictResult(t.callHelper("splice", lists[0], arguments[1], count, lists[1]), typ, lists[0], arguments[1]).withFailure()
}

func (t *translator) removeDuplicates(list expression) expression {
	switch {
	case list.isNull() || list.typ.item.kind == nullKind:
		return list
	case list.typ.item.isScalar():
		return newStrictResult(newAtom("distinct(%s)", list.code), list.typ, list)
	}
	list = t.convertLayout(list, withoutFrames(list.typ))
	return newStrictResult(t.callHelper("distinct_items", list), list.typ, list)
}

func findIndexes(t *translator, arguments []expression) expression {
	if arguments[0].isNull() {
		return nullExpression
	}
	return t.applyPredicate("indexes", arguments[0], "item", newNonNullListType(numberType), func(item expression) expression {
		return t.testEqual(item, arguments[1])
	})
}

// flatten translates flatten(argument). It flattens each part of a list literal, an append or a
// concatenation by itself, so those may mix lists with other items.
func (t *translator) flatten(argument *feel.Node, s *scope) expression {
	isCall := argument.Kind == feel.Call && argument.Names == nil && argument.Args[0].Kind == feel.Name
	if isCall && len(argument.Args) > 1 && (argument.Args[0].Text == "append" || argument.Args[0].Text == "concatenate") {
		return t.flattenValue(expression{typ: anyListType, items: t.translateAll(argument.Args[1:], s)})
	}
	list := t.coerceToType(t.translate(argument, s), anyListType)
	if list.isNull() {
		return nullExpression
	}
	return t.flattenValue(list)
}

// flattenValue returns the items of e at any depth, or the list of e if it is not a list.
func (t *translator) flattenValue(e expression) expression {
	switch {
	case e.typ.kind != listKind:
		return t.newList([]expression{e})
	case e.isStaticList():
		var parts []expression
		for _, item := range e.items {
			parts = append(parts, t.flattenValue(item))
		}
		return t.concatenate(parts)
	}
	for e.typ.item.kind == listKind {
		e = flattenOnce(e)
	}
	return e
}

// sortList translates sort(). Its function must compare the same key of both its parameters.
func sortList(t *translator, arguments []expression) expression {
	list := arguments[0]
	if list.isNull() || len(arguments) == 1 {
		return newStrictResult(newAtom("sort(%s)", list.code), list.typ, list).withFailure()
	}
	precedes := arguments[1].function
	if precedes == nil || precedes.definition == nil || len(precedes.parameters) != 2 {
		fail(catalog.DMNWrongArguments.Fill("sort"))
	}
	body := precedes.definition.Args[0]
	if body.Kind != feel.Binary || !slices.Contains([]string{"<", "<=", ">", ">="}, body.Text) {
		fail(catalog.DMNUnsupportedOrder)
	}
	leftIndex := slices.IndexFunc(precedes.parameters, body.Args[0].ReadsName)
	if leftIndex < 0 || body.Args[0].ReadsName(precedes.parameters[1-leftIndex]) || body.Args[1].ReadsName(precedes.parameters[leftIndex]) {
		fail(catalog.DMNUnsupportedOrder)
	}
	isDescending := (body.Text[0] == '>') == (leftIndex == 0)
	if isDescending { // reversing twice keeps equal items in their order
		list = newStrictResult(newAtom("reverse(%s)", list.code), list.typ, list)
	}
	sorted := t.applyPredicate("sort", list, "item", list.typ, func(item expression) expression {
		keys := t.translateAll(body.Args, precedes.scope.asOperand().withLocal(precedes.parameters[0], item).withLocal(precedes.parameters[1], item))
		if keys[0].code != keys[1].code {
			fail(catalog.DMNUnsupportedOrder)
		}
		return keys[0].toRequired()
	})
	if isDescending {
		return newStrictResult(newAtom("reverse(%s)", sorted.code), sorted.typ, sorted)
	}
	return sorted
}
