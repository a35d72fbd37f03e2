package load

import (
	"cmp"
	"slices"

	"idss/kb"
	"idss/kb/columns"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// A decision table is loaded in three steps. Its cells are read, from the base or from a data file,
// as a tableLayout. The header is parsed, and a two-way grid is lowered to ordinary rows, which
// gives a decisionTable. Each row then becomes a rule.

var tableKeys = []string{"then", "rows", "from", "title", referenceKey, effectiveKey}

// A cellKind says how a file stores a cell.
type cellKind uint8

const (
	textCell       cellKind = iota
	typedCell               // a number, date or Boolean, whose text depends on no notation
	percentageCell          // a number that is shown as a percentage
	scaledCell              // a number that is shown in thousands or another multiple
)

// A tableCell is a string node with its own span.
type tableCell struct {
	*syntax.Node
	kind cellKind
}

type tableRow struct {
	span  syntax.Span
	cells []tableCell
}

// A tableLayout holds the cells of a table as they are written. It is shared by every use of the
// table's frame, and must not be modified.
type tableLayout struct {
	captions []tableRow // the rows above the header of a file
	header   tableRow
	rows     []tableRow
	file     *tableFile // nil for an inline table
}

// A decisionTable has one rule in each row, and one cell in each row for each column.
type decisionTable struct {
	columns []tableColumn
	rows    []tableRow
}

// parseTable lowers the decision table node to rules.
func (r ruleParser) parseTable(node *syntax.Node) {
	r.checkKeys(node, "a table", tableKeys)
	then := r.getStrings(r.requireKey(node, "a table", "then", tableKeys))
	layout := r.readTableLayout(node)
	if layout == nil || len(then) == 0 {
		return
	}
	if r.builder.tables[node] == nil { // a variant frame parses its parent's tables again
		r.builder.tables[node] = r.buildTable(*layout, then)
	}
	table := r.builder.tables[node]
	facts := make([]*kb.Fact, len(table.columns))
	for i, c := range table.columns {
		if c.then != nil {
			facts[i] = r.resolveConcludedFact(c.then.Text, c.then.SubstringSpan(0, len(c.then.Text)))
		}
	}
	rule := kb.Rule{Name: node.Key, Title: r.parseSingleLinePhrase(node.Get("title"))}
	rule.Reference = r.parseCitationText(node.Get(referenceKey))
	rule.Effective = r.parseEffective(node.Get(effectiveKey))
	for _, row := range table.rows {
		rule.RowNumber++
		rule.Span = row.span
		if !r.isAborted {
			r.parseRow(rule, row, table.columns, facts)
		}
	}
}

// readTableLayout returns the cells of table, from its "rows" or "from" key, or nil on error.
func (r ruleParser) readTableLayout(table *syntax.Node) *tableLayout {
	from := table.Get("from")
	if from == nil {
		return r.splitInlineRows(r.requireKey(table, "a table", "rows", tableKeys))
	}
	if table.Get("rows") != nil {
		r.errorf(from.KeySpan, `a table can't have both "rows" and "from"`)
	}
	return r.getFileLayout(from)
}

// buildTable parses the header of layout. then holds the names of the concluded facts.
func (r ruleParser) buildTable(layout tableLayout, then []*syntax.Node) *decisionTable {
	layout.rows = r.selectCompleteRows(layout)
	if grid := r.findGrid(layout, then); grid != nil {
		layout = r.lowerGrid(layout, grid, then[0])
	}
	table := &decisionTable{columns: r.parseHeader(layout, then), rows: layout.rows}
	r.consumeSubheaders(table)
	r.applyColumnUnits(table.columns, layout.file)
	if layout.file != nil {
		footnotes := table.dropFootnotes()
		layout.file.resolveNotations(table)
		r.checkAmbiguities(table, footnotes, layout.file)
	}
	return table
}

// selectCompleteRows returns the rows of layout that are as wide as its header, and reports the
// others.
func (r ruleParser) selectCompleteRows(layout tableLayout) (rows []tableRow) {
	for _, row := range layout.rows {
		if len(row.cells) == len(layout.header.cells) {
			rows = append(rows, row)
		} else {
			r.errorf(row.span, "this row has %d cells, and the header has %d", len(row.cells), len(layout.header.cells))
		}
	}
	return rows
}

func isBlank(cell tableCell) bool {
	return cell.Text == "" || cell.Text == "-" || cell.Text == "－" || cell.Text == "—" || cell.Text == "–"
}

// parseRowRule returns rule with the condition and the annotations of row, and the row's strengths.
func (r ruleParser) parseRowRule(rule kb.Rule, row tableRow, tableColumns []tableColumn) (kb.Rule, *syntax.Node) {
	var tests []*formula.Node
	strengths := &syntax.Node{Kind: syntax.Table}
	var because [len(value.LocalizedText{})]*syntax.Node
	for i, c := range tableColumns {
		switch cell := row.cells[i]; {
		case isBlank(cell):
		case c.ruleKey == reasonCodeKey:
			rule.ReasonCode = r.parseCitationText(unquoteCell(cell.Node))
		case c.ruleKey == referenceKey:
			rule.Reference = r.parseCitationText(unquoteCell(cell.Node))
		case c.ruleKey == effectiveKey:
			_, node := r.prepareCell(cell, &tableColumns[i])
			rule.Effective = formula.NewAnd(rule.Effective, r.parseEffective(node))
		case c.subject != nil:
			if parser, node := r.prepareCell(cell, &tableColumns[i]); node != nil {
				tests = append(tests, tableColumns[i].parseCondition(parser, node))
			}
		case c.isBecause:
			because[c.lang] = cell.Node
		case c.strength != "":
			if _, node := r.prepareCell(cell, &tableColumns[i]); node != nil {
				strengths.Put(&syntax.Node{Kind: syntax.Number, Key: c.strength, Text: node.Text, Span: cell.Span, KeySpan: cell.Span})
			}
		}
	}
	r.recordTranslations(cmp.Or(because[:]...), because)
	rule.If = formula.NewAnd(tests...)
	rule.Because = r.parseTranslatedText(because)
	return rule, strengths
}

// A cellKey holds all that the meaning of a constant cell depends on, within its column.
type cellKey struct {
	text string
	unit *columns.HeaderUnit
}

// parseCondition returns the condition that cell places on the subject of c. Equal constant cells,
// of which a large table mostly consists, share one.
func (c *tableColumn) parseCondition(parser cellParser, cell *syntax.Node) *formula.Node {
	key := cellKey{cell.Text, parser.unit}
	if shared := c.constantTests[key]; shared != nil {
		return shared
	}
	errorCount := len(parser.diagnostics)
	test := parser.parseCellCondition(cell, c.subject)
	if test != nil && test.Kind == formula.In && !test.HasMultiplier() && len(parser.diagnostics) == errorCount {
		if c.constantTests == nil {
			c.constantTests = map[cellKey]*formula.Node{}
		}
		c.constantTests[key] = test
	}
	return test
}

// parseRow adds a copy of rule to each of facts for which row has a conclusion. facts is indexed by
// column.
func (r ruleParser) parseRow(rule kb.Rule, row tableRow, tableColumns []tableColumn, facts []*kb.Fact) {
	rule, strengths := r.parseRowRule(rule, row, tableColumns)
	if strengths.Items != nil {
		r.checkStrengthKeys(strengths.Get, slices.DeleteFunc(slices.Clone(facts), func(fact *kb.Fact) bool { return fact == nil }))
	}
	for i, fact := range facts {
		if fact == nil || isBlank(row.cells[i]) {
			continue
		}
		parser, node := r.prepareCell(row.cells[i], &tableColumns[i])
		if node != nil && !parser.rejectAmbiguousNumber(node, fact.Type.ItemType()) {
			spec := getConclusionFormat(fact)
			then := parseExactText(node, spec.Type)
			if then == nil {
				then = r.parseConclusion(fact, parser.applyUnit(unquoteCell(node)), spec)
			}
			r.addRule(fact, rule, then, r.parseStrength(strengths.Get))
		}
	}
}

// prepareCell returns the parser for cell, and its text in a form that depends on no notation. The
// text is nil after an error. A percentage and a scaled number are stored in plain units, so the
// unit of column does not apply to them.
func (r ruleParser) prepareCell(cell tableCell, column *tableColumn) (cellParser, *syntax.Node) {
	parser := cellParser{scope: r.scope, unit: column.unit}
	switch {
	case cell.kind == percentageCell:
		return cellParser{scope: r.scope}, cell.Node
	case cell.kind == scaledCell && column.getKind() == value.Number:
		return parser, newCellNode(columns.FormatScaledNumber(cell.Text), cell.Span)
	case cell.kind == textCell && column.notation != nil:
		text, err := column.notation.normalizeCell(cell.Text)
		if err != nil {
			r.errorf(cell.Span, "%v", err)
			return parser, nil
		}
		return parser, newCellNode(text, cell.Span)
	}
	return parser, cell.Node
}
