package check

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// checkGapsByPeriod is checkGaps for a fact that has effective rule groups. It reports each period separately.
func (c *checker) checkGapsByPeriod(fact *kb.Fact, ruleGroups []effectiveRuleGroup) {
	name := quoteName(fact.Name)
	for _, period := range c.splitTimeline(ruleGroups) {
		kind, dates := Gap, c.formatPeriod(period)
		message := "no rule for " + name + " is in force " + dates + ", and it has no else"
		if isInForce(fact, period) {
			message = "in some cases " + dates + " no rule gives " + name + ", and it has no else"
		} else if key := c.findMissingBound(period); key != "" { // a policy has to start, and may expire
			kind = TimeGap
			message += "; to reject those dates, give " + quoteName(c.base.AsOf.Name) + " a " + quoteName(key)
		}
		hasGap := c.newPeriodPredicate(period, (*infer.RuleProbe).NoRuleHolds)
		c.checkDefect(kind, fact.Span, fact, noHint, hasGap, gapQuestion, name, func([]value.Value) string { return message })
	}
}

// findMissingBound returns "min" or "max" if period is unbounded on that side and the base's AsOf
// is too, or else "".
func (c *checker) findMissingBound(period value.IntervalSet) string {
	declared, all := c.base.AsOf.Domain.Intervals, c.base.AsOf.Type.Domain().Intervals
	switch {
	case period.Lo().Value.IsInfinite() && value.Equal(declared.Lo().Value, all.Lo().Value):
		return "min"
	case period.Hi().Value.IsInfinite() && value.Equal(declared.Hi().Value, all.Hi().Value):
		return "max"
	}
	return ""
}

// checkVersions reports the gaps and overlaps in time that cause no evaluation error, and so are not
// found by checkGaps or checkOverlap.
func (c *checker) checkVersions(fact *kb.Fact) {
	ruleGroups := listEffectiveRuleGroups(fact)
	if len(ruleGroups) < 2 {
		return
	}
	stepLimit := c.stepCount + searchBudget
	for _, period := range c.splitTimeline(ruleGroups) {
		if hasFallback(fact) && c.stepCount < stepLimit {
			c.checkLapse(fact, ruleGroups, period)
		}
	}
	stepLimit = c.stepCount + searchBudget
	for i, second := range ruleGroups {
		for _, first := range ruleGroups[:i] {
			c.stepCount++
			if c.stepCount > stepLimit {
				c.recordInconclusive(overlapQuestion, reasonBudget, second.rules[0].Span, fact, second.describe())
				return
			}
			if fact.HitPolicy != kb.HitUnique && isSuspectOverlap(first, second, ruleGroups) {
				c.checkRuleGroupPair(fact, first, second)
			}
		}
	}
}

// checkLapse reports period if it lies between two rule groups of fact, and either no rule is in force
// or none holds for a case that those before and after it cover.
func (c *checker) checkLapse(fact *kb.Fact, ruleGroups []effectiveRuleGroup, period value.IntervalSet) {
	var earlier, later []*formula.Node
	for _, v := range ruleGroups {
		if len(v.period.Intersect(period)) > 0 {
			continue
		}
		if v.period.Hi().Compare(period.Lo()) <= 0 {
			earlier = append(earlier, v.listUndatedConditions()...)
		} else if v.period.Lo().Compare(period.Hi()) >= 0 {
			later = append(later, v.listUndatedConditions()...)
		}
	}
	if earlier == nil || later == nil {
		return
	}
	format := "no rule for %q is in force %s"
	hasGap := predicate((*infer.RuleProbe).NoRuleHolds)
	if isInForce(fact, period) {
		format = "in some cases no rule gives %q %s, although one does before and after"
		isCovered := formula.NewAnd(formula.NewOr(earlier...), formula.NewOr(later...))
		hasGap = conjoinPredicates(hasGap, func(probe *infer.RuleProbe) value.Value { return probe.Record.EvalCondition(isCovered) })
	}
	example, result := c.findWitness(c.getTarget(fact), c.newPeriodPredicate(period, hasGap), defaultSettings)
	if result == infer.Satisfiable {
		c.addFinding(TimeGap, fact.Span, fact, example, format, fact.Name, c.formatPeriod(period))
	}
}

// isSuspectOverlap reports whether a and b are in force together, and one seems meant to replace the
// other. Rules that only share a period, as the parts of one policy do, are ordered or combined on
// purpose. all holds every rule group of their fact.
func isSuspectOverlap(a, b effectiveRuleGroup, all []effectiveRuleGroup) bool {
	if len(a.period.Intersect(b.period)) == 0 {
		return false
	}
	if a.period.Lo().Compare(b.period.Lo()) == 0 { // a table that was copied, and kept its start date
		return len(a.rules) > 1 && len(b.rules) > 1 && a.rules[0].Name != b.rules[0].Name && slices.Equal(listTestedFacts(a), listTestedFacts(b))
	}
	older, newer := a, b
	if b.period.Lo().Compare(a.period.Lo()) < 0 {
		older, newer = b, a
	}
	lastDay, firstDay := older.period.Hi().Value, newer.period.Lo().Value
	startsAfterOlder := func(v effectiveRuleGroup) bool { return value.Equal(v.period.Lo().Value, addDays(lastDay, 1)) }
	endsBeforeNewer := func(v effectiveRuleGroup) bool { return value.Equal(addDays(v.period.Hi().Value, 1), firstDay) }
	switch {
	case value.Equal(lastDay, firstDay):
		return true
	case lastDay.IsInfinite():
		return !slices.ContainsFunc(all, endsBeforeNewer) && haveCommonSubject(older, newer)
	case newer.period.Hi().Compare(older.period.Hi()) <= 0:
		return !slices.ContainsFunc(all, startsAfterOlder) && !slices.ContainsFunc(all, endsBeforeNewer) && haveCommonSubject(older, newer)
	}
	return !slices.ContainsFunc(all, startsAfterOlder)
}

// haveCommonSubject reports whether a and b test a common fact, or one of them tests none.
func haveCommonSubject(a, b effectiveRuleGroup) bool {
	first, second := listTestedFacts(a), listTestedFacts(b)
	return first == nil || second == nil || slices.ContainsFunc(first, func(name string) bool { return slices.Contains(second, name) })
}

// listTestedFacts returns the sorted names of the facts that the conditions of v read, apart from its
// period.
func listTestedFacts(v effectiveRuleGroup) (names []string) {
	for _, condition := range v.listUndatedConditions() {
		kb.WalkWithCallees(condition, func(node *formula.Node) {
			if fact := kb.GetReferencedFact(node); fact != nil {
				names = append(names, fact.Name)
			}
		})
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// checkRuleGroupPair reports answers for which rules of first and second both hold, and either disagree
// or are both counted.
func (c *checker) checkRuleGroupPair(fact *kb.Fact, first, second effectiveRuleGroup) {
	format := "%s and %s are both in force %s, and can disagree on %q"
	hasDefect := func(probe *infer.RuleProbe) value.Value {
		return probe.AnyDisagree(first.containsRule, second.containsRule)
	}
	if fact.HitPolicy >= kb.HitSum {
		format = "%s and %s are both in force %s, so both count towards %q"
		hasDefect = func(probe *infer.RuleProbe) value.Value {
			return value.And(probe.Applies(), value.And(probe.AnyHolds(first.containsRule), probe.AnyHolds(second.containsRule)))
		}
	}
	shared := first.period.Intersect(second.period)
	example, result := c.findWitness(c.getTarget(fact), c.newPeriodPredicate(shared, hasDefect), defaultSettings)
	if result == infer.Satisfiable {
		c.addFinding(TimeOverlap, second.rules[0].Span, fact, example, format, first.describe(), second.describe(), c.formatPeriod(shared), fact.Name)
	}
}
