package render

import (
	"strings"

	"idss/consult/ruleedit"
	"idss/kb/value"
	"idss/ui/layout"
)

// RenderRulePreview returns the location and text of a new rule, and the results that it would change.
func (c Context) RenderRulePreview(preview *ruleedit.Preview, width int) string {
	var rule, notes, changes []string
	for line := range strings.SplitSeq(preview.Text, "\n") {
		rule = append(rule, layout.HangingIndent("  ", c.Accent.Render(value.SanitizeLine(line)), width))
	}
	for _, note := range preview.FormatNotes(c.Printer) {
		notes = append(notes, layout.Wrap(note, width))
	}
	for _, line := range preview.FormatLines(c.Printer) {
		if line.Depth == 0 {
			line.Text = c.Title.Render(line.Text)
		} else if line.IsWarning {
			line.Text = c.Bad.Render(line.Text)
		}
		changes = append(changes, layout.HangingIndent(strings.Repeat("  ", line.Depth), line.Text, width))
	}
	location := layout.Wrap(preview.FormatLocation(c.Printer), width)
	return layout.JoinParagraphs(location, layout.JoinLines(rule...), layout.JoinLines(notes...), layout.JoinLines(changes...))
}
