package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"idss/consult/cases"
)

func init() { topics["scale"] = benchmarkScale }

// A workload is a template in bases/scale, its typical size, and the commands to time on it.
type workload struct {
	base     string
	size     int
	sizeUnit string // what size counts
	commands []string
}

// Suffixes that select the input of an interactive command.
const (
	plainModeInput = " <lines"
	enterKeyInput  = " <enter" // accepts the defaults of the first questions
	tabKeyInput    = " <tab"   // cycles through the result's views
)

const (
	answersFlag    = "--answers answers.json"
	consultCommand = "consult base.toml --name kept" + plainModeInput
)

// listCaseCommands returns the commands for one case. answerFlags answers its questions, and target is
// a result that it does not reach.
func listCaseCommands(answerFlags, target string) []string {
	return append(formatEach("run base.toml "+answerFlags+"%s", "", " --explain", " --why-not "+target, " --want "+target, " --forward"),
		"consult base.toml "+answerFlags+tabKeyInput)
}

// listCommonCommands returns the commands that apply to any base with questions, followed by
// extraCommands.
func listCommonCommands(target string, extraCommands ...string) []string {
	return slices.Concat(listCaseCommands(answersFlag, target), []string{
		consultCommand, "consult base.toml" + enterKeyInput, "cases show kept --explain", "cases report kept -o report.html",
		"batch base.toml rows.csv", "check base.toml", "test tested.toml", "test tested.toml --propose",
	}, extraCommands)
}

func formatEach(format string, items ...string) (texts []string) {
	for _, item := range items {
		texts = append(texts, fmt.Sprintf(format, item))
	}
	return texts
}

func listSolveCommands(methods ...string) []string {
	return append(formatEach("solve base.toml --method %s", methods...), "run base.toml --explain")
}

var workloads = []workload{
	{"survey", 40, "questions", listCommonCommands("verdict=close", "ask --json site,inspection,age3,40")},
	{"worksheet", 60, "lines", listCommonCommands("verdict=yes")},
	{"scorecard", 20, "characteristics", listCommonCommands("verdict=accept")},
	{"fewest", 12, "characteristics", []string{consultCommand}},
	{"tables", 10, "tables", listCommonCommands("grade1=high")},
	{"ledger", 8, "records typed in", []string{consultCommand, "cases report kept -o report.html", "check base.toml"}},
	{"ledger", 2000, "records from a file", listCaseCommands(answersFlag+" --set entries=@entries.csv", "verdict=sound")},
	{"certainty", 30, "signs", listCommonCommands("cause=c1")},
	{"bayes", 20, "observations", listCommonCommands("verdict=no")},
	{"parts", 300, "parts", listCommonCommands("verdict=licence", "query base.toml within(?a,?b)", "query base.toml heavy(?a) --set limit=50 --explain")},
	{"deadlines", 10, "permits", listCommonCommands("verdict=yes")},
	{"roster", 30, "jobs", listSolveCommands("genetic", "anneal", "climb", "enumerate")},
	{"queue", 30, "jobs", listSolveCommands("genetic", "anneal")},
	{"floor", 100, "columns", listSolveCommands("astar", "breadth", "depth", "greedy")},
	{"nim", 20_000, "positions", []string{"solve base.toml --json"}},
	{"line", 100, "tokens", listSolveCommands("reach")},
	{"churn", 1000, "rows", slices.Concat(
		[]string{"train base.toml", "run base.toml --explain", "batch base.toml past.csv"},
		formatEach("learn past.csv --target left -o learnt.toml --force --method %s", "perceptron", "tree"), []string{"check learnt.toml"},
		formatEach("learn signs.csv --target fault -o learnt.toml --force --method %s", "hopfield", "bam", "boltzmann"),
		formatEach("learn signs.csv -o learnt.toml --force --method %s", "art", "competitive"))},
}

// Thresholds above which a row is reported as a missed target.
const (
	maxGrowthRatio  = 15
	maxAnswerMillis = 50
)

// benchmarkScale times each command on a base of typical size, and on one ten times larger.
func benchmarkScale(h *harness) {
	fmt.Fprintln(h.out, "  CPU time\ttypical\t\t10× size\t\tgrowth\tslowest answer\t")
	for _, w := range workloads {
		commands := slices.DeleteFunc(slices.Clone(w.commands), func(c string) bool { return !h.filter.MatchString(w.base + " " + c) })
		if len(commands) == 0 {
			continue
		}
		fmt.Fprintf(h.out, "  %s, %d %s\t\t\t\t\t\t\t\n", w.base, w.size, w.sizeUnit)
		typical, large := h.generateInputs(w.base, w.size), h.generateInputs(w.base, 10*w.size)
		for _, command := range commands {
			h.reportGrowth(command, h.runWorkloadCommand(typical, command), h.runWorkloadCommand(large, command))
		}
	}
	if h.filter.MatchString("cases list") {
		h.reportGrowth("cases list, of 500", h.measureCaseList(500), h.measureCaseList(5000))
	}
}

func (h *harness) measureCaseList(caseCount int) measurement {
	g := h.generateInputs("tables", 5)
	h.runWorkloadCommand(g, consultCommand)
	copyCase(cases.NewStore(g.dir, time.Now), caseCount)
	return h.runWorkloadCommand(g, "cases list")
}

func (h *harness) reportGrowth(command string, typical, large measurement) {
	growth := large.millis / typical.millis
	var stepText, status string
	if typical.maxStepMillis > 0 {
		growth = large.maxStepMillis / typical.maxStepMillis // per step, because the number of questions also grows
		stepText = millis.format(typical.maxStepMillis) + ", " + millis.format(large.maxStepMillis)
	}
	if growth > maxGrowthRatio || typical.maxStepMillis > maxAnswerMillis {
		status = formatStatus(false)
	}
	command = strings.NewReplacer(" base.toml", "", " "+answersFlag, "", " -o learnt.toml --force", "").Replace(command)
	fmt.Fprintf(h.out, "    %s\t%s\t%s\t%.1f×\t%s\t%s\n", command, typical, large, growth, stepText, cmp.Or(typical.failure, large.failure, status))
}

// generateInputs writes the base from the template called base at the given size, with an answers
// file, a batch file and tests.
func (h *harness) generateInputs(base string, size int) *generator {
	const rowCount, testCount = 1000, 20
	g := newGenerator(filepath.Join(h.inputDirectory, fmt.Sprint(base, "-", size)), size)
	must(g.templates.ParseGlob("bases/scale/*.tmpl"))
	g.renderFile("base.toml", base+".tmpl", size)
	g.writeFile("answers.json", "{"+g.formatAnswers("%q: %q")+"}")
	batch := g.formatAnswers("%[1]s") + "\n"
	for range rowCount {
		batch += g.formatAnswers("%[2]s") + "\n"
	}
	g.writeFile("rows.csv", batch)
	goal := loadBase(filepath.Join(g.dir, "base.toml")).Base.Goals[0].Name
	testBase := fmt.Sprintf("goals = [%q]\ninclude = [\"base.toml\"]\n", goal)
	for i := range testCount {
		testBase += fmt.Sprintf("tests.t%d = { given = { %s }, expect = { \"applies(%s)\" = true } }\n", i, g.formatAnswers("%s = %q"), goal)
	}
	g.writeFile("tested.toml", testBase)
	return g
}

// runWorkloadCommand runs command in the directory of g, which is also its IDSS_HOME.
func (h *harness) runWorkloadCommand(g *generator, command string) measurement {
	command, inputMode, _ := strings.Cut(command, " <")
	p := h.newProcess(g.dir, strings.Fields(command)...)
	p.Env = append(p.Environ(), "IDSS_HOME="+g.dir)
	switch " <" + inputMode {
	case plainModeInput:
		return p.runPlainMode(g.newResponder(g.size))
	case enterKeyInput:
		return p.runFullScreen(slices.Repeat([]string{"\r"}, 8))
	case tabKeyInput:
		return p.runFullScreen([]string{"\t", "\t", "\x1b[C", "\t", "\t"})
	}
	return p.measure()
}
