// Package optimization is the job kind that chooses the values of decision variables. A linear
// problem is solved exactly, and any other by a metaheuristic.
package optimization

import (
	"slices"

	"idss/consult/job"
	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/jobspec"
	"idss/kb/value"
)

// Kind is the job kind of a problem that has "vary" or "arrange".
var Kind = job.Kind{Name: "optimum", Spec: (*jobspec.Optimization)(nil), Runner: runner{}, Presenter: presenter{}, Codec: codec{}}

type runner struct{}

func (runner) EvalInputs(ref infer.Ref) value.Value {
	problem := ref.Fact.Problem()
	var inputs []value.Value
	for _, expression := range problem.Formulas {
		inputs = append(inputs, ref.Record.EvalFormula(expression))
	}
	for _, variable := range problem.Optimization.Variables {
		inputs = append(inputs, evalVariableBounds(ref.Record, variable)...)
	}
	return value.UnknownIfAnySymbolic(inputs...)
}

// evalVariableBounds returns the values that determine the search space of variable.
func evalVariableBounds(r *infer.Record, variable *kb.DecisionVariable) []value.Value {
	if variable.IsPermutation {
		m, _ := r.Ref(variable.Fact).Value().ListView()
		return slices.Concat([]value.Value{m.Multiplicity}, m.Present, m.Items)
	}
	var values []value.Value
	records := []*infer.Record{r}
	if variable.List != nil {
		m, _ := r.Ref(variable.List).Value().ListView()
		values = append([]value.Value{m.Multiplicity}, m.Present...)
		records = r.ListVariableRecords(variable)
	}
	for _, record := range records {
		for _, node := range slices.DeleteFunc([]*formula.Node{variable.Fact.Min, variable.Fact.Max, variable.Fact.Length, variable.Fact.When}, func(node *formula.Node) bool { return node == nil }) {
			values = append(values, record.EvalFormula(node))
		}
	}
	return values
}
