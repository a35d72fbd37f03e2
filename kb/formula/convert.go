package formula

import (
	"strings"

	"idss/kb/value"
)

// NoUnitToConvertMessage is the error for a convert whose first argument has no known unit.
const NoUnitToConvertMessage = `convert needs a value whose facts declare a recognised "unit", such as "cm" or "EUR/month"`

// checkConvert lowers convert(x, 'unit') to a Multiply whose Name is the target unit. The
// loader's unit checker sets the second operand, once it has inferred the unit of x.
func checkConvert(c *Checker, call *Node, builtin *Builtin) *Node {
	if len(call.Args) != 2 || call.Args[1].Kind != Const || call.Args[1].Type.Kind != value.Text {
		return c.reportUsage(call, builtin)
	}
	operand, target := c.CheckAs(call.Args[0], numberType), call.Args[1].Value.Text()
	product := &Node{Kind: Multiply, Name: target, Args: []*Node{operand, NewConstant(one, numberType)}, Type: numberType}
	switch {
	case value.ParseUnit(value.LocalizedText{target}).IsZero():
		c.Errorf(call.Args[1], "%q is not a unit that convert recognises", target)
	case !c.HasUnits:
		c.Errorf(call.Args[0], "%s", NoUnitToConvertMessage)
	}
	return product
}

// HasMultiplier reports whether n is a number written with a multiplier, such as 500万, or
// a test against one.
func (n *Node) HasMultiplier() bool {
	isLiteral := n.Kind == Const && n.Type.Kind == value.Number || n.Kind == In
	return isLiteral && strings.ContainsAny(n.Name, "万亿")
}
