package explain

import (
	"slices"

	"idss/consult/i18n"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// addFailingConditions adds a child for each part of the condition expr that prevents it from
// having the value desired.
func (e targetExplainer) addFailingConditions(expr *formula.Node, desired bool) {
	expr = unwrapGenerated(expr)
	switch {
	case e.evaluatesTo(expr, desired):
	case expr.Kind == formula.Not:
		e.addFailingConditions(expr.Args[0], !desired)
	case expr.Kind != formula.And && expr.Kind != formula.Or:
		e.addChild(func() *Node { return e.buildFailingTestNode(expr, desired) })
	case (expr.Kind == formula.And) == desired:
		for _, part := range expr.Args {
			e.addFailingConditions(part, desired)
		}
	default:
		e.addChild(func() *Node { return e.buildAlternativesNode(expr.Args, desired) })
	}
}

// buildAlternativesNode groups parts, of which any one having the value desired would suffice.
func (e targetExplainer) buildAlternativesNode(parts []*formula.Node, desired bool) *Node {
	group := targetExplainer{e.newChildBuilder()}
	group.addChildren(len(parts), func(i int) *Node {
		part := targetExplainer{e.newChildBuilder()}
		part.addFailingConditions(parts[i], desired)
		if len(part.children) == 1 {
			return part.children[0]()
		}
		return part.attachChildren(&Node{Kind: Step, Text: e.Sprintf(catalog.AllMustChange)})
	})
	return group.attachChildren(&Node{Kind: Step, Text: e.Sprintf(catalog.AnyMustChange)})
}

// buildFailingTestNode describes the test expr, which does not have the value desired. If it tests
// a derived fact, the first child explains why that fact has no passing value.
func (e targetExplainer) buildFailingTestNode(expr *formula.Node, desired bool) *Node {
	child := targetExplainer{e.newChildBuilder()}
	target, derived := e.findUnmetTarget(expr, desired)
	if derived {
		child.addedFacts = map[infer.Ref]bool{target.Ref: true}
	}
	node := &Node{Kind: Fails, Text: i18n.Capitalize(e.appendMargin(child.describeCondition(expr), expr))}
	if e.evalCondition(expr).IsSymbolic() {
		node.Kind = MayHold
	}
	if derived {
		child.children = slices.Insert(child.children, 0, func() *Node { return target.buildNode(e.Printer) })
	}
	return child.attachChildren(node)
}

// findUnmetTarget returns the fact that the test expr reads, with the values that would give the
// test the value desired. ok is false unless that fact has rules or conditions of its own.
func (e targetExplainer) findUnmetTarget(expr *formula.Node, desired bool) (target unmetTarget, ok bool) {
	if expr.Kind == formula.Field {
		target.subject = expr
		target.accepted = value.NewPoint(value.True)
		ok = true
	} else if subject, accepted, isConstant := expr.ToIntervalTest(); isConstant {
		target.subject = subject
		target.accepted = accepted
		ok = true
	} else if expr.Kind == formula.Compare && e.evalFormula(expr.Args[1]).IsConcrete() {
		target.subject = expr.Args[0]
		target.accepted = expr.Relation.ToIntervals(e.evalFormula(expr.Args[1]))
		ok = expr.Args[0].Type.Kind < value.List
	} else if expr.Kind == formula.Member && desired && e.evalFormula(expr.Args[0]).IsConcrete() {
		target.subject = expr.Args[1]
		target.accepted = value.NewPoint(e.evalFormula(expr.Args[0]))
		ok = expr.Args[0].Type.Kind < value.List
	}
	if ok {
		target.Ref, ok = e.resolveRef(target.subject)
	}
	if !ok || target.Fact.IsHidden || target.Record.IsSummary() || target.Fact.Rules == nil && (target.Fact.Formula == nil || !hasBranches(target.Fact.Formula)) {
		return target, false
	}
	target.subject = formula.NewFactRef(target.Fact)
	target.met = e.evalCondition(expr)
	if !desired {
		target.accepted = value.AllValues.Subtract(target.accepted)
		target.met = value.Not(target.met)
	}
	return target, len(target.formatSpec().Type.Domain().Restrict(target.accepted).Intervals) > 0
}

// addFormulaBranches adds children that explain why the formula expr yields no value that target
// accepts.
func (e targetExplainer) addFormulaBranches(target unmetTarget, expr *formula.Node) {
	switch {
	case expr.Kind == formula.Const:
	case expr.Kind == formula.If:
		for i, branch := range expr.Args[1:] {
			if target.mayProduce(branch) {
				e.addBranch(target, expr.Args[0], i == 0, branch)
			}
		}
	case expr.Type.Kind == value.Boolean:
		e.addFailingConditions(expr, target.accepted.Contains(value.True))
	default:
		e.addChild(func() *Node {
			child := targetExplainer{e.newChildBuilder()}
			node := child.newStepNode(expr, child.formatWithLabels(expr))
			child.describeFormula(node, expr)
			node.Formula = ""
			return child.attachChildren(node)
		})
	}
}

// addBranch explains expr, the branch taken when condition has the value desired. A branch that is
// not taken gets its own node.
func (e targetExplainer) addBranch(target unmetTarget, condition *formula.Node, desired bool, expr *formula.Node) {
	if e.evaluatesTo(condition, desired) {
		e.addFormulaBranches(target, expr)
		return
	}
	e.addChild(func() *Node {
		child := targetExplainer{e.newChildBuilder()}
		child.addFailingConditions(condition, desired)
		child.addFormulaBranches(target, expr)
		return child.attachChildren(&Node{Kind: Fails, Text: e.SprintfSpaced(catalog.BranchGives, e.formatWithLabels(expr))})
	})
}
