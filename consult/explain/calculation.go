package explain

import (
	"slices"
	"strconv"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// describeFormula appends to node the calculation of body and the conditions that selected it.
func (b *nodeBuilder) describeFormula(node *Node, body *formula.Node) {
	reasons := b.appendCalculation(node, body)
	node.Text = b.appendReasons(node.Text, reasons)
}

// appendCalculation follows the taken branches of body and appends the remaining calculation to
// node. It returns descriptions of the conditions that it evaluated.
func (b *nodeBuilder) appendCalculation(node *Node, body *formula.Node) (reasons []string) {
	for body.Kind == formula.If || body.Kind == formula.Convert {
		branch := body.Args[0]
		if body.Kind == formula.If {
			branch = b.findTakenBranch(body)
			if branch == nil {
				break
			}
			reasons = append(reasons, b.describeCondition(body.Args[0]))
		}
		body = branch
	}
	switch {
	case body.Kind == formula.Const:
	case body.Type.Kind == value.Boolean:
		reasons = append(reasons, b.describeCondition(body))
	default:
		node.Formula = "= " + b.formatWithLabels(body)
		if substituted := b.formatWithValues(body); isCalculation(body) && node.value.IsConcrete() {
			node.Text += " = " + substituted
		}
	}
	return reasons
}

// newStepNode returns a node that states the value of expr, labeled name.
func (b *nodeBuilder) newStepNode(expr *formula.Node, name string) *Node {
	verdict := b.evalVerdict(expr)
	return &Node{Kind: Step, Text: b.formatStatement(name, kb.GetFormatSpec(expr), verdict), value: verdict.Value}
}

// buildFoldNode explains expr, an aggregate over a list, with a child for each item.
func (b *nodeBuilder) buildFoldNode(expr *formula.Node) *Node {
	node := b.newStepNode(expr, b.formatWithLabels(expr))
	child := &nodeBuilder{Printer: b.Printer, record: b.record, bindings: b.bindings}
	members, _ := b.evalUnrefined(expr.Args[0]).ListView()
	if len(expr.Args) == 1 || members.Multiplicity != value.Int(1) || len(members.Items) == 0 {
		child.addSelectedItem(expr)
		child.formatWithValues(expr.Args[0])
		return child.attachChildren(node)
	}
	if !b.isExplainedByItems(expr.Args[0]) {
		child.formatWithValues(expr.Args[0])
	}
	items := make([]*nodeBuilder, 0, min(len(members.Items), MaxChildren))
	var excluded []*nodeBuilder // items that fail the filter are listed last
	for i, item := range members.Items {
		itemBuilder := &nodeBuilder{Printer: b.Printer, record: b.record, bindings: append(slices.Clip(b.bindings),
			infer.Binding{Local: expr.Locals[0], Value: item}, infer.Binding{Local: expr.Locals[1], Value: value.Int(int64(i + 1))})}
		if !expr.Builtin.IgnoresFalseKeys || !itemBuilder.evalUnrefined(expr.Args[1]).IsFalse() {
			items = append(items, itemBuilder)
		} else if len(excluded) < MaxChildren {
			excluded = append(excluded, itemBuilder)
		}
		if len(items) == MaxChildren {
			break
		}
	}
	items = append(items, excluded...)
	child.addChildren(len(members.Items), func(i int) *Node { return items[i].buildFoldItemNode(expr) })
	return child.attachChildren(node)
}

// isExplainedByItems reports whether the nodes for the items of list, the argument of a fold, say
// all that a node for list itself would.
func (b *nodeBuilder) isExplainedByItems(list *formula.Node) bool {
	fact := kb.GetReferencedFact(list)
	return fact != nil && fact.IsInput && fact.RecordFrame() != nil && fact.DecisionVariable == nil || b.isFileList(list)
}

// buildFoldItemNode explains the body of fold for the item in the builder's last two bindings.
func (b *nodeBuilder) buildFoldItemNode(fold *formula.Node) *Node {
	it, index := b.bindings[len(b.bindings)-2], b.bindings[len(b.bindings)-1]
	body := fold.Args[1]
	if ref, ok := b.resolveRef(body); ok {
		return ExplainFact(b.Printer, ref)
	}
	name := b.SprintfSpaced(catalog.ListItem, strconv.Itoa(index.Value.Ordinal()))
	if it.Local.Type.Kind == value.Record && it.Value.IsConcrete() {
		record := b.record.Eval().LookupRecord(it.Value)
		name = b.FormatRecordName(record)
		b.citedLocation = record.Locate()
	} else {
		b.citedLocation = b.findFileItem(fold.Args[0], index.Value.Ordinal()-1, it.Value).location
	}
	node := &Node{Kind: Step, FileLocation: b.citedLocation, value: b.evalFormula(body)}
	node.Text = b.FormatField(b.appendLocation(name, b.citedLocation), b.formatValue(kb.GetFormatSpec(body), node.value))
	b.describeFormula(node, body)
	node.Formula = ""
	return b.attachChildren(node)
}

// buildCallNode explains expr, a call of a function that the base defines.
func (b *nodeBuilder) buildCallNode(expr *formula.Node) *Node {
	node := b.newStepNode(expr, b.formatWithValues(expr))
	child := &nodeBuilder{Printer: b.Printer, record: b.record.FindScope(expr.Function)}
	for i, param := range expr.Function.Params {
		child.bindings = append(child.bindings, infer.Binding{Local: param, Value: b.evalUnrefined(expr.Args[i])})
	}
	if table := kb.GetFunctionTable(expr); table != nil {
		ruleExplainer{child}.describeTableCall(node, table)
	} else {
		child.describeFormula(node, expr.Function.Body)
	}
	return child.attachChildren(node)
}
