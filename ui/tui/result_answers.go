package tui

import (
	"charm.land/lipgloss/v2"

	"idss/consult/present"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/layout"
)

// An answersTab lists the answers, and asks the selected question again on request.
type answersTab struct {
	noopScreen
	result     *resultScreen
	answers    []view.Answer
	conclusion *view.Result
	labelWidth int
	menu       menu
}

func (t *answersTab) refresh() {
	t.answers = present.ListEditableAnswers(t.result.Printer, t.result.sess)
	t.conclusion = present.BuildResult(t.result.Printer, t.result.sess)
	t.labelWidth = 0
	for _, answer := range t.answers {
		t.labelWidth = max(t.labelWidth, lipgloss.Width(answer.Label))
	}
	t.menu.resize(len(t.answers))
}

func (t *answersTab) keys() []binding {
	if len(t.answers) == 0 {
		return nil
	}
	return append(t.menu.keys(false), bindKey("enter", catalog.KeyChange, func() { t.result.changeAnswer(t.answers[t.menu.cursor].Path) }))
}

func (t *answersTab) view(width, height int) renderedView {
	rc := t.result.renderContext
	if len(t.answers) == 0 {
		return renderedView{text: rc.RenderHint(rc.Sprintf(catalog.ViewNoAnswers), width)}
	}
	mainWidth, _ := splitPaneWidths(width)
	list := t.menu.view(rc, mainWidth, height, func(index int) string {
		answer := t.answers[index]
		row := layout.Pad(answer.Label, min(t.labelWidth, mainWidth/2)) + "   " + renderAnswer(rc, answer)
		return rc.renderMenuRow(row, index == t.menu.cursor, mainWidth)
	})
	return renderedView{text: rc.renderPanes(list, func(width int) string { return rc.RenderResult(t.conclusion, width) }, width, height)}
}
