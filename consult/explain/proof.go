package explain

import (
	"slices"
	"strconv"
	"strings"

	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/relation"
	"idss/kb/value"
)

// A proofExplainer explains how the rows of a relation were derived.
type proofExplainer struct{ *nodeBuilder }

// ExplainRow returns the proof of row: the rule that first derived it, with the rows that matched,
// the tests that held and the rows that are absent.
func ExplainRow(printer i18n.Printer, row infer.Row) *Node {
	rel := row.Relation
	builder := proofExplainer{&nodeBuilder{Printer: printer, record: row.Eval.Root}}
	node := &Node{Kind: Derived, Text: builder.formatRow(rel, row.Values()), Fact: rel.Name() + "[" + strconv.Itoa(row.Index+1) + "]", value: value.True}
	proof := row.Proof()
	if proof == nil {
		node.Kind = Answer
		builder.describeRowSource(node, row)
		return builder.attachChildren(node)
	}
	builder.setCitation(node, proof.Rule.Rule)
	node.Because = builder.FormatReason(builder.record, proof.Rule.Because)
	for i := range proof.Rule.Lowered.Body {
		builder.addProofClause(proof, i)
	}
	return builder.attachChildren(node)
}

// describeRowSource completes node with the source of the given row: the base, a file or other
// facts.
func (e proofExplainer) describeRowSource(node *Node, row infer.Row) {
	rel := row.Relation
	if location := locateBaseRow(row); location.File != "" {
		node.Location = location.File
		e.citeFile(node, location)
	} else {
		node.Location = rel.Fact.Span.String()
		node.Text = e.SprintfSpaced(catalog.RowGiven, node.Text)
	}
	rel.RowsFormula.Walk(func(part *formula.Node) bool {
		if part.Kind == formula.FactRef && !kb.GetReferencedFact(part).IsHidden {
			e.addFact(e.record.Ref(kb.GetReferencedFact(part)))
		}
		return true
	})
}

// addProofClause adds the children that justify clause i of the body of proof's rule.
func (e proofExplainer) addProofClause(proof *infer.Proof, i int) {
	clause, expr := proof.Rule.Lowered.Body[i], proof.Rule.Formulas[i]
	child := &nodeBuilder{Printer: e.Printer, record: e.record, bindings: proof.Bindings}
	switch clause.Kind {
	case relation.Match:
		e.addChild(func() *Node { return ExplainRow(e.Printer, proof.Premises[i]) })
	case relation.Absent:
		rel := e.record.Eval().Base.Relations[clause.Relation]
		e.addChild(func() *Node {
			return &Node{Kind: Fails, Text: e.formatAbsentRow(rel, proof.InstantiateAtom(clause)), value: value.False}
		})
	case relation.Test:
		e.addChild(func() *Node {
			return child.attachChildren(&Node{Kind: Holds, Text: child.describeCondition(expr), value: value.True})
		})
	case relation.Let:
		if name := proof.Rule.Locals[clause.TargetVar].Name; name != "" || isCalculation(expr) {
			e.addChild(func() *Node {
				return child.attachChildren(&Node{Kind: Step, Text: strings.TrimPrefix(value.SanitizeLine(name)+" = "+child.formatOperand(expr), " = ")})
			})
		} else {
			child.formatWithValues(expr)
			e.children = append(e.children, child.children...)
		}
	}
}

// formatRow formats values as a row of rel, with the relation's sentence template if possible. A
// zero value is a wildcard.
func (f *formatter) formatRow(rel *kb.Relation, values []value.Value) string {
	if canUseRowTemplate(rel, values) {
		return value.SanitizeLine(f.Interpolate(f.record.Eval().NewRowRecord(rel, values), rel.RowTemplate))
	}
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = "_"
		if v.IsSymbolic() || v.IsError() {
			texts[i] = "?"
		} else if !v.IsZero() {
			texts[i] = f.FormatValue(&rel.Columns[i].FormatSpec, v)
		}
	}
	return f.Sprintf(catalog.RowOf, rel.Fact.GetTitle(f.Lang), strings.Join(texts, f.Sprintf(catalog.CellSeparator)))
}

// canUseRowTemplate reports whether rel has a sentence template and all of values are concrete.
func canUseRowTemplate(rel *kb.Relation, values []value.Value) bool {
	return rel.RowTemplate.In(value.English) != "" && !slices.ContainsFunc(values, func(v value.Value) bool { return !v.IsConcrete() })
}

func (f *formatter) formatAbsentRow(rel *kb.Relation, values []value.Value) string {
	if canUseRowTemplate(rel, values) {
		return f.SprintfSpaced(catalog.NotDerivable, f.formatRow(rel, values))
	}
	return f.SprintfSpaced(catalog.RowAbsent, f.formatRow(rel, values))
}

// describeAtom states whether a row matches the atom expr, and adds its proof as a child.
func (b *nodeBuilder) describeAtom(expr *formula.Node, atom *kb.Atom) string {
	rel, eval := atom.Relation, b.record.Eval()
	var values []value.Value
	for _, arg := range expr.Args[1:] {
		b.formatWithValues(arg)
		values = append(values, b.evalFormula(arg))
	}
	pattern, holds, model := atom.BuildPattern(values), b.evalFormula(expr), eval.EvalRelationModel(rel)
	if !model.IsConcrete() {
		for _, ref := range eval.FindUnknownRefs(model) {
			b.addFact(ref)
		}
	}
	switch {
	case holds.IsFalse():
		return b.formatAbsentRow(rel, pattern)
	case holds.IsError():
		return b.SprintfSpaced(catalog.HasFailed, b.formatRow(rel, pattern), b.FormatEvalError(eval, holds))
	case holds.IsSymbolic():
		return b.SprintfSpaced(catalog.IsUnknown, b.formatRow(rel, pattern))
	case model.IsConcrete() && !value.UnknownIfAnySymbolic(values...).IsSymbolic():
		for number := range rel.GetTable(model).Select(pattern) {
			row := infer.Row{Eval: eval, Relation: rel, Index: number}
			b.addChild(func() *Node { return ExplainRow(b.Printer, row) })
			return b.formatRow(rel, row.Values())
		}
	}
	return b.formatRow(rel, pattern) // the atom holds for every value of the unknowns
}

// formatAtom formats the atom expr in formula syntax, with labels.
func (f *formatter) formatAtom(expr *formula.Node, atom *kb.Atom) string {
	texts := slices.Repeat([]string{"_"}, len(atom.Relation.Columns))
	for i, column := range atom.Columns {
		texts[column] = f.formatWithLabels(expr.Args[1+i])
	}
	return f.Sprintf(catalog.RowOf, atom.Relation.Fact.GetTitle(f.Lang), strings.Join(texts, f.Sprintf(catalog.CellSeparator)))
}

// addRowProofs adds the proof of each row of rel, or the unknowns that its rows depend on.
func (e proofExplainer) addRowProofs(rel *kb.Relation) {
	eval := e.record.Eval()
	model := eval.EvalRelationModel(rel)
	if model.IsConcrete() {
		e.addChildren(rel.GetTable(model).Len(), func(i int) *Node { return ExplainRow(e.Printer, infer.Row{Eval: eval, Relation: rel, Index: i}) })
	}
	for _, ref := range eval.FindUnknownRefs(model) {
		e.addFact(ref)
	}
}
