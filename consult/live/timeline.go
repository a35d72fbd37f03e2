package live

import (
	"slices"

	"idss/consult/i18n"
	"idss/consult/view"
)

// MaxTimelineBytes limits the estimated memory of a Timeline's snapshots.
const MaxTimelineBytes = 16 << 20

// A Timeline holds the latest snapshots of a run, and a cursor at one phase of one of them, so that
// the user can step back. It drops the oldest snapshots to stay within MaxTimelineBytes, but always
// keeps the last. The zero Timeline is empty.
type Timeline struct {
	snapshots                 []Snapshot
	byteCount                 int
	snapshotIndex, phaseIndex int
}

// Append adds snapshot. The cursor stays at its phase, unless that is dropped.
func (t *Timeline) Append(snapshot Snapshot) {
	t.snapshots = append(t.snapshots, snapshot)
	t.byteCount += snapshot.estimateByteCount()
	for len(t.snapshots) > 1 && t.byteCount > MaxTimelineBytes {
		t.dropOldest()
	}
}

func (t *Timeline) dropOldest() {
	t.byteCount -= t.snapshots[0].estimateByteCount()
	t.snapshots = slices.Delete(t.snapshots, 0, 1)
	if t.snapshotIndex == 0 {
		t.phaseIndex = 0
		return
	}
	t.snapshotIndex--
}

// GetLatest returns the last snapshot, or the zero Snapshot if t is empty.
func (t *Timeline) GetLatest() *Snapshot {
	if len(t.snapshots) == 0 {
		return &Snapshot{}
	}
	return &t.snapshots[len(t.snapshots)-1]
}

// IsAtEnd reports whether the cursor is at the last phase of the last snapshot, or t is empty.
func (t *Timeline) IsAtEnd() bool {
	return t.snapshotIndex >= len(t.snapshots)-1 && t.phaseIndex == t.GetLatest().getLastPhaseIndex()
}

// IsAtStart reports whether there is no phase before the cursor.
func (t *Timeline) IsAtStart() bool { return t.snapshotIndex == 0 && t.phaseIndex == 0 }

// IsInLatest reports whether the cursor is at a phase of the last snapshot, or t is empty.
func (t *Timeline) IsInLatest() bool { return t.snapshotIndex >= len(t.snapshots)-1 }

// SeekEnd moves the cursor to the last phase of the last snapshot.
func (t *Timeline) SeekEnd() {
	t.snapshotIndex = max(0, len(t.snapshots)-1)
	t.phaseIndex = t.GetLatest().getLastPhaseIndex()
}

// MoveForward moves the cursor to the next phase, and reports whether there was one.
func (t *Timeline) MoveForward() bool {
	switch {
	case t.IsAtEnd():
		return false
	case t.phaseIndex < t.snapshots[t.snapshotIndex].getLastPhaseIndex():
		t.phaseIndex++
	default:
		t.snapshotIndex++
		t.phaseIndex = 0
	}
	return true
}

// SkipForward moves the cursor to the next phase that ends a snapshot, and reports whether there
// was one.
func (t *Timeline) SkipForward() bool {
	if !t.MoveForward() {
		return false
	}
	t.phaseIndex = t.snapshots[t.snapshotIndex].getLastPhaseIndex()
	return true
}

// MoveBack moves the cursor to the previous phase, and reports whether there was one.
func (t *Timeline) MoveBack() bool {
	switch {
	case t.IsAtStart():
		return false
	case t.phaseIndex > 0:
		t.phaseIndex--
	default:
		t.snapshotIndex--
		t.phaseIndex = t.snapshots[t.snapshotIndex].getLastPhaseIndex()
	}
	return true
}

// BuildView returns the run as it was in the phase at the cursor.
func (t *Timeline) BuildView(printer i18n.Printer) view.Run {
	if len(t.snapshots) == 0 {
		return view.Run{}
	}
	return t.snapshots[t.snapshotIndex].BuildView(printer, t.phaseIndex)
}
