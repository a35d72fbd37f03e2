package equivalence_test

import (
	"context"
	"strings"
	"testing"

	"idss/kb"
	"idss/kb/answer"
	"idss/kb/equivalence"
	"idss/kb/randbase"
	"idss/kb/value"
)

// Each of these bases has the goal out.
const (
	likelihoodBase = `e = { ask = "E?", type = "bool" }
out = { type = "bool", prior = 0.1 }
[rules]
r = { if = "e", then = { out = true }, ls = 20, ln = 0.5 }`
	certaintyBase = `e = { ask = "E?", type = "bool" }
out = { type = "bool", certainty = true }
[rules]
r = { if = "e", then = { out = true }, cf = 0.8 }`
	undecidedBase = `x = { ask = "X?", type = "number", max = 9 }
unread = { ask = "Unread?", type = "number", max = 10 }
out = { choices = { p = {}, q = { en = "Q" } }, else = "p" }
[rules]
r = { if = "x > 1", then = { out = "q" } }`
	functionTableBase = `x = { ask = "X?", type = "number" }
out = { formula = "f(x)" }
[functions.f]
args = ["v"]
rows = """
| v | f |
| < 600 | 1 |
| >= 600 | 2 |
"""`
	recordsBase = `items = { ask = "Items?", list_of = "item" }
out = { formula = "items" }
[frames.item.facts]
x = { ask = "X?", type = "number", max = 100 }
fee = { formula = "if x > 10 then 5 else 0", unit = "USD" }`
	listBase = `sizes = { ask = "Sizes?", list_of = "number", max = 100 }
out = { formula = "sum(sizes)" }`
	deriveBase = `d = { ask = "D?", type = "number" }
x = { ask = "X?", type = "number", derive = "1 / d" }
out = { formula = "x * 0 + 1" }`
	ageBase = `born = { ask = "Born?", type = "date" }
applied = { ask = "Applied?", type = "date" }
out = { formula = "years_between(born, applied) >= 18" }`
)

// loadEdited returns the base with facts, and a copy in which replacement replaces original.
func loadEdited(t *testing.T, facts, original, replacement string) [2]*kb.Base {
	t.Helper()
	if !strings.Contains(facts, original) {
		t.Fatalf("the base %q lacks %q", facts, original)
	}
	const header = "goals = ['out']\n[facts]\n"
	return [2]*kb.Base{randbase.MustLoad(t, header+facts), randbase.MustLoad(t, header+strings.Replace(facts, original, replacement, 1))}
}

func replaceOutput(formula string) string {
	return strings.Replace(recordsBase, `formula = "items"`, `formula = "`+formula+`"`, 1)
}

func TestEdits(t *testing.T) {
	sumBase := replaceOutput("sum(items, it.fee)")
	for name, test := range map[string]struct{ facts, original, replacement, expected string }{
		"ls":                         {likelihoodBase, "ls = 20", "ls = 2", "different"},
		"ln":                         {likelihoodBase, "ln = 0.5", "ln = 0.4", "different"},
		"prior":                      {likelihoodBase, "0.1", "0.2", "different"},
		"negated hypothesis":         {likelihoodBase, "out = true", "out = false", "different"},
		"renamed uncertain rule":     {likelihoodBase, "r = { if", "s = { if", "equivalent"},
		"cf":                         {certaintyBase, "0.8", "0.7", "different"},
		"undecided choice":           {undecidedBase, `en = "Q"`, "undecided = true", "different"},
		"narrowed unread question":   {undecidedBase, "max = 10", "max = 5", "different"},
		"widened unread question":    {undecidedBase, "max = 10", "max = 50", "equivalent"},
		"result in a function table": {functionTableBase, "| 2 |", "| 3 |", "different"},
		"reordered function table":   {functionTableBase, "| < 600 | 1 |\n| >= 600 | 2 |", "| >= 600 | 2 |\n| < 600 | 1 |", "equivalent"},
		"renamed output field":       {recordsBase, "fee =", "charge =", "undetermined"},
		"unit of an output field":    {recordsBase, "USD", "EUR", "undetermined"},
		"records in a record value":  {replaceOutput("{all: items}"), "then 5", "then 9", "different"},
		"narrowed field":             {sumBase, "max = 100", "max = 10", "different"},
		"declared length":            {sumBase, `list_of = "item"`, `list_of = "item", length = 2`, "different"},
		"narrowed list item":         {listBase, "max = 100", "max = 10", "different"},
		"derive that may fail":       {deriveBase, "x * 0 + 1", "1", "different"},
		"derive that cannot fail":    {strings.Replace(deriveBase, "1 / d", "2 * d", 1), "x * 0 + 1", "1", "equivalent"},
		"minimum age":                {ageBase, "18", "21", "different"},
	} {
		t.Run(name, func(t *testing.T) {
			results := compareBases(loadEdited(t, test.facts, test.original, test.replacement))
			if actual := classifyResult(results[0]); actual != test.expected {
				t.Errorf("replacing %q by %q is %s, expected %s", test.original, test.replacement, actual, test.expected)
			}
		})
	}
}

func TestFixedListIsComparedInEveryRecord(t *testing.T) {
	bases := loadEdited(t, replaceOutput("sum(items, it.fee)"), "then 5", "then 9")
	var versions equivalence.Versions
	var goal [2]*kb.Fact
	for side, base := range bases {
		items := base.Root.LookupFact("items")
		answers := make([]value.Value, len(base.Root.Facts))
		answers[items.Slot], _ = answer.Parse(items, `[{"x": 1}, {"x": 50}]`, false)
		versions[side], goal[side] = newEval(base, answers), base.Goals[0]
	}
	results, err := equivalence.Compare(context.Background(), versions, [][2]*kb.Fact{goal})
	if err != nil || len(results[0].Differences) != 1 || results[0].Undetermined != nil {
		t.Errorf("Compare() = %v, %v; expected one difference, from the second record", results, err)
	}
}
