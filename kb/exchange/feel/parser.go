package feel

import (
	"strings"

	"idss/kb/catalog"
)

// MaxDepth limits the depth of a syntax tree.
const MaxDepth = 400

// ParseExpression parses source as one expression. It adds the names that source declares to names.
func ParseExpression(source string, names *Names) (*Node, *SyntaxError) {
	return parse(source, names, (*parser).parseExpression)
}

// ParseTests parses source as unary tests, such as a table's input entry, and returns a Tests.
func ParseTests(source string, names *Names) (*Node, *SyntaxError) {
	return parse(source, names, (*parser).parseTests)
}

func parse(source string, names *Names, parseRoot func(*parser) *Node) (root *Node, err *SyntaxError) {
	defer func() {
		switch recovered := recover().(type) {
		case nil:
		case *SyntaxError:
			root, err = nil, recovered
		default:
			panic(recovered)
		}
	}()
	p := &parser{scanner: scanner{source: source, names: names}}
	p.advance(0)
	root = parseRoot(p)
	if p.getRest() != "" {
		p.fail(catalog.FEELEnd)
	}
	return root, nil
}

// A parser is a recursive-descent parser.
type parser struct {
	scanner
	depth int
}

// descend counts one more level of the tree. The caller restores p.depth.
func (p *parser) descend() {
	p.depth++
	if p.depth > MaxDepth {
		panic(&SyntaxError{p.offset, catalog.FEELTooDeep.Fill(MaxDepth)})
	}
}

func (p *parser) restoreDepth(depth int) { p.depth = depth }

func (p *parser) parseTests() *Node {
	start := p.offset
	if p.getRest() == "" || p.accept("-") && p.getRest() == "" {
		return &Node{Kind: Tests}
	}
	p.offset = start
	if p.accept("not") && p.accept("(") {
		negated := &Node{Kind: Tests, Text: "not", Args: p.parseList(")")}
		if p.getRest() == "" && negated.Args != nil {
			return negated
		}
	}
	p.offset = start
	tests := &Node{Kind: Tests}
	for isFirst := true; isFirst || p.accept(","); isFirst = false {
		tests.Args = append(tests.Args, p.parseExpression())
	}
	return tests
}

// parseList parses expressions that are separated by commas, and then consumes end.
func (p *parser) parseList(end string) (items []*Node) {
	p.parseSeparated(end, func() { items = append(items, p.parseExpression()) })
	return items
}

// parseSeparated calls parseItem for each item of a list with commas, and then consumes end.
func (p *parser) parseSeparated(end string, parseItem func()) {
	if p.accept(end) {
		return
	}
	for parseItem(); p.accept(","); {
		parseItem()
	}
	p.expect(end)
}

// operatorsByLevel holds the binary operators, from the lowest precedence. All associate to the left.
var operatorsByLevel = [][]string{{"or"}, {"and"}, {"<=", ">=", "!=", "<", ">", "=", "in", "between", "instance"}, {"+", "-"}, {"*", "/"}, {"**"}}

const additiveLevel = 3

func (p *parser) parseExpression() *Node { return p.parseBinary(0) }

func (p *parser) parseBinary(level int) *Node {
	if level == len(operatorsByLevel) {
		return p.parseUnary()
	}
	defer p.restoreDepth(p.depth)
	left := p.parseBinary(level + 1)
	for {
		operator := p.acceptAny(operatorsByLevel[level]...)
		if operator == "" {
			return left
		}
		p.descend()
		left = p.parseOperation(left, operator, level)
	}
}

// parseOperation parses what follows left and operator, which has the precedence level.
func (p *parser) parseOperation(left *Node, operator string, level int) *Node {
	switch operator {
	case "in":
		return &Node{Kind: In, Args: []*Node{left, p.parseInOperand()}}
	case "between":
		bounds := &Node{Kind: Range, Text: "[]", Args: []*Node{p.parseBinary(additiveLevel)}}
		p.expect("and")
		bounds.Args = append(bounds.Args, p.parseBinary(additiveLevel))
		return &Node{Kind: In, Args: []*Node{left, {Kind: Tests, Args: []*Node{bounds}}}}
	case "instance":
		p.expect("of")
		return &Node{Kind: InstanceOf, Text: p.parseType(), Args: []*Node{left}}
	}
	return &Node{Kind: Binary, Text: operator, Args: []*Node{left, p.parseBinary(level + 1)}}
}

// parseInOperand parses one test, or several in parentheses.
func (p *parser) parseInOperand() *Node {
	operand := p.parseBinary(additiveLevel)
	if operand.Kind == Tests {
		return operand
	}
	return &Node{Kind: Tests, Args: []*Node{operand}}
}

// parseType returns the text of a type, such as "list<number>".
func (p *parser) parseType() string {
	name := p.scanName()
	for p.accept(".") {
		name += "." + p.scanName()
	}
	if !p.isAt("<") || name != "list" && name != "context" && name != "function" && name != "range" {
		return name
	}
	start := p.offset
	for depth := 0; depth > 0 || p.offset == start; {
		switch p.acceptAny("->", "<", ">", ",", ":", ".") {
		case "<":
			depth++
		case ">":
			depth--
		case "":
			p.scanName()
		}
	}
	name += NormalizeName(p.source[start:p.offset])
	if p.accept("->") {
		defer p.restoreDepth(p.depth)
		p.descend()
		p.parseType()
	}
	return name
}

// parseUnary parses a negation, which binds more tightly than "**", or an operand.
func (p *parser) parseUnary() *Node {
	defer p.restoreDepth(p.depth)
	p.descend()
	if p.accept("-") {
		return &Node{Kind: Negate, Args: []*Node{p.parseUnary()}}
	}
	node := p.parsePrimary()
	for {
		switch {
		case !p.isAt("..") && p.accept("."):
			node = &Node{Kind: Path, Text: p.scanName(), Args: []*Node{node}}
		case !p.isAtOpenEnd() && p.accept("["):
			node = &Node{Kind: Filter, Args: []*Node{node, p.parseExpression()}}
			p.expect("]")
		case p.accept("("):
			node = p.parseArguments(node)
		default:
			return node
		}
		p.descend()
	}
}

// isAtOpenEnd reports whether a "[" is next that closes a range, as in [1..5[.
func (p *parser) isAtOpenEnd() bool {
	ahead := p.scanner
	if !ahead.accept("[") {
		return false
	}
	return ahead.getRest() == "" || ahead.acceptAny(",", ")", "]", "}", "=") != "" || ahead.acceptAny(separatorKeywords...) != ""
}

func (p *parser) parseArguments(function *Node) *Node {
	call := &Node{Kind: Call, Args: []*Node{function}}
	length := p.measureDeclaration()
	isNamed := length > 0 && strings.HasPrefix(p.getRest()[length:], ":")
	p.parseSeparated(")", func() {
		if isNamed {
			call.Names = append(call.Names, p.scanDeclaration())
			p.expect(":")
		}
		call.Args = append(call.Args, p.parseExpression())
	})
	return call
}

func (p *parser) parsePrimary() *Node {
	if p.names.measureLongest(p.getRest()) > 0 {
		return &Node{Kind: Name, Text: p.scanName()}
	}
	if digits := p.scanNumber(); digits != "" {
		return &Node{Kind: Number, Text: digits}
	}
	if p.isAt(`"`) {
		return &Node{Kind: String, Text: p.scanString()}
	}
	switch token := p.acceptAny("<=", ">=", "!=", "<", ">", "=", "(", "[", "]", "{", "@", "null", "true", "false", "if", "for", "some", "every", "function"); token {
	case "":
		return &Node{Kind: Name, Text: p.scanName()}
	case "null":
		return &Node{Kind: Null}
	case "true", "false":
		return &Node{Kind: Boolean, Text: token}
	case "@":
		return &Node{Kind: Temporal, Text: p.scanString()}
	case "(", "[", "]":
		return p.parseBracketed(token)
	case "{":
		return p.parseContext()
	case "if":
		return p.parseConditional()
	case "for":
		return p.parseLoop(For, "return")
	case "some":
		return p.parseLoop(Some, "satisfies")
	case "every":
		return p.parseLoop(Every, "satisfies")
	case "function":
		return p.parseFunction()
	default:
		return &Node{Kind: Comparison, Text: token, Args: []*Node{p.parseBinary(additiveLevel)}}
	}
}

// parseBracketed parses what follows the bracket opening: a range, a list, an expression in
// parentheses, or several tests in them.
func (p *parser) parseBracketed(opening string) *Node {
	if opening == "[" && p.accept("]") {
		return &Node{Kind: List}
	}
	items := []*Node{p.parseExpression()}
	if opening == "]" || p.isAt("..") {
		p.expect("..")
		items = append(items, p.parseExpression())
		closing := p.expect("]", ")", "[")
		return &Node{Kind: Range, Text: strings.Replace(opening, "]", "(", 1) + strings.Replace(closing, "[", ")", 1), Args: items}
	}
	for p.accept(",") {
		items = append(items, p.parseExpression())
	}
	if opening == "[" {
		p.expect("]")
		return &Node{Kind: List, Args: items}
	}
	p.expect(")")
	if len(items) > 1 {
		return &Node{Kind: Tests, Args: items}
	}
	return items[0]
}

func (p *parser) parseContext() *Node {
	context := &Node{Kind: Context}
	p.parseSeparated("}", func() {
		var key string
		if p.isAt(`"`) {
			key = p.scanString()
			p.names.Add(key)
		} else {
			key = p.scanDeclaration()
		}
		p.expect(":")
		context.Names = append(context.Names, key)
		context.Args = append(context.Args, p.parseExpression())
	})
	return context
}

func (p *parser) parseConditional() *Node {
	conditional := &Node{Kind: If, Args: []*Node{p.parseExpression()}}
	for _, keyword := range []string{"then", "else"} {
		p.expect(keyword)
		conditional.Args = append(conditional.Args, p.parseExpression())
	}
	return conditional
}

// parseLoop parses the variables of a loop of kind, and its body after keyword.
func (p *parser) parseLoop(kind Kind, keyword string) *Node {
	loop := &Node{Kind: kind}
	p.parseSeparated(keyword, func() {
		p.descend()
		loop.Names = append(loop.Names, p.scanName())
		p.expect("in")
		domain := p.parseExpression()
		if p.accept("..") {
			domain = &Node{Kind: Sequence, Args: []*Node{domain, p.parseExpression()}}
		}
		loop.Args = append(loop.Args, domain)
	})
	if loop.Names == nil {
		p.fail(catalog.FEELName)
	}
	loop.Args = append(loop.Args, p.parseExpression())
	return loop
}

// parseFunction parses a function's parameters and body. Text is "external" if it is not written in FEEL.
func (p *parser) parseFunction() *Node {
	function := &Node{Kind: Function}
	p.expect("(")
	p.parseSeparated(")", func() {
		function.Names = append(function.Names, p.scanDeclaration())
		typeName := ""
		if p.accept(":") {
			typeName = p.parseType()
		}
		function.TypeNames = append(function.TypeNames, typeName)
	})
	function.Text = p.acceptAny("external")
	function.Args = []*Node{p.parseExpression()}
	return function
}
