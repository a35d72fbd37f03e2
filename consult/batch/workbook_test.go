package batch_test

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"idss/consult/batch"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/data"
	"idss/kb/infer"
	"idss/kb/randbase"
	"idss/kb/value"
)

const loanBase = `
goals = ["advice", "interest", "share", "review"]
[facts]
owed = { ask = "Owed?", type = "number", unit = "EUR" }
rate = { ask = "Rate?", type = "number", unit = "%", default = 0.1 }
advice = { label = { en = "Our advice", zh = "建议" }, choices = ["lend", "stop"], formula = "if owed > 1000 then 'stop' else 'lend'" }
interest = { label = "Interest due", formula = "owed * rate", unit = "EUR" }
share = { formula = "rate / 2", unit = "%", places = 1 }
review = { formula = "date(2030, 1, 2)" }
`

func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

func requireNoErrors(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func assertPrintsAs(t *testing.T, call string, actual any, expected string) {
	t.Helper()
	if fmt.Sprint(actual) != expected {
		t.Errorf("%s = %v, expected %s", call, actual, expected)
	}
}

func writeInput(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	requireNoErrors(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// scoreTable scores the file at inputPath into the writer that openWriter returns.
func scoreTable(t *testing.T, program *infer.Program, inputPath string, fileOptions kb.FileOptions, options batch.Options, openWriter func(*data.Table, *batch.Batch) (*data.Writer, error)) error {
	sess := session.New(program, session.Unattended)
	table, err := data.Open(t.Context(), data.NewFileSource(inputPath), batch.NewReadOptions(sess, fileOptions))
	if err != nil {
		return err
	}
	defer table.Close()
	rows, err := batch.New(t.Context(), sess, table, options)
	if err != nil {
		return err
	}
	writer, err := openWriter(table, rows)
	if err != nil {
		return err
	}
	if _, err := rows.Run(t.Context(), writer); err != nil {
		return err
	}
	return writer.Commit()
}

// scoreFile scores the file at inputPath into a temporary file called outputName, and returns the
// path of that file.
func scoreFile(t *testing.T, program *infer.Program, inputPath, outputName string, fileOptions kb.FileOptions, options batch.Options) (string, error) {
	file := must(os.Create(filepath.Join(t.TempDir(), outputName)))
	defer file.Close()
	format, _ := data.DetectFormat(outputName)
	output := data.OutputFile{Writer: file, Path: outputName, Format: format, Source: new(data.NewFileSource(inputPath))}
	return file.Name(), scoreTable(t, program, inputPath, fileOptions, options, func(table *data.Table, rows *batch.Batch) (*data.Writer, error) {
		return data.NewFileWriter(output, table, rows.DescribeOutput())
	})
}

// scoreLoans scores the file at inputPath with loanBase, and opens the resulting workbook.
func scoreLoans(t *testing.T, inputPath string, options batch.Options) *excelize.File {
	book := must(excelize.OpenFile(must(scoreFile(t, infer.Compile(randbase.MustLoad(t, loanBase)), inputPath, "out.xlsx", kb.FileOptions{}, options))))
	t.Cleanup(func() { book.Close() })
	return book
}

func saveWorkbook(t *testing.T, book *excelize.File) string {
	path := filepath.Join(t.TempDir(), "in.xlsx")
	requireNoErrors(t, book.SaveAs(path))
	return path
}

// buildOfficeWorkbook returns a workbook with a title, a blank row, a remark beside the table, hidden
// columns, a formula that was never calculated and a second sheet.
func buildOfficeWorkbook(t *testing.T) *excelize.File {
	book := excelize.NewFile()
	bold := must(book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true, Color: "FF0000"}}))
	must(book.NewSheet("Notes"))
	requireNoErrors(t,
		book.SetCellValue("Sheet1", "A1", "Loans"), book.MergeCell("Sheet1", "A1", "E1"),
		book.SetSheetRow("Sheet1", "A3", &[]any{"Name", "Owed"}), book.SetCellStyle("Sheet1", "A3", "B3", bold),
		book.SetSheetRow("Sheet1", "A4", &[]any{"Acme", 200, nil, "call"}),
		book.SetSheetRow("Sheet1", "A6", &[]any{"Bolt", 5000}),
		book.SetCellValue("Sheet1", "A7", "Cole"), book.SetCellFormula("Sheet1", "B7", "B4+B6"),
		book.SetColWidth("Sheet1", "A", "A", 33), book.SetColVisible("Sheet1", "F:Z", false),
		book.AutoFilter("Sheet1", "A3:B7", nil),
		book.AddComment("Sheet1", excelize.Comment{Cell: "A4", Author: "Wu", Text: "New client"}),
		book.AddChart("Notes", "C1", &excelize.Chart{Type: excelize.Col, Series: []excelize.ChartSeries{{Values: "Sheet1!$B$4:$B$6"}}}),
		book.SetCellValue("Notes", "A1", "Checked in March"))
	return book
}

func readParts(path string) map[string]string {
	archive := must(zip.OpenReader(path))
	defer archive.Close()
	parts := map[string]string{}
	for _, part := range archive.File {
		parts[part.Name] = string(must(fs.ReadFile(archive, part.Name)))
	}
	return parts
}

func TestScoringKeepsWorkbook(t *testing.T) {
	inputPath := saveWorkbook(t, buildOfficeWorkbook(t))
	book := scoreLoans(t, inputPath, batch.Options{})
	rows := must(book.GetRows("Sheet1"))
	assertPrintsAs(t, "row 3", strings.Join(rows[2], "|"), "Name|Owed||||Our advice|Interest due|share|review|idss_status|idss_note")
	assertPrintsAs(t, "row 4", strings.Join(rows[3][:10], "|"), "Acme|200||call||lend|€20.00|5.0%|2030-01-02|decided")
	assertPrintsAs(t, "row 5", rows[4], "[]")
	assertPrintsAs(t, "F6", rows[5][5], "stop")
	assertPrintsAs(t, "B7, its formula and F7", []string{rows[6][1], must(book.GetCellFormula("Sheet1", "B7")), rows[6][5]}, "[ B4+B6 ]")
	assertPrintsAs(t, "GetCellStyle(F3)", must(book.GetCellStyle("Sheet1", "F3")), fmt.Sprint(must(book.GetCellStyle("Sheet1", "A3"))))
	assertPrintsAs(t, "GetColVisible(K, L)", []bool{must(book.GetColVisible("Sheet1", "K")), must(book.GetColVisible("Sheet1", "L"))}, "[true false]")
	assertPrintsAs(t, "GetColWidth(A)", must(book.GetColWidth("Sheet1", "A")), "33")

	outputParts := readParts(book.Path)
	for name, expected := range readParts(inputPath) {
		if name == "xl/worksheets/sheet1.xml" {
			_, expected, _ = strings.Cut(expected, "</sheetData>")
		}
		if name != "xl/styles.xml" && !strings.HasSuffix(outputParts[name], expected) {
			t.Errorf("part %s = %q, expected it to end with %q", name, outputParts[name], expected)
		}
	}
	again := scoreLoans(t, book.Path, batch.Options{})
	assertPrintsAs(t, "rows after a second batch", must(again.GetRows("Sheet1")), fmt.Sprint(rows))
	assertPrintsAs(t, "styles after a second batch", readParts(again.Path)["xl/styles.xml"], outputParts["xl/styles.xml"])
}

func TestScoringAgainReplacesResultsInPlace(t *testing.T) {
	book := scoreLoans(t, writeInput(t, "in.csv", "owed\n200\nmany\n"), batch.Options{IncludeReason: true})
	requireNoErrors(t, book.SetCellValue("Sheet1", "A3", 300), book.SetSheetCol("Sheet1", "I1", &[]any{"Reviewer", "Wu"}))
	again := scoreLoans(t, saveWorkbook(t, book), batch.Options{})
	rows := must(again.GetRows("Sheet1"))
	assertPrintsAs(t, "header", strings.Join(rows[0], "|"), "owed|Our advice|Interest due|share|review|idss_status|idss_note||Reviewer")
	assertPrintsAs(t, "I2, B3 and F3", []string{rows[1][8], rows[2][1], rows[2][5]}, "[Wu lend decided]")
	assertPrintsAs(t, "summary", must(again.GetRows(data.SummarySheet)),
		"[[Rows by status] [Decided rows 2] [Undetermined rows 0] [Invalid rows 0] [All rows 2] [Rows by Our advice] [Our advice: lend 2]]")

	requireNoErrors(t, book.SetCellFormula("Sheet1", "C2", "A2*2"))
	_, err := scoreFile(t, infer.Compile(randbase.MustLoad(t, loanBase)), saveWorkbook(t, book), "out.xlsx", kb.FileOptions{}, batch.Options{})
	if err == nil || !strings.Contains(err.Error(), `cell "C2" of the input has a formula`) {
		t.Errorf("scoreFile with a formula among the results = %v, expected an error that names C2", err)
	}
}

func TestNewWorkbook(t *testing.T) {
	const input = "code,owed,balance\na_x0041_b,1500,1200.50\n007,123456789012345.67,3.25\n1.10,many,\n=1+1,,\n\"_x0041_x0042_\x01<&\",1,\n"
	book := scoreLoans(t, writeInput(t, "in.csv", input), batch.Options{Printer: i18n.Printer{Lang: value.Chinese}})
	columns := must(book.GetCols("Sheet1"))
	assertPrintsAs(t, "column A", columns[0], "[code a_x0041_b 007 1.10 =1+1 _x0041_x0042_\x01<&]")
	assertPrintsAs(t, "column B", columns[1][:4], "[owed 1,500.00 123456789012345.67 many]")
	assertPrintsAs(t, "column C", columns[2][:3], "[balance 1200.50 3.25]")
	assertPrintsAs(t, "GetCellType(C2) is a number", must(book.GetCellType("Sheet1", "C2")) == excelize.CellTypeNumber, "true")
	assertPrintsAs(t, "column D", columns[3][:2], "[建议 stop]")
	assertPrintsAs(t, "column E", columns[4][:3], "[Interest due €150.00 12345678901234.567]")
	assertPrintsAs(t, "GetPanes().YSplit", must(book.GetPanes("Sheet1")).YSplit, "1")
	assertPrintsAs(t, "bold header", must(book.GetStyle(must(book.GetCellStyle("Sheet1", "D1")))).Font.Bold, "true")

	again := scoreLoans(t, book.Path, batch.Options{})
	assertPrintsAs(t, "goals after a second batch, in English", must(again.GetCols("Sheet1"))[:8], fmt.Sprint(columns[:8]))
}

func TestEditedWorkbookIsNotAnEarlierOutput(t *testing.T) {
	book := scoreLoans(t, writeInput(t, "in.csv", "owed\n200\n"), batch.Options{})
	assertPrintsAs(t, "IsUneditedWorkbook(output)", data.IsUneditedWorkbook(book.Path), "true")
	requireNoErrors(t, book.SetCellValue("Sheet1", "B2", "stop"))
	assertPrintsAs(t, "IsUneditedWorkbook(edited output)", data.IsUneditedWorkbook(saveWorkbook(t, book)), "false")
}

func TestResultsUnderHeaderOfTwoRows(t *testing.T) {
	for _, header := range [][2][]any{{{"Name", "Owed"}, {nil, "EUR"}}, {{"Name", "Loan"}, {nil, "Owed", "Term"}}} {
		book := excelize.NewFile()
		requireNoErrors(t, book.SetSheetRow("Sheet1", "A1", &header[0]), book.SetSheetRow("Sheet1", "A2", &header[1]),
			book.SetSheetRow("Sheet1", "A3", &[]any{"Acme", 200}))
		scored := scoreLoans(t, saveWorkbook(t, book), batch.Options{})
		again := scoreLoans(t, scored.Path, batch.Options{})
		assertPrintsAs(t, "rows after a second batch", must(again.GetRows("Sheet1")), fmt.Sprint(must(scored.GetRows("Sheet1"))))
	}
}

func TestEscapedHeaderIsRestored(t *testing.T) {
	const base = "goals = ['change']\nfacts.change = { label = '+/- change', ask = '?', type = 'number' }"
	expected := "'+/- change,change,idss_status,idss_note\n1,1,decided,\n"
	assertPrintsAs(t, "second batch", strings.HasPrefix(runBatchOnText(t, base, expected), expected), "true")
}
