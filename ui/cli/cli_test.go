package cli

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"idss/consult/author"
	"idss/consult/session"
	"idss/kb/check"
	"idss/knowledge"
	"idss/ui/signals"
)

// TestMain installs the test binary on PATH as idss.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"idss": func() { os.Exit(Main(signals.InstallHandlers(), NewOSProcess(knowledge.Files))) }})
}

// TestTranscripts runs testdata/*.txtar, in which "exits N ARGS" runs idss and
// checks its exit code.
func TestTranscripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("IDSS_HOME", filepath.Join(env.WorkDir, ".idss"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": runExitsCommand},
	})
}

func runExitsCommand(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) == 0 {
		ts.Fatalf("usage: exits CODE ARGS")
	}
	code, err := getExitCode(ts.Exec("idss", args[1:]...))
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("idss %q exited with %d, expected %s", args[1:], code, args[0])
	}
}

// getExitCode returns the exit code in err, the result of running a command. It returns any other
// kind of err as an error.
func getExitCode(err error) (int, error) {
	if exitErr, ok := errors.AsType[*exec.ExitError](err); ok {
		return exitErr.ExitCode(), nil
	}
	return 0, err
}

func TestBundledBases(t *testing.T) {
	library := session.Library{Bundled: knowledge.Files}
	for _, name := range library.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			program, err := library.Open(name)
			if err != nil {
				t.Fatal(err)
			}
			if base := program.Base; len(base.Tests) == 0 || slices.Contains(base.Title[:], "") || slices.Contains(base.About[:], "") {
				t.Errorf("%s has %d tests, title %q and about %q, expected a test and both texts in both languages", name, len(base.Tests), base.Title, base.About)
			}
			if report, err := author.RunTests(t.Context(), program, author.FiredRules{}); err != nil || report.FailedCount > 0 || len(report.Unfired) > 0 {
				t.Errorf("RunTests(%s) =\n%s\nexpected no failure and no unfired rule", name, formatTestReport(report))
			}
			findings, err := author.Check(t.Context(), program)
			if err != nil {
				t.Fatal(err)
			}
			for _, finding := range findings {
				// shared-tools demonstrates a deadlock.
				if finding.Kind.Severity() != check.Note && (name != "shared-tools" || finding.Kind != check.Deadlock) {
					t.Errorf("Check(%s) reports %s: %s, expected only notes", name, finding.Span, finding.Message)
				}
			}
		})
	}
}

func TestInterruptDuringPrompt(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "idss", "consult", "plant")
	cmd.Env = append(os.Environ(), "IDSS_HOME="+t.TempDir())
	_, stdinErr := cmd.StdinPipe()
	stderr, stderrErr := cmd.StderrPipe()
	if err := errors.Join(stdinErr, stderrErr, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	if _, err := bufio.NewReader(stderr).ReadString('>'); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if code, err := getExitCode(cmd.Wait()); code != exitInterrupted {
		t.Errorf("idss consult exited with %d (%v) after SIGINT, expected %d", code, err, exitInterrupted)
	}
}

// newTestApp returns an app that reads input, discards its output and has no environment.
func newTestApp(t *testing.T, input string) *app {
	return newApp(t.Context(), Process{
		Stdin: strings.NewReader(input), Stdout: io.Discard, Stderr: io.Discard,
		Now: time.Now, Bundled: knowledge.Files,
	})
}
