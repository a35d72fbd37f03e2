package cases

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb/data"
	"idss/kb/value"
)

// rosterBase is a format string whose argument is the value of "from".
const rosterBase = `goals = ["total"]
[frames.worker.facts]
name.type = "text"
hours = { type = "number", default = 40 }
share = { type = "number", unit = "%%", default = 1 }
[facts]
team = { ask = "Which team?", type = "text" }
staff = { ask = "Who?", list_of = "worker", from = %s }
total.formula = "sum(staff, it.hours * it.share) + count(staff) / 1000"
`

func writeTextFile(t *testing.T, path, text string) {
	t.Helper()
	requireNoError(t, os.WriteFile(path, []byte(text), 0o600))
}

func writeStaffDatabase(t *testing.T, path string) {
	db, err := sql.Open("sqlite", path)
	requireNoError(t, err)
	defer db.Close()
	_, err = db.Exec(`create table staff (passport text not null unique, name text, hours real, team_id integer);
		insert into staff values ('PRIVATE-1', 'Ada', 10, 1), ('PRIVATE-2', 'Bo', 20, 1), ('PRIVATE-3', 'Cy', 7, 2);
		create table teams (team_id integer primary key, title text collate nocase, budget) without rowid;
		insert into teams values (1, 'Red', 'PRIVATE-4'), (2, 'Blue', 'PRIVATE-5');
		create table payroll (PRIVATE_column); insert into payroll values ('PRIVATE-6');
		create view members as select * from staff join teams using (team_id)`)
	requireNoError(t, err)
}

func writeStaffWorkbook(t *testing.T, path string) {
	book := excelize.NewFile()
	defer book.Close()
	percentStyle, err := book.NewStyle(&excelize.Style{NumFmt: 9})
	requireNoError(t, err)
	for _, sheet := range []string{"Notes", "Rates"} {
		_, err = book.NewSheet(sheet)
		requireNoError(t, err)
	}
	requireNoError(t, errors.Join(
		book.SetSheetRow("Sheet1", "A1", &[]any{"passport", "name", "hours", "share"}),
		book.SetSheetRow("Sheet1", "A2", &[]any{"PRIVATE-1", "Ada", 10, 1.5}),
		book.SetCellStyle("Sheet1", "D2", "D2", percentStyle),
		book.SetSheetRow("Notes", "A1", &[]any{"PRIVATE-2"}),
		book.SetSheetRow("Rates", "A1", &[]any{"team", "bonus"}),
		book.SetSheetRow("Rates", "A2", &[]any{"-", 3}),
		book.SaveAs(path)))
}

// checkPrivateSave saves sess, and checks that it reopens unchanged from a store that holds
// neither the text "PRIVATE" nor a compressed workbook.
func checkPrivateSave(t *testing.T, store *Store, sess *session.Session, expectedHeadline string) (*SavedCase, *session.Session) {
	t.Helper()
	saveSession(t, store, "ada", sess)
	saved, reopened := reopenCase(t, store, "ada")
	if actual, expected := describeSession(t, reopened), describeSession(t, sess); actual != expected {
		t.Errorf("describeSession(reopened) =\n%s\nexpected\n%s", actual, expected)
	}
	if !strings.HasPrefix(saved.Headline[0], expectedHeadline) {
		t.Errorf("Headline = %q, expected the prefix %q", saved.Headline[0], expectedHeadline)
	}
	for _, content := range saved.contents {
		databaseText := decodeExtractedDatabase(content)
		if bytes.Contains(content, []byte("PRIVATE")) || bytes.Contains(databaseText, []byte("PRIVATE")) || bytes.HasPrefix(content, []byte("PK")) {
			t.Errorf("stored content = %.300q, expected no unused data", content)
		}
	}
	return saved, reopened
}

func decodeExtractedDatabase(content []byte) []byte {
	var extract data.Extract
	_, encoded, _ := bytes.Cut(content, []byte("\n"))
	_ = json.Unmarshal(encoded, &extract) // other contents have no database
	return extract.Database
}

func TestKeepsOnlyTheUsedColumns(t *testing.T) {
	for _, test := range []struct{ file, text, expectedHeadline string }{
		{"plain.csv", "name,hours,PRIVATE_id\nAda,10,PRIVATE-1\nBo,20,PRIVATE-2\n", "total: 30.002"},
		{"totals.csv", "PRIVATE title\n\nid;name;hours\nPRIVATE-1;Ada;1,5\nPRIVATE-2;Sum;2,5\nTotal;;4\nPrepared by PRIVATE\n", "total: 4.002"},
		{"unnamed.csv", "id,name,hours\nPRIVATE-1,Ada,1\nPRIVATE-2,Bo,2\nPRIVATE-3,,3\n", "total: 6.003"},
		{"keys.jsonl", `{"id": "PRIVATE-1", "hours": 1, "share": 2}` + "\n" + `{"id": "PRIVATE-2", "name": "Bo"}`, "total: 42.002"},
		{"book.xlsx", "", "total: 15.001"},
		{"staff.db", "", "total: 37.003"},
	} {
		writeData := func(t *testing.T) {
			switch test.file {
			case "book.xlsx":
				writeStaffWorkbook(t, test.file)
			case "staff.db":
				writeStaffDatabase(t, test.file)
			default:
				writeTextFile(t, test.file, test.text)
			}
		}
		t.Run("the user's "+test.file, func(t *testing.T) {
			store := setUpStore(t)
			writeData(t)
			writeTextFile(t, "roster.toml", fmt.Sprintf(rosterBase, `"book.csv"`))
			checkPrivateSave(t, store, startSession(t, "roster.toml", "staff=@"+test.file), test.expectedHeadline)
		})
		t.Run("the base's "+test.file, func(t *testing.T) {
			store := setUpStore(t)
			writeData(t)
			writeTextFile(t, "roster.toml", fmt.Sprintf(rosterBase, `"`+test.file+`"`))
			sess := startSession(t, "roster.toml")
			requireValid(t, sess.SetAnswer("staff", value.AcceptedDefault))
			checkPrivateSave(t, store, sess, test.expectedHeadline)
		})
	}
}

func TestParameterizedQueryWorksAfterReopen(t *testing.T) {
	store := setUpStore(t)
	writeStaffDatabase(t, "staff.db")
	writeTextFile(t, "roster.toml", fmt.Sprintf(rosterBase, `{ file = "sample.db", query = "select * from members where title = :team;" }`))
	_, reopened := checkPrivateSave(t, store, startSession(t, "roster.toml", "team=red", "staff=@staff.db"), "total: 30.002")
	setAnswers(t, reopened, "team=BLUE")
	if actual := computeConclusion(reopened).Headline[0]; actual != "total: 7.001" {
		t.Errorf(`Headline for team=BLUE = %q, expected "total: 7.001"`, actual)
	}
}

func TestKeepsOnlyTheSheetOfADecisionTable(t *testing.T) {
	store := setUpStore(t)
	writeStaffWorkbook(t, "book.xlsx")
	writeTextFile(t, "bonus.toml", `goals = ["bonus"]
facts.team = { ask = "Which team?", type = "text" }
facts.bonus.type = "number"
tables.rates = { from = "book.xlsx", then = ["bonus"] }`)
	checkPrivateSave(t, store, startSession(t, "bonus.toml", "team=red"), "bonus: 3")
}

func TestTheFingerprintIsOfTheOriginalFiles(t *testing.T) {
	store := setUpStore(t)
	writeTextFile(t, "roster.toml", fmt.Sprintf(rosterBase, `"staff.csv"`))
	writeTextFile(t, "staff.csv", "name,hours,id\nAda,10,PRIVATE-1\n")
	sess := startSession(t, "roster.toml", "team=red")
	expected, err := ComputeFingerprint(sess.Base)
	requireNoError(t, err)
	saved, reopened := checkPrivateSave(t, store, sess, "")
	saver := saved.NewSaver(reopened)
	setAnswers(t, reopened, "team=blue")
	saver.Observe(reopened)
	requireNoError(t, saver.Flush())
	saved, _ = reopenCase(t, store, "ada")
	if saved.Fingerprint != expected {
		t.Errorf("Fingerprint after an edit = %s, expected %s", saved.Fingerprint, expected)
	}
	for _, expectedChanged := range [][]string{nil, {"staff.csv"}} {
		current, err := saved.LoadCurrentBase(library)
		if err != nil || !slices.Equal(current.ChangedFiles, expectedChanged) {
			t.Errorf("Current() = %v, %v; expected Changed = %q", current, err, expectedChanged)
		}
		writeTextFile(t, "staff.csv", "name,hours,id\nAda,10,PRIVATE-2\n")
	}
}

func TestMigrateDropsFileWhenOmittedColumnIsRead(t *testing.T) {
	store := setUpStore(t)
	base := fmt.Sprintf(rosterBase, `"book.csv"`)
	writeTextFile(t, "roster.toml", base)
	writeTextFile(t, "staff.csv", "name,hours,overtime\nAda,10,5\n")
	saveSession(t, store, "ada", startSession(t, "roster.toml", "staff=@staff.csv"))
	saved, reopened := reopenCase(t, store, "ada")
	for field, expected := range map[string]string{
		`name = { type = "text", label = "Surname" }`:                     "the same result",
		"name.type = 'text'\novertime = { type = 'number', default = 0 }": "staff.csv: the base now reads columns",
	} {
		writeTextFile(t, "roster.toml", strings.Replace(base, `name.type = "text"`, field, 1))
		current, err := saved.LoadCurrentBase(library)
		requireNoError(t, err)
		carried, dropped := Migrate(reopened, current.Program)
		if actual := strings.Join(Comparison{reopened, carried, dropped}.FormatLines(i18n.Printer{}), "\n"); !strings.Contains(actual, expected) {
			t.Errorf("FormatLines() with %q = %q, expected %q in it", field, actual, expected)
		}
	}
}
