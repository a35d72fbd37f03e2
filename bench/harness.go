package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"idss/consult/session"
	"idss/kb"
	"idss/kb/infer"
	"idss/knowledge"
)

// A harness holds the state that all benchmarks share.
type harness struct {
	dir            string // temporary; removed on exit
	inputDirectory string // where generators write
	filter         *regexp.Regexp
	out            *tabwriter.Writer
	binary         string
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

// checkAnswer exits if validationErr is not nil.
func checkAnswer(validationErr *kb.ValidationError) {
	if validationErr != nil {
		log.Fatal(validationErr)
	}
}

// requireSameResult exits if peerResult differs from idssResult.
func requireSameResult[T comparable](peer string, peerResult, idssResult T) {
	if peerResult != idssResult {
		log.Fatalf("result of %s = %v, expected idss's %v", peer, peerResult, idssResult)
	}
}

// loadBase compiles base, which is the name of a bundled base or a path.
func loadBase(base string) *infer.Program {
	return must(session.Library{Bundled: knowledge.Files, CacheDirectory: os.Getenv("IDSS_HOME")}.Open(base))
}

func (h *harness) getPath(name string) string { return filepath.Join(h.dir, name) }

// writeFile writes text to the temporary file called name, and returns its path.
func (h *harness) writeFile(name, text string) string {
	check(os.WriteFile(h.getPath(name), []byte(text), 0o600))
	return h.getPath(name)
}

// getBinary returns the path of the idss binary, which the first call builds from this checkout.
func (h *harness) getBinary() string {
	if h.binary == "" {
		h.binary = h.getPath("idss")
		runCommand("go", "build", "-C", "..", "-o", h.binary, ".")
	}
	return h.binary
}

// A commandResult is the output and wall-clock time of a command.
type commandResult struct {
	stdout  string
	seconds float64
}

// Exit codes of idss.
const exitUndecided, exitInterrupted = 3, 130

// runCommand runs the program called name with args, and exits if it fails.
func runCommand(name string, args ...string) commandResult {
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(name, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	start := time.Now()
	err := cmd.Run()
	elapsed := time.Since(start)
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != exitUndecided && !hasFoundChanges(args, exit.ExitCode(), stdout.Len())) {
		log.Fatalf("%s %s: %v\n%s", name, strings.Join(args, " "), err, stderr.String())
	}
	return commandResult{stdout.String(), elapsed.Seconds()}
}

// timeCommand runs idss with args runCount times, and returns the median wall-clock
// seconds.
func (h *harness) timeCommand(runCount int, args ...string) float64 {
	return measureMedian(runCount, func() float64 { return runCommand(h.getBinary(), args...).seconds })
}

// measurePeakMemory returns the peak resident memory of idss with args, in megabytes.
func (h *harness) measurePeakMemory(args ...string) float64 {
	m := h.newProcess("", args...).measure()
	if m.failure != "" {
		log.Fatalf("idss %s: %s\n%s", strings.Join(args, " "), m.failure, m.output)
	}
	return m.megabytes
}

// parseLastNumber parses the last whitespace-separated field of output.
func parseLastNumber(output string) float64 {
	fields := strings.Fields(output)
	if len(fields) == 0 {
		log.Fatal("command output is empty, expected a number")
	}
	return must(strconv.ParseFloat(fields[len(fields)-1], 64))
}

// measureMedian returns the median of runCount calls of measure.
func measureMedian(runCount int, measure func() float64) float64 {
	samples := make([]float64, runCount)
	for i := range samples {
		samples[i] = measure()
	}
	slices.Sort(samples)
	return samples[runCount/2]
}

// timeMedian returns the median wall-clock seconds of runCount calls of run.
func timeMedian(runCount int, run func()) float64 {
	return measureMedian(runCount, func() float64 {
		start := time.Now()
		run()
		return time.Since(start).Seconds()
	})
}

func isInstalled(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

// findPython returns the first interpreter in IDSS_PYTHON that can import module, or "". IDSS_PYTHON
// has the syntax of PATH.
func findPython(module string) string {
	for _, interpreter := range filepath.SplitList(cmp.Or(os.Getenv("IDSS_PYTHON"), "python3")) {
		if exec.Command(interpreter, "-c", "import "+module).Run() == nil {
			return interpreter
		}
	}
	return ""
}

// formatFields returns the text of each field of the struct record.
func formatFields(record any) []string { return strings.Fields(strings.Trim(fmt.Sprint(record), "{}")) }
