package value

import "slices"

// An Ordering is the assumption that the symbolic value A is less than, equal to or greater
// than B.
type Ordering struct {
	A, B     Value
	Relation Relation
}

// DecideComparison returns the result of "a r b" under the assumption o. It reports false
// unless a and b are o.A and o.B, in either order.
func (o Ordering) DecideComparison(r Relation, a, b Value) (Value, bool) {
	switch {
	case !isSymbolicTotal(a) || !isSymbolicTotal(b):
	case StructurallyEqual(a, o.A) && StructurallyEqual(b, o.B):
		return Bool(r&o.Relation != 0), true
	case StructurallyEqual(a, o.B) && StructurallyEqual(b, o.A):
		return Bool(r.Flip()&o.Relation != 0), true
	}
	return Value{}, false
}

// isSymbolicTotal reports whether v is symbolic and can be neither NA nor an error.
func isSymbolicTotal(v Value) bool { return v.IsSymbolic() && !v.node().MayBeNA && !v.node().MayFail() }

// maxTrackedComparisons is the number of distinct comparisons that FindRepeatedComparison
// remembers.
const maxTrackedComparisons = 16

// FindRepeatedComparison returns two symbolic values that v compares with each other more than
// once. The Relation of the result is unset.
func (w *Walker) FindRepeatedComparison(v Value) (repeated Ordering, found bool) {
	w.epoch++
	var seen []Ordering
	var visit func(Value) bool
	visit = func(v Value) bool {
		if !v.IsSymbolic() || v.node().visitEpoch == w.epoch {
			return false
		}
		node := v.node()
		node.visitEpoch = w.epoch
		if a, b := node.args[0], node.args[1]; node.isComparison() && isSymbolicTotal(a) && isSymbolicTotal(b) && isTraceable(a, maxTraceDepth) && isTraceable(b, maxTraceDepth) {
			repeated = Ordering{A: a, B: b}
			if slices.ContainsFunc(seen, func(o Ordering) bool { _, same := o.DecideComparison(Eq, a, b); return same }) {
				return true
			}
			if len(seen) < maxTrackedComparisons {
				seen = append(seen, repeated)
			}
		}
		return slices.ContainsFunc(node.args[:], visit)
	}
	found = visit(v)
	return repeated, found
}

// isComparison reports whether node was produced by Relation.Apply from two symbolic operands.
func (node *symbolicNode) isComparison() bool {
	for r := range relationOps {
		if node.op == &relationOps[r] {
			return true
		}
	}
	return false
}

// maxTraceDepth is the maximum expression depth of an operand of a repeated comparison.
const maxTraceDepth = 6

// isTraceable reports whether v is built from variables by at most depth levels of known
// operations. An opaque value is not, since it may represent a different list item at each
// use.
func isTraceable(v Value, depth int) bool {
	if !v.IsSymbolic() || v.node().op == &varOp {
		return true
	}
	node := v.node()
	return node.op != nil && depth > 0 && !slices.ContainsFunc(node.args[:], func(arg Value) bool { return !isTraceable(arg, depth-1) })
}
