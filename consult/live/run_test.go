package live

import (
	"context"
	"math"
	"strings"
	"testing"
	"time"

	"idss/consult/job"
	_ "idss/consult/job/builtin"
	"idss/consult/session"
	"idss/knowledge"
)

func startPeak(t *testing.T) *Run {
	t.Helper()
	program, err := session.Library{Bundled: knowledge.Files}.Open("peak")
	if err != nil {
		t.Fatal(err)
	}
	sess := session.New(program, session.Unattended)
	sess.DeferJobs = true
	run, err := Start(sess, "peak", nil)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

type panickingRun struct{ job.Run }

func (panickingRun) Step() error { panic("step panicked") }

func TestRunBatchRecoversFromPanic(t *testing.T) {
	run := startPeak(t)
	run.run = panickingRun{run.run}
	if err := run.RunBatch(t.Context(), Batch{StepCount: 1}).Err; err == nil || !strings.Contains(err.Error(), "step panicked") {
		t.Errorf("RunBatch().Err = %v, expected it to contain %q", err, "step panicked")
	}
}

func TestRunBatchStopsAfterOneStepWhenCanceled(t *testing.T) {
	run := startPeak(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	snapshot := run.RunBatch(ctx, Batch{StepCount: math.MaxInt32, Timeout: time.Hour})
	if actual := snapshot.after.Steps; actual != 1 {
		t.Errorf("RunBatch(canceled context) took %d steps, expected 1", actual)
	}
}
