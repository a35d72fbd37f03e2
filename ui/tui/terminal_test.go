//go:build unix

package tui

import (
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/cvt"
	"github.com/creack/pty"
)

// Keys as a terminal sends them.
const (
	enter, tabKey, down, up = "\r", "\t", "\x1b[B", "\x1b[A"
	esc                     = "\x1b[27u"
	ctrlC, ctrlL            = "\x03", "\x0c"
	ctrlR, ctrlW            = "\x12", "\x17"
)

func bracketPaste(text string) string { return "\x1b[200~" + text + "\x1b[201~" }

// A terminal runs the program in an emulator, behind a real pseudo-terminal.
type terminal struct {
	t        *testing.T
	keyboard io.Writer
	exitErr  chan error

	mu       sync.Mutex
	emulator *cvt.Emulator
}

func openTerminal(t *testing.T, o Options, w, h int) *terminal {
	t.Helper()
	outer, inner, err := pty.Open()
	if err == nil {
		err = pty.Setsize(outer, &pty.Winsize{Cols: uint16(w), Rows: uint16(h)})
	}
	if err != nil {
		t.Fatal(err)
	}
	term := &terminal{t: t, keyboard: outer, exitErr: make(chan error, 1), emulator: cvt.NewEmulator(w, h)}
	go func() { _, _ = io.Copy(term, outer) }()
	go func() { _, _ = io.Copy(outer, term.emulator) }() // it blocks until its replies are read
	go func() {
		_, err := newApp(o).run(tea.WithContext(t.Context()), tea.WithInput(inner), tea.WithOutput(inner),
			tea.WithEnvironment([]string{"TERM=xterm-256color"}))
		term.exitErr <- err
		close(term.exitErr)
	}()
	t.Cleanup(func() {
		for range term.exitErr { // until the program has exited; a test may have received the error
		}
		_ = outer.Close() // not inner: a killed Bubble Tea doesn't wait for its reader
	})
	return term
}

func (term *terminal) Write(p []byte) (int, error) {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.emulator.Write(p)
}

func (term *terminal) waitUntil(description string, condition func(*cvt.Emulator) bool) {
	term.t.Helper()
	for deadline := time.Now().Add(10 * time.Second); ; time.Sleep(2 * time.Millisecond) {
		term.mu.Lock()
		ok, text := condition(term.emulator), term.emulator.String()
		term.mu.Unlock()
		if ok {
			return
		} else if time.Now().After(deadline) {
			term.t.Fatalf("timed out waiting for %q; the screen is\n%s", description, text)
		}
	}
}

// press sends keys, and waits for each text to be on the screen.
func (term *terminal) press(keys string, texts ...string) {
	term.t.Helper()
	if _, err := io.WriteString(term.keyboard, keys); err != nil {
		term.t.Fatal(err)
	}
	for _, text := range texts {
		term.waitUntil(text, func(e *cvt.Emulator) bool { return strings.Contains(e.String(), text) })
	}
}
