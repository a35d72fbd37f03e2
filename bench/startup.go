package main

import "math/rand/v2"

func init() { topics["start"] = benchmarkStartup }

// loanAnswerFlags answers every question of the bundled loan base.
var loanAnswerFlags = []string{
	"--set=management=85", "--set=strength=78", "--set=structure=82", "--set=earnings=80", "--set=prospects=88", "--set=amount=5000000",
	"--set=months=24", "--set=security=mortgage", "--set=collateral=housing", "--set=project=high", "--set=loans=[]",
}

// benchmarkStartup times short commands, including process startup.
func benchmarkStartup(h *harness) {
	answeredArgs := append([]string{"run", "loan"}, loanAnswerFlags...)
	h.reportTarget("idss run loan, all answered", millis, 1000*h.timeCommand(41, answeredArgs...), 20)
	h.reportTarget("idss run loan, none answered", millis, 1000*h.timeCommand(41, "run", "loan"), 20)
	h.reportTarget("  memory", megabytes, h.measurePeakMemory("run", "loan"), 30)
	h.reportTarget("idss, listing the library", millis, 1000*h.timeCommand(41, "--plain"), 20)
	rulesPath := h.writeFile("rules.toml", newTariff(rand.New(rand.NewPCG(3, 4)), 10_000).formatRules())
	h.reportTarget("idss run, 10,000 rules", seconds, h.timeCommand(5, "run", rulesPath, "--set=region=r7", "--set=product=p1", "--set=weight=50", "--set=distance=700"), 1)
	h.reportTarget("  none answered", seconds, h.timeCommand(3, "run", rulesPath), 1)
}
