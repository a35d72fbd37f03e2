package dmn

import (
	"slices"
	"strings"

	"idss/kb/catalog"
	"idss/kb/exchange/feel"
	"idss/kb/value"
)

// translate returns the translation of node in s.
func (t *translator) translate(node *feel.Node, s *scope) expression {
	t.depth++
	defer func() { t.depth-- }()
	if t.depth > maxDepth {
		fail(catalog.DMNTooComplex)
	}
	result := t.translateByKind(node, s)
	t.addSteps(1 + len(result.code)/bytesPerStep)
	return result
}

// operatorsByBracket holds the comparison for each bracket that opens or closes a range.
var operatorsByBracket = map[byte]string{'[': ">=", '(': ">", ']': "<=", ')': "<"}

func (t *translator) translateByKind(node *feel.Node, s *scope) expression {
	// A table or a context is named after the fact only where it is the fact's whole value.
	inner := s.asOperand()
	switch node.Kind {
	case feel.Null:
		return nullExpression
	case feel.Number:
		return translateNumber(node.Text)
	case feel.String:
		return newConstant(stringType, node.Text)
	case feel.Boolean:
		return newConstant(booleanType, node.Text)
	case feel.Temporal:
		return translateTemporal(node.Text)
	case feel.Name:
		return t.resolveName(node.Text, inner)
	case feel.Path:
		return t.translatePath(node, inner)
	case feel.Filter:
		return t.translateFilter(node, inner)
	case feel.Call:
		return t.translateCall(node, s)
	case feel.List:
		return t.newList(t.translateAll(node.Args, inner))
	case feel.Context:
		return t.translateContext(node, s)
	case feel.Function:
		return t.newClosure(node, s)
	case feel.For, feel.Some, feel.Every:
		return t.translateLoop(node, 0, inner)
	case feel.Typed:
		return t.applyDeclaredType(t.translate(node.Args[0], s), s.model, node.Text)
	case feel.Embedded:
		return t.translateEmbedded(node, s)
	}
	return t.translateOperator(node, inner)
}

// translateOperator translates a conditional, an operator, a range or a test. s is the scope of its operands.
func (t *translator) translateOperator(node *feel.Node, s *scope) expression {
	translateArgument := func(index int) expression { return t.translate(node.Args[index], s) }
	switch node.Kind {
	case feel.If:
		condition := t.asCondition(translateArgument(0))
		branches, typ := t.unifyOperands(translateArgument(1), translateArgument(2))
		return newConditional(condition.fragment, branches[0], branches[1], typ)
	case feel.Sequence:
		from, to := t.coerceToType(translateArgument(0), numberType), t.coerceToType(translateArgument(1), numberType)
		return newStrictResult(t.callHelper("integers_between", from, to), newNonNullListType(numberType), from, to).withFailure()
	case feel.Binary:
		return t.applyOperator(translateArgument(0), node.Text, translateArgument(1))
	case feel.Negate:
		return t.negateNumber(translateArgument(0))
	case feel.InstanceOf:
		return t.testInstance(translateArgument(0), node.Text, s)
	case feel.In:
		return t.applyTests(translateArgument(0), node.Args[1], s)
	case feel.Range:
		lower, upper := operatorsByBracket[node.Text[0]], operatorsByBracket[node.Text[1]]
		return expression{typ: &dataType{kind: rangeKind}, bounds: []bound{{lower, translateArgument(0)}, {upper, translateArgument(1)}}}
	case feel.Comparison:
		return expression{typ: &dataType{kind: rangeKind}, bounds: []bound{{node.Text, translateArgument(0)}}}
	default: // feel.Tests
		return expression{typ: newNonNullListType(&dataType{kind: rangeKind}), items: t.translateAll(node.Args, s)}
	}
}

// translateEmbedded translates a decision table, or fails for logic in another language.
func (t *translator) translateEmbedded(node *feel.Node, s *scope) expression {
	if foreign, isForeign := node.Embedded.(foreignLogic); isForeign {
		fail(catalog.DMNForeignLanguage.Fill(foreign.language))
	}
	return t.translateTable(node.Embedded.(*decisionTable), s)
}

func (t *translator) translateAll(nodes []*feel.Node, s *scope) []expression {
	results := make([]expression, len(nodes))
	for i, node := range nodes {
		results[i] = t.translate(node, s)
	}
	return results
}

func translateNumber(digits string) expression {
	if strings.ContainsAny(digits, "eE") || strings.HasPrefix(digits, ".") || strings.HasPrefix(digits, "0") {
		number, err := value.ParseNumber(digits)
		if err != nil || !number.IsExact() {
			fail(catalog.DMNTooComplex)
		}
		digits = number.FormatFraction()
	}
	return newConstant(numberType, digits)
}

// applyDeclaredType converts e to the type called typeName in m. It ignores the type of a function,
// which tools use for its result, and a type name that is neither defined nor temporal.
func (t *translator) applyDeclaredType(e expression, m *model, typeName string) expression {
	declared := t.resolveType(m, typeName, nil)
	if e.typ.isTransient() || declared.kind == functionKind {
		return e
	}
	if declared.kind == unsupportedKind && !isTemporalType(declared.name) {
		return e
	}
	return t.coerceToType(e, declared)
}

// translateLoop translates the variable at index of a for, some or every, and those after it.
func (t *translator) translateLoop(loop *feel.Node, index int, s *scope) expression {
	if index == len(loop.Names) {
		if loop.Kind == feel.For {
			return t.translate(loop.Args[index], s.bind("partial", expression{typ: &dataType{kind: unsupportedKind, name: "partial"}}))
		}
		return t.coerceToType(t.translate(loop.Args[index], s), booleanType)
	}
	domain := t.coerceToType(t.translate(loop.Args[index], s), anyListType)
	if domain.isNull() {
		return nullExpression
	}
	translateBody := func(item expression) expression {
		return t.translateLoop(loop, index+1, s.withLocal(loop.Names[index], item))
	}
	if loop.Kind != feel.For {
		name := map[feel.Kind]string{feel.Some: "any", feel.Every: "all"}[loop.Kind]
		return t.applyPredicate(name, domain, loop.Names[index], booleanType, func(item expression) expression { return translateBody(item).toRequired() })
	}
	results := t.mapList(domain, loop.Names[index], translateBody)
	if index == len(loop.Names)-1 {
		return results
	}
	return flattenOnce(results)
}

// flattenOnce joins the lists in lists.
func flattenOnce(lists expression) expression {
	if lists.typ.item.kind != listKind {
		return lists
	}
	joined := newStrictResult(newAtom("flatten(%s)", lists.code), lists.typ.item.dataType, lists)
	joined.mayFail = joined.mayFail || lists.typ.item.mayBeNull
	return joined
}

// translateContext translates the entries of node in order, each in the scope of the earlier ones.
// Outside a loop or a function, an entry that is more than a simple field becomes a fact.
func (t *translator) translateContext(node *feel.Node, s *scope) expression {
	var entries []entry
	inner := s
	for i, name := range node.Names {
		field := t.translate(node.Args[i], inner.forEntry(name))
		isRead := node.Text != relationRow && slices.ContainsFunc(node.Args[i+1:], func(later *feel.Node) bool { return later.ReadsName(name) })
		if isRead && !s.hasLocals && field.isStorable() && !field.isNullOrName() {
			field = t.defineFact(t.reserveName(inner.forEntry(name).title), name, field)
		}
		if slices.ContainsFunc(entries, func(other entry) bool { return other.name == name }) {
			return nullExpression
		}
		entries = append(entries, entry{name, field})
		if node.Text != relationRow {
			inner = inner.bind(name, field)
		}
	}
	if len(node.Args) > len(node.Names) {
		return t.translate(node.Args[len(node.Names)], inner)
	}
	return newContext(entries)
}

// isStorable reports whether a fact can hold e.
func (e expression) isStorable() bool {
	return catchFailure(e.requireFact) == nil
}

// requireFact fails unless a fact can hold e.
func (e expression) requireFact() {
	e.requireCode()
	requireStorable(e.typ)
}

// isNullOrName reports whether e is only null or a name, which needs no fact of its own.
func (e expression) isNullOrName() bool {
	return e.isNull() || e.question != "" || e.isFact
}
