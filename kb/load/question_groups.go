package load

import (
	"cmp"
	"slices"

	"idss/kb"
	"idss/kb/formula"
)

var questionGroupKeys = []string{"title", "ask", "when", "say", "required"}

// defineQuestionGroups parses the question groups of builder's frame and orders its questions:
// grouped facts first, then the rest in declaration order.
func (p lowerPass) defineQuestionGroups(builder *frameBuilder) {
	frameScope := p.newScope(builder, builder.decl)
	var order []*kb.Fact
	for _, section := range slices.Backward(builder.decl.listSections()) {
		for _, node := range p.getSubtables(section.Get("scenes")) {
			p.checkKeys(node, "a scene", questionGroupKeys)
			group := &kb.QuestionGroup{Name: node.Key, Title: p.parseSingleLinePhrase(node.Get("title")), Summary: frameScope.parseText(node.Get("say"))}
			group.Title[0] = cmp.Or(group.Title.In(0), node.Key)
			when := frameScope.parseCondition(node.Get("when"))
			isRequired := p.parseBool(node.Get("required"))
			for _, name := range p.getStrings(p.requireKey(node, "a scene", "ask", questionGroupKeys)) {
				span := name.SubstringSpan(0, len(name.Text))
				switch fact := p.resolveFact(builder.frame, name.Text, span); {
				case fact == nil:
				case fact.QuestionGroup != nil:
					p.errorf(span, "%q is already in the scene %q", fact.Name, fact.QuestionGroup.Name)
				default:
					group.Facts = append(group.Facts, fact)
					for _, variant := range kb.WithVariants(fact) {
						variant.QuestionGroup = group
						variant.IsRequired = variant.IsRequired || isRequired
						variant.When = formula.NewAnd(when, variant.When)
					}
				}
			}
			builder.frame.QuestionGroups = append(builder.frame.QuestionGroups, group)
			order = append(order, group.Facts...)
		}
	}
	for _, fact := range builder.frame.Facts {
		if fact.QuestionGroup == nil {
			order = append(order, fact)
		}
	}
	for i, fact := range insertDeriveOperands(order) {
		for _, variant := range kb.WithVariants(fact) {
			variant.QuestionOrder = i
		}
		if fact.IsQuestion() {
			builder.frame.Questions = append(builder.frame.Questions, fact)
		}
	}
}

// insertDeriveOperands returns order with the operands of each Derive formula moved directly after
// its fact, and into that fact's group, unless they come earlier or have a group of their own.
func insertDeriveOperands(order []*kb.Fact) (reordered []*kb.Fact) {
	isAppended := map[*kb.Fact]bool{}
	var appendFact func(fact *kb.Fact)
	appendFact = func(fact *kb.Fact) {
		if isAppended[fact] {
			return
		}
		isAppended[fact] = true
		reordered = append(reordered, fact)
		if fact.Derive == nil {
			return
		}
		operands := fact.ListDeriveOperands()
		slices.SortFunc(operands, func(a, b *kb.Fact) int { return a.Slot - b.Slot })
		for _, operand := range operands {
			if operand.Frame == fact.Frame && operand.QuestionGroup == nil && !isAppended[operand] {
				operand.QuestionGroup = fact.QuestionGroup
				appendFact(operand)
			}
		}
	}
	for _, fact := range order {
		appendFact(fact)
	}
	return reordered
}
