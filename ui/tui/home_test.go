//go:build unix

package tui

import "testing"

func TestHomeGroupNavigation(t *testing.T) {
	const right, left = "\x1b[C", "\x1b[D"
	t.Chdir("testdata")
	term := openTerminal(t, Options{Library: library}, 80, 24)
	term.press("", "In this folder", "▸ Bundled examples")
	term.press(right+enter, "› ▾ Bundled examples")
	term.press(right, "Working systems", "› Fixed-asset loan risk")
	term.press(right, "The ten kinds", "› Molecular formula", "interpretation", "DENDRAL")
	term.press(left+left+left+left, "Examples of methods", "› Trade credit")
	term.press("/instruction", "› Tutor")
}
