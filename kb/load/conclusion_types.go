package load

import (
	"slices"
	"strings"

	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// inferTypeFromConclusions returns the common type of the formulas that "else", the rules and the
// inline tables give to the fact called name, whose declaration is keys. It returns the invalid
// type if there are none, or if the fact is a question.
func (s scope) inferTypeFromConclusions(name string, keys *syntax.Node) value.Type {
	if keys.Get("ask") != nil || keys.Get("default") != nil || listJobEntries(keys) != nil {
		return value.Type{}
	}
	var conclusions []*formula.Node
	for _, node := range s.listConclusions(name) {
		if isFormulaText(node) {
			conclusions = append(conclusions, s.parseFormula(node, value.Type{}))
		}
	}
	if combine := keys.Get("combine"); combine != nil && combine.Text == "all" && conclusions != nil {
		conclusions = []*formula.Node{formula.NewList(conclusions, formula.FindCommonType(conclusions))}
	}
	if node := keys.Get("else"); isFormulaText(node) {
		conclusions = append(conclusions, s.parseFormula(node, value.Type{}))
	}
	if t := formula.FindCommonType(conclusions); t.LeafType().Kind != value.Invalid {
		return t
	}
	return value.Type{}
}

// isFormulaText reports whether node, which may be nil, is a string that begins with "=".
func isFormulaText(node *syntax.Node) bool {
	return node != nil && node.Kind == syntax.String && strings.HasPrefix(node.Text, "=")
}

// listConclusions returns the values that the rules and inline tables of the frame give to the fact
// called name. Some may be nil.
func (s scope) listConclusions(name string) (nodes []*syntax.Node) {
	for _, section := range s.decl.listSections() {
		for _, rule := range s.getSubtables(section.Get("rules")) {
			nodes = append(nodes, rule.Get("then").Get(name))
		}
		for _, table := range s.getSubtables(section.Get("tables")) {
			if slices.ContainsFunc(asList(table.Get("then")), func(node *syntax.Node) bool { return node.Text == name }) {
				nodes = append(nodes, listColumnCells(ruleParser{scope: s}.splitInlineRows(table.Get("rows")), name)...)
			}
		}
	}
	return nodes
}

// listColumnCells returns the cells of layout, which may be nil, under the first header that is name.
func listColumnCells(layout *tableLayout, name string) (cells []*syntax.Node) {
	if layout == nil {
		return nil
	}
	index := slices.IndexFunc(layout.header.cells, func(cell tableCell) bool { return strings.Trim(cell.Text, "`") == name })
	for _, row := range layout.rows {
		if index >= 0 && index < len(row.cells) {
			cells = append(cells, row.cells[index].Node)
		}
	}
	return cells
}
