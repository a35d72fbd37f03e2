//go:build unix

package tui

import (
	"testing"

	"charm.land/cvt"
	"github.com/charmbracelet/x/ansi"
)

func TestClicksOnRowsAndHelpLine(t *testing.T) {
	enterMappingDirectory(t, map[string]string{"a.csv": "who,sum\nAda,1\n"})
	term := openPicker(t)
	term.press("a.csv"+enter, "not used")
	term.click("Ada", "› A")
	term.click("Ada", "type to filter")
	term.click("esc back", "› A")
	term.scroll("Ada", wheelDown, 1, "› B")
}

func TestWheelScrollsPage(t *testing.T) {
	term := openTerminal(t, Options{Library: library}, 80, 10)
	term.click("f1 help", "↑↓ 5/")
	term.scroll("↑↓ 5/", wheelDown, 1, "↑↓ 8/")
	term.scroll("↑↓ 8/", wheelUp, 2, "↑↓ 5/")
}

func TestExitDisablesMouse(t *testing.T) {
	term := openTerminal(t, Options{Library: library}, 80, 24)
	term.press("", "f1 help")
	isDisabled := false
	term.mu.Lock()
	term.emulator.SetCallbacks(cvt.Callbacks{DisableMode: func(mode ansi.Mode) { isDisabled = isDisabled || mode == ansi.ModeMouseButtonEvent }})
	term.mu.Unlock()
	term.click("q quit")
	term.waitUntil("the reset of the mouse mode", func(*cvt.Emulator) bool { return isDisabled })
}

func TestEscapeClearsClauseFilter(t *testing.T) {
	term := openTerminal(t, Options{Library: library, Session: startSession(t, "plant")}, 120, 24)
	term.press("", "wilting?")
	term.press(ctrlR, "teach a rule")
	term.press("r", "type to filter")
	term.press("zzz", "/ zzz")
	term.press(esc, "type to filter")
}
