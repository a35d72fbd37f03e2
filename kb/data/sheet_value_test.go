package data

import (
	"fmt"
	"html"
	"strings"
	"testing"
)

// readFirstRow returns the first row of the table in the workbook content.
func readFirstRow(t *testing.T, content string) *Row {
	table := must(Open(t.Context(), NewStreamSource("a.xlsx", strings.NewReader(content)), loanOptions))
	defer table.Close()
	for row, err := range table.Rows() {
		requireNoError(t, err)
		return row
	}
	t.Fatal("the table has no rows, expected one")
	return nil
}

func TestNumberFormats(t *testing.T) {
	for _, c := range []struct {
		stored, format string // a format that begins with "id " is built in
		kind           Kind
		text           string
	}{
		{"0.30000000000000004", "General", Number, "0.3"},
		{"1.1000000000000001", "id 0", Number, "1.1"},
		{"1.50", "id 2", Number, "1.5"},
		{"1E-3", "id 0", Number, "0.001"},
		{"12345678901234.56", "id 4", Number, "12345678901234.56"},
		{"-12345678901234.561", "id 4", Number, "-12345678901234.56"},
		{"1.234567890123456E+13", "id 4", Number, "12345678901234.56"},
		{"123456789012345.59", "id 4", Number, "123456789012345.6"},
		{"12345678901234567", "id 1", Number, "12345678901234567"},
		{"5", `_(* #,##0.00_);_(* \(#,##0.00\);_(* "-"??_);_(@_)`, Number, "5"},
		{"5", `[$USD-409] #,##0.00`, Number, "5"},
		{"5", `USD 0.00`, Number, "5"},
		{"5", `0" days; 1 shift"`, Number, "5"},
		{"5", `0.00E-00`, Number, "5"},
		{"5", `0.0_%`, Number, "5"},
		{"5", `G/通用格式`, Number, "5"},
		{"5", `[DBNum2][$-804]General`, Number, "5"},
		{"5", `# ?/?`, Number, "5"},
		{"5", `;;;`, Number, "5"},
		{"5", `0", paid"`, Number, "5"},

		{"0.12", "id 9", kindPercent, "0.12"},
		{"-0.12", `0.0%;[Red](0.0%);"-"`, kindPercent, "-0.12"},
		{"0", `0.0%;[Red](0.0%);"-"`, kindPercent, "0"},
		{"12", `0"%"`, kindQuantity, "12%"},
		{"12.5", `0.0\%`, kindQuantity, "12.5%"},
		{"12", `0"% a year"`, kindQuantity, "12%"},
		{"12", `General"%"`, kindQuantity, "12%"},
		{"0.5", `[<1]0%;0`, kindPercent, "0.5"},
		{"5", `[<1]0%;0`, Number, "5"},

		{"250000", `#,##0,`, kindScaled, "250000"},
		{"250000", `0.0,,"M"`, kindScaled, "250000"},
		{"-250000", `#,##0,_);(#,##0,);"-"`, kindScaled, "-250000"},
		{"250000", `0!.0,"万"`, kindScaled, "250000"},
		{"250000", `0\.0000`, kindScaled, "250000"},
		{"250000", `0!.0000"万元"`, kindScaled, "250000"},
		{"250000", `#"."0000`, kindScaled, "250000"},
		{"2500", `[>=1000000]0.0,,"M";[>=1000]0.0,"K";0`, kindScaled, "2500"},
		{"250", `[>=1000000]0.0,,"M";[>=1000]0.0,"K";0`, Number, "250"},

		{"7", `[Blue]0000;@`, Text, "0007"},
		{"12345678", `000\-00\-0000`, Text, "012345678"},
		{"10203", `00\.00\.00`, Text, "010203"},
		{"7", `00.0`, Number, "7"},

		{"1.875", "id 46", Text, "45:00:00"},
		{"1.875", `[h]:mm`, Text, "45:00:00"},
		{"-0.0625", `[mm]:ss;-[mm]:ss`, Text, "-1:30:00"},
		{"1.7361111111111111E-5", `[s].0`, Text, "0:00:01.5"},
		{"0", `[HH]:MM`, Text, "0:00:00"},

		{"0", "id 20", Text, "00:00:00"},
		{"0.5", `mm:ss.00`, Text, "12:00:00"},
		{"0.75", `上午/下午h"时"mm"分"`, Text, "18:00:00"},
		{"46024", `[$-F800]dddd\,\ mmmm\ dd\,\ yyyy`, Date, "2026-01-02"},
		{"46024", `dd.mm.yyyy;@`, Date, "2026-01-02"},
		{"46024", `yyyy"-01"`, Date, "2026-01-02"},
		{"46024.5", `yyyy-mm-dd hh:mm:ss.000`, Date, "2026-01-02T12:00:00"},
		{"61", "id 14", Date, "1900-03-01"},
		{"0", "id 14", kindError, "0"},
		{"0", `yyyy-mm-dd;;`, kindError, "0"},
		{"0.5", "id 22", kindError, "0.5"},
		{"-3", `d/m/yy;@`, kindError, "-3"},
		{"-0.1", "id 20", kindError, "-0.1"},
		{"60", "id 14", kindError, "60"},
		{"20260102", "id 14", kindError, "20260102"},
	} {
		id, isBuiltIn := strings.CutPrefix(c.format, "id ")
		if !isBuiltIn {
			id = "164"
		}
		styles := fmt.Sprintf(`<styleSheet><numFmts><numFmt numFmtId="164" formatCode="%s"/></numFmts><cellXfs><xf numFmtId="%s"/></cellXfs></styleSheet>`, html.EscapeString(c.format), id)
		row := readFirstRow(t, zipWorkbook(formatSheetXML(formatRowsXML("id")+"<row><c><v>"+c.stored+"</v></c></row>"), "<sst/>", styles))
		if row.kinds[0] != c.kind || row.Cells[0] != c.text {
			t.Errorf("read(%s, %s) = kind %d %q, expected kind %d %q", c.stored, c.format, row.kinds[0], row.Cells[0], c.kind, c.text)
		}
	}
}

func TestInvalidDateIsAnErrorOnlyInAUsedColumn(t *testing.T) {
	rows := formatRowsXML("id|note") + `<row><c s="1"><v>0</v></c></row><row><c><v>1</v></c><c s="1"><v>0</v></c></row>`
	content := zipWorkbook(formatSheetXML(rows), "<sst/>", `<styleSheet><cellXfs><xf/><xf numFmtId="14"/></cellXfs></styleSheet>`)
	assertEqual(t, dumpWorkbook(t, content), "id|note / 2:0|!invalid_date / 3:1|0")
}

func TestISODates(t *testing.T) {
	for stored, expected := range map[string]string{
		"2026-01-02":               "2026-01-02",
		"2026-01-02T00:00:00.000Z": "2026-01-02",
		"2026-01-02T13:29:59.9999": "2026-01-02T13:30:00",
		"13:30:00.000":             "13:30:00",
		"1899-12-30":               "0!invalid_date",
	} {
		rows := formatRowsXML("id") + `<row><c t="d"><v>` + stored + `</v></c></row>`
		assertEqual(t, dumpWorkbook(t, zipWorksheet(formatSheetXML(rows))), "id / 2:"+expected)
	}
}

func TestUncalculatedFormulas(t *testing.T) {
	const uncalculated = "2:1|!uncalculated"
	const key, array = `<c><v>1</v></c>`, `<f t="array" ref="B2:B3">A2:A3</f>`
	for _, c := range []struct{ cells, ifCalculated, ifFullCalcOnLoad string }{
		{`<c><f>A2</f></c>`, uncalculated, uncalculated},
		{`<c t="str"><f>A2</f></c>`, uncalculated, uncalculated},
		{`<c><f t="shared" si="0"/><v/></c>`, uncalculated, uncalculated},
		{`<c><f>A2-1</f><v>0</v></c>`, "2:1|0", uncalculated},
		{`<c><f t="shared" si="0"/><v>0</v></c>`, "2:1|0", uncalculated},
		{`<c t="str"><f>""</f><v></v></c>`, "2:1|", uncalculated},
		{`<c><f>A2</f><v>1</v></c>`, "2:1|1", "2:1|1"},
		{`<c><v>0</v></c>`, "2:1|0", "2:1|0"},
		{`<c>` + array + `<v>0</v></c></row><row>` + key + `<c><v>0</v></c></row><row>` + key + `<c><v>0</v></c>`,
			"2:1|0 / 3:1|0 / 4:1|0", uncalculated + " / 3:1|!uncalculated / 4:1|0"},
		{`<c>` + array + `<v/></c></row><row>` + key,
			uncalculated + " / 3:1|!uncalculated", uncalculated + " / 3:1|!uncalculated"},
		{`<c>` + array + `<v>5</v></c></row><row>` + key + `<c t="str"><v></v></c>`,
			"2:1|5 / 3:1|", "2:1|5 / 3:1|!uncalculated"},
	} {
		parts := listWorkbookParts(formatSheetXML(formatRowsXML("id|amount")+"<row>"+key+c.cells+"</row>"), "<sst/>", "<styleSheet/>")
		assertEqual(t, dumpWorkbook(t, zipParts(parts)), "id|amount / "+c.ifCalculated)
		parts["xl/workbook.xml"] = strings.Replace(parts["xl/workbook.xml"], "</sheets>", `</sheets><calcPr fullCalcOnLoad="1"/>`, 1)
		assertEqual(t, dumpWorkbook(t, zipParts(parts)), "id|amount / "+c.ifFullCalcOnLoad)
	}
}

func TestCurrencySignIsAUnitOnlyAmongOthers(t *testing.T) {
	rows := formatRowsXML("id") + `<row><c><v>1</v></c></row><row><c s="1"><v>2</v></c></row>`
	for codes, expected := range map[[2]string]string{
		{`"£"0`, `[$£-809]0.00`}:            "id / 2:1 / 3:2",
		{`"£"0`, `0" GBP"`}:                 "id / 2:1 / 3:2",
		{`"£"0`, `[$$-409]0.00`}:            "id / 2:1 £ / 3:2 $",
		{`0.00\ [$€-407]`, `_("$"* 0_);-0`}: "id / 2:1 € / 3:2 $",
	} {
		styles := fmt.Sprintf(`<styleSheet><numFmts><numFmt numFmtId="164" formatCode="%s"/><numFmt numFmtId="165" formatCode="%s"/></numFmts>
			<cellXfs><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>`, html.EscapeString(codes[0]), html.EscapeString(codes[1]))
		assertEqual(t, dumpWorkbook(t, zipWorkbook(formatSheetXML(rows), "<sst/>", styles)), expected)
	}
}
