package cases

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"idss/consult/i18n"
	"idss/consult/session"
)

const wageBase = `goals = ["wage", "tax"]
[facts]
days = { ask = "Days?", type = "number" }
rate = { ask = "Rate?", type = "number" }
wage.formula = "days * rate"
tax = { formula = "wage / 3", places = 2 }
`

// A wageSession is a saved consultation of wageBase whose file the test edits.
type wageSession struct {
	t        *testing.T
	store    *Store
	saver    *Saver
	sess     *session.Session
	reloader Reloader
}

func startWageSession(t *testing.T) *wageSession {
	s := &wageSession{t: t, store: setUpStore(t)}
	requireNoError(t, os.WriteFile("wage.toml", []byte(wageBase), 0o600))
	s.sess = startSession(t, "wage.toml", "days=5", "rate=20")
	s.saver = saveSession(t, s.store, "ada", s.sess)
	return s
}

// reloadBase reloads wageBase with some pairs of old and new text replaced.
func (s *wageSession) reloadBase(replacements ...string) {
	requireNoError(s.t, os.WriteFile("wage.toml", []byte(strings.NewReplacer(replacements...).Replace(wageBase)), 0o600))
	program, err := library.Open("wage.toml")
	requireNoError(s.t, err)
	reloaded, dropped := s.reloader.Reload(s.sess, program)
	s.sess = reloaded
	s.saver.ObserveReload(reloaded, dropped)
	s.setAnswers()
}

func (s *wageSession) setAnswers(answers ...string) {
	setAnswers(s.t, s.sess, answers...)
	s.saver.Observe(s.sess)
	requireNoError(s.t, s.saver.Flush())
}

func (s *wageSession) checkListing(expected ...string) {
	s.t.Helper()
	summaries, err := s.store.List(Filter{})
	requireNoError(s.t, err)
	var actual []string
	for _, summary := range summaries {
		actual = append(actual, summary.Name+" "+summary.FormatOutcome(i18n.Printer{}))
	}
	if !slices.Equal(actual, expected) {
		s.t.Errorf("List() = %q, expected %q", actual, expected)
	}
}

func checkDiscrepancy(t *testing.T, discrepancy *Discrepancy, expected ...string) {
	t.Helper()
	var actual []string
	if discrepancy != nil {
		actual = discrepancy.FormatLines(i18n.Printer{})
	}
	if !slices.Equal(actual, expected) {
		t.Errorf("FormatLines() = %q, expected %q", actual, expected)
	}
}

func TestAReloadIsSavedOnlyWithTheNextEdit(t *testing.T) {
	s := startWageSession(t)
	s.reloadBase("days * rate", "days * rate * 3")
	s.checkListing("ada wage: 100")
	checkDiscrepancy(t, s.saver.GetDiscrepancy(), "Saved result: wage: 100 · tax: 33.33", "Recomputed result: wage: 300 · tax: 100.00")
	s.setAnswers("days=6")
	s.checkListing("ada wage: 360")
	checkDiscrepancy(t, s.saver.GetDiscrepancy())
}

func TestUndoingARenameRestoresTheAnswer(t *testing.T) {
	s := startWageSession(t)
	s.reloadBase("rate", "fee")
	s.checkListing("ada wage: 100")
	s.reloadBase()
	checkDiscrepancy(t, s.saver.GetDiscrepancy())
	s.setAnswers("days=6")
	s.checkListing("ada wage: 120")
}

func TestAnEditAfterADroppedAnswerGoesToANewCase(t *testing.T) {
	s := startWageSession(t)
	s.reloadBase("rate", "fee")
	s.setAnswers("days=6")
	s.checkListing("ada-2 unfinished", "ada wage: 100")
	s.reloadBase()
	s.setAnswers("days=7")
	s.checkListing("ada-2 wage: 140", "ada wage: 100")
}

func TestResumingWithAnotherGoalKeepsTheSavedGoals(t *testing.T) {
	s := startWageSession(t)
	saved, reopened := reopenCase(t, s.store, "ada")
	s.sess, s.saver = reopened, saved.NewSaver(reopened)
	requireValid(t, s.sess.SetGoals([]string{"days"}))
	if s.saver.Observe(s.sess) {
		t.Error("Observe() after SetGoals = true, expected false")
	}
	s.setAnswers("days=6")
	s.checkListing("ada wage: 120")
}

func TestTheListingMarksAnOverride(t *testing.T) {
	s := startWageSession(t)
	requireValid(t, s.sess.SetOverride("wage", "7"))
	s.setAnswers()
	s.checkListing("ada wage: 7 (overridden)")
	saved, reopened := reopenCase(t, s.store, "ada")
	checkDiscrepancy(t, saved.FindDiscrepancy(reopened))
}

func TestADifferenceThatRoundingHidesIsShown(t *testing.T) {
	s := startWageSession(t)
	saved, _ := reopenCase(t, s.store, "ada")
	saved.doc.Conclusion.Goals[1].Value = json.RawMessage("33.331")
	w := caseWriter{storedState: *saved.stored, contents: saved.contents}
	w.encodedDocument = encodeJSON(saved.doc)
	requireNoError(t, s.store.withTransaction(accessWrite, w.writeDocument))
	saved, reopened := reopenCase(t, s.store, "ada")
	recomputedTax := string(computeConclusion(reopened).Goals[1].Value)
	checkDiscrepancy(t, saved.FindDiscrepancy(reopened), "Saved result: wage: 100 · tax = 33.331", "Recomputed result: wage: 100 · tax = "+recomputedTax)
}
