package session_test

import "testing"

func TestTwoUnknownsComparedBothWays(t *testing.T) {
	runScript(t, `goals = ["terms"]
		facts.order = { ask = "?", type = "number", min = 0 }
		facts.limit = { ask = "?", type = "number", min = 0 }
		facts.member = { ask = "?", type = "bool" }
		facts.terms.choices = ["account", "cash"]
		tables.t.then = ["terms"]
		tables.t.rows = """
		| order    | member | terms   |
		| <= limit | yes    | account |
		| > limit  | yes    | account |
		| <= limit | no     | account |
		| > limit  | no     | cash    |"""`, `
		member=yes -> decided: terms = account
		member=no  -> asking: terms = account or cash; missing order limit`)
}

func TestComparisonOfUnknownsAllowsEquality(t *testing.T) {
	runScript(t, `goals = ["differ"]
		facts.x = { ask = "?", type = "number" }
		facts.y = { ask = "?", type = "number" }
		facts.differ.formula = "x > y or y > x"`, `
		-> asking: differ = no or yes; missing x y`)
}

func TestListItemsAreDistinctUnknowns(t *testing.T) {
	runScript(t, `goals = ["both"]
		facts.x = { ask = "?", type = "number" }
		facts.ys = { ask = "?", list_of = "number" }
		facts.both.formula = "any(ys, x > it) and any(ys, x < it)"`, `
		-> asking: both = no or yes; missing x ys`)
}
