package tui

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"idss/consult/present"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/value"
)

// An improvementSearch looks for the smallest changes that give the first goal a better severity.
// It runs in a command, on a copy of the session.
type improvementSearch struct {
	// snapshot is the copy. Only the command may evaluate it.
	snapshot *session.Scenario
	lang     value.Lang
	cancel   context.CancelFunc
	// advice has only a heading and a note until the search ends. It is zero if no severity is better.
	advice present.Advice
}

// startImprovementSearch starts a search for the current answers. Unless it is cancelled, it calls
// onDone in Update once it has set its advice.
func (a *app) startImprovementSearch(onDone func()) *improvementSearch {
	ctx, cancel := context.WithCancel(a.ctx)
	search := &improvementSearch{snapshot: session.NewScenario(a.sess), lang: a.Lang, cancel: cancel}
	printer, targets := a.Printer, present.ListImprovementTargets(a.sess)
	if len(targets) == 0 {
		return search
	}
	search.advice = present.Advice{Heading: present.FormatImprovementHeading(printer, targets[0]), Note: a.Sprintf(catalog.ImprovementSearching)}
	a.queueCommand(func() tea.Msg {
		var advice present.Advice
		err := search.snapshot.RunWithContext(ctx, func() { advice = present.FindImprovement(printer, search.snapshot.Session, targets) })
		if err != nil {
			return nil
		}
		return callbackMsg(func() {
			search.advice = advice
			onDone()
		})
	})
	return search
}

// isStale reports whether the session, its answers or the language of a have changed since s started.
func (s *improvementSearch) isStale(a *app) bool {
	return s.snapshot.Original != a.sess || s.snapshot.IsOutdated() || s.lang != a.Lang
}
