package tui

import (
	"errors"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"idss/consult/nlu"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
	"idss/ui/render"
)

// A sentenceInput is the home screen's field for a request in natural language.
type sentenceInput struct {
	*app
	field     textField
	isFocused bool
	// formatError is nil unless the last sentence could not be interpreted.
	formatError func() string
}

func newSentenceInput(a *app) sentenceInput { return sentenceInput{app: a, field: newTextField("")} }

func (in *sentenceInput) bindFocus() binding {
	return bindKeys("a tab", "a", catalog.KeyAskSentence, func(string) { in.isFocused = true })
}

func (in *sentenceInput) keys() []binding {
	return []binding{
		bindKey("enter", catalog.KeyAskSentence, in.submit),
		bindKeys("esc tab down", "esc", catalog.KeyBack, func(string) {
			in.isFocused = false
			in.formatError = nil
		}),
	}
}

// submit interprets the typed sentence, and opens its interpretations or shows why there are none.
func (in *sentenceInput) submit() {
	if strings.TrimSpace(in.field.text()) == "" {
		return
	}
	switch interpretations, err := in.interpretSentence(in.field.text()); {
	case errors.Is(err, nlu.ErrTooLong):
		in.formatError = func() string { return in.Sprintf(catalog.SentenceTooLong, in.FormatInt(nlu.MaxSentenceLength)) }
	case err != nil:
		in.formatError = func() string { return in.FormatError(err) }
	case len(interpretations) == 0:
		in.formatError = func() string { return in.Sprintf(catalog.SentenceNone) }
	default:
		in.push(newInterpretationScreen(in.app, interpretations))
	}
}

func (in *sentenceInput) update(msg tea.Msg) {
	isEdit := in.field.edit(msg)
	if isEdit {
		in.formatError = nil
	}
}

func (in *sentenceInput) view(width int) renderedView {
	if !in.isFocused {
		return renderedView{text: layout.HangingIndent(in.Key.Render("? "), in.Muted.Render(in.Sprintf(catalog.SentenceHint)), width)}
	}
	body, note := in.field.view(in.renderContext, "? ", "", width), in.RenderHint(in.Sprintf(catalog.SentenceGuide), width)
	if in.formatError != nil {
		note = layout.ClipHeight(in.RenderError(in.formatError(), width), width, 3)
	}
	body.text = layout.JoinLines(body.text, note)
	return body
}

// newInterpretationScreen returns the screen that confirms the only one of interpretations, or
// a menu if there are several.
func newInterpretationScreen(a *app, interpretations []*nlu.Interpretation) screen {
	if len(interpretations) == 1 {
		return &interpretationScreen{app: a, Interpretation: interpretations[0]}
	}
	return &interpretationMenu{app: a, interpretations: interpretations, menu: menu{rowCount: len(interpretations)}}
}

// An interpretationMenu asks which of several matching bases the sentence refers to.
type interpretationMenu struct {
	noopScreen
	*app
	interpretations []*nlu.Interpretation
	menu            menu
}

func (s *interpretationMenu) keys() []binding {
	open := bindKey("enter", catalog.KeyOpen, func() { s.push(newInterpretationScreen(s.app, s.interpretations[s.menu.cursor:][:1])) })
	return slices.Concat([]binding{open}, s.bindBack(), s.menu.keys(false), s.bindLetterKeys())
}

func (s *interpretationMenu) view(width, height int) renderedView {
	contentWidth := min(width, render.MaxContentWidth)
	list := s.menu.view(s.renderContext, width, height-headerHeight-2, func(i int) string {
		interpretation := s.interpretations[i]
		title := layout.Justify(s.Accent.Render(s.Localize(interpretation.Base.Title)), s.Muted.Render(value.SanitizeLine(s.formatBaseName(interpretation))), contentWidth-3)
		return layout.JoinLines(s.renderMenuRow(title, i == s.menu.cursor, contentWidth), layout.ClipHeight(s.RenderHint(value.SanitizeLine(s.Localize(interpretation.Base.About)), contentWidth), contentWidth, 3)) + "\n"
	})
	return s.renderHeader(s.Sprintf(catalog.SentenceTitle), "", s.renderRule(width), renderedView{text: layout.JoinParagraphs(layout.HangingIndent("  ", s.Sprintf(catalog.SentenceAmbiguous), width), list)}, width)
}
