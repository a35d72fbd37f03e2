//go:build unix

package tui

import (
	"strings"
	"testing"
)

func TestSteppingThroughSearchTree(t *testing.T) {
	sess := startSession(t, "eight-puzzle")
	sess.Eval.UseDefaults = true
	term := openTerminal(t, Options{Session: sess, Job: &Job{Path: "puzzle", StartPaused: true}}, 140, 40)
	term.press("", "[○ 21=0+21]", "Nothing has been expanded")
	term.press("n", "f = g + h = 0 + 21 = 21")
	term.press("n", "3 new and 0 duplicate", "○ 23=1+22")
	term.press(" ", "[★ 31=31+0]")
}

func TestSteppingThroughGameTree(t *testing.T) {
	sess := startSession(t, "tic-tac-toe")
	sess.Eval.UseDefaults = true
	term := openTerminal(t, Options{Session: sess, Job: &Job{Path: "game", StartPaused: true}}, 140, 40)
	term.press("", "Nothing has been searched")
	term.press("n", "enter a MAX node", "α=-∞ β=∞")
	term.press("N", "Cut-off at a MAX node", "6 of its 7 moves are pruned")
	term.press(" ", "gives the start the value 0", "│ X │ · │ O │", strings.Repeat("  ×", 2))
}
