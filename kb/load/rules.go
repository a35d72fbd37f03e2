package load

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

var ruleKeys = append([]string{"if", "then", "because", reasonCodeKey, referenceKey, effectiveKey}, strengthKeys...)

// ruleParser adds the rules and tables of one section to the facts of one frame declaration.
type ruleParser struct {
	scope
	section *syntax.Node
	facts   map[string]*kb.Fact // the facts that receive rules; a variant frame leaves the others to its parent
}

// defineRules adds to facts the rules and tables of the frame and then of its ancestors, each
// section in file order.
func (s scope) defineRules(facts map[string]*kb.Fact) {
	for _, section := range s.decl.listSections() {
		r := ruleParser{s, section, facts}
		tables := s.getSubtables(section.Get("tables"))
		all := append(s.getSubtables(section.Get("rules")), tables...)
		slices.SortFunc(all, func(a, b *syntax.Node) int { return a.KeySpan.From - b.KeySpan.From })
		for _, node := range all {
			switch {
			case s.isAborted:
			case section.Get("tables").Get(node.Key) == node:
				r.parseTable(node)
			case isProduction(node) && s.builder.owner == nil: // see defineRelations
			case isProduction(node):
				s.errorf(node.KeySpan, "a rule that concludes an atom must be at the top level, not in a frame")
			default:
				r.parseRule(node)
			}
		}
	}
}

// parseRule adds the rule in node to each fact that it concludes.
func (r ruleParser) parseRule(node *syntax.Node) {
	r.checkKeys(node, "a rule", ruleKeys)
	rule := kb.Rule{Name: node.Key, Span: node.KeySpan, If: r.parseCondition(node.Get("if")), Because: r.parseText(node.Get("because"))}
	r.parseCitation(&rule, node)
	rule.Effective = r.parseEffective(node.Get(effectiveKey))
	then := r.requireKey(node, "a rule", "then", ruleKeys)
	if then != nil && (then.Kind != syntax.Table || len(then.Items) == 0) {
		r.errorf(then.Span, `write a rule's conclusion as then = { fact = "value" }, or a row as then = "relation(?a, ?b)"`)
		return
	}
	var facts []*kb.Fact
	strength := r.parseStrength(node.Get)
	for _, conclusion := range r.getEntries(then) {
		fact := r.resolveConcludedFact(conclusion.Key, conclusion.KeySpan)
		facts = append(facts, fact)
		if fact != nil {
			r.addRule(fact, rule, r.parseConclusion(fact, conclusion, getConclusionFormat(fact)), strength)
		}
	}
	r.checkStrengthKeys(node.Get, facts)
}

// resolveConcludedFact returns the fact called name that a rule concludes, or nil if it receives no
// rules from this section.
func (r ruleParser) resolveConcludedFact(name string, span syntax.Span) *kb.Fact {
	primary := r.builder.frame.LookupFact(name)
	if primary == nil && r.Lookup(name) != nil {
		r.errorf(span, "a frame's rules can conclude only its own facts, and %q is not one", name)
		return nil
	}
	if primary == nil {
		r.resolveFact(r.builder.frame, name, span)
		return nil
	}
	fact := r.facts[name]
	if fact == nil && r.factDecls[primary].isVariantOnly && slices.Contains(r.decl.sections, r.section) {
		r.errorf(span, "%q belongs to another frame; declare it in this one or in its parent", name)
	}
	if r.section.Get("facts").Get(name).Get("formula") != nil {
		r.errorf(span, `%q has a formula, so no rule can conclude it; move the formula to "else", as else = "=…"`, name)
	}
	if fact == nil || r.isOverridden(name) {
		return nil
	}
	return fact
}

// isOverridden reports whether a section of higher precedence gives the fact called name a formula,
// which replaces the inherited rules.
func (r ruleParser) isOverridden(name string) bool {
	for _, section := range r.decl.listSections() {
		if section == r.section {
			break
		}
		if section.Get("facts").Get(name).Get("formula") != nil {
			return true
		}
	}
	return false
}

// getConclusionFormat returns the format of the value that one rule concludes for fact.
func getConclusionFormat(fact *kb.Fact) *value.FormatSpec {
	spec := fact.FormatSpec
	if fact.HitPolicy == kb.HitCollect {
		spec.Type = fact.Type.ItemType()
	} else if fact.HypothesisType != nil {
		spec = value.FormatSpec{Type: *fact.HypothesisType}
	}
	return &spec
}

// addRule appends to fact a copy of rule that concludes then.
func (r ruleParser) addRule(fact *kb.Fact, rule kb.Rule, then *formula.Node, strength kb.RuleStrength) {
	strength.Evidence = rule.If
	rule.If = r.applyCertaintyThreshold(rule.If)
	rule.Then = then
	if fact.HypothesisType != nil {
		r.lowerUncertainRule(fact, &rule, strength)
	}
	if rule.Effective != nil { // tested first, so that a rule that is not in force reads nothing else
		rule.If = formula.NewAnd(rule.Effective, rule.If)
	}
	isOrdered := fact.HitPolicy == kb.HitMin || fact.HitPolicy == kb.HitMax
	if isOrdered && fact.Type.Kind == value.Text && isChoiceConvertedToText(then) && !r.base.SourceRoot.IsArchived {
		r.errorf(rule.Span, `%q would order choices as text; give %q "choices"`, kb.HitPolicyNames[fact.HitPolicy], fact.Name)
	}
	fact.Rules = append(fact.Rules, &rule)
	r.ruleCount++
	if r.ruleCount == MaxRules+1 {
		r.abortf(rule.Span, "a base can have at most %d rules, counting one for each conclusion", MaxRules)
	}
}

func isChoiceConvertedToText(node *formula.Node) bool {
	return node.Type.HoldsChoices || node.Kind == formula.Convert && node.Args[0].Type.Kind == value.Choice
}
