package formula

import (
	"fmt"

	"idss/kb/value"
)

// Limits on one formula.
const (
	MaxSourceBytes = 1 << 16
	MaxDepth       = 200 // nesting depth of brackets and other constructs
)

// Parse returns the syntax tree of source, or the first syntax error. isDeclared is used only
// to find where a name ends in Chinese written without spaces.
func Parse(source string, isDeclared func(name string) bool) (*Node, *Error) {
	if len(source) > MaxSourceBytes {
		return nil, &Error{0, 1, fmt.Sprintf("a formula can be at most %d bytes long", MaxSourceBytes)}
	}
	tokens, err := tokenize(source, isDeclared)
	if err != nil {
		return nil, err
	}
	p := parser{source: source, tokens: tokens}
	n := p.parseExpression()
	if p.peek().kind != endToken {
		p.reportExpected("an operator or the end of the formula")
	}
	if p.err != nil {
		return nil, p.err
	}
	return n, nil
}

// A parser is a recursive-descent parser. At the first error it skips to the end token, where
// every rule returns.
type parser struct {
	source string
	tokens []token
	index  int
	depth  int
	err    *Error
}

// peek returns the next token without consuming it.
func (p *parser) peek() token { return p.tokens[p.index] }

// reportError records message at the next token, unless an error is already recorded, and
// skips to the end token.
func (p *parser) reportError(message string) *Node {
	if t := p.peek(); p.err == nil {
		p.err = &Error{t.from, t.to, message}
	}
	p.index = len(p.tokens) - 1
	return &Node{}
}

// reportExpected reports that the next token is not what expected describes.
func (p *parser) reportExpected(expected string) *Node {
	t := p.peek()
	if t.kind == endToken {
		return p.reportError("the formula ends where " + expected + " should be")
	}
	return p.reportError(fmt.Sprintf("expected %s, found %q", expected, p.source[t.from:t.to]))
}

// isAt reports whether the next token is symbol.
func (p *parser) isAt(symbol string) bool {
	return p.tokens[p.index].kind == symbolToken && p.tokens[p.index].text == symbol
}

// accept consumes symbol if it is next, and reports whether it did.
func (p *parser) accept(symbol string) bool {
	if !p.isAt(symbol) {
		return false
	}
	p.index++
	return true
}

// expect consumes symbol, or reports an error.
func (p *parser) expect(symbol string) {
	if !p.accept(symbol) {
		p.reportExpected(`"` + symbol + `"`)
	}
}

// newNode returns a node that extends from the byte offset from to the end of the last
// consumed token.
func (p *parser) newNode(kind Kind, from int, args ...*Node) *Node {
	to := p.tokens[max(p.index-1, 0)].to
	return &Node{Kind: kind, From: from, To: to, Text: p.source[min(from, to):to], Args: args}
}

// parseNested calls parse one nesting level deeper, and reports an error beyond MaxDepth.
func (p *parser) parseNested(parse func() *Node) *Node {
	p.depth++
	if p.depth > MaxDepth {
		return p.reportError(fmt.Sprintf("a formula can nest at most %d deep", MaxDepth))
	}
	n := parse()
	p.depth--
	return n
}

func (p *parser) parseExpression() *Node { return p.parseNested(p.parseOr) }

func (p *parser) parseOr() *Node  { return p.parseLogical(Or, "or", p.parseAnd) }
func (p *parser) parseAnd() *Node { return p.parseLogical(And, "and", p.parseNot) }

// parseLogical parses operands separated by keyword into one node of the given kind. A single
// operand is returned unwrapped.
func (p *parser) parseLogical(kind Kind, keyword string, parseOperand func() *Node) *Node {
	from, first := p.peek().from, parseOperand()
	if !p.isAt(keyword) {
		return first
	}
	args := []*Node{first}
	for p.accept(keyword) {
		args = append(args, parseOperand())
	}
	return p.newNode(kind, from, args...)
}

func (p *parser) parseNot() *Node {
	if from := p.peek().from; p.accept("not") {
		return p.newNode(Not, from, p.parseNested(p.parseNot))
	}
	return p.parseComparison()
}

// relations maps the ASCII spelling of each comparison operator to its Relation.
var relations = map[string]value.Relation{"<": value.Lt, "<=": value.Le, "=": value.Eq, "!=": value.Ne, ">=": value.Ge, ">": value.Gt}

// parseComparison parses a membership test or a chain of comparisons. a < b < c becomes a < b
// and b < c, which share the node b.
func (p *parser) parseComparison() *Node {
	from, left := p.peek().from, p.parseSum()
	switch {
	case p.accept("in"):
		return p.newNode(Member, from, left, p.parseSum())
	case p.accept("not"):
		p.expect("in")
		n := p.newNode(Member, from, left, p.parseSum())
		n.Relation = value.Ne
		return n
	}
	var comparisons []*Node
	for t := p.peek(); t.kind == symbolToken && relations[t.text] != 0; t = p.peek() {
		p.index++
		comparison := p.newNode(Compare, left.From, left, p.parseSum())
		comparison.Relation = relations[t.text]
		comparisons = append(comparisons, comparison)
		left = comparison.Args[1]
	}
	switch len(comparisons) {
	case 0:
		return left
	case 1:
		return comparisons[0]
	}
	return p.newNode(And, from, comparisons...)
}

func (p *parser) parseSum() *Node {
	return p.parseLeftAssociative("+", Add, "-", Subtract, p.parseProduct)
}
func (p *parser) parseProduct() *Node {
	return p.parseLeftAssociative("*", Multiply, "/", Divide, p.parseUnary)
}

// parseLeftAssociative parses operands separated by symbol or inverse, which produce nodes of
// kind and inverseKind.
func (p *parser) parseLeftAssociative(symbol string, kind Kind, inverse string, inverseKind Kind, parseOperand func() *Node) *Node {
	for from, n := p.peek().from, parseOperand(); ; {
		switch {
		case p.accept(symbol):
			n = p.newNode(kind, from, n, parseOperand())
		case p.accept(inverse):
			n = p.newNode(inverseKind, from, n, parseOperand())
		default:
			return n
		}
	}
}

// parseUnary parses a signed operand or a power. ^ is right-associative and binds tighter than
// a sign.
func (p *parser) parseUnary() *Node {
	from := p.peek().from
	switch {
	case p.accept("-"):
		return p.newNode(Negate, from, p.parseNested(p.parseUnary))
	case p.accept("+"):
		return p.parseNested(p.parseUnary)
	}
	n := p.parsePostfix()
	if p.accept("^") {
		return p.newNode(Power, from, n, p.parseNested(p.parseUnary))
	}
	return n
}

// parsePostfix parses a primary expression followed by any field accesses, subscripts and
// slices.
func (p *parser) parsePostfix() *Node {
	for from, n := p.peek().from, p.parsePrimary(); ; {
		switch {
		case p.accept("."):
			field := p.peek()
			if field.kind != nameToken {
				return p.reportExpected("the name of a field")
			}
			p.index++
			n = p.newNode(Field, from, n)
			n.Name = field.text
		case p.accept("["):
			kind, args := Item, []*Node{n, p.parseExpression()}
			if p.accept("..") {
				kind = Slice
				args = append(args, p.parseExpression())
			}
			p.expect("]")
			n = p.newNode(kind, from, args...)
		default:
			return n
		}
	}
}

// parsePrimary parses a literal, a name, a call, a lambda, a ?variable, a conditional, a record value
// or a bracketed expression.
func (p *parser) parsePrimary() *Node {
	t := p.peek()
	switch {
	case t.kind == numberToken:
		return p.parseLiteral(t.value, numberType)
	case t.kind == textToken:
		return p.parseLiteral(value.String(t.text), textType)
	case p.isAt("true"), p.isAt("false"):
		return p.parseLiteral(value.Bool(t.text == "true"), boolType)
	case t.kind == nameToken:
		p.index++
		n := p.newNode(unresolvedName, t.from)
		if p.accept("(") {
			n = p.newNode(Call, t.from, p.parseItems(nil, ")")...)
		} else if p.accept("->") {
			n = p.newNode(lambda, t.from, p.parseExpression())
		}
		n.Name = t.text
		return n
	case p.accept("?"):
		n := p.parsePrimary()
		if n.Kind != unresolvedName {
			return p.reportError(`"?" must be followed by the name of a variable`)
		}
		n.From = t.from
		n.Name = "?" + n.Name
		return n
	case p.accept("if"):
		return p.parseConditional(t.from)
	case p.accept("{"):
		return p.parseStruct(t.from)
	case p.accept("("), p.accept("["):
		return p.parseBracketed(t)
	}
	return p.reportExpected("a value")
}

// parseLiteral consumes the next token as the constant v of type typ.
func (p *parser) parseLiteral(v value.Value, typ value.Type) *Node {
	literal := p.peek()
	p.index++
	return &Node{Kind: Const, Value: v, Type: typ, Name: literal.text, From: literal.from, To: literal.to}
}

// parseItems appends the remaining comma-separated expressions to args, and consumes closing.
func (p *parser) parseItems(args []*Node, closing string) []*Node {
	for !p.accept(closing) && p.err == nil {
		if len(args) > 0 && !p.accept(",") {
			p.reportExpected(`"," or "` + closing + `"`)
		}
		args = append(args, p.parseExpression())
	}
	return args
}

// parseConditional parses the remainder of a conditional whose "if" is at the byte offset
// from.
func (p *parser) parseConditional(from int) *Node {
	if p.isAtArgumentList() { // if(a, b, c), as in a spreadsheet
		p.index++
		args := p.parseItems(nil, ")")
		if len(args) != 3 {
			return p.reportError("write if(condition, a, b), or if condition then a else b")
		}
		return p.newNode(If, from, args...)
	}
	condition := p.parseExpression()
	p.expect("then")
	then := p.parseExpression()
	p.expect("else")
	if p.isAt("if") { // an else-if chain does not count toward MaxDepth
		return p.newNode(If, from, condition, then, p.parseOr())
	}
	return p.newNode(If, from, condition, then, p.parseExpression())
}

// isAtArgumentList reports whether the next token opens parentheses that contain a top-level
// comma.
func (p *parser) isAtArgumentList() bool {
	depth := 0
	for _, t := range p.tokens[p.index:] {
		switch symbol := t.kind == symbolToken; {
		case symbol && (t.text == "(" || t.text == "[" || t.text == "{"):
			depth++
		case symbol && (t.text == ")" || t.text == "]" || t.text == "}"):
			depth--
		case symbol && t.text == "," && depth == 1:
			return p.isAt("(")
		}
		if depth <= 0 {
			break
		}
	}
	return false
}

// parseBracketed parses a parenthesized expression, a list or an interval, after the token
// opening.
func (p *parser) parseBracketed(opening token) *Node {
	if opening.text == "[" && p.accept("]") {
		return p.newNode(List, opening.from)
	}
	first := p.parseExpression()
	switch {
	case p.accept(".."):
		last := p.parseExpression()
		openEnd := p.accept(")")
		if !openEnd {
			p.expect("]")
		}
		n := p.newNode(intervalLiteral, opening.from, first, last)
		n.IsOpenEnd = [2]bool{opening.text == "(", openEnd}
		return n
	case opening.text == "[":
		return p.newNode(List, opening.from, p.parseItems([]*Node{first}, "]")...)
	case p.isAt(","):
		return p.reportError("a list goes in square brackets, and a number has no commas")
	}
	p.expect(")")
	return first
}
