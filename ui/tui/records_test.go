//go:build unix

package tui

import (
	"errors"
	"strings"
	"testing"
	"time"

	"charm.land/cvt"

	"idss/consult/cases"
)

const collateralBase = `goals = ["limit"]
[facts]
amount = { ask = "Which amount?", label = "Amount", type = "number" }
items = { ask = "Which collateral?", label = "Collateral", list_of = "item" }
limit.formula = "amount + sum(items, if it.insured then it.value else 0)"
[frames.item.facts]
value = { ask = "Which value?", label = "Value", type = "number", min = 0 }
insured = { ask = "Is it insured?", label = "Insured", type = "bool" }
`

const (
	moveRight = "\x1b[C"
	// showAnswers goes from the Result view to the Answers view.
	showAnswers = tabKey + tabKey + tabKey + tabKey
)

// openEmptyTable starts a case of collateralBase, and stops at its list.
func openEmptyTable(t *testing.T, saving *Saving) *terminal {
	t.Helper()
	t.Chdir(t.TempDir())
	writeFile(t, "collateral.toml", collateralBase)
	term := openTerminal(t, Options{Session: startSession(t, "collateral.toml"), Saving: saving}, 110, 30)
	term.press("", "Which amount?")
	term.press("1"+enter, "Which collateral?")
	return term
}

// openFinishedTable decides a case with one record, and opens its list from the Answers view.
func openFinishedTable(t *testing.T, saving *Saving) *terminal {
	t.Helper()
	term := openEmptyTable(t, saving)
	term.press("a500"+enter+down+enter+"f", "limit: 501")
	term.press(showAnswers, "[Answers]")
	term.press(down+enter, "Which collateral?", "Add another")
	return term
}

func TestShowingResultSubmitsOpenCell(t *testing.T) {
	term := openFinishedTable(t, nil)
	term.press(up+moveRight+"7x"+ctrlR, "!7x", "✗")
	term.press("\x15777"+ctrlR, "[Answers]", "777")
}

func TestClickingFieldSubmitsOpenCell(t *testing.T) {
	term := openFinishedTable(t, nil)
	term.press(up+moveRight+"7x", "[7x")
	term.click("Amount", "!7x", "✗")
	term.press("\x15777", "[777")
	term.click("Amount", "Which amount?", "778")
}

func TestAbandonedNewRowLeavesSavedCaseDecided(t *testing.T) {
	for name, keys := range map[string]string{
		"cancel and finish":  "a" + esc + "f",
		"cancel and go back": "a" + esc + esc,
		"skip a cell":        "a" + enter + esc + esc,
		"move and go back":   "a" + up + esc,
		"move and finish":    "a" + up + "f",
		"show the result":    "a" + ctrlR,
		"cancel the form":    enter + esc,
		"quit":               "a",
	} {
		t.Run(name, func(t *testing.T) {
			store := cases.NewStore(t.TempDir(), time.Now)
			defer store.Close()
			term := openFinishedTable(t, &Saving{Store: store, Saver: newCaseSaver(t, store)})
			term.press(keys + ctrlC)
			if err := <-term.exitErr; !errors.Is(err, ErrInterrupted) {
				t.Fatalf("exit error = %v, expected ErrInterrupted", err)
			}
			term = openTerminal(t, Options{Library: library, Saving: &Saving{Store: store}}, 110, 30)
			term.press("", "✓ limit: 501")
		})
	}
}

func newCaseSaver(t *testing.T, store *cases.Store) *cases.Saver {
	t.Helper()
	saver, err := store.NewSaver("")
	if err != nil {
		t.Fatal(err)
	}
	return saver
}

func TestCancellingKeepsRowThatHasAnswer(t *testing.T) {
	term := openEmptyTable(t, nil)
	term.press("a", "esc cancel")
	term.press(esc)
	term.waitUntilAbsent("Insured")
	term.press("a500"+enter+esc, "500", "d remove")
}

func TestRemovingRowWithAnswerNeedsConfirmation(t *testing.T) {
	term := openFinishedTable(t, nil)
	term.press(up+"ddd", "Remove row 1 and its answers?", "500")
	term.press("n", "Which collateral?", "500")
	term.press("a"+enter+enter+"d"+"f", "[Answers]") // an empty row needs no confirmation
	term.press(enter, "Add another")
	term.press(up+"d", "Remove row 1")
	term.press("y", "Which collateral?")
	term.waitUntilAbsent("500")
}

func TestHelpLineOmitsShadowedBinding(t *testing.T) {
	term := openEmptyTable(t, nil)
	term.press("a", "esc cancel", "f4 why")
	term.waitUntil("one binding for tab", func(e *cvt.Emulator) bool { return strings.Count(e.String(), "tab don't know") == 1 })
}

func TestLetterAnswersYesOrNoCell(t *testing.T) {
	term := openEmptyTable(t, nil)
	term.press("a500"+enter+"y", "[yes", "d remove")
	term.press("n", "[no")
	term.press("yf", "limit: 501")
}

func TestAddingFirstRowIsNotShownAsChange(t *testing.T) {
	term := openEmptyTable(t, nil)
	term.press("a", "esc cancel")
	term.waitUntilAbsent("changing an answer")
}

func TestChangingAnswerFromResultAnnouncesNoSkippedField(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "fee.toml", `goals = ["fee"]
facts.amount = { ask = "Which amount?", type = "number" }
facts.deposit = { ask = "Which deposit?", type = "number", when = "amount > 100" }
facts.fee.formula = "if amount > 100 then deposit else amount"
`)
	term := openTerminal(t, Options{Session: startSession(t, "fee.toml")}, 80, 24)
	term.press("", "Which amount?")
	term.press("1"+enter, "fee: 1", "Skipped")
	term.press(showAnswers+enter, "Which amount?")
	term.press("42"+enter, "[Answers]", "42")
	term.waitUntilAbsent("Skipped")
}

func TestRecordsTable(t *testing.T) {
	getTime := func() time.Time { return time.Date(2031, 3, 1, 1, 0, 0, 0, time.FixedZone("CST", 8*3600)) }
	term := openTerminal(t, Options{Session: startSession(t, "testdata/works"), Now: getTime}, 80, 70)
	term.press("5+2", "= 7%")
	term.press(enter+"yyesterday", "= 2031-02-28")
	term.press(enter+" 3\roa\r1, 2, 4\r", "Which devices?")
	term.press("adrain\r", "○ pump  ○ relay")
	term.press("valve\r", "!valve")
	term.press("\x15re\r", "[relay")
	term.press("c", "2 [drain")
	term.press(enter+"fan\r", "2  fan   [relay")
	term.press(enter+up, "● pump")
	term.press(enter+enter, "Which parts?")
	term.press(enter+"4*10\r"+down+enter, "2  fan    pump")
	term.click("drain", "1 [drain")
	term.press("dy", "1 [fan")
	term.press(moveRight, "[pump")
	term.press("f", "total: 56")
}
