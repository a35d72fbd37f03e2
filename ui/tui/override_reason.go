package tui

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"idss/kb/catalog"
	"idss/ui/layout"
)

// A reasonPrompt asks why the user overrode a value of a saved case. The edit is saved when it closes.
// It is modal instead of being on the stack, because the edit may start a run whose screen changes
// the stack meanwhile.
type reasonPrompt struct {
	noopScreen
	*app
	overrides []layout.Pair
	reason    textField
}

// promptForReason opens the prompt if the session has an override that is not saved yet.
func (a *app) promptForReason() {
	if a.reasonPrompt != nil || a.saving.Saver == nil || a.saving.IsReadOnly() || a.sess == nil {
		return
	}
	var overrides []layout.Pair
	for _, ref := range a.saving.Saver.ListNewOverrides(a.sess) {
		overrides = append(overrides, layout.Pair{Label: "  " + a.FormatLabel(ref), Text: a.Accent.Render(a.FormatFactVerdict(ref, ref.Verdict()))})
	}
	if overrides != nil {
		a.reasonPrompt = &reasonPrompt{app: a, overrides: overrides, reason: newTextField("")}
	}
}

// getFocusedScreen returns the screen that is drawn and receives the keys.
func (a *app) getFocusedScreen() screen {
	if a.reasonPrompt != nil {
		return a.reasonPrompt
	}
	return a.topScreen()
}

func (p *reasonPrompt) keys() []binding {
	return []binding{
		bindKey("enter", catalog.KeySaveReason, p.submit),
		bindKey("esc", catalog.KeySkipReason, func() { p.saveWithReason("") }),
	}
}

func (p *reasonPrompt) submit() {
	if reason := strings.TrimSpace(p.reason.text()); reason != "" {
		p.saveWithReason(reason)
	}
}

func (p *reasonPrompt) saveWithReason(reason string) {
	p.reasonPrompt = nil
	p.saving.Saver.SetReason(reason)
	p.save()
}

func (p *reasonPrompt) update(msg tea.Msg) { p.reason.edit(msg) }

func (p *reasonPrompt) view(width, height int) renderedView {
	overrides := layout.ClipHeight(layout.AlignPairs(p.overrides, width), width, max(1, height/3))
	prompt := layout.JoinParagraphs(overrides, layout.HangingIndent("  ", p.Sprintf(catalog.ReasonPrompt), width))
	body := p.reason.view(p.renderContext, "› ", "", width).offsetCursor(0, strings.Count(prompt, "\n")+2)
	body.text = prompt + "\n\n" + body.text
	return p.renderHeader(p.Sprintf(catalog.ReasonTitle), "", p.renderRule(width), body, width)
}
