package cli

import (
	"fmt"
	"strings"

	"idss/consult/solve"
	"idss/consult/view"
	"idss/kb/answer"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/render"
	"idss/ui/theme"
)

// newNoteRenderContext returns the context for rendering to stderr, which is never styled.
func (c *console) newNoteRenderContext() render.Context {
	return render.Context{Printer: c.printer, Theme: theme.Plain()}
}

// formatPosition formats the state of position, and its candidate moves with their numbers.
func (c *console) formatPosition(position solve.Position) string {
	positionView := position.BuildView(c.printer)
	lines := []string{c.newNoteRenderContext().RenderState(positionView.State, c.getWidth())}
	if positionView.TerminalText != "" && !positionView.IsScored {
		lines = append(lines, "  "+positionView.TerminalText)
	}
	for i, move := range positionView.Moves {
		if move.IsCandidate {
			lines = append(lines, fmt.Sprintf("  %d. %s", i+1, move.Text))
		}
	}
	return strings.Join(lines, "\n")
}

func (c *console) formatRoute(result *solve.SearchResult) string {
	return c.newNoteRenderContext().RenderRoute(result.BuildRoute(c.printer), c.getWidth())
}

// noteReachability reports the states and the deadlocks that are reachable from position.
func (c *console) noteReachability(position solve.Position) {
	result, _ := position.NewReachabilitySearch().Run(c.ctx) // after an interrupt, the next read fails
	unanswered := solve.SearchResults{result}.DescribeUnanswered(c.printer)
	c.note(joinParagraphs(c.formatRoute(result), c.newNoteRenderContext().RenderUnanswered(unanswered, c.getWidth())))
}

// isMoveCommand reports whether line is command, and not the name of a move of position.
func isMoveCommand(position solve.Position, line string, command catalog.Message) bool {
	return isCommand(line, command, func() bool { return position.IsMoveName(line) })
}

// formatMoves returns the position and the available moves of a question that takes moves.
func (in *plainInterview) formatMoves(question *view.Question) string {
	text := in.formatPosition(solve.ReplayMoves(in.sess, question.Path))
	if question.StaleError != nil {
		text = "  ✗ " + in.printer.FormatValidationReason(question.StaleError) + "\n" + text
	}
	if len(question.Answer.Items()) == 0 {
		text += "\n  " + in.printer.Sprintf(catalog.MovesGuide)
	}
	return text
}

// handleMoveLine runs the command in line, or makes the moves that it names.
func (in *plainInterview) handleMoveLine(question *view.Question, line string) {
	switch position := solve.ReplayMoves(in.sess, question.Path); {
	case isMoveCommand(position, line, catalog.KeyDeadlocks):
		in.noteReachability(position)
	case isMoveCommand(position, line, catalog.KeyUndo):
		in.reportRejection(question, in.dialogue.UndoMove())
	case line == "":
		in.reportRejection(question, in.dialogue.EndMoves())
	case answer.IsDontKnow(line):
		in.reportRejection(question, in.dialogue.Submit(value.DontKnow))
	default:
		moves, validationErr := position.ParseMoves(line)
		if validationErr != nil {
			in.reportRejection(question, validationErr)
			return
		}
		in.reportRejection(question, in.dialogue.MakeMoves(moves...))
	}
}
