package data

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func matchNames(names ...string) func(string) bool {
	return func(name string) bool { return slices.Contains(names, strings.ToLower(name)) }
}

var loanOptions = Options{IsKnown: matchNames("id", "amount", "金额")}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func assertEqual[T comparable](t *testing.T, actual, expected T) {
	t.Helper()
	if actual != expected {
		t.Errorf("actual   %#v\nexpected %#v", actual, expected)
	}
}

func writeTempFile(t testing.TB, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func getErrorCode(err error) ErrorCode {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code
	}
	return ErrorCode(fmt.Sprint("untyped: ", err))
}

// dumpTable formats the table in src as "header / line:cells!code / …", and an error that ends
// it as "code@line".
func dumpTable(t testing.TB, src Source, opts Options) string {
	formatError := func(err error) string { return fmt.Sprintf("%s@%d", getErrorCode(err), wrapError("", err).Line) }
	table, err := Open(t.Context(), src, opts)
	if err != nil {
		return formatError(err)
	}
	defer table.Close()
	parts := []string{strings.Join(table.Header, "|")}
	for row, err := range table.Rows() {
		if err != nil {
			parts = append(parts, formatError(err))
			break
		}
		text := fmt.Sprintf("%d:%s", row.Line, strings.Join(row.Cells, "|"))
		if row.Err != nil {
			text += "!" + string(row.Err.Code)
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, " / ")
}

func TestTextFormats(t *testing.T) {
	for _, c := range []struct{ name, content, expected string }{
		{"plain.csv", "id,amount\n1,5\n2,6", "id|amount / 2:1|5 / 3:2|6"},
		{"mark.csv", "\ufeff\"id\",amount\n1,5\n", "id|amount / 2:1|5"},
		{"utf16.txt", "\xff\xfei\x00d\x00\t\x00x\x00\r\x00\n\x001\x00\t\x00\x17\x53", "id|x / 2:1|北"},
		{"ends.csv", "id,amount\r\n1,5\r2,6\n\r\n3,7\r", "id|amount / 2:1|5 / 3:2|6 / 5:3|7"},
		{"semicolons.csv", "id;amount\n1;5,5\n", "id|amount / 2:1|5,5"},
		{"hint.csv", "sep=|\nid|amount\n1|5,5\n", "id|amount / 3:1|5,5"},
		{"title.csv", "Loans, March; all\n\n ID ,Amount\n1,5\n,\n \n2\n", "ID|Amount / 4:1|5 / 7:2|"},
		{"quotes.csv", "id,amount\n\"a,\"\"b\"\"\r\nc\", \"1,2\" \n2,\"\"\n", "id|amount / 2:a,\"b\"\nc|1,2 / 4:2|"},
		{"stray.csv", "id,amount\n1,5\"\n\"2,6\n3,\"7\"\n4,\"8\n5,9\n",
			`id|amount / 2:1|5" / 3:"2|6!stray_quote / 4:3|7 / 5:4|"8!stray_quote / 6:5|9`},
		{"joined.csv", "id,amount\n1,\"a\n2,b\",\"c\n3,d\"\n", `id|amount / 2:1|"a!stray_quote / 3:2|b","c!stray_quote / 4:3|d"`},
		{"surplus.csv", "id,amount\n1,1,200\n2,6\n", "id|amount / 2:1|1,200!too_many_cells / 3:2|6"},
		{"one-column.csv", "amount\n1;2\n", "amount / 2:1;2"},
		{"header-only.csv", "id,amount", "id|amount"},
		{"empty.csv", "\n \n", "no_header@0"},
		{"gbk.csv", "id,\xbd\xf0\xb6\xee\n1,5\n", "not_utf8@1"},
		{"unmarked.csv", "i\x00d\x00\n\x00", "not_utf8@1"},
		{"array.json", ` [{"id":1.10,"tags":[1,{"a":"},"}]}, 7, {}, {"id":null,"tags":"a\"\u5317"}]`,
			`id|tags / 1:1.10|[1,{"a":"},"}] / 2:|!not_object / 3:| / 4:?|a"北`},
		{"lines.jsonl", "oops\n{\"id\":12345678901234567890,\"ok\":true}\r\n\n{\"id\":1,\"id\":2}\n{\"ok\" : false }",
			"id|ok / 1:|!not_object / 2:12345678901234567890|true / 4:1|!repeated_key / 5:|false"},
		{"cut.json", `[{"id":1},{"id":2}`, "not_json@2"},
		{"two.json", `[{"id":1}] [{"id":2}]`, "not_json@1"},
		{"pretty.json", "{\n\"id\": 1\n}\n{\n\"id\": 2\n}\n", "id / 1:1 / 2:2"},
		{"empty.json", "[]", "no_header@0"},
		{"text.xlsx", "id,amount\n", "corrupt@0"},
		{"text.db", "id,amount\n", "corrupt@0"},
	} {
		t.Run(c.name, func(t *testing.T) {
			assertEqual(t, dumpTable(t, NewFileSource(writeTempFile(t, c.name, c.content)), loanOptions), c.expected)
			assertEqual(t, dumpTable(t, NewStreamSource(c.name, iotest.OneByteReader(strings.NewReader(c.content))), loanOptions), c.expected)
		})
	}
}

func TestHeaderByShape(t *testing.T) {
	for content, expected := range map[string]string{
		"a;b\n1,5;2,5\n3,5;4,5\n":           "a|b / 2:1,5|2,5 / 3:3,5|4,5",
		"Report,,\na,b,c\n1,2,3\n":          "a|b|c / 3:1|2|3",
		"Report\na\tb\n1,200\t2\n":          "a|b / 3:1,200|2",
		",a,b\n0,1,2\n1,2,3\n":              "|a|b / 2:0|1|2 / 3:1|2|3",
		"note\nx;y\nz\n":                    "note / 2:x;y / 3:z",
		`{"a":1}` + "\n" + `{"b":2}` + "\n": "a|b / 1:1| / 2:|2",
		"[draft],b\n1,2\n":                  "[draft]|b / 2:1|2",
	} {
		assertEqual(t, dumpTable(t, NewStreamSource("stdin", strings.NewReader(content)), Options{}), expected)
	}
}

func TestEncodings(t *testing.T) {
	gbk := NewFileSource(writeTempFile(t, "a.csv", "id,name\n1,\xb1\xb1\xbe\xa9\n"))
	assertEqual(t, dumpTable(t, gbk, Options{Encoding: "GB18030"}), "id|name / 2:1|北京")
	assertEqual(t, dumpTable(t, gbk, Options{Encoding: "utf-8"}), "not_utf8@2")
	assertEqual(t, dumpTable(t, gbk, Options{Encoding: "klingon"}), "unknown_encoding@0")
	late := dumpTable(t, NewFileSource(writeTempFile(t, "a.csv", "id\n"+strings.Repeat("1\n", 100_000)+"\xff\n")), loanOptions)
	assertEqual(t, late[strings.LastIndex(late, " ")+1:], "not_utf8@100002")
}

func TestLimits(t *testing.T) {
	long := strings.Repeat("x", 2*MaxRowBytes)
	assertEqual(t, dumpTable(t, NewFileSource(writeTempFile(t, "a.csv", long)), loanOptions), "row_too_long@1")
	assertEqual(t, dumpTable(t, NewFileSource(writeTempFile(t, "a.csv", "id\n"+long)), loanOptions), "id / row_too_long@2")
	assertEqual(t, dumpTable(t, NewFileSource(writeTempFile(t, "a.json", `[{"id":"`+long+`"}]`)), loanOptions), "row_too_long@1")
	assertEqual(t, dumpTable(t, NewFileSource(writeTempFile(t, "a.csv", "id"+strings.Repeat(",", MaxColumns))), loanOptions), "too_many_columns@0")

	assertEqual(t, dumpTable(t, NewFileSource(writeTempFile(t, "a.csv", "id\n"+long[:MaxRowBytes+1]+"\n")), loanOptions), "id / row_too_long@2")
	assertEqual(t, dumpTable(t, NewFileSource(writeTempFile(t, "a.csv", "id\n"+long[:MaxRowBytes]+"\n")), loanOptions) == "id / 2:"+long[:MaxRowBytes], true)

	unclosed := dumpTable(t, NewFileSource(writeTempFile(t, "a.csv", "id\n\"1\n"+strings.Repeat(long[:999]+"\n", 3000))), loanOptions)
	assertEqual(t, strings.Count(unclosed, "!stray_quote"), 1)
	assertEqual(t, strings.Count(unclosed, " / "), 3001)
}

func TestLateJSONKeysBecomeColumns(t *testing.T) {
	content := strings.Repeat(`{"id":1}`+"\n", 30_000) + `{"note":1}` + "\n" + `{"amount":5}`
	last := func(s string) string { return s[strings.LastIndex(s, " ")+1:] }
	assertEqual(t, last(dumpTable(t, NewFileSource(writeTempFile(t, "a.jsonl", content)), loanOptions)), "30002:||5")
	wholePipe := Options{IsKnown: loanOptions.IsKnown, ReadsAllRows: true}
	assertEqual(t, last(dumpTable(t, NewStreamSource("stdin", strings.NewReader(content)), wholePipe)), "30002:||5")
}

func TestJSONLinesRecords(t *testing.T) {
	for content, expected := range map[string]string{
		"{\"id\":1}\n{}\n{\"id\":\"\"}\n":                             "id / 1:1 / 2: / 3:",
		"{}\n{}\n":                                                    " / 1: / 2:",
		"{\"id\":1,\n \"amount\":2}\n{\"id\":3}\n":                    "id|amount / 1:1|2 / 3:3|",
		"{\"id\":1}\n{\"id\":{\"a\":1}\r\n,\"amount\":2}\n{\"id\":3}": "id|amount / 1:1| / 2:{\"a\":1}|2 / 4:3|",
		"{\"id\":1}\n{\"id\":\n{\"id\":2}\n{\"id\":3}\n":              "id / 1:1 / 2:!not_object / 3:2 / 4:3",
		"{\"id\":1}\n{\"id\":2,":                                      "id / 1:1 / 2:!not_object",
	} {
		assertEqual(t, dumpTable(t, NewFileSource(writeTempFile(t, "a.jsonl", content)), loanOptions), expected)
	}
}

func TestNamedEncoding(t *testing.T) {
	for _, test := range []struct{ encoding, content, expected string }{
		{"cp936", "id\n\xd5\xc5\xc8\xfd\n", "id / 2:张三"},
		{"CP950", "id\n\xb1\x69\n", "id / 2:張"},
		{"gb18030", "id\n1\ncaf\xe9\n", "wrong_encoding@3"},
		{"shift_jis", "id\n\x81\n", "wrong_encoding@2"},
	} {
		options := Options{IsKnown: loanOptions.IsKnown, Encoding: test.encoding}
		assertEqual(t, dumpTable(t, NewFileSource(writeTempFile(t, "a.csv", test.content)), options), test.expected)
	}
}

// The pipe has no buffer and stays open, so reading ahead would hang.
func TestPipeRowsAreNotBuffered(t *testing.T) {
	for _, lines := range [][]string{
		{"id,amount\r\n1,5\r", "\n2,\"6\"\n"},
		{`{"id":1,"amount":5}` + "\n", `{"id":2,"amount":6}` + "\n"},
	} {
		r, w := io.Pipe()
		go func() {
			for _, line := range lines {
				_, _ = io.WriteString(w, line)
			}
		}()
		var actual []string
		for row, err := range must(Open(t.Context(), NewStreamSource("stdin", r), loanOptions)).Rows() {
			requireNoError(t, err)
			actual = append(actual, row.Cells...)
			if len(actual) == 4 {
				break
			}
		}
		assertEqual(t, strings.Join(actual, " "), "1 5 2 6")
	}
}

func TestProgressAndDecimalMark(t *testing.T) {
	content := "id;amount\n" + strings.Repeat("1;5,5\n", 100_000)
	table := must(Open(t.Context(), NewFileSource(writeTempFile(t, "a.csv", content)), loanOptions))
	defer table.Close()
	assertEqual(t, table.DecimalComma, true)
	read, total := table.Progress()
	assertEqual(t, 0 < read && read < total, true)
	for _, err := range table.Rows() {
		requireNoError(t, err)
	}
	read, total = table.Progress()
	assertEqual(t, [2]int64{read, total}, [2]int64{int64(len(content)), int64(len(content))})
}

func TestSourceIsConfinedToDirectory(t *testing.T) {
	outside := writeTempFile(t, "secret.csv", "id\n1\n")
	inside := writeTempFile(t, "own.csv", "id\n2\n")
	dir := filepath.Dir(inside)
	requireNoError(t, os.Symlink(outside, filepath.Join(dir, "link.csv")))
	root := must(os.OpenRoot(dir))
	defer root.Close()
	for name, expected := range map[string]string{
		"./own.csv":                      "id / 2:2",
		"none.csv":                       "not_found@0",
		".":                              "unreadable@0",
		"link.csv":                       "outside@0",
		outside:                          "outside@0",
		must(filepath.Rel(dir, outside)): "outside@0",
	} {
		assertEqual(t, dumpTable(t, NewDirectorySource(root.FS(), name), loanOptions), expected)
	}
}

func TestErrorText(t *testing.T) {
	_, err := Open(t.Context(), NewStreamSource("a.csv", strings.NewReader("id\n\xff\n")), loanOptions)
	assertEqual(t, err.Error(), "a.csv:2: it isn't UTF-8; save it as CSV UTF-8, or give --encoding the one that its language uses: windows-1252 for Western European, gb18030 for Simplified Chinese, big5, shift_jis")
}
