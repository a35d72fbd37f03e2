//go:build unix

package cli

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"charm.land/cvt"
	"github.com/charmbracelet/x/term"
	"github.com/creack/pty"
)

const processTimeout = 30 * time.Second

// A ptyProcess is a session leader on its own pseudo-terminal, and so has no job control.
type ptyProcess struct {
	t             *testing.T
	cmd           *exec.Cmd
	master, slave *os.File
	initialState  *term.State

	mu       sync.Mutex
	emulator *cvt.Emulator
}

func newCommandIn(t *testing.T, directory string, argv ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
	cmd.Dir = directory
	cmd.Env = append(os.Environ(), "IDSS_HOME="+filepath.Join(directory, ".idss"), "TERM=xterm-256color", "LC_ALL=C")
	return cmd
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// startOnPTY starts cmd with the terminal as stdin and stderr, and as stdout unless it has one.
func startOnPTY(t *testing.T, cmd *exec.Cmd) *ptyProcess {
	t.Helper()
	master, slave, err := pty.Open()
	requireNoError(t, err)
	requireNoError(t, pty.Setsize(master, &pty.Winsize{Cols: 100, Rows: 30}))
	p := &ptyProcess{t: t, cmd: cmd, master: master, slave: slave, emulator: cvt.NewEmulator(100, 30)}
	p.initialState, err = term.GetState(master.Fd())
	requireNoError(t, err)
	cmd.Stdin, cmd.Stderr = slave, slave
	if cmd.Stdout == nil {
		cmd.Stdout = slave
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	requireNoError(t, cmd.Start())
	go func() { _, _ = io.Copy(p, master) }()
	go func() { _, _ = io.Copy(master, p.emulator) }()
	t.Cleanup(func() {
		_ = slave.Close()
		_ = master.Close()
	})
	return p
}

func (p *ptyProcess) Write(output []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.emulator.Write(output)
}

func (p *ptyProcess) readScreen() (text string, isAltScreen bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.emulator.String(), p.emulator.IsAltScreen()
}

func (p *ptyProcess) waitUntil(expected string, condition func(text string, isAltScreen bool) bool) {
	p.t.Helper()
	deadline := time.Now().Add(processTimeout)
	for !condition(p.readScreen()) {
		if time.Now().After(deadline) {
			text, _ := p.readScreen()
			p.t.Fatalf("%q shows:\n%s\nexpected %s", p.cmd.Args, text, expected)
		}
		time.Sleep(5 * time.Millisecond)
	}
}

// sendKeys types keys and waits until the screen contains expected.
func (p *ptyProcess) sendKeys(keys, expected string) {
	p.t.Helper()
	_, err := p.master.WriteString(keys)
	requireNoError(p.t, err)
	p.waitUntil(expected, func(text string, _ bool) bool { return strings.Contains(text, expected) })
}

// checkExit waits for the process, and checks its exit code and that the terminal is restored.
func (p *ptyProcess) checkExit(expectedCode int) {
	p.t.Helper()
	timer := time.AfterFunc(processTimeout, func() { _ = p.cmd.Process.Kill() })
	defer timer.Stop()
	code, err := getExitCode(p.cmd.Wait())
	if code != expectedCode || err != nil {
		text, _ := p.readScreen()
		p.t.Errorf("%q exited with %d (%v), expected %d:\n%s", p.cmd.Args, code, err, expectedCode, text)
	}
	p.waitUntil("the main screen", func(_ string, isAltScreen bool) bool { return !isAltScreen })
	state, err := term.GetState(p.master.Fd())
	requireNoError(p.t, err)
	if !reflect.DeepEqual(state, p.initialState) {
		p.t.Errorf("%q left terminal state %v, expected %v", p.cmd.Args, state, p.initialState)
	}
}

func (p *ptyProcess) terminate(signal syscall.Signal) {
	p.t.Helper()
	requireNoError(p.t, p.cmd.Process.Signal(signal))
	p.checkExit(128 + int(signal))
}

// readDirectoryFiles returns the contents of the regular files in directory, by name.
func readDirectoryFiles(t *testing.T, directory string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(directory)
	requireNoError(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		if entry.Type().IsRegular() {
			content, err := os.ReadFile(filepath.Join(directory, entry.Name()))
			requireNoError(t, err)
			files[entry.Name()] = string(content)
		}
	}
	return files
}

func runToCompletion(t *testing.T, directory string, argv ...string) string {
	t.Helper()
	output, err := newCommandIn(t, directory, argv...).CombinedOutput()
	if code, _ := getExitCode(err); err != nil && code != exitUndecided {
		t.Fatalf("%q failed with %v, expected success:\n%s", argv, err, output)
	}
	return string(output)
}

func TestTerminationWritesNoResult(t *testing.T) {
	rows := "width,height,size\n"
	for index := range 60 {
		rows += fmt.Sprintf("%d,%d,%s\n", index%7, index%5, []string{"small", "large"}[min(1, index%7/3)])
	}
	const learn = "idss learn boxes.csv --target size --method backprop -o boxes.toml"
	for _, test := range []struct{ name, commandLine, readyText string }{
		{"learn", learn + " --force --step --seed 9", "space"},
		{"train", "idss train boxes.toml --step", "space"},
		{"solve", "idss solve peak --step --history history.csv", "space"},
		{"search", "idss solve eight-puzzle --step --history history.csv", "space"},
		{"plain solve", "idss solve logistics --json --evaluations 1000000000 --history history.csv", "%"},
	} {
		for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP} {
			t.Run(test.name+"/"+signal.String(), func(t *testing.T) {
				directory := t.TempDir()
				requireNoError(t, os.WriteFile(filepath.Join(directory, "boxes.csv"), []byte(rows), 0o600))
				runToCompletion(t, directory, strings.Fields(learn)...)
				expectedFiles := readDirectoryFiles(t, directory)
				cmd := newCommandIn(t, directory, strings.Fields(test.commandLine)...)
				var stdout bytes.Buffer
				if strings.Contains(test.commandLine, "--json") {
					cmd.Stdout = &stdout
				}
				process := startOnPTY(t, cmd)
				process.sendKeys("", test.readyText)
				process.terminate(signal)
				if actualFiles := readDirectoryFiles(t, directory); !maps.Equal(actualFiles, expectedFiles) {
					t.Errorf("%s left files %.60q, expected %.60q", test.commandLine, actualFiles, expectedFiles)
				}
				if stdout.Len() > 0 {
					t.Errorf("%s printed %q, expected nothing", test.commandLine, &stdout)
				}
			})
		}
	}
}

func TestTerminationKeepsAnswers(t *testing.T) {
	for _, mode := range []string{"--plain=false", "--plain"} {
		directory := t.TempDir()
		process := startOnPTY(t, newCommandIn(t, directory, "idss", "consult", "loan", "--name", "acme", "--set", "borrower=Acme", "--set", "purpose=Looms", mode))
		process.sendKeys("", "management?")
		process.sendKeys("83\r", "economic strength?")
		process.terminate(syscall.SIGHUP)
		if output := runToCompletion(t, directory, "idss", "cases", "show", "acme"); !strings.Contains(output, "83") {
			t.Errorf("cases show after consult %s = %q, expected the answer 83", mode, output)
		}
	}
}

func TestTerminationEndsBlockedRead(t *testing.T) {
	directory := t.TempDir()
	fifoPath := filepath.Join(directory, "answers.json")
	requireNoError(t, syscall.Mkfifo(fifoPath, 0o600))
	process := startOnPTY(t, newCommandIn(t, directory, "idss", "run", "plant", "--answers", fifoPath))
	writer, err := os.OpenFile(fifoPath, os.O_WRONLY, 0) // returns once idss has opened it
	requireNoError(t, err)
	defer writer.Close()
	process.terminate(syscall.SIGTERM)
}

func TestClosedTerminalExitsAsHangup(t *testing.T) {
	for _, mode := range []string{"--plain=false", "--plain"} {
		cmd := newCommandIn(t, t.TempDir(), "idss", "consult", "loan", mode)
		master, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 100, Rows: 30})
		requireNoError(t, err)
		_, err = bufio.NewReader(master).ReadString('?')
		requireNoError(t, err)
		requireNoError(t, master.Close())
		if code, err := getExitCode(cmd.Wait()); code != 129 {
			t.Errorf("consult %s exited with %d (%v), expected 129", mode, code, err)
		}
	}
}

func TestIgnoredHangupStaysIgnored(t *testing.T) {
	process := startOnPTY(t, newCommandIn(t, t.TempDir(), "sh", "-c", "trap '' HUP; exec idss consult loan --set borrower=Acme --set purpose=Looms"))
	process.sendKeys("", "management?")
	requireNoError(t, process.cmd.Process.Signal(syscall.SIGHUP))
	process.sendKeys("83\r", "economic strength?")
	process.terminate(syscall.SIGTERM)
}

func TestSuspendWithoutJobControlContinues(t *testing.T) {
	process := startOnPTY(t, newCommandIn(t, t.TempDir(), "idss", "consult", "loan", "--set", "borrower=Acme", "--set", "purpose=Looms"))
	process.sendKeys("", "management?")
	process.sendKeys("\x1a", "")
	process.waitUntil("the main screen", func(_ string, isAltScreen bool) bool { return !isAltScreen })
	process.sendKeys("", "management?")
	process.sendKeys("83\r", "economic strength?")
	process.terminate(syscall.SIGTERM)
}

func TestSuspendWithJobControlStops(t *testing.T) {
	script := "idss consult loan --no-save --set borrower=Acme --set purpose=Looms; echo stopped; read line; fg"
	process := startOnPTY(t, newCommandIn(t, t.TempDir(), "sh", "-m", "-c", script))
	process.sendKeys("", "management?")
	process.sendKeys("\x1a", "stopped")
	process.sendKeys("\r", "management?")
	process.sendKeys("\x03", "")
	process.checkExit(exitInterrupted)
}

// startEditor opens a base in an editor that waits for input, and exits with 0 on SIGINT.
func startEditor(t *testing.T) *ptyProcess {
	t.Helper()
	directory := t.TempDir()
	editorPath := filepath.Join(directory, "my editor")
	script := "#!/bin/sh\ntrap 'exit 0' INT\necho \"editing $1 $2 ${3##*/}\"\nread line\n"
	requireNoError(t, os.WriteFile(editorPath, []byte(script), 0o700))
	base := "title = 'Zebra'\ngoals = ['x']\nfacts.x = { type = 'bool', ask = 'Striped?' }\n"
	requireNoError(t, os.WriteFile(filepath.Join(directory, "$(zebra) 1.toml"), []byte(base), 0o600))
	cmd := newCommandIn(t, directory, "idss")
	cmd.Env = append(cmd.Env, `VISUAL="`+editorPath+`" -n`)
	process := startOnPTY(t, cmd)
	process.sendKeys("", "b browse")
	process.sendKeys("/zebra\x0f", "[Facts 1]")
	process.sendKeys("e", "editing -n +3 $(zebra) 1.toml")
	return process
}

func TestInterruptReachesOnlyEditor(t *testing.T) {
	process := startEditor(t)
	process.sendKeys("\x03", "[Facts 1]")
	process.sendKeys("q", "")
	process.checkExit(exitSuccess)
}

func TestTerminationDuringEditor(t *testing.T) {
	startEditor(t).terminate(syscall.SIGTERM)
}
