package equivalence_test

import (
	"testing"

	"idss/kb"
	"idss/kb/equivalence"
	"idss/kb/randbase"
)

// questions are declared in every base of TestVerdicts.
const questions = `goals = ["out"]
[facts]
a = { ask = "A?", type = "number", min = 0 }
b = { ask = "B?", type = "number", min = 1 }
n = { ask = "N?", type = "integer" }
day = { ask = "Day?", type = "date" }
name = { ask = "Name?", type = "text" }
items = { ask = "Items?", list_of = "item" }
`

const plainItem = "\n[frames.item.facts]\nx = { ask = 'X?', type = 'number' }\n"

func defineOutput(formula string) string { return `out = { formula = "` + formula + `" }` + plainItem }

func defineItemField(formula string) string {
	return defineOutput("sum(items, it.y)") + `y = { formula = "` + formula + `" }`
}

func defineCodes(code string) string {
	return `out = { formula = "reason_codes(high)" }
high = { type = "bool", else = false }` + plainItem + `[rules]
r = { if = "a > 1", then = { high = true }, reason_code = "` + code + `" }`
}

func classifyResult(result equivalence.GoalResult) string {
	switch {
	case result.Differences != nil:
		return "different"
	case result.Undetermined != nil:
		return "undetermined"
	}
	return "equivalent"
}

func TestVerdicts(t *testing.T) {
	for name, test := range map[string]struct{ before, after, expected string }{
		"swapped loop variables":         {defineOutput("sum([1, 2], p -> sum([a], q -> p))"), defineOutput("sum([1, 2], q -> sum([a], p -> p))"), "different"},
		"renamed loop variable":          {defineOutput("sum([a, b], p -> p * 2)"), defineOutput("sum([a, b], it * 2)"), "equivalent"},
		"another record field":           {defineOutput("{p: a, q: b}.p"), defineOutput("{p: a, q: b}.q"), "different"},
		"swapped field names":            {defineOutput("{p: a, q: b}"), defineOutput("{q: a, p: b}"), "different"},
		"reordered fields":               {defineOutput("{p: a, q: b}"), defineOutput("{q: b, p: a}"), "equivalent"},
		"renamed field":                  {defineOutput("{p: a}"), defineOutput("{q: a}"), "undetermined"},
		"optional of another error":      {defineOutput("optional(a / a)"), defineOutput("optional((a - 1) / (a - 1))"), "different"},
		"distributed product":            {defineOutput("a * (b + 2)"), defineOutput("2 * a + b * a"), "equivalent"},
		"ratio as a product":             {defineOutput("a / b > 0.45"), defineOutput("a > 0.45 * b"), "equivalent"},
		"ratio at its limit":             {defineOutput("a / b > 0.45"), defineOutput("a >= 0.45 * b"), "different"},
		"max as a conditional":           {defineOutput("max(a, b)"), defineOutput("if a > b then a else b"), "equivalent"},
		"integer threshold":              {defineOutput("n > 4"), defineOutput("n >= 5"), "equivalent"},
		"real threshold":                 {defineOutput("a > 4"), defineOutput("a >= 5"), "different"},
		"rounded threshold":              {defineOutput("round(a) > 5"), defineOutput("a >= 5.5"), "equivalent"},
		"point on a curve":               {defineOutput("a * b > 600.5"), defineOutput("a * b >= 600.5"), "different"},
		"sum at one point":               {defineOutput("a + b + n = 123456.789"), defineOutput("false"), "different"},
		"division by zero":               {defineOutput("n / n"), defineOutput("1"), "different"},
		"opaque function":                {defineOutput("year(day) > 2020 and a > 1"), defineOutput("not (a <= 1 or year(day) <= 2020)"), "equivalent"},
		"threshold of a function":        {defineOutput("year(day) > 2020"), defineOutput("year(day) > 2021"), "different"},
		"one text":                       {defineOutput("name = 'x' or name = 'y'"), defineOutput("name = 'x'"), "different"},
		"irrational point":               {defineOutput("a * a > 2"), defineOutput("a * a >= 2"), "undetermined"},
		"unchanged sum over a list":      {defineOutput("sum(items, it.x) + a"), defineOutput("a + sum(items, it.x)"), "equivalent"},
		"least and greatest item":        {defineOutput("max(items, it.x * 2)"), defineOutput("min(items, it.x * 2)"), "different"},
		"rewritten field":                {defineItemField("2 * x"), defineItemField("x + x"), "equivalent"},
		"changed field":                  {defineItemField("min(x, 100)"), defineItemField("min(x, 101)"), "different"},
		"field that differs far down":    {defineItemField("if index > 9 then 0 else x"), defineItemField("x"), "undetermined"},
		"threshold of a rounded product": {defineOutput("round(a * 1.1) > 100"), defineOutput("round(a * 1.1) >= 101"), "equivalent"},
		"rounding to one decimal":        {defineOutput("round(a, 1) > 100"), defineOutput("round(a, 1) >= 101"), "different"},
		"distant date":                   {defineOutput("years_between(day, '2026-06-01') >= 65"), defineOutput("years_between(day, '2026-06-01') >= 66"), "different"},
		"outer loop variable":            {defineOutput("sum([1, 2], p -> sum([a], q -> p))"), defineOutput("sum([1, 2], p -> sum([a], q -> q))"), "different"},
		"reason code":                    {defineCodes("A"), defineCodes("B"), "different"},
	} {
		t.Run(name, func(t *testing.T) {
			results := compareBases([2]*kb.Base{randbase.MustLoad(t, questions+test.before), randbase.MustLoad(t, questions+test.after)})
			if actual := classifyResult(results[0]); actual != test.expected {
				t.Errorf("Compare(%q, %q) is %s, expected %s", test.before, test.after, actual, test.expected)
			}
		})
	}
}

func TestChangedQuestions(t *testing.T) {
	const output = "goals = ['out']\n[facts]\nout = { formula = \"text(q)\" }\nq = { ask = 'Q?', "
	for name, test := range map[string]struct{ before, after, expected string }{
		"wider bounds":                    {"type = 'number', max = 5", "type = 'number', max = 9", "equivalent"},
		"narrower bounds":                 {"type = 'number', max = 9", "type = 'number', max = 5", "different"},
		"reordered choices":               {"choices = ['x', 'y']", "choices = ['y', 'z', 'x']", "equivalent"},
		"removed choice":                  {"choices = ['x', 'y']", "choices = ['y', 'z']", "different"},
		"other default":                   {"type = 'number', default = 1", "type = 'number', default = 2", "different"},
		"other if_blank":                  {"type = 'number', if_blank = 1", "type = 'number', if_blank = 2", "different"},
		"other unit":                      {"type = 'number', unit = 'm'", "type = 'number', unit = 'cm'", "undetermined"},
		"only integers":                   {"type = 'number'", "type = 'integer'", "different"},
		"removed default":                 {"type = 'number', default = 1", "type = 'number'", "different"},
		"added default":                   {"type = 'number'", "type = 'number', default = 1", "equivalent"},
		"removed if_blank":                {"type = 'number', if_blank = 1", "type = 'number'", "different"},
		"new label":                       {"choices = { x = { en = 'Owner' }, y = {} }", "choices = { x = { en = 'Landlord' }, y = {} }", "equivalent"},
		"swapped labels":                  {"choices = { x = { en = 'P' }, y = { en = 'Q' } }", "choices = { x = { en = 'Q' }, y = { en = 'P' } }", "different"},
		"moved alias":                     {"choices = { x = { aliases = ['p'] }, y = {} }", "choices = { x = {}, y = { aliases = ['p'] } }", "different"},
		"moved fallback":                  {"choices = { x = { fallback = true }, y = {} }", "choices = { x = {}, y = { fallback = true } }", "different"},
		"removed fallback":                {"choices = { x = { fallback = true }, y = {} }", "choices = ['x', 'y']", "undetermined"},
		"choice merged into the fallback": {"choices = { x = { fallback = true }, y = {}, z = {} }", "choices = { x = { fallback = true }, y = {} }", "different"},
	} {
		t.Run(name, func(t *testing.T) {
			results := compareBases([2]*kb.Base{randbase.MustLoad(t, output+test.before+" }"), randbase.MustLoad(t, output+test.after+" }")})
			if actual := classifyResult(results[0]); actual != test.expected {
				t.Errorf("Compare(%q, %q) is %s, expected %s", test.before, test.after, actual, test.expected)
			}
		})
	}
}
