// Package formula implements the formula language: its parser, its type checker and its
// built-in functions.
//
// [Parse] builds a syntax tree from text. A [Checker] resolves the tree against a [Scope] and
// builds a typed tree, in which constants are folded and conversions are explicit. Package
// infer compiles typed trees, and package explain prints them.
package formula

import "idss/kb/value"

// A Kind is the operation of a Node.
type Kind uint8

// The node kinds. A comment lists the node's Args, then after a semicolon the other fields
// that it uses.
const (
	BadNode Kind = iota // a placeholder for a reported error
	Const               // no Args; Value

	// These kinds occur only in parsed trees.
	unresolvedName
	intervalLiteral // lo, hi
	lambda          // body; Name
	fieldEntry      // value; Name

	FactRef        // no Args; Fact, of the current record or an owner
	LocalRef       // no Args; Local
	RecordIndex    // the position of the current record in its list
	OriginalIndex  // that position before a problem arranged the list
	PreviousRecord // the record before the current one
	Field          // record; Fact
	Item           // list, position
	Slice          // list, from, to
	List           // items
	Negate         // number
	Add            // a, b
	Subtract
	Multiply
	Divide
	Power
	Compare // a, b; Relation
	In      // subject; Test
	Member  // subject, list
	Not     // condition
	And     // conditions
	Or
	If            // condition, then, else
	Known         // a FactRef or Field that is a question
	Convert       // value; Converter, and in Value any constants that it captures besides the two types
	Call          // arguments; Builtin
	Fold          // list, and optionally a formula of the Locals it and index; Builtin
	Apply         // arguments; Function
	ExtensionCall // arguments; Extension
	StructLiteral // the fields of a record value, which Type names
	StructField   // record value; Name
)

// A Node is a node of a parsed or typed formula. Typed nodes are immutable and may be shared.
type Node struct {
	Kind      Kind
	Relation  value.Relation
	IsOpenEnd [2]bool // which ends of an interval are open
	From, To  int     // byte offsets in the formula's text
	Text      string  // the text between them, or "" if the node is generated or a literal
	Args      []*Node
	Type      value.Type

	// Name is the source text of a name or literal. In a Multiply it is the target unit of a
	// convert(), and in an In it is a bound that was written with a multiplier.
	Name      string
	Value     value.Value
	Test      value.IntervalSet
	Fact      Fact
	Local     *Local
	Locals    []*Local
	Builtin   *Builtin
	Function  *Function
	Converter func(value.Value) value.Value
	Extension Extension

	size int // cached result of Size
}

// A Fact is the declaration that a name resolves to. Package kb implements it.
type Fact interface {
	FactType() value.Type
	// IsQuestion reports whether the fact can be answered.
	IsQuestion() bool
	// ToCrisp returns the node that a formula uses for ref, which reads the fact. It returns ref
	// itself unless the fact is uncertain.
	ToCrisp(ref *Node) *Node
}

// An Extension is a function that the base implements in Go, such as a model's prediction.
type Extension interface {
	ExtensionName() string
	// Apply evaluates the call. It must accept symbolic values, and must not retain args.
	Apply(args []value.Value) value.Value
}

// A Local is a function parameter, or the item or index variable of a fold.
type Local struct {
	Name string
	Type value.Type
}

// A Function is a user-defined function, type-checked for one combination of argument types.
type Function struct {
	Name   string
	Params []*Local
	Body   *Node
	// Frame is the frame of the record in which Body is evaluated, or nil for the root record.
	Frame value.Frame
	// Table is the table from which Body was lowered, or nil.
	Table Extension
}

// An Error is a syntax or type error, with byte offsets in the formula's text.
type Error struct {
	From, To int
	Message  string
}

func (e *Error) Error() string { return e.Message }

// Conjuncts returns the operands of n if it is an And, and otherwise n alone. It returns nil
// for a nil n.
func (n *Node) Conjuncts() []*Node {
	switch {
	case n == nil:
		return nil
	case n.Kind == And:
		return n.Args
	}
	return []*Node{n}
}

// ToIntervalTest returns the condition n as "subject is in test". ok is false if n has no such
// form.
func (n *Node) ToIntervalTest() (subject *Node, test value.IntervalSet, ok bool) {
	switch {
	case n.Kind == In:
		return n.Args[0], n.Test, true
	case n.Kind == FactRef:
		return n, value.NewPoint(value.True), true
	case n.Kind != Compare || n.Args[0].Type.Kind == value.List:
		return nil, nil, false
	case n.Args[1].IsConcrete():
		return n.Args[0], n.Relation.ToIntervals(n.Args[1].Value), true
	case n.Args[0].IsConcrete():
		return n.Args[1], n.Relation.Flip().ToIntervals(n.Args[0].Value), true
	}
	return nil, nil, false
}

// IsConcrete reports whether n is a constant with a concrete value.
func (n *Node) IsConcrete() bool { return n.Kind == Const && n.Value.IsConcrete() }

// IsPositional reports whether n is the index of the current record, or the previous record.
func (n *Node) IsPositional() bool {
	return n.Kind == RecordIndex || n.Kind == OriginalIndex || n.Kind == PreviousRecord
}

// Walk calls visit for n and its descendants in preorder, and skips the Args of a node for
// which visit returns false. It does not enter function bodies.
func (n *Node) Walk(visit func(*Node) bool) {
	if n != nil && visit(n) {
		for _, arg := range n.Args {
			arg.Walk(visit)
		}
	}
}

// Operation returns the function that evaluates k, which must be one of Add to Power.
func (k Kind) Operation() func(a, b value.Value) value.Value {
	return [...]func(a, b value.Value) value.Value{value.Add, value.Sub, value.Mul, value.Div, value.Pow.Apply}[k-Add]
}

var (
	numberType = value.Type{Kind: value.Number}
	boolType   = value.Type{Kind: value.Boolean}
	textType   = value.Type{Kind: value.Text}
	dateType   = value.Type{Kind: value.Date}
)
