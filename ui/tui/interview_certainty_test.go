//go:build unix

package tui

import "testing"

func TestCertaintyControl(t *testing.T) {
	const lower, raise = "\x1b[D", "\x1b[C"
	term := openTerminal(t, Options{Session: startSession(t, "mycin")}, 80, 24)
	term.press("", "Gram stain?")
	term.press(lower+lower+down+raise+raise, "= Negative (0.8), Positive (0.2)")
	term.press(enter, "rod or a coccus?")
	term.press(esc, "= Negative (0.8), Positive (0.2)")
	term.press(enter+"=rod:0.75", "= Rod (0.75)")
	term.press(enter+enter+enter+"3"+enter, "immunity")
	term.press(down+lower, "= no (0.9)")
	term.press("y", "Organism: Pseudomonas (0.615), Enterobacteriaceae (0.6)")

	term = openTerminal(t, Options{Session: startSession(t, "prospector")}, 80, 24)
	term.press("", "intrusive rock?")
	term.press(down+lower+lower, "= probability 0.2")
}
