package main

import (
	"encoding/json"
	"fmt"
	"strings"
)

func init() { topics["learn"] = benchmarkLearning }

// benchmarkLearning compares idss learn with scikit-learn, both with default settings. Each holds out
// a fifth of the rows, and the accuracy is averaged over several splits.
func benchmarkLearning(h *harness) {
	interpreter := findPython("sklearn")
	if interpreter == "" {
		fmt.Fprintln(h.out, "  scikit-learn, which supplies the data, isn't installed")
		return
	}
	runCommand(interpreter, "learn.py", "data", h.dir)
	buildArgs := func(name, method string, seed int) []string {
		return []string{"learn", h.getPath(name + ".csv"), "--target=y", "--method", method, fmt.Sprint("--seed=", seed), "-o", h.getPath("learnt.toml"), "--force", "--json"}
	}
	for _, method := range []string{"tree", "backprop"} {
		for _, dataset := range []struct {
			name       string
			splitCount int
		}{{"digits", 5}, {"wine", 100}, {"cancer", 100}, {"simulated", 5}} {
			name, n := dataset.name, float64(dataset.splitCount)
			var accuracy, elapsed float64
			for seed := 1; seed <= dataset.splitCount; seed++ {
				var report struct{ Accuracy float64 }
				result := runCommand(h.getBinary(), buildArgs(name, method, seed)...)
				check(json.Unmarshal([]byte(result.stdout), &report))
				accuracy += 100 * report.Accuracy / n
				elapsed += result.seconds / n
			}
			peerScores := strings.Fields(runCommand(interpreter, "learn.py", "score", h.getPath(name+".csv"), method, fmt.Sprint(dataset.splitCount)).stdout)
			h.reportTarget(method+", "+name+": accuracy, against scikit-learn's minus 2", percentCorrect, accuracy, parseLastNumber(peerScores[0])-2)
			if method == "backprop" && name == "digits" {
				h.reportTarget("  against 97%", percentCorrect, accuracy, 97)
			}
			h.reportComparison("  idss learn, against fit alone", seconds, elapsed, "scikit-learn", parseLastNumber(peerScores[1]), 2)
		}
	}
	largeArgs := buildArgs("large", "tree", 1)
	h.reportTarget("tree, 100,000 rows by 20", seconds, h.timeCommand(3, largeArgs...), 2)
	h.reportTarget("  memory", megabytes, h.measurePeakMemory(largeArgs...), 200)
}
