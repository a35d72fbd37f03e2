package cases

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"idss/consult/datafile"
	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/method"
	"idss/kb/value"
	"idss/knowledge"
)

var library = session.Library{Bundled: knowledge.Files}

func requireNoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func requireValid(t testing.TB, validationErr *kb.ValidationError) {
	t.Helper()
	if validationErr != nil {
		t.Fatal(validationErr)
	}
}

// setUpStore returns an empty store, and changes the working directory to a copy of
// testdata/shop.
func setUpStore(t *testing.T) *Store {
	dir := t.TempDir()
	requireNoError(t, os.CopyFS(dir, os.DirFS("testdata/shop")))
	t.Chdir(dir)
	s := NewStore(filepath.Join(t.TempDir(), "home"), time.Now)
	t.Cleanup(func() { s.Close() })
	return s
}

func startSession(t testing.TB, base string, answers ...string) *session.Session {
	t.Helper()
	program, err := library.Open(base)
	requireNoError(t, err)
	sess := session.New(program, session.Interactive)
	setAnswers(t, sess, answers...)
	return sess
}

// setAnswers applies answers of the form "path=text", or "path=@file" for a data file.
func setAnswers(t testing.TB, sess *session.Session, answers ...string) {
	t.Helper()
	for _, answer := range answers {
		path, text, _ := strings.Cut(answer, "=")
		if file, ok := strings.CutPrefix(text, "@"); ok {
			_, err := session.AnswerWithFile(t.Context(), sess, path, datafile.File{Path: file})
			requireNoError(t, err)
		} else if validationErr := sess.SetFromFlag(path, text); validationErr != nil {
			t.Fatal(validationErr)
		}
	}
}

func saveSession(t testing.TB, s *Store, name string, sess *session.Session) *Saver {
	t.Helper()
	saver, err := s.NewSaver(name)
	requireNoError(t, err)
	saver.Observe(sess)
	requireNoError(t, saver.Flush())
	return saver
}

// reopenCase reopens the case name with DeferJobs set, so that a job result that was not saved
// is missing instead of being recomputed.
func reopenCase(t testing.TB, s *Store, name string) (*SavedCase, *session.Session) {
	t.Helper()
	saved, err := s.Get(name)
	requireNoError(t, err)
	sess, err := saved.Reopen()
	requireNoError(t, err)
	sess.DeferJobs = true
	return saved, sess
}

// describeSession returns the JSON result and the full explanation of sess.
func describeSession(t testing.TB, sess *session.Session) string {
	var b strings.Builder
	requireNoError(t, session.WriteJSON(&b, sess.ToJSON()))
	trees := explain.ExplainGoals(i18n.Printer{}, sess)
	explain.ExpandTrees(i18n.Printer{}, trees)
	return b.String() + explain.FormatTrees(trees)
}

// newShopSession returns a session with every kind of answer, a user's file, a model and a run
// that was stopped early.
func newShopSession(t testing.TB, dir string) *session.Session {
	sess := startSession(t, dir+"shop.toml", "who=<script>北京", "rate=0.1234567890123456789012345", "since=2020-02-29", "pager=yes",
		"size=large", "tags=b,a", "stain=neg:0.8", "mood=?", `lines=[{"n": 2}, {"n": null}]`, "book=@"+dir+"mine.csv")
	sess.DeferJobs = true
	for path, marker := range map[string]value.Value{"discount": value.AcceptedDefault, "note": value.Blank, "third": value.Div(value.Int(1), value.Int(3))} {
		requireValid(t, sess.SetAnswer(path, marker))
	}
	requireValid(t, sess.SetOverride("grade", "2"))
	runJobsPartially(t, sess, 2)
	return sess
}

// runJobsPartially runs each pending job of sess for the given number of steps, and stores its
// result.
func runJobsPartially(t testing.TB, sess *session.Session, steps int) {
	for pending := sess.Outcome().PendingJob; pending.Fact != nil; pending = sess.Outcome().PendingJob {
		run, err := sess.StartJob(context.Background(), pending, nil)
		requireNoError(t, err)
		for range steps {
			requireNoError(t, run.Step())
		}
		for run.Result() == nil && run.Progress().StopReason == method.Running { // a bootstrap has no partial result
			requireNoError(t, run.Step())
		}
		sess.FinishJob(pending.Path(), run, nil)
	}
}

func TestReopenAfterSourceFilesAreDeleted(t *testing.T) {
	s := setUpStore(t)
	sess := newShopSession(t, "")
	files, _ := filepath.Glob("*")
	for _, name := range files { // before the first save
		requireNoError(t, os.Remove(name))
	}
	saveSession(t, s, "", sess)
	_, reopened := reopenCase(t, s, "shop-1")
	if expected, actual := describeSession(t, sess), describeSession(t, reopened); actual != expected || sess.Outcome().Status != session.Decided {
		t.Errorf("describeSession(reopened) =\n%s\nexpected a decided result equal to\n%s", actual, expected)
	}
	for slot, expected := range sess.Answers() {
		if fact := sess.Base.Root.Facts[slot]; fact.RecordFrame() == nil && !value.StructurallyEqual(expected, reopened.Answers()[slot]) {
			t.Errorf("reopened answer %s = %v, expected %v", fact.Name, reopened.Answers()[slot], expected)
		}
	}
}

func TestBundledBasesReopen(t *testing.T) {
	for _, name := range library.Names() {
		t.Run(name, func(t *testing.T) {
			s, sess := setUpStore(t), startSession(t, name)
			sess.DeferJobs = true
			test := sess.Base.Tests[len(sess.Base.Tests)-1]
			sess.Restore(test.Given.Items(), test.Overrides)
			sess.Eval.UseDefaults = true
			sess.Restore(sess.Answers(), sess.Overrides())
			for _, ref := range sess.Assumptions().Defaults {
				requireValid(t, sess.SetAnswer(ref.Path(), value.AcceptedDefault))
			}
			sess.Eval.UseDefaults = false
			sess.Restore(sess.Answers(), sess.Overrides())
			for range 60 {
				runJobsPartially(t, sess, 3)
				if sess.Outcome().Next.Fact != nil {
					q := sess.DescribeQuestion(sess.Outcome().Next)
					requireValid(t, sess.SetAnswer(q.Path(), map[bool]value.Value{true: value.AcceptedDefault, false: value.DontKnow}[q.Variant.HasDefault()]))
				}
			}
			saveSession(t, s, "x", sess)
			requireNoError(t, os.RemoveAll(filepath.Join(s.dir, "models")))
			_, reopened := reopenCase(t, s, "x")
			if expected, actual := describeSession(t, sess), describeSession(t, reopened); actual != expected {
				t.Errorf("describeSession(reopened) =\n%s\nexpected\n%s", actual, expected)
			}
		})
	}
}

var updateSample = flag.Bool("sample", false, "write the sample store, for a new FormatVersion")

func TestSampleStoreOpens(t *testing.T) {
	for version := 1; version <= FormatVersion; version++ {
		t.Run(fmt.Sprint("format ", version), func(t *testing.T) { checkSampleStore(t, version) })
	}
}

func checkSampleStore(t *testing.T, version int) {
	sample, _ := filepath.Abs(fmt.Sprintf("testdata/format-%d.db", version))
	s := setUpStore(t)
	if *updateSample && version == FormatVersion {
		saver, _ := s.NewSaver("sample")
		saver.origin = "shop"
		saver.Observe(newShopSession(t, ""))
		requireNoError(t, errors.Join(saver.Flush(), os.WriteFile(sample, readFile(t, s.Path()), 0o600)))
	}
	requireNoError(t, errors.Join(s.Close(), os.MkdirAll(s.dir, 0o700), os.WriteFile(s.Path(), readFile(t, sample), 0o600)))
	saved, sess := reopenCase(t, s, "sample")
	if discrepancy := saved.FindDiscrepancy(sess); discrepancy != nil {
		t.Errorf("FindDiscrepancy() = %q, expected nil", discrepancy.FormatLines(i18n.Printer{}))
	}
	checkEvents(t, s, "sample")
	actual := describeSession(t, sess)
	for _, expected := range []string{`"status": "decided"`, `"total": 372.1234567890123456789012345`, `"guess": "high"`, `"greeting": "<script>北京"`} {
		if !strings.Contains(actual, expected) {
			t.Errorf("describeSession() =\n%s\nexpected it to contain %s", actual, expected)
		}
	}
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	requireNoError(t, err)
	return content
}

func TestStoreIsNotCreatedBeforeFirstAnswer(t *testing.T) {
	s := setUpStore(t)
	saveSession(t, s, "named", startSession(t, "loan"))
	found, err := s.List(Filter{})
	if _, missing := s.Get("named"); found != nil || err != nil || !errors.Is(missing, ErrNotFound) || !errors.Is(s.Delete("named"), ErrNotFound) {
		t.Errorf("List() = %v, %v and Get() = %v; expected no cases, and ErrNotFound from Get and Delete", found, err, missing)
	}
	if _, err := os.Stat(s.dir); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("Stat(%q) = %v, expected ErrNotExist", s.dir, err)
	}
}

func TestStorePermissionsAreOwnerOnly(t *testing.T) {
	s := setUpStore(t)
	saveSession(t, s, "", startSession(t, "loan", "months=7"))
	requireNoError(t, s.withTransaction(accessWrite, func(tx *sql.Tx) error {
		_, err := tx.Exec("delete from cases")
		for _, path := range []string{s.dir, s.Path(), s.Path() + "-journal"} {
			if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
				t.Errorf("Stat(%q) = %v, %v; expected no group or other permissions", path, info, err)
			}
		}
		return err
	}))
}

func TestDeleteErasesDataFromFile(t *testing.T) {
	s := setUpStore(t)
	for i := range 40 {
		sess := startSession(t, "shop.toml", fmt.Sprintf("who=earlier%02d.", i))
		saver := saveSession(t, s, fmt.Sprint(i), sess)
		setAnswers(t, sess, fmt.Sprintf("who=secret%02d.%s", i, strings.Repeat("x", i*37%900)))
		if i%20 == 0 {
			setAnswers(t, sess, "book=@mine.csv")
		}
		saver.Observe(sess)
		requireNoError(t, saver.Flush())
	}
	countOccurrences := func(text string) int { return bytes.Count(readFile(t, s.Path()), []byte(text)) }
	for i := range 40 {
		secret := fmt.Sprintf("secret%02d.", i)
		expectedFileCount := map[bool]int{true: 1}[i <= 20]
		if countOccurrences(secret) == 0 || countOccurrences("Mine,") != expectedFileCount {
			t.Fatalf("before Delete(%d): %d copies of the answer and %d of the file, expected some and %d", i, countOccurrences(secret), countOccurrences("Mine,"), expectedFileCount)
		}
		requireNoError(t, s.Delete(fmt.Sprint(i)))
		if count := countOccurrences(secret) + countOccurrences(fmt.Sprintf("earlier%02d.", i)); count > 0 {
			t.Errorf("after Delete(%d): %d copies of its answers, expected 0", i, count)
		}
	}
	if files, _ := os.ReadDir(s.dir); len(files) != 1 || countOccurrences("[facts") > 0 {
		t.Errorf("after deleting all cases: files %v with %d copies of the base, expected 1 file and 0 copies", files, countOccurrences("[facts"))
	}
}

func TestMigrateToChangedBase(t *testing.T) {
	s := setUpStore(t)
	saveSession(t, s, "x", newShopSession(t, ""))
	text := strings.NewReplacer("pager = {", "fax = {", "pager", "fax", `["small", "large"]`, `["small", "medium"]`, `["a", "b"]`, `["c", "b", "a"]`,
		"\nn = {", "\nm = {", "default = 10", "default = 20", `"text", ask = "Who?"`, `"text", ask = "Whom?"`).Replace(string(readFile(t, "shop.toml")))
	requireNoError(t, os.WriteFile("shop.toml", []byte(text), 0o600))
	saved, before := reopenCase(t, s, "x")
	current, err := saved.LoadCurrentBase(library)
	requireNoError(t, err)
	after, dropped := Migrate(before, current.Program)
	setAnswers(t, after, "fax=yes")
	requireValid(t, after.SetGoals([]string{"total", "greeting"}))
	requireValid(t, before.SetGoals([]string{"total", "greeting"}))
	actual := current.FormatChanges(i18n.Printer{}) + "\n" + strings.Join(Comparison{before, after, dropped}.FormatLines(i18n.Printer{}), "\n")
	expected := `The base has changed since this case was saved: shop.toml.
On today's base:
  total: 372.1234567890123456789012345 → 362.1234567890123456789012345
Left out, as the current base doesn't accept them:
  lines[1].n = 2: not in the base
  lines[2].n = ?: not in the base
  pager = true: not in the base
  size = large: "large" is not one of the choices: small or medium`
	if actual != expected {
		t.Errorf("FormatChanges() and FormatLines() =\n%s\nexpected\n%s", actual, expected)
	}
	if tags := after.Base.Root.LookupFact("tags"); tags.Type.Format(after.Answers()[tags.Slot]) != "b; a" {
		t.Errorf("migrated tags = %q, expected %q", tags.Type.Format(after.Answers()[tags.Slot]), "b; a")
	}
}

func TestReopenWithOpenListAndLongList(t *testing.T) {
	s, sess := setUpStore(t), startSession(t, "shop.toml", "tags="+strings.Repeat("a,", maxInlineItems)+"b")
	sess.DeferJobs = true
	requireValid(t, sess.AddRecord("lines"))
	saveSession(t, s, "x", sess)
	if _, reopened := reopenCase(t, s, "x"); describeSession(t, reopened) != describeSession(t, sess) || !slices.Equal(session.TakeSnapshot(reopened).OpenLists, []string{"lines"}) ||
		len(reopened.Answers()[sess.Base.Root.LookupFact("tags").Slot].Items()) != maxInlineItems+1 {
		t.Errorf("describeSession(reopened) =\n%s\nexpected an open list, a long list and\n%s", describeSession(t, reopened), describeSession(t, sess))
	}
}

func TestListFilters(t *testing.T) {
	s := setUpStore(t)
	sess := startSession(t, "shop.toml", "who=Acme Ltd")
	saveSession(t, s, "", sess)
	saveSession(t, s, "", startSession(t, "trade-credit", "arrears=4"))
	saveSession(t, s, "Q3 review", startSession(t, "trade-credit", "arrears=0"))
	for filter, expected := range map[Filter]string{
		{}: "Q3 review,trade-credit-2,shop-1", {Limit: 1}: "Q3 review", {Words: "ltd ACME"}: "shop-1", {Words: "with care"}: "trade-credit-2",
		{Words: "q3"}: "Q3 review", {Words: "%"}: "", {Origin: GetOrigin(sess.Base)}: "shop-1", {Origin: "trade-credit", Words: "信用"}: "Q3 review,trade-credit-2",
	} {
		found, err := s.List(filter)
		var names []string
		for _, summary := range found {
			names = append(names, summary.Name)
		}
		if actual := strings.Join(names, ","); actual != expected || err != nil {
			t.Errorf("List(%+v) = %q, %v; expected %q", filter, actual, err, expected)
		}
	}
	for name, expected := range map[string]error{"Q3 review": ErrNameTaken, "a\nb": ErrInvalidName, " a": ErrInvalidName} {
		if _, err := s.NewSaver(name); !errors.Is(err, expected) {
			t.Errorf("NewSaver(%q) = %v, expected %v", name, err, expected)
		}
	}
}

func TestSaveIncludesWriteAheadLog(t *testing.T) {
	s := setUpStore(t)
	db, err := sql.Open("sqlite", "live.db")
	requireNoError(t, err)
	defer db.Close()
	_, err = db.Exec("pragma journal_mode = wal; create table t (name, owed); insert into t values ('a', 77)")
	requireNoError(t, err)
	sess := startSession(t, "shop.toml", "book=@live.db")
	requireValid(t, sess.SetGoals([]string{"owed"}))
	saveSession(t, s, "x", sess)
	_, err = db.Exec("delete from t")
	requireNoError(t, err)
	if _, reopened := reopenCase(t, s, "x"); !strings.Contains(describeSession(t, reopened), `"owed": 77`) {
		t.Errorf("describeSession(reopened) =\n%s\nexpected owed to be 77", describeSession(t, reopened))
	}
}

func TestFlushRejectsOversizedFile(t *testing.T) {
	s := setUpStore(t)
	requireNoError(t, os.Truncate("book.csv", kb.MaxSnapshotBytes+1))
	saver, _ := s.NewSaver("")
	saver.Observe(startSession(t, "shop.toml", "who=x"))
	if err := saver.Flush(); !errors.Is(err, ErrTooLarge) {
		t.Errorf("Flush() = %v, expected ErrTooLarge", err)
	}
}
