package tui

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"idss/consult/cases"
	"idss/consult/present"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
)

// resumeCase opens the saved case called name. If its base has changed since, it first asks which version
// to use.
func resumeCase(a *app, name string) {
	saved, err := a.saving.Store.Get(name)
	var sess *session.Session
	if err == nil {
		sess, err = saved.Reopen()
	}
	if err != nil {
		a.showErrorPage(err, catalog.HomeOpenFailed, value.SanitizeLine(name))
		return
	}
	sess.DeferJobs = true
	openAsSaved := func() {
		a.saving.Saver = saved.NewSaver(sess)
		a.openSession(sess)
	}
	if current, err := a.loadCurrentBase(saved); err == nil && current.ChangedFiles != nil {
		a.push(newBaseMenu(a, saved, sess, current, openAsSaved))
	} else {
		openAsSaved()
	}
}

// A baseMenu compares a saved case's result on the saved and the current version of its base, and opens
// the case on either.
type baseMenu struct {
	*page
	saved       *cases.SavedCase
	openAsSaved func()
	cancel      context.CancelFunc
	comparison  *cases.Comparison // nil until the jobs have run on the current base
}

// newBaseMenu returns the screen for a saved case whose base has changed. It computes the result on
// the current base in the background, for comparison.
func newBaseMenu(a *app, saved *cases.SavedCase, before *session.Session, current *cases.BaseVersion, openAsSaved func()) *baseMenu {
	ctx, cancel := context.WithCancel(a.ctx)
	m := &baseMenu{saved: saved, openAsSaved: openAsSaved, cancel: cancel}
	discrepancy := saved.FindDiscrepancy(before)
	m.page = newPage(a, func() string { return value.SanitizeLine(saved.Name) }, func(width int) string {
		differences := "…"
		if m.comparison != nil {
			differences = layout.JoinLines(m.comparison.FormatLines(a.Printer)...)
		}
		return layout.JoinParagraphs(a.formatDiscrepancy(discrepancy, width), a.RenderResult(present.BuildResult(a.Printer, before), width), layout.HangingIndent(a.Warning.Render("! "), current.FormatChanges(a.Printer), width), layout.HangingIndent("  ", differences, width))
	})
	after, dropped := cases.Migrate(before, current.Program)
	a.queueCommand(func() tea.Msg {
		after.CompleteJobs(ctx)
		return callbackMsg(func() {
			m.comparison = &cases.Comparison{Before: before, After: after, Dropped: dropped}
			m.refresh()
		})
	})
	return m
}

// openOnCurrentBase continues in a new case, which inherits the audit log of the saved one.
func (m *baseMenu) openOnCurrentBase() {
	a := m.app
	a.saving.Saver, _ = a.saving.Store.NewSaver("") // fails only for an explicit name
	a.saving.Saver.InheritLog(m.saved, m.comparison.After)
	a.openSession(m.comparison.After)
}

func (m *baseMenu) keys() []binding {
	a := m.app
	closeThen := func(action func()) func() {
		return func() {
			m.cancel()
			a.pop()
			action()
		}
	}
	keys := []binding{bindKey("enter", catalog.KeyAsSaved, closeThen(m.openAsSaved))}
	if m.comparison != nil {
		keys = append(keys, bindKey("t", catalog.KeyOnCurrent, closeThen(m.openOnCurrentBase)))
	}
	return slices.Concat(keys, []binding{bindKey("esc", catalog.KeyBack, closeThen(func() {}))}, m.pager.keys(), a.bindLetterKeys())
}
