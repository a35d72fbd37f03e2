package explain

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// A criterion is the condition that subject has one of values.
type criterion struct {
	subject *formula.Node
	values  value.IntervalSet
	// covered, unless nil, holds the only values of subject for which its table gives a result.
	covered    value.IntervalSet
	isDeciding bool
}

// A subjectKey identifies a subject across rules: a fact, or else the text of a formula.
type subjectKey struct {
	fact *kb.Fact
	text string
}

func (f *limitFinder) getSubjectKey(subject *formula.Node) subjectKey {
	if subject.Kind == formula.FactRef {
		return subjectKey{fact: kb.GetReferencedFact(subject)}
	}
	return subjectKey{text: f.formatWithLabels(subject)}
}

// findCriterion returns the index of the criterion that has subject, or -1.
func (f *limitFinder) findCriterion(criteria []criterion, subject *formula.Node) int {
	key := f.getSubjectKey(subject)
	return slices.IndexFunc(criteria, func(other criterion) bool { return f.getSubjectKey(other.subject) == key })
}

// mergeCriteria adds additions to criteria, and uses combine on the values of equal subjects.
func (f *limitFinder) mergeCriteria(criteria, additions []criterion, combine func(a, b value.IntervalSet) value.IntervalSet) []criterion {
	for _, addition := range additions {
		index := f.findCriterion(criteria, addition.subject)
		if index < 0 {
			criteria = append(criteria, addition)
			continue
		}
		criteria[index].values = combine(criteria[index].values, addition.values)
		criteria[index].isDeciding = criteria[index].isDeciding || addition.isDeciding
	}
	return criteria
}

// listAcceptanceCriteria returns, for each subject that table tests, the values that lead to a
// conclusion in accepted. The primary branches are those on the other side of accepted than the
// fallback. The opposing ones matter only where they take precedence over a primary one.
func (f *limitFinder) listAcceptanceCriteria(table branchTable, accepted value.IntervalSet) []criterion {
	isPrimaryAccepted := table.fallback.IsConcrete() && !accepted.Contains(table.fallback)
	// Without severities, a limit quotes the rule that holds, whatever precedes it.
	subtractsOpposing := table.isOrdered && (!f.isNeutral || !isPrimaryAccepted)
	var primary, opposing, preceding []criterion
	for _, branch := range table.branches {
		isPrimary := accepted.Contains(branch.conclusion) == isPrimaryAccepted
		criteria := f.listCriteria(branch.condition, true, isPrimary && isPrimaryAccepted)
		for i := range criteria {
			criteria[i].isDeciding = branch.isDeciding || isPrimary && table.isFallbackUsed
			if index := f.findCriterion(opposing, criteria[i].subject); index >= 0 && isPrimary && subtractsOpposing {
				criteria[i].values = criteria[i].values.Subtract(opposing[index].values)
			}
		}
		if !isPrimary {
			opposing = f.mergeCriteria(opposing, criteria, value.IntervalSet.Union)
			continue
		}
		primary = f.mergeCriteria(primary, criteria, value.IntervalSet.Union)
		if table.isOrdered {
			preceding = slices.Clone(opposing)
		}
	}
	f.mergeOpposingCriteria(primary, opposing, table)
	if !isPrimaryAccepted {
		return negateCriteria(primary) // an exception that the case does not use is no limit
	}
	preceding = slices.DeleteFunc(preceding, func(other criterion) bool { return f.findCriterion(primary, other.subject) >= 0 })
	return append(primary, negateCriteria(preceding)...)
}

// mergeOpposingCriteria updates each of primary from the one of opposing that has the same subject.
func (f *limitFinder) mergeOpposingCriteria(primary, opposing []criterion, table branchTable) {
	for _, other := range opposing {
		index := f.findCriterion(primary, other.subject)
		if index < 0 {
			continue
		}
		primary[index].isDeciding = primary[index].isDeciding || other.isDeciding
		if !table.fallback.IsConcrete() {
			primary[index].covered = primary[index].values.Union(other.values)
		}
	}
}

// negateCriteria replaces the values of each of criteria with their complement, and returns criteria.
func negateCriteria(criteria []criterion) []criterion {
	for i := range criteria {
		criteria[i].values = value.AllValues.Subtract(criteria[i].values)
	}
	return criteria
}

// listCriteria returns the criteria that can give condition the truth value expected, while the
// other subjects keep their values. If includesUnmet is true, it also returns every unmet
// requirement of a conjunction, although none of several suffices alone.
func (f *limitFinder) listCriteria(condition *formula.Node, expected, includesUnmet bool) (criteria []criterion) {
	switch {
	case condition.Kind == formula.Not:
		return f.listCriteria(condition.Args[0], !expected, includesUnmet)
	case condition.Kind != formula.And && condition.Kind != formula.Or:
		criteria = []criterion{f.buildCriterion(condition)}
		if !expected {
			return negateCriteria(criteria)
		}
		return criteria
	}
	operands, combine := condition.Args, value.IntervalSet.Union
	if isConjunction := (condition.Kind == formula.And) == expected; isConjunction {
		operands = f.selectRequirements(operands, expected, includesUnmet)
		combine = value.IntervalSet.Intersect
	}
	for _, operand := range operands {
		criteria = f.mergeCriteria(criteria, f.listCriteria(operand, expected, includesUnmet), combine)
	}
	return criteria
}

// selectRequirements returns those of requirements, which must all have the truth value expected,
// on which their conjunction depends. A rule for another category of case has none.
func (f *limitFinder) selectRequirements(requirements []*formula.Node, expected, includesUnmet bool) []*formula.Node {
	unmet := slices.DeleteFunc(slices.Clone(requirements), func(requirement *formula.Node) bool {
		truth := f.record.EvalCondition(requirement)
		return truth.IsSymbolic() || truth.IsTrue() == expected
	})
	switch {
	case len(unmet) == 0:
		return requirements
	case len(unmet) == 1 || includesUnmet && !slices.ContainsFunc(unmet, isCategoryTest):
		return unmet
	}
	return nil
}

// isCategoryTest reports whether condition tests an answer that is not a number.
func isCategoryTest(condition *formula.Node) bool {
	subject, _, isTest := condition.ToIntervalTest()
	if !isTest || subject.Type.Kind == value.Number {
		return false
	}
	fact := kb.GetReferencedFact(subject)
	return fact != nil && fact.IsQuestion()
}

// buildCriterion returns the criterion under which condition is true. The subject is condition
// itself unless that compares a subject with a known operand.
func (f *limitFinder) buildCriterion(condition *formula.Node) criterion {
	subject, values, isTest := condition.ToIntervalTest()
	if !isTest && condition.Kind == formula.Compare && condition.Args[0].Type.Kind == value.Number {
		left, relation, right := condition.Args[0], condition.Relation, condition.Args[1]
		if isParameter(left) {
			left, relation, right = right, relation.Flip(), left
		}
		if threshold := f.record.EvalFormula(right); threshold.IsConcrete() {
			subject, values, isTest = left, relation.ToIntervals(threshold), true
		}
	}
	if !isTest || subject.Type.Kind >= value.List {
		return criterion{subject: condition, values: value.NewPoint(value.True)}
	}
	subject = unwrapGenerated(subject)
	if isCollectedCount(subject) && values.Contains(value.Int(0)) != values.Contains(value.Int(1)) {
		isNonEmpty := formula.NewInTest(subject, value.Gt.ToIntervals(value.Int(0)))
		return criterion{subject: isNonEmpty, values: value.NewPoint(value.Bool(values.Contains(value.Int(1))))}
	}
	return criterion{subject: subject, values: values}
}

// isParameter reports whether node is a constant, a fact with a constant formula, or a setting.
func isParameter(node *formula.Node) bool {
	fact := kb.GetReferencedFact(node)
	return node.Kind == formula.Const || fact != nil && (fact.IsSetting() || fact.Formula != nil && fact.Formula.Kind == formula.Const)
}
