//go:build unix

package tui

import (
	"fmt"
	"strings"

	"charm.land/cvt"
	"github.com/charmbracelet/x/ansi"
)

// The SGR codes of the mouse buttons.
const leftButton, wheelUp, wheelDown = 0, 64, 65

// findCell waits for target to be on the screen, and returns the position of its first cell.
func (term *terminal) findCell(target string) (x, y int) {
	term.t.Helper()
	term.waitUntil(target, func(e *cvt.Emulator) bool {
		before, _, isFound := strings.Cut(e.String(), target)
		x, y = ansi.StringWidth(before[strings.LastIndex(before, "\n")+1:]), strings.Count(before, "\n")
		return isFound
	})
	return x, y
}

// click clicks the first occurrence of target, and waits for each text to be on the screen.
func (term *terminal) click(target string, texts ...string) {
	term.t.Helper()
	x, y := term.findCell(target)
	term.press(fmt.Sprintf("\x1b[<%[1]d;%[2]d;%[3]dM\x1b[<%[1]d;%[2]d;%[3]dm", leftButton, x+1, y+1), texts...)
}

// scroll sends stepCount steps of button, wheelUp or wheelDown, over target, and waits for each text
// to be on the screen.
func (term *terminal) scroll(target string, button, stepCount int, texts ...string) {
	term.t.Helper()
	x, y := term.findCell(target)
	term.press(strings.Repeat(fmt.Sprintf("\x1b[<%d;%d;%dM", button, x+1, y+1), stepCount), texts...)
}
