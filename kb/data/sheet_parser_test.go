package data

import (
	"encoding/xml"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A sheetGenerator writes random XML for a sheet and its shared strings, in any syntax that XML
// allows.
type sheetGenerator struct {
	*rand.Rand
	prefix        string
	sharedStrings []string // <si> elements
}

func (g *sheetGenerator) pickRandom(choices ...string) string { return choices[g.IntN(len(choices))] }

// generateFiller returns what may appear between elements.
func (g *sheetGenerator) generateFiller() string {
	if g.IntN(20) > 0 {
		return ""
	}
	return g.pickRandom("\r\n  ", "<!-- </row></si> -->", `<!--<mergeCell ref="A1:B9"/>-->`, "<?note </row> ?>")
}

// formatElement returns the element name with content. attributes alternates names and values.
func (g *sheetGenerator) formatElement(name, content string, attributes ...string) string {
	tag := "<" + g.prefix + name
	for pair := range slices.Chunk(attributes, 2) {
		quote := g.pickRandom(`"`, `'`)
		tag += g.pickRandom(" ", "\n\t") + pair[0] + g.pickRandom("=", " = ") + quote + pair[1] + quote
	}
	tag += g.pickRandom("", " ")
	if content == "" && g.IntN(2) == 0 {
		return tag + "/>" + g.generateFiller()
	}
	return tag + ">" + content + "</" + g.prefix + name + g.pickRandom(">", " >") + g.generateFiller()
}

func (g *sheetGenerator) generateTextElement() string {
	var text strings.Builder
	text.WriteString("a")
	for range g.IntN(4) {
		text.WriteString(g.pickRandom("b", " ", "北京", "😀", "&amp;lt;", "&lt;", "&gt;", "&quot;", "&apos;", "&#13;", "&#x5317;",
			"\r\n", "\r", `>"'`, "<![CDATA[</row></si>&amp;\r\n]]>", "<!-- c -->", "!?"))
	}
	return g.formatElement("t", text.String(), "xml:space", "preserve")
}

func (g *sheetGenerator) generateRichText() string {
	if g.IntN(2) == 0 {
		return g.generateTextElement() + g.formatElement("rPh", g.generateTextElement())
	}
	properties := g.formatElement("rPr", g.formatElement("rFont", "", "val", "a/>b"))
	return g.formatElement("r", properties+g.generateTextElement()) + g.formatElement("r", g.generateTextElement())
}

func (g *sheetGenerator) generateCell(reference string) string {
	switch g.IntN(4) {
	case 0:
		g.sharedStrings = append(g.sharedStrings, g.formatElement("si", g.generateRichText()))
		return g.formatElement("c", g.formatElement("v", fmt.Sprint(len(g.sharedStrings)-1)), "t", "s", "r", reference)
	case 1:
		return g.formatElement("c", g.formatElement("is", g.generateRichText()), "r", reference, "t", "inlineStr")
	case 2:
		return g.formatElement("c", g.formatElement("f", g.pickRandom("", "A1&lt;2"))+g.formatElement("v", fmt.Sprint(g.IntN(1000))), "r", reference)
	}
	return g.formatElement("c", "", "r", reference, "s", "0")
}

// generateSheet returns a sheet with a header and rowCount rows of 4 columns, and its shared strings.
func (g *sheetGenerator) generateSheet(rowCount int) (sheet, shared string) {
	var rows strings.Builder
	rows.WriteString(formatRowsXML("id|b|c|d"))
	for i := range rowCount {
		line := fmt.Sprint(2 + 2*i)
		var cells strings.Builder
		for _, column := range "ABCD"[:g.IntN(5)] {
			cells.WriteString(g.generateCell(string(column) + line))
		}
		rows.WriteString(g.formatElement("row", cells.String(), "r", line))
	}
	sheet = xml.Header + g.formatElement("worksheet", g.formatElement("sheetData", rows.String())+"<extLst><xdr:row>1</xdr:row></extLst>")
	return sheet, g.formatElement("sst", strings.Join(g.sharedStrings, ""))
}

// dumpWithEncodingXML returns what dumpTable should for a sheet from generateSheet.
func dumpWithEncodingXML(t *testing.T, sheet, shared string) string {
	type richText struct {
		Text string   `xml:"t"`
		Runs []string `xml:"r>t"`
	}
	var table struct {
		Strings []richText `xml:"si"`
		Rows    []struct {
			Line  int `xml:"r,attr"`
			Cells []struct {
				Type   string   `xml:"t,attr"`
				Value  string   `xml:"v"`
				Inline richText `xml:"is"`
			} `xml:"c"`
		} `xml:"sheetData>row"`
	}
	requireNoError(t, xml.Unmarshal([]byte(sheet), &table))
	requireNoError(t, xml.Unmarshal([]byte(shared), &table))
	dump := []string{"id|b|c|d"}
	for _, row := range table.Rows[1:] {
		cells := make([]string, 4)
		for i, cell := range row.Cells {
			if cell.Type == "s" {
				cell.Inline = table.Strings[must(strconv.Atoi(cell.Value))]
				cell.Value = ""
			}
			cells[i] = cell.Value + cell.Inline.Text + strings.Join(cell.Inline.Runs, "")
		}
		if strings.Join(cells, "") != "" {
			dump = append(dump, fmt.Sprintf("%d:%s", row.Line, strings.Join(cells, "|")))
		}
	}
	return strings.Join(dump, " / ")
}

// Each sheet and its shared strings span several segments.
func TestScannerAgreesWithEncodingXML(t *testing.T) {
	for seed := range uint64(6) {
		g := sheetGenerator{Rand: rand.New(rand.NewPCG(seed, 0)), prefix: []string{"", "x:"}[seed%2]}
		sheet, shared := g.generateSheet(3000)
		actual := strings.Split(dumpWorkbook(t, zipWorkbook(sheet, shared, "<styleSheet/>")), " / ")
		for i, expected := range strings.Split(dumpWithEncodingXML(t, sheet, shared)+" / end", " / ") {
			if row := append(actual, "end")[i]; row != expected {
				t.Fatalf("read(seed %d) has the row %q, expected %q", seed, row, expected)
			}
		}
	}
}

// The malformed row is far beyond the header sample and the first segment.
func TestMalformedRowEndsTheTable(t *testing.T) {
	const validRow = `<row><c><v>1</v></c></row>`
	validRows := formatRowsXML("id") + strings.Repeat(validRow, 9998)
	for _, row := range []string{
		`<row><c><v>1</v></row>`,
		`<row><c><v>1</c></v></row>`,
		`<row><c><v>1<b/>2</v></c></row>`,
		`<row><c r=A1><v>1</v></c></row>`,
		`<row><c t="str><v>1</v></c></row>`,
		`<row><c t="str"><v>a & b</v></c></row>`,
		`<row><c t="str"><v>&nbsp;</v></c></row>`,
		`<row><c t="s"><v>7</v></c></row>`,
		`<row><c><v>1</v></c>`,
	} {
		dump := dumpWorkbook(t, zipWorksheet(formatSheetXML(validRows+row+strings.Repeat(validRow, 6000))))
		if _, actual, _ := strings.CutLast(dump, " / "); actual != "corrupt@10000" {
			t.Errorf("read(%s) ends with %q, expected corrupt@10000", row, actual)
		}
	}
}

func TestDamagedSheetFailsToOpen(t *testing.T) {
	sheet := formatSheetXML(formatRowsXML("id", "1234") + strings.Repeat(formatRowsXML("a"), 5000))
	for name, content := range map[string]string{
		"truncated after a row": zipWorksheet(strings.TrimSuffix(sheet, "</sheetData></worksheet>")),
		"truncated in a tag":    zipWorksheet(sheet[:len(sheet)-1]),
		"wrong checksum":        strings.Replace(zipWorksheet(sheet), "1234", "1235", 1),
		"not UTF-8":             zipWorksheet(strings.Replace(sheet, "1234", "\xff", 1)),
	} {
		if actual := dumpWorkbook(t, content); actual != "corrupt@0" {
			t.Errorf("read(%s) = %.40q, expected corrupt@0", name, actual)
		}
	}
}

func TestChunkIsIterableTwice(t *testing.T) {
	table := must(Open(t.Context(), newMergedSource(formatRowsXML("id|amount", "a|1", "|2"), "A2:A3"), loanOptions))
	defer table.Close()
	chunk := must(table.Next())
	for range 2 {
		var cells []string
		for row := range chunk {
			cells = append(cells, row.Cells...)
		}
		assertEqual(t, strings.Join(cells, "|"), "a|1|a|2")
	}
}
