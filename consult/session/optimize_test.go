package session_test

import (
	"context"
	"strings"
	"testing"
	"testing/fstest"

	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/session"
	"idss/kb"
)

const knapsackBase = `goals = ["worth"]
[facts]
room = { type = "number", ask = "Room?" }
items = { list_of = "item", default = [{ w = 3, v = 4 }, { w = 4, v = 5 }, { w = 5, v = 6 }, { w = 2, v = 3 }] }
worth.formula = "sum(where(items, it.take), it.v)"
weight.formula = "sum(items, if it.take then it.w else 0)"
[frames.item.facts]
w.type = "number"
v.type = "number"
take.type = "bool"
[problems.packing]
method = "enumerate"
vary = ["items.take"]
maximize = "worth"
such_that = ["weight <= room", "count(items, it.take) >= 1"]
`

const fieldAreaBase = `goals = ["area"]
[facts]
x = { type = "number", min = 0, max = 10 }
y = { type = "number", min = 0, max = 10 }
area.formula = "round(x * y, 2)"
[problems.field]
vary = ["x", "y"]
maximize = "x * y"
such_that = ["x + 2 * y = 10"]
`

const routeBase = `goals = ["length"]
[facts]
stops = { list_of = "stop", default = [{ x = 5 }, { x = 0 }, { x = 2 }, { x = 9 }, { x = 1 }] }
length.formula = "sum(stops, it.leg)"
[frames.stop.facts]
x.type = "number"
leg.formula = "if index = 1 then x else abs(x - previous.x)"
[problems.route]
arrange = "stops"
minimize = "length"
`

func newInMemoryRoot(source string) kb.SourceRoot {
	return kb.SourceRoot{FS: fstest.MapFS{"p.toml": {Data: []byte(source)}}, MainFile: "p.toml"}
}

func newUnattendedSession(t *testing.T, source string) *session.Session {
	t.Helper()
	program, err := session.Load(newInMemoryRoot(source))
	if err != nil {
		t.Fatal(err)
	}
	return session.New(program, session.Unattended)
}

func TestSolutionsAreExplained(t *testing.T) {
	for name, test := range map[string]struct {
		source, room, x string
		expected        []string
	}{
		"proved": {source: knapsackBase, room: "9.5", expected: []string{
			"worth is 12", `chosen by solving "packing"`, "optimal, as every candidate was tried (16 in all)", "Met, with 0.5 to spare: weight 9 ≤ room 9.5"}},
		"at a limit":  {source: knapsackBase, room: "2", expected: []string{"worth is 3", "Met, with nothing to spare: weight 2 ≤ room 2"}},
		"infeasible":  {source: knapsackBase, room: "-3", expected: []string{"there is no feasible solution", "fails by 3: weight 0 > room -3", "not met: weight ≤ room and count"}},
		"an equality": {source: fieldAreaBase, expected: []string{"area is 12.5", "best found by genetic algorithm (seed 1,", "Maximised", "Met, to within a millionth: x + 2 × y = 10"}},
		"an override": {source: fieldAreaBase, x: "2", expected: []string{"area is 8", "x is 2, by an override"}},
		"an order":    {source: routeBase, expected: []string{"length is 9", `in the order chosen by solving "route"`, "Minimised: length is 9"}},
		"no items":    {source: strings.Replace(routeBase, "default = [", "default = [] } #", 1), expected: []string{"length is 0"}},
		"all faults":  {source: strings.Replace(fieldAreaBase, `"x * y"`, `"ln(x * y - 200)"`, 1), expected: []string{"no feasible solution was found", "is undefined"}},
	} {
		t.Run(name, func(t *testing.T) {
			sess, printer := newUnattendedSession(t, test.source), i18n.Printer{}
			if test.room != "" && sess.SetFromFlag("room", test.room) != nil || test.x != "" && sess.SetOverride("x", test.x) != nil {
				t.Fatalf("setting room=%q and x=%q failed, expected no error", test.room, test.x)
			}
			roots := explain.ExplainGoals(printer, sess)
			explain.ExpandTrees(printer, roots)
			actual := explain.FormatTrees(roots) + explain.ExplainUndecided(printer, sess, sess.Outcome().Goals[0])
			for _, expected := range test.expected {
				if !strings.Contains(actual, expected) {
					t.Errorf("explanation =\n%s\nexpected it to contain %q", actual, expected)
				}
			}
		})
	}
}

// Two cans of radius (250 ÷ π)^⅓ hold 1,000 with the least metal, which is 697.47.
func TestOptimizerSatisfiesNonlinearEquality(t *testing.T) {
	const cans = `goals = ["metal"]
[facts]
r = { type = "number", min = 0.1, max = 20 }
h = { type = "number", min = 0.1, max = 40 }
n = { type = "integer", min = 1, max = 12 }
area.formula = "n * 2 * pi * r * (r + h)"
metal.formula = "floor(area)"
[problems.cans]
vary = ["r", "h", "n"]
minimize = "area"
such_that = ["n * pi * r^2 * h = 1000", "n >= 2"]
`
	for _, settings := range []string{"seed = 1", "seed = 2", "seed = 3", "evaluations = 1_000_000_000\nstagnation = 50"} {
		actual := explain.FormatTrees(explain.ExplainGoals(i18n.Printer{}, newUnattendedSession(t, cans+settings)))
		if !strings.Contains(actual, "metal is 697 ") {
			t.Errorf("%s: explanation =\n%s\nexpected metal to be 697", settings, actual)
		}
	}
}

func TestProblemAsksForInputsBeforeRunning(t *testing.T) {
	sess := newUnattendedSession(t, knapsackBase)
	sess.DeferJobs = true
	next := sess.Outcome().Next
	if next.Fact == nil || next.Path() != "room" {
		t.Fatalf("Outcome() has status %s, expected the question room", sess.Outcome().Status)
	}
	if why := explain.ExplainQuestion(i18n.Printer{}, sess, next); why[0] != "room goes into packing, and so into worth." {
		t.Errorf("ExplainQuestion(room) = %q, expected the path through packing to worth", why)
	}
	for room, expected := range map[string]float64{"9": 12, "5": 7} {
		if sess.SetFromFlag("room", room) != nil || sess.Outcome().Status != session.Running {
			t.Fatalf("room=%s: Status = %s, expected running", room, sess.Outcome().Status)
		}
		run, err := sess.StartJob(context.Background(), sess.Outcome().PendingJob, nil)
		if err != nil {
			t.Fatal(err)
		}
		sess.FinishJob("packing", run, job.RunToCompletion(t.Context(), run))
		if actual := sess.Outcome().Goals[0].Verdict.Value.Float64(); actual != expected {
			t.Errorf("room=%s: worth = %v, expected %v", room, actual, expected)
		}
	}
}

func TestProblemDiagnosticsHavePositions(t *testing.T) {
	for expected, source := range map[string]string{
		`p.toml:7:10: "x" needs a "min" and a "max"`:   strings.Replace(fieldAreaBase, ", max = 10", "", 1) + `method = "genetic"`,
		`p.toml:10:13: crossover "pmx" does not match`: fieldAreaBase + `crossover = "pmx"`,
		`p.toml:10:6: "pc" must be`:                    fieldAreaBase + "pc = 2",
		`did you mean "roulette"?`:                     fieldAreaBase + `selection = "roulete"`,
	} {
		if _, err := session.Load(newInMemoryRoot(source)); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("Load() = %v, expected an error containing %s", err, expected)
		}
	}
}

// Each record reads the others through previous, and the objective reads only the record named
// Mill.
func TestPermutationProblemAsksForEveryPredecessorInput(t *testing.T) {
	sess := newSession(t, `goals = ['last', 'mill']
facts.stops = { list_of = 'stop', ask = '?' }
facts.last.formula = 'stops[-1].arrival'
facts.mill.formula = 'sum(where(stops, it.name = "Mill"), it.arrival)'
frames.stop.facts.name = { type = 'text', ask = '?' }
frames.stop.facts.stay = { type = 'number', ask = '?', min = 0 }
frames.stop.facts.arrival = { type = 'number', formula = 'if index = 1 then 0 else previous.arrival + previous.stay' }
problems.round = { arrange = 'stops', maximize = 'mill', method = 'enumerate' }`)
	requireValid(t, sess.SetFromFlag("stops", `[{"name": "Inn"}, {"name": "Farm", "stay": 2}, {"name": "Mill", "stay": 9}]`))
	if next := sess.Outcome().Next; next.Fact == nil || next.Path() != "stops[1].stay" {
		t.Fatalf("formatSummary() = %q, expected the question stops[1].stay", formatSummary(sess))
	}
	requireValid(t, sess.SetFromFlag("stops[1].stay", "5"))
	assertSummary(t, sess, "decided: last = 7; mill = 7")
}
