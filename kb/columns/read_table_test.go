package columns_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"idss/kb"
	"idss/kb/columns"
	"idss/kb/data"
	"idss/kb/randbase"
	"idss/kb/value"
)

const ledgerBase = `
goals = ["total"]
facts.lines = { ask = "Which lines?", list_of = "line" }
facts.total.formula = "sum(lines, it.amount)"

[frames.line.facts]
name.type = "text"
amount = { type = "number", label = "金额", unit = "元" }
due.type = "date"
staff.type = "integer"
weight.type = "number"
worked = { type = "number", unit = "hours" }
rate = { type = "number", unit = "%" }
`

// readLedger returns the cells of the columns that are read from the file at path, except names, as
// "cell cell|cell cell". It returns the error's text instead if there is one.
func readLedger(t *testing.T, path string, options kb.FileOptions) string {
	t.Helper()
	fact := randbase.MustLoad(t, ledgerBase).Root.LookupFact("lines")
	table, err := data.Open(t.Context(), data.NewFileSource(path), data.Options{IsKnown: columns.NewFactFinder(fact).IsKnownHeader, FileOptions: options})
	if err != nil {
		return err.Error()
	}
	defer table.Close()
	result, err := columns.ReadTable(table, fact, func(*kb.Fact) bool { return false })
	if err == nil {
		err = result.AmbiguityErr
	}
	if err != nil {
		return err.Error()
	}
	var records []string
	for _, record := range result.Value.Items() {
		var cells []string
		for _, column := range result.Columns {
			switch answer := column.GetAnswer(record.Items()); {
			case column.Fact.Name == "name":
			case answer.IsConcrete():
				cells = append(cells, column.Fact.Type.Format(answer))
			default:
				cells = append(cells, "?")
			}
		}
		records = append(records, strings.Join(cells, " "))
	}
	return strings.Join(records, "|")
}

// A ledgerTest expects the records of a file, or, after "error: ", a part of its error.
type ledgerTest struct {
	content, expected string
	options           kb.FileOptions
}

func (test ledgerTest) check(t *testing.T, path string) {
	t.Helper()
	actual := readLedger(t, path, test.options)
	message, expectsError := strings.CutPrefix(test.expected, "error: ")
	if expectsError && !strings.Contains(actual, message) || !expectsError && actual != test.expected {
		t.Errorf("readLedger(%.200q, %+v) = %.300s, expected %.300s", test.content, test.options, actual, test.expected)
	}
}

func runTextTests(t *testing.T, tests []ledgerTest) {
	t.Helper()
	for _, test := range tests {
		path := filepath.Join(t.TempDir(), "ledger.txt")
		if err := os.WriteFile(path, []byte(test.content), 0o600); err != nil {
			t.Fatal(err)
		}
		test.check(t, path)
	}
}

// mapColumns returns options with a mapping for each HEADER=FACT.
func mapColumns(assignments ...string) (options kb.FileOptions) {
	for _, assignment := range assignments {
		header, fact, _ := strings.Cut(assignment, "=")
		options.Columns = append(options.Columns, kb.ColumnMapping{Header: header, Fact: fact})
	}
	return options
}

func TestNotationOfColumns(t *testing.T) {
	manyRows := strings.Repeat("a;4.300\n", 40_000)
	runTextTests(t, []ledgerTest{
		{content: "amount\tweight\n4.300\t4.300\n7,5\t7.5\n", expected: "4300 4.3|7.5 7.5"},
		{content: "name;amount\na;4,300\nb;12\n", expected: `error: :2: column "amount": "4,300" may have a decimal mark`},
		{content: "name;amount\na;4,300\n", options: kb.FileOptions{DecimalMark: value.DecimalPoint}, expected: "4300"},
		{content: "name;amount\na;4.300\n", options: kb.FileOptions{DecimalMark: value.DecimalComma}, expected: "4300"},
		{content: "name;amount\na;4.5\n", options: kb.FileOptions{DecimalMark: value.DecimalComma}, expected: "error: same decimal mark"},
		{content: "name,amount\na,4.300\n", expected: "4.3"},
		{content: "name,amount\na,4.300\nb,\"1.200,50\"\n", expected: "4300|1200.5"},
		{content: "name;amount\n" + manyRows + "b;0,5\n", expected: strings.Repeat("4300|", 40_000) + "0.5"},
		{content: "amount\n4.300\n7,5\n", expected: "4300|7.5"},
		{content: "name,due\na,03/04/2026\nb,25/04/2026\n", expected: "2026-04-03|2026-04-25"},
		{content: "name,due\na,03/04/2026\n", expected: "error: --date-order"},
		{content: "name,due\na,03/04/2026\n", options: kb.FileOptions{DateOrder: value.MonthFirst}, expected: "2026-03-04"},
		{content: "name,due\na,25/04/2026\n", options: kb.FileOptions{DateOrder: value.MonthFirst}, expected: "error: order of day and month"},
		{content: "worked,weight (minutes)\n41:30,1:30:00\n", expected: "41.5 90"},
	})
}

func TestColumnMappings(t *testing.T) {
	runTextTests(t, []ledgerTest{
		{content: "name,Sum owed\na,5\n", options: mapColumns("sum owed=amount"), expected: "5"},
		{content: "name,Owed (thousand)\na,5\n", options: mapColumns("Owed=amount"), expected: "5000"},
		{content: "name,Owed (net)\na,5\n", options: mapColumns("Owed (net)=amount"), expected: "5"},
		{content: "name,Saldo in TEUR\na,5\n", options: mapColumns("Saldo in TEUR=weight"), expected: "5000"},
		{content: "name,余额/万元\na,5\n", options: mapColumns("余额/万元=amount"), expected: "50000"},
		{content: "name,Owed\na,5\n", options: mapColumns("Owed=amount (万元)"), expected: "50000"},
		{content: "amount,Now\n1,2\n", options: mapColumns("Now=amount"), expected: "2"},
		{content: "amount,weight\n1,2\n", options: mapColumns("amount=weight", "weight=amount"), expected: "1 2"},
		{content: "amount,weight\nx,2\n", options: mapColumns("amount="), expected: "2"},
		{content: "amount,amount\n1,2\n", expected: "error: columns A and B are both columns for \"amount\"; choose one, as in --column 'B=amount'"},
		{content: "amount,amount\n1,2\n", options: mapColumns("B=amount"), expected: "2"},
		{content: "Report\nWho,Owed\na,5\n", options: mapColumns("Owed=amount", "Who=name"), expected: "5"},
	})
}

func TestHeadersAndCaptions(t *testing.T) {
	runTextTests(t, []ledgerTest{
		{content: "台账\n,单位：万元\nname,金额,staff,rate\na,5,30,4%\n", expected: "50000 30 0.04"},
		{content: "Ledger (in thousands)\nname,amount,worked\na,¥5,30\n", expected: "5000 30"},
		{content: "Ledger (in thousands)\nname,amount (元)\na,5\n", expected: "5"},
		{content: "Unit: USD m\nname,amount\na,5\n", expected: "error: unit doesn't match"},
		{content: "单位：万元\nname,weight\na,5\n", expected: "50000"},
		{content: "单位：万元\namount,weight\n5,7\n", expected: "error: --column 'weight=weight (1)'"},
		{content: "单位：万元\namount,weight\n5,7\n", options: mapColumns("weight=weight (1)"), expected: "50000 7"},
		{content: "币种：人民币 单位：万元\nname,amount\na,5\n", expected: "50000"},
		{content: "币种：美元 单位：万元\nname,amount\na,5\n", expected: "error: unit doesn't match"},
		{content: "name,amount,rate\n,元,% p.a.\na,5,0.5\n", expected: "5 0.005"},
		{content: "name,amount (千元)\na,−5\nb,５\nc,5\u00a0\nd,5 元\ne,(¥5)\nf,五\n", expected: "-5000|5000|5000|5|-5000|5000"},
		{content: "name,worked\nAnn,Day\nBob,8\n", expected: `error: :2: column "worked": "Day" is not a number`},
		{content: "name,rate (bps)\na,25\n", expected: "0.0025"},
		{content: "name,amount ('000)\na,5\n", expected: "5000"},
		{content: "name,amount,rate\n,万元,%\na,5,4\n", expected: "50000 0.04"},
		{content: "name,amount\na,5\nAmounts in thousands\n", expected: "error: :3: this note states the unit"},
		{content: "name,amount,\n,2025,2026\na,5,6\n", expected: `error: "amount 2025" and "amount 2026" are both columns`},
		{content: "name,amount,\n,2025,2026\na,5,6\n", options: mapColumns("amount 2026=amount"), expected: "6"},
		{content: ",Last year,,This year,\nname,amount,staff,amount,staff\na,1,2,3,4\n", options: mapColumns("This year amount=amount", "This year staff=staff"), expected: "3 4"},
		{content: "name,amount,\n,5,check\n", expected: "5"},
	})
}

func TestTotalsAndNotes(t *testing.T) {
	const header = "name,amount\n"
	runTextTests(t, []ledgerTest{
		{content: header + "a,1\nb,2\nEast Total,3\nc,4\nWest Total,4\nGrand Total,7\n", expected: "1|2|4"},
		{content: header + "a,1\n甲市小计,1\nb,2\n乙市小计,2\n华北合计,3\nc,4\n丙市小计,4\nd,8\n丁市小计,8\n华南合计,12\n总计,15\n", expected: "1|2|4|8"},
		{content: header + "a,1\nb,2\nTotal East,3\nc,4\nTotal West,4\n", expected: "1|2|4"},
		{content: "region,name,amount\nEast,a,1\nEast,b,2\nEast,Subtotal,3\n", expected: "1|2"},
		{content: header + "a,1\nb,2\nTotal Energies,70\nc,4\n", expected: "1|2|70|4"},
		{content: header + "a,1\nb,2\nTotal Energies,3\nc,4\n", expected: "error: :4: this row equals the sum above it"},
		{content: header + "a,1\nb,2\n,3\nc,4\n", expected: "error: :4: this row equals the sum above it"},
		{content: header + "a,1\nb,2\nEast Total,5\n", expected: "error: :4: this looks like a totals row"},
		{content: header + "a,100\nb,200\nTotal loans,301\n", expected: "error: :4: this looks like a totals row"},
		{content: header + "a,1\nb,2\nSumme Nord,3\nc,4\nSumme Süd,4\nGesamt,7\n", expected: "1|2|4"},
		{content: header + "a,1\nb,2\nÎle TOTAL,3\n", expected: "1|2"},
		{content: header + "Acme,\na,1\nb,2\nTotal,3\n", expected: "?|1|2"},
		{content: header + "a,100\nBrite Total,45\nb,30\n", expected: "100|45|30"},
		{content: header + "a,1\nb,2\nEast Total,5\nc,4\nd,4\nWest Total,8\n", expected: "error: :4: this looks like a totals row"},
		{content: "name,staff,amount\na,10,2\nBrite Total,10,3\nb,7,4\nTotal,27,\n", expected: "10 2|10 3|7 4"},
		{content: "memo,name,amount\n房租,甲,100\n其中含运费,乙,55\n", expected: "100|55"},
		{content: "name,amount,memo\na,100,x\nb,100,Invoice total\nc,70,y\n", expected: "100|100|70"},
		{content: header + "a,1\nb,2\nAll loans,3\nof which overdue,2\n其中：逾期,1\n", expected: "1|2"},
		{content: header + "a,1\nb,2\nc,4\nd,8\ne,9\nYhteensä,24\n", expected: "error: :7: this last row equals the sum"},
		{content: header + "a,1\nb,3\nAverage,2\n", expected: "error: :4: this looks like a totals row"},
		{content: header + "a,1\nb,2\nsubject to later review\n", expected: "error: :4: this row may be a note or a record"},
		{content: header + "a,1\nb,2\n\nsubject to later review\n", expected: "1|2"},
		{content: header + "a,1\nb,2\n\nDee,\n", expected: "error: :5: this row may be a note or a record"},
		{content: header + "East,\na,1\nb,2\nEast Total,3\nWest,\nc,4\nWest Total,4\n", expected: "1|2|4"},
		{content: header + "East,\na,1\nb,2\nSubtotal,3\nc,4\nSubtotal,4\n", expected: "error: :2: this row may be a note or a record"},
		{content: header + "a,1\nPage 1 of 2\nb,2\nSource: ledger\nsubject to review\n", expected: "1|2"},
		{content: header + "a,1\nb,2\nDee,\n", expected: "1|2|?"},
		{content: header + "\"Long bar,7\nnut,8\nrod 3\",9\n", expected: "error: :2: a quotation mark"},
		{content: header + "\"Acme, Inc.\nLeeds\",9\n", expected: "9"},
	})
}

func TestMisspeltKeyDoesNotTakeDefault(t *testing.T) {
	runTextTests(t, []ledgerTest{
		{content: `{"amount":1}` + "\n" + `{"amuont":2}`, expected: `error: :2: the key resembles "amount"`},
		{content: `{"amount":1,"mount":"x"}` + "\n" + `{"amount":2}`, expected: "1|2"},
	})
}

// writeWorkbook returns the path of a workbook whose sheet has the comma-separated rows of content,
// and the merged ranges merges. A cell that begins with a digit is a number.
func writeWorkbook(t *testing.T, content string, merges []string) string {
	t.Helper()
	book := excelize.NewFile()
	var errs []error
	for rowIndex, line := range strings.Split(content, "\n") {
		for columnIndex, text := range strings.Split(line, ",") {
			name := fmt.Sprint(data.FormatColumnLetter(columnIndex), rowIndex+1)
			errs = append(errs, book.SetCellDefault("Sheet1", name, text))
		}
	}
	for _, merge := range merges {
		first, last, _ := strings.Cut(merge, ":")
		errs = append(errs, book.MergeCell("Sheet1", first, last))
	}
	path := filepath.Join(t.TempDir(), "ledger.xlsx")
	if err := errors.Join(append(errs, book.SaveAs(path))...); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestMergedCells(t *testing.T) {
	for merges, test := range map[string]ledgerTest{
		"A1:A2 B1:C1":       {content: "name,金额（万元）,\n,去年,今年\na,1,2", options: mapColumns("金额 今年=amount"), expected: "20000"},
		"B1:C1 A1:A2":       {content: "name,金额,\n,去年,今年\na,1,2", expected: `error: "金额 去年" and "金额 今年" are both columns`},
		"A1:A2 B1:C1 D1:D2": {content: "name,Loan,,staff\n,amount,weight,\na,1,2,3", expected: "1 2 3"},
		"A1:C1 B3:B4":       {content: "Ledger\nname,rate,amount\na,0.1,1\nb,,2", expected: "0.1 1|0.1 2"},
		"A1:B1 A2:B2":       {content: "name,,amount\na,,5", expected: "5"},
		"A2:B2 A4:B4":       {content: "name,amount\nEast\na,5\nWest\nb,6", expected: "5|6"},
		"B2:B3":             {content: "name,amount\na,5\nb,", expected: "error: :3: the cell is merged over several records"},
		"A4:B4":             {content: "name,due,amount\na,,1\nb,,2\n合计,,3", expected: "? 1|? 2"},
	} {
		test.check(t, writeWorkbook(t, test.content, strings.Fields(merges)))
	}
}

func TestUnitsInNumberFormats(t *testing.T) {
	for _, test := range []struct{ header, format, expected string }{
		{"amount", `0.00"万元"`, "11250"},
		{"amount (万元)", `0.00"万元"`, "11250"},
		{"amount", `"¥"#,##0"k"`, "1125"},
		{"amount", `"$"#,##0`, "1.125"},
		{"worked", `0" days"`, "27"},
		{"weight", `0" kg"`, "1.125"},
		{"weight", `0" pcs"`, "1.125"},
		{"rate", `0.000"%"`, "0.01125"},
	} {
		path := writeWorkbook(t, "name,"+test.header+"\na,1.125", nil)
		book, err := excelize.OpenFile(path)
		if err != nil {
			t.Fatal(err)
		}
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &test.format})
		if err := errors.Join(err, book.SetCellStyle("Sheet1", "B2", "B2", style), book.Save()); err != nil {
			t.Fatal(err)
		}
		ledgerTest{content: test.header + " as " + test.format, expected: test.expected}.check(t, path)
	}
}
