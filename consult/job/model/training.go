package model

import (
	"idss/kb/infer"
	"idss/kb/jobspec"
	"idss/kb/method"
	learner "idss/kb/method/model"
)

// A Training is the job.Run that trains a model. A completed training is cached on disk for later
// sessions.
type Training struct {
	*learner.Training
	Spec *jobspec.Model
}

// Step implements method.Run.
func (t *Training) Step() error {
	err := t.Training.Step()
	if cache := t.Spec.Cache; err == nil && cache != nil && t.Progress().StopReason != method.Running && cache.IsCompatible(t.Model()) {
		_, _ = cache.Put(t.Model()) // after a failed write, the model is trained again next time
	}
	return err
}

// Result implements job.Run.
func (t *Training) Result() *infer.Result {
	if progress := t.Progress(); progress.Work == 0 && progress.StopReason == method.Running {
		return nil
	}
	return Report{Model: t.Model(), Training: t.Training}.Result()
}
