package dmn

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"idss/kb/catalog"
	"idss/kb/exchange/feel"
)

// A scope resolves the names of an expression. It is immutable: each method returns a new one.
type scope struct {
	model    *model
	instance *instance
	// decision is the decision whose logic is being translated, or nil.
	decision *node
	bindings *binding
	// hasLocals is true inside a loop or a function, where no fact can be defined.
	hasLocals bool

	// title names the value being translated, for the facts that it needs.
	title string
	// factName, if not "", is a name that is reserved for a fact with exactly this value.
	factName string
	// inputVariable is a table's other name for "?", or "".
	inputVariable string
}

// A binding is a name and its value, or else a context whose fields are all in scope.
type binding struct {
	name string
	expression
	isImplicit bool
	outer      *binding
}

func (t *translator) newModelScope(m *model, i *instance) *scope {
	return &scope{model: m, instance: i}
}

func (s scope) bind(name string, e expression) *scope {
	s.bindings = &binding{name: name, expression: e, outer: s.bindings}
	return &s
}

// withLocal is bind for a value that differs between iterations or calls.
func (s scope) withLocal(name string, e expression) *scope {
	s.hasLocals = true
	return s.bind(name, e)
}

// withImplicitContext brings the fields of item into scope, as a filter does.
func (s scope) withImplicitContext(item expression) *scope {
	s.bindings = &binding{expression: item, isImplicit: true, outer: s.bindings}
	return &s
}

// asOperand returns the scope of a part of the current value.
func (s *scope) asOperand() *scope {
	if s.factName == "" {
		return s
	}
	operand := *s
	operand.factName = ""
	return &operand
}

// forEntry returns the scope of the entry or the argument called name.
func (s scope) forEntry(name string) *scope {
	s.title = strings.TrimSpace(s.title + " " + name)
	s.factName = ""
	return &s
}

// findBinding returns the value of name in a loop, a function or a context, and whether it has one.
func (t *translator) findBinding(name string, s *scope) (expression, bool) {
	for b := s.bindings; b != nil; b = b.outer {
		if _, isField := b.typ.findField(name); b.isImplicit && isField {
			return t.readField(b.expression, name), true
		}
		if !b.isImplicit && b.name == name {
			return b.expression, true
		}
	}
	return expression{}, false
}

// lookupName returns the value of a name that is declared in s, and whether there is one.
func (t *translator) lookupName(name string, s *scope) (expression, bool) {
	if bound, isBound := t.findBinding(name, s); isBound {
		return bound, true
	}
	if output, isOutput := t.findRequiredOutput(name, s); isOutput {
		return output, true
	}
	// An output that has the name of its own decision is an input, in a model that declares none.
	if n := s.model.nodesByName[name]; n != nil && n != s.decision {
		return t.getValue(n, s.instance), true
	}
	if imported := s.model.imports[name]; imported != nil {
		return expression{typ: &dataType{kind: namespaceKind}, namespace: imported}, true
	}
	for _, importName := range slices.Sorted(maps.Keys(s.model.imports)) {
		if n := s.model.imports[importName].nodesByName[name]; n != nil && strings.HasPrefix(importName, unnamedImportPrefix) {
			return t.getValue(n, s.instance), true
		}
	}
	return expression{}, false
}

// findRequiredOutput returns the result of a required decision, if name is its ID or the name of one
// of its table's outputs, as in Camunda's models.
func (t *translator) findRequiredOutput(name string, s *scope) (expression, bool) {
	if s.decision == nil || s.model.nodesByName[name] != nil {
		return expression{}, false
	}
	for _, required := range s.decision.listReferenced("requiredDecision") {
		if required.getAttribute("id") == name {
			return t.getValue(required, s.instance), true
		}
		outputs := required.findChild("decisionTable").listChildren("output")
		if !slices.ContainsFunc(outputs, func(output *element) bool { return output.getName() == name }) {
			continue
		}
		if len(outputs) == 1 {
			return t.getValue(required, s.instance), true
		}
		return t.readField(t.getValue(required, s.instance), name), true
	}
	return expression{}, false
}

// resolveName returns the value of name in s. In a model that declares no inputs, any other name is a question.
func (t *translator) resolveName(name string, s *scope) expression {
	if declared, isDeclared := t.lookupName(name, s); isDeclared {
		return declared
	}
	if head, tail, hasDot := strings.Cut(name, "."); hasDot { // the parser matched a name that is declared elsewhere
		owner := &feel.Node{Kind: feel.Name, Text: head}
		return t.translatePath(&feel.Node{Kind: feel.Path, Text: tail, Args: []*feel.Node{owner}}, s)
	}
	if _, isBuiltin := builtins[name]; isBuiltin && strings.Contains(name, " ") || name == "?" {
		fail(catalog.DMNUnsupportedType.Fill(kindNames[functionKind]))
	}
	for b := s.bindings; b != nil; b = b.outer {
		if b.isImplicit && (b.typ.kind == unknownKind || b.typ.kind == contextKind && b.typ.isInferred) {
			fail(catalog.DMNUnknownType) // name may be a field of the item, or another input
		}
	}
	if s.model.declaresInputs() || strings.ContainsAny(name, "+-*/") {
		fail(catalog.DMNUnknownName.Fill(strconv.Quote(name)))
	}
	return t.getUndeclaredInput(name)
}
