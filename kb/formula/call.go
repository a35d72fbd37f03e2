package formula

import (
	"slices"
	"strings"

	"idss/kb/value"
)

// findBuiltin returns the entry of Builtins with the given name, or nil.
func findBuiltin(name string) *Builtin {
	i := slices.IndexFunc(Builtins, func(builtin Builtin) bool { return builtin.Name == name })
	if i < 0 {
		return nil
	}
	return &Builtins[i]
}

// checkCall type-checks the call n. A function defined by the base takes precedence over a
// builtin.
func (c *Checker) checkCall(n *Node) *Node {
	if typed := c.Scope.CheckCall(c, n); typed != nil {
		return typed
	}
	builtin := findBuiltin(strings.ToLower(n.Name))
	nameNode := &Node{From: n.From, To: n.From + len(n.Name)}
	switch {
	case builtin == nil && (strings.EqualFold(n.Name, "today") || strings.EqualFold(n.Name, "now")):
		return c.Errorf(nameNode, `there is no %s(), so that a case always gives the same result; ask for the date in a fact with type = "date"`, n.Name)
	case builtin == nil && strings.HasSuffix(strings.ToLower(n.Name), "lookup"):
		return c.Errorf(nameNode, "there is no %s(); write where(list, it.key = value)[1].field", n.Name)
	case builtin == nil:
		return c.Errorf(nameNode, "unknown function %q%s", n.Name, c.formatSuggestion(n.Name, c.listCallables))
	case len(n.Args) == 0:
		return c.reportUsage(n, builtin)
	case builtin.check != nil:
		return builtin.check(c, n, builtin)
	case builtin.Fold != nil:
		return c.checkFold(n, builtin)
	}
	return c.checkScalarCall(n, builtin)
}

// listCallables returns the names of the base's functions and the builtins, for suggestions.
func (c *Checker) listCallables() []string {
	names := c.Scope.ListCallables()
	for _, builtin := range Builtins {
		names = append(names, builtin.Name)
	}
	return names
}

// reportUsage reports that the call n does not match the signature of builtin.
func (c *Checker) reportUsage(n *Node, builtin *Builtin) *Node {
	return c.Errorf(n, "write this as %s", builtin.Usage)
}

// checkScalarCall checks the arguments of the call n against builtin.params.
func (c *Checker) checkScalarCall(n *Node, builtin *Builtin) *Node {
	if len(n.Args) > len(builtin.params) || len(n.Args) < len(builtin.params)-builtin.optionalCount {
		return c.reportUsage(n, builtin)
	}
	typed := &Node{Kind: Call, Builtin: builtin, Type: builtin.resultType}
	for i, arg := range n.Args {
		typed.Args = append(typed.Args, c.CheckAs(arg, builtin.params[i]))
	}
	return typed
}

// checkFold checks a call of a list builtin: f(list), f(list, formula) or, for an aggregate,
// f(a, b, …).
func (c *Checker) checkFold(n *Node, builtin *Builtin) *Node {
	list := c.Check(n.Args[0])
	isScalar := list.Type.Kind != value.List && (list.Type.Kind != value.Invalid || len(n.Args) > 2)
	if isScalar && len(n.Args) > 1 && builtin.resultShape != resultItemList {
		return c.checkFoldOfArguments(n, builtin, list)
	}
	if len(n.Args) > 2 || len(n.Args) == 1 && builtin.needsFormula {
		return c.reportUsage(n, builtin)
	}
	list = c.Coerce(list, value.ListType(value.Type{}))
	typed := &Node{Kind: Fold, Builtin: builtin, Args: []*Node{list}}
	key := list.Type.ItemType()
	if len(n.Args) == 2 {
		c.checkFoldBody(typed, n.Args[1])
		key = typed.Args[1].Type
	} else if builtin.DefaultKey.IsZero() && !key.IsAssignableTo(builtin.keyType) {
		return c.Errorf(n.Args[0], "each item is %s, where %s is needed; write %s", key, builtin.keyType, builtin.Usage)
	}
	if builtin.needsOrder && key.Kind >= value.List {
		return c.Errorf(n.Args[len(n.Args)-1], "%s has no order; write %s", key, builtin.Usage)
	}
	if builtin.needsOrder && builtin.resultShape != resultKeyList {
		c.checkOrdered(n, key)
	}
	typed.Type = [...]value.Type{resultFixed: builtin.resultType, resultKey: key, resultKeyList: value.ListType(key), resultItemList: list.Type}[builtin.resultShape]
	return typed
}

// checkFoldBody checks body, a formula of "it" or a lambda, and adds it and its locals to the typed
// node fold.
func (c *Checker) checkFoldBody(fold, body *Node) {
	item, index := &Local{"it", fold.Args[0].Type.ItemType()}, &Local{"index", numberType}
	if body.Kind == lambda {
		item.Name = body.Name
		body = body.Args[0]
	}
	fold.Locals = []*Local{item, index}
	c.Locals = append(c.Locals, index, item) // an item that is named "index" takes precedence
	fold.Args = append(fold.Args, c.CheckAs(body, fold.Builtin.keyType))
	c.Locals = c.Locals[:len(c.Locals)-2]
}

// checkFoldOfArguments checks an aggregate called as f(a, b, …). first is the first argument,
// already checked.
func (c *Checker) checkFoldOfArguments(n *Node, builtin *Builtin, first *Node) *Node {
	args := []*Node{c.Coerce(first, builtin.keyType)}
	for _, arg := range n.Args[1:] {
		args = append(args, c.Coerce(c.Check(arg), builtin.keyType))
	}
	if builtin.needsOrder {
		args = c.coerceTextsToChoice(args)
	}
	args, typ := c.unify(args)
	if builtin.needsOrder {
		c.checkOrdered(n, typ)
	}
	switch {
	case typ.Kind >= value.List || builtin.resultShape == resultKeyList:
		return c.reportUsage(n, builtin)
	case builtin.Eval != nil:
		return &Node{Kind: Call, Builtin: builtin, Args: args, Type: typ}
	}
	return &Node{Kind: Fold, Builtin: builtin, Args: []*Node{NewList(args, typ)}, Type: builtin.resultType}
}

// checkKnown checks known(x), where x must be a question, previous or a field of previous.
func checkKnown(c *Checker, n *Node, builtin *Builtin) *Node {
	if len(n.Args) != 1 {
		return c.reportUsage(n, builtin)
	}
	arg := c.Check(n.Args[0])
	if arg.Kind == Convert { // unwrap the crisp conversion of an uncertain fact
		arg = arg.Args[0]
	}
	switch {
	case arg.Kind == BadNode:
		return arg
	case arg.Fact != nil && arg.Fact.IsQuestion():
		return &Node{Kind: Known, Args: []*Node{arg}, Type: boolType}
	case arg.Kind == PreviousRecord || arg.Kind == Field && arg.Args[0].Kind == PreviousRecord:
		return NewAppliesTest(arg)
	}
	bad := c.Errorf(n.Args[0], "known needs a question; to test whether something applies, write applies(…)")
	bad.Type = boolType // types are inferred before the loader determines which facts are questions
	return bad
}

// checkDate checks date('2026-01-31') or date(year, month, day).
func checkDate(c *Checker, n *Node, builtin *Builtin) *Node {
	if len(n.Args) == 1 {
		typed := *c.CheckAs(n.Args[0], dateType)
		return &typed
	}
	return c.checkScalarCall(n, builtin)
}

// checkText checks text(x).
func checkText(c *Checker, n *Node, builtin *Builtin) *Node {
	if len(n.Args) != 1 {
		return c.reportUsage(n, builtin)
	}
	return c.checkAsText(n.Args[0])
}

// checkAsText checks n and converts it to text. Any type but a record of a frame can be converted.
func (c *Checker) checkAsText(n *Node) *Node {
	typed := c.Check(n)
	if typed.Type.ContainsRecord() {
		return c.Errorf(n, "a record can't be converted to text; use one of its fields")
	}
	return newConversion(typed, textType, newTextConverter(typed.Type))
}

// checkConcat checks concat(a, b, …), and converts each argument to text.
func checkConcat(c *Checker, n *Node, builtin *Builtin) *Node {
	typed := &Node{Kind: Call, Builtin: builtin, Type: textType}
	for _, arg := range n.Args {
		part := c.checkAsText(arg)
		if part.Kind == Convert && part.Args[0].Type.Kind == value.List {
			c.StrictErrorf(arg, "concat joins texts, and this is a list; to write a list as text, use text(…)")
		}
		typed.Args = append(typed.Args, part)
	}
	return typed
}
