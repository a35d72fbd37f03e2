package author

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"idss/consult/session"
	"idss/kb/infer"
	"idss/kb/load"
	"idss/kb/syntax"
)

func TestSaveTestExpectsExactText(t *testing.T) {
	const template = `goals = ["echo", "echoes", "grade", "item"]
facts.word = { ask = "Word?", type = "text" }
facts.echo = { formula = "concat(word, SUFFIX)" }
facts.echoes = { formula = "[echo, 'plain']" }
facts.grade = { ask = "Grade?", choices = ["plain", TEXT] }
facts.item = { type = "entry", ask = "Item?" }
frames.entry.facts.text = { ask = "Note?", type = "text" }
`
	for _, text := range []string{"=1+1", "n/a", "?", "[1..2]", "1..2", "a, b", "-", "> 5", "not(a)", `'a' "b"`, "{a}", "true", "007"} {
		word, suffix, choice := text, "''", text
		if text == "?" { // as an answer it would mean "don't know"
			word, suffix, choice = "", "'?'", "other"
		}
		path := filepath.Join(t.TempDir(), "echo.toml")
		source := strings.NewReplacer("SUFFIX", suffix, "TEXT", syntax.QuoteString(choice)).Replace(template)
		if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		base, err := load.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		sess := session.New(infer.Compile(base), session.Unattended)
		for name, answer := range map[string]string{"word": word, "grade": choice, "item.text": word} {
			if validationErr := sess.SetFromFlag(name, answer); validationErr != nil {
				t.Fatalf("Set(%q, %q) = %v, expected nil", name, answer, validationErr)
			}
		}
		test, err := SaveTest(t.Context(), sess, "saved")
		if err != nil {
			t.Errorf("SaveTest with the result %q = %v, expected nil", text, err)
		} else if test.Expect[0].Condition == nil {
			t.Errorf("SaveTest with the result %q: Expect[0].Condition = nil, expected a test for that text", text)
		}
	}
}
