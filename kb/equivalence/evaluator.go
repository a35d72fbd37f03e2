package equivalence

import (
	"slices"
	"strconv"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// A scenarioEvaluator evaluates both versions in one scenario, with shared variables.
type scenarioEvaluator struct {
	*comparison
	scenario
	changed map[factKey]bool
	// evals holds the intercepted evaluations, and answers their root answers, by Side. Both are
	// built by the first evaluation.
	evals   [2]*infer.Eval
	answers [2][]value.Value

	variables      []*Variable
	variablesByKey map[variableKey]*Variable
	// current is the latest evaluation, in which the intercepted evaluators bind their variables.
	current *evaluation
	// bindingCount is its number of bindings, which is the capacity to allocate for the next.
	bindingCount int
}

// A variableKey identifies a variable in both versions.
type variableKey struct {
	recordPath string
	signature  signatureID
}

// A site is a fact or a node whose value is a variable in each record.
type site struct {
	origin   infer.Origin
	side     Side
	isShared bool
	id       signatureID
	// shape is the signature of a node, in which the changed scalar facts are replaced by their
	// indexes in parameters. Two nodes of one shape are equal wherever their parameters are.
	shape      signatureID
	parameters []*kb.Fact
}

func (c *comparison) newEvaluator(s scenario) *scenarioEvaluator {
	c.stepCount += len(c.factIndex.keys)
	equivalent := c.equivalent
	if hasFailingFallback(s.fallbacks) { // a lemma holds only for valid answers
		equivalent = nil
	}
	return &scenarioEvaluator{comparison: c, scenario: s, changed: c.factIndex.findChanged(s.fallbacks, equivalent), variablesByKey: map[variableKey]*Variable{}}
}

// mayDiffer reports whether goal, or a field of its records, depends on a change.
func (se *scenarioEvaluator) mayDiffer(goal [2]*kb.Fact) bool {
	return slices.ContainsFunc(listOutputFacts(goal), func(fact *kb.Fact) bool { return se.changed[getFactKey(fact)] })
}

// listRecordLists returns the lists of records that goal depends on, and whose length a scenario sets.
func (se *scenarioEvaluator) listRecordLists(goal [2]*kb.Fact) (lists []*kb.Fact) {
	for _, entry := range se.factIndex.listDependencies(goal) {
		index := slices.IndexFunc(entry.facts[:], func(fact *kb.Fact) bool {
			return fact != nil && fact.IsAsked && fact.Type.Kind == value.List && fact.RecordFrame() != nil && fact.Length == nil
		})
		if index >= 0 && !se.isFixed(entry) {
			lists = append(lists, entry.facts[index])
		}
	}
	return lists
}

// hasChangeInList reports whether goal depends on a changed fact of a list's records.
func (se *scenarioEvaluator) hasChangeInList(goal [2]*kb.Fact) bool {
	lists := se.listRecordLists(goal)
	return slices.ContainsFunc(se.factIndex.listDependencies(goal), func(entry *factEntry) bool {
		return slices.ContainsFunc(entry.facts[:], func(fact *kb.Fact) bool {
			return fact != nil && se.changed[getFactKey(fact)] && slices.ContainsFunc(lists, func(list *kb.Fact) bool { return containsFrame(list, fact.Frame) })
		})
	})
}

// dependsOnJob reports whether goal depends on a run, whose result no search can choose.
func (se *scenarioEvaluator) dependsOnJob(goal [2]*kb.Fact) bool {
	return slices.ContainsFunc(se.factIndex.listDependencies(goal), func(entry *factEntry) bool {
		return slices.ContainsFunc(entry.facts[:], func(fact *kb.Fact) bool { return fact != nil && fact.IsRunnable() })
	})
}

// compile builds the evaluation and the answers of each version.
func (se *scenarioEvaluator) compile() {
	for _, side := range sides {
		version := se.versions[side]
		nodes := findVariableNodes(version.Base)
		program := infer.CompileIntercepted(version.Base, func(origin infer.Origin, compute infer.Evaluator) infer.Evaluator {
			se.stepCount++
			switch {
			case origin.Role != 0:
				return se.interceptInput(side, origin, compute)
			case nodes[origin.Node] || origin.Fact != nil && isComputedScalar(origin.Fact):
				return se.interceptComputed(se.newSite(side, origin), compute)
			}
			return compute
		})
		se.evals[side] = program.NewEval()
		se.evals[side].Resolver = version.Resolver
		se.evals[side].SetContext(se.ctx)
		se.answers[side] = se.buildAnswers(se.scenario, version.Base.Root, version.Root.Answers())
	}
}

func isComputedScalar(fact *kb.Fact) bool {
	return isScalar(fact.Type) && !fact.IsQuestion() && !isInlined(fact)
}

// newSite returns the site of origin in the version side.
func (se *scenarioEvaluator) newSite(side Side, origin infer.Origin) *site {
	s := &site{origin: origin, side: side, isShared: true}
	writer := se.factIndex.signatures.newSignatureWriter(se.versions[side].Base)
	writer.nameFact = func(fact *kb.Fact) string {
		if !se.changed[getFactKey(fact)] {
			return string(getFactKey(fact))
		}
		s.isShared = false
		return strconv.Itoa(int(side)) + "\x01" + string(getFactKey(fact))
	}
	if origin.Fact != nil {
		writer.writeFact(origin.Fact)
		s.id = writer.finish().id
		s.shape = s.id
		return s
	}
	writer.writeNode(origin.Node)
	s.id = writer.finish().id
	s.isShared = s.isShared && !se.factIndex.callsChangedFunction(side, origin.Node)
	s.parameters = se.listChangedScalars(origin.Node)
	nameBySide := writer.nameFact
	writer.nameFact = func(fact *kb.Fact) string {
		if index := slices.Index(s.parameters, fact); index >= 0 {
			return "\x02" + strconv.Itoa(index)
		}
		return nameBySide(fact)
	}
	writer.writeNode(origin.Node)
	s.shape = writer.finish().id
	return s
}

// listChangedScalars returns the changed root facts of a scalar type that node reads.
func (se *scenarioEvaluator) listChangedScalars(node *formula.Node) (facts []*kb.Fact) {
	kb.WalkWithCallees(node, func(node *formula.Node) {
		fact := kb.GetReferencedFact(node)
		if node.Kind == formula.FactRef && fact.Frame.Owner == nil && isScalar(fact.Type) && fact.Type.Kind != value.Choice && se.changed[getFactKey(fact)] && !slices.Contains(facts, fact) {
			facts = append(facts, fact)
		}
	})
	return facts
}

// getVariable returns the variable for key, and registers the result of create if there is none.
func (se *scenarioEvaluator) getVariable(key variableKey, create func() Variable) *Variable {
	variable := se.variablesByKey[key]
	if variable == nil {
		variable = new(create())
		variable.RecordPath = key.recordPath
		variable.key = key
		variable.index = len(se.variables)
		se.variables = append(se.variables, variable)
		se.variablesByKey[key] = variable
	}
	return variable
}

// interceptComputed returns the evaluator of s. The second version to evaluate a shared variable
// reuses the value of the first.
func (se *scenarioEvaluator) interceptComputed(s *site, compute infer.Evaluator) infer.Evaluator {
	create := func() Variable { return Variable{Origin: s.origin, Side: s.side, IsShared: s.isShared, site: s} }
	return func(r *infer.Record) value.Value {
		if r.IsSummary() {
			return compute(r)
		}
		variable := se.getVariable(variableKey{r.Path(), s.id}, create)
		if bound, isBound := se.current.bindings[variable]; isBound {
			return bound.value
		}
		return se.current.bindComputed(variable, r, compute(r))
	}
}

// interceptInput returns the evaluator of an unanswered question, or of whether it is known.
func (se *scenarioEvaluator) interceptInput(side Side, origin infer.Origin, compute infer.Evaluator) infer.Evaluator {
	own := origin.Fact.GetPrimary()
	id, create := se.identifyInput(side, own, origin.Role)
	return func(r *infer.Record) value.Value {
		if r.IsSummary() {
			return compute(r)
		}
		variable := se.getVariable(variableKey{r.Path(), id}, create)
		if origin.Role == value.RoleKnown || haveSameOrdinals(variable.Fact.Type.LeafType(), own.Type.LeafType()) {
			return se.current.bindInput(variable, r.Ref(own), compute(r))
		}
		unknown := value.NewVariable(value.Var{}, variable.domain, value.Value{})
		return mapChoices(se.current.bindInput(variable, r.Ref(own), unknown), func(choice value.Value) value.Value {
			translated, _ := translateChoice(choice, variable.Fact.Type, own.Type)
			return translated
		})
	}
}

// identifyInput returns the signature of the variable that has role for the question fact, and the
// function that creates it. A shared answer has the values of the old version.
func (se *scenarioEvaluator) identifyInput(side Side, fact *kb.Fact, role value.VarRole) (signatureID, func() Variable) {
	entry := se.factIndex.getEntry(fact)
	variable := Variable{Origin: infer.Origin{Fact: fact, Role: role}, Side: side, domain: fact.Domain}
	if entry.isSharedQuestion() && canShareAnswers(entry.facts[Old], entry.facts[New]) {
		variable.Fact = entry.facts[Old]
		variable.Side = Old
		variable.IsShared = true
		variable.domain = findSharedDomain(entry.facts[Old], entry.facts[New])
	}
	if role == value.RoleKnown || fact.Variants != nil && fact.Type.Kind != value.Choice { // a variant may have wider bounds
		variable.domain = variable.GetFormatSpec().Type.LeafType().Domain()
	}
	text := append([]byte{'?', byte(role), byte(variable.Side)}, getFactKey(fact)...)
	return se.factIndex.signatures.intern(text), func() Variable { return variable }
}

// mapChoices returns convert(v) for a value v that has finitely many results. Unlike value.Convert,
// it gives a conditional, whose tests a search can branch on.
func mapChoices(v value.Value, convert func(value.Value) value.Value) value.Value {
	if v.IsConcrete() {
		return convert(v)
	}
	if !v.IsSymbolic() {
		return v
	}
	var result value.Value
	if !isTotal(v) {
		result = value.NA // an error in v propagates through the tests
	}
	for choice := range v.Domain().Intervals.Values() {
		if result.IsZero() {
			result = convert(choice)
		}
		result = value.Select(value.In(v, value.NewPoint(choice)), convert(choice), result)
	}
	return result
}
