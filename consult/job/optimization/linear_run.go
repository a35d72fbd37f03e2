package optimization

import (
	"math"
	"math/big"
	"slices"
	"strconv"

	"idss/consult/job"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/jobspec"
	"idss/kb/method/highs"
	"idss/kb/method/linear"
	"idss/kb/method/metaheuristic"
	"idss/kb/value"
)

// A linearRun is a run of a problem that is linear.
type linearRun struct {
	*linear.Run
	program *LinearProgram
	config  jobspec.OptimizationConfig
}

// A LinearReport is what a linear method adds to a Report. Saved cases store it as JSON.
type LinearReport struct {
	Status linear.Status `json:"status"`
	// Bound is an objective that no solution beats, or nil if none is known.
	Bound *float64 `json:"bound,omitempty"`
	// IsApproximate is as in linear.Solution.
	IsApproximate bool `json:"approximate,omitempty"`
	// Prices has an item for each limit of each constraint, if the optimum has shadow prices.
	Prices []ShadowPrice `json:"prices,omitempty"`
	// Conflict holds constraints that cannot all be met, if the problem is infeasible.
	Conflict          []ConstraintItem `json:"conflict,omitempty"`
	IsConflictMinimal bool             `json:"minimal,omitempty"`
	// Ray holds a change of the variables that can be repeated for ever, if the problem is unbounded.
	Ray []VariableChange `json:"ray,omitempty"`
}

// A ShadowPrice is the change in the objective for each unit by which a constraint's limit rises.
type ShadowPrice struct {
	ConstraintItem
	Rate float64 `json:"rate"`
	// Range is a signed change of the limit over which Rate holds. It is 0 if that is unknown, and
	// ±math.MaxFloat64 if it has no end.
	Range float64 `json:"range,omitempty"`
}

// A VariableChange is one component of a direction.
type VariableChange struct {
	Path   string          `json:"path"`
	Label  catalog.Message `json:"label"`
	Change float64         `json:"change"`
}

func newLinearRun(program *LinearProgram, config jobspec.OptimizationConfig) (job.Run, error) {
	budget := linear.ComputeDefaultBudget(&program.Program)
	if config.Method == jobspec.HighsMethod { // evaluations limits its nodes, and not their verification
		findHint, err := highs.NewHintSource(&program.Program, max(0, config.Evaluations))
		if err != nil {
			return nil, err
		}
		return &linearRun{linear.NewRun(&program.Program, budget, findHint), program, config}, nil
	}
	if config.Evaluations != metaheuristic.Auto {
		budget = config.Evaluations
	}
	config.Method = jobspec.LinearMethod
	return &linearRun{linear.NewRun(&program.Program, budget, nil), program, config}, nil
}

// IsAnytime implements job.AnytimeRun.
func (r *linearRun) IsAnytime() {}

// Result returns what the run has established so far.
func (r *linearRun) Result() *infer.Result {
	solution := r.program.applyDivisors(r.GetSolution())
	report := &Report{Method: r.config.Method, Seed: r.config.Seed, Evaluations: r.Progress().Work, Linear: r.program.buildReport(solution)}
	report.Proved = solution.Status != linear.Feasible && solution.Status != linear.Unknown
	for i, constraint := range r.program.ref.Fact.Problem().Optimization.Constraints {
		if slices.ContainsFunc(report.Linear.Conflict, func(item ConstraintItem) bool { return item.Index == i }) {
			report.Violated = append(report.Violated, constraint)
		}
	}
	switch {
	case solution.Status == linear.Unbounded:
		return &infer.Result{Value: value.NewError(value.Unbounded), Report: report}
	case solution.Values == nil:
		return &infer.Result{Value: value.NewError(value.Infeasible), Report: report}
	}
	record := r.program.decodeSolution(solution)
	if err := r.program.checkDivisors(); err != nil {
		return job.NewFailedResult(err)
	}
	return &infer.Result{Value: value.NewRawList([]value.Value{record}), Report: report}
}

// applyDivisors corrects the status of solution for the program's divisors, which its rows allow to be
// zero. The problem is infeasible if one must be, and a conflict may need fewer constraints.
func (p *LinearProgram) applyDivisors(solution linear.Solution) linear.Solution {
	if len(p.Divisors) == 0 {
		return solution
	}
	solution.Conflict.IsMinimal = false
	isSettled := solution.Status == linear.Optimal || solution.Status == linear.Unbounded
	if !isSettled || !linear.ExcludesPositive(&p.Program, p.Divisors) {
		return solution
	}
	infeasible := linear.Solution{Status: linear.Infeasible}
	for row := range p.Program.Rows {
		infeasible.Conflict.Rows = append(infeasible.Conflict.Rows, row)
	}
	return infeasible
}

// decodeSolution assigns solution to the evaluator, and returns it as a record of the problem's fact.
func (p *LinearProgram) decodeSolution(solution linear.Solution) value.Value {
	for i, encoded := range p.evaluator.variables {
		for j, variable := range p.variables[i] {
			encoded.values[j] = variable.Decode(solution.Values)
		}
	}
	p.evaluator.assignValues(value.NewRawList)
	return p.evaluator.snapshotSolution(p.ref.Fact.Problem())
}

// checkDivisors returns an error if the assigned solution divides by zero in a constraint on a ratio,
// which its linear form cannot exclude.
func (p *LinearProgram) checkDivisors() error {
	for i, constraint := range p.ref.Fact.Problem().Optimization.Constraints {
		hasRatio := false
		for row := range p.UnpricedRows {
			hasRatio = hasRatio || p.rowSources[row].Index == i
		}
		if hasRatio && p.evaluator.Compile(constraint.Declared)().IsError() {
			return newProblemError(p.ref, catalog.ZeroDivisor.Fill(p.ref.Fact.Name, quoteText(constraint.SourceText)))
		}
	}
	return nil
}

// buildReport restates solution in terms of the problem's constraints and variables.
func (p *LinearProgram) buildReport(solution linear.Solution) *LinearReport {
	report := &LinearReport{Status: solution.Status, IsApproximate: solution.IsApproximate, IsConflictMinimal: solution.Conflict.IsMinimal}
	if !math.IsInf(solution.Bound, 0) && solution.Status != linear.Infeasible && solution.Status != linear.Unbounded {
		report.Bound = &solution.Bound
	}
	for row, price := range solution.Prices {
		if source := p.rowSources[row]; source.Index >= 0 && !p.Program.Rows[row].IsDefinition && !p.UnpricedRows[row] {
			report.Prices = append(report.Prices, ShadowPrice{source, roundPrice(price.Rate), roundPrice(price.Range)})
		}
	}
	if solution.Prices != nil {
		for _, source := range p.impliedItems {
			report.Prices = append(report.Prices, ShadowPrice{ConstraintItem: source})
		}
	}
	for _, row := range solution.Conflict.Rows {
		report.Conflict = append(report.Conflict, p.rowSources[row])
	}
	report.Conflict = slices.Compact(report.Conflict)
	if solution.Ray != nil {
		report.Ray = p.listChanges(solution.Ray)
	}
	return report
}

// roundPrice removes the rounding error of floating point from x, and makes it finite.
func roundPrice(x float64) float64 {
	const digitCount = 11
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', digitCount, 64), 64)
	return max(-math.MaxFloat64, min(math.MaxFloat64, rounded+0))
}

// listChanges returns the nonzero components of ray that belong to decision variables.
func (p *LinearProgram) listChanges(ray []*big.Rat) (changes []VariableChange) {
	for i, encoded := range p.evaluator.variables {
		for j, variable := range p.variables[i] {
			if !variable.Value.IsSymbolic() || ray[variable.FirstColumn].Sign() == 0 {
				continue
			}
			change, _ := ray[variable.FirstColumn].Float64()
			changes = append(changes, VariableChange{encoded.formatGenePath(j), catalog.Message(encoded.localizeGeneLabel(j)), change})
		}
	}
	return changes
}
