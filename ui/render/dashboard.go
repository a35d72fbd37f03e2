package render

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"idss/consult/view"
	"idss/ui/layout"
	"idss/ui/picture"
)

const (
	// minSideWidth and maxSideWidth limit the width of a dashboard's side column.
	minSideWidth, maxSideWidth = 24, 72
	// columnGap is the number of cells between its columns.
	columnGap = 3
	// paneTitleHeight is the number of lines above a pane's content.
	paneTitleHeight = 1
)

// A tile is a pane with its pictures built.
type tile struct {
	view.Pane
	picture picture.Picture
	size    picture.Size // at the width of its column, once it has one
	height  int          // of the content
}

// A column is a vertical stack of tiles.
type column struct {
	width, height int
	tiles         []tile
	// freeHeight is the number of lines that the tiles have not reserved.
	freeHeight int
}

// RenderDashboard lays out panes in a main and a side column. It drops the last panes of each if
// they do not fit, and shows a pane's fallback in place of a picture that has too little room.
func (c Context) RenderDashboard(panes []view.Pane, width, height int) string {
	var mainTiles, sideTiles, fillers []tile
	for _, pane := range panes {
		if pane.IsFiller {
			fillers = append(fillers, c.newTile(pane, height))
			continue
		}
		switch pane.Region {
		case view.MainRegion, view.MainOrSideRegion:
			mainTiles = append(mainTiles, c.newTile(pane, height))
		case view.TopSideRegion, view.SideRegion:
			sideTiles = append(sideTiles, c.newTile(pane, height))
		case view.TabRegion:
		}
	}
	mainWidth := chooseMainWidth(mainTiles, len(sideTiles) > 0 || len(fillers) > 0 && len(mainTiles) > 1, width)
	main := &column{width: mainWidth, height: height, freeHeight: height}
	if mainWidth == width {
		c.addTiles(main, slices.Concat(mainTiles, sideTiles))
		c.addFiller(main, fillers)
		return c.renderColumn(main)
	}
	side := &column{width: width - mainWidth - columnGap, height: height, freeHeight: height}
	mainOverflow := c.addTiles(main, mainTiles)
	if i := slices.IndexFunc(mainOverflow, func(t tile) bool { return t.Region == view.MainOrSideRegion }); i >= 0 {
		sideTiles = slices.Insert(sideTiles, 0, mainOverflow[i])
		mainOverflow = slices.Delete(mainOverflow, i, i+1)
	}
	sideOverflow := c.addTiles(side, sideTiles)
	main.growToPreferredHeights()
	side.growToPreferredHeights()
	c.addTiles(side, mainOverflow)
	c.addTiles(main, sideOverflow)
	c.fillUnusedHeight(main, side)
	c.fillUnusedHeight(side, main)
	c.addFiller(side, fillers)
	return joinDashboardColumns(c.renderColumn(main), mainWidth+columnGap, c.renderColumn(side))
}

func (c Context) newTile(pane view.Pane, maxRows int) tile {
	return tile{Pane: pane, picture: c.newPicture(pane.BuildContent(maxRows), maxRows)}
}

// chooseMainWidth returns the width of the main column, which is all of width if there is no room or
// no need for a side column.
func chooseMainWidth(mainTiles []tile, hasSideTiles bool, width int) int {
	maxMainWidth := width - columnGap - minSideWidth
	if !hasSideTiles || len(mainTiles) == 0 || maxMainWidth < 3*minSideWidth/2 {
		return width
	}
	size := mainTiles[0].picture.Measure(maxMainWidth)
	if size.MinWidth > maxMainWidth && size.MinWidth <= width {
		return width
	}
	usualWidth := width - columnGap - min(width*3/8, maxSideWidth)
	return min(maxMainWidth, max(usualWidth, size.MinWidth, min(size.PreferredWidth, width*7/10)))
}

// addTiles adds each of tiles that fits to target, and returns the others. The first tile of a
// column is always added.
func (c Context) addTiles(target *column, tiles []tile) (overflow []tile) {
	for _, candidate := range tiles {
		maxHeight, isFirst := target.freeHeight-paneTitleHeight, len(target.tiles) == 0
		fitted, fits := c.fitTile(candidate, target.width, maxHeight, isFirst)
		if !fits && !isFirst {
			overflow = append(overflow, candidate)
			continue
		}
		// Each tile reserves a share of the column, so that a long one leaves room for the next.
		share := target.height / 2
		if isFirst {
			share = target.height * 2 / 3
		}
		fitted.height = max(0, min(maxHeight, max(fitted.size.MinHeight, min(fitted.size.PreferredHeight, share))))
		target.tiles = append(target.tiles, fitted)
		target.freeHeight -= paneTitleHeight + fitted.height
	}
	return overflow
}

// fitTile measures candidate, and reports whether it fits in width by height cells. If it does not
// and mayFallBack is true, the result shows its fallback, if it has one.
func (c Context) fitTile(candidate tile, width, height int, mayFallBack bool) (fitted tile, fits bool) {
	if height <= 0 {
		return candidate, false
	}
	candidate.size = candidate.picture.Measure(width)
	fits = candidate.size.MinWidth <= width && candidate.size.MinHeight <= height
	if fits || !mayFallBack || candidate.BuildFallback == nil {
		return candidate, fits
	}
	candidate.picture = c.newPicture(candidate.BuildFallback(height), height)
	candidate.size = candidate.picture.Measure(width)
	return candidate, true
}

// fillUnusedHeight moves the last elastic tile of source to target, if target has room and no such
// tile of its own. The first tile of source stays.
func (c Context) fillUnusedHeight(target, source *column) {
	if target.hasElasticTile() {
		return
	}
	for i := len(source.tiles) - 1; i > 0; i-- {
		moved := source.tiles[i]
		if moved.size.IsElastic && len(c.addTiles(target, []tile{moved})) == 0 {
			source.tiles = slices.Delete(source.tiles, i, i+1)
			source.freeHeight += paneTitleHeight + moved.height
			return
		}
	}
}

// addFiller adds the first of fillers to target, if no tile there can use the free height.
func (c Context) addFiller(target *column, fillers []tile) {
	if len(fillers) > 0 && !target.hasElasticTile() {
		target.growToPreferredHeights()
		c.addTiles(target, fillers[:1])
	}
}

func (target *column) hasElasticTile() bool {
	return slices.ContainsFunc(target.tiles, func(t tile) bool { return t.size.IsElastic })
}

// growToPreferredHeights grows the tiles in order, as far as the free height allows.
func (target *column) growToPreferredHeights() {
	for i := range target.tiles {
		t := &target.tiles[i]
		growth := max(0, min(target.freeHeight, t.size.PreferredHeight-t.height))
		t.height += growth
		target.freeHeight -= growth
	}
}

// distributeFreeHeight shares the free height among the elastic tiles, with a double share for the
// first of them.
func (target *column) distributeFreeHeight() {
	target.growToPreferredHeights()
	var shares []*tile
	for i := range target.tiles {
		if target.tiles[i].size.IsElastic {
			shares = append(shares, &target.tiles[i])
		}
	}
	shares = slices.Concat(shares[:min(1, len(shares))], shares)
	for i, t := range slices.Backward(shares) {
		growth := max(0, target.freeHeight) / (i + 1)
		t.height += growth
		target.freeHeight -= growth
	}
}

// renderColumn renders the tiles of target. Lines that no tile can use separate them.
func (c Context) renderColumn(target *column) string {
	target.distributeFreeHeight()
	var lines []string
	for i, t := range target.tiles {
		if i > 0 && target.freeHeight > 0 {
			lines = append(lines, "")
			target.freeHeight--
		}
		content := make([]string, t.height)
		copy(content, strings.Split(t.picture.Draw(target.width, t.height), "\n"))
		lines = append(append(lines, c.renderPaneTitle(t.Title, target.width)), content...)
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}

// renderPaneTitle renders title, followed by a rule that fills width.
func (c Context) renderPaneTitle(title string, width int) string {
	title = layout.Truncate(layout.Sanitize(title), width)
	ruleWidth := width - lipgloss.Width(title) - 1
	if ruleWidth <= 0 {
		return c.Title.Render(title)
	}
	return c.Title.Render(title) + " " + c.Rule.Render(strings.Repeat("─", ruleWidth))
}

// joinDashboardColumns puts right at offset cells from the start of left. Unlike layout.JoinColumns
// it does not parse styles, which no line of a picture leaves open.
func joinDashboardColumns(left string, offset int, right string) string {
	leftLines, rightLines := strings.Split(left, "\n"), strings.Split(right, "\n")
	lines := make([]string, max(len(leftLines), len(rightLines)))
	copy(lines, leftLines)
	for i, line := range rightLines {
		lines[i] = layout.Pad(lines[i], offset) + line
	}
	return strings.Join(lines, "\n")
}

// RenderPane renders pane alone in width by height cells. If it needs more lines to omit nothing,
// the result is taller than height.
func (c Context) RenderPane(pane view.Pane, width, height int) string {
	const maxScrolledHeight = 1000
	fitted, _ := c.fitTile(c.newTile(pane, maxScrolledHeight), width, maxScrolledHeight, true)
	contentHeight := max(1, height-paneTitleHeight, fitted.size.MinHeight)
	if !fitted.size.IsElastic {
		contentHeight = max(contentHeight, min(fitted.size.PreferredHeight, maxScrolledHeight))
	}
	return c.renderPaneTitle(pane.Title, width) + "\n" + fitted.picture.Draw(width, contentHeight)
}
