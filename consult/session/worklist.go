package session

import (
	"cmp"
	"slices"

	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/value"
)

// ListWorklists returns the worklists whose conditions hold and whose rows are decided. They are
// valid until sess changes.
func ListWorklists(sess *Session) (worklists []Chart) {
	root := sess.Eval.Root
	for _, declared := range root.Frame.Charts {
		if !declared.IsWorklist || !root.EvalCondition(declared.When).IsTrue() {
			continue
		}
		if rows := root.EvalFormula(declared.Over); rows.IsList() {
			worklists = append(worklists, Chart{Chart: declared, record: root, items: rows.Items()})
		}
	}
	return worklists
}

// CountItems returns the length of the chart's list.
func (c Chart) CountItems() int { return len(c.items) }

// FormatWorklistName returns the title of a worklist, or its name if it has none.
func (c Chart) FormatWorklistName(printer i18n.Printer) string {
	return cmp.Or(printer.Interpolate(c.record, c.Title), value.SanitizeLine(c.Name))
}

// FormatRowName returns the first cell of the worklist's row at index.
func (c Chart) FormatRowName(printer i18n.Printer, index int) string {
	if record := c.getItemRecord(index); record != nil && c.X == nil {
		return printer.FormatRecordName(record)
	}
	if c.X == nil {
		return printer.FormatInt(index + 1)
	}
	return c.FormatCell(printer, c.X, index)
}

// FormatCell evaluates and formats series in the worklist's row at index.
func (c Chart) FormatCell(printer i18n.Printer, series *kb.Series, index int) string {
	return formatWorklistCell(printer, c.record.Eval(), kb.GetFormatSpec(series.Formula), c.evalForItem(series.Formula, index))
}

// formatWorklistCell formats v. Open records lack answers as a matter of course, so an undecided
// value and one that is not applicable are each a single character.
func formatWorklistCell(printer i18n.Printer, eval *infer.Eval, spec *value.FormatSpec, v value.Value) string {
	switch {
	case v.IsSymbolic():
		return "?"
	case v.IsNA():
		return "–"
	}
	return printer.FormatValueIn(eval, spec, v)
}

// GetWorkItem returns the record of the worklist's row at index. ok is false if that is undecided.
func (c Chart) GetWorkItem(index int) (item WorkItem, ok bool) {
	record := c.getItemRecord(index)
	if record == nil || len(record.Frame.Questions) == 0 {
		return WorkItem{}, false
	}
	return WorkItem{record.Ref(record.Frame.Questions[0]).Path()}, true
}

// FindRow returns the index of record in the worklist, or -1.
func (c Chart) FindRow(record *infer.Record) int { return slices.Index(c.items, record.Handle()) }

// A WorkItem identifies the record of a worklist's row. Unlike an infer.Record, it stays valid when
// the answers change.
type WorkItem struct {
	fieldPath string // the path of any field of the record
}

// FindRecord returns the record of item in sess, or nil if it does not exist.
func (item WorkItem) FindRecord(sess *Session) *infer.Record {
	field, notFound := sess.FindFact(item.fieldPath)
	if notFound != nil {
		return nil
	}
	return field.Record
}

// ListWorkQuestions returns the applicable questions of record that its user is expected to answer:
// those that have a question text, and those that lack a value.
func ListWorkQuestions(sess *Session, record *infer.Record) []infer.Ref {
	return slices.DeleteFunc(sess.ListFields(record), func(ref infer.Ref) bool {
		hasText := ref.Fact.Ask.In(value.English) != ""
		return ref.Fact.IsMoveList() || !isAsked(ref) || !hasText && ref.Value().IsConcrete()
	})
}

// ListManualProblems returns the manual problems of record that apply.
func ListManualProblems(sess *Session, record *infer.Record) []infer.Ref {
	return slices.DeleteFunc(sess.ListFields(record), func(ref infer.Ref) bool { return !ref.Fact.IsMoveList() })
}

// FindMoveBlocker returns the first question without a value on which a move's condition depends,
// given the status of that move in an infer.Position. Its Fact is nil if there is none.
func FindMoveBlocker(sess *Session, status value.Value) infer.Ref {
	questions := slices.DeleteFunc(sess.Eval.FindUnknownRefs(status), func(ref infer.Ref) bool { return !ref.Fact.IsQuestion() })
	if len(questions) == 0 {
		return infer.Ref{}
	}
	return slices.MinFunc(questions, compareQuestionOrder)
}

// A BlockedMove is a move of a worklist's record that waits for an answer.
type BlockedMove struct {
	Problem *kb.Fact // nil if there is no such move
	Move    value.Value
}

// FormatReason says that the move needs the answer.
func (m BlockedMove) FormatReason(printer i18n.Printer) string {
	return printer.Sprintf(catalog.WorklistPurpose, printer.FormatValue(&m.Problem.Search().MoveFormat, m.Move))
}

// FindBlockedMove returns the first move of question's record that is made from a worklist, and whose
// condition depends on the missing answer to question.
func FindBlockedMove(sess *Session, question infer.Ref) BlockedMove {
	for _, fact := range question.Record.Frame.Questions {
		if !fact.IsMoveList() || fact.IsAsked {
			continue
		}
		for index, status := range ReplayMoves(sess, question.Record.Ref(fact)).MoveStatuses {
			if slices.Contains(sess.Eval.FindUnknownRefs(status), question) {
				return BlockedMove{fact, value.Int(int64(index))}
			}
		}
	}
	return BlockedMove{}
}

// ApplyWorkMove appends move to the moves at path. Unlike AppendMoves, it asks for no further move.
func ApplyWorkMove(sess *Session, path string, move value.Value) error {
	problem, validationErr := sess.findQuestion(path)
	if validationErr != nil {
		return validationErr
	}
	return asError(setMoves(sess, path, append(slices.Clone(ReplayMoves(sess, problem).AppliedMoves), move), false))
}

// UndoWorkMove removes the last applied move at path, if any. The record's answers are kept.
func UndoWorkMove(sess *Session, path string) error {
	problem, validationErr := sess.findQuestion(path)
	if validationErr != nil {
		return validationErr
	}
	applied := ReplayMoves(sess, problem).AppliedMoves
	return asError(setMoves(sess, path, applied[:max(0, len(applied)-1)], false))
}
