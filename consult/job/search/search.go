// Package search is the job kind that searches a state space: it finds a path, chooses a move in a
// game, or explores every reachable state.
package search

import (
	"context"

	"idss/consult/job"
	"idss/kb/infer"
	"idss/kb/jobspec"
	"idss/kb/value"
)

// Kind is the job kind of a problem that has "state" and "moves".
var Kind = job.Kind{Name: "route", Spec: (*jobspec.Search)(nil), Runner: runner{}, Presenter: presenter{}, Codec: codec{}, Checker: checker{}}

type runner struct{}

func (runner) Start(_ context.Context, request job.Request) (job.Run, error) {
	config, err := BuildConfig(request.Ref.Fact.Search(), request.Options)
	if err != nil {
		return nil, err
	}
	return NewSearcher(request.Ref, config, nil), nil
}

func (runner) EvalInputs(ref infer.Ref) value.Value { return ref.EvalStateInputs() }
