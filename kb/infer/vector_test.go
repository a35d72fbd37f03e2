package infer_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/randbase"
	"idss/kb/value"
)

// compareVectorized evaluates goal both ways for each of rows. It returns the number of rows that the
// vectorized evaluator decided, and an error if it gave any of them another value.
func compareVectorized(program *infer.Program, goal *kb.Fact, rows [][]value.Value) (decidedCount int, err error) {
	compiled := program.CompileVectorized([]*kb.Fact{goal})
	if compiled == nil {
		return 0, nil
	}
	vectorEval, scalarEval := compiled.NewEval(), program.NewEval()
	scalarEval.UseDefaults = true
	for group := range slices.Chunk(rows, infer.VectorSize) {
		vectorEval.Evaluate(group)
		for row, answers := range group {
			if !vectorEval.IsDecided(row) {
				continue
			}
			actual := vectorEval.GetGoal(0, row)
			decidedCount++
			scalarEval.Reset(answers, nil)
			if expected := scalarEval.Root.Ref(goal).Value(); !value.Equal(actual, expected) {
				return 0, fmt.Errorf("with %v, the vectorized %s = %v, expected %v", answers, goal.Name, actual, expected)
			}
		}
	}
	return decidedCount, nil
}

func TestVectorizedMatchesScalarOnRandomBases(t *testing.T) {
	totalDecided := 0
	randbase.ForEachSample(t, 300, func(s *randbase.Sample) error {
		var rows [][]value.Value
		for i := range 40 {
			rows = append(rows, s.GenerateAnswers([]float64{1, 0.8}[i%2], i%2 == 1))
		}
		program := infer.Compile(s.Base)
		for _, fact := range s.Base.Root.Facts {
			decidedCount, err := compareVectorized(program, fact, rows)
			if err != nil {
				return err
			}
			if !fact.IsInput {
				totalDecided += decidedCount
			}
		}
		return nil
	})
	const minDecided = 5000
	if totalDecided < minDecided {
		t.Errorf("the vectorized evaluator decided %d derived values, expected at least %d", totalDecided, minDecided)
	}
}

const vectorizedFeatures = `goals = ["first"]
	functions.clamp = { args = ["v", "limit"], formula = "if v > limit then limit else v" }
	functions.factor = { args = ["a", "b"], rows = """
	| a        | b     | factor |
	| < 0      | -     | 1      |
	| [0..20)  | > 500 | =b / 3 |
	| [10..40) | -     | 2      |
	| -        | -     | =a     |
	""" }
	[facts]
	x = { ask = "x?", type = "integer" }
	y = { ask = "y?", type = "number" }
	guarded = { ask = "guarded?", type = "number", when = "x > 20" }
	filled = { ask = "filled?", type = "number", if_blank = "=x * 2" }
	setting = { default = 7, type = "number" }
	first = { type = "number", else = "=-x" }
	total = { type = "number", combine = "sum" }
	least = { type = "number", combine = "min", else = 0 }
	most = { type = "number", combine = "max", else = 0 }
	agreed = { type = "number", combine = "unique", else = 0 }
	called.formula = "clamp(clamp(x, setting), factor(x, y)) + factor(clamp(x, 15), filled)"
	mixed.formula = "if guarded > 300 or not (x in [0..30] and y < 700) then round(y / 7, 2) else max(x, y, 3) ^ 2"
	ratio = { formula = "y / (x - 5)", max = 100 }
	recovered.formula = "optional(filled)"
	payment.formula = "pmt(1%, 12, y) + pmt(1%, 24, filled, x, 1)"
	label.formula = "concat(text(x), '-', text(date(2026, 1 + mod(x, 12), 28)))"
	[rules]
`

// 1,100 rules span two index blocks. Every third one has a condition that the index can't check.
func TestVectorizedDecidesEachFeature(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var rules strings.Builder
	for i := range 1100 {
		x, y := random.IntN(60)-10, random.IntN(1000)
		condition := fmt.Sprintf("x in [%d..%d) and y in (%d..%d]", x, x+3, y, y+25) + []string{"", " and guarded > 200", " and x * 20 < y"}[i%3]
		fmt.Fprintf(&rules, "r%d = { if = '%s', then = { first = %[1]d, total = '=y + %[1]d', least = %[1]d, most = '=x * %[1]d', agreed = %[3]d } }\n", i, condition, i%2)
	}
	base := randbase.MustLoad(t, vectorizedFeatures+rules.String())
	rows := make([][]value.Value, 700)
	for i := range rows {
		rows[i] = make([]value.Value, len(base.Root.Facts))
		answersByName := map[string]value.Value{
			"x": value.Int(random.Int64N(60) - 10), "y": value.Div(value.Int(random.Int64N(4000)), value.Int(4)),
			"guarded": value.Int(random.Int64N(600)), "filled": []value.Value{value.Int(900), value.Blank}[i%2],
		}
		if i%10 == 0 {
			answersByName[[]string{"x", "y", "guarded", "filled"}[i/10%4]] = value.DontKnow
		}
		for name, answer := range answersByName {
			rows[i][base.Root.LookupFact(name).Slot] = answer
		}
	}
	program := infer.Compile(base)
	for _, goal := range base.Root.Facts {
		decidedCount, err := compareVectorized(program, goal, rows)
		if err != nil || decidedCount < len(rows)*2/3 || decidedCount == len(rows) && goal.Name != "setting" {
			t.Errorf("compareVectorized(%s) = %d, %v; expected most of %d rows, but not those with an unknown", goal.Name, decidedCount, err, len(rows))
		}
	}
}
