package explain

import (
	"cmp"
	"math"
	"slices"

	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// A Limit is a threshold that the rules of a goal compare a number with.
type Limit struct {
	Label string
	Spec  *value.FormatSpec
	Value value.Value
	// The accepted values stand in Relation to Threshold. They lead to a better severity or, if
	// IsNeutral is true because the goal's value has no severity, to its current value.
	Relation  value.Relation
	Threshold value.Value
	IsNeutral bool
	// IsDeciding is true if the comparison is part of a rule that gave the goal its value.
	IsDeciding bool

	subject     subjectKey
	subjectNode *formula.Node
}

// IsSatisfied reports whether l.Value is accepted.
func (l Limit) IsSatisfied() bool { return l.Relation.Apply(l.Value, l.Threshold).IsTrue() }

// ComputeRelativeOffset returns Value - Threshold as a fraction of the threshold's magnitude, or
// its sign if the threshold is zero.
func (l Limit) ComputeRelativeOffset() float64 {
	if l.Threshold.Sign() == 0 {
		return float64(l.Value.Sign())
	}
	return value.Div(value.Sub(l.Value, l.Threshold), value.Abs.ApplyUnary(l.Threshold)).Float64()
}

// FindLimits returns the limits that the rules of goal test, directly or through other facts:
// the deciding ones, then the other violated ones, then the satisfied ones, each nearest first. A
// satisfied limit is omitted if an earlier one has the same subject. current is the
// value of goal, and must be concrete. The margin of each satisfied limit is checked with
// evalOverride, and the limit is tightened or omitted if the goal worsens within it.
func FindLimits(printer i18n.Printer, goal infer.Ref, current value.Value, evalOverride OverrideEvaluator) []Limit {
	finder := &limitFinder{formatter: &formatter{Printer: printer, record: goal.Record}, branchBudget: maxLimitBranches}
	subject := formula.NewFactRef(goal.Fact)
	if goal.Fact.Type.Kind >= value.List {
		return nil
	}
	severity := goal.Fact.Type.GetSeverity(current)
	if severity == value.NoSeverity {
		finder.isNeutral = true
		finder.visitBranches(criterion{subject: subject, values: value.NewPoint(current), isDeciding: true}, true)
	} else {
		for _, rejected := range []value.Severity{value.Warning, value.Danger} {
			accepted := findChoicesBetterThan(goal.Fact.Type, rejected)
			finder.visitBranches(criterion{subject: subject, values: accepted, isDeciding: severity == rejected}, severity < rejected)
		}
	}
	limits := selectLimits(finder.limits)
	if severity == value.Danger { // no result is worse
		return limits
	}
	checker := newMarginChecker(finder, goal.Fact, current, evalOverride)
	return selectLimits(checker.checkLimits(limits)) // tightening may change the order
}

// findChoicesBetterThan returns the choices of choiceType that have a better severity than severity,
// or none. It omits those that mean "undecided".
func findChoicesBetterThan(choiceType value.Type, severity value.Severity) value.IntervalSet {
	var choices []value.Value
	for choice := range choiceType.Domain().Intervals.Values() {
		if choiceType.GetSeverity(choice) < severity && !choiceType.IsUndecided(choice) {
			choices = append(choices, choice)
		}
	}
	return value.NewPointSet(choices)
}

// selectLimits sorts limits, and removes the duplicates and the redundant satisfied ones.
func selectLimits(limits []Limit) (selected []Limit) {
	getRank := func(limit Limit) int {
		switch {
		case limit.IsDeciding:
			return 0
		case !limit.IsSatisfied():
			return 1
		}
		return 2
	}
	slices.SortStableFunc(limits, func(a, b Limit) int {
		return cmp.Or(getRank(a)-getRank(b), cmp.Compare(math.Abs(a.ComputeRelativeOffset()), math.Abs(b.ComputeRelativeOffset())))
	})
	for _, limit := range limits {
		isRedundant := slices.ContainsFunc(selected, func(other Limit) bool {
			return other.subject == limit.subject && (limit.IsSatisfied() || value.Equal(other.Threshold, limit.Threshold))
		})
		if !isRedundant {
			selected = append(selected, limit)
		}
	}
	return selected
}

// maxLimitBranches limits the rules that one call of FindLimits visits. A fact whose rules would
// exceed it is skipped whole.
const maxLimitBranches = 2000

// A limitFinder follows criteria from a goal, through the rules of intermediate facts, to numbers.
type limitFinder struct {
	*formatter
	isNeutral    bool
	branchBudget int
	limits       []Limit
}

// visitBranches visits the criteria that decide whether the subject of parent has one of
// parent.values. isSatisfied says whether it has.
func (f *limitFinder) visitBranches(parent criterion, isSatisfied bool) {
	table := f.buildBranchTable(parent.subject)
	if len(table.branches) > f.branchBudget {
		return
	}
	f.branchBudget -= len(table.branches)
	for _, child := range f.listAcceptanceCriteria(table, parent.values) {
		current := f.record.EvalFormula(child.subject)
		// An alternative that fails is no violation while another one satisfies the parent.
		if !current.IsConcrete() || isSatisfied && !child.values.Contains(current) {
			continue
		}
		child.isDeciding = child.isDeciding && parent.isDeciding && child.values.Contains(current) == isSatisfied
		if child.subject.Type.Kind == value.Number {
			f.addLimit(child, current)
		} else {
			f.visitBranches(child, child.values.Contains(current))
		}
	}
	for _, result := range table.takenResults {
		f.visitBranches(criterion{subject: result, values: parent.values, isDeciding: parent.isDeciding}, isSatisfied)
	}
}

// addLimit adds the endpoint of accepted.values that is nearest to current, if there is one.
func (f *limitFinder) addLimit(accepted criterion, current value.Value) {
	candidates := listEndpointLimits(accepted)
	if len(candidates) == 0 || current.IsInfinite() || isParameter(accepted.subject) {
		return
	}
	getDistance := func(limit Limit) value.Value { return value.Abs.ApplyUnary(value.Sub(current, limit.Threshold)) }
	limit := slices.MinFunc(candidates, func(a, b Limit) int { return value.Compare(getDistance(a), getDistance(b)) })
	limit.Label = f.formatWithLabels(accepted.subject)
	if isCount(accepted.subject) {
		limit.Label = f.formatWithLabels(accepted.subject.Args[0])
	}
	limit.Spec = f.record.Eval().BindUnit(kb.GetFormatSpec(accepted.subject))
	if limit.Spec.HypothesisType != nil {
		limit.Spec = limit.Spec.DegreeSpec()
	}
	limit.Value = current
	limit.IsNeutral = f.isNeutral
	limit.IsDeciding = accepted.isDeciding
	limit.subject = f.getSubjectKey(accepted.subject)
	limit.subjectNode = accepted.subject
	if limit.IsSatisfied() == accepted.values.Contains(current) {
		f.limits = append(f.limits, limit)
	}
}

// listEndpointLimits returns the relation and threshold of each endpoint of accepted.values that
// has possible values on both sides. The endpoints of an equality test are not limits.
func listEndpointLimits(accepted criterion) (limits []Limit) {
	possible := value.AllValues
	if fact := kb.GetReferencedFact(accepted.subject); fact != nil && len(fact.Domain.Intervals) > 0 {
		possible = fact.Domain.Intervals
	}
	if len(accepted.covered) > 0 {
		possible = possible.Intersect(accepted.covered.Hull())
	}
	endpoints := accepted.values
	for i, endpoint := range endpoints {
		isPoint := i > 0 && value.Equal(endpoints[i-1].Value, endpoint.Value) || i+1 < len(endpoints) && value.Equal(endpoints[i+1].Value, endpoint.Value)
		if isPoint || len(possible) == 0 || endpoint.Compare(possible.Lo()) <= 0 || endpoint.Compare(possible.Hi()) >= 0 {
			continue
		}
		relation := value.Gt
		if i%2 == 1 {
			relation = value.Lt
		}
		if endpoint.IsAfter == (relation == value.Lt) {
			relation |= value.Eq
		}
		limits = append(limits, Limit{Relation: relation, Threshold: endpoint.Value})
	}
	return limits
}
