package job_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"idss/consult/browse"
	"idss/consult/cases"
	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/session"
	"idss/kb"
)

const triangleBase = `
goals = ["total"]
facts.n = { type = "number", ask = "How many terms?" }
facts.total = { type = "number", triangle = "n" }
`

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func startSession(t *testing.T) *session.Session {
	t.Helper()
	program, err := session.Load(kb.SourceRoot{FS: fstest.MapFS{"sum.toml": {Data: []byte(triangleBase)}}, MainFile: "sum.toml"})
	requireNoError(t, err)
	return session.New(program, session.Interactive)
}

func setTermCount(t *testing.T, sess *session.Session, text string) {
	t.Helper()
	if validationErr := sess.SetFromFlag("n", text); validationErr != nil {
		t.Fatal(validationErr)
	}
}

// expectExplanation checks that the explanation of the goals contains each of expected.
func expectExplanation(t *testing.T, sess *session.Session, expected ...string) {
	t.Helper()
	trees := explain.ExplainGoals(i18n.Printer{}, sess)
	explain.ExpandTrees(i18n.Printer{}, trees)
	actual := explain.FormatTrees(trees)
	for _, part := range expected {
		if !strings.Contains(actual, part) {
			t.Errorf("ExplainGoals() =\n%s\nexpected it to contain %q", actual, part)
		}
	}
}

func TestRegisteredKindAsksForItsInputsAndRuns(t *testing.T) {
	sess := startSession(t)
	if next := sess.Outcome().Next; next.Fact == nil || next.Path() != "n" {
		t.Fatalf("Outcome().Next = %v, expected n", next)
	}
	expectExplanation(t, sess, "not been solved yet", "n has not been answered")
	setTermCount(t, sess, "4")
	expectExplanation(t, sess, "is 10", "Added 4 terms")
	setTermCount(t, sess, "5")
	expectExplanation(t, sess, "is 15", "Added 5 terms")
}

func TestRegisteredKindIsCanceled(t *testing.T) {
	sess := startSession(t)
	sess.DeferJobs = true
	setTermCount(t, sess, "4")
	ctx, cancel := context.WithCancel(t.Context())
	run, err := sess.StartJob(ctx, sess.Outcome().PendingJob, nil)
	requireNoError(t, err)
	cancel()
	err = job.RunToCompletion(ctx, run)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("RunToCompletion(canceled context) = %v, expected %v", err, context.Canceled)
	}
}

func TestRegisteredKindIsSavedAndReopened(t *testing.T) {
	store := cases.NewStore(t.TempDir(), time.Now)
	t.Cleanup(func() { _ = store.Close() })
	saver, err := store.NewSaver("sum")
	requireNoError(t, err)
	sess := startSession(t)
	setTermCount(t, sess, "4")
	sess.Outcome()
	saver.Observe(sess)
	requireNoError(t, saver.Flush())

	expectedStartCount := startCount
	saved, err := store.Get("sum")
	requireNoError(t, err)
	reopened, err := saved.Reopen()
	requireNoError(t, err)
	expectExplanation(t, reopened, "is 10", "Added 4 terms")
	if startCount != expectedStartCount {
		t.Errorf("Reopen() started %d runs, expected 0", startCount-expectedStartCount)
	}
}

func TestRegisteredKindIsBrowsable(t *testing.T) {
	items := browse.NewCatalog(startSession(t).Base).Items[browse.Methods]
	if !slices.ContainsFunc(items, func(item *browse.Item) bool { return item.Name == "addition" }) {
		t.Errorf("NewCatalog() has the methods %v, expected addition among them", items)
	}
}

func TestRegisterRejectsInvalidKinds(t *testing.T) {
	for expected, kind := range map[string]job.Kind{
		"has no Presenter":   {Name: "other", Spec: (*kb.DataSource)(nil)},
		"already registered": {Name: "other", Spec: (*triangleSpec)(nil), Presenter: trianglePresenter{}, Runner: job.GetKind((*triangleSpec)(nil)).Runner},
		"neither a Runner":   {Name: "other", Spec: (*triangleSpec)(nil), Presenter: trianglePresenter{}},
	} {
		t.Run(expected, func(t *testing.T) {
			defer func() {
				actual := fmt.Sprint(recover())
				if !strings.Contains(actual, expected) {
					t.Errorf("Register(%v) panicked with %s, expected %q", kind, actual, expected)
				}
			}()
			job.Register(kind)
		})
	}
}
