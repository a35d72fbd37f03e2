package load

import (
	"cmp"
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/answer"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

var testKeys = []string{"given", "override", "expect", "about"}

// testParser parses the embedded tests, in the root scope.
type testParser struct{ scope }

// parseTests parses the tests of document, the main file. The tests of an included file apply only
// to that file.
func (p testParser) parseTests(document *syntax.Node) {
	for _, node := range p.getSubtables(document.Get("tests")) {
		p.checkKeys(node, "a test", testKeys)
		p.checkComment(node.Get("about"))
		t := &kb.Test{Name: node.Key, Span: node.KeySpan}
		t.Given = value.NewRawList(p.parseTestAnswers(node.Get("given"), false))
		t.Overrides = p.parseTestAnswers(node.Get("override"), true)
		expect := p.requireKey(node, "a test", "expect", testKeys)
		if expect != nil && expect.Kind == syntax.Table && len(expect.Items) == 0 {
			p.errorf(expect.Span, `a test needs at least one entry in "expect"`)
		}
		for _, e := range p.getEntries(expect) {
			t.Expect = append(t.Expect, p.parseExpectation(e))
		}
		p.base.Tests = append(p.base.Tests, t)
	}
}

// parseTestAnswers parses table, a test's "given" or "override", into values by slot.
func (p testParser) parseTestAnswers(table *syntax.Node, isOverride bool) []value.Value {
	find := p.base.Root.ResolveQuestion
	if isOverride {
		find = p.base.Root.ResolveFact
	}
	var answers []value.Value
	for _, node := range p.getEntries(table) {
		fact, validationErr := find(node.Key)
		switch {
		case validationErr != nil:
			p.errorf(node.KeySpan, "%s", validationErr.FormatReason())
		case fact.Type.ItemType().Kind != value.Invalid:
			answers = append(answers, make([]value.Value, max(0, fact.Slot+1-len(answers)))...)
			answers[fact.Slot], validationErr = answer.Decode(fact, node)
			if validationErr == nil && isOverride {
				validationErr = fact.ValidateOverride(answers[fact.Slot], node.Text)
			}
			if validationErr != nil {
				p.errorf(cmp.Or(validationErr.Span, node.Span), "%s", validationErr.FormatReason())
			}
		}
	}
	return answers
}

func (p testParser) parseExpectation(node *syntax.Node) kb.Expectation {
	e := kb.Expectation{Span: node.KeySpan, Name: node.Key, SourceText: formatNode(node)}
	if fact := p.Lookup(node.Key); fact != nil {
		e.Subject = formula.NewFactRef(fact)
	} else {
		e.Subject = p.parseFormula(&syntax.Node{Kind: syntax.String, Text: node.Key, Span: node.KeySpan, IsUnquoted: node.KeySpan.To-node.KeySpan.From == len(node.Key)}, value.Type{})
	}
	if node.Text != kb.ExpectUndecided && !expectsNA(node, e.Subject) {
		e.Condition = p.buildExpectedCondition(node, e.Subject)
	}
	return e
}

func expectsNA(node *syntax.Node, subject *formula.Node) bool {
	return node.Text == kb.ExpectNA && !isChoice(node, kb.GetFormatSpec(subject))
}

func isExactText(node *syntax.Node) bool {
	return node.Kind == syntax.Table && len(node.Items) == 1 && node.Items[0].Key == kb.ExpectTextKey && node.Items[0].Kind == syntax.String
}

// formatNode returns node as inline TOML, without quoting its strings.
func formatNode(node *syntax.Node) string {
	parts := make([]string, len(node.Items))
	for i, item := range node.Items {
		parts[i] = formatNode(item)
		if node.Kind == syntax.Table {
			parts[i] = item.Key + " = " + parts[i]
		}
	}
	switch node.Kind {
	case syntax.Array:
		return "[" + strings.Join(parts, ", ") + "]"
	case syntax.Table:
		return "{ " + strings.Join(parts, ", ") + " }"
	}
	return node.Text
}

// buildExpectedCondition returns the condition that subject matches node. A record needs to match
// only in the fields that node lists.
func (p testParser) buildExpectedCondition(node *syntax.Node, subject *formula.Node) *formula.Node {
	checker := formula.Checker{Scope: p.scope}
	t := subject.Type
	constant := func(n int) *formula.Node { return formula.NewConstant(value.Int(int64(n)), numberType) }
	var parts []*formula.Node
	switch fact := kb.GetReferencedFact(subject); {
	case expectsNA(node, subject):
		return formula.NewNot(formula.NewAppliesTest(subject))
	case node.Text == kb.ExpectUndecided:
		p.errorf(node.Span, `an undecided field needs a separate key, as in "loans[1].risk" = "?"`)
	case isExactText(node) && t.Kind == value.Text:
		return checker.NewComparison(value.Eq, subject, formula.NewConstant(value.String(value.Normalize(node.Items[0].Text)), t))
	case isExactText(node) && t.Kind == value.Choice:
		return checker.NewComparison(value.Eq, subject, p.parseLiteral(node.Items[0], kb.GetFormatSpec(subject)))
	case fact != nil && fact.HasCertaintyFactors() && node.Kind == syntax.Table:
		for _, item := range node.Items {
			if v := p.parseLiteral(&syntax.Node{Text: item.Key, Span: item.KeySpan}, &value.FormatSpec{Type: *fact.HypothesisType}); v.IsConcrete() {
				parts = append(parts, p.buildExpectedCondition(item, newDegreeNode(fact, subject, v.Value)))
			}
		}
	case fact != nil && fact.HypothesisType != nil && (fact.HasCertaintyFactors() || node.Kind == syntax.Bool):
		return p.buildExpectedCondition(node, fact.ToCrisp(subject))
	case node.Kind == syntax.Array && t.Kind == value.List:
		parts = append(parts, checker.NewComparison(value.Eq, formula.NewCount(subject), constant(len(node.Items))))
		for i, item := range node.Items {
			parts = append(parts, p.buildExpectedCondition(item, &formula.Node{Kind: formula.Item, Args: []*formula.Node{subject, constant(i + 1)}, Type: *t.Elem}))
		}
	case node.Kind == syntax.Table && t.Kind == value.Struct:
		parts = append(parts, formula.NewAppliesTest(subject))
		for _, item := range node.Items {
			if index := t.Fields.FindField(item.Key); index < 0 {
				p.errorf(item.KeySpan, "%s has no field %q", t, item.Key)
			} else {
				parts = append(parts, p.buildExpectedCondition(item, formula.NewStructField(subject, index)))
			}
		}
	case node.Kind == syntax.Table && t.Kind == value.Record:
		for _, item := range node.Items {
			if fact := p.lookupLocalFact(p.buildersByFrame[t.Frame.(*kb.Frame)], item.Key); fact == nil {
				p.resolveFact(t.Frame.(*kb.Frame), item.Key, item.KeySpan)
			} else {
				parts = append(parts, p.buildExpectedCondition(item, &formula.Node{Kind: formula.Field, Args: []*formula.Node{subject}, Fact: fact, Type: fact.Type}))
			}
		}
	case node.Kind == syntax.String && slices.Contains([]value.Kind{value.Number, value.Date, value.Choice}, t.Kind):
		return cellParser{scope: p.scope}.parseCellCondition(node, subject)
	case node.Kind == syntax.Number && t.Kind == value.Number:
		return checker.NewComparison(value.Eq, formula.RoundAsFormatted(subject), p.parseValue(node, kb.GetFormatSpec(subject)))
	default:
		return checker.NewComparison(value.Eq, subject, p.parseValue(node, kb.GetFormatSpec(subject)))
	}
	return formula.NewAnd(append(parts, formula.NewConstant(value.True, boolType))...)
}
