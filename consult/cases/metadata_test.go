package cases

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"idss/consult/i18n"
	"idss/kb/value"
)

const permitBase = `goals = ["permit"]
metadata = ["holder", "site"]
[facts]
holder = { ask = "Who?", type = "text" }
site = { ask = "Where?", type = "text" }
height = { ask = "How high?", type = "number", places = 0 }
permit = { choices = { grant = { en = "grant", severity = "success" }, deny = { en = "deny", severity = "danger" } }, formula = "if height > 9 then deny else grant" }
`

func setUpPermitStore(t *testing.T) *Store {
	store := setUpStore(t)
	requireNoError(t, os.WriteFile("permit.toml", []byte(permitBase), 0o600))
	return store
}

// editCase reopens the case called name, saves answers in it, and returns its summary.
func editCase(t *testing.T, store *Store, name string, answers ...string) *Summary {
	t.Helper()
	saved, sess := reopenCase(t, store, name)
	saver := saved.NewSaver(sess)
	setAnswers(t, sess, answers...)
	saver.Observe(sess)
	requireNoError(t, saver.Flush())
	return saver.GetSummary()
}

func TestMetadataNamesCase(t *testing.T) {
	store := setUpPermitStore(t)
	saveSession(t, store, "", startSession(t, "permit.toml", "height=3"))
	saveSession(t, store, "", startSession(t, "permit.toml", "holder=Ada"))
	saveSession(t, store, "mine", startSession(t, "permit.toml", "holder=Ada"))
	for _, test := range []struct{ name, answer, expected string }{
		{"permit-1", "site=Leeds", "permit-1"},
		{"permit-1", "holder=Ada", "Ada-2"},
		{"Ada-2", "height=4", "Ada-2"},
		{"Ada", "holder=--Bo  Li", "Bo Li"},
		{"Bo Li", "holder=" + strings.Repeat("长", 150), strings.Repeat("长", maxNameStemLength)},
		{"mine", "holder=Cy", "mine"},
	} {
		if actual := editCase(t, store, test.name, test.answer).Name; actual != test.expected {
			t.Fatalf("editCase(%q, %q).Name = %q, expected %q", test.name, test.answer, actual, test.expected)
		}
	}
}

func TestChecksumCoversMetadataAndSeverity(t *testing.T) {
	for _, assignment := range []string{"metadata = ''", "severity = 1", "severity = 259", "(metadata, severity) = ('', 0)"} {
		t.Run(assignment, func(t *testing.T) {
			store := setUpPermitStore(t)
			saveSession(t, store, "", startSession(t, "permit.toml", "holder=Ada", "site=Leeds", "height=12"))
			found, err := store.List(Filter{})
			if err != nil || found[0].Severity != value.Danger || found[0].FormatMetadata(i18n.Printer{}) != "Leeds" {
				t.Fatalf("List() = %v, %v; expected danger and Leeds", found, err)
			}
			_, err = store.db.Exec("update cases set " + assignment)
			requireNoError(t, err)
			if _, err := store.List(Filter{}); !errors.Is(err, ErrCorruptCase) {
				t.Errorf("List() = %v, expected ErrCorruptCase", err)
			}
		})
	}
}

func TestDuplicateIsIndependentAndComparable(t *testing.T) {
	store := setUpPermitStore(t)
	saveSession(t, store, "", startSession(t, "permit.toml", "holder=Ada", "height=9"))
	name, err := store.Duplicate("Ada")
	if err != nil || name != "Ada-2" {
		t.Fatalf(`Duplicate("Ada") = %q, %v; expected "Ada-2"`, name, err)
	}
	editCase(t, store, name, "height=9.1", "site=York")
	left, err := store.LoadDetails(i18n.Printer{}, "Ada")
	requireNoError(t, err)
	requireNoError(t, store.Delete("Ada"))
	right, err := store.LoadDetails(i18n.Printer{}, name)
	requireNoError(t, err)
	actual := slices.Concat(PairItems(left.Goals, right.Goals), PairItems(left.Answers, right.Answers))
	for _, expected := range []ItemPair{{"permit", [2]string{"grant", "deny"}, true}, {"holder", [2]string{"Ada", "Ada"}, false}, {"site", [2]string{"", "York"}, true}} {
		if !slices.Contains(actual, expected) {
			t.Errorf("PairItems() = %v, expected it to contain %v", actual, expected)
		}
	}
}

func TestSortComparesIntegersByValue(t *testing.T) {
	expected := []Summary{{Name: "a-9"}, {Name: "A-10"}, {Name: "a-900.25"}, {Name: "a-900.5"}, {Name: "a-1,000"}, {Name: "b"}}
	descending := Sort(i18n.Printer{}, expected, Order{NameColumn, true})
	if actual := Sort(i18n.Printer{}, descending, Order{Column: NameColumn}); !slices.Equal(actual, expected) || descending[0].Name != "b" {
		t.Errorf("Sort() = %v and descending %v, expected %v and its reverse", actual, descending, expected)
	}
}

func TestMigratesFormat2(t *testing.T) {
	for _, pragma := range []string{"select 1", "pragma query_only = 1"} {
		store := NewStore(t.TempDir(), time.Now)
		t.Cleanup(func() { store.Close() })
		requireNoError(t, os.WriteFile(store.Path(), readFile(t, "testdata/format-2-inputs.db"), 0o600))
		db, err := store.connect(false)
		requireNoError(t, err)
		_, err = db.Exec(pragma)
		requireNoError(t, err)
		summaries, err := store.List(Filter{})
		if err != nil || len(summaries) != 3 {
			t.Fatalf("%s: List() = %v, %v; expected 3 cases", pragma, summaries, err)
		}
		for _, summary := range summaries {
			saved, reopened := reopenCase(t, store, summary.Name)
			if discrepancy := saved.FindDiscrepancy(reopened); discrepancy != nil {
				t.Errorf("%s: FindDiscrepancy(%q) = %v, expected nil", pragma, summary.Name, discrepancy)
			}
		}
	}
}
