package cases

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"idss/consult/i18n"
	"idss/kb/value"
)

// format1Cases holds the expected listing of each case in testdata/format-1-inputs.db,
// which the last release of format 1 wrote.
var format1Cases = map[string]string{
	"picked":       "pay: £315",
	"override":     "pay: £5000 (overridden)",
	"sample":       "pay: £50 (sample data)",
	"empty-answer": "pay: £800 (with defaults)",
	"empty-long":   "pay: £10,030 (with defaults)",
	"empty-file":   "pay: £500",
	"unfinished":   "unfinished",
	"goal":         "verdict: refer",
	"units":        "length: 43",
	"optimum":      "x: 7",
}

// openFormat1Store returns a copy of the fixture, after running pragma on its connection.
func openFormat1Store(t *testing.T, pragma string) *Store {
	store := NewStore(t.TempDir(), time.Now)
	t.Cleanup(func() { store.Close() })
	requireNoError(t, os.WriteFile(store.Path(), readFile(t, "testdata/format-1-inputs.db"), 0o600))
	db, err := store.connect(false)
	requireNoError(t, err)
	_, err = db.Exec(pragma)
	requireNoError(t, err)
	return store
}

func checkFormat1Cases(t *testing.T, store *Store) {
	t.Helper()
	summaries, err := store.List(Filter{})
	if err != nil || len(summaries) != len(format1Cases) {
		t.Fatalf("List() = %d cases, %v; expected %d", len(summaries), err, len(format1Cases))
	}
	for _, summary := range summaries {
		if actual, expected := summary.FormatOutcome(i18n.Printer{}), format1Cases[summary.Name]; actual != expected {
			t.Errorf("%s: Outcome() = %q, expected %q", summary.Name, actual, expected)
		}
		saved, reopened := reopenCase(t, store, summary.Name)
		var actual, expected []string
		if discrepancy := saved.FindDiscrepancy(reopened); discrepancy != nil {
			actual = discrepancy.FormatLines(i18n.Printer{})
		}
		if summary.Name == "empty-file" { // an empty cell in a file is now unknown
			expected = []string{"Saved result: pay: £500", "Recomputed result: undecided"}
		}
		if !slices.Equal(actual, expected) {
			t.Errorf("%s: FindDiscrepancy() = %q, expected %q", summary.Name, actual, expected)
		}
	}
}

func getFormatVersion(t *testing.T, store *Store) (version int) {
	requireNoError(t, store.db.QueryRow("pragma user_version").Scan(&version))
	return version
}

func TestMigratesFormat1(t *testing.T) {
	store := openFormat1Store(t, "select 1")
	checkFormat1Cases(t, store)
	if version := getFormatVersion(t, store); version != FormatVersion {
		t.Errorf("user_version = %d, expected %d", version, FormatVersion)
	}
	saved, reopened := reopenCase(t, store, "picked")
	saver := saved.NewSaver(reopened)
	setAnswers(t, reopened, "rate=2")
	saver.Observe(reopened)
	requireNoError(t, saver.Flush())
	saved, _ = reopenCase(t, store, "picked")
	if saved.Headline[0] != "pay: £60" {
		t.Errorf("Headline after an edit = %q, expected %q", saved.Headline[0], "pay: £60")
	}
}

// query_only fails a write as a read-only file does, even for root.
func TestReadsAReadOnlyFormat1Store(t *testing.T) {
	store := openFormat1Store(t, "pragma query_only = 1")
	checkFormat1Cases(t, store)
	if err := store.Delete("picked"); !errors.Is(err, ErrReadOnly) {
		t.Errorf("Delete() = %v, expected ErrReadOnly", err)
	}
	if !bytes.Equal(readFile(t, store.Path()), readFile(t, "testdata/format-1-inputs.db")) {
		t.Error("the file changed, expected no change")
	}
}

func TestAFailedMigrationChangesNothing(t *testing.T) {
	store := openFormat1Store(t, `create temp trigger inject_fault before update on main.cases
		when old.name = 'units' begin select raise(abort, 'injected'); end`)
	if _, err := store.List(Filter{}); err == nil || !strings.Contains(err.Error(), "injected") {
		t.Errorf("List() = %v, expected the injected error", err)
	}
	if !bytes.Equal(readFile(t, store.Path()), readFile(t, "testdata/format-1-inputs.db")) {
		t.Error("the file changed, expected no change")
	}
	requireNoError(t, store.Close())
	checkFormat1Cases(t, store)
}

func TestMigrationContinuesAfterCorruptCase(t *testing.T) {
	store := openFormat1Store(t, "update states set document = '{' where id = (select id from cases where name = 'goal')")
	if _, err := store.Get("goal"); !errors.Is(err, ErrCorruptCase) {
		t.Errorf(`Get("goal") = %v, expected ErrDamaged`, err)
	}
	reopenCase(t, store, "optimum")
	requireNoError(t, store.Delete("goal"))
	requireNoError(t, store.withTransaction(accessRead, func(tx *sql.Tx) error { return verifyRowCount(tx, len(format1Cases)-1) }))
}

func TestIsSameHeadline(t *testing.T) {
	for _, test := range []struct {
		saved, recomputed string
		kind              value.Kind
		expected          bool
	}{
		{"Fee: £6154.9", "Fee: £6,154.90", value.Number, true},
		{"Fee: £5000", "Fee: £5,000.00", value.Number, true},
		{"Share: 0.3333", "Share: about 0.333333", value.Number, true},
		{"Advice: Lend now", "Advice – lend now.", value.Choice, true},
		{"Names: Ada, Bo, C…", "Names: Ada; Bo…", value.List, true},
		{"Fee: £5", "Fee: -£5", value.Number, false},
		{"Fee: 5", "Fee: 5.2", value.Number, false},
		{"Fee: 5.25", "Fee: 5.26", value.Number, false},
		{"Grade: A", "Grade: AA", value.Choice, false},
		{"Paid: no", "Paid: yes", value.Boolean, false},
		{"Paid: no", "", value.Boolean, false},
	} {
		if actual := isSameHeadline(value.LocalizedText{test.saved}, value.LocalizedText{test.recomputed}, test.kind); actual != test.expected {
			t.Errorf("isSameHeadline(%q, %q) = %v, expected %v", test.saved, test.recomputed, actual, test.expected)
		}
	}
}
