package infer

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// minIncrementalWork is the number of records and list items below which a full Reset is
// cheaper than ResetIncremental.
const minIncrementalWork = 64

// incrementalState tracks which memos remain valid across calls of ResetIncremental.
type incrementalState struct {
	answers         []value.Value     // a copy of the previous answers
	changing        map[*kb.Fact]bool // changed questions, runs, and all their dependents
	slots           map[*kb.Frame][]int
	memos           []*value.Value // memos of changing facts in retained records
	recordFacts     []Ref          // the changing facts that hold records
	classifiedCount int            // records already classified as retained or dropped
	droppedCount    int
}

// ResetIncremental is like Reset with unchanged overrides and files, but keeps the memos that
// depend on no changed answer. It suits a batch whose rows differ in a few answers, because a
// long shared list is converted to records only once. Afterwards WasRead may be true for facts
// that only earlier answers needed.
func (e *Eval) ResetIncremental(answers []value.Value) {
	if e.incremental == nil && len(e.records)+e.work < minIncrementalWork {
		e.Reset(answers, e.Root.overrides)
		return
	}
	// If MaxWork was exceeded, any memo may hold the resulting error.
	if state := e.incremental; state == nil || state.droppedCount > state.classifiedCount/2+minIncrementalWork || e.work > MaxWork {
		e.Reset(answers, e.Root.overrides)
		e.incremental = &incrementalState{answers: slices.Clone(answers), changing: map[*kb.Fact]bool{}}
		return
	}
	e.markChangedFacts(answers)
	e.clearMemosSince(0)
	e.dropChangingRecords()
	for _, memo := range e.incremental.memos {
		*memo = value.Value{}
	}
	for slot, state := range e.Root.overrides {
		if !state.IsZero() {
			e.Root.memo[slot] = state
		}
	}
	e.Root.answers = answers
	e.work = 0
	e.folds = nil
	e.ranges = nil
	e.fields = nil
	for key := range e.groups {
		if !e.incremental.isGroupIndexStable(key.fold) {
			delete(e.groups, key)
		}
	}
}

// minRetainedRecords is the number of records from which ResetAfterJob keeps memos. Smaller
// evaluations are repeated, so that WasRead is exact.
const minRetainedRecords = 10_000

// ResetAfterJob is like Reset with unchanged overrides and files, for when the result of a job has
// changed. A large evaluation keeps the memos that depend on no job, so WasRead may afterwards be
// true for facts that only the pending job's possible results needed.
func (e *Eval) ResetAfterJob(answers []value.Value) {
	if len(e.records) < minRetainedRecords {
		e.Reset(answers, e.Root.overrides)
		return
	}
	if e.incremental == nil {
		e.incremental = &incrementalState{answers: slices.Clone(e.Root.answers), changing: map[*kb.Fact]bool{}}
	}
	e.ResetIncremental(answers)
}

// markChangedFacts marks as changing each question whose entry in answers differs from the
// previous one, and its dependents. A question that holds a single record is always marked,
// because its answer may have been modified in place.
func (e *Eval) markChangedFacts(answers []value.Value) {
	state := e.incremental
	var changed []*kb.Fact
	for slot, fact := range e.Root.Frame.Facts {
		if (valueAt(answers, slot) != valueAt(state.answers, slot) || fact.IsInput && fact.Type.Kind == value.Record) && !state.changing[fact] {
			changed = append(changed, fact)
		}
	}
	state.answers = append(state.answers[:0], answers...)
	if changed == nil && state.slots != nil {
		return
	}
	for _, fact := range e.Base.Facts {
		if _, isImmediate := fact.Job.(kb.ImmediateJob); fact.Job != nil && !isImmediate {
			changed = append(changed, fact.GetPrimary())
		}
	}
	e.Base.MarkDependents(state.changing, changed)
	*state = incrementalState{answers: state.answers, changing: state.changing, slots: map[*kb.Frame][]int{}}
	for fact := range state.changing {
		state.slots[fact.Frame] = append(state.slots[fact.Frame], fact.Slot)
	}
}

// dropChangingRecords discards the records of changing facts, and collects the changing memos
// of the others. An entry of e.records that cannot be truncated is replaced by the root as a
// tombstone, because the root is in no list.
func (e *Eval) dropChangingRecords() {
	state, last := e.incremental, max(e.incremental.classifiedCount, 1)-1
	for i := state.classifiedCount; i < len(e.records); i++ {
		r := e.records[i]
		if i > 0 && (r == e.Root || state.changing[r.OwnerFact] || e.records[r.Owner.handle] != r.Owner || !r.isAttached()) {
			e.records[i] = e.Root
			continue
		}
		state.droppedCount += max(0, i-last-1)
		last = i
		for _, slot := range state.slots[r.Frame] {
			state.memos = append(state.memos, &r.memo[slot])
			if r.Frame.Facts[slot].RecordFrame() != nil {
				state.recordFacts = append(state.recordFacts, Ref{r, r.Frame.Facts[slot]})
			}
		}
	}
	for _, ref := range state.recordFacts {
		delete(ref.Record.children, ref.Fact.Slot)
	}
	e.records = e.records[:last+1]
	state.classifiedCount = last + 1
}

// isAttached reports whether r is still among its owner's children.
func (r *Record) isAttached() bool {
	children := r.Owner.children[r.OwnerFact.Slot]
	return children != nil && (children.summaryRecord == r || r.Index > 0 && valueAt(children.handles, r.Index-1) == r.Handle())
}

// isGroupIndexStable reports whether the groupIndex of f depends on no changing fact.
func (v *incrementalState) isGroupIndexStable(f *compiledFold) bool {
	list := kb.GetReferencedFact(f.groupingNodes[0])
	isStable := list != nil && list.Frame.Owner == nil
	for _, node := range f.groupingNodes {
		kb.WalkWithCallees(node, func(node *formula.Node) { isStable = isStable && !v.changing[kb.GetReferencedFact(node)] })
	}
	return isStable
}
