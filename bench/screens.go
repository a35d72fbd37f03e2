package main

import (
	"log"
	"regexp"
	"strconv"
)

func init() { topics["screens"] = benchmarkScreens }

// keyLatencyLine matches a result of BenchmarkKeyLatency: the base, the milliseconds, the key and the screen.
var keyLatencyLine = regexp.MustCompile(`(?m)^BenchmarkKeyLatency/(\S+)\s.*\s([\d.]+) ms/(\S+)@(\S+)`)

// benchmarkScreens reports the slowest key press on each bundled base. The walk is a Go benchmark,
// because the screens are not exported.
func benchmarkScreens(h *harness) {
	output := runCommand("go", "test", "-C", "..", "./ui/tui", "-run=^$", "-bench=^BenchmarkKeyLatency$", "-benchtime=3x", "-cpu=1").stdout
	matches := keyLatencyLine.FindAllStringSubmatch(output, -1)
	if matches == nil {
		log.Fatalf("output of BenchmarkKeyLatency = %q, expected a result for each base", output)
	}
	for _, match := range matches {
		base, milliseconds, key, screen := match[1], match[2], match[3], match[4]
		h.reportTarget(base+": "+key+" in "+screen, millis, must(strconv.ParseFloat(milliseconds, 64)), 16)
	}
}
