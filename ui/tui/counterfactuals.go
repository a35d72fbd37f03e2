package tui

import (
	"strconv"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"idss/consult/present"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
	"idss/ui/render"
)

// A counterfactualScreen lists the changes of answers that would meet a target, and opens one
// in the what-if tab.
type counterfactualScreen struct {
	*resultScreen
	targets     []session.Target
	targetIndex int
	advice      present.Advice // for targets[targetIndex]
	currentGoal string         // the first goal's label and value
	menu        menu

	isTyping      bool
	field         textField
	validationErr *kb.ValidationError
}

func (r *resultScreen) openCounterfactuals() {
	targets := present.ListAlternativeTargets(r.sess)
	r.push(&counterfactualScreen{resultScreen: r, targets: targets, isTyping: targets == nil, field: newTextField("")})
}

func (s *counterfactualScreen) refresh() {
	if s.targets != nil {
		s.advice = present.FindAdvice(s.Printer, s.sess, s.targets[s.targetIndex])
	}
	if goals := present.ListGoals(s.Printer, s.sess); len(goals) > 0 {
		s.currentGoal = value.SanitizeLine(s.FormatField(goals[0].Label, goals[0].Text))
	}
	s.menu.resize(len(s.advice.Descriptions))
}

func (s *counterfactualScreen) selectTarget(index int) {
	s.targetIndex = index
	s.menu.cursor = 0
	s.refresh()
}

func (s *counterfactualScreen) startTyping() {
	s.isTyping = true
	s.field = newTextField("")
}

func (s *counterfactualScreen) submitTarget() {
	target, validationErr := session.ParseTarget(s.sess, s.field.text())
	s.validationErr = validationErr
	if validationErr != nil {
		return
	}
	s.isTyping = false
	s.targets = append(s.targets, target)
	s.selectTarget(len(s.targets) - 1)
}

// cancelTyping closes the field, and the screen too if it has no target to show.
func (s *counterfactualScreen) cancelTyping() {
	s.isTyping = false
	s.validationErr = nil
	if s.targets == nil {
		s.pop()
	}
}

func (s *counterfactualScreen) openInWhatIf() {
	s.selectWhatIf(s.advice.Counterfactuals[s.menu.cursor])
	s.pop()
}

func (s *counterfactualScreen) keys() (keys []binding) {
	if s.isTyping {
		return []binding{bindKey("enter", catalog.KeyChoose, s.submitTarget), bindKey("esc", catalog.KeyBack, s.cancelTyping)}
	}
	if len(s.advice.Descriptions) > 0 {
		keys = append(s.menu.keys(false), bindKey("enter", catalog.KeyTry, s.openInWhatIf))
	}
	if len(s.targets) > 1 {
		keys = append(keys, bindHorizontal(catalog.KeyNextTarget, func(step int) { s.selectTarget(cycleIndex(s.targetIndex, step, len(s.targets))) }))
	}
	keys = append(keys, bindKey("/", catalog.KeyTypeTarget, s.startTyping), bindKey("esc", catalog.KeyBack, s.pop))
	return append(keys, s.bindLetterKeys()...)
}

func (s *counterfactualScreen) update(msg tea.Msg) {
	if !s.isTyping {
		return
	}
	isEdit := s.field.edit(msg)
	if isEdit {
		s.validationErr = nil
	}
}

func (s *counterfactualScreen) view(width, height int) renderedView {
	contentWidth := min(width, render.MaxContentWidth)
	var body renderedView
	if s.isTyping {
		prompt := s.SprintfSpaced(catalog.CounterfactualPrompt, present.FormatExampleTarget(s.Printer, s.sess))
		body = s.field.view(s.renderContext, "› ", "", contentWidth)
		body.text = layout.JoinParagraphs(body.text+"\n"+s.RenderHint(prompt, contentWidth), s.renderValidationError(s.validationErr, contentWidth))
	} else {
		body.text = s.renderAdvice(contentWidth, height-headerHeight)
	}
	return s.renderHeader(s.Sprintf(catalog.CounterfactualTitle), s.Muted.Render(s.currentGoal), s.renderRule(width), body, width)
}

// renderAdvice returns the current target's heading and note, and a menu of the changes that meet
// it.
func (s *counterfactualScreen) renderAdvice(width, height int) string {
	heading := s.Key.Render(s.advice.Heading)
	if len(s.targets) > 1 {
		heading += s.Muted.Render("   ‹ " + s.FormatInt(s.targetIndex+1) + "/" + s.FormatInt(len(s.targets)) + " ›")
	}
	top := layout.JoinParagraphs(layout.HangingIndent("  ", heading, width), layout.HangingIndent("  ", s.Warning.Render(s.advice.Note), width))
	if len(s.advice.Descriptions) == 0 {
		return top
	}
	return layout.JoinParagraphs(top, s.menu.view(s.renderContext, width, height-lipgloss.Height(top)-1, func(index int) string {
		row := layout.HangingIndent(s.Muted.Render(strconv.Itoa(index+1))+"  ", layout.Sanitize(s.advice.Descriptions[index]), width-2)
		return s.renderMenuRow(row, index == s.menu.cursor, width) + "\n"
	}))
}
