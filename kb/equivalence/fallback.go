package equivalence

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// A Fallback is a question whose value the base determines, because its answer is missing or is a
// text that the versions parse differently.
type Fallback struct {
	Fact *kb.Fact // of the old version
	Kind FallbackKind
	// Text is the answer of a Remapped question, and choices holds the choice that it selects, by Side.
	Text    string
	choices [2]value.Value
	// mayFail is true of an unchanged fallback that may give an error or NA, which no answer does.
	mayFail bool
}

// A FallbackKind is a way in which the base determines a question's value.
type FallbackKind uint8

// The kinds of fallback.
const (
	Omitted  FallbackKind = iota // the question takes its default, or is derived
	Blank                        // its cell is empty, and it takes its if_blank
	Remapped                     // its answer selects another choice in the new version
)

// getAnswer returns the answer that selects f for fact, its question in either version.
func (f Fallback) getAnswer(fact *kb.Fact) value.Value {
	switch {
	case f.Kind == Omitted:
		return value.AcceptedDefault
	case f.Kind == Blank:
		return value.Blank
	case fact == f.Fact:
		return f.choices[Old]
	}
	return f.choices[New]
}

func hasFallback(fact *kb.Fact, kind FallbackKind) bool {
	return slices.ContainsFunc(kb.WithVariants(fact), func(variant *kb.Fact) bool {
		if kind == Blank {
			return variant.IfBlank != nil
		}
		return variant.HasDefault() || variant.Derive != nil
	})
}

// isFixed reports whether the caller has answered or overridden the fact of entry.
func (c *comparison) isFixed(entry *factEntry) bool {
	return slices.ContainsFunc(sides[:], func(side Side) bool {
		fact, root := entry.facts[side], c.versions[side].Root
		return fact != nil && fact.Frame == root.Frame && (!root.Ref(fact).Answer().IsZero() || !root.Ref(fact).Override().IsZero())
	})
}

// isFreeQuestion reports whether entry is a question of both versions that ranges over all its answers.
func (c *comparison) isFreeQuestion(entry *factEntry) bool {
	return entry.isSharedQuestion() && entry.isAsked() && !c.isFixed(entry)
}

// listFallbacks returns the fallbacks of the questions among dependencies that both versions have,
// and those that only the old version has.
func (c *comparison) listFallbacks(dependencies []*factEntry) (shared, removed []Fallback) {
	for _, entry := range dependencies {
		if !c.isFreeQuestion(entry) {
			continue
		}
		before, after := entry.facts[Old], entry.facts[New]
		for _, kind := range []FallbackKind{Omitted, Blank} {
			switch {
			case !hasFallback(before, kind):
			case hasFallback(after, kind):
				shared = append(shared, Fallback{Fact: before, Kind: kind})
			default:
				removed = append(removed, Fallback{Fact: before, Kind: kind})
			}
		}
		if isRootScalar(before) {
			shared = append(shared, listRemappedAnswers(before, after)...)
		}
	}
	return shared, removed
}

// partitionFallbacks returns those of fallbacks whose values may differ between the versions, and the rest.
func (c *comparison) partitionFallbacks(fallbacks []Fallback) (changed, unchanged []Fallback) {
	isChanged := c.factIndex.findChanged(fallbacks, c.equivalent)
	for _, fallback := range fallbacks {
		if fallback.Kind == Remapped {
			changed = append(changed, fallback)
			continue
		}
		definitions := c.factIndex.getEntry(fallback.Fact).definitions
		before, after := definitions[Old].fallbacks[fallback.Kind], definitions[New].fallbacks[fallback.Kind]
		if before.id != after.id || slices.ContainsFunc(before.reads, func(key factKey) bool { return isChanged[key] }) {
			changed = append(changed, fallback)
		} else {
			unchanged = append(unchanged, fallback)
		}
	}
	return changed, unchanged
}

// listFailingFallbacks returns those of unchanged that may give an error or NA, on which the versions
// of goal may disagree although they agree on every answer.
func (c *comparison) listFailingFallbacks(goal [2]*kb.Fact, unchanged []Fallback) (failing []Fallback) {
	if len(unchanged) == 0 {
		return nil
	}
	affected := c.listComparedFacts(goal)
	for _, fallback := range unchanged {
		if !slices.Contains(affected, c.factIndex.getEntry(fallback.Fact)) {
			continue
		}
		operands := kb.ListDependencies([]*kb.Fact{fallback.Fact})
		fallback.mayFail = c.mayFail(fallback) || slices.ContainsFunc(failing, func(other Fallback) bool {
			return other.Fact != fallback.Fact && slices.Contains(operands, other.Fact)
		})
		if fallback.mayFail {
			failing = append(failing, fallback)
		}
	}
	return failing
}

// listComparedFacts returns the entries that a proof about goal evaluates: all its dependencies, or
// only those of the rewritten facts if lemmas suffice.
func (c *comparison) listComparedFacts(goal [2]*kb.Fact) (entries []*factEntry) {
	dependencies := c.factIndex.listDependencies(goal)
	if c.getEvaluator(scenario{listLength: anyLength}).mayDiffer(goal) {
		return dependencies
	}
	for _, entry := range dependencies {
		if entry.facts[Old] != nil && c.equivalent[getFactKey(entry.facts[Old])] {
			entries = append(entries, c.factIndex.listDependencies(entry.facts)...)
		}
	}
	return entries
}

// mayFail reports whether a formula of fallback may give a result that is not a valid answer.
func (c *comparison) mayFail(fallback Fallback) bool {
	version := c.versions[Old]
	eval := version.NewEval()
	eval.Resolver = version.Resolver
	eval.UseDefaults = false
	eval.Reset(version.Root.Answers(), version.Root.Overrides())
	return slices.ContainsFunc(kb.WithVariants(fallback.Fact), func(fact *kb.Fact) bool {
		formulas := [...][]*formula.Node{Omitted: {fact.Default, fact.Derive}, Blank: {fact.IfBlank}}[fallback.Kind]
		return slices.ContainsFunc(formulas, func(node *formula.Node) bool {
			switch {
			case node == nil || node.IsConcrete():
				return false
			case fact.Frame.Owner != nil || fact.Min != nil || fact.Max != nil:
				return true
			}
			return !isValidAnswer(fact, eval.Root.EvalFormula(node))
		})
	})
}

// isValidAnswer reports whether every possible result of v is within the constant bounds of fact.
func isValidAnswer(fact *kb.Fact, v value.Value) bool {
	if !isTotal(v) || !isScalar(fact.Type) {
		return isTotal(v)
	}
	return fact.Domain.Covers(v.Domain()) && (v.Domain().IntegersOnly || !fact.Domain.IntegersOnly)
}

func hasFailingFallback(fallbacks []Fallback) bool {
	return slices.ContainsFunc(fallbacks, func(fallback Fallback) bool { return fallback.mayFail })
}

// maxCombinedFallbacks is the number of fallbacks up to which every subset is searched.
const maxCombinedFallbacks = 6

// listFallbackSets returns the subsets of fallbacks to search, each after its own subsets.
// isComplete is false if there are too many, and only single fallbacks are returned.
func listFallbackSets(fallbacks []Fallback) (sets [][]Fallback, isComplete bool) {
	isComplete = len(fallbacks) <= maxCombinedFallbacks
	sets = [][]Fallback{nil}
	for _, fallback := range fallbacks {
		for _, set := range sets {
			hasSameQuestion := slices.ContainsFunc(set, func(other Fallback) bool { return other.Fact == fallback.Fact })
			if !hasSameQuestion && (isComplete || set == nil) {
				sets = append(sets, append(slices.Clip(set), fallback))
			}
		}
	}
	return sets, isComplete
}
