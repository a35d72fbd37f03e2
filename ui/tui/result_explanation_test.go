//go:build unix

package tui

import (
	"os"
	"testing"
)

func TestAFormulaHasOneEqualsSign(t *testing.T) {
	t.Chdir(t.TempDir())
	base := `goals = ["total"]
facts.x = { ask = "How many?", type = "number" }
facts.total.formula = "sum([x, 2])"`
	if err := os.WriteFile("z.toml", []byte(base), 0o600); err != nil {
		t.Fatal(err)
	}
	term := openTerminal(t, Options{Session: startSession(t, "z.toml")}, 120, 40)
	term.press("", "How many?")
	term.press("3"+enter, "total: 5")
	term.press("\t", "│ = sum(")
}
