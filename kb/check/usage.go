package check

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// checkUsage reports the questions that are never asked, and the facts that nothing uses.
func (c *checker) checkUsage() {
	needed := findDependencySpans(c.listOutputFormulas())
	shown := findDependencySpans(c.listDisplayFormulas())
	var parameters []*formula.Node
	for _, fact := range c.base.Facts {
		parameters = append(parameters, fact.ListDistributionFormulas()...)
	}
	neededByDistributions := findDependencySpans(parameters)
	var jobRefs []*formula.Node
	for _, fact := range c.base.Facts {
		if fact.JobSpec() != nil {
			jobRefs = append(jobRefs, formula.NewFactRef(fact))
		}
	}
	neededByJobs := findDependencySpans(jobRefs)
	isOperand := map[*kb.Fact]bool{}
	for _, fact := range c.base.Facts {
		for _, operand := range fact.ListDeriveOperands() {
			isOperand[operand] = true
		}
	}
	for _, frame := range c.base.Frames {
		for _, fact := range frame.Facts {
			switch asked := fact.IsAsked && fact.Ask.In(value.English) != ""; {
			case fact.IsHidden || frame.Owner != nil && (len(frame.Questions) == 0 || fact.IsInput && fact.Type.Kind == value.Text):
				// Solution fields are generated on demand, and a text field identifies its record.
			case fact.IsMetadata || fact.IsRequired || isOperand[fact]:
				// The question is asked, whether or not its answer matters.
			case neededByDistributions[fact.Span]:
				// A simulation reads it.
			case asked && (!needed[fact.Span] || frame.Owner == nil && !neededByJobs[fact.Span] && !c.mayAffectGoals(fact)):
				c.addFinding(NeverAsked, fact.Span, fact, nil, "%q is never asked, because its answer can't change a goal", fact.Name)
			case !needed[fact.Span] && !shown[fact.Span]:
				c.addFinding(Unused, fact.Span, fact, nil, "nothing uses %q", fact.Name)
			}
		}
	}
}

// findDependencySpans returns the declaration spans of the facts that formulas depend on. Spans
// identify a declaration even if its frame has several owners.
func findDependencySpans(formulas []*formula.Node) map[syntax.Span]bool {
	facts := map[syntax.Span]bool{}
	for _, fact := range kb.TransitiveDependencies(formulas, nil) {
		facts[fact.Span] = true
		for _, dependency := range kb.TransitiveDependencies(fact.ListJobFormulas(), nil) {
			facts[dependency.Span] = true
		}
	}
	return facts
}

// listOutputFormulas returns references to the facts that a command can output: goals, problems,
// models and relations, and the fields of their records.
func (c *checker) listOutputFormulas() (formulas []*formula.Node) {
	facts := slices.Clone(c.base.Goals)
	for _, fact := range c.base.Facts {
		if fact.IsRunnable() || kb.GetRelation(fact) != nil {
			facts = append(facts, fact)
		}
	}
	for i := 0; i < len(facts); i++ {
		formulas = append(formulas, formula.NewFactRef(facts[i]))
		if facts[i].RecordFrame() != nil {
			for _, field := range facts[i].RecordFrame().Facts {
				if !slices.Contains(facts, field) {
					facts = append(facts, field)
				}
			}
		}
	}
	return formulas
}

// listDisplayFormulas returns the formulas in charts, texts and tests.
func (c *checker) listDisplayFormulas() (formulas []*formula.Node) {
	for _, text := range c.listTexts() {
		for lang := range text.LocalizedText {
			for _, part := range text.GetParts(value.Lang(lang)) {
				formulas = append(formulas, part.Formula)
			}
		}
	}
	for _, frame := range c.base.Frames {
		for _, chart := range frame.Charts {
			formulas = append(formulas, chart.Over, chart.When)
			for _, s := range append([]*kb.Series{chart.X, chart.Y, chart.Color, chart.Label}, chart.Show...) {
				if s != nil {
					formulas = append(append(formulas, s.Formula), s.Marks...)
				}
			}
		}
	}
	for _, test := range c.base.Tests {
		for _, e := range test.Expect {
			formulas = append(formulas, e.Subject)
		}
	}
	return formulas
}

// listTexts returns the user-facing texts that can contain formulas.
func (c *checker) listTexts() (texts []kb.Text) {
	for _, fact := range c.base.Facts {
		texts = append(texts, fact.Ask, fact.Help)
		for _, rule := range fact.Rules {
			texts = append(texts, rule.Because)
		}
	}
	for _, frame := range c.base.Frames {
		for _, scene := range frame.QuestionGroups {
			texts = append(texts, scene.Summary)
		}
		for _, chart := range frame.Charts {
			texts = append(texts, chart.Title)
		}
	}
	return texts
}

// checkTranslations reports the texts that have only one language, if the base is bilingual.
func (c *checker) checkTranslations() {
	for _, p := range c.base.MissingTranslations {
		if c.base.IsBilingual {
			c.addFinding(MissingTranslation, p.Span, nil, nil, "%q has no %s text", syntax.Truncate(p.Text, 40), value.LangCodes[p.Language])
		}
	}
}
