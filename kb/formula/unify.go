package formula

import (
	"slices"

	"idss/kb/value"
)

// unify coerces nodes to their common type, and returns them with that type.
func (c *Checker) unify(nodes []*Node) ([]*Node, value.Type) {
	typ := FindCommonType(nodes)
	unified := make([]*Node, len(nodes))
	for i, n := range nodes {
		unified[i] = c.Coerce(n, typ)
	}
	return unified, typ
}

// FindCommonType returns the type to which the typed nodes are coerced. Text literals take the type
// of a choice or date among nodes, and different choice types unify to text.
func FindCommonType(nodes []*Node) value.Type {
	typ := value.BottomType
	onlyLiterals := true // typ has been inferred only from text literals
	for _, n := range nodes {
		switch isLiteral := n.isTextLiteral(); {
		case typ.LeafType().Kind == value.Invalid && n.Type.Kind != value.Invalid, onlyLiterals && !isLiteral && n.Type.LeafType().Kind != value.Invalid:
			typ = mergeTypes(n.Type, typ)
			onlyLiterals = isLiteral
		case !isLiteral && !n.Type.IsAssignableTo(typ) && typ.Kind == value.Choice && isTextual(n.Type):
			typ = textType
		default:
			typ = mergeTypes(typ, n.Type)
		}
	}
	if typ.Kind == value.Text {
		typ.HoldsChoices = slices.ContainsFunc(nodes, func(n *Node) bool { return n.Type.Kind == value.Choice || n.Type.HoldsChoices })
	}
	return typ
}

// mergeTypes returns a, with each part that has no type taken from b. The fields of record values
// are merged by name.
func mergeTypes(a, b value.Type) value.Type {
	switch {
	case b.IsBottom:
	case a.Kind == value.Invalid:
		return b
	case a.Kind == value.List && b.Kind == value.List:
		return value.ListType(mergeTypes(*a.Elem, *b.Elem))
	case a.Kind == value.Struct && b.Kind == value.Struct && a.Fields.HasSameNames(b.Fields):
		types := make([]value.Type, len(a.Fields.Types))
		for i, name := range a.Fields.Names {
			types[i] = mergeFieldTypes(a.Fields.Types[i], b.Fields.Types[b.Fields.FindField(name)])
		}
		return value.NewStructType(a.Fields.Names, types)
	}
	return a
}

// mergeFieldTypes is like mergeTypes, but a choice and another textual type merge to text.
func mergeFieldTypes(a, b value.Type) value.Type {
	switch {
	case a.Kind == value.List && b.Kind == value.List:
		return value.ListType(mergeFieldTypes(*a.Elem, *b.Elem))
	case isTextual(a) && isTextual(b) && (!b.IsAssignableTo(a) || b.HoldsChoices):
		return value.Type{Kind: value.Text, HoldsChoices: true}
	}
	return mergeTypes(a, b)
}

func isTextual(typ value.Type) bool { return typ.Kind == value.Text || typ.Kind == value.Choice }

// isTextLiteral reports whether n is a text literal or not_applicable, or a conditional or list of
// only those.
func (n *Node) isTextLiteral() bool {
	switch n.Kind {
	case If:
		return n.Type.ItemType().Kind == value.Text && n.Args[1].isTextLiteral() && n.Args[2].isTextLiteral()
	case List:
		return !slices.ContainsFunc(n.Args, func(item *Node) bool { return !item.isTextLiteral() })
	}
	return n.Kind == Const && (n.Type.Kind == value.Text || n.Type.IsBottom)
}
