package batch

import (
	"slices"

	"idss/kb/columns"
	"idss/kb/data"
	"idss/kb/infer"
	"idss/kb/value"
)

// Rows are read and evaluated in groups, by the vectorized evaluator where the base allows it. A
// row that it can't decide, such as one with an unknown answer, is then evaluated by the session.

// maxBypassedGroups is how many groups skip the vectorized evaluator after it has failed on most
// rows of one.
const maxBypassedGroups = 16

// compileVectorized returns the goals of b for vectorized evaluation, or nil if each row needs a session.
func (b *Batch) compileVectorized() *infer.VectorProgram {
	if b.IncludeReason || b.hasReasonCodes {
		return nil
	}
	return b.shared.CompileVectorized()
}

// getGroupSize returns the number of rows that b evaluates together.
func (b *Batch) getGroupSize() int {
	if b.vectorProgram == nil {
		return 1
	}
	return infer.VectorSize
}

// A rowGroup holds what a scorer has read from consecutive rows.
type rowGroup struct {
	answers    [][]value.Value // by row, and then by slot
	readErrors []error         // by row
	vectorEval *infer.VectorEval
	// isEvaluated is true if vectorEval holds the goals of these rows.
	isEvaluated bool
	// fallbackCount counts the rows that vectorEval has not decided.
	fallbackCount, groupsToBypass int
}

// readGroup parses rows, and evaluates them together if it can.
func (s *scorer) readGroup(rows []data.Row) {
	g := &s.group
	if 2*g.fallbackCount > len(g.readErrors) {
		g.groupsToBypass = maxBypassedGroups
	}
	g.fallbackCount = 0
	for len(g.answers) < len(rows) {
		g.answers = append(g.answers, columns.CloneAnswers(s.shared.Base.Root, s.answers))
	}
	g.readErrors = slices.Grow(g.readErrors[:0], len(rows))[:len(rows)]
	s.layout.ReadRows(rows, g.answers, g.readErrors)
	g.isEvaluated = g.vectorEval != nil && g.groupsToBypass == 0
	if g.isEvaluated {
		g.vectorEval.Evaluate(g.answers[:len(rows)])
	}
	g.groupsToBypass = max(0, g.groupsToBypass-1)
}

// takeVectorGoals sets the goals of s to those of the group's row at rowIndex, and reports whether
// the vectorized evaluator has decided them all.
func (s *scorer) takeVectorGoals(rowIndex int) bool {
	g := &s.group
	if !g.isEvaluated {
		return false
	}
	if !g.vectorEval.IsDecided(rowIndex) {
		g.fallbackCount++
		return false
	}
	for i := range s.goals {
		s.goals[i].value = g.vectorEval.GetGoal(i, rowIndex)
	}
	return true
}
