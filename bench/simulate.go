package main

func init() { topics["simulate"] = benchmarkSimulate }

const threeInputModel = `
goals = ["profit"]
[facts]
demand = { type = "number", distribution = "triangular(800, 1000, 1500)" }
price = { type = "number", distribution = "normal(10, 2)" }
cost = { type = "number", distribution = "uniform(5, 8)" }
profit.formula = "demand * (price - cost) - 2000"
`

const simulatedLoan = `{
  "management": 85, "strength": 78, "structure": 82, "earnings": 80, "prospects": 88,
  "amount": 5000000, "months": 24, "security": "mortgage", "collateral": "housing", "project": "high",
  "loans": [{"balance": 6000000, "degree": 0.3, "state": "normal"}, {"balance": 2000000, "degree": 0.5, "state": "overdue"}]
}`

// benchmarkSimulate times idss simulate as a whole process, with its sensitivity analysis. NumPy's
// time excludes Python's start-up.
func benchmarkSimulate(h *harness) {
	args := []string{"simulate", h.writeFile("profit.toml", threeInputModel), "--trials", "1000000", "--json"}
	numpySeconds := 0.0
	if interpreter := findPython("numpy"); interpreter != "" {
		numpySeconds = parseLastNumber(runCommand(interpreter, "simulate.py", "1000000").stdout)
	}
	h.reportComparison("1M trials of three inputs", seconds, h.timeCommand(5, args...), "NumPy", numpySeconds, 0.25)
	h.reportTarget("  peak memory", megabytes, h.measurePeakMemory(args...), 100)
	h.reportTarget("100,000 trials of loan", seconds, h.timeCommand(3,
		"simulate", "loan", "--answers", h.writeFile("loan.json", simulatedLoan), "--trials", "100000",
		"--distribution", "management=pert(50, 85, 95)", "--distribution", "prospects=normal(80, 15)",
		"--distribution", "amount=lognormal(5000000, 1000000)", "--distribution", "loans[1].degree=uniform(0.1, 0.9)"), 1)
	h.reportTarget("10,000 trials of project-appraisal", seconds, h.timeCommand(3, "simulate", "project-appraisal"), 1)
}
