package tui

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"idss/consult/loaded"
	"idss/consult/ruleedit"
	"idss/consult/session"
	"idss/kb/catalog"
)

// A previewStep is the rule wizard's last step, which shows what the rule would change.
type previewStep struct {
	pager
	textStep *ruleTextStep
	cancel   context.CancelFunc
	preview  *ruleedit.Preview // nil while it is being computed
}

// newPreviewStep starts to compute the preview of the rule in textStep, in the background.
func newPreviewStep(textStep *ruleTextStep, position ruleedit.Position) *previewStep {
	wizard := textStep.wizard
	ctx, cancel := context.WithCancel(wizard.ctx)
	step := &previewStep{textStep: textStep, cancel: cancel}
	step.pager = pager{app: wizard.app, renderText: step.renderPreview}
	base, sentence, store := wizard.version, textStep.buildSentence(), wizard.saving.Store
	var sessionCopy *session.Session // because a session is not safe for concurrent use
	if wizard.source != nil {
		sessionCopy = base.Migrate(wizard.source)
	}
	wizard.queueCommand(func() tea.Msg {
		preview, err := base.PreviewRule(ctx, sentence, position, store, sessionCopy)
		return callbackMsg(func() {
			step.preview = preview
			switch {
			case wizard.currentStep() != step:
			case err != nil:
				step.returnWithError(err)
			case preview.NeedsPosition():
				step.choosePosition()
			}
			step.refresh()
		})
	})
	return step
}

// returnWithError goes back to the rule's text, and shows err there.
func (step *previewStep) returnWithError(err error) {
	step.textStep.err = err
	step.returnToText()
}

func (step *previewStep) returnToText() {
	for wizard := step.textStep.wizard; wizard.currentStep() != step.textStep; {
		wizard.popStep()
	}
}

// choosePosition replaces the preview with the list of positions.
func (step *previewStep) choosePosition() {
	step.returnToText()
	step.textStep.wizard.pushStep(newPositionStep(step.textStep, step.preview.RuleInsertion))
}

func (step *previewStep) goBack() {
	step.cancel()
	step.textStep.wizard.popStep()
}

func (step *previewStep) keys() []binding {
	bindings := append(step.pager.keys(), bindKey("esc", catalog.KeyBack, step.goBack).hideFromHelpLine())
	if step.preview != nil {
		bindings = append(bindings, bindKey("w", catalog.TeachKeyWrite, step.writeRule))
	}
	if step.preview != nil && step.preview.HasPositions() {
		bindings = append(bindings, bindKey("p", catalog.TeachKeyPosition, step.choosePosition))
	}
	return bindings
}

// writeRule writes the rule to its file, and switches the previous screen to that version. If
// the write fails, it reloads the base, so that the next preview is of the current file.
func (step *previewStep) writeRule() {
	wizard, insertion := step.textStep.wizard, step.preview.RuleInsertion
	if err := insertion.Write(); err != nil {
		if current, loadErr := loaded.New(session.Load(wizard.version.SourceRoot)); loadErr == nil {
			wizard.version = current
		}
		step.returnWithError(err)
		return
	}
	wizard.pop()
	wizard.switchBase(insertion.Path)
	wizard.showSuccess(func(c renderContext) string { return insertion.FormatConfirmation(c.Printer) })
}

func (step *previewStep) renderPreview(width int) string {
	if step.preview == nil {
		return step.app.RenderHint(step.app.Sprintf(catalog.TeachPreviewing), width)
	}
	return step.app.RenderRulePreview(step.preview, width)
}
