package cases

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/valuecodec"
)

const tripBase = `goals = ["pay"]
[frames.trip.facts]
km = { ask = "How far?", type = "number" }
[facts]
nights = { ask = "How many nights?", type = "integer" }
trips = { ask = "Which trips?", list_of = "trip", default = [] }
rate = { type = "number", default = 20 }
bonus.formula = "5"
pay.formula = "nights * rate + bonus"
`

// setUpTripStore returns alice's handle to a store with the case "ada", which has 5 log entries.
func setUpTripStore(t *testing.T) *Store {
	store := setUpStore(t).WithUser("alice")
	requireNoError(t, os.WriteFile("trip.toml", []byte(tripBase), 0o600))
	saveSession(t, store, "ada", startSession(t, "trip.toml", "nights=3"))
	editCase(t, store, "ada", "nights=4")
	return store
}

func mustReadLog(t *testing.T, store *Store, name string) *AuditLog {
	t.Helper()
	log, err := store.ReadAuditLog(name)
	requireNoError(t, err)
	return log
}

// checkEvents checks that the log of the case called name is intact and ends with expected.
func checkEvents(t *testing.T, store *Store, name string, expected ...string) {
	t.Helper()
	log := mustReadLog(t, store, name)
	var actual []string
	for _, entry := range log.Entries {
		actual = append(actual, strings.TrimSpace(entry.User+" "+entry.formatEvent(i18n.Printer{})+" "+entry.Reason))
	}
	if log.Violation != nil || !slices.Equal(actual[max(0, len(actual)-len(expected)):], expected) {
		t.Errorf("ReadAuditLog(%q) = %q with violation %v, expected an intact log that ends with %q", name, actual, log.Violation, expected)
	}
}

func observeAndFlush(t *testing.T, saver *Saver, sess *session.Session) {
	t.Helper()
	saver.Observe(sess)
	requireNoError(t, saver.Flush())
}

func TestLogRecordsEachEditBetweenFlushes(t *testing.T) {
	store := setUpTripStore(t)
	saved, sess := reopenCase(t, store.WithUser("bob"), "ada")
	saver := saved.NewSaver(sess)
	requireValid(t, sess.SetOverride("bonus", "7.5"))
	saver.SetReason("holiday")
	saver.Observe(sess)
	setAnswers(t, sess, "rate=30")
	observeAndFlush(t, saver, sess)
	checkEvents(t, store, "ada", "alice created the case", "alice answered nights: 3", "alice result pay: 65",
		"alice changed nights: 3 → 4", "alice result pay: 65 → 85",
		"bob overrode bonus: 5 → 7.5 holiday", "bob result pay: 85 → 87.5", "bob overrode rate: 20 → 30", "bob result pay: 87.5 → 127.5")
}

func TestMergedEditsKeepTheirNumberAndReasons(t *testing.T) {
	store := setUpTripStore(t)
	saved, sess := reopenCase(t, store, "ada")
	saver := saved.NewSaver(sess)
	requireValid(t, sess.SetOverride("bonus", "7"))
	saver.SetReason("holiday")
	saver.Observe(sess)
	setAnswers(t, sess, "rate=30")
	saver.Observe(sess)
	saver.pending.mergeAll()
	requireNoError(t, saver.Flush())
	checkEvents(t, store, "ada", "alice 2 edits were saved as one holiday", "alice overrode rate: 20 → 30", "alice overrode bonus: 5 → 7 holiday", "alice result pay: 85 → 127")
	for _, answer := range []string{"nights=5", "nights=4"} {
		setAnswers(t, sess, answer)
		saver.Observe(sess)
	}
	saver.pending.mergeAll()
	requireNoError(t, saver.Flush())
	checkEvents(t, store, "ada", "alice result pay: 85 → 127", "alice 2 edits were saved as one")
	sess.Restore(sess.Answers(), nil)
	observeAndFlush(t, saver, sess)
	checkEvents(t, store, "ada", "alice removed the override of bonus: 7", "alice result pay: 127 → 125")
}

func TestLogRecordsAnEndedListWithAnAnswer(t *testing.T) {
	trips := valuecodec.Value{Kind: valuecodec.KindList}
	before := document{Answers: valuecodec.Record{"trips": trips}, Filling: []string{"trips"}}
	after := document{Answers: valuecodec.Record{"trips": trips, "nights": {Kind: valuecodec.KindNumber, Text: "3"}}}
	entries, err := documentDiff{before: before, after: after}.listEntries()
	if err != nil || len(entries) != 2 || entries[0].Action != ActionAnswer || entries[1].Action != ActionEndList {
		t.Errorf("listEntries() = %v, %v, expected an answer and then the end of a list", entries, err)
	}
}

func TestLogOfAListHasOnlyTheEditedItems(t *testing.T) {
	for _, itemCount := range []int{3, maxInlineItems + 50} {
		t.Run(fmt.Sprint(itemCount), func(t *testing.T) {
			store := setUpTripStore(t)
			var items []string
			for index := range itemCount {
				items = append(items, fmt.Sprintf(`{"km": %d}`, index+1))
			}
			editCase(t, store, "ada", "trips=["+strings.Join(items, ",")+"]")
			editCase(t, store, "ada", "trips=["+strings.Join(items[1:], ",")+"]")
			editCase(t, store, "ada", "trips[2].km=1/3")
			checkEvents(t, store, "ada", `alice removed trips[1]: {"km":1}`, "alice changed trips[2].km: 3 → 1/3")
		})
	}
}

func TestApprovalLastsUntilAnEdit(t *testing.T) {
	store := setUpTripStore(t)
	saved, sess := reopenCase(t, store, "ada") // open while bob approves it
	saver := saved.NewSaver(sess)
	for range 2 {
		_, err := store.WithUser("bob").Approve("ada", "")
		requireNoError(t, err)
	}
	saver.recordEdit(sess) // saves the same document
	requireNoError(t, saver.Flush())
	checkEvents(t, store, "ada", "alice result pay: 65 → 85", "bob approved pay: 85")
	setAnswers(t, sess, "nights=5")
	observeAndFlush(t, saver, sess)
	checkEvents(t, store, "ada", "alice result pay: 85 → 105", "alice voided the approval by bob")
	if actual := mustReadLog(t, store, "ada").Approval.Status; actual != ApprovalVoided {
		t.Errorf("Approval.Status = %q, expected %q", actual, ApprovalVoided)
	}
}

func TestApproveRefusals(t *testing.T) {
	store := setUpTripStore(t)
	saveSession(t, store, "unfinished", startSession(t, "trip.toml", "rate=1"))
	_, err := store.WithUser("bob").Approve("ada", "")
	requireNoError(t, err)
	copyName, err := store.WithUser("carol").Duplicate("ada")
	requireNoError(t, err)
	if actual := mustReadLog(t, store, copyName).Approval; actual != (Approval{}) {
		t.Errorf("Approval of a duplicate = %v, expected none", actual)
	}
	checkEvents(t, store, copyName, "carol copied ada to "+copyName, "carol voided the approval by bob")
	for _, test := range []struct {
		user, name string
		expected   error
	}{
		{" ALICE", "ada", ErrSelfApproval}, {"", "ada", ErrUnknownUser}, {"bob", "unfinished", ErrNotDecided}, {"bob", "absent", ErrNotFound},
		{"alice", copyName, ErrSelfApproval}, {"carol", copyName, ErrSelfApproval}, {"bob", copyName, nil},
	} {
		if _, err := store.WithUser(test.user).Approve(test.name, ""); !errors.Is(err, test.expected) {
			t.Errorf("WithUser(%q).Approve(%q) = %v, expected %v", test.user, test.name, err, test.expected)
		}
	}
}

func TestSecondWriterContinuesTheLogInACopy(t *testing.T) {
	store := setUpTripStore(t)
	saved, sess := reopenCase(t, store.WithUser("bob"), "ada")
	saver := saved.NewSaver(sess)
	editCase(t, store, "ada", "nights=5")
	setAnswers(t, sess, "nights=6")
	observeAndFlush(t, saver, sess)
	checkEvents(t, store, "ada", "alice changed nights: 4 → 5", "alice result pay: 85 → 105")
	checkEvents(t, store, "ada-2", "alice result pay: 65 → 85", "bob copied ada to ada-2", "bob changed nights: 4 → 6", "bob result pay: 85 → 125")
}

// rewriteDocument replaces oldText in the document of "ada", and updates its checksum.
func rewriteDocument(tx *sql.Tx, oldText, newText string) error {
	state, err := readState(tx, "name", "ada")
	if err != nil {
		return err
	}
	encoded := strings.Replace(string(state.encodedDocument), oldText, newText, 1)
	_, err = tx.Exec("update states set (document, checksum) = (?, ?)", encoded, computeDocumentChecksum(state.Summary, state.revision, []byte(encoded)))
	return err
}

func executeSQL(statements string) func(*sql.Tx) error {
	return func(tx *sql.Tx) error {
		_, err := tx.Exec(statements)
		return err
	}
}

func TestAlterationIsDetectedAndOutlastsASave(t *testing.T) {
	for name, test := range map[string]struct {
		alter    func(*sql.Tx) error
		expected Violation
	}{
		"edited":        {executeSQL("update audit_log set entry = replace(entry, 'alice', 'bob') where number = 2"), Violation{EntryEdited, 2}},
		"not JSON":      {executeSQL("update audit_log set entry = '{' where number = 5"), Violation{EntryEdited, 5}},
		"first removed": {executeSQL("delete from audit_log where number = 1"), Violation{EntryRemoved, 1}},
		"last removed":  {executeSQL("delete from audit_log where number = 5"), Violation{EntryRemoved, 5}},
		"all removed":   {executeSQL("delete from audit_log"), Violation{EntryRemoved, 1}},
		"reordered":     {executeSQL("update audit_log set number = -number where number in (2, 3); update audit_log set number = 5 + number where number < 0"), Violation{EntryReordered, 2}},
		"head moved back": {
			executeSQL("delete from audit_log where number > 3; update states set (log_number, log_hash) = (select number, hash from audit_log where number = 3)"),
			Violation{CaseMismatch, 3},
		},
		"answer": {func(tx *sql.Tx) error { return rewriteDocument(tx, `"text":"4"`, `"text":"9"`) }, Violation{CaseMismatch, 5}},
		"result": {func(tx *sql.Tx) error { return rewriteDocument(tx, `"value":85`, `"value":99`) }, Violation{CaseMismatch, 5}},
	} {
		t.Run(name, func(t *testing.T) {
			store := setUpTripStore(t)
			requireNoError(t, store.withTransaction(accessWrite, test.alter))
			checkViolation(t, store, "ada", test.expected)
			editCase(t, store, "ada", "nights=7")
			checkViolation(t, store, "ada", test.expected)
			copyName, err := store.Duplicate("ada")
			requireNoError(t, err)
			checkViolation(t, store, copyName, test.expected)
		})
	}
}

func checkViolation(t *testing.T, store *Store, name string, expected Violation) {
	t.Helper()
	if actual := mustReadLog(t, store, name).Violation; actual == nil || *actual != expected {
		t.Errorf("ReadAuditLog(%q).Violation = %v, expected %v", name, actual, expected)
	}
	if _, err := store.WithUser("carol").Approve(name, ""); !errors.Is(err, ErrLogAltered) {
		t.Errorf("Approve(%q) = %v, expected ErrLogAltered", name, err)
	}
}

func TestOlderCasesStartWithAMigrationEntry(t *testing.T) {
	for _, fixture := range []string{"format-1-inputs.db", "format-2-inputs.db", "format-3.db"} {
		store := NewStore(t.TempDir(), time.Now)
		t.Cleanup(func() { store.Close() })
		requireNoError(t, os.WriteFile(store.Path(), readFile(t, "testdata/"+fixture), 0o600))
		names, err := store.ListNames()
		if err != nil || len(names) == 0 {
			t.Fatalf("%s: ListNames() = %q, %v; expected some cases", fixture, names, err)
		}
		for _, name := range names {
			log := mustReadLog(t, store, name)
			saved, _ := reopenCase(t, store, name)
			if log.Violation != nil || len(log.Entries) != 1 || log.Entries[0].Action != ActionMigrate || log.Entries[0].Fingerprint != saved.Fingerprint {
				t.Errorf("%s: ReadAuditLog(%q) = %v, %v; expected one migration entry for %s", fixture, name, log.Entries, log.Violation, saved.Fingerprint)
			}
		}
	}
}

func TestLogRecordsFilesAndRuns(t *testing.T) {
	store := setUpStore(t)
	saveSession(t, store, "shop", newShopSession(t, ""))
	var actual []string
	for _, entry := range mustReadLog(t, store, "shop").Entries {
		actual = append(actual, string(entry.Action)+" "+entry.Fact)
	}
	for _, expected := range []string{"file book", "run peak", "override grade"} {
		if !slices.Contains(actual, expected) {
			t.Errorf("ReadAuditLog() = %q, expected %q in it", actual, expected)
		}
	}
}
