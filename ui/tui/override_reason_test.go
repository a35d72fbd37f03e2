//go:build unix

package tui

import (
	"testing"
	"time"

	"idss/consult/cases"
)

const settingBase = `goals = ["pay"]
[facts]
nights = { ask = "How many nights?", type = "integer" }
rate = { type = "integer", default = 20 }
pay.formula = "nights * rate"
`

func TestOverrideAsksForAReasonThatTheHistoryShows(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "pay.toml", settingBase)
	store := cases.NewStore(t.TempDir(), time.Now).WithUser("alice")
	defer store.Close()
	sess := startSession(t, "pay.toml")
	if err := sess.SetFromFlag("nights", "3"); err != nil {
		t.Fatal(err)
	}
	saver, _ := store.NewSaver("ada")
	saver.Observe(sess)
	if err := saver.Flush(); err != nil {
		t.Fatal(err)
	}
	if _, err := store.WithUser("bob").Approve("ada", ""); err != nil {
		t.Fatal(err)
	}
	term := openTerminal(t, Options{Library: library, Saving: &Saving{Store: store}}, 80, 24)
	term.press("", "Recent cases")
	term.press("c", "approved by bob", "Approved by bob on")
	term.press(enter, "[Result]")
	term.press(tabKey+tabKey, "[What if]")
	term.press(down+"ls", "Reason for the override", "rate  21")
	term.press(enter+"quiet ward"+enter, "[What if]")
	term.press("H", "approval voided")
	term.press("a", "ada · Audit log", "overrode rate: 20 → 21", "Reason: quiet ward", "voided the approval by bob")
}
