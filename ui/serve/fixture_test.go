package serve

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/gorillamux"

	"idss/consult/cases"
	_ "idss/consult/job/builtin"
	"idss/consult/service"
	"idss/consult/session"
)

// policyText is the served base. Its goal "slow" takes far longer than any test.
const policyText = `title = "Credit policy"
goals = ["advice", "fee"]

[facts]
score = { ask = { en = "Credit score?", zh = "信用评分是多少？" }, type = "integer", min = 300, max = 850 }
amount = { ask = "Amount?", type = "number", min = 0, unit = "EUR" }
advice = { choices = ["accept", "decline"], else = "accept" }
fee = { formula = "amount * 0.01" }
slow = { formula = "sum(range(1, 100000), a -> sum(range(1, 100000), b -> mod(a * b, 7)))" }

[rules.low_score]
if = "score < 600"
then = { advice = "decline" }

[tests.low]
given = { score = 300 }
expect = { advice = "decline" }
`

// A testServer serves policyText on loopback to the officers ann and bo, and the approver cy. Each
// user's token is their name.
type testServer struct {
	t                   *testing.T
	config              Config
	url                 string
	basePath, usersPath string
	router              routers.Router
	log                 lockedBuffer
	// stop shuts the server down, and returns the result of Run.
	stop func() error
}

type lockedBuffer struct {
	mutex  sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.buffer.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.buffer.String()
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newTestConfig returns a testServer that is not yet serving.
func newTestConfig(t *testing.T) *testServer {
	t.Helper()
	directory := t.TempDir()
	s := &testServer{t: t, basePath: filepath.Join(directory, "policy.toml"), usersPath: filepath.Join(directory, "users.toml")}
	usersText := ""
	for name, role := range map[string]string{"ann": "officer", "bo": "officer", "cy": "approver"} {
		usersText += fmt.Sprintf("[users.%s]\nrole = %q\ntokens = [%q]\n", name, role, service.HashToken(name))
	}
	requireNoError(t, os.WriteFile(s.basePath, []byte(policyText), 0o600))
	requireNoError(t, os.WriteFile(s.usersPath, []byte(usersText), 0o600))
	registry, err := service.OpenRegistry(t.Context(), session.Library{Bundled: fstest.MapFS{}}, []string{s.basePath})
	requireNoError(t, err)
	users, err := service.LoadUsers(s.usersPath)
	requireNoError(t, err)
	dataDirectory := t.TempDir()
	store := cases.NewStore(dataDirectory, time.Now)
	t.Cleanup(func() { store.Close() })
	s.config = Config{Registry: registry, Users: users, Store: store, Logger: slog.New(slog.NewTextHandler(&s.log, nil)), Now: time.Now, DataDirectory: dataDirectory}
	return s
}

// startTestServer returns a testServer that serves HTTP until the test ends.
func startTestServer(t *testing.T) *testServer {
	t.Helper()
	s := newTestConfig(t)
	s.start()
	response, body := s.send(s.newRequest("ann", http.MethodGet, "/openapi.json", ""))
	document, err := openapi3.NewLoader().LoadFromData([]byte(body))
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("GET /openapi.json = %d, %v; expected a document", response.StatusCode, err)
	}
	requireNoError(t, document.Validate(t.Context()))
	s.router, err = gorillamux.NewRouter(document)
	requireNoError(t, err)
	return s
}

func (s *testServer) start() {
	listener, err := new(net.ListenConfig).Listen(s.t.Context(), "tcp", "127.0.0.1:0")
	requireNoError(s.t, err)
	s.url = "http://" + listener.Addr().String()
	ctx, cancel := context.WithCancel(context.Background())
	result := make(chan error, 1)
	go func() { result <- Run(ctx, Listeners{HTTP: listener}, s.config) }()
	s.stop = sync.OnceValue(func() error {
		cancel()
		return <-result
	})
	s.t.Cleanup(func() { requireNoError(s.t, s.stop()) })
}

func (s *testServer) newRequest(user, method, path, body string) *http.Request {
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body))
	requireNoError(s.t, err)
	request.Header.Set("Authorization", "Bearer "+user)
	request.Header.Set("Content-Type", "application/json")
	return request
}

// send returns the response to request, and its body.
func (s *testServer) send(request *http.Request) (*http.Response, string) {
	s.t.Helper()
	response, err := http.DefaultClient.Do(request)
	requireNoError(s.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	requireNoError(s.t, err)
	return response, string(body)
}

// call sends a request as user, and returns the body of the response. It fails the test unless that
// has expectedStatus and matches the OpenAPI document, as a successful request must too.
func (s *testServer) call(user, method, path, body string, expectedStatus int) string {
	s.t.Helper()
	response, text := s.send(s.newRequest(user, method, path, body))
	if response.StatusCode != expectedStatus {
		s.t.Fatalf("%s %s %.200s as %s = %d %s, expected %d", method, path, body, user, response.StatusCode, text, expectedStatus)
	}
	request := s.newRequest(user, method, path, body)
	route, parameters, err := s.router.FindRoute(request)
	if err != nil && expectedStatus >= http.StatusBadRequest {
		return text
	}
	requireNoError(s.t, err)
	options := &openapi3filter.Options{AuthenticationFunc: openapi3filter.NoopAuthenticationFunc, IncludeResponseStatus: true}
	input := &openapi3filter.RequestValidationInput{Request: request, PathParams: parameters, Route: route, Options: options}
	if expectedStatus < http.StatusBadRequest {
		requireNoError(s.t, openapi3filter.ValidateRequest(s.t.Context(), input))
	}
	output := &openapi3filter.ResponseValidationInput{RequestValidationInput: input, Status: response.StatusCode, Header: response.Header, Options: options}
	requireNoError(s.t, openapi3filter.ValidateResponse(s.t.Context(), output.SetBodyBytes([]byte(text))))
	return text
}

// requireContains fails the test unless text contains each of parts.
func requireContains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%s\nlacks %s", text, part)
		}
	}
}

// waitUntil polls isMet, and fails the test if it stays false.
func waitUntil(t *testing.T, description string, isMet func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !isMet(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting until %s", description)
		}
	}
}
