//go:build unix

package tui

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"charm.land/cvt"
	"charm.land/lipgloss/v2"
	"github.com/xuri/excelize/v2"

	"idss/consult/cases"
	"idss/consult/mapping"
)

const mappingBase = `goals = ["total"]
[frames.loan.facts]
name = { label = "Borrower", ask = "Who?", type = "text" }
owed = { label = { en = "Amount owed", zh = "余额" }, type = "number", unit = "元" }
staff = { type = "number", default = 0 }
[facts]
loans = { ask = "Which loans?", list_of = "loan" }
total.formula = "sum(loans, it.owed + it.staff)"`

// enterMappingDirectory changes to a temporary directory with mappingBase and files.
func enterMappingDirectory(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	files["base.toml"] = mappingBase
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// openPicker starts a consultation of mappingBase that saves to ./home, and opens its file picker.
func openPicker(t *testing.T) *terminal {
	store := cases.NewStore("home", time.Now)
	t.Cleanup(func() { store.Close() })
	options := Options{Session: startSession(t, "base.toml"), Saving: &Saving{Store: store}, MappingStore: mapping.NewStore("home")}
	term := openTerminal(t, options, 80, 24)
	term.press("", "Which loans?")
	term.press(down+down+enter, "Type or paste a path")
	return term
}

func TestMappingIsCorrectedAndRemembered(t *testing.T) {
	enterMappingDirectory(t, map[string]string{
		"january.csv":  "Kunde;Betrag;Notiz\nAcme;1.200;\x1b[2Jold\n华东;3.400;new\n",
		"february.csv": "Kunde;Betrag;Notiz\nAcme;2.000;\n",
	})
	term := openPicker(t)
	term.press("january.csv"+enter, "Columns of january.csv", "› A  Kunde    Acme · 华东", "1.200 · 3.400", "[2Jold", "Amount owed (required)")
	term.press(enter, `What does column A, "Kunde", hold?`)
	term.press(enter, "→ Borrower", "› B  Betrag", `Choose the column that holds "Amount owed"`)
	term.press(enter+"owed"+enter, `Row 2: "1.200" has two readings`, "› Decimal mark")
	term.press(enter, "1.200 → 1.2\n", "1.200 → 1200")
	term.press(down+enter, "comma", "2 rows can be read")
	term.press("c", "Read 2 rows from january.csv")
	term.press(enter, "total: 4600")

	term = openPicker(t)
	term.press("february.csv"+enter, "The mapping remembered for these headers was applied.", "2,000 元")
	term.press("m", "remembered mapping applied")
	term.press("Gkk"+enter+"point"+enter, "2.000 → 2\n")
	term.press(esc, "Read 1 row from february.csv")
	term.press(enter, "total: 2\n")
}

func TestEscapeKeepsTheMapping(t *testing.T) {
	enterMappingDirectory(t, map[string]string{"a.csv": "who,sum\nAcme,5\n"})
	term := openPicker(t)
	term.press("a.csv"+enter+enter+enter, "→ Borrower")
	term.press(enter+"zz", "Nothing matches")
	term.press(esc, "› Amount owed")
	term.press(esc, "Sample cells")
	term.press(esc, "Type or paste a path")
	term.press(enter, "→ Borrower", "› B  sum")
	term.press(enter+enter+"c", "Read 1 row from a.csv")
	term.press(esc, "→ Amount owed", "1 row can be read")
	if _, err := os.Stat(filepath.Join("home", "mappings.toml")); !os.IsNotExist(err) {
		t.Errorf("os.Stat(mappings.toml) = %v before the file is accepted, expected that it does not exist", err)
	}
}

func TestInvalidCellCanBeRemapped(t *testing.T) {
	enterMappingDirectory(t, map[string]string{"a.csv": "name,owed,sum\nAcme,yes,5\n"})
	term := openPicker(t)
	term.press("a.csv"+enter, `a.csv, row 2, column "owed"`, "ctrl+t columns")
	term.press("\x14", "› B  owed", `Row 2: "yes" is not a number`)
	term.press(down+enter+"owed"+enter+"c", "Read 1 row from a.csv", "5 元")
}

func TestMappingScrollsToTheProblem(t *testing.T) {
	var headers []string
	for i := range 40 {
		headers = append(headers, fmt.Sprint("备注", i))
	}
	enterMappingDirectory(t, map[string]string{"a.csv": "name,owed," + strings.Join(headers, ",") + ",owed\n华东,1" + strings.Repeat(",文字", 40) + ",2\n"})
	term := openPicker(t)
	term.press("a.csv"+enter, "› AQ  owed", `Columns B and AQ both hold "Amount owed"`, "↑↓ 43/43")
	term.press("g"+ctrlL, "a.csv 的各列", "› A   name")
	term.waitUntil("the fields in one terminal column", func(e *cvt.Emulator) bool {
		lines := strings.Split(e.String(), "\n")
		return measureOffset(lines[4], "Borrower") == measureOffset(lines[5], "余额") && measureOffset(lines[5], "余额") == measureOffset(lines[6], "不使用")
	})
}

func TestMappingSettlesSheetAndUnit(t *testing.T) {
	enterMappingDirectory(t, map[string]string{})
	book := excelize.NewFile()
	for i, sheet := range []string{"Sheet1", "Current"} {
		_, _ = book.NewSheet(sheet)
		for row, cells := range [][]any{{"单位：万"}, {"name", "owed", "staff"}, {"Acme", 3 + i, 12}, {"Bolt", 1, 8}} {
			if err := book.SetSheetRow(sheet, fmt.Sprint("A", row+1), &cells); err != nil {
				t.Fatal(err)
			}
		}
	}
	if err := book.SaveAs("book.xlsx"); err != nil {
		t.Fatal(err)
	}
	term := openPicker(t)
	term.press("book.xlsx"+enter, "Which sheet or table", "Current   Acme · 4 · 12")
	term.press(down+enter, "› C  staff", `The unit "万" above the header`)
	term.press("u", "12 → 120,000", "as written   12 → 12")
	term.press(down+enter, "staff (as written)")
	term.press("c", "Read 2 rows from book.xlsx", `"Current"`)
	term.press(enter, "total: 50,020")

	term = openPicker(t)
	term.press("book.xlsx"+enter, "› Current (last time)")
	term.press(enter, "The mapping remembered", `"Current"`)
}

// measureOffset returns the width of line before text, or a distinct negative number if it has none.
func measureOffset(line, text string) int {
	prefix, _, isFound := strings.Cut(line, text)
	if !isFound {
		return -len(text)
	}
	return lipgloss.Width(prefix)
}

func TestColumnMapsToANestedField(t *testing.T) {
	enterMappingDirectory(t, map[string]string{"a.csv": "name,years\nAcme,7\n"})
	base := `goals = ["total"]
frames.firm.facts = { age = { type = "number" } }
frames.loan.facts = { name = { ask = "Who?", type = "text" }, firm = { type = "firm" } }
facts = { loans = { ask = "Which loans?", list_of = "loan" }, total.formula = "sum(loans, it.firm.age)" }`
	if err := os.WriteFile("base.toml", []byte(base), 0o600); err != nil {
		t.Fatal(err)
	}
	term := openPicker(t)
	term.press("a.csv"+enter, "› B  years", "firm › age (required)")
	term.press(enter+enter+"c", "Acme │   7")
	term.press(enter, "total: 7")
}
