package optimization

import (
	"slices"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/infer"
)

// checkFixedDomains returns an error if the min, max, length or when of a decision variable of ref's
// problem depends on one of its decision variables. Every method evaluates those keys once, before
// it searches, so a solution could violate them.
func checkFixedDomains(ref infer.Ref) error {
	problem := ref.Fact.Problem()
	isVaried := func(fact *kb.Fact) bool {
		return fact.DecisionVariable != nil && fact.DecisionVariable.Problem == problem && !fact.DecisionVariable.IsPermutation
	}
	hasOwnSource := func(fact *kb.Fact) bool { return fact.DecisionVariable != nil || fact.Job != nil }
	for _, variable := range problem.Optimization.Variables {
		if variable.IsPermutation {
			continue
		}
		fact := variable.Fact
		dependencies := kb.TransitiveDependencies([]*formula.Node{fact.Min, fact.Max, fact.Length, fact.When}, hasOwnSource)
		if i := slices.IndexFunc(dependencies, isVaried); i >= 0 {
			return newProblemError(ref, catalog.DomainDependsOnVariable.Fill(fact.Name, dependencies[i].Name))
		}
	}
	return nil
}
