package session

import (
	"cmp"
	"maps"
	"slices"

	"idss/consult/datafile"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// A Snapshot is the state of a session at one moment. It is immutable, so another goroutine may
// read it while the session changes.
type Snapshot struct {
	Base               *kb.Base
	Goals              []*kb.Fact
	Answers, Overrides []value.Value // indexed by slot
	// Sources says which of Answers were read from files.
	Sources infer.AnswerSources
	// OpenLists holds the paths of the lists that are being entered, outermost first.
	OpenLists []string
	// Replacements holds the user's files, keyed by the path of the sample that each replaces.
	Replacements map[string]datafile.File
	// Results holds the run results that are valid for Answers, each after those that it depends
	// on.
	Results []JobResult
}

// A JobResult is the result of a run, with the fact that it computes.
type JobResult struct {
	Path   string
	Fact   *kb.Fact
	Result *infer.Result
}

// TakeSnapshot returns the session's current state. It starts no run.
func TakeSnapshot(sess *Session) Snapshot {
	snapshot := Snapshot{sess.Base, sess.Goals, sess.answers, sess.overrides, sess.sources, slices.Clone(sess.openLists), sess.files.Replacements(), nil}
	for key, result := range sess.results {
		if ref, notFound := sess.FindFact(key.path); notFound == nil && ref.Fact == key.fact && sess.resolver.computeResultKey(ref) == key {
			snapshot.Results = append(snapshot.Results, JobResult{key.path, key.fact, result})
		}
	}
	slices.SortFunc(snapshot.Results, func(a, b JobResult) int {
		return cmp.Or(len(sess.resolver.listJobDependencies(a.Fact))-len(sess.resolver.listJobDependencies(b.Fact)), cmp.Compare(a.Path, b.Path))
	})
	return snapshot
}

// Equal reports whether s and other, two snapshots of one session, have no change between them.
func (s Snapshot) Equal(other Snapshot) bool {
	return s.Base == other.Base && slices.Equal(s.Goals, other.Goals) &&
		slices.Equal(s.Answers, other.Answers) && slices.Equal(s.Overrides, other.Overrides) &&
		slices.Equal(s.OpenLists, other.OpenLists) && slices.Equal(s.Results, other.Results) &&
		maps.EqualFunc(s.Replacements, other.Replacements, func(a, b datafile.File) bool { return a.Path == b.Path && a.Content == b.Content })
}

// Resume returns an interactive session of program in the state snapshot. The caller must pass
// snapshot.Results to [Session.StoreJobResult].
func Resume(program *infer.Program, snapshot Snapshot) *Session {
	sess := New(program, Interactive)
	sess.Goals = snapshot.Goals
	sess.files = datafile.NewSet(sess.Base, snapshot.Replacements, false)
	sess.sources = snapshot.Sources
	sess.Restore(snapshot.Answers, snapshot.Overrides)
	sess.dropOrphanedSources()
	sess.openLists = slices.DeleteFunc(slices.Clone(snapshot.OpenLists), func(path string) bool {
		list, notFound := sess.FindFact(path)
		return notFound != nil || list.Fact.RecordFrame() == nil && !list.Fact.IsMoveList() || !list.Answer().IsList()
	})
	return sess
}

// PeekOutcome is like Outcome with DeferJobs set: it starts no run.
func (sess *Session) PeekOutcome() *Outcome {
	if sess.outcome != nil {
		return sess.outcome
	}
	outcome := sess.computeOutcome()
	if outcome.Status != Running || sess.DeferJobs {
		sess.outcome = outcome
	}
	return outcome
}
