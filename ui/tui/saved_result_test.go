//go:build unix

package tui

import (
	"strings"
	"testing"
	"time"

	"idss/consult/cases"
)

func TestReloadDoesNotChangeSavedCase(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "rota.toml", rotaBase)
	saving := &Saving{Store: cases.NewStore(t.TempDir(), time.Now)}
	defer saving.Store.Close()
	saving.Saver, _ = saving.Store.NewSaver("ada")
	term := openTerminal(t, Options{Session: startSession(t, "rota.toml"), Saving: saving}, 80, 24)
	term.press("", "Who is it?")
	term.press("Ada"+enter+"3"+enter, "pay: 60")
	writeFile(t, "rota.toml", strings.ReplaceAll(rotaBase, "nights", "shifts"))
	term.press("", "How many shifts?", "Saved result: pay: 60")
	writeFile(t, "rota.toml", strings.Replace(rotaBase, "20", "30", 1))
	term.press("", "✓ pay: 90", "Saved result: pay: 60", "Recomputed result: pay: 90")
	term.press("q")
	if err := <-term.exitErr; err != nil {
		t.Fatal(err)
	}
	summaries, err := saving.Store.List(cases.Filter{})
	if err != nil || len(summaries) != 1 || summaries[0].Headline[0] != "pay: 60" {
		t.Errorf(`List() = %v, %v; expected one case with the headline "pay: 60"`, summaries, err)
	}
}
