package dmn

import (
	"cmp"
	"strings"

	"idss/kb/exchange/feel"
)

// A decisionTable is a parsed decision table.
type decisionTable struct {
	hitPolicy, aggregation string
	typeName               string
	inputs                 []tableInput
	outputs                []tableOutput
	rules                  []tableRule
}

type tableInput struct {
	expression, allowedValues *feel.Node
	typeName                  string
	// variable is Camunda's name for the input's value, or "".
	variable string
}

type tableOutput struct {
	name, typeName string
	allowedValues  *feel.Node
	defaultValue   *feel.Node // or nil
}

type tableRule struct {
	tests, results []*feel.Node
	annotation     string
}

// ListNodes implements feel.EmbeddedLogic.
func (t *decisionTable) ListNodes() (nodes []*feel.Node) {
	for _, input := range t.inputs {
		nodes = append(nodes, input.expression)
	}
	for _, output := range t.outputs {
		nodes = append(nodes, output.defaultValue)
	}
	for _, rule := range t.rules {
		nodes = append(append(nodes, rule.tests...), rule.results...)
	}
	return nodes
}

func (p *boxParser) parseTable(e *element) *decisionTable {
	table := &decisionTable{hitPolicy: cmp.Or(e.getAttribute("hitPolicy"), "UNIQUE"), aggregation: e.getAttribute("aggregation"), typeName: e.getAttribute("typeRef")}
	for _, input := range e.listChildren("input") {
		expression := input.findChild("inputExpression")
		table.inputs = append(table.inputs, tableInput{
			expression: p.parseLiteral(expression), allowedValues: p.parseTests(input.findChild("inputValues")),
			typeName: expression.getAttribute("typeRef"), variable: input.getVendorAttribute("inputVariable"),
		})
	}
	for _, output := range e.listChildren("output") {
		column := tableOutput{name: output.getName(), typeName: output.getAttribute("typeRef"), allowedValues: p.parseTests(output.findChild("outputValues"))}
		if entry := output.findChild("defaultOutputEntry"); entry.getChildText("text") != "" {
			column.defaultValue = p.parseLiteral(entry)
		}
		table.outputs = append(table.outputs, column)
	}
	p.checkCount(e, len(table.outputs), max(1, len(table.outputs)))
	for _, rule := range e.listChildren("rule") {
		parsed := p.parseRule(rule)
		p.checkCount(rule, len(parsed.tests), len(table.inputs))
		p.checkCount(rule, len(parsed.results), len(table.outputs))
		table.rules = append(table.rules, parsed)
		rule.children = nil // most of a large model's memory
	}
	return table
}

func (p *boxParser) parseRule(e *element) (rule tableRule) {
	notes := []string{e.getChildText("description")}
	for _, entry := range e.children {
		switch entry.tag {
		case "inputEntry":
			rule.tests = append(rule.tests, p.parseTests(entry))
		case "outputEntry":
			rule.results = append(rule.results, p.parseLiteral(entry))
		case "annotationEntry":
			notes = append(notes, entry.getChildText("text"))
		}
	}
	rule.annotation = feel.NormalizeName(strings.Join(notes, " "))
	return rule
}
