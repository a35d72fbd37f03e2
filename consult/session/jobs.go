package session

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"idss/consult/job"
	"idss/kb/infer"
	"idss/kb/value"
)

// GetRunOptions returns the options for the run of ref. Only the first goal gets sess.Options,
// because the other runs may use different methods.
func (sess *Session) GetRunOptions(ref infer.Ref) []job.Option {
	if len(sess.Goals) == 0 || sess.Goals[0] != ref.Fact {
		return nil
	}
	return sess.Options
}

// StartJob starts the run that computes the value of ref. The run's inputs must be known, as they
// are for Outcome.PendingJob. The session is unchanged until StoreJobResult.
func (sess *Session) StartJob(ctx context.Context, ref infer.Ref, options []job.Option) (job.Run, error) {
	if err := FindInputFailure(sess, ref); err != nil {
		return nil, err
	}
	if !ref.Fact.IsRunnable() {
		return nil, fmt.Errorf("%s is not something to run", ref.Path())
	}
	spec := ref.Fact.JobSpec()
	return job.GetKind(spec).Runner.Start(ctx, job.Request{Ref: ref, Spec: spec, Files: sess.files, Options: options})
}

// FindInputFailure returns the error of a failed file or run that ref reads, or nil. Without this
// check, such a failure would be reported as a problem with no solution.
func FindInputFailure(sess *Session, ref infer.Ref) error {
	job.EvalInputs(ref)
	for _, fact := range sess.resolver.listJobDependencies(ref.Fact) {
		for record := ref.Record; record != nil && fact.Job != nil; record = record.Owner {
			if input := (infer.Ref{Record: record, Fact: fact}); record.Frame == fact.Frame && input != ref && input.WasRead() {
				if err := FindJobError(sess.Eval, input.Value()); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// StoreJobResult caches result for the fact at path, keyed by the answers that its job depends on.
// The result is unused while any of those answers differs. The cached results that depend on this
// fact are discarded.
func (sess *Session) StoreJobResult(path string, result *infer.Result) {
	ref, _ := sess.FindFact(path)
	results := maps.Clone(sess.results)
	if results == nil {
		results = map[resultKey]*infer.Result{}
	}
	maps.DeleteFunc(results, func(key resultKey, _ *infer.Result) bool {
		return key.fact != ref.Fact && slices.Contains(sess.resolver.listJobDependencies(key.fact), ref.Fact)
	})
	results[sess.resolver.computeResultKey(ref)] = result
	sess.results = results
	sess.invalidateCaches()
	sess.Eval.ResetAfterJob(sess.answers)
	sess.excludeStaleAnswers()
}

// resolveJob runs the job of ref to completion and stores its result.
func (sess *Session) resolveJob(ref infer.Ref) {
	ctx, path := sess.Eval.Context(), ref.Path()
	run, err := sess.StartJob(ctx, ref, sess.GetRunOptions(ref))
	err = cmp.Or(ctx.Err(), err)
	if err != nil {
		sess.FinishJob(path, run, err)
		return
	}
	// A run stops between steps, so that its best result comes from complete evaluations.
	sess.Eval.SetContext(context.WithoutCancel(ctx))
	if sess.RunJob != nil {
		err = sess.RunJob(ref, run)
	} else {
		err = job.RunToCompletion(ctx, run)
	}
	sess.FinishJob(path, run, err)
	if err != nil || ctx.Err() == nil || sess.RunJob == nil {
		sess.Eval.SetContext(ctx)
	}
}

// FinishJob stores the best result of run for the fact at path. If err is not nil or run has no
// result, the fact's value is an evaluation error, and Err returns err.
func (sess *Session) FinishJob(path string, run job.Run, err error) {
	job.CloseRun(run)
	var result *infer.Result
	if err == nil {
		result = run.Result()
	}
	if result == nil {
		result = job.NewFailedResult(err)
	}
	sess.StoreJobResult(path, result)
}

// Err returns the error of a failed file or run that a goal depends on, or nil.
func (sess *Session) Err() error {
	for _, goal := range sess.Outcome().Goals {
		if err := FindJobError(sess.Eval, goal.Verdict.Value); err != nil {
			return err
		}
	}
	return nil
}

// FindJobError returns the job error that caused the evaluation error v, or nil if v has another
// cause or is not an error.
func FindJobError(eval *infer.Eval, v value.Value) error {
	if !v.IsError() {
		return nil
	}
	if ref, ok := eval.FindErrorOrigin(v); ok {
		return job.GetResultError(ref.Result())
	}
	return nil
}

// ResolveJobs runs the jobs that thunk depends on and whose inputs are known. thunk must look up
// its facts on each call, because each result invalidates the session's refs.
func (sess *Session) ResolveJobs(thunk infer.Thunk) {
	for {
		jobs, _ := findPendingJobs(sess, evalForPendingJobs(sess, thunk))
		i := slices.IndexFunc(jobs, sess.isJobReady)
		if i < 0 {
			return
		}
		sess.resolveJob(jobs[i])
	}
}

// evalForPendingJobs evaluates thunk. It pays for branch-and-prune only if the value depends on a
// pending job outside neededJobs, which the refinement may show to be unnecessary.
func evalForPendingJobs(sess *Session, thunk infer.Thunk, neededJobs ...infer.Ref) value.Value {
	v := thunk()
	isNew := func(pending infer.Ref) bool { return !slices.Contains(neededJobs, pending) }
	if !slices.ContainsFunc(sess.Eval.FindPendingJobs(v), isNew) {
		return v
	}
	return sess.Eval.Settle(thunk)
}

// findPendingJobs returns the jobs that symbolicValues depend on, directly or through other jobs.
// objectives[i] evaluates the inputs of jobs[i], whose questions must be asked before it runs.
func findPendingJobs(sess *Session, symbolicValues ...value.Value) (jobs []infer.Ref, objectives []infer.Thunk) {
	if !sess.hasJobs {
		return nil, nil
	}
	for i, queue := 0, slices.Clone(symbolicValues); i < len(queue); i++ {
		for _, ref := range sess.Eval.FindPendingJobs(queue[i]) {
			if !slices.Contains(jobs, ref) {
				jobs = append(jobs, ref)
				evalInputs := func() value.Value { return job.EvalInputs(ref) }
				objectives = append(objectives, evalInputs)
				queue = append(queue, evalForPendingJobs(sess, evalInputs, jobs...))
			}
		}
	}
	return jobs, objectives
}

// FindJobRequiring returns a pending job of goal whose inputs depend on question.
func FindJobRequiring(sess *Session, goal Goal, question infer.Ref) (infer.Ref, bool) {
	jobs, objectives := findPendingJobs(sess, goal.Verdict.Value)
	for i, objective := range objectives {
		if sess.Eval.NewDependencyTest(question)(objective()) {
			return jobs[i], true
		}
	}
	return infer.Ref{}, false
}

// isJobReady reports whether ref can run: its guard is true, and its inputs depend on no unknown
// other than its own result.
func (sess *Session) isJobReady(ref infer.Ref) bool {
	return ref.Fact.IsRunnable() && ref.Record.EvalCondition(ref.Fact.When).IsTrue() &&
		!slices.ContainsFunc(sess.Eval.FindUnknownRefs(job.EvalInputs(ref)), func(other infer.Ref) bool { return other != ref })
}

// CompleteJobs runs every job that the goals need, until it ends or ctx is canceled. DeferJobs
// must not be set.
func (sess *Session) CompleteJobs(ctx context.Context) {
	previous := sess.RunJob
	sess.RunJob = func(_ infer.Ref, run job.Run) error { return job.RunToCompletion(ctx, run) }
	sess.Outcome()
	sess.RunJob = previous
}
