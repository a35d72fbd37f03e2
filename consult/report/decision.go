package report

import (
	"slices"
	"strings"

	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/consult/present"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/value"
)

// A decision is the statement of the first goal. Class is its CSS class, and Symbol conveys the same
// without color.
type decision struct{ Text, Class, Symbol string }

func buildDecision(headline view.Headline) decision {
	class := value.SeverityNames[headline.Severity]
	if headline.Kind != view.DecidedHeadline {
		class = "undecided"
	}
	return decision{headline.Text, class, headline.GetSymbol()}
}

// listReasons returns the reasons for the first goal as sentences, without duplicates: why it has its
// value or has none, then the "because" of each rule that it depends on. r.Explanation must be set.
func (r *Report) listReasons(sess *session.Session, headline view.Headline) (rows []row) {
	if len(r.Explanation) == 0 {
		return nil
	}
	goal, root := sess.Outcome().Goals[0], r.Explanation[0]
	sentences := []string{headline.StillPossible, headline.Reason}
	if goal.IsDecided() && !r.hasAuthoredReason(goal.Ref, headline) {
		sentences = listConclusionSentences(root)
	}
	sentences = append(sentences, r.listConcurringReasons(sess, goal)...)
	isListed := map[string]bool{"": true}
	for _, sentence := range append(sentences, r.listSupportingReasons(sess, goal.Ref, root)...) {
		sentence = strings.TrimSpace(value.SanitizeLine(sentence))
		if !isListed[sentence] {
			rows = append(rows, row{Text: r.terminateSentence(sentence)})
		}
		isListed[sentence] = true
	}
	return append(rows, r.listCitations(sess, goal)...)
}

// listCitations returns the reason codes of goal and the references of its deciding rules. It
// evaluates the codes in a clone, as listConcurringReasons does its rules.
func (r *Report) listCitations(sess *session.Session, goal session.Goal) (rows []row) {
	if goal.Fact.HasReasonCodes() {
		if codes := sess.Clone().Eval.Root.Ref(goal.Fact).ListReasonCodes(); codes != nil {
			rows = append(rows, row{Text: r.printer.Sprintf(catalog.ReportReasonCodes, explain.FormatReasonCodes(codes))})
		}
	}
	var references []string
	for _, rule := range explain.FindDecidingRules(goal.Ref, goal.Trace()) {
		if rule.Reference != "" && !slices.Contains(references, rule.Reference) {
			references = append(references, rule.Reference)
		}
	}
	if references != nil {
		rows = append(rows, row{Text: r.printer.Sprintf(catalog.ReportReferences, strings.Join(references, "; "))})
	}
	return rows
}

// hasAuthoredReason reports whether headline gives a reason for ref that is more than the citation
// of a rule.
func (r *Report) hasAuthoredReason(ref infer.Ref, headline view.Headline) bool {
	rules := explain.FindDecidingRules(ref, ref.Trace())
	hasBecause := func(rule *kb.Rule) bool { return r.printer.FormatReason(ref.Record, rule.Because) != "" }
	return headline.Reason != "" && (rules == nil || slices.ContainsFunc(rules, hasBecause))
}

// listConclusionSentences returns the statement of root, and those of the rules directly below it. The
// rules that fail are listed only if they are few.
func listConclusionSentences(root *explain.Node) []string {
	const maxFailedRules = 8
	sentences := []string{root.Text}
	for _, child := range root.Below {
		isFailedRule := child.Kind == explain.Fails && child.Location != ""
		if child.Kind == explain.Holds || isFailedRule && len(root.Below) <= maxFailedRules {
			sentences = append(sentences, child.Text)
		}
	}
	return sentences
}

// listConcurringReasons returns the "because" of each named rule of goal that follows the deciding
// one, holds too and gives the same value. It evaluates them in a clone, so that the defaults that they
// read do not become assumptions of sess.
func (r *Report) listConcurringReasons(sess *session.Session, goal session.Goal) (reasons []string) {
	trace := goal.Trace()
	if !goal.IsDecided() || trace.Source != infer.FromRules || trace.Fact.HitPolicy != kb.HitFirst {
		return nil
	}
	root := sess.Clone().Eval.Root
	for _, rule := range trace.Fact.Rules[len(trace.Rules):] {
		if rule.RowNumber == 0 && rule.If != nil && root.EvalCondition(rule.If).IsTrue() && value.Equal(root.EvalFormula(rule.Then), goal.Verdict.Value) {
			reasons = append(reasons, r.printer.FormatReason(root, rule.Because))
		}
	}
	return reasons
}

// listSupportingReasons returns the "because" texts of the decided facts below node, which is part
// of the explanation of owner. The facts that only a failed rule reads are skipped, unless owner has
// its value because every rule failed.
func (r *Report) listSupportingReasons(sess *session.Session, owner infer.Ref, node *explain.Node) (reasons []string) {
	for _, child := range node.Below {
		if child.Kind == explain.Fails && owner.Trace().Source != infer.FromElse {
			continue
		}
		childOwner := owner
		if ref, ok := findExplainedFact(sess, child); ok {
			childOwner = ref
			reasons = append(reasons, r.listRuleReasons(ref)...)
		}
		reasons = append(reasons, r.listSupportingReasons(sess, childOwner, child)...)
	}
	return reasons
}

func findExplainedFact(sess *session.Session, node *explain.Node) (ref infer.Ref, ok bool) {
	if node.Fact == "" {
		return ref, false
	}
	ref, notFound := sess.FindFact(node.Fact)
	return ref, notFound == nil
}

// listRuleReasons returns the "because" of each rule that decided ref. That of a table row is usually
// a fragment, and that of a record's rule doesn't name the record, so both follow a statement of ref.
func (r *Report) listRuleReasons(ref infer.Ref) (reasons []string) {
	for _, rule := range explain.FindDecidingRules(ref, ref.Trace()) {
		reason := r.printer.FormatReason(ref.Record, rule.Because)
		if reason != "" && (rule.RowNumber > 0 || ref.Record.Owner != nil) {
			reason = r.printer.SprintfSpaced(catalog.ReportReasonFor, r.printer.FormatLabel(ref), r.printer.FormatFactVerdict(ref, ref.Verdict()), reason)
		}
		reasons = append(reasons, reason)
	}
	return reasons
}

// terminateSentence appends a full stop to text unless it has final punctuation.
func (r *Report) terminateSentence(text string) string {
	unquoted := strings.TrimRight(text, `"'”’`)
	if strings.TrimRight(unquoted, ".!?…。！？") != unquoted {
		return text
	}
	return r.printer.Sprintf(catalog.ReportSentence, text)
}

var limitSymbols = map[view.LimitStatus]string{view.SatisfiedLimit: "✓ ", view.ViolatedLimit: "✗ "}

// buildKeyFigures returns the distance to each limit, then the goals that are shown nowhere above.
func (r *Report) buildKeyFigures(sess *session.Session, result *view.Result) []block {
	var limits, goals []row
	for _, limit := range present.ListLimits(r.printer, sess) {
		limits = append(limits, row{Label: limit.Label, Text: limit.ValueText, Limit: limit.LimitText, Note: limitSymbols[limit.Status] + limit.MarginText})
	}
	for i, goal := range result.Goals {
		isAmongLimits := slices.ContainsFunc(limits, func(limit row) bool { return limit.Label == goal.Label && limit.Text == goal.Text })
		if i > 0 && !sess.Goals[i].IsMetadata && !isAmongLimits {
			goals = append(goals, row{Label: goal.Label, Text: goal.Text})
		}
	}
	return []block{{Style: limitStyle, Rows: limits}, {Rows: goals}}
}

// listUndecidedGoals returns why each goal after the first is undecided.
func listUndecidedGoals(result *view.Result) (rows []row) {
	for i, goal := range result.Goals {
		if i > 0 && goal.UndecidedReason != "" {
			rows = append(rows, row{Label: goal.Label, Text: i18n.Capitalize(goal.UndecidedReason)})
		}
	}
	return rows
}
