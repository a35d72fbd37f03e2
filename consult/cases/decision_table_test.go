package cases

import (
	"errors"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestReopensTheLayoutOfADecisionTable(t *testing.T) {
	for name, test := range map[string]struct{ from, content string }{
		"grid below its axis": {`"rates.xlsx"`, ""},
		"caption":             {`"rates.csv"`, "Bonus (%)\n,hours,\nteam,< 5,>= 5\nred,1,3\n"},
		"omitted column":      {`{ file = "rates.csv", columns = { Owner = "", Rate = "bonus" } }`, "Owner;team;hours;Rate (%)\nPRIVATE-1;red;> 7,5;3\n"},
	} {
		t.Run(name, func(t *testing.T) {
			store := setUpStore(t)
			writeGridWorkbook(t, "rates.xlsx")
			writeTextFile(t, "rates.csv", test.content)
			writeTextFile(t, "bonus.toml", `goals = ["bonus"]
facts.team = { ask = "Which team?", type = "text" }
facts.hours = { ask = "How many hours?", type = "number" }
facts.bonus = { type = "number", unit = "%" }
tables.rates = { then = ["bonus"], from = `+test.from+` }`)
			checkPrivateSave(t, store, startSession(t, "bonus.toml", "team=red", "hours=8"), "bonus: 3%")
		})
	}
}

// writeGridWorkbook writes a two-way grid with merged cells, and a private second sheet.
func writeGridWorkbook(t *testing.T, path string) {
	t.Helper()
	book := excelize.NewFile()
	defer book.Close()
	_, err := book.NewSheet("Staff")
	requireNoError(t, errors.Join(err,
		book.SetCellStr("Staff", "A1", "PRIVATE-1"),
		book.SetSheetRow("Sheet1", "A1", &[]any{nil, "hours"}),
		book.SetSheetRow("Sheet1", "A2", &[]any{"team", 4, 8}),
		book.SetSheetRow("Sheet1", "A3", &[]any{"blue", 0.01, 0.03}),
		book.SetSheetRow("Sheet1", "A4", &[]any{"red", 0.02}),
		book.MergeCell("Sheet1", "B1", "C1"),
		book.MergeCell("Sheet1", "C3", "C4"),
		book.SaveAs(path),
	))
}
