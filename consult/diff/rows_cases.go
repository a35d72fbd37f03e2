package diff

import (
	"context"
	"errors"
	"maps"
	"slices"

	"idss/consult/cases"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/data"
	"idss/kb/infer"
	"idss/kb/value"
)

// FindChangedGoals returns the goals that sessions share and that a [CaseComparison] counts as changed. It
// makes the shared goals those of both sessions.
func FindChangedGoals(sessions [2]*session.Session) (differences []cases.GoalDifference) {
	goals := findSharedGoals(sessions)
	for version, sess := range sessions {
		selectGoals(sess, goals, version)
	}
	transitions := make([]transition, len(goals))
	compareGoals(goals, [2]scoredRow{scoredCase{sess: sessions[Old]}, scoredCase{sess: sessions[New]}}, transitions)
	for i, t := range transitions {
		if t.kind.isChange() {
			before, after := sessions[Old].Outcome().Goals[i], sessions[New].Outcome().Goals[i]
			differences = append(differences, cases.GoalDifference{Name: after.Fact.Name, Before: before, After: after})
		}
	}
	return differences
}

// A CaseComparison compares the saved cases of two versions of a base.
type CaseComparison struct {
	report   *RowReport
	store    *cases.Store
	programs [2]*infer.Program
	// omittedCounts holds, by version and by the text of its warning, the number of cases with an input that
	// the version does not have or ask.
	omittedCounts [2]map[string]int
}

// NewCaseComparison prepares to compare the goals that sessions share, in the cases of store that were
// saved from either of their bases.
func NewCaseComparison(sessions [2]*session.Session, store *cases.Store, options RowOptions) (*CaseComparison, error) {
	report, err := newRowReport(sessions, options)
	if err != nil {
		return nil, err
	}
	report.comparesCases = true
	if options.SumName != "" {
		report.summand, err = findFactSummand(options.Printer, report.bases, options.SumName)
		if err == nil && report.summand == nil {
			err = errors.New(options.Printer.Sprintf(catalog.DiffSumUnknownFact, options.Printer.Quote(options.SumName)))
		}
	}
	programs := [2]*infer.Program{sessions[Old].Eval.Program, sessions[New].Eval.Program}
	return &CaseComparison{report: report, store: store, programs: programs, omittedCounts: [2]map[string]int{{}, {}}}, err
}

// NewOutput returns the layout of the file of changed cases.
func (c *CaseComparison) NewOutput() *Output {
	return newOutput(c.report, &data.Table{Header: []string{caseNameColumn}})
}

// Run decides every case with both versions. It writes the cases that change to output, unless that is nil.
func (c *CaseComparison) Run(ctx context.Context, output *Output) (*RowReport, error) {
	names, err := ListCases(c.store, c.report.bases[:]...)
	if err != nil {
		return nil, err
	}
	collector := newRowCollector(c.report, output)
	for migrated := range MigrateCases(ctx, c.store, names, c.programs) {
		c.compareCase(ctx, collector, migrated)
		if err := collector.flushRows(); err != nil {
			return nil, err
		}
	}
	for version, counts := range c.omittedCounts {
		for _, text := range slices.Sorted(maps.Keys(counts)) {
			c.report.warnings = appendVersionNote(c.report.warnings, version, text, counts[text])
		}
	}
	return c.report, ctx.Err()
}

func (c *CaseComparison) compareCase(ctx context.Context, collector *rowCollector, migrated MigratedCase) {
	results := [2]scoredCase{c.scoreCase(ctx, migrated, Old), c.scoreCase(ctx, migrated, New)}
	scored := [2]scoredRow{results[Old], results[New]}
	for version, result := range results {
		if result.note != "" {
			note := c.report.Printer.FormatField(value.SanitizeLine(migrated.Name), result.note)
			c.report.failures = appendVersionNote(c.report.failures, version, note, 0)
		}
	}
	if !collector.compareRow(scored, collector.readSummand(nil, scored)) {
		return
	}
	if collector.output != nil {
		collector.writeRow(newNameRow(migrated.Name), scored)
	}
	change := rowChange{label: migrated.Name, goals: collector.describeChanges(scored)}
	for version, result := range results {
		if result.sess != nil {
			change.openSessions[version] = result.sess.Clone
			change.tags = i18n.FormatInEachLanguage(result.sess.Assumptions().FormatTags)
		}
	}
	collector.changes = append(collector.changes, change)
}

// newNameRow returns a row whose only cell is name, typed as text so that a spreadsheet does not interpret it.
func newNameRow(name string) *data.Row {
	row := &data.Row{}
	row.CopyFrom(&data.Row{Cells: []string{name}})
	row.SetCell(0, data.TypedText{Kind: data.Text, Text: name})
	return row
}

// A scoredCase is the scoredRow of a saved case.
type scoredCase struct {
	sess *session.Session
	note string
}

func (s scoredCase) IsValid() bool { return s.sess != nil }

func (s scoredCase) GetSession() *session.Session { return s.sess }
func (s scoredCase) GetNote() string              { return s.note }

func (s scoredCase) GetValue(goalIndex int) value.Value {
	return s.sess.Outcome().Goals[goalIndex].Verdict.Value
}

// scoreCase evaluates migrated in version. The case is invalid there if it has an input that the version
// asks for and rejects, or if a job fails.
func (c *CaseComparison) scoreCase(ctx context.Context, migrated MigratedCase, version int) scoredCase {
	printer, sess := c.report.Printer, migrated.Sessions[version]
	if migrated.Err != nil {
		return scoredCase{note: printer.FormatError(migrated.Err)}
	}
	for _, dropped := range migrated.dropped[version] {
		if !errors.Is(dropped.Err, kb.ErrUnknownFact) && !errors.Is(dropped.Err, kb.ErrNotQuestion) {
			return scoredCase{note: printer.FormatField(value.SanitizeLine(dropped.Path), dropped.FormatReason(printer))}
		}
		c.omittedCounts[version][printer.Sprintf(catalog.DiffInputOmitted, dropped.Path, dropped.FormatReason(printer))]++
	}
	if staleErrors := sess.ListStaleErrors(); len(staleErrors) > 0 {
		return scoredCase{note: printer.FormatError(staleErrors[0])}
	}
	selectGoals(sess, c.report.goals, version)
	outcome, err := sess.ComputeOutcome(ctx)
	if err == nil {
		err = sess.Err()
	}
	if err != nil {
		return scoredCase{note: printer.FormatError(err)}
	}
	return scoredCase{sess, explainUndetermined(printer, outcome)}
}

// explainUndetermined says why the first undetermined goal of outcome is so, or returns "" if there is none.
func explainUndetermined(printer i18n.Printer, outcome *session.Outcome) string {
	for _, goal := range outcome.Goals {
		switch goalValue := goal.Verdict.Value; {
		case goalValue.IsNA() || goalValue.IsConcrete() && !goal.Fact.Type.IsUndecided(goalValue):
		case goalValue.IsSymbolic() && len(outcome.ListMissing()) > 0:
			return printer.Sprintf(catalog.DiffCaseNeedsAnswers, printer.FormatLabels(outcome.ListMissing()))
		default:
			return printer.FormatField(printer.FormatLabel(goal.Ref), printer.FormatFactVerdict(goal.Ref, goal.Verdict))
		}
	}
	return ""
}
