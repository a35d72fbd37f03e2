package tui

import (
	"fmt"
	"strings"

	"charm.land/lipgloss/v2"

	"idss/kb/catalog"
	"idss/ui/layout"
)

// A menu is a scrolling list with a cursor. Its rows may differ in height, and only the visible ones are
// rendered.
type menu struct{ rowCount, cursor, firstVisible, visibleCount int }

func (m *menu) resize(count int) {
	m.rowCount = count
	m.move(0)
}

func (m *menu) move(delta int) { m.cursor = max(0, min(m.cursor+delta, m.rowCount-1)) }

// keys returns the bindings that move the cursor. If isTyping, letters are left to the text field.
func (m *menu) keys(isTyping bool) []binding {
	return bindMotions(catalog.KeyMove, isTyping, m.visibleCount, m.rowCount, m.move)
}

// bindMotions binds the keys that move by a row, by a page and to either end of rowCount rows. The
// first binding also gives move to the wheel and to clicks on a menu.
func bindMotions(help catalog.Message, isTyping bool, pageSize, rowCount int, move func(delta int)) []binding {
	pageSize = max(1, pageSize-1)
	steps := map[string]int{"up": -1, "k": -1, "down": 1, "j": 1, "pgup": -pageSize, "pgdown": pageSize, "g": -rowCount, "home": -rowCount, "G": rowCount, "end": rowCount}
	action := func(key string) { move(steps[key]) }
	pages := bindKeys("pgup pgdown", "pgup pgdown", catalog.KeyPage, action).hideFromHelpLine()
	rows := bindKeys("up down k j", "↑↓ j k", help, action).hideFromHelpLine().withWheel(move)
	rows.moveCursor = move
	if isTyping {
		rows.keys, rows.label = []string{"up", "down"}, "↑↓"
		return []binding{rows, pages}
	}
	return []binding{rows, pages, bindKeys("g G home end", "g G", catalog.KeyFirstOrLast, action).hideFromHelpLine()}
}

// view renders the visible rows, each of which is clickable.
func (m *menu) view(rc renderContext, width, height int, renderUnmarkedRow func(i int) string) string {
	renderRow := func(i int) string { return m.markRow(rc, renderUnmarkedRow(i), i) }
	if m.rowCount == 0 {
		return rc.Muted.Render("  " + rc.Sprintf(catalog.ScreenNoMatch))
	}
	if lines, count := m.renderRows(0, height, renderRow); count == m.rowCount && len(lines) <= height {
		m.firstVisible, m.visibleCount = 0, count
		return strings.Join(lines, "\n")
	}
	height = max(1, height-1)
	top, usedHeight := m.cursor, lipgloss.Height(renderRow(m.cursor))
	for ; top > m.firstVisible; top-- {
		usedHeight += lipgloss.Height(renderRow(top - 1))
		if usedHeight > height {
			break
		}
	}
	lines, count := m.renderRows(top, height, renderRow)
	m.firstVisible, m.visibleCount = top, count
	return layout.Fit(strings.Join(lines, "\n"), width, height) + "\n" + rc.renderScrollPosition(m.cursor+1, m.rowCount)
}

func (rc renderContext) renderScrollPosition(position, count int) string {
	return rc.Muted.Render(fmt.Sprintf("  ↑↓ %d/%d", position, count))
}

// renderRows renders rows from index first until height lines are filled. It returns the lines and the
// number of rows.
func (m *menu) renderRows(first, height int, renderRow func(i int) string) (lines []string, count int) {
	for ; first+count < m.rowCount && len(lines) < height; count++ {
		lines = append(lines, strings.Split(renderRow(first+count), "\n")...)
	}
	return lines, count
}

// renderMenuRow indents block as a row of a menu. A selected row has a pointer, and the selection style
// replaces its own.
func (rc renderContext) renderMenuRow(block string, isSelected bool, width int) string {
	lines, pointer := strings.Split(block, "\n"), "› "
	for i, line := range lines {
		lines[i] = "  " + layout.Truncate(line, width-2)
		if isSelected {
			lines[i] = rc.Selected.Render(layout.Pad(pointer+layout.Sanitize(line), width))
			pointer = "  "
		}
	}
	return strings.Join(lines, "\n")
}

func (rc renderContext) renderCheckbox(isChecked bool) string {
	if isChecked {
		return rc.Good.Render("[✓] ")
	}
	return "[ ] "
}
