package cases

import (
	"slices"

	"idss/consult/session"
	"idss/kb/infer"
)

// A Reloader migrates one open session through successive versions of its base. An answer that
// one version drops is restored in a later version that accepts it.
type Reloader struct {
	// edited is the state after the user's last edit, and migrated is that state on the latest
	// base.
	edited, migrated session.Snapshot
	dropped          []DroppedInput // the inputs of edited that migrated lacks
	// earlier holds the states before edited that had answers dropped.
	earlier []droppedAnswers
}

// droppedAnswers is an earlier state with the inputs that its migration dropped.
type droppedAnswers struct {
	state   session.Snapshot
	dropped []DroppedInput
}

// Reload is like [Migrate], but also restores the answers that earlier reloads dropped.
func (r *Reloader) Reload(sess *session.Session, program *infer.Program) (*session.Session, []DroppedInput) {
	state := session.TakeSnapshot(sess)
	if !hasSameInputs(state, r.migrated) {
		if r.dropped != nil {
			r.earlier = append(r.earlier, droppedAnswers{r.edited, r.dropped})
		}
		r.edited = state
	}
	reloaded, dropped := migrateState(r.edited, program)
	for _, earlier := range slices.Backward(r.earlier) {
		reloaded = earlier.restoreAnswers(reloaded, program)
	}
	reloaded.PeekOutcome() // may close an open list of moves
	r.migrated = session.TakeSnapshot(reloaded)
	r.dropped = dropped
	return reloaded, dropped
}

// restoreAnswers returns a copy of sess with each dropped answer that is valid in program and
// that sess has not answered.
func (d droppedAnswers) restoreAnswers(sess *session.Session, program *infer.Program) *session.Session {
	previous, _ := migrateState(d.state, program)
	state := session.TakeSnapshot(sess)
	state.Answers = slices.Clone(state.Answers)
	for _, dropped := range d.dropped {
		fact := program.Base.Root.LookupFact(dropped.Path)
		if fact != nil && state.Answers[fact.Slot].IsZero() {
			state.Answers[fact.Slot] = previous.Answers()[fact.Slot]
			state.Sources = session.CopySources(state.Sources, d.state.Sources, fact.Name)
		}
	}
	return session.Resume(program, state)
}

// hasSameInputs reports whether a and b are equal except for their goals and job results, both
// of which can change without an edit by the user.
func hasSameInputs(a, b session.Snapshot) bool {
	a.Goals, a.Results = b.Goals, b.Results
	return a.Equal(b)
}
