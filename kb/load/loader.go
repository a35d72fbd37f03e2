package load

import (
	"path"
	"strings"

	"idss/kb"
	"idss/kb/data"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// loader is the state that the passes share.
type loader struct {
	*fileSet
	symbolTable
	external externalFormulas

	// Totals that are checked against the limits.
	ruleCount, formulaBytes, formulaNodeCount int
	inferenceDepth                            int // in bytes of formulas being inferred

	hasAsOfKey          bool // even if it is invalid
	hasCertaintyFactors bool
	// hasUnits is true if some fact has a recognized unit. Only then are sites recorded.
	hasUnits bool
	sites    []formulaSite
	// fileLayouts caches the cells of decision tables in data files, by their "from" node.
	fileLayouts map[*syntax.Node]*tableLayout
}

func newLoader(sourceRoot kb.SourceRoot) *loader {
	sourceRoot.FS = kb.NewSnapshotFS(sourceRoot.FS, data.ReadCommitted)
	base := &kb.Base{Name: strings.TrimSuffix(path.Base(sourceRoot.MainFile), ".toml"), SourceRoot: sourceRoot}
	files := &fileSet{
		keyParser: &keyParser{reporter: &reporter{base: base, reported: map[syntax.Error]bool{}}},
		documents: map[string]*syntax.Node{},
		paths:     map[*syntax.File]string{},
	}
	return &loader{fileSet: files, symbolTable: newSymbolTable(), fileLayouts: map[*syntax.Node]*tableLayout{}}
}

// chargeFormulaBytes adds size to the bytes of formula parsed, and aborts above MaxFormulaBytes. It
// reports whether loading can continue.
func (l *loader) chargeFormulaBytes(span syntax.Span, size int) bool {
	l.formulaBytes += size
	if l.formulaBytes > MaxFormulaBytes {
		l.abortf(span, "a base can have at most %d MB of formulas, counting each use of a frame or a function", MaxFormulaBytes>>20)
	}
	return !l.isAborted
}

// chargeFormulaNodes adds the nodes of typed to the total, which determines memory use, and aborts
// above MaxFormulaNodes.
func (l *loader) chargeFormulaNodes(span syntax.Span, typed *formula.Node) {
	l.formulaNodeCount += typed.Size()
	if l.formulaNodeCount > MaxFormulaNodes {
		l.abortf(span, "a base can have at most %d operations in all its formulas, counting each use of a frame or a function", MaxFormulaNodes)
	}
}

func (l *loader) newFrameBuilder(decl *frameDecl, owner *frameBuilder) *frameBuilder {
	frame := &kb.Frame{Name: decl.name, Label: l.parseSingleLinePhrase(findFirstKey(decl.listSections(), "label"))}
	builder := &frameBuilder{frame: frame, decl: decl, owner: owner, variantConditions: map[*frameDecl]*kb.Fact{}, tables: map[*syntax.Node]*decisionTable{}}
	if owner != nil {
		frame.Owner = owner.frame
		builder.depth = owner.depth + 1
	}
	l.builders[builderKey{decl, owner}] = builder
	l.buildersByFrame[frame] = builder
	l.base.Frames = append(l.base.Frames, frame)
	return builder
}

// newFact allocates a fact and registers it in the base, without giving it a slot.
func (l *loader) newFact(name string, span syntax.Span, declaration *factDecl) *kb.Fact {
	fact := &kb.Fact{Name: name, ID: len(l.base.Facts), Frame: declaration.builder.frame, Span: span, Cost: 1}
	l.base.Facts = append(l.base.Facts, fact)
	l.factDecls[fact] = declaration
	if fact.ID == MaxFacts {
		l.abortf(span, "a base can have at most %d facts, counting a frame's facts once for each use of the frame", MaxFacts)
	}
	return fact
}

// addFact creates a fact in a new slot of builder's frame.
func (l *loader) addFact(builder *frameBuilder, name string, declaration *factDecl) *kb.Fact {
	fact := l.newFact(name, declaration.keys.KeySpan, declaration)
	declaration.primary = fact
	builder.frame.AddFact(fact)
	l.declaredNames[name] = true
	if len(name) > formula.MaxNameBytes || name == "" || name != value.SanitizeLine(name) {
		l.errorf(fact.Span, "a name must be 1 to %d bytes of printable text", formula.MaxNameBytes)
	}
	return fact
}

// addHiddenFact creates a generated fact whose formula is body.
func (l *loader) addHiddenFact(builder *frameBuilder, name string, span syntax.Span, body *formula.Node) *kb.Fact {
	fact := l.newFact(name, span, &factDecl{builder: builder, isTyped: true})
	fact.IsHidden = true
	fact.Formula = body
	fact.Type = body.Type
	fact.Domain = body.Type.ItemType().Domain()
	builder.frame.AddFact(fact)
	return fact
}
