package explain

import (
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/value"
)

// Advice holds the counterfactuals that would meet Target.
type Advice struct {
	Target          session.Target
	Counterfactuals []session.Counterfactual // one empty counterfactual if Target is met
	Result          infer.SatResult
	// DecidingQuestions holds the unanswered questions that can decide whether Target is met.
	DecidingQuestions []infer.Ref
}

// FindAdvice searches for edits to the answers of sess that meet target. The result is valid until
// sess changes.
func FindAdvice(sess *session.Session, target session.Target) Advice {
	sess = sess.WithoutOpenLists()
	changes, satResult := session.FindCounterfactuals(sess, target)
	return Advice{target, changes, satResult, session.ListDecidingQuestions(sess, target)}
}

// IsMet reports whether the target is met without any edit.
func (a Advice) IsMet() bool { return len(a.Counterfactuals) == 1 && len(a.Counterfactuals[0]) == 0 }

// FormatHeading returns a heading that states the target.
func (a Advice) FormatHeading(printer i18n.Printer) string {
	return printer.SprintfSpaced(catalog.CounterfactualHeading, a.Target.Fact.GetTitle(printer.Lang), printer.FormatIntervalSet(a.Target.FormatSpec(), a.Target.ToIntervalSet()))
}

// FormatNote returns a remark on the search result, such as that no counterfactual exists, or "".
func (a Advice) FormatNote(printer i18n.Printer) string {
	switch {
	case a.IsMet():
		return printer.Sprintf(catalog.CounterfactualMet)
	case a.Result == infer.Unsatisfiable:
		return printer.Sprintf(catalog.CounterfactualImpossible)
	case a.DecidingQuestions != nil:
		return printer.SprintfSpaced(catalog.CounterfactualNeedsAnswers, printer.FormatLabels(a.DecidingQuestions))
	case a.Result == infer.SatUnknown:
		return printer.Sprintf(catalog.CounterfactualNotFound)
	}
	return ""
}

// FormatCounterfactuals returns one sentence for each non-empty counterfactual.
func (a Advice) FormatCounterfactuals(printer i18n.Printer, sess *session.Session) (sentences []string) {
	for _, change := range a.Counterfactuals {
		if len(change) == 0 {
			continue
		}
		text := formatEdit(printer, sess, change[0])
		for i, edit := range change[1:] {
			conjunction := catalog.EditNext
			if i == len(change)-2 {
				conjunction = catalog.EditLast
			}
			text = printer.SprintfSpaced(conjunction, text, formatEdit(printer, sess, edit))
		}
		sentences = append(sentences, i18n.Capitalize(text))
	}
	return sentences
}

// formatEdit formats edit as an instruction, such as "raise Income from 100 to 200".
func formatEdit(printer i18n.Printer, sess *session.Session, edit session.Edit) string {
	label, message := edit.Fact.GetTitle(printer.Lang), catalog.EditChange
	fact := sess.Eval.BindFactUnit(edit.Fact)
	if ref, validationErr := sess.FindFact(edit.Path); validationErr == nil {
		label = printer.FormatLabel(ref)
	}
	switch isNumber := edit.Fact.Type.Kind == value.Number && edit.Fact.HypothesisType == nil; {
	case edit.Previous.IsZero() || value.Equal(edit.Previous, edit.Value):
		return printer.SprintfSpaced(catalog.EditSet, label, printer.FormatAnswer(fact, edit.Value))
	case isNumber && value.Compare(edit.Value, edit.Previous) > 0:
		message = catalog.EditIncrease
	case isNumber:
		message = catalog.EditDecrease
	}
	return printer.SprintfSpaced(message, label, printer.FormatAnswer(fact, edit.Previous), printer.FormatAnswer(fact, edit.Value))
}
