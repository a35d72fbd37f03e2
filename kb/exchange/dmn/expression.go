package dmn

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/value"
)

// A precedence orders the operators of formulas, so that only necessary parentheses are written.
type precedence uint8

const (
	conditionalPrecedence precedence = iota
	orPrecedence
	andPrecedence
	notPrecedence
	comparisonPrecedence
	sumPrecedence
	productPrecedence
	negationPrecedence
	powerPrecedence
	atomPrecedence
)

// A fragment is the text of a formula.
type fragment struct {
	code       string
	precedence precedence
}

func newAtom(format string, args ...any) fragment {
	return fragment{fmt.Sprintf(format, args...), atomPrecedence}
}

// asOperand returns f as an operand that needs at least the given precedence.
func (f fragment) asOperand(minPrecedence precedence) string {
	if f.precedence < minPrecedence {
		return "(" + f.code + ")"
	}
	return f.code
}

// joinFragments applies the left-associative operator, which has the precedence level.
func joinFragments(a fragment, operator string, b fragment, level precedence) fragment {
	leftLevel := level
	if level == comparisonPrecedence || level == powerPrecedence { // formulas chain these, or associate to the right
		leftLevel++
	}
	return fragment{a.asOperand(leftLevel) + " " + operator + " " + b.asOperand(level+1), level}
}

// An expression is the translation of a FEEL expression. FEEL's null is either "not applicable" or an
// evaluation error. An operation that is null if an operand is accepts both. One that can observe a
// null first converts it to the form that it needs.
type expression struct {
	fragment
	typ              *dataType
	mayBeNA, mayFail bool

	// condition, if set, is a shorter formula that is true exactly where this Boolean is, and never fails.
	condition fragment
	// question is the formula of the unconverted answer, if the value is one.
	question string
	// isNullableAnswer is true if the value is an answer that is null for "don't know".
	isNullableAnswer bool
	// literal holds a constant number, Boolean, string or date, without any quotes.
	literal    string
	isConstant bool
	isFact     bool // the code is the name of a computed fact

	// These parts are known while translating. An expression that has only them has no code.
	entries   []entry      // of a context literal
	items     []expression // of a list literal; empty rather than nil for []
	function  *closure
	bounds    []bound // of a range
	namespace *model
}

type entry struct {
	name string
	expression
}

// A bound is one comparison of a range, such as "< 5".
type bound struct {
	operator string
	expression
}

var nullExpression = expression{fragment: newAtom("not_applicable"), typ: nullType, mayBeNA: true}

func newConstant(typ *dataType, literal string) expression {
	constant := expression{fragment: newAtom("%s", literal), typ: typ, literal: literal, isConstant: true}
	switch {
	case typ.kind == stringKind:
		constant.fragment = quoteText(literal)
	case typ.kind == dateKind:
		constant.fragment = newAtom("date('%s')", literal)
	case strings.HasPrefix(literal, "-"):
		constant.precedence = negationPrecedence
	}
	return constant
}

func newBoolean(isTrue bool) expression { return newConstant(booleanType, strconv.FormatBool(isTrue)) }

// quoteText returns the formula for text. A literal holds neither a control character nor its own quote.
func quoteText(text string) fragment {
	var parts []string
	for text != "" || parts == nil {
		length := strings.IndexFunc(text, func(r rune) bool { return r < ' ' || value.IsControl(r) || r == '＇' || r == '｜' })
		if length < 0 {
			length = len(text)
		}
		if r, size := utf8.DecodeRuneInString(text); length == 0 && text != "" {
			parts = append(parts, fmt.Sprintf("char(%d)", r))
			length = size
		} else {
			parts = append(parts, "'"+strings.ReplaceAll(text[:length], "'", "''")+"'")
		}
		text = text[length:]
	}
	if len(parts) == 1 {
		return newAtom("%s", parts[0])
	}
	return newAtom("concat(%s)", strings.Join(parts, ", "))
}

func (e expression) mayBeNull() bool { return e.mayBeNA || e.mayFail }

func (e expression) isNull() bool { return e.typ.kind == nullKind }

// requireCode fails if e exists only while translating.
func (e expression) requireCode() {
	for _, field := range e.entries {
		field.requireCode()
	}
	if e.code == "" {
		requireStorable(e.typ)
		fail(catalog.DMNUnsupportedType.Fill(e.typ.String()))
	}
}

// toOptional returns e with "not applicable" for null.
func (e expression) toOptional() expression {
	if !e.mayFail {
		return e
	}
	return expression{fragment: newAtom("optional(%s)", e.code), typ: e.typ, mayBeNA: true}
}

// toRequired returns e with an error for null.
func (e expression) toRequired() expression {
	if !e.mayBeNA {
		return e
	}
	return expression{fragment: newAtom("required(%s)", e.code), typ: e.typ, mayFail: true}
}

// toCondition returns a formula that holds exactly where the Boolean e is true.
func (e expression) toCondition() fragment {
	switch {
	case e.isNull():
		return newAtom("false")
	case e.condition.code != "":
		return e.condition
	}
	return e.toOptional().fragment
}

// newStrictResult returns the result of an operation that is null if one of operands is.
func newStrictResult(f fragment, typ *dataType, operands ...expression) expression {
	result := expression{fragment: f, typ: typ}
	for _, operand := range operands {
		if operand.isNull() || typ.kind == nullKind {
			return nullExpression
		}
		operand.requireCode()
		result.mayFail = result.mayFail || operand.mayBeNull()
	}
	return result
}

// withFailure returns e, marked as an expression that can be an error.
func (e expression) withFailure() expression {
	e.mayFail = !e.isNull()
	return e
}

// newContext returns the record value that has entries.
func newContext(entries []entry) expression {
	context := expression{typ: &dataType{kind: contextKind}, entries: entries}
	var parts []string
	for _, field := range entries {
		context.typ.fields = append(context.typ.fields, member{field.name, field.typ, field.mayBeNull()})
		context.typ.fieldCount += 1 + field.typ.fieldCount
		parts = append(parts, quoteName(field.name)+": "+field.toOptional().code)
	}
	if context.typ.fieldCount > formula.MaxFieldCount {
		fail(catalog.DMNTooComplex)
	}
	context.fragment = newAtom("{%s}", strings.Join(parts, ", "))
	return context
}

// newList returns the list of items. It has no code unless they have a common type.
func (t *translator) newList(items []expression) expression {
	itemType, mayBeNull := nullType, false
	for _, item := range items {
		unified, isUnified := t.unifyTypes(itemType, item.typ)
		if !isUnified || item.code == "" {
			return expression{typ: newListType(&dataType{kind: unsupportedKind, name: "list<Any>"}, true), items: items}
		}
		itemType = unified
		mayBeNull = mayBeNull || item.mayBeNull()
	}
	var parts []string
	for _, item := range items {
		item.requireCode()
		parts = append(parts, t.convertLayout(item, itemType).toOptional().code)
	}
	return expression{fragment: newAtom("[%s]", strings.Join(parts, ", ")), typ: newListType(itemType, mayBeNull), items: items}
}

// translateLambda calls translateBody with the expression for an item of list, under a name derived from variableName.
// It returns the second argument of a list function, and the body.
func (t *translator) translateLambda(list expression, variableName string, translateBody func(item expression) expression) (argument string, body expression) {
	list.requireCode()
	name := t.reserveLocal(variableName)
	defer t.releaseLocal(name)
	body = translateBody(expression{fragment: newAtom("%s", name), typ: list.typ.item.dataType, mayBeNA: list.typ.item.mayBeNull})
	body.requireCode()
	return name + " -> " + body.code, body
}

// mapList returns the list of the results of translateBody for the items of list.
func (t *translator) mapList(list expression, variableName string, translateBody func(item expression) expression) expression {
	argument, body := t.translateLambda(list, variableName, func(item expression) expression { return translateBody(item).toOptional() })
	return newStrictResult(newAtom("each(%s, %s)", list.code, argument), newListType(body.typ, body.mayBeNA), list)
}

// applyPredicate returns the call of the list function name, whose second argument translateBody gives.
func (t *translator) applyPredicate(name string, list expression, variableName string, resultType *dataType, translateBody func(item expression) expression) expression {
	argument, body := t.translateLambda(list, variableName, translateBody)
	result := newStrictResult(newAtom("%s(%s, %s)", name, list.code, argument), resultType, list)
	result.mayFail = result.mayFail || body.mayFail
	return result
}

// asCondition returns the Boolean e with false for null.
func (t *translator) asCondition(e expression) expression {
	return expression{fragment: t.coerceToType(e, booleanType).toCondition(), typ: booleanType}
}
