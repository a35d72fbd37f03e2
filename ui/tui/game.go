package tui

import (
	"charm.land/lipgloss/v2"

	"idss/consult/present"
	"idss/consult/solve"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
)

// A gameScreen is the screen of a game against the program, or of a puzzle solved manually.
type gameScreen struct {
	movesControl
	path        string
	game        *solve.Game
	isSearching bool
	// failedReply is the last search for the program's move if that found none, or nil.
	failedReply *solve.SearchResult
}

// newGameScreen returns the screen of game, a game of the problem at path.
func newGameScreen(a *app, path string, game *solve.Game) *gameScreen {
	s := &gameScreen{movesControl: movesControl{app: a}, path: path, game: game}
	s.onMove = func(move value.Value) {
		_ = game.MakeUserMove(move) // the move's row already says why it would be rejected
		s.startTurn()
	}
	s.onUndo = func() {
		game.Undo()
		s.startTurn()
	}
	s.startTurn()
	return s
}

// startTurn shows the current position, and starts the search for a reply if the program is to move.
func (s *gameScreen) startTurn() {
	s.setPosition(s.game.Position())
	search := s.game.NewReplySearch()
	s.isSearching = search != nil
	s.failedReply = nil
	if s.isSearching {
		s.startSearch(search, s.applyReply)
	}
}

// applyReply makes the program's move. If reply has none, the user takes over that side.
func (s *gameScreen) applyReply(reply *solve.SearchResult) {
	isApplied := s.game.ApplyReply(reply)
	if isApplied {
		s.startTurn()
		return
	}
	s.isSearching = false
	s.failedReply = reply
	s.game.SwapSides()
}

func (s *gameScreen) keys() []binding {
	if s.isSearching {
		return s.bindLetterKeys()
	}
	bindings := s.movesControl.keys()
	if reply := s.game.LastReply(); reply != nil {
		bindings = append(bindings, bindKeys("w ctrl+w", "w", catalog.PlainWhy, func(string) { s.explainReply(reply) }))
	}
	if s.game.HasOpponent() && !s.game.IsOver() {
		bindings = append(bindings, bindKey("s", catalog.KeySwap, s.swapSides))
	}
	return append(bindings, s.bindLetterKeys()...)
}

func (s *gameScreen) explainReply(reply *solve.SearchResult) {
	formatTitle := func() string { return present.FormatLabel(s.Printer, s.sess, s.path) }
	s.push(newPage(s.app, formatTitle, func(width int) string { return s.RenderRoute(reply.BuildRoute(s.Printer), width) }))
}

func (s *gameScreen) swapSides() {
	s.game.SwapSides()
	s.startTurn()
}

func (s *gameScreen) view(width, height int) renderedView {
	const maxControlWidth = 60
	status := "  " + s.Accent.Render(s.formatStatus()) + "\n" + s.renderLastReply(width) + "\n"
	control := s.movesControl.view(min(width, maxControlWidth), height-headerHeight-lipgloss.Height(status))
	title := value.SanitizeLine(s.Localize(s.sess.Base.Title))
	return s.renderHeader(title, "", s.renderRule(width), renderedView{text: status + "\n" + control.text}, width)
}

func (s *gameScreen) formatStatus() string {
	switch {
	case s.isSearching:
		return s.Sprintf(catalog.Thinking)
	case s.game.IsOver():
		return s.game.FormatOutcome(s.Printer)
	}
	return s.Sprintf(catalog.YourMove)
}

func (s *gameScreen) renderLastReply(width int) string {
	if s.failedReply != nil {
		return s.RenderRoute(s.failedReply.BuildRoute(s.Printer), width)
	}
	if reply := s.game.LastReply(); reply != nil {
		return layout.HangingIndent("  ", s.Sprintf(catalog.ProgramMoves, reply.FormatFirstMove(s.Printer)), width)
	}
	return ""
}
