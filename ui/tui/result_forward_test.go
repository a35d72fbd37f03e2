//go:build unix

package tui

import "testing"

func TestForwardTraceSteps(t *testing.T) {
	term := openTerminal(t, Options{Session: startSession(t, "chaining")}, 80, 24)
	term.press("", "Does B hold?")
	term.press("yyy", "G: yes")
	term.press("\x1b[Z", "Step 0 of 3", "· E: yes")
	term.press("l", "Step 1 of 3: rule r3", "+ D: yes", "← E: yes")
	term.press("G", "Step 3 of 3: rule r1", "· A: yes", "+ G: yes")
	term.press("h"+ctrlL, "第 2 步", "+ A：是")
}
