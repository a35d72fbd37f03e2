package tui

import (
	tea "charm.land/bubbletea/v2"

	"idss/consult/cases"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
)

// bindApproval returns the binding that signs off the selected case, or nil for a remote user who is
// not an approver.
func (s *casesScreen) bindApproval() []binding {
	if s.remote != nil && !s.saving.Store.CanApprove() {
		return nil
	}
	return []binding{s.bindSelection("A", catalog.KeyApprove, func(row cases.Summary) { s.push(newApprovalConfirmation(s.app, row)) })}
}

// An approvalConfirmation asks whether to sign off a saved case.
type approvalConfirmation struct {
	*page
	summary cases.Summary
}

func newApprovalConfirmation(a *app, summary cases.Summary) *approvalConfirmation {
	formatTitle := func() string { return a.SprintfSpaced(catalog.CaseApproveAsk, value.SanitizeLine(summary.Name)) }
	renderText := func(width int) string {
		return layout.JoinParagraphs(layout.JoinColumns("", 2, a.renderCaseSummary(summary, width-2)), a.RenderHint(a.Sprintf(catalog.CaseApproveHint), width))
	}
	return &approvalConfirmation{newPage(a, formatTitle, renderText), summary}
}

func (c *approvalConfirmation) keys() []binding {
	a := c.app
	return append([]binding{bindKey("y", catalog.KeyApprove, c.confirm), bindKeys("n esc", "n", catalog.KeyBack, func(string) { a.pop() })}, a.bindLetterKeys()...)
}

// confirm approves the case in a command, because that recomputes its result.
func (c *approvalConfirmation) confirm() {
	a := c.app
	a.pop()
	table, store := a.topScreen(), a.saving.Store
	a.queueCommand(func() tea.Msg {
		err := store.ApproveListed(a.ctx, c.summary)
		return callbackMsg(func() {
			table.refresh()
			if err != nil {
				a.showError(err)
				return
			}
			a.showSuccess(func(rc renderContext) string { return rc.SprintfSpaced(catalog.CaseApproved, c.summary.Name) })
		})
	})
}
