package batch

import (
	"errors"
	"slices"
	"strings"

	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/consult/job"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/columns"
	"idss/kb/data"
	"idss/kb/infer"
	"idss/kb/value"
)

// rejectRow marks row as invalid, with err as its note.
func (s *scorer) rejectRow(row *data.Row, err error) {
	file, _, column, note := s.Printer.SplitError(err)
	if file != s.table.Name {
		note = s.Printer.FormatError(err)
	} else if column != "" {
		note = s.Printer.FormatField(value.SanitizeLine(column), note)
	}
	key := failureKey{text: note}
	if e, ok := errors.AsType[*columns.Error](err); ok && e.Validation != nil {
		key = failureKey{text: e.Column, cause: e.Validation.Reason}
	}
	s.markInvalid(row, key, note)
}

// skipRow marks row, which is a total or a note and not data, as invalid with reason.
func (s *scorer) skipRow(row *data.Row, reason catalog.Message) {
	s.isSkipped = true
	s.markInvalid(row, failureKey{text: s.Printer.Sprintf(reason)}, s.Printer.Sprintf(reason))
}

// markInvalid clears the goal cells, writes note and counts row under key in the summary.
func (s *scorer) markInvalid(row *data.Row, key failureKey, note string) {
	for i := range s.goals {
		setCellText(&s.cells[i], "")
	}
	s.summary.recordFailure(key, note, row.Line)
	s.fillStatusCells(Invalid, note, "")
}

// explainUndecided returns the note for an undetermined row: the first evaluation error, or
// else the unknown questions.
func (s *scorer) explainUndecided() string {
	for _, goal := range s.goals {
		if goal.value.IsError() {
			return s.Printer.FormatEvalError(s.sess.Eval, goal.value)
		}
		if goal.fact.Type.IsUndecided(goal.value) {
			return s.Printer.FormatValue(&goal.fact.FormatSpec, goal.value)
		}
	}
	if len(s.unknownInputs) == 1 && s.unknownInputs[0].fact.RecordFrame() == nil && !s.hasJobs {
		fact := s.unknownInputs[0].fact
		if s.unknownNotes[fact] == "" {
			s.unknownNotes[fact] = s.Printer.SprintfSpaced(catalog.DependsOnUnknown, fact.GetTitle(s.Printer.Lang))
		}
		return s.unknownNotes[fact]
	}
	switch refs := s.findBlockingQuestions(); len(refs) {
	case 0:
		return s.Printer.Sprintf(catalog.GuardUndecided)
	case 1:
		return s.Printer.SprintfSpaced(catalog.DependsOnUnknown, s.Printer.FormatLabels(refs))
	default:
		return s.Printer.SprintfSpaced(catalog.DependsOnUnknowns, s.Printer.FormatLabels(refs))
	}
}

// findBlockingQuestions returns the questions that the undecided goals depend on, in
// declaration order.
func (s *scorer) findBlockingQuestions() []infer.Ref {
	eval := s.sess.Eval
	var symbolicValues []value.Value
	for i, goal := range s.goals {
		if goal.value.IsSymbolic() || goal.varies {
			symbolicValues = append(symbolicValues, eval.Root.Ref(s.goals[i].fact).Thunk()())
		}
	}
	for _, pending := range eval.FindPendingJobs(value.UnknownIfAnySymbolic(symbolicValues...)) {
		symbolicValues = append(symbolicValues, job.EvalInputs(pending))
	}
	refs := slices.DeleteFunc(eval.FindUnknownRefs(symbolicValues...), func(ref infer.Ref) bool { return !ref.Fact.IsQuestion() })
	slices.SortStableFunc(refs, func(a, b infer.Ref) int { return a.Fact.QuestionOrder - b.Fact.QuestionOrder })
	return refs
}

// formatReason returns the reasons of the rules that decided the first goal.
func (s *scorer) formatReason() string {
	goal := s.sess.Eval.Root.Ref(s.goals[0].fact)
	trace := goal.Trace()
	return FormatReason(s.Printer, goal, trace, explain.FindDecidingRules(goal, trace))
}

// FormatReason returns the reasons of rules, which decided goal, whose trace is trace. A rule without a
// reason is cited by name.
func FormatReason(printer i18n.Printer, goal infer.Ref, trace infer.Trace, rules []*kb.Rule) string {
	var reasons []string
	for _, rule := range rules {
		if rule.Because.In(printer.Lang) == "" {
			reasons = append(reasons, explain.FormatCitation(printer, rule))
		} else {
			reasons = append(reasons, printer.FormatReason(goal.Record, rule.Because))
		}
	}
	switch {
	case reasons != nil:
		return strings.Join(reasons, "; ")
	case trace.Source == infer.FromRules:
		return printer.Sprintf(catalog.BatchAgreed)
	case trace.Source == infer.FromElse && trace.Rules != nil:
		return printer.Sprintf(catalog.BatchOtherwise)
	}
	return ""
}

// formatReasonCodes returns the reason codes of the first goal in the current row.
func (s *scorer) formatReasonCodes() string {
	if s.status == Invalid || !s.goals[0].value.IsConcrete() {
		return ""
	}
	return explain.FormatReasonCodes(s.sess.Eval.Root.Ref(s.goals[0].fact).ListReasonCodes())
}
