package simulate

import (
	"context"
	"errors"

	"idss/consult/session"
	"idss/kb/infer"
	"idss/kb/method/montecarlo"
	"idss/kb/value"
)

// A worker sets up trials in a session of its own, for one goroutine.
type worker struct {
	*plan
	sess   *session.TrialSession
	source *montecarlo.Source
	// samplers holds the sampler of each independent input, by its index.
	samplers []answerSampler
	// vectorEval is nil if trials are evaluated one by one. groupAnswers holds its rows.
	vectorEval   *infer.VectorEval
	groupAnswers [][]value.Value
}

func newWorker(ctx context.Context, sess *session.Session, p *plan) (*worker, error) {
	w := &worker{plan: p, sess: session.NewTrialSession(ctx, sess, p.listPaths()), source: &montecarlo.Source{}, samplers: make([]answerSampler, len(p.inputs))}
	for _, in := range p.independentInputs {
		sampler, err := in.newSampler(in.parameters, w.source)
		if err != nil {
			return nil, err
		}
		w.samplers[in.index] = sampler
	}
	return w, nil
}

// A trial selects the answers of one evaluation.
type trial struct {
	// index selects the random numbers. If it is medianTrial, each input takes its median instead.
	index int
	// heldInput, unless nil, takes its value at heldLevel.
	heldInput *input
	heldLevel int
}

const medianTrial = -1

var errImpossibleLevel = errors.New("the held outcome has probability 0")

// setUpTrial gives the session the answers of t. The error is an *InputError if a dependent input
// cannot be drawn, and a *kb.ValidationError if the draws put an answer out of bounds.
func (w *worker) setUpTrial(t trial) error {
	for _, in := range w.independentInputs {
		w.sess.SetInput(in.index, w.selectAnswer(t, in, w.samplers[in.index]))
	}
	for _, stage := range w.stages {
		for _, in := range stage {
			w.sess.SetInput(in.index, value.AnyAnswer)
		}
	}
	for _, stage := range w.stages {
		if err := w.drawStage(t, stage); err != nil {
			return err
		}
	}
	if t.heldInput != nil && w.sess.GetInput(t.heldInput.index).IsZero() {
		return errImpossibleLevel
	}
	if validationErr := w.sess.ResetAndValidate(); validationErr != nil {
		return validationErr
	}
	return nil
}

// drawStage draws the inputs of stage. One that does not apply keeps the session's own answer.
func (w *worker) drawStage(t trial, stage []*input) error {
	for _, in := range stage {
		w.sess.SetInput(in.index, in.answer)
	}
	w.sess.Reset()
	samplers := make([]answerSampler, len(stage))
	for i, in := range stage {
		parameters, err := in.evalParameters(w.sess.Session)
		if err == nil {
			samplers[i], err = in.newSampler(parameters, w.source)
		}
		if err != nil && !errors.Is(err, errNotApplicable) {
			return err
		}
	}
	for i, in := range stage {
		if samplers[i] != nil {
			w.sess.SetInput(in.index, w.selectAnswer(t, in, samplers[i]))
		}
	}
	return nil
}

func (w *worker) selectAnswer(t trial, in *input, sampler answerSampler) value.Value {
	switch {
	case in == t.heldInput:
		return sampler.getLevel(t.heldLevel)
	case t.index == medianTrial:
		return sampler.getMedian()
	}
	w.source.SelectTrial(in.stream, t.index)
	return sampler.draw()
}
