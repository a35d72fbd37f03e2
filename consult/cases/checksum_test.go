package cases

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"testing"
	"time"
)

// describeCase returns everything that the store shows of the case "ada".
func describeCase(store *Store) (string, error) {
	defer store.Close()
	summaries, err := store.List(Filter{})
	if err != nil {
		return "", err
	}
	saved, err := store.Get("ada")
	if err != nil {
		return "", err
	}
	return fmt.Sprint(summaries, saved.Summary, saved.doc, saved.contents), nil
}

// The test flips one bit of each byte that is not zero, in the tables, the indexes and
// the page headers. The first page, which holds the schema, is sampled.
func TestBitFlipIsDetectedOrHarmless(t *testing.T) {
	store := NewStore(t.TempDir(), time.Now)
	saveSession(t, store, "ada", startSession(t, "testdata/count.toml", "n=1000"))
	expected, err := describeCase(store)
	requireNoError(t, err)
	original, detectedCount := readFile(t, store.Path()), 0
	for offset, originalByte := range original {
		if originalByte == 0 || 108 < offset && offset < 4096 && offset%31 != 0 {
			continue
		}
		damaged := bytes.Clone(original)
		damaged[offset] ^= 1 << (offset % 8)
		requireNoError(t, os.WriteFile(store.Path(), damaged, 0o600))
		actual, err := describeCase(store)
		switch {
		case errors.Is(err, ErrCorruptCase) || errors.Is(err, ErrCorruptStore) || errors.Is(err, ErrNewerFormat):
			detectedCount++
		case err != nil || actual != expected:
			t.Errorf("offset %d: describeCase() = %q, %v; expected an error or %q", offset, actual, err, expected)
		}
	}
	if detectedCount == 0 {
		t.Error("describeCase() detected 0 bit flips, expected at least 1")
	}
}

func TestListReportsCorruptCaseAndReturnsOthers(t *testing.T) {
	store := setUpStore(t)
	saveSession(t, store, "first", startSession(t, "trade-credit", "arrears=4"))
	saveSession(t, store, "second", startSession(t, "trade-credit", "arrears=0"))
	_, err := store.db.Exec("update cases set headline_en = 'altered' where name = 'first'")
	requireNoError(t, err)
	summaries, err := store.List(Filter{})
	if len(summaries) != 1 || err == nil || err.Error() != "first is corrupt" {
		t.Errorf(`List() = %v, %v; expected "second" and the error "first is corrupt"`, summaries, err)
	}
}

func TestSaveRepairsCorruptSharedContent(t *testing.T) {
	store := setUpStore(t)
	saveSession(t, store, "first", startSession(t, "trade-credit", "arrears=4"))
	_, err := store.db.Exec("update contents set bytes = 'altered'")
	requireNoError(t, err)
	saveSession(t, store, "second", startSession(t, "trade-credit", "arrears=0"))
	if _, err := store.Get("second"); err != nil {
		t.Errorf(`Get("second") = %v, expected no error`, err)
	}
}

func TestStoreWithoutDirectory(t *testing.T) {
	if _, err := NewStore("", time.Now).List(Filter{}); !errors.Is(err, ErrNoHome) {
		t.Errorf("List() without a home directory = %v, expected ErrNoHome", err)
	}
}
