package equivalence

import (
	"fmt"
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
)

// A signatureID is equal for two formulas or definitions only if they compute the same function of
// the facts that they read. It ignores labels, comments, positions and the names of rules.
type signatureID int

// A signatureTable assigns an ID to each distinct signature text.
type signatureTable struct{ ids map[string]signatureID }

func (t *signatureTable) intern(text []byte) signatureID {
	id, isKnown := t.ids[string(text)]
	if !isKnown {
		if t.ids == nil {
			t.ids = map[string]signatureID{}
		}
		id = signatureID(len(t.ids) + 1)
		t.ids[string(text)] = id
	}
	return id
}

// A signature identifies a part of a definition, and lists the facts that it reads.
type signature struct {
	id    signatureID
	reads []factKey
}

// A definition holds the signatures of one fact in one version.
type definition struct {
	body signature
	// bounds covers the limits of a question that depend on other answers.
	bounds signature
	// fallbacks covers what replaces a missing answer, by FallbackKind.
	fallbacks [2]signature
}

// A signatureWriter writes one signature.
type signatureWriter struct {
	table *signatureTable
	base  *kb.Base
	text  []byte
	reads []factKey
	// nameFact returns the text that stands for a reference to a fact.
	nameFact    func(*kb.Fact) string
	functionIDs map[*formula.Function]signatureID
	// locals holds the loop variables and parameters that are in scope, outermost first.
	locals []*formula.Local
	// pointerNumbers numbers the pointers that writeSpecification has followed, because
	// specifications have cycles, also through their formulas.
	pointerNumbers map[any]int
}

func (t *signatureTable) newSignatureWriter(base *kb.Base) *signatureWriter {
	nameFact := func(fact *kb.Fact) string { return string(getFactKey(fact)) }
	return &signatureWriter{table: t, base: base, nameFact: nameFact, functionIDs: map[*formula.Function]signatureID{}, pointerNumbers: map[any]int{}}
}

// finish returns the signature of what was written, and empties s.
func (s *signatureWriter) finish() signature {
	result := signature{s.table.intern(s.text), slices.Compact(slices.Sorted(slices.Values(s.reads)))}
	s.text = s.text[:0]
	s.reads = nil
	clear(s.functionIDs)
	clear(s.pointerNumbers)
	return result
}

// computeDefinition returns the signatures of fact in version. If isAsked is true, its default is a
// fallback. Otherwise the default is its value.
func (t *signatureTable) computeDefinition(version *infer.Eval, fact *kb.Fact, isAsked bool) (d definition) {
	s := t.newSignatureWriter(version.Base)
	if fact.Frame == version.Base.Root {
		s.writeAnswer(fact.Type, version.Root.Ref(fact).Answer())
		s.writeAnswer(fact.Type, version.Root.Ref(fact).Override())
	}
	variants := kb.WithVariants(fact)
	for _, variant := range variants {
		s.writeBody(variant)
		if !isAsked {
			s.writeDefault(variant)
			s.writeNode(variant.IfBlank)
		}
	}
	d.body = s.finish()
	for _, variant := range variants {
		s.writeBounds(variant, len(variants) > 1)
	}
	d.bounds = s.finish()
	for _, variant := range variants {
		s.writeDefault(variant)
	}
	d.fallbacks[Omitted] = s.finish()
	for _, variant := range variants {
		s.writeNode(variant.IfBlank)
	}
	d.fallbacks[Blank] = s.finish()
	return d
}

func (s *signatureWriter) writeBody(fact *kb.Fact) {
	s.writeType(fact.Type)
	s.text = fmt.Append(s.text, fact.IsInput, fact.HitPolicy, len(fact.Rules), listUndecidedChoices(fact.Type))
	if fact.HypothesisType != nil {
		s.writeType(*fact.HypothesisType)
		s.writeValue(fact.PriorBelief)
	}
	if !fact.IsInput || fact.Rules != nil {
		s.writeDomain(fact.Domain)
	}
	for _, node := range []*formula.Node{fact.VariantCondition, fact.When, fact.Formula, fact.Else} {
		s.writeNode(node)
	}
	for _, rule := range fact.Rules {
		s.writeNode(rule.If)
		s.writeNode(rule.Then)
		if rule.Strength != nil {
			s.writeInt(rule.Strength.FactorIndex)
		}
	}
	if !fact.IsInput {
		s.writeJob(fact)
	}
	s.writeSpecification(fact.DecisionVariable)
	s.writeSpecification(fact.ManualProblem)
}

// writeBounds writes the limits of fact that are formulas. Constant limits are written only if
// hasVariants is true, because those of other questions are compared as sets.
func (s *signatureWriter) writeBounds(fact *kb.Fact, hasVariants bool) {
	s.writeNode(fact.Min)
	s.writeNode(fact.Max)
	s.writeNode(fact.Length)
	if hasVariants {
		s.writeDomain(fact.Domain)
	}
}

func (s *signatureWriter) writeDefault(fact *kb.Fact) {
	s.writeNode(fact.Default)
	s.writeNode(fact.Derive)
	if fact.Derive != nil || fact.Default != nil && !fact.Default.IsConcrete() { // a computed value can be out of range
		s.writeDomain(fact.Domain)
	}
	s.writeAnswer(fact.Type, fact.DefaultAnswer)
	if fact.IsInput {
		s.writeJob(fact)
	}
}

// writeNode writes a typed formula, which may be nil.
func (s *signatureWriter) writeNode(node *formula.Node) {
	if node == nil {
		s.text = append(s.text, '-')
		return
	}
	fact := kb.GetReferencedFact(node)
	if node.Kind == formula.FactRef && isInlined(fact) {
		s.writeNode(fact.Formula)
		return
	}
	s.text = append(s.text, '(', byte(node.Kind), byte(node.Relation))
	s.writeNodeAttributes(node)
	s.writeIntervals(node.Test)
	s.writeScope(node.Locals, node.Args...)
	s.text = append(s.text, ')')
}

// writeNodeAttributes writes what distinguishes node from others of its kind, apart from its operands.
func (s *signatureWriter) writeNodeAttributes(node *formula.Node) {
	switch fact := kb.GetReferencedFact(node); {
	case fact != nil:
		s.writeFact(fact)
	case node.Kind == formula.Const:
		s.writeType(node.Type)
		s.writeValue(node.Value)
	case node.Kind == formula.Convert:
		s.writeType(node.Args[0].Type)
		s.writeType(node.Type)
		s.writeValue(node.Value)
	case node.Kind == formula.StructField:
		s.writeString(node.Name)
	case node.Local != nil:
		s.writeLocal(node.Local)
	case node.Builtin != nil:
		s.writeString(node.Builtin.Name)
	case node.Function != nil:
		s.writeFunction(node.Function)
	case node.Extension != nil:
		s.writeSpecification(node.Extension)
	}
	if node.IsReasonCodes() {
		s.writeReasonCodes(kb.GetReferencedFact(node.Args[0]))
	}
	if node.Kind == formula.StructLiteral {
		s.writeType(node.Type)
	}
}

// writeScope writes nodes, in which locals are bound.
func (s *signatureWriter) writeScope(locals []*formula.Local, nodes ...*formula.Node) {
	s.writeInt(len(locals))
	s.locals = append(s.locals, locals...)
	for _, node := range nodes {
		s.writeNode(node)
	}
	s.locals = s.locals[:len(s.locals)-len(locals)]
}

// writeLocal writes the De Bruijn index of local, or its name if it is free.
func (s *signatureWriter) writeLocal(local *formula.Local) {
	for index, bound := range slices.Backward(s.locals) {
		if bound == local {
			s.writeInt(index - len(s.locals))
			return
		}
	}
	s.writeString(local.Name)
}

// writeReasonCodes writes the rules of fact with their codes. Those can change while its value does not.
func (s *signatureWriter) writeReasonCodes(fact *kb.Fact) {
	for _, variant := range kb.WithVariants(fact) {
		s.writeBody(variant)
		for _, rule := range variant.Rules {
			s.writeString(rule.ReasonCode)
		}
	}
}

func (s *signatureWriter) writeFact(fact *kb.Fact) {
	s.reads = append(s.reads, getFactKey(fact))
	s.writeString(s.nameFact(fact))
}

// writeFunction writes the ID of function's body, so that nested calls take linear time.
func (s *signatureWriter) writeFunction(function *formula.Function) {
	id, isWritten := s.functionIDs[function]
	if !isWritten {
		start := len(s.text)
		s.writeScope(function.Params, function.Body)
		id = s.table.intern(s.text[start:])
		s.text = s.text[:start]
		s.functionIDs[function] = id
	}
	s.writeInt(int(id))
}
