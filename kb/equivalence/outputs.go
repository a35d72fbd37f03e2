package equivalence

import (
	"slices"

	"idss/kb"
	"idss/kb/value"
)

// listOutputFacts returns goal and the fields of the records that it contains, at any depth.
func listOutputFacts(goal [2]*kb.Fact) []*kb.Fact {
	facts := []*kb.Fact{goal[Old], goal[New]}
	isVisited := map[*kb.Frame]bool{}
	for i := 0; i < len(facts); i++ {
		for _, frames := range matchFrames(facts[i].Type, facts[i].Type) {
			if !isVisited[frames[Old]] {
				isVisited[frames[Old]] = true
				facts = append(facts, frames[Old].Facts...)
			}
		}
	}
	return facts
}

// matchFrames returns the frames of the records at corresponding positions in the types before and
// after, by Side. It does not look inside those records.
func matchFrames(before, after value.Type) (frames [][2]*kb.Frame) {
	haveSameShape(before, after, func(a, b value.Type) bool {
		if a.Kind == value.Record && b.Kind == value.Record {
			frames = append(frames, [2]*kb.Frame{a.Frame.(*kb.Frame), b.Frame.(*kb.Frame)})
		}
		return true
	})
	return frames
}

// listIncomparableFields returns an Undetermined for each field of the records in goal that only one
// version has, or whose type or unit has changed.
func listIncomparableFields(goal [2]*kb.Fact) (undetermined []Undetermined) {
	pending := matchFrames(goal[Old].Type, goal[New].Type)
	for i := 0; i < len(pending); i++ {
		frames := pending[i]
		if slices.Contains(pending[:i], frames) {
			continue
		}
		for _, side := range sides {
			for _, name := range frames[side].ListFactNames() {
				field, other := frames[side].LookupFact(name), frames[1-side].LookupFact(name)
				switch {
				case field.IsHidden:
				case other == nil:
					undetermined = append(undetermined, Undetermined{Cause: UnsharedField, Fact: field})
				case side == New:
				case areComparable(field, other):
					pending = append(pending, matchFrames(field.Type, other.Type)...)
				default:
					undetermined = append(undetermined, Undetermined{Cause: Incomparable, Fact: other})
				}
			}
		}
	}
	return undetermined
}

// listUndecidedChoices returns the names of the choices of valueType that have IsUndecided set.
func listUndecidedChoices(valueType value.Type) (names []string) {
	if valueType.Kind != value.Choice {
		return nil
	}
	for _, option := range valueType.Enum.Options {
		if option.IsUndecided {
			names = append(names, option.Name)
		}
	}
	return names
}

// normalizeChoice returns a text that identifies choice, of choiceType, and whether it is undecided.
func normalizeChoice(choiceType value.Type, choice value.Value) value.Value {
	if choiceType.IsUndecided(choice) {
		return value.String("\x01" + choiceType.Format(choice))
	}
	return value.String(choiceType.Format(choice))
}
