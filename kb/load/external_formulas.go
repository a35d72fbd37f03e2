package load

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/syntax"
)

// An ExternalFormula is a root-frame formula from a file that is not part of the base, such as a letter's
// template.
type ExternalFormula struct {
	Text string
	Span syntax.Span // of Text

	// Node is the typed formula, which LoadWithFormulas sets.
	Node *formula.Node
	// Facts holds the root facts that a session needs as goals in order to evaluate Node.
	Facts []*kb.Fact
}

// externalFormulas holds the arguments of LoadWithFormulas.
type externalFormulas struct {
	formulas []*ExternalFormula
	locals   []*formula.Local
}

// LoadWithFormulas is like Load, but also type-checks formulas, which may refer to locals. A local
// shadows a fact in those formulas only.
func LoadWithFormulas(sourceRoot kb.SourceRoot, formulas []*ExternalFormula, locals []*formula.Local) (*kb.Base, error) {
	l := newLoader(sourceRoot)
	l.external = externalFormulas{formulas, locals}
	return l.loadBase()
}

// lowerExternalFormulas sets the Node and the Facts of each external formula.
func (p lowerPass) lowerExternalFormulas() {
	for _, local := range p.external.locals {
		p.declaredNames[local.Name] = true
	}
	root := p.getRootScope()
	for _, external := range p.external.formulas {
		text := &syntax.Node{Kind: syntax.String, Text: external.Text, Span: external.Span, IsUnquoted: true}
		external.Node = root.parseSubstring(text, 0, len(text.Text), func(checker *formula.Checker, tree *formula.Node) *formula.Node {
			checker.Locals = slices.Clone(p.external.locals)
			return checker.Check(tree)
		})
	}
	for _, external := range p.external.formulas {
		if len(p.diagnostics) == 0 {
			external.Facts = p.defineExternalFacts(external)
		}
	}
}

// defineExternalFacts returns a hidden fact whose formula is external. A fact can't have a free local, so
// for such a formula it returns the root facts that the formula refers to.
func (p lowerPass) defineExternalFacts(external *ExternalFormula) (facts []*kb.Fact) {
	if external.Node.Kind != formula.FactRef && !external.Node.HasFreeLocal() {
		return []*kb.Fact{p.addHiddenFact(p.getRootScope().builder, "{"+external.Text+"}", external.Span, external.Node)}
	}
	kb.WalkWithCallees(external.Node, func(node *formula.Node) {
		if fact := kb.GetReferencedFact(node); fact != nil && fact.Frame == p.base.Root {
			facts = append(facts, fact)
		}
	})
	return facts
}
