package serve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"

	"idss/consult/service"
	"idss/consult/session"
)

const runPath = "/v1/bases/policy/run"

func TestHTTPDecides(t *testing.T) {
	s := startTestServer(t)
	requireContains(t, s.call("ann", "GET", "/v1/bases", "", 200), `"name":"policy","title":"Credit policy"`)
	requireContains(t, s.call("ann", "GET", "/v1/bases/policy", "", 200), `"choices":["accept","decline"]`, `"type":"integer","min":300,"max":850`)
	requireContains(t, s.call("ann", "POST", runPath, `{"lang": "zh"}`, 200), `"status":"asking"`, `"question":{"path":"score","text":"信用评分是多少？"`)
	decided := s.call("ann", "POST", runPath, `{"answers": {"score": 599, "amount": 12345678901234567890.123}, "explain": true, "target": "advice=accept"}`, 200)
	requireContains(t, decided, `"goals":{"advice":"decline","fee":123456789012345678.90123}`, `"explanation":[`, `"changes":[{"score":600}]`)
	if log := s.log.String(); strings.Contains(log, "12345678901") || strings.Contains(log, "Bearer") || !strings.Contains(log, "user=ann") {
		t.Errorf("the log is %s, expected the user, and no answer or token", log)
	}
}

func TestHTTPErrors(t *testing.T) {
	s := startTestServer(t)
	for _, test := range []struct {
		user, method, path, body string
		status                   int
		expected                 string
	}{
		{"ann", "POST", runPath, `{"answers": {"score": 1}}`, 422, `"fact":"score"`},
		{"ann", "POST", runPath, `{"answers": {"scor": 700}}`, 422, `"fact":"scor"`},
		{"ann", "POST", runPath, `{"answers": `, 400, "line 1"},
		{"ann", "POST", runPath, `{"score": 700}`, 400, "unknown field"},
		{"ann", "POST", runPath, `{"goals": "advice"}`, 400, "invalid_request"},
		{"ann", "POST", runPath, `{"why_not": "advice"}`, 400, "comparison"},
		{"ann", "POST", runPath, strings.Repeat(" ", maxBodyBytes+1), 413, "too_large"},
		{"ann", "POST", "/v1/bases/other/run", "", 404, "not_found"},
		{"ann", "GET", runPath, "", 405, "only POST"},
		{"ann", "POST", runPath + "?explain=true", "", 400, "no query parameter"},
		{"ann", "POST", runPath + "?lang=fr", "", 400, "one of en, zh"},
		{"eve", "POST", runPath, "", 401, "unauthorized"},
		{"", "GET", "/openapi.json", "", 401, "unauthorized"},
		{service.HashToken("ann"), "GET", "/v1/bases", "", 401, "unauthorized"},
		{"", "GET", "/healthz", "", 200, "ok"},
	} {
		requireContains(t, s.call(test.user, test.method, test.path, test.body, test.status), test.expected)
	}
}

func TestOpenAPIHasUnits(t *testing.T) {
	s := startCaseServer(t, strings.Replace(policyText, "EUR", "%", 1))
	_, document := s.send(s.newRequest("ann", "GET", "/openapi.json", ""))
	requireContains(t, document, "Amount? (a fraction: 0.05 means 5%)")
}

func TestOneUserCannotHoldEverySlot(t *testing.T) {
	s := newTestConfig(t)
	handler := &httpHandler{Config: s.config, requestSlots: newSlotPool(6)}
	for _, test := range []struct {
		user       string
		bodyBytes  int
		isAccepted bool
	}{{"ann", 2 * slotBodyBytes, true}, {"ann", 0, false}, {"bo", 0, true}, {"cy", 2 * slotBodyBytes, false}} {
		_, err := handler.readBody(&apiRequest{user: service.User{Name: test.user}}, strings.NewReader(strings.Repeat(" ", test.bodyBytes)))
		if (err == nil) != test.isAccepted {
			t.Errorf("readBody() of %d bytes for %s returns %v, expected acceptance to be %t", test.bodyBytes, test.user, err, test.isAccepted)
		}
	}
}

func TestRequestErrorsOmitPaths(t *testing.T) {
	s := newTestConfig(t)
	_, err := os.Open(s.basePath + ".missing")
	failure := s.config.convertError(s.config.Printer, err)
	if failure.Code != service.Internal || strings.Contains(failure.Message, ".missing") || !strings.Contains(s.log.String(), ".missing") {
		t.Errorf("convertError(%v) = %+v with the log %s, expected an internal error whose path is only in the log", err, failure, s.log.String())
	}
}

func TestBrowsersAreRefused(t *testing.T) {
	s := newTestConfig(t)
	s.config.Users = nil
	s.start()
	for name, test := range map[string]struct {
		header, value, host string
		expectedStatus      int
	}{
		"a program":       {"Accept", "*/*", "", 200},
		"another origin":  {"Origin", "https://example.test", "", 403},
		"another site":    {"Sec-Fetch-Site", "cross-site", "", 403},
		"a rebound name":  {"Sec-Fetch-Site", "same-origin", "example.test", 403},
		"a typed address": {"Sec-Fetch-Site", "none", "localhost", 200},
	} {
		request := s.newRequest("", "GET", "/v1/bases", "")
		request.Header.Set(test.header, test.value)
		request.Host = test.host
		if response, _ := s.send(request); response.StatusCode != test.expectedStatus {
			t.Errorf("a request from %s has the status %d, expected %d", name, response.StatusCode, test.expectedStatus)
		}
	}
}

func TestCanceledRequestStopsComputing(t *testing.T) {
	s := newTestConfig(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := s.config.Registry.Run(ctx, service.Request{BaseName: "policy", Goals: []string{"slow"}})
	if failure := service.ConvertError(s.config.Printer, err); failure.Code != service.Timeout {
		t.Errorf("Run after cancellation = %v, expected a timeout", err)
	}
	_, err = s.config.Store.WithContext(ctx).Create("acme", s.config.Registry.List()[0].NewSession(session.Interactive))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("Create after cancellation returns %v, expected %v", err, context.Canceled)
	}
}

func TestReloadNeedsPassingTests(t *testing.T) {
	s := startTestServer(t)
	const request = `{"answers": {"score": 610}}`
	for i, threshold := range []string{"score <", "score < 100"} { // a syntax error, and a failing test
		requireNoError(t, os.WriteFile(s.basePath, []byte(strings.Replace(policyText, "score < 600", threshold, 1)), 0o600))
		waitUntil(t, "the edit is refused", func() bool { return strings.Count(s.log.String(), "base not reloaded") > i })
		requireContains(t, s.call("ann", "POST", runPath, request, 200), `"advice":"accept"`)
	}
	requireNoError(t, os.WriteFile(s.basePath, []byte(strings.Replace(policyText, "600", "620", 1)), 0o600))
	waitUntil(t, "the edit is served", func() bool {
		return strings.Contains(s.call("ann", "POST", runPath, request, 200), `"advice":"decline"`)
	})
}

func TestTokenCanBeRevoked(t *testing.T) {
	s := startTestServer(t)
	requireNoError(t, os.WriteFile(s.usersPath, fmt.Appendf(nil, "[users.bo]\ntokens = [%q]", service.HashToken("bo")), 0o600))
	waitUntil(t, "the token is refused", func() bool {
		response, _ := s.send(s.newRequest("ann", "GET", "/v1/bases", ""))
		return response.StatusCode == http.StatusUnauthorized
	})
	s.call("bo", "GET", "/v1/bases", "", 200)
}

func TestShutdownCompletesRequest(t *testing.T) {
	s := startTestServer(t)
	body, writer := io.Pipe()
	request := s.newRequest("ann", "POST", runPath, "")
	request.Body, request.ContentLength = body, -1
	request.Header.Set("Expect", "100-continue") // so that the first write waits for the handler
	stopped := make(chan error, 1)
	go func() {
		_, _ = io.WriteString(writer, `{"answers": `)
		go func() { stopped <- s.stop() }()
		waitUntil(t, "the listener is closed", func() bool {
			connection, err := new(net.Dialer).DialContext(t.Context(), "tcp", request.URL.Host)
			return err != nil || connection.Close() != nil
		})
		_, _ = io.WriteString(writer, `{"score": 300}}`)
		writer.Close()
	}()
	_, text := s.send(request)
	requireContains(t, text, `"advice":"decline"`)
	requireNoError(t, <-stopped)
}
