//go:build unix

package tui

import (
	"os"
	"testing"
)

func TestFilePicker(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"a.csv":      "name,owed,note\n\xbb\xaa\xb6\xab,5,x\nBolt,7,y\n", // in GB18030
		"bad.csv":    "name,owed\nAcme,much\n",
		"sample.csv": "name,owed\nAcme,1\n",
		"z.toml": `goals = ["total"]
frames.loan.facts = { name = { ask = "Who?", type = "text" }, owed = { ask = "Owed?", type = "number" } }
facts.loans = { ask = "Which loans?", list_of = "loan", from = "sample.csv" }
facts.rates = { ask = "Which rates?", list_of = "number" }
facts.total.formula = "sum(loans, it.owed) * sum(rates)"`,
		"zz.csv": "2\n3\n",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	term := openTerminal(t, Options{Session: startSession(t, "z.toml")}, 80, 24)
	term.press("", "Use the sample")
	term.press(enter, "Read 1 row from sample.csv", "Acme")
	term.press(esc, "Read a file")
	term.press(down+enter, "› a.csv")
	term.press(down+enter, `bad.csv, row 2, column "owed"`, "zz.csv")
	term.press(up+enter, "Which encoding", "› windows-1252")
	term.press(down, "› gb18030        华东")
	term.press(enter, "Read 2 rows from a.csv", `Not used: "note"`, "华东")
	term.press(enter, "Which rates?")
	term.press("\x0f"+bracketPaste("'zz.csv'")+enter, "Read 2 rows from zz.csv")
	term.press(enter, "total: 60")
}
