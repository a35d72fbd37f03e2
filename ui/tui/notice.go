package tui

import (
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
)

// A notice is a status message above the help line.
type notice struct {
	saveErr         error                      // shown until a save succeeds
	isReadOnly      bool                       // the open case belongs to another user
	renderTransient func(renderContext) string // shown until the next key press
}

func (n notice) render(rc renderContext, width int) string {
	if n.renderTransient != nil {
		return layout.Truncate(n.renderTransient(rc), width)
	}
	if n.saveErr != nil {
		return rc.Warning.Render(layout.Truncate("! "+rc.Sprintf(catalog.CaseNotSaved, value.SanitizeLine(rc.FormatError(n.saveErr))), width))
	}
	if n.isReadOnly {
		return rc.Warning.Render(layout.Truncate("! "+rc.Sprintf(catalog.CaseOfAnotherUser), width))
	}
	return ""
}

// showSuccess shows a message until the next key press. formatMessage is called on every render, so that
// the message follows the language.
func (a *app) showSuccess(formatMessage func(renderContext) string) {
	a.notice.renderTransient = func(rc renderContext) string { return rc.Good.Render("✓ " + value.SanitizeLine(formatMessage(rc))) }
}

// showWarning is like showSuccess, for a failure.
func (a *app) showWarning(formatMessage func(renderContext) string) {
	a.notice.renderTransient = func(rc renderContext) string { return rc.Bad.Render("✗ " + value.SanitizeLine(formatMessage(rc))) }
}

// showError shows err until the next key press.
func (a *app) showError(err error) {
	a.showWarning(func(rc renderContext) string { return rc.FormatError(err) })
}
