//go:build unix

package tui

import (
	"slices"
	"testing"
)

func TestEscapeClosesWhyBeforeGoingBack(t *testing.T) {
	term := openLoan(t, 80, 24)
	term.press("61\r"+ctrlW, "economic strength?", "esc close why")
	term.press(esc, "economic strength?", "esc back")
	term.press(esc, "management?", "› 61")
}

func TestEscapeClosesFilterAndTypedEntry(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "keys.toml", `goals = ["letter", "likely"]
facts.letter = { ask = "Which letter?", choices = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j"] }
facts.likely = { ask = "Is it likely?", type = "bool", prior = 0.5 }
`)
	term := openTerminal(t, Options{Session: startSession(t, "keys.toml")}, 80, 24)
	term.press("", "Which letter?")
	term.press("j", "esc clear the filter")
	term.press(esc, "esc back")
	term.press(enter, "Is it likely?", "1  Yes")
	term.press("="+esc+"y", "[Result]", "letter: j")
}

func TestDontKnowNeedsConfirmationToReplaceAnswer(t *testing.T) {
	const confirmation = "Replace your answer"
	term := openLoan(t, 80, 24)
	term.press("61"+tabKey, confirmation)
	term.press("n", "› 61")
	term.press(enter, "economic strength?")
	term.press(esc+tabKey+tabKey+tabKey, confirmation)
	term.press(esc, "› 61")
	term.press(tabKey+"y", "economic strength?")
	term.press(ctrlR+tabKey+tabKey+tabKey+tabKey, "[Answers]", "Management   don't know")
}

func TestPastedLinesDoNotJoinIntoOneNumber(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "paste.toml", `goals = ["total"]
facts.first = { ask = "First amount?", type = "number" }
facts.rest = { ask = "Other amounts?", list_of = "number" }
facts.total = { formula = "first + sum(rest)" }
`)
	for _, separator := range []string{"\n", "\r", "\r\n", "\t", "\u2028"} {
		term := openTerminal(t, Options{Session: startSession(t, "paste.toml")}, 80, 24)
		term.press("", "First amount?")
		term.press(bracketPaste("120"+separator+"300")+enter, "› 120; 300", "✗")
		term.press("\x15"+bracketPaste("5"+separator)+enter, "Other amounts?")
		term.press(bracketPaste("120"+separator+"300"+separator)+enter, "total: 425")
	}
}

func TestHomeMarksShadowingBase(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "plant.toml", feesBase)
	term := openTerminal(t, Options{Library: library}, 80, 24)
	term.press("", "b browse")
	term.press("/plant", "replaces bundled")
}

func TestBuildEditorArgs(t *testing.T) {
	for editor, expected := range map[string][]string{
		`vim -n`:                               {"+7", "a.toml"},
		`"/My Tools/code" --wait`:              {"--goto", "a.toml:7"},
		`/My\ Tools/subl -w`:                   {"a.toml:7"},
		`C:\Windows\Notepad.EXE`:               {"a.toml"},
		`"C:\Program Files\notepad++.exe" -ro`: {"-n7", "a.toml"},
	} {
		if actual := buildEditorArgs(parseProgramPath(editor), "a.toml", 7); !slices.Equal(actual, expected) {
			t.Errorf("buildEditorArgs for %s = %q, expected %q", editor, actual, expected)
		}
	}
}
