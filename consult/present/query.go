package present

import (
	"context"
	"iter"

	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/value"
)

// A QueryResult holds the rows of a relation that match a query. It produces them on demand,
// as there may be millions, and is valid until its session changes.
type QueryResult struct {
	Relation    *kb.Relation
	Assumptions session.Assumptions

	rows iter.Seq[infer.Row]
}

// An UndecidedQueryError reports that a query's rows depend on missing answers, or on a
// formula that failed.
type UndecidedQueryError struct {
	// Missing holds the paths of the unanswered questions.
	Missing []string
	// Reason is a sentence in the language that was passed to RunQuery.
	Reason string
}

func (e *UndecidedQueryError) Error() string { return e.Reason }

// RunQuery returns the rows of sess that match atom, such as "backs(?a, ?b)". If they are not
// known, the error is that of ctx, a failed job's or an [*UndecidedQueryError].
func RunQuery(ctx context.Context, printer i18n.Printer, sess *session.Session, atom string) (*QueryResult, error) {
	query, err := sess.Base.ParseQuery(atom)
	if err != nil {
		return nil, err
	}
	var rows iter.Seq[infer.Row]
	var blocker value.Value
	if err := sess.RunWithContext(ctx, func() { rows, blocker = session.RunQuery(sess, query) }); err != nil {
		return nil, err
	}
	if rows != nil {
		return &QueryResult{query.Relation, session.FindQueryAssumptions(sess, query), rows}, nil
	}
	if err := session.FindJobError(sess.Eval, blocker); err != nil {
		return nil, err
	}
	missing := infer.ListPaths(sess.Eval.FindUnknownRefs(blocker))
	title := query.Relation.Fact.GetTitle(printer.Lang)
	reason := printer.SprintfSpaced(catalog.RowsDependOn, title, printer.JoinAnd(missing))
	if blocker.IsError() {
		reason = printer.SprintfSpaced(catalog.HasFailed, title, printer.FormatEvalError(sess.Eval, blocker))
	}
	return nil, &UndecidedQueryError{missing, reason}
}

// CountRows returns the number of matching rows.
func (r *QueryResult) CountRows() (rowCount int) {
	for range r.rows {
		rowCount++
	}
	return rowCount
}

// Rows yields the values of each row, in the order of Relation.Columns.
func (r *QueryResult) Rows() iter.Seq[[]value.Value] {
	return func(yield func([]value.Value) bool) {
		for row := range r.rows {
			if !yield(row.Values()) {
				return
			}
		}
	}
}

// BuildRowsJSON returns the values of every row, converted for [session.WriteJSON].
func (r *QueryResult) BuildRowsJSON() [][]any {
	rows := [][]any{}
	for row := range r.rows {
		rows = append(rows, session.RowToJSON(row))
	}
	return rows
}

// BuildProofs returns the expanded proofs of the first [explain.MaxChildren] rows, and whether
// there are more rows.
func (r *QueryResult) BuildProofs(printer i18n.Printer) (proofs []*explain.Node, isTruncated bool) {
	proofs = []*explain.Node{}
	for row := range r.rows {
		if len(proofs) == explain.MaxChildren {
			isTruncated = true
			break
		}
		proofs = append(proofs, explain.ExplainRow(printer, row))
	}
	explain.ExpandTrees(printer, proofs)
	return proofs, isTruncated
}
