// Package equivalence proves that two versions of a base agree on all possible answers, or finds the
// regions in which they differ.
//
// It first finds the facts whose definitions are unchanged, by their signatures. For a goal that
// depends on a changed fact, it evaluates both versions symbolically in a box, which restricts some
// variables: answers, facts and parts of formulas. If the two values have the same normal form, the
// versions agree in the whole box. Otherwise it divides the box at a test in which they differ.
//
// A box that is not divided further is passed to a solver. That either finds answers in the box
// for which the versions differ, or proves with a linear relaxation that there are none. Every
// example is verified by an ordinary evaluation. A box for which the solver can do neither is
// reported as undetermined. Budgets count steps, so results do not depend on the machine.
package equivalence

import (
	"context"
	"slices"

	"idss/kb"
	"idss/kb/check"
	"idss/kb/infer"
	"idss/kb/value"
)

// A Side selects one of the two versions.
type Side int

// The sides.
const (
	Old Side = iota
	New
)

var sides = [...]Side{Old, New}

// Versions holds an evaluation of each version, by Side. Their answers and overrides stay fixed in
// a comparison, and their resolvers provide data files.
type Versions [2]*infer.Eval

// A GoalResult is the comparison of one root fact.
type GoalResult struct {
	Facts        [2]*kb.Fact // by Side
	Differences  []Difference
	Undetermined []Undetermined
}

// A Difference is a region of answers in which the versions disagree.
type Difference struct {
	Condition
	Kind DifferenceKind
	// Example holds answers in the region for which the versions disagree, by Side and by slot.
	Example [2][]value.Value

	outcomes string // see leafBox
}

// A DifferenceKind says how much of a region a Difference describes.
type DifferenceKind uint8

// The kinds of difference.
const (
	// Uniform means that each version has the example's value throughout the region.
	Uniform DifferenceKind = iota
	// Varying means that the values vary in the region, and may agree in parts of it.
	Varying
	// Rejected means that only the old version accepts the answers in the region.
	Rejected
)

// An Undetermined is a region in which the versions were neither proved to agree nor found to differ.
type Undetermined struct {
	Condition
	Cause Cause
	// Fact is the question or goal that the cause concerns, or nil.
	Fact *kb.Fact
}

// A Cause is the reason why a region is undetermined.
type Cause uint8

// The causes.
const (
	Unproved      Cause = iota // the solver found neither an example nor a proof
	OverBudget                 // the search stopped before it covered every region
	AnyLength                  // only short lists could be compared
	NeedsJob                   // the goal depends on a run, such as an optimization
	Incomparable               // the type, unit, bounds or default of Fact have changed
	UnsharedField              // only one version of the goal's records has the field Fact
)

// A Condition describes a set of answers.
type Condition struct {
	// Fallbacks holds the questions whose values the base determines.
	Fallbacks []Fallback
	// Lists holds the lists of records that are limited to ListLength records.
	Lists        []*kb.Fact
	ListLength   int
	Restrictions []Restriction
	// Fractional, if not nil, is an answer that is not an integer.
	Fractional *Variable
}

// Limits of one comparison.
const (
	// goalBudget is the steps for one goal, and lemmaBudget those for all attempts to prove that
	// rewritten facts are equivalent.
	goalBudget  = 12_000_000
	lemmaBudget = 6_000_000
	// shortListBudget replaces goalBudget for each length of list, since no such search is a proof.
	shortListBudget = 1_500_000
	// MaxRegions is the number of boxes with a difference after which the search of a goal stops.
	MaxRegions = 5000
)

// A comparison holds what all searches of two versions share.
type comparison struct {
	ctx       context.Context
	versions  Versions
	factIndex *factIndex
	// equivalent holds the keys of the rewritten facts that are proved to have equal values.
	equivalent map[factKey]bool
	goals      [][2]*kb.Fact
	evaluators map[string]*scenarioEvaluator // by scenario key
	typical    [2]*check.TypicalValues
	// caseSolutions caches the solutions of linear programs, by the key from assignColumns.
	caseSolutions map[string]caseSolution
	stepCount     int
	stepLimit     int
}

// Compare compares each of goals, which holds a root fact of each version. It returns an error
// only if ctx is done.
func Compare(ctx context.Context, versions Versions, goals [][2]*kb.Fact) ([]GoalResult, error) {
	c := &comparison{ctx: ctx, versions: versions, goals: goals, factIndex: newFactIndex(versions), equivalent: map[factKey]bool{}, evaluators: map[string]*scenarioEvaluator{}}
	c.caseSolutions = map[string]caseSolution{}
	for _, side := range sides {
		c.typical[side] = check.NewTypicalValues(versions[side].Base)
	}
	c.stepLimit = lemmaBudget
	c.proveRewrittenFacts()
	var results []GoalResult
	for _, goal := range goals {
		c.stepLimit = c.stepCount + goalBudget
		results = append(results, c.compareGoal(goal))
	}
	return results, ctx.Err()
}

func (c *comparison) isOverBudget() bool { return c.stepCount > c.stepLimit || c.ctx.Err() != nil }

// compareGoal searches each scenario in which goal may differ.
func (c *comparison) compareGoal(goal [2]*kb.Fact) GoalResult {
	result := GoalResult{Facts: goal}
	if !areComparable(goal[Old], goal[New]) {
		result.addDifferenceOrUndetermined(nil, goal[New])
		return result
	}
	result.Undetermined = listIncomparableFields(goal)
	dependencies := c.factIndex.listDependencies(goal)
	validated := dependencies
	if goal == c.goals[0] {
		validated = slices.Concat(dependencies, c.listUnreadQuestions())
	}
	for _, question := range c.listIncomparableQuestions(validated) {
		result.addDifferenceOrUndetermined(nil, question)
	}
	shared, removed := c.listFallbacks(dependencies)
	c.searchScenarios(&result, shared)
	for _, fallback := range removed {
		result.addDifferenceOrUndetermined(c.findMissingAnswerDifference(goal, fallback), c.factIndex.getEntry(fallback.Fact).facts[New])
	}
	for _, entry := range validated {
		c.addRejections(&result, entry)
	}
	return result
}

// searchScenarios adds to result the regions for each combination of fallbacks that may matter.
// Those that are unchanged but may fail would mostly repeat the other regions, so they are searched
// only to complete a proof of equivalence.
func (c *comparison) searchScenarios(result *GoalResult, fallbacks []Fallback) {
	changed, unchanged := c.partitionFallbacks(fallbacks)
	c.searchFallbackSets(result, changed)
	if result.Differences != nil || result.Undetermined != nil {
		return
	}
	if failing := c.listFailingFallbacks(result.Facts, unchanged); failing != nil {
		c.searchFallbackSets(result, slices.Concat(changed, failing))
	}
}

// searchFallbackSets adds to result the regions for each subset of fallbacks.
func (c *comparison) searchFallbackSets(result *GoalResult, fallbacks []Fallback) {
	fallbackSets, isComplete := listFallbackSets(fallbacks)
	if !isComplete {
		result.Undetermined = append(result.Undetermined, Undetermined{Cause: OverBudget})
	}
	for _, fallbackSet := range fallbackSets {
		differences, undetermined := c.compareInScenario(result.Facts, fallbackSet)
		result.Differences = appendUncovered(result.Differences, differences)
		result.Undetermined = append(result.Undetermined, undetermined...)
	}
}

// compareInScenario searches the scenario that has fallbacks, and lists of any length. A change inside
// a list's records can be located only in a list of known length, so for that it searches short lists.
func (c *comparison) compareInScenario(goal [2]*kb.Fact, fallbacks []Fallback) ([]Difference, []Undetermined) {
	se := c.getEvaluator(scenario{fallbacks: fallbacks, listLength: anyLength})
	switch {
	case !se.mayDiffer(goal):
		return nil, nil
	case !se.hasChangeInList(goal):
		return se.findRegions(goal)
	case se.proveEqual(goal):
		return nil, nil
	}
	return se.searchShortLists(goal), []Undetermined{{Fallbacks: fallbacks, Cause: AnyLength}}
}

// searchShortLists returns the differences for the first list length that has any. It has budgets
// of its own, and leaves the remaining budget of goal unchanged.
func (se *scenarioEvaluator) searchShortLists(goal [2]*kb.Fact) []Difference {
	remainingSteps := se.stepLimit - se.stepCount
	defer func() { se.stepLimit = se.stepCount + remainingSteps }()
	for _, listLength := range []int{1, 2, 0} {
		se.stepLimit = se.stepCount + shortListBudget
		differences, _ := se.withListLength(listLength).findRegions(goal) // AnyLength covers the undetermined regions
		if differences != nil {
			return differences
		}
	}
	return nil
}
