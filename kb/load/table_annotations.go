package load

import (
	"slices"
	"strings"

	"idss/kb/data"
	"idss/kb/value"
)

// This file recognizes the columns and rows of a table that hold no conditions or conclusions. The
// words are in the form of value.FoldName.

// ignoredHeaders holds the headers of numbering and annotation columns.
var ignoredHeaders = []string{
	"#", "no", "no.", "nr", "nr.", "№", "rule", "rule#", "ruleno", "ruleno.", "ruleid", "rulename", "序号", "编号", "规则", "规则编号",
	"annotation", "annotations", "note", "notes", "comment", "comments", "remark", "remarks", "备注", "说明", "注释",
}

// subheaderWords holds the words with which DMN tools label a column's role or type.
var subheaderWords = []string{
	"input", "inputs", "output", "outputs", "when", "and", "if", "then", "condition", "conditions", "conclusion", "conclusions",
	"action", "actions", "result", "输入", "输出", "条件", "结论", "结果",
	"string", "text", "number", "integer", "long", "double", "boolean", "date",
}

// isIgnoredHeader reports whether header is that of a numbering or annotation column, unless a
// fact has that name.
func isIgnoredHeader(header string) bool {
	name, _ := data.CutUnit(header)
	return slices.Contains(ignoredHeaders, value.FoldName(name))
}

// consumeSubheaders removes the first rows of table that continue its header, and gives the columns
// any units in them.
func (r ruleParser) consumeSubheaders(table *decisionTable) {
	for len(table.rows) > 1 && r.isSubheader(table.rows[0], table.columns) {
		for i, cell := range table.rows[0].cells {
			if unit := parseUnitCell(cell.Text); unit != "" && table.columns[i].getKind() == value.Number {
				table.columns[i].header.unit = unit
			}
		}
		table.rows = table.rows[1:]
	}
}

// isSubheader reports whether row has only units, repeated headers and subheaderWords, and is not
// also a valid rule.
func (r ruleParser) isSubheader(row tableRow, tableColumns []tableColumn) bool {
	isInvalidRule := false
	for i, c := range tableColumns {
		cell := row.cells[i]
		if isBlank(cell) || c.spec == nil || c.getKind() == value.Invalid {
			continue
		}
		repeatsHeader := cell.Text == c.header.cell.Text || c.fact != nil && r.builder.frame.MatchFact(cell.Text) == c.fact
		isUnit := c.getKind() == value.Number && parseUnitCell(cell.Text) != ""
		if !repeatsHeader && !isUnit && !slices.Contains(subheaderWords, value.FoldName(cell.Text)) {
			return false
		}
		_, err := c.spec.Parse(cell.Text, false)
		isInvalidRule = isInvalidRule || err != nil && (c.subject == nil || !r.isValidFormula(cell.Text))
	}
	return isInvalidRule
}

// dropFootnotes removes and returns the rows after the last one that has a conclusion, unless none has.
func (t *decisionTable) dropFootnotes() (footnotes []tableRow) {
	for rowIndex, row := range slices.Backward(t.rows) {
		for i, column := range t.columns {
			if column.then != nil && row.cells[i].Text != "" {
				footnotes = t.rows[rowIndex+1:]
				t.rows = t.rows[:rowIndex+1]
				return footnotes
			}
		}
	}
	return nil
}

// parseUnitCell returns the unit that is all of text, without any brackets, or "".
func parseUnitCell(text string) string {
	unit := strings.Trim(text, "([（【)]）】 ")
	if _, isStated := value.ParseStatedUnit(unit); !isStated || strings.ContainsAny(unit, "123456789") || strings.Trim(unit, "0") == "" {
		return ""
	}
	return unit
}
