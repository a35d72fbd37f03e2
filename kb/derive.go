package kb

import (
	"slices"

	"idss/kb/formula"
)

// ListDeriveOperands returns the questions that the fact's Derive formula reads, directly or through
// other facts, or nil if it has none.
func (f *Fact) ListDeriveOperands() []*Fact {
	if f.Derive == nil {
		return nil
	}
	dependencies := TransitiveDependencies([]*formula.Node{f.Derive}, nil)
	return slices.DeleteFunc(dependencies, func(fact *Fact) bool { return !fact.IsQuestion() || !fact.IsAsked })
}

// ListDirectDependencies is like ListDependencies, but omits the facts that only a Derive formula
// reads. Those are not needed if every question is answered directly.
func ListDirectDependencies(goals []*Fact) []*Fact {
	isNeeded := map[*Fact]bool{}
	var visit func(*Fact)
	visit = func(fact *Fact) {
		if fact == nil || isNeeded[fact] {
			return
		}
		isNeeded[fact] = true
		for _, node := range fact.ListFormulasWithBounds() {
			if !slices.ContainsFunc(WithVariants(fact), func(variant *Fact) bool { return node == variant.Derive }) {
				WalkWithCallees(node, func(node *formula.Node) { visit(GetReferencedFact(node)) })
			}
		}
	}
	for _, goal := range goals {
		visit(goal)
	}
	return slices.DeleteFunc(ListDependencies(goals), func(fact *Fact) bool { return !isNeeded[fact] })
}
