package load

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/data"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// A relation column with no declared type takes the type of the columns and formulas that rules
// join it with. Otherwise its type is inferred from its rows, and defaults to text. A column that
// contains a code, such as 007, is always text.

// typeHint is evidence for the kind of a column.
type typeHint struct {
	kind       value.Kind
	isDefinite bool // from a declaration or a formula, not from how values look
	// isMixed marks a hint that is text only because the values have different kinds.
	isMixed bool
}

var (
	// codeHint is definite, so that no join or comparison turns 007 into 7.
	codeHint = typeHint{kind: value.Text, isDefinite: true}
	// unreadableHint is for cells that cannot be read at load time, and so may contain codes.
	unreadableHint = typeHint{kind: value.Text, isMixed: true}
)

// merge returns the stronger of a and b. Indefinite hints of different kinds merge to text.
func (a typeHint) merge(b typeHint) typeHint {
	switch {
	case a.isDefinite || b.kind == value.Invalid:
		return a
	case b.isDefinite || a.kind == value.Invalid:
		return b
	case a.kind != b.kind:
		return typeHint{kind: value.Text, isMixed: true}
	}
	return a
}

// mergeComparison returns the hint for a variable with hint a that is compared with an operand with
// hint b. The comparison resolves mixed values, so that a stray "N/A" is reported at its row and
// not at the rule.
func (a typeHint) mergeComparison(b typeHint) typeHint {
	switch {
	case a.kind == value.Invalid:
		return b
	case a.isMixed && (b.kind == value.Number || b.kind == value.Date):
		return typeHint{kind: b.kind, isDefinite: true}
	}
	return a
}

func getTypeHint(node *formula.Node) typeHint {
	switch kind := node.Type.Kind; {
	case kind == value.Choice:
		return typeHint{kind: value.Text, isDefinite: true}
	case kind == value.Invalid || kind >= value.List:
		return typeHint{}
	default:
		return typeHint{kind: kind, isDefinite: node.Kind != formula.Const}
	}
}

// columnInferrer propagates type hints to relation columns until it reaches a fixed point.
type columnInferrer struct {
	scope
	hints   map[*kb.Fact]typeHint
	changed bool
}

func (t *columnInferrer) addHint(column *kb.Fact, hint typeHint) {
	if merged := t.hints[column].merge(hint); merged != t.hints[column] {
		t.hints[column] = merged
		column.Type = value.Type{Kind: merged.kind}
		t.changed = true
	}
}

// inferColumnTypes gives a type to each untyped column of a relation, from its rows and then from
// the rules until nothing changes. The default is text.
func (l *loader) inferColumnTypes() {
	t := &columnInferrer{scope: l.getRootScope(), hints: map[*kb.Fact]typeHint{}, changed: true}
	l.isSuppressed = true
	for _, r := range l.base.Relations {
		for _, column := range r.Columns {
			t.addHint(column, typeHint{kind: column.Type.Kind, isDefinite: true})
			l.factDecls[column].isTyped = true
		}
	}
	for _, r := range l.base.Relations {
		t.inferFromRows(r)
	}
	for rules := l.listProductions(); t.changed && !l.isAborted; {
		t.changed = false
		for _, r := range l.base.Relations {
			t.inferFromListFormula(r)
		}
		for _, rule := range rules {
			t.inferFromRule(rule)
		}
	}
	for _, r := range l.base.Relations {
		for _, column := range r.Columns {
			column.Type.Kind = cmp.Or(column.Type.Kind, value.Text)
		}
	}
	l.isSuppressed = false
}

// inferFromRows adds hints from r's literal rows or data file.
func (t *columnInferrer) inferFromRows(r *kb.Relation) {
	if source := parseDataSource(JobContext{scope: t.scope}, t.relationDecls[r].Get("from")); source != nil {
		t.inferFromFile(r, source)
	}
	kinds := map[syntax.Kind]value.Kind{syntax.Number: value.Number, syntax.Bool: value.Boolean, syntax.Date: value.Date, syntax.String: value.Text}
	for _, row := range asList(t.relationDecls[r].Get("rows")) {
		for i, cell := range asList(row) {
			switch {
			case i >= len(r.Columns) || row == t.relationDecls[r].Get("rows"):
			case cell.Kind == syntax.String && strings.HasPrefix(cell.Text, "="):
				t.addHint(r.Columns[i], getTypeHint(t.parseFormula(cell, value.Type{})))
			case value.IsCode(cell.Text):
				t.addHint(r.Columns[i], codeHint)
			default:
				t.addHint(r.Columns[i], typeHint{kind: kinds[cell.Kind]})
			}
		}
	}
}

// inferFromFile adds hints from the cells in source. A read error is ignored here, and reported
// when the rows are needed.
func (t *columnInferrer) inferFromFile(r *kb.Relation, dataSource *kb.DataSource) {
	untyped := slices.DeleteFunc(slices.Clone(r.Columns), func(column *kb.Fact) bool { return t.hints[column].isDefinite })
	if len(untyped) == 0 {
		return
	}
	if dataSource.Params != nil {
		for _, column := range untyped {
			t.addHint(column, unreadableHint)
		}
		return
	}
	source := data.NewDirectorySource(t.base.SourceRoot.FS, dataSource.File)
	table, err := data.Open(context.Background(), source, newReadOptions(t.base, dataSource, nil))
	if err != nil {
		return
	}
	defer table.Close()
	var scans []*columnScan
	for _, column := range untyped {
		index := slices.IndexFunc(table.Names, func(name data.ColumnName) bool { return value.FoldName(name.Resolve()) == value.FoldName(column.Name) })
		if index < 0 {
			t.addHint(column, unreadableHint)
			continue
		}
		scans = append(scans, &columnScan{column: column, index: index})
	}
	scanRows(table, scans)
	for _, scan := range scans {
		t.addHint(scan.column, scan.hint)
	}
}

// columnScan accumulates the type hint for one column of a file.
type columnScan struct {
	column *kb.Fact
	index  int // in the file's header
	hint   typeHint
}

// mixedCheckRowCount is how many rows of a text column are checked for numbers and dates.
// Later rows can't change its type, only the position at which a stray word is reported.
const mixedCheckRowCount = 1000

// scanRows reads table until no further row can change the type of any of scans.
func scanRows(table *data.Table, scans []*columnScan) {
	rowCount := 0
	for row, err := range table.Rows() {
		if err != nil {
			return
		}
		rowCount++
		isSettled := true
		for _, scan := range scans {
			if scan.hint.isDefinite || scan.hint.kind == value.Text && !scan.hint.isMixed && rowCount > mixedCheckRowCount {
				continue
			}
			isSettled = false
			scan.addCell(row.Cells[scan.index])
		}
		if isSettled {
			return
		}
	}
}

func (s *columnScan) addCell(cell string) {
	switch {
	case value.IsCode(cell):
		s.hint = codeHint
	case cell != "" && !s.hint.isMixed:
		s.hint = s.hint.merge(typeHint{kind: guessCellKind(cell)})
	}
}

// guessCellKind returns Number or Date if cell is one in any notation, and otherwise Text.
func guessCellKind(cell string) value.Kind {
	for _, kind := range []value.Kind{value.Number, value.Date} {
		spec := value.FormatSpec{Type: value.Type{Kind: kind}}
		normalized, notationErr := value.Notation{}.Normalize(strings.TrimSpace(cell), kind)
		if _, err := spec.Parse(normalized, false); err == nil || notationErr != nil {
			return kind
		}
	}
	return value.Text
}

// inferFromListFormula adds hints from the item type of r's "rows", if that is a formula.
func (t *columnInferrer) inferFromListFormula(r *kb.Relation) {
	if rows := t.relationDecls[r].Get("rows"); rows != nil && rows.Kind == syntax.String {
		it := &formula.Local{Type: t.parseFormula(rows, value.Type{}).Type.ItemType()}
		for i, cell := range t.buildRowCells(&formula.Checker{}, r, it, &formula.Node{}) {
			t.addHint(r.Columns[i], getTypeHint(cell))
		}
	}
}

// inferFromRule propagates hints between the columns that share a variable in rule, and from
// formulas to the columns and variables that they bind.
func (t *columnInferrer) inferFromRule(rule *syntax.Node) {
	var parts []*formula.Node
	for _, node := range []*syntax.Node{rule.Get("if"), rule.Get("then")} {
		if node != nil && node.Kind == syntax.String {
			tree, _ := formula.Parse(node.Text[getFormulaOffset(node):], t.isDeclared)
			tree.Walk(func(part *formula.Node) bool { parts = append(parts, part); return true })
		}
	}
	variables := map[string]typeHint{}
	for range 2 { // the first iteration only determines the variables' hints
		for _, part := range parts {
			if r := t.findCalledRelation(part); r != nil && len(part.Args) == len(r.Columns) {
				for i, arg := range part.Args {
					t.addHint(r.Columns[i], t.inferExpression(arg, variables))
					if kb.IsVariable(arg) {
						variables[arg.Name] = variables[arg.Name].merge(t.hints[r.Columns[i]])
					}
				}
			} else if part.Kind == formula.Compare && kb.IsVariable(part.Args[0]) {
				name := part.Args[0].Name
				variables[name] = variables[name].mergeComparison(t.inferExpression(part.Args[1], variables))
			}
		}
	}
}

func (t *columnInferrer) inferExpression(node *formula.Node, variables map[string]typeHint) typeHint {
	if kb.IsVariable(node) {
		return variables[node.Name]
	}
	if node.Kind == formula.Const && node.Type.Kind == value.Text {
		return typeHint{} // it may be a date, and text is the default anyway
	}
	checker := formula.Checker{Scope: t.scope}
	for name, hint := range variables {
		checker.Locals = append(checker.Locals, &formula.Local{Name: name, Type: value.Type{Kind: hint.kind}})
	}
	return getTypeHint(checker.Check(node))
}
