package explain

import (
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// FormatDecidingReasons returns the "because" text, or else the citation, of each rule that
// determined the value of ref, or "" if no rule did. For an inapplicable fact it describes the
// guard, and for a prediction, the model's confidence.
func FormatDecidingReasons(printer i18n.Printer, ref infer.Ref) string {
	trace := ref.Trace()
	if trace.Source == infer.NotApplicable {
		return i18n.Capitalize(ExplainFact(printer, ref).Text)
	}
	if trace.Source == infer.Computed && trace.Fact.Formula != nil {
		return (&nodeBuilder{Printer: printer, record: ref.Record}).summarizeJobCall(trace.Fact.Formula)
	}
	var reasons, names []string
	for _, rule := range FindDecidingRules(ref, trace) {
		reason := printer.FormatReason(ref.Record, rule.Because)
		switch {
		case !supportsTopBelief(ref, rule):
		case reason == "":
			names = append(names, FormatCitation(printer, rule))
		case !slices.Contains(reasons, reason):
			reasons = append(reasons, reason)
		}
	}
	if names != nil {
		reasons = append(reasons, printer.JoinAnd(names))
	}
	return value.SanitizeLine(joinReasons(printer, reasons))
}

// FindDecidingRules returns the rules of trace that determine the value of ref, in file order.
// Under "min" and "max" they are those that give the extreme. Under "sum" and "all" every rule
// that holds is a part of the value.
func FindDecidingRules(ref infer.Ref, trace infer.Trace) (rules []*kb.Rule) {
	if trace.Fact.HitPolicy == kb.HitUnique && hasConflict(ref) {
		return nil
	}
	for _, attempt := range trace.Rules {
		if attempt.Holds.IsTrue() && !isOutranked(ref.Record, trace.Fact, attempt.Rule) {
			rules = append(rules, attempt.Rule)
		}
	}
	return rules
}

// isOutranked reports whether fact takes the minimum or the maximum of its rules, and that is
// certain to differ from the conclusion of rule.
func isOutranked(record *infer.Record, fact *kb.Fact, rule *kb.Rule) bool {
	if fact.HitPolicy != kb.HitMin && fact.HitPolicy != kb.HitMax {
		return false
	}
	differs := func() value.Value { return value.Ne.Apply(record.EvalFormula(rule.Then), record.Ref(fact).Value()) }
	return record.Eval().Settle(differs).IsTrue()
}

// joinReasons concatenates reasons, with a separator after each that has no final punctuation.
func joinReasons(printer i18n.Printer, reasons []string) string {
	if len(reasons) == 0 {
		return ""
	}
	text := reasons[0]
	for _, reason := range reasons[1:] {
		if strings.TrimRight(text, ".!?;。！？；") == text {
			text = printer.Sprintf(catalog.Clauses, text, reason)
		} else {
			text += " " + reason
		}
	}
	return text
}

// FormatReasonCodes joins codes with semicolons. A code that depends on an unknown ends in "?".
func FormatReasonCodes(codes []infer.ReasonCode) string {
	texts := make([]string, len(codes))
	for i, code := range codes {
		texts[i] = code.Rule.ReasonCode
		if !code.IsCertain {
			texts[i] += "?"
		}
	}
	return strings.Join(texts, "; ")
}

// addReasonCodes adds a child for the rule behind each code that reason_codes(subject) has or may have.
func (b *nodeBuilder) addReasonCodes(subject *formula.Node) {
	ref, ok := b.resolveRef(subject)
	if !ok {
		return
	}
	codes := ref.ListReasonCodes()
	variant, _ := ref.SelectVariant()
	explainer := ruleExplainer{&nodeBuilder{Printer: b.Printer, record: ref.Record}}
	b.addChildren(len(codes), func(i int) *Node {
		attempt := infer.RuleEvaluation{Rule: codes[i].Rule, Holds: explainer.evalRuleCondition(codes[i].Rule)}
		return explainer.buildRuleNode(variant, attempt, false)
	})
}
