package present

import (
	"slices"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb/value"
)

// An outline has at most maxOutlineDistance forms on each side of the current one, and at most
// maxOutlineFields fields of each.
const maxOutlineDistance, maxOutlineFields = 8, 12

// BuildOutline summarizes forms, the forms of the base, around current.
func BuildOutline(printer i18n.Printer, sess *session.Session, forms []session.Form, current session.Form) (outline []view.FormSummary) {
	currentIndex := slices.IndexFunc(forms, current.IsWithin)
	for index := max(0, currentIndex-maxOutlineDistance); index < min(len(forms), currentIndex+maxOutlineDistance+1); index++ {
		summary := summarizeForm(printer, sess, forms[index])
		summary.Index = index
		summary.IsCurrent = index == currentIndex
		outline = append(outline, summary)
	}
	return outline
}

func summarizeForm(printer i18n.Printer, sess *session.Session, form session.Form) view.FormSummary {
	fields := slices.DeleteFunc(slices.Clone(form.Fields), func(field session.Field) bool {
		return field.Depth > 0 || field.Value().IsNA()
	})
	summary := view.FormSummary{
		Title:        value.SanitizeLine(formatFormTitle(printer, sess, form)),
		IsDone:       sess.IsFormDone(form),
		OmittedCount: max(0, len(fields)-maxOutlineFields),
	}
	for _, field := range fields[:len(fields)-summary.OmittedCount] {
		answer := view.Answer{Path: field.Path()}
		if !field.Answer().IsZero() {
			answer = buildAnswer(printer, sess, field.Ref)
		}
		answer.Label = formatFieldLabel(printer, form, field)
		summary.Answers = append(summary.Answers, answer)
	}
	return summary
}
