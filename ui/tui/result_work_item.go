package tui

import (
	"slices"

	"charm.land/lipgloss/v2"

	"idss/consult/present"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/layout"
)

// A workItemPane shows the open record of a worklist: its row, and a menu of its questions and moves.
type workItemPane struct {
	tab     *worklistTab
	item    session.WorkItem
	content view.WorkItem
	// details holds the cells of the record's row that no action shows.
	details []layout.Pair
	menu    menu
}

// load rebuilds the pane, with the cursor on the next action. It reports whether the record exists.
func (p *workItemPane) load() bool {
	a := p.tab.result.app
	record := p.item.FindRecord(a.sess)
	if record == nil || len(p.tab.sources) == 0 {
		return false
	}
	p.content = present.BuildWorkItem(a.Printer, a.sess, record)
	p.menu = menu{rowCount: len(p.content.Actions), cursor: p.content.NextAction}
	p.details = nil
	if index := p.tab.sources[p.tab.active].FindRow(record); index >= 0 {
		p.loadDetails(p.tab.getCells(index))
	}
	return true
}

func (p *workItemPane) loadDetails(cells []string) {
	a := p.tab.result.app
	for index, column := range p.tab.tables[p.tab.active].Columns {
		hasAction := slices.ContainsFunc(p.content.Actions, func(action view.WorkAction) bool { return action.Label == column.Title })
		if index > 0 && !hasAction {
			p.details = append(p.details, layout.Pair{Label: a.Muted.Render(column.Title), Text: layout.Sanitize(cells[index])})
		}
	}
}

func (p *workItemPane) keys() []binding {
	var bindings []binding
	if len(p.content.Actions) > 0 {
		help := catalog.KeyWorklistAnswer
		if p.content.Actions[p.menu.cursor].QuestionPath == "" {
			help = catalog.KeyWorklistMove
		}
		bindings = append(p.menu.keys(false), bindKey("enter", help, p.runAction))
	}
	if p.content.UndoPath != "" {
		bindings = append(bindings, bindKey("u", catalog.KeyUndo, func() { p.finishMove(session.UndoWorkMove(p.tab.result.sess, p.content.UndoPath)) }))
	}
	return append(bindings, bindKey("esc", catalog.KeyBack, func() { p.tab.openItem = nil }))
}

// runAction asks the question under the cursor, or makes the move.
func (p *workItemPane) runAction() {
	action, r := p.content.Actions[p.menu.cursor], p.tab.result
	if action.QuestionPath != "" {
		r.changeAnswer(action.QuestionPath)
		return
	}
	p.finishMove(session.ApplyWorkMove(r.sess, action.ProblemPath, action.Move))
}

// finishMove takes the result of a change to the record's moves. It shows err, or else returns to the
// table and says where the record now is.
func (p *workItemPane) finishMove(err error) {
	t, r := p.tab, p.tab.result
	if err != nil {
		t.refresh() // the session has been evaluated again
		r.showError(err)
		return
	}
	t.openItem = nil
	t.movedItem = &p.item
	r.awaitOutcome(r.resumeInterview)
}

// announceMove says where the last moved record now is. It waits for any run that the move made
// necessary, because a table may depend on its result.
func (t *worklistTab) announceMove() {
	r := t.result
	if t.movedItem == nil || r.sess.Outcome().Status == session.Running {
		return
	}
	record := t.movedItem.FindRecord(r.sess)
	t.movedItem = nil
	if record != nil {
		message := present.DescribeWorkMove(r.Printer, t.sources, t.active, record)
		r.showSuccess(func(renderContext) string { return message })
	}
}

func (p *workItemPane) render(width, height int) string {
	rc := p.tab.result.renderContext
	var history string
	if p.content.History != "" {
		history = rc.RenderHint(rc.Sprintf(catalog.WorklistHistory, p.content.History), width)
	}
	top := layout.JoinLines("  "+rc.Title.Render(layout.Truncate(p.content.Name, width-2)), layout.AlignPairs(p.details, width), history)
	top = layout.ClipHeight(top, width, max(height/2, height-len(p.content.Actions)-1))
	return top + "\n\n" + p.renderActions(min(width, maxWorkActionWidth), max(1, height-lipgloss.Height(top)-1))
}

const maxWorkActionWidth = 78

func (p *workItemPane) renderActions(width, height int) string {
	rc := p.tab.result.renderContext
	if len(p.content.Actions) == 0 {
		return rc.RenderHint(rc.Sprintf(catalog.WorklistNoActions), width)
	}
	labels, labelWidth := make([]string, len(p.content.Actions)), 0
	for index, action := range p.content.Actions {
		labels[index] = action.Label
		if action.IsMove {
			labels[index] = rc.Key.Render("→ ") + action.Label
		}
		labelWidth = max(labelWidth, lipgloss.Width(labels[index]))
	}
	return p.menu.view(rc, width, height, func(index int) string {
		action := p.content.Actions[index]
		text := renderAnswer(rc, view.Answer{Text: action.Text, NeedsAttention: action.NeedsAttention})
		if action.IsMove {
			text = rc.Muted.Render(action.Text)
		}
		return rc.renderMenuRow(layout.Pad(labels[index], min(labelWidth, width*2/3))+"   "+text, index == p.menu.cursor, width)
	})
}
