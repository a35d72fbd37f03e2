package tui

import (
	"cmp"
	"errors"
	"slices"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"idss/consult/simulate"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/layout"
)

// A riskInputList lists the questions that can vary, and edits their distributions.
type riskInputList struct {
	tab    *riskTab
	inputs []view.RiskInput
	menu   menu
	field  *textField // nil unless a distribution is being typed
	err    error
}

func (l *riskInputList) refresh() {
	l.inputs = simulate.ListEditableInputs(l.tab.result.Printer, l.tab.result.sess, l.tab.state.Settings)
	l.menu.resize(len(l.inputs))
	if len(l.inputs) == 0 {
		l.closeField()
	}
}

func (l *riskInputList) openField() {
	input := l.inputs[l.menu.cursor]
	l.field = new(newTextField(cmp.Or(input.Distribution, input.Suggestion)))
}

func (l *riskInputList) closeField() {
	l.field = nil
	l.err = nil
}

// setDistribution gives the selected input the distribution in text, and restarts the simulation. It
// reports whether text is valid.
func (l *riskInputList) setDistribution(text string) bool {
	l.err = l.tab.state.Settings.SetDistribution(l.tab.result.sess, l.inputs[l.menu.cursor].Path, text)
	if l.err != nil {
		return false
	}
	l.closeField()
	l.refresh()
	l.tab.restart()
	return true
}

// submitField shows the results, unless the typed distribution is invalid.
func (l *riskInputList) submitField() {
	if l.setDistribution(l.field.text()) {
		l.close()
	}
}

func (l *riskInputList) close() { l.tab.inputs = nil }

func (l *riskInputList) keys() []binding {
	if l.field != nil {
		return []binding{bindKey("enter", catalog.KeyRiskSimulate, l.submitField), bindKey("esc", catalog.KeyBack, l.closeField)}
	}
	var keys []binding
	if len(l.inputs) > 0 {
		keys = append(keys, bindKey("enter", catalog.KeyRiskEdit, l.openField))
		if l.inputs[l.menu.cursor].Distribution != "" {
			keys = append(keys, bindKey("x", catalog.KeyRiskFix, func() { l.setDistribution("") }))
		}
	}
	if !errors.Is(l.tab.err, simulate.ErrNoDistributions) {
		keys = append(keys, bindKeys("esc d", "esc", catalog.KeyRiskResults, func(string) { l.close() }))
	}
	return slices.Concat(keys, l.menu.keys(false))
}

func (l *riskInputList) update(msg tea.Msg) {
	if l.field != nil && l.field.edit(msg) {
		l.err = nil
	}
}

func (l *riskInputList) view(width, height int) renderedView {
	rc := l.tab.result.renderContext
	if len(l.inputs) == 0 {
		return renderedView{text: rc.RenderHint(rc.Sprintf(catalog.RiskNoInputs), width)}
	}
	footer := l.renderFooter(width)
	footer.text = layout.ClipHeight(footer.text, width, max(1, height/2))
	listHeight := max(1, height-lipgloss.Height(footer.text)-1)
	labelWidth := 0
	for _, input := range l.inputs {
		labelWidth = max(labelWidth, min(lipgloss.Width(input.Label), width/2))
	}
	list := l.menu.view(rc, width, listHeight, func(index int) string {
		input := l.inputs[index]
		text := rc.Muted.Render(input.Text)
		if input.Distribution != "" {
			text = rc.Accent.Render("~ " + input.Text)
		}
		return rc.renderMenuRow(layout.Pad(input.Label, labelWidth)+"   "+text, index == l.menu.cursor, width)
	})
	footer.text = layout.Fit(list, width, listHeight) + "\n\n" + footer.text
	return footer.offsetCursor(0, listHeight+1)
}

// renderFooter renders the field above its error or the forms that it accepts, or else a hint.
func (l *riskInputList) renderFooter(width int) renderedView {
	rc := l.tab.result.renderContext
	if l.field == nil {
		return renderedView{text: rc.RenderHint(rc.Sprintf(catalog.RiskInputsHint), width)}
	}
	hintText := rc.RenderHint(rc.Sprintf(catalog.RiskFamiliesHint), width)
	if inputErr, ok := errors.AsType[*simulate.InputError](l.err); ok {
		hintText = rc.RenderError(inputErr.FormatCause(rc.Printer), width)
	}
	footer := l.field.view(rc, "~ ", "", width)
	footer.text = layout.JoinLines(footer.text, hintText)
	return footer
}
