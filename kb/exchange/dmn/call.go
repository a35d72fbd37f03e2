package dmn

import (
	"cmp"
	"slices"
	"strings"

	"idss/kb/catalog"
	"idss/kb/exchange/feel"
)

// A closure is a function that is known while translating: a business knowledge model, a function
// definition or a decision service. Each call is translated for the types of its arguments.
type closure struct {
	name                  string
	parameters, typeNames []string
	// definition and scope are those of a function, and service is set otherwise.
	definition *feel.Node
	scope      *scope
	service    *node
}

func (t *translator) newClosure(definition *feel.Node, s *scope) expression {
	function := &closure{name: s.title, parameters: definition.Names, typeNames: definition.TypeNames, definition: definition, scope: s}
	return expression{typ: &dataType{kind: functionKind}, function: function}
}

// newServiceClosure returns the function that service is. Its parameters are its input data, and
// then its input decisions.
func (t *translator) newServiceClosure(service *node) expression {
	function := &closure{name: service.getTitle(), service: service, scope: t.newModelScope(service.model, nil)}
	for _, input := range listServiceInputs(service) {
		function.parameters = append(function.parameters, input.getTitle())
		function.typeNames = append(function.typeNames, input.getTypeName())
	}
	return expression{typ: &dataType{kind: functionKind}, function: function}
}

func listServiceInputs(service *node) []*node {
	return slices.Concat(service.listReferenced(inputTag), service.listReferenced("inputDecision"))
}

func (t *translator) translateCall(call *feel.Node, s *scope) expression {
	callee := call.Args[0]
	if callee.Kind == feel.Name {
		// A function of the model hides a built-in, but a value of the same name does not.
		bound, isBound := t.findBinding(callee.Text, s)
		n := s.model.nodesByName[callee.Text]
		isDefined := isBound && bound.function != nil || n != nil && (n.tag == knowledgeTag || n.tag == serviceTag)
		if signatures, isBuiltin := builtins[callee.Text]; isBuiltin && !isDefined {
			return t.callBuiltin(callee.Text, signatures, call, s.asOperand())
		}
		if _, isDeclared := t.lookupName(callee.Text, s); !isDeclared && !strings.Contains(callee.Text, ".") {
			fail(catalog.DMNUnsupportedFunction.Fill(callee.Text))
		}
	}
	translatedCallee := t.translate(callee, s.asOperand())
	function := translatedCallee.function
	if function == nil {
		failMismatch(translatedCallee.typ, &dataType{kind: functionKind})
	}
	return t.callClosure(function, t.translateArguments(call, function, s), s)
}

// translateArguments returns a value for each parameter of function. One that call omits is null.
func (t *translator) translateArguments(call *feel.Node, function *closure, s *scope) []expression {
	nodes, isMatched := matchArguments(call, function.parameters)
	if !isMatched || call.Names == nil && len(nodes) < len(function.parameters) {
		fail(catalog.DMNWrongArguments.Fill(function.name))
	}
	arguments := slices.Repeat([]expression{nullExpression}, len(function.parameters))
	for i, node := range nodes {
		if node != nil {
			arguments[i] = t.translate(node, s.forEntry(function.parameters[i]))
		}
	}
	return arguments
}

// matchArguments returns the arguments of call in the order of parameters, with nil for one that is
// omitted before the last. isMatched is false if some argument has no parameter.
func matchArguments(call *feel.Node, parameters []string) (arguments []*feel.Node, isMatched bool) {
	if call.Names == nil {
		return call.Args[1:], len(call.Args[1:]) <= len(parameters)
	}
	for i, name := range call.Names {
		index := slices.Index(parameters, name)
		if index < 0 {
			return nil, false
		}
		arguments = append(arguments, make([]*feel.Node, max(0, index+1-len(arguments)))...)
		arguments[index] = call.Args[1+i]
	}
	return arguments, true
}

// callClosure translates a call of function from the scope s.
func (t *translator) callClosure(function *closure, arguments []expression, s *scope) expression {
	key := activeCall{function.definition, function.service}
	if slices.Contains(t.activeCalls, key) && (function.scope.bindings == nil || len(t.activeCalls) > maxCallDepth) {
		fail(catalog.DMNRecursive.Fill(function.name))
	}
	t.activeCalls = append(t.activeCalls, key)
	defer func() { t.activeCalls = t.activeCalls[:len(t.activeCalls)-1] }()
	for i := range arguments {
		arguments[i] = t.applyDeclaredType(arguments[i], function.scope.model, function.typeNames[i])
	}
	switch {
	case function.service != nil:
		return t.callService(function.service, t.storeArguments(function, arguments, s), s)
	case function.definition.Text == "external":
		fail(catalog.DMNForeignLanguage.Fill("Java"))
	case canDefineFunction(function, arguments, s):
		if call, isDefined := t.callAsFunction(function, arguments); isDefined {
			return call
		}
	}
	body := *function.scope
	body.title = s.title
	body.factName = s.factName
	body.hasLocals = s.hasLocals || body.hasLocals
	inner := &body
	for i, argument := range t.storeArguments(function, arguments, s) {
		inner = inner.bind(function.parameters[i], argument)
	}
	return t.translate(function.definition.Args[0], inner)
}

// An activeCall identifies a closure whose call is being translated.
type activeCall struct {
	definition *feel.Node
	service    *node
}

// maxCallDepth limits the nested calls of closures that have captured values. Those may call the same
// definition without being recursive.
const maxCallDepth = 40

// storeArguments returns arguments with a fact for each one that is computed, where s allows facts.
func (t *translator) storeArguments(function *closure, arguments []expression, s *scope) []expression {
	stored := slices.Clone(arguments)
	for i, argument := range arguments {
		if !s.hasLocals && argument.isStorable() && !argument.isNullOrName() && !argument.isConstant && argument.entries == nil {
			stored[i] = t.defineFact(t.reserveName(s.forEntry(function.parameters[i]).title), function.parameters[i], argument)
		}
	}
	return stored
}

// canDefineFunction reports whether a call from s can use a function of the base. Otherwise the body
// replaces the call, so that a table stays a table.
func canDefineFunction(function *closure, arguments []expression, s *scope) bool {
	body := function.definition.Args[0]
	hasTable := body.Contains(func(node *feel.Node) bool { return node.Kind == feel.Embedded })
	// Only the question itself, and not a parameter, says whether a list or a record is known.
	testsNull := body.Contains(func(node *feel.Node) bool { return node.Kind == feel.Null }) &&
		slices.ContainsFunc(arguments, func(e expression) bool { return e.question != "" && !e.typ.isScalar() })
	isFormula := s.hasLocals || !hasTable && body.Kind != feel.Context
	hasStaticArgument := slices.ContainsFunc(arguments, func(e expression) bool { return !e.isStorable() || e.isNull() })
	return isFormula && !testsNull && !hasStaticArgument && len(arguments) > 0 && !function.scope.hasLocals
}

// callAsFunction defines function for the types of arguments, and returns the call. isDefined is
// false if its result is not a value that a formula can hold.
func (t *translator) callAsFunction(function *closure, arguments []expression) (call expression, isDefined bool) {
	outerLocals := t.locals
	t.locals = nil
	defer func() { t.locals = outerLocals }()
	inner := function.scope.asOperand()
	var names, codes []string
	for i, argument := range arguments {
		names = append(names, t.reserveLocal(function.parameters[i]))
		codes = append(codes, argument.code)
		parameter := expression{fragment: newAtom("%s", names[i]), typ: argument.typ, mayBeNA: argument.mayBeNA, mayFail: argument.mayFail}
		inner = inner.withLocal(function.parameters[i], parameter)
	}
	body := t.translate(function.definition.Args[0], inner)
	if !body.isStorable() || body.isNull() {
		return expression{}, false
	}
	name := t.base.addFunction(function.name, names, body.code, t.owner)
	return expression{fragment: newAtom("%s(%s)", name, strings.Join(codes, ", ")), typ: body.typ, mayBeNA: body.mayBeNA, mayFail: body.mayFail}, true
}

// callService translates the output decisions of service again, with arguments as its inputs.
func (t *translator) callService(service *node, arguments []expression, s *scope) expression {
	call := &instance{title: cmp.Or(s.title, service.getTitle()), hasLocals: s.hasLocals, values: map[*node]expression{}}
	isSameAsModel := true
	for i, input := range listServiceInputs(service) {
		call.values[input] = arguments[i]
		own, isKnown := t.main.values[input]
		isSameAsModel = isSameAsModel && isKnown && own.code != "" && own.code == arguments[i].code
	}
	if isSameAsModel {
		call = t.main
	}
	var outputs []entry
	for _, output := range service.listReferenced("outputDecision") {
		outputs = append(outputs, entry{output.getTitle(), t.getValue(output, call)})
	}
	if len(outputs) == 1 {
		return outputs[0].expression
	}
	return newContext(outputs)
}
