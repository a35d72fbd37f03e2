package optimization_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"idss/consult/job"
	"idss/consult/job/optimization"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/method/linear"
	"idss/kb/value"
)

// randomProblemTemplate has a variable of each kind, and takes an objective and constraints.
const randomProblemTemplate = `goals = ["p"]
[facts]
x = { type = "integer", min = 0, max = 4 }
y = { type = "integer", min = -2, max = 2 }
open.type = "bool"
size.choices = ["small", "medium", "large"]
packs.choices = [2, 5, 6]
items = { list_of = "item", default = [{ kg = 3 }, { kg = 4.5 }] }
capped = { formula = "x + y", max = 5 }
fee = { type = "number", else = 1 }
[frames.item.facts]
kg.type = "number"
take.type = "bool"
[functions.doubled]
args = ["n"]
formula = "2 * n"
[tables.fees]
then = ["fee"]
rows = """
| size   | open | fee    |
| small  | yes  | 7      |
| medium | -    | =x / 2 |
"""
[problems.p]
vary = ["x", "y", "open", "size", "packs", "items.take"]
%s = "%s"
such_that = ["%s"]
`

var (
	randomNumbers = []string{
		"x", "y", "packs", "fee", "capped", "doubled(x - y)", "sum(where(items, it.take), it.kg)", "count(items, it.take and not open)",
		"(if open then x else y)", "(if size >= medium or items[1].take then 3 else packs)", "max(x, packs)", "min(y, 1)", "abs(y - 1)",
	}
	randomConditions = []string{
		"%s <= %s", "%s >= %s", "%s = %s", "%s < %s", "not (%s > %s)", "open or %s <= %s", "if size = large then %s >= 1 else %s <= 3",
		"all(items, not it.take or %s + it.kg >= %s)", "(%s) / (x + 1) <= 2 and %s >= -9", "all(where(items, it.take), %s >= %s)", "size != small and %s + 4 >= %s",
	}
)

func drawSum(rng *rand.Rand) string {
	var terms []string
	for range 1 + rng.IntN(2) {
		terms = append(terms, fmt.Sprintf("%d * %s", rng.IntN(7)-2, randomNumbers[rng.IntN(len(randomNumbers))]))
	}
	return strings.Join(terms, " + ")
}

func drawProblem(rng *rand.Rand) string {
	var constraints []string
	for range 1 + rng.IntN(3) {
		constraints = append(constraints, fmt.Sprintf(randomConditions[rng.IntN(len(randomConditions))], drawSum(rng), drawSum(rng)))
	}
	return fmt.Sprintf(randomProblemTemplate, []string{"minimize", "maximize"}[rng.IntN(2)], drawSum(rng), strings.Join(constraints, `", "`))
}

// solveSource solves the problem p of source by methodName. The report is nil if that fails. objective
// and isMet come from the base's own formulas.
func solveSource(t *testing.T, source, methodName string) (report *optimization.Report, objective value.Value, isMet bool) {
	t.Helper()
	program, err := session.Load(kb.SourceRoot{MainFile: "a.toml", FS: kb.NewMemoryFS(map[string][]byte{"a.toml": []byte(source)})})
	if err != nil {
		t.Fatalf("%v in\n%s", err, source)
	}
	sess := session.New(program, session.Unattended)
	sess.Options = []job.Option{{Name: "method", Text: methodName}}
	problem := sess.Outcome().Goals[0].Ref
	spec := problem.Fact.Problem().Optimization
	isMet = true
	for _, constraint := range spec.Constraints {
		isMet = isMet && problem.Record.EvalCondition(constraint.Declared).IsTrue()
	}
	return optimization.GetReport(problem), problem.Record.Ref(spec.Objective).Value(), isMet
}

func TestLinearMethodAgreesWithEnumeration(t *testing.T) {
	const seedCount = 400
	linearCount := 0
	for seed := range uint64(seedCount) {
		source := drawProblem(rand.New(rand.NewPCG(seed, 0)))
		report, actual, isMet := solveSource(t, source, "linear")
		if report == nil {
			continue
		}
		linearCount++
		expectedReport, expected, _ := solveSource(t, source, "enumerate")
		if report.GetStatus() != expectedReport.GetStatus() || !value.Equal(actual, expected) || report.IsFeasible() && !isMet {
			t.Fatalf("seed %d: solution is %s at %v, constraints met %v, expected %s at %v:\n%s", seed, report.GetStatus(), actual.Float64(), isMet, expectedReport.GetStatus(), expected.Float64(), source)
		}
	}
	if linearCount < seedCount/4 {
		t.Errorf("%d of %d problems are linear, expected at least a quarter", linearCount, seedCount)
	}
}

func TestDomainMayNotDependOnDecisionVariable(t *testing.T) {
	const expected = `of y depends on x, which the same problem varies`
	for _, keys := range []string{`max = "=10 - x"`, `max = "=spare"`, `max = 10, when = "x < 5"`} {
		source := fmt.Sprintf(`goals = ["z"]
[facts]
x = { type = "number", min = 0, max = 10 }
y = { type = "number", min = 0, %s }
spare.formula = "10 - x"
z.formula = "2 * x + y"
[problems.p]
vary = ["x", "y"]
maximize = "z"`, keys)
		program, err := session.Load(kb.SourceRoot{MainFile: "a.toml", FS: kb.NewMemoryFS(map[string][]byte{"a.toml": []byte(source)})})
		if err != nil {
			t.Fatal(err)
		}
		if err := session.New(program, session.Unattended).Err(); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("with %s: Err() = %v, expected an error containing %s", keys, err, expected)
		}
	}
}

func TestEachConditionHasItsOwnPrice(t *testing.T) {
	report, _, _ := solveSource(t, `goals = ["p"]
[facts]
x = { type = "number", min = 0, max = 10 }
y = { type = "number", min = 0 }
z.formula = "3 * x + 2 * y"
[problems.p]
vary = ["x", "y"]
maximize = "z"
such_that = ["1 <= y <= 3 and x <= 4", "x <= 10"]`, "linear")
	actual := map[string]float64{}
	for _, price := range report.Linear.Prices {
		actual[fmt.Sprint(price.Index, " ", price.Name.English())] += price.Rate
	}
	if expected := (map[string]float64{"0 x <= 4": 3, "0 1 <= y": 0, "0 y <= 3": 2, "1 ": 0}); !maps.Equal(actual, expected) {
		t.Errorf("Prices = %v, expected %v", actual, expected)
	}
}

func TestDivisorThatMustBeZeroIsInfeasible(t *testing.T) {
	for constraints, expected := range map[string]linear.Status{
		`"y / y >= 2"`: linear.Infeasible,
		`"x / (x + y) >= 60%", "x / (x + y) <= 40%"`: linear.Infeasible,
		`"x / (x + y) >= 60%"`:                       linear.Unbounded,
		`"x / (x + y) >= 60%", "x <= 3"`:             linear.Optimal,
	} {
		report, _, _ := solveSource(t, `goals = ["p"]
[facts]
x = { type = "number", min = 0 }
y = { type = "number", min = 0 }
z.formula = "x + 0 * y"
[problems.p]
vary = ["x", "y"]
maximize = "z"
such_that = [`+constraints+"]", "linear")
		if report == nil || report.Linear.Status != expected {
			t.Errorf("such_that = [%s]: report = %+v, expected the status %s", constraints, report, expected)
		}
	}
}
