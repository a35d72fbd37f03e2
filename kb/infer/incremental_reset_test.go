package infer

import (
	"testing"

	"idss/kb/randbase"
	"idss/kb/value"
)

func TestResetIncrementalClearsWorkLimitError(t *testing.T) {
	base := randbase.MustLoad(t, "goals = ['total']\nfacts.total.formula = 'sum(range(1, 100))'")
	e := Compile(base).NewEval()
	total := e.Root.Ref(base.Goals[0])
	total.Value()
	e.ResetIncremental(nil)
	e.work = MaxWork
	if !total.Value().IsError() {
		t.Fatalf("total.Value() at MaxWork = %v, expected an error", total.Value())
	}
	e.ResetIncremental(nil)
	if total.Value() != value.Int(5050) {
		t.Errorf("total.Value() after ResetIncremental = %v, expected 5050", total.Value())
	}
}
