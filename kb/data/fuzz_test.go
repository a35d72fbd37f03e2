package data

import (
	"database/sql"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"
)

// readValidRows parses content and returns its cells. isValid is false after any error.
func readValidRows(t *testing.T, name, content string) (rows [][]string, isValid bool) {
	table, err := Open(t.Context(), NewStreamSource(name, strings.NewReader(content)), loanOptions)
	if err != nil {
		return nil, false
	}
	for row, err := range table.Rows() {
		if err != nil || row.Err != nil {
			return nil, false
		}
		rows = append(rows, slices.Clone(row.Cells))
	}
	return rows, true
}

// rewriteTable parses content and returns it written in format. It fails the test on an error
// that is not an *Error.
func rewriteTable(t *testing.T, name, content string, format Format) string {
	var out strings.Builder
	table, err := Open(t.Context(), NewStreamSource(name, strings.NewReader(content)), loanOptions)
	if err == nil {
		err = copyRows(table, must(NewWriter(&out, format, table, nil)))
	}
	if _, typed := errors.AsType[*Error](err); err != nil && !typed {
		t.Fatal(err)
	}
	return out.String()
}

const fuzzHeader = "id,amount,金额\n"

func FuzzCSV(f *testing.F) {
	f.Add("1,\"a\"\"\r\nb\",北\r\n\n,,\n2, 5 ,\"\"")
	f.Fuzz(func(t *testing.T, body string) {
		content := fuzzHeader + body
		if !utf8.ValidString(body) {
			return
		}
		whole := dumpTable(t, NewStreamSource("a.csv", strings.NewReader(content)), loanOptions)
		assertEqual(t, dumpTable(t, NewStreamSource("a.csv", iotest.OneByteReader(strings.NewReader(content))), loanOptions), whole)
		expected, err := csv.NewReader(strings.NewReader(content)).ReadAll()
		if err != nil || strings.Contains(strings.ReplaceAll(body, "\r\n", ""), "\r") { // encoding/csv does not end a line at a lone CR
			return
		}
		expected = slices.DeleteFunc(expected[1:], func(cells []string) bool { return isBlank(strings.Join(cells, "")) })
		actual, _ := readValidRows(t, "a.csv", content)
		assertEqual(t, fmt.Sprintf("%q", actual), fmt.Sprintf("%q", expected))
	})
}

func FuzzCSVRoundTrip(f *testing.F) {
	f.Add("1, \"a\"\"\rb\" ,5\" pipe\n=1,-2,-x\n3\n")
	f.Fuzz(func(t *testing.T, body string) {
		expected, isValid := readValidRows(t, "a.csv", fuzzHeader+body)
		if !isValid {
			return
		}
		written := rewriteTable(t, "a.csv", fuzzHeader+body, CSV)
		actual, _ := readValidRows(t, "a.csv", written)
		for _, cells := range expected {
			for i, cell := range cells {
				if anyNeedsFormulaEscape(cells[i : i+1]) {
					cells[i] = "'" + cell
				}
			}
		}
		assertEqual(t, fmt.Sprintf("%q", actual), fmt.Sprintf("%q", expected))
	})
}

func decodeJSONObjects(text string) (objects []map[string]any, err error) {
	d := json.NewDecoder(strings.NewReader(text))
	d.UseNumber()
	for err == nil && d.More() {
		var object map[string]any
		err = d.Decode(&object)
		objects = append(objects, object)
	}
	return objects, err
}

// An object that is read and rewritten must decode to the same value with encoding/json.
func FuzzJSON(f *testing.F) {
	f.Add(`{"a": [1, {"b": "},"}], "c\"": "\u5317", "d": null, "e": -1.10e3, "f": true}`)
	f.Fuzz(func(t *testing.T, object string) {
		for _, content := range []string{object, "[" + object + "]"} {
			written := rewriteTable(t, "a.json", content, JSONLines)
			actual, err := decodeJSONObjects(written)
			requireNoError(t, err)
			expected, err := decodeJSONObjects(object)
			if _, isValid := readValidRows(t, "a.json", content); !isValid || err != nil || len(actual) != 1 || len(expected) != 1 || !json.Valid([]byte(object)) {
				continue
			}
			renamed := slices.ContainsFunc(slices.Collect(maps.Keys(expected[0])), func(key string) bool { return key == "" || key != strings.TrimSpace(key) })
			if !renamed && !reflect.DeepEqual(actual, expected) {
				t.Errorf("rewriteTable(%q) decodes to %v, expected %v", content, actual, expected)
			}
		}
	})
}

func FuzzWorkbook(f *testing.F) {
	f.Add(formatSheetXML(`<row><c t="s"><v>0</v></c><c t="inlineStr"><is><t>a_x0009_</t></is></c></row>
		<row r="3"><c r="A3" s="1"><v>46024.5</v></c><c s="2"><f>1</f><v>0.5</v></c><c t="b"><v>1</v></c><c t="d"><v>2026-01-02</v></c></row>`),
		`<sst><si><r><t>id</t></r><rPh><t>x</t></rPh></si></sst>`,
		`<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[Red]yyyy&quot;a&quot;"/></numFmts><cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="9"/></cellXfs></styleSheet>`)
	f.Fuzz(func(t *testing.T, sheet, shared, styles string) {
		written := rewriteTable(t, "a.xlsx", zipWorkbook(sheet, shared, styles), JSONLines)
		if _, err := decodeJSONObjects(written); err != nil || !utf8.ValidString(written) {
			t.Errorf("rewriteTable(workbook) = %q with decoding error %v, expected valid UTF-8 JSON", written, err)
		}
	})
}

// ParseParameters must find every named parameter that SQLite requires, and must reject a
// second statement.
func FuzzParameters(f *testing.F) {
	f.Add("select :a, ':b' as \":c\", 1 [:d], 2 `:e` /* :f; */ where :年 = :a -- :g\n;")
	db := must(sql.Open("sqlite", "file::memory:"))
	defer db.Close()
	f.Fuzz(func(t *testing.T, query string) {
		names, err := ParseParameters(query)
		if err != nil {
			assertEqual(t, getErrorCode(err), QueryRejected)
			return
		}
		params := map[string]Cell{}
		for _, name := range names {
			params[name] = Cell{}
		}
		assertEqual(t, len(params), len(names))
		_, err = db.ExecContext(t.Context(), "explain "+query, toNamedArgs(params)...)
		if _, name, missed := strings.Cut(fmt.Sprint(err), "missing named argument "); missed && !strings.ContainsAny(query, "@$#") && !strings.Contains(query, "::") {
			t.Errorf("ParseParameters(%q) = %q, expected it to include %s", query, names, name)
		}
		if _, err := ParseParameters(query + "\n*/\n; drop table t"); err == nil {
			t.Errorf("ParseParameters(%q and a second statement) = nil error, expected QueryRejected", query)
		}
	})
}
