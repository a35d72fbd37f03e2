package ruleedit

import (
	"slices"

	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/syntax"
)

// A Placement is the way in which a Position is given.
type Placement uint8

// The values of Placement.
const (
	// Unchosen puts a rule that has conflicts last, and [RuleInsertion.Write] then refuses it.
	Unchosen Placement = iota
	First
	Last
	Before
	After
)

// A Position locates a new rule among the rules and tables of the facts that it concludes.
type Position struct {
	Placement Placement
	RuleName  string // the rule or table, for Before and After
}

// An entry is a rule or a table of the base before the insertion.
type entry struct {
	firstRule *kb.Rule
	node      *syntax.Node // nil if the entry is in an included file
}

// contains reports whether rule, of any version of the base, belongs to e.
func (e entry) contains(rule *kb.Rule) bool {
	return rule.Name == e.firstRule.Name && (rule.RowNumber > 0) == (e.firstRule.RowNumber > 0)
}

// listEntries returns the entries that conclude any fact of the new rule, in order of precedence.
func (ins *RuleInsertion) listEntries() (entries []entry) {
	for _, fact := range ins.rule.facts {
		for _, rule := range fact.Rules {
			if !slices.ContainsFunc(entries, func(e entry) bool { return e.contains(rule) }) {
				entries = append(entries, entry{rule, ins.source.findEntry(rule)})
			}
		}
	}
	getOffset := func(e entry) int {
		if e.node == nil {
			return len(ins.source.file.Text)
		}
		return e.node.KeySpan.From
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return getOffset(a) - getOffset(b) })
	return entries
}

// resolvePosition returns the number of entries that precede a rule at position, which must be
// chosen.
func (ins *RuleInsertion) resolvePosition(position Position) (int, error) {
	index := slices.IndexFunc(ins.entries, func(e entry) bool { return e.firstRule.Name == position.RuleName })
	switch {
	case position.Placement == First:
		return 0, nil
	case position.Placement == Last:
		return len(ins.entries), nil
	case index < 0:
		return 0, newError(&catalog.TeachUnknownRule, position.RuleName)
	case position.Placement == After:
		return index + 1, nil
	}
	return index, nil
}

// moveTo reloads the base with the new rule after the first index entries. It fails if the layout
// of the files puts the rule on the wrong side of an entry that it conflicts with.
func (ins *RuleInsertion) moveTo(index int) error {
	if index < len(ins.entries) && ins.entries[index].node != nil {
		if err := ins.loadWithRule(ins.entries[index].node); err != nil {
			return err
		}
	}
	for _, conflict := range ins.Conflicts {
		mustFollow := conflict.entryIndex < index
		switch {
		case !conflict.dependsOnOrder() || mustFollow == ins.isPrecededBy(conflict):
		case mustFollow:
			return newError(&catalog.TeachCannotFollow, conflict.RuleName)
		default:
			return newError(&catalog.TeachCannotInsert, conflict.RuleName)
		}
	}
	return nil
}

// A PositionOption is a selectable position, with its effect on the conflicting rules.
type PositionOption struct {
	Position Position
	Label    string
	Effects  []string
}

// HasPositions reports whether there are other rules among which the new one can be moved.
func (ins *RuleInsertion) HasPositions() bool { return len(ins.entries) > 0 }

// ListPositions returns each position that the main file allows, from first to last.
func (ins *RuleInsertion) ListPositions(printer i18n.Printer) []PositionOption {
	options := []PositionOption{{Position: Position{Placement: First}, Label: printer.Sprintf(catalog.TeachPositionFirst)}}
	for i, e := range ins.entries {
		if e.node == nil {
			break
		}
		label := catalog.TeachPositionAfter
		if i == len(ins.entries)-1 {
			label = catalog.TeachPositionLast
		}
		options = append(options, PositionOption{Position: Position{After, e.firstRule.Name}, Label: printer.Sprintf(label, printer.Quote(e.firstRule.Name))})
	}
	for i := range options {
		options[i].Effects = ins.summarizeConflicts(printer, i)
	}
	return options
}
