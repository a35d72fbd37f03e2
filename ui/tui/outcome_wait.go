package tui

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"idss/consult/session"
	"idss/ui/layout"
)

// maxForegroundSteps limits the evaluation of an answer on the UI goroutine to a few milliseconds.
const maxForegroundSteps = 12_000

// maxBufferedInputs limits the keys that an outcomeWait keeps. It discards further ones.
const maxBufferedInputs = 10_000

// An outcomeWait is the screen between two questions while a command computes the session's outcome.
// It shows the previous frame, and buffers the input that is typed ahead.
type outcomeWait struct {
	app           *app
	onDone        func()
	previousFrame string
	// evaluated is the clone of the session that has the outcome, or nil until the command ends.
	evaluated *session.Session
	input     []tea.Msg
}

// awaitOutcome calls onDone once the open session has its outcome: at once, or after a command if
// that takes more than maxForegroundSteps. onDone must replace the top screen.
func (a *app) awaitOutcome(onDone func()) {
	isComputed := a.sess.TryOutcome(maxForegroundSteps)
	if isComputed {
		onDone()
		return
	}
	wait, clone := &outcomeWait{app: a, onDone: onDone, previousFrame: a.lastFrame}, a.sess.Clone()
	a.replace(wait)
	a.queueCommand(func() tea.Msg {
		_, err := clone.ComputeOutcome(a.ctx)
		if err != nil {
			return nil
		}
		return callbackMsg(func() {
			wait.evaluated = clone
			wait.refresh()
		})
	})
}

// refresh ends the wait and replays the input, if the outcome is ready and no help page covers w.
func (w *outcomeWait) refresh() {
	if w.evaluated == nil || w.app.topScreen() != w {
		return
	}
	w.app.sess.AdoptOutcome(w.evaluated)
	w.onDone()
	for _, msg := range w.input {
		w.app.dispatchMessage(msg)
	}
}

func (w *outcomeWait) keys() []binding { return nil }

func (w *outcomeWait) update(msg tea.Msg) {
	switch msg.(type) {
	case tea.KeyPressMsg, tea.PasteMsg:
		if len(w.input) < maxBufferedInputs {
			w.input = append(w.input, msg)
		}
	}
}

// callAfterInput calls msg at once, or after the input that an outcomeWait has buffered.
func (a *app) callAfterInput(msg AfterInputMsg) {
	wait, isWaiting := a.topScreen().(*outcomeWait)
	if isWaiting {
		wait.input = append(wait.input, msg)
	} else {
		msg()
	}
}

// view removes the left margin of previousFrame, which View adds again.
func (w *outcomeWait) view(width, height int) renderedView {
	body := strings.ReplaceAll(strings.TrimPrefix(w.previousFrame, " "), "\n ", "\n")
	return renderedView{text: layout.Fit(body, width, height-1) + "\n" + w.app.renderPlaceholder(width)}
}
