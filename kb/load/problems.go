package load

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/jobspec"
	"idss/kb/syntax"
	"idss/kb/value"
)

var (
	problemKeys      = []string{"label", "when"}
	optimizationKeys = []string{"vary", "arrange", "maximize", "minimize", "maximise", "minimise", "such_that", "show"}
)

// declareProblems creates the fact of each problem in builder's frame. Most fields of its solution
// records are added later, when a formula refers to them.
func (p declarePass) declareProblems(builder *frameBuilder) {
	for _, section := range builder.decl.listSections() {
		for _, node := range p.getSubtables(section.Get("problems")) {
			if old := builder.frame.LookupFact(node.Key); old != nil {
				if p.factDecls[old].problem == nil {
					p.errorf(node.KeySpan, "%q is also a fact; a problem needs a unique name", node.Key)
				}
				continue
			}
			keys := newSyntheticTable(node, node.Key, node.Get("label"), node.Get("when"))
			fact := p.addFact(builder, node.Key, &factDecl{builder: builder, frameDecl: builder.decl, keys: keys, isTyped: true, problem: node})
			if isSearch(node) {
				p.declareSearch(builder, fact, node)
				continue
			}
			problem := &kb.Problem{Fact: fact}
			problem.Spec = &jobspec.Optimization{Problem: problem}
			solutions := p.declareSolutionFrame(builder, problem, node)
			p.addSolutionField(solutions, kb.ObjectiveName, numberType, nil)
			for _, name := range slices.Concat(asList(node.Get("vary")), asList(node.Get("arrange"))) {
				p.declareDecisionVariable(solutions, name.Text, slices.Contains(asList(node.Get("arrange")), name))
			}
		}
	}
}

// declareSolutionFrame creates the frame of problem's solution records, and makes problem.Fact a
// list of them.
func (p declarePass) declareSolutionFrame(owner *frameBuilder, problem *kb.Problem, node *syntax.Node) *frameBuilder {
	builder := p.newFrameBuilder(&frameDecl{name: node.Key}, owner)
	builder.problem = problem
	builder.frame.Label = p.parseSingleLinePhrase(node.Get("label"))
	problem.Fact.Type = value.ListType(value.Type{Kind: value.Record, Frame: builder.frame})
	problem.Fact.Job = problem.Spec
	return builder
}

// addSolutionField adds a field of type t to solutions. original is the fact that it copies, or
// nil.
func (l *loader) addSolutionField(solutions *frameBuilder, name string, t value.Type, original *kb.Fact) *kb.Fact {
	problem := solutions.problem
	keys := &syntax.Node{Kind: syntax.Table, KeySpan: problem.Fact.Span}
	fact := l.addFact(solutions, name, &factDecl{builder: solutions, frameDecl: solutions.decl, keys: keys, isTyped: true})
	fact.Type = t
	fact.IsInput = true
	problem.SolutionSources = append(problem.SolutionSources, original)
	return fact
}

// declareCopiedField adds a field to solutions that copies the owner's fact called name. It returns
// nil if there is no such fact or it cannot be copied.
func (l *loader) declareCopiedField(solutions *frameBuilder, name string) *kb.Fact {
	original := solutions.owner.frame.LookupFact(name)
	if original == nil || original == solutions.problem.Fact {
		return nil
	}
	l.inferType(original)
	if original.RecordFrame() != nil || original.Type.ItemType().Kind == value.Invalid {
		return nil
	}
	fact := l.addSolutionField(solutions, name, original.Type, original)
	fact.FormatSpec = original.FormatSpec
	fact.Label = original.Label
	return fact
}

// defineProblems parses each problem that builder's frame declares, as a search or as an
// optimization.
func (p lowerPass) defineProblems(builder *frameBuilder) {
	for _, fact := range slices.Clone(builder.frame.Facts) {
		if node := p.factDecls[fact].problem; node != nil {
			fact.IsInput = false
			fact.IsAsked = false
			if isSearch(node) {
				parser := searchParser{scope: p.newScope(builder, builder.decl), search: fact.Search()}
				parser.parseSearch(fact.Problem(), node)
			} else {
				optimizationParser{p.newScope(builder, builder.decl)}.parseOptimization(fact.Problem(), node)
			}
		}
	}
}

// analyzeProblems finalizes each problem's solution fields and dependencies. Every formula must
// already be type-checked, because formulas add fields.
func (p lowerPass) analyzeProblems() {
	for _, fact := range p.base.Facts {
		if problem := fact.Problem(); problem != nil && !fact.IsMoveList() {
			for slot, original := range problem.SolutionSources {
				if field := fact.RecordFrame().Facts[slot]; original != nil {
					field.FormatSpec = original.FormatSpec
					field.Label = original.Label
					problem.Formulas = append(problem.Formulas, formula.NewFactRef(original))
				}
			}
			for _, field := range fact.RecordFrame().Facts {
				field.IsInput = true
				field.Domain = field.Type.ItemType().Domain()
			}
		}
		if fact.Search() != nil {
			p.analyzeSearch(fact.Problem())
		} else if problem := fact.Problem(); problem != nil {
			analyzeOptimization(problem)
		}
	}
}
