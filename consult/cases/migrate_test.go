package cases

import (
	"testing"

	"idss/consult/session"
	"idss/knowledge"
)

func TestMigrateKeepsEmptyRecordList(t *testing.T) {
	program, err := session.Library{Bundled: knowledge.Files}.Open("loan")
	if err != nil {
		t.Fatal(err)
	}
	before := session.New(program, session.Interactive)
	if validationErr := before.SetFromFlag("loans", "[]"); validationErr != nil {
		t.Fatal(validationErr)
	}
	after, dropped := Migrate(before, program)
	if loans, _ := after.FindFact("loans"); dropped != nil || !loans.Answer().IsList() || len(loans.Records()) != 0 {
		t.Errorf("Migrate() = loans %v, dropped %v; expected an empty list and nothing dropped", loans.Answer(), dropped)
	}
}
