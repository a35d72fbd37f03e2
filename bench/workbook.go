package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"idss/kb/data"
)

func init() { topics["workbook"] = benchmarkWorkbook }

const workbookRowCount = 200_000

// benchmarkWorkbook compares reading every cell of a sheet with pandas.read_excel. Neither time
// includes starting a process. The target applies to each engine, and so to the faster.
func benchmarkWorkbook(h *harness) {
	for _, storage := range []struct {
		name  string
		write func(book *excelize.File, sheet string)
	}{{"shared", writeSharedStringRows}, {"inline", writeInlineStringRows}} {
		path := h.getPath(storage.name + ".xlsx")
		saveWorkbook(path, storage.write)
		elapsed := timeMedian(5, func() { requireSameResult("the generator", workbookRowCount, countTableRows(path)) })
		label := "200,000 rows by 10, " + storage.name + " strings"
		h.reportComparison(label, seconds, elapsed, "pandas with calamine", timePandas(path, "python_calamine", "calamine", 3), 2)
		h.reportComparison("", seconds, elapsed, "pandas with openpyxl", timePandas(path, "openpyxl", "openpyxl", 1), 2)
	}
}

// countTableRows reads the table at path, and exits if a row has an error.
func countTableRows(path string) (rowCount int) {
	table := must(data.Open(context.Background(), data.NewFileSource(path), data.Options{}))
	defer table.Close()
	for row, err := range table.Rows() {
		check(err)
		if row.Err != nil {
			check(row.Err)
		}
		rowCount++
	}
	return rowCount
}

// timePandas returns the median seconds that pandas takes to read path with engine, or 0 if pandas
// or the engine's module is not installed.
func timePandas(path, module, engine string, runCount int) float64 {
	interpreter := findPython("pandas, " + module)
	if interpreter == "" {
		return 0
	}
	return measureMedian(runCount, func() float64 {
		output := runCommand(interpreter, "workbook.py", path, module, engine).stdout
		requireSameResult("pandas", strings.Fields(output)[0], fmt.Sprint(workbookRowCount))
		return parseLastNumber(output)
	})
}

func saveWorkbook(path string, write func(book *excelize.File, sheet string)) {
	book := excelize.NewFile()
	defer book.Close()
	write(book, book.GetSheetName(0))
	check(book.SaveAs(path))
}

func writeSharedStringRows(book *excelize.File, sheet string) {
	generateLoanRows(func(firstCell string, cells []any) { check(book.SetSheetRow(sheet, firstCell, &cells)) })
}

func writeInlineStringRows(book *excelize.File, sheet string) {
	stream := must(book.NewStreamWriter(sheet))
	generateLoanRows(func(firstCell string, cells []any) { check(stream.SetRow(firstCell, cells)) })
	check(stream.Flush())
}

// generateLoanRows calls write with a header and workbookRowCount rows of text, numbers, dates and
// booleans.
func generateLoanRows(write func(firstCell string, cells []any)) {
	write("A1", []any{"id", "name", "region", "grade", "opened", "amount", "rate", "months", "score", "secured"})
	random := rand.New(rand.NewPCG(1, 2))
	regions := []string{"North", "South", "East & Coast", "华东", "华南"}
	for i := range workbookRowCount {
		write(fmt.Sprint("A", i+2), []any{
			i + 1,
			fmt.Sprint("Customer ", random.IntN(1_000_000)),
			regions[random.IntN(len(regions))],
			strings.Repeat("A", 1+random.IntN(3)),
			time.Date(2020, 1, 1+random.IntN(2000), 0, 0, 0, 0, time.UTC),
			float64(random.IntN(100_000_000)) / 100,
			float64(random.IntN(2000)) / 10_000,
			1 + random.IntN(360),
			random.NormFloat64(),
			random.IntN(2) == 0,
		})
	}
}
