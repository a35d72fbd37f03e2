package present

import (
	"slices"
	"strings"

	"idss/consult/i18n"
	searchjob "idss/consult/job/search"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/figure"
	"idss/kb/infer"
	"idss/kb/value"
)

// BuildWorklist returns the view of source, an element of session.ListWorklists.
func BuildWorklist(printer i18n.Printer, source session.Chart) view.Worklist {
	worklist := view.Worklist{Name: source.FormatWorklistName(printer), Columns: []figure.Column{{}}, RowCount: source.CountItems()}
	if source.X != nil {
		worklist.Columns[0].Title = source.X.GetTitle(printer.Lang)
	}
	for _, series := range source.Show {
		isNumeric := kb.GetFormatSpec(series.Formula).Type.Kind == value.Number
		worklist.Columns = append(worklist.Columns, figure.Column{Title: series.GetTitle(printer.Lang), Numeric: isNumeric})
	}
	worklist.FormatRow = func(index int) []string {
		cells := []string{source.FormatRowName(printer, index)}
		for _, series := range source.Show {
			cells = append(cells, source.FormatCell(printer, series, index))
		}
		return cells
	}
	return worklist
}

// FilterWorklist returns the indexes of the rows of source whose names contain query, after name folding.
func FilterWorklist(printer i18n.Printer, source session.Chart, query string) (indexes []int) {
	query = value.FoldName(query)
	for index := range source.CountItems() {
		if query == "" || strings.Contains(value.FoldName(source.FormatRowName(printer, index)), query) {
			indexes = append(indexes, index)
		}
	}
	return indexes
}

// BuildWorkItem returns the questions and the available moves of record.
func BuildWorkItem(printer i18n.Printer, sess *session.Session, record *infer.Record) view.WorkItem {
	item := view.WorkItem{Name: printer.FormatRecordName(record)}
	for _, question := range session.ListWorkQuestions(sess, record) {
		item.Actions = append(item.Actions, buildQuestionAction(printer, sess, question))
	}
	for _, problem := range session.ListManualProblems(sess, record) {
		addMoveActions(printer, sess, problem, &item)
	}
	isNext := func(action view.WorkAction) bool { return action.NeedsAttention || action.IsMove }
	item.NextAction = max(0, slices.IndexFunc(item.Actions, isNext))
	return item
}

// buildQuestionAction returns the action that asks question. A field that has no question text is an
// empty cell of a file, which doesn't hold the work up and so needs no attention.
func buildQuestionAction(printer i18n.Printer, sess *session.Session, question infer.Ref) view.WorkAction {
	action := view.WorkAction{Label: question.Fact.GetTitle(printer.Lang), QuestionPath: question.Path()}
	if answer := question.Answer(); answer == value.Blank || answer.IsZero() && !sess.IsStale(question) {
		action.Text = printer.Sprintf(catalog.WorklistUnanswered)
		action.NeedsAttention = question.Fact.Ask.In(value.English) != ""
		return action
	}
	answer := buildAnswer(printer, sess, question)
	action.Text = answer.Text
	action.NeedsAttention = answer.NeedsAttention
	return action
}

// addMoveActions appends the candidate moves of problem to item, and sets its history.
func addMoveActions(printer i18n.Printer, sess *session.Session, problem infer.Ref, item *view.WorkItem) {
	position := session.ReplayMoves(sess, problem)
	positionView := searchjob.BuildPosition(printer, problem.Fact.Search(), position)
	if positionView.AppliedCount > 0 {
		item.History = positionView.RecentHistory
		item.UndoPath = problem.Path()
	}
	for _, move := range position.CandidateMoves() {
		action := view.WorkAction{Label: printer.FormatValue(&problem.Fact.Search().MoveFormat, move), IsMove: true, ProblemPath: problem.Path(), Move: move}
		if blocker := session.FindMoveBlocker(sess, position.MoveStatuses[move.Ordinal()]); blocker.Fact != nil {
			action.QuestionPath = blocker.Path()
			action.Text = printer.Sprintf(catalog.WorklistMoveNeeds, blocker.Fact.GetTitle(printer.Lang))
		}
		item.Actions = append(item.Actions, action)
	}
}

// DescribeWorkMove says which of worklists record is in, after a move made from the one at
// sourceIndex.
func DescribeWorkMove(printer i18n.Printer, worklists []session.Chart, sourceIndex int, record *infer.Record) string {
	name := printer.FormatRecordName(record)
	hasRecord := func(worklist session.Chart) bool { return worklist.FindRow(record) >= 0 }
	index := slices.IndexFunc(worklists, hasRecord)
	if index < 0 || sourceIndex < len(worklists) && hasRecord(worklists[sourceIndex]) {
		return printer.Sprintf(catalog.WorklistUpdated, name)
	}
	return printer.Sprintf(catalog.WorklistMovedTo, name, worklists[index].FormatWorklistName(printer))
}
