package check

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// lintBudget is the number of steps that one kind of warning may use on one fact or table. These
// warnings are heuristic, so exceeding it is not reported.
const lintBudget = 200_000

// maxDefinitionDepth is how many levels of bool formulas a condition is expanded through. Without
// a limit, formulas that share facts would expand exponentially.
const maxDefinitionDepth = 4

// An optionalOperand is a compared fact that may be not applicable.
type optionalOperand struct {
	node  *formula.Node
	rules []int // the indexes of the rules that compare it
}

// checkInapplicableOperands reports, for each fact that the rules of fact compare, the first
// rule that fails only because that operand is not applicable, unless another rule covers the case.
func (c *checker) checkInapplicableOperands(fact *kb.Fact) {
	if fact.HypothesisType != nil || fact.Else == nil && !fact.IsInput && fact.HitPolicy < kb.HitSum && !slices.ContainsFunc(fact.Rules, isUnconditional) {
		return // evidence is optional, and a case with no fallback is reported as a gap
	}
	isReported := map[int]bool{}
	for _, operand := range c.findOptionalOperands(fact) {
		isUncovered := c.buildUncoveredPredicate(fact, operand.node)
		_, result := c.findWitnessWithBudget(quickBudget, c.getTarget(fact), isUncovered, defaultSettings)
		if result == infer.Unsatisfiable {
			continue
		}
		limit := c.stepCount + lintBudget
		for _, index := range operand.rules {
			if c.stepCount > limit || isReported[index] {
				break
			}
			example, result := c.findWitnessWithBudget(quickBudget, c.getTarget(fact), conjoinPredicates(c.buildSkippedPredicate(fact, index), isUncovered), defaultSettings)
			if result == infer.Satisfiable {
				rule := fact.Rules[index]
				isReported[index] = true
				c.removeInapplicableAnswers(example)
				c.addFinding(NotApplicable, rule.Span, fact, example,
					"%s does not hold where %q is not applicable, and no other rule covers that case; add a rule for it, or add the guard to this condition",
					DescribeRule(rule), kb.GetReferencedFact(operand.node).Name)
				break
			}
		}
	}
}

// removeInapplicableAnswers clears the answers in example that the search gave to questions that
// do not apply.
func (c *checker) removeInapplicableAnswers(example []value.Value) {
	eval := c.newEval()
	eval.Reset(slices.Clone(example), nil)
	for _, question := range c.base.Root.Questions {
		if eval.Root.Ref(question).Value().IsNA() {
			example[question.Slot] = value.Value{}
		}
	}
}

func isUnconditional(rule *kb.Rule) bool { return len(rule.If.Conjuncts()) == 0 }

// conjoinPredicates returns a predicate that evaluates second only where first is true.
func conjoinPredicates(first, second predicate) predicate {
	return func(probe *infer.RuleProbe) value.Value {
		return infer.AndThen(first(probe), func() value.Value { return second(probe) })
	}
}

// findOptionalOperands returns each fact that the rules of fact test and that may be not
// applicable, with the indexes of those rules.
func (c *checker) findOptionalOperands(fact *kb.Fact) (operands []*optionalOperand) {
	byFact := map[*kb.Fact]*optionalOperand{}
	for index, rule := range fact.Rules {
		for _, node := range c.findOptionalNodes(rule.If, 0) {
			operand := byFact[kb.GetReferencedFact(node)]
			if operand == nil {
				operand = &optionalOperand{node: node}
				byFact[kb.GetReferencedFact(node)] = operand
				operands = append(operands, operand)
			}
			operand.rules = append(operand.rules, index)
		}
	}
	return operands
}

// findOptionalNodes returns the operands that make condition false by being not applicable.
// A negated comparison is then true, and a bool that is not applicable reads naturally as "no",
// so neither is included.
func (c *checker) findOptionalNodes(condition *formula.Node, depth int) (nodes []*formula.Node) {
	if condition == nil || depth > maxDefinitionDepth {
		return nil
	}
	switch condition.Kind {
	case formula.And, formula.Or:
		for _, part := range condition.Args {
			nodes = append(nodes, c.findOptionalNodes(part, depth)...)
		}
	case formula.Compare, formula.In, formula.Member:
		if definition := getDefinition(condition); definition != nil {
			return c.findOptionalNodes(definition, depth+1)
		}
		for _, operand := range condition.Args {
			for operand.Kind == formula.Convert {
				operand = operand.Args[0]
			}
			if kb.GetReferencedFact(operand) != nil && operand.Type.Kind != value.Boolean && len(c.findGuards(operand)) > 0 {
				nodes = append(nodes, operand)
			}
		}
	case formula.FactRef:
		return c.findOptionalNodes(getDefinition(condition), depth+1)
	}
	return nodes
}

// getDefinition returns the formula of the bool fact that condition requires to be true, or nil.
func getDefinition(condition *formula.Node) *formula.Node {
	subject, test, isTest := condition.ToIntervalTest()
	if !isTest || subject.Kind != formula.FactRef || subject.Type.Kind != value.Boolean || test.Contains(value.False) {
		return nil
	}
	fact := kb.GetReferencedFact(subject)
	if fact.When != nil || fact.Variants != nil {
		return nil
	}
	return fact.Formula
}

// findGuards returns the conditions that determine whether node is applicable.
func (c *checker) findGuards(node *formula.Node) []*formula.Node {
	if node == nil {
		return nil
	}
	switch node.Kind {
	case formula.FactRef:
		return c.findFactGuards(kb.GetReferencedFact(node))
	case formula.Field:
		return slices.Concat(c.findFactGuards(kb.GetReferencedFact(node)), c.findGuards(node.Args[0]))
	case formula.Convert:
		return c.findGuards(node.Args[0])
	case formula.If:
		return slices.Concat(c.findGuards(node.Args[1]), c.findGuards(node.Args[2]))
	}
	return nil
}

// findFactGuards returns the conditions on which it depends whether fact applies: its own, its
// variants' and those of the facts in its formula. The result is cached.
func (c *checker) findFactGuards(fact *kb.Fact) []*formula.Node {
	guards, isCached := c.guards[fact]
	if isCached {
		return guards
	}
	c.guards[fact] = nil // a formula may read the same fact of the previous record
	add := func(guard *formula.Node) {
		if guard != nil && !slices.Contains(guards, guard) {
			guards = append(guards, guard)
		}
	}
	for _, variant := range append([]*kb.Fact{fact}, fact.Variants...) {
		add(variant.When)
		if fact.When != nil || variant.When != nil {
			add(variant.VariantCondition)
		}
		for _, guard := range c.findGuards(variant.Formula) {
			add(guard)
		}
	}
	c.guards[fact] = guards
	return guards
}

// relaxCondition returns condition with each comparison also true where an operand of it is not
// applicable.
func (c *checker) relaxCondition(condition *formula.Node, depth int) *formula.Node {
	operands := c.findOptionalNodes(condition, depth)
	if operands == nil {
		return condition
	}
	if definition := getDefinition(condition); definition != nil {
		return c.relaxCondition(definition, depth+1)
	}
	if condition.Kind == formula.And || condition.Kind == formula.Or {
		relaxed := *condition
		relaxed.Args = nil
		for _, part := range condition.Args {
			relaxed.Args = append(relaxed.Args, c.relaxCondition(part, depth))
		}
		return &relaxed
	}
	alternatives := []*formula.Node{condition}
	for _, operand := range operands {
		alternatives = append(alternatives, formula.NewNot(formula.NewAppliesTest(operand)))
	}
	return formula.NewOr(alternatives...)
}

// buildSkippedPredicate returns the predicate that the rule at ruleIndex is false only because of
// operands that are not applicable, and would otherwise have changed the value of fact.
func (c *checker) buildSkippedPredicate(fact *kb.Fact, ruleIndex int) predicate {
	rule := fact.Rules[ruleIndex]
	skipped := formula.NewAnd(c.relaxCondition(rule.If, 0), formula.NewNot(rule.If))
	isSkipped := func(probe *infer.RuleProbe) value.Value { return probe.Record.EvalCondition(skipped) }
	return conjoinPredicates(isSkipped, func(probe *infer.RuleProbe) value.Value {
		conclusion := probe.Record.EvalFormula(rule.Then)
		if conclusion.IsError() || conclusion.IsNA() {
			return value.False // the conclusion needs the operand too, so the rule is not meant for this case
		}
		switch fact.HitPolicy {
		case kb.HitFirst, kb.HitUnique:
			isPreempted := probe.AnyHolds(func(other int) bool { return other < ruleIndex || fact.HitPolicy == kb.HitUnique })
			return value.And(value.Not(isPreempted), value.Ne.Apply(probe.Value(), conclusion))
		case kb.HitMin:
			return value.Gt.Apply(probe.Value(), conclusion)
		case kb.HitMax:
			return value.Lt.Apply(probe.Value(), conclusion)
		case kb.HitSum:
			return value.Ne.Apply(conclusion, value.Int(0))
		}
		return value.True
	})
}

// buildUncoveredPredicate returns the predicate that fact is applicable, operand is not, and no
// rule that tests the operand's guard matches, either in fact or in a fact that depends on it.
func (c *checker) buildUncoveredPredicate(fact *kb.Fact, operand *formula.Node) predicate {
	testsGuard := c.buildGuardTest(operand)
	var dependentConditions []*formula.Node
	for _, dependent := range c.findDependents(fact) {
		for _, rule := range dependent.Rules {
			if testsGuard(rule) {
				dependentConditions = append(dependentConditions, rule.If)
			}
		}
	}
	applies := formula.NewAppliesTest(operand)
	isInapplicable := func(probe *infer.RuleProbe) value.Value {
		return value.And(probe.Applies(), value.Not(probe.Record.EvalCondition(applies)))
	}
	return conjoinPredicates(isInapplicable, func(probe *infer.RuleProbe) value.Value {
		isCovered := probe.AnyHolds(func(index int) bool { return testsGuard(fact.Rules[index]) })
		for _, condition := range dependentConditions {
			isCovered = value.Or(isCovered, probe.Record.EvalCondition(condition))
		}
		return value.Not(isCovered)
	})
}

// buildGuardTest returns a test of whether a rule's condition reads operand, or a fact that
// determines whether operand is applicable.
func (c *checker) buildGuardTest(operand *formula.Node) func(*kb.Rule) bool {
	isGuard := map[*kb.Fact]bool{kb.GetReferencedFact(operand): true}
	for _, fact := range kb.TransitiveDependencies(c.findGuards(operand), nil) {
		isGuard[fact] = true
	}
	var readsGuard func(*formula.Node) bool
	readsGuard = func(root *formula.Node) (found bool) {
		kb.WalkWithCallees(root, func(node *formula.Node) {
			fact := kb.GetReferencedFact(node)
			if _, isVisited := isGuard[fact]; fact != nil && !isVisited {
				isGuard[fact] = false
				isGuard[fact] = fact.Type.Kind == value.Boolean && readsGuard(fact.Formula)
			}
			found = found || isGuard[fact]
		})
		return found
	}
	return func(rule *kb.Rule) bool { return readsGuard(rule.If) }
}

// findDependents returns the other facts of the same frame that depend on fact.
func (c *checker) findDependents(fact *kb.Fact) []*kb.Fact {
	primary := fact.GetPrimary()
	isDependent := map[*kb.Fact]bool{primary: true}
	pending := []*kb.Fact{primary}
	for i := 0; i < len(pending); i++ {
		for _, reader := range c.getReaders()[pending[i]] {
			if !isDependent[reader] {
				isDependent[reader] = true
				pending = append(pending, reader)
			}
		}
	}
	return slices.DeleteFunc(pending[1:], func(dependent *kb.Fact) bool { return dependent.Frame != fact.Frame })
}

// indexReaders returns, for each fact of base, the facts whose formulas read it.
func indexReaders(base *kb.Base) map[*kb.Fact][]*kb.Fact {
	readers := map[*kb.Fact][]*kb.Fact{}
	for _, frame := range base.Frames {
		for _, reader := range frame.Facts {
			for _, root := range reader.ListFormulas() {
				kb.WalkWithCallees(root, func(node *formula.Node) {
					if fact := kb.GetReferencedFact(node); fact != nil {
						readers[fact] = append(readers[fact], reader)
					}
				})
			}
		}
	}
	for fact, list := range readers {
		readers[fact] = slices.Compact(list)
	}
	return readers
}
