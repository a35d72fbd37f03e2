package main

import (
	"log"
	"math/rand/v2"
	"strings"
)

func init() { topics["check"] = benchmarkCheck }

// benchmarkCheck times the proof that a tariff table has no gap, overlap or unreachable row.
func benchmarkCheck(h *harness) {
	table := newTariff(rand.New(rand.NewPCG(1, 2)), 1000).formatTOML()
	for _, hitPolicy := range []string{"first", "unique"} {
		base := h.writeFile(hitPolicy+".toml", strings.Replace(table, "[tables", "price.combine = \""+hitPolicy+"\"\n[tables", 1))
		elapsed := measureMedian(3, func() float64 {
			result := runCommand(h.getBinary(), "check", base, "--json")
			if strings.TrimSpace(result.stdout) != "[]" {
				log.Fatalf("check %s =\n%s\nexpected no findings", base, result.stdout)
			}
			return result.seconds
		})
		h.reportTarget("1,000 rows, "+hitPolicy, seconds, elapsed, 1)
		h.reportTarget("  peak memory", megabytes, h.measurePeakMemory("check", base), 200)
	}
}
