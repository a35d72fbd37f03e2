package job_test

import (
	"context"
	"fmt"
	"strconv"

	"idss/consult/job"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/load"
	"idss/kb/method"
	"idss/kb/syntax"
	"idss/kb/value"
)

// This file is a complete job kind. A fact with triangle = "n" is the sum of 1 to n, which a run
// computes one term at a time.

func init() {
	job.Register(job.Kind{
		Name: "triangle", Spec: (*triangleSpec)(nil), Key: "triangle", Parse: parseTriangle,
		Runner: triangleRunner{}, Presenter: trianglePresenter{}, Codec: triangleCodec{},
	})
}

type triangleSpec struct{ termCount *formula.Node }

func (s *triangleSpec) Dependencies() []*formula.Node { return []*formula.Node{s.termCount} }

func parseTriangle(c load.JobContext, node *syntax.Node) kb.Job {
	return &triangleSpec{c.ParseFormula(node, value.Type{Kind: value.Number})}
}

// startCount is the number of runs that have started.
var startCount int

type triangleRunner struct{}

func (triangleRunner) Start(_ context.Context, request job.Request) (job.Run, error) {
	startCount++
	termCount := request.Ref.Record.EvalFormula(request.Spec.(*triangleSpec).termCount)
	return &triangleRun{termCount: termCount.Ordinal()}, nil
}

type triangleRun struct{ termCount, stepCount, sum int }

func (r *triangleRun) Step() error {
	if r.stepCount < r.termCount {
		r.stepCount++
		r.sum += r.stepCount
	}
	return nil
}

func (r *triangleRun) Progress() method.Progress {
	if r.stepCount < r.termCount {
		return method.Progress{Steps: r.stepCount, StopReason: method.Running}
	}
	return method.Progress{Steps: r.stepCount, StopReason: method.Completed}
}

func (r *triangleRun) Result() *infer.Result { return newTriangleResult(r.sum, r.stepCount) }

type triangleReport struct {
	infer.ReportMarker
	stepCount int
}

func newTriangleResult(sum, stepCount int) *infer.Result {
	return &infer.Result{Value: value.Int(int64(sum)), Report: triangleReport{stepCount: stepCount}}
}

type trianglePresenter struct{}

func (trianglePresenter) Explain(node *job.Node, ref infer.Ref, result *infer.Result) {
	if result == nil {
		job.ExplainPending(node, ref)
	} else if report, ok := result.Report.(triangleReport); ok {
		node.AddLeaf(view.StepNode, "Added "+strconv.Itoa(report.stepCount)+" terms")
	}
}

func (trianglePresenter) ListMethods() []job.Method {
	return []job.Method{{Section: "facts", Name: "addition", Label: catalog.Message{"addition", "加法"}}}
}

type triangleCodec struct{}

func (triangleCodec) Encode(_ *kb.Fact, result *infer.Result) ([]byte, error) {
	return fmt.Appendln(nil, result.Value.Ordinal(), result.Report.(triangleReport).stepCount), nil
}

func (triangleCodec) Decode(_ *kb.Fact, content []byte) (*infer.Result, error) {
	var sum, stepCount int
	_, err := fmt.Sscan(string(content), &sum, &stepCount)
	return newTriangleResult(sum, stepCount), err
}
