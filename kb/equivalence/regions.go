package equivalence

import (
	"slices"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// A regionSearch divides the answers into boxes, until the versions agree or differ in each.
type regionSearch struct {
	*scenarioEvaluator
	goal [2]*kb.Fact
	// stopsEarly is true if the search ends at the first box in which the versions may differ.
	stopsEarly              bool
	differing, undetermined []leafBox
	isTruncated             bool
}

// A leafBox is a box that the search does not divide.
type leafBox struct {
	box box
	// outcomes is the signature of the goal's two values if they are uniform, and otherwise "".
	outcomes string
	example  [2][]value.Value
}

// proveEqual reports whether facts provably have the same value for all answers.
func (se *scenarioEvaluator) proveEqual(facts [2]*kb.Fact) bool {
	s := &regionSearch{scenarioEvaluator: se, goal: facts, stopsEarly: true}
	s.search(nil)
	return !s.isTruncated && len(s.differing) == 0 && len(s.undetermined) == 0
}

// findRegions returns where goal differs, and where that could not be decided.
func (se *scenarioEvaluator) findRegions(goal [2]*kb.Fact) (differences []Difference, undetermined []Undetermined) {
	s := &regionSearch{scenarioEvaluator: se, goal: goal}
	s.search(nil)
	condition := Condition{Fallbacks: se.fallbacks}
	if se.listLength != anyLength {
		condition.Lists = se.listRecordLists(goal)
		condition.ListLength = se.listLength
	}
	for _, leaf := range s.simplify(s.differing) {
		difference := Difference{Condition: condition, Example: leaf.example, outcomes: leaf.outcomes}
		difference.Restrictions = leaf.box
		if leaf.outcomes == "" {
			difference.Kind = Varying
		}
		differences = append(differences, difference)
	}
	cause := Unproved
	if se.dependsOnJob(goal) {
		cause = NeedsJob
	}
	for _, leaf := range mergeRegions(s.undetermined) {
		condition.Restrictions = leaf.box
		undetermined = append(undetermined, Undetermined{Condition: condition, Cause: cause})
	}
	if s.isTruncated {
		undetermined = append(undetermined, Undetermined{Fallbacks: se.fallbacks, Cause: OverBudget})
	}
	return differences, undetermined
}

// search classifies every point of b.
func (s *regionSearch) search(b box) {
	regionCount := len(s.differing) + len(s.undetermined)
	if s.isOverBudget() || regionCount >= MaxRegions || s.stopsEarly && regionCount > 0 {
		s.isTruncated = true
		return
	}
	stepsBefore := s.stepCount
	e := s.evaluate(s.goal, b, nil)
	if e.isEmpty() || e.areEqual() {
		return
	}
	next, isFound := s.findBranch(e, stepsBefore)
	switch {
	case !isFound:
		s.classify(leafBox{box: b, outcomes: s.computeOutcomeSignature(e)})
	case !e.hasConflictingAssumptions():
		for _, part := range next.split(b) {
			s.search(part)
		}
	}
}

// findBranch returns where to divide the box of e, whose evaluation began at the step count stepsBefore.
func (s *regionSearch) findBranch(e *evaluation, stepsBefore int) (next branch, isFound bool) {
	if e.isUniform() {
		return branch{}, false
	}
	next, isFound = e.findOutcomeBranch(branchOptions{splitsOutcomes: isDiscrete(s.goal[Old].Type)})
	if !isFound && s.stepCount-stepsBefore <= maxLookupSteps {
		return e.findLookupBranch()
	}
	return next, isFound
}

// maxLookupSteps is the cost of one evaluation up to which a box is divided at each key of a lookup.
const maxLookupSteps = 5000

// findLookupBranch returns a branch at a test of a text answer. Such a test can be the same in both
// versions, and yet select a record whose fields have changed.
func (e *evaluation) findLookupBranch() (branch, bool) {
	isTextAnswer := func(variable *Variable) bool {
		return variable.Role == value.RoleAnswer && variable.Fact.Type.Kind == value.Text
	}
	if !slices.ContainsFunc(e.variables, isTextAnswer) {
		return branch{}, false
	}
	next, isFound := e.findDeepBranch()
	return next, isFound && isTextAnswer(next.variable)
}

// hasConflictingAssumptions reports whether the restrictions of computed variables provably exclude
// each other.
func (e *evaluation) hasConflictingAssumptions() bool {
	if len(e.listAssumptions()) < 2 {
		return false
	}
	return !e.relaxBox().mayBeFeasible()
}

func isDiscrete(valueType value.Type) bool {
	return valueType.Kind == value.Choice || valueType.Kind == value.Boolean || valueType.Kind == value.Text
}

// computeOutcomeSignature returns the value of leafBox.outcomes for e.
func (s *regionSearch) computeOutcomeSignature(e *evaluation) string {
	if !e.isUniform() {
		return ""
	}
	writer := s.factIndex.signatures.newSignatureWriter(nil)
	for _, outcome := range e.outcomes {
		if outcome.IsError() {
			outcome = value.NewError(outcome.EvalError().Code)
		}
		writer.writeValue(outcome)
	}
	return string(writer.text)
}

// dropUnknownAnswers removes the restrictions of the answers that leaf requires to be "don't know".
// They select one of the results that such an answer leaves possible, so leaf is then not uniform.
func (leaf *leafBox) dropUnknownAnswers() {
	isUnknown := func(answer Restriction) bool {
		return answer.Role == value.RoleAnswer && slices.ContainsFunc(leaf.box, func(known Restriction) bool {
			return known.requiresUnknown() && known.Fact == answer.Fact && known.RecordPath == answer.RecordPath
		})
	}
	if slices.ContainsFunc(leaf.box, isUnknown) {
		leaf.box = slices.DeleteFunc(slices.Clone(leaf.box), isUnknown)
		leaf.outcomes = ""
	}
}

// classify adds leaf to the differing or the undetermined regions, unless it has no differing point.
func (s *regionSearch) classify(leaf leafBox) {
	// Undetermined boxes tend to have a common cause, so each one reduces stepBudget for the rest.
	stepBudget := solverBudget / (1 + len(s.undetermined))
	example, result := s.findExample(s.goal, leaf.box, stepBudget)
	switch result {
	case infer.Satisfiable:
		leaf.example = example
		leaf.dropUnknownAnswers()
		s.differing = append(s.differing, leaf)
	case infer.SatUnknown:
		s.undetermined = append(s.undetermined, leafBox{box: leaf.box})
	}
}
