package equivalence

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// Limits of the search in one box.
const (
	solverBudget = 300_000
	// firstSampleCount is the number of random answers tried before a box is divided, and
	// laterSampleCount the number tried in each of its parts.
	firstSampleCount, laterSampleCount = 32, 4
	maxBisections                      = 10
	// maxFixingAttempts limits the attempts to make a box linear by fixing its inputs at random.
	maxFixingAttempts = 12
)

// A solver decides whether a box contains answers for which the versions differ.
type solver struct {
	*scenarioEvaluator
	goal   [2]*kb.Fact
	random *rand.Rand
	// boxStepLimit is the stepCount at which the search of this box stops.
	boxStepLimit       int
	fixingAttemptCount int
	hasLists           bool // the goal depends on a list of records
	// best is the sample that has violated the fewest restrictions of the current box.
	best             *chooser
	fewestViolations int
	example          [2][]value.Value
}

// findExample returns answers in b for which goal differs. The result is Unsatisfiable only if it
// is proved that there are none.
func (se *scenarioEvaluator) findExample(goal [2]*kb.Fact, b box, budget int) ([2][]value.Value, infer.SatResult) {
	if se.listLength != anyLength || se.container != nil || len(se.listRecordLists(goal)) == 0 {
		s := se.newSolver(goal, budget)
		result := s.solve(b, 0)
		return s.example, result
	}
	// Only anyLength can give a proof, and most examples need a concrete listLength. Each is tried with
	// a fraction of budget before any gets all of it.
	for _, stepBudget := range []int{budget / 16, budget} {
		for _, listLength := range []int{anyLength, 1, 0, 2} {
			s := se.withListLength(listLength).newSolver(goal, stepBudget)
			result := s.solve(s.rebindBox(b), 0)
			if result == infer.Satisfiable || result == infer.Unsatisfiable && listLength == anyLength {
				return s.example, result
			}
		}
	}
	return [2][]value.Value{}, infer.SatUnknown
}

func (se *scenarioEvaluator) newSolver(goal [2]*kb.Fact, budget int) *solver {
	return &solver{scenarioEvaluator: se, goal: goal, hasLists: len(se.listRecordLists(goal)) > 0, random: rand.New(rand.NewPCG(1, 1)), boxStepLimit: se.stepCount + budget}
}

func (se *scenarioEvaluator) withListLength(listLength int) *scenarioEvaluator {
	return se.getEvaluator(scenario{fallbacks: se.fallbacks, listLength: listLength})
}

// rebindBox returns b, a box of a scenarioEvaluator that differs from se only in its lists, with the variables of se.
func (se *scenarioEvaluator) rebindBox(b box) box {
	rebound := slices.Clone(b)
	for i, restriction := range b {
		rebound[i].Variable = se.getVariable(restriction.key, func() Variable { return *restriction.Variable })
	}
	return rebound
}

// mustStop reports whether the budget of the box is exhausted, or the context is done.
func (s *solver) mustStop() bool { return s.stepCount > s.boxStepLimit || s.ctx.Err() != nil }

// hasUnsizedLists reports whether the goal depends on lists of records that have any length.
func (s *solver) hasUnsizedLists() bool {
	return s.hasLists && s.listLength == anyLength && s.container == nil
}

// solve searches b, which lies within depth bisections.
func (s *solver) solve(b box, depth int) infer.SatResult {
	e := s.evaluate(s.goal, b, nil)
	if e.isEmpty() || e.areEqual() {
		return infer.Unsatisfiable
	}
	point, mayBeFeasible := e.relaxDifference().solve()
	if !mayBeFeasible {
		return infer.Unsatisfiable
	}
	next, hasTest := e.findDeepBranch()
	isUniform := e.isUniform()               // then only its restrictions can exclude b, and they often do
	inputs, isComplete := e.listFreeInputs() // before sampling invalidates e
	if s.best == nil && hasTest && isUniform && s.refuteParts(next.split(b)) {
		return infer.Unsatisfiable
	}
	if s.trySamples(b, point) {
		return infer.Satisfiable
	}
	if s.mustStop() {
		return infer.SatUnknown
	}
	if hasTest {
		return s.solveParts(next.split(b), depth)
	}
	if s.hasUnsizedLists() && !isComplete {
		return infer.SatUnknown // findExample tries lists of known length
	}
	if s.tryFixingInput(b, inputs) {
		return infer.Satisfiable
	}
	return s.bisect(b, inputs, depth)
}

// refuteParts reports whether the relaxations alone prove that neither of parts has an example. It
// takes no samples and stops at the first box that may have one, so it is cheap if it fails.
func (s *solver) refuteParts(parts [2]box) bool {
	return s.refuteBox(parts[0]) && s.refuteBox(parts[1])
}

// refuteBox is refuteParts for one box.
func (s *solver) refuteBox(b box) bool {
	if s.mustStop() {
		return false
	}
	e := s.evaluate(s.goal, b, nil)
	if e.isEmpty() || e.areEqual() || !e.relaxDifference().mayBeFeasible() {
		return true
	}
	next, hasTest := e.findDeepBranch()
	return hasTest && s.refuteParts(next.split(b))
}

func (s *solver) solveParts(parts [2]box, depth int) infer.SatResult {
	result := infer.Unsatisfiable
	for _, part := range parts {
		switch s.solve(part, depth) {
		case infer.Satisfiable:
			return infer.Satisfiable
		case infer.SatUnknown:
			result = infer.SatUnknown
		}
	}
	return result
}

// tryFixingInput fixes one of inputs at a random value, and reports whether the rest of the search then finds
// an example. With enough inputs fixed, the constraints are linear.
func (s *solver) tryFixingInput(b box, inputs []Restriction) bool {
	if len(inputs) < 2 || s.fixingAttemptCount >= maxFixingAttempts {
		return false
	}
	fixed := inputs[s.random.IntN(len(inputs))]
	fixed.Domain.Intervals = value.NewPoint(s.newChooser(1+s.fixingAttemptCount).sample(fixed.Variable, fixed.Domain))
	if len(inputs) == 2 {
		s.fixingAttemptCount++
	}
	return s.solve(b.with(fixed), maxBisections) == infer.Satisfiable
}

// bisect halves the input that has the fewest values, or else each of inputs in turn.
func (s *solver) bisect(b box, inputs []Restriction, depth int) infer.SatResult {
	if len(inputs) == 0 {
		return infer.SatUnknown
	}
	input := slices.MinFunc(inputs, func(a, b Restriction) int { return cmp.Compare(a.Domain.Count(), b.Domain.Count()) })
	if input.Domain.Count() > infer.MaxExactCombinations {
		input = inputs[depth%len(inputs)]
		depth++
	}
	lowerHalf := input.Domain.Intervals.Bisect()
	if depth > maxBisections || lowerHalf == nil {
		return infer.SatUnknown
	}
	return s.solveParts(branch{input.Variable, input.Domain, value.Domain{Intervals: lowerHalf}}.split(b), depth)
}

// listAssumptions returns the definitions of the restricted variables that may violate the box.
func (e *evaluation) listAssumptions() (definitions []value.Value) {
	for _, restriction := range e.box {
		definition := e.bindings[restriction.Variable].definition
		if definition.IsSymbolic() && !restriction.Domain.Covers(definition.Domain()) {
			definitions = append(definitions, definition)
		}
	}
	return definitions
}

// findDeepBranch returns a branch at a test inside an assumption, or else inside the outcomes.
func (e *evaluation) findDeepBranch() (branch, bool) {
	f := e.newBranchFinder(branchOptions{entersShared: true})
	for _, definition := range e.listAssumptions() {
		f.visitValue(definition)
	}
	if next, isFound := f.selectBranch(); isFound {
		return next, true
	}
	if next, isFound := e.findOutcomeBranch(branchOptions{entersShared: true, splitsOutcomes: true}); isFound {
		return next, true
	}
	for _, outcome := range e.outcomes { // including the parts that they have in common
		f.visitValue(outcome)
	}
	return f.selectBranch()
}

// listFreeInputs returns the inputs that the outcomes or the assumptions depend on, each with
// its values in the box. isComplete is false if they also depend on a list or a job.
func (e *evaluation) listFreeInputs() (inputs []Restriction, isComplete bool) {
	isComplete = true
	isVisited := map[value.Value]bool{}
	var visit func(value.Value)
	visit = func(v value.Value) {
		if !v.IsSymbolic() || isVisited[v] {
			return
		}
		isVisited[v] = true
		if variable := e.lookupVariable(v); variable != nil && variable.isInput() && box(inputs).find(variable) < 0 {
			inputs = append(inputs, Restriction{variable, v.Domain(), v.Domain()})
		}
		expression := v.Decompose()
		isComplete = isComplete && (expression.Operation != value.VariableOperation || expression.Var.Role == value.RoleExternal)
		for _, operand := range expression.Operands {
			visit(operand)
		}
	}
	for _, v := range append(e.listAssumptions(), e.outcomes[:]...) {
		visit(v)
	}
	return inputs, isComplete
}
