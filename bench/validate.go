package main

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
)

func init() { topics["validate"] = benchmarkValidate }

const probabilityModel = `
goals = ["probability"]
[facts]
risk = { type = "number" }
probability.formula = "risk / 100"
`

// validationMetrics holds the output of idss validate --json, or of validate.py.
type validationMetrics struct{ AUC, KS, Seconds float64 }

// benchmarkValidate compares idss validate with batch, and with pandas, scikit-learn and SciPy, whose
// time excludes Python's start-up. The rows are simulated.
func benchmarkValidate(h *harness) {
	base := h.writeFile("probability.toml", probabilityModel)
	interpreter := findPython("sklearn")
	for _, workload := range []struct {
		label        string
		decimalCount int
	}{{"1M rows, 101 distinct scores", 0}, {"1M rows, few ties", 6}} {
		input := h.writeFile("outcomes.csv", simulateOutcomes(1_000_000, workload.decimalCount))
		args := []string{"validate", base, input, "--outcome", "bad", "--json"}
		var actual, peer validationMetrics
		check(json.Unmarshal([]byte(runCommand(h.getBinary(), args...).stdout), &actual))
		if interpreter != "" {
			check(json.Unmarshal([]byte(runCommand(interpreter, "validate.py", input).stdout), &peer))
		}
		duration := h.timeCommand(3, args...)
		h.reportComparison(workload.label, seconds, duration, "scikit-learn", peer.Seconds, 0)
		h.reportComparison("  against batch", seconds, duration, "batch", h.timeCommand(3, "batch", base, input, "-o", h.getPath("scored.csv"), "--force"), 0)
		h.reportTarget("  peak memory", megabytes, h.measurePeakMemory(args...), 250)
		if interpreter != "" {
			h.reportTarget("  difference in AUC", unitless, math.Abs(actual.AUC-peer.AUC), 1e-9)
			h.reportTarget("  difference in KS", unitless, math.Abs(actual.KS-peer.KS), 1e-9)
		}
	}
}

// simulateOutcomes returns a CSV file of calibrated risks in percent, with decimalCount decimal places.
func simulateOutcomes(rowCount, decimalCount int) string {
	rng := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	text.WriteString("risk,bad\n")
	for range rowCount {
		probability := math.Pow(rng.Float64(), 3)
		fmt.Fprintf(&text, "%.*f,%t\n", decimalCount, 100*probability, rng.Float64() < probability)
	}
	return text.String()
}
