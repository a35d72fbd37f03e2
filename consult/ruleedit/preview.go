package ruleedit

import (
	"context"
	"slices"
	"strconv"

	"idss/consult/cases"
	"idss/consult/diff"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/value"
)

// A Preview lists the results that a RuleInsertion would change.
type Preview struct {
	*RuleInsertion
	// Tests and Cases hold only the tests and saved cases that change. SavedCount counts all of
	// the base's saved cases.
	Tests, Cases []Change
	SavedCount   int
	// Current is the change to the current session, or nil if there is no session.
	Current *Change
}

// A Change describes how the result of one test or case differs with the new rule.
type Change struct {
	Name        string
	Differences []cases.GoalDifference
	// StartsFailing and StartsPassing are set for a test whose verdict changes.
	StartsFailing, StartsPassing bool
	// Err is set if a saved case could not be read.
	Err error
}

// ComputePreview evaluates the base's tests, the cases in store and the session current, with
// and without the rule. store and current may be nil.
func (ins *RuleInsertion) ComputePreview(ctx context.Context, store *cases.Store, current *session.Session) (*Preview, error) {
	p := &Preview{RuleInsertion: ins}
	for i, test := range ins.Before.Base.Tests {
		before, failuresBefore, err := session.RunTest(ctx, ins.Before, test)
		if err != nil {
			return nil, err
		}
		after, failuresAfter, err := session.RunTest(ctx, ins.After, ins.After.Base.Tests[i])
		if err != nil {
			return nil, err
		}
		passedBefore, passesAfter := len(failuresBefore)+len(before.ListStaleErrors()) == 0, len(failuresAfter)+len(after.ListStaleErrors()) == 0
		change := Change{Name: test.Name, Differences: ins.compareSessions(ctx, before, after), StartsFailing: passedBefore && !passesAfter, StartsPassing: passesAfter && !passedBefore}
		if change.Differences != nil || passedBefore != passesAfter {
			p.Tests = append(p.Tests, change)
		}
	}
	if current != nil {
		after, _ := cases.Migrate(current, ins.After)
		p.Current = &Change{Differences: ins.compareSessions(ctx, current, after)}
	}
	if store != nil {
		p.compareSavedCases(ctx, store)
	}
	return p, ctx.Err()
}

// compareSavedCases fills p.Cases and p.SavedCount from the base's cases in store.
func (p *Preview) compareSavedCases(ctx context.Context, store *cases.Store) {
	names, err := diff.ListCases(store, p.Before.Base)
	if err != nil {
		p.Cases = []Change{{Name: store.Path(), Err: err}}
	}
	p.SavedCount = len(names)
	for migrated := range diff.MigrateCases(ctx, store, names, [2]*infer.Program{p.Before, p.After}) {
		change := Change{Name: migrated.Name, Err: migrated.Err}
		if change.Err == nil {
			change.Differences = p.compareSessions(ctx, migrated.Sessions[diff.Old], migrated.Sessions[diff.New])
		}
		if change.Err != nil || change.Differences != nil {
			p.Cases = append(p.Cases, change)
		}
	}
}

// compareSessions returns the differences in the goals and in the facts that the rule
// concludes. It sets the goals of both sessions.
func (ins *RuleInsertion) compareSessions(ctx context.Context, before, after *session.Session) []cases.GoalDifference {
	var names []string
	for _, fact := range slices.Concat(before.Goals, ins.rule.facts) {
		names = append(names, fact.Name)
	}
	for _, sess := range []*session.Session{before, after} {
		diff.RunJobsSilently(ctx, sess)
		_ = sess.SetGoals(names) // cannot fail, because adding a rule removes no fact
	}
	return diff.FindChangedGoals([2]*session.Session{before, after})
}

// FormatLocation returns a message with the file and line where Text will be inserted.
func (ins *RuleInsertion) FormatLocation(printer i18n.Printer) string {
	return printer.Sprintf(catalog.TeachLocation, value.SanitizeLine(ins.Path), strconv.Itoa(ins.Line))
}

// FormatConfirmation returns the message to show after Write succeeds.
func (ins *RuleInsertion) FormatConfirmation(printer i18n.Printer) string {
	return printer.Sprintf(catalog.TeachWritten, value.SanitizeLine(ins.Path), strconv.Itoa(ins.Line))
}

// FormatNotes describes how the rule interacts with existing rules, and whether Write will
// copy the base.
func (ins *RuleInsertion) FormatNotes(printer i18n.Printer) (notes []string) {
	notes = ins.formatConflicts(printer)
	for _, fact := range ins.rule.facts {
		if fact.HitPolicy == kb.HitUnique && slices.ContainsFunc(ins.Conflicts, func(c Conflict) bool { return c.fact == fact }) {
			notes = append(notes, printer.Sprintf(catalog.TeachOverlaps, printer.Quote(fact.GetTitle(printer.Lang))))
		} else if fact.HitPolicy > kb.HitUnique {
			notes = append(notes, printer.Sprintf(catalog.TeachCumulative, printer.Quote(fact.GetTitle(printer.Lang))))
		}
	}
	if ins.NeedsCopy() {
		notes = append(notes, printer.Sprintf(catalog.TeachCopies, value.SanitizeLine(ins.Path)))
	}
	return notes
}

// A PreviewLine is one line of a formatted Preview. Depth is its indentation level.
type PreviewLine struct {
	Text      string
	Depth     int
	IsWarning bool
}

// FormatLines lists the changes to the current session, the tests and the saved cases.
func (p *Preview) FormatLines(printer i18n.Printer) (lines []PreviewLine) {
	if p.Current != nil {
		lines = append([]PreviewLine{{Text: printer.Sprintf(catalog.TeachThisCase)}}, p.Current.formatDifferences(printer, 1)...)
		if p.Current.Differences == nil {
			lines = append(lines, PreviewLine{Text: printer.Sprintf(catalog.TeachNoChange), Depth: 1})
		}
	}
	list := func(heading catalog.Message, changes []Change, total int) {
		lines = append(lines, PreviewLine{Text: printer.Sprintf(heading, printer.FormatInt(len(changes)), printer.FormatInt(total))})
		for _, change := range changes {
			lines = append(append(lines, PreviewLine{change.formatTitle(printer), 1, change.StartsFailing || change.Err != nil}), change.formatDifferences(printer, 2)...)
		}
	}
	list(catalog.TeachTests, p.Tests, len(p.Before.Base.Tests))
	list(catalog.TeachCases, p.Cases, p.SavedCount)
	return lines
}

func (change Change) formatTitle(printer i18n.Printer) string {
	switch name := value.SanitizeLine(change.Name); {
	case change.Err != nil:
		return printer.FormatField(name, printer.Sprintf(catalog.TeachPreviewFailed, printer.FormatError(change.Err)))
	case change.StartsFailing:
		return printer.FormatField(name, printer.Sprintf(catalog.TeachWouldFail))
	case change.StartsPassing:
		return printer.FormatField(name, printer.Sprintf(catalog.TeachWouldPass))
	default:
		return name
	}
}

func (change Change) formatDifferences(printer i18n.Printer, depth int) (lines []PreviewLine) {
	for _, d := range change.Differences {
		lines = append(lines, PreviewLine{Text: d.Format(printer), Depth: depth})
	}
	return lines
}
