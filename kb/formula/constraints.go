package formula

import (
	"slices"

	"idss/kb/value"
)

// NewViolation returns a node for the constraint violation of the condition n. It is 0 if n is
// true, and otherwise the distance from the limit for a comparison of numbers or dates, or 1
// for any other condition.
func NewViolation(n *Node) *Node {
	satisfied := NewConstant(zero, numberType)
	switch {
	case n.Kind == And:
		total := satisfied
		for _, part := range mapNodes(n.Args, NewViolation) {
			total = &Node{Kind: Add, Args: []*Node{total, part}, Type: numberType}
		}
		return total
	case n.Kind == Or:
		return NewMin(mapNodes(n.Args, NewViolation)...)
	case IsAllFold(n):
		return replaceFold(n, "sum", NewViolation(n.Args[1]))
	}
	distance := NewMargin(n)
	if distance == nil {
		distance = NewConstant(one, numberType)
	}
	return &Node{Kind: If, Args: []*Node{n, satisfied, distance}, Type: numberType}
}

// NewMargin returns a node for the absolute distance between the tightest comparison in n and
// its limit. It returns nil if n has no such distance.
func NewMargin(n *Node) *Node {
	switch {
	case n.Kind == And:
		if parts := mapNodes(n.Args, NewMargin); !slices.Contains(parts, nil) {
			return NewMin(parts...)
		}
	case IsAllFold(n):
		if itemMargin := NewMargin(n.Args[1]); itemMargin != nil {
			return replaceFold(n, "min", itemMargin)
		}
	case n.Kind == Compare && hasDistance(n.Args[0]):
		return newAbs(&Node{Kind: Subtract, Args: n.Args, Type: numberType})
	case n.Kind == In && hasDistance(n.Args[0]):
		return newConversion(n.Args[0], numberType, func(v value.Value) value.Value { return distanceToEndpoint(v, n.Test) })
	}
	return nil
}

// distanceToEndpoint returns the distance from v to the nearest finite endpoint of test. It
// returns an Undefined error if there is none or v is not concrete.
func distanceToEndpoint(v value.Value, test value.IntervalSet) value.Value {
	nearest := value.NewError(value.Undefined)
	for _, endpoint := range test {
		if !v.IsConcrete() || endpoint.Value.IsInfinite() {
			continue
		}
		if distance := value.Abs.ApplyUnary(value.Sub(v, endpoint.Value)); !value.Lt.Apply(nearest, distance).IsTrue() {
			nearest = distance
		}
	}
	return nearest
}

// RelaxEqualities returns the condition n with each numeric a = b replaced by |a - b| ≤ max(1,
// |b|) / 1e6, since a search over real numbers would never satisfy an exact equality. It
// returns n itself if n has no such equality.
func RelaxEqualities(n *Node) *Node {
	relaxed := *n
	switch {
	case n.Kind == And || n.Kind == Or:
		relaxed.Args = mapNodes(n.Args, RelaxEqualities)
	case IsAllFold(n):
		relaxed.Args = []*Node{n.Args[0], RelaxEqualities(n.Args[1])}
	case n.Kind == Compare && n.Relation == value.Eq && n.Args[0].Type.Kind == value.Number:
		million, target := value.Int(1e6), n.Args[1]
		tolerance := &Node{Kind: Divide, Args: []*Node{NewMax(NewConstant(one, numberType), newAbs(target)), NewConstant(million, numberType)}, Type: numberType}
		if target.IsConcrete() {
			tolerance = NewConstant(value.Div(value.Max.Apply(one, value.Abs.ApplyUnary(target.Value)), million), numberType)
		}
		relaxed.Relation = value.Le
		relaxed.Args = []*Node{NewMargin(n), tolerance}
	}
	if slices.Equal(relaxed.Args, n.Args) {
		return n
	}
	return &relaxed
}

func mapNodes(nodes []*Node, f func(*Node) *Node) []*Node {
	mapped := make([]*Node, len(nodes))
	for i, n := range nodes {
		mapped[i] = f(n)
	}
	return mapped
}

// IsAllFold reports whether n is a call all(list, condition).
func IsAllFold(n *Node) bool { return n.Kind == Fold && n.Builtin.Name == "all" && len(n.Args) == 2 }

// replaceFold returns a numeric call of the named builtin with the list and locals of fold,
// and the given body.
func replaceFold(fold *Node, name string, body *Node) *Node {
	return &Node{Kind: Fold, Builtin: findBuiltin(name), Locals: fold.Locals, Args: []*Node{fold.Args[0], body}, Type: numberType}
}

func newAbs(n *Node) *Node {
	return &Node{Kind: Call, Builtin: findBuiltin("abs"), Args: []*Node{n}, Type: numberType}
}

// hasDistance reports whether values of the type of n can be subtracted.
func hasDistance(n *Node) bool { return n.Type.Kind == value.Number || n.Type.Kind == value.Date }
