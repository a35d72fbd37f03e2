package main

import (
	"log"
	"regexp"
	"strconv"
)

func init() { topics["live"] = benchmarkLive }

// liveResultLine matches a result of the live screen's benchmarks: the run, and its last metric.
var liveResultLine = regexp.MustCompile(`(?m)^BenchmarkLive\w+/(\S+?)(?:-\d+)?\s.*\s(-?[\d.]+) \S+$`)

// benchmarkLive reports the live screen's frame time, its cost to a run and the memory of its step
// history. They are Go benchmarks, because the screens are not exported.
func benchmarkLive(h *harness) {
	for _, benchmark := range []struct {
		name, label string
		unit        unit
		target      float64
	}{
		{"BenchmarkLiveFrame", "frame", millis, 16},
		{"BenchmarkLiveOverhead", "overhead", percentGap, 5},
		{"BenchmarkLiveHistory", "step history", megabytes, 50},
	} {
		output := runCommand("go", "test", "-C", "..", "./ui/tui", "-run=^$", "-bench=^"+benchmark.name+"$", "-benchtime=1x").stdout
		matches := liveResultLine.FindAllStringSubmatch(output, -1)
		if matches == nil {
			log.Fatalf("output of %s = %q, expected a result for each run", benchmark.name, output)
		}
		for _, match := range matches {
			h.reportTarget(benchmark.label+": "+match[1], benchmark.unit, must(strconv.ParseFloat(match[2], 64)), benchmark.target)
		}
	}
}
