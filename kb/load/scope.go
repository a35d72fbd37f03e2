package load

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/jobspec"
	"idss/kb/syntax"
	"idss/kb/value"
)

// scope resolves the names in a formula that is declared in decl and instantiated in builder. It
// implements formula.Scope.
type scope struct {
	*loader
	builder *frameBuilder
	decl    *frameDecl
	// function is the function whose body is being parsed, or nil. Its parameters are in scope.
	function *formula.Function
}

func (l *loader) newScope(builder *frameBuilder, decl *frameDecl) scope {
	return scope{loader: l, builder: builder, decl: decl}
}

// listLocals returns a new slice of the parameters that are in scope.
func (s scope) listLocals() []*formula.Local {
	if s.function == nil {
		return nil
	}
	return slices.Clone(s.function.Params)
}

func (l *loader) getRootScope() scope {
	root := l.buildersByFrame[l.base.Root]
	return l.newScope(root, root.decl)
}

// Lookup returns the fact called name in this frame or the nearest owner, or nil. An owner's fact
// takes precedence over one that only an unrelated variant frame declares.
func (s scope) Lookup(name string) formula.Fact {
	if b, ok := s.builder.bindings[name]; ok {
		return b
	}
	var fallback *kb.Fact
	for builder := s.builder; builder != nil; builder = builder.owner {
		fact := s.lookupLocalFact(builder, name)
		if fact == nil {
			continue
		}
		declares := func(variant *kb.Fact) bool { return s.decl.isDescendantOf(s.factDecls[variant].frameDecl) }
		if !s.factDecls[fact].isVariantOnly || builder == s.builder && slices.ContainsFunc(fact.Variants, declares) {
			return s.ensureTyped(fact)
		}
		fallback = cmp.Or(fallback, fact)
	}
	return s.ensureTyped(fallback)
}

// ensureTyped infers the type of fact if necessary. It converts a nil fact to a nil interface.
func (s scope) ensureTyped(fact *kb.Fact) formula.Fact {
	if fact == nil {
		return nil
	}
	s.inferType(fact)
	return fact
}

func (s scope) LookupField(frame value.Frame, name string) formula.Fact {
	return s.ensureTyped(s.lookupLocalFact(s.buildersByFrame[frame.(*kb.Frame)], name))
}

// lookupLocalFact returns the fact called name in builder's frame, or nil. In a solution frame it
// creates the field on demand.
func (l *loader) lookupLocalFact(builder *frameBuilder, name string) *kb.Fact {
	if fact := builder.frame.LookupFact(name); fact != nil || builder.problem == nil {
		return fact
	}
	return l.declareCopiedField(builder, name)
}

func (s scope) ListNames(frame value.Frame) []string {
	if frame != nil {
		return frame.(*kb.Frame).ListFactNames()
	}
	var names []string
	for builder := s.builder; builder != nil; builder = builder.owner {
		names = append(names, builder.frame.ListFactNames()...)
	}
	return names
}

func (s scope) Frame() value.Frame {
	if s.builder.owner == nil {
		return nil
	}
	return s.builder.frame
}

func (s scope) CheckCall(checker *formula.Checker, call *formula.Node) *formula.Node {
	if fn, bodyScope := s.findFunction(call.Name); fn != nil {
		return bodyScope.checkFunctionCall(fn, checker, call)
	}
	if predictionUsage[jobspec.PredictionKind(call.Name)] != "" {
		return s.checkModelCall(checker, call)
	}
	if r := s.relations[call.Name]; r != nil {
		return checkAtom(r, checker, call)
	}
	return s.checkBeliefCall(checker, call)
}

func (s scope) ListCallables() []string {
	names := append(s.base.ListRelationNames(), "certainty", "probability", "predict", "chance", "recall")
	for name := range s.functions {
		names = append(names, name)
	}
	slices.Sort(names)
	return names
}

func (s scope) newChecker() formula.Checker {
	return formula.Checker{Scope: s, Locals: s.listLocals(), SkipSuggestions: s.shouldOmitSuggestions(), Lenient: s.base.SourceRoot.IsArchived, HasUnits: s.hasUnits}
}

// parseSubstring parses node.Text[from:to] as a formula, passes the tree to check, and reports the
// errors of both.
func (s scope) parseSubstring(node *syntax.Node, from, to int, check func(*formula.Checker, *formula.Node) *formula.Node) *formula.Node {
	checker := s.newChecker()
	typed := &formula.Node{}
	if !s.chargeFormulaBytes(node.Span, to-from) {
		return typed
	}
	if tree, err := formula.Parse(node.Text[from:to], s.isDeclared); err != nil {
		checker.Errors = append(checker.Errors, err)
	} else {
		typed = check(&checker, tree)
	}
	if typed != nil && !s.isSuppressed {
		s.chargeFormulaNodes(node.Span, typed)
		s.addSite(typed, node, from)
	}
	for _, e := range checker.Errors {
		s.errorf(node.SubstringSpan(from+e.From, from+e.To), "%s", e.Message)
	}
	return typed
}

// parseFormula parses the string node as a formula of type t.
func (s scope) parseFormula(node *syntax.Node, t value.Type) *formula.Node {
	return s.parseWithCheck(node, func(checker *formula.Checker, tree *formula.Node) *formula.Node { return checker.CheckAs(tree, t) })
}

// parseWithCheck calls parseSubstring on all of node, except a leading "=".
func (s scope) parseWithCheck(node *syntax.Node, check func(*formula.Checker, *formula.Node) *formula.Node) *formula.Node {
	return s.parseSubstring(node, getFormulaOffset(node), len(node.Text), check)
}

func getFormulaOffset(node *syntax.Node) int {
	return len(node.Text) - len(strings.TrimPrefix(node.Text, "="))
}

// parseExpression parses a key whose string value is always a formula. It returns nil if node is
// nil.
func (s scope) parseExpression(node *syntax.Node, spec *value.FormatSpec) *formula.Node {
	if node != nil && node.Kind == syntax.String {
		return s.parseFormula(node, spec.Type)
	}
	return s.parseValue(node, spec)
}

func (s scope) parseCondition(node *syntax.Node) *formula.Node {
	return s.parseExpression(node, &value.FormatSpec{Type: boolType})
}

// parseValue parses a key whose value is a literal or, after "=", a formula. It returns nil if node
// is nil.
func (s scope) parseValue(node *syntax.Node, spec *value.FormatSpec) *formula.Node {
	t := spec.Type
	switch {
	case node == nil:
		return nil
	case isFormulaText(node):
		return s.parseFormula(node, t)
	case t.IsBottom:
		s.errorf(node.Span, "this is a value, where only not_applicable is possible")
	case t.Kind == value.Invalid:
		return &formula.Node{}
	case node.Kind == syntax.Array && t.Kind == value.List:
		item := *spec
		item.Type = *t.Elem
		items := make([]*formula.Node, len(node.Items))
		for i := range items {
			items[i] = s.parseValue(node.Items[i], &item)
		}
		return formula.NewList(items, item.Type)
	case node.Kind == syntax.Table && t.Kind == value.Text:
		s.errorf(node.Span, `a text value can't have translations; to translate it, give the fact "choices" with labels`)
	case node.Kind == syntax.Array || node.Kind == syntax.Table || t.Kind >= value.List:
		s.errorf(node.Span, "this is %s, where %s is needed", node.Kind, t)
	default:
		return s.parseLiteral(node, spec)
	}
	return &formula.Node{}
}

// parseLiteral parses the text of node as a constant in the format spec. On failure it reports an
// error with a hint, and returns an invalid node.
func (s scope) parseLiteral(node *syntax.Node, spec *value.FormatSpec) *formula.Node {
	v, err := spec.Parse(node.Text, false)
	if err == nil {
		return formula.NewConstant(v, spec.Type)
	}
	var hint string
	if errors.Is(err, value.ErrNotChoice) {
		hint = s.suggestName(node.Text, spec.Type.Enum.Names)
	}
	if s.isValidFormula(node.Text) && (hint == "" || s.Lookup(node.Text) != nil) {
		hint = `; a formula here begins with "="`
	}
	s.errorf(node.Span, "%q %v%s", node.Text, err, hint)
	return &formula.Node{}
}

// isValidFormula reports whether text parses and type-checks, and is not merely not_applicable,
// which a cell reads as text. It records no diagnostics.
func (s scope) isValidFormula(text string) bool {
	tree, err := formula.Parse(text, s.isDeclared)
	if err != nil {
		return false
	}
	checker := formula.Checker{Scope: s, Locals: s.listLocals(), SkipSuggestions: true, Lenient: true, HasUnits: true}
	typed := checker.Check(tree)
	return len(checker.Errors) == 0 && !typed.Value.IsNA()
}
