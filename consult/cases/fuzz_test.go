package cases

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/valuecodec"
	"idss/kb/catalog"
	"idss/kb/syntax"
)

// encodeSession returns the JSON document of sess, and its contents by hash.
func encodeSession(t testing.TB, sess *session.Session) ([]byte, map[string][]byte) {
	var e documentEncoder
	doc, err := e.encodeDocument(session.TakeSnapshot(sess), sess.Files())
	requireNoError(t, err)
	text, err := json.Marshal(doc)
	requireNoError(t, err)
	return text, e.contents
}

func decodeSession(document []byte, contents map[string][]byte) (*session.Session, error) {
	saved := &SavedCase{contents: contents}
	if json.Unmarshal(document, &saved.doc) != nil || !saved.resolveContents() {
		return nil, ErrCorruptCase
	}
	sess, err := saved.Reopen()
	if err == nil {
		sess.DeferJobs = true
	}
	return sess, err
}

// checkRoundTrip checks that sess has the same result and explanation after encoding and
// decoding.
func checkRoundTrip(t *testing.T, sess *session.Session) {
	reopened, err := decodeSession(encodeSession(t, sess))
	requireNoError(t, err)
	stripDirectory := strings.NewReplacer("testdata/shop/", "").Replace
	if expected, actual := stripDirectory(describeSession(t, sess)), stripDirectory(describeSession(t, reopened)); actual != expected {
		t.Errorf("describeSession(decoded) =\n%s\nexpected\n%s", actual, expected)
	}
}

// checkComparison checks that a migration keeps every answer unless it reports a dropped input, and
// that the report has a line for each differing goal.
func checkComparison(t *testing.T, comparison Comparison) {
	encodeAnswers := func(sess *session.Session) string {
		text, err := json.Marshal(valuecodec.EncodeRecord(sess.Base.Root, session.TakeSnapshot(sess).Answers))
		requireNoError(t, err)
		return string(text)
	}
	if actual, expected := encodeAnswers(comparison.After), encodeAnswers(comparison.Before); comparison.Dropped == nil && actual != expected {
		t.Errorf("Migrate() dropped nothing and has answers\n%s\nexpected\n%s", actual, expected)
	}
	var printer i18n.Printer
	expected := []string{printer.Sprintf(catalog.BaseSameResult)}
	for _, difference := range comparison.FindDifferences() {
		expected[0] = printer.Sprintf(catalog.BaseDiffers)
		expected = append(expected, "  "+difference.Format(printer))
	}
	actual := comparison.FormatLines(printer)
	if len(actual) < len(expected)+len(comparison.Dropped) || !slices.Equal(actual[:len(expected)], expected) {
		t.Errorf("FormatLines() = %q, expected %q and then %d dropped inputs", actual, expected, len(comparison.Dropped))
	}
}

// FuzzDocument checks that a mutated document is either rejected, or survives a round trip and
// a migration.
func FuzzDocument(f *testing.F) {
	program, err := library.Open("testdata/shop/shop.toml")
	requireNoError(f, err)
	seed, contents := encodeSession(f, newShopSession(f, "testdata/shop/"))
	f.Add(seed)
	f.Fuzz(func(t *testing.T, document []byte) {
		sess, err := decodeSession(document, maps.Clone(contents))
		isSeed := bytes.Equal(document, seed)
		if err != nil {
			if isSeed {
				t.Fatalf("decodeSession(seed) = %v, expected no error", err)
			}
			return
		}
		checkRoundTrip(t, sess)
		after, dropped := Migrate(sess, program)
		after.DeferJobs = true
		if isSeed && dropped != nil {
			t.Errorf("Migrate(seed) dropped %v, expected nothing", dropped)
		}
		checkComparison(t, Comparison{sess, after, dropped})
	})
}

// FuzzAnswers checks that every accepted answers file survives a round trip.
func FuzzAnswers(f *testing.F) {
	blank := startSession(f, "testdata/shop/shop.toml")
	blank.DeferJobs = true
	const seed = `{"who": "北京\u0000", "rate": 1e-30, "third": "5%", "since": "2020-02-29", "pager": true, "mood": null, "size": "large",
		"tags": ["b", "a"], "stain": {"neg": 0.8}, "lines": [{"n": 2}, {}], "book": [{"name": "", "owed": "1,200"}]}`
	f.Add(seed)
	f.Fuzz(func(t *testing.T, text string) {
		sess := blank.Clone()
		if table, diagnostic := syntax.ParseJSON(&syntax.File{Text: text}); diagnostic == nil && sess.MergeAnswers(table) == nil {
			checkRoundTrip(t, sess)
		} else if text == seed {
			t.Error("MergeAnswers(seed) failed, expected no error")
		}
	})
}
