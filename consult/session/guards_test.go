package session_test

import (
	"testing"

	"idss/consult/session"
	"idss/kb/value"
	"idss/knowledge"
)

// A new tax return changes its industry's median, on which the guards of every other return
// depend.
func TestAddRecordToLongListTakesBoundedSteps(t *testing.T) {
	program, err := session.Library{Bundled: knowledge.Files}.Open("tax-audit")
	if err != nil {
		t.Fatal(err)
	}
	sess := session.New(program, session.Interactive)
	requireValid(t, sess.SetAnswer("returns", value.AcceptedDefault))
	sess.Outcome()
	requireValid(t, sess.AddRecord("returns"))
	startSteps := sess.Eval.Steps()
	if next := sess.Outcome().Next; next.Fact == nil || next.Fact.Name != "taxpayer" {
		t.Errorf("Outcome().Next = %v, expected taxpayer", next)
	}
	if steps := sess.Eval.Steps() - startSteps; steps > 20_000_000 {
		t.Errorf("Outcome() took %d steps, expected at most 20,000,000", steps)
	}
}
