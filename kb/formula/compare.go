package formula

import (
	"slices"

	"idss/kb/value"
)

// checkComparison checks the comparison n. It caches the typed right operand, which a chained
// comparison reuses as its next left operand.
func (c *Checker) checkComparison(n *Node) *Node {
	a, b := c.Check(n.Args[0]), n.Args[1]
	if c.isBareChoice(b, a.Type) {
		return c.NewComparison(n.Relation, a, c.CheckAs(b, a.Type))
	}
	typed := c.Check(b)
	if c.checked == nil {
		c.checked = map[*Node]*Node{}
	}
	c.checked[b] = typed
	return c.NewComparison(n.Relation, a, typed)
}

// NewComparison returns the node for "a relation b", after unifying the typed nodes a and b.
func (c *Checker) NewComparison(relation value.Relation, a, b *Node) *Node {
	needsOrder := relation != value.Eq && relation != value.Ne
	args := []*Node{a, b}
	if needsOrder {
		args = c.coerceTextsToChoice(args)
	}
	args, typ := c.unify(args)
	switch {
	case typ.ContainsRecord():
		c.Errorf(b, "records can't be compared; compare one of their fields")
	case needsOrder && (typ.Kind >= value.List || typ.Kind == value.Boolean):
		c.Errorf(b, "%s has no order; use = or !=", typ)
	case needsOrder:
		c.checkOrdered(b, typ)
	}
	return &Node{Kind: Compare, Relation: relation, Args: args, Type: boolType}
}

// coerceTextsToChoice converts the texts among operands that are to be ordered to the type
// of the first choice among them, since choices have an order of their own.
func (c *Checker) coerceTextsToChoice(operands []*Node) []*Node {
	i := slices.IndexFunc(operands, func(n *Node) bool { return n.Type.Kind == value.Choice })
	if i < 0 {
		return operands
	}
	coerced := slices.Clone(operands)
	for j, operand := range operands {
		if operand.Type.Kind == value.Text {
			c.checkOrdered(operand, operand.Type)
			coerced[j] = c.Coerce(operand, operands[i].Type)
		}
	}
	return coerced
}

// checkOrdered reports an error at node if typ holds choices as text, which have no order.
func (c *Checker) checkOrdered(node *Node, typ value.Type) {
	if typ.HoldsChoices {
		c.StrictErrorf(node, "%s", UnorderedChoicesMessage)
	}
}

// UnorderedChoicesMessage is the error for an ordering of choices that are not of one type.
const UnorderedChoicesMessage = "these facts have different choices, so they can't be ordered; give them the same choices in the same order"

// checkMembership checks "x in y" or "x not in y", where y is an interval or a list.
func (c *Checker) checkMembership(n *Node) *Node {
	subject, set, negated := c.Check(n.Args[0]), n.Args[1], n.Relation == value.Ne
	switch set.Kind {
	case intervalLiteral:
		return c.NewMatchAny(subject, [][]Bound{c.checkBounds(set, subject.Type)}, negated)
	case List:
		if len(set.Args) == 0 && subject.Type.Kind >= value.List {
			break // an interval test needs a scalar
		}
		var alternatives [][]Bound
		for _, item := range set.Args {
			alternatives = append(alternatives, c.checkBounds(item, subject.Type))
		}
		return c.NewMatchAny(subject, alternatives, negated)
	}
	list := c.checkAsList(set)
	if list.Type.ContainsRecord() {
		return c.Errorf(set, "records can't be compared; write any(list, it.field = …)")
	}
	if subject.Type.Kind == value.Choice && !subject.Type.IsAssignableTo(list.Type.ItemType()) {
		list = c.Coerce(list, value.ListType(textType))
	}
	if subject.Type.Kind >= value.List { // either type may have parts that the other lacks
		list = c.Coerce(list, value.ListType(mergeFieldTypes(list.Type.ItemType(), subject.Type)))
	}
	test := &Node{Kind: Member, Args: []*Node{c.Coerce(subject, list.Type.ItemType()), list}, Type: boolType}
	if negated {
		return NewNot(test)
	}
	return test
}

// A Bound is the comparison "subject Relation Operand", for a subject given separately.
type Bound struct {
	Relation value.Relation
	Operand  *Node
}

// NewRangeBounds returns the two bounds of the interval from lo to hi. isOpen says which ends
// are excluded.
func NewRangeBounds(lo, hi *Node, isOpen [2]bool) []Bound {
	bounds := []Bound{{value.Ge, lo}, {value.Le, hi}}
	for i := range bounds {
		if isOpen[i] {
			bounds[i].Relation &^= value.Eq
		}
	}
	return bounds
}

// checkBounds checks n, an interval or a single value, as a test on a subject of type typ.
func (c *Checker) checkBounds(n *Node, typ value.Type) []Bound {
	switch {
	case n.Kind == intervalLiteral:
		return NewRangeBounds(c.CheckAs(n.Args[0], typ), c.CheckAs(n.Args[1], typ), n.IsOpenEnd)
	case c.isBareChoice(n, typ):
		return []Bound{{value.Eq, c.CheckAs(n, typ)}}
	}
	return []Bound{{value.Eq, c.Check(n)}}
}

// NewMatchAny returns the condition that subject satisfies all bounds of at least one of
// alternatives, or of none if negated is true. Constant bounds are merged into one In test.
func (c *Checker) NewMatchAny(subject *Node, alternatives [][]Bound, negated bool) *Node {
	var set value.IntervalSet
	var points []value.Value
	var conditions []*Node
	var literal string
	for _, bounds := range alternatives {
		comparisons := make([]*Node, len(bounds))
		for i, b := range bounds {
			comparisons[i] = c.NewComparison(b.Relation, subject, b.Operand)
			if b.Operand.HasMultiplier() {
				literal = b.Operand.Name
			}
		}
		intervals, isConstant := intersectTests(subject, comparisons)
		switch {
		case !isConstant:
			conditions = append(conditions, joinComparisons(comparisons, negated))
		case len(intervals) == 0:
			c.Errorf(bounds[0].Operand, "this range is empty; write its lower bound first")
		case len(bounds) == 1 && bounds[0].Relation == value.Eq:
			points = append(points, intervals.Lo().Value)
		default:
			set = set.Union(intervals)
		}
	}
	set = set.Union(value.NewPointSet(points))
	if len(set) > 0 || len(conditions) == 0 {
		if negated {
			set = value.AllValues.Subtract(set)
		}
		test := NewInTest(subject, set)
		test.Name = literal
		conditions = append([]*Node{test}, conditions...)
	}
	if negated {
		return NewAnd(conditions...)
	}
	return NewOr(conditions...)
}

// intersectTests returns the values of subject that satisfy all comparisons. isConstant is
// false unless each compares subject with a constant.
func intersectTests(subject *Node, comparisons []*Node) (intervals value.IntervalSet, isConstant bool) {
	intervals = value.AllValues
	for _, comparison := range comparisons {
		tested, test, ok := comparison.ToIntervalTest()
		if !ok || tested != subject {
			return nil, false
		}
		intervals = intervals.Intersect(test)
	}
	return intervals, true
}

// joinComparisons returns the conjunction of comparisons. If negated is true, it negates each
// in place and returns their disjunction.
func joinComparisons(comparisons []*Node, negated bool) *Node {
	if !negated {
		return NewAnd(comparisons...)
	}
	for _, comparison := range comparisons {
		comparison.Relation = comparison.Relation.Negate()
	}
	return NewOr(comparisons...)
}
