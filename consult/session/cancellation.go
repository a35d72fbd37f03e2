package session

import (
	"context"
	"slices"
)

// RunWithContext calls compute, during which the evaluation, file reads and runs of sess stop as
// soon as ctx is done. A clone that compute makes keeps ctx.
//
// If it returns ctx's error, whatever compute produced is meaningless and must be discarded. The
// session then forgets what it derived during the call, and remains usable. compute must therefore
// neither change answers nor write output.
func (sess *Session) RunWithContext(ctx context.Context, compute func()) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	outerCtx, results, openLists := sess.Eval.Context(), sess.results, slices.Clone(sess.openLists)
	staleErrors, validAnswers := sess.staleErrors, sess.Eval.Root.Answers()
	sess.Eval.SetContext(ctx)
	compute()
	err := sess.Eval.Context().Err() // not that of ctx, if RunJob accepted a partial result
	sess.Eval.SetContext(outerCtx)
	if err != nil {
		sess.results = results
		sess.openLists = openLists
		// The answers are unchanged, and validating a long list again would delay the return.
		sess.invalidateCaches()
		sess.staleErrors = staleErrors
		sess.Eval.Reset(validAnswers, sess.overrides)
	}
	return err
}

// ComputeOutcome is like Outcome, but returns ctx's error as soon as ctx is done.
func (sess *Session) ComputeOutcome(ctx context.Context) (*Outcome, error) {
	if err := sess.RunWithContext(ctx, func() { sess.Outcome() }); err != nil {
		return nil, err
	}
	return sess.outcome, nil
}

// CallOrAbandon returns the result of read, or ctx's error as soon as ctx is done. In that case
// read continues in the background, so it must have no side effects. It is for bounded work that
// does not poll a context, such as loading a base. A panic in read is raised in the caller.
func CallOrAbandon[T any](ctx context.Context, read func() (T, error)) (T, error) {
	var zero, result T
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	var err error
	done := make(chan any, 1)
	go func() {
		defer func() { done <- recover() }()
		result, err = read()
	}()
	select {
	case panicValue := <-done:
		if panicValue != nil {
			panic(panicValue)
		}
		return result, err
	case <-ctx.Done():
		return zero, ctx.Err()
	}
}
