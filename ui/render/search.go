package render

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/chart"
	"idss/ui/layout"
)

const (
	// maxCellWidth limits the width of a cell of a board.
	maxCellWidth = 6
	// maxDrawnTokens limits the tokens of a place that are drawn individually.
	maxDrawnTokens = 6
)

// RenderState renders the boards of state, and then its other variables.
func (c Context) RenderState(state view.State, width int) string {
	var blocks []string
	for _, board := range state.Boards {
		blocks = append(blocks, layout.JoinColumns("", 2, c.renderBoard(board)))
	}
	var pairs []layout.Pair
	for _, variable := range state.Variables {
		pairs = append(pairs, layout.Pair{Label: variable.Label, Text: c.renderStateVariable(variable)})
	}
	return layout.JoinLines(append(blocks, layout.AlignPairs(pairs, width))...)
}

func (c Context) renderStateVariable(variable view.StateVariable) string {
	switch {
	case variable.IsUnknown:
		return variable.Text
	case !variable.IsPlace:
		return c.Accent.Render(variable.Text)
	case variable.TokenCount == 0:
		return c.Muted.Render("○")
	case variable.TokenCount > 0 && variable.TokenCount <= maxDrawnTokens:
		return c.Accent.Render(strings.Repeat("●", int(variable.TokenCount)))
	}
	return c.Accent.Render("● × " + variable.Text)
}

// alignBoard returns a copy of board whose cells all have the returned width.
func alignBoard(board view.Board) (aligned view.Board, cellWidth int) {
	if len(board) == 0 {
		return nil, 0
	}
	cells := slices.Concat(board...)
	for i, cell := range cells {
		cells[i] = layout.Truncate(cell, maxCellWidth)
		cellWidth = max(cellWidth, lipgloss.Width(cells[i]))
	}
	for i, cell := range cells {
		cells[i] = layout.PadLeft(cell, cellWidth)
	}
	return slices.Collect(slices.Chunk(cells, len(board))), cellWidth
}

// renderBoard renders board with a border around each cell.
func (c Context) renderBoard(board view.Board) string {
	board, cellWidth := alignBoard(board)
	bar, dashes := c.Rule.Render("│"), slices.Repeat([]string{strings.Repeat("─", cellWidth+2)}, len(board))
	renderBorder := func(left, middle, right string) string {
		return c.Rule.Render(left + strings.Join(dashes, middle) + right)
	}
	rows := make([]string, len(board))
	for i, row := range board {
		rows[i] = bar + " " + strings.Join(row, " "+bar+" ") + " " + bar
	}
	return layout.JoinLines(renderBorder("┌", "┬", "┐"), strings.Join(rows, "\n"+renderBorder("├", "┼", "┤")+"\n"), renderBorder("└", "┴", "┘"))
}

// formatBoardInline formats board on one line, such as 123 / 456 / 78·.
func formatBoardInline(board view.Board) string {
	board, cellWidth := alignBoard(board)
	separator := ""
	if cellWidth > 1 {
		separator = " "
	}
	rows := make([]string, len(board))
	for i, row := range board {
		rows[i] = strings.Join(row, separator)
	}
	return strings.Join(rows, " / ")
}

// renderFrontier returns the current state, above a table of the states to be expanded next and
// their costs.
func (c Context) renderFrontier(frontier view.Frontier, width, height int) string {
	current := c.RenderState(frontier.Current, width)
	if len(frontier.Next) == 0 {
		return current
	}
	rows := make([][]string, len(frontier.Next))
	for i, entry := range frontier.Next {
		state := entry.Text
		if entry.Board != nil {
			state = formatBoardInline(entry.Board)
		}
		rows[i] = append([]string{state}, entry.Costs...)
	}
	table := chart.Table(c.Theme, frontier.Columns, rows, width, height-lipgloss.Height(current)-2)
	return layout.JoinParagraphs(current, layout.JoinLines(c.Title.Render(c.Sprintf(catalog.LiveFrontier)), table))
}

// RenderRoute renders the headline of route, and then its moves.
func (c Context) RenderRoute(route view.Route, width int) string {
	headline := c.renderOutcome(route.Headline, route.IsError, width)
	if route.Frames != nil {
		return layout.JoinParagraphs(headline, c.renderRouteFrames(route, width))
	}
	return layout.JoinParagraphs(headline, renderList("  ", route.Details, width))
}

// renderOutcome renders headline as a success, or as an error if isError is true.
func (c Context) renderOutcome(headline string, isError bool, width int) string {
	if isError {
		return c.RenderError(headline, width)
	}
	return layout.HangingIndent(c.Good.Render("✓ "), c.Good.Render(headline), width)
}

// renderList renders each of items after prefix, wrapped to width.
func renderList(prefix string, items []string, width int) string {
	blocks := make([]string, len(items))
	for i, item := range items {
		blocks[i] = layout.HangingIndent(prefix, item, width)
	}
	return layout.JoinLines(blocks...)
}

// renderRouteFrames renders the board after each move, in reading order.
func (c Context) renderRouteFrames(route view.Route, width int) string {
	blocks, blockWidth := make([]string, len(route.Frames)), 1
	for i, frame := range route.Frames {
		blocks[i] = c.Muted.Render(frame.Caption)
		board, _ := alignBoard(frame.Board)
		for _, cells := range board {
			blocks[i] += "\n" + strings.Join(cells, " ")
		}
		blockWidth = max(blockWidth, lipgloss.Width(blocks[i])+2)
	}
	var rows []string
	for chunk := range slices.Chunk(blocks, max(1, width/blockWidth)) {
		row := ""
		for i, block := range chunk {
			row = layout.JoinColumns(row, 2+i*blockWidth, block)
		}
		rows = append(rows, row)
	}
	if route.OmittedCount > 0 {
		rows = append(rows, "  "+c.SprintfSpaced(catalog.MoreItems, c.FormatInt(route.OmittedCount)))
	}
	return layout.JoinParagraphs(rows...)
}

// RenderUnanswered renders a note on the unanswered questions that a search depends on. It returns
// "" if note is "".
func (c Context) RenderUnanswered(note string, width int) string {
	return layout.HangingIndent("? ", note, width)
}
