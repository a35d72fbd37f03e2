package main

import (
	"database/sql"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"idss/consult/cases"
	"idss/consult/i18n"
	"idss/consult/session"
)

func init() { topics["cases"] = benchmarkSavedCases }

const (
	insertCopy = `insert into cases select ?1, ?2, base, origin, title_en, title_zh, headline_en, headline_zh, status,
	replace(search, 'firm1', 'firm' || ?1), created, ?3, ?4, metadata, severity, approval, approver, approved from cases where id = 1`
	copyDocuments = `insert into states select cases.id, revision, document, states.checksum, log_number, log_hash from cases, states where states.id = 1 and cases.id > 1;
insert into holds select cases.id, hash from cases, holds where holds.id = 1 and cases.id > 1`
)

// copyCase duplicates the only case in store until there are caseCount. It uses SQL directly, to need
// only one transaction.
func copyCase(store *cases.Store, caseCount int) {
	first := must(store.List(cases.Filter{}))[0]
	db := must(sql.Open("sqlite", store.Path()))
	tx := must(db.Begin())
	for id := 2; id <= caseCount; id++ {
		summary := first
		summary.Name = fmt.Sprint("firm-", id)
		summary.Updated = first.Updated.Add(-time.Duration(id*7919%10007) * time.Minute)
		must(tx.Exec(insertCopy, id, summary.Name, summary.Updated.UnixMilli(), summary.Checksum()))
	}
	must(tx.Exec(copyDocuments))
	check(tx.Commit())
	check(db.Close())
}

// benchmarkSavedCases times listing and saving in a store of 20,000 decided loans.
func benchmarkSavedCases(h *harness) {
	store := cases.NewStore(os.Getenv("IDSS_HOME"), time.Now)
	defer os.Remove(store.Path())
	defer store.Close()
	sess := session.New(loadBase("loan"), session.Interactive)
	for _, flag := range loanAnswerFlags {
		path, text, _ := strings.Cut(strings.TrimPrefix(flag, "--set="), "=")
		checkAnswer(sess.SetFromFlag(path, text))
	}
	checkAnswer(sess.SetFromFlag("borrower", "Harbour Freight Ltd"))
	checkAnswer(sess.SetFromFlag("purpose", "A second warehouse"))
	saver := must(store.NewSaver("firm-1"))
	amount := 1_000_000
	save := func() {
		amount++
		checkAnswer(sess.SetFromFlag("amount", strconv.Itoa(amount)))
		saver.Observe(sess)
		check(saver.Flush())
	}
	save()
	copyCase(store, 20_000)
	timeCommandMillis := func(args ...string) float64 {
		return 1000 * h.timeCommand(11, args...)
	}
	h.reportTarget("idss cases list, 20,000 cases", millis, timeCommandMillis("cases", "list"), 200)
	h.reportTarget("  as JSON", millis, timeCommandMillis("cases", "list", "--json"), 200)
	h.reportTarget("  searched", millis, timeCommandMillis("cases", "list", "firm-9999"), 100)
	h.reportTarget("  all loaded for the Cases screen", millis, 1000*timeMedian(11, func() {
		check(store.Close())
		cases.Sort(i18n.Printer{}, must(store.List(cases.Filter{})), cases.NewestFirst)
	}), 200)
	h.reportTarget("one answer, saved and synced", millis, 1000*timeMedian(101, save), 16)
}
