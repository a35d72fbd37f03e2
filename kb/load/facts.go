package load

import (
	"cmp"
	"slices"

	"idss/kb"
	"idss/kb/answer"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// The keys of a fact. RegisterJobKey adds to factKeys.
var (
	valueKeys     = []string{"type", "choices", "min", "max", "list_of", "length", "key", "ask", "help", "when", "default", "if_blank", "derive", "formula", "else", "combine"}
	attributeKeys = []string{"certainty", "prior", "label", "aliases", "unit", "unit_of", "places", "fractions", "cost", "fixed", "actionable", "required", "distribution", "familiar"}
	factKeys      = slices.Concat(valueKeys, attributeKeys)
)

// conflictingKeys holds the pairs of keys that one fact cannot have. The second is reported.
var conflictingKeys = [][2]string{
	{"formula", "ask"}, {"formula", "else"}, {"formula", "default"}, {"ask", "else"}, {"else", "default"},
	{"type", "list_of"}, {"unit", "unit_of"}, {"formula", "if_blank"}, {"else", "if_blank"},
	{"formula", "derive"}, {"else", "derive"}, {"default", "derive"}, {"formula", "required"}, {"else", "required"},
}

// defineFacts parses the formulas, rules and tables of the facts in builder.
func (p lowerPass) defineFacts(builder *frameBuilder) {
	declared := slices.Clone(builder.frame.Facts)
	p.defineVariantConditions(builder, builder.decl)
	factsByDecl := map[*frameDecl]map[string]*kb.Fact{}
	for _, primary := range declared {
		for _, fact := range kb.WithVariants(primary) {
			declaration := p.factDecls[fact]
			if declaration.isVariantOnly {
				fact.When = formula.NewConstant(value.False, boolType)
				continue
			}
			if factsByDecl[declaration.frameDecl] == nil {
				factsByDecl[declaration.frameDecl] = map[string]*kb.Fact{}
			}
			factsByDecl[declaration.frameDecl][fact.Name] = fact
			if fact != primary {
				fact.VariantCondition = formula.NewFactRef(builder.variantConditions[declaration.frameDecl])
			}
			factParser{p.newScope(builder, declaration.frameDecl)}.defineFact(fact, declaration.keys)
		}
	}
	for _, decl := range append([]*frameDecl{builder.decl}, builder.variantDecls...) {
		p.newScope(builder, decl).defineRules(factsByDecl[decl])
	}
	for _, primary := range declared {
		for _, fact := range kb.WithVariants(primary) {
			p.checkValueSources(fact)
		}
	}
}

// factParser parses the formula-valued keys of fact declarations.
type factParser struct{ scope }

// defineFact parses the formula-valued keys of fact.
func (p factParser) defineFact(fact *kb.Fact, keys *syntax.Node) {
	fact.Ask = p.parseText(keys.Get("ask"))
	fact.Help = p.parseText(keys.Get("help"))
	fact.When = p.parseCondition(keys.Get("when"))
	fact.Min = p.parseBound(fact, keys.Get("min"), value.Ge)
	fact.Max = p.parseBound(fact, keys.Get("max"), value.Le)
	fact.Length = p.parseValue(keys.Get("length"), &value.FormatSpec{Type: numberType})
	if node := keys.Get("length"); node != nil && fact.Type.Kind != value.List && fact.Type.Kind != value.Invalid {
		p.errorf(node.KeySpan, `only a list has a "length"`)
	} else if node != nil && node.Kind == syntax.Number {
		p.parseNumber(node, newIntegerDomain(0, formula.MaxItems), "a whole number from 0 to 2,000,000")
	}
	fact.Formula = p.parseExpression(keys.Get("formula"), &fact.FormatSpec)
	fact.Else = p.parseConclusion(fact, keys.Get("else"), &fact.FormatSpec)
	for _, entry := range listJobEntries(keys) {
		if job := jobParsers[entry.Key](JobContext{Fact: fact, scope: p.scope}, entry); job != nil {
			fact.Job = job
		}
	}
	if fact.RecordFrame() == nil && fact.HypothesisType == nil {
		fact.Default = p.parseConclusion(fact, keys.Get("default"), &fact.FormatSpec)
	}
	fact.IfBlank = p.parseIfBlank(fact, keys.Get("if_blank"))
	fact.Derive = p.parseDerive(fact, keys.Get("derive"))
	fact.Familiar = p.parseFamiliar(fact, keys.Get("familiar"))
}

// parseDerive parses key, the "derive" entry of fact, which may be nil.
func (p factParser) parseDerive(fact *kb.Fact, key *syntax.Node) *formula.Node {
	if key != nil && (fact.Type.Kind >= value.List || fact.HypothesisType != nil || fact.Job != nil) {
		p.errorf(key.KeySpan, `only a question that takes one certain value can have "derive"`)
		return nil
	}
	return p.parseExpression(key, &fact.FormatSpec)
}

// parseIfBlank returns the value of an empty cell for fact, or nil if that value is unknown. key is
// the "if_blank" entry, or nil.
func (p factParser) parseIfBlank(fact *kb.Fact, key *syntax.Node) *formula.Node {
	switch {
	case key == nil && fact.Type.Kind == value.Text && fact.Default != nil && fact.Default.IsConcrete() && fact.Default.Value.Text() == "":
		return fact.Default // the empty string is a valid value of this fact
	case key == nil:
		return nil
	case fact.HypothesisType != nil:
		p.errorf(key.KeySpan, `an uncertain fact can't have "if_blank": an empty cell gives no evidence`)
		return nil
	case fact.RecordFrame() != nil && (key.Kind != syntax.Array || len(key.Items) > 0):
		p.errorf(key.Span, `"if_blank" of a list of records can only be []; give a field its own "if_blank"`)
		return nil
	}
	return p.parseConclusion(fact, key, &fact.FormatSpec)
}

// parseBound parses node as the "min" or "max" of fact. A constant narrows fact.Domain and yields
// nil; any other formula is returned.
func (p factParser) parseBound(fact *kb.Fact, node *syntax.Node, relation value.Relation) *formula.Node {
	item := fact.FormatSpec
	item.Type = fact.Type.LeafType()
	if kind := item.Type.Kind; node != nil && kind != value.Number && kind != value.Date && kind != value.Invalid {
		p.errorf(node.KeySpan, "%s has no %q", item.Type, node.Key)
		return nil
	}
	bound := p.parseValue(node, &item)
	if bound == nil || !bound.IsConcrete() {
		return bound
	}
	if narrowed := fact.Domain.Restrict(relation.ToIntervals(bound.Value)); len(narrowed.Intervals) > 0 {
		fact.Domain = narrowed
	} else {
		p.errorf(node.Span, `no value of %q lies between its "min" and "max"`, fact.Name)
	}
	return nil
}

// parseConclusion parses node as a value for fact, and reports a constant outside fact.Domain.
func (s scope) parseConclusion(fact *kb.Fact, node *syntax.Node, spec *value.FormatSpec) *formula.Node {
	typed := s.parseValue(node, spec)
	if typed != nil && typed.IsConcrete() && fact.HypothesisType == nil && (fact.HitPolicy != kb.HitSum || node.Key == "else") {
		if validationErr := fact.ValidateValue(typed.Value, fact.Domain); validationErr != nil {
			s.errorf(node.Span, "%s", validationErr.FormatReason())
		}
	}
	return typed
}

// checkValueSources reports conflicting value sources of fact, and sets IsInput and IsAsked. The
// fact's rules must already be parsed.
func (p lowerPass) checkValueSources(fact *kb.Fact) {
	declaration := p.factDecls[fact]
	keys := declaration.keys
	if declaration.isVariantOnly {
		return
	}
	p.checkConflictingKeys(keys)
	if fact.Formula != nil && len(fact.Rules) > 0 { // a child frame's rules take precedence over the inherited formula
		fact.Formula, fact.Else = nil, fact.Formula
	}
	asked := keys.Get("ask") != nil
	hasFallback := keys.Get("default") != nil || listJobEntries(keys) != nil
	fact.IsInput = fact.IsInput && (asked || hasFallback || len(fact.Rules) == 0 && keys.Get("combine") == nil)
	fact.IsAsked = fact.IsInput && (asked || !hasFallback)
	p.checkFamiliarityKeys(fact, keys)
	if kind := fact.Type.Kind; fact.HitPolicy >= kb.HitMin && fact.HitPolicy <= kb.HitSum && kind != value.Invalid && kind != value.Number &&
		(fact.HitPolicy == kb.HitSum || kind >= value.List) {
		p.errorf(keys.Get("combine").Span, "%q can't combine %s", kb.HitPolicyNames[fact.HitPolicy], fact.Type)
	}
	hasUnknownKey := slices.ContainsFunc(keys.Items, func(node *syntax.Node) bool { return !slices.Contains(factKeys, node.Key) })
	if fact.Type.Kind == value.Invalid && !hasUnknownKey && cmp.Or(getTypeKey(keys), keys.Get("choices"), keys.Get("formula")) == nil {
		p.errorf(fact.Span, `%q needs a "type", "choices", "list_of" or a "formula"`, fact.Name)
	}
}

// checkConflictingKeys reports the mutually exclusive entries of keys, a fact's declaration.
func (p lowerPass) checkConflictingKeys(keys *syntax.Node) {
	checkPair := func(first, second string) {
		if keys.Get(first) != nil && keys.Get(second) != nil {
			p.errorf(keys.Get(second).KeySpan, "a fact can't have both %q and %q", first, second)
		}
	}
	for _, pair := range conflictingKeys {
		checkPair(pair[0], pair[1])
	}
	for i, jobKey := range jobKeys {
		for _, other := range slices.Concat([]string{"formula", "else", "default"}, jobKeys[:i]) {
			checkPair(other, jobKey)
		}
	}
}

// defineDefaultAnswers parses the defaults of uncertain facts and of facts that contain records.
// The facts of every frame must already be defined.
func (p lowerPass) defineDefaultAnswers(builder *frameBuilder) {
	for _, primary := range builder.frame.Facts {
		for _, fact := range kb.WithVariants(primary) {
			if node := p.factDecls[fact].keys.Get("default"); node != nil && (fact.RecordFrame() != nil || fact.HypothesisType != nil) {
				var err *kb.ValidationError
				fact.DefaultAnswer, err = answer.Decode(fact, node)
				if err != nil {
					p.errorf(err.Span, "%s", err.FormatReason())
				}
			}
		}
	}
}
