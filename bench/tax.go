package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

func init() { topics["tax"] = benchmarkTax }

// benchmarkTax times idss run, from reading the tax returns to printing the ranking and the plan.
func benchmarkTax(h *harness) {
	args := []string{"run", "tax-audit", "--set", "returns=@" + h.writeTaxReturns(100_000)}
	h.reportTarget("100,000 taxpayers ranked", seconds, h.timeCommand(3, args...), 2)
	h.reportTarget("  memory", megabytes, h.measurePeakMemory(args...), 500)
}

// writeTaxReturns writes a CSV file of taxpayerCount simulated returns in 40 industries, and returns
// its path. One row in 50 has an empty cell.
func (h *harness) writeTaxReturns(taxpayerCount int) string {
	rng := rand.New(rand.NewPCG(9, 10))
	var b strings.Builder
	b.WriteString("taxpayer,industry,revenue,base_revenue,cost,base_cost,expenses,base_expenses,vat,nil_months\n")
	for i := range taxpayerCount {
		size := 1e6 + 8e7*rng.Float64()
		cells := []string{fmt.Sprint("Firm ", i), fmt.Sprint("Industry ", rng.IntN(40))}
		for _, share := range []float64{1.1, 1, 0.77, 0.7, 0.11, 0.1, 0.03} {
			cells = append(cells, fmt.Sprintf("%.2f", size*share*(0.7+0.6*rng.Float64())))
		}
		cells = append(cells, fmt.Sprint(rng.IntN(4)))
		if rng.IntN(50) == 0 {
			cells[rng.IntN(len(cells))] = ""
		}
		b.WriteString(strings.Join(cells, ",") + "\n")
	}
	return h.writeFile("returns.csv", b.String())
}
