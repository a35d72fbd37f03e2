package bootstrap

import (
	"context"
	"math"

	"idss/consult/job"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/method"
	resampling "idss/kb/method/bootstrap"
	"idss/kb/value"
)

type runner struct{}

// Start implements job.Runner. If the original fit cannot be resampled, the run's result is an
// evaluation error, so that the goals that do not need it are still decided.
func (runner) Start(_ context.Context, request job.Request) (job.Run, error) {
	s := request.Spec.(*spec)
	config := s.config
	if err := job.ApplyOptions(config.ListSettings(), request.Options); err != nil {
		return nil, err
	}
	parameters, hasEstimates := s.listParameters(request.Ref.Record)
	if !hasEstimates {
		return undefinedRun{}, nil
	}
	if started, err := resampling.NewRun(s.newModel(request.Ref), parameters, config); err == nil {
		return run{started, config.Seed}, nil
	}
	return undefinedRun{}, nil
}

// listParameters returns the estimate and the bounds of each parameter in record. It reports false
// if a parameter has no value.
func (s *spec) listParameters(record *infer.Record) (parameters []resampling.Parameter, hasEstimates bool) {
	for _, node := range s.parameters {
		ref := record.Ref(kb.GetReferencedFact(node))
		allowed := ref.AllowedDomain(ref.Fact).Intervals
		if !ref.Value().IsConcrete() || len(allowed) == 0 {
			return nil, false
		}
		parameters = append(parameters, resampling.Parameter{Estimate: ref.Value().Float64(), Min: allowed.Lo().Value.Float64(), Max: allowed.Hi().Value.Float64()})
	}
	return parameters, true
}

// newEvaluator returns an evaluator for the record of ref that recomputes only the facts that depend
// on the parameters.
func (s *spec) newEvaluator(ref infer.Ref) *infer.IncrementalEvaluator {
	changing := map[*kb.Fact]bool{}
	for _, node := range s.parameters {
		changing[kb.GetReferencedFact(node)] = true
	}
	dependencies := kb.TransitiveDependencies(s.Dependencies(), func(fact *kb.Fact) bool { return changing[fact] })
	problem := &kb.Problem{Fact: ref.Fact}
	problem.PartitionDependencies(dependencies, changing, nil)
	return ref.Record.NewIncrementalEvaluator(problem)
}

// newModel returns the model that the formulas of s define in the record of ref. An overridden
// parameter keeps its value.
func (s *spec) newModel(ref infer.Ref) resampling.Model {
	evaluator := s.newEvaluator(ref)
	evalConstraint, evalResiduals, evalStatistic := evaluator.Compile(s.constraint), evaluator.Compile(s.residuals), evaluator.Compile(s.statistic)
	return func(parameters []float64) (fit resampling.Fit, isFeasible bool) {
		evaluator.Invalidate()
		for i, parameter := range parameters {
			if math.IsNaN(parameter) || math.IsInf(parameter, 0) {
				return fit, false
			}
			evaluator.SetValue(evaluator.Record, kb.GetReferencedFact(s.parameters[i]), value.Float(parameter))
		}
		if !evalConstraint().IsTrue() {
			return fit, false
		}
		return newFit(evalResiduals(), evalStatistic())
	}
}

// newFit converts residuals and statistic to floats. It reports false if one has no value.
func newFit(residuals, statistic value.Value) (fit resampling.Fit, ok bool) {
	if !residuals.IsList() || !statistic.IsConcrete() {
		return fit, false
	}
	fit = resampling.Fit{Residuals: make([]float64, len(residuals.Items())), Statistic: statistic.Float64()}
	for i, residual := range residuals.Items() {
		if !residual.IsConcrete() {
			return fit, false
		}
		fit.Residuals[i] = residual.Float64()
	}
	return fit, true
}

type run struct {
	*resampling.Run
	seed int64
}

// Result returns nil until every replicate is finished, because a base states their count.
func (r run) Result() *infer.Result {
	if r.Progress().StopReason == method.Running {
		return nil
	}
	statistics := make([]value.Value, len(r.Statistics))
	for i, statistic := range r.Statistics {
		statistics[i] = value.Float(statistic)
	}
	return &infer.Result{Value: value.NewList(statistics), Report: report{seed: r.seed}}
}

// An undefinedRun is a finished run whose result is an evaluation error.
type undefinedRun struct{}

func (undefinedRun) Step() error { return nil }

func (undefinedRun) Progress() method.Progress { return method.Progress{StopReason: method.Completed} }

func (undefinedRun) Result() *infer.Result {
	return &infer.Result{Value: value.NewError(value.Undefined), Report: report{}}
}
