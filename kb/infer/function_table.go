package infer

import (
	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// compileFunctionTable compiles the body of a function that is a table. It is equivalent to the
// function's chain of conditionals, but indexes the rows on each parameter.
func (c *compiler) compileFunctionTable(table *kb.FunctionTable) evalFunc {
	return c.compileRuleSet(table.Rules, table.Function.Params...).compileFirstHit(c.compileNode(table.NoMatch))
}

// addParameterColumns indexes rules, those of block, on each of params that at least minColumnTests of them test.
func (c *compiler) addParameterColumns(block *indexBlock, rules []*kb.Rule, params []*formula.Local) {
	for _, param := range params {
		if tests := collectParameterTests(rules, param); len(tests) >= minColumnTests {
			operand := &formula.Node{Kind: formula.LocalRef, Local: param, Type: param.Type}
			block.columns = append(block.columns, newIndexColumn(operand, c.compileNode(operand), tests, len(rules), block.wordCount))
		}
	}
}

// collectParameterTests maps the index of each of rules that tests param against constants to the
// values that one such test accepts.
func collectParameterTests(rules []*kb.Rule, param *formula.Local) map[int]value.IntervalSet {
	tests := map[int]value.IntervalSet{}
	for i, rule := range rules {
		for _, condition := range rule.If.Conjuncts() {
			if subject, test, isTest := condition.ToIntervalTest(); isTest && subject.Local == param {
				tests[i] = test
			}
		}
	}
	return tests
}
