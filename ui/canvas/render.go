package canvas

import (
	"cmp"
	"strings"

	"charm.land/lipgloss/v2"

	"idss/consult/view"
	"idss/ui/theme"
)

// GetStyle returns the style of tone in styles.
func GetStyle(styles theme.Theme, tone view.Tone) lipgloss.Style {
	if index, isSeries := tone.SeriesIndex(); isSeries {
		return styles.Series(index)
	}
	switch tone {
	case view.MutedTone:
		return styles.Muted
	case view.FaintTone:
		return styles.Rule
	case view.TitleTone:
		return styles.Title
	case view.AccentTone:
		return styles.Accent
	case view.FocusTone:
		return styles.Focus
	case view.SelectedTone:
		return styles.Selected
	case view.GoodTone:
		return styles.Good
	case view.WarningTone:
		return styles.Warning
	case view.BadTone:
		return styles.Bad
	}
	return lipgloss.NewStyle()
}

// A cellStyle is the part of a cell that selects its escape sequences.
type cellStyle struct{ tone, tint view.Tone }

func (c cell) getStyle() cellStyle { return cellStyle{c.tone, c.tint} }

// escapes holds the sequences that open and close a style.
type escapes struct{ open, close string }

// A rowRenderer renders rows of cells. It caches each style's escape sequences, because a picture
// has thousands of runs and lipgloss takes microseconds for each.
type rowRenderer struct {
	styles theme.Theme
	cache  map[cellStyle]escapes
}

func (r rowRenderer) getEscapes(key cellStyle) escapes {
	if cached, isCached := r.cache[key]; isCached {
		return cached
	}
	style := GetStyle(r.styles, key.tone)
	if index, isTinted := key.tint.SeriesIndex(); isTinted && key.tone != view.SelectedTone {
		style = r.styles.AddTint(style, index)
	}
	const placeholder = "x" // occurs in no escape sequence
	var sequences escapes
	sequences.open, sequences.close, _ = strings.Cut(style.Render(placeholder), placeholder)
	r.cache[key] = sequences
	return sequences
}

// renderRow renders row, with one pair of escape sequences for each run of equal style.
func (r rowRenderer) renderRow(row []cell) string {
	var text strings.Builder
	for len(row) > 0 {
		style := row[0].getStyle()
		sequences := r.getEscapes(style)
		text.WriteString(sequences.open)
		for ; len(row) > 0 && row[0].getStyle() == style; row = row[1:] {
			if row[0].char != continuation {
				text.WriteRune(cmp.Or(row[0].char, ' '))
				text.WriteString(row[0].suffix)
			}
		}
		text.WriteString(sequences.close)
	}
	return text.String()
}

// RenderLines returns the rows of the canvas, each Width cells wide.
func (c *Canvas) RenderLines(styles theme.Theme) []string {
	renderer := rowRenderer{styles, map[cellStyle]escapes{}}
	lines := make([]string, c.Height)
	for y := range lines {
		lines[y] = renderer.renderRow(c.cells[y*c.Width : (y+1)*c.Width])
	}
	return lines
}

// Render returns the rows of the canvas as one block, without trailing blank cells or rows.
func (c *Canvas) Render(styles theme.Theme) string {
	lines := c.RenderLines(styles)
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}
