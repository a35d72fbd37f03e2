package session

import (
	"iter"
	"slices"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// RunQuery runs the jobs that query depends on, and returns the matching rows in derivation order.
// If the rows cannot be determined, rows is nil and blocker is the evaluation error or symbolic
// value that prevents it.
func RunQuery(sess *Session, query *kb.Query) (rows iter.Seq[infer.Row], blocker value.Value) {
	evalInputs := func() []value.Value {
		values := []value.Value{sess.Eval.EvalRelationModel(query.Relation)}
		for _, node := range query.Values {
			values = append(values, sess.Eval.Settle(func() value.Value { return sess.Eval.Root.EvalFormula(node) }))
		}
		return values
	}
	sess.ResolveJobs(func() value.Value { return value.UnknownIfAnySymbolic(evalInputs()...) })
	values := evalInputs()
	if i := slices.IndexFunc(values, value.Value.IsError); i >= 0 {
		return nil, values[i]
	}
	if status := value.UnknownIfAnySymbolic(values...); status.IsSymbolic() {
		return nil, status
	}
	return func(yield func(infer.Row) bool) {
		if slices.ContainsFunc(values, value.Value.IsNA) {
			return
		}
		for number := range query.SelectRows(query.Relation.GetTable(values[0]), values[1:]) {
			if !yield(infer.Row{Eval: sess.Eval, Relation: query.Relation, Index: number}) {
				return
			}
		}
	}, blocker
}

// FindQueryAssumptions returns the assumptions behind the rows that RunQuery has returned for
// query.
func FindQueryAssumptions(sess *Session, query *kb.Query) Assumptions {
	facts := []*kb.Fact{query.Relation.Fact}
	facts = append(facts, kb.TransitiveDependencies(query.Values, func(*kb.Fact) bool { return true })...)
	return AssumptionsOf(sess, facts)
}

// RowToJSON converts the values of row for WriteJSON.
func RowToJSON(row infer.Row) []any {
	cells := make([]any, len(row.Relation.Columns))
	for i, v := range row.Values() {
		cells[i] = ValueToJSON(row.Eval, &row.Relation.Columns[i].FormatSpec, v)
	}
	return cells
}
