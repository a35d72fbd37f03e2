package load

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// functionDecl holds a user-defined function. Its parameters are untyped: the body is type-checked
// once for each combination of argument types.
type functionDecl struct {
	name           string
	params         []string
	body           *syntax.Node // the key "formula" or "rows"
	declaration    *syntax.Node
	instances      map[string]*formula.Function // by signature
	isBeingChecked bool
}

// instanceCost is the number of bytes that each instantiation adds to formulaBytes, in addition to
// the body's text.
const instanceCost = 200

var functionKeys = []string{"args", "formula", "rows", "about", referenceKey}

// collectFunctionDecls records the functions that document declares. Their bodies are parsed later.
func (p resolvePass) collectFunctionDecls(document *syntax.Node) {
	for _, node := range p.getSubtables(document.Get("functions")) {
		p.checkKeys(node, "a function", functionKeys)
		p.checkComment(node.Get("about"))
		fn := &functionDecl{name: node.Key, instances: map[string]*formula.Function{}, body: p.findFunctionBody(node), declaration: node}
		if !p.expectKind(fn.body, syntax.String) {
			fn.body = nil
		}
		for _, arg := range p.getStrings(node.Get("args")) {
			if slices.Contains(fn.params, arg.Text) {
				p.errorf(arg.Span, "the argument %q is given twice", arg.Text)
			}
			fn.params = append(fn.params, arg.Text)
			p.declaredNames[arg.Text] = true
		}
		p.functionsByDeclaration[node] = fn
		if p.functions[node.Key] == nil { // the including file's declaration takes precedence
			p.functions[node.Key] = fn
			p.declaredNames[node.Key] = true
		}
	}
}

// findFunctionBody returns the key "formula" or "rows" of the function that node declares, or nil.
func (p resolvePass) findFunctionBody(node *syntax.Node) *syntax.Node {
	rows := node.Get("rows")
	if rows != nil {
		if node.Get("formula") != nil {
			p.errorf(rows.KeySpan, `a function can't have both "formula" and "rows"`)
		}
		return rows
	}
	if isMisspelled(node, "rows", functionKeys) {
		return nil
	}
	if reference := node.Get(referenceKey); reference != nil {
		p.errorf(reference.KeySpan, `only a function with "rows" can have "reference"`)
	}
	return p.requireKey(node, "a function", "formula", functionKeys)
}

// findFunction returns the function that name refers to, or nil, and the scope of its body. A
// function in a file that a frame includes belongs to that frame.
func (s scope) findFunction(name string) (*functionDecl, scope) {
	if s.functions[name] == nil {
		return nil, scope{}
	}
	for bodyScope := s; bodyScope.builder.owner != nil; bodyScope = s.newScope(bodyScope.builder.owner, bodyScope.builder.owner.decl) {
		for _, section := range bodyScope.decl.listSections() {
			if fn := s.functionsByDeclaration[section.Get("functions").Get(name)]; fn != nil {
				return fn, bodyScope
			}
		}
	}
	return s.functions[name], s.getRootScope()
}

// checkFunctionCall type-checks call, a call of fn. The receiver is the scope of fn's body.
func (s scope) checkFunctionCall(fn *functionDecl, checker *formula.Checker, call *formula.Node) *formula.Node {
	args := make([]*formula.Node, len(call.Args))
	types := make([]value.Type, len(call.Args))
	for i, arg := range call.Args {
		args[i] = checker.Check(arg)
		types[i] = args[i].Type
	}
	switch {
	case len(args) != len(fn.params):
		return checker.Errorf(call, "write this as %s(%s)", fn.name, strings.Join(fn.params, ", "))
	case fn.isBeingChecked:
		return checker.Errorf(call, "the function %q calls itself; recursive functions are not allowed", fn.name)
	case fn.body == nil || s.isAborted:
		return &formula.Node{}
	case s.inferenceDepth > maxInferenceDepth:
		return checker.Errorf(call, "a chain of nested function calls can have at most %d kB of formulas", maxInferenceDepth/1000)
	}
	instance := s.instantiateFunction(fn, types)
	return &formula.Node{Kind: formula.Apply, Args: args, Function: instance, Type: instance.Body.Type}
}

// formatSignature returns a key that identifies types, including their enums and frames.
func formatSignature(types []value.Type) string {
	var key []byte
	for _, t := range types {
		for ; t.Kind == value.List; t = *t.Elem {
			key = append(key, '[')
		}
		if t.Kind == value.Struct {
			key = fmt.Appendf(key, "%q{%s}", t.Fields.Names, formatSignature(t.Fields.Types))
		}
		frame, _ := t.Frame.(*kb.Frame)
		key = fmt.Appendf(key, "%d %t %t %p %p;", t.Kind, t.HoldsChoices, t.IsBottom, t.Enum, frame)
	}
	return string(key)
}

// instantiateFunction returns fn with its body type-checked for the argument types. Instances are
// cached.
func (s scope) instantiateFunction(fn *functionDecl, types []value.Type) *formula.Function {
	key := fmt.Sprintf("%p %p %s", s.builder, s.decl, formatSignature(types))
	if instance := fn.instances[key]; instance != nil {
		return instance
	}
	s.formulaBytes += instanceCost + len(key)
	instance := &formula.Function{Name: fn.name}
	for i, name := range fn.params {
		instance.Params = append(instance.Params, &formula.Local{Name: name, Type: types[i]})
	}
	s.function = instance
	fn.isBeingChecked = true
	if fn.body.Key == "rows" {
		s.inferenceDepth += instanceCost // its cells are parsed one at a time
		instance.Body = ruleParser{scope: s}.parseFunctionTable(fn)
		s.inferenceDepth -= instanceCost
	} else {
		s.inferenceDepth += len(fn.body.Text) + 20
		instance.Body = s.parseWithCheck(fn.body, (*formula.Checker).Check)
		s.inferenceDepth -= len(fn.body.Text) + 20
	}
	fn.isBeingChecked = false
	fn.instances[key] = instance
	if s.builder.owner != nil && readsRecord(instance.Body) {
		instance.Frame = s.builder.frame
	}
	return instance
}

// readsRecord reports whether body depends on a record other than the root.
func readsRecord(body *formula.Node) (reads bool) {
	body.Walk(func(node *formula.Node) bool {
		switch node.Kind {
		case formula.RecordIndex, formula.OriginalIndex, formula.PreviousRecord:
			reads = true
		case formula.FactRef:
			reads = reads || kb.GetReferencedFact(node) == nil || kb.GetReferencedFact(node).Frame.Owner != nil
		case formula.Apply:
			reads = reads || node.Function.Frame != nil
		}
		return !reads
	})
	return reads
}

// checkUnusedFunctions type-checks each function that is never called, in the first scope that
// declares it. Frames are visited before the root, which can call their functions too.
func (p lowerPass) checkUnusedFunctions() {
	names := slices.Sorted(maps.Keys(p.functions))
	for _, frame := range slices.Backward(p.base.Frames) {
		builder := p.buildersByFrame[frame]
		for _, decl := range append([]*frameDecl{builder.decl}, builder.variantDecls...) {
			for _, name := range names {
				fn, bodyScope := p.newScope(builder, decl).findFunction(name)
				if bodyScope.builder == builder && len(fn.instances) == 0 && fn.body != nil {
					bodyScope.instantiateFunction(fn, make([]value.Type, len(fn.params)))
				}
			}
		}
	}
}
