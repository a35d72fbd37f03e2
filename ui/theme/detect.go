package theme

import (
	"os"

	"github.com/charmbracelet/x/term"
)

// ForFile returns the theme for text printed to out. It uses the terminal's ANSI palette, to
// avoid waiting for the terminal to report its background color.
func ForFile(out *os.File) Theme {
	if !term.IsTerminal(out.Fd()) || os.Getenv("TERM") == "dumb" {
		return Plain()
	}
	return applyNoColor(newPaletteTheme())
}

// A Display holds what a terminal has reported. The zero value is a dark terminal with at least 256 colors.
type Display struct{ IsLight, HasOnly16Colors bool }

// ForDisplay returns the theme for the screens on display.
func ForDisplay(display Display) Theme { return applyNoColor(SelectColors(display)) }

// SelectColors is like ForDisplay, but ignores the environment of this process.
func SelectColors(display Display) Theme {
	switch {
	case display.HasOnly16Colors:
		return new16ColorTheme(display.IsLight)
	case display.IsLight:
		return Light()
	}
	return Dark()
}

func applyNoColor(t Theme) Theme {
	if os.Getenv("NO_COLOR") != "" {
		return NoColor()
	}
	return t
}
