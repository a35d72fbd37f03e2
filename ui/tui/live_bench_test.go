package tui

import (
	"runtime"
	"slices"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"idss/ui/theme"
)

// The live topic of bench runs these benchmarks.

// longScenarios are runs of about a second or more.
var longScenarios = []liveScenario{
	{"peak", "peak", "evaluations=2000000"},
	{"peak", "peak", "evaluations=2000000 method=anneal"},
	{"logistics", "round", "method=genetic evaluations=300000"},
	{"eight-puzzle", "puzzle", "method=breadth"},
	{"credit-score", "repayment", "epochs=1500 patience=1500"},
	{"pump-faults", "habits", "epochs=3000"},
}

// pressKey sends key to a, and runs the commands that result.
func pressKey(a *app, key rune) {
	_, cmd := a.Update(tea.KeyPressMsg{Code: key, Text: string(key)})
	settle(a, cmd)
}

// BenchmarkLiveFrame reports the time of the slowest frame among a run's first phases and its end,
// at 200 by 60 cells. A frame's time is the least of three.
func BenchmarkLiveFrame(b *testing.B) {
	for _, scenario := range liveScenarios {
		b.Run(scenario.String(), func(b *testing.B) {
			var slowest time.Duration
			for b.Loop() {
				a := scenario.open(b)
				a.width, a.height = 200, 60
				a.Theme = theme.Dark()
				for _, key := range "nnnnnnnnnnnnNN " {
					pressKey(a, key)
					slowest = max(slowest, timeFrame(a))
				}
			}
			b.ReportMetric(slowest.Seconds()*1000, "ms/frame")
		})
	}
}

func timeFrame(a *app) time.Duration {
	var durations [3]time.Duration
	for i := range durations {
		startTime := time.Now()
		a.View()
		durations[i] = time.Since(startTime)
	}
	return slices.Min(durations[:])
}

// BenchmarkLiveOverhead reports the time spent on capturing and drawing a run at full speed, as a
// percentage of the time spent on its steps.
func BenchmarkLiveOverhead(b *testing.B) {
	for _, scenario := range longScenarios {
		b.Run(scenario.String(), func(b *testing.B) {
			for b.Loop() {
				a := scenario.open(b)
				a.width, a.height = 140, 40
				a.Theme = theme.Dark()
				screen, startTime := a.topScreen().(*liveScreen), time.Now()
				for _, cmd := a.Update(tea.KeyPressMsg{Code: ' '}); !screen.isOver(); a.View() {
					_, cmd = a.Update(cmd())
				}
				b.ReportMetric(100*(time.Since(startTime).Seconds()/screen.timeline.GetLatest().Elapsed.Seconds()-1), "%overhead")
			}
		})
	}
}

// BenchmarkLiveHistory reports the memory that the timeline retains after thousands of phases.
func BenchmarkLiveHistory(b *testing.B) {
	for _, scenario := range longScenarios {
		b.Run(scenario.String(), func(b *testing.B) {
			for b.Loop() {
				a := scenario.open(b)
				screen, before := a.topScreen().(*liveScreen), measureHeap()
				for i := 0; i < 3000 && !screen.isOver(); i++ {
					pressKey(a, 'n')
					a.View()
				}
				b.ReportMetric((measureHeap()-before)/1e6, "MB")
				runtime.KeepAlive(a)
			}
		})
	}
}

// measureHeap returns the bytes of live heap objects.
func measureHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
