package check

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/syntax"
	"idss/kb/value"
)

// checkDefect searches for answers that satisfy hasDefect, first within h, and reports whether it
// found any. It adds a finding of kind if so, and records question about subject if the search is
// inconclusive.
func (c *checker) checkDefect(kind Kind, span syntax.Span, fact *kb.Fact, h hint, hasDefect predicate, question, subject string, message func(example []value.Value) string) bool {
	example, result := c.findWitnessWithHint(fact, h, hasDefect, defaultSettings)
	switch result {
	case infer.Satisfiable:
		c.addFinding(kind, span, fact, example, "%s", message(example))
	case infer.SatUnknown:
		c.recordInconclusive(question, c.getInconclusiveReason(c.getTarget(fact)), span, fact, subject)
	case infer.Unsatisfiable:
	}
	return result == infer.Satisfiable
}

// checkGaps reports answers for which no rule of fact matches, if fact has no fallback.
func (c *checker) checkGaps(fact *kb.Fact) {
	if len(fact.Rules) == 0 || hasFallback(fact) || slices.ContainsFunc(fact.Rules, isUnconditional) {
		return
	}
	gap := c.getGeometry(fact).findGap()
	if gap.result == infer.Unsatisfiable {
		return
	}
	if versions := listEffectiveRuleGroups(fact); versions != nil {
		c.checkGapsByPeriod(fact, versions)
		return
	}
	c.checkDefect(Gap, fact.Span, fact, gap, (*infer.RuleProbe).NoRuleHolds, gapQuestion, quoteName(fact.Name), func([]value.Value) string {
		return "in some cases no rule gives " + quoteName(fact.Name) + ", and it has no else"
	})
}

// hasFallback reports whether fact has a value when none of its rules holds.
func hasFallback(fact *kb.Fact) bool {
	return fact.Else != nil || fact.IsInput || fact.HitPolicy >= kb.HitSum
}

func quoteName(name string) string { return `"` + name + `"` }

// ruleKey identifies one conclusion of a declared rule.
type ruleKey struct {
	span     syntax.Span
	factName string
}

// ruleResult accumulates whether a rule can match (holds) and can contribute (fires). A frame's
// rule is checked in each variant that inherits it and in each owner, and fires if it does in any.
type ruleResult struct {
	fact         *kb.Fact
	ruleIndex    int
	holds, fires infer.SatResult
	example      []value.Value // answers for which the rule matches
	reason       inconclusiveReason
}

// mergeSatResults returns the result for the disjunction of two searches.
func mergeSatResults(a, b infer.SatResult) infer.SatResult {
	if a == infer.Unsatisfiable || b == infer.Satisfiable {
		return b
	}
	return a
}

// checkRules updates the results for the rules of primary and its variants.
func (c *checker) checkRules(primary *kb.Fact) {
	for _, fact := range kb.WithVariants(primary) {
		for i, rule := range fact.Rules {
			key := ruleKey{rule.Span, fact.Name}
			result := c.ruleResults[key]
			if result == nil {
				result = &ruleResult{fact: fact, ruleIndex: i, holds: infer.Unsatisfiable, fires: infer.Unsatisfiable}
				c.ruleResults[key] = result
			}
			if fact.HitPolicy == kb.HitUnique && i > 0 && c.checkOverlap(fact, i) {
				result.fires = infer.Satisfiable // suppresses a second finding for this rule
			}
			if result.fires != infer.Satisfiable {
				c.updateRuleResult(result, fact, i)
			}
		}
	}
}

// updateRuleResult merges into result whether the rule at ruleIndex of fact can fire and, if not,
// whether it can match.
func (c *checker) updateRuleResult(result *ruleResult, fact *kb.Fact, ruleIndex int) {
	fires := c.checkRuleFires(fact, ruleIndex)
	result.fires = mergeSatResults(result.fires, fires)
	if fires == infer.Satisfiable {
		return
	}
	result.reason = c.getInconclusiveReason(c.getTarget(fact))
	example, holds := c.findWitnessWithHint(fact, c.getGeometry(fact).findMatch(ruleIndex), func(probe *infer.RuleProbe) value.Value { return probe.Holds(ruleIndex) }, freeSettings)
	result.holds = mergeSatResults(result.holds, holds)
	if holds == infer.Satisfiable {
		result.fact = fact
		result.ruleIndex = ruleIndex
		result.example = example
	}
}

// checkRuleFires tries the rules' geometry, a quick search, the known test cases, and then a full
// search. For an expensive target it tries the test cases before any search.
func (c *checker) checkRuleFires(fact *kb.Fact, ruleIndex int) infer.SatResult {
	if _, result := c.searchHint(fact, c.getGeometry(fact).findFiring(ruleIndex), buildFiresPredicate(fact, ruleIndex), freeSettings); result != infer.SatUnknown {
		return result
	}
	quickTarget := c.getTarget(fact)
	if quickTarget.isExpensive() && c.hasWitness(fact.Rules[ruleIndex]) {
		return infer.Satisfiable
	}
	quickTarget.sampleCount = min(quickTarget.sampleCount, smallSampleCount)
	if _, result := c.findWitnessWithBudget(quickBudget, quickTarget, buildFiresPredicate(fact, ruleIndex), freeSettings); result != infer.SatUnknown {
		return result
	}
	if c.hasWitness(fact.Rules[ruleIndex]) {
		return infer.Satisfiable
	}
	_, result := c.findWitness(c.getTarget(fact), buildFiresPredicate(fact, ruleIndex), freeSettings)
	return result
}

// reportRuleResult adds a finding unless the rule is known to fire.
func (c *checker) reportRuleResult(result *ruleResult) {
	switch rule := result.fact.Rules[result.ruleIndex]; {
	case result.fires == infer.Satisfiable:
	case result.holds == infer.Unsatisfiable:
		c.addFinding(NeverHolds, rule.Span, result.fact, nil, "%s can never hold", DescribeRule(rule))
	case result.fires == infer.Unsatisfiable && result.holds == infer.Satisfiable:
		c.addFinding(Shadowed, rule.Span, result.fact, result.example, "%s never gives %q: wherever it holds, an earlier rule does too%s", DescribeRule(rule), result.fact.Name, c.describeFirstMatch(result.fact, result.example, ", such as "))
	case result.fires == infer.Unsatisfiable:
		c.addFinding(Shadowed, rule.Span, result.fact, nil, "%s never gives %q: it can't hold unless an earlier rule does", DescribeRule(rule), result.fact.Name)
	default:
		c.recordInconclusive(firesQuestion, result.reason, rule.Span, result.fact, DescribeRule(rule))
	}
}

// describeFirstMatch returns prefix and the description of the first rule of fact that may match
// example, or "".
func (c *checker) describeFirstMatch(fact *kb.Fact, example []value.Value, prefix string) string {
	if rule := c.findFirstMatch(fact, example); rule != nil {
		return prefix + DescribeRule(rule)
	}
	return ""
}

// findFirstMatch returns the first rule of fact that may match example, or nil.
func (c *checker) findFirstMatch(fact *kb.Fact, example []value.Value) *kb.Rule {
	return c.replayAnswers(fact, example).NewRuleProbe(fact).FindFirstMatch()
}

// checkOverlap reports whether rule i of fact can match together with an earlier rule that
// disagrees, and adds a finding if so.
func (c *checker) checkOverlap(fact *kb.Fact, i int) bool {
	rule := fact.Rules[i]
	conflicts := func(probe *infer.RuleProbe) value.Value { return probe.Conflicts(i) }
	return c.checkDefect(Overlap, rule.Span, fact, c.getGeometry(fact).findOverlap(i), conflicts, overlapQuestion, DescribeRule(rule), func(example []value.Value) string {
		return DescribeRule(rule) + " can hold along with an earlier one, and they disagree on " + quoteName(fact.Name) + c.describeFirstMatch(fact, example, "; here the first to hold is ") + c.describeSharedPeriod(fact, rule, example)
	})
}

// checkUnreachableChoices reports the choices that a derived fact can never take.
func (c *checker) checkUnreachableChoices(fact *kb.Fact) {
	s := c.getFixture(fixtureKey{frame: fact.Frame, listLength: unknownLength, settingsMode: freeSettings})
	if fact.Type.Kind != value.Choice || fact.IsHidden || fact.IsQuestion() || fact.DecisionVariable != nil || fact.Job != nil || len(fact.Rules) == 0 && fact.Variants == nil || s.record == nil || !c.getTarget(fact).isGeneralizable {
		return
	}
	if slices.ContainsFunc(c.base.Facts, func(other *kb.Fact) bool { return other.Span == fact.Span && other.Frame != fact.Frame }) {
		return // the frame has another owner, in which more choices may be reachable
	}
	possible := s.record.Ref(fact).Verdict().Possible
	for choice := range fact.Type.Domain().Intervals.Values() {
		if !possible.Intervals.Contains(choice) {
			c.addFinding(Unreachable, fact.Span, fact, nil, "%q can never be %q", fact.Name, fact.Type.Format(choice))
		}
	}
}

// listOwnFormulas returns the formulas of fact, without those of its variants.
func listOwnFormulas(fact *kb.Fact) []*formula.Node {
	withoutVariants := *fact
	withoutVariants.Variants = nil
	return withoutVariants.ListFormulas()
}

// checkDivisions reports answers for which a formula of fact divides by zero.
func (c *checker) checkDivisions(fact *kb.Fact) {
	var divisors []*formula.Node
	for _, node := range listOwnFormulas(fact) {
		kb.WalkWithCallees(node, func(node *formula.Node) {
			if node.Kind == formula.Divide || node.Kind == formula.Call && node.Builtin.Name == "mod" {
				divisors = append(divisors, node.Args[1])
			}
		})
	}
	if c.getFixture(fixtureKey{frame: fact.Frame, listLength: unknownLength}).record == nil || !slices.ContainsFunc(divisors, func(node *formula.Node) bool { return c.mayBeZero(fact, node) }) {
		return
	}
	fails := func(probe *infer.RuleProbe) value.Value { return probe.FailsWith(value.DivisionByZero) }
	c.checkDefect(DivisionByZero, fact.Span, fact, noHint, fails, divisionQuestion, quoteName(fact.Name), func([]value.Value) string {
		return quoteName(fact.Name) + " can divide by zero"
	})
}

// mayBeZero reports whether divisor can be zero. Proving that it cannot is much cheaper than
// analyzing all of fact.
func (c *checker) mayBeZero(fact *kb.Fact, divisor *formula.Node) bool {
	isClosed := !divisor.HasFreeLocal()
	if divisor.IsConcrete() || !isClosed {
		return !isClosed || divisor.Value.Sign() == 0
	}
	_, result := c.findWitness(c.analyzeTarget(fact, divisor), func(probe *infer.RuleProbe) value.Value {
		return value.Eq.Apply(probe.Record.EvalFormula(divisor), value.Int(0))
	}, defaultSettings)
	return result != infer.Unsatisfiable
}
