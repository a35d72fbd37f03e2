package formula

import "idss/kb/value"

// NewAppliesTest returns the node for applies(n), which tests that n is not NA.
func NewAppliesTest(n *Node) *Node {
	return &Node{Kind: Call, Builtin: findBuiltin("applies"), Args: []*Node{n}, Type: boolType}
}

// NewCount returns the node for count(list).
func NewCount(list *Node) *Node {
	return &Node{Kind: Fold, Builtin: findBuiltin("count"), Args: []*Node{list}, Type: numberType}
}

// RoundAsFormatted returns a node that rounds the number n as Type.Format does, so that a
// non-terminating decimal can equal a written literal.
func RoundAsFormatted(n *Node) *Node {
	return newConversion(n, numberType, func(v value.Value) value.Value {
		if v.IsConcrete() {
			v, _ = value.ParseNumber(numberType.Format(v))
		}
		return v
	})
}

// NewMin returns the node for the minimum of numbers.
func NewMin(numbers ...*Node) *Node { return newExtremum("min", numbers) }

// NewMax returns the node for the maximum of numbers.
func NewMax(numbers ...*Node) *Node { return newExtremum("max", numbers) }

func newExtremum(builtinName string, numbers []*Node) *Node {
	if len(numbers) == 1 {
		return numbers[0]
	}
	return &Node{Kind: Call, Builtin: findBuiltin(builtinName), Args: numbers, Type: numberType}
}

// NewMembershipFold returns "subject in list" as any(list, it = subject), a form that the
// evaluator can answer from an index.
func NewMembershipFold(subject, list *Node) *Node { return NewAnyComparison(list, value.Eq, subject) }

// NewAnyComparison returns the node for any(list, it relation operand), which is false if list is
// not applicable.
func NewAnyComparison(list *Node, relation value.Relation, operand *Node) *Node {
	it := &Local{"it", list.Type.ItemType()}
	comparison := &Node{Kind: Compare, Relation: relation, Args: []*Node{{Kind: LocalRef, Local: it, Type: it.Type}, operand}, Type: boolType}
	return NewAnd(NewAppliesTest(list), newFold("any", list, it, comparison, boolType))
}

// NewEach returns the node for each(list, body), with it bound to each item.
func NewEach(list *Node, it *Local, body *Node) *Node {
	return newFold("each", list, it, body, value.ListType(body.Type))
}

// newFold returns a call of the named list builtin, with result type typ, that evaluates body
// with it bound to each item.
func newFold(name string, list *Node, it *Local, body *Node, typ value.Type) *Node {
	return &Node{Kind: Fold, Builtin: findBuiltin(name), Args: []*Node{list, body}, Locals: []*Local{it, {"index", numberType}}, Type: typ}
}

// NewConstant returns the node for the constant v of type typ.
func NewConstant(v value.Value, typ value.Type) *Node { return &Node{Kind: Const, Value: v, Type: typ} }

// NewFactRef returns a node that reads the stored value of fact.
func NewFactRef(fact Fact) *Node { return &Node{Kind: FactRef, Fact: fact, Type: fact.FactType()} }

// NewCrispRef returns the node that the name of fact denotes in a formula. It differs from
// NewFactRef only for an uncertain fact.
func NewCrispRef(fact Fact) *Node { return fact.ToCrisp(NewFactRef(fact)) }

// NewAnd returns the conjunction of the non-nil conditions, or nil if there are none.
func NewAnd(conditions ...*Node) *Node { return joinConditions(And, conditions) }

// NewOr returns the disjunction of the non-nil conditions, or nil if there are none.
func NewOr(conditions ...*Node) *Node { return joinConditions(Or, conditions) }

// NewNot returns the negation of the condition n.
func NewNot(n *Node) *Node { return &Node{Kind: Not, Args: []*Node{n}, Type: boolType} }

// NewInTest returns the condition that subject lies in the constant set test.
func NewInTest(subject *Node, test value.IntervalSet) *Node {
	return &Node{Kind: In, Args: []*Node{subject}, Test: test, Type: boolType}
}

// joinConditions joins the non-nil conditions with kind, And or Or, and flattens operands of
// the same kind.
func joinConditions(kind Kind, conditions []*Node) *Node {
	var args []*Node
	for _, c := range conditions {
		switch {
		case c == nil:
		case c.Kind == kind:
			args = append(args, c.Args...)
		default:
			args = append(args, c)
		}
	}
	switch len(args) {
	case 0:
		return nil
	case 1:
		return args[0]
	}
	return &Node{Kind: kind, Args: args, Type: boolType}
}
