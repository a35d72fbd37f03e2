package batch

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/columns"
	"idss/kb/data"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// Options control the output for each row.
type Options struct {
	Printer i18n.Printer
	// IncludeReason adds a column with the reason of the rule that decided the first goal.
	IncludeReason bool
	// ListsAsJSON writes a list as JSON, and not as text with semicolons.
	ListsAsJSON bool
}

// A Batch is a table that has been matched to a base.
type Batch struct {
	Options
	// MissingColumns holds the questions that the goals may need, and that have no column.
	MissingColumns []columns.Question
	// IgnoredColumns holds the columns of facts that are not asked, or that have one answer for
	// all rows.
	IgnoredColumns []columns.Column
	// Computed holds the headers that name a derived fact on which a goal depends.
	Computed []string
	// SharedAssumptions holds the samples and the overrides that apply to every row.
	SharedAssumptions session.Assumptions

	writtenCount   atomic.Int64
	table          *data.Table
	layout         *columns.Layout
	shared         *session.Session // has the answers that apply to all rows
	answers        []value.Value    // those answers, by slot
	relevantPaths  map[string]bool  // cache for isRelevant
	hasJobs        bool
	hasReasonCodes bool // the rules of the first goal do
	inputs         []input
	vectorProgram  *infer.VectorProgram // nil if each row needs a session

	assumptions assumptionPlan
	// omitsGoalCells is true if the caller reads the goals' values, so that they need no formatting.
	omitsGoalCells bool
}

// NewHeaderMatcher returns a predicate for data.Options that recognizes the column headers of
// base.
func NewHeaderMatcher(base *kb.Base) func(header string) bool {
	return columns.FactFinder(base.Root.MatchFact).IsKnownHeader
}

// NewReadOptions returns the options for opening the input of a batch of sess, given the user's.
// Every sheet that has the columns which the goals need fits, whatever else it has.
func NewReadOptions(sess *session.Session, fileOptions kb.FileOptions) data.Options {
	find := columns.FactFinder(sess.Base.Root.MatchFact)
	dependencies := kb.ListDirectDependencies(sess.Goals)
	answers := sess.Answers()
	isNeeded := func(fact *kb.Fact) bool {
		question := columns.Question{Fact: fact}
		return slices.Contains(dependencies, fact) && (fact.Frame != sess.Base.Root || question.GetAnswer(answers).IsZero())
	}
	return data.Options{IsKnown: find.IsKnownHeader, IsRequired: find.NewRequiredMatcher(isNeeded), FileOptions: fileOptions}
}

// listUnansweredQuestions returns the questions that the goals of sess may need, and that have no
// answer for all rows.
func listUnansweredQuestions(sess *session.Session) (questions []columns.Question) {
	dependencies := kb.ListDependencies(sess.Goals)
	for _, fact := range sess.Base.Root.Questions {
		question := columns.Question{Fact: fact}
		if fact.IsAsked && !fact.IsGeneratedList() && slices.Contains(dependencies, fact) && question.GetAnswer(sess.Answers()).IsZero() {
			questions = append(questions, question)
		}
	}
	return questions
}

// ListUnusedHeaders returns the headers that match no fact, if one of them may have been meant for a
// question that goes without a column.
func (b *Batch) ListUnusedHeaders() []string {
	if !b.table.HasOptionalKeys && b.MissingColumns == nil {
		return nil
	}
	return b.layout.Unmatched
}

// New matches table to the unattended session sess, whose answers apply to all rows. It runs
// the jobs that are the same for every row, and makes table omit the result columns of an
// earlier batch. The evaluation of rows also polls ctx, so Run must be given the same context.
func New(ctx context.Context, sess *session.Session, table *data.Table, options Options) (*Batch, error) {
	resultColumns := findResultColumns(sess, table.Header)
	if table.AcceptsLateKeys() {
		columns.FactFinder(sess.Base.Root.MatchFact).ReserveColumns(table, listUnansweredQuestions(sess))
	}
	if resultColumns != nil {
		table.OmitColumns(resultColumns)
	}
	return matchTable(ctx, sess, table, options, nil)
}

// matchTable is New for a table whose columns are final. otherBase is the other version in a Pair, or nil.
func matchTable(ctx context.Context, sess *session.Session, table *data.Table, options Options, otherBase *kb.Base) (*Batch, error) {
	layout, err := columns.MatchColumnsWithUnits(table, sess.Base.Root.MatchFact, sess.Eval.BindFactUnit)
	if err != nil {
		return nil, err
	}
	b := &Batch{Options: options, table: table, layout: layout, shared: sess.Clone(), answers: columns.CloneAnswers(sess.Base.Root, sess.Answers())}
	b.shared.Eval.SetContext(ctx)
	b.hasReasonCodes = len(sess.Goals) > 0 && sess.Goals[0].HasReasonCodes()
	layout.Columns = slices.DeleteFunc(layout.Columns, func(column columns.Column) bool {
		ignored := !b.needsAnswer(column.Question)
		if ignored {
			b.IgnoredColumns = append(b.IgnoredColumns, column)
		}
		return ignored
	})
	unknown := columns.CloneAnswers(sess.Base.Root, b.answers)
	for _, column := range layout.Columns {
		column.SetAnswer(unknown, value.DontKnow)
	}
	b.shared.Restore(unknown, sess.Overrides())
	dependencies := kb.ListDependencies(sess.Goals)
	if err := b.checkColumns(otherBase); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	if err := b.runSharedJobs(dependencies); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	for _, header := range table.Header {
		fact := sess.Base.Root.MatchFact(header)
		if fact != nil && !fact.IsQuestion() && slices.Contains(dependencies, fact) && !slices.Contains(sess.Goals[:1], fact) {
			b.Computed = append(b.Computed, header)
		}
	}
	b.allowMissingValues(dependencies)
	b.findInputs(kb.ListDirectDependencies(sess.Goals))
	b.planAssumptions(dependencies)
	b.vectorProgram = b.compileVectorized()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return b, nil
}

// needsAnswer reports whether question is asked and has no answer that applies to all rows.
func (b *Batch) needsAnswer(question columns.Question) bool {
	for i, record := range question.Parents {
		outer := columns.Question{Parents: question.Parents[:i], Fact: record}
		if !record.IsAsked || outer.GetAnswer(b.answers) == value.DontKnow {
			return false
		}
	}
	return question.Fact.IsAsked && !question.Fact.IsGeneratedList() && question.GetAnswer(b.answers).IsZero()
}

// checkColumns returns an error if the table lacks a question that every row may need. Any
// other question without a column takes its default, or else is unknown. So does one that
// otherBase, which may be nil, does not ask.
func (b *Batch) checkColumns(otherBase *kb.Base) error {
	dependencies := kb.ListDirectDependencies(b.shared.Goals)
	tested := findKnownOperands(dependencies)
	var check func(question columns.Question, optional bool)
	check = func(question columns.Question, optional bool) {
		fact, column := question.Fact, b.layout.FindColumn(question)
		optional = optional || fact.IsOptional() || tested[fact] || otherBase != nil && !isAskedBy(otherBase, question)
		switch {
		case !slices.Contains(dependencies, fact) || column != nil && len(column.Parents) == len(question.Parents):
		case fact.Type.Kind == value.Record && (column != nil || !optional && b.needsAnswer(question)):
			for _, field := range fact.RecordFrame().Questions {
				check(question.Field(field), optional)
			}
		case b.canDerive(question):
		case b.needsAnswer(question) && (fact.HasDefault() || fact.When != nil || b.isRelevant(question)):
			b.layout.RequireColumn(question, !optional)
			b.MissingColumns = append(b.MissingColumns, question)
			if !fact.HasDefault() && fact.RecordFrame() == nil {
				question.SetMissing(b.answers)
			}
		}
	}
	for _, fact := range b.shared.Base.Root.Questions {
		check(columns.Question{Fact: fact}, false)
	}
	return b.layout.CheckRequired()
}

// canDerive reports whether question has a Derive formula, and each of its operands has a column, an
// answer for all rows or another source.
func (b *Batch) canDerive(question columns.Question) bool {
	return question.Fact.Derive != nil && !slices.ContainsFunc(question.Fact.ListDeriveOperands(), func(fact *kb.Fact) bool {
		operand := columns.Question{Fact: fact}
		if fact.Frame == question.Fact.Frame {
			operand.Parents = question.Parents
		}
		return b.layout.FindColumn(operand) == nil && b.needsAnswer(operand) && !fact.IsOptional() && fact.Derive == nil
	})
}

// isRelevant reports whether question, or a field of it, can change a goal.
func (b *Batch) isRelevant(question columns.Question) bool {
	if b.relevantPaths == nil {
		b.relevantPaths = map[string]bool{}
		for _, ref := range b.shared.Outcome().ListMissing() {
			for ; ref.Record != nil; ref = (infer.Ref{Record: ref.Record.Owner, Fact: ref.Record.OwnerFact}) {
				b.relevantPaths[ref.Path()] = true
			}
		}
	}
	return b.relevantPaths[question.Path()]
}

// findKnownOperands returns the facts that a formula of dependencies tests with known(), for
// which a missing answer is meaningful.
func findKnownOperands(dependencies []*kb.Fact) map[*kb.Fact]bool {
	tested := map[*kb.Fact]bool{}
	for _, fact := range dependencies {
		for _, node := range fact.ListFormulas() {
			kb.WalkWithCallees(node, func(node *formula.Node) {
				if node.Kind == formula.Known {
					tested[kb.GetReferencedFact(node.Args[0])] = true
				}
			})
		}
	}
	return tested
}

// allowMissingValues lets a column contain markers such as NA, as training data may, if its
// fact is tested with known(), is a model's input, flags unfamiliar answers or is not among
// dependencies.
func (b *Batch) allowMissingValues(dependencies []*kb.Fact) {
	allowsMissing := findKnownOperands(dependencies)
	root := b.shared.Base.Root
	for _, fact := range root.Facts {
		if reader, ok := fact.Job.(kb.ColumnJob); ok {
			for _, name := range reader.ListInputNames() {
				allowsMissing[root.LookupFact(name)] = true
			}
		}
	}
	for i, column := range b.layout.Columns {
		b.layout.Columns[i].AllowsMissing = allowsMissing[column.Fact] || column.Fact.FlagsUnfamiliarAnswers() || !slices.Contains(dependencies, column.Fact)
	}
}

// runSharedJobs reads the files and runs the jobs that no row can affect, and returns the
// first error.
func (b *Batch) runSharedJobs(dependencies []*kb.Fact) error {
	sess := b.shared
	b.hasJobs = slices.ContainsFunc(dependencies, func(fact *kb.Fact) bool { return fact.Job != nil })
	if !b.hasJobs {
		return nil
	}
	if err := sess.Err(); err != nil {
		return err
	}
	for _, fact := range dependencies {
		if fact.Job == nil || fact.Frame != sess.Base.Root || !sess.Eval.Root.Ref(fact).WasRead() {
			continue
		}
		if err := session.FindJobError(sess.Eval, sess.Eval.Root.Ref(fact).Value()); err != nil {
			return err
		}
	}
	return nil
}
