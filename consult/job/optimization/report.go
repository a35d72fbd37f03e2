package optimization

import (
	"strconv"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/method/linear"
	"idss/kb/method/metaheuristic"
)

// A Report is the infer.Report of an optimization.
type Report struct {
	infer.ReportMarker
	Method            metaheuristic.Method
	Seed, Evaluations int64
	// Proved is true if no better solution exists or, without a solution, no optimal one.
	Proved bool
	// If a metaheuristic found no feasible candidate, BestInfeasible holds the best candidates in the
	// form of a solution, and Violated the constraints that they violate. A linear method sets only
	// Violated, to the constraints that conflict.
	BestInfeasible *infer.Result
	Violated       []kb.Constraint
	// NonlinearCause says why "auto" chose a metaheuristic, or is empty.
	NonlinearCause catalog.Message
	// Linear is nil for a metaheuristic.
	Linear *LinearReport
}

// GetStatus returns what the run established.
func (r *Report) GetStatus() linear.Status {
	switch {
	case r.Linear != nil:
		return r.Linear.Status
	case r.BestInfeasible == nil && r.Proved:
		return linear.Optimal
	case r.BestInfeasible == nil:
		return linear.Feasible
	case r.Proved:
		return linear.Infeasible
	}
	return linear.Unknown
}

// IsFeasible reports whether the result is a solution.
func (r *Report) IsFeasible() bool {
	return r.GetStatus() == linear.Optimal || r.GetStatus() == linear.Feasible
}

// GetReport returns the report of ref's optimization, or nil if it has not run.
func GetReport(ref infer.Ref) (report *Report) {
	if result := ref.Result(); result != nil {
		report, _ = result.Report.(*Report)
	}
	return report
}

// FormatKey returns the source text of the constraint, followed by any item's name in brackets.
func (item ConstraintItem) FormatKey(spec *kb.Optimization) string {
	switch {
	case item.Index < 0:
		return kb.ObjectiveName
	case item.Name == catalog.Message{}:
		return spec.Constraints[item.Index].SourceText
	}
	return spec.Constraints[item.Index].SourceText + " [" + item.Name.English() + "]"
}

// formatShortKey is like FormatKey, but numbers a constraint unless it is the name of a fact.
func (item ConstraintItem) formatShortKey(spec *kb.Optimization) string {
	if item.Index < 0 {
		return "range"
	}
	key := "such_that" + strconv.Itoa(item.Index+1)
	if fact := kb.GetReferencedFact(spec.Constraints[item.Index].Declared); fact != nil {
		key = fact.Name
	}
	if item.Name == (catalog.Message{}) {
		return key
	}
	return key + "[" + item.Name.English() + "]"
}
