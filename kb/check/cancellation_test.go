package check_test

import (
	"context"
	"errors"
	"testing"

	"idss/kb/check"
	"idss/kb/infer"
	"idss/kb/randbase"
)

func TestAnalyzeReturnsNoFindingsWhenCanceled(t *testing.T) {
	program := infer.Compile(randbase.MustLoad(t, `goals = ["y"]
facts.x = { ask = "X?", type = "number" }
facts.y.type = "number"
rules.positive = { if = "x > 0", then.y = 1 }`))
	if findings := mustAnalyze(t, program); len(findings) == 0 {
		t.Fatal("Analyze() = no findings, expected a gap")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	findings, err := check.Analyze(ctx, program, noWitness)
	if findings != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("Analyze(canceled context) = %v, %v, expected nil, %v", findings, err, context.Canceled)
	}
}
