package equivalence

import (
	"slices"

	"idss/kb"
	"idss/kb/value"
)

// A Change is a difference between the questions of two versions.
type Change struct {
	Kind  ChangeKind
	Facts [2]*kb.Fact // by Side; nil for a version that does not have the question
}

// A ChangeKind says what has changed about a question.
type ChangeKind uint8

// The kinds of change.
const (
	QuestionRemoved ChangeKind = iota
	QuestionAdded
	TypeChanged
	UnitChanged
	// DomainChanged means that the choices or the constant bounds differ.
	DomainChanged
	DefaultRemoved
	DefaultAdded
	// ChoicesRemapped means that an answer selects another choice, or that the fallback choice is gone.
	ChoicesRemapped
)

// ListChanges returns the differences between the questions of two bases, including those of
// their records.
func ListChanges(bases [2]*kb.Base) (changes []Change) {
	questions := [2]map[factKey]*kb.Fact{indexQuestions(bases[Old]), indexQuestions(bases[New])}
	for _, side := range sides {
		for _, frame := range bases[side].Frames {
			for _, fact := range frame.Questions {
				facts := [2]*kb.Fact{questions[Old][getFactKey(fact)], questions[New][getFactKey(fact)]}
				if side == New && facts[Old] != nil {
					continue
				}
				for _, kind := range classifyChanges(facts[Old], facts[New]) {
					changes = append(changes, Change{kind, facts})
				}
			}
		}
	}
	return changes
}

func indexQuestions(base *kb.Base) map[factKey]*kb.Fact {
	questions := map[factKey]*kb.Fact{}
	for _, frame := range base.Frames {
		for _, fact := range frame.Questions {
			questions[getFactKey(fact)] = fact
		}
	}
	return questions
}

// classifyChanges returns the ways in which a question has changed. Either fact may be nil.
func classifyChanges(before, after *kb.Fact) (kinds []ChangeKind) {
	switch {
	case after == nil:
		return []ChangeKind{QuestionRemoved}
	case before == nil:
		return []ChangeKind{QuestionAdded}
	case !haveSameKind(before, after):
		return []ChangeKind{TypeChanged}
	case before.HasDifferentUnit(&after.FormatSpec):
		return []ChangeKind{UnitChanged}
	}
	if isNarrowed(before, after) || isNarrowed(after, before) {
		kinds = append(kinds, DomainChanged)
	}
	if hasFallback(before, Omitted) && !hasFallback(after, Omitted) || before.IfBlank != nil && after.IfBlank == nil {
		kinds = append(kinds, DefaultRemoved)
	}
	if !hasFallback(before, Omitted) && hasFallback(after, Omitted) || before.IfBlank == nil && after.IfBlank != nil {
		kinds = append(kinds, DefaultAdded)
	}
	if listRemappedAnswers(before, after) != nil || dropsFallbackChoice(before, after) {
		kinds = append(kinds, ChoicesRemapped)
	}
	return kinds
}

// haveSameKind reports whether a and b have the same type, apart from their choices.
func haveSameKind(a, b *kb.Fact) bool {
	return haveSameShape(a.Type, b.Type, func(x, y value.Type) bool { return x.Kind == y.Kind }) && (a.HypothesisType == nil) == (b.HypothesisType == nil)
}

// haveSameShape reports whether a and b nest lists and record values in the same way, with the same
// field names, and whether matchLeaves accepts each pair of their other parts.
func haveSameShape(a, b value.Type, matchLeaves func(a, b value.Type) bool) bool {
	switch {
	case a.Kind == value.List && b.Kind == value.List:
		return haveSameShape(*a.Elem, *b.Elem, matchLeaves)
	case a.Kind == value.Struct && b.Kind == value.Struct:
		isSame := a.Fields.HasSameNames(b.Fields)
		for i, name := range a.Fields.Names {
			isSame = isSame && haveSameShape(a.PartType(i), b.PartType(b.Fields.FindField(name)), matchLeaves)
		}
		return isSame
	}
	return matchLeaves(a, b)
}

// areComparable reports whether the values of a and b mean the same. A choice is compared with a
// text by its name.
func areComparable(a, b *kb.Fact) bool {
	isTextual := func(t value.Type) bool { return t.Kind == value.Choice || t.Kind == value.Text }
	isSameType := (a.HypothesisType == nil) == (b.HypothesisType == nil) &&
		haveSameShape(a.Type, b.Type, func(x, y value.Type) bool { return x.Kind == y.Kind || isTextual(x) && isTextual(y) })
	if isSameType && a.HypothesisType != nil {
		isSameType = a.HypothesisType.IsAssignableTo(*b.HypothesisType)
	}
	return isSameType && !a.HasDifferentUnit(&b.FormatSpec)
}

// translateDomain returns the domain of from in the values of to, which has the same kind. It omits
// the choices that to lacks.
func translateDomain(from, to *kb.Fact) value.Domain {
	if from.Type.LeafType().Kind != value.Choice {
		return from.Domain
	}
	var choices []value.Value
	for choice := range from.Domain.Intervals.Values() {
		translated, exists := translateChoice(choice, from.Type.LeafType(), to.Type.LeafType())
		if exists {
			choices = append(choices, translated)
		}
	}
	return value.Domain{Intervals: value.NewPointSet(choices).ToIntegers(), IntegersOnly: true}
}

// translateChoice returns the choice of the type to that has the name of choice, of the type from.
func translateChoice(choice value.Value, from, to value.Type) (value.Value, bool) {
	return to.Enum.Lookup(from.Enum.Options[choice.Ordinal()].Name)
}

// findSharedDomain returns the answers that both questions accept, in the values of before.
func findSharedDomain(before, after *kb.Fact) value.Domain {
	other := translateDomain(after, before)
	shared := before.Domain
	shared.IntegersOnly = shared.IntegersOnly || other.IntegersOnly
	return shared.Restrict(other.Intervals)
}

// findRejectedDomain returns the answers that before accepts and the bounds or choices of after
// do not.
func findRejectedDomain(before, after *kb.Fact) value.Domain {
	return before.Domain.Restrict(value.AllValues.Subtract(translateDomain(after, before).Intervals))
}

// isNarrowed reports whether before accepts an answer that after rejects.
func isNarrowed(before, after *kb.Fact) bool {
	return len(findRejectedDomain(before, after).Intervals) > 0 || forbidsFractions(before, after)
}

// forbidsFractions reports whether after accepts only integers, and before accepts a fraction.
func forbidsFractions(before, after *kb.Fact) bool {
	return after.Domain.IntegersOnly && !before.Domain.IntegersOnly && !before.IsEnumerated
}

// haveSameOrdinals reports whether every choice that both types have is at the same index. It is
// true for types without choices.
func haveSameOrdinals(a, b value.Type) bool {
	if a.Kind != value.Choice || b.Kind != value.Choice {
		return a.Kind == b.Kind
	}
	count := min(len(a.Enum.Options), len(b.Enum.Options))
	return slices.Equal(a.Enum.Names()[:count], b.Enum.Names()[:count])
}

// listIncomparableQuestions returns the questions among dependencies for which no search can
// cover every answer that the old version accepts.
func (c *comparison) listIncomparableQuestions(dependencies []*factEntry) (questions []*kb.Fact) {
	changed := c.getEvaluator(scenario{listLength: anyLength}).changed
	for _, entry := range dependencies {
		if !entry.isSharedQuestion() {
			continue
		}
		before, after := entry.facts[Old], entry.facts[New]
		bounds := entry.definitions[New].bounds
		hasOtherBounds := entry.definitions[Old].bounds.id != bounds.id || slices.ContainsFunc(bounds.reads, func(key factKey) bool { return changed[key] })
		hasUnsearchedRemapping := c.isFreeQuestion(entry) && (dropsFallbackChoice(before, after) || !isRootScalar(before) && listRemappedAnswers(before, after) != nil)
		if !canShareAnswers(before, after) || hasOtherBounds || hasUnsearchedRemapping {
			questions = append(questions, after)
		}
	}
	return questions
}

// canShareAnswers reports whether one answer can be given to both questions.
func canShareAnswers(before, after *kb.Fact) bool {
	return haveSameKind(before, after) && areComparable(before, after) && (isScalar(before.Type) || haveSameOrdinals(before.Type.LeafType(), after.Type.LeafType()))
}
