package render

import (
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/layout"
)

const (
	// maxUserColumnWidth is the width at which a user's name wraps.
	maxUserColumnWidth = 16
	// minEventColumnWidth is the least width at which an event is beside its time, instead of below it.
	minEventColumnWidth = 24
	auditColumnGap      = 2
)

// auditColumns holds the width of each column before the event, with its gap.
type auditColumns struct{ numberWidth, timeWidth, userWidth int }

// RenderAuditLog renders the entries of log as a table, below its approval. A subheading gives the
// version of the base wherever that changes.
func (c Context) RenderAuditLog(log *view.AuditLog, width int) string {
	header := [3]string{"#", c.Sprintf(catalog.AuditColumnTime), c.Sprintf(catalog.AuditColumnUser)}
	columns := measureAuditColumns(header, log.Entries)
	lines := []string{columns.renderRow(header, c.Sprintf(catalog.AuditColumnEvent), width)}
	lines[0] = c.Title.Render(lines[0])
	for index, entry := range log.Entries {
		if index == 0 || entry.Fingerprint != log.Entries[index-1].Fingerprint {
			lines = append(lines, layout.Wrap(c.Muted.Render(c.Sprintf(catalog.AuditBaseVersion, entry.Fingerprint)), width))
		}
		event := entry.Event
		if entry.Reason != "" {
			event += "\n" + c.Accent.Render(c.Sprintf(catalog.AuditReason, entry.Reason))
		}
		lines = append(lines, columns.renderRow([3]string{strconv.FormatInt(entry.Number, 10), c.Muted.Render(entry.Time), entry.User}, event, width))
	}
	approval := layout.Wrap(log.Approval, width)
	if log.IsAltered {
		approval = c.RenderError(log.Approval, width)
	}
	return layout.JoinParagraphs(approval, strings.Join(lines, "\n"))
}

func measureAuditColumns(header [3]string, entries []view.AuditEntry) auditColumns {
	numberWidth, timeWidth, userWidth := 1, ansi.StringWidth(header[1]), ansi.StringWidth(header[2])
	for _, entry := range entries {
		numberWidth = max(numberWidth, len(strconv.FormatInt(entry.Number, 10)))
		timeWidth = max(timeWidth, len(entry.Time))
		userWidth = max(userWidth, min(ansi.StringWidth(entry.User), maxUserColumnWidth))
	}
	return auditColumns{numberWidth + auditColumnGap, timeWidth + auditColumnGap, userWidth + auditColumnGap}
}

// renderRow renders the number, the time and the user in cells, followed by event.
func (c auditColumns) renderRow(cells [3]string, event string, width int) string {
	prefix := layout.PadLeft(cells[0], c.numberWidth-auditColumnGap) + strings.Repeat(" ", auditColumnGap) + layout.Pad(cells[1], c.timeWidth)
	eventWidth := width - c.numberWidth - c.timeWidth - c.userWidth
	if eventWidth < minEventColumnWidth {
		return layout.Wrap(prefix+cells[2], width) + "\n" + layout.HangingIndent(strings.Repeat(" ", c.numberWidth), event, width)
	}
	userLines := strings.Split(layout.Wrap(cells[2], c.userWidth-auditColumnGap), "\n")
	lines := strings.Split(layout.Wrap(event, eventWidth), "\n")
	lines = append(lines, make([]string, max(0, len(userLines)-len(lines)))...)
	userLines = append(userLines, make([]string, len(lines)-len(userLines))...)
	for index, line := range lines {
		lines[index] = strings.TrimRight(prefix+layout.Pad(userLines[index], c.userWidth)+line, " ")
		prefix = strings.Repeat(" ", c.numberWidth+c.timeWidth)
	}
	return strings.Join(lines, "\n")
}
