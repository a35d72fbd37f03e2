// Package theme defines terminal styles by role. Callers name a role, never a color, so
// that their output suits every theme.
package theme

import (
	"image/color"
	"slices"

	"charm.land/lipgloss/v2"
)

// A Theme holds a style for each role. No style changes the size of its text, so layout is independent of
// the theme.
type Theme struct {
	Title    lipgloss.Style // headings
	Accent   lipgloss.Style // the most important text
	Muted    lipgloss.Style // secondary text
	Rule     lipgloss.Style // faint borders, axes and tracks; not for text
	Dimmed   lipgloss.Style // a field or row that cannot affect the result
	Focus    lipgloss.Style // the label of the field that has focus
	Good     lipgloss.Style // success
	Warning  lipgloss.Style
	Bad      lipgloss.Style // danger, and errors
	Selected lipgloss.Style // the row under the cursor
	Key      lipgloss.Style // a key's name in a help line

	orange lipgloss.Style
	series []lipgloss.Style
	tints  []color.Color // faint backgrounds in the hues of series; nil if the terminal has too few colors
}

// Series returns the style of the chart series at index i. The colors repeat after six.
func (t Theme) Series(i int) lipgloss.Style {
	if len(t.series) == 0 {
		return lipgloss.NewStyle()
	}
	return t.series[i%len(t.series)]
}

// AddTint returns style with a faint background in the color of the series at index i, or unchanged
// if t has no tints.
func (t Theme) AddTint(style lipgloss.Style, i int) lipgloss.Style {
	if len(t.tints) == 0 {
		return style
	}
	return style.Background(t.tints[i%len(t.tints)])
}

// WithHue returns a copy of t in which series i has hue: "green", "yellow", "orange" or "red". Any other
// hue is ignored.
func (t Theme) WithHue(i int, hue string) Theme {
	style, ok := map[string]lipgloss.Style{"green": t.Good, "yellow": t.Warning, "orange": t.orange, "red": t.Bad}[hue]
	if ok && i < len(t.series) {
		t.series = slices.Clone(t.series)
		t.series[i] = style
	}
	return t
}

// Dark returns the theme for a dark background.
func Dark() Theme { return newColorTheme(func(_, dark string) string { return dark }) }

// Light returns the theme for a light background.
func Light() Theme { return newColorTheme(func(light, _ string) string { return light }) }

// newColorTheme returns the colored theme. selectColor picks each color's variant for a light or a
// dark background.
func newColorTheme(selectColor func(light, dark string) string) Theme {
	newStyle := func(light, dark string) lipgloss.Style {
		return lipgloss.NewStyle().Foreground(lipgloss.Color(selectColor(light, dark)))
	}
	newTint := func(light, dark string) color.Color { return lipgloss.Color(selectColor(light, dark)) }
	accent, orange := newStyle("#1a62c5", "#74b2ff"), newStyle("#b54d00", "#ffa565")
	return Theme{
		Title:    newStyle("#6639ba", "#c3a6ff").Bold(true),
		Accent:   accent,
		Muted:    newStyle("#5f6672", "#979fad"),
		Rule:     newStyle("#aab0ba", "#565d6b"),
		Dimmed:   newStyle("#696e77", "#8f949d").Italic(true),
		Focus:    newStyle("#0b4aa2", "#a5ceff").Bold(true),
		Good:     newStyle("#14702c", "#6fd08c"),
		Warning:  newStyle("#8f5c00", "#edc05f"),
		Bad:      newStyle("#c42338", "#ff808a"),
		Selected: newStyle("#0b3572", "#eaf2ff").Background(lipgloss.Color(selectColor("#d9e7fc", "#2a4165"))).Bold(true),
		Key:      accent.Bold(true),
		orange:   orange,
		series: []lipgloss.Style{
			accent,
			orange,
			newStyle("#07716b", "#56d4c2"),
			newStyle("#b5297f", "#f590cc"),
			newStyle("#566f00", "#bcd668"),
			newStyle("#6639ba", "#c3a6ff"),
		},
		tints: []color.Color{
			newTint("#dcebff", "#16304f"),
			newTint("#ffe6d2", "#4a2c14"),
			newTint("#d3f3ee", "#123d38"),
			newTint("#fcdff0", "#48203a"),
			newTint("#e9f3cb", "#333d15"),
			newTint("#e9e0fc", "#322652"),
		},
	}
}

// NoColor returns the theme for NO_COLOR, which uses only weight and reverse video.
func NoColor() Theme {
	bold, faint := lipgloss.NewStyle().Bold(true), lipgloss.NewStyle().Faint(true)
	return Theme{
		Title: bold, Accent: bold, Muted: faint, Rule: faint,
		Dimmed: faint.Italic(true), Focus: bold,
		Good: bold, Warning: bold, Bad: bold,
		Selected: bold.Reverse(true), Key: bold,
	}
}

// Plain returns the theme for pipes and files, which emits no escape sequences.
func Plain() Theme { return Theme{} }

// newPaletteTheme returns a theme of the terminal's ANSI colors, which suit any background.
func newPaletteTheme() Theme {
	newStyle := func(c color.Color) lipgloss.Style { return lipgloss.NewStyle().Foreground(c) }
	t := NoColor()
	t.Accent, t.Good, t.Warning, t.Bad = newStyle(lipgloss.Cyan), newStyle(lipgloss.Green), newStyle(lipgloss.Yellow), newStyle(lipgloss.Red)
	t.orange = newStyle(lipgloss.BrightRed)
	t.series = []lipgloss.Style{t.Accent, newStyle(lipgloss.Magenta), t.Good, t.Warning, newStyle(lipgloss.Blue), t.Bad}
	return t
}

// new16ColorTheme returns the theme for a terminal with 16 colors, in which the nearest matches of
// the other themes' colors would coincide. It avoids yellow and cyan on a light background, and
// dark red and blue on a dark one.
func new16ColorTheme(isLight bool) Theme {
	newStyle := func(light, dark color.Color) lipgloss.Style {
		return lipgloss.NewStyle().Foreground(lipgloss.LightDark(!isLight)(light, dark))
	}
	t := NoColor()
	t.Accent = newStyle(lipgloss.Blue, lipgloss.BrightCyan)
	t.Key, t.Focus = t.Accent.Bold(true), t.Accent.Bold(true)
	t.Good = newStyle(lipgloss.Green, lipgloss.BrightGreen)
	t.Warning = newStyle(lipgloss.Magenta, lipgloss.BrightYellow)
	t.Bad = newStyle(lipgloss.Red, lipgloss.BrightRed)
	t.orange = newStyle(lipgloss.BrightRed, lipgloss.Yellow)
	t.series = []lipgloss.Style{t.Accent, t.Warning, t.Good, t.Bad, newStyle(lipgloss.Cyan, lipgloss.BrightMagenta), newStyle(lipgloss.BrightBlack, lipgloss.BrightBlue)}
	return t
}
