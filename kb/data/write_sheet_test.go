package data

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"strings"
	"testing"
)

// keepSheet returns the worksheet XML sheetXML after a Writer has added a result column to it.
func keepSheet(t *testing.T, sheetXML string) string {
	var input, output bytes.Buffer
	archive := zip.NewWriter(&input)
	for name, content := range map[string]string{
		"[Content_Types].xml":        `<Types/>`,
		"xl/workbook.xml":            `<workbook xmlns:r="r"><sheets><sheet name="Loans" r:id="a"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Type="x/worksheet" Target="my%20sheet.xml"/></Relationships>`,
		"xl/my sheet.xml":            sheetXML,
	} {
		must(must(archive.Create(name)).Write([]byte(content)))
	}
	requireNoError(t, archive.Close())
	source := NewFileSource(writeTempFile(t, "in.xlsx", input.String()))
	in := must(Open(t.Context(), source, loanOptions))
	defer in.Close()
	file := OutputFile{Writer: &output, Path: "out.xlsx", Format: Excel, Source: &source}
	requireNoError(t, copyRows(in, must(NewFileWriter(file, in, OutputColumns{Results: []OutputColumn{{Name: "risk"}}})), minusHalf))
	return string(must(fs.ReadFile(must(zip.NewReader(bytes.NewReader(output.Bytes()), int64(output.Len()))), "xl/my sheet.xml")))
}

func TestKeptSheetGainsOnlyResultCells(t *testing.T) {
	// Each + line is added to the sheet, and each - line is removed from it.
	const difference = `
 <?xml version="1.0"?><x:worksheet xmlns:x="x"><!-- <x:sheetData> -->
-<x:dimension ref="A1"/>
+<x:dimension ref="A1:C3"/>
+<x:cols><x:col min="3" max="3" width="10" customWidth="1"/></x:cols>
 <x:sheetData><x:row><x:c t="inlineStr"><x:is><x:t><![CDATA[id]]></x:t></x:is></x:c><x:c t='str'><x:v>amount</x:v></x:c>
+<x:c r="C1" t="inlineStr"><x:is><x:t xml:space="preserve">risk</x:t></x:is></x:c>
 </x:row>
-<x:row r="2" spans="1:2">
+<x:row r="2" >
 <x:c r="A2"><x:v>1</x:v></x:c><x:c r="B2" t="str"><x:f>IF(A2>0,"","a")</x:f><x:v></x:v></x:c>
+<x:c r="C2" t="n"><x:v>-0.5</x:v></x:c>
 <x:c r="E2" s="0"/></x:row><x:row r="3"/></x:sheetData></x:worksheet>`
	var original, expected strings.Builder
	for line := range strings.SplitSeq(strings.TrimPrefix(difference, "\n"), "\n") {
		if line[0] != '+' {
			original.WriteString(line[1:])
		}
		if line[0] != '-' {
			expected.WriteString(line[1:])
		}
	}
	assertEqual(t, keepSheet(t, original.String()), expected.String())
}
