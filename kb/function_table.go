package kb

import (
	"strings"

	"idss/kb/formula"
	"idss/kb/value"
)

// A FunctionTable holds the rows of a function that is written as a table, for explanations and
// checks. It is also the formula.Extension that the function's body calls if no row matches.
type FunctionTable struct {
	Function *formula.Function
	Rules    []*Rule // whose formulas read Function.Params
	// NoMatch is the formula for the error that no row matches.
	NoMatch *formula.Node
}

// GetFunctionTable returns the table of the function that node calls, or nil.
func GetFunctionTable(node *formula.Node) *FunctionTable {
	if node.Function == nil {
		return nil
	}
	table, _ := node.Function.Table.(*FunctionTable)
	return table
}

// ExtensionName returns the function's name.
func (t *FunctionTable) ExtensionName() string { return t.Function.Name }

// Apply returns the error that no row matches args. Its one candidate is the text of the call.
func (t *FunctionTable) Apply(args []value.Value) value.Value {
	texts := make([]string, len(args))
	for i, param := range t.Function.Params {
		texts[i] = param.Name + " = " + formatArgument(param.Type, args[i])
	}
	call := t.Function.Name + "(" + strings.Join(texts, ", ") + ")"
	return value.NewErrorWithCandidates(value.NoMatchingRow, []value.Value{value.String(call)})
}

func formatArgument(argumentType value.Type, argument value.Value) string {
	switch {
	case argument.IsNA():
		return ExpectNA
	case !argument.IsConcrete():
		return ExpectUndecided
	case argumentType.Kind >= value.List:
		return "…"
	}
	return argumentType.Format(argument)
}
