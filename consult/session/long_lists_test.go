package session_test

import (
	"fmt"
	"slices"
	"testing"
)

// A long list's concrete items are aggregated separately from its unknown ones. That must not
// change the bounds.
func TestAggregateBoundsWithUnknownItem(t *testing.T) {
	for _, test := range []struct{ formula, lo, hi string }{
		{"sum(items)", "5040", "5240"},
		{"max(items)", "100", "200"},
		{"min(items)", "0", "1"},
		{"count(items, it > 50)", "50", "51"},
		{"median(items)", "0", "200"},
	} {
		sess := newSession(t, fmt.Sprintf(`goals = ["result"]
[facts]
gap = { ask = "?", min = 0, max = 200, type = "number" }
items.formula = "each([1..100], if it = 10 then gap else it)"
result.formula = %q`, test.formula))
		spans := sess.Outcome().Goals[0].Possible.Intervals
		if lo, hi := fmt.Sprint(spans.Lo().Value.Float64()), fmt.Sprint(spans.Hi().Value.Float64()); lo != test.lo || hi != test.hi {
			t.Errorf("bounds of %s = %s to %s, expected %s to %s", test.formula, lo, hi, test.lo, test.hi)
		}
	}
}

func TestLookupWithUnknownKeyInLongList(t *testing.T) {
	sess := newSession(t, `goals = ["large"]
[facts]
gap = { ask = "?", type = "text" }
rows = { list_of = "row", length = 5000 }
large.formula = "count(rows, it.is_large)"
[frames.row.facts]
size.formula = "index"
group.formula = "if index = 5000 then gap else if index <= 10 then 'few' else 'many'"
is_large.formula = "size > mean(where(rows, it.group = group), it.size)"`)
	if outcome := sess.Outcome(); outcome.Goals[0].IsDecided() || outcome.Next.Fact == nil || outcome.Next.Fact.Name != "gap" {
		t.Fatalf("Outcome() has status %s, expected the question gap", outcome.Status)
	}
	requireValid(t, sess.SetFromFlag("gap", "many"))
	if actual := sess.Outcome().Goals[0].Verdict.Value.Ordinal(); actual != 5+2495 {
		t.Errorf("large = %d, expected 2500", actual)
	}
}

func TestListAnsweredIncludesActiveWorkflowsOfLongList(t *testing.T) {
	sess := newSession(t, `goals = ["closed"]
[facts]
cases = { list_of = "case", length = 5000 }
closed.formula = "count(cases, it.done)"
[frames.case]
facts.done = { type = "bool", default = false }
problems.work = { method = "manual", state = ["done"], goal = "done", when = "index = 4000", moves.close.then.done = true }`)
	requireValid(t, sess.SetFromFlag("cases[4000].work", "close"))
	if actual := listPaths(sess.ListAnswered()); !slices.Contains(actual, "cases[4000].work") {
		t.Errorf("ListAnswered() = %v, expected it to contain cases[4000].work", actual)
	}
}
