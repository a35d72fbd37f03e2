package highs

import (
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"idss/kb/method"
	"idss/kb/method/linear"
)

func findHighs(t *testing.T) string {
	t.Helper()
	path, err := exec.LookPath("highs")
	if err != nil {
		t.Skip("highs is not on the PATH")
	}
	return path
}

func solveProgram(t *testing.T, program *linear.Program, findHint linear.HintSource) linear.Solution {
	t.Helper()
	run := linear.NewRun(program, 1e6, findHint)
	for run.Progress().StopReason == method.Running {
		if err := run.Step(); err != nil {
			t.Fatal(err)
		}
	}
	return run.GetSolution()
}

// newRandomProgram returns a program that has every kind of bound. Most rows hold at zero.
func newRandomProgram(rng *rand.Rand, hasIntegers bool) *linear.Program {
	drawNumber := func(lo, hi int) *big.Rat { return big.NewRat(int64(10*lo+rng.IntN(10*(hi-lo)+1)), 10) }
	drawBounds := func() linear.Bounds {
		lower, upper := drawNumber(-20, 1), drawNumber(1, 20)
		return []linear.Bounds{{Lower: lower}, {Upper: upper}, {Lower: lower, Upper: upper}, {Lower: lower, Upper: upper}}[rng.IntN(4)]
	}
	program := &linear.Program{Maximize: rng.IntN(2) == 0, Offset: drawNumber(-5, 5)}
	for range 2 + rng.IntN(14) {
		program.Columns = append(program.Columns, linear.Column{Bounds: drawBounds(), Cost: drawNumber(-9, 9), IsInteger: hasIntegers && rng.IntN(2) == 0})
	}
	for range 1 + rng.IntN(16) {
		row := linear.Row{Bounds: drawBounds()}
		if rng.IntN(6) == 0 && !hasIntegers {
			row.Lower = drawNumber(-9, 9)
			row.Upper = row.Lower
		}
		for column := range program.Columns {
			if coefficient := drawNumber(-5, 5); coefficient.Sign() != 0 && rng.IntN(2) == 0 {
				row.Terms = append(row.Terms, linear.Term{Index: column, Coefficient: coefficient})
			}
		}
		program.Rows = append(program.Rows, row)
	}
	return program
}

// readOwnAnswer returns the status and the objective that HiGHS itself reports for program.
func readOwnAnswer(t *testing.T, path string, program *linear.Program) (status string, objective float64) {
	t.Helper()
	directory := t.TempDir()
	if err := writeInputs(directory, program, 0); err != nil {
		t.Fatal(err)
	}
	if _, err := runSolver(path, directory, func() bool { return true }); err != nil {
		t.Fatal(err)
	}
	solution, _ := os.ReadFile(filepath.Join(directory, solutionFile))
	if match := regexp.MustCompile(`Objective (\S+)`).FindSubmatch(solution); match != nil {
		objective, _ = strconv.ParseFloat(string(match[1]), 64)
	}
	return strings.ToLower(string(statusPattern.FindSubmatch(solution)[1])), objective
}

func TestRandomProgramsAgreeWithHighs(t *testing.T) {
	path, statusCounts := findHighs(t), map[linear.Status]int{}
	for seed := range uint64(90) {
		program := newRandomProgram(rand.New(rand.NewPCG(seed, 0)), seed%3 == 0)
		expectedStatus, expected := readOwnAnswer(t, path, program)
		own := solveProgram(t, program, nil)
		statusCounts[own.Status]++
		if !strings.Contains(expectedStatus, string(own.Status)) {
			t.Fatalf("seed %d: Status = %s, expected %s", seed, own.Status, expectedStatus)
		}
		if own.Status != linear.Optimal {
			continue
		}
		findHint, _ := NewHintSource(program, 0)
		verified := solveProgram(t, program, findHint)
		if actual, _ := own.Objective.Float64(); math.Abs(actual-expected) > 1e-6*max(1, math.Abs(expected)) {
			t.Fatalf("seed %d: Objective = %v, expected %v", seed, actual, expected)
		}
		if verified.Status != linear.Optimal || verified.Objective.Cmp(own.Objective) != 0 {
			t.Fatalf("seed %d: the verified solution is %s at %v, expected optimal at %v", seed, verified.Status, verified.Objective, own.Objective)
		}
	}
	if len(statusCounts) != 3 {
		t.Errorf("statuses = %v, expected optimal, infeasible and unbounded programs", statusCounts)
	}
}

func TestWrongHintIsNotAccepted(t *testing.T) {
	one := big.NewRat(1, 1)
	program := &linear.Program{Maximize: true, Offset: new(big.Rat), Columns: []linear.Column{{Cost: one, IsInteger: true}}}
	program.Rows = []linear.Row{{Bounds: linear.Bounds{Upper: big.NewRat(5, 2)}, Terms: []linear.Term{{Coefficient: one}}}}
	for claimed, expected := range map[float64]linear.Status{3: linear.Unknown, 1: linear.Feasible, 2: linear.Optimal} {
		findHint := func(func() bool) (*linear.Hint, error) {
			return &linear.Hint{Values: []float64{claimed}, IsOptimal: true, Bound: 2}, nil
		}
		if actual := solveProgram(t, program, findHint).Status; actual != expected {
			t.Errorf("Status for the hint %v = %s, expected %s", claimed, actual, expected)
		}
	}
}
