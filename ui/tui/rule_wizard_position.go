package tui

import (
	"strings"

	"idss/consult/ruleedit"
	"idss/kb/catalog"
	"idss/ui/layout"
)

// A positionStep selects the position of the new rule, and shows which rules prevail there.
type positionStep struct {
	noopScreen
	textStep  *ruleTextStep
	insertion *ruleedit.RuleInsertion
	options   []ruleedit.PositionOption
	menu      menu
}

// newPositionStep starts at the last position, where the rule overrides the fewest others.
func newPositionStep(textStep *ruleTextStep, insertion *ruleedit.RuleInsertion) *positionStep {
	step := &positionStep{textStep: textStep, insertion: insertion}
	step.refresh()
	step.menu.cursor = len(step.options) - 1
	return step
}

func (s *positionStep) refresh() {
	s.options = s.insertion.ListPositions(s.textStep.wizard.Printer)
	s.menu.resize(len(s.options))
}

func (s *positionStep) keys() []binding {
	return append(s.menu.keys(false), bindKey("enter", catalog.TeachKeyPreview, s.showPreview))
}

func (s *positionStep) showPreview() {
	s.textStep.wizard.pushStep(newPreviewStep(s.textStep, s.options[s.menu.cursor].Position))
}

func (s *positionStep) view(width, height int) renderedView {
	wizard := s.textStep.wizard
	prompt := layout.ClipHeight(layout.HangingIndent("  ", wizard.Title.Render(wizard.Sprintf(catalog.TeachPositionPrompt)), width), width, 1)
	var effects []string
	for _, sentence := range s.options[s.menu.cursor].Effects {
		effects = append(effects, layout.HangingIndent("  ", sentence, width))
	}
	summary := layout.ClipHeight(layout.JoinLines(effects...), width, max(1, height/3))
	rows := s.menu.view(wizard.renderContext, width, max(1, height-4-strings.Count(summary, "\n")), func(i int) string {
		return wizard.renderMenuRow(s.options[i].Label, i == s.menu.cursor, width)
	})
	return renderedView{text: layout.ClipHeight(layout.JoinParagraphs(prompt, rows, summary), width, height)}
}
