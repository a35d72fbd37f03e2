package picture

import (
	"slices"
	"strings"

	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/canvas"
	"idss/ui/layout"
)

const (
	// Chromosomes are truncated to usualLociWidth before any column is dropped, and to minLociWidth
	// before those that are dropped last.
	usualLociWidth, minLociWidth = 26, 18
	// minElasticWidth and maxElasticWidth limit an elastic column when it competes with the loci.
	minElasticWidth, maxElasticWidth = 12, 40
	// maxCellWidth limits any other column.
	maxCellWidth = 20
	// maxColumnTitleWidth is how far a column grows to fit its title.
	maxColumnTitleWidth = 11
)

// A chromosomePicture draws a view.ChromosomeTable.
type chromosomePicture struct {
	Context
	table view.ChromosomeTable
	// The widths that truncate nothing. lociWidth includes the cuts.
	labelWidth, lociWidth   int
	locusWidths, cellWidths []int
	groupGap                int
}

func newChromosomePicture(context Context, table view.ChromosomeTable) chromosomePicture {
	p := chromosomePicture{Context: context, table: table}
	for _, column := range table.Columns {
		p.cellWidths = append(p.cellWidths, min(canvas.MeasureText(column.Title), maxColumnTitleWidth))
	}
	for _, group := range table.Groups {
		p.lociWidth = max(p.lociWidth, len(group.Cuts))
		p.groupGap = max(p.groupGap, min(len(group.Rows)-1, 1))
		for _, row := range group.Rows {
			p.measureRow(row)
		}
	}
	for _, width := range p.locusWidths {
		p.lociWidth += width
	}
	return p
}

// measureRow widens the label, the loci and the columns to fit row.
func (p *chromosomePicture) measureRow(row view.ChromosomeRow) {
	p.labelWidth = max(p.labelWidth, canvas.MeasureText(row.Label.Text))
	for i, locus := range row.Loci {
		if i == len(p.locusWidths) {
			p.locusWidths = append(p.locusWidths, 0)
		}
		p.locusWidths[i] = max(p.locusWidths[i], canvas.MeasureText(locus.Text))
	}
	for i, cell := range row.Cells {
		limit := maxCellWidth
		if p.table.Columns[i].IsElastic {
			limit = 10 * maxElasticWidth
		}
		p.cellWidths[i] = max(p.cellWidths[i], min(canvas.MeasureText(cell.Text), limit))
	}
}

func (p chromosomePicture) Measure(int) Size {
	const maxMinWidth = 76
	minHeight := 8
	if p.groupGap > 0 {
		minHeight = 13 // two pairs with their children
	}
	size := Size{PreferredWidth: p.labelWidth + 2 + p.lociWidth, PreferredHeight: 2 - p.groupGap}
	for _, width := range p.cellWidths {
		size.PreferredWidth += 2 + width
	}
	for _, group := range p.table.Groups {
		size.PreferredHeight += len(group.Rows) + p.groupGap
	}
	size.MinWidth = min(p.labelWidth+p.newNarrowLayout(1, minLociWidth).getWidth(), maxMinWidth)
	size.MinHeight = min(size.PreferredHeight, minHeight)
	return size
}

// A chromosomeLayout holds the widths that fit a table to its pane. A dropped column has width 0.
type chromosomeLayout struct {
	gap, lociWidth int
	cellWidths     []int
}

func (l chromosomeLayout) getWidth() int {
	width := l.gap + l.lociWidth
	for _, cellWidth := range l.cellWidths {
		if cellWidth > 0 {
			width += l.gap + cellWidth
		}
	}
	return width
}

// newNarrowLayout returns the narrowest layout of the columns up to maxDropOrder.
func (p chromosomePicture) newNarrowLayout(maxDropOrder, maxLociWidth int) chromosomeLayout {
	l := chromosomeLayout{gap: 1, lociWidth: min(p.lociWidth, maxLociWidth), cellWidths: slices.Clone(p.cellWidths)}
	for i, column := range p.table.Columns {
		if column.DropOrder > maxDropOrder {
			l.cellWidths[i] = 0
		} else if column.IsElastic {
			l.cellWidths[i] = min(l.cellWidths[i], minElasticWidth)
		}
	}
	return l
}

// chooseColumns returns the narrow layout with the most columns that fit in width.
func (p chromosomePicture) chooseColumns(width int) chromosomeLayout {
	maxDropOrder := 0
	for _, column := range p.table.Columns {
		maxDropOrder = max(maxDropOrder, column.DropOrder)
	}
	for dropOrder := maxDropOrder; dropOrder > 1; dropOrder-- {
		if l := p.newNarrowLayout(dropOrder, usualLociWidth); l.getWidth() <= width {
			return l
		}
	}
	if l := p.newNarrowLayout(1, minLociWidth); l.getWidth() <= width {
		return l
	}
	return p.newNarrowLayout(0, minLociWidth)
}

// fitColumns returns the layout for width cells after the labels. Unused cells go to the loci first,
// and then to the elastic columns.
func (p chromosomePicture) fitColumns(width int) chromosomeLayout {
	l := p.chooseColumns(width)
	l.lociWidth = max(1, min(p.lociWidth, l.lociWidth+width-l.getWidth()))
	p.widenColumns(&l, width, maxElasticWidth)
	if spaced := (chromosomeLayout{2, l.lociWidth, l.cellWidths}); spaced.getWidth() <= width {
		l = spaced
	}
	p.widenColumns(&l, width, width)
	return l
}

// widenColumns grows the columns of l toward their contents, up to maxColumnWidth each and width in
// all. A numeric column grows to fit its title, unless an elastic one needs the room.
func (p chromosomePicture) widenColumns(l *chromosomeLayout, width, maxColumnWidth int) {
	for i, column := range p.table.Columns {
		fullWidth := min(max(p.cellWidths[i], canvas.MeasureText(column.Title)), maxColumnWidth)
		if l.cellWidths[i] > 0 && (column.IsElastic || maxColumnWidth == width) {
			l.cellWidths[i] += max(0, min(fullWidth-l.cellWidths[i], width-l.getWidth()))
		}
	}
}

func (p chromosomePicture) Draw(width, height int) string {
	c, l := canvas.New(width, height), p.fitColumns(width-p.labelWidth)
	heading := view.ChromosomeRow{}
	for _, column := range p.table.Columns {
		heading.Cells = append(heading.Cells, view.Fragment{Text: column.Title, Tone: view.MutedTone})
	}
	if canvas.MeasureText(p.table.Heading) <= p.labelWidth+l.gap+l.lociWidth {
		c.DrawText(min(p.labelWidth+l.gap, p.labelWidth+l.gap+l.lociWidth-canvas.MeasureText(p.table.Heading)), 0, p.table.Heading, view.MutedTone)
	}
	p.drawCells(c, 0, heading, l)
	y, remainingCount := 1, len(p.table.Groups)+p.table.OmittedCount
	for i, group := range p.table.Groups {
		footerHeight := min(1, remainingCount-1) // for the count of omitted groups
		if y+len(group.Rows)+footerHeight > height && i > 0 {
			break
		}
		p.drawGroup(c, y, group, l)
		y += len(group.Rows) + p.groupGap
		remainingCount--
	}
	footer := p.table.Legend
	if remainingCount > 0 {
		footer = layout.JoinNonEmpty([]string{p.SprintfSpaced(catalog.MoreItems, p.FormatInt(remainingCount)), footer}, " · ")
	}
	c.DrawText(0, y-p.groupGap, layout.Truncate(footer, width), view.MutedTone)
	return c.Render(p.Theme)
}

func (p chromosomePicture) drawGroup(c *canvas.Canvas, y int, group view.ChromosomeGroup, l chromosomeLayout) {
	firstLocus := p.findFirstVisibleLocus(group, l.lociWidth)
	for i, row := range group.Rows {
		c.DrawText(0, y+i, row.Label.Text, row.Label.Tone)
		c.DrawFragments(p.labelWidth+l.gap, y+i, p.alignLoci(row.Loci, group.Cuts, firstLocus, l.lociWidth))
		p.drawCells(c, y+i, row, l)
	}
}

// findFirstVisibleLocus returns the index from which width cells of loci show the group's focus.
func (p chromosomePicture) findFirstVisibleLocus(group view.ChromosomeGroup, width int) int {
	if p.lociWidth <= width {
		return 0
	}
	first, usedWidth := len(p.locusWidths), len(group.Cuts)+1
	for first > 0 && usedWidth+p.locusWidths[first-1] <= width { // the window at the right end
		first--
		usedWidth += p.locusWidths[first]
	}
	centered := min(group.FocusLocus, len(p.locusWidths))
	for usedWidth = 0; centered > 0 && usedWidth < width/3; centered-- {
		usedWidth += p.locusWidths[centered-1]
	}
	return min(first, centered)
}

// alignLoci returns loci from firstLocus on, padded to their columns and with a bar at each cut. An
// ellipsis marks each end at which they exceed width.
func (p chromosomePicture) alignLoci(loci view.Line, cuts []int, firstLocus, width int) (line view.Line) {
	ellipsis := view.Fragment{Text: "…", Tone: view.MutedTone}
	if firstLocus > 0 {
		line = append(line, ellipsis)
		width--
	}
	for i := firstLocus; i <= len(loci); i++ {
		if slices.Contains(cuts, i) && width > 0 {
			line = append(line, view.Fragment{Text: "┃", Tone: view.WarningTone})
			width--
		}
		if i == len(loci) {
			break
		}
		if p.locusWidths[i]+min(1, len(loci)-1-i) > width {
			return append(line, ellipsis)
		}
		padding := strings.Repeat(" ", p.locusWidths[i]-canvas.MeasureText(loci[i].Text))
		line = append(line, view.Fragment{Text: padding + loci[i].Text, Tone: loci[i].Tone})
		width -= p.locusWidths[i]
	}
	return line
}

func (p chromosomePicture) drawCells(c *canvas.Canvas, y int, row view.ChromosomeRow, l chromosomeLayout) {
	x := p.labelWidth + l.gap + l.lociWidth + l.gap
	c.DrawText(x, y, layout.Truncate(row.Note, max(0, c.Width-x)), view.MutedTone)
	for i, cell := range row.Cells {
		width := l.cellWidths[i]
		if width == 0 {
			continue
		}
		text := truncateLabel(cell.Text, width)
		if p.table.Columns[i].IsNumeric {
			c.DrawRightText(x+width, y, text, cell.Tone)
		} else {
			c.DrawText(x, y, text, cell.Tone)
		}
		x += width + l.gap
	}
}
