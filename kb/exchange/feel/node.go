// Package feel parses FEEL, the expression language of DMN, into syntax trees. It evaluates nothing.
//
// A FEEL name can contain spaces and operators, so the grammar is ambiguous unless the declared names
// are known. A [Names] holds them, and the parser takes the longest one that matches.
package feel

import (
	"slices"

	"idss/kb/catalog"
)

// A Kind is the construct that a Node represents.
type Kind uint8

// The kinds. A comment gives the meaning of the node's fields.
const (
	Null       Kind = iota
	Number          // Text is the digits
	String          // Text is the value
	Boolean         // Text is "true" or "false"
	Temporal        // @"Text"
	Name            // Text
	Path            // Args[0].Text
	Filter          // Args[0][Args[1]]
	Call            // Args[0](Args[1:]); Names is nil unless the arguments are named
	List            // [Args]
	Context         // {Names: Args}; an extra last element of Args is a boxed context's result
	Function        // function(Names: TypeNames) Args[0]
	If              // if Args[0] then Args[1] else Args[2]
	For             // for Names in Args return the last of Args
	Some            // like For
	Every           // like For
	Sequence        // Args[0]..Args[1], which a For iterates over
	Binary          // Args[0] Text Args[1]
	Negate          // -Args[0]
	InstanceOf      // Args[0] instance of Text
	In              // Args[0] in Args[1], which is a Tests
	Range           // Text holds two brackets, such as "[)", around Args[0]..Args[1]
	Comparison      // Text Args[0], such as "< 5"
	Tests           // any of Args, or none of them if Text is "not"; with no Args, any value
	Typed           // Args[0], converted to the type called Text
	Embedded        // Embedded
)

// A Node is a node of a syntax tree.
type Node struct {
	Kind             Kind
	Text             string
	Args             []*Node
	Names, TypeNames []string
	Embedded         EmbeddedLogic
}

// EmbeddedLogic is a part of a model that has no FEEL syntax, such as a decision table.
type EmbeddedLogic interface {
	// ListNodes returns the expressions that the logic contains.
	ListNodes() []*Node
}

// Contains reports whether isMatch accepts n or one of its descendants. n may be nil.
func (n *Node) Contains(isMatch func(*Node) bool) bool {
	if n == nil {
		return false
	}
	children := n.Args
	if n.Embedded != nil {
		children = n.Embedded.ListNodes()
	}
	return isMatch(n) || slices.ContainsFunc(children, func(child *Node) bool { return child.Contains(isMatch) })
}

// ReadsName reports whether n contains the Name name.
func (n *Node) ReadsName(name string) bool {
	return n.Contains(func(node *Node) bool { return node.Kind == Name && node.Text == name })
}

// A SyntaxError describes why a text is not FEEL.
type SyntaxError struct {
	Offset  int // in bytes
	Message catalog.Message
}

func (e *SyntaxError) Error() string { return e.Message.English() }
