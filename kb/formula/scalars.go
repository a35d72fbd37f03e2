package formula

import (
	"regexp"
	"time"

	"idss/kb/value"
)

// listScalarBuiltins returns the built-in functions round_half_even, number and week.
func listScalarBuiltins() []Builtin {
	return []Builtin{
		{Name: "round_half_even", Usage: "round_half_even(x) or round_half_even(x, places)", Eval: adaptOp(&value.RoundHalfEven), params: []value.Type{numberType, numberType}, optionalCount: 1, resultType: numberType},
		{Name: "number", Usage: "number(text)", Eval: liftToSymbolic(numberType.Domain().WithError(value.Undefined), parseDecimal), params: []value.Type{textType}, resultType: numberType},
		newDatePartBuiltin("week", 53, getISOWeek),
	}
}

func getISOWeek(date time.Time) int {
	_, week := date.ISOWeek()
	return week
}

var decimalPattern = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)

// parseDecimal implements number(text). A text that is not a decimal number is an Undefined error.
func parseDecimal(text, _, _ value.Value) value.Value {
	if !decimalPattern.MatchString(text.Text()) {
		return value.NewError(value.Undefined)
	}
	number, err := value.ParseNumber(text.Text())
	if err != nil {
		return value.NewError(value.Overflow)
	}
	return number
}

// parseISODate implements date(text). A text that is not a valid YYYY-MM-DD is an Undefined error.
func parseISODate(text, _, _ value.Value) value.Value {
	date, err := time.Parse(time.DateOnly, text.Text())
	if err != nil {
		return value.NewError(value.Undefined)
	}
	return value.RequireInRange(value.DateFromTime(date), value.ValidDates, value.Undefined)
}

// checkDateCall extends checkDate to a computed text, which is parsed during evaluation.
func checkDateCall(c *Checker, n *Node, builtin *Builtin) *Node {
	if len(n.Args) != 1 || n.Args[0].Kind == Const {
		return checkDate(c, n, builtin)
	}
	arg := c.Check(n.Args[0])
	if arg.isTextLiteral() || arg.Type.Kind != value.Text && arg.Type.Kind != value.Choice {
		return new(*c.Coerce(arg, dateType))
	}
	parser := *builtin
	parser.Eval = liftToSymbolic(dateDomain, parseISODate)
	return &Node{Kind: Call, Builtin: &parser, Args: []*Node{c.Coerce(arg, textType)}, Type: dateType}
}
