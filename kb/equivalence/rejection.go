package equivalence

import (
	"iter"
	"slices"

	"idss/kb"
	"idss/kb/check"
	"idss/kb/infer"
	"idss/kb/value"
)

// This file finds the inputs that only the old version accepts or decides. No box contains them, so
// they are found by sampling, and a question without an example is reported as undetermined.

// listUnreadQuestions returns the free questions on which no goal depends. An invalid answer to
// one is still rejected.
func (c *comparison) listUnreadQuestions() (entries []*factEntry) {
	isRead := map[*factEntry]bool{}
	for _, goal := range c.goals {
		for _, entry := range c.factIndex.listDependencies(goal) {
			isRead[entry] = true
		}
	}
	for _, key := range c.factIndex.keys {
		if entry := c.factIndex.entries[key]; !isRead[entry] && c.isFreeQuestion(entry) {
			entries = append(entries, entry)
		}
	}
	return entries
}

// addRejections adds to result the answers to the question of entry that only the old version accepts.
func (c *comparison) addRejections(result *GoalResult, entry *factEntry) {
	before, after := entry.facts[Old], entry.facts[New]
	if !c.isFreeQuestion(entry) || !canShareAnswers(before, after) {
		return
	}
	isScalarLeaf := isScalar(before.Type.LeafType()) && before.HypothesisType == nil
	if isNarrowed(before, after) && !isScalarLeaf {
		result.addDifferenceOrUndetermined(nil, after)
		return
	}
	se := c.getEvaluator(scenario{listLength: 1})
	if rejected := findRejectedDomain(before, after); len(rejected.Intervals) > 0 && !hasFallbackChoice(after) {
		result.addDifferenceOrUndetermined(se.findRejectedValue(result.Facts, before, rejected, false), after)
	}
	if forbidsFractions(before, after) {
		result.addDifferenceOrUndetermined(se.findRejectedValue(result.Facts, before, before.Domain, true), after)
	}
	if after.Length != nil && after.Frame.Owner == nil && entry.definitions[Old].bounds.id != entry.definitions[New].bounds.id {
		result.addDifferenceOrUndetermined(c.findRejectedLength(result.Facts, entry), after)
	}
}

// addDifferenceOrUndetermined adds difference to r. If it is nil, r becomes undetermined because of question.
func (r *GoalResult) addDifferenceOrUndetermined(difference *Difference, question *kb.Fact) {
	switch {
	case difference != nil:
		r.Differences = append(r.Differences, *difference)
	case !slices.ContainsFunc(r.Undetermined, func(other Undetermined) bool { return other.Fact == question }):
		r.Undetermined = append(r.Undetermined, Undetermined{Cause: Incomparable, Fact: question})
	}
}

// sampleExamples yields random answers for goal. prepare is called with each chooser before it is used.
func (se *scenarioEvaluator) sampleExamples(goal [2]*kb.Fact, prepare func(*chooser)) iter.Seq[[2][]value.Value] {
	return func(yield func([2][]value.Value) bool) {
		s := se.newSolver(goal, solverBudget)
		for attempt := range firstSampleCount {
			c := s.newChooser(attempt)
			prepare(c)
			if !yield(se.evaluate(goal, nil, c).completeExample()) {
				return
			}
		}
	}
}

// findRejectedValue returns a difference in which the old version decides goal from a value of
// question in domain, or nil. If isFractional is true, the value is not an integer.
func (se *scenarioEvaluator) findRejectedValue(goal [2]*kb.Fact, question *kb.Fact, domain value.Domain, isFractional bool) *Difference {
	se.evaluate(goal, nil, nil)
	record := findRecord(se.evals[Old].Root, question.Frame)
	if record == nil {
		return nil
	}
	id, create := se.identifyInput(Old, question, value.RoleAnswer)
	variable := se.getVariable(variableKey{record.Path(), id}, create)
	condition := Condition{Restrictions: box{{variable, domain, question.Domain}}}
	if isFractional {
		condition = Condition{Fractional: variable}
	}
	var answer value.Value
	chooseAnswer := func(c *chooser) {
		answer = c.sampleAnswer(variable, domain, isFractional)
		c.answers[variable.key] = answer
	}
	for example := range se.sampleExamples(goal, chooseAnswer) {
		root := se.loadExample(Old, example[Old]).Root
		record = findRecord(root, question.Frame)
		if answer.IsConcrete() && record != nil && value.Equal(record.Ref(question).Answer(), answer) && decidesGoal(root, goal[Old]) {
			return &Difference{Condition: condition, Kind: Rejected, Example: example}
		}
	}
	return nil
}

// sampleAnswer returns a value in domain for variable, in a list of one item if its question takes
// a list. If isFractional is true the value is not an integer, and may be just outside domain.
func (c *chooser) sampleAnswer(variable *Variable, domain value.Domain, isFractional bool) value.Value {
	answer, _ := domain.FindNearest(value.Int(0))
	if isScalar(variable.Fact.Type) {
		answer = c.sample(variable, domain)
	}
	if isFractional && answer.IsConcrete() && answer.IsInteger() {
		sign := 1 - 2*c.random.Int64N(2)
		answer = value.Add(answer, value.Div(value.Int(sign), value.Int(2)))
	}
	for t := variable.Fact.Type; t.Kind == value.List && answer.IsConcrete(); t = *t.Elem {
		answer = value.NewRawList([]value.Value{answer})
	}
	return answer
}

// findRejectedLength returns a difference in which the old version decides goal from a list whose
// length the new version of entry rejects, or nil.
func (c *comparison) findRejectedLength(goal [2]*kb.Fact, entry *factEntry) *Difference {
	before, after := entry.facts[Old], entry.facts[New]
	for _, listLength := range []int{1, 2} {
		for example := range c.getEvaluator(scenario{listLength: listLength}).sampleExamples(goal, func(*chooser) {}) {
			list, required := example[Old][before.Slot], c.loadExample(New, example[New]).Root.EvalFormula(after.Length)
			if !list.IsList() || !required.IsConcrete() || value.Equal(required, value.Int(int64(len(list.Items())))) {
				continue
			}
			if decidesGoal(c.loadExample(Old, example[Old]).Root, goal[Old]) {
				return &Difference{Lists: []*kb.Fact{before}, ListLength: len(list.Items()), Kind: Rejected, Example: example}
			}
		}
	}
	return nil
}

// decidesGoal reports whether the answers of root are valid and decide goal.
func decidesGoal(root *infer.Record, goal *kb.Fact) bool {
	return check.HasValidAnswers(root) && root.Ref(goal).Verdict().IsDecided()
}

// findMissingAnswerDifference returns a difference in goal that arises because only the old version
// has fallback, or nil.
func (c *comparison) findMissingAnswerDifference(goal [2]*kb.Fact, fallback Fallback) *Difference {
	se := c.getEvaluator(scenario{fallbacks: []Fallback{fallback}, listLength: 1})
	for example := range se.sampleExamples(goal, func(c *chooser) { c.hasUnknownAnswer = true }) {
		if se.verifyExample(goal, example) {
			return &Difference{Fallbacks: se.fallbacks, Kind: Varying, Example: example}
		}
	}
	return nil
}
