package dmn

import (
	"slices"

	"idss/kb/catalog"
)

func addContextBuiltins() {
	addBuiltin("is defined(value)", func(t *translator, arguments []expression) expression {
		return t.negateCondition(t.testNull(arguments[0]))
	})
	addBuiltin("get or else(value, default)", func(t *translator, arguments []expression) expression {
		branches, typ := t.unifyOperands(arguments...)
		return newConditional(t.testNull(arguments[0]).fragment, branches[1], branches[0], typ)
	})
	addBuiltin("get value(m: context, key: string)", getValueByKey)
	addBuiltin("get entries(m: context)", func(t *translator, arguments []expression) expression {
		if arguments[0].isNull() {
			return nullExpression
		}
		var pairs []expression
		for _, field := range t.listEntries(arguments[0], "get entries") {
			pairs = append(pairs, newContext([]entry{{"key", newConstant(stringType, field.name)}, {"value", field.expression}}))
		}
		return t.newList(pairs)
	})
	for _, keyParameter := range []string{"key", "keys"} {
		addBuiltin("context put(context: context, "+keyParameter+", value)", func(t *translator, arguments []expression) expression {
			keys := arguments[1].items
			if keys == nil {
				keys = arguments[1:2]
			}
			return t.putValue(arguments[0], keys, arguments[2])
		})
	}
	addBuiltin("context merge(contexts: list)", func(t *translator, arguments []expression) expression {
		return t.buildContext(arguments[0], "context merge", func(item expression) []entry { return t.listEntries(item, "context merge") })
	})
	addBuiltin("context(entries: list)", func(t *translator, arguments []expression) expression {
		var keys []string
		context := t.buildContext(arguments[0], "context", func(item expression) []entry {
			keys = append(keys, requireConstant(t.readField(item, "key"), "context"))
			return []entry{{keys[len(keys)-1], t.readField(item, "value")}}
		})
		if len(context.entries) < len(keys) {
			return nullExpression
		}
		return context
	})
}

// putValue returns context with newValue at the path keys.
func (t *translator) putValue(context expression, keys []expression, newValue expression) expression {
	if context.isNull() || len(keys) == 0 || keys[0].isNull() {
		return nullExpression
	}
	key := requireConstant(keys[0], "context put")
	if len(keys) > 1 {
		newValue = t.putValue(t.readField(context, key), keys[1:], newValue)
		if newValue.isNull() {
			return nullExpression
		}
	}
	return newContext(putEntries(t.listEntries(context, "context put"), entry{key, newValue}))
}

// buildContext returns the context with the entries that listItemEntries gives for each item of
// list, which must be a literal. It is the argument of the function called name.
func (t *translator) buildContext(list expression, name string, listItemEntries func(item expression) []entry) expression {
	if list.isNull() {
		return nullExpression
	}
	if list.items == nil {
		fail(catalog.DMNWrongArguments.Fill(name))
	}
	var entries []entry
	for _, item := range list.items {
		entries = putEntries(entries, listItemEntries(item)...)
	}
	return newContext(entries)
}

func requireConstant(key expression, functionName string) string {
	if !key.isConstant || key.typ.kind != stringKind {
		fail(catalog.DMNWrongArguments.Fill(functionName))
	}
	return key.literal
}

// listEntries returns the fields of context, which is an argument of the function called functionName.
func (t *translator) listEntries(context expression, functionName string) (entries []entry) {
	if context.typ.kind != contextKind || context.typ.isInferred || context.mayBeNull() {
		fail(catalog.DMNWrongArguments.Fill(functionName))
	}
	for _, field := range context.typ.fields {
		entries = append(entries, entry{field.name, t.readField(context, field.name)})
	}
	return entries
}

// putEntries adds each of added to entries, in the position of any entry with its name.
func putEntries(entries []entry, added ...entry) []entry {
	for _, field := range added {
		index := slices.IndexFunc(entries, func(other entry) bool { return other.name == field.name })
		if index < 0 {
			entries = append(entries, field)
		} else {
			entries[index] = field
		}
	}
	return entries
}

// getValueByKey translates get value(). A key that is not constant selects among all the fields.
func getValueByKey(t *translator, arguments []expression) expression {
	context, key := arguments[0], arguments[1]
	switch {
	case context.isNull() || key.isNull():
		return nullExpression
	case key.isConstant && context.typ.isInferred:
		return t.readField(context, key.literal)
	case key.isConstant:
		if _, exists := context.typ.findField(key.literal); !exists {
			return nullExpression
		}
		return t.readField(context, key.literal)
	}
	result := nullExpression
	for _, field := range slices.Backward(t.listEntries(context, "get value")) {
		branches, typ := t.unifyOperands(field.expression, result)
		result = newConditional(t.testEqual(key, newConstant(stringType, field.name)).fragment, branches[0], branches[1], typ)
	}
	return result
}
