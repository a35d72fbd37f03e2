package equivalence

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// A Variable is something that a box can restrict: an answer, whether an answer is known, a fact
// or a part of a formula.
type Variable struct {
	infer.Origin
	// RecordPath is the path of the record in which the variable is evaluated, or "" for the root.
	RecordPath string
	// Side is the version that Origin belongs to. IsShared is true if the variable has the same
	// value in the other version.
	Side     Side
	IsShared bool

	key   variableKey
	index int // in scenarioEvaluator.variables
	// domain holds every value that an input can take. It is unset for other variables.
	domain value.Domain
	site   *site // nil for an input
}

// isInput reports whether the variable is chosen by the user rather than computed.
func (v *Variable) isInput() bool { return v.Role != 0 }

// GetFormatSpec returns the format of the variable's values.
func (v *Variable) GetFormatSpec() *value.FormatSpec {
	switch {
	case v.Role == value.RoleKnown:
		return &value.FormatSpec{Type: value.Type{Kind: value.Boolean}}
	case v.Fact != nil:
		return &v.Fact.FormatSpec
	}
	return kb.GetFormatSpec(v.Node)
}

// A Restriction limits a variable to the results in Domain.
type Restriction struct {
	*Variable
	Domain value.Domain
	// InitialDomain holds the results that the variable could have before it was first restricted.
	InitialDomain value.Domain
}

// requiresUnknown reports whether r requires an answer to be "don't know".
func (r Restriction) requiresUnknown() bool {
	return r.Role == value.RoleKnown && !r.Domain.Intervals.Contains(value.True)
}

// A box is an immutable conjunction of restrictions, each of a different variable.
type box []Restriction

// find returns the index of the restriction of variable, or -1.
func (b box) find(variable *Variable) int {
	return slices.IndexFunc(b, func(r Restriction) bool { return r.Variable == variable })
}

// with returns a copy of b in which restriction replaces any earlier one of its variable.
func (b box) with(restriction Restriction) box {
	index := b.find(restriction.Variable)
	if index < 0 {
		return append(slices.Clip(b), restriction)
	}
	restriction.InitialDomain = b[index].InitialDomain
	return slices.Replace(slices.Clone(b), index, index+1, restriction)
}

// without returns a copy of b that lacks the restriction at index.
func (b box) without(index int) box { return slices.Delete(slices.Clone(b), index, index+1) }

// covers reports whether every point of other is in b.
func (b box) covers(other box) bool {
	for _, restriction := range b {
		index := slices.IndexFunc(other, func(r Restriction) bool {
			return r.Origin == restriction.Origin && r.RecordPath == restriction.RecordPath
		})
		if index < 0 || !restriction.Domain.Covers(other[index].Domain) {
			return false
		}
	}
	return true
}

// findVariableNodes returns the parts of the formulas of base that become variables: those that
// are tested against constants, and those whose results no interval operation describes.
func findVariableNodes(base *kb.Base) map[*formula.Node]bool {
	nodes := map[*formula.Node]bool{}
	add := func(candidates ...*formula.Node) {
		for _, node := range candidates {
			isLeaf := node.Kind == formula.Const || node.Kind == formula.FactRef
			if !isLeaf && isScalar(node.Type) && !node.HasFreeLocal() {
				nodes[node] = true
			}
		}
	}
	visit := func(node *formula.Node) {
		if subject, _, isTest := node.ToIntervalTest(); isTest {
			add(subject)
			return
		}
		switch node.Kind {
		case formula.Apply:
			add(node)
			add(node.Args...)
		case formula.Divide:
			add(node.Args[1])
		case formula.Compare, formula.Call, formula.Fold, formula.Member, formula.Convert, formula.Item, formula.Field, formula.StructLiteral, formula.StructField, formula.ExtensionCall:
			add(node)
		}
	}
	for _, frame := range base.Frames {
		for _, fact := range frame.Facts {
			if isInlined(fact) {
				add(fact.Formula)
			}
		}
	}
	walkFormulas(base, visit)
	return nodes
}
