package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"path/filepath"
)

func init() { topics["scorecard"] = benchmarkScorecard }

var extraDataPattern = flag.String("data", "", "also score the scorecard on the CSV files that match `pattern`, whose last column is the target")

// peerScores holds the mean AUC of each peer on the folds of one data set.
type peerScores struct {
	Name               string
	Splits             []string // the prefix of each fold's files
	Boosting, Logistic float64
}

// benchmarkScorecard compares the scorecard with scikit-learn by five-fold cross-validation, all with
// default settings, and times it on a large file.
func benchmarkScorecard(h *harness) {
	interpreter := findPython("sklearn")
	if interpreter == "" {
		fmt.Fprintln(h.out, "  scikit-learn, which supplies the data, isn't installed")
		return
	}
	args := append([]string{"scorecard.py", "split", h.dir, "../knowledge/data/german-credit.csv"}, must(filepath.Glob(*extraDataPattern))...)
	var dataSets []peerScores
	check(json.Unmarshal([]byte(runCommand(interpreter, args...).stdout), &dataSets))
	for _, peers := range dataSets {
		auc := 0.0
		for _, prefix := range peers.Splits {
			runCommand(h.getBinary(), h.listScorecardArgs(prefix+"-training.csv")...)
			var report struct{ AUC float64 }
			check(json.Unmarshal([]byte(runCommand(h.getBinary(), "validate", h.getPath("scorecard.toml"), prefix+"-test.csv", "--outcome=y", "--json").stdout), &report))
			auc += report.AUC / float64(len(peers.Splits))
		}
		h.reportTarget(peers.Name+": AUC, against boosting's minus 1.5", percentCorrect, 100*auc, 100*peers.Boosting-1.5)
		h.reportTarget("  against logistic regression's minus 0.5", percentCorrect, 100*auc, 100*peers.Logistic-0.5)
	}
	largePath := h.getPath("loans.csv")
	peerSeconds := parseLastNumber(runCommand(interpreter, "scorecard.py", "large", largePath).stdout)
	h.reportComparison("100,000 rows by 20: idss learn, against fit alone", seconds, h.timeCommand(3, h.listScorecardArgs(largePath)...), "boosting", peerSeconds, 2)
	h.reportTarget("  memory", megabytes, h.measurePeakMemory(h.listScorecardArgs(largePath)...), 200)
}

func (h *harness) listScorecardArgs(path string) []string {
	return []string{"learn", path, "--target=y", "--method=scorecard", "-o", h.getPath("scorecard.toml"), "--force"}
}
