package cases

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"idss/kb/data/postgrestest"
)

const staffScript = `create table staff (passport text, name text, hours numeric, team text);
	insert into staff values ('PRIVATE-1', 'Ada', 10, 'Red'), ('PRIVATE-2', 'Bo', 20, 'Red'), ('PRIVATE-3', 'Cy', 7, 'Blue')`

func TestKeepsRowsReadFromServer(t *testing.T) {
	for from, expectedHeadline := range map[string]string{
		`"sample.csv"`: "total: 37.003",
		`{ file = "sample.db", sheet = "people" }`:                                       "total: 37.003",
		`{ file = "sample.db", query = "select * from staff where team = :team::text" }`: "total: 30.002",
	} {
		t.Run(from, func(t *testing.T) {
			database := postgrestest.CreateDatabase(t, staffScript)
			store := setUpStore(t)
			writeTextFile(t, "roster.toml", fmt.Sprintf(rosterBase, from))
			sess := startSession(t, "roster.toml", "team=Red", "staff=@"+database.URL.String())
			sess.Outcome()
			database.Drop()
			checkPrivateSave(t, store, sess, expectedHeadline)
			stored, err := os.ReadFile(store.Path())
			requireNoError(t, err)
			if bytes.Contains(stored, []byte(database.Password)) {
				t.Errorf("%s contains the password", store.Path())
			}
		})
	}
}

func TestReopenedCaseHasOnlyRecordedParameters(t *testing.T) {
	database := postgrestest.CreateDatabase(t, staffScript)
	store := setUpStore(t)
	writeTextFile(t, "roster.toml", fmt.Sprintf(rosterBase, `{ file = "sample.db", query = "select * from staff where team = :team" }`))
	_, reopened := checkPrivateSave(t, store, startSession(t, "roster.toml", "staff=@"+database.URL.String(), "team=Blue"), "total: 7.001")
	if validationErr := reopened.SetFromFlag("team", "Red"); validationErr != nil {
		t.Fatal(validationErr)
	}
	if err := reopened.Err(); err == nil || !strings.Contains(err.Error(), "give the database again") {
		t.Errorf("Err() with another team = %v, expected a request for the database", err)
	}
}
