package solve

import (
	"slices"

	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/consult/job/optimization"
	"idss/consult/present"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/infer"
)

// A Solution is the result of an optimization, with the goals that it decides.
type Solution struct {
	// Assumptions holds what the solution and those goals depend on besides the answers.
	Assumptions session.Assumptions

	problem      infer.Ref
	report       *optimization.Report
	decidedGoals []infer.Ref
}

// GetSolution returns the stored solution of problem with those of goals that are decided, or nil
// if the optimization has not run.
func GetSolution(sess *session.Session, problem *kb.Fact, goals []*kb.Fact) *Solution {
	ref := sess.Eval.Root.Ref(problem)
	solution := &Solution{problem: ref, report: optimization.GetReport(ref)}
	if solution.report == nil {
		return nil
	}
	shownFacts := []*kb.Fact{problem}
	for _, fact := range goals {
		if goal := sess.Eval.Root.Ref(fact); fact != problem && goal.Verdict().IsDecided() {
			solution.decidedGoals = append(solution.decidedGoals, goal)
			shownFacts = append(shownFacts, fact)
		}
	}
	solution.Assumptions = session.AssumptionsOf(sess, shownFacts)
	return solution
}

// IsFeasible reports whether the solution satisfies every constraint.
func (s *Solution) IsFeasible() bool { return s.report.IsFeasible() }

// BuildView returns the solution, whose headline is tagged with the kinds of its assumptions.
func (s *Solution) BuildView(printer i18n.Printer) view.Solution {
	solution := optimization.BuildSolution(printer, s.problem, present.BuildTree(explain.ExplainFact(printer, s.problem)), s.decidedGoals)
	solution.Headline = s.Assumptions.TagConclusion(printer, solution.Headline)
	return solution
}

// ToJSON returns the solution as solve --json prints it, without the assumptions.
func (s *Solution) ToJSON() (object session.Object) {
	spec := s.problem.Fact.Problem().Optimization
	var best any
	var values, goals session.Object
	if s.IsFeasible() {
		best = factToJSON(s.problem.Record.Ref(spec.Objective))
		values = s.valuesToJSON(spec)
	}
	for _, goal := range s.decidedGoals {
		goals.Add(goal.Fact.Name, factToJSON(goal))
	}
	object.Add("best", best)
	object.Add("values", values)
	object.Add("feasible", s.IsFeasible())
	object.Add("evaluations", s.report.Evaluations)
	object.Add("optimal", s.report.Proved && s.IsFeasible())
	object.Add("status", s.report.GetStatus())
	object.Add("method", s.report.Method)
	object.Add("seed", s.report.Seed)
	object.Add("goals", goals)
	if s.report.Linear != nil {
		addLinearFields(&object, spec, s.report.Linear)
	}
	hasPermutation := slices.ContainsFunc(spec.Variables, func(variable *kb.DecisionVariable) bool { return variable.IsPermutation })
	if !s.IsFeasible() {
		violated := []string{}
		for _, constraint := range s.report.Violated {
			violated = append(violated, constraint.SourceText)
		}
		object.Add("failing", violated)
	} else if hasPermutation || len(s.problem.Value().Items()) > 1 {
		object.Add("solutions", factToJSON(s.problem))
	}
	return object
}

// addLinearFields adds to object what only a linear method reports.
func addLinearFields(object *session.Object, spec *kb.Optimization, report *optimization.LinearReport) {
	object.Add("bound", report.Bound)
	var prices, direction session.Object
	rates := map[string]float64{}
	for _, price := range report.Prices { // the limits of a range share a key, and at most one has a price
		rates[price.FormatKey(spec)] += price.Rate
	}
	for _, price := range report.Prices {
		if rate, isPending := rates[price.FormatKey(spec)]; isPending {
			prices.Add(price.FormatKey(spec), rate)
			delete(rates, price.FormatKey(spec))
		}
	}
	object.Add("shadow_prices", prices)
	conflict := []string{}
	for _, item := range report.Conflict {
		conflict = append(conflict, item.FormatKey(spec))
	}
	object.Add("conflicting_constraints", conflict)
	for _, change := range report.Ray {
		direction.Add(change.Path, change.Change)
	}
	if report.Ray != nil {
		object.Add("direction", direction)
	}
}

// valuesToJSON returns the decision variables and the reported facts of spec, by name.
func (s *Solution) valuesToJSON(spec *kb.Optimization) (values session.Object) {
	owner := s.problem.Record
	best := owner.Eval().LookupRecord(s.problem.Value().Items()[0])
	for _, variable := range spec.Variables {
		if variable.List == nil {
			values.Add(variable.Fact.Name, factToJSON(owner.Ref(variable.Fact)))
		} else {
			values.Add(variable.List.Name+"."+variable.Fact.Name, factToJSON(best.Ref(best.Frame.Facts[variable.Slot])))
		}
	}
	for _, fact := range spec.ReportedFacts {
		values.Add(fact.Name, factToJSON(owner.Ref(fact)))
	}
	return values
}

// factToJSON returns the value of ref, or nil if it has no fact.
func factToJSON(ref infer.Ref) any {
	if ref.Fact == nil {
		return nil
	}
	return session.ValueToJSON(ref.Record.Eval(), &ref.Fact.FormatSpec, ref.Verdict().Value)
}
