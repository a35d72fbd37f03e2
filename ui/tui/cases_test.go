//go:build unix

package tui

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"charm.land/cvt"

	"idss/consult/cases"
	"idss/consult/i18n"
	"idss/consult/session"
)

const rotaBase = `goals = ["pay"]
[facts]
who = { ask = "Who is it?", type = "text" }
nights = { ask = "How many nights?", type = "integer" }
pay.formula = "if who = 'nobody' then 0 else nights * 20"
`

// writeFile makes the file executable, so that it can be a script.
func writeFile(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o700); err != nil {
		t.Fatal(err)
	}
}

func TestSaveFindCompareAndReportCase(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "rota.toml", rotaBase)
	store := cases.NewStore(t.TempDir(), time.Now)
	defer store.Close()
	term := openTerminal(t, Options{Library: library, Saving: &Saving{Store: store}}, 80, 24)
	term.press("/rota", "/ rota")
	term.press(enter, "Who is it?")
	term.press("Ada"+enter, "How many nights?")
	term.waitUntil("the answer saved", func(*cvt.Emulator) bool {
		found, _ := store.List(cases.Filter{Words: "ada"})
		return len(found) == 1
	})
	term.press("3"+enter, "pay: 60")
	term.press("p", "Wrote rota-1.html")
	term.press("p", "Wrote rota-1.2.html")
	if page, err := os.ReadFile("rota-1.html"); !strings.Contains(string(page), "pay: 60") {
		t.Errorf(`ReadFile("rota-1.html") = %s, %v, expected it to contain "pay: 60"`, page, err)
	}
	writeFile(t, "rota.toml", strings.Replace(rotaBase, "20", "30", 1))
	term.press("H"+esc+"/ada", "/ ada", "↺ rota-1  ✓ pay: 60")
	term.press(enter, "rota.toml", "pay: 60 → 90")
	term.press("t", "✓ pay: 90")
	term.press("H", "↺ rota-2  ✓ pay: 90", "↺ rota-1  ✓ pay: 60")
	term.press(down+enter, "pay: 60 → 90")
	term.press(enter, "[Result]", "✓ pay: 60")
	term.press("q")
	found, err := store.List(cases.Filter{})
	err = errors.Join(err, <-term.exitErr)
	if err != nil || len(found) != 2 || found[0].Name != "rota-2" {
		t.Errorf("List() = %v, %v, expected rota-2 and rota-1", found, err)
	}
}

func TestSaveFailureNotice(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	writeFile(t, file, "")
	saver, _ := cases.NewStore(file, time.Now).NewSaver("")
	term := openTerminal(t, Options{Session: startSession(t, "trade-credit"), Saving: &Saving{Saver: saver}}, 80, 24)
	term.press("4"+enter, "Trade with care", "! Not saved")
}

func TestDeleteCaseAfterConfirmation(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "rota.toml", rotaBase)
	saving := &Saving{Store: cases.NewStore(t.TempDir(), time.Now)}
	defer saving.Store.Close()
	term := openTerminal(t, Options{Library: library, Saving: saving}, 80, 24)
	term.press("/rota"+enter, "Who is it?")
	term.press("nobody"+enter, "pay: 0")
	term.press("H"+esc+"g", "› ↺ rota-1", "d delete")
	term.press("d", "Delete rota-1?")
	term.press(enter+"n", "› ↺ rota-1")
	term.press("/nobody\x18", "Delete rota-1?")
	term.press("y", "Deleted rota-1.")
	term.press(esc + "q")
	err := <-term.exitErr
	if found, listErr := saving.Store.List(cases.Filter{}); errors.Join(err, listErr) != nil || found != nil || saving.Saver != nil {
		t.Errorf("List() = %v with saver %v and error %v, expected no case, saver or error", found, saving.Saver, errors.Join(err, listErr))
	}
}

func TestDifferenceKeepsDecimals(t *testing.T) {
	t.Chdir(t.TempDir())
	fee := func(amount string) *session.Session {
		writeFile(t, "fee.toml", "goals = ['fee']\nfacts.fee = { formula = '"+amount+"', unit = '£', places = 2 }")
		return startSession(t, "fee.toml")
	}
	for now, expected := range map[string]string{"72": "fee: £63.68 → £72.00", "63.681": "fee: £63.675 → £63.681"} {
		if actual := (cases.Comparison{Before: fee("63.675"), After: fee(now)}).FindDifferences()[0].Format(i18n.Printer{}); actual != expected {
			t.Errorf("Format() = %q, expected %q", actual, expected)
		}
	}
}
