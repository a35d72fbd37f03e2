package main

import (
	"log"
	"strings"
)

func init() { topics["search"] = benchmarkSearch }

// benchmarkSearch times idss solve on a bundled base, and verifies its output.
func benchmarkSearch(h *harness) {
	timeSolve := func(expected string, args ...string) float64 {
		return measureMedian(5, func() float64 {
			result := runCommand(h.getBinary(), append([]string{"solve", "--json"}, args...)...)
			if !strings.Contains(result.stdout, expected) {
				log.Fatalf("solve %v =\n%s\nexpected it to contain %s", args, result.stdout, expected)
			}
			return result.seconds
		})
	}
	h.reportTarget("8-puzzle, 31 moves by A*", seconds, timeSolve(`"cost": 31`, "eight-puzzle"), 0.2)
	h.reportTarget("8-puzzle, all 181,440 states breadth-first", seconds,
		timeSolve(`"expanded": 181440`, "eight-puzzle", "--method=breadth", "--set=board=2 1 3 4 5 6 7 8 0"), 1)
}
