package diff

import (
	"context"
	"errors"
	"slices"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/equivalence"
	"idss/kb/infer"
	"idss/kb/value"
)

// A Proof is the comparison of two versions over all possible answers.
type Proof struct {
	printer       i18n.Printer // for the notes on errors
	sessions      [2]*session.Session
	goals         []sharedGoal
	results       []equivalence.GoalResult // by index in goals
	regions       []region
	interfaceDiff interfaceDiff
}

// A region is a difference in one goal, with the outcomes of its example.
type region struct {
	equivalence.Difference
	change goalChange
}

// Prove compares the goals that sessions share. Their answers and overrides stay fixed, and every
// other question ranges over all its answers. It returns an error if they share no goal, or ctx is done.
func Prove(ctx context.Context, printer i18n.Printer, sessions [2]*session.Session) (*Proof, error) {
	p := &Proof{printer: printer, sessions: sessions, goals: findSharedGoals(sessions), interfaceDiff: compareInterfaces(sessions)}
	if p.goals == nil {
		return nil, errors.New(printer.Sprintf(catalog.DiffNoSharedGoal))
	}
	var goalFacts [][2]*kb.Fact
	for _, goal := range p.goals {
		goalFacts = append(goalFacts, goal.facts)
	}
	var err error
	p.results, err = equivalence.Compare(ctx, equivalence.Versions{sessions[Old].Eval, sessions[New].Eval}, goalFacts)
	if err != nil {
		return nil, err
	}
	for goalIndex, result := range p.results {
		for _, difference := range result.Differences {
			p.regions = append(p.regions, region{difference, p.describeExample(goalIndex, difference)})
		}
	}
	return p, ctx.Err()
}

// GetVerdict returns whether the versions are proved equivalent, differ, or neither. A goal that the
// new version lacks leaves the verdict undetermined.
func (p *Proof) GetVerdict() view.DiffVerdict {
	isUndetermined := func(result equivalence.GoalResult) bool { return result.Undetermined != nil }
	switch {
	case p.regions != nil:
		return view.DiffChanged
	case slices.ContainsFunc(p.results, isUndetermined) || p.interfaceDiff.removedGoals != nil:
		return view.DiffUndetermined
	}
	return view.DiffUnchanged
}

// OpenSessions implements Source, for the example of the region at index.
func (p *Proof) OpenSessions(index int) [2]*session.Session {
	return p.openExample(p.regions[index].change.goal, p.regions[index].Difference)
}

// openExample returns sessions that decide goal from the example of difference. That of the new
// version is nil if it rejects the example.
func (p *Proof) openExample(goal *sharedGoal, difference equivalence.Difference) (sessions [2]*session.Session) {
	for version, original := range p.sessions {
		if version == New && difference.Kind == equivalence.Rejected {
			continue
		}
		sessions[version] = original.Clone()
		sessions[version].Restore(difference.Example[version], original.Overrides())
		_ = sessions[version].SetGoals([]string{goal.facts[version].Name}) // cannot fail, because the fact is of its base
	}
	return sessions
}

// describeExample returns the outcomes of the goal at goalIndex for the example of difference.
func (p *Proof) describeExample(goalIndex int, difference equivalence.Difference) goalChange {
	goals := p.goals[goalIndex : goalIndex+1]
	var rows [2]scoredRow
	for version, sess := range p.openExample(&goals[0], difference) {
		rows[version] = exampleRow{p.printer, sess}
	}
	transitions := make([]transition, 1)
	compareGoals(goals, rows, transitions)
	if !transitions[0].kind.isChange() { // an error and a reason for reaching no conclusion both count as undetermined
		transitions[0].kind = kindChanged
	}
	return describeChanges(goals, rows, transitions)[0]
}

// An exampleRow is the scoredRow of an example. Its session has one goal, and is nil if it rejects
// the example.
type exampleRow struct {
	printer i18n.Printer
	sess    *session.Session
}

func (r exampleRow) IsValid() bool { return r.sess != nil }

func (r exampleRow) GetSession() *session.Session { return r.sess }

func (r exampleRow) GetValue(int) value.Value { return r.getGoal().Verdict().Value }

func (r exampleRow) getGoal() infer.Ref { return r.sess.Eval.Root.Ref(r.sess.Goals[0]) }

func (r exampleRow) GetNote() string {
	if r.sess == nil || !r.GetValue(0).IsError() {
		return ""
	}
	return r.printer.FormatEvalError(r.sess.Eval, r.GetValue(0))
}
