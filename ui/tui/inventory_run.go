package tui

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"idss/consult/inventory"
	"idss/kb/catalog"
)

// A standaloneRun is a live screen that belongs to no consultation. It stays open when the run ends,
// and leaving it returns to the previous screen.
type standaloneRun struct {
	live    *liveScreen
	onClose func() // may be nil
}

// openRun shows the run that prepare returns, in a scratch session.
func (a *app) openRun(prepare func(context.Context) (inventory.Run, error), onClose func()) {
	a.startTask(func(ctx context.Context) func() {
		run, err := prepare(ctx)
		if err != nil {
			return func() { a.showError(err) }
		}
		return func() {
			a.beginScratchSession(run.Session)
			s := &standaloneRun{onClose: onClose}
			a.stack = append(a.stack, s) // showRun replaces the top screen
			a.showRun(run.Path, nil, false)
			s.live = a.topScreen().(*liveScreen)
			s.live.staysOpen = true
			a.replace(s)
		}
	})
}

func (s *standaloneRun) close() {
	s.live.discardRun()
	if s.onClose != nil {
		s.onClose()
	}
	s.live.pop()
}

func (s *standaloneRun) keys() []binding {
	closeKeys := []string{"esc", "enter"}
	bindings := slices.DeleteFunc(s.live.keys(), func(b binding) bool { return slices.Contains(closeKeys, b.keys[0]) })
	return slices.Insert(bindings, 0, bindKeys("esc enter", "esc", catalog.KeyBack, func(string) { s.close() }))
}

func (s *standaloneRun) refresh()                            { s.live.refresh() }
func (s *standaloneRun) update(msg tea.Msg)                  { s.live.update(msg) }
func (s *standaloneRun) view(width, height int) renderedView { return s.live.view(width, height) }
