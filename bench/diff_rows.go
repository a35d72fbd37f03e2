package main

import (
	"os"
	"strings"
)

func init() { topics["diff-rows"] = benchmarkDiffRows }

// benchmarkDiffRows compares idss diff over a file with one batch. The new policy has a lower limit on
// the burden, and other rates for two bands, so that both a choice and a number change.
func benchmarkDiffRows(h *harness) {
	edits := strings.NewReplacer("burden > 0.6", "burden > 0.5", "| 0.095 |", "| 0.099 |", "| 0.15  |", "| 0.14  |")
	newBase := h.writeFile("new-policy.toml", edits.Replace(string(must(os.ReadFile(policyBase)))))
	input := h.writeApplicants("full.csv", false)
	batchSeconds := h.timeCommand(5, "batch", policyBase, input, "-o", h.getPath("scored.csv"), "--force")
	args := []string{"diff", policyBase, newBase, input}
	timeRatio := unit{"× one batch", false}
	h.reportTarget("1M rows", timeRatio, h.timeCommand(5, args...)/batchSeconds, 2.2)
	h.reportTarget("  with --sum", timeRatio, h.timeCommand(5, append(args, "--sum", "amount")...)/batchSeconds, 2.2)
	outputSeconds := h.timeCommand(5, append(args, "-o", h.getPath("changed.csv"), "--force")...)
	h.reportComparison("  writing the changed rows", seconds, outputSeconds, "batch", batchSeconds, 0)
}

// hasFoundChanges reports whether idss, run with args, is a diff that has printed a report of changes.
func hasFoundChanges(args []string, exitCode, stdoutBytes int) bool {
	return len(args) > 0 && args[0] == "diff" && exitCode == 1 && stdoutBytes > 0
}
