//go:build unix

package tui

import (
	"testing"

	"idss/consult/session"
)

func setFlag(t *testing.T, sess *session.Session, path, text string) {
	t.Helper()
	validationErr := sess.SetFromFlag(path, text)
	if validationErr != nil {
		t.Fatalf("SetFromFlag(%q, %q) = %v, expected nil", path, text, validationErr)
	}
}

func startNamedRefusedLoan(t *testing.T) *session.Session {
	sess := startRefusedLoan(t)
	setFlag(t, sess, "borrower", "Riverside Mill")
	setFlag(t, sess, "purpose", "Looms")
	return sess
}

func TestSummaryShowsLimitsAndChangesWithoutScrolling(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {140, 40}} {
		term := openTerminal(t, Options{Session: startNamedRefusedLoan(t)}, size[0], size[1])
		term.press("", "✗ Advice: Refuse · Riverside Mill", "may not exceed 0.6", "at most 0.6", "over by 0.128", "What would make it “Lend”", "1 Cut Term")
		term.press("1", "[What if]", "● 6 months", "Refuse → Lend")
		term.press("s", "Change any answer")
		term.press("\x1b[Z\x1b[Z", "✓ Advice: Lend", "0.04 to spare")
	}
}

func TestSummarySaysWhenNoChangeHelps(t *testing.T) {
	sess := startNamedRefusedLoan(t)
	for _, path := range []string{"management", "strength", "structure", "earnings", "prospects"} {
		setFlag(t, sess, path, "52")
	}
	term := openTerminal(t, Options{Session: sess}, 80, 24)
	term.press("", "✗ Firm's score", "at least 60", "short by 8", "No change to the answers can do it")
}

func TestClickTriesAChangeAndSelectsATab(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {140, 40}} {
		term := openTerminal(t, Options{Session: startNamedRefusedLoan(t)}, size[0], size[1])
		term.press("", "1 Cut Term")
		term.click("Cut Term", "[What if]", "● 6 months")
		term.click("Answers", "[Answers]")
		term.click("Result", "[Result]", "1 Cut Term")
	}
}

func TestClickTriesAChangeAfterScrolling(t *testing.T) {
	term := openTerminal(t, Options{Session: startNamedRefusedLoan(t)}, 80, 24)
	term.press("", "1 Cut Term")
	term.press("jjj", "22/")
	term.click("Cut Term", "[What if]", "● 6 months")
}
