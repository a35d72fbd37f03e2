package load

import (
	"cmp"
	"slices"

	"idss/kb/syntax"
)

// declarePass creates the frames and their facts, with the types that are declared explicitly.
type declarePass struct{ *loader }

// run declares root and everything that its sections contain.
func (p declarePass) run(root *frameDecl) {
	p.declareRoot(root)
	p.declareUnusedFrames()
	p.declareRelations()
	p.declareModels(root.sections)
}

func (p declarePass) declareRoot(root *frameDecl) { p.base.Root = p.declareFrame(root, nil).frame }

// declareFrame returns the builder for decl inside owner. The first call declares its facts and
// their types, and the frames of any nested records.
func (p declarePass) declareFrame(decl *frameDecl, owner *frameBuilder) *frameBuilder {
	if builder := p.builders[builderKey{decl, owner}]; builder != nil {
		return builder
	}
	builder := p.newFrameBuilder(decl, owner)
	for used := decl; used != nil; used = used.parent {
		used.isUsed = true
	}
	for _, keys := range p.mergeFactDeclarations(decl) {
		p.addFact(builder, keys.Key, &factDecl{builder: builder, frameDecl: decl, keys: keys})
	}
	p.declareVariants(builder, decl)
	for _, fact := range slices.Clone(builder.frame.Facts) {
		p.declareType(fact)
		p.declareBelief(fact)
	}
	p.declareProblems(builder)
	return builder
}

// declareUnusedFrames declares the frames that no fact contains, so that they are checked too.
func (p declarePass) declareUnusedFrames() {
	for _, decl := range p.frameDecls {
		if !decl.isUsed {
			p.declareFrame(decl, p.buildersByFrame[p.base.Root])
		}
	}
}

// declareVariants creates a variant of each fact that a conditional descendant of parent redeclares
// or concludes.
func (p declarePass) declareVariants(builder *frameBuilder, parent *frameDecl) {
	for _, decl := range parent.children {
		if findFirstKey(decl.sections, "when") == nil || p.isAborted {
			continue
		}
		decl.isUsed = true
		declarations := p.mergeFactDeclarations(decl)
		for _, keys := range declarations {
			if builder.frame.LookupFact(keys.Key) == nil {
				p.addFact(builder, keys.Key, &factDecl{builder: builder, frameDecl: decl, keys: keys, isVariantOnly: true})
			}
		}
		p.declareVariants(builder, decl)
		builder.variantDecls = append(builder.variantDecls, decl)
		isOverridden := findOverriddenFacts(decl)
		for _, keys := range declarations {
			if primary := builder.frame.LookupFact(keys.Key); isOverridden[keys.Key] {
				variant := p.newFact(keys.Key, keys.KeySpan, &factDecl{builder: builder, frameDecl: decl, keys: keys, primary: primary})
				variant.Slot = primary.Slot
				primary.Variants = append(primary.Variants, variant)
			}
		}
	}
}

// findOverriddenFacts returns the names of the facts that decl itself declares, or concludes in a
// rule or table.
func findOverriddenFacts(decl *frameDecl) map[string]bool {
	names := map[string]bool{}
	items := func(node *syntax.Node) []*syntax.Node { return cmp.Or(node, &syntax.Node{}).Items }
	for _, section := range decl.sections {
		for _, node := range items(section.Get("facts")) {
			names[node.Key] = true
		}
		for _, rule := range items(section.Get("rules")) {
			for _, node := range items(rule.Get("then")) {
				names[node.Key] = true
			}
		}
		for _, table := range items(section.Get("tables")) {
			for _, node := range asList(table.Get("then")) {
				names[node.Text] = true
			}
		}
	}
	return names
}

// mergeFactDeclarations returns the fact declarations of decl, inherited ones first, each merged
// key by key.
func (p declarePass) mergeFactDeclarations(decl *frameDecl) []*syntax.Node {
	all := &syntax.Node{Kind: syntax.Table}
	for _, section := range slices.Backward(decl.listSections()) {
		for _, node := range p.listFactDeclarations(section) {
			if old := all.Get(node.Key); old != nil {
				node = mergeDeclaration(old, node)
			}
			all.Put(node)
		}
	}
	return all.Items
}

// listFactDeclarations returns the fact declarations in section. One that is not a table, or is
// under [fact], is reported but still declares its name, so that its uses cause no further errors.
func (p declarePass) listFactDeclarations(section *syntax.Node) (facts []*syntax.Node) {
	for _, node := range slices.Concat(p.getEntries(section.Get("facts")), p.getEntries(section.Get("fact"))) {
		if p.expectKind(node, syntax.Table) {
			p.checkKeys(node, "a fact", factKeys)
		} else { // substitute a table with one unknown key, which suppresses the missing-type error
			node = &syntax.Node{Kind: syntax.Table, Key: node.Key, Span: node.Span, KeySpan: node.KeySpan, Items: []*syntax.Node{{}}}
		}
		facts = append(facts, node)
	}
	return facts
}

// mergeDeclaration returns inherited with the keys of override applied. A formula removes the
// inherited question, and vice versa.
func mergeDeclaration(inherited, override *syntax.Node) *syntax.Node {
	isComputed := override.Get("formula") != nil || override.Get("else") != nil
	displaced := map[string]bool{
		"formula":      override.Get("ask") != nil || override.Get("else") != nil,
		"ask":          isComputed,
		"else":         override.Get("formula") != nil || override.Get("ask") != nil,
		"default":      isComputed,
		"if_blank":     isComputed,
		"derive":       isComputed,
		"required":     isComputed,
		"distribution": isComputed,
		"familiar":     isComputed,
	}
	kept := slices.DeleteFunc(slices.Clone(inherited.Items), func(key *syntax.Node) bool { return displaced[key.Key] })
	return newSyntheticTable(override, override.Key, append(kept, override.Items...)...)
}
