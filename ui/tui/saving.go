package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"idss/consult/cases"
	"idss/kb/catalog"
	"idss/ui/layout"
)

// Saving configures the saving of cases. If Store is nil, nothing is saved.
type Saving struct {
	Store *cases.Store
	// Saver saves the open case, or is nil. After Run it belongs to the last open case.
	Saver *cases.Saver
}

// IsReadOnly reports whether the open case belongs to another user. Changes to it are not saved.
func (s *Saving) IsReadOnly() bool {
	if s.Store == nil || s.Saver == nil {
		return false
	}
	summary := s.Saver.GetSummary()
	return summary != nil && !s.Store.CanEdit(*summary)
}

// beginSaving creates the saver for a new case. The first case uses Options.Saving.Saver instead, if it is
// set.
func (a *app) beginSaving() {
	if a.saving.Store != nil && (a.sess != nil || a.saving.Saver == nil) {
		a.saving.Saver, _ = a.saving.Store.NewSaver("") // fails only for an explicit name
	}
}

// saveOrPrompt applies a pending reload and saves the session, unless an override awaits its reason.
func (a *app) saveOrPrompt() {
	a.promptForReason()
	if a.reasonPrompt == nil {
		a.applyPendingReload()
		a.save()
	}
}

// save writes any change to the session in the background.
func (a *app) save() {
	saver := a.saving.Saver
	a.reloadState.discrepancy = nil
	a.notice.isReadOnly = a.saving.IsReadOnly() && hasSessionScreen(a.stack)
	if saver == nil || a.sess == nil {
		return
	}
	isChanged := !a.saving.IsReadOnly() && saver.Observe(a.sess)
	if isChanged {
		a.startFlush(saver)
	}
	if hasSessionScreen(a.stack) {
		a.reloadState.discrepancy = saver.GetDiscrepancy()
	}
}

// hasSessionScreen reports whether any screen in stack displays the open session.
func hasSessionScreen(stack []screen) bool {
	return slices.ContainsFunc(stack, func(s screen) bool {
		switch s.(type) {
		case *interview, *resultScreen, *liveScreen:
			return true
		}
		return false
	})
}

func (a *app) startFlush(saver *cases.Saver) {
	a.queueCommand(func() tea.Msg {
		err := saver.Flush()
		return callbackMsg(func() {
			a.notice.saveErr = err
			a.reportConflictCopy(saver)
		})
	})
}

// reportConflictCopy names the copy in which saver has continued after a concurrent edit, if it has.
func (a *app) reportConflictCopy(saver *cases.Saver) {
	if saver.TakeConflictCopy() {
		a.showWarning(func(rc renderContext) string {
			return rc.SprintfSpaced(catalog.CaseEditConflict, saver.GetSummary().Name)
		})
	}
}

// formatDiscrepancy returns the saved and the recomputed result, or "" if discrepancy is nil.
func (rc renderContext) formatDiscrepancy(discrepancy *cases.Discrepancy, width int) string {
	if discrepancy == nil {
		return ""
	}
	var rendered []string
	for _, line := range discrepancy.FormatLines(rc.Printer) {
		rendered = append(rendered, rc.Warning.Render(layout.Truncate("! "+line, width)))
	}
	return layout.JoinLines(rendered...)
}

// flush saves the session synchronously, and records any error in the notice.
func (a *app) flush() {
	if saver := a.saving.Saver; saver != nil && a.sess != nil && !a.saving.IsReadOnly() {
		saver.Observe(a.sess)
		a.notice.saveErr = saver.Flush()
	}
}
