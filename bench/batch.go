package main

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"strings"
)

func init() { topics["batch"] = benchmarkBatch }

const batchRowCount = 1_000_000

// policySQL computes the policy in DuckDB, in integer cents and thousandths so that it is exact.
const policySQL = `
import duckdb, sys, time
start = time.perf_counter()
duckdb.sql("""copy (
with cases as (select * from read_csv('%s', header = true, auto_detect = false, columns = {'age': 'int', 'income': 'decimal(12,2)',
	'debts': 'decimal(12,2)', 'amount': 'bigint', 'months': 'int', 'score': 'int', 'assets': 'bigint', 'employment': 'text', 'purpose': 'text', 'defaulted': 'bool'})),
rated as (select *, case when score >= 750 then if(months <= 36, 45, 55) when score >= 680 then if(months <= 36, 65, 75)
		when score >= 600 then if(months <= 36, 95, 115) else 150 end as rate,
	case employment when 'salaried' then if(purpose = 'home', 80000, 50000) when 'self_employed' then if(purpose in ('home', 'car'), 45000, 30000)
		when 'retired' then 20000 else 5000 end as cap from cases),
paid as (select *, ((amount * (12000 + rate * months) + 60 * months) // (120 * months))::decimal(12,0) * 0.01 as payment from rated)
select * exclude (rate, cap, payment),
	case when age < 18 or defaulted and score < 600 or debts + payment > 0.6 * income or employment = 'none' and assets < amount then 'decline'
		when amount > cap or debts + payment > 0.4 * income and 2 * assets < amount or defaulted or 12 * age + months > 900 then 'refer'
		else 'approve' end as decision, payment, 'decided' as idss_status, null as idss_note from paid
) to '%s'""")
print(time.perf_counter() - start)
`

// benchmarkBatch times idss batch from CSV to CSV on all cores. DuckDB's time excludes Python's
// startup.
func benchmarkBatch(h *harness) {
	completeInput := h.writeApplicants("full.csv", false)
	idssOutput, peerOutput := h.getPath("ours.csv"), h.getPath("theirs.csv")
	buildArgs := func(input, output string) []string { return []string{"batch", policyBase, input, "-o", output} }
	timeBatch := func(input string) float64 {
		return h.timeCommand(9, buildArgs(input, removeOutput(idssOutput))...)
	}
	sparseSeconds := timeBatch(h.writeApplicants("sparse.csv", true))
	elapsed := timeBatch(completeInput)
	peerSeconds := 0.0
	if interpreter := findPython("duckdb"); interpreter != "" {
		peerSeconds = measureMedian(9, func() float64 {
			return parseLastNumber(runCommand(interpreter, "-c", fmt.Sprintf(policySQL, completeInput, removeOutput(peerOutput))).stdout)
		})
		compareOutputs(idssOutput, peerOutput)
	}
	h.reportComparison("1M rows, CSV to CSV", seconds, elapsed, "DuckDB", peerSeconds, 2)
	h.reportTarget("  an empty cell in every row", unit{"× the time", false}, sparseSeconds/elapsed, 5)
	h.reportTarget("  memory", megabytes, h.measurePeakMemory(buildArgs(completeInput, os.DevNull)...), 100)
	h.reportTarget("  memory at 10M rows", megabytes, h.measurePeakMemory(buildArgs(h.writeRepeatedRows(completeInput, 10), os.DevNull)...), 100)

	loansBasePath := h.writeFile("book.toml", loansBase)
	timeListGoal := func(recordCount int, goal string) float64 {
		loans := "loans=@" + h.writeLoans(recordCount)
		return h.timeCommand(5, "run", loansBasePath, "--set", loans, "--goal", goal)
	}
	h.reportTarget("the total of 100,000 records", seconds, timeListGoal(100_000, "total"), 0.2)
	h.reportTarget("each against its group's mean, at 4× the records", unit{"× the time", false}, timeListGoal(100_000, "above")/timeListGoal(25_000, "above"), 6)
}

// removeOutput removes the file at path, so that the next run is not timed deleting it. It returns
// path.
func removeOutput(path string) string {
	check(os.RemoveAll(path))
	return path
}

// writeApplicants writes a CSV file of batchRowCount simulated applicants, and returns its path. If
// hasEmptyCells is true, each row has one empty cell.
func (h *harness) writeApplicants(name string, hasEmptyCells bool) string {
	rng := rand.New(rand.NewPCG(5, 6))
	var b strings.Builder
	b.WriteString(strings.Join(policyColumns, ",") + "\n")
	for range batchRowCount {
		cells := newApplicant(rng).formatCells()
		if hasEmptyCells {
			cells[rng.IntN(len(cells))] = ""
		}
		b.WriteString(strings.Join(cells, ",") + "\n")
	}
	return h.writeFile(name, b.String())
}

// writeRepeatedRows copies the CSV file at path with its rows repeated repeatCount times, and returns
// the copy's path.
func (h *harness) writeRepeatedRows(path string, repeatCount int) string {
	header, rows, _ := strings.Cut(string(must(os.ReadFile(path))), "\n")
	f := must(os.Create(h.getPath("repeated.csv")))
	must(io.WriteString(f, header+"\n"))
	for range repeatCount {
		must(io.WriteString(f, rows))
	}
	check(f.Close())
	return f.Name()
}

// compareOutputs exits unless the two CSV files have the same decision and payment in every row.
func compareOutputs(idssOutput, peerOutput string) {
	idssLines, peerLines := bufio.NewScanner(must(os.Open(idssOutput))), bufio.NewScanner(must(os.Open(peerOutput)))
	rowCount := -1
	for ; idssLines.Scan() && peerLines.Scan(); rowCount++ {
		idssCells, peerCells := strings.Split(idssLines.Text(), ",")[len(policyColumns):], strings.Split(peerLines.Text(), ",")[len(policyColumns):]
		if idssCells[0] != peerCells[0] || rowCount >= 0 && parseLastNumber(idssCells[1]) != parseLastNumber(peerCells[1]) {
			log.Fatalf("idss wrote %s\nDuckDB wrote %s", idssLines.Text(), peerLines.Text())
		}
	}
	requireSameResult("DuckDB", batchRowCount, rowCount)
}

const loansBase = `
goals = ["total", "above"]
[frames.loan.facts]
name = { ask = "Who?", type = "text" }
branch = { ask = "Which branch?", type = "text" }
balance = { ask = "How much?", type = "number", min = 0 }
degree = { ask = "How risky?", type = "number", min = 0, max = 1 }
is_above.formula = "balance > mean(where(loans, it.branch = branch), it.balance)"
[facts]
loans = { ask = "Which loans?", list_of = "loan" }
total.formula = "sum(loans, it.balance * it.degree)"
above.formula = "count(loans, it.is_above)"
`

// writeLoans writes a CSV file of recordCount simulated loans in 50 branches, and returns its path.
func (h *harness) writeLoans(recordCount int) string {
	rng := rand.New(rand.NewPCG(7, 8))
	var b strings.Builder
	b.WriteString("name,branch,balance,degree\n")
	for i := range recordCount {
		fmt.Fprintf(&b, "Firm %d,Branch %d,%d.%02d,0.%03d\n", i, rng.IntN(50), rng.IntN(5_000_000), rng.IntN(100), rng.IntN(1000))
	}
	return h.writeFile("loans.csv", b.String())
}
