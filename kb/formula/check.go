package formula

import (
	"fmt"
	"math"
	"slices"

	"idss/kb/typo"
	"idss/kb/value"
)

// A Scope resolves the names in a formula.
type Scope interface {
	// Lookup returns the named fact of the current record, an owner or the base, or nil.
	Lookup(name string) Fact
	// LookupField returns the named fact of frame itself, or nil.
	LookupField(frame value.Frame, name string) Fact
	// ListNames returns the fact names of frame, for suggestions. If frame is nil, it returns all
	// names that Lookup resolves.
	ListNames(frame value.Frame) []string
	// Frame returns the frame that contains the formula, or nil.
	Frame() value.Frame
	// CheckCall checks a call to a function that the base defines. It returns nil if the base does
	// not define it.
	CheckCall(c *Checker, call *Node) *Node
	// ListCallables returns the names that CheckCall resolves, for suggestions.
	ListCallables() []string
}

// MaxNodeCount is the maximum Size of a typed formula.
const MaxNodeCount = 1_000_000

// A Checker builds typed trees from parsed ones. It reports each error once, and gives the
// node the Invalid type, which is compatible with every type, so that errors do not cascade.
type Checker struct {
	Scope  Scope
	Locals []*Local // innermost last
	Errors []*Error
	// SkipSuggestions disables the search for similar names, for errors that will not be
	// displayed.
	SkipSuggestions bool

	// Lenient suppresses the errors of StrictErrorf.
	Lenient bool
	// HasUnits is true if some fact of the base declares a unit that convert recognizes.
	HasUnits bool

	checked map[*Node]*Node // the middle operand of 0 < x < 5 is visited twice
}

// Errorf reports an error at node, and returns a BadNode with the same offsets.
func (c *Checker) Errorf(node *Node, format string, args ...any) *Node {
	c.Errors = append(c.Errors, &Error{node.From, node.To, fmt.Sprintf(format, args...)})
	return &Node{From: node.From, To: node.To}
}

// StrictErrorf reports a formula that can be evaluated but is almost certainly unintended,
// unless c.Lenient is set. The caller keeps the typed node.
func (c *Checker) StrictErrorf(node *Node, format string, args ...any) {
	if !c.Lenient {
		c.Errorf(node, format, args...)
	}
}

// formatSuggestion calls FormatSuggestion for the first 20 errors only, since each call scans
// every name.
func (c *Checker) formatSuggestion(word string, listNames func() []string) string {
	if c.SkipSuggestions || len(c.Errors) >= 20 {
		return ""
	}
	return typo.FormatSuggestion(word, listNames())
}

// Check type-checks the parsed formula n and returns the typed tree.
func (c *Checker) Check(n *Node) *Node {
	if typed := c.checked[n]; typed != nil {
		return typed
	}
	typed := c.checkNode(n)
	typed.From, typed.To, typed.Text = n.From, n.To, n.Text
	typed.size = 1
	for _, arg := range typed.Args {
		typed.size += arg.Size()
	}
	if typed.size > MaxNodeCount {
		typed = c.Errorf(n, "a formula can have at most %d operations after its chained comparisons are expanded; move a part of it into a fact", MaxNodeCount)
	}
	return typed
}

// Size returns the number of nodes in the typed tree n, counting a shared node once per use.
func (n *Node) Size() int {
	if n.size == 0 { // a synthesized node, which Check has not measured
		n.size = 1
		for _, arg := range n.Args {
			n.size += arg.Size()
		}
	}
	return n.size
}

// CheckAs type-checks the parsed formula n and coerces it to typ. If typ is a choice, an
// unquoted name that resolves to no fact is treated as a choice.
func (c *Checker) CheckAs(n *Node, typ value.Type) *Node {
	if typ.Kind == value.Choice {
		n = c.quoteChoices(n, typ)
	}
	return c.Coerce(c.Check(n), typ)
}

// quoteChoices replaces the unquoted choices of typ in the result positions of n with text
// literals.
func (c *Checker) quoteChoices(n *Node, typ value.Type) *Node {
	switch {
	case n.Kind == If:
		return &Node{Kind: If, Args: []*Node{n.Args[0], c.quoteChoices(n.Args[1], typ), c.quoteChoices(n.Args[2], typ)}, From: n.From, To: n.To}
	case c.isBareChoice(n, typ):
		return &Node{Kind: Const, Value: value.String(n.Name), Type: textType, From: n.From, To: n.To}
	}
	return n
}

// isBareChoice reports whether n is an unresolved name that is a choice of typ. A misspelled
// choice also counts, unless it resembles a fact name too.
func (c *Checker) isBareChoice(n *Node, typ value.Type) bool {
	if n.Kind != unresolvedName || typ.Kind != value.Choice || c.findLocal(n.Name) != nil || c.Scope.Lookup(n.Name) != nil {
		return false
	}
	if _, ok := typ.Enum.Lookup(n.Name); ok || c.SkipSuggestions || n.Name == value.NotApplicableName {
		return ok
	}
	return typo.FindClosest(n.Name, typ.Enum.Names()) != "" && typo.FindClosest(n.Name, c.Scope.ListNames(nil)) == ""
}

// NameOrText returns the identifier or text literal that the parsed node n consists of, or "".
func (n *Node) NameOrText() string {
	if n.Kind == unresolvedName || n.Kind == Const && n.Type.Kind == value.Text {
		return n.Name
	}
	return ""
}

// IsName reports whether the parsed node n is an identifier.
func (n *Node) IsName() bool { return n.Kind == unresolvedName }

// checkNode dispatches on the kind of n. Check sets the offsets and size of the result.
func (c *Checker) checkNode(n *Node) *Node {
	switch n.Kind {
	case Const:
		typed := *n
		if n.Type.Kind == value.Text {
			typed.Value = value.String(value.Normalize(n.Value.Text()))
		}
		return &typed
	case unresolvedName:
		return c.checkName(n)
	case Field:
		return c.checkField(n)
	case Item, Slice:
		return c.checkSubscript(n)
	case List:
		return c.checkListLiteral(n)
	case StructLiteral:
		return c.checkStructLiteral(n)
	case lambda:
		return c.Errorf(n, `"->" is valid only in the second argument of a list function, such as each or where`)
	case intervalLiteral:
		return c.checkRangeLiteral(n)
	case Negate:
		arg := c.CheckAs(n.Args[0], numberType)
		if arg.IsConcrete() {
			return NewConstant(value.Sub(value.Int(0), arg.Value), numberType)
		}
		return &Node{Kind: Negate, Args: []*Node{arg}, Type: numberType}
	case Compare:
		return c.checkComparison(n)
	case Member:
		return c.checkMembership(n)
	case Not:
		return NewNot(c.CheckAs(n.Args[0], boolType))
	case And, Or:
		return joinConditions(n.Kind, c.checkAllAs(n.Args, boolType))
	case If:
		condition := c.CheckAs(n.Args[0], boolType)
		branches, typ := c.unify([]*Node{c.Check(n.Args[1]), c.Check(n.Args[2])})
		return &Node{Kind: If, Args: append([]*Node{condition}, branches...), Type: typ}
	case Call:
		return c.checkCall(n)
	}
	return c.checkArithmetic(n)
}

// checkAllAs applies CheckAs to each of nodes.
func (c *Checker) checkAllAs(nodes []*Node, typ value.Type) []*Node {
	typed := make([]*Node, len(nodes))
	for i, n := range nodes {
		typed[i] = c.CheckAs(n, typ)
	}
	return typed
}

// findLocal returns the innermost local with the given name, or nil.
func (c *Checker) findLocal(name string) *Local {
	for _, l := range slices.Backward(c.Locals) {
		if l.Name == name {
			return l
		}
	}
	return nil
}

// checkName resolves the identifier n to a local, a fact or a predefined name, in that order.
func (c *Checker) checkName(n *Node) *Node {
	if l := c.findLocal(n.Name); l != nil {
		return &Node{Kind: LocalRef, Local: l, Type: l.Type}
	}
	if fact := c.Scope.Lookup(n.Name); fact != nil {
		return NewCrispRef(fact)
	}
	frame := c.Scope.Frame()
	switch {
	case n.Name == value.NotApplicableName:
		return NewConstant(value.NA, value.BottomType)
	case n.Name == "pi":
		return &Node{Kind: Const, Value: value.Float(math.Pi), Type: numberType, Name: "π"}
	case n.Name == "index" && frame != nil:
		return &Node{Kind: RecordIndex, Type: numberType}
	case n.Name == "original_index" && frame != nil:
		return &Node{Kind: OriginalIndex, Type: numberType}
	case n.Name == "previous" && frame != nil:
		return &Node{Kind: PreviousRecord, Type: value.Type{Kind: value.Record, Frame: frame}}
	case n.Name == "it" || n.Name == "index":
		return c.Errorf(n, "%q is valid only in the second argument of a list function, such as sum or where", n.Name)
	case n.Name == "previous":
		return c.Errorf(n, `"previous" is valid only inside a frame`)
	}
	if it := c.findLocal("it"); it != nil && it.Type.Kind == value.Record && c.Scope.LookupField(it.Type.Frame, n.Name) != nil {
		return c.Errorf(n, "unknown name %q; did you mean %q?", n.Name, "it."+n.Name)
	}
	return c.Errorf(n, "unknown name %q%s", n.Name, c.formatSuggestion(n.Name, c.listVisibleNames))
}

func (c *Checker) listVisibleNames() []string {
	names := c.Scope.ListNames(nil)
	for _, l := range c.Locals {
		names = append(names, l.Name)
	}
	return names
}

// checkField checks record.field.
func (c *Checker) checkField(n *Node) *Node {
	record := c.Check(n.Args[0])
	switch record.Type.Kind {
	case value.Invalid:
		if record.Type.IsBottom { // it is not applicable or an error, and so is its field
			return newConversion(record, value.BottomType, func(v value.Value) value.Value { return v })
		}
		return &Node{}
	case value.Struct:
		if index := record.Type.Fields.FindField(n.Name); index >= 0 {
			return NewStructField(record, index)
		}
		return c.Errorf(n, "%s has no field %q", record.Type, n.Name)
	case value.List:
		return c.Errorf(n, "a list has no fields; write each(list, it.%s), or list[1].%[1]s for one record", n.Name)
	case value.Record:
	default:
		return c.Errorf(n, "%s has no field %q", record.Type, n.Name)
	}
	fact := c.Scope.LookupField(record.Type.Frame, n.Name)
	if fact == nil {
		node := &Node{From: n.To - len(n.Name), To: n.To}
		return c.Errorf(node, "%s has no field %q%s", record.Type, n.Name, c.formatSuggestion(n.Name, func() []string { return c.Scope.ListNames(record.Type.Frame) }))
	}
	return fact.ToCrisp(&Node{Kind: Field, Args: []*Node{record}, Fact: fact, Type: fact.FactType()})
}

func (c *Checker) checkAsList(n *Node) *Node { return c.CheckAs(n, value.ListType(value.Type{})) }

// checkSubscript checks list[position] or list[from..to].
func (c *Checker) checkSubscript(n *Node) *Node {
	list := c.checkAsList(n.Args[0])
	typed := &Node{Kind: n.Kind, Args: append([]*Node{list}, c.checkAllAs(n.Args[1:], numberType)...), Type: list.Type}
	if n.Kind == Item {
		typed.Type = list.Type.ItemType()
		if typed.Args[1].IsConcrete() && typed.Args[1].Value.Sign() == 0 {
			c.Errorf(n.Args[1], "list indexes start at 1")
		}
	}
	return typed
}

func (c *Checker) checkListLiteral(n *Node) *Node {
	items := make([]*Node, len(n.Args))
	for i, arg := range n.Args {
		items[i] = c.Check(arg)
	}
	return NewList(c.unify(items))
}

// NewList returns the node for a list of items, each of type typ.
func NewList(items []*Node, typ value.Type) *Node {
	return &Node{Kind: List, Args: items, Type: value.ListType(typ)}
}

// checkRangeLiteral checks an interval outside an "in" test, which denotes the list of its
// integers.
func (c *Checker) checkRangeLiteral(n *Node) *Node {
	if n.IsOpenEnd != [2]bool{} {
		return c.Errorf(n, `a range with an open end can only follow "in"`)
	}
	return &Node{Kind: Call, Builtin: findBuiltin("range"), Args: c.checkAllAs(n.Args, numberType), Type: value.ListType(numberType)}
}

// checkArithmetic checks a binary arithmetic node. + also concatenates texts, and + and - also
// apply to dates.
func (c *Checker) checkArithmetic(n *Node) *Node {
	a, b := c.Check(n.Args[0]), c.Check(n.Args[1])
	typed := &Node{Kind: n.Kind, Args: []*Node{a, b}, Type: numberType}
	x, y := a.Type.Kind, b.Type.Kind
	switch {
	case n.Kind == Add && (x == value.Text || y == value.Text) && x != value.Number && y != value.Number:
		return &Node{Kind: Call, Builtin: findBuiltin("concat"), Args: []*Node{c.Coerce(a, textType), c.Coerce(b, textType)}, Type: textType}
	case n.Kind == Subtract && x == value.Date && y == value.Date:
		return typed
	case (n.Kind == Add || n.Kind == Subtract) && x == value.Date:
		typed.Args[1] = c.Coerce(b, numberType)
		return newConversion(typed, dateType, requireValidDate)
	case n.Kind == Add && y == value.Date:
		typed.Args[0] = c.Coerce(a, numberType)
		return newConversion(typed, dateType, requireValidDate)
	}
	typed.Args[0], typed.Args[1] = c.Coerce(a, numberType), c.Coerce(b, numberType)
	isUntyped := func(arg *Node) bool { return arg.Type.Kind == value.Invalid && !arg.Type.IsBottom && arg.Fact == nil }
	if (n.Kind == Add || n.Kind == Subtract) && slices.ContainsFunc(typed.Args, isUntyped) {
		typed.Type = value.Type{} // the invalid operand might have been a date or a text
	}
	return typed
}

// requireValidDate returns v, or an error if v is not an integer in value.ValidDates. The
// range of a symbolic v is not checked, so that branch-and-prune can still trace tests through
// it.
func requireValidDate(v value.Value) value.Value {
	if v.IsSymbolic() {
		return value.ToInteger(v)
	}
	return value.RequireInRange(value.ToInteger(v), value.ValidDates, value.DateOutOfRange)
}
