package serve

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/pem"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"charm.land/cvt"
	"golang.org/x/crypto/ssh"

	"idss/consult/cases"
	"idss/consult/service"
	"idss/consult/session"
	"idss/knowledge"
)

const sshTestBase = `title = "Credit limit"
goals = ["limit"]

[facts]
income = { ask = "What is the income?", type = "number" }
debt = { ask = "What is the debt?", type = "number" }
limit.formula = "income * 3 - debt"
`

// An sshFixture is a server on loopback with the officers ann and bob and the approver carol. The key
// called stranger is not in its users file.
type sshFixture struct {
	Config
	t               *testing.T
	directory, port string
	log             bytes.Buffer
	sessionSlots    *slotPool
	// stop shuts the server down, and waits for it.
	stop func()
}

func startSSHFixture(t *testing.T, idleTimeout time.Duration) *sshFixture {
	t.Helper()
	if _, err := exec.LookPath("ssh"); err != nil {
		t.Skip("OpenSSH's ssh is not installed")
	}
	f := &sshFixture{t: t, directory: t.TempDir()}
	f.createKey("stranger")
	usersText := fmt.Sprintf("[users]\nann.keys = [%q]\nbob.keys = [%q]\ncarol = { role = \"approver\", keys = [%q] }\n", f.createKey("ann"), f.createKey("bob"), f.createKey("carol"))
	users, err := service.LoadUsers(f.writeFile("users.toml", usersText))
	f.requireNoError(err)
	registry, err := service.OpenRegistry(t.Context(), session.Library{Bundled: knowledge.Files, HidesDirectories: true}, []string{f.writeFile("credit.toml", sshTestBase)})
	f.requireNoError(err)
	dataDirectory := filepath.Join(f.directory, "data")
	f.Config = Config{
		Registry: registry, Users: users, Store: cases.NewStore(dataDirectory, time.Now),
		Logger: slog.New(slog.NewTextHandler(&f.log, nil)), Now: time.Now, DataDirectory: dataDirectory,
	}
	t.Cleanup(func() { _ = f.Store.Close() })
	f.startServer(idleTimeout)
	return f
}

func (f *sshFixture) startServer(idleTimeout time.Duration) {
	listener, err := new(net.ListenConfig).Listen(f.t.Context(), "tcp", "127.0.0.1:0")
	f.requireNoError(err)
	f.port = strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	ctx, cancel := context.WithCancel(context.Background())
	server := newSSHServer(ctx, f.Config)
	server.idleTimeout = idleTimeout
	f.sessionSlots = server.sessionSlots
	result := make(chan error, 1)
	go func() { result <- server.serveListener(listener) }()
	f.stop = sync.OnceFunc(func() {
		cancel()
		f.requireNoError(<-result)
	})
	f.t.Cleanup(f.stop)
}

func (f *sshFixture) requireNoError(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *sshFixture) writeFile(name, content string) (path string) {
	path = filepath.Join(f.directory, name)
	f.requireNoError(os.WriteFile(path, []byte(content), 0o600))
	return path
}

// createKey writes a private key to the file called name, and returns the public key.
func (f *sshFixture) createKey(name string) string {
	publicKey, privateKey, err := ed25519.GenerateKey(nil)
	f.requireNoError(err)
	block, err := ssh.MarshalPrivateKey(privateKey, name)
	f.requireNoError(err)
	f.writeFile(name, string(pem.EncodeToMemory(block)))
	sshKey, err := ssh.NewPublicKey(publicKey)
	f.requireNoError(err)
	return strings.TrimSpace(string(ssh.MarshalAuthorizedKey(sshKey)))
}

// newCommand returns an ssh command that uses the key called keyName and no configuration or agent. Its
// login name is always ann, which the server must ignore.
func (f *sshFixture) newCommand(keyName string, args ...string) *exec.Cmd {
	options := []string{
		"-F", "none", "-i", filepath.Join(f.directory, keyName), "-p", f.port, "-oIdentitiesOnly=yes", "-oIdentityAgent=none", "-oBatchMode=yes",
		"-oStrictHostKeyChecking=accept-new", "-oUserKnownHostsFile=" + filepath.Join(f.directory, "known_hosts"), "ann@127.0.0.1",
	}
	command := exec.CommandContext(f.t.Context(), "ssh", append(options, args...)...)
	command.Env = append(os.Environ(), "TERM=xterm-256color")
	return command
}

// An sshClient is an ssh process whose output goes to a terminal emulator.
type sshClient struct {
	t        *testing.T
	command  *exec.Cmd
	keyboard io.WriteCloser

	mutex    sync.Mutex
	emulator *cvt.Emulator
}

func (f *sshFixture) connect(keyName string, args ...string) *sshClient {
	c := &sshClient{t: f.t, command: f.newCommand(keyName, append(args, "-tt")...), emulator: cvt.NewEmulator(80, 24)}
	c.command.Stdout, c.command.Stderr = c, c
	var err error
	c.keyboard, err = c.command.StdinPipe()
	f.requireNoError(err)
	go func() { _, _ = io.Copy(io.Discard, c.emulator) }() // it blocks until its replies are read
	f.requireNoError(c.command.Start())
	f.t.Cleanup(func() { _ = c.command.Wait() })
	return c
}

func (c *sshClient) Write(data []byte) (int, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.emulator.Write(data)
}

func (c *sshClient) getScreen() string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.emulator.String()
}

// press sends keys, and waits for each of expectedTexts to be on the screen.
func (c *sshClient) press(keys string, expectedTexts ...string) {
	c.t.Helper()
	_, _ = io.WriteString(c.keyboard, keys) // if ssh has exited, the screen shows why
	deadline := time.Now().Add(30 * time.Second)
	for _, expected := range expectedTexts {
		for !strings.Contains(c.getScreen(), expected) {
			if time.Now().After(deadline) {
				c.t.Fatalf("press(%q) shows\n%s\nexpected %q", keys, c.getScreen(), expected)
			}
			time.Sleep(5 * time.Millisecond)
		}
	}
}
