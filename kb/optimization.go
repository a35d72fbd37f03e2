package kb

import (
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// Optimization specifies a search for the values of Variables that minimize or maximize Objective.
type Optimization struct {
	MethodConfig MethodConfig
	Variables    []*DecisionVariable
	Objective    *Fact // hidden
	Maximize     bool
	Constraints  []Constraint
	// ReportedFacts holds the facts to display with a solution.
	ReportedFacts []*Fact
}

// A Constraint is a condition that a solution must meet.
type Constraint struct {
	Span       syntax.Span
	SourceText string
	// Declared is the condition as declared, and Condition is its tested form, whose equalities
	// have a tolerance if any variable is continuous.
	Declared, Condition *formula.Node
}

// ResolveCondition returns Declared with a reference to a bool fact replaced by that fact's
// formula, so that the size of a violation can be measured.
func (c Constraint) ResolveCondition() *formula.Node {
	node := c.Declared
	for node.Kind == formula.FactRef && GetReferencedFact(node).Formula != nil {
		node = GetReferencedFact(node).Formula
	}
	return node
}

// DecisionVariable is a value or a permutation that an optimization chooses.
type DecisionVariable struct {
	Problem *Problem
	Fact    *Fact
	// List is set if Fact is a field that is chosen separately in each record of this list.
	List *Fact
	// IsPermutation is true if the variable is the order of the list Fact.
	IsPermutation bool
	// Slot is the variable's slot in a solution record. The slot holds one value, a list with a
	// value for each record, or a list of the items' original indexes.
	Slot int
}

// IsContinuous reports whether the variable can take any real number in a range.
func (v *DecisionVariable) IsContinuous() bool {
	return !v.IsPermutation && v.Fact.Type.ItemType().Kind == value.Number && !v.Fact.Domain.IntegersOnly && !v.Fact.IsEnumerated
}

// ObjectiveName names the field of a solution that holds its objective.
const ObjectiveName = "objective"
