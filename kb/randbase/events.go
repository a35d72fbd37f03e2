package randbase

import (
	"fmt"

	"idss/kb/value"
)

// An Event is a rule event of a root fact in one completion.
type Event struct {
	Kind, Fact string // Kind is "gap", "holds", "fires" or "clashes"
	Rule       int
}

// CountEvents returns the number of completions of answers in which each event occurs, and the
// total number of completions. answers must include the list of records. If there are more
// than maxCompletions, all counts are zero.
func (s *Sample) CountEvents(answers []value.Value) (events map[Event]int, count int) {
	root, variables, count := s.prepareCompletions(answers, false)
	events = map[Event]int{}
	for n := range count {
		applyCompletion(variables, n)
		for _, f := range s.root.facts {
			if f.rules != nil && root.evalGuard(f).IsTrue() {
				root.emitEvents(f, func(eventKind string, rule int) { events[Event{eventKind, f.name, rule}]++ })
			}
		}
	}
	return events, count
}

func (e Event) String() string { return fmt.Sprint(e.Fact, " ", e.Kind, " ", e.Rule) }

// emitEvents calls emit for each rule of f that matches, fires or conflicts in the current
// completion, and with "gap" if f gets no value.
func (r *record) emitEvents(f *fact, emit func(eventKind string, rule int)) {
	var conclusions []value.Value
	isSingleHit, noneMatched := f.hitPolicy == "" || f.hitPolicy == "first" || f.hitPolicy == "unique", true
	for i, rule := range f.rules {
		holds := rule.condition.eval(r)
		if holds.IsTrue() {
			emit("holds", i)
			if noneMatched || !isSingleHit {
				emit("fires", i)
			}
			then, hasConflict := rule.then.eval(r), false
			for _, other := range conclusions {
				hasConflict = hasConflict || then.IsConcrete() && other.IsConcrete() && !value.Equal(then, other)
			}
			conclusions = append(conclusions, then)
			if hasConflict && f.hitPolicy == "unique" {
				emit("clashes", i)
			}
		}
		noneMatched = noneMatched && holds.IsFalse()
	}
	if noneMatched && f.fallback == nil && f.domain == nil && f.hitPolicy != "sum" && f.hitPolicy != "all" {
		emit("gap", 0)
	}
}
