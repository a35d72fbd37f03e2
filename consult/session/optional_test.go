package session_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"idss/consult/session"
)

func TestOptionalTable(t *testing.T) {
	const base = `goals = ["total"]
facts.xs = { list_of = "number", from = { file = "run.db", %s } }
facts.total.formula = "if applies(xs) then sum(xs) else -1"`
	run, err := os.ReadFile("../../knowledge/data/simulated-test-run.db")
	if err != nil {
		t.Fatal(err)
	}
	for source, expected := range map[string]string{
		`optional = true, query = "select 7 as xs"`:             "7",
		`optional = true, query = "select xs from absent"`:      "-1",
		`optional = true, sheet = "absent"`:                     "-1",
		`optional = true, query = "select absent from devices"`: "no such column",
		`query = "select xs from absent"`:                       "no such table",
	} {
		sess := newSessionInTempDir(t, session.Unattended, "b.toml", fmt.Sprintf(base, source), "run.db", string(run))
		if actual := formatFirstGoal(sess, nil); !strings.Contains(actual, expected) {
			t.Errorf("from = {%s}: total = %s, expected %s", source, actual, expected)
		}
	}
}
