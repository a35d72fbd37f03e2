// Package model is the job kind that trains a model on a table, and answers the predictions that
// formulas ask of it.
package model

import (
	"context"

	"idss/consult/job"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/jobspec"
	learner "idss/kb/method/model"
)

// Kind is the job kind of an entry of "models".
var Kind = job.Kind{Name: "model", Spec: (*jobspec.Model)(nil), Runner: runner{}, Loader: cacheLoader{}, Presenter: presenter{}, Codec: codec{}}

type runner struct{}

// Start trains the model on its own data, or on the user's replacement for it.
func (runner) Start(ctx context.Context, request job.Request) (job.Run, error) {
	spec, err := applyReplacement(ctx, request)
	if err != nil {
		return nil, err
	}
	config := spec.Config
	if err := job.ApplyOptions(config.Settings(), request.Options); err != nil {
		return nil, err
	}
	training, err := learner.Train(config, spec.Data)
	if err != nil {
		return nil, err
	}
	return &Training{training, spec}, nil
}

// applyReplacement returns request.Spec, or a copy with the user's data if a file replaces its own.
func applyReplacement(ctx context.Context, request job.Request) (*jobspec.Model, error) {
	spec := request.Spec.(*jobspec.Model)
	if spec.Cache == nil || !request.Files.IsReplaced(spec.DataSource) {
		return spec, nil
	}
	table, err := request.Files.Open(ctx, spec.DataSource, nil, spec.HasColumn)
	if err != nil {
		return nil, err
	}
	return spec.WithTrainingData(table)
}

// cacheLoader loads the model that an earlier training stored.
type cacheLoader struct{}

func (cacheLoader) Load(request job.Request) *infer.Result {
	spec := request.Spec.(*jobspec.Model)
	if spec.Cache == nil || request.Files.IsReplaced(spec.DataSource) || spec.Cache.Get() == nil {
		return nil
	}
	return Report{Model: spec.Cache.Get()}.Result()
}

func (cacheLoader) ListCachePaths(spec kb.Job) []string {
	if cache := spec.(*jobspec.Model).Cache; cache != nil {
		return cache.ListPaths()
	}
	return nil
}

type codec struct{}

func (codec) Encode(_ *kb.Fact, result *infer.Result) ([]byte, error) {
	return result.Report.(Report).Model.Encode()
}

func (codec) Decode(_ *kb.Fact, content []byte) (*infer.Result, error) {
	trained, err := learner.Load(content)
	if err != nil {
		return nil, err
	}
	return Report{Model: trained}.Result(), nil
}
