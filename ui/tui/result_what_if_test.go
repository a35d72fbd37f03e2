//go:build unix

package tui

import (
	"strings"
	"testing"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/session"
	"idss/kb/value"
)

func startRefusedLoan(t *testing.T) *session.Session {
	c := startSession(t, "loan")
	for answer := range strings.FieldsSeq("management=72 strength=70 structure=75 earnings=71 prospects=70 grade_factor=0.7 " +
		"amount=5000000 months=36 security=credit project=very_high loans=[]") {
		path, text, _ := strings.Cut(answer, "=")
		if validationErr := c.SetFromFlag(path, text); validationErr != nil {
			t.Fatal(validationErr)
		}
	}
	return c
}

func TestWhatIfChangesCaseOnlyOnCommit(t *testing.T) {
	term := openTerminal(t, Options{Session: startRefusedLoan(t)}, 80, 24)
	term.press("", "Advice: Refuse")
	term.press(tabKey+"G", "why not something else?")
	term.press(tabKey+"jjjjjjj", "Risk degree, as Term changes", "Advice flips", "at least 7 months")
	term.press("h", "● 35 months", "was 36 months", "0.728 ↘ 0.672")
	term.press("0"+enter, "out of range")
	term.press("\x7f6"+enter, "Refuse → Lend")
	term.press(tabKey+tabKey, "[Answers]", "36 months")
	term.press(tabKey+tabKey+tabKey+tabKey, "Refuse → Lend")
	term.press("u", "Change any answer")
	term.press("t", "For Advice to be Lend", "Cut Term from 36 months to 6 months")
	term.press(enter, "[What if]", "● 6 months", "Refuse → Lend")
	term.press("s", "Change any answer")
	term.press(tabKey+tabKey, "[Answers]", " 6 months")
	term.press("t/risk<0"+enter, "For Risk degree to be less than 0", "No change to the answers")
}

func TestWhatIfWithPendingJob(t *testing.T) {
	c := startSession(t, "logistics")
	c.Eval.UseDefaults = true
	_ = c.SetGoals([]string{"round", "distance"})
	c.Options = []job.Option{{Name: "evaluations", Text: "2000"}}
	term := openTerminal(t, Options{Session: c}, 100, 24)
	term.press("", "[Result]")
	term.press(tabKey+tabKey, "can't be drawn in advance")
	term.press("l", "Press s to keep the change and run it again.")
}

func TestWhatIfTruncatesNothing(t *testing.T) {
	c := startRefusedLoan(t)
	if c.SetFromFlag("months", "6") != nil || c.SetFromFlag("loans", `[{"balance": 20000000, "degree": 0.9, "state": "normal"}]`) != nil {
		t.Fatal("SetFromFlag() returned an error, expected none")
	}
	for _, size := range [][2]int{{80, 24}, {130, 40}} {
		for lang := range value.LangCodes {
			a := newApp(Options{Session: c, Printer: i18n.Printer{Lang: value.Lang(lang)}})
			a.width, a.height = size[0], size[1]
			typeKeys(t, a, "\t\tjjjjjjl", "20,000,000", "5,100,000")
			if view := a.View().Content; strings.Contains(view[:strings.LastIndex(view, "\n")], "…") {
				t.Errorf("View() =\n%s\nexpected no truncated text", view)
			}
		}
	}
}

func TestReportNoticeForUncommittedScenario(t *testing.T) {
	t.Chdir(t.TempDir())
	a := newApp(Options{Session: startRefusedLoan(t)})
	a.width, a.height = 80, 24
	typeKeys(t, a, "\t\tlp", "Wrote loan.html, without the What if changes")
	typeKeys(t, a, "up", "Wrote loan.2.html")
	if strings.Contains(a.View().Content, "without") {
		t.Errorf("View() after undo = %s, expected no notice about What if changes", a.View().Content)
	}
}
