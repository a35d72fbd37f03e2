package infer

import "idss/kb/value"

// Limits of branch-and-prune. Budgets count the visited nodes of symbolic values.
const (
	// MaxExactCombinations is the number of combinations of choices and intervals up to which
	// the search is exhaustive, within extendedBudget.
	MaxExactCombinations = 1 << 17

	initialBudget  = 30_000
	extendedBudget = 100_000_000
	// If a box evaluates more than cheapBoxWork list items, the search is exhaustive only if
	// all boxes fit in expensiveBoxBudget. Otherwise a long list would take quadratic time.
	cheapBoxWork       = 256
	expensiveBoxBudget = 2_000_000
	// maxEvaluationsPerBox bounds a search that branches on derived variables. In a long
	// recurrence, a few combinations of answers can produce any number of boxes.
	maxEvaluationsPerBox = 32
	// maxBisections limits the branches of kind branchBisect on the path to one box.
	maxBisections = 12
	// After medianBranchThreshold branches on one variable, it is divided at the median of its
	// tests. Otherwise a long chain of thresholds would take quadratic time and memory.
	medianBranchThreshold = 6
)

// A Thunk computes a value. Branch-and-prune calls it again in each box.
type Thunk func() value.Value

// A branchAndPrune is a depth-first search over boxes. A box restricts each unknown of the
// thunk to a subset of its domain.
type branchAndPrune struct {
	*Eval
	thunk     Thunk
	rootValue value.Value
	// assumed holds the derived variables that the current box restricts. An assignment is
	// feasible only if their computed values satisfy those restrictions.
	assumed               []value.Var
	bisections            int
	branchCounts          map[value.Var]int // branches on each variable on the path to the current box
	hasRepeatedComparison bool              // the thunk compares the same two unknowns more than once

	startSteps, budget int
	canExtendBudget    bool
	estimatedBoxes     float64 // the result of estimateCombinations, or 0 until it is needed
	evaluatedBoxes     float64
	maxBoxWork         int // the most work that any box has taken
}

func (e *Eval) newBranchAndPrune(thunk Thunk) *branchAndPrune {
	if e.box == nil {
		e.box = map[value.Var]value.IntervalSet{}
	}
	s := &branchAndPrune{Eval: e, thunk: thunk, rootValue: thunk(), branchCounts: map[value.Var]int{}, budget: initialBudget, canExtendBudget: true}
	_, s.hasRepeatedComparison = e.walker.FindRepeatedComparison(s.rootValue)
	s.startSteps = e.Steps()
	return s
}

// Steps returns the work done so far, in the unit of all budgets.
func (e *Eval) Steps() int { return e.walker.Steps + e.work }

// isBudgetExhausted reports whether the search must stop branching. If s.canExtendBudget is
// set and the boxes are few enough to enumerate, it may exceed s.budget up to extendedBudget.
func (s *branchAndPrune) isBudgetExhausted() bool {
	if s.pollCancellation() {
		return true
	}
	steps := s.Steps() - s.startSteps
	if steps <= s.budget || !s.canExtendBudget {
		return steps > s.budget
	}
	if s.estimatedBoxes == 0 {
		s.estimatedBoxes = s.estimateCombinations()
	}
	return steps > extendedBudget || s.estimatedBoxes > MaxExactCombinations || s.evaluatedBoxes > maxEvaluationsPerBox*s.estimatedBoxes ||
		s.maxBoxWork > cheapBoxWork && s.estimatedBoxes*float64(s.maxBoxWork) > expensiveBoxBudget
}

// estimateCombinations estimates the number of boxes that the thunk's unknowns produce.
func (s *branchAndPrune) estimateCombinations() float64 {
	ranges, values := 1.0, 1.0 // a tested number may also be used in arithmetic
	for _, u := range s.CollectUnknowns(s.rootValue) {
		count := u.Domain.Count()
		parts := min(count, float64(len(u.Partition())))
		if count > MaxExactCombinations {
			count = parts
		} else if len(u.Endpoints) == 0 {
			parts = count
		}
		ranges *= parts
		values *= count
	}
	if values <= MaxExactCombinations {
		return values
	}
	return ranges
}

// evalBox evaluates the thunk in the current box, and whether the box contains a feasible
// assignment.
func (s *branchAndPrune) evalBox() (v, feasible value.Value) {
	defer s.chargeWork(s.work)
	s.evaluatedBoxes++
	s.isBoxEmpty = false
	feasible = value.True
	for _, variable := range s.assumed {
		ref := s.LookupVar(variable)
		feasible = value.And(feasible, value.In(s.slots[ref.Fact.ID].run(ref.Record), s.box[variable]))
	}
	if yes, _ := feasible.PossibleTruths(); !yes {
		return v, value.False
	}
	v = s.thunk()
	if s.isBoxEmpty {
		return v, value.False
	}
	if s.hasRepeatedComparison {
		v = s.evalUnderAllOrderings(v)
	}
	return v, feasible
}

// chargeWork moves the work done since workBefore from the MaxWork counter to the search's
// budget.
func (s *branchAndPrune) chargeWork(workBefore int) {
	s.maxBoxWork = max(s.maxBoxWork, s.work-workBefore)
	s.walker.Steps += 1 + s.work - workBefore
	s.work = workBefore
}

// visitBranch calls visit in each of the two boxes of c. It returns false as soon as visit
// does.
func (s *branchAndPrune) visitBranch(c branch, visit func() bool) bool {
	if c.kind == branchBisect {
		s.bisections++
		defer func() { s.bisections-- }()
	}
	return s.visitParts(c.Var, visit, c.Subset, value.AllValues.Subtract(c.Subset))
}

// visitParts calls visit with variable restricted to each of parts, and returns false as soon
// as visit does. It invalidates only the memos that depend on variable, and restores them
// afterwards.
func (s *branchAndPrune) visitParts(variable value.Var, visit func() bool, parts ...value.IntervalSet) bool {
	restoreMemos := s.invalidateMemos(func(v value.Var) bool { return v == variable })
	s.branchCounts[variable]++
	outerPart, wasNarrowed := s.box[variable]
	mark := len(s.undoLog)
	assumedCount := len(s.assumed)
	shouldContinue := true
	if variable.Role == value.RoleDerived && !wasNarrowed {
		s.assumed = append(s.assumed, variable)
	}
	for i := 0; i < len(parts) && shouldContinue; i++ {
		s.box[variable] = parts[i]
		if wasNarrowed {
			s.box[variable] = outerPart.Intersect(parts[i])
		}
		shouldContinue = visit()
		s.clearMemosSince(mark)
	}
	s.box[variable] = outerPart
	if !wasNarrowed {
		delete(s.box, variable)
	}
	restoreMemos()
	s.assumed = s.assumed[:assumedCount]
	s.branchCounts[variable]--
	return shouldContinue
}

// invalidateMemos clears the memos that depend on a variable that isChanged accepts, until restore is called.
func (e *Eval) invalidateMemos(isChanged func(value.Var) bool) (restore func()) {
	type savedMemo struct {
		address  *value.Value
		previous value.Value
	}
	var saved []savedMemo
	tracer := e.walker.NewTracer(isChanged)
	for _, memo := range e.undoLog {
		if tracer.DependsOnTarget(*memo) {
			saved = append(saved, savedMemo{memo, *memo})
			*memo = value.Value{}
		}
	}
	return func() {
		for _, memo := range saved {
			*memo.address = memo.previous
		}
	}
}

// A boxVisitor holds the callbacks of exploreBoxes.
type boxVisitor struct {
	// canPrune reports whether a box with this value can be skipped.
	canPrune func(value.Value) bool
	// visitLeaf receives the value of a box that is not divided further, and reports whether
	// to continue.
	visitLeaf func(value.Value) bool
	// nextBranch selects a branch of v whose kind is at most maxKind.
	nextBranch func(v value.Value, maxKind branchKind) (branch, bool)
}

// exploreBoxes evaluates the current box and recursively divides it as visitor directs. It
// returns false if visitor stopped the search.
func (s *branchAndPrune) exploreBoxes(visitor *boxVisitor) bool {
	v, feasible := s.evalBox()
	if feasible.IsFalse() || visitor.canPrune(v) {
		return true
	}
	if !s.isBudgetExhausted() {
		c, ok := visitor.nextBranch(v, branchBisect)
		if !ok {
			c, ok = visitor.nextBranch(feasible, branchFiniteRange)
		}
		if ok {
			return s.visitBranch(c, func() bool { return s.exploreBoxes(visitor) })
		}
	}
	return visitor.visitLeaf(v)
}
