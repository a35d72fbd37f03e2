package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
)

func init() { topics["limits"] = benchmarkLimits }

// A limit names a template in bases/limits.tmpl, with sizes just below and just above the limit in
// docs/limits.md.
type limit struct {
	name          string
	below, above  int
	expectedError string // a substring of the output above the limit, or "" if idss must not fail
	flags         string
}

var documentedLimits = []limit{
	{"bytes", 16_000_000, 17_000_000, "16 MB", ""},
	{"files", 200, 201, "200", ""},
	{"facts", 200_000, 200_001, "200,000", ""},
	{"facts in frames", 199_000, 201_000, "200,000", ""},
	{"rules", 999_000, 1_000_001, "1,000,000", ""},
	{"formulas read", 31_000_000, 34_000_000, "32 MB", ""},
	{"steps in all", 4_800_000, 5_200_000, "5,000,000", ""},
	{"facts in a row", 99_000, 100_100, "100,000", ""},
	{"functions in a row", 290_000, 310_000, "300", ""},
	{"inheritance", 50, 52, "50", ""},
	{"records in records", 50, 52, "50", ""},
	{"heirs", 1000, 1001, "1,000", ""},
	{"name", 256, 257, "256", ""},
	{"formula length", 65_536, 65_538, "65,536", ""},
	{"formula nesting", 198, 201, "200", ""},
	{"chained comparisons", 16, 20, "1,000,000", ""},
	{"digits", 1000, 1002, "1,000", ""},
	{"exponent", 1000, 1001, "1,000", ""},
	{"fraction", 5600, 5800, "", ""},
	{"floating point", 709, 710, "large", ""},
	{"places", 300, 301, "300", ""},
	{"text", 65_536, 65_537, "65,536", ""},
	{"list", 2_000_000, 2_000_001, "2,000,000", ""},
	{"date", 9999, 10_000, "9999", ""},
	{"records", 4_990_000, 5_010_000, "5,000,000", ""},
	{"items visited", 199_000_000, 201_000_000, "200,000,000", ""},
	{"items looked up", 4096, 4097, "", ""},
	{"open questions", 17, 18, "", ""},
	{"questions ordered", 13, 14, "", ""},
	{"answers to change", 300, 301, "", "--want g=yes"},
	{"answers file", 64_000_000, 68_000_000, "64 MB", "--answers answers.json"},
	{"columns", 32, 33, "32", ""},
	{"alternatives", 64, 65, "64", ""},
	{"conditions", 100, 101, "100", ""},
	{"rows squared", 2236, 2237, "5,000,000", ""},
	{"kilobytes of new values", 200_000, 280_000, "256 MB", ""},
	{"rows tried, cubed", 575, 595, "1,000,000,000", ""},
}

// benchmarkLimits runs idss just below each limit, where it must succeed, and just above it.
func benchmarkLimits(h *harness) {
	fmt.Fprintln(h.out, "  CPU time\tbelow\t\t\tabove\t\t\t")
	for _, l := range documentedLimits {
		if !h.filter.MatchString(l.name) {
			continue
		}
		below, above := l.runAtSize(h, l.below), l.runAtSize(h, l.above)
		fmt.Fprintf(h.out, "  %s\t%d\t%s\t%d\t%s\t%s\n", l.name, l.below, below, l.above, above, l.evaluateRuns(below, above))
	}
}

func (l limit) runAtSize(h *harness, size int) measurement {
	g := newGenerator(filepath.Join(h.inputDirectory, fmt.Sprint(strings.ReplaceAll(l.name, " ", "-"), "-", size)), size)
	must(g.templates.ParseFiles("bases/limits.tmpl"))
	must(g.templates.New("base").Parse(fmt.Sprintf("goals = [\"g\"]\n{{template %q .}}", l.name)))
	g.renderFile("base.toml", "base", size)
	return h.runWorkloadCommand(g, "run base.toml "+l.flags)
}

// evaluateRuns returns the status of the runs below and above the limit, with the reason for a
// failure.
func (l limit) evaluateRuns(below, above measurement) string {
	var reason string
	switch commaRemover := strings.NewReplacer(",", ""); {
	case below.isRejected():
		reason = "below the limit, " + below.summarizeOutput()
	case l.expectedError == "" && above.isRejected(), !strings.Contains(commaRemover.Replace(above.summarizeOutput()), commaRemover.Replace(l.expectedError)):
		reason = "above the limit, " + above.summarizeOutput()
	default:
		return formatStatus(true)
	}
	return formatStatus(false) + ": " + reason
}

func (m measurement) isRejected() bool { return m.failure != "" || strings.HasPrefix(m.output, "⚠") }

// summarizeOutput returns the start of the output, without a diagnostic's position or source line.
func (m measurement) summarizeOutput() string {
	message := regexp.MustCompile(`(?s)^base.toml:\d+:\d+: ([^\n]*).*`).ReplaceAllString(m.output, "$1")
	return fmt.Sprintf("%.160s", cmp.Or(strings.Join(strings.Fields(message), " "), m.failure))
}
