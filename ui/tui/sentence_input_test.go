//go:build unix

package tui

import "testing"

func TestAskFromHome(t *testing.T) {
	term := openTerminal(t, Options{Library: library}, 80, 24)
	term.press("", "Press a to ask")
	term.press("a"+bracketPaste("Sing me a song")+enter, "No base fits")
	term.press("\x15"+bracketPaste("An AA firm with 200 staff wants a mortgage loan of 5 million for two years")+enter,
		"Fixed-asset loan risk", "AA (override", "24 months", "Not used")
	term.press(down+down+down+down+down+enter+"soon"+enter, "is not a number")
	term.press("\x15三年"+enter, "36 months")
	term.press(up+"d"+"g"+enter, "borrower's name?")
	term.press(enter+enter, "Which grade factor applies?")
	term.press(enter, "How much does the firm want to borrow?")
}
