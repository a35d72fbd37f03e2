package diff

import (
	"testing"
	"testing/fstest"

	"idss/consult/session"
	"idss/kb"
)

func TestFindChangedGoalsUsesTheComparisonOfRows(t *testing.T) {
	var sessions [2]*session.Session
	for version, facts := range []string{
		"length = { formula = '2000', unit = 'm' }\nfee.formula = '1'",
		"length = { formula = '2', unit = 'km' }\nfee.formula = '2'",
	} {
		files := fstest.MapFS{"base.toml": {Data: []byte("goals = ['length', 'fee']\n[facts]\n" + facts)}}
		program, err := session.Load(kb.SourceRoot{FS: files, MainFile: "base.toml"})
		if err != nil {
			t.Fatal(err)
		}
		sessions[version] = session.New(program, session.Unattended)
	}
	if actual := FindChangedGoals(sessions); len(actual) != 1 || actual[0].Name != "fee" {
		t.Errorf("FindChangedGoals() = %v, expected only fee", actual)
	}
}
