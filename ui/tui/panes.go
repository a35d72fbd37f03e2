package tui

import (
	"slices"
	"strings"

	"idss/kb"
	"idss/ui/layout"
)

// dividerWidth is the width of the vertical rule between two panes, with its margins.
const dividerWidth = 3

// headerHeight is the number of lines that renderHeader adds: the title, the rule and a blank line.
const headerHeight = 3

// renderHeader puts title and note on one line, above rule and body.
func (rc renderContext) renderHeader(title, note, rule string, body renderedView, width int) renderedView {
	body.text = layout.Justify(rc.Title.Render(title), note, width) + "\n" + rule + "\n\n" + body.text
	return body.offsetCursor(0, headerHeight)
}

func (rc renderContext) renderRule(width int) string {
	return rc.Rule.Render(strings.Repeat("─", max(0, width)))
}

// renderProgressRule renders a horizontal rule with its first fraction highlighted.
func (rc renderContext) renderProgressRule(fraction float64, width int) string {
	filledWidth := int(float64(width) * min(1, fraction))
	return rc.Accent.Render(strings.Repeat("━", filledWidth)) + rc.renderRule(width-filledWidth)
}

func (rc renderContext) renderTab(name string, isActive bool) string {
	if isActive {
		return rc.Selected.Render("[" + name + "]")
	}
	return rc.Muted.Render(" " + name + " ")
}

// splitPaneWidths divides width between two panes. sideWidth is 0 in a narrow terminal.
func splitPaneWidths(width int) (mainWidth, sideWidth int) {
	if width < 96 {
		return width, 0
	}
	sideWidth = min(width/3, 52)
	return width - sideWidth - dividerWidth, sideWidth
}

// renderPanes puts the side pane to the right of main, or omits it if width is too small.
func (rc renderContext) renderPanes(main string, renderSide func(width int) string, width, height int) string {
	mainWidth, sideWidth := splitPaneWidths(width)
	if sideWidth == 0 {
		return main
	}
	return rc.renderDivided(main, mainWidth, renderSide(sideWidth), width, height)
}

// renderDivided fills width by height cells with first and second, separated by a vertical rule.
func (rc renderContext) renderDivided(first string, firstWidth int, second string, width, height int) string {
	divider := " " + rc.Rule.Render("│") + " "
	lines := make([]string, max(0, height))
	secondLines := slices.Clone(lines)
	copy(lines, strings.Split(layout.Fit(first, firstWidth, height), "\n"))
	copy(secondLines, strings.Split(layout.Fit(second, width-firstWidth-dividerWidth, height), "\n"))
	for i, secondLine := range secondLines {
		lines[i] += divider + secondLine
	}
	return strings.Join(lines, "\n")
}

// renderValidationError renders the reason of validationErr, or returns "" if it is nil.
func (rc renderContext) renderValidationError(validationErr *kb.ValidationError, width int) string {
	if validationErr == nil {
		return ""
	}
	return rc.RenderError(rc.FormatValidationReason(validationErr), width)
}
