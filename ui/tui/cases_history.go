package tui

import (
	tea "charm.land/bubbletea/v2"

	"idss/consult/cases"
	"idss/kb/catalog"
	"idss/kb/value"
)

// openHistory opens a page with the audit log of the case row, which a command reads and verifies.
func (s *casesScreen) openHistory(row cases.Summary) {
	var log *cases.AuditLog
	var readErr error
	formatTitle := func() string { return value.SanitizeLine(row.Name) + " · " + s.Sprintf(catalog.AuditTitle) }
	history := newPage(s.app, formatTitle, func(width int) string {
		switch {
		case readErr != nil:
			return s.RenderError(s.FormatError(readErr), width)
		case log == nil:
			return "…"
		}
		return s.RenderAuditLog(log.BuildView(s.Printer), width)
	})
	s.push(history)
	store := s.saving.Store
	s.queueCommand(func() tea.Msg {
		result, err := store.ReadAuditLog(row.Name)
		return callbackMsg(func() {
			log, readErr = result, err
			history.refresh()
		})
	})
}
