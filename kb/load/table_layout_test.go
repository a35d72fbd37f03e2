package load_test

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/xuri/excelize/v2"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/load"
	"idss/kb/value"
)

// freightBase concludes fee, whose expected value is usually 0.04, from the defaults of its facts.
const freightBase = `
goals = ["fee"]
[facts]
zone = { choices = ["north", "south"], default = "south", label = { en = "Delivery zone", zh = "区域" } }
fill = { type = "number", unit = "%", default = 0.75, label = { en = "Fill", zh = "装载率" } }
worth = { type = "number", unit = "yuan", default = 250000, label = { en = "Worth", zh = "货值" } }
months = { type = "integer", unit = "months", default = 18 }
crates = { type = "number", default = 3 }
insured = { type = "bool", default = false }
shipped = { type = "date", default = 2026-03-02 }
fee = { type = "number", unit = "%", else = -1, label = { en = "Fee", zh = "费率" } }
[tables.fees]
then = ["fee"]
`

// checkFee loads freightBase with the further keys of its table and with content as the file
// "fees". It compares the fee with expected, or else the start of the error.
func checkFee(t *testing.T, description, keys string, content []byte, expected string) {
	t.Helper()
	files := fstest.MapFS{"b.toml": {Data: []byte(freightBase + keys)}, "fees": {Data: content}}
	base, err := load.Load(kb.SourceRoot{FS: files, MainFile: "b.toml"})
	actual := fmt.Sprint(err)
	if err == nil {
		actual = infer.Compile(base).NewEval().Root.Ref(base.Goals[0]).Value().FormatDecimal(value.SignificantDigits)
	}
	if actual != expected && (!strings.Contains(expected, ":") || !strings.HasPrefix(actual, expected)) {
		t.Errorf("Load with %s and the table %q = %s, expected %s", keys, description, actual, expected)
	}
}

func checkCSVFees(t *testing.T, tests [][2]string) {
	t.Helper()
	for _, test := range tests {
		checkFee(t, test[0], `from = "fees"`, []byte(test[0]), test[1])
	}
}

func TestTableHeaderUnits(t *testing.T) {
	checkCSVFees(t, [][2]string{
		{"fill (%),fee (%)\n<= 70,1\n> 70,4\n", "0.04"},
		{"fill [%],fee (%)\n\"10, [20..70]\",1\n\"not(< 75, 80)\",= 4\n", "0.04"},
		{"fill (%),fee (%)\n<= 70%,1%\n= 75,=fill - 71%\n", "0.04"},
		{"货值（万元）,费率（%）\n<= 20,1\n(20..30],4\n", "0.04"},
		{"worth (¥'000),fee\n< ¥250,1%\n<= 30万,4%\n", "0.04"},
		{"months (years),fee\n<= 1,1%\n1.5,4%\n", "0.04"},
		{"crates / months (%),fee\n< 16,1%\n< 17,4%\n", "0.04"},
		{"zone (by road),crates (full),fee\nsouth,3,4%\n", "0.04"},
		{"max (crates),fee\n1,1\n", "fees:1:1: "},
		{"worth,fill,fee\n万元,%,(%)\n25,75,4\n", "0.04"},
		{"单位：万元\n货值,months,fee\n<= 20,-,1%\n<= 30,18,4%\n", "0.04"},
		{"In thousands\ncrates,crates * 2,fee\n3,6,4%\n", `fees:2:1: the unit "thousand" above the header may not apply`},
		{"In thousands\ncrates (1),fee\n3,4%\n", "0.04"},
		{"fill (%),fee\n<= 70+5,4%\n", `fees:2:1: "70+5 %" is not a number`},
		{"fee,worth (kg)\n1,1\n", `fees:1:2: "kg" can't be converted to "yuan", the unit of "worth"`},
		{"fee,worth (USD)\n1,1\n", `fees:1:2: "USD" can't be converted`},
		{"fee,months (%)\n1,1\n", `fees:1:2: "%" can't be converted to "months"`},
		{"fee,zone (%)\n1,south\n", `fees:1:2: "zone" is a choice, so it can't have the unit "%"`},
	})
}

func TestTableAnnotations(t *testing.T) {
	checkCSVFees(t, [][2]string{
		{"#,zone,fee,Annotations\n1,north,1%,near\n2,south,4%,\n3,,,to do\n", "0.04"},
		{"序号,区域,费率,备注\n1,south,4%,远\n", "0.04"},
		{"No.,Rule,zone,fee,Remarks (internal)\n1,Far,south,4%,x\n", "0.04"},
		{"#,Input,,Output,Annotation\n,zone,fill,fee,\n1,south,> 0.7,4%,x\n", "0.04"},
		{"U,When,And,Then\n,Delivery zone,Fill,Fee\n,zone,fill,fee\n,string,double,double\n1,south,> 0.7,4%\n", "0.04"},
		{"F,zone,fee\n1,south,4%\n2,-,9%\n", "0.04"},
		{"C+,zone,fee\n1,south,4%\n2,-,9%\n", `fees:1:1: the hit policy "C+" needs combine = "sum" on "fee"`},
		{"C#,zone,fee\n1,south,4%\n", `fees:1:1: the hit policy "C#" is not supported`},
		{"F,fee\nsouth,4%\n", "fees:1:1: "},
	})
	checkFee(t, "a fact called notes", "from = 'fees'\n[facts.notes]\ndefault = 2", []byte("Notes,fee\n1,1%\n2,4%\n"), "0.04")
}

func TestTwoWayGrids(t *testing.T) {
	checkCSVFees(t, [][2]string{
		{"zone \\ fill,<= 70%,> 70%\nnorth,1%,2%\nsouth,3%,4%\n", "0.04"},
		{"区域\\装载率（%）,<= 70,> 70,备注\nsouth,3%,4%,远\n", "0.04"},
		{"Fee (%)\nDelivery zone/Fill (%),<= 70,> 70\nsouth,3,4\n", "0.04"},
		{"fill/zone,<= 70%,> 70%\nsouth,3%,4%\n", "0.04"},
		{"\"    Fill\nDelivery zone\",<= 70%,> 70%\nsouth,3%,4%\n", "0.04"},
		{"crates/months,3,18\n18,1%,2%\n3,3%,4%\n", "0.04"},
		{"#,insured,zone \\ crates * 2,< 6,-\n1,yes,-,1%,2%\n2,no,,3%,4%\n", "0.04"},
		{"zone \\ insured,yes,no\nsouth,3%,4%\n", "0.04"},
		{"zone \\ fill,> 70%,-\nsouth,,4%\n", "0.04"},
		{",,fill (%),\nzone,insured,<= 70,> 70\nsouth,yes,1%,2%\nsouth,no,3%,4%\n", "0.04"},
		{"Fee\n,months,\nzone,12,18\nsouth,3%,4%\n", "0.04"},
		{"zone,insured,months,,Notes\n,,12,18,\nsouth,no,3%,4%,x\n", "0.04"},
		{"\"crates\nmonths\",3,18\n3,3%,4%\n", "fees:1:1: either fact could be that of the rows"},
		{"zone \\ fill,<= 70%,> 70%\nnorth,1%,2%\n\nsouth,3%,lots\n", `fees:4:3: "lots" is not a number`},
		{"zone \\ fill,<= 70%,70-90\nsouth,3%,4%\n", "fees:1:3: write a range as [70..90]"},
		{"zone \\ fill,<= 70%,\nsouth,3%,4%\n", "fees:1:3: this column has no condition"},
		{"zone \\ filll,<= 70%\nsouth,3%\n", `fees:1:1: `},
		{"crates/months,zone\n< 1,south\n", `b.toml:13:10: the table has no column "fee"`},
		{"zone,fill\nsouth,1\nnorth,1\n", `b.toml:13:10: the table has no column "fee"`},
	})
}

func TestInlineTableLayouts(t *testing.T) {
	for _, rows := range []string{
		"| # | fill (%) | fee (%) | Notes |\n|---|---|---|---|\n| 1 | > 70 | 4 | full |",
		"| zone \\ worth (万元) | <= 20 | > 20 |\n| south | 3% | 4% |",
		"| zone | months | |\n| | 12 | 18 |\n| south | 3% | 4% |",
	} {
		checkFee(t, rows, "rows = '''\n"+rows+"'''", nil, "0.04")
	}
}

func TestTableNotation(t *testing.T) {
	for _, test := range []struct{ options, content, expected string }{
		{"", "crates,fee\n\"1,3\",4%\n", "0.04"},
		{"", "crates,fee (1)\n<= 3.125,1.125\n", "1.125"},
		{"", "crates;fee (1)\n1,3;1\n[2,5..3.5];1,125\n", `fees:3:2: "1,125" is ambiguous: add decimal`},
		{"", "crates;fee (1)\n> 2,5;1,125\n", "1.125"},
		{"", "worth;fee\n< 1.000,5;1\n250.000;0,04\n", "0.04"},
		{"", "crates;fee (1)\n3;1,125\n", `fees:2:2: "1,125" is ambiguous: add decimal`},
		{"", "crates\tfee\n[2,5..3,5]\t0,04\n", "0.04"},
		{"", "crates\tfee\n<= 3,5\t4%\n", `fees:2:1: "<= 3,5" is ambiguous`},
		{`decimal = ","`, "crates\tfee (1)\n<= 3,5\t1.125\n", "1125"},
		{`decimal = ","`, "crates\tfee\n<= 3.5\t1\n", `fees:2:1: "3.5" doesn't have the "decimal" mark`},
		{`decimal = "."`, "crates;fee (1)\n1,3;1.125\n", "1.125"},
		{"", "shipped,fee\n> 31/12/2026,1%\n[01/03/2026..02/03/2026],4%\n", "0.04"},
		{"", "shipped,fee\n03/02/2026,4%\n", `fees:2:1: "03/02/2026" is ambiguous: add date_order`},
		{`date_order = "mdy"`, "shipped,fee\n03/02/2026,4%\n", "0.04"},
		{`columns = { Load = "fill", Price = "fee (%)", Owner = "" }`, "Owner,fill,Load (%),Price\nAnn,0,75,4\n", "0.04"},
		{`columns = { Lod = "fill" }`, "Load,fee\n1,1\n", "b.toml:14:"},
	} {
		checkFee(t, test.content, strings.Replace("from = { file = 'fees', "+test.options+" }", ",  }", " }", 1), []byte(test.content), test.expected)
	}
}

// A formattedNumber is a cell with a number format.
type formattedNumber struct {
	number float64
	format string
}

// encodeWorkbook returns a workbook of rows, with mergedRanges such as "A1:A2".
func encodeWorkbook(t *testing.T, rows [][]any, mergedRanges []string) []byte {
	t.Helper()
	book := excelize.NewFile()
	defer book.Close()
	var err error
	for y, row := range rows {
		for x, content := range row {
			cell := string(rune('A'+x)) + strconv.Itoa(y+1)
			if formatted, ok := content.(formattedNumber); ok {
				style, styleErr := book.NewStyle(&excelize.Style{CustomNumFmt: &formatted.format})
				err = errors.Join(err, styleErr, book.SetCellStyle("Sheet1", cell, cell, style))
				content = formatted.number
			}
			if text, _ := content.(string); strings.HasPrefix(text, "=") {
				err = errors.Join(err, book.SetCellFormula("Sheet1", cell, text))
			} else {
				err = errors.Join(err, book.SetCellValue("Sheet1", cell, content))
			}
		}
	}
	for _, mergedRange := range mergedRanges {
		first, last, _ := strings.Cut(mergedRange, ":")
		err = errors.Join(err, book.MergeCell("Sheet1", first, last))
	}
	content, writeErr := book.WriteToBuffer()
	if err := errors.Join(err, writeErr); err != nil {
		t.Fatal(err)
	}
	return content.Bytes()
}

func TestTablesInWorkbooks(t *testing.T) {
	percent := func(number float64) formattedNumber { return formattedNumber{number, "0.0%"} }
	for _, test := range []struct {
		rows                   [][]any
		mergedRanges, expected string
	}{
		{[][]any{{"zone", "fill", "fee"}, {"north", "<= 70%", 0.01}, {nil, "> 70%", 0.02}, {"south", "<= 70%", 0.03}, {nil, "> 70%", 0.04}}, "A2:A3 A4:A5", "0.04"},
		{[][]any{{"zone", "fill", "fee"}, {"north", "-", 0.04}, {"south", nil, nil}}, "C2:C3", "0.04"},
		{[][]any{{"fill (%)", "fee (%)"}, {percent(0.75), percent(0.04)}}, "", "0.04"},
		{[][]any{{"worth (thousand)", "fee (%)"}, {formattedNumber{250000, "#,##0,"}, 4}}, "", "0.04"},
		{[][]any{{"zone \\ fill (%)", percent(0.5), percent(0.75)}, {"south", 0.03, 0.04}}, "", "0.04"},
		{[][]any{{"#", "Input", nil, "Output", "Notes"}, {nil, "zone", "crates * 2", "fee"}, {1, "south", 6, 0.04, "x"}}, "A1:A2 B1:C1 E1:E2", "0.04"},
		{[][]any{{"zone", "fee"}, {"south", 0.04}, {"Approved by the board in May"}}, "A3:B3", "0.04"},
		{[][]any{{"zone", "fee"}, {}, {"south", 0.04}}, "A1:A2 B1:B2", "0.04"},
		{[][]any{{"zone", "insured", "months (years)"}, {nil, nil, 1, 1.5}, {"south", true, 0.01, 0.02}, {nil, false, 0.03, 0.04}}, "A1:A2 B1:B2 C1:D1 A3:A4", "0.04"},
		{[][]any{{"Fee (%)"}, {nil, "Delivery zone"}, {"fill", "north", "south"}, {"> 70%", 3, 4}}, "A1:C1 B2:C2", "0.04"},
		{[][]any{{"zone \\ fill", "<= 70%", "> 70%"}, {"south", 0.03, "=B2+0.01"}}, "", "b.toml:14:8: fees:2: "},
	} {
		checkFee(t, fmt.Sprint(test.rows), `from = "fees"`, encodeWorkbook(t, test.rows, strings.Fields(test.mergedRanges)), test.expected)
	}
}

func TestGridRulesHaveTheirCellsSpans(t *testing.T) {
	content := encodeWorkbook(t, [][]any{{"Fees for 2026"}, {}, {"zone \\ fill", "<= 70%", "> 70%"}, {"north", 0.01, 0.02}, {"south", nil, 0.04}}, nil)
	base, err := load.Load(kb.SourceRoot{FS: fstest.MapFS{"b.toml": {Data: []byte(freightBase + `from = "fees"`)}, "fees": {Data: content}}, MainFile: "b.toml"})
	if err != nil {
		t.Fatal(err)
	}
	var positions []string
	for _, rule := range base.Goals[0].Rules {
		positions = append(positions, fmt.Sprintf("%s!%d:%d", rule.Span.File.Sheet, rule.Span.Line(), rule.Span.Column()))
	}
	if actual, expected := strings.Join(positions, " "), "Sheet1!4:2 Sheet1!4:3 Sheet1!5:3"; actual != expected {
		t.Errorf("the spans of the rules = %s, expected %s", actual, expected)
	}
}

func TestAmbiguousTableFilesAreRefused(t *testing.T) {
	checkCSVFees(t, [][2]string{
		{"worth\tfee\n< 300.000\t4%\n", `fees:2:1: "300.000" is ambiguous`},
		{"crates\tfee\n< 0.5\t1%\n< 3.500\t4%\n", "0.04"},
		{"crates,fee\n< 3.500,4%\n", "0.04"},
		{"worth,fee\n> 1,4%\n\nAmounts in thousands,\n", `fees:4:1: this note states the unit "thousand"`},
		{"zone,crates,fee\nnorth,,\n,> 1,1%\nsouth,,\n,> 1,4%\n", "fees:2:1: this row concludes nothing"},
		{"zone,fee\nsouth,4\n", "fees:2:2: 4 is ambiguous"},
	})
}
