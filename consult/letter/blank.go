package letter

import (
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// isBlank reports whether node reads an empty cell that no condition tests, or whether formulaValue, the value
// of node, is empty although the selected branch has no empty literal.
func (r renderer) isBlank(node *formula.Node, formulaValue value.Value) bool {
	for _, binding := range r.bindings {
		if isEmptyText(binding.Local.Type, binding.Value) && r.hasUntestedRead(node, binding.Local) {
			return true
		}
	}
	isEmptyLiteral := func(n *formula.Node) bool { return n.Kind == formula.Const && isEmptyText(n.Type, n.Value) }
	return isEmptyText(node.Type, formulaValue) && !containsNode(r.resolveConditionals(node), isEmptyLiteral)
}

func isEmptyText(valueType value.Type, v value.Value) bool {
	return valueType.Kind == value.Text && v.IsConcrete() && strings.TrimSpace(v.Text()) == ""
}

// hasUntestedRead reports whether node reads local outside a conditional whose condition tests it. It skips
// the branches that are not selected.
func (r renderer) hasUntestedRead(node *formula.Node, local *formula.Local) bool {
	switch node.Kind {
	case formula.LocalRef:
		return node.Local == local
	case formula.If:
		if refersTo(node.Args[0], local) {
			return false
		}
		if branch := r.findSelectedBranch(node); branch != nil {
			return r.hasUntestedRead(branch, local)
		}
	}
	for i, arg := range node.Args {
		isTestedByCallee := node.Kind == formula.Apply && hasConditionOn(node.Function.Body, node.Function.Params[i])
		if !isTestedByCallee && r.hasUntestedRead(arg, local) {
			return true
		}
	}
	return false
}

// resolveConditionals returns the branch that gives the value of node, or node itself if that is no conditional.
func (r renderer) resolveConditionals(node *formula.Node) *formula.Node {
	if node.Kind == formula.If {
		if branch := r.findSelectedBranch(node); branch != nil {
			return r.resolveConditionals(branch)
		}
	}
	return node
}

// findSelectedBranch returns the branch that the condition of conditional selects. It returns nil if the condition
// is undetermined, or reads a local that r does not bind, such as the item of a list function.
func (r renderer) findSelectedBranch(conditional *formula.Node) *formula.Node {
	isEvaluable := true
	conditional.Args[0].Walk(func(n *formula.Node) bool {
		isBound := slices.ContainsFunc(r.bindings, func(binding infer.Binding) bool { return binding.Local == n.Local })
		isEvaluable = isEvaluable && (n.Kind != formula.LocalRef || isBound)
		return isEvaluable
	})
	if !isEvaluable {
		return nil
	}
	switch holds := r.sess.Eval.Settle(r.newThunk(conditional.Args[0])); {
	case holds.IsTrue():
		return conditional.Args[1]
	case holds.IsFalse():
		return conditional.Args[2]
	}
	return nil
}

func hasConditionOn(node *formula.Node, local *formula.Local) bool {
	return containsNode(node, func(n *formula.Node) bool { return n.Kind == formula.If && refersTo(n.Args[0], local) })
}

func refersTo(node *formula.Node, local *formula.Local) bool {
	return containsNode(node, func(n *formula.Node) bool { return n.Local == local })
}

func containsNode(node *formula.Node, matches func(*formula.Node) bool) (found bool) {
	kb.WalkWithCallees(node, func(n *formula.Node) { found = found || matches(n) })
	return found
}
