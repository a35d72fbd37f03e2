package main

import (
	"fmt"
	"strings"
)

func init() { topics["letters"] = benchmarkLetters }

const letterModel = `
goals = ["advice"]
metadata = ["borrower"]
[facts]
borrower = { type = "text" }
debt = { type = "number", unit = "$" }
advice.formula = "if debt > 5000 then 'declined' else 'approved'"
`

// benchmarkLetters times batch --template on simulated rows. The second run replaces the letters of the first.
func benchmarkLetters(h *harness) {
	var rows strings.Builder
	rows.WriteString("borrower,address,debt\n")
	for index := range 10_000 {
		fmt.Fprintf(&rows, "Firm %d & Co,%[1]d High Street,%[1]d\n", index)
	}
	template := "<style>p { margin: 0 }</style>\n" + strings.Repeat("<p>Dear {borrower} of {address}: with a debt of {debt}, you are {advice}.</p>\n", 5)
	args := []string{
		"batch", h.writeFile("letter.toml", letterModel), h.writeFile("borrowers.csv", rows.String()),
		"--template", h.writeFile("letter.html", template), "-o", h.getPath("letters"),
	}
	h.reportTarget("10,000 HTML letters", seconds, h.timeCommand(1, args...), 10)
	h.reportTarget("  replacing them", seconds, h.timeCommand(1, args...), 10)
}
