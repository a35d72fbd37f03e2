package dmn

import (
	"cmp"
	"slices"
	"strings"

	"idss/kb/exchange/feel"
	"idss/kb/syntax"
)

// defineTable adds the table to the base, with a fact for each output, and returns its value.
// factName, if not "", is the name for a fact that has that value.
func (tt *tableTranslator) defineTable(factName string) expression {
	table := &baseTable{title: tt.scope.title}
	tt.addConditionColumns(table)
	needsMatchFlag := len(tt.columns) > 1 && tt.combine != "all" && !tt.hasDefault() && slices.ContainsFunc(tt.columns[0].results, expression.mayBeNull)
	var outputs []expression
	for _, column := range tt.columns {
		name := factName
		if name == "" || len(tt.columns) > 1 || tt.isCounted {
			name = tt.reserveName(tt.getOutputTitle(column))
		}
		outputs = append(outputs, tt.addOutputColumn(table, name, column))
	}
	matchFlag := outputs[0]
	if needsMatchFlag {
		matched := outputColumn{typ: booleanType, results: slices.Repeat([]expression{newBoolean(true)}, len(tt.rules)), fallback: nullExpression}
		matchFlag = tt.addOutputColumn(table, tt.reserveName(tt.scope.title+" matched"), matched)
	}
	tt.addReasonColumn(table)
	tt.base.addTable(table)
	switch {
	case tt.isCounted:
		return tt.countMatches(outputs[0])
	case len(outputs) == 1:
		return outputs[0]
	case tt.combine == "all":
		return tt.zipOutputs(outputs)
	}
	return tt.joinOutputs(outputs, matchFlag)
}

func (tt *tableTranslator) getOutputTitle(column outputColumn) string {
	switch {
	case tt.isCounted:
		return tt.scope.title + " matches"
	case len(tt.columns) > 1:
		return tt.scope.title + " " + column.name
	}
	return tt.scope.title
}

// joinOutputs returns the context of outputs, which is null where matchFlag is. Rules that conflict in
// one output make the whole an error.
func (tt *tableTranslator) joinOutputs(outputs []expression, matchFlag expression) expression {
	context := tt.combineOutputs(func(index int) expression { return outputs[index] })
	if tt.hasDefault() {
		return context
	}
	return newConditional(newAtom("applies(%s)", matchFlag.code), context, nullExpression, context.typ)
}

// zipOutputs returns the list of contexts that the equally long lists in outputs form.
func (tt *tableTranslator) zipOutputs(outputs []expression) expression {
	return tt.mapList(outputs[0], "item", func(expression) expression {
		return tt.combineOutputs(func(index int) expression {
			item := outputs[index].typ.item
			return expression{fragment: newAtom("%s[index]", outputs[index].code), typ: item.dataType, mayBeNA: item.mayBeNull}
		})
	})
}

// addConditionColumns adds a column for each input that a rule tests. A test that no cell can express
// goes in a last column, as a formula that must be true.
func (tt *tableTranslator) addConditionColumns(table *baseTable) {
	formulas := make([][]expression, len(tt.rules))
	for index := range tt.inputs {
		column := baseColumn{cells: make([]string, len(tt.rules))}
		isChoice := listChoices(tt.inputs[index].typ) != nil && tt.inputs[index].question != "" && !tt.inputs[index].mayFail
		cellsByTests := map[*feel.Node]string{}
		for ruleIndex, rule := range tt.rules {
			tests := rule.tests[index]
			if isWildcard(tests) {
				continue
			}
			if cellsByTests[tests] == "" {
				cellsByTests[tests] = tt.formatTests(tt.inputs[index], tests, isChoice)
			}
			column.cells[ruleIndex] = cellsByTests[tests]
			if column.cells[ruleIndex] == "" {
				formulas[ruleIndex] = append(formulas[ruleIndex], tt.translateCell(index, tests))
			}
		}
		column.header = tt.inputs[index].toOptional().code
		if isChoice {
			column.header = tt.inputs[index].question
		}
		table.addIfUsed(column)
	}
	column := baseColumn{header: "true", cells: make([]string, len(tt.rules))}
	for ruleIndex, conditions := range formulas {
		if conditions != nil {
			column.cells[ruleIndex] = "= (" + tt.joinConditions("and", conditions).toCondition().code + ")"
		}
	}
	table.addIfUsed(column)
}

// addOutputColumn adds column to table as the conclusions of a new fact called name, and returns that fact.
func (tt *tableTranslator) addOutputColumn(table *baseTable, name string, column outputColumn) expression {
	typ := column.typ
	if typ.kind == nullKind {
		typ = stringType
	}
	output := readFact(name, typ)
	isList := tt.combine == "all"
	isAggregate := !isList && tt.combine != "first" && tt.combine != "unique"
	cells := make([]string, len(column.results))
	for i, result := range column.results {
		if isList || len(tt.columns) > 1 { // where a null must not hide the other results
			result = result.toOptional()
		}
		cells[i] = cmp.Or(formatCellConstant(result), "="+result.code)
		output.mayBeNA = output.mayBeNA || result.mayBeNA
		output.mayFail = output.mayFail || result.mayFail || result.mayBeNA && isAggregate
	}
	fallback := tt.adaptFallback(column.fallback)
	keys := []keyValue{{"type", syntax.QuoteString(baseTypeNames[typ.kind])}}
	if isList {
		keys[0].key = "list_of"
		output.typ = newListType(typ, output.mayBeNA || tt.hasDefault() && column.fallback.mayBeNull())
		output.mayBeNA = false
	}
	if tt.combine != "first" {
		keys = append(keys, keyValue{"combine", syntax.QuoteString(tt.combine)})
	}
	if fallback.code != "[]" {
		keys = append(keys, keyValue{"else", syntax.QuoteString("=" + fallback.code)})
	}
	output.mayBeNA = output.mayBeNA || fallback.mayBeNA
	output.mayFail = output.mayFail || fallback.mayFail
	tt.base.addFact(&baseFact{name: name, label: cmp.Or(tt.labels[name], name), keys: keys, owner: tt.owner})
	table.columns = append(table.columns, baseColumn{header: output.code, conclusion: name, cells: cells})
	return output
}

// addReasonColumn adds the rules' annotations as their reasons.
func (tt *tableTranslator) addReasonColumn(table *baseTable) {
	column := baseColumn{header: "because"}
	for _, rule := range tt.rules {
		column.cells = append(column.cells, escapePlaceholders(strings.ReplaceAll(rule.annotation, "｜", "|")))
	}
	table.addIfUsed(column)
}
