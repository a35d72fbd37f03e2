package tui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"idss/consult/batch"
	"idss/consult/diff"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/data"
	"idss/knowledge"
)

func TestDiffScreenOpensBothExplanations(t *testing.T) {
	requireNoError := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	var sessions [2]*session.Session
	for version, threshold := range []string{"600", "620"} {
		path := filepath.Join(t.TempDir(), "policy.toml")
		requireNoError(os.WriteFile(path, []byte(`goals = ["passes"]
facts.score = { ask = "Score?", type = "integer" }
facts.passes.formula = "score >= `+threshold+`"`), 0o600))
		program, err := session.Library{Bundled: knowledge.Files}.Open(path)
		requireNoError(err)
		sessions[version] = session.New(program, session.Unattended)
	}
	source := data.NewStreamSource("rows.csv", strings.NewReader("name,score\nAnn,700\nBo,605\nCy,613\n"))
	table, err := data.Open(t.Context(), source, batch.NewPairReadOptions(sessions, kb.FileOptions{}))
	requireNoError(err)
	comparison, err := diff.NewFileComparison(t.Context(), sessions, table, diff.RowOptions{MaxListedCount: 10})
	requireNoError(err)
	report, err := comparison.Run(t.Context(), nil)
	requireNoError(err)

	term := openTerminal(t, Options{Diff: report}, 80, 24)
	term.press("", "[Changed rows]", "2 of 3 rows", "Row 3 · Bo")
	term.press("\r", "1/2", "605", "620")
	term.press("l", "2/2", "613")
	term.press("\x0c", "旧版")
}
