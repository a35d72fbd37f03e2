package cli

import (
	"idss/consult/solve"
	"idss/kb"
	"idss/kb/catalog"
)

// playInPlainMode reads one move from each line, until game is over or the input ends.
func (s *solveOptions) playInPlainMode(game *solve.Game) error {
	in := newPrompter(s.app)
	s.note(s.printer.Localize(s.sess.Base.Title) + "\n" + s.printer.Sprintf(catalog.PlayGuide))
	for !game.IsOver() {
		if search := game.NewReplySearch(); search != nil {
			if err := s.playReply(game, search); err != nil {
				return err
			}
			continue
		}
		s.note("\n" + s.formatPosition(game.Position()))
		line, ok := in.readLine()
		if !ok {
			return in.scanner.Err()
		}
		in.handleGameLine(game, line)
	}
	return nil
}

// playReply runs search, and makes the move that it finds for the program.
func (s *solveOptions) playReply(game *solve.Game, search *solve.Search) error {
	reply, err := search.Run(s.ctx)
	if err != nil {
		return err
	}
	isApplied := game.ApplyReply(reply)
	if !isApplied {
		s.note(s.formatRoute(reply))
		return exitStatus(exitUndecided)
	}
	s.note(s.printer.Sprintf(catalog.ProgramMoves, reply.FormatFirstMove(s.printer)))
	return nil
}

// handleGameLine runs the command in line, or makes the moves that it names.
func (in *prompter) handleGameLine(game *solve.Game, line string) {
	switch position := game.Position(); {
	case isMoveCommand(position, line, catalog.KeyUndo) || isMoveCommand(position, line, catalog.PlainBack):
		game.Undo()
	case isMoveCommand(position, line, catalog.KeySwap):
		game.SwapSides()
	case isMoveCommand(position, line, catalog.KeyDeadlocks):
		in.noteReachability(position)
	case isMoveCommand(position, line, catalog.PlainWhy) && game.LastReply() == nil:
		in.note(in.printer.Sprintf(catalog.NoReplyYet))
	case isMoveCommand(position, line, catalog.PlainWhy):
		in.note(in.formatRoute(game.LastReply()))
	case isMoveCommand(position, line, catalog.PlainHelp) || line == "":
		in.note(in.printer.Sprintf(catalog.PlayGuide))
	default:
		in.checkAccepted(makeUserMoves(game, line))
	}
}

// makeUserMoves makes the moves that line names, up to the first invalid one. Against the program it
// makes only the first.
func makeUserMoves(game *solve.Game, line string) *kb.ValidationError {
	moves, validationErr := game.Position().ParseMoves(line)
	if validationErr != nil {
		return validationErr
	}
	for _, move := range moves {
		if validationErr := game.MakeUserMove(move); validationErr != nil || game.HasOpponent() {
			return validationErr
		}
	}
	return nil
}
