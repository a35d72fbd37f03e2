package main

import (
	"bufio"
	"crypto/ed25519"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/crypto/ssh"
)

func init() { topics["serve-ssh"] = benchmarkSSH }

const (
	sshUserCount = 200
	// sshKeys opens the bundled loan base, skips its metadata and answers five questions. Each key changes the screen.
	sshKeys = "\r\r\r85\r78\r82\r80\r88\r"
	// meanKeyInterval is the mean pause of a user between a response and the next key.
	meanKeyInterval = time.Second
	// responseTimeout bounds the benchmark's duration. A key with no response counts as this latency.
	responseTimeout = 3 * time.Second
)

var (
	sshAddressPattern = regexp.MustCompile(`"serving SSH" address=(\S+)`)
	peakMemoryPattern = regexp.MustCompile(`VmHWM:\s+\d+`)
)

// benchmarkSSH runs sshUserCount interviews at once, each with its own user and connection, and with saving on.
func benchmarkSSH(h *harness) {
	signers, usersText := generateSSHUsers()
	server := exec.Command(h.getBinary(), "serve", "loan", "--ssh", "127.0.0.1:0", "--users", h.writeFile("ssh-users.toml", usersText))
	serverLog := must(server.StderrPipe())
	check(server.Start())
	defer func() {
		check(server.Process.Signal(syscall.SIGTERM))
		_ = server.Wait() // the exit code reports the signal
	}()
	address := readSSHAddress(serverLog)
	terminals := make([]sshTerminal, len(signers))
	for i, signer := range signers {
		terminals[i] = openSSHTerminal(address, signer)
	}
	latenciesByUser := make([][]time.Duration, len(terminals))
	var users sync.WaitGroup
	for i, terminal := range terminals {
		users.Go(func() { latenciesByUser[i] = terminal.measureKeys() })
	}
	users.Wait()
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", server.Process.Pid)))
	latencies := slices.Concat(latenciesByUser...)
	slices.Sort(latencies)
	h.reportTarget(fmt.Sprint(sshUserCount, " SSH interviews, memory"), megabytes, parseLastNumber(string(peakMemoryPattern.Find(status)))/1024, 1000)
	h.reportTarget("  key press, median", millis, 1000*latencies[len(latencies)/2].Seconds(), 100)
	h.reportTarget("  key press, 99th percentile", millis, 1000*latencies[len(latencies)*99/100].Seconds(), 100)
}

// generateSSHUsers returns a key for each user, and the users file that lists them.
func generateSSHUsers() (signers []ssh.Signer, usersText string) {
	var text strings.Builder
	for i := range sshUserCount {
		_, privateKey, err := ed25519.GenerateKey(nil)
		check(err)
		signer := must(ssh.NewSignerFromKey(privateKey))
		signers = append(signers, signer)
		fmt.Fprintf(&text, "[users.officer%d]\nkeys = [%q]\n", i, strings.TrimSpace(string(ssh.MarshalAuthorizedKey(signer.PublicKey()))))
	}
	return signers, text.String()
}

// readSSHAddress returns the address in serverLog, and discards the rest of that in the background.
func readSSHAddress(serverLog io.Reader) string {
	for lines := bufio.NewScanner(serverLog); lines.Scan(); {
		if match := sshAddressPattern.FindStringSubmatch(lines.Text()); match != nil {
			go func() { _, _ = io.Copy(io.Discard, serverLog) }()
			return match[1]
		}
	}
	log.Fatal("idss serve exited, expected it to log its SSH address")
	return ""
}

// An sshTerminal is a session with an 80×24 terminal.
type sshTerminal struct {
	keyboard io.Writer
	chunks   <-chan []byte
}

func openSSHTerminal(address string, signer ssh.Signer) sshTerminal {
	config := &ssh.ClientConfig{Auth: []ssh.AuthMethod{ssh.PublicKeys(signer)}, HostKeyCallback: ssh.InsecureIgnoreHostKey()}
	session := must(must(ssh.Dial("tcp", address, config)).NewSession())
	check(session.RequestPty("xterm-256color", 24, 80, nil))
	terminal := sshTerminal{must(session.StdinPipe()), readChunks(must(session.StdoutPipe()))}
	check(session.Shell())
	return terminal
}

// measureKeys types sshKeys, and returns the time from each key to the first output after it.
func (t sshTerminal) measureKeys() (latencies []time.Duration) {
	for _, key := range []byte(sshKeys) {
		t.discardOutput(meanKeyInterval/2 + rand.N(meanKeyInterval))
		start := time.Now()
		must(t.keyboard.Write([]byte{key}))
		select {
		case <-t.chunks:
		case <-time.After(responseTimeout):
		}
		latencies = append(latencies, time.Since(start))
	}
	return latencies
}

// discardOutput reads for duration, so that earlier frames are not taken for the next response.
func (t sshTerminal) discardOutput(duration time.Duration) {
	for deadline := time.After(duration); ; {
		select {
		case _, isOpen := <-t.chunks:
			if !isOpen {
				log.Fatal("the server closed a session, expected it to stay open")
			}
		case <-deadline:
			return
		}
	}
}
