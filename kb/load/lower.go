package load

import (
	"cmp"
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// lowerPass parses and type-checks every formula, and lowers each language feature to facts,
// rules and jobs.
type lowerPass struct{ *loader }

// run lowers all frames. documents holds the main file and then the files that it includes.
// isComplete is false if the load was aborted before every frame was lowered.
func (p lowerPass) run(documents []*syntax.Node) (isComplete bool) {
	p.parseAsOf(documents)
	p.forEachFrame(p.defineFacts)
	p.forEachFrame(p.defineRecordKeys)
	p.defineUnitSources()
	p.forEachFrame(p.defineRelations)
	p.forEachFrame(p.defineProblems)
	p.forEachFrame(p.defineQuestionGroups)
	p.forEachFrame(p.defineDefaultAnswers)
	p.forEachFrame(p.defineDistributions)
	p.forEachFrame(p.defineCharts)
	if p.isAborted {
		return false
	}
	p.checkUnusedFunctions()
	p.parseGoals(documents)
	p.parseMetadata(documents)
	testParser{p.getRootScope()}.parseTests(documents[0])
	p.lowerExternalFormulas()
	p.encodeModels()
	p.analyzeProblems()
	return true
}

// forEachFrame calls define for each frame except those of solutions, until the load is aborted.
func (p lowerPass) forEachFrame(define func(*frameBuilder)) {
	for _, frame := range p.base.Frames {
		if builder := p.buildersByFrame[frame]; builder.problem == nil && !p.isAborted {
			define(builder)
		}
	}
}

// defineVariantConditions creates a hidden fact for each conditional descendant of parent. It is
// true for the first child, in file order, whose "when" is true.
func (p lowerPass) defineVariantConditions(builder *frameBuilder, parent *frameDecl) {
	var eligible []*formula.Node
	if claim := builder.variantConditions[parent]; claim != nil {
		eligible = append(eligible, formula.NewFactRef(claim))
	}
	for _, decl := range parent.children {
		if when := findFirstKey(decl.sections, "when"); when != nil {
			condition := p.newScope(builder, parent).parseCondition(when)
			builder.variantConditions[decl] = p.addHiddenFact(builder, decl.name, when.Span, formula.NewAnd(append(slices.Clone(eligible), condition)...))
			eligible = append(eligible, formula.NewNot(formula.NewFactRef(builder.variantConditions[decl])))
			p.defineVariantConditions(builder, decl)
		}
	}
}

// parseGoals sets the base's goals from the first of documents that lists any, and reports a base
// that has none.
func (p lowerPass) parseGoals(documents []*syntax.Node) {
	goals := findFirstKey(documents, "goals")
	isReported := p.hasMisplacedGoals || isMisspelled(documents[0], "goals", topLevelKeys)
	if goals == nil && !isReported || goals != nil && goals.Kind == syntax.Array && len(goals.Items) == 0 {
		p.errorf(cmp.Or(goals, documents[0]).KeySpan, `a base needs goals, the facts that it decides: goals = ["advice"], above the first [section]`)
	}
	seen := map[*kb.Fact]bool{}
	for _, name := range p.getStrings(goals) {
		if fact := p.resolveFact(p.base.Root, name.Text, name.SubstringSpan(0, len(name.Text))); fact != nil && !seen[fact] {
			p.base.Goals = append(p.base.Goals, fact)
			seen[fact] = true
		}
	}
}

// parseMetadata sets the base's metadata from the first of documents that lists any.
func (p lowerPass) parseMetadata(documents []*syntax.Node) {
	for _, name := range p.getStrings(findFirstKey(documents, "metadata")) {
		span := name.SubstringSpan(0, len(name.Text))
		switch fact := p.resolveFact(p.base.Root, name.Text, span); {
		case fact == nil || fact.IsMetadata:
		case !fact.IsInput || fact.Type.Kind >= value.List || fact.HypothesisType != nil:
			p.errorf(span, "metadata must be a question that takes one certain value, and %q isn't", fact.Name)
		default:
			fact.IsMetadata = true
			p.base.Metadata = append(p.base.Metadata, fact)
		}
	}
}
