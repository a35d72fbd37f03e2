package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// A process is an idss command with limits on CPU time and memory.
type process struct {
	*exec.Cmd
	pidFile, peakFile string
}

// A measurement is the resource usage and output of a process. Its times are CPU times, which depend
// little on the machine's load.
type measurement struct {
	millis, megabytes float64
	maxStepMillis     float64 // the slowest step of an interactive process
	output            string  // stdout and stderr
	failure           string  // why the process failed, or ""
}

func (m measurement) String() string {
	return millis.format(m.millis) + "\t" + megabytes.format(m.megabytes)
}

// newProcess returns a process that will run idss with args in dir. GNU time measures its peak memory,
// because a direct child would inherit this process's peak.
func (h *harness) newProcess(dir string, args ...string) process {
	p := process{pidFile: h.getPath("pid"), peakFile: h.getPath("peak")}
	const limitScript = `echo $$ >"$0"; ulimit -t %d; ulimit -v 6000000; exec "$@"`
	p.Cmd = exec.Command("time", append([]string{"-q", "-f", "%M", "-o", p.peakFile, "sh", "-c", fmt.Sprintf(limitScript, *timeoutSeconds), p.pidFile, h.getBinary()}, args...)...)
	p.Dir = dir
	return p
}

// measure runs the process with no input.
func (p process) measure() measurement {
	var output bytes.Buffer
	p.Stdout, p.Stderr = &output, &output
	check(p.Start())
	return p.waitForExit(&output)
}

// waitForExit waits for the process to exit, and returns its measurement.
func (p process) waitForExit(output *bytes.Buffer) (m measurement) {
	const exitKilled = 128 + int(unix.SIGKILL)
	switch err := p.Wait(); p.ProcessState.ExitCode() {
	case 0, exitUndecided:
	case exitKilled:
		m.failure = fmt.Sprintf("timed out after %d s", *timeoutSeconds)
	default:
		m.failure = err.Error()
	}
	m.millis = 1000 * (p.ProcessState.UserTime() + p.ProcessState.SystemTime()).Seconds()
	m.megabytes = readNumberFile(p.peakFile) / 1024
	m.output = output.String()
	return m
}

func readNumberFile(path string) float64 { return parseLastNumber(string(must(os.ReadFile(path)))) }

// getCPUMillis returns the CPU time that idss has used. The second result is false after it exits.
func (p process) getCPUMillis() (float64, bool) {
	used, err := readCPUTime(int(readNumberFile(p.pidFile)))
	return 1000 * used.Seconds(), err == nil
}

// readCPUTime returns the CPU time that the process pid has used.
func readCPUTime(pid int) (time.Duration, error) {
	var t unix.Timespec
	err := unix.ClockGettime(^int32(pid)<<3|2, &t) // the clock ID that clock_getcpuclockid returns
	return time.Duration(t.Nano()), err
}

// runPlainMode runs the process, and answers each prompt with the line that reply returns.
func (p process) runPlainMode(reply func(prompt string) string) measurement {
	stdin := must(p.StdinPipe())
	stderr := must(p.StderrPipe())
	check(p.Start())
	var output bytes.Buffer
	var timer stepTimer
	for chunk := range readChunks(stderr) {
		output.Write(chunk)
		if !bytes.HasSuffix(output.Bytes(), []byte("\n> ")) {
			continue
		}
		if bytes.Contains(output.Bytes(), []byte("✗")) {
			check(fmt.Errorf("%s: an answer was rejected:\n%s", p.Dir, &output))
		}
		timer.recordStep(p)
		must(io.WriteString(stdin, reply(output.String())+"\n"))
		output.Reset()
	}
	m := p.waitForExit(&output)
	m.maxStepMillis = max(timer.maxStepMillis, m.millis-timer.lastMillis)
	return m
}

// runFullScreen runs the process on a pseudo-terminal. It sends each of keys once the process is idle,
// and then Ctrl+C.
func (p process) runFullScreen(keys []string) measurement {
	p.Env = append(p.Environ(), "TERM=xterm-256color", "LC_ALL=en_US.UTF-8")
	terminal := must(pty.StartWithSize(p.Cmd, &pty.Winsize{Cols: 120, Rows: 36}))
	defer terminal.Close()
	var output bytes.Buffer
	var timer stepTimer
	chunks := readChunks(terminal)
	output.Write(<-chunks)
	for p.waitUntilIdle(chunks, &output) && !bytes.Contains(output.Bytes(), []byte("help")) { // the help line is drawn last
	}
	timer.recordStep(p)
	for _, key := range keys {
		if _, err := io.WriteString(terminal, key); err != nil || !p.waitUntilIdle(chunks, &output) {
			break
		}
		timer.recordStep(p)
	}
	_, _ = io.WriteString(terminal, "\x03") // fails if the process timed out
	for range chunks {
	}
	m := p.waitForExit(&output)
	m.maxStepMillis = timer.maxStepMillis
	if p.ProcessState.ExitCode() == exitInterrupted {
		m.failure = ""
	}
	return m
}

// waitUntilIdle copies chunks to output until idss writes nothing and uses less than idleMillis of CPU
// time for one frame. It reports whether idss is still running.
func (p process) waitUntilIdle(chunks <-chan []byte, output *bytes.Buffer) bool {
	const frameInterval, idleMillis = 20 * time.Millisecond, 1.0
	for previousMillis := -idleMillis; ; {
		select {
		case chunk, isOpen := <-chunks:
			output.Write(chunk)
			if !isOpen {
				return false
			}
		case <-time.After(frameInterval):
			now, _ := p.getCPUMillis()
			if now-previousMillis < idleMillis {
				return true
			}
			previousMillis = now
		}
	}
}

// readChunks returns a channel of the data read from r, which is closed at the first error.
func readChunks(r io.Reader) <-chan []byte {
	out := make(chan []byte)
	go func() {
		defer close(out)
		for buffer := make([]byte, 1<<16); ; {
			n, err := r.Read(buffer)
			if err != nil {
				return
			}
			out <- bytes.Clone(buffer[:n])
		}
	}()
	return out
}

// A stepTimer measures the slowest step of a process, excluding startup.
type stepTimer struct{ lastMillis, maxStepMillis float64 }

func (t *stepTimer) recordStep(p process) {
	if now, isRunning := p.getCPUMillis(); isRunning {
		if t.lastMillis > 0 {
			t.maxStepMillis = max(t.maxStepMillis, now-t.lastMillis)
		}
		t.lastMillis = now
	}
}
