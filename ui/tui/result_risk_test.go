package tui

import "testing"

func TestRiskViewSimulatesTypedDistribution(t *testing.T) {
	term := openTerminal(t, Options{Session: startRefusedLoan(t)}, 80, 24)
	term.press("", "Advice: Refuse")
	term.press(tabKey+tabKey+tabKey, "[Risk]", "Give an uncertain input a distribution")
	term.press("jjjjjjj"+enter, "~ triangular(29, 36, 43)")
	term.press("uniform(12, 1)"+enter, "min (12) must not exceed max (1)")
	term.press("\x15uniform(1, 12)"+enter, "10,000 trials · seed 1", `What moves the probability of "Refuse"`, "100.0%")
	term.press("-", "1000 trials · seed 1")
	term.press("n", "1000 trials · seed 2")
	term.press("d", "~ uniform(1, 12)")
	term.press("jjjjjjjx", "fixed at 36 months")
}
