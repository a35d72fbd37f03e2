package batch

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"idss/consult/datafile"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/columns"
	"idss/kb/data"
	"idss/kb/infer"
	"idss/kb/value"
)

// A Status is the outcome of one row.
type Status uint8

// The statuses.
const (
	Decided Status = iota
	Undetermined
	Invalid
)

var statusNames = [...][]byte{[]byte("decided"), []byte("undetermined"), []byte("invalid")}

// A scorer is the state of one worker. Its buffers are reused for each row.
type scorer struct {
	*Batch
	workerSession      *session.Session
	sess               *session.Session // workerSession, a clone with this row's job results, or nil until getSession
	group              rowGroup
	probeEval          *infer.Eval
	row                []value.Value // the answers of the current row
	probeRow           []value.Value
	unknownInputs      []*input
	goals              []goalState
	cells              []data.Cell // the goals, the status, the note, the reason and its codes
	unknownNotes       map[*kb.Fact]string
	status             Status             // of the current row
	isSkipped          bool               // the current row is a total or a note
	converter          *columns.Converter // nil until a row is written
	summary            *Summary
	totals             *columns.Totals        // of the current chunk
	waitForPriorTotals func() *columns.Totals // returns those of the preceding chunks, or nil if the batch has ended

	assumptionCache assumptionCache
	baseline        *session.Session // without the overrides; nil until one is needed
}

// A goalState is the state of one goal in the current row.
type goalState struct {
	fact             *kb.Fact
	value            value.Value // zero if it varies
	firstProbeValue  value.Value
	dependsOnUnknown bool // depends on one of the row's unknown inputs
	varies           bool
}

func (b *Batch) newScorer() *scorer {
	s := &scorer{Batch: b, workerSession: b.shared.Clone(), cells: make([]data.Cell, len(b.ListOutputColumns()))}
	s.probeEval = b.shared.Clone().Eval
	if b.vectorProgram != nil {
		s.group.vectorEval = b.vectorProgram.NewEval()
	}
	s.unknownNotes = map[*kb.Fact]string{}
	s.totals = b.layout.NewTotals()
	for _, fact := range b.shared.Goals {
		s.goals = append(s.goals, goalState{fact: fact})
	}
	return s
}

// scoreRow fills s.cells for row, which is at rowIndex in the current group. It returns only errors
// that must end the batch.
func (s *scorer) scoreRow(row *data.Row, rowIndex int) error {
	s.row = s.group.answers[rowIndex]
	s.sess = nil
	s.isSkipped = false
	mayBeTotal := s.totals.IsCandidate(row)
	if mayBeTotal && s.isTotalRow(row) {
		s.skipRow(row, catalog.BatchTotal)
		return nil
	}
	if mayBeTotal && s.layout.HasPlainTotalLabel(row) {
		s.skipRow(row, catalog.BatchWrongTotal)
		return nil
	}
	if s.layout.IsNoteOutsideColumns(row) { // defaults and if_blank could otherwise decide it
		s.skipRow(row, catalog.BatchNote)
		return nil
	}
	err := s.group.readErrors[rowIndex]
	s.totals.Add(row, s.row, err == nil)
	if err == nil && !s.takeVectorGoals(rowIndex) {
		err = s.evaluateGoals(row)
	}
	switch {
	case err == nil:
		s.fillResultCells(row, mayBeTotal && s.layout.IsLabeledTotal(row))
	case errors.Is(err, context.Canceled), data.IsConnectionError(err):
		return err
	case s.layout.IsNote(row):
		s.skipRow(row, catalog.BatchNote)
	default:
		s.rejectRow(row, err)
	}
	return nil
}

// isTotalRow reports whether row totals the preceding rows, and blocks until those are
// written. A row whose first cell is an empty answer is not a total.
func (s *scorer) isTotalRow(row *data.Row) bool {
	if len(s.layout.Columns) == 0 || s.layout.StartsWithMissingAnswer(row) {
		return false
	}
	priorTotals := s.waitForPriorTotals()
	if priorTotals == nil {
		return false
	}
	priorTotals.Merge(s.totals)
	return priorTotals.ConsumeTotal(row)
}

// fillResultCells fills s.cells from the evaluated goals and updates the summary. If
// isLabeledTotal is true, the note says that row is labeled as a total but does not add up.
func (s *scorer) fillResultCells(row *data.Row, isLabeledTotal bool) {
	status := Decided
	for i := range s.goals {
		goal := &s.goals[i]
		if !s.omitsGoalCells {
			s.cells[i] = s.formatGoalCell(s.cells[i].Text, goal)
		}
		if !goal.value.IsConcrete() && !goal.value.IsNA() || goal.fact.Type.IsUndecided(goal.value) {
			status = Undetermined
		}
	}
	if status == Undetermined && s.layout.IsNote(row) {
		s.skipRow(row, catalog.BatchNote)
		return
	}
	for i := range s.goals {
		s.summary.Conclusions[i].add(s.goals[i].value)
	}
	var note, reasonText string
	if isLabeledTotal {
		note = s.Printer.Sprintf(catalog.BatchNoTotal)
	} else if status == Undetermined {
		note = s.explainUndecided()
	}
	if note != "" {
		s.summary.recordFailure(failureKey{text: note}, note, row.Line)
	}
	if s.assumptions.flaggable != nil {
		note = s.appendUnfamiliarAnswers(note, row.Line)
	}
	if s.assumptions.sharedNotes != nil || s.assumptions.defaultable != nil {
		note = s.appendAssumptions(note)
	}
	if s.IncludeReason && s.goals[0].value.IsConcrete() {
		reasonText = s.formatReason()
	}
	s.fillStatusCells(status, note, reasonText)
}

// fillStatusCells fills the cells after the goals, and counts status in the summary.
func (s *scorer) fillStatusCells(status Status, note, reasonText string) {
	s.status = status
	s.summary.Statuses[status]++
	tail := s.cells[len(s.goals):]
	tail[0] = data.Cell{Kind: data.Text, Text: statusNames[status]}
	setCellText(&tail[1], note)
	if s.IncludeReason {
		setCellText(&tail[2], reasonText)
	}
	if s.hasReasonCodes {
		setCellText(&tail[len(tail)-1], s.formatReasonCodes())
	}
}

// setCellText sets cell to text, reusing its buffer.
func setCellText(cell *data.Cell, text string) {
	cell.Kind = data.Text
	cell.Text = append(cell.Text[:0], text...)
	if text == "" {
		cell.Kind = data.Empty
	}
}

// getSession returns a session that holds the answers of the current row.
func (s *scorer) getSession() *session.Session {
	if s.sess != nil {
		return s.sess
	}
	s.sess = s.workerSession
	if s.assumptions.defaultable != nil && !s.assumptions.reusesLists {
		s.sess.Restore(s.row, s.sess.Overrides()) // an incremental reset would count an earlier row's reads as this row's
	} else {
		s.sess.RestoreIncremental(s.row)
	}
	return s.sess
}

// evaluateGoals sets the value of each goal for row, or returns the error that makes row
// invalid.
func (s *scorer) evaluateGoals(row *data.Row) error {
	if stale := s.getSession().ListStaleErrors(); len(stale) > 0 {
		if i := slices.IndexFunc(s.layout.Columns, func(c columns.Column) bool { return c.Path() == stale[0].Path }); i >= 0 {
			return s.layout.NewCellError(row, &s.layout.Columns[i], stale[0])
		}
		return stale[0]
	}
	for i := range s.goals {
		s.goals[i].value = value.Value{}
		s.goals[i].varies = false
	}
	if s.findUnknownInputs() {
		s.probeGoals()
	}
	isUnresolved := false
	for i := range s.goals {
		goal := &s.goals[i]
		if goal.value.IsZero() && !goal.varies {
			goal.value = s.evaluateGoal(goal.fact)
		}
		isUnresolved = isUnresolved || goal.value.IsSymbolic() || goal.value.IsError()
	}
	if !isUnresolved || !s.hasJobs {
		return nil
	}
	s.sess = s.workerSession.Clone() // so that job results do not accumulate across rows
	for i, goal := range s.sess.Outcome().Goals {
		s.goals[i].value = goal.Verdict.Value
	}
	return s.sess.Err()
}

// evaluateGoal returns the value of fact. It runs the slower exact analysis only if the value
// is symbolic or not a scalar.
func (s *scorer) evaluateGoal(fact *kb.Fact) value.Value {
	ref := infer.Ref{Record: s.sess.Eval.Root, Fact: fact}
	if v := ref.Value(); !v.IsSymbolic() && fact.Type.Kind < value.List {
		return v
	}
	return ref.DecidedValue()
}

// formatGoalCell returns the cell for goal's value, reusing buffer for its text.
func (s *scorer) formatGoalCell(buffer []byte, goal *goalState) data.Cell {
	fact := goal.fact
	if fact.Type.Kind < value.List || !goal.value.IsConcrete() || !s.ListsAsJSON && !fact.Type.IsNested() && fact.RecordFrame() == nil && fact.HypothesisType == nil {
		return datafile.ToCell(buffer, fact.Type, goal.value)
	}
	text, _ := json.Marshal(session.ValueToJSON(s.sess.Eval, &fact.FormatSpec, goal.value)) // encoding these values cannot fail
	return data.Cell{Kind: data.JSON, Text: text}
}
