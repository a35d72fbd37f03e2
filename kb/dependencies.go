package kb

import (
	"slices"

	"idss/kb/formula"
)

// WalkWithCallees calls visit for node, its descendants, and the body of each function that it
// transitively calls.
func WalkWithCallees(node *formula.Node, visit func(*formula.Node)) {
	entered := map[*formula.Function]bool{}
	var walk func(*formula.Node) bool
	walk = func(node *formula.Node) bool {
		visit(node)
		if node.Function != nil && !entered[node.Function] {
			entered[node.Function] = true
			node.Function.Body.Walk(walk)
		}
		return true
	}
	node.Walk(walk)
}

// ReadsRecordPosition reports whether node, or a function that it calls, uses "index" or "previous".
func ReadsRecordPosition(node *formula.Node) (reads bool) {
	WalkWithCallees(node, func(part *formula.Node) { reads = reads || part.IsPositional() })
	return reads
}

// ListFormulasWithBounds is like ListFormulas, but includes the bounds of inputs. Those cannot form
// a cycle, but can affect the value.
func (f *Fact) ListFormulasWithBounds() []*formula.Node {
	all := f.ListFormulas()
	for _, variant := range WithVariants(f) {
		all = append(all, variant.Min, variant.Max)
	}
	return all
}

// TransitiveDependencies returns the facts that formulas depend on, in topological order with
// dependencies first. A fact for which stop returns true is included but not expanded. stop may be
// nil.
func TransitiveDependencies(formulas []*formula.Node, stop func(*Fact) bool) (dependencies []*Fact) {
	seen := map[*Fact]bool{}
	var visit func(*formula.Node)
	visit = func(node *formula.Node) {
		fact := GetReferencedFact(node)
		if fact == nil || seen[fact] {
			return
		}
		seen[fact] = true
		if stop == nil || !stop(fact) {
			for _, node := range fact.ListFormulasWithBounds() {
				WalkWithCallees(node, visit)
			}
		}
		dependencies = append(dependencies, fact)
	}
	for _, node := range formulas {
		WalkWithCallees(node, visit)
	}
	return dependencies
}

// MarkDependents adds to changing the facts in changed and all that depend on them.
func (b *Base) MarkDependents(changing map[*Fact]bool, changed []*Fact) {
	for _, fact := range changed {
		changing[fact] = true
	}
	var facts []*Fact
	for _, frame := range b.Frames {
		facts = append(facts, frame.Facts...)
	}
	propagateChanges(facts, changing, nil)
}

// propagateChanges adds to changing, and returns, the elements of facts that depend on a fact in
// changing or on the order of reordered's records.
func propagateChanges(facts []*Fact, changing map[*Fact]bool, reordered *Frame) []*Fact {
	readers := map[*Fact][]*Fact{}
	found := map[*Fact]bool{}
	var mark func(*Fact)
	mark = func(fact *Fact) {
		if !changing[fact] {
			changing[fact] = true
			found[fact] = true
			for _, reader := range readers[fact] {
				mark(reader)
			}
		}
	}
	for _, fact := range facts {
		for _, node := range fact.ListFormulasWithBounds() {
			WalkWithCallees(node, func(node *formula.Node) {
				read := GetReferencedFact(node)
				if changing[read] || fact.Frame == reordered && (node.Kind == formula.RecordIndex || node.Kind == formula.PreviousRecord) {
					mark(fact)
				} else if read != nil {
					readers[read] = append(readers[read], fact)
				}
			})
		}
	}
	return slices.DeleteFunc(slices.Clone(facts), func(fact *Fact) bool { return !found[fact] })
}

// ListFormulas returns every formula that evaluating the fact's slot may require.
func (f *Fact) ListFormulas() []*formula.Node {
	if f.DecisionVariable != nil {
		return append(f.ListDeclaredFormulas(), formula.NewFactRef(f.DecisionVariable.Problem.Fact))
	}
	if f.ManualProblem != nil && !f.IsMoveList() {
		return f.ManualProblem.listStateDependencies()
	}
	return f.ListDeclaredFormulas()
}

// ListDeclaredFormulas returns the formulas that the fact and its variants declare, ignoring any
// problem that assigns the fact.
func (f *Fact) ListDeclaredFormulas() []*formula.Node {
	var all []*formula.Node
	for _, variant := range WithVariants(f) {
		if variant.Job != nil {
			all = append(all, variant.Job.Dependencies()...)
		}
		all = append(all, variant.VariantCondition, variant.When, variant.Formula, variant.Else, variant.Default, variant.IfBlank, variant.Derive, variant.Length)
		if !variant.IsInput { // two inputs may bound each other without forming a cycle
			all = append(all, variant.Min, variant.Max)
		}
		for _, rule := range variant.Rules {
			all = append(all, rule.If, rule.Then)
		}
	}
	return slices.DeleteFunc(all, func(node *formula.Node) bool { return node == nil })
}

// ListDependencies returns goals and their transitive dependencies.
func ListDependencies(goals []*Fact) []*Fact {
	refs := make([]*formula.Node, len(goals))
	for i, goal := range goals {
		refs[i] = formula.NewFactRef(goal)
	}
	return TransitiveDependencies(refs, nil)
}
