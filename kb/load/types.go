package load

import (
	"cmp"
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/syntax"
	"idss/kb/value"
)

var typeNames = []string{"number", "integer", "bool", "text", "date", "choice"}

var typeKinds = []value.Kind{value.Number, value.Number, value.Boolean, value.Text, value.Date, value.Choice}

func getTypeKey(keys *syntax.Node) *syntax.Node { return cmp.Or(keys.Get("list_of"), keys.Get("type")) }

// declareType sets the type of primary from its declaration or those of its variants, if any has
// one. Its choices are the union of theirs.
func (p declarePass) declareType(primary *kb.Fact) {
	var options []value.Option
	for _, fact := range kb.WithVariants(primary) {
		options = p.appendOptions(options, p.factDecls[fact].keys.Get("choices"))
	}
	var enum *value.Enum
	if len(options) > 0 {
		enum = value.NewEnum(options)
	}
	for _, fact := range kb.WithVariants(primary) {
		declaration := p.factDecls[fact]
		t, declared := p.parseDeclaredType(declaration, enum)
		switch first := p.factDecls[primary]; {
		case !declared:
		case !first.isTyped:
			primary.Type = t
			first.isTyped = true
		case !t.IsAssignableTo(primary.Type):
			p.errorf(fact.Span, "%q is %s here, but %s on line %d; frames that share a list must declare the same type", fact.Name, t, primary.Type, primary.Span.Line())
		}
	}
}

// hasNumericChoices reports whether choices is a list of numbers, such as [12, 24, 36].
func hasNumericChoices(choices *syntax.Node) bool {
	return choices != nil && choices.Kind == syntax.Array && len(choices.Items) > 0 &&
		!slices.ContainsFunc(choices.Items, func(node *syntax.Node) bool { return node.Kind != syntax.Number })
}

func getChoiceName(choices, item *syntax.Node) string {
	if choices.Kind == syntax.Table {
		return item.Key
	}
	return item.Text
}

// appendOptions appends to options the non-numeric choices that it does not already contain.
func (p declarePass) appendOptions(options []value.Option, choices *syntax.Node) []value.Option {
	if choices == nil || hasNumericChoices(choices) {
		return options
	}
	if len(choices.Items) == 0 {
		p.errorf(choices.Span, `write choices as ["low", "high"], or with labels as { low = "Low", high = "High" }`)
	}
	inherited := map[string]bool{}
	seen := map[string]bool{}
	for _, option := range options {
		inherited[option.Name] = true
	}
	for _, item := range choices.Items {
		option := value.Option{Name: getChoiceName(choices, item)}
		if choices.Kind == syntax.Table {
			option.Label, option.Aliases = p.parseChoiceLabels(item)
			option.IsUndecided = p.parseBool(item.Get("undecided"))
			option.IsFallback = p.parseBool(item.Get("fallback"))
			if node := item.Get("severity"); node != nil {
				option.Severity = value.Success + value.Severity(p.parseEnum(node, value.SeverityNames[value.Success:]))
			}
		} else if !p.expectKind(item, syntax.String) {
			continue
		}
		switch {
		case seen[option.Name]:
			p.errorf(item.Span, "the choice %q is given twice", option.Name)
		case option.Name == "" || option.Name == "?" || option.Name != value.SanitizeLine(option.Name):
			p.errorf(item.Span, "a choice must be printable text other than \"?\"")
		case !inherited[option.Name] && option.IsFallback && slices.ContainsFunc(options, func(other value.Option) bool { return other.IsFallback }):
			p.errorf(item.Span, `only one choice can have "fallback"`)
		case !inherited[option.Name]:
			options = append(options, option)
		}
		seen[option.Name] = true
	}
	return options
}

// parseDeclaredType returns the type that "type", "list_of" and "choices" specify, and false if
// they are all absent.
func (p declarePass) parseDeclaredType(declaration *factDecl, enum *value.Enum) (t value.Type, declared bool) {
	name := getTypeKey(declaration.keys)
	choices := declaration.keys.Get("choices")
	innerListCount := 0
	if name != nil {
		name, innerListCount = p.cutListPrefixes(name)
		t = p.resolveTypeName(name, declaration.builder)
	}
	switch {
	case name == nil && choices == nil:
		return t, false
	case choices == nil && t.Kind == value.Choice:
		p.errorf(name.Span, `a choice needs "choices"`)
		t = value.Type{}
	case choices == nil:
	case hasNumericChoices(choices) && t.IsAssignableTo(numberType):
		t = numberType
	case hasNumericChoices(choices) || t.Kind != value.Invalid && t.Kind != value.Text && t.Kind != value.Choice:
		p.errorf(choices.KeySpan, "these choices are not valid for %s", t)
	case enum == nil:
		t = value.Type{}
	default:
		t = value.Type{Kind: value.Choice, Enum: enum}
	}
	for range innerListCount {
		t = value.ListType(t)
	}
	if combine := declaration.keys.Get("combine"); declaration.keys.Get("list_of") != nil || combine != nil && combine.Text == "all" {
		t = value.ListType(t)
	}
	return t, true
}

// listPrefix makes the items of a list into lists, as in list_of = "list of text".
const listPrefix = "list of "

// cutListPrefixes returns the type name in node without each listPrefix, and their count.
func (p declarePass) cutListPrefixes(node *syntax.Node) (leaf *syntax.Node, count int) {
	leaf = new(*node)
	for node.Key == "list_of" && p.frameDeclsByName[leaf.Text] == nil && strings.HasPrefix(leaf.Text, listPrefix) {
		leaf.Text = strings.TrimPrefix(leaf.Text, listPrefix)
		count++
	}
	if count > 0 && p.frameDeclsByName[leaf.Text] != nil {
		p.errorf(node.Span, "a list of lists can't hold records of %q; give a frame a field that is such a list", leaf.Text)
		return leaf, 0
	}
	return leaf, count
}

var (
	numberType = value.Type{Kind: value.Number}
	boolType   = value.Type{Kind: value.Boolean}
)

// resolveTypeName returns the built-in or record type that node names. A record's frame is declared
// inside owner.
func (p declarePass) resolveTypeName(node *syntax.Node, owner *frameBuilder) value.Type {
	if !p.expectKind(node, syntax.String) {
		return value.Type{}
	}
	if i := slices.Index(typeNames, node.Text); i >= 0 {
		return value.Type{Kind: typeKinds[i]}
	}
	decl := p.frameDeclsByName[node.Text]
	if decl == nil {
		p.errorf(node.Span, "unknown type %q%s", node.Text, p.suggestName(cmp.Or(synonyms[node.Text], node.Text), func() []string { return append(p.listFrameNames(), typeNames...) }))
		return value.Type{}
	}
	if owner.isWithin(decl) {
		p.errorf(node.Span, `the frame %q can't contain records of itself; to refer to other records of this frame, give a "formula" and no "type"`, decl.name)
		return value.Type{}
	}
	if owner.depth == MaxFrameDepth {
		p.abortf(node.Span, "records can nest at most %d deep", MaxFrameDepth)
	}
	if p.isAborted {
		return value.Type{}
	}
	return value.Type{Kind: value.Record, Frame: p.declareFrame(decl, owner).frame}
}
