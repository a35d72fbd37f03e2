package explain_test

import (
	"strings"
	"testing"
)

func TestExplanationsCiteCodesPeriodsAndRows(t *testing.T) {
	const base = `goals = ["fee"]
		as_of = "day"
		[facts]
		day = { ask = "?", type = "date" }
		size = { ask = "?", type = "integer" }
		fee = { type = "number", combine = "unique" }
		[rules]
		old = { effective = "< 2026-07-01", then.fee = 1, reason_code = "F1" }
		new = { effective = ">= 2026-07-01", then.fee = "=rate(size)", reason_code = "007", reference = "Manual 4" }
		[functions.rate]
		args = ["n"]
		rows = "n | rate \n 1 | 10 \n 2 | 20 \n 3 | 30"`
	for _, test := range []struct{ answers, expected string }{
		{"day=2026-07-01 size=2", "reason code 007 · Manual 4 · rule new"},
		{"day=2026-07-01 size=2", "Rule old wasn't in force: day 2026-07-01 ≥ 2026-07-01"},
		{"day=2026-07-01 size=2", "rate, row 2"},
		{"day=2026-07-01 size=?", "Perhaps 30, if n = 3"},
		{"day=2026-07-01 size=4", "calls rate(n = 4), which matches no row"},
	} {
		if _, tree := explainGoal(t, base, test.answers); !strings.Contains(tree, test.expected) {
			t.Errorf("explainGoal(%q) =\n%s\nexpected it to contain %q", test.answers, tree, test.expected)
		}
	}
}
