package cases

import (
	"reflect"
	"slices"

	"idss/consult/datafile"
	"idss/consult/job"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/infer"
)

// A storedResult refers to the result of the job at Path. Kind is a job.Kind's Name, and
// Content is the hash of the bytes that its Codec wrote.
type storedResult struct {
	Path    string `json:"path"`
	Kind    string `json:"is"`
	Content string `json:"content"`
}

// A resultIdentity is the key under which the encoding of a result is cached.
type resultIdentity struct {
	fact   *kb.Fact
	result infer.Result
}

// getResultIdentity identifies jobResult by its content if that is comparable, because a Loader
// wraps the same report in a new result on each call, and otherwise by its address.
func getResultIdentity(jobResult session.JobResult) any {
	if !reflect.ValueOf(*jobResult.Result).Comparable() {
		return jobResult.Result
	}
	return resultIdentity{jobResult.Fact, *jobResult.Result}
}

// encodeResults encodes the job results of state. It omits those that failed or have no codec,
// which run again after reopening.
func (e *documentEncoder) encodeResults(state session.Snapshot, files *datafile.Set) (results []storedResult, err error) {
	for _, jobResult := range append(listCachedResults(state, files), state.Results...) {
		fact, result := jobResult.Fact, jobResult.Result
		kind := job.GetKind(fact.JobSpec())
		if _, hasFailed := result.Report.(job.Failure); hasFailed || kind.Codec == nil {
			continue
		}
		hash, err := e.addContent(getResultIdentity(jobResult), func() ([]byte, error) { return kind.Codec.Encode(fact, result) })
		if err != nil {
			return nil, err
		}
		results = append(results, storedResult{Path: jobResult.Path, Kind: kind.Name, Content: hash})
	}
	return results, nil
}

// listCachedResults returns the results that state lacks, but that runs without dependencies have
// in their kinds' own caches. A case stores them so that it does not depend on those caches.
func listCachedResults(state session.Snapshot, files *datafile.Set) (results []session.JobResult) {
	for _, fact := range state.Base.Root.Facts {
		if !fact.IsRunnable() || slices.ContainsFunc(state.Results, func(other session.JobResult) bool { return other.Fact == fact }) {
			continue
		}
		loader := job.GetKind(fact.JobSpec()).Loader
		if loader == nil || len(fact.JobSpec().Dependencies()) > 0 {
			continue
		}
		if result := loader.Load(job.Request{Ref: infer.Ref{Fact: fact}, Spec: fact.JobSpec(), Files: files}); result != nil {
			results = append(results, session.JobResult{Path: fact.Name, Fact: fact, Result: result})
		}
	}
	return results
}

// decode decodes content as the result of fact's job. It returns ErrCorruptCase if the kinds
// do not match.
func (stored storedResult) decode(fact *kb.Fact, content []byte) (*infer.Result, error) {
	kind := job.GetKind(fact.Job)
	if kind.Name != stored.Kind || kind.Codec == nil {
		return nil, ErrCorruptCase
	}
	return kind.Codec.Decode(fact, content)
}
