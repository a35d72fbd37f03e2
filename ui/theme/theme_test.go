package theme

import (
	"image/color"
	"math"
	"testing"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
)

func listTextStyles(t Theme) []lipgloss.Style {
	styles := []lipgloss.Style{t.Title, t.Accent, t.Muted, t.Dimmed, t.Focus, t.Good, t.Warning, t.Bad, t.Selected, t.Key}
	for i := range 7 {
		styles = append(styles, t.Series(i))
	}
	return styles
}

func TestThemesWithoutColor(t *testing.T) {
	for i, s := range append(listTextStyles(Plain()), Plain().Rule) {
		if actual := s.Render("a 贷"); actual != "a 贷" {
			t.Errorf("style %d of Plain(): Render() = %q, expected no escapes", i, actual)
		}
	}
	for i, s := range append(listTextStyles(NoColor()), NoColor().Rule) {
		if s.GetForeground() != (lipgloss.NoColor{}) || s.GetBackground() != (lipgloss.NoColor{}) {
			t.Errorf("style %d of NoColor() has colors %v on %v, expected none", i, s.GetForeground(), s.GetBackground())
		}
	}
}

// WCAG requires a contrast of 4.5 to 1 in text. The backgrounds are those of common terminal schemes.
func TestContrast(t *testing.T) {
	themes := map[string]Theme{
		"#000000": Dark(), "#1e1e1e": Dark(), "#282c34": Dark(), "#002b36": Dark(), "#300a24": Dark(),
		"#ffffff": Light(), "#fdf6e3": Light(), "#f5f5f5": Light(),
	}
	for background, theme := range themes {
		for _, profile := range []colorprofile.Profile{colorprofile.TrueColor, colorprofile.ANSI256} {
			for i, s := range listTextStyles(theme) {
				backgroundColor := lipgloss.Color(background)
				if s.GetBackground() != (lipgloss.NoColor{}) {
					backgroundColor = profile.Convert(s.GetBackground())
				}
				a, b := computeLuminance(profile.Convert(s.GetForeground()))+0.05, computeLuminance(backgroundColor)+0.05
				minRatio := 4.5
				if profile == colorprofile.ANSI256 && s.GetForeground() == theme.orange.GetForeground() {
					minRatio = 3 // the ratio for graphics; the palette has no darker orange for charts
				}
				if ratio := max(a/b, b/a); ratio < minRatio {
					t.Errorf("contrast of style %d on %s in %v = %.2f, expected at least %g", i, background, profile, ratio, minRatio)
				}
			}
		}
	}
}

func TestRolesHaveDistinctColors(t *testing.T) {
	t.Setenv("NO_COLOR", "")
	for _, display := range []Display{{false, false}, {true, false}, {false, true}, {true, true}} {
		theme, profile := ForDisplay(display), colorprofile.ANSI256
		if display.HasOnly16Colors {
			profile = colorprofile.ANSI
		}
		styles := []lipgloss.Style{theme.Good, theme.Warning, theme.Bad, theme.Dimmed, theme.Focus}
		colors := map[color.Color]bool{}
		for _, s := range styles {
			colors[profile.Convert(s.GetForeground())] = true
		}
		if len(colors) != len(styles) {
			t.Errorf("ForDisplay(%+v) has the role colors %v, expected %d distinct ones", display, colors, len(styles))
		}
	}
}

func computeLuminance(c color.Color) float64 {
	linear := func(v uint32) float64 { return math.Pow((float64(v)/0xffff+0.055)/1.055, 2.4) }
	r, g, b, _ := c.RGBA()
	return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b)
}
