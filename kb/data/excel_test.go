package data

import (
	"archive/zip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

func readFile(path string) string { return string(must(os.ReadFile(path))) }

func createWorkbook(t *testing.T, fill func(f *excelize.File)) Source {
	f, path := excelize.NewFile(), filepath.Join(t.TempDir(), "a.xlsx")
	fill(f)
	requireNoError(t, f.SaveAs(path))
	return NewFileSource(path)
}

func setRow(t *testing.T, f *excelize.File, sheet, cell string, values ...any) {
	must(f.NewSheet(sheet))
	requireNoError(t, f.SetSheetRow(sheet, cell, &values))
}

func formatSheetXML(rows string) string {
	return "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"
}

// zipWorksheet returns a minimal workbook that contains the worksheet XML sheet.
func zipWorksheet(sheet string) string { return zipWorkbook(sheet, "<sst/>", "<styleSheet/>") }

func zipWorkbook(sheet, shared, styles string) string {
	return zipParts(listWorkbookParts(sheet, shared, styles))
}

// listWorkbookParts returns the content of each part of a minimal workbook, by name.
func listWorkbookParts(sheet, shared, styles string) map[string]string {
	return map[string]string{
		"xl/workbook.xml": `<workbook><sheets><sheet name="S" r:id="1"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="1" Type="x/worksheet" Target="/xl/s.xml"/>
			<Relationship Type="x/sharedStrings" Target="t.xml"/><Relationship Type="x/styles" Target="u.xml"/></Relationships>`,
		"xl/s.xml": sheet,
		"xl/t.xml": shared,
		"xl/u.xml": styles,
	}
}

func zipParts(parts map[string]string) string {
	var out strings.Builder
	z := zip.NewWriter(&out)
	for name, content := range parts {
		header := &zip.FileHeader{Name: name}
		if len(content) > MaxRowBytes {
			header.Method = zip.Deflate
		}
		must(io.WriteString(must(z.CreateHeader(header)), content))
	}
	_ = z.Close()
	return out.String()
}

func TestExcelValues(t *testing.T) {
	for _, c := range []struct {
		value    any
		format   string
		expected string
	}{
		{0.30000000000000004, "General", "0.3"},
		{0.1234, "0%", "0.1234"},
		{-1234567.5, `[Red]#,##0 "days"`, "-1234567.5 days"},
		{1e-7, "0.00E+00", "0.0000001"},
		{1e18, "0", "1000000000000000000"},
		{46024, `yyyy"年"m"月"d"日"`, "2026-01-02"},
		{46024.5625, "dd/mm/yy hh:mm", "2026-01-02T13:30:00"},
		{46024.9999999, "mmm", "2026-01-03"},
		{59, "d-mmm", "1900-02-28"},
		{0.5, "h:mm AM/PM", "12:00:00"},
		{1.5, "[h]:mm", "36:00:00"},
		{7, "000", "007"},
		{1234, "000", "1234"},
		{-7.5, "0000", "-7.5"},
		{"007", "yyyy-mm-dd", "007"},
		{"0.30000000000000004", "@", "0.30000000000000004"},
		{true, "General", "true"},
	} {
		src := createWorkbook(t, func(f *excelize.File) {
			setRow(t, f, "Sheet1", "A1", "id")
			setRow(t, f, "Sheet1", "A2", c.value)
			requireNoError(t, f.SetCellStyle("Sheet1", "A2", "A2", must(f.NewStyle(&excelize.Style{CustomNumFmt: &c.format}))))
		})
		assertEqual(t, dumpTable(t, src, loanOptions), "id / 2:"+c.expected)
	}
}

func TestExcelDateSystems(t *testing.T) {
	for _, date1904 := range []bool{false, true} {
		src := createWorkbook(t, func(f *excelize.File) {
			requireNoError(t, f.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &date1904}))
			setRow(t, f, "Sheet1", "A1", "id")
			setRow(t, f, "Sheet1", "A2", time.Date(2026, 1, 2, 0, 0, 0, 0, time.UTC))
		})
		assertEqual(t, dumpTable(t, src, loanOptions), "id / 2:2026-01-02")
	}
}

func TestExcelSheets(t *testing.T) {
	src := createWorkbook(t, func(f *excelize.File) {
		setRow(t, f, "Sheet1", "A1", "Read me")
		setRow(t, f, "Loans", "A1", "March")
		setRow(t, f, "Loans", "B3", "id", "amount")
		setRow(t, f, "Loans", "B4", 1)
		setRow(t, f, "Loans", "B6", 2, 6, "checked")
		setRow(t, f, "Firms", "A1", "id", "name")
		setRow(t, f, "Old", "A1", "id", "amount")
		requireNoError(t, f.SetSheetVisible("Old", false))
	})
	assertEqual(t, dumpTable(t, src, loanOptions), "|id|amount| / 4:|1|| / 6:|2|6|checked")
	assertEqual(t, dumpTable(t, src, Options{IsKnown: matchNames("id")}), "ambiguous_sheet@0")
	assertEqual(t, dumpTable(t, src, Options{}), "ambiguous_sheet@0")
	assertEqual(t, dumpTable(t, src, Options{Sheet: "old"}), "id|amount")
	assertEqual(t, dumpTable(t, src, Options{Sheet: "New"}), "no_such_sheet@0")
}

func TestExcelXML(t *testing.T) {
	const header = `<row><c t="str"><v>id</v></c><c t="str"><v>note</v></c></row>`
	for rows, expected := range map[string]string{
		`<row><c t="e"><v>#N/A</v></c></row><row><c><v>1</v></c><c t="e"><v>#REF!</v></c></row>`:            "id|note / 2:#N/A|!error_cell / 3:1|#REF!",
		`<row><c><f>1+1</f><v/></c></row><row><c><f>1+1</f><v>2</v></c></row>`:                              "id|note / 2:|!uncalculated / 3:2|",
		`<row><c t="inlineStr"><is><r><t>a_x0009_</t></r><r><t>b</t></r><rPh><t>c</t></rPh></is></c></row>`: "id|note / 2:a\tb|",
		`<row><c t="s"><v>3</v></c></row>`:     "corrupt@2",
		`<row><c r="ZZZZ2"><v>3</v></c></row>`: "corrupt@2",
	} {
		assertEqual(t, dumpTable(t, NewStreamSource("stdin", strings.NewReader(zipWorksheet(formatSheetXML(header+rows)))), loanOptions), expected)
	}
}

func TestInvalidWorkbooks(t *testing.T) {
	good := zipWorksheet(formatSheetXML(`<row><c><v>1</v></c></row>`))
	for content, expected := range map[string]string{
		good[:len(good)/2]: "corrupt@0",
		zipWorksheet(`<worksheet><sheetData><row><c><v>1</v></c></row>`):                                                                                 "corrupt@0",
		zipWorksheet(formatSheetXML(strings.Repeat(" ", 24<<20))):                                                                                        "too_large@0",
		zipWorksheet(formatSheetXML("<row><c><v>" + strings.Repeat("x", 2<<20) + "</v></c></row>")):                                                      "row_too_long@1",
		zipWorksheet(formatSheetXML(strings.Repeat(" ", 9<<20))):                                                                                         "row_too_long@0",
		zipWorkbook(formatSheetXML(`<row><c t="s"><v>0</v></c><c t="s"><v>0</v></c></row>`), "<si><t>"+strings.Repeat("x", 600_000)+"</t></si>", "<a/>"): "row_too_long@1",
		zipWorksheet(formatSheetXML("")):                                                                                                                 "no_header@0",
		"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1":                                                                                                               "unsupported@0",
	} {
		assertEqual(t, dumpTable(t, NewFileSource(writeTempFile(t, "a.xlsx", content)), loanOptions), expected)
	}
}
