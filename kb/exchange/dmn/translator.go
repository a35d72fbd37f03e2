package dmn

import (
	"cmp"
	"slices"
	"strconv"

	"idss/kb/catalog"
	"idss/kb/exchange/feel"
	"idss/kb/syntax"
)

// Limits of the translation of one decision.
const (
	maxDepth = 2000
	// maxStepCount limits the translated nodes and bytes. Replacing calls and names by their values can
	// take exponential time.
	maxStepCount = 5_000_000
	bytesPerStep = 8
)

// A translator makes one pass over a model.
type translator struct {
	model *model
	base  *base
	*inference
	failures map[*node]*failure
	// needsAnotherPass is true once the pass has added to the inference, which can change what it translated before.
	needsAnotherPass bool

	main *instance
	nullTracker
	// undeclaredInputs maps each name that nothing declares to that of its question.
	undeclaredInputs map[string]string
	factNames        map[*node]string
	// labels holds the label of each name that is reserved for a fact, or "" for the name itself.
	labels map[string]string
	// isRead holds the nodes that another one reads.
	isRead map[*node]bool

	activeNodes []*node
	nodeState
}

// A nodeState belongs to the translation of one input or decision.
type nodeState struct {
	owner            *node
	activeCalls      []activeCall
	locals           []string // the loop variables and parameters in scope
	depth, stepCount int
}

// An inference holds what one pass learns for the next.
type inference struct {
	inputTypes map[inputKey]*dataType
	// importedNames holds the titles of the nodes of imported models.
	importedNames map[string]bool
	// needsSeparateFact holds the decisions whose declared type converts the value of their table.
	needsSeparateFact map[*node]bool
}

// An instance holds the values of the nodes, either in the model itself or in one call of a
// decision service.
type instance struct {
	values map[*node]expression
	// title and hasLocals are those of the scope of the call.
	title     string
	hasLocals bool
}

// translateModel returns the pass over m. failures holds the nodes that are known to fail.
func translateModel(m *model, state *inference, failures map[*node]*failure) *translator {
	t := &translator{
		model: m, inference: state, failures: failures,
		main: &instance{values: map[*node]expression{}}, undeclaredInputs: map[string]string{},
		nullTracker: nullTracker{questionsByReader: map[*node][]*dataType{}, nodesByReader: map[*node][]*node{}},
		factNames:   map[*node]string{}, labels: map[string]string{}, isRead: map[*node]bool{},
	}
	t.base = &base{
		title: cmp.Or(m.root.getName(), m.path), about: feel.NormalizeName(m.root.getChildText("description")),
		factsByName: map[string]*baseFact{}, tableNames: map[string]bool{}, functionOwners: map[string]*node{},
	}
	var nodes []*node
	for _, tag := range []string{inputTag, decisionTag} {
		for _, n := range m.nodes {
			if n.tag == tag {
				t.getFactName(n) // reserves the name, before any generated fact can take it
				nodes = append(nodes, n)
			}
		}
	}
	for _, n := range nodes {
		_ = catchFailure(func() { t.getValue(n, t.main) }) // getValue records the failure
	}
	t.selectGoals(nodes)
	t.markTestedQuestions()
	return t
}

// selectGoals makes goals of those decisions in nodes that no other one reads.
func (t *translator) selectGoals(nodes []*node) {
	for _, n := range nodes {
		if fact := t.base.factsByName[t.factNames[n]]; n.tag == decisionTag && fact != nil && !t.isRead[n] {
			t.base.goals = append(t.base.goals, fact.name)
		}
	}
}

func (t *translator) addSteps(steps int) {
	t.stepCount += steps
	if t.stepCount > maxStepCount {
		fail(catalog.DMNTooComplex)
	}
}

// getValue returns the value of n in i, and translates it if this is its first use.
func (t *translator) getValue(n *node, i *instance) expression {
	if t.owner != nil {
		t.isRead[n] = true
		t.nodesByReader[t.owner] = append(t.nodesByReader[t.owner], n)
	}
	if known, isKnown := i.values[n]; isKnown {
		return known
	}
	switch {
	case n.tag == serviceTag:
		return t.newServiceClosure(n)
	case n.tag == knowledgeTag && n.logic == nil:
		fail(catalog.DMNDependsOn.Fill(strconv.Quote(n.getTitle())))
	case n.tag == knowledgeTag:
		return t.translate(n.logic, &scope{model: n.model, instance: t.main, title: n.getTitle()})
	case i != t.main && n.logic == nil:
		return t.getValue(n, t.main)
	case i != t.main:
		i.values[n] = t.translateInCall(n, i)
		return i.values[n]
	}
	if t.failures[n] == nil {
		t.defineNode(n)
	}
	if t.failures[n] != nil {
		fail(catalog.DMNDependsOn.Fill(strconv.Quote(n.getTitle())))
	}
	return i.values[n]
}

// defineNode adds the fact for the input or decision n, or records why it cannot.
func (t *translator) defineNode(n *node) {
	t.requireInactive(n)
	outerState := t.nodeState
	t.nodeState = nodeState{owner: n}
	t.activeNodes = append(t.activeNodes, n)
	caught := catchFailure(func() {
		if n.logic == nil {
			t.main.values[n] = t.defineInput(n)
		} else {
			t.main.values[n] = t.defineDecision(n)
		}
		t.describeFact(n)
	})
	t.activeNodes = t.activeNodes[:len(t.activeNodes)-1]
	t.nodeState = outerState
	if caught != nil {
		t.failures[n] = caught
	}
}

func (t *translator) requireInactive(n *node) {
	if slices.Contains(t.activeNodes, n) {
		fail(catalog.DMNRecursive.Fill(n.getTitle()))
	}
}

// defineDecision adds the fact for n. A value that no fact can hold, such as a function, is only
// returned, so that other decisions can still use it.
func (t *translator) defineDecision(n *node) expression {
	name := t.getFactName(n)
	s := &scope{model: n.model, instance: t.main, decision: n, title: name, factName: name}
	if t.needsSeparateFact[n] || t.model.hasInputDecision(n) {
		s = s.forEntry("table")
	}
	result := t.applyDeclaredType(t.translate(n.logic, s), n.model, n.getTypeName())
	if !result.isStorable() {
		return result
	}
	if t.base.factsByName[name] != nil && result.code != quoteName(name) {
		t.needsSeparateFact[n] = true
		t.needsAnotherPass = true
		return result
	}
	if t.base.factsByName[name] == nil {
		result = t.defineFact(name, n.getTitle(), result)
	}
	return result
}

// translateInCall returns the value of the decision n within call, a call of a decision service.
func (t *translator) translateInCall(n *node, call *instance) expression {
	s := &scope{model: n.model, instance: call, decision: n, title: call.title + " " + n.getTitle(), hasLocals: call.hasLocals}
	result := t.applyDeclaredType(t.translate(n.logic, s), n.model, n.getTypeName())
	if call.hasLocals || !result.isStorable() || result.isNullOrName() || result.isConstant {
		return result
	}
	return t.defineFact(t.reserveName(s.title), n.getTitle(), result)
}

// defineFact adds a fact whose formula is e, and returns the expression that reads it.
func (t *translator) defineFact(name, label string, e expression) expression {
	keys := []keyValue{{"formula", syntax.QuoteString(e.code)}}
	switch {
	case e.isNull():
		keys = append(keys, keyValue{"type", `"text"`})
	case t.factNames[t.owner] == name && e.typ.isScalar() && t.model.hasInputDecision(t.owner):
		// The caller of a decision service supplies such a decision, so it is a setting.
		keys = []keyValue{{"type", syntax.QuoteString(baseTypeNames[e.typ.kind])}, {"default", syntax.QuoteString("=" + e.code)}}
	}
	t.base.addFact(&baseFact{name: name, label: cmp.Or(label, name), keys: keys, owner: t.owner})
	if e.isNull() {
		return e
	}
	stored := readFact(name, e.typ)
	stored.mayBeNA = e.mayBeNA
	stored.mayFail = e.mayFail
	return stored
}

func readFact(name string, typ *dataType) expression {
	return expression{fragment: newAtom("%s", quoteName(name)), typ: typ, isFact: true}
}

// hasInputDecision reports whether some decision service of m takes decision as an input.
func (m *model) hasInputDecision(decision *node) bool {
	return slices.ContainsFunc(m.services, func(n *node) bool { return slices.Contains(n.listReferenced("inputDecision"), decision) })
}

// describeFact adds the description and the other names of n to its fact, if it has one.
func (t *translator) describeFact(n *node) {
	fact := t.base.factsByName[t.factNames[n]]
	if fact == nil {
		return
	}
	if alias := n.findChild("variable").getName(); alias != "" && alias != n.getTitle() {
		fact.keys = append(fact.keys, keyValue{"aliases", formatStrings([]string{alias})})
	}
	if description := feel.NormalizeName(n.getChildText("description")); description != "" {
		fact.keys = append(fact.keys, keyValue{"help", syntax.QuoteString(escapePlaceholders(description))})
	}
}
