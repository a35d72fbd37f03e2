package tui

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/value"
)

// unknownRowCount bounds a cursor while its rows are being computed, so that a motion typed ahead takes effect.
const unknownRowCount = 1 << 20

// A sessionWorker evaluates a clone of a session in commands, one at a time, off the UI goroutine.
type sessionWorker struct {
	app *app
	// clone may be evaluated only by the compute function of startCommand.
	clone *session.Session
	// outcome and lang identify the state of app, as every change to a session replaces its outcome.
	outcome *session.Outcome
	lang    value.Lang
	ctx     context.Context
	cancel  context.CancelFunc
	isBusy  bool
}

// newSessionWorker returns a worker that owns clone.
func newSessionWorker(a *app, clone *session.Session) *sessionWorker {
	ctx, cancel := context.WithCancel(a.ctx)
	return &sessionWorker{app: a, clone: clone, outcome: a.sess.Outcome(), lang: a.Lang, ctx: ctx, cancel: cancel}
}

// isCurrent reports whether w is not nil, and the open session and the language are unchanged since its creation.
func (w *sessionWorker) isCurrent() bool {
	return w != nil && w.outcome == w.app.sess.Outcome() && w.lang == w.app.Lang
}

// cancelCommand cancels the running command of w, which may be nil, and discards its result.
func (w *sessionWorker) cancelCommand() {
	if w != nil {
		w.cancel()
	}
}

// startCommand calls compute in a command and then, unless w is cancelled, onDone in Update. It does
// nothing while an earlier command is running, so onDone must start any work that has become necessary.
func (w *sessionWorker) startCommand(compute, onDone func()) {
	if w.isBusy {
		return
	}
	w.isBusy = true
	w.app.queueCommand(func() tea.Msg {
		err := w.clone.RunWithContext(w.ctx, compute)
		if err != nil {
			return nil
		}
		return callbackMsg(func() {
			w.isBusy = false
			if w.ctx.Err() == nil {
				onDone()
			}
		})
	})
}

// renderPlaceholder renders the text that stands for a sessionWorker's result until it is ready.
func (rc renderContext) renderPlaceholder(width int) string {
	return rc.RenderHint(rc.Sprintf(catalog.ScreenCalculating), width)
}
