package tui

import (
	"cmp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"idss/consult/cases"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
)

// A caseComparison shows two saved cases side by side, with their differences first.
type caseComparison struct {
	*page
	names [2]string
	// details is zero until both cases are loaded.
	details [2]*cases.Details
	err     error
}

func newCaseComparison(a *app, names [2]string) *caseComparison {
	c := &caseComparison{names: names}
	c.page = newPage(a, func() string { return a.Sprintf(catalog.CasesCompareTitle) }, c.renderTable)
	return c
}

// refresh loads both cases in a command, in the current language.
func (c *caseComparison) refresh() {
	c.page.refresh()
	store, printer := c.app.saving.Store, c.app.Printer
	c.app.queueCommand(func() tea.Msg {
		left, leftErr := store.LoadDetails(printer, c.names[0])
		right, rightErr := store.LoadDetails(printer, c.names[1])
		return callbackMsg(func() {
			if printer.Lang == c.app.Lang {
				c.details = [2]*cases.Details{left, right}
				c.err = cmp.Or(leftErr, rightErr)
				c.page.refresh()
			}
		})
	})
}

func (c *caseComparison) renderTable(width int) string {
	a, left, right := c.app, c.details[0], c.details[1]
	if c.err != nil {
		return a.RenderError(a.FormatError(c.err), width)
	}
	if left == nil {
		return "…"
	}
	differences, matches := cases.CompareDetails(a.Printer, left, right)
	labelWidth := 0
	for _, pair := range slices.Concat(differences, matches) {
		labelWidth = max(labelWidth, lipgloss.Width(pair.Label))
	}
	labelWidth = min(labelWidth, width*2/5-2) + 2
	columns := comparisonColumns{labelWidth, (width - labelWidth) / 2}
	renderHeading := func(summary cases.Summary) string {
		return layout.JoinLines(a.Title.Render(value.SanitizeLine(summary.Name)), a.Muted.Render(summary.Updated.Format(cases.TimeLayout)), a.renderCaseOutcome(summary))
	}
	return layout.JoinParagraphs(
		columns.renderRow("", renderHeading(left.Summary), renderHeading(right.Summary)),
		c.renderSection(catalog.CasesDifferences, differences, columns),
		c.renderSection(catalog.CasesMatches, matches, columns),
	)
}

// renderSection renders pairs under title, which is formatted with their count.
func (c *caseComparison) renderSection(title catalog.Message, pairs []cases.ItemPair, columns comparisonColumns) string {
	a := c.app
	lines := []string{a.Title.Render(a.Sprintf(title, len(pairs)))}
	for _, pair := range pairs {
		marker, style := "  ", a.Muted
		if pair.IsDifferent {
			marker, style = a.Warning.Render("≠ "), a.Accent
		}
		label := layout.HangingIndent(marker, pair.Label, columns.labelWidth)
		lines = append(lines, columns.renderRow(label, style.Render(cmp.Or(pair.Texts[0], "—")), style.Render(cmp.Or(pair.Texts[1], "—"))))
	}
	return strings.Join(lines, "\n")
}

// comparisonColumns holds the width of the labels, and of each case's column with its left margin.
type comparisonColumns struct{ labelWidth, caseWidth int }

func (c comparisonColumns) renderRow(label, left, right string) string {
	textWidth := max(1, c.caseWidth-caseColumnGap)
	texts := layout.JoinColumns(layout.Wrap(left, textWidth), c.caseWidth, layout.Wrap(right, textWidth))
	return layout.JoinColumns(label, c.labelWidth+caseColumnGap, texts)
}
