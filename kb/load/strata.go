package load

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/relation"
)

// visitBodyAtoms calls visit for each atom in the bodies of r's rules.
func (p lowerPass) visitBodyAtoms(rel *kb.Relation, visit func(*kb.Production, relation.Kind, *kb.Relation)) {
	for _, rule := range rel.Rules {
		for _, clause := range rule.Lowered.Body {
			if clause.Kind <= relation.Absent {
				visit(rule, clause.Kind, p.base.Relations[clause.Relation])
			}
		}
	}
}

// stratify groups the relations into strata, using Tarjan's algorithm for strongly connected
// components.
func (p lowerPass) stratify() {
	var stack []*kb.Relation
	depths := map[*kb.Relation]int{}
	var visit func(rel *kb.Relation) (low int)
	visit = func(rel *kb.Relation) (low int) {
		if rel.Stratum != nil {
			return len(stack)
		}
		if depth, isOnStack := depths[rel]; isOnStack {
			return depth
		}
		low = len(stack)
		depths[rel] = len(stack)
		stack = append(stack, rel)
		p.visitBodyAtoms(rel, func(_ *kb.Production, _ relation.Kind, other *kb.Relation) { low = min(low, visit(other)) })
		if low == depths[rel] {
			p.addStratum(slices.Clone(stack[low:]))
			stack = stack[:low]
		}
		return low
	}
	for _, rel := range p.base.Relations {
		visit(rel)
	}
}

// addStratum creates the Stratum of relations, and reports recursion through negation.
func (p lowerPass) addStratum(relations []*kb.Relation) {
	s := &kb.Stratum{Relations: relations}
	first := relations[0].Model
	for _, rel := range relations {
		rel.Stratum = s
		rel.Model.Formula = formula.NewFactRef(first)
		s.Rules = append(s.Rules, rel.Rules...)
	}
	slices.SortStableFunc(s.Rules, func(a, b *kb.Production) int { return a.Span.From - b.Span.From })
	var reads []*formula.Node
	for _, rel := range relations {
		if rel.Source != nil {
			reads = append(reads, formula.NewFactRef(rel.Source))
		}
		p.visitBodyAtoms(rel, func(rule *kb.Production, kind relation.Kind, other *kb.Relation) {
			switch {
			case other.Stratum == s && kind == relation.Absent:
				p.errorf(rule.Span, `recursion through "not": this rule concludes %q from the absence of %q, which itself depends on %[1]q`, rel.Name(), other.Name())
			case other.Stratum != s && !slices.Contains(s.Dependencies, other):
				s.Dependencies = append(s.Dependencies, other)
				reads = append(reads, formula.NewFactRef(other.Model))
			}
		})
	}
	for _, rule := range s.Rules {
		reads = append(reads, slices.DeleteFunc(slices.Clone(rule.Formulas), func(node *formula.Node) bool { return node == nil })...)
	}
	first.Formula = &formula.Node{Kind: formula.ExtensionCall, Args: reads, Extension: s, Type: first.Type}
}
