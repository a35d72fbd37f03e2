package explain

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// A branchTable describes how a value is chosen, whether by rules or by a conditional formula.
type branchTable struct {
	branches []branch
	// fallback is the value if no branch holds. It is not concrete if there is none.
	fallback       value.Value
	isFallbackUsed bool
	// isOrdered is true if the first branch that holds gives the value.
	isOrdered bool
	// takenResults holds the formulas that gave the value, which may have branches of their own.
	takenResults []*formula.Node
}

// A branch is a condition and the concrete value that it concludes.
type branch struct {
	condition  *formula.Node
	conclusion value.Value
	isDeciding bool
}

// buildBranchTable returns the branches that give subject its value. The table is empty if the
// value has another source, such as an answer or an override.
func (f *limitFinder) buildBranchTable(subject *formula.Node) branchTable {
	if list, isMatch := f.parseCollectedListTest(subject); list != nil {
		return f.buildListTestTable(f.record.Ref(list), isMatch)
	}
	if subject.Kind != formula.FactRef {
		return f.buildFormulaTable(subject)
	}
	ref := f.record.Ref(kb.GetReferencedFact(subject))
	switch trace := ref.Trace(); {
	case trace.Source == infer.Computed:
		return f.buildFormulaTable(trace.Fact.Formula)
	case (trace.Source == infer.FromRules || trace.Source == infer.FromElse) && selectsOneConclusion(trace.Fact.HitPolicy):
		return f.buildRuleTable(ref, trace)
	}
	return branchTable{}
}

// selectsOneConclusion reports whether policy gives a fact the conclusion of one rule, rather than
// a combination of several.
func selectsOneConclusion(policy kb.HitPolicy) bool {
	return policy == kb.HitFirst || policy == kb.HitUnique || policy == kb.HitMin || policy == kb.HitMax
}

// buildRuleTable returns the rules of ref, whose evaluation is trace.
func (f *limitFinder) buildRuleTable(ref infer.Ref, trace infer.Trace) branchTable {
	table := branchTable{isOrdered: trace.Fact.HitPolicy == kb.HitFirst, isFallbackUsed: trace.Source == infer.FromElse}
	if len(trace.Fact.Rules) > f.branchBudget {
		return table
	}
	if trace.Fact.Else != nil {
		table.fallback = f.record.EvalFormula(trace.Fact.Else)
	}
	if trace.Fact.Else != nil && table.isFallbackUsed {
		table.takenResults = append(table.takenResults, trace.Fact.Else)
	}
	decidingRules := FindDecidingRules(ref, trace)
	for _, rule := range decidingRules {
		table.takenResults = append(table.takenResults, rule.Then)
	}
	for _, rule := range trace.Fact.Rules {
		conclusion, isDeciding := f.record.EvalFormula(rule.Then), slices.Contains(decidingRules, rule)
		if rule.If == nil {
			table.fallback = conclusion
			table.isFallbackUsed = isDeciding
		} else if conclusion.IsConcrete() {
			table.branches = append(table.branches, branch{rule.If, conclusion, isDeciding})
		}
		if rule.If == nil && table.isOrdered {
			break
		}
	}
	return table
}

// buildFormulaTable returns a branch for each condition in a chain of conditionals, or one branch
// for a comparison or a logical operation.
func (f *limitFinder) buildFormulaTable(node *formula.Node) branchTable {
	table := branchTable{isOrdered: true, isFallbackUsed: true}
	addBranch := func(condition *formula.Node, conclusion value.Value) (isDeciding bool) {
		isDeciding = table.isFallbackUsed && f.record.EvalCondition(condition).IsTrue()
		table.isFallbackUsed = table.isFallbackUsed && !isDeciding
		if conclusion.IsConcrete() {
			table.branches = append(table.branches, branch{condition, conclusion, isDeciding})
		}
		return isDeciding
	}
	for ; node.Kind == formula.If; node = node.Args[2] {
		isTaken := addBranch(node.Args[0], f.record.EvalFormula(node.Args[1]))
		if isTaken {
			table.takenResults = append(table.takenResults, node.Args[1])
		}
	}
	isLogical := node.Kind == formula.And || node.Kind == formula.Or || node.Kind == formula.Not
	if node.Type.Kind == value.Boolean && (isLogical || node.Kind == formula.FactRef || f.buildCriterion(node).subject != node) {
		addBranch(node, value.True)
		table.fallback = value.False
	} else {
		table.fallback = f.record.EvalFormula(node)
	}
	return table
}

// buildListTestTable returns the branches of the test that list has an item that isMatch accepts.
func (f *limitFinder) buildListTestTable(list infer.Ref, isMatch func(item value.Value) bool) branchTable {
	table := branchTable{fallback: value.False, isFallbackUsed: true}
	for _, rule := range list.Trace().Rules {
		if rule.If != nil && isMatch(f.record.EvalFormula(rule.Then)) {
			table.branches = append(table.branches, branch{rule.If, value.True, rule.Holds.IsTrue()})
			table.isFallbackUsed = table.isFallbackUsed && !rule.Holds.IsTrue()
		}
	}
	return table
}

// parseCollectedListTest recognizes a test that a list of rules' conclusions has a matching item.
// list is nil if test has another form.
func (f *limitFinder) parseCollectedListTest(test *formula.Node) (list *kb.Fact, isMatch func(item value.Value) bool) {
	switch {
	case test.Kind == formula.In && isCollectedCount(test.Args[0]):
		return getCollectedList(test.Args[0].Args[0]), func(value.Value) bool { return true }
	case test.Kind == formula.Member:
		return getCollectedList(test.Args[1]), func(item value.Value) bool {
			return value.Eq.Apply(item, f.record.EvalFormula(test.Args[0])).IsTrue()
		}
	case test.Kind == formula.Fold && test.Builtin.Name == "any" && len(test.Args) == 2 && len(test.Locals) > 0:
		return getCollectedList(test.Args[0]), func(item value.Value) bool {
			bindings := []infer.Binding{{Local: test.Locals[0], Value: item}}
			for _, index := range test.Locals[1:] {
				bindings = append(bindings, infer.Binding{Local: index, Value: value.Int(1)})
			}
			return f.record.EvalFormula(test.Args[1], bindings...).IsTrue()
		}
	}
	return nil, nil
}

// isCollectedCount reports whether node is the length of a list of rules' conclusions.
func isCollectedCount(node *formula.Node) bool {
	return isCount(node) && getCollectedList(node.Args[0]) != nil
}

// isCount reports whether node is the length of a list.
func isCount(node *formula.Node) bool {
	return node.Builtin != nil && node.Builtin.Name == "count" && len(node.Args) == 1
}

// getCollectedList returns the fact that node refers to if it has combine = "all", and otherwise nil.
func getCollectedList(node *formula.Node) *kb.Fact {
	fact := kb.GetReferencedFact(node)
	if node.Kind != formula.FactRef || fact.HitPolicy != kb.HitCollect {
		return nil
	}
	return fact
}
