package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

func init() { topics["postgres"] = benchmarkPostgres }

const applicantColumns = `(age int, income numeric(12, 2), debts numeric(12, 2), amount bigint, months int, score int,
	assets bigint, employment text, purpose text, defaulted bool)`

// benchmarkPostgres times idss batch from a PostgreSQL table to CSV, on the server that
// .ci/with-postgres starts. The server shares the machine's cores.
func benchmarkPostgres(h *harness) {
	url := os.Getenv("IDSS_TEST_POSTGRES")
	if url == "" {
		fmt.Fprintln(h.out, "  skipped; run it under ../.ci/with-postgres")
		return
	}
	ctx := context.Background()
	conn := must(pgconn.Connect(ctx, url))
	defer conn.Close(ctx)
	table := "applicants_" + strings.ToLower(rand.Text())
	check(conn.Exec(ctx, "create unlogged table "+table+applicantColumns).Close())
	defer func() { check(conn.Exec(ctx, "drop table "+table).Close()) }()
	csvPath := h.writeApplicants("applicants.csv", false)
	csvFile := must(os.Open(csvPath))
	defer csvFile.Close()
	must(conn.CopyFrom(ctx, csvFile, "copy "+table+" from stdin with (format csv, header)"))

	serverOutput, fileOutput := h.getPath("from-server.csv"), h.getPath("from-file.csv")
	buildArgs := func(output string) []string {
		return []string{"batch", policyBase, url + "&synchronize_seqscans=off", "--sheet", table, "-o", output}
	}
	elapsed := measureMedian(3, func() float64 { return runCommand(h.getBinary(), buildArgs(removeOutput(serverOutput))...).seconds })
	fileSeconds := measureMedian(3, func() float64 {
		return runCommand(h.getBinary(), "batch", policyBase, csvPath, "-o", removeOutput(fileOutput)).seconds
	})
	compareOutputs(serverOutput, fileOutput)
	h.reportComparison("1M rows, PostgreSQL to CSV", seconds, elapsed, "idss from CSV", fileSeconds, 0)
	h.reportTarget("  memory", megabytes, h.measurePeakMemory(buildArgs(os.DevNull)...), 100)
}
