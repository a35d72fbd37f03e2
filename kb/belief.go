package kb

import (
	"idss/kb/formula"
	"idss/kb/value"
)

// Uncertain facts are lowered to numbers. A fact with certainty factors becomes a list with one
// factor for each choice (a single factor for a bool), and a fact with a prior becomes a
// probability. Each of their rules yields a contribution, which the hit policy combines.

// CertaintyThreshold is the certainty above which a rule fires.
var CertaintyThreshold = value.Div(value.Int(1), value.Int(5))

// The domains of a certainty factor and of a probability.
var (
	FactorDomain      = value.Domain{Intervals: value.NewClosedInterval(value.Int(-1), value.Int(1))}
	ProbabilityDomain = value.Domain{Intervals: value.NewClosedInterval(value.Int(0), value.Int(1))}
)

// ToCrisp converts ref, a reference to an uncertain fact, to the value that an ordinary formula
// sees: the choice with the highest certainty above CertaintyThreshold, or whether the probability
// exceeds 0.5. For any other fact it returns ref.
func (f *Fact) ToCrisp(ref *formula.Node) *formula.Node {
	if f.HypothesisType == nil {
		return ref
	}
	convert := func(p value.Value) value.Value { return value.Gt.Apply(value.Add(p, p), value.Int(1)) }
	switch {
	case f.HasCertaintyFactors() && f.HypothesisType.Kind == value.Boolean:
		convert = func(list value.Value) value.Value {
			return value.Gt.Apply(GetCertaintyFactor(list, 0), CertaintyThreshold)
		}
	case f.HasCertaintyFactors():
		convert = func(list value.Value) value.Value {
			best := value.NA
			bestFactor := CertaintyThreshold
			for i := range f.HypothesisType.Enum.Options {
				isGreater := value.Gt.Apply(GetCertaintyFactor(list, i), bestFactor)
				best = value.Select(isGreater, value.Int(int64(i)), best)
				bestFactor = value.Select(isGreater, GetCertaintyFactor(list, i), bestFactor)
			}
			return best
		}
	}
	return &formula.Node{Kind: formula.Convert, Args: []*formula.Node{ref}, Type: *f.HypothesisType, Converter: convert}
}

// GetCertaintyFactor returns the factor at index i of list, or 0 if list is not applicable.
func GetCertaintyFactor(list value.Value, i int) value.Value {
	return value.Select(value.TestApplicable(list), formula.GetItem(list, value.Int(int64(i+1))), value.Int(0))
}

// BeliefDegree is the formula extension that yields the certainty or probability that Fact equals
// Value.
type BeliefDegree struct {
	Fact  *Fact
	Value value.Value
}

// ExtensionName returns the name of the formula function.
func (d BeliefDegree) ExtensionName() string {
	if d.Fact.HasCertaintyFactors() {
		return "certainty"
	}
	return "probability"
}

// Apply extracts the degree from args[0], the fact's value.
func (d BeliefDegree) Apply(args []value.Value) value.Value {
	switch v := args[0]; {
	case d.Fact.HypothesisType.Kind == value.Choice:
		return GetCertaintyFactor(v, d.Value.Ordinal())
	case d.Fact.HasCertaintyFactors() && d.Value.IsTrue():
		return GetCertaintyFactor(v, 0)
	case d.Fact.HasCertaintyFactors():
		return value.Sub(value.Int(0), GetCertaintyFactor(v, 0))
	case d.Value.IsTrue():
		return value.Select(value.TestApplicable(v), v, d.Fact.PriorBelief)
	default:
		return value.Sub(value.Int(1), value.Select(value.TestApplicable(v), v, d.Fact.PriorBelief))
	}
}

// ThresholdTest is the formula extension that tests whether the certainty of Condition exceeds
// CertaintyThreshold.
type ThresholdTest struct{ Condition *formula.Node }

// ExtensionName returns the name of the compared quantity.
func (ThresholdTest) ExtensionName() string { return "certainty" }

// Apply compares args[0], the condition's certainty, with the threshold.
func (ThresholdTest) Apply(args []value.Value) value.Value {
	return value.Gt.Apply(args[0], CertaintyThreshold)
}
