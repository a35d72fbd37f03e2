package kb

import (
	"idss/kb/formula"
	"idss/kb/value"
)

// A Distribution says how the answer to a question varies in a simulation. Nothing else reads it.
type Distribution struct {
	Text   string // as written
	Family string // a montecarlo.Family
	// Parameters are numeric formulas of the question's record. In them, the question's own name
	// denotes its answer.
	Parameters []*formula.Node
	// Outcomes holds the values of a categorical distribution, whose probabilities are Parameters.
	Outcomes []value.Value
}

// ListDistributionFormulas returns the parameters of the distributions of the fact and its variants.
func (f *Fact) ListDistributionFormulas() (formulas []*formula.Node) {
	for _, variant := range WithVariants(f) {
		if variant.Distribution != nil {
			formulas = append(formulas, variant.Distribution.Parameters...)
		}
	}
	return formulas
}
