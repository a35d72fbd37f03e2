package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
)

func init() { topics["ahp"] = benchmarkAHP }

//go:embed ahp.py
var ahpScript string

// An ahpProblem is the answers to the base supplier-choice.
type ahpProblem struct {
	Criteria   []string       `json:"criteria"`
	Options    []string       `json:"options"`
	Judgements []ahpJudgement `json:"judgements"`
}

type ahpJudgement struct {
	Criterion string  `json:"criterion"`
	First     string  `json:"first"`
	Second    string  `json:"second"`
	Ratio     float64 `json:"ratio"`
}

type ahpResult struct {
	Scores           []float64 `json:"scores"`
	ConsistencyRatio float64   `json:"consistency_ratio"`
}

// benchmarkAHP times supplier-choice, and compares its results with Saaty's and with NumPy's.
func benchmarkAHP(h *harness) {
	rng := rand.New(rand.NewPCG(1, 2))
	path := h.writeAHPProblem(generateAHPProblem(rng, 10, 10))
	h.reportTarget("10 criteria and 10 options", seconds, h.timeCommand(3, "run", "supplier-choice", "--answers", path), 1)
	h.compareAHPWithSaaty()
	h.compareAHPWithNumPy(rng)
}

func (h *harness) compareAHPWithSaaty() {
	text, err := os.ReadFile(filepath.Join(os.Getenv("IDSS_REFERENCE_DATA"), "saaty.json"))
	if err != nil {
		fmt.Fprintln(h.out, "  Saaty's drinks\t\tnot in IDSS_REFERENCE_DATA\t\t")
		return
	}
	var reference struct {
		Drinks struct {
			Names            []string
			Judgements       [][3]any  // first, second and ratio
			Weights          []float64 `json:"expected_weights"`
			ConsistencyRatio float64   `json:"expected_cr"`
		}
	}
	check(json.Unmarshal(text, &reference))
	drinks := reference.Drinks
	problem := ahpProblem{Criteria: []string{"use"}, Options: drinks.Names}
	for _, row := range drinks.Judgements {
		problem.Judgements = append(problem.Judgements, ahpJudgement{"use", row[0].(string), row[1].(string), row[2].(float64)})
	}
	result := h.solveAHP(h.writeAHPProblem(problem))
	h.reportAHPError("Saaty's drinks, error of the weights", findMaxDifference(result.Scores, drinks.Weights), 5e-4)
	h.reportAHPError("  of the consistency ratio", math.Abs(result.ConsistencyRatio-drinks.ConsistencyRatio), 5e-4)
}

func (h *harness) compareAHPWithNumPy(rng *rand.Rand) {
	python := findPython("numpy")
	if python == "" {
		fmt.Fprintln(h.out, "  Random problems\t\tNumPy is not installed\t\t")
		return
	}
	var maxDifference float64
	for criterionCount := 1; criterionCount <= 15; criterionCount++ {
		path := h.writeAHPProblem(generateAHPProblem(rng, criterionCount, 2+rng.IntN(14)))
		var expected []float64
		check(json.Unmarshal([]byte(runCommand(python, "-c", ahpScript, path).stdout), &expected))
		maxDifference = max(maxDifference, findMaxDifference(h.solveAHP(path).Scores, expected))
	}
	h.reportAHPError("15 random problems, difference from NumPy", maxDifference, 1e-12)
}

func (h *harness) reportAHPError(label string, actual, target float64) {
	fmt.Fprintf(h.out, "  %s\t%.1e\t\t\ttarget %.0e: %s\n", label, actual, target, formatStatus(actual <= target))
}

func (h *harness) writeAHPProblem(problem ahpProblem) string {
	return h.writeFile("ahp.json", string(must(json.Marshal(problem))))
}

func (h *harness) solveAHP(path string) ahpResult {
	output := runCommand(h.getBinary(), "run", "supplier-choice", "--answers", path, "--goal", "scores", "--goal", "consistency_ratio", "--json")
	var result struct{ Goals ahpResult }
	check(json.Unmarshal([]byte(output.stdout), &result))
	return result.Goals
}

// generateAHPProblem returns a problem whose judgements have random strengths and directions.
func generateAHPProblem(rng *rand.Rand, criterionCount, optionCount int) ahpProblem {
	var problem ahpProblem
	for i := range criterionCount {
		problem.Criteria = append(problem.Criteria, fmt.Sprint("Criterion ", i+1))
	}
	for i := range optionCount {
		problem.Options = append(problem.Options, fmt.Sprint("Option ", i+1))
	}
	addJudgements := func(criterion string, names []string) {
		for i, name := range names {
			for _, other := range names[:i] {
				pair, firstIndex := [2]string{name, other}, rng.IntN(2)
				problem.Judgements = append(problem.Judgements, ahpJudgement{criterion, pair[firstIndex], pair[1-firstIndex], float64(1 + rng.IntN(9))})
			}
		}
	}
	addJudgements("", problem.Criteria)
	for _, criterion := range problem.Criteria {
		addJudgements(criterion, problem.Options)
	}
	return problem
}

func findMaxDifference(actual, expected []float64) (difference float64) {
	for i, x := range expected {
		difference = max(difference, math.Abs(actual[i]-x))
	}
	return difference
}
