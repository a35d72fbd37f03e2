package linear

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"idss/kb/method"
)

// parseRat parses text, in which "_" is an infinite bound.
func parseRat(text string) *big.Rat {
	x, _ := new(big.Rat).SetString(text)
	return x
}

// newTestProgram maximizes costs over columns from 0 upwards. Each row is "LOWER COEFFICIENTS… UPPER".
func newTestProgram(isInteger bool, costs string, rows ...string) *Program {
	program := &Program{Maximize: true, Offset: zero}
	for cost := range strings.FieldsSeq(costs) {
		program.Columns = append(program.Columns, Column{Bounds{Lower: zero}, parseRat(cost), isInteger})
	}
	for _, text := range rows {
		fields := strings.Fields(text)
		row := Row{Bounds: Bounds{parseRat(fields[0]), parseRat(fields[len(fields)-1])}}
		for column, field := range fields[1 : len(fields)-1] {
			if field != "0" {
				row.Terms = append(row.Terms, Term{column, parseRat(field)})
			}
		}
		program.Rows = append(program.Rows, row)
	}
	return program
}

func solveWithin(t *testing.T, program *Program, budget int64) Solution {
	t.Helper()
	run := NewRun(program, budget, nil)
	for run.Progress().StopReason == method.Running {
		if err := run.Step(); err != nil {
			t.Fatal(err)
		}
	}
	return run.GetSolution()
}

func TestKnownAnswers(t *testing.T) {
	for name, test := range map[string]struct {
		program   *Program
		status    Status
		objective string
	}{
		"thirds":                        {newTestProgram(false, "1 1", "_ 2 1 1", "_ 1 2 1"), Optimal, "2/3"},
		"Beale's cycling example":       {newTestProgram(false, "3/4 -150 1/50 -6", "_ 1/4 -60 -1/25 9 0", "_ 1/2 -90 -1/50 3 0", "_ 0 0 1 0 1"), Optimal, "1/20"},
		"costs within the tolerance":    {newTestProgram(false, "1 1.0000000000001 1", "_ 1 1 1 1"), Optimal, "1.0000000000001"},
		"limits within the tolerance":   {newTestProgram(false, "1", "_ 1 1.0000000000001", "_ 1 1", "_ 1 1.0000000000002"), Optimal, "1"},
		"infeasible by a trillionth":    {newTestProgram(false, "1 1", "_ 1 1 1", "1.000000000001 1 1 _"), Infeasible, ""},
		"unbounded by a trillionth":     {newTestProgram(false, "1 -0.999999999999", "_ 1 -1 1"), Unbounded, ""},
		"a cent over a large budget":    {newTestProgram(true, "10 10 1", "_ 4000000000.01 4000000000 1 8000000000", "_ 1 0 0 1", "_ 0 1 0 1", "_ 0 0 1 1"), Optimal, "11"},
		"a gain of 1 in 100 billion":    {newTestProgram(true, "100000000000 5 8", "_ 1 0 0 1", "_ 0 1 1 6", "_ 0 5 9 45"), Optimal, "100000000040"},
		"no integer between":            {newTestProgram(true, "1 1", "1 2 -2 1"), Infeasible, ""},
		"unbounded integers":            {newTestProgram(true, "1 1", "0 2 -3 0"), Unbounded, ""},
		"infeasible, with a ray":        {newTestProgram(false, "1 1", "_ 1 0 1", "2 1 0 _"), Infeasible, ""},
		"no rows":                       {newTestProgram(false, "-1 -2"), Optimal, "0"},
		"no columns":                    {newTestProgram(false, "", "1 _"), Infeasible, ""},
		"the relaxation rounds wrongly": {newTestProgram(true, "5 8", "_ 1 1 6", "_ 5 9 45"), Optimal, "40"},
		"magnitudes from 1e-6 to 1e+12": {newTestProgram(false, "1e6 1e-6", "_ 1 1 1e12", "_ 1e6 0 1"), Optimal, "1000000.999999999999"},
	} {
		actual := solveWithin(t, test.program, 1e5)
		if actual.Status != test.status || test.objective != "" && actual.Objective.Cmp(parseRat(test.objective)) != 0 {
			t.Errorf("%s: solution is %s at %v, expected %s at %s", name, actual.Status, actual.Objective, test.status, test.objective)
		}
	}
}

func TestRayOfIntegersIsWhole(t *testing.T) {
	actual := solveWithin(t, newTestProgram(true, "1 1", "0 2 -3 0"), 1e5).Ray
	if len(actual) != 2 || actual[0].Cmp(parseRat("3")) != 0 || actual[1].Cmp(parseRat("2")) != 0 {
		t.Errorf("Ray = %v, expected [3 2]", actual)
	}
}

func TestPricesAtDegenerateOptimum(t *testing.T) {
	// Each of three rows passes through the optimum (1, 1), so any basis has a price that is not gained.
	actual := solveWithin(t, newTestProgram(false, "2 3", "_ 1 0 1", "_ 0 1 1", "_ 1 1 2"), 100).Prices
	for row, expected := range []float64{0, 1, 0} {
		if math.Abs(actual[row].Rate-expected) > 1e-12 {
			t.Errorf("Prices[%d].Rate = %v, expected %v", row, actual[row].Rate, expected)
		}
	}
	if math.Abs(actual[1].Range-1) > 1e-12 {
		t.Errorf("Prices[1].Range = %v, expected 1", actual[1].Range)
	}
}

// newRandomProgram returns a program of integers from 0 to 3.
func newRandomProgram(rng *rand.Rand) *Program {
	drawNumber := func(limit int) *big.Rat { return big.NewRat(int64(rng.IntN(2*limit+1)-limit), int64(1+rng.IntN(2))) }
	program := &Program{Maximize: rng.IntN(2) == 0, Offset: drawNumber(5)}
	for range 1 + rng.IntN(5) {
		program.Columns = append(program.Columns, Column{Bounds{zero, big.NewRat(3, 1)}, drawNumber(9), true})
	}
	for range rng.IntN(6) {
		limit := drawNumber(10)
		row := Row{Bounds: []Bounds{{limit, nil}, {nil, limit}, {nil, limit}, {limit, new(big.Rat).Add(limit, one)}}[rng.IntN(4)]}
		for column := range program.Columns {
			if coefficient := drawNumber(5); coefficient.Sign() != 0 {
				row.Terms = append(row.Terms, Term{column, coefficient})
			}
		}
		program.Rows = append(program.Rows, row)
	}
	return program
}

func sumTerms(terms []Term, point []*big.Rat) *big.Rat {
	sum := new(big.Rat)
	for _, term := range terms {
		sum.Add(sum, new(big.Rat).Mul(term.Coefficient, point[term.Index]))
	}
	return sum
}

func meetsRows(program *Program, rows []int, point []*big.Rat) bool {
	return !slices.ContainsFunc(rows, func(row int) bool {
		sum := sumTerms(program.Rows[row].Terms, point)
		return Bounds{program.Rows[row].Lower, sum}.IsEmpty() || Bounds{sum, program.Rows[row].Upper}.IsEmpty()
	})
}

// enumerateOptimum returns the best objective of a random program subject to rows, or nil.
func enumerateOptimum(program *Program, rows []int) (best *big.Rat) {
	point := make([]*big.Rat, len(program.Columns))
	for code := range 1 << (2 * len(point)) {
		for column := range point {
			point[column] = big.NewRat(int64(code>>(2*column)&3), 1)
		}
		if !meetsRows(program, rows, point) {
			continue
		}
		objective := sumTerms(program.listCostTerms(), point)
		objective.Add(objective, program.Offset)
		if best == nil || objective.Cmp(best) > 0 == program.Maximize {
			best = objective
		}
	}
	return best
}

func TestIntegerProgramsAgreeWithEnumeration(t *testing.T) {
	for seed := range uint64(300) {
		program := newRandomProgram(rand.New(rand.NewPCG(seed, 0)))
		actual, expected := solveWithin(t, program, 1e5), enumerateOptimum(program, listRows(program))
		if expected != nil {
			if actual.Status != Optimal || actual.Objective.Cmp(expected) != 0 || !meetsRows(program, listRows(program), actual.Values) {
				t.Fatalf("seed %d: solution is %s at %v, %v, expected the optimum %v", seed, actual.Status, actual.Objective, actual.Values, expected)
			}
			continue
		}
		conflict := actual.Conflict.Rows
		if actual.Status != Infeasible || !actual.Conflict.IsMinimal || enumerateOptimum(program, conflict) != nil {
			t.Fatalf("seed %d: solution is %s with %+v, expected a minimal conflict", seed, actual.Status, actual.Conflict)
		}
		for i := range conflict {
			if enumerateOptimum(program, slices.Delete(slices.Clone(conflict), i, i+1)) == nil {
				t.Fatalf("seed %d: Conflict.Rows = %v, expected no row %d", seed, conflict, conflict[i])
			}
		}
	}
}

func TestExhaustedBudgetIsNeverOptimal(t *testing.T) {
	program := newTestProgram(true, "31 42 57 23 68 49", "_ 30 41 55 22 67 47 1000", "_ 7 3 9 8 4 5 131")
	optimum, statuses := solveWithin(t, program, 1e5).Objective, map[Status]bool{}
	for budget := range int64(300) {
		actual := solveWithin(t, program, budget)
		statuses[actual.Status] = true
		if actual.Bound < toFloat(optimum)-1e-6 || actual.Status == Optimal && actual.Objective.Cmp(optimum) != 0 {
			t.Fatalf("budget %d: solution is %s at %v with the bound %v, but the optimum is %v", budget, actual.Status, actual.Objective, actual.Bound, optimum)
		}
	}
	if !statuses[Unknown] || !statuses[Feasible] || statuses[Infeasible] {
		t.Errorf("statuses = %v, expected unknown and feasible, and never infeasible", statuses)
	}
}

func TestSolutionWithLongFractionsIsApproximate(t *testing.T) {
	// The column at index i is at most 999999937/1000000007 of the previous one.
	const size = 330
	program := newTestProgram(false, strings.Repeat("1 ", size), "_ 1 1")
	for i := 1; i < size; i++ {
		program.Rows = append(program.Rows, Row{Bounds: Bounds{Upper: zero}, Terms: []Term{{i - 1, parseRat("-999999937")}, {i, parseRat("1000000007")}}})
	}
	actual, expected := solveWithin(t, program, 1e5), math.Pow(999999937.0/1000000007, size-1)
	if actual.Status != Optimal || !actual.IsApproximate || math.Abs(toFloat(actual.Values[size-1])-expected) > 1e-12 {
		t.Errorf("solution is %s, IsApproximate %v, expected an approximate optimum that ends in %v", actual.Status, actual.IsApproximate, expected)
	}
}
