package load

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/typo"
	"idss/kb/value"
)

// MaxArity is the maximum number of columns in a relation.
const MaxArity = 32

var (
	relationKeys = []string{"columns", "rows", "from", "label", "says"}
	columnKeys   = []string{"type", "label", "aliases", "unit", "places", "min", "max"}
	columnTypes  = typeNames[:len(typeNames)-1]
)

// declareRelations creates the facts of each relation, and infers the types of its columns.
func (p declarePass) declareRelations() {
	root := p.buildersByFrame[p.base.Root]
	for _, section := range root.decl.sections {
		for _, node := range p.getSubtables(section.Get("relations")) {
			p.checkKeys(node, "a relation", relationKeys)
			switch {
			case p.relations[node.Key] != nil: // the including file's declaration takes precedence
			case root.frame.LookupFact(node.Key) != nil || p.functions[node.Key] != nil:
				p.errorf(node.KeySpan, "%q is also a fact or a function; a relation needs a unique name", node.Key)
			default:
				p.declareRelation(root, node)
			}
		}
	}
	p.inferColumnTypes()
}

// declareRelation declares a relation's frame of columns, the fact that lists its rows, and the
// hidden fact that stores them.
func (p declarePass) declareRelation(root *frameBuilder, node *syntax.Node) {
	columns := p.parseRelationColumns(node)
	rows := p.declareFrame(&frameDecl{name: node.Key, sections: []*syntax.Node{newSyntheticTable(node, node.Key, newSyntheticTable(node, "facts", columns...))}}, root)
	rel := &kb.Relation{ID: len(p.base.Relations), Columns: rows.frame.Facts}
	p.relationDecls[rel] = node
	rel.Fact = p.addFact(root, node.Key, &factDecl{builder: root, frameDecl: root.decl, keys: newSyntheticTable(node, node.Key, node.Get("label")), isTyped: true})
	rel.Fact.Type = value.ListType(value.Type{Kind: value.Record, Frame: rows.frame})
	rows.frame.Label = p.parseSingleLinePhrase(node.Get("label"))
	rel.Model = p.addHiddenFact(root, node.Key, node.KeySpan, &formula.Node{Type: value.ListType(numberType)})
	p.factDecls[rel.Model].keys = newSyntheticTable(node, node.Key)
	p.factDecls[rel.Model].primary = rel.Model
	p.factDecls[rel.Model].frameDecl = root.decl
	p.relations[node.Key] = rel
	p.base.Relations = append(p.base.Relations, rel)
	p.isAborted = p.isAborted || len(columns) == 0 // avoids an error for each atom
}

// parseRelationColumns converts "columns", a list of names or a table of types or declarations, to
// fact declarations. It returns nil after an error.
func (p declarePass) parseRelationColumns(relation *syntax.Node) (facts []*syntax.Node) {
	columns := p.requireKey(relation, "a relation", "columns", relationKeys)
	if columns == nil {
		return nil
	}
	if len(columns.Items) == 0 || len(columns.Items) > MaxArity {
		p.errorf(columns.Span, `write 1 to %d columns as ["part", "whole"], or with types as { part = "text", mass = "number" }`, MaxArity)
		return nil
	}
	for _, node := range columns.Items {
		column := node
		switch {
		case columns.Kind == syntax.Array && p.expectKind(node, syntax.String):
			column = newSyntheticTable(node, node.Text)
		case columns.Kind == syntax.Array:
			return nil
		case node.Kind != syntax.Table:
			column = newSyntheticTable(node, node.Key, &syntax.Node{Kind: node.Kind, Key: "type", Text: node.Text, Span: node.Span, KeySpan: node.KeySpan})
		}
		errorCount := len(p.diagnostics)
		p.checkKeys(column, "a column", columnKeys)
		p.parseEnum(column.Get("type"), columnTypes)
		if slices.ContainsFunc(facts, func(other *syntax.Node) bool { return other.Key == column.Key }) {
			p.errorf(node.Span, "the column %q is given twice", column.Key)
		}
		facts = append(facts, column)
		if len(p.diagnostics) > errorCount {
			return nil
		}
	}
	return facts
}

// defineRelations parses the rows and rules of all relations if builder is the root, and stratifies
// them.
func (p lowerPass) defineRelations(builder *frameBuilder) {
	if builder.owner != nil {
		return
	}
	parser := relationParser{p.getRootScope()}
	for _, rel := range p.base.Relations {
		rel.Fact.IsInput = false
		rel.Fact.IsAsked = false
		rel.Model.IsInput = false
		rel.Model.IsAsked = false
		rel.Fact.Formula = &formula.Node{Kind: formula.ExtensionCall, Args: []*formula.Node{formula.NewFactRef(rel.Model)}, Extension: rel, Type: rel.Fact.Type}
		rows := p.buildersByFrame[rel.Fact.RecordFrame()]
		rel.RowTemplate = p.newScope(rows, rows.decl).parseText(p.relationDecls[rel].Get("says"))
		parser.defineRows(rel)
	}
	for _, node := range p.listProductions() {
		parser.parseProduction(node)
	}
	p.stratify()
}

// relationParser parses the rows and rules of relations, in the root scope.
type relationParser struct{ scope }

// defineRows creates r.Source from the key "rows" or "from".
func (p relationParser) defineRows(r *kb.Relation) {
	rows := p.relationDecls[r].Get("rows")
	from := p.relationDecls[r].Get("from")
	setSource := func(node *formula.Node) { r.Source = p.addHiddenFact(p.builder, r.Name(), r.Fact.Span, node) }
	switch {
	case rows != nil && from != nil:
		p.errorf(from.KeySpan, `a relation can't have both "rows" and "from"`)
	case from != nil:
		if job := parseDataSource(JobContext{scope: p.scope}, from); job != nil {
			setSource(formula.NewFactRef(r.Fact))
			r.Source.Formula = nil
			r.Source.Job = job
		}
	case rows == nil:
	case rows.Kind == syntax.String:
		setSource(p.parseWithCheck(rows, func(checker *formula.Checker, tree *formula.Node) *formula.Node {
			return p.checkRowsFormula(checker, r, tree)
		}))
	case p.expectKind(rows, syntax.Array):
		setSource(p.parseLiteralRows(r, rows))
	}
	for _, fact := range []*kb.Fact{r.Model, r.Source} {
		if fact != nil {
			fact.Label = r.Fact.Label // evaluation errors are attributed to this label
		}
	}
}

// rowType is the nominal type of a row. Its cells may in fact have different types.
var rowType = value.ListType(numberType)

// parseLiteralRows returns a list formula of the rows that r declares inline. It reports and skips
// a row of the wrong length.
func (p relationParser) parseLiteralRows(r *kb.Relation, rows *syntax.Node) *formula.Node {
	var all []*formula.Node
	for rowIndex, row := range rows.Items {
		cells := asList(row)
		if len(cells) != len(r.Columns) {
			p.errorf(row.Span, "%s has %d columns, and row %d has %d", r.FormatSignature(), len(r.Columns), rowIndex+1, len(cells))
			continue
		}
		values := make([]*formula.Node, len(cells))
		for i, column := range r.Columns {
			values[i] = p.parseConclusion(column, cells[i], &column.FormatSpec)
		}
		all = append(all, formula.NewList(values, numberType))
	}
	return formula.NewList(all, rowType)
}

// checkRowsFormula type-checks tree, a formula for r's rows, and returns a formula that lists the
// cells of each row.
func (p relationParser) checkRowsFormula(checker *formula.Checker, r *kb.Relation, tree *formula.Node) *formula.Node {
	r.RowsFormula = checker.CheckAs(tree, value.ListType(value.Type{}))
	it := &formula.Local{Name: "it", Type: r.RowsFormula.Type.ItemType()}
	values := p.buildRowCells(checker, r, it, tree)
	for i, cell := range values {
		cell.From = tree.From
		cell.To = tree.To
		values[i] = checker.Coerce(cell, r.Columns[i].Type)
	}
	return formula.NewEach(r.RowsFormula, it, formula.NewList(values, numberType))
}

// buildRowCells returns a formula for each column of r, given the list item it: a record's field by
// name, a list's item by position, or the scalar itself.
func (s scope) buildRowCells(checker *formula.Checker, r *kb.Relation, it *formula.Local, errorNode *formula.Node) (values []*formula.Node) {
	item := &formula.Node{Kind: formula.LocalRef, Local: it, Type: it.Type}
	for i, column := range r.Columns {
		switch t := it.Type; {
		case t.Kind == value.Record:
			fact := s.LookupField(t.Frame, column.Name)
			if fact == nil {
				return []*formula.Node{checker.Errorf(errorNode, "%s has no field for the column %q%s", t, column.Name, typo.FormatSuggestion(column.Name, s.ListNames(t.Frame)))}
			}
			values = append(values, fact.ToCrisp(&formula.Node{Kind: formula.Field, Args: []*formula.Node{item}, Fact: fact, Type: fact.FactType()}))
		case t.Kind == value.List:
			position := formula.NewConstant(value.Int(int64(i+1)), numberType)
			values = append(values, &formula.Node{Kind: formula.Item, Args: []*formula.Node{item, position}, Type: *t.Elem})
		case len(r.Columns) == 1 || t.Kind == value.Invalid:
			values = append(values, item)
		default:
			return []*formula.Node{checker.Errorf(errorNode, "each item here is %s, where %s needs a record or a list", t, r.FormatSignature())}
		}
	}
	return values
}
