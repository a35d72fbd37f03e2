package tui

import (
	"slices"
	"strconv"

	"charm.land/lipgloss/v2"

	"idss/consult/i18n"
	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/chart"
	"idss/ui/layout"
)

// A certaintyControl answers an uncertain fact. The cursor picks a hypothesis, and the left
// and right arrows adjust its certainty.
type certaintyControl struct {
	noopScreen
	interview *interview
	menu      menu
	// certainties has one value for each option. It is nil until one is adjusted, which means
	// that the option under the cursor is certain.
	certainties []value.Value
	// isAdjusted is true once the user has changed a certainty.
	isAdjusted bool
}

func newCertaintyControl(s *interview) *certaintyControl {
	c := &certaintyControl{interview: s}
	c.menu.resize(len(s.question.Options))
	if prefill, _ := s.question.GetPrefill(); prefill.IsConcrete() {
		c.loadAnswer(prefill)
	}
	return c
}

func (c *certaintyControl) isBoolean() bool {
	return c.interview.question.Spec.HypothesisType.Kind == value.Boolean
}

// loadAnswer sets the cursor and the certainties from answer.
func (c *certaintyControl) loadAnswer(answer value.Value) {
	question := c.interview.question
	ranked := []i18n.Factor{{Value: value.True, Certainty: answer}}
	if answer.IsList() {
		ranked = i18n.RankFactors(&question.Spec, answer)
	} else if answer.Sign() == 0 {
		ranked[0] = i18n.Factor{Value: value.False, Certainty: value.Int(1)}
	}
	c.certainties = c.newZeroCertainties()
	for _, factor := range slices.Backward(ranked) {
		c.menu.cursor = findOption(question.Options, factor.Value)
		c.certainties[c.menu.cursor] = factor.Certainty
	}
	if len(ranked) == 1 && value.Equal(ranked[0].Certainty, value.Int(1)) {
		c.certainties = nil
	}
}

func (c *certaintyControl) newZeroCertainties() []value.Value {
	return slices.Repeat([]value.Value{value.Int(0)}, len(c.interview.question.Options))
}

// listCertainties returns a new slice with the certainty of each option.
func (c *certaintyControl) listCertainties() []value.Value {
	if c.certainties != nil {
		return slices.Clone(c.certainties)
	}
	certainties := c.newZeroCertainties()
	certainties[c.menu.cursor] = value.Int(1)
	return certainties
}

func (c *certaintyControl) getMinCertainty() value.Value {
	if c.isBoolean() {
		return value.Int(0)
	}
	return value.Int(-1)
}

// adjustCertainty adds tenths/10 to the certainty of the option under the cursor.
func (c *certaintyControl) adjustCertainty(tenths int) {
	step := value.Div(value.Int(int64(tenths)), value.Int(10))
	c.isAdjusted = true
	c.certainties = c.listCertainties()
	adjusted := value.Add(c.certainties[c.menu.cursor], step)
	c.certainties[c.menu.cursor] = value.Max.Apply(c.getMinCertainty(), value.Min.Apply(value.Int(1), adjusted))
}

// moveCursor moves by offset rows. Yes and no exclude each other, so moving between them
// resets the certainty.
func (c *certaintyControl) moveCursor(offset int) {
	previous := c.menu.cursor
	c.menu.move(offset)
	if c.isBoolean() && c.menu.cursor != previous {
		c.certainties = nil
	}
}

func (c *certaintyControl) jumpToRow(row int) {
	if row < c.menu.rowCount {
		c.moveCursor(row - c.menu.cursor)
	}
}

// buildAnswer returns the certainty factors, or the probability of yes, that the control shows.
func (c *certaintyControl) buildAnswer() value.Value {
	const yes, no = 0, 1
	certainties := c.listCertainties()
	switch {
	case !c.isBoolean():
		return value.NewRawList(certainties)
	case c.interview.question.Spec.HasCertaintyFactors():
		return value.NewRawList([]value.Value{value.Sub(certainties[yes], certainties[no])})
	case c.menu.cursor == yes:
		return certainties[yes]
	}
	return value.Sub(value.Int(1), certainties[no])
}

func (c *certaintyControl) keys() []binding {
	s := c.interview
	bindings := append(bindMotions(catalog.KeyMove, false, c.menu.visibleCount, c.menu.rowCount, c.moveCursor),
		bindKey("enter", catalog.KeyAnswer, func() { s.submitSelection(c.buildAnswer()) }),
		bindHorizontal(catalog.KeyCertainty, c.adjustCertainty),
		bindKey("=", catalog.KeyTypeCertainty, func() { s.setControl(newTextControl(s)) }),
		bindDigits(catalog.KeyMove, c.jumpToRow).hideFromHelpLine())
	if c.isBoolean() {
		bindings[0] = bindings[0].withWheel(nil) // moving resets the certainty
		submitYesOrNo := func(key string) { s.finishEdit(s.dialogue.SubmitLine(key)) }
		bindings = append(bindings, bindKeys("y n", "y/n", catalog.KeyChoose, submitYesOrNo).hideFromHelpLine())
	}
	return append(bindings, hideFromHelpLine(s.bindLetterKeys())...)
}

func (c *certaintyControl) view(width, height int) renderedView {
	s := c.interview
	spec, certainties := &s.question.Spec, c.listCertainties()
	var labels []string
	labelWidth := 0
	for i, option := range s.question.Options {
		labels = append(labels, i18n.Capitalize(value.SanitizeLine(option.Label)))
		labelWidth = min(max(labelWidth, lipgloss.Width(labels[i])), width/2)
	}
	renderRow := func(row int) string {
		text := s.Muted.Render(strconv.Itoa(row+1)) + "  " + layout.Pad(labels[row], labelWidth)
		if certainty := certainties[row]; row == c.menu.cursor || certainty.Sign() != 0 {
			caption := layout.PadLeft(s.FormatValue(spec.DegreeSpec(), certainty), 6)
			bar := chart.Bar{Text: caption, Value: certainty.Float64(), Min: c.getMinCertainty().Float64(), Max: 1}
			text += " " + chart.Bars(s.Theme, []chart.Bar{bar}, min(30, width-labelWidth-7), 1)
		}
		return s.renderMenuRow(text, row == c.menu.cursor, width)
	}
	guide := catalog.CertaintyGuideMultiple
	if c.isBoolean() {
		guide = catalog.CertaintyGuide
	}
	echo := layout.HangingIndent(s.Good.Render("= "), s.Good.Render(s.FormatValue(spec, c.buildAnswer())), width)
	notes := layout.JoinLines(s.RenderHint(s.Sprintf(guide), width), layout.ClipHeight(echo, width, 1))
	return renderedView{text: layout.JoinParagraphs(c.menu.view(s.renderContext, width, max(2, height-4), renderRow), notes)}
}
