package tui

import (
	"context"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"idss/consult/inventory"
	"idss/kb/catalog"
	"idss/ui/layout"
)

// A previewPage shows the first rows of a table, and scrolls in both directions.
type previewPage struct {
	*page
	firstColumn, columnCount int
}

// openPreview reads table, and shows it under title.
func (a *app) openPreview(table *inventory.Data, title string) {
	a.startTask(func(ctx context.Context) func() {
		previews := table.ReadPreviews(ctx)
		return func() { a.push(newPreviewPage(a, title, previews)) }
	})
}

func newPreviewPage(a *app, title string, previews []inventory.Preview) *previewPage {
	p := &previewPage{}
	rowCount := 0
	for _, preview := range previews {
		p.columnCount = max(p.columnCount, len(preview.Header))
		rowCount = max(rowCount, len(preview.Rows))
	}
	p.page = newPage(a, func() string { return title }, func(width int) string { return a.renderPreviews(previews, p.firstColumn, rowCount, width) })
	return p
}

func (p *previewPage) keys() []binding {
	return append(p.page.keys(), bindHorizontal(catalog.InventoryKeyColumns, func(step int) {
		p.firstColumn = max(0, min(p.firstColumn+step, p.columnCount-1))
		p.refresh()
	}))
}

// renderPreviews renders at most maxRowCount rows of each of previews, from the column firstColumn.
func (rc renderContext) renderPreviews(previews []inventory.Preview, firstColumn, maxRowCount, width int) string {
	var blocks []string
	for _, preview := range previews {
		if preview.Err != nil {
			blocks = append(blocks, rc.RenderError(rc.FormatError(preview.Err), width))
			continue
		}
		rows := preview.Rows[:min(len(preview.Rows), maxRowCount)]
		caption := layout.Wrap(rc.Muted.Render(rc.formatPreviewCaption(preview, len(rows))), width)
		blocks = append(blocks, layout.JoinLines(caption, rc.renderCells(preview.Header, rows, firstColumn, width)))
	}
	return layout.JoinParagraphs(blocks...)
}

func (rc renderContext) formatPreviewCaption(preview inventory.Preview, shownRowCount int) string {
	parts := []string{preview.Sheet, rc.SprintfSpaced(catalog.InventoryFirstRows, rc.FormatInt(shownRowCount))}
	if preview.IsComplete {
		parts[1] = rc.SprintfSpaced(catalog.InventoryAllRows, rc.FormatInt(len(preview.Rows)))
	}
	if preview.Arguments != nil {
		parts = append(parts, rc.SprintfSpaced(catalog.InventoryArguments, strings.Join(preview.Arguments, ", ")))
	}
	return layout.JoinNonEmpty(parts, " · ")
}

// renderCells renders one line for header and for each of rows, cut at width.
func (rc renderContext) renderCells(header []string, rows [][]string, firstColumn, width int) string {
	const maxColumnWidth, gap = 24, 2
	table := slices.Concat([][]string{header}, rows)
	lines := make([]string, len(table))
	for column, usedWidth := firstColumn, 0; column < len(header) && usedWidth <= width; column++ {
		cells, columnWidth := make([]string, len(table)), 0
		for i, row := range table {
			if column < len(row) {
				cells[i] = layout.Truncate(row[column], maxColumnWidth)
			}
			columnWidth = max(columnWidth, lipgloss.Width(cells[i])+gap)
		}
		for i, cell := range cells {
			lines[i] += layout.Pad(cell, columnWidth)
		}
		usedWidth += columnWidth
	}
	for i, line := range lines {
		lines[i] = layout.Truncate(strings.TrimRight(line, " "), width)
	}
	lines[0] = rc.Accent.Render(lines[0])
	return strings.Join(lines, "\n")
}
