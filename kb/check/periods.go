package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// An effectiveRuleGroup is a rule, or consecutive rows of a table, that is in force in one constant period.
type effectiveRuleGroup struct {
	start, end int               // the range of indexes in Fact.Rules
	rules      []*kb.Rule        // that range
	period     value.IntervalSet // normalized to whole days
}

func (v effectiveRuleGroup) containsRule(index int) bool { return v.start <= index && index < v.end }

// describe returns an English noun phrase that identifies v.
func (v effectiveRuleGroup) describe() string {
	first, last := v.rules[0], v.rules[len(v.rules)-1]
	if first == last {
		return DescribeRule(first)
	}
	if first.Effective == last.Effective {
		return fmt.Sprintf("the table %q", first.Name)
	}
	return fmt.Sprintf("rows %d to %d of the table %q", first.RowNumber, last.RowNumber, first.Name)
}

// listUndatedConditions returns the condition of each rule of v, without its effective period.
func (v effectiveRuleGroup) listUndatedConditions() (conditions []*formula.Node) {
	always := formula.NewConstant(value.True, value.Type{Kind: value.Boolean})
	for _, rule := range v.rules {
		undated := rule.If.Conjuncts()[len(rule.Effective.Conjuncts()):]
		conditions = append(conditions, cmp.Or(formula.NewAnd(undated...), always))
	}
	return conditions
}

// getPeriod returns the dates on which rule is in force. isConstant is false if a formula gives them.
func getPeriod(rule *kb.Rule) (period value.IntervalSet, isConstant bool) {
	period = value.AllValues
	for _, condition := range rule.Effective.Conjuncts() {
		if condition.Kind != formula.In {
			return nil, false
		}
		period = period.Intersect(condition.Test)
	}
	return period.ToIntegers(), true
}

// listEffectiveRuleGroups returns the rule groups among the rules of fact, in file order.
func listEffectiveRuleGroups(fact *kb.Fact) (ruleGroups []effectiveRuleGroup) {
	for index, rule := range fact.Rules {
		period, isConstant := getPeriod(rule)
		if rule.Effective == nil || !isConstant || len(period) == 0 {
			continue
		}
		current := effectiveRuleGroup{start: index, end: index + 1, period: period}
		if last := len(ruleGroups) - 1; last >= 0 && ruleGroups[last].end == index && isNextRow(fact.Rules[index-1], rule) && isSamePeriod(ruleGroups[last].period, period) {
			current.start = ruleGroups[last].start
			ruleGroups = ruleGroups[:last]
		}
		current.rules = fact.Rules[current.start:current.end]
		ruleGroups = append(ruleGroups, current)
	}
	return ruleGroups
}

// isNextRow reports whether rule follows previous in one table.
func isNextRow(previous, rule *kb.Rule) bool {
	return previous.RowNumber > 0 && previous.Name == rule.Name && previous.RowNumber < rule.RowNumber
}

func isSamePeriod(a, b value.IntervalSet) bool {
	return slices.EqualFunc(a, b, func(x, y value.Endpoint) bool { return x.Compare(y) == 0 })
}

// splitTimeline returns, in order, the longest intervals of dates in which no rule group starts or ends.
// It omits those outside the domain of the base's AsOf.
func (c *checker) splitTimeline(ruleGroups []effectiveRuleGroup) (periods []value.IntervalSet) {
	endpoints := slices.Clone(value.AllValues)
	for _, v := range ruleGroups {
		endpoints = append(endpoints, v.period...)
	}
	slices.SortFunc(endpoints, value.Endpoint.Compare)
	for i := range len(endpoints) - 1 {
		period := value.NewInterval(endpoints[i], endpoints[i+1]).ToIntegers()
		if len(period.Intersect(c.base.AsOf.Domain.Intervals)) > 0 {
			periods = append(periods, period)
		}
	}
	return periods
}

// isInForce reports whether some rule of fact may be in force during period.
func isInForce(fact *kb.Fact, period value.IntervalSet) bool {
	return slices.ContainsFunc(fact.Rules, func(rule *kb.Rule) bool {
		effective, isConstant := getPeriod(rule)
		return !isConstant || len(effective.Intersect(period)) > 0
	})
}

// newPeriodPredicate returns the predicate that the case's date is in period and condition is true.
func (c *checker) newPeriodPredicate(period value.IntervalSet, condition predicate) predicate {
	test := formula.NewInTest(formula.NewFactRef(c.base.AsOf), period)
	return conjoinPredicates(func(probe *infer.RuleProbe) value.Value { return probe.Record.EvalCondition(test) }, condition)
}

// formatPeriod returns period, which is normalized to whole days, as an English adverbial phrase.
// Both of an interval's dates are inclusive.
func (c *checker) formatPeriod(period value.IntervalSet) string {
	format := c.base.AsOf.Type.Format
	var phrases []string
	for low, high := range period.All() {
		switch first, last := low.Value, high.Value; {
		case first.IsInfinite() && last.IsInfinite():
			phrases = append(phrases, "on any date")
		case first.IsInfinite():
			phrases = append(phrases, "before "+format(addDays(last, 1)))
		case last.IsInfinite():
			phrases = append(phrases, "from "+format(first)+" on")
		case value.Equal(first, last):
			phrases = append(phrases, "on "+format(first))
		default:
			phrases = append(phrases, "from "+format(first)+" to "+format(last))
		}
	}
	return strings.Join(phrases, " and ")
}

func addDays(date value.Value, dayCount int64) value.Value {
	if date.IsInfinite() {
		return date
	}
	return value.Add(date, value.Int(dayCount))
}

// describeSharedPeriod returns a clause with the dates on which rule is in force together with the
// first rule of fact that matches example. It returns "" if neither has a period, if a formula
// gives the period of either, or if the periods are disjoint.
func (c *checker) describeSharedPeriod(fact *kb.Fact, rule *kb.Rule, example []value.Value) string {
	if c.base.AsOf == nil {
		return ""
	}
	first := c.findFirstMatch(fact, example)
	if first == nil || rule.Effective == nil && first.Effective == nil {
		return ""
	}
	period, _ := getPeriod(rule)
	otherPeriod, _ := getPeriod(first)
	if shared := period.Intersect(otherPeriod); len(shared) > 0 {
		return "; both are in force " + c.formatPeriod(shared)
	}
	return ""
}
