package check_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"idss/kb"
	"idss/kb/check"
	"idss/kb/infer"
	"idss/kb/randbase"
)

func noWitness(*kb.Rule) bool { return false }

// annotatedBases holds bases in which a comment names the finding that is expected on its line.
var annotatedBases = map[string]string{
	"bands": `goals = ["a", "b", "c", "d"]
		facts.x = { ask = "x?", type = "number" }
		facts.n = { ask = "n?", type = "integer" }
		facts.a = { type = "number", combine = "unique" }
		facts.b = { type = "number", combine = "unique" } # gap
		facts.c = { type = "number", combine = "unique" }
		facts.d = { type = "number", combine = "sum" }
		[rules]
		a1 = { if = "x <= 60", then = { a = 1, d = 1 } }
		a2 = { if = "x >= 60", then = { a = 2 } } # overlap
		b1 = { if = "x < 60", then = { b = 1, d = 2 } }
		b2 = { if = "x > 60", then = { b = 2 } }
		c1 = { if = "n <= 59", then = { c = 1 } }
		c2 = { if = "n >= 60", then = { c = 2 } }`,
	"dead": `goals = ["v", "ratio", "safe"]
		facts.x = { ask = "x?", type = "number", min = 0, max = 10 }
		facts.twice.formula = "2 * x"
		facts.idle = { ask = "Idle?", type = "bool" } # never_asked
		facts.moot = { ask = "Moot?", type = "bool" } # never_asked
		facts.spare.formula = "x + 1" # unused
		facts.ratio.formula = "1 / (x - 3)" # division_by_zero
		facts.safe.formula = "if x = 0 then 0 else 1 / x"
		facts.v = { choices = ["a", "b", "c"] } # unreachable
		[rules]
		low = { if = "x < 5", then = { v = "a" } }
		high = { if = "twice >= 10", then = { v = "b" } }
		middle = { if = "4 < x < 6 and moot", then = { v = "c" } } # shadowed
		beyond = { if = "twice > 20", then = { v = "c" } } # never_holds`,
	"a complete table on complex arithmetic": `goals = ["v"]
		facts.rate = { ask = "Rate?", type = "number", min = 0.01, max = 1 }
		facts.term = { ask = "Term?", type = "integer", min = 1, max = 480 }
		facts.income = { ask = "Income?", type = "number", min = 0 }
		facts.call = { ask = "Call?", type = "bool" }
		facts.eligible.formula = "income > rate / (1 - (1 + rate / 12) ^ -term)"
		facts.v = { choices = ["a", "b", "c"], combine = "unique" }
		[rules]
		decline = { if = "not eligible", then = { v = "a" } }
		bureau = { if = "eligible and call", then = { v = "b" } }
		through = { if = "not (call or not eligible)", then = { v = "c" } }`,
	"parameters": `goals = ["v"]
		facts.limit = { type = "number", default = 5 }
		facts.v = { choices = ["a", "b"], else = "b" }
		facts.share.formula = "1 / limit"
		rules.raised = { if = "limit > 9 and share > 0", then = { v = "a" } }`,
	"records": `goals = ["total"]
		facts.items = { ask = "Items?", list_of = "item" }
		facts.total.formula = "sum(items, it.fee)"
		[frames.item]
		facts.size = { ask = "Size?", type = "integer" }
		facts.fee.type = "number" # gap
		rules.small = { if = "size < 3", then = { fee = 1 } }
		rules.tiny = { if = "size < 2", then = { fee = 2 } } # shadowed`,
	"a safe divisor in a fact that reads other records": `goals = ["total"]
		facts.items = { ask = "Items?", list_of = "item" }
		facts.total.formula = "sum(items, it.share + it.step)"
		[frames.item.facts]
		size = { ask = "Size?", type = "integer" }
		share.formula = "count(items) / max(size, 1)"
		step.formula = "1 / (index - 2)" # division_by_zero`,
	"a frame used twice": `goals = ["total"]
		facts.a = { type = "part" }
		facts.box = { type = "box" }
		facts.total.formula = "a.size + box.b.twice"
		frames.box.facts.b.type = "part"
		frames.part.facts.size = { ask = "Size?", type = "number" }
		frames.part.facts.twice.formula = "2 * size"`,
	"solved": `goals = ["v"]
		facts.x = { type = "integer", min = 0, max = 9 }
		problems.p = { vary = ["x"], maximize = "x" }
		facts.v.type = "number" # unsettled
		rules.top = { if = "x = 9", then = { v = 1 } } # unsettled`,
	"certainties": `goals = ["c"]
		facts.a = { ask = "a?", certainty = true, choices = ["x", "y", "z"] }
		facts.b = { ask = "b?", certainty = true }
		facts.c.certainty = true
		rules.r = { if = "a = 'z' and not b", then = { c = true }, cf = 0.5 }`,
	"languages": `goals = ["x"]
		title = { en = "Two", zh = "两种" }
		[facts.x]
		type = "number"
		unit = "kg"
		label = "Weight" # missing_translation
		ask.zh = "多重？" # missing_translation
		[tests.t]
		about = "For authors alone"
		expect = { x = "?" }`,
}

func TestGapInLongThresholdTable(t *testing.T) {
	var rows strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&rows, "| [%d..%d) | %[1]d |\n", i, i+1)
	}
	findings := mustAnalyze(t, infer.Compile(randbase.MustLoad(t, `goals = ["y"]
		facts.x = { ask = "x?", type = "number", min = 0, max = 1000 }
		facts.y = { type = "number", combine = "unique" }
		tables.t = { then = ["y"], rows = """| x | y |`+"\n"+rows.String()+`""" }`)))
	if len(findings) != 1 || findings[0].Kind != check.Gap || findings[0].Example[0].Float64() != 1000 {
		t.Errorf("Analyze() = %v, expected only a gap at 1000", findings)
	}
}

func TestFindings(t *testing.T) {
	for name, text := range annotatedBases {
		t.Run(name, func(t *testing.T) {
			var actual, expected []string
			for i, line := range strings.Split(text, "\n") {
				if m := regexp.MustCompile(`# (\w+)$`).FindStringSubmatch(line); m != nil {
					expected = append(expected, fmt.Sprint(i+1, " ", m[1]))
				}
			}
			for _, finding := range mustAnalyze(t, infer.Compile(randbase.MustLoad(t, text))) {
				actual = append(actual, fmt.Sprint(finding.Span.Line(), " ", finding.Kind))
				if name == "bands" && finding.Example[0].Float64() != 60 {
					t.Errorf("Analyze() has a %s at %v, expected 60", finding.Kind, finding.Example[0].Float64())
				}
			}
			if !slices.Equal(actual, expected) {
				t.Errorf("Analyze() = %q, expected %q", actual, expected)
			}
		})
	}
}

func TestLongThresholdRuleListHasNoFindings(t *testing.T) {
	text := "goals = ['r']\nfacts.x = { ask = 'x?', type = 'number' }\nfacts.r = { type = 'number', else = 0 }\n"
	for i := 600; i > 0; i-- {
		text += fmt.Sprintf("rules.r%d = { if = 'x > %[1]d', then.r = %[1]d }\n", i)
	}
	if findings := mustAnalyze(t, infer.Compile(randbase.MustLoad(t, text))); len(findings) > 0 {
		t.Errorf("Analyze() = %d findings, such as %q, expected none", len(findings), findings[0].Message)
	}
}

func TestInconclusiveChecksWithOneReasonShareNote(t *testing.T) {
	findings := mustAnalyze(t, infer.Compile(randbase.MustLoad(t, `goals = ["a", "b"]
		facts.items = { ask = "Items?", list_of = "item" }
		facts.a.formula = "1 / (count(items) - 7)"
		facts.b.formula = "1 / (sum(items, it.size) - 70)"
		frames.item.facts.size = { ask = "Size?", type = "integer", min = 0, max = 9 }`)))
	const expected = `couldn't determine whether "a" or "b" can divide by zero: it depends on the number of records`
	if len(findings) != 1 || findings[0].Message != expected {
		t.Errorf("Analyze() = %v, expected only %q", findings, expected)
	}
}

func mustAnalyze(t *testing.T, program *infer.Program) []check.Finding {
	t.Helper()
	findings, err := check.Analyze(t.Context(), program, noWitness)
	if err != nil {
		t.Fatalf("Analyze() error = %v, expected nil", err)
	}
	return findings
}
