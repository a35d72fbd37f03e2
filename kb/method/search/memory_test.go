package search

import (
	"testing"

	"idss/kb/method"
)

func TestMemoryLimitIsNotReportedAsBudget(t *testing.T) {
	g := make(graph, 2)
	g.addEdge(0, 1, 1)
	run := New(g.newProblem([]float64{0, 0}), DefaultConfig())
	run.(*graphSearch).usedBytes = MaxMemory + 1
	if err := run.Step(); err != nil {
		t.Fatal(err)
	}
	if actual := run.Progress().StopReason; actual != method.MemoryExhausted {
		t.Errorf("StopReason = %v, expected %v", actual, method.MemoryExhausted)
	}
}
