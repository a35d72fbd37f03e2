package session_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"idss/consult/datafile"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/value"
)

const loanFileBase = `
goals = ["total"]
[frames.loan.facts]
name = { ask = "Who?", type = "text" }
balance = { ask = "How much?", label = { en = "Amount owed", zh = "余额" }, type = "number", min = 0, unit = { en = "yuan", zh = "元" } }
share = { type = "number", default = 1, if_blank = 1, max = 1 }
[facts]
loans = { ask = "Which loans?", list_of = "loan", from = "book.csv" }
again = { list_of = "loan", from = "book.csv" }
prices = { ask = "Which prices?", list_of = "number", length = 2 }
total.formula = "sum(loans, it.balance * it.share)"
both.formula = "count(loans) + count(again)"
`

// newSessionInTempDir writes files, which are pairs of name and content, and opens the base
// b.toml.
func newSessionInTempDir(t *testing.T, mode session.Mode, files ...string) *session.Session {
	t.Helper()
	t.Chdir(t.TempDir())
	for i := 0; i < len(files); i += 2 {
		if err := os.WriteFile(files[i], []byte(files[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	program, err := session.Library{Bundled: os.DirFS("none")}.Open("b.toml")
	if err != nil {
		t.Fatal(err)
	}
	return session.New(program, mode)
}

// formatFirstGoal formats err or the session's job error, or else the first goal's value or
// status.
func formatFirstGoal(sess *session.Session, err error) string {
	if err == nil {
		err = sess.Err()
	}
	if err != nil {
		return i18n.Printer{}.FormatError(err)
	}
	goal := sess.Outcome().Goals[0]
	if !goal.IsDecided() {
		return string(sess.Outcome().Status)
	}
	return goal.Fact.Type.Format(goal.Verdict.Value)
}

func TestListOfRecordsFromFile(t *testing.T) {
	for _, test := range [][2]string{
		{"name,balance\nA,10\nB,20.5\n", "30.5"},
		{"Loans\n\nNAME;Amount Owed;share\r\nA;1.000,5;\r\nB;20;50%\r\n", "1010.5"},
		{"余额（万元）,share (%)\n1.5,50\n200元,100%\n", "7700"},
		{"name,balance\n", "0"},
		{"name,balance\nA,10\nB,\n", "undetermined"},
		{"name,balance\nA,10\nB,20\nTotal,30\n", "30"},
		{"name,balance\nA,10\n小计,10\nB,20\n小计,20\n合计：,30\n", "30"},
		{"name,balance\nA,10\nB,20\n,30\n", "30"},
		{"share,balance\n100%,10\n100%,20\n,30\n100%,5\n", "mine.csv, row 4: this row equals the sum above it, but may be a record; in its first cell, write Total, or else the value or ?"},
		{"share,balance\n100%,10\n100%,20\nTotal,30\n", "30"},
		{"share,balance\n100%,10\n100%,20\n?,30\n", "undetermined"},
		{"name,balance\nA,10\nB,20\nC,30\n", "60"},
		{"name,balance\nA,10\nTotal,30\n", "mine.csv, row 3: this looks like a totals row; delete it, or rename it if it is a record"},
		{"name,balance\nA,10\nPrepared by Wu\n", "10"},
		{"name,balance\nA,10\nSource: ledger,\nUnaudited,\n", "10"},
		{"name,balance\nA,10\n,\nUnaudited,\n", "10"},
		{"name,balance\nA,10\n合计,10\n未经审计\n", "10"},
		{"name,balance\nA,10\n制表人：张三,审核：李四\n", "10"},
		{"balance,name\n10,A\n日期：,2026-03-01\n", "10"},
		{"name,balance\nA,10\nBolt Trading Ltd\n\nUnaudited\n", "undetermined"},
		{"name,balance\n\nA,10\n\nB,\n", "undetermined"},
		{"name,balance\nA,10\n\"B\nLtd\",10\nC,\n", "undetermined"},
		{"name,balance\nA,10\n\nB,\nC,5\n", "undetermined"},
		{"name,balance\nRe: A,10\nRe: B,\n", "undetermined"},
		{"name,balance\nA,10\nName:,5\nC,5\n", "20"},
		{"name,balence\nA,10\n", `mine.csv: there is no column for "balance"; the nearest header is "balence"; name a column with --column 'balence=balance'`},
		{"name,x\nA,10\n", `mine.csv: there is no column for "balance"; the headers are "name" and "x"; name a column with --column 'HEADER=balance'`},
		{"balance,shre\n1,1\n", `mine.csv: there is no column for "share"; the nearest header is "shre"; name a column with --column 'shre=share'`},
		{"balance,余额\n1,1\n", `mine.csv: "balance" and "余额" are both columns for "balance"; choose one, as in --column '余额=balance'`},
		{"balance (USD)\n1\n", `mine.csv, column "balance (USD)": the header's unit doesn't match "balance", which is in yuan`},
		{"name,balance\nA,1\nB,2,3\n", `mine.csv, row 3: the row has more cells than the header's 2`},
		{"name,balance\nA,1\nB,2026-01\n", `mine.csv, row 3, column "balance": "2026-01" is not a number`},
	} {
		sess := newSessionInTempDir(t, session.Unattended, "b.toml", loanFileBase, "book.csv", "balance\n7\n", "mine.csv", test[0])
		_, err := session.AnswerWithFile(t.Context(), sess, "loans", datafile.File{Path: "mine.csv"})
		if actual := formatFirstGoal(sess, err); actual != test[1] {
			t.Errorf("AnswerWithFile(%q) gives %s, expected %s", test[0], actual, test[1])
		}
		if err != nil && formatFirstGoal(sess, nil) != "7" {
			t.Errorf("after AnswerWithFile(%q) failed, total = %s, expected 7", test[0], formatFirstGoal(sess, nil))
		}
	}
}

func TestUserFileReplacesEveryUseOfSample(t *testing.T) {
	sess := newSessionInTempDir(t, session.Interactive, "b.toml", loanFileBase, "book.csv", "balance\n7\n", "mine.json", `[{"balance":1},{"balance":2}]`)
	assertValid(t, sess.SetGoals([]string{"both"}))
	actual := []string{formatFirstGoal(sess, nil)}
	for _, file := range []datafile.File{{Path: "mine.json"}, {}} {
		_, err := session.AnswerWithFile(t.Context(), sess, "loans", file)
		actual = append(actual, formatFirstGoal(sess, err), sess.Files().ListUsed()["book.csv"].Path)
	}
	if actual := strings.Join(actual, " "); actual != "asking 4 mine.json 2 book.csv" {
		t.Errorf("goals and paths = %q, expected %q", actual, "asking 4 mine.json 2 book.csv")
	}
}

func TestConsultationAsksForAMissingColumn(t *testing.T) {
	sess := newSessionInTempDir(t, session.Interactive, "b.toml", loanFileBase, "mine.csv", "name\nA\n")
	if _, err := session.AnswerWithFile(t.Context(), sess, "loans", datafile.File{Path: "mine.csv"}); err != nil || sess.Outcome().Next.Path() != "loans[1].balance" {
		t.Fatalf("AnswerWithFile() = %v with status %s, expected nil and the question loans[1].balance", err, sess.Outcome().Status)
	}
	assertValid(t, sess.SetFromFlag("loans[1].balance", "4"))
	assertValid(t, sess.SetAnswer("loans[1].share", value.AcceptedDefault))
	if actual := formatFirstGoal(sess, nil); actual != "4" {
		t.Errorf("total = %s, expected 4", actual)
	}
}

func TestListOfValuesFromFile(t *testing.T) {
	for _, test := range [][2]string{
		{"day,Prices\nMon,1\nTue,2.5\n", "1; 2.5"},
		{"1\n2\n3\n", "p.csv: the list has the wrong number of items: 3, expected 2"},
		{"close\n1\n2\n", "1; 2"},
		{"1\n2\n", "1; 2"},
		{"day,prices\nMon,\n", `p.csv, row 2, column "prices": a list of values can't have an item that is empty or unknown`},
	} {
		sess := newSessionInTempDir(t, session.Unattended, "b.toml", loanFileBase, "p.csv", test[0])
		assertValid(t, sess.SetGoals([]string{"prices"}))
		_, err := session.AnswerWithFile(t.Context(), sess, "prices", datafile.File{Path: "p.csv"})
		if actual := formatFirstGoal(sess, err); actual != test[1] {
			t.Errorf("AnswerWithFile(%q) gives %s, expected %s", test[0], actual, test[1])
		}
	}
}

func TestErrReportsInvalidSample(t *testing.T) {
	sess := newSessionInTempDir(t, session.Unattended, "b.toml", loanFileBase, "book.csv", "balance\n1\n-1x2\n")
	if actual := (i18n.Printer{Lang: value.Chinese}).FormatError(sess.Err()); actual != "book.csv 第 3 行，“balance”列：“-1x2”不是数字" {
		t.Errorf("FormatError(Err()) = %q, expected the Chinese error for row 3, column balance", actual)
	}
}

func TestSymlinkOutsideBaseDirectoryIsRejected(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "other.csv")
	sess := newSessionInTempDir(t, session.Unattended, "b.toml", loanFileBase, outside, "balance\n1\n")
	if err := os.Symlink(outside, "book.csv"); err != nil {
		t.Skip(err)
	}
	const expected = "book.csv: it can't be read: a symbolic link leads outside the base's directory"
	if actual := formatFirstGoal(sess, nil); !strings.HasPrefix(actual, expected) {
		t.Errorf("formatFirstGoal() = %q, expected the prefix %q", actual, expected)
	}
}

func TestQueryBindsFacts(t *testing.T) {
	sess := newSessionInTempDir(t, session.Unattended, "b.toml", `
goals = ["volts"]
facts.unit = { ask = "Which?", type = "text" }
facts.volts = { type = "number", from = { file = "t.db", query = "select v from tests where unit = :unit" } }
`)
	db, err := sql.Open("sqlite", "t.db")
	if err == nil {
		_, err = db.Exec(`create table tests(unit, v); insert into tests values ('a', 1.5), ('b', 2), ('b', 3)`)
	}
	if err != nil || db.Close() != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for _, test := range [][2]string{{"a", "1.5"}, {"a", "1.5"}, {"' or 1=1 --", "undetermined"}, {"b", `t.db, row 2: "volts" expects one row, but the file has more`}} {
		clone := sess.Clone()
		group.Go(func() {
			assertValid(t, clone.SetFromFlag("unit", test[0]))
			if formatFirstGoal(clone, nil) != test[1] {
				t.Errorf("unit=%s: volts = %s, expected %s", test[0], formatFirstGoal(clone, nil), test[1])
			}
		})
	}
	group.Wait()
}

func assertValid(t *testing.T, validationErr *kb.ValidationError) {
	t.Helper()
	if validationErr != nil {
		t.Error(validationErr)
	}
}
