package optimization

import (
	"errors"
	"fmt"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/method/metaheuristic"
	"idss/kb/value"
)

// An Optimizer is a run of an optimization problem. It evaluates candidates by assigning them
// to the problem's decision variables.
type Optimizer struct {
	*metaheuristic.Run
	Problem *kb.Problem
	// GenePaths holds the path of the fact that each gene encodes.
	GenePaths []string

	fitness        *fitnessEvaluator // for inspecting candidates between steps
	nonlinearCause catalog.Message   // as in Report
}

// newOptimizer returns a run of ref's problem, which inspects its candidates with fitness. All its
// inputs must be concrete.
func newOptimizer(ref infer.Ref, fitness *fitnessEvaluator, space metaheuristic.Space, config metaheuristic.Config) (*Optimizer, error) {
	problem := ref.Fact.Problem()
	o := &Optimizer{Problem: problem, fitness: fitness}
	for _, variable := range fitness.variables {
		for i := range variable.genes {
			o.GenePaths = append(o.GenePaths, variable.formatGenePath(i))
		}
	}
	var err error
	o.Run, err = metaheuristic.New(metaheuristic.Problem{
		Space: space, Maximize: problem.Optimization.Maximize,
		NewEvaluator: func() metaheuristic.Evaluator { return newFitnessEvaluator(ref.Record, problem).evaluateCandidate },
	}, config)
	if geneErr, ok := errors.AsType[*metaheuristic.GeneError](err); ok {
		err = fmt.Errorf("%s %w", o.GenePaths[geneErr.Gene], geneErr.Err)
	}
	if err != nil {
		return nil, problem.Fact.Span.Errorf("%v", err)
	}
	return o, nil
}

// Result returns the best solutions so far, or nil before the first step.
func (o *Optimizer) Result() *infer.Result {
	best := o.Best()
	if len(best) == 0 {
		return nil
	}
	config := o.Config()
	report := &Report{Method: config.Method, Seed: config.Seed, Evaluations: o.Progress().Work, Proved: o.IsProved(), NonlinearCause: o.nonlinearCause}
	if best[0].IsFeasible() {
		return &infer.Result{Value: o.DecodeSolutions(best), Report: report}
	}
	report.BestInfeasible = &infer.Result{Value: o.DecodeSolutions(best)}
	for i, holds := range o.fitness.constraints {
		if !holds().IsTrue() {
			report.Violated = append(report.Violated, o.Problem.Optimization.Constraints[i])
		}
	}
	return &infer.Result{Value: value.NewError(value.Infeasible), Report: report}
}

// IsAnytime implements job.AnytimeRun.
func (o *Optimizer) IsAnytime() {}

// DecodeSolutions converts candidates, feasible or not, to a value of the problem's fact.
func (o *Optimizer) DecodeSolutions(candidates []metaheuristic.Solution) value.Value {
	records := make([]value.Value, len(candidates))
	for i, c := range candidates {
		o.fitness.applyCandidate(c.Candidate)
		records[i] = o.fitness.snapshotSolution(o.Problem)
	}
	return value.NewRawList(records)
}

// An Axis is the range of a numeric decision variable.
type Axis struct{ Lo, Hi float64 }

// Axes returns the range of each gene, or nil if any gene is not a numeric range.
func (o *Optimizer) Axes() (axes []Axis) {
	for _, p := range o.fitness.variables {
		if p.IsPermutation || p.Fact.Type.ItemType().Kind != value.Number {
			return nil
		}
		for _, g := range p.genes {
			if g.options != nil {
				return nil
			}
			lo, hi := g.Range()
			axes = append(axes, Axis{lo, hi})
		}
	}
	return axes
}
