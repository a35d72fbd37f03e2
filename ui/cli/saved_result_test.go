package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// createFormat1Home returns an IDSS_HOME whose case "empty-file" was saved as £500, and is
// now undecided because an empty cell is unknown.
func createFormat1Home(t *testing.T) string {
	home := t.TempDir()
	store, err := os.ReadFile("../../consult/cases/testdata/format-1-inputs.db")
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(home, "cases.db"), store, 0o600); err != nil {
		t.Fatal(err)
	}
	return home
}

// checkCasesOutput runs "idss cases" with arguments, and looks in stdout and stderr for
// each expected text, with white space collapsed.
func checkCasesOutput(t *testing.T, home, arguments string, expectedCode int, expectedTexts ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "idss", strings.Fields("cases "+arguments+" --lang en")...)
	cmd.Dir = home
	cmd.Env = append(os.Environ(), "IDSS_HOME="+home)
	output, err := cmd.CombinedOutput()
	code, err := getExitCode(err)
	if err != nil || code != expectedCode {
		t.Errorf("idss cases %s: exit code %d, %v; expected %d", arguments, code, err, expectedCode)
	}
	for _, expected := range expectedTexts {
		if !strings.Contains(strings.Join(strings.Fields(string(output)), " "), expected) {
			t.Errorf("idss cases %s printed\n%s\nexpected %q in it", arguments, output, expected)
		}
	}
}

func TestDiscrepancyKeepsSavedResult(t *testing.T) {
	home := createFormat1Home(t)
	const bothResults = "Saved result: pay: £500 Recomputed result: undecided"
	checkCasesOutput(t, home, "show empty-file", 0, bothResults)
	checkCasesOutput(t, home, "show empty-file --json", 0, `{ "status": "decided", "headline": "pay: £500"`, `"recomputed": { "status": "undetermined"`)
	checkCasesOutput(t, home, "resume empty-file", exitUndecided, bothResults)
	checkCasesOutput(t, home, "resume empty-file --goal rate", 0, "rate: 10")
	checkCasesOutput(t, home, "list empty-file", 0, "pay: £500")
}

func TestReportShowsDiscrepancy(t *testing.T) {
	home := createFormat1Home(t)
	checkCasesOutput(t, home, "report empty-file -o report.md", 0)
	report, err := os.ReadFile(filepath.Join(home, "report.md"))
	for _, expected := range []string{"Saved result", "£500", "Recomputed result"} {
		if err != nil || !strings.Contains(string(report), expected) {
			t.Errorf("report.md = %q, %v; expected %q in it", report, err, expected)
		}
	}
}
