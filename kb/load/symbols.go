package load

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/syntax"
)

// symbolTable maps names, and the objects of the base under construction, to their declarations.
type symbolTable struct {
	frameDecls       []*frameDecl // in file order
	frameDeclsByName map[string]*frameDecl
	builders         map[builderKey]*frameBuilder
	buildersByFrame  map[*kb.Frame]*frameBuilder
	factDecls        map[*kb.Fact]*factDecl

	functions map[string]*functionDecl // the first of each name, which the root frame can call
	// functionsByDeclaration also holds the functions that a frame's file declares under a name
	// already in use.
	functionsByDeclaration map[*syntax.Node]*functionDecl

	models        []*modelDecl
	relations     map[string]*kb.Relation
	relationDecls map[*kb.Relation]*syntax.Node
	declaredNames map[string]bool // every name, for segmenting Chinese formulas
}

func newSymbolTable() symbolTable {
	return symbolTable{
		frameDeclsByName:       map[string]*frameDecl{},
		builders:               map[builderKey]*frameBuilder{},
		buildersByFrame:        map[*kb.Frame]*frameBuilder{},
		factDecls:              map[*kb.Fact]*factDecl{},
		functions:              map[string]*functionDecl{},
		functionsByDeclaration: map[*syntax.Node]*functionDecl{},
		relations:              map[string]*kb.Relation{},
		relationDecls:          map[*kb.Relation]*syntax.Node{},
		declaredNames:          map[string]bool{},
	}
}

func (t *symbolTable) isDeclared(name string) bool { return t.declaredNames[name] }

func (t *symbolTable) listFrameNames() []string {
	names := make([]string, len(t.frameDecls))
	for i, decl := range t.frameDecls {
		names[i] = decl.name
	}
	return names
}

func (t *symbolTable) findModel(name string) *modelDecl {
	if i := slices.IndexFunc(t.models, func(m *modelDecl) bool { return m.Fact.Name == name }); i >= 0 {
		return t.models[i]
	}
	return nil
}

func (t *symbolTable) findCalledRelation(node *formula.Node) *kb.Relation {
	if node.Kind != formula.Call {
		return nil
	}
	return t.relations[node.Name]
}

func (t *symbolTable) isFunctionBody(text *syntax.Node) bool {
	for _, fn := range t.functionsByDeclaration {
		if fn.body == text {
			return true
		}
	}
	return false
}

// frameDecl holds a frame as declared. That of the root frame has no name.
type frameDecl struct {
	name     string
	sections []*syntax.Node // in order of precedence
	parent   *frameDecl
	children []*frameDecl
	height   int // levels of descendants
	isUsed   bool
}

// listSections returns the frame's sections followed by the inherited ones.
func (d *frameDecl) listSections() []*syntax.Node {
	var all []*syntax.Node
	for ; d != nil; d = d.parent {
		all = append(all, d.sections...)
	}
	return all
}

// isDescendantOf reports whether the frame is other or inherits from it.
func (d *frameDecl) isDescendantOf(other *frameDecl) bool {
	return d != nil && (d == other || d.parent.isDescendantOf(other))
}

func (d *frameDecl) countAncestors() (n int) {
	for ; d.parent != nil; d = d.parent {
		n++
	}
	return n
}

// frameBuilder holds a Frame under construction: the layout of one frameDecl inside one owner.
type frameBuilder struct {
	frame *kb.Frame
	decl  *frameDecl
	owner *frameBuilder
	depth int // the number of transitive owners
	// variantDecls holds the descendant frames that have a "when" and so specialize some of the
	// records, deepest first.
	variantDecls      []*frameDecl
	variantConditions map[*frameDecl]*kb.Fact
	tables            map[*syntax.Node]*decisionTable // with their headers parsed
	problem           *kb.Problem                     // set if the records are this problem's solutions
	bindings          map[string]binding              // the "for" variables of the move being parsed
}

// isWithin reports whether the builder or one of its owners instantiates decl.
func (b *frameBuilder) isWithin(decl *frameDecl) bool {
	return b != nil && (b.decl == decl || b.owner.isWithin(decl))
}

type builderKey struct {
	decl  *frameDecl
	owner *frameBuilder
}

// factDecl holds the declaration of a fact or a variant.
type factDecl struct {
	builder   *frameBuilder
	frameDecl *frameDecl
	keys      *syntax.Node // the keys, merged with the inherited ones
	primary   *kb.Fact     // the fact that owns the slot
	// isVariantOnly is true for a slot that only variant frames declare.
	isVariantOnly bool
	isTyped       bool
	problem       *syntax.Node // the declaration, if the fact is a problem
	moves         []*moveDecl  // set if the fact is a search
}
