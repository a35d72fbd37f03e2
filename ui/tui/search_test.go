//go:build unix

package tui

import "testing"

func TestSteppingThroughPetriNet(t *testing.T) {
	term := openTerminal(t, Options{Session: startSession(t, "shared-tools")}, 80, 24)
	term.press("", "which move comes next?", "●")
	term.press("13", "Deadlock: no move can be made.")
	term.press("ud", "5 states reachable", "Deadlocks: 1")
	term.press(esc, "So far: Loading takes the crane")
	term.press("234", "The yard: finished")
}

func TestPlayingGame(t *testing.T) {
	sess := startSession(t, "tic-tac-toe")
	sess.Eval.UseDefaults = true
	term := openTerminal(t, Options{Session: sess, Job: &Job{Path: "game", IsPlayed: true}}, 80, 24)
	term.press("", "Your move")
	term.press("1", "The program plays: Square 5")
	term.press("w", `the best move is "Square 5"`, `"Square 2" scores 1`)
	term.press(esc, "Your move")
	term.press("2", "The program plays: Square 3")
	term.press("9", "The program wins.")
	term.press("u", "Your move")
}

func TestLiveSearch(t *testing.T) {
	sess := startSession(t, "eight-puzzle")
	sess.Eval.UseDefaults = true
	term := openTerminal(t, Options{Session: sess, Job: &Job{Path: "puzzle"}}, 120, 40)
	term.press("", "the target is met", "│ 7 │ 8 │ · │", "Next in the frontier")
	term.press("m", "31 moves", "31. Gap")
	term.press("c", "181,438", "stuck")
}
