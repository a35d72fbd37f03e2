package session_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/fstest"

	"idss/consult/datafile"
	"idss/consult/session"
	"idss/kb"
)

// A countdownContext cancels itself at the call of Err that exceeds pollLimit.
type countdownContext struct {
	context.Context
	pollCount, pollLimit int
}

func (c *countdownContext) Err() error {
	c.pollCount++
	if c.pollCount > c.pollLimit {
		return context.Canceled
	}
	return nil
}

// buildCallTree returns functions of which f<depth> makes 2^depth calls.
func buildCallTree(depth int) string {
	text := `functions.f0 = { args = ["a"], formula = "a + 1" }` + "\n"
	for i := range depth {
		text += fmt.Sprintf("functions.f%d = { args = [\"a\"], formula = \"f%d(a) + f%[2]d(a + 1)\" }\n", i+1, i)
	}
	return text
}

func TestCanceledOutcomeLeavesNoTrace(t *testing.T) {
	edges := "a,b\n"
	for i := range 20 {
		edges += fmt.Sprintf("%d,%d\n", i, i+1)
	}
	for name, toml := range map[string]string{
		"function calls": `facts.y.formula = "f13(1)"` + "\n" + buildCallTree(13),
		"branch-and-prune": `facts.a = { ask = "A?", type = "bool" }
facts.b = { ask = "B?", type = "bool" }
facts.y.formula = "(a and b) or not a or not b"`,
		"closure of a file": `facts.y.formula = "count(reach)"
relations.edge = { columns = ["a", "b"], from = "edges.csv" }
relations.reach.columns = ["a", "b"]
rules.start = { if = "edge(?a, ?b)", then = "reach(?a, ?b)" }
rules.step = { if = "reach(?a, ?x) and edge(?x, ?b)", then = "reach(?a, ?b)" }`,
	} {
		t.Run(name, func(t *testing.T) {
			files := fstest.MapFS{"base.toml": {Data: []byte("goals = [\"y\"]\n" + toml)}, "edges.csv": {Data: []byte(edges)}}
			program, err := session.Load(kb.SourceRoot{FS: files, MainFile: "base.toml"})
			if err != nil {
				t.Fatalf("Load() error = %v, expected nil", err)
			}
			expected := formatSummary(session.New(program, session.Unattended))
			ctx := &countdownContext{Context: t.Context()}
			for ; ; ctx.pollLimit++ {
				ctx.pollCount = 0
				sess := session.New(program, session.Unattended)
				outcome, err := sess.ComputeOutcome(ctx)
				if actual := formatSummary(sess); actual != expected {
					t.Fatalf("Outcome() after a cancellation at poll %d = %s, expected %s", ctx.pollLimit, actual, expected)
				}
				if err == nil {
					break
				}
				if outcome != nil || !errors.Is(err, context.Canceled) {
					t.Fatalf("ComputeOutcome() canceled at poll %d = %v, %v, expected nil, %v", ctx.pollLimit, outcome, err, context.Canceled)
				}
			}
			if ctx.pollLimit <= 2 { // RunWithContext itself polls twice
				t.Errorf("ComputeOutcome() polled its context %d times, expected more than 2", ctx.pollLimit)
			}
		})
	}
}

func TestCancellationStopsEvaluation(t *testing.T) {
	sess := newSession(t, "goals = [\"y\"]\n"+`facts.y.formula = "f20(1)"`+"\n"+buildCallTree(20))
	ctx := &countdownContext{Context: t.Context(), pollLimit: 3}
	if _, err := sess.ComputeOutcome(ctx); !errors.Is(err, context.Canceled) || ctx.pollCount > 10 {
		t.Errorf("ComputeOutcome() error = %v after %d polls, expected %v after at most 10", err, ctx.pollCount, context.Canceled)
	}
}

func TestCallOrAbandonDoesNotWaitAfterCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	result, err := session.CallOrAbandon(ctx, func() (int, error) {
		cancel()
		<-t.Context().Done()
		return 1, nil
	})
	if result != 0 || !errors.Is(err, context.Canceled) {
		t.Errorf("CallOrAbandon() = %d, %v, expected 0, %v", result, err, context.Canceled)
	}
}

func TestCanceledFileAnswerChangesNothing(t *testing.T) {
	files := fstest.MapFS{
		"base.toml": {Data: []byte(`goals = ["y"]` + "\n" + `facts = { xs = { ask = "Which?", list_of = "number" }, y.formula = "sum(xs)" }`)},
		"xs.csv":    {Data: []byte("xs\n1\n2\n")},
	}
	program, err := session.Load(kb.SourceRoot{FS: files, MainFile: "base.toml"})
	if err != nil {
		t.Fatalf("Load() error = %v, expected nil", err)
	}
	sess := session.New(program, session.Interactive)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = session.AnswerWithFile(ctx, sess, "xs", datafile.File{FS: files, Path: "xs.csv"})
	if answered := sess.ListAnswered(); !errors.Is(err, context.Canceled) || len(answered) != 0 {
		t.Errorf("AnswerWithFile(canceled) = %v with %d answers, expected %v with none", err, len(answered), context.Canceled)
	}
}
