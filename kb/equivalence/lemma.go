package equivalence

import (
	"slices"

	"idss/kb"
)

// proveRewrittenFacts adds to c.equivalent each fact whose definition has changed, but whose value
// provably has not. Later searches treat it as one variable. That is also the only way to prove
// that a change inside the records of a list is harmless for lists of every length.
func (c *comparison) proveRewrittenFacts() {
	isTried := map[*factEntry]bool{}
	for _, goal := range c.goals {
		for _, entry := range c.factIndex.listDependencies(goal) {
			if isTried[entry] || !c.canProve(entry) || c.isOverBudget() {
				continue
			}
			isTried[entry] = true
			s := scenario{listLength: anyLength}
			if entry.facts[Old].Frame.Owner != nil {
				s.container = entry.facts[Old].Frame
			}
			if c.getEvaluator(s).proveEqual(entry.facts) {
				c.equivalent[getFactKey(entry.facts[Old])] = true
				clear(c.evaluators)
			}
		}
	}
}

// canProve reports whether entry is a rewritten scalar for which a proof in one record holds in
// every record, whichever answers are missing.
func (c *comparison) canProve(entry *factEntry) bool {
	before, after := entry.facts[Old], entry.facts[New]
	if before == nil || after == nil || !entry.isRewritten() || entry.isAmbiguous || before.IsQuestion() || after.IsQuestion() {
		return false
	}
	if !isScalar(before.Type) || !before.Type.IsAssignableTo(after.Type) || !areComparable(before, after) {
		return false
	}
	return before.Frame.Owner == nil || !c.hasFixedRecords(before.Frame) && !dependsOnOtherRecords(before) && !dependsOnOtherRecords(after)
}

// hasFixedRecords reports whether the caller, a setting or a file supplies some records of frame, so
// that its first record does not stand for all.
func (c *comparison) hasFixedRecords(frame *kb.Frame) bool {
	return slices.ContainsFunc(c.factIndex.keys, func(key factKey) bool {
		entry := c.factIndex.entries[key]
		return slices.ContainsFunc(entry.facts[:], func(fact *kb.Fact) bool {
			return fact != nil && containsFrame(fact, frame) && (c.isFixed(entry) || !entry.isAsked() && (fact.HasDefault() || fact.Job != nil))
		})
	})
}

// dependsOnOtherRecords reports whether the value of fact may depend on the position of its record,
// or on the other records of its list.
func dependsOnOtherRecords(fact *kb.Fact) bool {
	return slices.ContainsFunc(kb.ListDependencies([]*kb.Fact{fact}), func(other *kb.Fact) bool {
		return containsFrame(other, fact.Frame) || other.Frame.Owner != nil && slices.ContainsFunc(other.ListFormulas(), kb.ReadsRecordPosition)
	})
}
