package simulate

import (
	"slices"

	"idss/consult/session"
	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
)

// getAssumptions returns the assumptions of the trials. It omits what describes only one evaluation:
// drawn settings, and the values that the goals would have without the overrides. An override is
// compared with the base's value for the given answers.
func (s *Simulation) getAssumptions() session.Assumptions {
	assumptions, paths := s.medianSession.Assumptions(), s.plan.listPaths()
	assumptions.Baseline = nil
	assumptions.Unfamiliar = slices.DeleteFunc(assumptions.Unfamiliar, func(unfamiliar session.UnfamiliarAnswer) bool {
		return slices.Contains(paths, unfamiliar.Fact.Name)
	})
	assumptions.Overrides = slices.DeleteFunc(assumptions.Overrides, func(override session.Override) bool {
		return slices.Contains(paths, override.Path())
	})
	for i, override := range assumptions.Overrides {
		if original, validationErr := session.WithoutOverrides(s.givenSession).FindFact(override.Path()); validationErr == nil {
			assumptions.Overrides[i].Original = session.Goal{Ref: original, Verdict: original.Verdict()}
		}
	}
	return assumptions
}

// splitVaryingDefaults removes from assumptions, and returns, the defaults that depend on an input.
func (s *Simulation) splitVaryingDefaults(assumptions *session.Assumptions) (varying []infer.Ref) {
	isDrawn := map[*kb.Fact]bool{}
	for _, in := range s.plan.inputs {
		isDrawn[in.fact] = true
	}
	var constant []infer.Ref
	for _, ref := range assumptions.Defaults {
		variant, _ := ref.SelectVariant()
		if slices.ContainsFunc(kb.TransitiveDependencies([]*formula.Node{variant.Default}, nil), func(fact *kb.Fact) bool { return isDrawn[fact] }) {
			varying = append(varying, ref)
		} else {
			constant = append(constant, ref)
		}
	}
	assumptions.Defaults = constant
	return varying
}
