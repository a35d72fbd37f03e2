package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"idss/consult/nlu"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
	"idss/ui/render"
)

// An interpretationScreen shows the goal and answers extracted from a sentence, for the user to correct.
type interpretationScreen struct {
	*app
	*nlu.Interpretation
	menu          menu
	editField     *textField
	validationErr *kb.ValidationError
}

// The indexes of the menu rows.
const (
	continueRow = iota
	goalRow
	firstAnswerRow
)

func (s *interpretationScreen) refresh() { s.menu.resize(firstAnswerRow + len(s.Answers)) }

func (s *interpretationScreen) getSelectedAnswer() nlu.Answer {
	return s.Answers[s.menu.cursor-firstAnswerRow]
}

func (s *interpretationScreen) keys() []binding {
	var keys []binding
	switch {
	case s.editField != nil:
		return []binding{
			bindKey("enter", catalog.KeyAskCorrect, func() { s.correctAnswer(s.editField.text()) }),
			bindKey("esc", catalog.KeyBack, func() { s.editField, s.validationErr = nil, nil }),
		}
	case s.menu.cursor == continueRow:
		keys = []binding{bindKey("enter", catalog.KeyAskContinue, func() { s.startSession(s.NewSession()) })}
	case s.menu.cursor == goalRow:
		keys = []binding{bindSteps("right l enter", "left h", "←→", catalog.KeyChoose, s.changeGoal)}
	default:
		keys = []binding{
			bindKey("enter", catalog.KeyAskCorrect, func() {
				s.editField = new(newTextField(s.FormatValue(&s.getSelectedAnswer().Fact.FormatSpec, s.getSelectedAnswer().Value)))
			}),
			bindKeys("d delete backspace", "d", catalog.KeyAskRemove, func(string) { s.correctAnswer("") }),
		}
	}
	motions := s.menu.keys(false)
	motions[0].isHidden = false
	return slices.Concat(keys, motions, s.bindBack(), s.bindLetterKeys())
}

func (s *interpretationScreen) changeGoal(step int) {
	goals := s.ListGoals()
	s.Goal = goals[cycleIndex(slices.Index(goals, s.Goal), step, len(goals))]
}

// correctAnswer replaces the selected answer with text, or removes it if text is "". An unedited prefill
// changes nothing, because it may be rounded.
func (s *interpretationScreen) correctAnswer(text string) {
	if s.editField == nil || !s.editField.isPrefilled {
		s.validationErr = s.SetAnswer(s.getSelectedAnswer().Fact, strings.TrimSpace(text))
	}
	if s.validationErr == nil {
		s.editField = nil
		s.refresh()
	}
}

func (s *interpretationScreen) update(msg tea.Msg) {
	if s.editField == nil {
		return
	}
	isEdit := s.editField.edit(msg)
	if isEdit {
		s.validationErr = nil
	}
}

func (s *interpretationScreen) view(width, height int) renderedView {
	rows := []layout.Pair{{}, {Label: s.Sprintf(catalog.SentenceGoal), Text: s.Goal.GetTitle(s.Lang)}}
	labelWidth := lipgloss.Width(rows[goalRow].Label)
	for _, answer := range s.Answers {
		rows = append(rows, layout.Pair{Label: answer.Fact.GetTitle(s.Lang), Text: answer.Format(s.Printer)})
		labelWidth = max(labelWidth, min(width/2, lipgloss.Width(answer.Fact.GetTitle(s.Lang))))
	}
	var body renderedView
	note := layout.ClipHeight(s.renderNote(width), width, 3)
	list := s.menu.view(s.renderContext, width, max(1, height-headerHeight-3-lipgloss.Height(note)), func(i int) string {
		text := layout.Pad(s.Muted.Render(rows[i].Label), labelWidth) + "   " + value.SanitizeLine(rows[i].Text)
		if i == continueRow {
			text = s.Accent.Render(s.Sprintf(catalog.SentenceContinue))
		} else if i == s.menu.cursor && s.editField != nil {
			body = s.editField.view(s.renderContext, "› "+layout.Pad(rows[i].Label, labelWidth)+"   ", "", width)
			return body.text
		}
		return s.renderMenuRow(text, i == s.menu.cursor, min(width, render.MaxContentWidth))
	})
	body.text = layout.JoinParagraphs("  "+s.Sprintf(catalog.SentenceConfirm), list, note)
	return s.renderHeader(s.Localize(s.Base.Title), s.Muted.Render(value.SanitizeLine(s.formatBaseName(s.Interpretation))), s.renderRule(width), body.offsetCursor(0, 2+s.menu.cursor-s.menu.firstVisible), width)
}

func (s *interpretationScreen) renderNote(width int) string {
	switch {
	case s.validationErr != nil:
		return s.renderValidationError(s.validationErr, width)
	case s.editField != nil:
		return s.RenderHint(s.Sprintf(catalog.SentenceEditing), width)
	}
	return layout.HangingIndent(s.Key.Render("! "), s.FormatWarning(s.Printer), width)
}
