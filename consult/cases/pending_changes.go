package cases

import (
	"maps"
	"slices"
	"sync"
	"time"

	"idss/consult/datafile"
	"idss/consult/session"
	"idss/kb/value"
)

// A pendingChange is a snapshot that awaits Flush, with the data that only its session can
// provide.
type pendingChange struct {
	session.Snapshot
	files      *datafile.Set
	conclusion Conclusion
	metadata   Metadata
	// forkCount increases when the change must go to a new case.
	forkCount int
	timestamp time.Time
	overrides map[string]value.Value // as in editContext
	reason    string
	// changedOverrides holds the paths of the overrides that this edit set or removed.
	changedOverrides []string
	mergedEdits      mergedEdits
}

// mergedEdits describes the edits that one change stands for.
type mergedEdits struct {
	count   int
	reasons []string
	// reasonsByOverride holds, by path, the reason of the last edit that changed each override.
	reasonsByOverride map[string]string
}

// add appends the edits of change.
func (m *mergedEdits) add(change *pendingChange) {
	m.count += max(change.mergedEdits.count, 1)
	m.reasons = append(m.reasons, change.mergedEdits.reasons...)
	maps.Copy(m.reasonsByOverride, change.mergedEdits.reasonsByOverride)
	if change.reason != "" {
		m.reasons = append(m.reasons, change.reason)
	}
	for _, path := range change.changedOverrides {
		m.reasonsByOverride[path] = change.reason
	}
}

// listChangedPaths returns the paths whose value differs between before and after.
func listChangedPaths(before, after map[string]value.Value) []string {
	return slices.DeleteFunc(listKeyUnion(before, after), func(path string) bool { return before[path] == after[path] })
}

func (change *pendingChange) buildEditContext(user string) editContext {
	edit := editContext{user: user, reason: change.reason, overrides: change.overrides, factsBySample: map[string]string{}, isSetting: map[string]bool{}}
	edit.mergedEdits = change.mergedEdits
	for _, fact := range change.Base.Root.Facts {
		if fact.IsSetting() {
			edit.isSetting[fact.Name] = true
		}
	}
	for _, result := range change.Results {
		if result.Fact.IsRunnable() {
			edit.runPaths = append(edit.runPaths, result.Path)
		}
	}
	for sample := range change.Replacements {
		if facts := findFactsReading(change.Base, sample); len(facts) > 0 {
			edit.factsBySample[sample] = facts[0].Name
		}
	}
	return edit
}

// A changeQueue holds the changes that await Flush, oldest first, so that the log has every edit
// even if the user is faster than the disk. It is safe for one producer and one consumer.
type changeQueue struct {
	mu      sync.Mutex
	changes []*pendingChange
}

// maxPendingChanges bounds the memory of a queue and the duration of a Flush. Further changes are
// merged with the last one.
const maxPendingChanges = 256

func (q *changeQueue) add(change *pendingChange) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.changes = append(q.changes, change)
	if len(q.changes) > maxPendingChanges {
		q.mergeFrom(maxPendingChanges - 1)
	}
}

// getFirst returns the oldest change, or nil.
func (q *changeQueue) getFirst() *pendingChange {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.changes) == 0 {
		return nil
	}
	return q.changes[0]
}

func (q *changeQueue) removeFirst() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.changes[0] = nil
	q.changes = q.changes[1:]
}

// mergeAll merges the changes into one, and reports whether there were several.
func (q *changeQueue) mergeAll() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	hasSeveral := len(q.changes) > 1
	if hasSeveral {
		q.mergeFrom(0)
	}
	return hasSeveral
}

// mergeFrom replaces the changes from index onwards by the last one, which records their number and reasons.
func (q *changeQueue) mergeFrom(index int) {
	merged := mergedEdits{reasonsByOverride: map[string]string{}}
	for _, change := range q.changes[index:] {
		merged.add(change)
	}
	last := q.changes[len(q.changes)-1]
	last.mergedEdits = merged
	last.reason = ""
	last.changedOverrides = nil
	q.changes = append(q.changes[:index:index], last)
}
