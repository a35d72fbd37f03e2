package cases

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"idss/consult/i18n"
)

// migrateAcrossUnits saves a case of the format string base with the unit oldText, migrates it
// to the unit newText, and returns the formatted comparison.
func migrateAcrossUnits(t *testing.T, base, oldText, newText string, answers ...string) string {
	t.Helper()
	s := setUpStore(t)
	requireNoError(t, os.WriteFile("u.toml", fmt.Appendf(nil, base, oldText), 0o600))
	saveSession(t, s, "x", startSession(t, "u.toml", answers...))
	requireNoError(t, os.WriteFile("u.toml", fmt.Appendf(nil, base, newText), 0o600))
	saved, before := reopenCase(t, s, "x")
	current, err := saved.LoadCurrentBase(library)
	requireNoError(t, err)
	after, dropped, err := saved.MigrateTo(current.Program)
	requireNoError(t, err)
	return strings.Join(Comparison{before, after, dropped}.FormatLines(i18n.Printer{}), "\n")
}

func TestMigrateConvertsUnits(t *testing.T) {
	const base = `goals = ["total"]
frames.line.facts.n = { type = "number", unit = %[1]s }
[facts]
one = { type = "integer", unit = %[1]s }
some = { list_of = "number", unit = %[1]s }
lines = { list_of = "line" }
total.formula = "one + sum(some) + sum(lines, it.n)"`
	for _, c := range [][3]string{
		{`"months"`, `"years"`, "total: 120 → 10"},
		{`"years"`, `"months"`, "total: 120 → 1440"},
		{`"万元"`, `"元"`, "total: 120 → 1,200,000"},
		{`"USD million"`, `"USD"`, "total: 120 → 120,000,000"},
		{`"元"`, `"万元"`, `one = 36 元: "0.0036" is not a whole number`},
		{`"USD"`, `"EUR"`, "one = 36 USD: the unit has changed"},
		{`"days"`, `"months"`, "lines[1].n = 48 days: the unit has changed"},
		{`"%"`, `"points"`, "one = 3600%: the unit has changed"},
		{`"MW"`, `"mW"`, "the unit has changed"},
		{`"点"`, `{ en = "points", zh = "点" }`, "the same result"},
		{`"month"`, `"months"`, "the same result"},
		{`""`, `"months"`, "the same result"},
	} {
		t.Run(c[0]+c[1], func(t *testing.T) {
			answers := []string{"one=36", "some=12; 24", `lines=[{"n": 48}]`}
			if c[0] == `"%"` {
				answers = []string{"one=3600%"}
			}
			if actual := migrateAcrossUnits(t, base, c[0], c[1], answers...); !strings.Contains(actual, c[2]) {
				t.Errorf("migrateAcrossUnits(%s, %s) =\n%s\nexpected it to contain %q", c[0], c[1], actual, c[2])
			}
		})
	}
}

func TestMigrateDropsFileWithChangedUnit(t *testing.T) {
	const base = `goals = ["total"]
frames.debt.facts.owed = { type = "number", unit = %s }
facts.book = { list_of = "debt", ask = "Which debts?", from = "book.csv" }
facts.total.formula = "sum(book, it.owed)"`
	actual := migrateAcrossUnits(t, base, `"万元"`, `"元"`, "book=@mine.csv")
	if !strings.Contains(actual, "mine.csv: the unit has changed") || !strings.Contains(actual, "It also needs: book") {
		t.Errorf("migrateAcrossUnits() = %q, expected mine.csv to be dropped and book to be missing", actual)
	}
}

func TestAGoalInAnotherUnitDiffers(t *testing.T) {
	const base = "goals = ['fee']\nfacts.n.type = 'number'\nfacts.fee = { formula = 'n', unit = %s }"
	if actual := migrateAcrossUnits(t, base, `"USD"`, `"EUR"`, "n=5"); !strings.Contains(actual, "5 USD → 5 EUR") {
		t.Errorf("migrateAcrossUnits() = %q, expected it to contain %q", actual, "5 USD → 5 EUR")
	}
}

func TestLoadCurrentBaseReportsMissingFile(t *testing.T) {
	s := setUpStore(t)
	saveSession(t, s, "x", startSession(t, "shop.toml", "who=Ash"))
	requireNoError(t, os.Remove("shop.toml"))
	saved, _ := reopenCase(t, s, "x")
	if _, err := saved.LoadCurrentBase(library); !errors.Is(err, ErrBaseNotFound) {
		t.Errorf("LoadCurrentBase() = %v, expected ErrBaseNotFound", err)
	}
}
