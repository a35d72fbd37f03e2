package dmn

import (
	"cmp"
	"strings"

	"idss/kb/catalog"
	"idss/kb/exchange/feel"
)

// expressionTags are the tags of boxed expressions.
var expressionTags = []string{"literalExpression", "decisionTable", "context", "relation", "list", "invocation", "functionDefinition", "conditional", "filter", "for", "some", "every"}

// A foreignLogic is logic in a language other than FEEL.
type foreignLogic struct{ language string }

// ListNodes implements feel.EmbeddedLogic.
func (foreignLogic) ListNodes() []*feel.Node { return nil }

func newForeignNode(language string) *feel.Node {
	return &feel.Node{Kind: feel.Embedded, Embedded: foreignLogic{language}}
}

// A boxParser converts the boxed expressions of one model to the syntax trees of their FEEL
// equivalents. It keeps the first error.
type boxParser struct {
	*modelReader
	model *model
	err   error
	// expressions and tests cache the trees by their text, since a table repeats its cells.
	expressions, tests map[string]*feel.Node
}

// parseLogic sets the logic of each node of m.
func (r *modelReader) parseLogic(m *model) error {
	p := &boxParser{modelReader: r, model: m, expressions: map[string]*feel.Node{}, tests: map[string]*feel.Node{}}
	m.constraints = map[*element]*feel.Node{}
	for _, definition := range m.root.listChildren("itemDefinition") {
		definition.walk(func(e *element) {
			if e.tag == "allowedValues" || e.tag == "typeConstraint" {
				m.constraints[e] = p.parseTests(e)
			}
		})
	}
	for _, n := range m.nodes {
		if logic := n.findChild(append(expressionTags, "encapsulatedLogic")...); logic != nil {
			n.logic = p.parseBox(logic)
		}
	}
	return p.err
}

// parseChild parses the boxed expression in parent, which is null if there is none.
func (p *boxParser) parseChild(parent *element) *feel.Node {
	return p.parseBox(parent.findChild(expressionTags...))
}

// parseBox parses the boxed expression e, which may be nil.
func (p *boxParser) parseBox(e *element) *feel.Node {
	if e == nil {
		return &feel.Node{Kind: feel.Null}
	}
	parseParts := func(tags ...string) (parts []*feel.Node) {
		for _, tag := range tags {
			parts = append(parts, p.parseChild(e.findChild(tag)))
		}
		return parts
	}
	variables := []string{feel.NormalizeName(e.getAttribute("iteratorVariable"))}
	switch e.tag {
	case "decisionTable":
		return &feel.Node{Kind: feel.Embedded, Embedded: p.parseTable(e)}
	case "context":
		return p.parseContext(e)
	case "relation":
		return p.parseRelation(e)
	case "list":
		return &feel.Node{Kind: feel.List, Args: p.parseBoxes(e)}
	case "invocation":
		return p.parseInvocation(e)
	case "functionDefinition", "encapsulatedLogic":
		return p.parseFunction(e)
	case "conditional":
		return &feel.Node{Kind: feel.If, Args: parseParts("if", "then", "else")}
	case "filter":
		return &feel.Node{Kind: feel.Filter, Args: parseParts("in", "match")}
	case "for":
		return &feel.Node{Kind: feel.For, Names: variables, Args: parseParts("in", "return")}
	case "some":
		return &feel.Node{Kind: feel.Some, Names: variables, Args: parseParts("in", "satisfies")}
	case "every":
		return &feel.Node{Kind: feel.Every, Names: variables, Args: parseParts("in", "satisfies")}
	}
	return p.parseLiteral(e)
}

func (p *boxParser) parseBoxes(parent *element) (nodes []*feel.Node) {
	for _, child := range parent.listChildren(expressionTags...) {
		nodes = append(nodes, p.parseBox(child))
	}
	return nodes
}

// parseLiteral parses the text of e as an expression. An empty one is null.
func (p *boxParser) parseLiteral(e *element) *feel.Node {
	if e.getChildText("text") == "" {
		return &feel.Node{Kind: feel.Null}
	}
	return p.parseText(e, feel.ParseExpression, p.expressions)
}

// parseTests parses the text of e, which may be nil, as unary tests.
func (p *boxParser) parseTests(e *element) *feel.Node {
	if e.getChildText("text") == "" {
		return &feel.Node{Kind: feel.Tests}
	}
	return p.parseText(e, feel.ParseTests, p.tests)
}

// parseText applies parse to the text of e, unless that is in another language.
func (p *boxParser) parseText(e *element, parse func(string, *feel.Names) (*feel.Node, *feel.SyntaxError), cache map[string]*feel.Node) *feel.Node {
	text := e.findChild("text")
	language := cmp.Or(e.getAttribute("expressionLanguage"), p.model.root.getAttribute("expressionLanguage"), "FEEL")
	if trimmed := strings.TrimSpace(text.text); strings.HasPrefix(trimmed, "${") || strings.HasPrefix(trimmed, "#{") {
		language = "JUEL"
	}
	if !strings.Contains(strings.ToUpper(language), "FEEL") {
		return newForeignNode(language)
	}
	if cached := cache[text.text]; cached != nil {
		return cached
	}
	root, syntaxErr := parse(text.text, &p.names)
	if syntaxErr == nil {
		cache[text.text] = root
		return root
	}
	if p.err == nil {
		line := text.line + strings.Count(text.text[:syntaxErr.Offset], "\n")
		p.err = newError(p.formatPath(p.model.path), line, e, catalog.DMNSyntaxError.Fill(syntaxErr.Message))
	}
	return &feel.Node{Kind: feel.Null}
}

func withType(node *feel.Node, typeName string) *feel.Node {
	if typeName == "" {
		return node
	}
	return &feel.Node{Kind: feel.Typed, Text: typeName, Args: []*feel.Node{node}}
}

// parseContext parses the entries of e, up to the first that has no name, which is its result.
func (p *boxParser) parseContext(e *element) *feel.Node {
	context := &feel.Node{Kind: feel.Context}
	for _, entry := range e.listChildren("contextEntry") {
		variable, logic := entry.findChild("variable"), p.parseChild(entry)
		if variable.getName() == "" {
			context.Args = append(context.Args, logic)
			break
		}
		context.Names = append(context.Names, variable.getName())
		context.Args = append(context.Args, withType(logic, variable.getAttribute("typeRef")))
	}
	return context
}

// parseRelation parses e as a list of contexts. Their Text marks that the other cells of a row are not in scope.
func (p *boxParser) parseRelation(e *element) *feel.Node {
	var names []string
	for _, column := range e.listChildren("column") {
		names = append(names, column.getName())
	}
	relation := &feel.Node{Kind: feel.List}
	for _, row := range e.listChildren("row") {
		cells := p.parseBoxes(row)
		p.checkCount(row, len(cells), len(names))
		relation.Args = append(relation.Args, &feel.Node{Kind: feel.Context, Text: relationRow, Names: names, Args: cells})
	}
	return relation
}

// relationRow is the Text of a context that is a row of a relation.
const relationRow = "row"

// checkCount reports an error unless row has the expected number of entries.
func (p *boxParser) checkCount(row *element, actual, expected int) {
	if actual != expected && p.err == nil {
		p.err = p.newError(p.model, row, catalog.DMNEntryCount.Fill(actual, expected))
	}
}

func (p *boxParser) parseInvocation(e *element) *feel.Node {
	call := &feel.Node{Kind: feel.Call, Args: []*feel.Node{p.parseChild(e)}, Names: []string{}}
	for _, binding := range e.listChildren("binding") {
		call.Names = append(call.Names, binding.findChild("parameter").getName())
		call.Args = append(call.Args, p.parseChild(binding))
	}
	return call
}

func (p *boxParser) parseFunction(e *element) *feel.Node {
	function := &feel.Node{Kind: feel.Function}
	for _, parameter := range e.listChildren("formalParameter") {
		function.Names = append(function.Names, parameter.getName())
		function.TypeNames = append(function.TypeNames, parameter.getAttribute("typeRef"))
	}
	switch kind := e.getVendorAttribute("kind"); kind {
	case "", "FEEL", "F":
		function.Args = []*feel.Node{p.parseChild(e)}
	default:
		function.Args = []*feel.Node{newForeignNode(kind)}
	}
	return function
}
