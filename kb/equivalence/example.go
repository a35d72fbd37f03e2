package equivalence

import (
	"slices"

	"idss/kb"
	"idss/kb/check"
	"idss/kb/infer"
	"idss/kb/value"
)

// completeExample returns the answers that e's chooser picked, by Side and by slot. It first
// evaluates the other goals, so that the answers decide those too.
func (e *evaluation) completeExample() (example [2][]value.Value) {
	for _, goal := range e.goals {
		for _, side := range sides {
			e.evals[side].Root.Ref(goal[side]).Value()
		}
	}
	for _, side := range sides {
		example[side] = e.collectAnswers(side, e.evals[side].Root)
	}
	return example
}

// collectAnswers returns the fixed and the chosen answers of record, by slot.
func (e *evaluation) collectAnswers(side Side, record *infer.Record) []value.Value {
	answers := make([]value.Value, len(record.Frame.Facts))
	for _, fact := range record.Frame.Questions {
		ref := record.Ref(fact)
		answers[fact.Slot] = ref.Answer()
		switch isOpen := ref.Answer().IsZero() || ref.Answer() == value.AnyAnswer; {
		case fact.RecordFrame() == nil && isOpen:
			answers[fact.Slot] = e.getChosenAnswer(side, ref)
		case fact.RecordFrame() != nil && (ref.Answer().IsList() || isOpen && fact.Length != nil && !fact.HasDefault() && ref.WasRead()):
			answers[fact.Slot] = e.collectRecords(side, ref)
		}
	}
	return answers
}

func (e *evaluation) collectRecords(side Side, ref infer.Ref) value.Value {
	var records []value.Value
	for _, child := range ref.Records() {
		records = append(records, value.NewRawList(e.collectAnswers(side, child)))
	}
	if ref.Fact.Type.Kind == value.Record {
		return records[0]
	}
	return value.NewRawList(records)
}

// getChosenAnswer returns the answer that was chosen for the question ref in either version, or the
// zero Value.
func (e *evaluation) getChosenAnswer(side Side, ref infer.Ref) value.Value {
	knownID, _ := e.identifyInput(side, ref.Fact, value.RoleKnown)
	if e.chooser.answers[variableKey{ref.Record.Path(), knownID}] == value.False {
		return value.DontKnow
	}
	id, create := e.identifyInput(side, ref.Fact, value.RoleAnswer)
	answer := e.chooser.answers[variableKey{ref.Record.Path(), id}]
	if answer.IsConcrete() && ref.Fact.Type.Kind == value.Choice {
		answer, _ = translateChoice(answer, create().Fact.Type, ref.Fact.Type)
	}
	return answer
}

// loadExample returns an evaluation of the version side with answers, as run would make it.
func (c *comparison) loadExample(side Side, answers []value.Value) *infer.Eval {
	version := c.versions[side]
	eval := version.NewEval()
	eval.Resolver = version.Resolver
	eval.UseDefaults = true
	eval.SetContext(c.ctx)
	eval.Reset(answers, version.Root.Overrides())
	return eval
}

// verifyExample reports whether the answers of example are valid and give goal different values.
func (se *scenarioEvaluator) verifyExample(goal [2]*kb.Fact, example [2][]value.Value) bool {
	if !se.haveSameListLengths(example) {
		return false
	}
	var outcomes [2]value.Value
	for _, side := range sides {
		eval := se.loadExample(side, example[side])
		if !check.HasValidAnswers(eval.Root) {
			return false
		}
		outcomes[side] = normalizeOutcome(eval, goal[side].Type, goal[1-side].Type, eval.Root.Ref(goal[side]).DecidedValue(), 0)
		se.stepCount += evaluationSteps + eval.Steps()
	}
	if slices.ContainsFunc(outcomes[:], value.Value.IsSymbolic) {
		return outcomes[Old].IsSymbolic() != outcomes[New].IsSymbolic() && se.current.chooser.hasUnknownAnswer
	}
	return !se.current.terms.areEqual(outcomes[Old], outcomes[New])
}

// haveSameListLengths reports whether example gives each shared list one length. A declared length
// creates the records of each version separately.
func (c *comparison) haveSameListLengths(example [2][]value.Value) bool {
	return !slices.ContainsFunc(c.versions[Old].Base.Root.Questions, func(fact *kb.Fact) bool {
		entry := c.factIndex.getEntry(fact)
		if fact.Type.Kind != value.List || !entry.isSharedQuestion() || c.isFixed(entry) {
			return false
		}
		before, after := example[Old][fact.Slot], example[New][entry.facts[New].Slot]
		return before.IsList() && after.IsList() && len(before.Items()) != len(after.Items())
	})
}
