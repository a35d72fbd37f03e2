package author_test

import (
	"strings"
	"testing"

	"idss/consult/author"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/check"
)

func TestCheckReadsDataFiles(t *testing.T) {
	const base = `goals = ['n']
frames.club.facts = { code.type = 'text', rate.type = 'number' }
facts.clubs = { list_of = 'club', from = 'clubs.csv' }
facts.n.formula = 'sum(clubs, it.rate * length(it.code))'`
	for data, expected := range map[string]string{"": "no such file", "code\nA\n": `no column for "rate"`, "code,rate\nA,1\n": ""} {
		files := map[string][]byte{"b.toml": []byte(base)}
		if data != "" {
			files["clubs.csv"] = []byte(data)
		}
		program, err := session.Load(kb.SourceRoot{FS: kb.NewMemoryFS(files), MainFile: "b.toml"})
		if err != nil {
			t.Fatal(err)
		}
		findings, _ := author.Check(t.Context(), program)
		if (expected == "") != (len(findings) == 0) || expected != "" && (findings[0].Kind != check.Unreadable || !strings.Contains(findings[0].Message, expected)) {
			t.Errorf("Check() with the data %q = %v, expected %q", data, findings, expected)
		}
	}
}

func TestProposedTestOmitsSettings(t *testing.T) {
	const base = `goals = ['late']
facts.limit = { type = 'number', default = 30 }
facts.days = { ask = '?', type = 'number' }
facts.late = { type = 'bool', else = false }
rules.over = { if = 'limit < days', then.late = true }`
	program, err := session.Load(kb.SourceRoot{FS: kb.NewMemoryFS(map[string][]byte{"b.toml": []byte(base)}), MainFile: "b.toml"})
	if err != nil {
		t.Fatal(err)
	}
	if tests := (author.FiredRules{}).ProposeTests(t.Context(), program); len(tests) != 1 || strings.Contains(tests[0], "limit") {
		t.Errorf("ProposeTests() = %q, expected one test that does not set limit", tests)
	}
}
