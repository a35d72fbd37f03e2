//go:build unix

package tui

import (
	"slices"
	"strings"
	"testing"
	"time"

	"idss/consult/cases"
	"idss/kb/value"
)

const shiftBase = `goals = ["shift"]
metadata = ["who"]
[facts]
who = { ask = "Who is it?", type = "text" }
nights = { ask = "How many nights?", type = "integer" }
shift = { choices = { allow = { en = "allow", severity = "success" }, deny = { en = "deny", severity = "danger" } }, formula = "if nights > 4 then deny else allow" }
`

func saveShift(t *testing.T, store *cases.Store, who, nights string) {
	t.Helper()
	sess := startSession(t, "shift.toml")
	for path, text := range map[string]string{"who": who, "nights": nights} {
		if err := sess.SetFromFlag(path, text); err != nil {
			t.Fatal(err)
		}
	}
	saver, _ := store.NewSaver("")
	saver.Observe(sess)
	if err := saver.Flush(); err != nil {
		t.Fatal(err)
	}
}

func TestSortFilterCompareDuplicateAndDeleteCases(t *testing.T) {
	t.Chdir(t.TempDir())
	store := cases.NewStore(t.TempDir(), time.Now)
	defer store.Close()
	writeFile(t, "shift.toml", shiftBase)
	saveShift(t, store, "Ada", "3")
	writeFile(t, "shift.toml", strings.Replace(shiftBase, "> 4", "> 5", 1))
	saveShift(t, store, "Bo", "6")
	term := openTerminal(t, Options{Library: library, Saving: &Saving{Store: store}}, 80, 24)
	term.press("", "Recent cases", "↺ Bo  ✗ shift: deny", "▸ Bundled examples")
	term.press("c", "Date ▼", "›   Bo", "nights  6")
	term.click("Name", "Name ▲", "›   Ada", "nights  3")
	term.press("r", "Name ▼", "›   Bo")
	term.press("c", "Mark two cases")
	term.press(" "+down+" ", "2 of 2 marked")
	term.press("c", "Differences (4)", "≠ nights", "≠ Base version", "✓ shift: allow")
	term.press(esc+"/bo"+tabKey, "Total: 1")
	term.press("D", "saved as Bo-2", "[Result]")
	term.press("H", "Total: 2")
	term.press("gd", "Delete Bo-2?")
	term.press("y", "Deleted Bo-2.", "Total: 1")
}

func TestRankEntries(t *testing.T) {
	expected := []homeEntry{
		{name: "art"},
		{name: "artery"},
		{name: "modern-art"},
		{name: "gallery", title: value.LocalizedText{"Buying art"}},
		{name: "plot", title: value.LocalizedText{"Charts"}},
		{name: "engine", description: value.LocalizedText{"The art of repair"}},
	}
	entries := append(slices.Clone(expected), homeEntry{name: "other"})
	slices.Reverse(entries)
	actual := rankEntries(entries, new(newTextField("Art")))
	if !slices.EqualFunc(actual, expected, func(a, b homeEntry) bool { return a.name == b.name }) {
		t.Errorf("rankEntries(Art) = %v, expected %v", actual, expected)
	}
}

func TestSanitizeFileStem(t *testing.T) {
	for stem, expected := range map[string]string{"../A/B Ltd": "_._A_B Ltd", "-rf": "_rf", "a" + strings.Repeat("长", 90): "a" + strings.Repeat("长", 59)} {
		if actual := sanitizeFileStem(stem); actual != expected {
			t.Errorf("sanitizeFileStem(%q) = %q, expected %q", stem, actual, expected)
		}
	}
}
