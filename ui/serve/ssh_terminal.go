package serve

import (
	"cmp"
	"io"
	"slices"
	"strings"
	"sync/atomic"

	tea "charm.land/bubbletea/v2"
	"charm.land/ssh"
	"github.com/charmbracelet/colorprofile"

	"idss/consult/i18n"
	"idss/ui/tui"
)

// The size of a terminal that reports none, and the largest that is drawn, in cells.
const (
	defaultTerminalWidth, defaultTerminalHeight = 80, 24
	maxTerminalWidth, maxTerminalHeight         = 500, 200
)

// endOfInputSequence follows the client's last byte. It is the report of lost focus, which the screens
// never request. As it is queued behind the last keys, a disconnection discards none of them.
const endOfInputSequence = "\x1b[O"

// An sshTerminal is the input and output of the screens in one session.
type sshTerminal struct {
	session       *sshSession
	pty           ssh.Pty
	windows       <-chan ssh.Window
	width         atomic.Int64
	hasInputEnded atomic.Bool
}

func newSSHTerminal(session *sshSession) *sshTerminal {
	pty, windows, _ := session.channel.Pty()
	return &sshTerminal{session: session, pty: pty, windows: windows}
}

// Read resets the idle timer. It discards the input of a user whose key or role has changed.
func (t *sshTerminal) Read(buffer []byte) (int, error) {
	count, err := t.session.channel.Read(buffer)
	if !t.session.hasSameAccess() {
		t.session.cancel(errRevoked)
		return 0, io.EOF
	}
	t.session.idleTimer.Reset(t.session.server.idleTimeout)
	if err != nil {
		t.hasInputEnded.Store(true)
		return count, io.EOF
	}
	return count, nil
}

// Write ignores errors, so that after a disconnection the screens still handle the keys that arrived.
func (t *sshTerminal) Write(data []byte) (int, error) {
	_, _ = t.session.channel.Write(data)
	return len(data), nil
}

// listProgramOptions returns the options that connect Bubble Tea to the client. Its environment has
// only the two variables that select the colours.
func (t *sshTerminal) listProgramOptions() []tea.ProgramOption {
	environment := []string{"TERM=" + t.pty.Term, "COLORTERM=" + getEnvironmentVariable(t.session.channel.Environ(), "COLORTERM")}
	size := limitWindowSize(t.pty.Window)
	return []tea.ProgramOption{
		tea.WithInput(io.MultiReader(t, strings.NewReader(endOfInputSequence))), tea.WithOutput(t), tea.WithFilter(t.filterMessage),
		tea.WithEnvironment(environment), tea.WithColorProfile(colorprofile.Env(environment)), tea.WithWindowSize(size.Width, size.Height),
	}
}

// filterMessage ends the session at endOfInputSequence, and records the terminal's width.
func (t *sshTerminal) filterMessage(_ tea.Model, message tea.Msg) tea.Msg {
	switch message := message.(type) {
	case tea.BlurMsg:
		if t.hasInputEnded.Load() {
			return tui.AfterInputMsg(func() { t.session.cancel(errDisconnected) })
		}
	case tea.WindowSizeMsg:
		size := limitWindowSize(ssh.Window{Width: message.Width, Height: message.Height})
		t.width.Store(int64(size.Width))
		return size
	}
	return message
}

func (t *sshTerminal) getWidth() int { return cmp.Or(int(t.width.Load()), defaultTerminalWidth) }

// forwardResizes returns when the channel closes.
func (t *sshTerminal) forwardResizes(send func(tea.Msg)) {
	for window := range t.windows {
		send(tea.WindowSizeMsg{Width: window.Width, Height: window.Height})
	}
}

func limitWindowSize(window ssh.Window) tea.WindowSizeMsg {
	return tea.WindowSizeMsg{
		Width:  min(cmp.Or(max(window.Width, 0), defaultTerminalWidth), maxTerminalWidth),
		Height: min(cmp.Or(max(window.Height, 0), defaultTerminalHeight), maxTerminalHeight),
	}
}

// selectClientPrinter returns the printer for the locale in environment, or fallback if it has none.
func selectClientPrinter(environment []string, fallback i18n.Printer) i18n.Printer {
	locale := cmp.Or(getEnvironmentVariable(environment, "LC_ALL"), getEnvironmentVariable(environment, "LC_MESSAGES"), getEnvironmentVariable(environment, "LANG"))
	if locale == "" {
		return fallback
	}
	return i18n.NewPrinter(locale)
}

// getEnvironmentVariable returns the last value of name in environment, or "".
func getEnvironmentVariable(environment []string, name string) string {
	for _, entry := range slices.Backward(environment) {
		if text, isMatch := strings.CutPrefix(entry, name+"="); isMatch {
			return text
		}
	}
	return ""
}
