package job

import (
	"context"

	"idss/consult/datafile"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

// A Request identifies a job to resolve, and holds what resolving it may use.
type Request struct {
	// Ref is the job's fact. For a Loader, its Record may be nil if Spec has no dependencies.
	Ref infer.Ref
	// Spec is the job of Ref.Fact, or of the variant that applies to Ref.Record.
	Spec kb.Job
	// Args holds the values of the dependencies of a kb.ImmediateJob.
	Args  []value.Value
	Files *datafile.Set
	// Options holds the user's settings for a run.
	Options []Option
}

// A Runner computes results in steps, so that a caller can show progress and cancel.
type Runner interface {
	// Start returns a run that has taken no step. Every input of the job is concrete. The run must
	// not use request.Ref after the session changes. ctx covers only the call of Start.
	Start(ctx context.Context, request Request) (Run, error)
}

// An InputEvaluator is a Runner whose inputs are not just the Dependencies of its specification.
type InputEvaluator interface {
	// EvalInputs returns a value that depends on each unknown that the run of ref needs.
	EvalInputs(ref infer.Ref) value.Value
}

// A Loader provides results without a run, from a file or a cache.
type Loader interface {
	// Load returns the result of request, or nil if it needs a run. It is called during evaluation,
	// and must be safe for concurrent use. Only for a kb.ImmediateJob are the dependencies known by
	// then; any other kind may use Load just to look up a cached result.
	Load(request Request) *infer.Result
}

// A CacheOwner is a Loader that has files of its own, which no output file may overwrite.
type CacheOwner interface {
	// ListCachePaths returns the paths at which results of spec may be stored.
	ListCachePaths(spec kb.Job) []string
}

// A Codec converts the results of a kind to and from the bytes that a saved case stores.
type Codec interface {
	// Encode returns the stored form of result, a successful result of the job of fact.
	Encode(fact *kb.Fact, result *infer.Result) ([]byte, error)
	// Decode is the inverse of Encode. It returns an error if content is corrupt.
	Decode(fact *kb.Fact, content []byte) (*infer.Result, error)
}

// EvalInputs evaluates the inputs of the run of ref. The result depends on each unknown that must
// be resolved before the run starts. It is True if ref has no run.
func EvalInputs(ref infer.Ref) value.Value {
	if !ref.Fact.IsRunnable() {
		return value.True
	}
	spec := ref.Fact.JobSpec()
	if evaluator, ok := GetKind(spec).Runner.(InputEvaluator); ok {
		return evaluator.EvalInputs(ref)
	}
	var inputs []value.Value
	for _, dependency := range spec.Dependencies() {
		inputs = append(inputs, ref.Record.EvalFormula(dependency))
	}
	return value.UnknownIfAnySymbolic(inputs...)
}
