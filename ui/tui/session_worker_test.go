//go:build unix

package tui

import (
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
)

// openRefusedLoan returns an app at the result of a loan, with no command pending.
func openRefusedLoan(t *testing.T) *app {
	a := newApp(Options{Session: startRefusedLoan(t)})
	a.width, a.height = 140, 40
	settle(a, tea.Batch(a.cmds...))
	return a
}

func TestResultTabShowsPlaceholderUntilLoaded(t *testing.T) {
	for _, keys := range []string{"tab", "tab tab", "shift+tab"} {
		a := openRefusedLoan(t)
		var cmd tea.Cmd
		for key := range strings.FieldsSeq(keys) {
			_, cmd = a.Update(parseKey(key))
		}
		if view := a.View().Content; !strings.Contains(view, "Calculating…") {
			t.Errorf("View() after %q =\n%s\nexpected the placeholder", keys, view)
		}
		settle(a, cmd)
		if view := a.View().Content; strings.Contains(view, "Calculating…") {
			t.Errorf("View() after %q and its command =\n%s\nexpected no placeholder", keys, view)
		}
	}
}

func TestDelayedCommandsGiveTheSameScreen(t *testing.T) {
	for _, keys := range []string{"tab G", "tab down ctrl+l", "tab tab down down right right", "tab tab right ctrl+l esc", "shift+tab right right", "shift+tab G ctrl+l"} {
		immediate, delayed := openRefusedLoan(t), openRefusedLoan(t)
		var messages []tea.Msg
		for key := range strings.FieldsSeq(keys) {
			_, cmd := immediate.Update(parseKey(key))
			settle(immediate, cmd)
			delayed.Update(parseKey(key))
			for _, cmd := range delayed.cmds {
				messages = append(messages, cmd())
			}
		}
		for _, msg := range slices.Backward(messages) {
			_, cmd := delayed.Update(msg)
			settle(delayed, cmd)
		}
		if actual, expected := delayed.View().Content, immediate.View().Content; actual != expected {
			t.Errorf("View() after %q, with the results delivered in reverse order =\n%s\nexpected\n%s", keys, actual, expected)
		}
	}
}

func TestInputTypedDuringSlowOutcomeIsReplayed(t *testing.T) {
	a := newApp(Options{Session: startSession(t, "tax-audit")})
	a.width, a.height = 100, 30
	typeKeys(t, a, "\r")
	_, cmd := a.Update(parseKey("enter"))
	typeKeys(t, a, "\x7f\x7f\x7f123\r", "Which returns are to be screened?", "Calculating…")
	settle(a, cmd)
	hours, _ := a.sess.FindFact("hours")
	if actual := hours.Value().Float64(); actual != 123 {
		t.Errorf("hours = %v after typing ahead, expected 123", actual)
	}
}
