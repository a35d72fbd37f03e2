package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
)

func init() { topics["diff-proof"] = benchmarkDiffProof }

// benchmarkDiffProof times idss diff on two tables of 1,000 rows, and on edited copies of loan.
func benchmarkDiffProof(h *harness) {
	random := rand.New(rand.NewPCG(1, 1))
	var rows []string
	for i := range 1000 {
		rows = append(rows, fmt.Sprintf("| [%d..%d) | [%d..%d) | [%d..%d) | %d |", i/100, i/100+1, i/10%10, i/10%10+1, i%10, i%10+1, random.IntN(9)))
	}
	original := h.writeFile("table.toml", formatDiffTable(rows))
	random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	h.measureDiffProof("1,000 rows, shuffled", original, formatDiffTable(rows), 2)
	for i := range 10 {
		rows[i] = rows[i][:len(rows[i])-3] + "77 |"
	}
	h.measureDiffProof("  with ten changed", original, formatDiffTable(rows), 2)
	const loanPath = "../knowledge/loan.toml"
	loan := string(must(os.ReadFile(loanPath)))
	for _, edit := range [][3]string{
		{"loan, a limit", "formula = 0.6", "formula = 0.55"},
		{"loan, a factor", "| (6..36)  | 1.2 ", "| (6..36)  | 1.25"},
		{"loan, two weights", "15% * management + 20% * strength", "20% * management + 15% * strength"},
	} {
		h.measureDiffProof(edit[0], h.writeFile("loan.toml", loan), strings.Replace(loan, edit[1], edit[2], 1), 1)
	}
}

func formatDiffTable(rows []string) string {
	return `goals = ["out"]
[facts]
a = { ask = "A?", type = "number" }
b = { ask = "B?", type = "number" }
c = { ask = "C?", type = "number" }
out = { type = "number", else = 0 }
[tables.lookup]
then = ["out"]
rows = """
| a | b | c | out |
` + strings.Join(rows, "\n") + "\n\"\"\"\n"
}

// measureDiffProof reports the time and the memory of comparing the base at oldPath with newText.
func (h *harness) measureDiffProof(title, oldPath, newText string, targetSeconds float64) {
	args := []string{"diff", oldPath, h.writeFile("edited.toml", newText)}
	h.reportTarget(title, seconds, h.timeCommand(3, args...), targetSeconds)
	h.reportTarget("  memory", megabytes, h.newProcess("", args...).measure().megabytes, 200)
}
