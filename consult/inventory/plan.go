package inventory

import (
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/value"
)

// A StepKind is the kind of resource that a step of a plan uses.
type StepKind uint8

// The kinds of step.
const (
	AnswerStep StepKind = iota
	DataStep
	MethodStep
	ModelStep
	RuleStep
	FormulaStep
)

// Title returns the display name of k.
func (k StepKind) Title() catalog.Message {
	return [...]catalog.Message{catalog.PlanAnswers, catalog.BrowseData, catalog.InventoryMethod, catalog.InventoryModel, catalog.BrowseRules, catalog.PlanFormulas}[k]
}

// A Step is one entry of a solution plan. Its texts are safe to write to a terminal.
type Step struct {
	Kind StepKind
	// Names holds the questions, the table, the method, the model, the rules or the formulas.
	Names []string
	// Result names the fact that the step provides, or is "" if Names do.
	Result string
}

// BuildPlan returns what goal may need, each step after those that it depends on. The questions
// form the first step. A consultation skips whatever cannot change its result.
func (b *Base) BuildPlan(printer i18n.Printer, goal *kb.Fact) []Step {
	builder := planBuilder{printer: printer, base: b}
	var questions []string
	for _, fact := range b.dependencies[goal] {
		if fact.IsAsked && fact.Frame.Owner == nil && fact.JobSpec() == nil && fact.DecisionVariable == nil {
			questions = append(questions, fact.GetTitle(printer.Lang))
		}
		for _, variant := range kb.WithVariants(fact) {
			builder.addJob(variant)
			builder.addRules(variant)
			builder.addFormula(variant)
		}
	}
	if questions == nil {
		return builder.steps
	}
	return slices.Insert(builder.steps, 0, Step{Kind: AnswerStep, Names: questions})
}

type planBuilder struct {
	printer i18n.Printer
	base    *Base
	steps   []Step
}

// addStep appends a step, unless the plan already has it.
func (p *planBuilder) addStep(kind StepKind, result string, names ...string) {
	for i, name := range names {
		names[i] = value.SanitizeLine(name)
	}
	isSame := func(step Step) bool {
		return step.Kind == kind && step.Result == result && slices.Equal(step.Names, names)
	}
	if !slices.ContainsFunc(p.steps, isSame) {
		p.steps = append(p.steps, Step{kind, names, result})
	}
}

func (p *planBuilder) addJob(fact *kb.Fact) {
	title := p.base.getVisibleFact(fact).GetTitle(p.printer.Lang)
	if source := fact.GetInputTable(); source != nil {
		p.addStep(DataStep, title, source.File)
	}
	if !fact.IsRunnable() {
		return
	}
	if method := findMethod(fact.JobSpec()); method.Name != "" {
		p.addStep(MethodStep, title, formatMethod(p.printer, method))
	}
	p.addStep(ModelStep, "", title)
}

func (p *planBuilder) addRules(fact *kb.Fact) {
	p.addRuleStep(fact, fact.Rules)
	for _, relation := range p.base.Version.Relations {
		if relation.Model != fact {
			continue
		}
		var rules []*kb.Rule
		for _, production := range relation.Rules {
			rules = append(rules, production.Rule)
		}
		p.addRuleStep(relation.Fact, rules)
	}
}

// addRuleStep adds the step in which rules conclude fact, after any file that holds them.
func (p *planBuilder) addRuleStep(fact *kb.Fact, rules []*kb.Rule) {
	title := fact.GetTitle(p.printer.Lang)
	for _, source := range p.base.Version.TableSources {
		if p.base.hasRuleFrom(rules, source) {
			p.addStep(DataStep, title, source.File)
		}
	}
	var names []string
	for _, rule := range rules {
		if !slices.Contains(names, rule.Name) {
			names = append(names, rule.Name)
		}
	}
	if names != nil {
		p.addStep(RuleStep, title, names...)
	}
}

// addFormula adds the formula of fact. Consecutive formulas share a step.
func (p *planBuilder) addFormula(fact *kb.Fact) {
	if fact.IsHidden || fact.Formula == nil || kb.GetRelation(fact) != nil {
		return
	}
	if len(p.steps) == 0 || p.steps[len(p.steps)-1].Kind != FormulaStep {
		p.steps = append(p.steps, Step{Kind: FormulaStep})
	}
	step := &p.steps[len(p.steps)-1]
	if title := fact.GetTitle(p.printer.Lang); !slices.Contains(step.Names, title) {
		step.Names = append(step.Names, title)
	}
}

// hasRuleFrom reports whether any of rules is a row of the decision table in source.
func (b *Base) hasRuleFrom(rules []*kb.Rule, source *kb.DataSource) bool {
	path := b.Root.FormatPath(source.File)
	return slices.ContainsFunc(rules, func(rule *kb.Rule) bool {
		file := rule.Span.File
		return file != nil && file.IsGrid && file.Name == path && (source.Sheet == "" || strings.EqualFold(file.Sheet, source.Sheet))
	})
}

// getVisibleFact returns the relation's fact if fact provides the rows of a relation, or else fact.
func (b *Base) getVisibleFact(fact *kb.Fact) *kb.Fact {
	for _, relation := range b.Version.Relations {
		if relation.Source == fact {
			return relation.Fact
		}
	}
	return fact
}

// listDependencies returns goal and the facts that it needs, with dependencies first. Unlike
// kb.ListDependencies, it includes the facts that a problem evaluates for each candidate.
func listDependencies(base *kb.Base, goal *kb.Fact) (facts []*kb.Fact) {
	seen, optimizations := map[*kb.Fact]bool{}, indexOptimizations(base)
	var visit func(*kb.Fact)
	visit = func(fact *kb.Fact) {
		// An optimization and its objective depend on each other. Entering that cycle at the
		// optimization lists the objective first.
		if problem := optimizations[fact]; problem != nil {
			visit(problem)
		}
		if seen[fact] {
			return
		}
		seen[fact] = true
		for _, dependency := range listReferencedFacts(fact) {
			visit(dependency)
		}
		facts = append(facts, fact)
	}
	visit(goal)
	return facts
}

// indexOptimizations maps each fact that an optimization recomputes for a candidate to the fact of
// that optimization.
func indexOptimizations(base *kb.Base) map[*kb.Fact]*kb.Fact {
	optimizations := map[*kb.Fact]*kb.Fact{}
	for _, fact := range base.Facts {
		if problem := fact.Problem(); problem != nil && problem.Optimization != nil {
			for _, dependent := range problem.DependentFacts {
				optimizations[dependent] = fact
			}
		}
	}
	return optimizations
}

// listReferencedFacts returns the facts that the formulas and the job of fact refer to.
func listReferencedFacts(fact *kb.Fact) (facts []*kb.Fact) {
	for _, root := range slices.Concat(fact.ListFormulasWithBounds(), fact.ListJobFormulas()) {
		kb.WalkWithCallees(root, func(node *formula.Node) {
			if referenced := kb.GetReferencedFact(node); referenced != nil {
				facts = append(facts, referenced)
			}
		})
	}
	return facts
}
