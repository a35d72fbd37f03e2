package cases

import (
	"os"
	"slices"
	"strings"
	"testing"

	"idss/consult/datafile"
	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/value"
)

const debtsBase = `goals = ["total"]
[frames.debt.facts]
name = { ask = "Name?", type = "text" }
owed = { ask = "Owed?", type = "number" }
[facts]
debts = { ask = "Debts?", list_of = "debt" }
total.formula = "sum(debts, it.owed)"`

// loadDebtsBase loads source in a directory that has the file sample.csv.
func loadDebtsBase(t *testing.T, source string) *infer.Program {
	t.Helper()
	files := map[string][]byte{"debts.toml": []byte(source), "sample.csv": []byte("name,owed\nZed,1\n")}
	program, err := session.Load(kb.SourceRoot{MainFile: "debts.toml", FS: kb.NewMemoryFS(files)})
	requireNoError(t, err)
	return program
}

// forEachDebtsSession runs test on a session that has read Ann, Bob and Cy from rows 2, 4 and 5 of
// mine.csv, once for a list without a sample and once for a list with one.
func forEachDebtsSession(t *testing.T, test func(t *testing.T, store *Store, sess *session.Session)) {
	withSample := strings.Replace(debtsBase, `list_of = "debt"`, `list_of = "debt", from = "sample.csv"`, 1)
	for name, source := range map[string]string{"without sample": debtsBase, "with sample": withSample} {
		t.Run(name, func(t *testing.T) {
			store := setUpStore(t) // changes to a temporary directory
			writeTextFile(t, "mine.csv", "name,owed\nAnn,10\n\nBob,20\nCy,30\n")
			sess := session.New(loadDebtsBase(t, source), session.Interactive)
			preview := sess.Clone()
			_, err := session.AnswerWithFile(t.Context(), preview, "debts", datafile.File{Path: "mine.csv"})
			requireNoError(t, err)
			sess.CopyInputsFrom(preview)
			test(t, store, sess)
		})
	}
}

// checkCitedRows checks the row that the explanation cites for each debt's amount, which is 0 if it
// cites none.
func checkCitedRows(t *testing.T, sess *session.Session, expected ...int) {
	t.Helper()
	roots := explain.ExplainGoals(i18n.Printer{}, sess)
	explain.ExpandTrees(i18n.Printer{}, roots)
	var actual []int
	for _, node := range roots[0].Below[0].Below {
		actual = append(actual, node.Row)
	}
	if !slices.Equal(actual, expected) {
		t.Errorf("ExplainGoals() cites the rows %v, expected %v:\n%s", actual, expected, explain.FormatTrees(roots))
	}
}

func TestCitedRowsFollowEdits(t *testing.T) {
	forEachDebtsSession(t, func(t *testing.T, _ *Store, sess *session.Session) {
		checkCitedRows(t, sess, 2, 4, 5)
		setAnswers(t, sess, "debts[2].owed=21", "debts[3].owed=30") // the second only confirms its value
		checkCitedRows(t, sess, 2, 0, 5)
		requireValid(t, sess.RemoveRecord("debts", 1))
		requireValid(t, sess.EndList("debts"))
		checkCitedRows(t, sess, 0, 5)
		requireValid(t, sess.RemoveRecord("debts", 2))
		requireValid(t, sess.AddRecord("debts"))
		setAnswers(t, sess, "debts[2].name=Cy", "debts[2].owed=30")
		requireValid(t, sess.EndList("debts"))
		checkCitedRows(t, sess, 0, 0)
	})
}

func TestCitedRowsAfterRemovingUneditedRecord(t *testing.T) {
	forEachDebtsSession(t, func(t *testing.T, _ *Store, sess *session.Session) {
		requireValid(t, sess.RemoveRecord("debts", 2))
		requireValid(t, sess.EndList("debts"))
		checkCitedRows(t, sess, 2, 5)
	})
}

func TestTypedListCitesNoRows(t *testing.T) {
	forEachDebtsSession(t, func(t *testing.T, _ *Store, sess *session.Session) {
		setAnswers(t, sess, `debts=[{"name":"Ann","owed":10}]`)
		checkCitedRows(t, sess, 0)
	})
}

func TestRevertedScenarioAnswerKeepsItsRow(t *testing.T) {
	forEachDebtsSession(t, func(t *testing.T, _ *Store, sess *session.Session) {
		scenario := session.NewScenario(sess)
		scenario.Apply(session.Counterfactual{{Path: "debts[1].owed", Value: value.Int(11)}, {Path: "debts[2].owed", Value: value.Int(22)}})
		scenario.RevertAnswer("debts[2].owed")
		checkCitedRows(t, sess, 2, 4, 5)
		scenario.Commit()
		checkCitedRows(t, sess, 0, 4, 5)
	})
}

func TestSavedCaseKeepsCitedRows(t *testing.T) {
	forEachDebtsSession(t, func(t *testing.T, store *Store, sess *session.Session) {
		setAnswers(t, sess, "debts[3].owed=31")
		saveSession(t, store, "mine", sess)
		requireNoError(t, os.Remove("mine.csv"))
		saved, reopened := reopenCase(t, store, "mine")
		checkCitedRows(t, reopened, 2, 4, 0)
		migrated, _, err := saved.MigrateTo(loadDebtsBase(t, debtsBase))
		requireNoError(t, err)
		checkCitedRows(t, migrated, 2, 4, 0)
	})
}

func TestDecodeSourcesRejectsTooManyRows(t *testing.T) {
	stored := map[string]storedSource{"debts": {File: "mine.csv", Rows: []rowRange{{First: 2, Count: 1 << 40}}}}
	if _, ok := decodeSources(stored); ok {
		t.Errorf("decodeSources(%v) succeeded, expected it to fail", stored)
	}
}
