//go:build unix

package tui

import (
	"errors"
	"testing"

	"charm.land/cvt"
)

func TestLoanFromHomeToResult(t *testing.T) {
	term := openTerminal(t, Options{Library: library}, 80, 24)
	term.press("", "Working systems")
	term.press("/fixed-asset" + enter)
	term.skipLoanMetadata()
	term.press("", "How good is the firm's management?", "0 to 100")
	term.press("850"+enter, "out of range")
	term.press("\x7f"+enter+"78\r82\r80\r88\r", "0.5 · suggested")
	term.press(enter, "The firm's grade is AA.", "The firm ✓")
	term.press("500", "› 500 yuan")
	term.press("万", "5,000,000 yuan")
	term.waitUntil("the cursor after 万", func(e *cvt.Emulator) bool { return e.CursorPosition().X == 24 })
	term.press(f4, "Amount goes into")
	term.press(esc+esc+esc, "prospects?", "changing an answer")
	term.press(enter+"500万\r24\r\r\r2\r", "Add one")
	term.press(down+enter, "Advice: Lend", "0.21", "limit 0.6")
	term.press(tabKey, "▾ Advice is Lend")
	term.press("j\r?", "Keys")
	term.press(esc, "▾ Not \"Refuse\"")
	term.press(tabKey+tabKey+tabKey+down+down+enter, "management?")
	term.press("0"+enter, "[Answers]", "0.9, by default")
	term.press(ctrlL, "经营者素质")
	term.press("q")
	if err := <-term.exitErr; err != nil {
		t.Error(err)
	}
}

func TestEveryKindOfQuestion(t *testing.T) {
	term := openTerminal(t, Options{Session: startSession(t, "testdata/works")}, 80, 70)
	term.press("", "5% · suggested")
	term.press("7", "= 7%")
	term.press(enter+"y2026-03-01\r", "Which extras?")
	term.press(" 3", "[✓] paint", "[✓] roof")
	term.press(enter+"oa\r1, 2, 4\r", "Which devices?")
	term.press(enter+"Spare\r2\r"+enter+"Main\r\r", "Which parts?")
	term.press(enter+"40\r"+down+enter, "1  Spare  relay", "2  Main   pump")
	term.press(up+up+enter+"Old\r\r", "Old   relay")
	term.press(up+up+"dy", "Add another")
	term.press(down+enter, "total: 56", "Loads", "Trend", "Spread", "Listing", "Map")
}

func TestBoardUsesTextControl(t *testing.T) {
	term := openTerminal(t, Options{Session: startSession(t, "tic-tac-toe")}, 80, 24)
	term.press("", "·, X or O")
	term.press("x,x,empty,o,o,empty,empty,empty,empty", "= X, X, ·, O, O")
	term.press(enter, "[Result]", "X wins")
}

func TestPasteNeitherSubmitsNorQuits(t *testing.T) {
	term := openLoan(t, 80, 24)
	term.press(bracketPaste("750\nq"), "› 750; q", "management?")
	term.press(ctrlC)
	if err := <-term.exitErr; !errors.Is(err, ErrInterrupted) {
		t.Errorf("run() = %v, expected %v", err, ErrInterrupted)
	}
}

func TestEarlyStopShowsPossibleValues(t *testing.T) {
	term := openLoan(t, 120, 40)
	term.press("", "So far")
	term.press(tabKey+ctrlR, "Advice is undecided", "Still possible: Lend, Refer or Refuse")
	term.press("c", "economic strength?")
}

func TestHomeOpensLocalBases(t *testing.T) {
	t.Chdir("testdata")
	term := openTerminal(t, Options{Library: library}, 80, 24)
	term.press("", "idss")
	term.press("/broken"+enter, "broken.toml:5:", "missing")
	term.press(esc+esc+"/settled"+enter, "x: 42")
}
