package tui

import (
	"io"

	tea "charm.land/bubbletea/v2"

	"idss/ui/signals"
)

// suspend saves the case and stops the process. It replaces [tea.Suspend], which waits for
// SIGCONT indefinitely where there is no job control.
func (a *app) suspend() {
	a.requireHostAccess()
	a.flush()
	a.queueCommand(tea.Exec(suspendCommand{}, nil))
}

// A suspendCommand is a [tea.ExecCommand], so that the terminal is restored while it runs.
type suspendCommand struct{}

func (suspendCommand) Run() error          { return signals.Suspend() }
func (suspendCommand) SetStdin(io.Reader)  {}
func (suspendCommand) SetStdout(io.Writer) {}
func (suspendCommand) SetStderr(io.Writer) {}
