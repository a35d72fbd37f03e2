package equivalence

import (
	"fmt"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// A scenario fixes what a box cannot restrict: which answers are missing, and the lengths of the
// lists of records.
type scenario struct {
	fallbacks  []Fallback
	listLength int // or anyLength
	// container, if not nil, is a frame of the old version. Each list that leads to it has one record.
	container *kb.Frame
}

// anyLength is the listLength of a scenario whose lists are unanswered.
const anyLength = -1

// getEvaluator returns the cached scenarioEvaluator for s.
func (c *comparison) getEvaluator(s scenario) *scenarioEvaluator {
	key := fmt.Sprintf("%d %p", s.listLength, s.container)
	for _, fallback := range s.fallbacks {
		key += fmt.Sprint(" ", fallback.Fact.ID, fallback.Kind, fallback.Text, fallback.mayFail)
	}
	if c.evaluators[key] == nil {
		c.evaluators[key] = c.newEvaluator(s)
	}
	return c.evaluators[key]
}

// buildAnswers returns the answers of s for one record of frame, by slot. It keeps those in fixed.
func (c *comparison) buildAnswers(s scenario, frame *kb.Frame, fixed []value.Value) []value.Value {
	answers := make([]value.Value, len(frame.Facts))
	copy(answers, fixed)
	for _, fact := range frame.Questions {
		if answers[fact.Slot].IsZero() {
			answers[fact.Slot] = c.buildAnswer(s, fact)
		}
	}
	return answers
}

// buildAnswer returns the answer of s to fact, which is the zero Value or value.AnyAnswer if the
// search may choose it.
func (c *comparison) buildAnswer(s scenario, fact *kb.Fact) value.Value {
	for _, fallback := range s.fallbacks {
		if getFactKey(fallback.Fact) == getFactKey(fact) {
			return fallback.getAnswer(fact)
		}
	}
	isSetting := !c.factIndex.getEntry(fact).isAsked() && fact.HasDefault()
	switch frame := fact.RecordFrame(); {
	case isSetting:
		return value.Value{}
	case frame == nil && (fact.Derive != nil || fact.HasUnaskedDefault()):
		return value.AnyAnswer
	case frame == nil:
		return value.Value{}
	case fact.Type.Kind == value.Record:
		return value.NewRawList(c.buildAnswers(s, frame, nil))
	case s.getListLength(fact) == anyLength:
		return value.Value{}
	}
	records := make([]value.Value, s.getListLength(fact))
	for i := range records {
		records[i] = value.NewRawList(c.buildAnswers(s, fact.RecordFrame(), nil))
	}
	return value.NewRawList(records)
}

// getListLength returns the number of records that s gives list, or anyLength. A list with a
// declared length creates its own records.
func (s scenario) getListLength(list *kb.Fact) int {
	switch {
	case s.container != nil && containsFrame(list, s.container):
		return 1
	case list.Length != nil:
		return anyLength
	}
	return s.listLength
}

// containsFrame reports whether the records of fact have frame, or contain records that do. fact and
// frame may be of different versions.
func containsFrame(fact *kb.Fact, frame *kb.Frame) bool {
	for ; frame != nil && fact.RecordFrame() != nil; frame = frame.Owner {
		if frame.Name == fact.RecordFrame().Name {
			return true
		}
	}
	return false
}

// findRecord returns the first record of frame that is nested in record, or nil.
func findRecord(record *infer.Record, frame *kb.Frame) *infer.Record {
	if record.Frame == frame {
		return record
	}
	for _, fact := range record.Frame.Questions {
		if !containsFrame(fact, frame) {
			continue
		}
		for _, child := range record.Ref(fact).Records() {
			if found := findRecord(child, frame); found != nil {
				return found
			}
		}
	}
	return nil
}
