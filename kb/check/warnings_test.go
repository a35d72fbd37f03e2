package check_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"idss/kb/check"
	"idss/kb/infer"
	"idss/kb/randbase"
)

// describeFindings returns the kind and the example of each finding of kinds in source.
func describeFindings(t *testing.T, source string, kinds ...check.Kind) string {
	t.Helper()
	base := randbase.MustLoad(t, source)
	var descriptions []string
	for _, finding := range mustAnalyze(t, infer.Compile(base)) {
		if !slices.Contains(kinds, finding.Kind) {
			continue
		}
		description := string(finding.Kind)
		for slot, answer := range finding.Example {
			if fact := base.Root.Facts[slot]; answer.IsConcrete() {
				description += " " + fact.Name + "=" + fact.Type.Format(answer)
			}
		}
		descriptions = append(descriptions, description)
	}
	return strings.Join(descriptions, "; ")
}

func TestInapplicableOperands(t *testing.T) {
	const base = `goals = ["result"]
		[facts]
		tested = { ask = "?", type = "bool" }
		mark = { ask = "?", type = "number", when = "tested" }
		age = { ask = "?", type = "integer", min = 0 }
		copy.formula = "mark"
		weak.formula = "mark < 40"
		untested.formula = "not tested"
		grade = { choices = ["fail", "retry", "pass"], else = "pass", combine = %q }
		result = { choices = ["fail", "retry", "pass"], else = "=grade" }
		[rules]
		low = { if = %q, then.grade = "fail" }
		%s`
	const reported = "not_applicable tested=false"
	for _, test := range []struct{ combine, condition, otherRule, expected string }{
		{"first", "mark < 40", "", reported},
		{"min", "mark < 40", "", reported},
		{"unique", "mark != 100", "", reported},
		{"first", "copy < 40", "", reported},
		{"first", "weak", "", reported},
		{"first", "mark < 40 and age >= 18", "", reported + " age=18"},
		{"first", "mark < 40", `rest = { then.grade = "retry" }`, reported},
		{"first", "mark < 40", `other = { if = "not tested and age >= 1", then.grade = "retry" }`, reported + " age=0"},
		{"first", "tested and mark < 40", "", ""},
		{"first", "applies(mark) and mark < 40", "", ""},
		{"first", "not tested or mark < 40", "", ""},
		{"first", "not (mark >= 40)", "", ""},
		{"first", "mark < 40", `other = { if = "not tested", then.grade = "retry" }`, ""},
		{"first", "mark < 40", `other = { if = "untested", then.grade = "pass" }`, ""},
		{"min", "mark < 40", `other = { if = "not applies(mark)", then.grade = "retry" }`, ""},
		{"first", "mark < 40", `other = { if = "not tested", then.result = "retry" }`, ""},
	} {
		actual := describeFindings(t, fmt.Sprintf(base, test.combine, test.condition, test.otherRule), check.NotApplicable)
		if actual != test.expected {
			t.Errorf("Analyze(%s, %q, %q) = %q, expected %q", test.combine, test.condition, test.otherRule, actual, test.expected)
		}
	}
}

func TestSumTableBoundaries(t *testing.T) {
	const base = `goals = ["points"]
		[facts]
		ratio = { ask = "?", type = "number" }
		years = { ask = "?", type = "integer" }
		day = { ask = "?", type = "date" }
		owner = { ask = "?", type = "bool" }
		cutoff = { type = "number", default = 3 }
		points = { type = "integer", combine = "sum" }
		[tables.card]
		then = ["points"]
		rows = """
		| %s | points |
		| %s | 1 |
		"""`
	for _, test := range []struct{ header, rows, expected string }{
		{"ratio", "<= 2.5; >= 2.5", "boundary_overlap ratio=2.5"},
		{"ratio", "> 2.5; < 2.5", "boundary_gap ratio=2.5"},
		{"ratio", "[0..1]; [1..2); (2..3]", "boundary_overlap ratio=1; boundary_gap ratio=2"},
		{"ratio", "< cutoff; > cutoff", "boundary_gap ratio=3"},
		{"ratio", "[0..cutoff]; [cutoff..9]", "boundary_overlap ratio=3"},
		{"ratio * 2", "<= 8; >= 8", "boundary_overlap ratio=4"},
		{"years", "<= 4; >= 6", "boundary_gap years=5"},
		{"years", "< 6; > 4", "boundary_overlap years=5"},
		{"day", "< 2026-03-01; > 2026-03-01", "boundary_gap day=2026-03-01"},
		{"owner | years", "true | <= 5; true | >= 5; false | < 5", "boundary_overlap years=5 owner=true"},
		{"owner | years", "true | <= 5; false | >= 5", ""},
		{"ratio", "< 2.5; >= 2.5", ""},
		{"ratio", "< 0; 0; > 0", ""},
		{"ratio", ">= 1; >= 2; >= 3", ""},
		{"ratio", "< 1; > 2", ""},
		{"years", "<= 4; >= 5", ""},
		{"years", "1; 3; 5", ""},
		{"years", "!= 5", ""},
	} {
		rows := strings.ReplaceAll(test.rows, ";", " | 1 |\n|")
		actual := describeFindings(t, fmt.Sprintf(base, test.header, rows), check.BoundaryOverlap, check.BoundaryGap)
		if actual != test.expected {
			t.Errorf("Analyze(%s: %s) = %q, expected %q", test.header, test.rows, actual, test.expected)
		}
	}
}

func TestUnitWarningsAreFindings(t *testing.T) {
	actual := describeFindings(t, `goals = ["within_budget"]
		facts.cost = { ask = "?", type = "number", unit = "USD/month" }
		facts.budget = { ask = "?", type = "number", unit = "USD/year" }
		facts.within_budget.formula = "cost <= budget / 5"`, check.Units)
	if actual != "units" {
		t.Errorf("Analyze(a monthly cost against a yearly budget) = %q, expected %q", actual, "units")
	}
}
