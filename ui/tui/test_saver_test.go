//go:build unix

package tui

import (
	"os"
	"strings"
	"testing"

	"idss/consult/author"
)

func TestSaveTestFromResult(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := author.CreateBase("claims.toml"); err != nil {
		t.Fatal(err)
	}
	term := openTerminal(t, Options{Session: startSession(t, "claims")}, 80, 24)
	term.press("", "How much")
	term.press("20"+enter, "Decision: pay")
	term.press("Tlarger_ones_do"+enter, "already a test")
	term.press("_not"+enter, "Saved as the test")
	term.press(enter, "Decision: pay")
	if text, _ := os.ReadFile("claims.toml"); !strings.HasSuffix(string(text), "[tests.larger_ones_do_not]\ngiven = { amount = 20 }\nexpect = { decision = \"pay\" }\n") {
		t.Errorf("claims.toml =\n%s\nexpected it to end with the new test", text)
	}
}
