package check

import (
	"math/rand/v2"
	"slices"
	"time"

	"idss/kb"
	"idss/kb/answer"
	"idss/kb/infer"
	"idss/kb/value"
)

// unknownLength is the listLength of a fixture whose lists are unanswered.
const unknownLength = -1

// fixtureKey identifies a searchFixture.
type fixtureKey struct {
	frame        *kb.Frame
	listLength   int
	settingsMode settingsMode
	// seed selects random answers, if it is above 0, for the questions that branch-and-prune cannot
	// split: certainty factors, dates and texts.
	seed int
}

const smallSampleCount, largeSampleCount = 20, 300

// getSampleCount returns the number of random answers to try for fact, or 0 if it needs none.
func getSampleCount(fact *kb.Fact) int {
	switch {
	case fact.IsInput && fact.HasCertaintyFactors():
		return largeSampleCount
	case fact.IsAsked && (fact.Type.Kind == value.Date || fact.Type.Kind == value.Text):
		return smallSampleCount
	}
	return 0
}

// settingsMode specifies whether a search may vary settings, the facts that have a default and are
// not asked. An example of a defect uses the defaults, but a proof of impossibility must hold for
// any settings.
type settingsMode bool

const defaultSettings, freeSettings settingsMode = false, true

// searchFixture is an evaluation in which only the lengths of record lists are answered.
type searchFixture struct {
	eval    *infer.Eval
	answers []value.Value
	record  *infer.Record // the last record of the target frame, or nil if there can be none
	// stepWeight is the cost of one step, which may traverse every record through "previous".
	stepWeight int
}

// containsFrame reports whether fact is an input that contains records of frame, or of an owner of
// frame.
func containsFrame(fact *kb.Fact, frame *kb.Frame) bool {
	for frame != nil && frame != fact.RecordFrame() {
		frame = frame.Owner
	}
	return frame != nil && fact.IsInput
}

// buildInitialAnswers returns the fixture's answers for one record of frame.
func (key fixtureKey) buildInitialAnswers(frame *kb.Frame) []value.Value {
	answers := make([]value.Value, len(frame.Facts))
	for _, fact := range frame.Questions {
		if key.settingsMode == freeSettings && !fact.IsAsked && fact.HasDefault() {
			answers[fact.Slot] = value.AnyAnswer
		}
		n := key.listLength
		if containsFrame(fact, key.frame) {
			n = max(n, 1)
		}
		if fact.Length != nil && fact.Length.IsConcrete() {
			n = fact.Length.Value.Ordinal()
		}
		switch {
		case key.seed > 0 && getSampleCount(fact) > 0:
			answers[fact.Slot] = sampleAnswer(fact, rand.New(rand.NewPCG(uint64(key.seed), uint64(fact.ID))))
		case fact.RecordFrame() == nil || fact.Job != nil && !fact.IsAsked && key.settingsMode == defaultSettings:
		case fact.Type.Kind == value.Record:
			answers[fact.Slot] = value.NewRawList(key.buildInitialAnswers(fact.RecordFrame()))
		case n >= 0 && n <= 100:
			records := make([]value.Value, n)
			for i := range records {
				records[i] = value.NewRawList(key.buildInitialAnswers(fact.RecordFrame()))
			}
			answers[fact.Slot] = value.NewRawList(records)
		}
	}
	return answers
}

// sampleAnswer returns a random answer to fact: a date within about three years, a letter, or one
// choice with certainty 1.
func sampleAnswer(fact *kb.Fact, r *rand.Rand) value.Value {
	switch fact.Type.Kind {
	case value.Date:
		day, _ := fact.Domain.FindNearest(value.DateFromTime(time.Date(2025, 1, 1+r.IntN(1000), 0, 0, 0, 0, time.UTC)))
		return day
	case value.Text:
		return value.String(string('A' + r.Int32N(26)))
	}
	choices := fact.HypothesisType.Domain().Count()
	parsed, _ := answer.Parse(fact, fact.HypothesisType.Format(value.Int(r.Int64N(int64(choices))))+":1", false)
	return parsed
}

func (p *prover) getFixture(key fixtureKey) *searchFixture {
	if p.fixtures[key] == nil {
		s := &searchFixture{eval: p.newEval(), answers: key.buildInitialAnswers(p.program.Base.Root)}
		s.eval.Reset(s.answers, nil)
		s.stepWeight = 1
		for _, answer := range s.answers {
			s.stepWeight = max(s.stepWeight, len(answer.Items())/2)
		}
		s.record = findLastRecord(s.eval.Root, key.frame)
		p.fixtures[key] = s
	}
	return p.fixtures[key]
}

// findLastRecord returns the last record of frame that is nested in record, or nil.
func findLastRecord(record *infer.Record, frame *kb.Frame) *infer.Record {
	if record.Frame == frame {
		return record
	}
	for _, fact := range record.Frame.Questions {
		if containsFrame(fact, frame) {
			if records := record.Ref(fact).Records(); len(records) > 0 {
				return findLastRecord(records[len(records)-1], frame)
			}
		}
	}
	return nil
}

// buildExample returns a deep copy of the fixture's answers with assignments applied.
func (s *searchFixture) buildExample(assignments []infer.Assignment) []value.Value {
	for _, assignment := range assignments {
		if answers := assignment.Record.Answers(); assignment.Fact.IsQuestion() && assignment.Fact.Slot < len(answers) {
			previous := answers[assignment.Fact.Slot]
			answers[assignment.Fact.Slot] = assignment.Value
			defer func() { answers[assignment.Fact.Slot] = previous }()
		}
	}
	return cloneAnswer(value.NewRawList(s.answers)).Items()
}

// cloneAnswer returns a deep copy of answer in which freed settings are unanswered.
func cloneAnswer(answer value.Value) value.Value {
	if answer == value.AnyAnswer {
		return value.Value{}
	}
	if !answer.IsList() {
		return answer
	}
	items := slices.Clone(answer.Items())
	for i, item := range items {
		items[i] = cloneAnswer(item)
	}
	return value.NewRawList(items)
}
