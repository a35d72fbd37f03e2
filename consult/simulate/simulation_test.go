package simulate_test

import (
	"bytes"
	"encoding/json"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"idss/consult/i18n"
	_ "idss/consult/job/builtin"
	"idss/consult/session"
	"idss/consult/simulate"
	"idss/kb"
)

// A report is the decoded output of Simulation.BuildJSON.
type report struct {
	Goals       map[string]goalReport
	Sensitivity []struct {
		Fact  string
		Swing float64
	}
}

type goalReport struct {
	Mean, Stdev, Min, Max, P5, P50, P95 float64
	Probabilities                       map[string]float64
	ErrorCount                          int `json:"error_count"`
	UndecidedCount                      int `json:"undecided_count"`
	Missing                             []string
	Errors                              []struct{ Message string }
}

func loadSession(toml string) (*session.Session, error) {
	program, err := session.Load(kb.SourceRoot{FS: fstest.MapFS{"base.toml": {Data: []byte(toml)}}, MainFile: "base.toml"})
	if err != nil {
		return nil, err
	}
	return session.New(program, session.Unattended), nil
}

func newSession(t *testing.T, toml string) *session.Session {
	t.Helper()
	sess, err := loadSession(toml)
	requireNoError(t, err)
	return sess
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("unexpected error: %v", err)
	}
}

// simulateToJSON completes a simulation in batches of batchSize trials.
func simulateToJSON(t *testing.T, sess *session.Session, settings simulate.Settings, batchSize int) []byte {
	t.Helper()
	simulation, err := simulate.New(t.Context(), sess, settings)
	requireNoError(t, err)
	for !simulation.IsComplete() {
		requireNoError(t, simulation.Advance(batchSize))
	}
	_, err = simulation.BuildView(i18n.Printer{})
	requireNoError(t, err)
	object, err := simulation.BuildJSON(i18n.Printer{})
	requireNoError(t, err)
	var buffer bytes.Buffer
	requireNoError(t, session.WriteJSON(&buffer, object))
	return buffer.Bytes()
}

func simulateSession(t *testing.T, sess *session.Session, settings simulate.Settings) (result report) {
	t.Helper()
	requireNoError(t, json.Unmarshal(simulateToJSON(t, sess, settings, settings.TrialCount), &result))
	return result
}

func simulateBase(t *testing.T, toml string) report {
	t.Helper()
	return simulateSession(t, newSession(t, toml), simulate.NewSettings())
}

func assertNear(t *testing.T, name string, actual, expected, tolerance float64) {
	t.Helper()
	if !(math.Abs(actual-expected) <= tolerance) {
		t.Errorf("%s = %v, expected %v ± %v", name, actual, expected, tolerance)
	}
}

func TestDistributionsHaveTheirMoments(t *testing.T) {
	for _, test := range []struct {
		keys        string
		mean, stdev float64
	}{
		{`type = "number", distribution = "uniform(2, 8)"`, 5, math.Sqrt(3)},
		{`type = "number", distribution = "triangular(0, 3, 12)"`, 5, math.Sqrt(6.5)},
		{`type = "number", distribution = "pert(0, 3, 12)"`, 4, math.Sqrt(32.0 / 7)},
		{`type = "number", distribution = "normal(-10, 2)"`, -10, 2},
		{`type = "number", distribution = "lognormal(100, 30)"`, 100, 30},
		{`type = "number", distribution = "categorical(0: 70%, 10: 0.3)"`, 3, math.Sqrt(21)},
		{`type = "integer", distribution = "uniform(1, 6)"`, 3.5, math.Sqrt(35.0 / 12)},
		{`type = "number", min = 0, distribution = "normal(0, 1)"`, math.Sqrt(2 / math.Pi), math.Sqrt(1 - 2/math.Pi)},
		{`type = "number", min = 3, distribution = "normal(0, 1)"`, 3.2831, 0.2656},
		{`type = "number", unit = "万元", distribution = "normal(500万, 20万)"`, 500, 20},
		{`type = "number", unit = "%", distribution = "normal(5%, 1%)"`, 0.05, 0.01},
		{`type = "number", default = 10, distribution = "uniform(0.5 * x, 1.5 * x)"`, 10, 10 / math.Sqrt(12)},
		{`type = "number", distribution = "normal(0.1, 0)"`, 0.1, 0},
	} {
		goal := simulateBase(t, "goals = ['x']\nfacts.x = {"+test.keys+"}").Goals["x"]
		assertNear(t, test.keys+": mean", goal.Mean, test.mean, 0.04*test.stdev)
		assertNear(t, test.keys+": stdev", goal.Stdev, test.stdev, 0.04*test.stdev)
	}
}

func TestImpossibleDistributionsNameTheArgument(t *testing.T) {
	for keys, expected := range map[string]string{
		`type = "number", distribution = "normal(1, -2)"`:                     "sd (-2) must not be negative",
		`type = "number", distribution = "triangular(5, 1, 9)"`:               "min (5) must not exceed mode (1)",
		`type = "number", distribution = "pert(1, 12, 9)"`:                    "mode (12) must not exceed max (9)",
		`type = "number", distribution = "lognormal(0, 1)"`:                   "mean of a lognormal distribution (0)",
		`type = "number", distribution = "normal(1,000, 50)"`:                 "expected normal(mean, sd)",
		`type = "number", distribution = "normal(1,000)"`:                     "expected normal(mean, sd)",
		`type = "number", distribution = "normal(y, 1)"`:                      `the argument mean, "y"`,
		`type = "number", distribution = "nromal(0, 1)"`:                      `did you mean "normal"`,
		`type = "number", distribution = "normal(6000, 10%)"`:                 "write 10% * x",
		`type = "number", unit = "%", distribution = "normal(10%, 1)"`:        "1% or 100%",
		`type = "number", unit = "万元", distribution = "uniform(x - 100万, x)"`: "in the fact's unit",
		`type = "number", distribution = "10"`:                                "isn't a distribution",
		`type = "number", max = 5, distribution = "uniform(6, 7)"`:            "practically no values",
		`type = "integer", distribution = "uniform(0.2, 0.8)"`:                "practically no values",
		`type = "number", unit = "%", distribution = "normal(5, 1)"`:          "5% or 500%",
		`choices = ["a", "b"], distribution = "normal(0, 1)"`:                 "use categorical",
		`choices = ["a", "b"], distribution = "categorical(a: 0.7)"`:          "add up to 0.7",
		`choices = ["a", "b"], distribution = "categorical(a:.5, a:.5)"`:      `"a" is repeated`,
		`formula = "1", distribution = "normal(0, 1)"`:                        "only a question",
	} {
		_, err := loadSession("goals = ['x']\nfacts.x = {" + keys + "}")
		if err == nil || !strings.Contains(err.Error(), expected) || !strings.Contains(err.Error(), "base.toml:2:") {
			t.Errorf("loading %s returned %v, expected an error on line 2 with %q", keys, err, expected)
		}
	}
}

const linearBase = `
goals = ["is_loss", "total", "root"]
[facts]
a = { type = "number", distribution = "uniform(0, 10)" }
b = { type = "number", distribution = "normal(0, 1)" }
c = { type = "number", distribution = "pert(0, 1, 5)" }
total.formula = "a + 10 * b + 0 * c"
is_loss.formula = "b < -1"
root.formula = "sqrt(b)"
`

func TestResultIsIndependentOfCoresAndBatches(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	settings := simulate.NewSettings()
	expected := simulateToJSON(t, newSession(t, linearBase), settings, settings.TrialCount)
	runtime.GOMAXPROCS(5)
	if actual := simulateToJSON(t, newSession(t, linearBase), settings, 337); !bytes.Equal(actual, expected) {
		t.Errorf("5 workers gave %s, expected %s", actual, expected)
	}
	settings.Seed++
	if other := simulateSession(t, newSession(t, linearBase), settings); other.Goals["total"].Mean == simulateBase(t, linearBase).Goals["total"].Mean {
		t.Errorf("two seeds gave the mean %v, expected different means", other.Goals["total"].Mean)
	}
}

func TestProbabilitiesSwingsAndErrors(t *testing.T) {
	result := simulateBase(t, linearBase)
	assertNear(t, "P(is_loss)", result.Goals["is_loss"].Probabilities["true"], 0.1587, 0.012)
	for i, expected := range []float64{20 * 1.644853627, 9, 0} {
		assertNear(t, "the swing of "+result.Sensitivity[i].Fact, result.Sensitivity[i].Swing, expected, 1e-3)
	}
	root := result.Goals["root"]
	assertNear(t, "the errors of root", float64(root.ErrorCount), 5000, 200)
	if len(root.Errors) != 1 || !strings.Contains(root.Errors[0].Message, "undefined") {
		t.Errorf("root has the errors %v, expected one that says undefined", root.Errors)
	}
}

func TestSwingFindsSymmetricEffect(t *testing.T) {
	result := simulateBase(t, `goals = ["y"]
facts.x = { type = "number", distribution = "uniform(-10, 10)" }
facts.y.formula = "x ^ 2"`)
	assertNear(t, "the swing of x", result.Sensitivity[0].Swing, 81, 1e-6)
}

func TestParametersAndBoundsFollowOtherDraws(t *testing.T) {
	result := simulateBase(t, `
goals = ["residual", "margin", "last"]
[facts]
demand = { type = "number", distribution = "normal(100 - 5 * price, 1)" }
deposit = { type = "number", max = "=price", distribution = "uniform(0, 10)" }
price = { type = "number", distribution = "uniform(1, 10)" }
residual.formula = "demand + 5 * price"
margin.formula = "price - deposit"
days = { list_of = "day", length = 4 }
last.formula = "days[4].level"
[frames.day.facts]
level = { type = "number", distribution = "normal(if index = 1 then 0 else previous.level, 1)" }`)
	assertNear(t, "the stdev of residual", result.Goals["residual"].Stdev, 1, 0.04)
	assertNear(t, "the mean of margin", result.Goals["margin"].Mean, 2.75, 0.08)
	assertNear(t, "the errors of margin", float64(result.Goals["margin"].ErrorCount), 0, 0)
	assertNear(t, "the stdev of a walk of 4 steps", result.Goals["last"].Stdev, 2, 0.08)
}

func TestGuardsDefaultsAndVariantsFollowOtherDraws(t *testing.T) {
	goals := simulateBase(t, `
goals = ["charge", "follower", "cost"]
[facts]
is_late = { default = false, distribution = "categorical(true: 0.5, false: 0.5)" }
fee = { when = "is_late", default = 100, distribution = "uniform(0.5 * fee, 3 * fee)" }
charge.formula = "if is_late then fee else 0"
leader = { default = 10, distribution = "uniform(100, 101)" }
follower = { type = "number", default = "=leader", distribution = "uniform(0.9 * follower, 1.1 * follower)" }
item = { type = "item", default = {} }
cost.formula = "item.price"
[frames.item]
facts.price = { type = "number", distribution = "uniform(0, 2)" }
[frames.late_item]
is_a = "item"
when = "is_late"
facts.price.distribution = "uniform(998, 1000)"`).Goals
	assertNear(t, "the mean charge", goals["charge"].Mean, 87.5, 4)
	assertNear(t, "the mean of follower", goals["follower"].Mean, 100.5, 0.3)
	assertNear(t, "the mean cost", goals["cost"].Mean, 500, 20)
}

func TestUnsupportedDependenciesAreErrors(t *testing.T) {
	for facts, expected := range map[string]string{
		`facts.y = { default = 1, distribution = "normal(z, 1)" }
		facts.z = { default = 1, distribution = "normal(y, 1)" }`: "depends on it in turn",
		`facts.n = { type = "integer", default = 1, distribution = "uniform(1, 3)" }
		facts.items = { list_of = "item", length = "=n" }
		facts.y.formula = "sum(items, it.x)"
		frames.item.facts.x = { default = 1, distribution = "uniform(0, 1)" }`: "their number can't vary",
	} {
		_, err := simulate.New(t.Context(), newSession(t, "goals = ['y']\n"+facts), simulate.NewSettings())
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("New() of %s returned %v, expected an error with %q", facts, err, expected)
		}
	}
}

func TestEachRecordIsDrawnSeparately(t *testing.T) {
	result := simulateBase(t, `
goals = ["loss"]
[facts]
loans = { list_of = "loan", default = [{ balance = 30 }, { balance = 40 }] }
loss.formula = "sum(loans, if it.defaults then it.balance else 0)"
[frames.loan.facts]
balance.type = "number"
defaults = { type = "bool", distribution = "categorical(true: 0.5, false: 0.5)" }`)
	assertNear(t, "the mean loss", result.Goals["loss"].Mean, 35, 1)
	assertNear(t, "the stdev of loss", result.Goals["loss"].Stdev, 25, 1)
}

func TestUndecidedAndInvalidTrialsAreCounted(t *testing.T) {
	goal := simulateBase(t, `
goals = ["y"]
[facts]
x = { type = "number", distribution = "uniform(0, 10)" }
bonus.type = "number"
y.formula = "if x > 8 then bonus else 0"`).Goals["y"]
	assertNear(t, "the undecided trials", float64(goal.UndecidedCount), 2000, 160)
	if !slices.Equal(goal.Missing, []string{"bonus"}) {
		t.Errorf("missing = %v, expected [bonus]", goal.Missing)
	}

	sess := newSession(t, `
goals = ["y"]
[facts]
price = { type = "number", distribution = "uniform(0, 10)" }
deposit = { type = "number", max = "=price" }
y.formula = "price - deposit"`)
	if validationErr := sess.SetFromFlag("deposit", "3"); validationErr != nil {
		t.Fatal(validationErr)
	}
	goal = simulateSession(t, sess, simulate.NewSettings()).Goals["y"]
	assertNear(t, "the trials with a deposit above the price", float64(goal.ErrorCount), 3000, 180)
}

func TestPreferGivenAnswerFixesOnlyAnIndependentDistribution(t *testing.T) {
	sess := newSession(t, `
goals = ["a", "b"]
[facts]
a = { type = "number", distribution = "uniform(0, 10)" }
b = { type = "number", distribution = "uniform(b - 1, b + 1)" }`)
	settings := simulate.NewSettings()
	for _, path := range []string{"a", "b"} {
		if validationErr := sess.SetFromFlag(path, "50"); validationErr != nil {
			t.Fatal(validationErr)
		}
		settings.PreferGivenAnswer(sess, path)
	}
	goals := simulateSession(t, sess, settings).Goals
	assertNear(t, "the least a", goals["a"].Min, 50, 0)
	assertNear(t, "the least b", goals["b"].Min, 49, 0.01)
}

func TestOptimizationRunsInEachTrial(t *testing.T) {
	settings := simulate.NewSettings()
	settings.TrialCount = 40
	goal := simulateSession(t, newSession(t, `
goals = ["gap"]
[facts]
capacity = { type = "number", distribution = "uniform(10, 20)" }
output = { type = "number", min = 0, max = 100 }
gap.formula = "capacity - 2 * output"
[problems.plan]
vary = ["output"]
maximize = "output"
such_that = ["2 * output <= capacity"]`), settings).Goals["gap"]
	assertNear(t, "the greatest gap", max(goal.Max, -goal.Min), 0, 1e-9)
	assertNear(t, "the trials without a value", float64(goal.ErrorCount+goal.UndecidedCount), 0, 0)
}

func TestVectorizedTrialsMatchScalarTrials(t *testing.T) {
	const base = `
goals = ["profit", "band", "root"]
[facts]
price = { type = "number", distribution = "normal(20, 4)" }
volume = { type = "integer", distribution = "uniform(0, 1000)" }
bonus.type = "number"
profit.formula = "round(volume * (price - 15), 2) + (if volume > 950 then bonus else 0)"
band = { choices = ["loss", "gain"], formula = "if price < 15 then 'loss' else 'gain'" }
root.formula = "sqrt(price - 14)"
`
	// A bound that is a formula rules out vectorized evaluation.
	const unusedBoundedQuestion = `deposit = { type = "number", max = "=price" }`
	settings := simulate.NewSettings()
	actual := simulateToJSON(t, newSession(t, base), settings, settings.TrialCount)
	expected := simulateToJSON(t, newSession(t, base+unusedBoundedQuestion), settings, settings.TrialCount)
	if !bytes.Equal(actual, expected) {
		t.Errorf("vectorized trials gave %s, expected %s", actual, expected)
	}
}

func TestDrawsAreExact(t *testing.T) {
	for _, distribution := range []string{"uniform(2000, 6000)", "lognormal(0.001, 100)", "normal(1e15, 1)", "normal(0, 1e-200)"} {
		result := simulateBase(t, `
goals = ["holds"]
[facts]
income = { type = "number", min = 0, distribution = "`+distribution+`" }
payment.formula = "min(1500, income * 35%)"
holds.formula = "payment / income <= 35% and round(income * 1.005 / income, 2) = 1.01 and income != 4000"`)
		assertNear(t, "P(holds) under "+distribution, result.Goals["holds"].Probabilities["true"], 1, 0)
	}
}

func TestRoundedDrawsKeepBoundsAndTails(t *testing.T) {
	result := simulateBase(t, `
goals = ["x", "logarithm"]
[facts]
x = { type = "number", min = 1000000.00000001, max = 1000000.00000004, distribution = "uniform(1000000, 1000000.00000005)" }
y = { type = "number", distribution = "lognormal(1, 1e10)" }
logarithm.formula = "ln(y)"`)
	if x := result.Goals["x"]; x.Min < 1000000.00000001 || x.Max > 1000000.00000004 || x.ErrorCount > 0 {
		t.Errorf("x = %+v, expected values within its bounds", x)
	}
	assertNear(t, "the mean of ln(y)", result.Goals["logarithm"].Mean, -math.Log(1e10), 0.3)
	assertNear(t, "the deviation of ln(y)", result.Goals["logarithm"].Stdev, math.Sqrt(math.Log(1e20)), 0.2)
}
