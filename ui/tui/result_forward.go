package tui

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"idss/consult/present"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/ui/layout"
)

// A forwardTab steps through the forward trace of the session, and shows working memory after each step.
type forwardTab struct {
	noopScreen
	result     *resultScreen
	worker     *sessionWorker
	trace      *view.ForwardTrace // nil until the worker has built it
	firedCount int                // the number of trace.Steps taken
	// explanations holds those that the worker has built, indexed by the value of firedCount.
	explanations map[int]stepExplanation
}

// A stepExplanation holds the conclusion and the premises of a step of a forward trace.
type stepExplanation struct {
	conclusion *view.Tree
	premises   []*view.Tree
}

func (t *forwardTab) refresh() {
	printer, sess := t.result.Printer, t.result.sess
	if t.worker.isCurrent() {
		return
	}
	clone := sess.Clone()
	t.worker.cancelCommand()
	t.worker = newSessionWorker(t.result.app, clone)
	t.trace = nil
	t.explanations = map[int]stepExplanation{}
	var trace view.ForwardTrace
	t.worker.startCommand(func() { trace = present.TraceForward(printer, clone) }, func() {
		t.trace = &trace
		t.moveBy(0)
	})
}

func (t *forwardTab) countSteps() int {
	if t.trace == nil {
		return unknownRowCount
	}
	return len(t.trace.Steps)
}

func (t *forwardTab) moveBy(stepCount int) {
	t.firedCount = max(0, min(t.firedCount+stepCount, t.countSteps()))
	t.loadExplanation()
}

// loadExplanation explains the last step taken in a command, unless it is already explained.
func (t *forwardTab) loadExplanation() {
	_, isLoaded := t.explanations[t.firedCount]
	if isLoaded || t.trace == nil || t.firedCount == 0 {
		return
	}
	firedCount, step := t.firedCount, t.trace.Steps[t.firedCount-1]
	var explanation stepExplanation
	explainStep := func() {
		explanation.conclusion = step.Explain()
		explanation.premises = explanation.conclusion.Children()
	}
	t.worker.startCommand(explainStep, func() {
		t.explanations[firedCount] = explanation
		t.loadExplanation()
	})
}

func (t *forwardTab) keys() []binding {
	const pageSize = 11
	return append([]binding{bindSteps("right l n space enter", "left h", "←→", catalog.KeyFire, t.moveBy)},
		bindMotions(catalog.KeyFire, false, pageSize, t.countSteps(), t.moveBy)...)
}

// renderMemory renders as many of the latest entries of working memory as fit in height.
func (t *forwardTab) renderMemory(width, height int) string {
	rc := t.result.renderContext
	entries := slices.Concat(t.trace.Given, t.trace.Steps[:t.firedCount])
	var lines []string
	for i, entry := range slices.Backward(entries) {
		marker, text := "  · ", entry.Text
		if i < len(t.trace.Given) {
			text = rc.Good.Render(text)
		} else if i == len(entries)-1 {
			marker, text = rc.Accent.Render("  + "), rc.Accent.Render(text)
		}
		lines = append(strings.Split(layout.HangingIndent(marker, text, width), "\n"), lines...)
		if len(lines) >= height {
			lines = append([]string{rc.Muted.Render("  …")}, lines[len(lines)-max(0, height-2):]...)
			break
		}
	}
	if len(entries) == 0 {
		lines = append(lines, rc.Muted.Render("  "+rc.Sprintf(catalog.MemoryEmpty)))
	}
	return layout.JoinLines(rc.Title.Render(rc.Sprintf(catalog.Memory)), strings.Join(lines, "\n"))
}

// renderLastStep renders the conclusion and the premises of the last step taken.
func (t *forwardTab) renderLastStep(width int) string {
	rc, steps := t.result.renderContext, t.trace.Steps
	if len(steps) == 0 {
		return layout.HangingIndent("", rc.Sprintf(catalog.NothingFires), width)
	}
	renderHeading := func(origin string) string {
		position := rc.SprintfSpaced(catalog.StepOf, rc.FormatInt(t.firedCount), rc.FormatInt(len(steps)))
		return layout.HangingIndent("", rc.Title.Render(rc.FormatField(position, origin)), width)
	}
	if t.firedCount == 0 {
		return renderHeading(rc.Sprintf(catalog.AtStart))
	}
	step := steps[t.firedCount-1]
	explanation, isLoaded := t.explanations[t.firedCount]
	if !isLoaded {
		return layout.JoinLines(renderHeading(step.Origin), rc.renderPlaceholder(width))
	}
	tree := explanation.conclusion
	blocks := []string{renderHeading(step.Origin), layout.HangingIndent("  ", tree.Text, width), rc.RenderHint(tree.Because, width)}
	for _, premise := range explanation.premises {
		blocks = append(blocks, layout.HangingIndent("  ← ", premise.Text, width))
	}
	return layout.JoinLines(blocks...)
}

func (t *forwardTab) view(width, height int) renderedView {
	rc := t.result.renderContext
	if t.trace == nil {
		return renderedView{text: rc.renderPlaceholder(width)}
	}
	if mainWidth, sideWidth := splitPaneWidths(width); sideWidth > 0 {
		renderSide := func(width int) string { return layout.ClipHeight(t.renderLastStep(width), width, height) }
		return renderedView{text: rc.renderPanes(t.renderMemory(mainWidth, height), renderSide, width, height)}
	}
	lastStep := layout.ClipHeight(t.renderLastStep(width), width, height/2)
	memoryHeight := height - max(minDetailHeight+2, lipgloss.Height(lastStep)) - 1
	memory := layout.Fit(t.renderMemory(width, memoryHeight), width, memoryHeight)
	return renderedView{text: memory + "\n" + rc.renderRule(width) + "\n" + lastStep}
}
