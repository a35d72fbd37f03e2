// Package layout wraps, pads and joins text, measured in terminal cells: a Chinese character
// takes two cells and a style takes none. Escape sequences are preserved, so untrusted text
// must pass through [Sanitize] before it is styled.
package layout

import (
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"idss/kb/value"
)

// Sanitize removes escape sequences from untrusted text, and then applies [value.SanitizeLine].
func Sanitize(s string) string {
	return value.SanitizeLine(ansi.Strip(strings.ToValidUTF8(s, "\uFFFD")))
}

// Truncate shortens line to at most width cells, ending in an ellipsis if it was longer.
func Truncate(line string, width int) string { return ansi.Truncate(line, width, "…") }

// Pad truncates line or appends spaces, so that it is exactly width cells.
func Pad(line string, width int) string {
	if lineWidth := ansi.StringWidth(line); lineWidth <= width {
		return line + strings.Repeat(" ", width-lineWidth)
	}
	line = Truncate(line, width)
	return line + buildPadding(line, width)
}

// PadLeft is like [Pad], but prepends the spaces.
func PadLeft(line string, width int) string {
	line = Truncate(line, width)
	return buildPadding(line, width) + line
}

func buildPadding(line string, width int) string {
	return strings.Repeat(" ", max(0, width-ansi.StringWidth(line)))
}

// Fit crops or pads block to exactly width by height cells, keeping its top left corner. It returns "" if
// either is not positive.
func Fit(block string, width, height int) string {
	if width <= 0 || height <= 0 {
		return ""
	}
	lines := make([]string, height)
	copy(lines, splitStyledLines(block))
	for i, line := range lines {
		lines[i] = Pad(line, width)
	}
	return strings.Join(lines, "\n")
}

// splitStyledLines splits block into lines that each open and close their own styles, so that they can be
// used separately.
func splitStyledLines(block string) []string {
	var b strings.Builder
	w := lipgloss.NewWrapWriter(&b)
	_, _ = w.Write([]byte(block)) // a Builder never fails
	_ = w.Close()
	return strings.Split(b.String(), "\n")
}
