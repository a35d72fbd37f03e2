package optimization_test

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"idss/consult/i18n"
	"idss/consult/job"
	_ "idss/consult/job/builtin"
	"idss/consult/job/optimization"
	"idss/consult/live"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/figure"
	"idss/kb/value"
)

// The bases of the local search tests. Each has a problem called "p".
const (
	localCurveBase = `goals = ["height"]
facts.x = { type = "number", min = -1, max = 2 }
facts.height.formula = "x * sin(10 * pi * x) + 2"
problems.p = { vary = ["x"], maximize = "height", bits = 10 }`
	localMapBase = `goals = ["cost"]
facts.x = { type = "number", min = -3, max = 3, label = "East" }
facts.y = { type = "number", min = -3, max = 3, label = "North" }
facts.cost.formula = "x * x + y * y"
problems.p = { vary = ["x", "y"], minimize = "cost", such_that = ["x + y <= 3"], bits = 5 }`
	localRecordsBase = `goals = ["worth"]
facts.items = { list_of = "item", default = [
  { name = "water", kg = 3 }, { name = "stove", kg = 4 }, { name = "tent\u001b[2J", kg = 5 },
  { name = "一个名字非常非常非常非常非常非常非常非常非常非常非常非常非常非常非常非常非常长的物品", kg = 2 },
] }
facts.worth.formula = "sum(where(items, it.take), it.kg) / count(where(items, it.take))"
frames.item.facts = { name.type = "text", kg.type = "number", take.type = "bool" }
problems.p = { vary = ["items.take"], maximize = "worth", such_that = ["sum(where(items, it.take), it.kg) <= 9"] }`
	localOrderBase = `goals = ["wait"]
facts.tasks = { list_of = "task", default = [
  { name = "A", hours = 3 }, { name = "B", hours = 1 }, { name = "C", hours = 4 }, { name = "D", hours = 2 }, { name = "E", hours = 6 },
] }
facts.wait.formula = "sum(tasks, it.cost)"
frames.task.facts = { name.type = "text", hours.type = "number", cost.formula = "index * hours" }
problems.p = { arrange = "tasks", minimize = "wait" }`
	localSingletonBase = `goals = ["x"]
facts.x = { type = "number", min = 1, max = 1 }
problems.p = { vary = ["x"], maximize = "x" }`
)

// startLocalRun starts the problem "p" of source. options alternates names and values.
func startLocalRun(tb testing.TB, source string, options ...string) (*session.Session, *live.Run) {
	tb.Helper()
	program, err := session.Load(kb.SourceRoot{MainFile: "a.toml", FS: kb.NewMemoryFS(map[string][]byte{"a.toml": []byte(source)})})
	if err != nil {
		tb.Fatal(err)
	}
	sess := session.New(program, session.Unattended)
	sess.DeferJobs = true
	var parsed []job.Option
	for i := 0; i < len(options); i += 2 {
		parsed = append(parsed, job.Option{Name: options[i], Text: options[i+1]})
	}
	run, err := live.Start(sess, "p", parsed)
	if err != nil {
		tb.Fatal(err)
	}
	return sess, run
}

func takeLocalSteps(tb testing.TB, run *live.Run, stepCount int, isTraced bool) *live.Snapshot {
	tb.Helper()
	snapshot := run.RunBatch(tb.Context(), live.Batch{StepCount: stepCount, Timeout: time.Hour, IsTraced: isTraced})
	if snapshot.Err != nil {
		tb.Fatal(snapshot.Err)
	}
	return &snapshot
}

// listLocalPhases returns the view of each phase of snapshot.
func listLocalPhases(snapshot *live.Snapshot, lang value.Lang) []view.Run {
	phases := []view.Run{snapshot.BuildView(i18n.Printer{Lang: lang}, 0)}
	for i := 1; i < len(phases[0].PhaseNames); i++ {
		phases = append(phases, snapshot.BuildView(i18n.Printer{Lang: lang}, i))
	}
	return phases
}

func findLocalContent[T view.Content](t *testing.T, phase view.Run) (content T) {
	t.Helper()
	for _, pane := range phase.Panes {
		if found, ok := pane.BuildContent(40).(T); ok {
			return found
		}
	}
	t.Fatalf("panes = %v, expected one with a %T", phase.Panes, content)
	return content
}

func findLocalPoint(t *testing.T, phase view.Run, layerName string) figure.Point {
	t.Helper()
	for _, layer := range findLocalContent[view.Scatter](t, phase).Layers {
		if layer.Name == layerName && len(layer.Points) == 1 {
			return layer.Points[0]
		}
	}
	t.Fatalf("phase %q has no layer %q, expected one with a single point", phase.Caption, layerName)
	return figure.Point{}
}

// checkLocalCaptions builds every pane of snapshot, and checks that each caption fits two lines.
func checkLocalCaptions(t *testing.T, snapshot *live.Snapshot) {
	const maxCaptionWidth = 2*78 - 8 // allows for a word that moves to the second line
	t.Helper()
	for _, phase := range append(listLocalPhases(snapshot, value.English), listLocalPhases(snapshot, value.Chinese)...) {
		for _, pane := range phase.Panes {
			pane.BuildContent(40)
		}
		if caption := phase.Caption; caption == "" || ansi.StringWidth(caption) > maxCaptionWidth || strings.Contains(caption, "%!") || strings.Contains(caption, "\x1b") {
			t.Fatalf("Caption = %q, expected one or two lines of plain text", caption)
		}
	}
}

func formatLocalOutcome(sess *session.Session, run *live.Run) string {
	live.StoreResult(sess, "p", run, nil)
	ref, _ := sess.FindFact("p")
	stored, err := optimization.Kind.Codec.Encode(ref.Fact, ref.Result())
	return fmt.Sprintf("%s %v\n%s", stored, err, run.CopyHistory().FormatCSV())
}

func TestWatchingKeepsTheResultOfLocalSearchAndEnumeration(t *testing.T) {
	for _, source := range []string{localCurveBase, localMapBase, localRecordsBase, localOrderBase, localSingletonBase} {
		for _, method := range []string{"anneal", "climb", "enumerate"} {
			options := []string{"method", method, "evaluations", "600", "restart", "1", "keep", "2"}
			sess, run := startLocalRun(t, source, options...)
			takeLocalSteps(t, run, math.MaxInt32, false)
			expected := formatLocalOutcome(sess, run)

			sess, run = startLocalRun(t, source, options...)
			snapshot := takeLocalSteps(t, run, 0, false)
			for i := 1; !snapshot.IsOver(); i++ {
				checkLocalCaptions(t, snapshot)
				snapshot = takeLocalSteps(t, run, 1, i%90 != 0)
			}
			checkLocalCaptions(t, snapshot)
			if actual := formatLocalOutcome(sess, run); actual != expected {
				t.Errorf("watched %s of %s = %s, expected %s", method, source, actual, expected)
			}
		}
	}
}

var drawCaptionPattern = regexp.MustCompile(`exp\(−([^/]+)/([\d.]+)\) = (\S+)\. The random draw u = (\S+) is (not )?below p`)

func TestAnnealingShowsTheNumbersOfEachMove(t *testing.T) {
	_, run := startLocalRun(t, localCurveBase, "method", "anneal", "population", "1", "temperature", "0.5", "cooling", "1")
	current := findLocalPoint(t, listLocalPhases(takeLocalSteps(t, run, 0, false), value.English)[0], "current")
	drawCount := 0
	for moveNumber := 1; moveNumber <= 100; moveNumber++ {
		phases := listLocalPhases(takeLocalSteps(t, run, 1, true), value.English)
		from, proposal := findLocalPoint(t, phases[0], "current"), findLocalPoint(t, phases[0], "proposal")
		height := proposal.X*math.Sin(10*math.Pi*proposal.X) + 2
		if from != current || math.Abs(proposal.Y-height) > 1e-9 || !strings.HasPrefix(phases[0].Caption, fmt.Sprintf("Move %d: ", moveNumber)) {
			t.Fatalf("%q goes from %v to %v, expected move %d from %v to a height of %v", phases[0].Caption, from, proposal, moveNumber, current, height)
		}
		test, probability := findLocalContent[view.AcceptanceTest](t, phases[1]), min(1, math.Exp((proposal.Y-from.Y)/0.5))
		if probability == 1 || test.Draw < probability {
			current = proposal
		}
		if actual := findLocalPoint(t, phases[1], "current"); actual != current || test.Probability != probability {
			t.Fatalf("%q leads to %v with p = %v, expected %v with p = %v", phases[1].Caption, actual, test.Probability, current, probability)
		}
		if probability < 1 {
			drawCount++
			checkDrawCaption(t, phases[1].Caption, []float64{from.Y - proposal.Y, 0.5, probability, test.Draw})
		}
	}
	if drawCount < 20 {
		t.Errorf("worse moves = %d, expected at least 20", drawCount)
	}
}

// checkDrawCaption compares the numbers of caption with expected: Δ, T, p and u.
func checkDrawCaption(t *testing.T, caption string, expected []float64) {
	t.Helper()
	match := drawCaptionPattern.FindStringSubmatch(caption)
	if match == nil || (match[5] == "") != (expected[3] < expected[2]) {
		t.Fatalf("Caption = %q, expected the test of Δ, T, p, u = %v", caption, expected)
	}
	for i, number := range expected {
		if actual, _ := strconv.ParseFloat(match[i+1], 64); math.Abs(actual-number) > 0.005*number {
			t.Errorf("number %d of %q = %v, expected %v", i+1, caption, actual, number)
		}
	}
}

func TestObjectiveMapIsLabeledAndBlankWhereInfeasible(t *testing.T) {
	_, run := startLocalRun(t, localMapBase, "method", "climb")
	snapshot := takeLocalSteps(t, run, 0, false)
	scatter := findLocalContent[view.Scatter](t, listLocalPhases(snapshot, value.English)[0])
	if scatter.X.Title != "East" || scatter.Y.Title != "North" || snapshot.Work() != 0 {
		t.Errorf("axes = %v, %v after %d evaluations, expected East and North after 0", scatter.X, scatter.Y, snapshot.Work())
	}
	center, corner, infeasible := scatter.Heat(figure.Point{}), scatter.Heat(figure.Point{X: -3, Y: 3}), scatter.Heat(figure.Point{X: 2, Y: 2})
	if !(center < 0.01 && corner > 0.99 && math.IsNaN(infeasible)) {
		t.Errorf("Heat at (0, 0), (-3, 3), (2, 2) = %v, %v, %v, expected about 0, about 1 and NaN", center, corner, infeasible)
	}
}

func TestEnumerationShowsOneCandidateAtATime(t *testing.T) {
	_, run := startLocalRun(t, localRecordsBase, "method", "enumerate")
	for i, expected := range []string{
		"Enumeration evaluates the candidates in turn (16 in all), and keeps the best feasible one.",
		"Candidate 1 of 16: take = none. Its objective has no value.",
		"Candidate 2 of 16: take = water. worth is 3, the best so far.",
		"Candidate 3 of 16: take = stove. worth is 4, the best so far.",
		"Candidate 4 of 16: take = water, stove. worth is 3.5, and the best stays 4.",
	} {
		if actual := listLocalPhases(takeLocalSteps(t, run, min(i, 1), true), value.English)[0].Caption; actual != expected {
			t.Errorf("Caption after %d steps = %q, expected %q", i, actual, expected)
		}
	}
}

// applyOrderChange returns order, a sequence of one-letter names, after the change that text
// describes.
func applyOrderChange(order []string, text string) []string {
	order = slices.Clone(order)
	names, words := regexp.MustCompile(`[A-E]`).FindAllString(text, -1), strings.Fields(text)
	var indexes []int
	for _, name := range names {
		indexes = append(indexes, slices.Index(order, name))
	}
	switch words[0] {
	case "swap":
		order[indexes[0]], order[indexes[1]] = names[1], names[0]
	case "reverse":
		slices.Reverse(order[indexes[0] : indexes[1]+1])
	case "put":
		position, _ := strconv.Atoi(words[len(words)-1])
		order = slices.Insert(slices.Delete(order, indexes[0], indexes[0]+1), position-1, names[0])
	case "reorder":
		copy(order[slices.Min(indexes):], names)
	}
	return order
}

func TestNamedChangesOfAnOrderGiveTheLoggedObjective(t *testing.T) {
	hours := map[string]int{"A": 3, "B": 1, "C": 4, "D": 2, "E": 6}
	_, run := startLocalRun(t, localOrderBase, "method", "anneal", "population", "1")
	takeLocalSteps(t, run, 0, false)
	var log view.TrialLog
	for range 4 {
		log = findLocalContent[view.TrialLog](t, listLocalPhases(takeLocalSteps(t, run, 1, false), value.English)[0])
	}
	order := strings.Split(log.Rows[127][view.TrialValuesColumn], " → ")
	for _, row := range slices.Backward(log.Rows[:127]) {
		proposal, wait := applyOrderChange(order, row[view.TrialValuesColumn]), 0
		for i, name := range proposal {
			wait += (i + 1) * hours[name]
		}
		if actual := row[view.TrialValuesColumn+1]; actual != strconv.Itoa(wait) {
			t.Fatalf("objective of %q from %v = %s, expected %d", row, order, actual, wait)
		}
		if strings.HasPrefix(row[view.TrialOutcomeColumn], "✓") {
			order = proposal
		}
	}
}

func BenchmarkAnnealingCapture(b *testing.B) {
	_, run := startLocalRun(b, localOrderBase, "method", "anneal", "evaluations", "1000000000")
	for b.Loop() {
		takeLocalSteps(b, run, 1, false)
	}
}
