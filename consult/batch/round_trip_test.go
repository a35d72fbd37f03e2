package batch_test

import (
	"database/sql"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"idss/consult/batch"
	"idss/kb"
	"idss/kb/data"
	"idss/kb/infer"
	"idss/kb/randbase"
	"idss/kb/value"
)

// echoBase has one goal for each question, so that any change in an answer changes a result.
const echoBase = `
goals = ["g1", "g2", "g3", "g4", "g5", "g6", "g7", "g8", "g9", "g10", "g11"]
frames.site.facts.area = { ask = "?", type = "number", default = 2.125 }
[facts]
amount = { ask = "?", type = "number", min = -5000, if_blank = 0 }
rate = { ask = "?", type = "number", unit = "%", default = 0.125 }
growth = { ask = "?", type = "number", unit = "%", default = 3 }
sales = { ask = "?", type = "number", unit = "EUR", default = 1125 }
worked = { ask = "?", type = "number", unit = "hours", default = "=amount + 1" }
due = { ask = "?", type = "date", default = 2030-01-02 }
code = { ask = "?", type = "text", default = "" }
grade = { ask = "?", choices = ["1.10", "1.1", "+", "007"], default = "1.10" }
secured = { ask = "?", type = "bool", default = false }
sizes = { ask = "?", list_of = "number", default = [1.5, 2] }
plot.type = "site"
g1.formula = "amount"
g2.formula = "rate"
g3.formula = "growth"
g4.formula = "sales"
g5.formula = "worked"
g6.formula = "due"
g7.formula = "code"
g8.formula = "grade"
g9.formula = "secured"
g10.formula = "sum(sizes)"
g11.formula = "plot.area"
`

// An awkwardCell is a cell that a typed format stores as a number if isNumber is set.
type awkwardCell struct {
	text         string
	isNumber     bool
	numberFormat string // in a workbook
}

func newNumber(text, numberFormat string) awkwardCell { return awkwardCell{text, true, numberFormat} }

func newTexts(texts ...string) (cells []awkwardCell) {
	for _, text := range texts {
		cells = append(cells, awkwardCell{text: text})
	}
	return cells
}

var awkwardNumbers = append(newTexts("1,200", "1.200", "1,5", "1,200.50", "1.200,50", "(12.125)", "12.125%", "n/a", "many", "-9999,5", "007", "1.125 thousand"),
	newNumber("1.125", ""), newNumber("5", ""), newNumber("0.12", "0%"), newNumber("1.5", "0%"), newNumber("-0.5", ""), newNumber("1200", ""),
	newNumber("250125", "#,##0,"), newNumber("12345678901234.56", ""), newNumber("-9999.125", ""), newNumber("1e-9", ""), newNumber("1.10", ""))

// awkwardColumns holds the cells to choose from, under each header.
var awkwardColumns = []struct {
	header string
	cells  []awkwardCell
}{
	{"name", newTexts("Acme", "=1+1", "'=x", "a;b,c", "第一")},
	{"Amount", awkwardNumbers},
	{"Rate (%)", awkwardNumbers},
	{"growth", awkwardNumbers},
	{"Sales (thousand)", awkwardNumbers},
	{"worked", append(newTexts("45:00:00", "0:20:00", "90 minutes"), newNumber("1.875", "[h]:mm"), newNumber("1.125", ""))},
	{"due", append(newTexts("2026-01-02", "01/02/2026", "13/02/2026", "02/13/2026", "1 March 2026", "1899-05-01", "2026-01-02T10:00:00", "soon"), newNumber("46000", "yyyy-mm-dd"))},
	{"code", append(newTexts("1.10", "1,5", "007", "+86", "'+86", "''-5", "'-5", "-5", "=1+1", "a_x0041_b", "a\nb", `"q"`, "\tx", "true", "#N/A", "1e5"), newNumber("12", "0000"))},
	{"grade", newTexts("1.10", "1.1", "+", "007", "7")},
	{"secured", append(newTexts("yes", "false", "是", "maybe"), newNumber("1", ""))},
	{"sizes", newTexts("1; 2", "1,5; 2,125", "1,5", "1.125", "none", "[1.5, 2]", "1,200")},
	{"plot.area", awkwardNumbers},
}

// generateRows returns rows of awkwardColumns. A nil cell is absent: a missing key, or else empty.
func generateRows(random *rand.Rand) (rows [][]*awkwardCell) {
	const rowCount = 12
	for range rowCount {
		row := make([]*awkwardCell, len(awkwardColumns))
		row[0] = &awkwardColumns[0].cells[random.IntN(len(awkwardColumns[0].cells))]
		for range 2 { // with more, one invalid cell would hide the others in most rows
			i := 1 + random.IntN(len(row)-1)
			cells := append(newTexts("", "?"), awkwardColumns[i].cells...)
			row[i] = &cells[random.IntN(len(cells))]
		}
		rows = append(rows, row)
	}
	return rows
}

func listAwkwardHeaders() (headers []string) {
	for _, column := range awkwardColumns {
		headers = append(headers, column.header)
	}
	return headers
}

// writeDelimited writes rows as text, followed by a row that has too many cells.
func writeDelimited(t *testing.T, name string, delimiter rune, rows [][]*awkwardCell) string {
	records := [][]string{listAwkwardHeaders()}
	for _, row := range rows {
		record := make([]string, len(row))
		for i, cell := range row {
			if cell != nil && cell.isNumber && delimiter == ';' {
				record[i] = strings.Replace(cell.text, ".", ",", 1)
			} else if cell != nil {
				record[i] = cell.text
			}
		}
		records = append(records, record)
	}
	records = append(records, slices.Concat([]string{"Long"}, make([]string, len(awkwardColumns)-2), []string{"1", "200"}))
	var text strings.Builder
	writer := csv.NewWriter(&text)
	writer.Comma = delimiter
	requireNoErrors(t, writer.WriteAll(records))
	return writeInput(t, name, text.String())
}

// formatObjects returns rows as JSON objects, followed by one with a duplicate key and one with a
// misspelt key.
func formatObjects(rows [][]*awkwardCell) (objects []string) {
	for _, row := range rows {
		var members []string
		for i, cell := range row {
			switch {
			case cell == nil:
			case cell.isNumber:
				members = append(members, fmt.Sprintf("%q:%s", awkwardColumns[i].header, cell.text))
			case cell.text == "?":
				members = append(members, fmt.Sprintf("%q:null", awkwardColumns[i].header))
			default:
				members = append(members, fmt.Sprintf("%q:%q", awkwardColumns[i].header, cell.text))
			}
		}
		objects = append(objects, "{"+strings.Join(members, ",")+"}")
	}
	return append(objects, `{"name":"Twice","Amount":1,"Amount":2}`, `{"name":"Typo","secured":true}`, `{"name":"Typo","securd":true}`)
}

func writeWorkbook(t *testing.T, rows [][]*awkwardCell) string {
	book := excelize.NewFile()
	requireNoErrors(t, book.SetSheetRow("Sheet1", "A1", new(listAwkwardHeaders())))
	for rowIndex, row := range rows {
		for i, cell := range row {
			reference := must(excelize.CoordinatesToCellName(i+1, rowIndex+2))
			if cell != nil && cell.isNumber {
				requireNoErrors(t, book.SetCellDefault("Sheet1", reference, cell.text))
			} else if cell != nil {
				requireNoErrors(t, book.SetCellStr("Sheet1", reference, cell.text))
			}
			if cell != nil && cell.numberFormat != "" {
				style := must(book.NewStyle(&excelize.Style{CustomNumFmt: &cell.numberFormat}))
				requireNoErrors(t, book.SetCellStyle("Sheet1", reference, reference, style))
			}
		}
	}
	return saveWorkbook(t, book)
}

func writeDatabase(t *testing.T, rows [][]*awkwardCell) string {
	var script strings.Builder
	fmt.Fprintf(&script, `pragma synchronous = off; create table cases ("%s");`, strings.Join(listAwkwardHeaders(), `", "`))
	for _, row := range rows {
		literals := slices.Repeat([]string{"null"}, len(row))
		for i, cell := range row {
			if cell != nil && cell.isNumber {
				literals[i] = cell.text
			} else if cell != nil {
				literals[i] = "'" + strings.ReplaceAll(cell.text, "'", "''") + "'"
			}
		}
		fmt.Fprintf(&script, "insert into cases values (%s);", strings.Join(literals, ", "))
	}
	path := filepath.Join(t.TempDir(), "in.db")
	database := must(sql.Open("sqlite", path))
	defer database.Close()
	must(database.ExecContext(t.Context(), script.String()))
	return path
}

// scoreToText scores the file at path to standard output in format, and returns that text.
func scoreToText(t *testing.T, program *infer.Program, path string, fileOptions kb.FileOptions, format data.Format) string {
	var text strings.Builder
	requireNoErrors(t, scoreTable(t, program, path, fileOptions, batch.Options{}, func(table *data.Table, rows *batch.Batch) (*data.Writer, error) {
		return data.NewWriter(&text, format, table, rows.ListOutputColumns())
	}))
	return text.String()
}

// listDecisions scores the file at path, and returns the goals and the status of each row.
func listDecisions(t *testing.T, program *infer.Program, path string, fileOptions kb.FileOptions) (decisions []string) {
	for line := range strings.Lines(scoreToText(t, program, path, fileOptions, data.JSONLines)) {
		decisions = append(decisions, line[strings.Index(line, `"g1":`):strings.Index(line, `,"idss_note":`)])
	}
	return decisions
}

// sameFormatOutputs holds, by the input's extension, the outputs that keep its cells as they are, and
// so need its options.
var sameFormatOutputs = map[string][]string{
	".csv": {"stdout", "out.csv"}, ".tsv": {"stdout", "out.tsv"}, ".json": {"out.jsonl"}, ".jsonl": {"out.jsonl"}, ".xlsx": {"out.xlsx"},
}

func TestEveryOutputScoresLikeItsInput(t *testing.T) {
	program := infer.Compile(randbase.MustLoad(t, echoBase))
	for seed := range randbase.GetSeedCount(4) {
		rows := generateRows(rand.New(rand.NewPCG(uint64(seed), 0)))
		fileOptions := []kb.FileOptions{{}, {DateOrder: value.DayFirst}, {}, {DecimalMark: value.DecimalComma}}[seed%4]
		for _, inputPath := range []string{
			writeDelimited(t, "comma.csv", ',', rows), writeDelimited(t, "semicolon.csv", ';', rows), writeDelimited(t, "in.tsv", '\t', rows),
			writeInput(t, "in.json", "["+strings.Join(formatObjects(rows), ",")+"]"), writeInput(t, "in.jsonl", strings.Join(formatObjects(rows), "\n")),
			writeWorkbook(t, rows), writeDatabase(t, rows),
		} {
			expected := listDecisions(t, program, inputPath, fileOptions)
			outputPaths := []string{writeInput(t, "stdout", scoreToText(t, program, inputPath, fileOptions, data.CSV))}
			for _, name := range []string{"out.csv", "out.tsv", "out.jsonl", "out.xlsx"} {
				outputPaths = append(outputPaths, must(scoreFile(t, program, inputPath, name, fileOptions, batch.Options{})))
			}
			for _, outputPath := range outputPaths {
				var outputOptions kb.FileOptions
				if slices.Contains(sameFormatOutputs[filepath.Ext(inputPath)], filepath.Base(outputPath)) {
					outputOptions = fileOptions
				}
				call := fmt.Sprintf("seed %d: scoring %s from %s", seed, filepath.Base(outputPath), filepath.Base(inputPath))
				compareDecisions(t, call, listDecisions(t, program, outputPath, outputOptions), expected, outputPath)
			}
		}
	}
}

// compareDecisions ends the test at the first difference, and prints the output if it is text.
func compareDecisions(t *testing.T, call string, actual, expected []string, outputPath string) {
	if slices.Equal(actual, expected) {
		return
	}
	if filepath.Ext(outputPath) != ".xlsx" {
		t.Logf("output:\n%s", must(os.ReadFile(outputPath)))
	}
	for i := range min(len(actual), len(expected)) {
		if actual[i] != expected[i] {
			t.Fatalf("%s: record %d = %s, expected %s", call, i+1, actual[i], expected[i])
		}
	}
	t.Fatalf("%s = %d records, expected %d", call, len(actual), len(expected))
}

func TestConvertedCellsStayReadable(t *testing.T) {
	const base = `
goals = ["cost"]
facts.amount = { ask = "?", type = "number" }
facts.rate = { ask = "?", type = "number", unit = "%", default = 0.1 }
facts.cost.formula = "amount * rate"
`
	program := infer.Compile(randbase.MustLoad(t, base))
	for _, c := range []struct{ inputName, input, outputName, expected string }{
		{"in.csv", "amount,rate\n1.125,5%\n\"1,200\",5%\n", "out.tsv", "1.1250\t5%\t0.05625\tdecided\t\n1200\t5%\t60\tdecided\t\n"},
		{"in.csv", "amount;rate\n1.200,5;0,5\n", "out.jsonl", `{"amount":1200.5,"rate":0.5,"cost":600.25,"idss_status":"decided","idss_note":null}` + "\n"},
		{"in.jsonl", `{"amount":2,"rate":5}` + "\n" + `{"amount":2}`, "out.csv", "2,500%,10,decided,\n2,0.1,0.2,decided,default for rate\n"},
		{"in.jsonl", `{"amount":2,"rate":5}` + "\n" + `{"amount":2}`, "out.jsonl", `{"amount":2,"cost":0.2,"idss_status":"decided","idss_note":"default for rate"}` + "\n"},
	} {
		outputPath := must(scoreFile(t, program, writeInput(t, c.inputName, c.input), c.outputName, kb.FileOptions{}, batch.Options{}))
		if actual := string(must(os.ReadFile(outputPath))); !strings.HasSuffix(actual, c.expected) {
			t.Errorf("scoring %q to %s = %q, expected it to end with %q", c.input, c.outputName, actual, c.expected)
		}
	}
}
