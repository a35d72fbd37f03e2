package session

import (
	"hash/maphash"
	"slices"
	"sync"

	"idss/consult/datafile"
	"idss/consult/job"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// A resultKey identifies a job result by its fact and a digest of the answers that it depends on.
type resultKey struct {
	fact          *kb.Fact
	path          string
	answersDigest uint64
}

// A jobResolver is the infer.JobResolver for one state of a session. Runs that were started in
// that state keep using it after the session changes.
type jobResolver struct {
	answers, overrides []value.Value
	results            map[resultKey]*infer.Result
	files              *datafile.Set
	hasUserFile        bool

	mu      sync.Mutex
	digests map[*kb.Fact]uint64
}

// ResolveJob returns the stored result of spec, or else the one that its kind can load. It returns
// nil if a run is needed.
func (r *jobResolver) ResolveJob(ref infer.Ref, spec kb.Job, args []value.Value) *infer.Result {
	kind := job.GetKind(spec)
	if kind.Runner != nil && len(r.results) > 0 {
		if result := r.results[r.computeResultKey(ref)]; result != nil {
			return result
		}
	}
	if kind.Loader == nil {
		return nil
	}
	return kind.Loader.Load(job.Request{Ref: ref, Spec: spec, Args: args, Files: r.files})
}

// listJobDependencies returns the transitive dependencies of fact's job.
func (r *jobResolver) listJobDependencies(fact *kb.Fact) []*kb.Fact {
	formulas := slices.Concat(fact.JobSpec().Dependencies(), fact.ListJobFormulas())
	return kb.TransitiveDependencies(formulas, nil)
}

var hashSeed = maphash.MakeSeed()

// computeResultKey hashes the files, answers and overrides that the job of ref depends on.
func (r *jobResolver) computeResultKey(ref infer.Ref) resultKey {
	r.mu.Lock()
	defer r.mu.Unlock()
	digest, ok := r.digests[ref.Fact]
	if !ok {
		dependencies := map[*kb.Fact]bool{}
		for _, fact := range r.listJobDependencies(ref.Fact) {
			dependencies[fact] = true
		}
		var hash maphash.Hash
		hash.SetSeed(hashSeed)
		// The table that a run reads itself was read when the base was loaded.
		if len(dependencies) > 0 || r.files.IsReplaced(ref.Fact.GetInputTable()) {
			maphash.WriteComparable(&hash, r.files)
		}
		root := ref.Record.Eval().Base.Root
		hashRecord(&hash, root, r.answers, dependencies)
		hashRecord(&hash, root, r.overrides, dependencies)
		digest = hash.Sum64()
		if r.digests == nil {
			r.digests = map[*kb.Fact]uint64{}
		}
		r.digests[ref.Fact] = digest
	}
	return resultKey{ref.Fact, ref.Path(), digest}
}

// hashRecord writes to hash those of answers whose facts are in dependencies.
func hashRecord(hash *maphash.Hash, frame *kb.Frame, answers []value.Value, dependencies map[*kb.Fact]bool) {
	for slot, answer := range answers {
		if fact := frame.Facts[slot]; dependencies[fact] && !answer.IsZero() {
			maphash.WriteComparable(hash, slot)
			hashAnswer(hash, fact.Type, answer, dependencies)
		}
	}
	_ = hash.WriteByte(0)
}

func hashAnswer(hash *maphash.Hash, valueType value.Type, answer value.Value, dependencies map[*kb.Fact]bool) {
	switch {
	case !answer.IsList():
		maphash.WriteComparable(hash, answer.Key())
	case valueType.Kind == value.Record:
		hashRecord(hash, valueType.Frame.(*kb.Frame), answer.Items(), dependencies)
	default:
		maphash.WriteComparable(hash, len(answer.Items()))
		for _, item := range answer.Items() {
			hashAnswer(hash, valueType.ItemType(), item, dependencies)
		}
	}
}
