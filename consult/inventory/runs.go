package inventory

import (
	"context"
	"slices"

	"idss/consult/job"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/value"
)

// The errors of preparing a run.
var (
	ErrNoExample = catalog.NewError(catalog.InventoryNoExample)
	ErrNoInputs  = catalog.NewError(catalog.InventoryNoInputs)
)

// A Run is a session in which the job of the fact at Path is ready to start.
type Run struct {
	Session *session.Session
	Path    string
}

// PrepareRun returns a run of m with its declared settings. Its inputs are the base's defaults, or
// else the answers of the first test that gives them all.
func (m *Model) PrepareRun(ctx context.Context) (Run, error) { return m.prepareRun(ctx, nil) }

func (m *Model) prepareRun(ctx context.Context, options []job.Option) (Run, error) {
	for _, test := range slices.Concat([]*kb.Test{nil}, m.Base.Version.Tests) {
		sess := m.Base.Version.NewSession(session.Unattended)
		if test != nil {
			sess.Restore(test.Given.Items(), test.Overrides)
		}
		path, err := resolveInputs(ctx, sess, m.Fact)
		if err != nil {
			return Run{}, err
		}
		if path != "" {
			return newRun(ctx, sess, path, options)
		}
	}
	return Run{}, ErrNoInputs
}

// resolveInputs runs the jobs that the first instance of fact depends on. It returns the path of
// that instance, or "" if it has none or an input is unknown.
func resolveInputs(ctx context.Context, sess *session.Session, fact *kb.Fact) (path string, err error) {
	err = sess.RunWithContext(ctx, func() {
		first, exists := findFirstInstance(sess, fact)
		if !exists {
			return
		}
		firstPath := first.Path()
		for _, inputPath := range listPendingInputs(sess, first) {
			sess.ResolveJobs(func() value.Value {
				input, _ := sess.FindFact(inputPath) // each job's result invalidates the session's refs
				return input.Value()
			})
		}
		ref, _ := sess.FindFact(firstPath)
		unknowns := sess.Eval.FindUnknownRefs(job.EvalInputs(ref))
		if !slices.ContainsFunc(unknowns, func(unknown infer.Ref) bool { return unknown != ref }) {
			path = firstPath
		}
	})
	return path, err
}

// listPendingInputs returns the paths of the other jobs whose results the run of ref awaits.
func listPendingInputs(sess *session.Session, ref infer.Ref) (paths []string) {
	for _, pending := range sess.Eval.FindPendingJobs(job.EvalInputs(ref)) {
		if pending != ref {
			paths = append(paths, pending.Path())
		}
	}
	return paths
}

// newRun returns the run of the fact at path, or the error of starting it with options.
func newRun(ctx context.Context, sess *session.Session, path string, options []job.Option) (Run, error) {
	ref, _ := sess.FindFact(path)
	sess.Goals = []*kb.Fact{ref.Fact}
	sess.Options = options
	sess.DeferJobs = true
	_, err := sess.StartJob(ctx, ref, options)
	return Run{sess, path}, err
}

// PrepareExample returns a run of m on the first model or problem that it suits. The run stores
// nothing.
func (m *Method) PrepareExample(ctx context.Context) (Run, error) {
	for _, model := range m.examples {
		run, err := model.prepareExample(ctx, m.Name)
		if err == nil || ctx.Err() != nil {
			return run, err
		}
	}
	return Run{}, ErrNoExample
}

func (m *Model) prepareExample(ctx context.Context, methodName string) (Run, error) {
	spec := m.Fact.JobSpec()
	builder, ok := job.GetKind(spec).Presenter.(job.ExampleBuilder)
	if !ok {
		return m.prepareRun(ctx, []job.Option{{Name: "method", Text: methodName}})
	}
	base, err := builder.BuildExample(m.Base.Name, spec, methodName)
	if err != nil {
		return Run{}, err
	}
	return newRun(ctx, session.New(infer.Compile(base), session.Unattended), base.Goals[0].Name, nil)
}

// findFirstInstance returns fact in the first record that has it.
func findFirstInstance(sess *session.Session, fact *kb.Fact) (first infer.Ref, exists bool) {
	for ref := range sess.Eval.Instances(fact.GetPrimary()) {
		return ref, true
	}
	return infer.Ref{}, false
}
