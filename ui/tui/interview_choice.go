package tui

import (
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"idss/consult/i18n"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/layout"
)

// maxDigitOptions is the most options that are picked by a digit. More get a filter.
const maxDigitOptions = 9

// A choiceControl picks one option, or several for a list.
type choiceControl struct {
	interview *interview
	labels    []string
	// visibleIndexes holds the indexes of the options that match the filter.
	visibleIndexes []int
	checked        []value.Value
	menu           menu
	filter         textField
	// isToggled is true once the user has checked or unchecked an option.
	isToggled bool
}

func newChoiceControl(s *interview) *choiceControl {
	c := &choiceControl{interview: s, filter: newTextField("")}
	prefill, _ := s.question.GetPrefill()
	if prefill.IsList() {
		c.checked = slices.Clone(prefill.Items())
	} else if prefill.IsConcrete() {
		c.menu.cursor = max(0, findOption(s.question.Options, prefill))
	}
	return c
}

// findOption returns the index of the option whose value is v, or -1.
func findOption(options []view.Option, v value.Value) int {
	return slices.IndexFunc(options, func(option view.Option) bool { return value.Equal(option.Value, v) })
}

// findChecked returns the index of v in c.checked, or -1.
func (c *choiceControl) findChecked(v value.Value) int {
	return slices.IndexFunc(c.checked, func(item value.Value) bool { return value.Equal(item, v) })
}

func (c *choiceControl) hasFilter() bool { return len(c.interview.question.Options) > maxDigitOptions }

// getValue returns the value of the option in a row of the menu.
func (c *choiceControl) getValue(row int) value.Value {
	return c.interview.question.Options[c.visibleIndexes[row]].Value
}

func (c *choiceControl) refresh() {
	question := c.interview.question
	c.labels = nil
	c.visibleIndexes = nil
	for i, option := range question.Options {
		label := value.SanitizeLine(option.Label)
		if question.Kind == view.BooleanInput {
			label = i18n.Capitalize(label)
		}
		if c.filter.matches(label, option.Name) {
			c.visibleIndexes = append(c.visibleIndexes, i)
		}
		if question.Default.IsConcrete() && !question.IsList && value.Equal(option.Value, question.Default) {
			label = c.interview.Sprintf(catalog.AskDefault, label)
		}
		c.labels = append(c.labels, label)
	}
	c.menu.resize(len(c.visibleIndexes))
}

func (c *choiceControl) keys() []binding {
	s := c.interview
	bindings := append(c.menu.keys(c.hasFilter()), bindKey("enter", catalog.KeyAnswer, c.submit))
	if s.question.IsList {
		bindings = append(bindings, bindKey("space", catalog.KeyToggle, c.toggleOption))
	} else if s.question.Kind == view.BooleanInput {
		submitYesOrNo := func(key string) { s.submitAnswer(value.Bool(key == "y")) }
		bindings = append(bindings, bindKeys("y n", "y/n", catalog.KeyChoose, submitYesOrNo).hideFromHelpLine())
	}
	if c.filter.text() != "" {
		bindings = append(bindings, bindKey("esc", catalog.KeyClearFilter, c.clearFilter))
	}
	if c.hasFilter() {
		return bindings
	}
	return slices.Concat(bindings, []binding{bindDigits(catalog.KeyMove, c.jumpToRow).hideFromHelpLine()}, hideFromHelpLine(s.bindLetterKeys()))
}

// clearFilter shows every option again, and keeps the cursor on the same one.
func (c *choiceControl) clearFilter() {
	if len(c.visibleIndexes) > 0 {
		c.menu.cursor = c.visibleIndexes[c.menu.cursor]
	}
	c.filter = newTextField("")
	c.refresh()
}

// jumpToRow moves the cursor to row, and for a list toggles that option.
func (c *choiceControl) jumpToRow(row int) {
	if row >= len(c.visibleIndexes) {
		return
	}
	c.menu.cursor = row
	if c.interview.question.IsList {
		c.toggleOption()
	}
}

// toggleOption checks or unchecks the option under the cursor.
func (c *choiceControl) toggleOption() {
	if len(c.visibleIndexes) == 0 {
		return
	}
	selected := c.getValue(c.menu.cursor)
	if index := c.findChecked(selected); index >= 0 {
		c.checked = slices.Delete(c.checked, index, index+1)
	} else {
		c.checked = append(c.checked, selected)
	}
	c.isToggled = true
	c.filter.isPrefilled = true // so that typing starts a new filter
}

// clickOption toggles the option in row of a list. Any other option becomes the answer, and the
// focus moves on only at a second click, so that a double click can't answer the next question.
func (c *choiceControl) clickOption(row int) {
	s := c.interview
	c.menu.cursor = row
	switch selected := c.getValue(row); {
	case s.question.IsList:
		c.toggleOption()
	case s.question.Answer.IsConcrete() && value.Equal(s.question.Answer, selected):
		c.submit()
	default:
		s.answerErr = s.navigator.SetFocusedAnswer(selected)
		s.refresh()
	}
}

func (c *choiceControl) submit() {
	if c.interview.question.IsList {
		c.interview.submitSelection(value.NewRawList(slices.Clone(c.checked)))
	} else if len(c.visibleIndexes) > 0 {
		c.interview.submitSelection(c.getValue(c.menu.cursor))
	}
}

func (c *choiceControl) update(msg tea.Msg) {
	if !c.hasFilter() {
		return
	}
	isEdited := c.filter.edit(msg)
	if isEdited {
		c.menu.cursor = 0
		c.refresh()
	}
}

func (c *choiceControl) view(width, height int) (rendered renderedView) {
	s := c.interview
	if c.hasFilter() {
		rendered = c.filter.filterView(s.renderContext, width)
		height--
	}
	renderRow := func(row int) string {
		prefix := ""
		if !c.hasFilter() {
			prefix = s.Muted.Render(strconv.Itoa(row+1)) + "  "
		}
		if s.question.IsList {
			prefix += s.renderCheckbox(c.findChecked(c.getValue(row)) >= 0)
		}
		block := s.renderMenuRow(layout.HangingIndent(prefix, layout.Sanitize(c.labels[c.visibleIndexes[row]]), width-2), row == c.menu.cursor, width)
		return s.markClickable(layout.Fit(block, width, lipgloss.Height(block)), func() { c.clickOption(row) })
	}
	rendered.text = layout.JoinLines(rendered.text, c.menu.view(s.renderContext, width, height, renderRow))
	return rendered
}
