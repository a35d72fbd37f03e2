package session_test

import (
	"strings"
	"testing"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/randbase"
)

var english i18n.Printer

func newSession(t testing.TB, toml string) *session.Session {
	t.Helper()
	return session.New(infer.Compile(randbase.MustLoad(t, toml)), session.Interactive)
}

func requireValid(t testing.TB, validationErr *kb.ValidationError) {
	t.Helper()
	if validationErr != nil {
		t.Fatal(validationErr)
	}
}

func listPaths(refs []infer.Ref) (paths []string) {
	for _, ref := range refs {
		paths = append(paths, ref.Path())
	}
	return paths
}

// formatSummary formats the session's status, goals, missing questions and stale answers on one
// line.
func formatSummary(sess *session.Session) string {
	outcome := sess.Outcome()
	var parts []string
	for _, goal := range outcome.Goals {
		parts = append(parts, goal.Path()+" = "+english.FormatVerdict(sess.Eval, &goal.Fact.FormatSpec, goal.Verdict))
	}
	if missing := outcome.ListMissing(); len(missing) > 0 {
		parts = append(parts, "missing "+strings.Join(listPaths(missing), " "))
	}
	for _, validationErr := range sess.ListStaleErrors() {
		parts = append(parts, "stale "+validationErr.Path)
	}
	return string(outcome.Status) + ": " + strings.Join(parts, "; ")
}

func assertSummary(t *testing.T, sess *session.Session, expected string) {
	t.Helper()
	if actual := formatSummary(sess); actual != expected {
		t.Errorf("formatSummary() = %q, expected %q", actual, expected)
	}
}
