package explain

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// An OverrideEvaluator returns the value that a goal has when fact, a root fact, is forced to
// override. It must not change the evaluation that was passed to FindLimits.
type OverrideEvaluator func(fact *kb.Fact, override value.Value) value.Value

// Bounds on the margin checks of one call of FindLimits. A limit that would exceed them is omitted.
const (
	maxMarginEvaluations = 64
	// maxMarginListItems limits the product of the evaluations and the list items that each reads.
	maxMarginListItems = 20_000
)

// marginResolution is the ratio of a margin to the offset at which a threshold's sides are sampled.
const marginResolution = 1_000_000

// A marginChecker checks that a goal does not worsen within the margin of a satisfied limit. It can,
// because the subject may also reach the goal through numbers, which a limitFinder does not follow.
type marginChecker struct {
	*limitFinder
	goal             *kb.Fact
	current          value.Value
	dependencies     []*kb.Fact
	evalOverride     OverrideEvaluator
	evaluationBudget int
}

func newMarginChecker(finder *limitFinder, goal *kb.Fact, current value.Value, evalOverride OverrideEvaluator) *marginChecker {
	checker := &marginChecker{limitFinder: finder, goal: goal, current: current, evalOverride: evalOverride}
	checker.dependencies = kb.ListDependencies([]*kb.Fact{goal})
	checker.evaluationBudget = min(maxMarginEvaluations, maxMarginListItems/max(1, checker.countListItems()))
	return checker
}

// countListItems returns the total length of the root lists that the goal has read.
func (c *marginChecker) countListItems() (itemCount int) {
	for _, fact := range c.dependencies {
		if fact.Frame != c.goal.Frame || fact.Type.Kind != value.List {
			continue
		}
		if ref := c.record.Ref(fact); ref.WasRead() && ref.Value().IsList() {
			itemCount += len(ref.Value().Items())
		}
	}
	return itemCount
}

// checkLimits returns limits, with each satisfied one confirmed, tightened or omitted.
func (c *marginChecker) checkLimits(limits []Limit) (checked []Limit) {
	for _, limit := range limits {
		var isValid bool
		switch {
		case !limit.IsSatisfied() || value.Equal(limit.Value, limit.Threshold):
			isValid = true
		case limit.subject.fact == nil:
			isValid = c.hasExclusiveOperand(limit)
		default:
			limit, isValid = c.tightenLimit(limit)
		}
		if isValid {
			checked = append(checked, limit)
		}
	}
	return checked
}

// tightenLimit moves limit, whose subject is a fact, to the nearest threshold past which the goal
// worsens. ok is false if the goal worsens between thresholds, or if the budget is exhausted.
func (c *marginChecker) tightenLimit(limit Limit) (tightened Limit, ok bool) {
	offset := value.Div(value.Sub(limit.Threshold, limit.Value), value.Int(marginResolution))
	for _, candidate := range c.listTighterLimits(limit) {
		if c.evaluationBudget < 2 {
			return Limit{}, false
		}
		lastAccepted, firstRejected := sampleThreshold(candidate, offset)
		if c.worsensGoal(limit.subject.fact, lastAccepted) {
			return Limit{}, false
		}
		if c.worsensGoal(limit.subject.fact, firstRejected) {
			return candidate, true
		}
	}
	lastAccepted, _ := sampleThreshold(limit, offset)
	return limit, c.evaluationBudget > 0 && !c.worsensGoal(limit.subject.fact, lastAccepted)
}

// worsensGoal reports whether forcing fact to override leaves the goal undecided, gives it a worse
// severity or, if it has no severity, changes it. It is false if override is the zero Value.
func (c *marginChecker) worsensGoal(fact *kb.Fact, override value.Value) bool {
	if override.IsZero() {
		return false
	}
	c.evaluationBudget--
	result := c.evalOverride(fact, override)
	switch {
	case !result.IsConcrete():
		return true
	case c.isNeutral:
		return !value.Equal(result, c.current)
	}
	return c.goal.Type.IsUndecided(result) || c.goal.Type.GetSeverity(result) > c.goal.Type.GetSeverity(c.current)
}

// sampleThreshold returns the values of limit's subject that adjoin its threshold, or the zero Value
// for a side that has none. offset is a small step away from the accepted values.
func sampleThreshold(limit Limit, offset value.Value) (lastAccepted, firstRejected value.Value) {
	if fact := limit.subject.fact; fact.Domain.IntegersOnly || fact.IsEnumerated {
		findNearest := func(side value.IntervalSet) value.Value {
			if nearest, exists := fact.Domain.Restrict(side).FindNearest(limit.Threshold); exists {
				return nearest
			}
			return value.Value{}
		}
		accepted := limit.Relation.ToIntervals(limit.Threshold)
		return findNearest(accepted), findNearest(value.AllValues.Subtract(accepted))
	}
	if limit.Relation&value.Eq != 0 {
		return limit.Threshold, value.Add(limit.Threshold, offset)
	}
	return value.Sub(limit.Threshold, offset), limit.Threshold
}

// listTighterLimits returns a copy of limit for each endpoint between its value and its threshold
// at which a comparison of its subject changes, nearest first.
func (c *marginChecker) listTighterLimits(limit Limit) (candidates []Limit) {
	isUpper := limit.Relation&value.Lt != 0
	accepted := limit.Relation.ToIntervals(limit.Threshold)
	endpoints := c.listComparedEndpoints(limit.subject.fact)
	if !isUpper {
		slices.Reverse(endpoints)
	}
	for _, endpoint := range endpoints {
		candidate := limit
		candidate.IsDeciding = false
		candidate.Threshold = endpoint.Value
		candidate.Relation = limit.Relation &^ value.Eq
		if endpoint.IsAfter == isUpper {
			candidate.Relation |= value.Eq
		}
		isTighter := endpoint.Compare(accepted.Lo()) > 0 && endpoint.Compare(accepted.Hi()) < 0
		if isTighter && candidate.IsSatisfied() {
			candidates = append(candidates, candidate)
		}
	}
	return candidates
}

// listComparedEndpoints returns, in ascending order, the distinct endpoints of the tests of subject
// in the goal's dependencies.
func (c *marginChecker) listComparedEndpoints(subject *kb.Fact) (endpoints []value.Endpoint) {
	isSubject := func(node *formula.Node) bool { return kb.GetReferencedFact(unwrapGenerated(node)) == subject }
	c.walkDependencies(func(owner *kb.Fact, node *formula.Node) bool {
		if node.Kind == formula.In && isSubject(node.Args[0]) {
			endpoints = append(endpoints, node.Test...)
		}
		if node.Kind != formula.Compare || !slices.ContainsFunc(node.Args, isSubject) {
			return true
		}
		relation, operand := node.Relation, node.Args[1]
		if isSubject(operand) {
			relation, operand = relation.Flip(), node.Args[0]
		}
		isEvaluable := operand.IsConcrete() || owner.Frame == c.goal.Frame && !operand.HasFreeLocal()
		if !isEvaluable || operand.Type.Kind != value.Number {
			return true
		}
		if threshold := c.record.EvalFormula(operand); threshold.IsConcrete() {
			endpoints = append(endpoints, relation.ToIntervals(threshold)...)
		}
		return true
	})
	slices.SortFunc(endpoints, value.Endpoint.Compare)
	return slices.CompactFunc(endpoints, func(a, b value.Endpoint) bool { return a.Compare(b) == 0 })
}

// hasExclusiveOperand reports whether the subject of limit, a formula, reads a fact that reaches the
// goal by no other path. A formula cannot be overridden, so only such a fact confirms its margin.
func (c *marginChecker) hasExclusiveOperand(limit Limit) bool {
	isShared := map[*kb.Fact]bool{}
	var numericFormulas []*formula.Node
	for _, fact := range c.dependencies {
		if fact != c.goal && fact.Type.Kind == value.Number && !fact.IsHidden {
			numericFormulas = append(numericFormulas, fact.ListFormulas()...)
		}
	}
	for _, fact := range kb.TransitiveDependencies(numericFormulas, nil) {
		isShared[fact] = true
	}
	c.walkDependencies(func(_ *kb.Fact, node *formula.Node) bool {
		if node.Kind == limit.subjectNode.Kind && c.getSubjectKey(node) == limit.subject {
			return false
		}
		isShared[kb.GetReferencedFact(node)] = true
		return true
	})
	isFound := false
	limit.subjectNode.Walk(func(node *formula.Node) bool {
		fact := kb.GetReferencedFact(node)
		isFound = isFound || fact != nil && !isShared[fact] && !isParameter(node)
		return true
	})
	return isFound
}

// walkDependencies calls visit for each node in the formulas of the goal and its dependencies, with
// the fact that declares it. It skips the Args of a node for which visit returns false.
func (c *marginChecker) walkDependencies(visit func(owner *kb.Fact, node *formula.Node) bool) {
	for _, owner := range c.dependencies {
		for _, root := range owner.ListDeclaredFormulas() {
			root.Walk(func(node *formula.Node) bool { return visit(owner, node) })
		}
	}
}
