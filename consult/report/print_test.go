package report

import (
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"idss/consult/i18n"
	"idss/kb/value"
)

// runProgram returns the stdout of a program, and skips the test if the program is not on PATH.
func runProgram(t *testing.T, name string, args ...string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		t.Skipf("%s is not on PATH", name)
	}
	output, err := exec.CommandContext(t.Context(), path, args...).Output()
	if err != nil {
		t.Fatalf("%s %q = %v, expected exit status 0", name, args, err)
	}
	return string(output)
}

// printToPDF prints r with Chromium, and returns the path of the PDF file.
func printToPDF(t *testing.T, r *Report) string {
	t.Helper()
	directory := t.TempDir()
	htmlPath, pdfPath := filepath.Join(directory, "report.html"), filepath.Join(directory, "report.pdf")
	if err := os.WriteFile(htmlPath, []byte(r.RenderHTML()), 0o600); err != nil {
		t.Fatal(err)
	}
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--user-data-dir=" + filepath.Join(directory, "profile"), "--no-pdf-header-footer", "--print-to-pdf=" + pdfPath,
	}
	if os.Geteuid() == 0 { // Chromium refuses to start its sandbox as root
		args = append(args, "--no-sandbox")
	}
	runProgram(t, "chromium", append(args, (&url.URL{Scheme: "file", Path: htmlPath}).String())...)
	return pdfPath
}

// removeSpaces deletes white space, which pdftotext infers from the positions of glyphs.
func removeSpaces(text string) string { return strings.Join(strings.Fields(text), "") }

func TestPrintedPages(t *testing.T) {
	rejected := newGrantSession(t, "club=Otters", "request=600", "budget=1000")
	discrepancy := Metadata{Name: "q3", Fingerprint: "f00d", SavedResult: "total: 1", RecomputedResult: "total: 2"}
	for _, test := range []struct {
		name   string
		report *Report
		// expectedPages holds, for each leading page, texts that it contains.
		expectedPages [][]string
	}{
		{"English", New(rejected, i18n.Printer{}, testMetadata), [][]string{
			{"Otters", "Verdict: Reject", "A grant covers at most half.", "Share of the budget", "Assumed defaults", "Overrides", "Approved by", "f00d", "1 / 3"},
			{"The project", "2 / 3"},
			{"Appendix", "3 / 3"},
		}},
		{"Chinese", New(rejected, i18n.Printer{Lang: value.Chinese}, testMetadata), [][]string{
			{"Otters", "不予资助", "资助不得过半。", "占预算比例", "审批人", "f00d", "1 / 3"},
			{"项目情况"},
			{"附录"},
		}},
		{"short labels", New(newOversizedSession(t, 60, ""), i18n.Printer{}, discrepancy), [][]string{
			{"The saved result differs", "Default 0.", "Setting 0.", "more after this page", "Approved by", "f00d"},
			{"Continued from page 1"},
		}},
		{"long labels", New(newOversizedSession(t, 20, strings.Repeat(" Accumulated amortisation", 3)), i18n.Printer{}, testMetadata), [][]string{
			{"Default 0.", "Setting 0.", "Approved by", "f00d"},
			{"Continued from page 1"},
		}},
	} {
		t.Run(test.name, func(t *testing.T) {
			pdfPath := printToPDF(t, test.report)
			checkContainsInOrder(t, runProgram(t, "pdfinfo", pdfPath), "Page size:", "(A4)")
			pages := strings.Split(runProgram(t, "pdftotext", "-raw", pdfPath, "-"), "\f")
			if len(pages) < len(test.expectedPages) {
				t.Fatalf("page count = %d, expected at least %d", len(pages), len(test.expectedPages))
			}
			for i, texts := range test.expectedPages {
				for _, text := range texts {
					if !strings.Contains(removeSpaces(pages[i]), removeSpaces(text)) {
						t.Errorf("page %d =\n%s\nexpected it to contain %q", i+1, pages[i], text)
					}
				}
			}
		})
	}
}
