package session

import (
	"idss/consult/job"
	"idss/kb/atomicfile"
)

// NewOutputTarget returns the write policy for an output file at path. It protects every file of
// the base, and the user's data files.
func NewOutputTarget(sess *Session, path string) atomicfile.Target {
	target := atomicfile.Target{Path: path, Inputs: ListInputPaths(sess)}
	for _, file := range sess.files.ListUsed() {
		if file.FS == nil {
			target.Inputs = append(target.Inputs, file.Path)
		}
	}
	for _, fact := range sess.Base.Facts {
		if fact.Job == nil {
			continue
		}
		if owner, ok := job.GetKind(fact.Job).Loader.(job.CacheOwner); ok {
			target.Protected = append(target.Protected, owner.ListCachePaths(fact.Job)...)
		}
	}
	return target
}
