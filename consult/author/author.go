// Package author implements the tools for writing a base: it checks one, lists the rules that
// its tests do not fire and proposes tests for them, saves a session as a test, and creates a
// new base.
//
// A generated test expects the actual result of its session. An existing file is only ever
// appended to.
package author

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"idss/consult/job"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/check"
	"idss/kb/infer"
	"idss/kb/value"
)

// Check returns the findings about program's base, in file order. It runs the base's tests
// only if it cannot otherwise determine whether some rule can fire.
func Check(ctx context.Context, program *infer.Program) ([]check.Finding, error) {
	getFiredByTests := sync.OnceValue(func() FiredRules {
		fired := FiredRules{}
		for _, test := range program.Base.Tests {
			// An override can fire a rule that no answers could.
			if slices.ContainsFunc(test.Overrides, value.Value.IsConcrete) {
				continue
			}
			sess, _, err := session.RunTest(ctx, program, test)
			if err != nil {
				break // Analyze returns the error
			}
			if len(sess.ListStaleErrors()) == 0 {
				sess.Eval.CollectFiredRules(fired)
			}
		}
		return fired
	})
	findings, err := check.Analyze(ctx, program, func(rule *kb.Rule) bool { return getFiredByTests()[rule] })
	if err != nil {
		return nil, err
	}
	jobFindings, err := checkJobs(ctx, program)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	return check.SortFindings(program.Base, append(findings, jobFindings...)), nil
}

// checkJobs returns the findings of each job's own checker.
func checkJobs(ctx context.Context, program *infer.Program) (findings []check.Finding, err error) {
	sess := session.New(program, session.Unattended)
	sess.Eval.SetContext(ctx)
	for _, fact := range program.Base.Facts {
		spec := fact.JobSpec()
		if spec == nil || job.GetKind(spec).Checker == nil {
			continue
		}
		factFindings, err := job.GetKind(spec).Checker.Check(ctx, sess.Eval, fact)
		if err != nil {
			return nil, err
		}
		findings = append(findings, factFindings...)
	}
	return findings, nil
}
