package tui

import (
	"slices"
	"strconv"

	"charm.land/lipgloss/v2"

	"idss/consult/solve"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
)

// A movesControl shows a position beside a menu of its moves.
type movesControl struct {
	noopScreen
	*app
	position     solve.Position
	positionView view.Position
	listedMoves  []view.Move
	menu         menu

	onMove func(value.Value)
	onUndo func()
	onEnd  func() // if not nil, the menu has a last row that calls it
}

// newMovesControl returns the control for a question whose answer is a list of moves.
func newMovesControl(s *interview) *movesControl {
	m := &movesControl{
		app:    s.app,
		onMove: func(move value.Value) { s.finishEdit(s.dialogue.MakeMoves(move)) },
		onUndo: func() { s.finishEdit(s.dialogue.UndoMove()) },
		onEnd:  func() { s.finishEdit(s.dialogue.EndMoves()) },
	}
	m.setPosition(solve.ReplayMoves(s.sess, s.question.Path))
	return m
}

// setPosition shows position, with the cursor on its first candidate move.
func (m *movesControl) setPosition(position solve.Position) {
	m.position = position
	m.refresh()
	m.menu = menu{rowCount: len(m.listedMoves), cursor: len(m.listedMoves)}
	if m.onEnd != nil {
		m.menu.rowCount++
	}
	if i := slices.IndexFunc(m.listedMoves, func(move view.Move) bool { return move.IsCandidate }); i >= 0 {
		m.menu.cursor = i
	}
	m.menu.move(0)
}

// refresh lists the illegal moves too if there are few moves, so that each keeps its row and digit.
func (m *movesControl) refresh() {
	m.positionView = m.position.BuildView(m.Printer)
	m.listedMoves = m.positionView.Moves
	if len(m.listedMoves) > maxDigitOptions {
		m.listedMoves = slices.DeleteFunc(slices.Clone(m.listedMoves), func(move view.Move) bool { return !move.IsCandidate })
	}
}

// makeMove makes the move in row, unless there is none or it is illegal.
func (m *movesControl) makeMove(row int) {
	if row < len(m.listedMoves) && m.listedMoves[row].IsCandidate {
		m.onMove(m.listedMoves[row].Value)
	}
}

func (m *movesControl) activateRow() {
	if m.menu.cursor == len(m.listedMoves) && m.onEnd != nil {
		m.onEnd()
		return
	}
	m.makeMove(m.menu.cursor)
}

func (m *movesControl) keys() []binding {
	bindings := append(m.menu.keys(false), bindKey("enter", catalog.KeyChoose, m.activateRow), bindDigits(catalog.KeyMakeMove, m.makeMove))
	if m.positionView.AppliedCount > 0 {
		bindings = append(bindings, bindKeys("u backspace", "u", catalog.KeyUndo, func(string) { m.onUndo() }))
	}
	if !m.positionView.IsScored && m.positionView.Moves != nil {
		bindings = append(bindings, bindKey("d", catalog.KeyDeadlocks, func() { m.openReachabilityPage(m.position) }))
	}
	return slices.Concat(bindings, hideFromHelpLine(m.bindLetterKeys()))
}

// renderMenu returns a row for each listed move, dimmed if it is not available, and a last row for
// stopping if that is allowed.
func (m *movesControl) renderMenu(width, height int) string {
	if m.menu.rowCount == 0 {
		return ""
	}
	return m.menu.view(m.renderContext, width, height, func(row int) string {
		prefix, text := "   ", m.Sprintf(catalog.StopHere)
		if row < len(m.listedMoves) {
			text = m.listedMoves[row].Text
			if !m.listedMoves[row].IsCandidate {
				prefix, text = m.Muted.Render("–  "), m.Muted.Render(text)
			} else if row < maxDigitOptions {
				prefix = m.Key.Render(strconv.Itoa(row+1)) + "  "
			}
		}
		return m.renderMenuRow(layout.HangingIndent(prefix, text, width-2), row == m.menu.cursor, width)
	})
}

// renderNotes renders any goal or deadlock, and the recent moves in at most historyHeight lines.
func (m *movesControl) renderNotes(width, historyHeight int) string {
	var terminal, history string
	if !m.positionView.IsScored {
		terminal = layout.HangingIndent("  ", m.Warning.Render(m.positionView.TerminalText), width)
	}
	if m.positionView.RecentHistory != "" {
		history = layout.ClipHeight(m.RenderHint(m.Sprintf(catalog.MovesSoFar, m.positionView.RecentHistory), width), width, historyHeight)
	}
	return layout.JoinLines(terminal, history)
}

func (m *movesControl) view(width, height int) renderedView {
	notes := m.renderNotes(width, max(1, height/4))
	height = max(1, height-lipgloss.Height(notes)-1)
	state := layout.ClipHeight(m.RenderState(m.positionView.State, width), width, height)
	if menuOffset := lipgloss.Width(state) + 3; menuOffset <= width*3/5 {
		return renderedView{text: layout.JoinParagraphs(layout.JoinColumns(state, menuOffset, m.renderMenu(width-menuOffset, height)), notes)}
	}
	state = layout.ClipHeight(state, width, max(height/2, height-m.menu.rowCount-1))
	return renderedView{text: layout.JoinParagraphs(state, m.renderMenu(width, max(1, height-lipgloss.Height(state)-1)), notes)}
}
