package tui

import (
	"errors"
	"slices"

	"idss/consult/cases"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
)

// The number of saved cases that the home screen lists without a filter, and with one.
const maxRecentCases, maxFoundCases = 3, 200

func (s *homeScreen) openCases() { s.push(newCasesScreen(s.app)) }

// listRecentCases returns the most recent cases, followed by a row that opens the table of all of them.
func (s *homeScreen) listRecentCases() []homeEntry {
	entries := s.listCases(cases.Filter{Limit: maxRecentCases})
	if entries == nil {
		return nil
	}
	return append(entries, homeEntry{
		title: value.LocalizedText(catalog.HomeAllCases), description: value.LocalizedText(catalog.HomeCasesAbout),
		group: value.LocalizedText(catalog.HomeRecentCases), open: s.openCases,
	})
}

// findCases returns the most recent cases that match words, and the case with that name however old it is.
func (s *homeScreen) findCases(words string) []homeEntry {
	entries := s.listCases(cases.Filter{Words: words, Limit: maxFoundCases})
	if len(entries) == maxFoundCases && !slices.ContainsFunc(entries, func(entry homeEntry) bool { return entry.name == words }) {
		return append(entries, s.listCases(cases.Filter{Name: words})...)
	}
	return entries
}

// listCases returns an entry for each saved case that matches filter.
func (s *homeScreen) listCases(filter cases.Filter) (entries []homeEntry) {
	if s.saving.Store == nil {
		return nil
	}
	summaries, err := s.saving.Store.List(filter)
	if errors.Is(err, cases.ErrCorruptCase) {
		s.showError(err)
	} else if err != nil {
		s.notice.saveErr = err
	}
	for _, summary := range summaries {
		entries = append(entries, homeEntry{
			name: value.SanitizeLine(summary.Name), group: value.LocalizedText(catalog.HomeRecentCases),
			open: func() { resumeCase(s.app, summary.Name) }, summary: &summary,
		})
	}
	return entries
}

// A deleteConfirmation asks whether to delete the saved case called name.
type deleteConfirmation struct {
	*page
	name string
}

// askToDelete opens the confirmation for the case of summary, unless it belongs to another user.
func (a *app) askToDelete(summary cases.Summary) {
	if a.saving.Store.CanEdit(summary) {
		a.push(newDeleteConfirmation(a, summary))
	} else {
		a.showError(&cases.Error{Code: cases.ErrNotOwner, Subject: summary.Name})
	}
}

func newDeleteConfirmation(a *app, summary cases.Summary) *deleteConfirmation {
	return &deleteConfirmation{newPage(a, func() string { return a.SprintfSpaced(catalog.CaseDeleteAsk, value.SanitizeLine(summary.Name)) }, func(width int) string {
		return layout.JoinParagraphs(layout.JoinColumns("", 2, a.renderCaseSummary(summary, width-2)), layout.HangingIndent(a.Warning.Render("! "), a.Sprintf(catalog.CaseDeleteWarn), width))
	}), summary.Name}
}

func (d *deleteConfirmation) keys() []binding {
	a := d.app
	return append([]binding{bindKey("y", catalog.KeyDelete, d.confirm), bindKeys("n esc", "n", catalog.KeyCommitScenario, func(string) { a.pop() })}, a.bindLetterKeys()...)
}

func (d *deleteConfirmation) confirm() {
	a := d.app
	if err := a.saving.Store.Delete(d.name); err != nil {
		a.showError(err)
	} else {
		a.showSuccess(func(rc renderContext) string { return rc.Sprintf(catalog.CaseDeleted, d.name) })
		if last := a.saving.Saver; last != nil && last.GetSummary() != nil && last.GetSummary().Name == d.name {
			a.sess, a.saving.Saver = nil, nil // so that the exit message does not mention it
		}
	}
	a.pop()
}
