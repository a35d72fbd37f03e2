package data

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"
)

func dumpWorkbook(t *testing.T, content string) string {
	return dumpTable(t, NewStreamSource("a.xlsx", strings.NewReader(content)), loanOptions)
}

func formatRootRelationships(target string) string {
	return `<Relationships><Relationship Id="1" Type="http://purl.oclc.org/ooxml/officeDocument/relationships/officeDocument" Target="` + target + `"/></Relationships>`
}

// The package is strict OOXML, with prefixes and with its parts in unusual directories.
func TestPackageRelationships(t *testing.T) {
	const namespaces = `xmlns:x="http://purl.oclc.org/ooxml/spreadsheetml/main" xmlns:r="http://purl.oclc.org/ooxml/officeDocument/relationships"`
	const linkType = `Type="http://purl.oclc.org/ooxml/officeDocument/relationships/`
	for target, part := range map[string]string{
		"s.xml":              "book/s.xml",
		"/Data/S.xml":        "data/s.xml",
		"../my%20sheet.xml":  "my sheet.xml",
		"./my%20sheet.xml":   "book/my%20sheet.xml",
		`sheets\a&amp;b.xml`: `book\sheets\a&b.xml`,
	} {
		content := zipParts(map[string]string{
			"_rels/.rels":   formatRootRelationships("/book/main.xml"),
			"book/main.xml": `<x:workbook ` + namespaces + `><x:sheets><x:sheet name="S" sheetId="1" r:id="a"/></x:sheets></x:workbook>`,
			"book/_rels/main.xml.rels": `<Relationships><Relationship Id="a" ` + linkType + `worksheet" Target="` + target + `"/>
				<Relationship Id="b" ` + linkType + `sharedStrings" Target="../t.xml"/></Relationships>`,
			"t.xml": `<x:sst ` + namespaces + `><x:si><x:t>id</x:t></x:si></x:sst>`,
			part: `<x:worksheet ` + namespaces + `><x:sheetData><x:row><x:c t="s"><x:v>0</x:v></x:c></x:row>
				<x:row><x:c t="inlineStr"><x:v>25</x:v><x:is><x:t>25</x:t></x:is></x:c></x:row></x:sheetData></x:worksheet>`,
		})
		if actual, expected := dumpWorkbook(t, content), "id / 2:25"; actual != expected {
			t.Errorf("read(target %q, part %q) = %q, expected %q", target, part, actual, expected)
		}
	}
}

func encodeUTF16(text string) string {
	return string(must(binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune(text)))))
}

func TestUnsupportedKinds(t *testing.T) {
	encrypted := string(must(excelize.Encrypt([]byte(zipWorksheet("")), &excelize.Options{Password: "a"})))
	// A directory entry is a name of 64 bytes, and then its length.
	formatEntry := func(name string) string {
		return encodeUTF16(name + strings.Repeat("\x00", 32-len(name)) + string(rune(2*len(name)+2)))
	}
	for _, c := range []struct {
		name, content string
		expected      ErrorCode
	}{
		{"a.xlsx", encrypted, IsEncrypted},
		{"a.xls", strings.Replace(encrypted, formatEntry("EncryptedPackage"), formatEntry("Workbook"), 1), IsOldWorkbook},
		{"a.xls", encrypted[:100], Unsupported},
		{"a.ods", zipParts(map[string]string{"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}), IsOpenDocument},
		{"a.odt", zipParts(map[string]string{"mimetype": "application/vnd.oasis.opendocument.text"}), IsTextDocument},
		{"a.xlsb", zipParts(map[string]string{"_rels/.rels": formatRootRelationships("xl/workbook.bin")}), IsBinaryWorkbook},
		{"a.docx", zipParts(map[string]string{"_rels/.rels": formatRootRelationships("word/document.xml")}), IsTextDocument},
		{"a.pptx", zipParts(map[string]string{"_rels/.rels": formatRootRelationships("ppt/presentation.xml")}), IsPresentation},
		{"a.xlsx", zipParts(map[string]string{"_rels/.rels": formatRootRelationships("xl/workbook.xml")}), Corrupt},
		{"a.numbers", zipParts(map[string]string{"Index/Document.iwa": ""}), IsNumbers},
		{"a.zip", zipParts(map[string]string{"a.csv": "id\n1\n"}), IsArchive},
		{"a.csv.gz", "\x1f\x8b\x08", IsArchive},
		{"a.xlsx", "%PDF-1.7\n", IsPDF},
		{"a.xls", "\ufeff\r\n<HTML><body><table>", IsHTML},
		{"a.xls", encodeUTF16("\ufeff<table><tr><td>id"), IsHTML},
		{"a.xls", `<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet><Table>`, IsXMLSpreadsheet},
	} {
		_, err := Open(t.Context(), NewFileSource(writeTempFile(t, c.name, c.content)), loanOptions)
		if actual := getErrorCode(err); actual != c.expected {
			t.Errorf("Open(%s with %.40q) fails with %s, expected %s", c.name, c.content, actual, c.expected)
		}
	}
	assertEqual(t, dumpTable(t, NewStreamSource("a.xls", strings.NewReader("<5\tid\nx\t1\n")), loanOptions), "<5|id / 2:x|1")
}
