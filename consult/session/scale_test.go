package session_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"idss/consult/session"
	"idss/kb/value"
)

// repeatNumbered joins n copies of format with separator, replacing # with 1 to n.
func repeatNumbered(n int, separator, format string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = strings.ReplaceAll(format, "#", fmt.Sprint(i+1))
	}
	return strings.Join(parts, separator)
}

func declareBoolQuestions(n int) string {
	return repeatNumbered(n, "", "facts.q# = { ask = '?', type = 'bool' }\n")
}

// buildRedundantBase returns a base of 16 questions. The last is read but irrelevant, and "always"
// is a tautology. Neither is apparent until all the other answers are known.
func buildRedundantBase(goal string) string {
	text := "goals = ['" + goal + "']\n" + declareBoolQuestions(16) + "facts.odd1.formula = 'q1'\n"
	for i := 2; i <= 15; i++ {
		text += fmt.Sprintf("facts.odd%d.formula = 'odd%d != q%d'\n", i, i-1, i)
	}
	return text + `facts.n.formula = '` + repeatNumbered(15, " + ", "(if q# then 1 else 0)") + `'
facts.always.formula = 'odd15 = (mod(n, 2) = 1) or q16'
facts.most.formula = 'if always then n > 7 else q16'`
}

// buildRangesBase returns a base of five inputs with ten ranges each. The points of the last input
// are too few to move a total across the threshold.
func buildRangesBase() string {
	text := "goals = ['pass']\nfacts.pass.formula = 'p1 + p2 + p3 + p4 + p5 >= 200'\n" +
		repeatNumbered(5, "", "facts.x# = { ask = '?', type = 'number', min = 0, max = 99 }\nfacts.p#.type = 'number'\n")
	for i, step := range []int{10, 10, 10, 10, 1} {
		text += fmt.Sprintf("[tables.t%d]\nthen = ['p%[1]d']\nrows = '''\n| x%[1]d | p%[1]d |\n", i+1)
		for band := range 10 {
			text += fmt.Sprintf("| [%d..%d) | %d |\n", band*10, band*10+10, band*7%10*step)
		}
		text += "'''\n"
	}
	return text
}

// buildTableBase returns a base with a table of 1,000 rows over three inputs, of which c is
// irrelevant.
func buildTableBase() string {
	var b strings.Builder
	b.WriteString("goals = ['rate']\nfacts.rate.type = 'number'\n")
	for _, name := range []string{"c", "a", "b"} {
		b.WriteString("facts." + name + " = { ask = '?', type = 'number', min = 0, max = 99 }\n")
	}
	b.WriteString("[tables.rates]\nthen = ['rate']\nrows = '''\n| c | a | b | rate |\n")
	for row := range 1000 {
		c, x, y := row/100*10, row/10%10*10, row%10*10
		fmt.Fprintf(&b, "| [%d..%d) | [%d..%d) | [%d..%d) | %d |\n", c, c+10, x, x+10, y, y+10, (x*7+y*3)%130)
	}
	return b.String() + "'''"
}

func buildScorecardBase() string {
	text := "goals = ['pass']\n" + declareBoolQuestions(40) + "facts.score = { type = 'number', combine = 'sum' }\nfacts.pass.formula = 'score >= 120'\n"
	for i := 1; i <= 40; i++ {
		text += fmt.Sprintf("rules.r%d = { if = 'q%[1]d', then.score = %d }\n", i, 1+i*7%11)
	}
	return text
}

// buildDenseRuleBase returns a base of 200 questions and 1,000 rules in two layers.
func buildDenseRuleBase() string {
	random := rand.New(rand.NewPCG(1, 2))
	text := "goals = ['advice']\n" + declareBoolQuestions(200) + "facts.advice = { choices = ['a', 'b', 'c'], else = 'a' }\n" +
		repeatNumbered(90, "", "facts.m# = { type = 'bool', else = false }\n")
	for i := range 900 {
		text += fmt.Sprintf("rules.r%d = { if = 'q%d and q%d and not q%d', then.m%d = true }\n", i, 1+random.IntN(200), 1+random.IntN(200), 1+random.IntN(200), 1+i/10)
	}
	for i := range 100 {
		text += fmt.Sprintf("rules.s%d = { if = 'm%d and not m%d and not m%d', then.advice = '%c' }\n", i, 1+random.IntN(90), 1+random.IntN(90), 1+random.IntN(90), 'a'+i%3)
	}
	return text
}

var largeBases = []struct {
	name, toml, expected string
}{
	{"a tautology", buildRedundantBase("always"), "decided: always = yes"},
	{"a redundant question", buildRedundantBase("most"), "asking: most = no or yes; missing " + repeatNumbered(15, " ", "q#")},
	{"ranges", buildRangesBase(), "asking: pass = no or yes; missing x1 x2 x3 x4"},
	{"a table", buildTableBase(), "asking: rate = 0 to 120; missing a b"},
	{"a scorecard", buildScorecardBase(), "asking: pass = no or yes; missing " + repeatNumbered(40, " ", "q#")},
}

func TestLargeBasesHaveExactOutcomes(t *testing.T) {
	for _, test := range largeBases {
		t.Run(test.name, func(t *testing.T) { assertSummary(t, newSession(t, test.toml), test.expected) })
	}
}

// BenchmarkConsultation reports the time from an answer to the next question.
func BenchmarkConsultation(b *testing.B) {
	bases := map[string]string{"a thicket": buildDenseRuleBase()}
	for _, test := range largeBases {
		bases[test.name] = test.toml
	}
	for name, toml := range bases {
		b.Run(name, func(b *testing.B) {
			sess, random := newSession(b, toml), rand.New(rand.NewPCG(1, 2))
			var worst time.Duration
			for b.Loop() {
				startTime := time.Now()
				if next := sess.Outcome().Next; next.Fact == nil {
					sess.Restore(nil, nil)
				} else {
					_ = sess.SetAnswer(next.Path(), value.Int(random.Int64N(int64(min(100, next.Fact.Domain.Count())))))
				}
				worst = max(worst, time.Since(startTime))
			}
			b.ReportMetric(worst.Seconds()*1000, "worst-ms")
		})
	}
}

const ledgerBase = `
goals = ["closing", "shares", "above", "twins", "sound"]
facts.entries = { ask = "?", list_of = "entry" }
facts.closing.formula = "entries[-1].balance"
facts.shares.formula = "count(entries, it.share > 0.5)"
facts.above.formula = "count(entries, it.amount > it.usual)"
facts.twins.formula = "count(entries, it.twin)"
facts.sound.formula = "closing > 0"
[frames.entry.facts]
id = { ask = "?", type = "integer", min = 0, max = 1000000 }
amount = { ask = "?", type = "integer", min = 1, max = 3 }
group.formula = "mod(index, 2)"
balance = { type = "number", formula = "if index = 1 then amount else previous.balance + amount" }
share.formula = "amount / sum(entries, it.amount)"
usual.formula = "mean(where(entries, it.group = group), it.amount)"
twin.formula = "count(entries, it.id = id) > 1"
`

// setLedgerEntries answers ledgerBase with n entries of amount 2. If hasUnknown is true, the first
// entry is unanswered.
func setLedgerEntries(sess *session.Session, n int, hasUnknown bool) {
	records := make([]value.Value, n)
	for i := range records {
		records[i] = value.NewRawList([]value.Value{value.Int(int64(i)), value.Int(2)})
	}
	if hasUnknown {
		records[0] = value.NewRawList(nil)
	}
	sess.Restore([]value.Value{value.NewRawList(records)}, nil)
}

func TestStepsAreLinearInListLength(t *testing.T) {
	for _, hasUnknown := range []bool{false, true} {
		var steps []int
		for _, n := range []int{1500, 6000} {
			sess := newSession(t, ledgerBase)
			setLedgerEntries(sess, n, hasUnknown)
			outcome := sess.Outcome()
			steps = append(steps, sess.Eval.Steps())
			if !outcome.Goals[0].Possible.Intervals.Contains(value.Int(int64(2*n))) || !outcome.Goals[4].IsDecided() {
				t.Errorf("%d entries: formatSummary() = %q, expected closing to allow 2 per entry and sound to be decided", n, formatSummary(sess))
			}
		}
		if steps[1] > 6*steps[0] {
			t.Errorf("hasUnknown=%v: 6,000 entries took %d steps, expected at most 6 times %d", hasUnknown, steps[1], steps[0])
		}
	}
}

func TestLongRecurrence(t *testing.T) {
	sess := newSession(t, ledgerBase)
	setLedgerEntries(sess, 100_000, false)
	requireValid(t, sess.SetGoals([]string{"closing"}))
	assertSummary(t, sess, "decided: closing = 200,000")
}

func BenchmarkLongList(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		for _, hasUnknown := range []bool{false, true} {
			b.Run(fmt.Sprint(n, " gap ", hasUnknown), func(b *testing.B) {
				sess := newSession(b, ledgerBase)
				for b.Loop() {
					setLedgerEntries(sess, n, hasUnknown)
					if slices.Contains(listPaths(sess.Outcome().ListMissing()), "entries[1].amount") != hasUnknown {
						b.Fatal(formatSummary(sess))
					}
				}
			})
		}
	}
}

func TestMembershipTestPerRecordIsLinear(t *testing.T) {
	sess := newSession(t, `goals = ["listed"]
facts.entries.list_of = "entry"
facts.evens.formula = "each([1..3000], 2 * it)"
facts.listed.formula = "count(entries, it.id in evens)"
frames.entry.facts = { id.type = "integer", amount.type = "integer" }`)
	setLedgerEntries(sess, 6000, false)
	if listed := sess.Outcome().Goals[0].Verdict.Value; listed != value.Int(2999) || sess.Eval.Steps() > 50_000 {
		t.Errorf("formatSummary() = %q after %d steps, expected 2,999 within 50,000 steps", formatSummary(sess), sess.Eval.Steps())
	}
}

// Each table is complete without an else, and there are 4^30 combinations.
func TestScorecardOfCompleteTablesIsDecidedEarly(t *testing.T) {
	sess := newSession(t, "goals = ['pass']\nfacts.pass.formula = '"+repeatNumbered(30, " + ", "p#")+" >= 90'\n"+
		repeatNumbered(30, "", "facts.x# = { ask = '?', type = 'integer', min = 0 }\nfacts.b# = { ask = '?', type = 'bool' }\nfacts.p#.type = 'number'\n")+
		repeatNumbered(30, "", "[tables.t#]\nthen = ['p#']\nrows = '''\n| x# | b# | p# |\n| <= 4 | yes | 1 |\n| <= 4 | no | 2 |\n| [5..9] | - | 3 |\n| >= 10 | - | 40 |\n'''\n"))
	for i := range 2 {
		requireValid(t, sess.SetFromFlag(fmt.Sprint("x", i+1), "10"))
	}
	assertSummary(t, sess, "decided: pass = yes")
}

func TestIncompleteTableLeavesGoalUndecided(t *testing.T) {
	sess := newSession(t, "goals = ['pass']\nfacts.pass.formula = 'p > 0'\nfacts.x = { ask = '?', type = 'number' }\nfacts.p.type = 'number'\n"+
		"[tables.t]\nthen = ['p']\nrows = '''\n| x | p |\n| <= 4 | 1 |\n| >= 5 | 2 |\n'''\n")
	if outcome := sess.Outcome(); outcome.Status != session.NeedsAnswer {
		t.Errorf("formatSummary() = %q, expected the status asking", formatSummary(sess))
	}
}

func TestStepsAreLinearInRuleCount(t *testing.T) {
	const rules = 2000
	sess := newSession(t, "goals = ['band']\nfacts.x = { ask = '?', type = 'number' }\nfacts.band = { choices = ['a', 'b', 'c'], else = 'c' }\n"+
		repeatNumbered(rules, "", "rules.a# = { if = 'x < #0', then.band = 'a' }\nrules.b# = { if = 'x < #5', then.band = 'b' }\n"))
	sess.Outcome()
	if sess.Eval.Steps() > 2000*rules {
		t.Errorf("Outcome() took %d steps, expected at most %d", sess.Eval.Steps(), 2000*rules)
	}
	assertSummary(t, sess, "asking: band = a, b or c; missing x")
}
