package formula

import (
	"slices"

	"idss/kb/value"
)

// Coerce converts the typed node n to typ. Texts and choices convert to each other, and a text
// literal converts to a date. Any other mismatch is reported as an error.
func (c *Checker) Coerce(n *Node, typ value.Type) *Node {
	from := n.Type
	switch {
	case from.IsAssignableTo(typ):
		return n
	case n.Kind == If:
		return c.coerceArgs(n, 1, typ, typ)
	case n.Kind == List && typ.Kind == value.List:
		return c.coerceArgs(n, 0, *typ.Elem, typ)
	case n.Kind == StructLiteral && typ.Kind == value.Struct && from.Fields.HasSameNames(typ.Fields):
		return c.coerceStructLiteral(n, typ)
	case n.IsConcrete() && from.Kind == value.Text && (typ.Kind == value.Choice || typ.Kind == value.Date):
		return c.coerceTextLiteral(n, typ)
	}
	if convertValue := findConversion(from, typ); convertValue != nil {
		return newConversion(n, typ, convertValue)
	}
	if from.Kind == value.List && typ.Kind == value.List {
		return c.Errorf(n, "each item here is %s, where %s is needed", from.Elem, typ.Elem)
	}
	return c.Errorf(n, "this is %s, where %s is needed", from, typ)
}

// coerceArgs returns a copy of n with type resultType, and with Args[first:] coerced to
// argType.
func (c *Checker) coerceArgs(n *Node, first int, argType, resultType value.Type) *Node {
	coerced := *n
	coerced.Type = resultType
	coerced.Args = slices.Clone(n.Args)
	for i := first; i < len(n.Args); i++ {
		coerced.Args[i] = c.Coerce(n.Args[i], argType)
	}
	return &coerced
}

// coerceTextLiteral parses the text literal n as a constant of typ, a choice or a date.
func (c *Checker) coerceTextLiteral(n *Node, typ value.Type) *Node {
	literal := n.Value.Text()
	typed := &Node{Kind: Const, Type: typ, From: n.From, To: n.To}
	if typ.Kind == value.Choice {
		var ok bool
		typed.Value, ok = typ.Enum.LookupNameOrAlias(literal)
		if !ok {
			return c.Errorf(n, "%q is not one of the choices%s", literal, c.formatSuggestion(literal, typ.Enum.Names))
		}
		return typed
	}
	var err error
	typed.Value, err = (&value.FormatSpec{Type: typ}).Parse(literal, false)
	if err != nil {
		return c.Errorf(n, "%q %v", literal, err)
	}
	return typed
}

// newConversion returns a node of type typ that applies convertValue to the value of n.
func newConversion(n *Node, typ value.Type, convertValue func(value.Value) value.Value) *Node {
	return &Node{Kind: Convert, Args: []*Node{n}, Type: typ, Converter: convertValue, From: n.From, To: n.To}
}

// findConversion returns the function that implicitly converts a value of type from to type
// to, or nil if there is none.
func findConversion(from, to value.Type) func(value.Value) value.Value {
	switch {
	case from.Kind == value.Struct && to.Kind == value.Struct:
		return findStructConversion(from.Fields, to.Fields)
	case from.Kind == value.List && to.Kind == value.List:
		if convertValue := findConversion(*from.Elem, *to.Elem); convertValue != nil {
			return func(list value.Value) value.Value { return MapList(list, convertValue) }
		}
	case isTextual(from) && to.Kind == value.Text:
		return newTextConverter(from)
	case isTextual(from) && to.Kind == value.Choice:
		resultDomain := to.Domain().WithError(value.InvalidChoice)
		return func(v value.Value) value.Value {
			return value.Convert(v, resultDomain, func(v value.Value) value.Value {
				if choice, ok := to.Enum.Lookup(from.Format(v)); ok {
					return choice
				}
				return value.NewError(value.InvalidChoice)
			})
		}
	}
	return nil
}

// newTextConverter returns a function that formats a value of type from as text.
func newTextConverter(from value.Type) func(value.Value) value.Value {
	return func(v value.Value) value.Value {
		if from.Kind >= value.List && v.IsSymbolic() {
			return value.Select(value.TestApplicable(v), value.NewOpaque(textType.Domain(), v), value.NA)
		}
		return value.Convert(v, textType.Domain(), func(v value.Value) value.Value { return newLimitedText(from.Format(v)) })
	}
}

// MapList returns the list of convertValue applied to each item of list. It returns NA or an error
// in the cases where list is one.
func MapList(list value.Value, convertValue func(value.Value) value.Value) value.Value {
	view, ok := list.ListView()
	if !ok {
		return list
	}
	mapped := make([]value.Value, len(view.Items))
	for i, item := range view.Items {
		mapped[i] = convertValue(item)
	}
	return value.Select(value.TestApplicable(list), foldEach(view, mapped), value.NA)
}
