package main

import (
	"fmt"
	"log"
	"math"
	"path/filepath"
	"strings"
)

func init() { topics["slow"] = benchmarkSlow }

// A slowCase is an input of a shape that invites quadratic or exponential time.
type slowCase struct {
	label    string // has a %d for size
	template string // in bases/slow.tmpl; it becomes base.toml
	size     int
	// command may end in plainModeInput or enterKeyInput. Then its slowest answer is timed.
	command      string
	targetMillis float64
}

const (
	checkCommand   = "check base.toml"
	proposeCommand = "test base.toml --propose"
	answerCommand  = "consult base.toml --no-save" + plainModeInput
)

var slowCases = []slowCase{
	{"an answer, a product of %d factors", "premium", 300, answerCommand, 30},
	{"an answer, a chain of %d amounts", "chain", 600, answerCommand, 30},
	{"the rank of each of %d records", "ranks", 10_000, "run base.toml --set records=@records.csv", 100},
	{"check, a product of %d factors", "premium", 300, checkCommand, 1000},
	{"check, %d overlapping rows of 2 columns", "overlap 2", 10_000, checkCommand, 2000},
	{"check, %d overlapping rows of 4 columns", "overlap 4", 10_000, checkCommand, 2000},
	{"check, %d rows on a loan's repayment", "repayment", 3, checkCommand, 100},
	{"test --propose, %d summed rules", "summed rules", 200, proposeCommand, 500},
	{"test --propose, %d overlapping rows", "overlap 2", 2000, proposeCommand, 500},
	{"a plot with %d colours", "plot", 50_000, "run base.toml", 500},
	{"a map with %d colours", "map", 50_000, "run base.toml", 500},
	{"batch, %d columns", "columns", 2000, "batch base.toml rows.csv", 500},
}

// benchmarkSlow reports the least CPU time of three runs of each of slowCases.
func benchmarkSlow(h *harness) {
	const runCount = 3
	for _, c := range slowCases {
		label := fmt.Sprintf(c.label, c.size)
		if !h.filter.MatchString(label) {
			continue
		}
		g := newGenerator(filepath.Join(h.inputDirectory, fmt.Sprint(strings.ReplaceAll(c.template, " ", "-"), "-", c.size)), c.size)
		must(g.templates.ParseFiles("bases/slow.tmpl"))
		g.renderFile("base.toml", c.template, c.size)
		minMillis := math.Inf(1)
		for range runCount {
			minMillis = min(minMillis, c.measureMillis(h, g))
		}
		h.reportTarget(label, millis, minMillis, c.targetMillis)
	}
	if label := "an answer, three returns typed into tax-audit"; h.filter.MatchString(label) {
		h.reportTarget(label, millis, measureMedian(runCount, h.measureTaxAnswerMillis), 30)
	}
}

// measureTaxAnswerMillis returns the CPU time of the slowest answer in a consultation of tax-audit.
func (h *harness) measureTaxAnswerMillis() float64 {
	replies := strings.Fields(`
		yes Acme retail 8000000 5000000 6000000 3800000 700000 450000 60000 0
		yes Bolt food 4000000 3900000 3900000 2800000 400000 390000 176000 0
		yes Cole retail 6000000 5800000 4200000 4100000 500000 490000 295000 0
		no`)
	m := h.newProcess(h.inputDirectory, "consult", "tax-audit", "--no-save").runPlainMode(func(string) (reply string) {
		if len(replies) > 0 { // later questions take their defaults
			reply, replies = replies[0], replies[1:]
		}
		return reply
	})
	if m.failure != "" {
		log.Fatalf("idss consult tax-audit: %s\n%s", m.failure, m.summarizeOutput())
	}
	return m.maxStepMillis
}

// measureMillis runs the command of c in the directory of g, and exits if it fails.
func (c slowCase) measureMillis(h *harness, g *generator) float64 {
	m := h.runWorkloadCommand(g, c.command)
	if m.failure != "" {
		log.Fatalf("idss %s in %s: %s", c.command, g.dir, m.failure+"\n"+m.summarizeOutput())
	}
	if m.maxStepMillis > 0 {
		return m.maxStepMillis
	}
	return m.millis
}
