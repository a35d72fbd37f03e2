// Package diff compares two versions of a base.
//
// [Prove] compares them over all possible answers, through package equivalence, and returns a [Proof].
//
// [FileComparison] and [CaseComparison] decide given cases with both versions, and return a [RowReport]:
// the transitions of each goal, and the first rows that change. Their memory does not grow with the
// number of rows. Each pair in this package, such as [2]*session.Session, is indexed by [Old] and [New].
package diff

import (
	"errors"
	"slices"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
)

// The indexes of the versions in a pair.
const (
	Old = iota
	New
)

// RowOptions control a comparison of rows or of saved cases.
type RowOptions struct {
	Printer i18n.Printer
	// SumName names a numeric fact, or a column, to total over each transition. It may be "".
	SumName string
	// MaxListedCount limits the changed rows that the report describes one by one.
	MaxListedCount int
}

// A RowReport is the result of deciding rows, or saved cases, with two versions of a base.
type RowReport struct {
	RowOptions
	rowTally
	bases         [2]*kb.Base
	interfaceDiff interfaceDiff
	goals         []sharedGoal
	summand       *summand // nil without SumName
	comparesCases bool
	// changes holds the first rows that change.
	changes []rowChange
	// warnings holds the distinct warnings about columns and omitted inputs, and failures the causes of uncompared rows.
	warnings    []versionNote
	failures    []versionNote
	assumptions [2]session.Assumptions
}

// A versionNote is a remark that applies to one version or to both.
type versionNote struct {
	text      string
	rowCount  int // 0 if it is not about rows
	appliesTo [2]bool
}

// appendVersionNote adds text to notes for version, or extends an equal note to that version.
func appendVersionNote(notes []versionNote, version int, text string, rowCount int) []versionNote {
	index := slices.IndexFunc(notes, func(note versionNote) bool { return note.text == text && note.rowCount == rowCount })
	if index < 0 {
		index = len(notes)
		notes = append(notes, versionNote{text: text, rowCount: rowCount})
	}
	notes[index].appliesTo[version] = true
	return notes
}

// newRowReport returns an empty report on the goals that sessions share, and makes those their goals.
func newRowReport(sessions [2]*session.Session, options RowOptions) (*RowReport, error) {
	r := &RowReport{RowOptions: options, bases: [2]*kb.Base{sessions[Old].Base, sessions[New].Base}, goals: findSharedGoals(sessions)}
	if r.goals == nil {
		return nil, errors.New(options.Printer.Sprintf(catalog.DiffNoSharedGoal))
	}
	r.interfaceDiff = compareInterfaces(sessions)
	r.rowTally = newRowTally(len(r.goals))
	for version, sess := range sessions {
		selectGoals(sess, r.goals, version)
	}
	return r, nil
}

// selectGoals makes goals those of sess, which is a session of version.
func selectGoals(sess *session.Session, goals []sharedGoal, version int) {
	var names []string
	for _, goal := range goals {
		names = append(names, goal.facts[version].Name)
	}
	_ = sess.SetGoals(names) // cannot fail, because the facts are those of its base
}

// GetVerdict returns whether the result of any row changes. Without a change, it is undetermined if there
// are no rows, if a row can't be compared, or if the new version lacks a goal.
func (r *RowReport) GetVerdict() view.DiffVerdict {
	switch {
	case r.changed.rowCount > 0:
		return view.DiffChanged
	case r.rowCount == 0 || r.uncomparedCount > 0 || r.interfaceDiff.removedGoals != nil:
		return view.DiffUndetermined
	}
	return view.DiffUnchanged
}

// OpenSessions returns new sessions for the item at index in the report's view. A session is nil if
// the row is invalid in that version.
func (r *RowReport) OpenSessions(index int) (sessions [2]*session.Session) {
	for version, openSession := range r.changes[index].openSessions {
		if openSession != nil {
			sessions[version] = openSession()
		}
	}
	return sessions
}
