package session

import (
	"context"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// A TestFailure is an unmet expectation, with the actual verdict.
type TestFailure struct {
	kb.Expectation
	Actual infer.Verdict
}

// RunTest runs test in an unattended session, as "idss run" would. It returns the session, which
// is needed to format the failures. Any entry of its ListStaleErrors also fails the test.
// It returns an error only if ctx is done.
func RunTest(ctx context.Context, program *infer.Program, test *kb.Test) (*Session, []TestFailure, error) {
	sess := New(program, Unattended)
	sess.Restore(test.Given.Items(), test.Overrides)
	var failures []TestFailure
	if err := sess.RunWithContext(ctx, func() { failures = findFailures(sess, test.Expect) }); err != nil {
		return nil, nil, err
	}
	return sess, failures, nil
}

// findFailures returns those of expectations that sess does not meet.
func findFailures(sess *Session, expectations []kb.Expectation) (failures []TestFailure) {
	root := sess.Eval.Root
	for _, expectation := range expectations {
		sess.ResolveJobs(func() value.Value { return root.EvalFormula(expectation.Subject) })
		if expectation.Condition != nil { // it may read fields of the subject's records that need a job
			sess.ResolveJobs(func() value.Value { return root.EvalCondition(expectation.Condition) })
		}
		actual := sess.Eval.EvalPossible(func() value.Value { return root.EvalFormula(expectation.Subject) }, expectation.Subject.Type)
		var met bool
		switch {
		case expectation.Condition != nil:
			met = actual.IsDecided() && sess.Eval.Settle(func() value.Value { return root.EvalCondition(expectation.Condition) }).IsTrue()
		case expectation.SourceText == kb.ExpectNA:
			met = actual.Value.IsNA()
		default:
			met = !actual.IsDecided()
		}
		if !met {
			failures = append(failures, TestFailure{expectation, actual})
		}
	}
	return failures
}
