package tui

import (
	"regexp"
	"strings"

	tea "charm.land/bubbletea/v2"

	"idss/consult/i18n"
	"idss/consult/present"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
)

// An answerEditor is a text field for one answer, with a hint and an echo of the parsed value.
type answerEditor struct {
	renderContext *renderContext
	sess          *session.Session
	question      *view.Question
	field         textField
	// prefillText is the field's first text, and prefillAnswer the answer that it stands for.
	prefillText   string
	prefillAnswer value.Value
	echo, hint    string
}

// newAnswerEditor returns an editor for the question at path in sess.
func newAnswerEditor(p *renderContext, sess *session.Session, path string) *answerEditor {
	e := &answerEditor{renderContext: p, sess: sess, question: present.BuildQuestion(p.Printer, sess, path), field: newTextField("")}
	if prefill, answer := e.question.GetPrefill(); prefill.IsConcrete() {
		e.field = newTextField(formatEditable(&e.question.Spec, prefill))
		e.prefillAnswer = answer
	}
	e.prefillText = e.field.text()
	return e
}

// formatEditable returns v as a user would type it.
func formatEditable(spec *value.FormatSpec, v value.Value) string {
	switch {
	case spec.HasCertaintyFactors() || spec.Type.IsNested() || spec.UsesFractions && !v.IsList() && !spec.IsPercent():
		return spec.FormatInput(v)
	case v.IsList():
		var items []string
		for _, item := range v.Items() {
			items = append(items, formatEditable(spec, item))
		}
		return strings.Join(items, ", ")
	case spec.IsPercent():
		v = value.Mul(v, value.Int(100))
	}
	return spec.Type.ItemType().Format(v)
}

// parseAnswer returns the answer that the field's text gives.
func (e *answerEditor) parseAnswer() (value.Value, *kb.ValidationError) {
	if !e.isModified() && !e.prefillAnswer.IsZero() {
		return e.prefillAnswer, nil
	}
	return e.sess.ParseAnswer(e.question.Path, e.field.text())
}

func (e *answerEditor) isModified() bool { return e.field.text() != e.prefillText }

// isEmpty reports whether there is nothing to submit. A blank field is a valid empty list.
func (e *answerEditor) isEmpty() bool {
	return strings.TrimSpace(e.field.text()) == "" && !e.question.IsList
}

// refresh recomputes the hint and the echo, after an edit or a change of language.
func (e *answerEditor) refresh() {
	e.question = present.BuildQuestion(e.renderContext.Printer, e.sess, e.question.Path)
	e.hint = formatEntryHint(e.renderContext.Printer, e.question)
	e.echo = e.formatEcho()
}

func (e *answerEditor) formatEcho() string {
	spec := e.question.Spec
	answer, validationErr := e.parseAnswer()
	if answer == value.AcceptedDefault {
		return e.renderContext.Sprintf(catalog.AskDefault, e.renderContext.FormatValue(&spec, e.question.Default))
	}
	if validationErr != nil || e.isEmpty() || spec.Type.Kind == value.Text {
		return ""
	}
	spec.HasDecimals = false // the echo must not round
	return e.renderContext.FormatValue(&spec, answer)
}

// formatEntryHint returns one line that says what can be typed in answer to question.
func formatEntryHint(printer i18n.Printer, question *view.Question) string {
	if question.Spec.Type.IsNested() {
		return printer.Sprintf(catalog.HintNestedList)
	}
	var hints []string
	if question.IsList {
		hints = append(hints, printer.Sprintf(catalog.AskList))
	}
	spec, intervals := question.GetItemSpec(), question.Allowed.Intervals
	switch question.Kind {
	case view.UncertainInput:
		hints = append(hints, printer.FormatDomain(spec, spec.Type.Domain()), printer.FormatUncertaintyHint(&question.Spec))
	case view.NumberInput:
		hints = append(hints, printer.FormatBoundsHint(spec, intervals))
	case view.ChoiceInput:
		hints = append(hints, printer.FormatDomain(spec, question.Allowed))
	case view.DateInput:
		hints = append(hints, printer.Sprintf(catalog.AskDate))
		if len(value.ValidDates.Subtract(intervals.Hull())) > 0 {
			hints = append(hints, printer.FormatRange(spec, intervals))
		}
	}
	return i18n.Capitalize(layout.JoinNonEmpty(hints, " · "))
}

// trailingDigitPattern matches a text that ends in a digit, after which the field shows its unit.
var trailingDigitPattern = regexp.MustCompile(`[\pN.]\s*$`)

// render draws the field and its hint, and the echo unless hasError is true.
func (e *answerEditor) render(width int, hasError bool) renderedView {
	rendered := e.renderField("", width)
	rendered.text += "\n" + e.renderNotes(width, hasError)
	return rendered
}

// renderField draws the text and its unit, or placeholder if there is no text.
func (e *answerEditor) renderField(placeholder string, width int) renderedView {
	suffix := ""
	if trailingDigitPattern.MatchString(e.field.text()) {
		suffix = e.question.Unit
	} else if e.field.text() == "" {
		suffix = placeholder
	}
	return e.field.view(*e.renderContext, "› ", " "+suffix, width)
}

// renderNotes draws the hint, and the echo unless hasError is true.
func (e *answerEditor) renderNotes(width int, hasError bool) string {
	p := e.renderContext
	notes := p.RenderHint(e.hint, width)
	if hasError {
		return notes
	}
	echo := " " // the echo's row is kept when it is empty, so that the text below does not move
	if e.echo != "" {
		echo = layout.ClipHeight(layout.HangingIndent(p.Good.Render("= "), p.Good.Render(e.echo), width), width, 2)
	}
	return layout.JoinLines(notes, echo)
}

// A textControl takes a number, a date, a text or a list of them.
type textControl struct {
	interview *interview
	editor    *answerEditor
}

func newTextControl(s *interview) *textControl {
	return &textControl{s, newAnswerEditor(&s.renderContext, s.sess, s.question.Path)}
}

func (c *textControl) refresh() { c.editor.refresh() }

func (c *textControl) keys() []binding {
	return []binding{bindKey("enter", catalog.KeyAnswer, c.submit)}
}

func (c *textControl) submit() {
	answer, validationErr := c.editor.parseAnswer()
	switch {
	case c.editor.isEmpty() && c.interview.canLeaveEmpty():
		c.interview.leaveEmpty()
	case c.editor.isEmpty():
		c.editor.hint = c.interview.Sprintf(catalog.AskEmpty)
	case validationErr != nil:
		c.interview.finishEdit(validationErr)
	default:
		c.interview.submitAnswer(answer)
	}
}

func (c *textControl) update(msg tea.Msg) {
	isEdited := c.editor.field.edit(msg)
	if isEdited {
		c.interview.answerErr = nil
		c.editor.refresh()
	}
}

// view draws the notes on the text. The form draws the text itself, in the field's row.
func (c *textControl) view(width, _ int) renderedView {
	return renderedView{text: c.editor.renderNotes(width, c.interview.answerErr != nil)}
}
