package cli

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"
)

func TestCommandsReportAnAlteredLog(t *testing.T) {
	home := createFormat1Home(t)
	checkCasesOutput(t, home, "approve picked", exitSuccess, "Approved by")
	db, err := sql.Open("sqlite", filepath.Join(home, "cases.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.Exec("delete from audit_log where number = 2"); err != nil {
		t.Fatal(err)
	}
	checkCasesOutput(t, home, "verify", exitFailure, "✗ picked: entry 2 was removed Cases checked: 10. Altered: 1.")
	checkCasesOutput(t, home, "verify picked --json", exitFailure, `"intact": false`, `"problem": "removed", "entry": 2`)
	checkCasesOutput(t, home, "verify sample", exitSuccess, "✓ sample")
	checkCasesOutput(t, home, "history picked", exitFailure, "entry 2 was removed", "migrated from an older format")
	checkCasesOutput(t, home, "show picked", exitSuccess, "The audit log fails verification")
	templatePath, letterPath := filepath.Join(home, "template.txt"), filepath.Join(home, "letter.txt")
	if err := os.WriteFile(templatePath, []byte("{today}"), 0o600); err != nil {
		t.Fatal(err)
	}
	checkCasesOutput(t, home, "report picked --template "+templatePath+" -o "+letterPath, exitFailure, "No letter for picked: The audit log fails verification")
}

func TestApproveRefusesAResultThatDoesNotRecompute(t *testing.T) {
	checkCasesOutput(t, createFormat1Home(t), "approve empty-file", exitFailure, "Saved result: pay: £500", "empty-file can't be approved, because recomputing")
}
