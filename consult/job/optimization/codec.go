package optimization

import (
	"encoding/json"
	"slices"

	"idss/consult/valuecodec"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/method/metaheuristic"
)

// A storedOptimum is the JSON form of a Report, with its solutions.
type storedOptimum struct {
	Solutions      valuecodec.Value     `json:"solutions"`
	Method         metaheuristic.Method `json:"method"`
	Seed           int64                `json:"seed"`
	Evaluations    int64                `json:"evaluations"`
	Proved         bool                 `json:"proved,omitempty"`
	Nearest        *valuecodec.Value    `json:"nearest,omitempty"`
	Failing        []int                `json:"failing,omitempty"` // zero-based indexes into such_that
	NonlinearCause catalog.Message      `json:"nonlinear,omitzero"`
	Linear         *LinearReport        `json:"linear,omitempty"`
}

type codec struct{}

// Encode stores the solutions and the run's summary as JSON, with each violated constraint as its
// index.
func (codec) Encode(fact *kb.Fact, result *infer.Result) ([]byte, error) {
	report := result.Report.(*Report)
	stored := storedOptimum{
		Solutions: valuecodec.Encode(&fact.FormatSpec, result.Value),
		Method:    report.Method, Seed: report.Seed, Evaluations: report.Evaluations, Proved: report.Proved,
		NonlinearCause: report.NonlinearCause, Linear: report.Linear,
	}
	if report.BestInfeasible != nil {
		stored.Nearest = new(valuecodec.Encode(&fact.FormatSpec, report.BestInfeasible.Value))
	}
	for i, constraint := range fact.Problem().Optimization.Constraints {
		if slices.Contains(report.Violated, constraint) {
			stored.Failing = append(stored.Failing, i)
		}
	}
	return json.Marshal(stored)
}

// Decode is the inverse of Encode. It returns valuecodec.ErrMismatch if the solutions do not fit
// the type of fact.
func (codec) Decode(fact *kb.Fact, content []byte) (*infer.Result, error) {
	var stored storedOptimum
	if err := json.Unmarshal(content, &stored); err != nil {
		return nil, err
	}
	report := &Report{Method: stored.Method, Seed: stored.Seed, Evaluations: stored.Evaluations, Proved: stored.Proved}
	report.NonlinearCause, report.Linear = stored.NonlinearCause, stored.Linear
	solutions, ok := stored.Solutions.Decode(&fact.FormatSpec)
	if ok && stored.Nearest != nil {
		report.BestInfeasible = &infer.Result{}
		report.BestInfeasible.Value, ok = stored.Nearest.Decode(&fact.FormatSpec)
	}
	if !ok || !report.Linear.refersWithin(fact.Problem().Optimization.Constraints) {
		return nil, valuecodec.ErrMismatch
	}
	for i, constraint := range fact.Problem().Optimization.Constraints {
		if slices.Contains(stored.Failing, i) {
			report.Violated = append(report.Violated, constraint)
		}
	}
	return &infer.Result{Value: solutions, Report: report}, nil
}

// refersWithin reports whether each constraint that r names is one of constraints. r may be nil.
func (r *LinearReport) refersWithin(constraints []kb.Constraint) bool {
	isMissing := func(item ConstraintItem) bool { return item.Index >= len(constraints) }
	hasMissingConstraint := func(price ShadowPrice) bool { return price.Index < 0 || isMissing(price.ConstraintItem) }
	return r == nil || !slices.ContainsFunc(r.Conflict, isMissing) && !slices.ContainsFunc(r.Prices, hasMissingConstraint)
}
