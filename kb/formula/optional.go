package formula

import (
	"idss/kb/value"
)

// newTypePreservingBuiltin returns the builtin name(x), which applies f to a value of any type and
// has that type.
func newTypePreservingBuiltin(name string, f func(value.Value) value.Value) Builtin {
	check := func(c *Checker, call *Node, builtin *Builtin) *Node {
		if len(call.Args) != 1 {
			return c.reportUsage(call, builtin)
		}
		arg := c.Check(call.Args[0])
		return &Node{Kind: Call, Builtin: builtin, Args: []*Node{arg}, Type: arg.Type}
	}
	return Builtin{Name: name, Usage: name + "(x)", Eval: func(a, _, _ value.Value) value.Value { return f(a) }, check: check}
}
