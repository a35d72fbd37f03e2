package tui

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"idss/kb/catalog"
)

// A taskScreen is shown while a command prepares the next screen. esc cancels the command.
type taskScreen struct {
	noopScreen
	*app
	cancel context.CancelFunc
	// onDone is nil until the command has finished.
	onDone func()
}

// startTask calls compute in a command. Unless the user cancels, it then calls the function that
// compute returned, in Update and with the current screen on top again.
func (a *app) startTask(compute func(ctx context.Context) (onDone func())) {
	ctx, cancel := context.WithCancel(a.ctx)
	s := &taskScreen{app: a, cancel: cancel}
	a.push(s)
	a.queueCommand(func() tea.Msg {
		onDone := compute(ctx)
		return callbackMsg(func() {
			s.onDone = onDone
			if a.topScreen() == s {
				s.refresh()
			}
		})
	})
}

// refresh closes the screen if the command has finished, which it may have under the help page.
func (s *taskScreen) refresh() {
	if s.onDone != nil {
		s.pop()
		s.onDone()
	}
}

func (s *taskScreen) keys() []binding {
	cancel := func() {
		s.cancel()
		s.pop()
	}
	return append([]binding{bindKey("esc", catalog.InventoryKeyCancel, cancel)}, s.bindLetterKeys()...)
}

func (s *taskScreen) view(width, _ int) renderedView {
	return s.renderHeader("idss", "", s.renderRule(width), renderedView{text: s.renderPlaceholder(width)}, width)
}
