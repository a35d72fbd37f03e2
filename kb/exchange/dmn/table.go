package dmn

import (
	"cmp"
	"slices"

	"idss/kb/catalog"
	"idss/kb/exchange/feel"
)

// A hitPolicy says how the results of a table's matching rules are combined.
type hitPolicy struct {
	// combine is the value of the key of that name in a base.
	combine string
	// isOrderedByOutput is true if the rules are tried in the order of their outputs' allowed values.
	isOrderedByOutput bool
	// isEmptyList is true if the result is [] rather than null where no rule matches.
	isEmptyList bool
	isCounted   bool
}

// hitPolicies is keyed by the attribute hitPolicy, followed by any aggregation.
var hitPolicies = map[string]hitPolicy{
	"UNIQUE": {combine: "unique"}, "ANY": {combine: "unique"}, "FIRST": {combine: "first"}, "PRIORITY": {combine: "first", isOrderedByOutput: true},
	"RULE ORDER": {combine: "all"}, "OUTPUT ORDER": {combine: "all", isOrderedByOutput: true}, "COLLECT": {combine: "all", isEmptyList: true},
	"COLLECT SUM": {combine: "sum"}, "COLLECT MIN": {combine: "min"}, "COLLECT MAX": {combine: "max"},
	"COLLECT COUNT": {combine: "all", isEmptyList: true, isCounted: true},
}

// A tableTranslator translates one decision table in one scope.
type tableTranslator struct {
	*translator
	hitPolicy
	table   *decisionTable
	scope   *scope
	rules   []tableRule // in the order in which they are tried
	inputs  []expression
	columns []outputColumn
}

// An outputColumn holds the results of one output, converted to one type.
type outputColumn struct {
	name       string
	typ        *dataType
	results    []expression // by rule
	fallback   expression   // the default, or null
	hasDefault bool
}

// translateTable translates table to a table of the base where it can, and otherwise to a formula.
func (t *translator) translateTable(table *decisionTable, s *scope) expression {
	policyName := table.hitPolicy
	if policyName == "COLLECT" && table.aggregation != "" {
		policyName += " " + table.aggregation
	}
	policy, isKnown := hitPolicies[policyName]
	if !isKnown || policyName != table.hitPolicy && len(table.outputs) > 1 {
		fail(catalog.DMNUnsupportedHitPolicy.Fill(policyName))
	}
	tt := &tableTranslator{translator: t, hitPolicy: policy, table: table, scope: s.asOperand(), rules: table.rules}
	for _, input := range table.inputs {
		tt.inputs = append(tt.inputs, tt.translateInput(input))
	}
	if policy.isOrderedByOutput {
		tt.sortRules()
	}
	for index := range table.outputs {
		tt.columns = append(tt.columns, tt.translateOutput(index))
	}
	hasCompositeOutput := slices.ContainsFunc(tt.columns, func(column outputColumn) bool { return !column.typ.isScalar() && column.typ.kind != nullKind })
	if s.hasLocals || hasCompositeOutput || len(tt.rules) == 0 {
		return tt.buildFormula()
	}
	return tt.defineTable(s.factName)
}

// translateInput translates an input's expression. Its type and its values describe a question
// that has none of its own.
func (tt *tableTranslator) translateInput(input tableInput) expression {
	subject := tt.translate(input.expression, tt.scope)
	tt.inferType(subject.typ, tt.resolveType(tt.scope.model, input.typeName, nil))
	if subject.question != "" && subject.typ.kind == stringKind {
		tt.inferChoices(subject.typ, input.allowedValues)
	}
	return subject
}

func (tt *tableTranslator) translateOutput(index int) outputColumn {
	output := tt.table.outputs[index]
	results := []expression{nullExpression}
	if output.defaultValue != nil {
		results[0] = tt.translate(output.defaultValue, tt.scope)
	}
	for _, rule := range tt.rules {
		results = append(results, tt.translate(rule.results[index], tt.scope))
	}
	declared := tt.resolveType(tt.scope.model, output.typeName, nil)
	for _, result := range results {
		tt.inferType(result.typ, declared)
	}
	results, typ := tt.unifyOperands(results...)
	requireStorable(typ)
	return outputColumn{name: output.name, typ: typ, fallback: results[0], results: results[1:], hasDefault: output.defaultValue != nil}
}

// sortRules orders tt.rules by the positions of their results among each output's allowed values.
func (tt *tableTranslator) sortRules() {
	tt.rules = slices.Clone(tt.rules)
	for index, output := range slices.Backward(tt.table.outputs) {
		allowed := tt.findPriorities(output)
		if allowed == nil {
			continue
		}
		priorities := tt.translateAll(allowed.Args, tt.scope)
		ranks := map[*feel.Node]int{}
		for _, rule := range tt.rules {
			result := tt.translate(rule.results[index], tt.scope)
			rank := slices.IndexFunc(priorities, func(priority expression) bool { return priority.code == result.code })
			if rank < 0 && !result.isNull() {
				fail(catalog.DMNUnrankedOutput.Fill(result.code))
			}
			if rank < 0 {
				rank = len(priorities)
			}
			ranks[rule.results[index]] = rank
		}
		slices.SortStableFunc(tt.rules, func(a, b tableRule) int { return cmp.Compare(ranks[a.results[index]], ranks[b.results[index]]) })
	}
}

// findPriorities returns the allowed values of output, of its type or of the decision's type, or nil.
func (tt *tableTranslator) findPriorities(output tableOutput) *feel.Node {
	if output.allowedValues.Args != nil {
		return output.allowedValues
	}
	declared := tt.resolveType(tt.scope.model, cmp.Or(output.typeName, tt.table.typeName), nil)
	if declared.kind == unknownKind && tt.scope.decision != nil {
		declared = tt.resolveType(tt.scope.model, tt.scope.decision.getTypeName(), nil)
	}
	if declared.kind == listKind {
		declared = declared.item.dataType
	}
	if field, isField := declared.findField(output.name); isField {
		declared = field.dataType
	}
	return declared.allowedValues
}

// translateCell returns the condition that the input at index passes tests.
func (tt *tableTranslator) translateCell(index int, tests *feel.Node) expression {
	s := *tt.scope
	s.inputVariable = cmp.Or(tt.table.inputs[index].variable, "cellInput")
	return tt.asCondition(tt.applyTests(tt.inputs[index], tests, s.bind(s.inputVariable, tt.inputs[index])))
}

func isWildcard(tests *feel.Node) bool { return tests.Kind == feel.Tests && tests.Args == nil }

// combineOutputs returns the only output, or else the context of all, where getOutput gives each.
func (tt *tableTranslator) combineOutputs(getOutput func(index int) expression) expression {
	if len(tt.columns) == 1 {
		return getOutput(0)
	}
	var entries []entry
	for index, column := range tt.columns {
		entries = append(entries, entry{column.name, getOutput(index)})
	}
	return newContext(entries)
}

func (tt *tableTranslator) hasDefault() bool {
	return slices.ContainsFunc(tt.columns, func(column outputColumn) bool { return column.hasDefault })
}

// adaptFallback returns the table's value where no rule matches, given its default output.
func (tt *tableTranslator) adaptFallback(defaultOutput expression) expression {
	switch {
	case tt.isEmptyList && (tt.isCounted || !tt.hasDefault()):
		return tt.newList(nil)
	case !tt.hasDefault():
		return nullExpression
	case tt.combine == "all":
		return tt.newList([]expression{defaultOutput})
	}
	return defaultOutput
}

// countMatches returns the result of a counting table, from the list of its matching rules' outputs.
func (tt *tableTranslator) countMatches(matches expression) expression {
	count := newStrictResult(newAtom("count(%s)", matches.code), numberType, matches)
	if !tt.hasDefault() {
		return count
	}
	branches, typ := tt.unifyOperands(count, tt.columns[0].fallback)
	return newConditional(fragment{count.code + " > 0", comparisonPrecedence}, branches[0], branches[1], typ)
}

// maxChainedRules is the number of rules up to which a formula for the first match is a chain of conditionals.
const maxChainedRules = 50

// buildFormula returns the table's value as one formula.
func (tt *tableTranslator) buildFormula() expression {
	fallback := tt.adaptFallback(tt.combineOutputs(func(index int) expression { return tt.columns[index].fallback }))
	isChain := tt.combine == "first" && len(tt.rules) <= maxChainedRules
	result := fallback
	var candidates []expression
	for ruleIndex, rule := range slices.Backward(tt.rules) {
		var conditions []expression
		for index, tests := range rule.tests {
			if !isWildcard(tests) {
				conditions = append(conditions, tt.translateCell(index, tests))
			}
		}
		condition := tt.joinConditions("and", conditions).toCondition()
		output := tt.combineOutputs(func(index int) expression { return tt.columns[index].results[ruleIndex] })
		if isChain {
			branches, typ := tt.unifyOperands(output, result)
			result = newConditional(condition, branches[0], branches[1], typ)
		} else {
			single := tt.newList([]expression{output})
			candidates = append(candidates, newConditional(condition, single, tt.newList(nil), single.typ))
		}
	}
	if candidates == nil {
		return result
	}
	slices.Reverse(candidates)
	return tt.combineMatches(tt.concatenate(candidates), fallback)
}

// combineTemplates holds the formula that reduces the list of matches, for each hitPolicy.combine but "all".
var combineTemplates = map[string]string{"first": "($1)[1]", "unique": "unique_result($1)", "sum": "sum_of($1)", "min": "min($1)", "max": "max($1)"}

// combineMatches applies the hit policy to the list of the matching rules' outputs.
func (tt *tableTranslator) combineMatches(matches, fallback expression) expression {
	if tt.isCounted {
		return tt.countMatches(matches)
	}
	combined := matches
	if tt.combine != "all" {
		combined = newStrictResult(tt.fillTemplate(combineTemplates[tt.combine], matches), matches.typ.item.dataType, matches).withFailure()
		combined.mayBeNA = matches.typ.item.mayBeNull
	}
	isRedundant := fallback.isNull() && tt.combine != "all" || tt.isEmptyList && !tt.hasDefault()
	if isRedundant {
		return combined
	}
	branches, typ := tt.unifyOperands(combined, fallback)
	return newConditional(fragment{"count(" + matches.code + ") > 0", comparisonPrecedence}, branches[0], branches[1], typ)
}
