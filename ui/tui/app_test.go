package tui

import (
	"testing"

	tea "charm.land/bubbletea/v2"

	"idss/consult/session"
	"idss/knowledge"
)

var library = session.Library{Bundled: knowledge.Files}

func startSession(t testing.TB, base string) *session.Session {
	t.Helper()
	program, err := library.Open(base)
	if err != nil {
		t.Fatal(err)
	}
	return session.New(program, session.Interactive)
}

func BenchmarkAnswerToNextScreen(b *testing.B) {
	c := startSession(b, "loan")
	for b.Loop() {
		b.StopTimer()
		c.Restore(nil, nil)
		a := newApp(Options{Session: c})
		a.Update(tea.WindowSizeMsg{Width: 120, Height: 40})
		a.Update(tea.PasteMsg{Content: "85"})
		b.StartTimer()
		a.Update(tea.KeyPressMsg{Code: tea.KeyEnter})
		a.View()
	}
}
