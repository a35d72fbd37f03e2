package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"idss/consult/present"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/ui/layout"
)

// A whatIfTab edits the answers of a scenario, and shows the effect on the goals.
type whatIfTab struct {
	result    *resultScreen
	scenario  *session.Scenario
	questions []view.ScenarioQuestion
	menu      menu
	// selectedPath keeps the cursor on one question while others appear and disappear.
	selectedPath string

	// comparison and sweep are nil until their workers have computed them. After an edit they keep
	// their previous values meanwhile, so that stepping an answer does not flicker.
	comparison       *view.Scenario
	comparisonWorker *sessionWorker
	sweep            *view.Sweep // of the selected question
	sweepWorker      *sessionWorker

	editor        *answerEditor // nil unless an answer is being typed
	validationErr *kb.ValidationError
}

func (t *whatIfTab) refresh() {
	if t.scenario == nil || t.scenario.IsOutdated() {
		t.scenario = session.NewScenario(t.result.sess)
		t.editor = nil
		t.comparison = nil
		t.sweep = nil
	}
	t.questions = present.ListScenarioQuestions(t.result.Printer, t.scenario)
	t.loadComparison()
	isSelected := func(question view.ScenarioQuestion) bool { return question.Path == t.selectedPath }
	if index := slices.IndexFunc(t.questions, isSelected); index >= 0 {
		t.menu.cursor = index
	}
	t.menu.resize(len(t.questions))
	t.loadSweep()
	if t.editor != nil {
		t.editor.refresh()
	}
}

func (t *whatIfTab) hasQuestions() bool { return len(t.questions) > 0 }

func (t *whatIfTab) isTyping() bool { return t.editor != nil }

// isChanged reports whether the scenario has uncommitted edits to the current answers.
func (t *whatIfTab) isChanged() bool {
	return t.scenario != nil && !t.scenario.IsOutdated() && t.scenario.IsChanged()
}

func (t *whatIfTab) moveCursor(rowCount int) {
	previousCursor := t.menu.cursor
	t.menu.move(rowCount)
	if t.menu.cursor != previousCursor {
		t.loadSweep()
	}
	if rowCount != 0 {
		t.validationErr = nil
	}
}

// loadComparison evaluates the goals of the scenario in a command.
func (t *whatIfTab) loadComparison() {
	printer, clone := t.result.Printer, t.scenario.CloneWithOriginal()
	t.comparisonWorker.cancelCommand()
	t.comparisonWorker = newSessionWorker(t.result.app, clone.Session)
	var comparison view.Scenario
	t.comparisonWorker.startCommand(func() { comparison = present.BuildScenario(printer, clone) }, func() { t.comparison = &comparison })
}

// loadSweep selects the question at the cursor, and computes its sweep in a command.
func (t *whatIfTab) loadSweep() {
	if !t.hasQuestions() {
		return
	}
	printer, clone, path := t.result.Printer, t.scenario.CloneWithOriginal(), t.questions[t.menu.cursor].Path
	if path != t.selectedPath {
		t.selectedPath = path
		t.sweep = nil
	}
	t.sweepWorker.cancelCommand()
	t.sweepWorker = newSessionWorker(t.result.app, clone.Session)
	var sweep view.Sweep
	t.sweepWorker.startCommand(func() { sweep = present.BuildSweep(printer, clone, path) }, func() { t.sweep = &sweep })
}

// loadCounterfactual replaces the scenario with one that has only the edits of counterfactual.
func (t *whatIfTab) loadCounterfactual(counterfactual session.Counterfactual) {
	t.scenario = session.NewScenario(t.result.sess)
	t.scenario.Apply(counterfactual)
	t.selectedPath = counterfactual[0].Path
	t.comparison = nil
	t.sweep = nil
}

// finishEdit refreshes the tab after an edit, which was rejected if validationErr is not nil.
func (t *whatIfTab) finishEdit(validationErr *kb.ValidationError) {
	t.validationErr = validationErr
	t.refresh()
}

// stepAnswer increments or decrements the selected answer, according to key.
func (t *whatIfTab) stepAnswer(key string) {
	stepCount := 1
	if strings.HasPrefix(key, "shift+") && !present.HasOptions(t.scenario.Session, t.selectedPath) {
		stepCount = 10
	}
	if strings.HasSuffix(key, "left") || key == "h" || key == "-" {
		stepCount = -stepCount
	}
	t.finishEdit(t.scenario.StepAnswer(t.selectedPath, stepCount))
}

func (t *whatIfTab) openEditor() {
	t.editor = newAnswerEditor(&t.result.renderContext, t.scenario.Session, t.selectedPath)
	t.validationErr = nil
	t.editor.refresh()
}

func (t *whatIfTab) closeEditor() {
	t.editor = nil
	t.validationErr = nil
}

func (t *whatIfTab) submitAnswer() {
	if t.editor.isEmpty() {
		return
	}
	answer, validationErr := t.editor.parseAnswer()
	if validationErr == nil {
		validationErr = t.scenario.SetAnswer(t.selectedPath, answer)
	}
	if validationErr == nil {
		t.editor = nil
	}
	t.finishEdit(validationErr)
}

func (t *whatIfTab) revertAnswer() {
	t.scenario.RevertAnswer(t.selectedPath)
	t.finishEdit(nil)
}

func (t *whatIfTab) discardScenario() {
	t.scenario = nil
	t.finishEdit(nil)
}

// commitScenario copies the scenario's answers to the session, and asks any question that they make relevant.
func (t *whatIfTab) commitScenario() {
	t.scenario.Commit()
	t.result.resumeInterview()
}

func (t *whatIfTab) keys() []binding {
	if t.isTyping() {
		return []binding{bindKey("enter", catalog.KeyTry, t.submitAnswer), bindKey("esc", catalog.KeyBack, t.closeEditor)}
	}
	if !t.hasQuestions() {
		return nil
	}
	keys := []binding{
		bindKeys("left right h l - +", "←→", catalog.KeyStepAnswer, t.stepAnswer),
		bindKeys("shift+left shift+right", "shift+←→", catalog.KeyStepAnswerLarge, t.stepAnswer).hideFromHelpLine(),
		bindKey("enter", catalog.KeyType, t.openEditor),
	}
	if t.scenario.IsChanged() {
		keys = append(keys,
			bindKey("s", catalog.KeyCommitScenario, t.commitScenario),
			bindKey("u", catalog.KeyUndo, t.revertAnswer),
			bindKeys("U esc", "esc", catalog.KeyUndoAll, func(string) { t.discardScenario() }))
	}
	return append(keys, bindMotions(catalog.KeyMove, false, t.menu.visibleCount, t.menu.rowCount, t.moveCursor)...)
}

// update passes msg to the editor. A digit opens the editor on a numeric question.
func (t *whatIfTab) update(msg tea.Msg) {
	key, isKey := msg.(tea.KeyPressMsg)
	isDigit := isKey && key.Code >= '0' && key.Code <= '9'
	if isDigit && !t.isTyping() && t.hasQuestions() && t.questions[t.menu.cursor].IsNumeric {
		t.openEditor()
	}
	if !t.isTyping() {
		return
	}
	isEdit := t.editor.field.edit(msg)
	if isEdit {
		t.validationErr = nil
		t.editor.refresh()
	}
}

// view puts the questions on the left, and the goals above the sweep on the right. A narrow
// terminal has the goals above the questions, and no sweep.
func (t *whatIfTab) view(width, height int) renderedView {
	const minTwoColumnWidth = 60
	rc := t.result.renderContext
	if !t.hasQuestions() {
		return renderedView{text: rc.RenderHint(rc.Sprintf(catalog.ViewNoAnswers), width)}
	}
	if width < minTwoColumnWidth {
		goals := t.renderGoals(width, height/3)
		top := lipgloss.Height(goals) + 1
		body := t.renderQuestions(width, height-top).offsetCursor(0, top)
		body.text = goals + "\n" + rc.renderRule(width) + "\n" + body.text
		return body
	}
	leftWidth := min(width*4/9, 50)
	rightWidth := width - leftWidth - dividerWidth
	goals := t.renderGoals(rightWidth, max(1, height/2-1))
	sweep := t.renderSweep(rightWidth, height-lipgloss.Height(goals)-1)
	body := t.renderQuestions(leftWidth, height)
	body.text = rc.renderDivided(body.text, leftWidth, layout.JoinLines(goals, rc.renderRule(rightWidth), sweep), width, height)
	return body
}

func (t *whatIfTab) renderGoals(width, height int) string {
	if t.comparison == nil {
		return t.result.renderPlaceholder(width)
	}
	return t.result.RenderScenarioGoals(*t.comparison, width, height)
}

func (t *whatIfTab) renderSweep(width, height int) string {
	if t.sweep == nil {
		return t.result.renderPlaceholder(width)
	}
	return t.result.RenderSweep(*t.sweep, width, height)
}

// renderQuestions renders the list of questions above the editor or a hint.
func (t *whatIfTab) renderQuestions(width, height int) renderedView {
	rc := t.result.renderContext
	footer := renderedView{text: rc.RenderHint(rc.Sprintf(catalog.ScenarioHint), width)}
	if t.isTyping() {
		footer = t.editor.render(width, false)
	} else if t.scenario.IsChanged() {
		footer.text = layout.HangingIndent(rc.Warning.Render("● "), rc.Warning.Render(rc.Sprintf(catalog.ScenarioUncommitted)), width)
	}
	if t.validationErr != nil {
		footer.text = layout.JoinLines(strings.TrimRight(footer.text, "\n"), rc.renderValidationError(t.validationErr, width))
	}
	footer.text = layout.ClipHeight(footer.text, width, max(1, height/2))
	listHeight := max(1, height-lipgloss.Height(footer.text)-1)
	list := t.menu.view(rc, width, listHeight, func(index int) string { return t.renderQuestion(index, width) })
	footer.text = layout.Fit(list, width, listHeight) + "\n\n" + footer.text
	return footer.offsetCursor(0, listHeight+1)
}

func (t *whatIfTab) renderQuestion(index, width int) string {
	const maxAnswerHeight = 3 // including the label
	rc, question, textWidth := t.result.renderContext, t.questions[index], width-3
	text := question.Text
	if question.IsChanged {
		text = rc.Warning.Render("● " + text)
	}
	row := layout.ClipHeight(layout.JustifyWrapped(question.Label, text, textWidth), textWidth, maxAnswerHeight)
	if question.OriginalText != "" {
		row = layout.JoinLines(row, layout.PadLeft(rc.Muted.Render(rc.SprintfSpaced(catalog.ScenarioPrevious, question.OriginalText)), textWidth))
	}
	return rc.renderMenuRow(row, index == t.menu.cursor, width)
}
