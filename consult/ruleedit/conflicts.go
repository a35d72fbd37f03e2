package ruleedit

import (
	"context"
	"slices"
	"strings"

	"idss/consult/author"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/check"
	"idss/kb/infer"
	"idss/kb/value"
)

// A Conflict is a rule or table that can hold together with the new rule, and conclude otherwise.
type Conflict struct {
	RuleName string
	// Example holds answers under which they disagree. It is nil if the search was inconclusive.
	Example session.Object

	fact       *kb.Fact
	entryIndex int
}

func (c Conflict) dependsOnOrder() bool { return c.fact.HitPolicy != kb.HitUnique }

// An Effect is the outcome of a Conflict.
type Effect string

// The values of Effect, from the new rule's side.
const (
	Overrides    Effect = "overrides"
	OverriddenBy Effect = "overridden_by"
	Contradicts  Effect = "contradicts" // the fact's rules must be unique
)

var effectMessages = map[Effect]catalog.Message{Overrides: catalog.TeachOverrides, OverriddenBy: catalog.TeachOverridden, Contradicts: catalog.TeachContradicts}

// findConflicts returns a Conflict for each entry that is not proved to agree with the new rule.
func (ins *RuleInsertion) findConflicts(ctx context.Context) (conflicts []Conflict) {
	generator, root := check.NewTestGenerator(ctx, ins.After), ins.After.Base.Root
	for entryIndex, e := range ins.entries {
		for _, fact := range ins.rule.facts {
			rules, insertedIndex := ins.listRules(fact)
			if fact.HitPolicy > kb.HitUnique || !slices.ContainsFunc(rules, e.contains) {
				continue
			}
			answers, result := generator.FindDisagreement(root.LookupFact(fact.Name), insertedIndex, func(i int) bool { return e.contains(rules[i]) })
			if result == infer.Unsatisfiable {
				continue
			}
			conflict := Conflict{RuleName: e.firstRule.Name, fact: fact, entryIndex: entryIndex}
			if result == infer.Satisfiable {
				conflict.Example = author.BuildAnswersJSON(root, answers)
			}
			conflicts = append(conflicts, conflict)
		}
	}
	return conflicts
}

// isPrecededBy reports whether the entry of conflict precedes the new rule in ins.After.
func (ins *RuleInsertion) isPrecededBy(conflict Conflict) bool {
	rules, insertedIndex := ins.listRules(conflict.fact)
	return slices.ContainsFunc(rules[:insertedIndex], ins.entries[conflict.entryIndex].contains)
}

// GetEffect returns the outcome of conflict at the rule's current position.
func (ins *RuleInsertion) GetEffect(conflict Conflict) Effect {
	return conflict.getEffect(ins.isPrecededBy(conflict))
}

func (c Conflict) getEffect(precedesNewRule bool) Effect {
	switch {
	case !c.dependsOnOrder():
		return Contradicts
	case precedesNewRule:
		return OverriddenBy
	}
	return Overrides
}

// NeedsPosition reports whether the user must still choose which of the conflicting rules prevail.
func (ins *RuleInsertion) NeedsPosition() bool {
	return ins.position.Placement == Unchosen && slices.ContainsFunc(ins.Conflicts, Conflict.dependsOnOrder)
}

// CheckPosition returns an error that names the conflicting rules if NeedsPosition is true.
func (ins *RuleInsertion) CheckPosition() error {
	if !ins.NeedsPosition() {
		return nil
	}
	var names []string
	for _, conflict := range ins.Conflicts {
		names = append(names, conflict.RuleName)
	}
	return newError(&catalog.TeachNeedsPosition, strings.Join(slices.Compact(names), ", "))
}

// formatConflicts describes each conflict at the rule's current position, with its example.
func (ins *RuleInsertion) formatConflicts(printer i18n.Printer) (notes []string) {
	for _, conflict := range ins.Conflicts {
		example := printer.Sprintf(catalog.TeachNoExample)
		if conflict.Example != nil {
			example = printer.Sprintf(catalog.TeachExample, value.SanitizeLine(author.FormatInlineTOML(conflict.Example)))
		}
		notes = append(notes, printer.Sprintf(effectMessages[ins.GetEffect(conflict)], printer.Quote(conflict.RuleName))+" "+example)
	}
	return notes
}

// summarizeConflicts returns a sentence for each effect that the rule has after the first index
// entries.
func (ins *RuleInsertion) summarizeConflicts(printer i18n.Printer, index int) (sentences []string) {
	names := map[Effect][]string{}
	for _, conflict := range ins.Conflicts {
		effect := conflict.getEffect(conflict.entryIndex < index)
		names[effect] = append(names[effect], printer.Quote(conflict.RuleName))
	}
	for _, effect := range []Effect{OverriddenBy, Overrides, Contradicts} {
		if names[effect] != nil {
			sentences = append(sentences, printer.Sprintf(effectMessages[effect], printer.JoinAnd(slices.Compact(names[effect]))))
		}
	}
	return sentences
}
