package data

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/xuri/excelize/v2"
)

func copyRows(in *Table, w *Writer, extra ...Cell) error {
	b := w.NewBlock()
	for row, err := range in.Rows() {
		if err != nil {
			return err
		}
		b.Add(row, extra...)
	}
	if err := w.Write(b); err != nil {
		return err
	}
	return w.Commit()
}

// convertTable copies the table content, with one extra column, to a temporary file named to,
// and returns its path.
func convertTable(t *testing.T, content, to string, extra Cell) string {
	in := must(Open(t.Context(), NewStreamSource("stdin", strings.NewReader(content)), loanOptions))
	path := filepath.Join(t.TempDir(), to)
	file := must(os.Create(path))
	defer file.Close()
	format, _ := DetectFormat(path)
	requireNoError(t, copyRows(in, must(NewFileWriter(OutputFile{Writer: file, Path: path, Format: format}, in, OutputColumns{Results: []OutputColumn{{Name: "risk"}}})), extra))
	return path
}

var minusHalf = Cell{Number, []byte("-0.5")}

func TestWriteText(t *testing.T) {
	for _, c := range []struct {
		content, to string
		extra       Cell
		expected    string
	}{
		{"id,金额\r\n1, 5\r\n2\r\n3,4,5\r\n", "a.csv", minusHalf, "\ufeffid,金额,risk\n1, 5,-0.5\n2,,-0.5\n3,\"4,5\",-0.5\n"},
		{"id;amount\n1;-5,5\n", "a.csv", minusHalf, "\ufeffid;amount;risk\n1;-5,5;-0,5\n"},
		{"id\tamount\n1\t1,200\n", "a.csv", Cell{}, "\ufeffid,amount,risk\n1,\"1,200\",\n"},
		{"id,=b\n1,2\n", "a.tsv", Cell{Text, []byte(`="a"`)}, "\ufeffid\t'=b\trisk\n1\t2\t\"'=\"\"a\"\"\"\n"},
		{"id,risk,,n\n007,\"a\\\n\",,-1.50\n", "a.jsonl", minusHalf,
			`{"id":"007","risk_2":"a\\\n","column_3":null,"n":-1.50,"risk":-0.5}` + "\n"},
		{"id;a;b\n1,5;1.200;1.5\n", "a.jsonl", Cell{Bool, []byte("true")}, `{"id":1.5,"a":"1.200","b":1.5,"risk":true}` + "\n"},
		{"[{\"id\":\"1\",\"a\":null,\"b\":[1,\n2],\"c\":1e400}]", "a.jsonl", Cell{}, `{"id":"1","a":null,"b":[1,2],"c":1e400,"risk":null}` + "\n"},
	} {
		assertEqual(t, readFile(convertTable(t, c.content, c.to, c.extra)), c.expected)
	}
}

func TestFormulaInjectionIsEscaped(t *testing.T) {
	for guard, cells := range map[string][]string{
		"'": {"=1+1", "+1", "@A1", "-A1", "-1+1", "-1-1", "-e5", "-", "\tx", "-1e", "-$A$1"},
		"":  {"-5", "-1.5e-7", "-5%", "-¥500", "-1 200", "-.5", "a=1"},
	} {
		for _, cell := range cells {
			actual := readFile(convertTable(t, "id,amount\n1,"+cell, "a.csv", Cell{Text, []byte(cell)}))
			assertEqual(t, actual, fmt.Sprintf("\ufeffid,amount,risk\n1,%[1]s,%[1]s\n", guard+cell))
		}
	}
}

func TestWriteExcel(t *testing.T) {
	const content = "id,a,b,c,d\n007,110101199003071234,=1+1,-1.5,北京\n"
	f := must(excelize.OpenFile(convertTable(t, content, "a.xlsx", Cell{Date, []byte("2026-01-02")})))
	defer f.Close()
	assertEqual(t, fmt.Sprint(must(f.GetRows("Sheet1"))), "[[id a b c d risk] [007 110101199003071234 =1+1 -1.5 北京 2026-01-02]]")
	assertEqual(t, must(f.GetCellFormula("Sheet1", "C2")), "")
	for cell, text := range map[string]bool{"A2": true, "B2": true, "C2": true, "D2": false, "F2": false} {
		assertEqual(t, must(f.GetCellType("Sheet1", cell)) == excelize.CellTypeInlineString, text)
	}

	in := must(Open(t.Context(), NewStreamSource("a.csv", strings.NewReader("id\n"+strings.Repeat("x", 40_000))), loanOptions))
	assertEqual(t, getErrorCode(copyRows(in, must(NewWriter(io.Discard, Excel, in, nil)))), CellTooLong)
}

func TestInvalidOutputs(t *testing.T) {
	path := writeTempFile(t, "in.csv", "id\n1\n")
	in := must(Open(t.Context(), NewFileSource(path), loanOptions))
	defer in.Close()
	assertEqual(t, getErrorCode(CheckOutputPath("a.xls")), UnknownOutput)
	appending := must(os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0))
	defer appending.Close()
	_, err := NewWriter(appending, CSV, in, nil)
	assertEqual(t, getErrorCode(err), SameFile)
}

// copyInParallel copies in to w as a batch does: workers read chunks in turn, and write them
// in the same order.
func copyInParallel(in *Table, w *Writer, workerCount int) error {
	extra := []Cell{{Text, []byte("lend")}, {Number, []byte("0.21")}, {Text, []byte("decided")}, {}}
	var readMutex sync.Mutex
	var group sync.WaitGroup
	last := make(chan error, 1)
	last <- nil
	for range workerCount {
		group.Go(func() {
			for b := w.NewBlock(); ; {
				readMutex.Lock()
				chunk, err := in.Next()
				if err != nil {
					readMutex.Unlock()
					return
				}
				before, done := last, make(chan error, 1)
				last = done
				readMutex.Unlock()
				for row := range chunk {
					b.Add(row, extra...)
				}
				done <- errors.Join(<-before, w.Write(b))
			}
		})
	}
	group.Wait()
	if _, err := in.Next(); !errors.Is(err, io.EOF) {
		return err
	}
	return errors.Join(<-last, w.Commit())
}

var extraColumns = []string{"advice", "risk", "status", "note"}

func generateLoanCSV(rowCount int, quote string) string {
	var s strings.Builder
	s.WriteString("id,amount,months,security,a,b,c,d,e,change,grade\n")
	for i := range rowCount {
		security := quote + []string{"mortgage", "pledge", "credit"}[i*i%7%3] + quote
		fmt.Fprintf(&s, "%d,%d.%02d,%d,%s,%d,%d,%d,%d,0.%d,%d,AA\n", i, i*7919%5_000_000, i%100, i*31%120, security, i%101, i*13%101, i*17%101, i*19%101, i*23%1000, i%41-10)
	}
	return s.String()
}

func TestParallelCopyKeepsOrderAndAllocatesPerChunk(t *testing.T) {
	const rows = 20_000
	expected := strings.ReplaceAll(generateLoanCSV(rows, ""), "AA\n", "AA,lend,0.21,decided,\n")
	expected = strings.Replace(expected, "grade", "grade,advice,risk,status,note", 1)
	for _, quote := range []string{"", `"`} {
		content := generateLoanCSV(rows, quote)
		allocations := testing.AllocsPerRun(1, func() {
			var out strings.Builder
			in := must(Open(t.Context(), NewStreamSource("a.csv", strings.NewReader(content)), loanOptions))
			requireNoError(t, copyInParallel(in, must(NewWriter(&out, CSV, in, extraColumns)), 3))
			assertEqual(t, out.String() == expected, true)
		})
		assertEqual(t, allocations < rows/4, true)
	}
}

// BenchmarkEcho reports one core's time to read a row and write it back.
func BenchmarkEcho(b *testing.B) {
	run := func(b *testing.B, path string, out io.Writer, format Format) {
		in := must(Open(b.Context(), NewFileSource(path), loanOptions))
		defer in.Close()
		w := must(NewWriter(out, format, in, extraColumns))
		if err := copyInParallel(in, w, 1); err != nil {
			b.Fatal(err)
		}
	}
	for _, c := range []struct {
		name     string
		rows     int
		quote    string
		from, to Format
	}{
		{"csv", 500_000, "", CSV, CSV}, {"quoted", 500_000, `"`, CSV, CSV},
		{"to-jsonl", 100_000, "", CSV, JSONLines}, {"from-jsonl", 100_000, "", JSONLines, CSV},
		{"to-excel", 20_000, "", CSV, Excel}, {"from-excel", 20_000, "", Excel, CSV},
	} {
		b.Run(c.name, func(b *testing.B) {
			path := writeTempFile(b, "book", generateLoanCSV(c.rows, c.quote))
			if c.from != CSV {
				var converted strings.Builder
				run(b, path, &converted, c.from)
				path = writeTempFile(b, "book", converted.String())
			}
			for b.Loop() {
				run(b, path, io.Discard, c.to)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*c.rows), "ns/row")
		})
	}
}
