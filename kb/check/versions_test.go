package check_test

import (
	"fmt"
	"strings"
	"testing"

	"idss/kb/infer"
	"idss/kb/randbase"
)

// listMessages returns the kind and the message of each finding in source, one on each line.
func listMessages(t *testing.T, source string) string {
	t.Helper()
	var lines []string
	for _, finding := range mustAnalyze(t, infer.Compile(randbase.MustLoad(t, source))) {
		lines = append(lines, string(finding.Kind)+": "+finding.Message)
	}
	return strings.Join(lines, "\n")
}

func TestGapsAndOverlapsInTime(t *testing.T) {
	const base = `goals = ["fee"]
		as_of = "day"
		[facts]
		day = { ask = "?", type = "date" }
		score = { ask = "?", type = "integer" }
		fee = { type = "number", %s }
		[tables.old]
		effective = %q
		then = "fee"
		rows = "score | fee \n < 600 | 1 \n >= 600 | 2"
		[tables.new]
		effective = %q
		then = "fee"
		rows = "score | fee \n < 650 | 1 \n >= 650 | 3"
		%s`
	const undatedRule = "[rules.stop]\nif = 'score < 300'\nthen.fee = 9"
	const standingRule = undatedRule + "\neffective = '>= 2025-01-01'"
	for _, test := range []struct{ keys, old, new, extra, expected string }{
		{"", "< 2026-07-01", ">= 2026-07-01", "", ""},
		{"combine = 'unique'", "<= 2026-06-30", "> 2026-06-30", "", ""},
		{"else = 0", "[2026-01-01..2026-07-01)", "[2026-07-01..2027-01-01)", "", ""},
		{"combine = 'max'", "< 2026-07-01", ">= 2026-07-01", standingRule, ""},
		{"", "< 2026-07-01", "> 2026-07-01", "", `gap: no rule for "fee" is in force on 2026-07-01, and it has no else`},
		{"else = 0", "< 2026-07-01", ">= 2026-08-01", "", `time_gap: no rule for "fee" is in force from 2026-07-01 to 2026-07-31`},
		{"", "< 2026-07-01", ">= 2026-08-01", undatedRule, `gap: in some cases from 2026-07-01 to 2026-07-31 no rule gives "fee", and it has no else`},
		{"else = 0", "< 2026-07-01", ">= 2026-08-01", undatedRule, `time_gap: in some cases no rule gives "fee" from 2026-07-01 to 2026-07-31, although one does before and after`},
		{"", "[2026-01-01..2026-07-01)", ">= 2026-07-01", "", `time_gap: no rule for "fee" is in force before 2026-01-01, and it has no else; to reject those dates, give "day" a "min"`},
		{"", "<= 2026-07-01", ">= 2026-07-01", "", `time_overlap: the table "old" and the table "new" are both in force on 2026-07-01, and can disagree on "fee"`},
		{"combine = 'sum'", "< 2026-08-01", ">= 2026-07-01", "", `time_overlap: the table "old" and the table "new" are both in force from 2026-07-01 to 2026-07-31, so both count towards "fee"`},
		{"combine = 'unique'", "<= 2026-07-01", ">= 2026-07-01", "", `overlap: row 1 of the table "new" can hold along with an earlier one, and they disagree on "fee"; here the first to hold is row 2 of the table "old"; both are in force on 2026-07-01
overlap: row 2 of the table "new" can hold along with an earlier one, and they disagree on "fee"; here the first to hold is row 2 of the table "old"; both are in force on 2026-07-01`},
	} {
		source := fmt.Sprintf(base, test.keys, test.old, test.new, test.extra)
		if actual := listMessages(t, source); actual != test.expected {
			t.Errorf("Analyze(%s) =\n%s\nexpected\n%s", source, actual, test.expected)
		}
	}
}
