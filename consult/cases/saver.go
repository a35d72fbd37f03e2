package cases

import (
	"database/sql"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"idss/consult/job"
	"idss/consult/session"
	"idss/kb/syntax"
	"idss/kb/value"
)

// A Saver saves one session as it changes. Flush and GetSummary are safe for concurrent use.
// The other methods must be called by the goroutine that owns the session.
//
// Only an edit by the user changes a saved case. Reopening it, deciding other goals in it and
// reloading its base do not.
type Saver struct {
	store       *Store
	hasUserName bool
	// failsOnConflict makes a concurrent edit or a taken name an error, instead of a reason to save a copy.
	failsOnConflict bool
	// goalNames holds the saved case's goals, as in document.Goals.
	goalNames []string
	// observed is the last observed state, with the saved case's goals.
	observed session.Snapshot
	// conclusion is the saved result, and discrepancy compares it with that of observed.
	conclusion  Conclusion
	discrepancy *Discrepancy
	// isReloaded is true from a reload until the next edit, and hasDropped if the
	// reloaded case lacks something that the saved one has.
	isReloaded, hasDropped bool
	forkCount              int
	// overrides holds the forced facts and the changed settings of observed, by path.
	overrides map[string]value.Value
	// reason is that of the next observed edit.
	reason string

	pending   changeQueue
	lastSaved atomic.Pointer[Summary] // nil until there is a saved case
	// hasConflictCopy is true from the save of a copy after a concurrent edit until TakeConflictCopy.
	hasConflictCopy atomic.Bool

	mu               sync.Mutex // held while writing
	name, origin     string
	nameStem         string       // as in document.NameStem
	written          *storedState // as last read or written; nil for a case without a history
	writtenForkCount int
	encoder          documentEncoder
}

const maxNameLength = 100

// NewSaver returns the saver of a new case. If name is empty, the case is named after its first
// metadata answer, or else after its base. It fails only for an invalid or taken name: Flush reports an unusable store.
func (s *Store) NewSaver(name string) (*Saver, error) {
	if name != strings.TrimSpace(value.SanitizeLine(name)) || utf8.RuneCountInString(name) > maxNameLength {
		return nil, &Error{ErrInvalidName, syntax.Truncate(name, 40)}
	}
	var isTaken bool
	if name != "" {
		_ = s.withTransaction(accessRead, func(tx *sql.Tx) (err error) {
			isTaken, err = s.scope.isNameTaken(tx, name, s.scope.owner, 0)
			return err
		})
	}
	if isTaken {
		return nil, &Error{ErrNameTaken, name}
	}
	return &Saver{store: s, name: name, hasUserName: name != ""}, nil
}

// NewSaver returns a saver that updates saved. reopened is the result of [SavedCase.Reopen].
func (saved *SavedCase) NewSaver(reopened *session.Session) *Saver {
	s := &Saver{store: saved.store, goalNames: saved.doc.Goals, conclusion: saved.doc.Conclusion, name: saved.Name, origin: saved.Origin, written: saved.stored}
	s.hasUserName = !saved.doc.IsNameAutomatic
	s.nameStem = saved.doc.NameStem
	s.discrepancy = saved.FindDiscrepancy(reopened)
	s.observed = session.TakeSnapshot(reopened)
	s.overrides = collectOverrides(reopened)
	s.lastSaved.Store(&saved.Summary)
	return s
}

// InheritLog makes the new case of s continue the audit log of saved. migrated is the session that s
// will observe, as [Migrate] returned it. Call it before the first Observe.
func (s *Saver) InheritLog(saved *SavedCase, migrated *session.Session) {
	s.written = saved.stored
	s.forkCount++
	s.overrides = collectOverrides(migrated)
}

// GetSummary returns the summary of the last save, or nil if there has been none.
func (s *Saver) GetSummary() *Summary { return s.lastSaved.Load() }

// TakeConflictCopy reports whether, since the last call, Flush has continued in a copy because another
// session had changed the case. It is safe for concurrent use.
func (s *Saver) TakeConflictCopy() bool { return s.hasConflictCopy.Swap(false) }

// GetDiscrepancy compares the saved result with that of the last observed state. It returns
// nil if they agree.
func (s *Saver) GetDiscrepancy() *Discrepancy { return s.discrepancy }

// Observe reports whether sess has been edited since the last call. If so, it queues the
// change for Flush. It starts no job.
func (s *Saver) Observe(sess *session.Session) bool {
	defer s.SetReason("")
	outcome := sess.PeekOutcome()
	state := session.TakeSnapshot(sess)
	if s.observed.Base == nil {
		if isEmptyState(state) && (!s.hasUserName || outcome.Next.Fact != nil || outcome.Status == session.Running) {
			return false
		}
		s.goalNames = getCustomGoalNames(state)
		s.recordEdit(sess)
		return true
	}
	switch {
	case !hasSameInputs(state, s.observed):
	case !slices.Equal(state.Goals, s.observed.Goals) || state.Equal(s.observed):
		return false
	case s.isReloaded: // the reload restarted a job
		s.observed = state
		s.discrepancy = findDiscrepancy(s.conclusion, sess)
		return false
	}
	s.recordEdit(sess)
	return true
}

// ObserveReload records that the session was replaced by reloaded, which uses another version
// of its base and lacks the inputs in dropped. Nothing is saved until the next edit. If
// anything was dropped, that edit goes to a new case, so that the saved one loses nothing.
func (s *Saver) ObserveReload(reloaded *session.Session, dropped []DroppedInput) {
	if s.observed.Base == nil {
		return
	}
	reloaded = s.withSavedGoals(reloaded)
	s.discrepancy = findDiscrepancy(s.conclusion, reloaded)
	s.observed = session.TakeSnapshot(reloaded)
	s.overrides = collectOverrides(reloaded)
	s.isReloaded = true
	s.hasDropped = dropped != nil
}

// AcceptReload treats the last reload as an edit of sess by the user, which Flush will save.
func (s *Saver) AcceptReload(sess *session.Session) {
	if s.isReloaded {
		s.recordEdit(sess)
	}
}

// recordEdit queues the state of sess for Flush.
func (s *Saver) recordEdit(sess *session.Session) {
	if s.hasDropped {
		s.forkCount++
	}
	sess = s.withSavedGoals(sess)
	s.conclusion = computeConclusion(sess)
	s.observed = session.TakeSnapshot(sess)
	s.discrepancy = nil
	s.isReloaded = false
	s.hasDropped = false
	previousOverrides := s.overrides
	s.overrides = collectOverrides(sess)
	s.pending.add(&pendingChange{
		Snapshot: s.observed, files: sess.Files(), conclusion: s.conclusion, metadata: computeMetadata(sess), forkCount: s.forkCount,
		timestamp: s.store.now(), overrides: s.overrides, reason: s.reason, changedOverrides: listChangedPaths(previousOverrides, s.overrides),
	})
}

// withSavedGoals returns sess, or a clone with the saved case's goals if sess has others.
func (s *Saver) withSavedGoals(sess *session.Session) *session.Session {
	goals := new(migrator).migrateGoals(sess.Base, s.goalNames)
	if slices.Equal(goals, sess.Goals) {
		return sess
	}
	clone := sess.Clone()
	clone.Goals = goals
	return clone
}

// isEmptyState reports whether state has no answer, override or result that only a run can
// reproduce, and so nothing to save.
func isEmptyState(state session.Snapshot) bool {
	return !slices.ContainsFunc(slices.Concat(state.Answers, state.Overrides), func(v value.Value) bool { return !v.IsZero() }) &&
		!slices.ContainsFunc(state.Results, func(jobResult session.JobResult) bool {
			return job.GetKind(jobResult.Fact.JobSpec()).Loader == nil
		})
}

// Flush writes the pending changes in order. After an error, only the latest stays pending, so the
// edits before it are logged with it.
func (s *Saver) Flush() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for change := s.pending.getFirst(); change != nil; change = s.pending.getFirst() {
		err := s.writeChange(change)
		if err == nil {
			s.pending.removeFirst()
		} else if !s.pending.mergeAll() {
			return err
		}
	}
	return nil
}

// writeChange writes change in one transaction.
func (s *Saver) writeChange(change *pendingChange) error {
	w, err := s.newWriter(change)
	if err != nil {
		return err
	}
	expectedID := w.id
	if err := s.store.withTransaction(accessCreate, w.writeCase); err != nil {
		return err
	}
	s.name = w.Name
	s.nameStem = w.doc.NameStem
	s.written = new(w.storedState)
	s.writtenForkCount = change.forkCount
	s.lastSaved.Store(&s.written.Summary)
	if expectedID != 0 && w.id != expectedID {
		s.hasConflictCopy.Store(true)
	}
	return nil
}

// newWriter encodes change.
func (s *Saver) newWriter(change *pendingChange) (*caseWriter, error) {
	doc, err := s.encoder.encodeDocument(change.Snapshot, change.files)
	if err != nil {
		return nil, err
	}
	if s.origin == "" || change.Base.SourceRoot.IsOnDisk() { // a case can move to a copy of its base
		s.origin = GetOrigin(change.Base)
	}
	doc.Conclusion = change.conclusion
	doc.IsNameAutomatic = !s.hasUserName
	if len(change.Base.Metadata) > 0 {
		doc.NameStem = change.metadata.computeNameStem(change.Base.Metadata[0].Name)
	}
	w := &caseWriter{doc: doc, contents: s.encoder.contents, source: s.written, edit: change.buildEditContext(s.store.user)}
	w.scope = s.store.scope
	w.failsOnConflict = s.failsOnConflict
	w.Summary = Summary{
		Name: s.name, Base: change.Base.Name, Origin: s.origin, Title: change.Base.Title,
		Headline: change.conclusion.formatTaggedHeadline(), Status: change.conclusion.Status, Updated: change.timestamp,
		Severity: change.conclusion.Severity, Metadata: change.metadata,
	}
	if doc.IsNameAutomatic && doc.NameStem != "" && doc.NameStem != s.nameStem && (s.written == nil || !s.failsOnConflict) {
		w.Name = doc.NameStem
		w.isRenamed = true
	}
	if s.written != nil && change.forkCount == s.writtenForkCount {
		w.id = s.written.id
		w.revision = s.written.revision
	}
	return w, nil
}
