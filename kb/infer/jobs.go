package infer

import (
	"idss/kb"
	"idss/kb/value"
)

// A JobResolver provides the results of jobs.
type JobResolver interface {
	// ResolveJob returns the result of job for ref, or nil if it is not available. For a
	// kb.ImmediateJob, args holds its arguments. It must be safe for concurrent use.
	ResolveJob(ref Ref, job kb.Job, args []value.Value) *Result
	// AllowsSampleData reports whether the result of job may replace a missing answer.
	AllowsSampleData(job kb.Job) bool
}

// A Result is the output of a job.
type Result struct {
	// Value has the representation of an answer, or is an error.
	Value value.Value
	// Report describes how Value was obtained. Its type depends on the kind of job.
	Report Report
}

// A Report holds the details of a finished job, for explanations.
type Report interface{ isReport() }

// ReportMarker is embedded in a type to implement Report.
type ReportMarker struct{}

func (ReportMarker) isReport() {}

// newPendingUnknown returns the unknown that represents the unavailable job result of fact.
func (r *Record) newPendingUnknown(fact *kb.Fact) value.Value {
	if r.IsSummary() {
		return r.summaryCause
	}
	return value.NewVariable(r.newVar(fact.Slot, value.RolePending), value.Domain{Intervals: value.AllValues}, value.Value{})
}

// resolveJob returns the result of the job of fact, with the arguments that argFuncs evaluate.
// If result is nil, blocker is the symbolic value that it waits for.
func (r *Record) resolveJob(fact *kb.Fact, argFuncs []evalFunc) (result *Result, blocker value.Value) {
	e := r.eval
	args := make([]value.Value, len(argFuncs))
	for i, evalArg := range argFuncs {
		args[i] = evalArg(r)
		if args[i].IsError() {
			return &Result{Value: args[i]}, blocker
		}
	}
	blocker = value.UnknownIfAnySymbolic(args...)
	if blocker.IsSymbolic() {
		return nil, blocker
	}
	// A query is never run with arguments that are only hypothetical, as they are in a box.
	if e.Resolver != nil && e.activeProblem != fact && !r.IsSummary() && (len(e.box) == 0 || len(args) == 0) {
		result = e.Resolver.ResolveJob(Ref{r, fact.GetPrimary()}, fact.Job, args)
	}
	if result == nil {
		blocker = value.UnknownBool(r.newPendingUnknown(fact))
	}
	return result, blocker
}

// compileJobArgs compiles the arguments of the job of fact. Only a kb.ImmediateJob has any.
func (c *compiler) compileJobArgs(fact *kb.Fact) []evalFunc {
	if job, ok := fact.Job.(kb.ImmediateJob); ok {
		return c.compileNodes(job.Dependencies())
	}
	return nil
}

// Result returns the result of the fact's job, or nil.
func (ref Ref) Result() *Result {
	fact, _ := ref.SelectVariant()
	if fact.Job == nil {
		return nil
	}
	result, _ := ref.Record.resolveJob(fact, ref.Record.eval.newCompiler(fact.Frame).compileJobArgs(fact))
	return result
}

// WithJobResult returns ref in a new Eval in which the fact's job has result.
func (ref Ref) WithJobResult(result *Result) Ref {
	return Ref{ref.Record.forkEval(ref.Record.eval.Program, overrideResolver{ref.Record.eval.Resolver, ref.Path(), result}, nil), ref.Fact}
}

// An overrideResolver returns a fixed result for the fact at path, and delegates the rest.
type overrideResolver struct {
	JobResolver
	path   string
	result *Result
}

func (s overrideResolver) ResolveJob(ref Ref, job kb.Job, args []value.Value) *Result {
	if ref.Path() == s.path {
		return s.result
	}
	return s.JobResolver.ResolveJob(ref, job, args)
}

// compileJobResult compiles the value that fact takes from its job, which is symbolic while
// the job is pending.
func (c *compiler) compileJobResult(fact *kb.Fact) evalFunc {
	argFuncs, ifBlank := c.compileJobArgs(fact), c.compileOptional(fact.IfBlank)
	return func(r *Record) value.Value {
		result, blocker := r.resolveJob(fact, argFuncs)
		switch {
		case result == nil && fact.RecordFrame() != nil && fact.Type.Kind == value.List:
			return r.newSymbolicList(fact, blocker, value.NewOpaque(countDomain, blocker))
		case result == nil:
			return newUnconstrainedValue(fact.Type, blocker)
		case usesIfBlank(fact, result.Value):
			return ifBlank(r)
		case result.Value == value.Blank || result.Value == value.DontKnow:
			return newUnconstrainedValue(fact.Type, r.newListUnknown(fact))
		case !result.Value.IsConcrete() || fact.RecordFrame() == nil:
			return result.Value
		case fact.Type.Kind == value.Record:
			return r.ensureChildren(fact, 1, []value.Value{result.Value})[0]
		}
		return value.NewRawList(r.ensureChildren(fact, len(result.Value.Items()), result.Value.Items()))
	}
}
