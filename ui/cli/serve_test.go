//go:build unix

package cli

import (
	"bufio"
	"crypto/x509"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// writeCertificate writes cert.pem and key.pem for loopback to directory, and returns a client that trusts them.
func writeCertificate(t *testing.T, directory string) *http.Client {
	t.Helper()
	source := httptest.NewTLSServer(nil)
	source.Close()
	certificate := source.TLS.Certificates[0]
	key, err := x509.MarshalPKCS8PrivateKey(certificate.PrivateKey)
	requireNoError(t, err)
	for name, block := range map[string]*pem.Block{"cert.pem": {Type: "CERTIFICATE", Bytes: certificate.Certificate[0]}, "key.pem": {Type: "PRIVATE KEY", Bytes: key}} {
		requireNoError(t, os.WriteFile(filepath.Join(directory, name), pem.EncodeToMemory(block), 0o600))
	}
	return source.Client()
}

// startServer runs idss serve with args on a free port, and returns the address that it logs.
func startServer(t *testing.T, directory string, args ...string) (cmd *exec.Cmd, address string) {
	t.Helper()
	cmd = newCommandIn(t, directory, append([]string{"idss", "serve", "--json", "--http", ":0"}, args...)...)
	log, err := cmd.StderrPipe()
	requireNoError(t, err)
	requireNoError(t, cmd.Start())
	line, _ := bufio.NewReader(log).ReadString('\n')
	var entry struct {
		Address string `json:"address"`
	}
	if json.Unmarshal([]byte(line), &entry) != nil || !strings.HasPrefix(entry.Address, "127.0.0.1:") {
		t.Fatalf("idss serve %q logged %q, expected an address on loopback", args, line)
	}
	go func() { _, _ = io.Copy(io.Discard, log) }()
	return cmd, entry.Address
}

// requireSameJSON fails the test unless actual has the members of expected, with the same digits.
func requireSameJSON(t *testing.T, frontEnd, actual string, expected map[string]jsontext.Value) {
	t.Helper()
	var members map[string]jsontext.Value
	requireNoError(t, json.Unmarshal([]byte(actual), &members))
	actualText, err := json.Marshal(members, json.Deterministic(true))
	requireNoError(t, err)
	expectedText, err := json.Marshal(expected, json.Deterministic(true))
	requireNoError(t, err)
	if string(actualText) != string(expectedText) {
		t.Errorf("%s = %s, expected %s as from run", frontEnd, actualText, expectedText)
	}
}

func TestHTTPSAndMCPAgreeWithRun(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	answersByBase := map[string]string{"loan": `{"security": "credit", "project": "low"}`}
	baseNames := []string{"loan"}
	for seed := range uint64(8) {
		c, name := generateCase(seed), fmt.Sprint("base", seed)
		requireNoError(t, os.WriteFile(filepath.Join(directory, name+".toml"), []byte(c.source), 0o600))
		var members []string
		for i, answer := range c.flagAnswers[:len(c.flagAnswers)-int(seed%2)] { // an odd seed leaves a question
			members = append(members, fmt.Sprintf("%q: %q", c.names[i], answer))
		}
		answersByBase[name] = "{" + strings.Join(members, ", ") + "}"
		baseNames = append(baseNames, name)
	}
	httpClient := writeCertificate(t, directory)
	server, address := startServer(t, directory, append([]string{"--tls-cert", "cert.pem", "--tls-key", "key.pem"}, baseNames...)...)
	transport := &mcp.CommandTransport{Command: newCommandIn(t, directory, append([]string{"idss", "mcp"}, baseNames...)...)}
	agent, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	requireNoError(t, err)
	defer agent.Close()

	for name, answers := range answersByBase {
		expected := runForJSON(t, directory, answers, "run", name, "--answers", "-", "--explain")
		if expected["goals"] == nil {
			t.Fatalf("run %s with %s = %s, expected goals", name, answers, expected)
		}
		fields := `"explain": true, "answers": ` + answers
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, "https://"+address+"/v1/bases/"+name+"/run", strings.NewReader("{"+fields+"}"))
		requireNoError(t, err)
		response, err := httpClient.Do(request)
		requireNoError(t, err)
		body, err := io.ReadAll(response.Body)
		requireNoError(t, err)
		requireNoError(t, response.Body.Close())
		requireSameJSON(t, "HTTPS", string(body), expected)

		result, err := agent.CallTool(t.Context(), &mcp.CallToolParams{Name: "run", Arguments: jsontext.Value(fmt.Sprintf(`{"base": %q, %s}`, name, fields))})
		requireNoError(t, err)
		requireSameJSON(t, "MCP", result.Content[0].(*mcp.TextContent).Text, expected)
	}

	requireNoError(t, server.Process.Signal(syscall.SIGTERM))
	_ = server.Wait() // the exit code is compared
	if actual, expected := server.ProcessState.ExitCode(), 128+int(syscall.SIGTERM); actual != expected {
		t.Errorf("idss serve exited with %d after SIGTERM, expected %d", actual, expected)
	}
}
