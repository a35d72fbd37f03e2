//go:build unix

package tui

import (
	"os"
	"strings"
	"testing"
	"time"

	"idss/consult/cases"
)

const feesBase = `goals = ["fee"]
facts.age = { ask = "How old?", type = "integer" }
facts.town = { ask = "Which town?", type = "text" }
facts.fee = { formula = "age + length(town)" }
`

func assertFileContains(t *testing.T, name, expected string) {
	t.Helper()
	if text, err := os.ReadFile(name); !strings.Contains(string(text), expected) {
		t.Errorf("ReadFile(%q) = %q, %v, expected it to contain %q", name, text, err, expected)
	}
}

func TestReloadOnFileChange(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "fees.toml", feesBase)
	term := openTerminal(t, Options{Session: startSession(t, "fees.toml")}, 80, 24)
	term.press("", "How old?")
	term.press("30\rYo", "› Yo")
	writeFile(t, "fees.toml", strings.Replace(feesBase, "Which town?", "Where from?", 1))
	term.press("", "Where from?", "Reloaded fees.toml")
	term.press("rk\r", "fee: 34")
	writeFile(t, "fees.toml", strings.Replace(feesBase, "age +", "aeg +", 1))
	term.press("", "fees.toml:4:", "last valid version", "fee: 34")
	term.press("\x1bOQ", "Errors in the last save", "^^^")
	term.press(esc, "fee: 34")
	writeFile(t, "fees.toml", strings.NewReplacer("age +", "2 * age +", `"integer"`, `"integer", max = 20`).Replace(feesBase))
	term.press("", "How old?", "no longer valid: age")
	term.press("10\r", "fee: 24")
}

func TestAddRuleFromResult(t *testing.T) {
	t.Chdir(t.TempDir())
	store := cases.NewStore(t.TempDir(), time.Now)
	t.Cleanup(func() { _ = store.Close() })
	saver, _ := store.NewSaver("mine")
	term := openTerminal(t, Options{Library: library, Session: startSession(t, "plant"), Saving: &Saving{Store: store, Saver: saver}}, 80, 60)
	term.press("", "wilting?")
	term.press("yn2\r", "Heat or cramped roots")
	term.press("r", "[ ] not The leaves have yellow spots")
	term.press(" moist \r", "What follows?")
	term.press("waterlogged\r", "if The plant is wilting and Soil = Moist then")
	term.press(tabKey+"Roots rot unseen.\r", "Where does the rule go?", `It is overridden by "stress"`)
	term.press(strings.Repeat(up, 5), `› After "root_rot"`)
	term.press(enter, "This case", "moist_soil: would fail")
	term.press("w", "The rule is written: plant.toml", "Diagnosis: Waterlogged roots")
	assertFileContains(t, "plant.toml", "because = \"Roots rot unseen.\"\n\n[rules.stress]")

	term.press("r如果 枯萎 则 诊断 是 日灼\r", "Where does the rule go?")
	term.press(strings.Repeat(up, 9)+enter, "taught_diagnosis_2")
	text, _ := os.ReadFile("plant.toml")
	writeFile(t, "plant.toml", "# Mine\n"+string(text))
	term.press("w", "has changed meanwhile")
	if err := saver.Flush(); err != nil {
		t.Fatal(err)
	}
	term.press(enter, "Where does the rule go?")
	term.press(strings.Repeat(up, 9)+enter, "taught_diagnosis_2", "Saved cases that change: 1 of 1") // it has moved to the copy
	term.press("w", "Diagnosis: Sun scorch")
	assertFileContains(t, "plant.toml", "# Mine\n")
}

func TestBrowseAndEdit(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "editor", "#!/bin/sh\necho \"$1\" > line\nprintf '[facts.spare]\\ntype = \"bool\"\\n' >> \"$2\"\n")
	t.Setenv("VISUAL", "./editor")
	term := openTerminal(t, Options{Library: library}, 80, 24)
	term.press("", "b browse")
	term.press("/houseplant\x0f", "[Facts 9]", "Findings 0")
	term.press("/remedies\r", "[tables.remedies]", "Used by")
	term.press(enter, "[facts.diagnosis]")
	term.press("e", "Copy it to plant.toml")
	term.press(enter, "Reloaded plant.toml", "[facts.diagnosis]")
	term.press(esc+esc+esc, "[Facts 10]", "Findings 1")
	term.press("h", "[Methods", "backprop")
	term.press("h", "unused", "spare")
	assertFileContains(t, "line", "+")
}
