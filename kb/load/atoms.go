package load

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// checkArguments type-checks the arguments of call against the relation's columns. The result is
// nil for a wildcard.
func checkArguments(r *kb.Relation, checker *formula.Checker, call *formula.Node) []*formula.Node {
	args := make([]*formula.Node, len(r.Columns))
	if len(call.Args) != len(args) {
		checker.Errorf(call, "%s has %d columns, but this atom has %d", r.FormatSignature(), len(args), len(call.Args))
		return args
	}
	for i, arg := range call.Args {
		switch t := r.Columns[i].Type; {
		case kb.IsWildcard(arg):
		case kb.IsVariable(arg) && !slices.ContainsFunc(checker.Locals, func(l *formula.Local) bool { return l.Name == arg.Name }):
			args[i] = checker.Errorf(arg, "the variable %s is unbound: only a rule that concludes an atom has variables (for any value, write _)", arg.Name)
		case arg.Kind == formula.Const && t.Kind == value.Text: // numbers become text, as in the column's literal rows
			args[i] = formula.NewConstant(value.String(arg.Name), t)
		default:
			args[i] = checker.CheckAs(arg, t)
		}
	}
	return args
}

// checkAtom type-checks call, an atom that is used as a condition in an ordinary formula.
func checkAtom(r *kb.Relation, checker *formula.Checker, call *formula.Node) *formula.Node {
	atom := &kb.Atom{Relation: r}
	node := &formula.Node{Kind: formula.ExtensionCall, Args: []*formula.Node{formula.NewFactRef(r.Model)}, Extension: atom, Type: boolType}
	for column, arg := range checkArguments(r, checker, call) {
		if arg != nil {
			atom.Columns = append(atom.Columns, column)
			node.Args = append(node.Args, arg)
		}
	}
	return node
}
