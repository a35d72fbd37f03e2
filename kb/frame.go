package kb

import (
	"slices"
	"strings"

	"idss/kb/typo"
	"idss/kb/value"
)

// Frame is the layout of one record type inside one owner frame. It includes the facts that it
// inherits, and those of the child frames that can specialize its records.
type Frame struct {
	Name  string // "" for the root
	Label value.LocalizedText
	// NameFormat, if not nil, names each record by its first slot, in this format.
	NameFormat *value.FormatSpec
	Owner      *Frame
	Facts      []*Fact // by slot
	// Questions holds the facts that take an answer, in the order in which they are asked.
	Questions      []*Fact
	QuestionGroups []*QuestionGroup
	Charts         []*Chart

	factsByName       map[string]*Fact
	factsByFoldedName map[string]*Fact // nil where the folded name is ambiguous
}

// FrameName returns the frame's name.
func (f *Frame) FrameName() string { return f.Name }

// LookupFact returns the fact with exactly that name, or nil. It does not search owner frames.
func (f *Frame) LookupFact(name string) *Fact { return f.factsByName[name] }

// MatchFact returns the fact whose name, label or alias matches text, ignoring case and spacing, or
// nil.
func (f *Frame) MatchFact(text string) *Fact {
	if fact := f.factsByName[text]; fact != nil {
		return fact
	}
	fact, isIndexed := f.factsByFoldedName[value.FoldName(text)]
	if isIndexed && fact == nil {
		return f.findFactIgnoringCase(strings.TrimSpace(text))
	}
	return fact
}

// findFactIgnoringCase returns the only fact whose name differs from name in case alone, or nil. It
// distinguishes names that fold to the same key, such as score and score_.
func (f *Frame) findFactIgnoringCase(name string) (match *Fact) {
	for factName, fact := range f.factsByName {
		if !strings.EqualFold(factName, name) {
			continue
		}
		if match != nil {
			return nil
		}
		match = fact
	}
	return match
}

// ListFactNames returns the names of the facts that are not hidden.
func (f *Frame) ListFactNames() []string {
	var names []string
	for _, fact := range f.Facts {
		if !fact.IsHidden {
			names = append(names, fact.Name)
		}
	}
	return names
}

// AddFact gives fact the frame's next slot and, unless it is hidden, makes it available to
// LookupFact. It must be called only while the base is being built.
func (f *Frame) AddFact(fact *Fact) {
	fact.Slot = len(f.Facts)
	f.Facts = append(f.Facts, fact)
	if fact.IsHidden {
		return
	}
	if f.factsByName == nil {
		f.factsByName = map[string]*Fact{}
	}
	f.factsByName[fact.Name] = fact
}

// BuildNameIndex builds the index for MatchFact. Names take precedence over labels and aliases.
func (f *Frame) BuildNameIndex() {
	f.factsByFoldedName = map[string]*Fact{}
	byName := map[string]bool{}
	for _, names := range []bool{true, false} {
		for _, fact := range f.Facts {
			texts := []string{fact.Name}
			if !names {
				texts = slices.Concat(fact.Label[:], fact.Aliases)
			}
			for _, text := range texts {
				key := value.FoldName(text)
				if old, taken := f.factsByFoldedName[key]; !taken && key != "" {
					f.factsByFoldedName[key] = fact
					byName[key] = names
				} else if taken && old != fact && byName[key] == names {
					f.factsByFoldedName[key] = nil
				}
			}
		}
	}
}

// ResolveFact is like MatchFact, but returns an error with a suggestion if no fact matches name.
func (f *Frame) ResolveFact(name string) (*Fact, *ValidationError) {
	if fact := f.MatchFact(name); fact != nil {
		return fact, nil
	}
	return nil, &ValidationError{Reason: ErrUnknownFact, Text: name, Suggestion: typo.FindClosest(name, f.ListFactNames())}
}

// ResolveQuestion is like ResolveFact, but also rejects a fact that takes no answer.
func (f *Frame) ResolveQuestion(name string) (*Fact, *ValidationError) {
	fact, validationErr := f.ResolveFact(name)
	if validationErr == nil && !fact.IsQuestion() {
		return nil, &ValidationError{Reason: ErrNotQuestion, Text: name, Fact: fact}
	}
	return fact, validationErr
}

// QuestionGroup is a titled group of questions, declared under the key "scenes".
type QuestionGroup struct {
	Name    string
	Title   value.LocalizedText
	Facts   []*Fact
	Summary Text
}
