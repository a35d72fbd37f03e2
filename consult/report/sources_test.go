package report

import (
	"strings"
	"testing"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
)

func TestReportListsSettingsFilesAndLimits(t *testing.T) {
	program, err := session.Load(kb.SourceRoot{MainFile: "a.toml", FS: kb.NewMemoryFS(map[string][]byte{
		"debts.csv": []byte("owed\n10\n"),
		"a.toml": []byte(`goals = ["cost"]
frames.debt.facts.owed.type = "number"
charts.cost = { kind = "gauge", show = ["cost"], marks = { cost = [20, 40] } }
[facts]
debts = { list_of = "debt", from = "debts.csv" }
rate.default = 3
surcharge.default = 9
cost.formula = "rate * sum(debts, it.owed)"`),
	})})
	if err != nil {
		t.Fatal(err)
	}
	r := New(session.New(program, session.Interactive), i18n.Printer{}, testMetadata)
	for _, text := range []string{r.RenderHTML(), r.RenderMarkdown()} {
		checkContainsInOrder(t, text, "limit 20", "limit 40", "Assumed defaults", "rate", "Overrides", "is 10, from debts.csv")
		if strings.Contains(text, "surcharge") {
			t.Errorf("report = %q, expected no mention of the unused setting surcharge", text)
		}
	}
}
