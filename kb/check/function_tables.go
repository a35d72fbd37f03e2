package check

import (
	"maps"
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/syntax"
	"idss/kb/value"
)

// listTableCalls returns the calls of functions that are tables, in the formulas of fact and in the
// functions that they call.
func listTableCalls(fact *kb.Fact) (calls []*formula.Node) {
	for _, node := range listOwnFormulas(fact) {
		kb.WalkWithCallees(node, func(node *formula.Node) {
			if kb.GetFunctionTable(node) != nil {
				calls = append(calls, node)
			}
		})
	}
	return calls
}

// checkTableCalls reports answers for which fact calls a function whose table has no matching row.
func (c *checker) checkTableCalls(fact *kb.Fact) {
	mayFail := func(call *formula.Node) bool {
		return !newRowCoverage(call).isCovered(nil, kb.GetFunctionTable(call).Rules)
	}
	if !slices.ContainsFunc(listTableCalls(fact), mayFail) {
		return
	}
	fails := func(probe *infer.RuleProbe) value.Value { return probe.FailsWith(value.NoMatchingRow) }
	c.checkDefect(Gap, fact.Span, fact, noHint, fails, rowQuestion, quoteName(fact.Name), func(example []value.Value) string {
		call := "a function"
		if calls := c.replayAnswers(fact, example).Value().ErrorCandidates(); len(calls) > 0 {
			call = value.SanitizeLine(calls[0].Text())
		}
		return "in some cases " + quoteName(fact.Name) + " calls " + call + ", which matches no row of the function's table"
	})
}

// checkFunctionRows reports each row of a function's table that earlier rows cover in every call.
func (c *checker) checkFunctionRows() {
	type instance struct {
		table   *kb.FunctionTable
		mayBeNA bool
	}
	isChecked := map[instance]bool{}
	shadowed := map[syntax.Span]*kb.Rule{}
	isReachable := map[syntax.Span]bool{}
	for _, fact := range c.base.Facts {
		for _, call := range listTableCalls(fact) {
			coverage, table := newRowCoverage(call), kb.GetFunctionTable(call)
			if isChecked[instance{table, coverage.mayBeNA}] {
				continue
			}
			isChecked[instance{table, coverage.mayBeNA}] = true
			for i, rule := range table.Rules {
				shadowed[rule.Span] = rule
				isReachable[rule.Span] = isReachable[rule.Span] || !coverage.isCovered(rule.If, table.Rules[:i])
			}
		}
	}
	for span, rule := range shadowed {
		if !isReachable[span] {
			c.addFinding(Shadowed, span, nil, nil, "row %d of the function %q never gives its result: wherever it matches, an earlier row does too", rule.RowNumber, rule.Name)
		}
	}
}

// A rowRegion holds the values that a row accepts for each parameter that it tests.
type rowRegion map[*formula.Local]value.IntervalSet

// A rowCoverage proves that rows of a function's table cover a region of its arguments. Unlike the
// prover, it considers every value of each parameter's type.
type rowCoverage struct {
	mayBeNA   bool // an argument may be not applicable, which only an empty cell matches
	regions   map[*kb.Rule]rowRegion
	stepCount int
}

// coverageBudget limits the rows that one rowCoverage examines. Beyond it nothing is proved.
const coverageBudget = 5_000_000

func newRowCoverage(call *formula.Node) *rowCoverage {
	isGuarded := func(fact *kb.Fact) bool {
		return fact.When != nil || fact.Variants != nil || fact.HypothesisType != nil || slices.ContainsFunc(fact.ListFormulas(), kb.ReadsRecordPosition)
	}
	isIndirect := func(arg *formula.Node) bool { return arg.HasFreeLocal() || kb.ReadsRecordPosition(arg) }
	mayBeNA := slices.ContainsFunc(call.Args, isIndirect) || slices.ContainsFunc(kb.TransitiveDependencies(call.Args, nil), isGuarded)
	coverage := &rowCoverage{mayBeNA: mayBeNA, regions: map[*kb.Rule]rowRegion{}}
	for _, rule := range kb.GetFunctionTable(call).Rules {
		if region, isExact := toRowRegion(rule.If); isExact {
			coverage.regions[rule] = region
		}
	}
	return coverage
}

// toRowRegion returns a region that contains every match of condition, which may be nil. isExact is
// false if the condition also tests something other than a parameter against constants.
func toRowRegion(condition *formula.Node) (region rowRegion, isExact bool) {
	region, isExact = rowRegion{}, true
	for _, conjunct := range condition.Conjuncts() {
		subject, test, isTest := conjunct.ToIntervalTest()
		if isTest && subject.Kind == formula.LocalRef {
			region[subject.Local] = region.restrict(subject.Local, test)
		} else {
			isExact = false
		}
	}
	return region, isExact
}

// restrict returns the values of param in the region that are also in test.
func (r rowRegion) restrict(param *formula.Local, test value.IntervalSet) value.IntervalSet {
	if accepted, isTested := r[param]; isTested {
		test = test.Intersect(accepted)
	}
	return param.Type.Domain().Restrict(test).Intervals
}

// isCovered reports whether one of rules is proved to match wherever condition, which may be nil, does.
func (c *rowCoverage) isCovered(condition *formula.Node, rules []*kb.Rule) bool {
	region, _ := toRowRegion(condition)
	var covers []rowRegion
	for _, rule := range rules {
		c.stepCount++
		if c.stepCount > coverageBudget {
			return false
		}
		if cover, isExact := c.regions[rule]; isExact && c.canCover(cover, region) {
			covers = append(covers, cover)
		}
	}
	return c.coversRegion(covers, region)
}

// canCover reports whether cover overlaps region, and excludes no argument of it that is not applicable.
func (c *rowCoverage) canCover(cover, region rowRegion) bool {
	for param, test := range cover {
		accepted, isTested := region[param]
		if !isTested && c.mayBeNA || isTested && len(accepted.Intersect(test)) == 0 {
			return false
		}
	}
	return true
}

// coversRegion reports whether the union of covers contains region. It subtracts the first that
// overlaps it, and recurses on each remaining part.
func (c *rowCoverage) coversRegion(covers []rowRegion, region rowRegion) bool {
	index := slices.IndexFunc(covers, func(cover rowRegion) bool {
		c.stepCount++
		return c.canCover(cover, region)
	})
	if index < 0 || c.stepCount > coverageBudget {
		return false
	}
	inside := maps.Clone(region)
	for _, param := range slices.SortedFunc(maps.Keys(covers[index]), func(a, b *formula.Local) int { return strings.Compare(a.Name, b.Name) }) {
		outside := maps.Clone(inside)
		outside[param] = inside.restrict(param, value.AllValues.Subtract(covers[index][param]))
		if len(outside[param]) > 0 && !c.coversRegion(covers[index+1:], outside) {
			return false
		}
		inside[param] = inside.restrict(param, covers[index][param])
	}
	return true
}
