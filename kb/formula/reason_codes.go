package formula

import "idss/kb/value"

const reasonCodesName = "reason_codes"

// ReasonCodesType is the result type of reason_codes.
var ReasonCodesType = value.ListType(textType)

// IsReasonCodes reports whether n is a call of reason_codes. Its argument is a FactRef or a Field.
// Package infer evaluates it, because it reads the fact's rules as well as its value.
func (n *Node) IsReasonCodes() bool { return n.Kind == Call && n.Builtin.Name == reasonCodesName }

// checkReasonCodes checks reason_codes(x), where x must be a fact or a field.
func checkReasonCodes(c *Checker, n *Node, builtin *Builtin) *Node {
	if len(n.Args) != 1 {
		return c.reportUsage(n, builtin)
	}
	arg := c.Check(n.Args[0])
	if arg.Kind == Convert && (n.Args[0].IsName() || n.Args[0].Kind == Field) { // unwrap the crisp conversion of an uncertain fact
		arg = arg.Args[0]
	}
	switch arg.Kind {
	case BadNode:
		return arg
	case FactRef, Field:
		return &Node{Kind: Call, Builtin: builtin, Args: []*Node{arg}, Type: ReasonCodesType}
	}
	return c.Errorf(n.Args[0], "reason_codes needs the name of a fact that rules conclude")
}
