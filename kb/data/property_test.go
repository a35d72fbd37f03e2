package data

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"
)

func randomString(r *rand.Rand, maxLength int, pieces ...string) (s string) {
	for range r.IntN(maxLength) {
		s += pieces[r.IntN(len(pieces))]
	}
	return s
}

func TestRoundTripMatchesEncodingCSV(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		records := [][]string{{"id", "amount", "note"}}
		for i := range r.IntN(6) {
			cell := func() string { return randomString(r, 5, "a", "北", `"`, ",", ";", "\n", " ") }
			records = append(records, []string{cell(), fmt.Sprint(i), cell()})
		}
		var file, echoed bytes.Buffer
		w := csv.NewWriter(&file)
		w.Comma = rune(",;\t"[r.IntN(3)])
		w.UseCRLF = r.IntN(2) == 0
		requireNoError(t, w.WriteAll(records))
		table := must(Open(t.Context(), NewStreamSource("a.csv", &file), loanOptions))
		requireNoError(t, copyRows(table, must(NewWriter(&echoed, CSV, table, nil))))
		back := csv.NewReader(&echoed)
		back.Comma = w.Comma
		assertEqual(t, fmt.Sprintf("%q", must(back.ReadAll())), fmt.Sprintf("%q", records))
	}
}

func TestRowsAreIndependentOfChunkBoundaries(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 500 {
		content := "id,amount\n" + randomString(r, 40, "a", "北", `"`, `"`, ",", ",", "\n", "\r", " ")
		whole := dumpTable(t, NewStreamSource("a.csv", strings.NewReader(content)), loanOptions)
		assertEqual(t, dumpTable(t, NewStreamSource("a.csv", iotest.OneByteReader(strings.NewReader(content))), loanOptions), whole)
	}
}

func TestCorruptInputReturnsTypedError(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for name, content := range map[string]string{
		"a.json": `[{"id":1,"a":{"b":["\"",null]}},{"id":"\u5317"}]`,
		"a.xlsx": formatSheetXML(`<row><c t="inlineStr"><is><t>id</t></is></c></row><row r="2"><c r="A2" s="1"><v>12</v></c></row>`),
		"a.db":   readFile(createDatabase(t, readingsSchema)),
	} {
		for range 100 {
			corrupted := []byte(content)
			corrupted[r.IntN(min(len(corrupted), 400))] = "\x00\xff\"\\{}[]<>9-"[r.IntN(12)]
			if name == "a.xlsx" {
				corrupted = []byte(zipWorksheet(string(corrupted)))
			}
			if actual := dumpTable(t, NewStreamSource(name, bytes.NewReader(corrupted)), loanOptions); strings.Contains(actual, "untyped") {
				t.Errorf("dumpTable(corrupted %s) = %s, expected rows or an *Error", name, actual)
			}
		}
	}
}
