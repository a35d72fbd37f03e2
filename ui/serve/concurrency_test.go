package serve

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"idss/consult/cases"
	"idss/consult/service"
)

// TestSessionsAndRequestsDuringReload is meant for the race detector. Every version of the base gives the
// same result, and reads a data file that the requests share.
func TestSessionsAndRequestsDuringReload(t *testing.T) {
	baseText := strings.Replace(sshTestBase, "income * 3", "income * sum(factors, it.factor)", 1) +
		"factors = { list_of = 'row', from = 'factors.csv' }\n[frames.row.facts]\nfactor.type = 'number'\n"
	f := startSSHFixture(t, time.Hour)
	f.writeFile("factors.csv", "factor\n1\n2\n")
	f.serveBase("credit", baseText)
	s := &testServer{t: t, config: f.Config} // it reloads the registry that both servers use
	s.config.Users = nil
	s.config.LocalUser = service.User{Name: "ann"}
	s.start()

	var requests sync.WaitGroup
	done := make(chan struct{})
	stopRequests := sync.OnceFunc(func() {
		close(done)
		requests.Wait()
		http.DefaultClient.CloseIdleConnections() // an unused connection delays the shutdown
	})
	defer stopRequests()
	for index := range 3 {
		requests.Go(func() { s.repeatRequests(fmt.Sprint("http-", index), done) })
	}
	clients := []*sshClient{f.connect("ann"), f.connect("ann"), f.connect("bob"), f.connect("carol")}
	for _, client := range clients {
		client.press("/limit\r", "What is the income?")
	}
	for index, step := range []struct{ keys, expected string }{{"7301\r", "What is the debt?"}, {"900\r", "21,003"}} {
		previous := f.Registry.List()[0]
		f.writeFile("credit.toml", fmt.Sprintf("%s# edit %d\n", baseText, index))
		for _, client := range clients {
			client.press(step.keys)
		}
		waitUntil(t, "the base is reloaded", func() bool { return f.Registry.List()[0] != previous })
		for _, client := range clients {
			client.press("", step.expected)
		}
	}
	stopRequests()
	f.stop()
	if count, err := f.Store.Count(cases.Filter{Words: "21,003"}); count != len(clients) || err != nil {
		t.Errorf("Count() = %d, %v, expected the %d cases of the SSH sessions", count, err, len(clients))
	}
}

// repeatRequests decides, saves, edits, reads and deletes a case called name, until done is closed.
func (s *testServer) repeatRequests(name string, done <-chan struct{}) {
	for {
		for _, step := range []struct{ method, path, body, expected string }{
			{"POST", "/v1/bases/credit/run", `{"answers": {"income": 2, "debt": 1}, "explain": true}`, `"limit":5`},
			{"POST", "/v1/cases", fmt.Sprintf(`{"base": "credit", "name": %q, "answers": {"income": 2}}`, name), `"next":"debt"`},
			{"POST", "/v1/cases/" + name + "/answers", `{"answers": {"debt": 1}}`, `"limit":5`},
			{"GET", "/v1/cases/" + name, "", `"limit":5`},
			{"DELETE", "/v1/cases/" + name, "", ""},
		} {
			response, text := s.send(s.newRequest("", step.method, step.path, step.body))
			if response.StatusCode >= http.StatusBadRequest || !strings.Contains(text, step.expected) {
				s.t.Errorf("%s %s = %d %s, expected %s", step.method, step.path, response.StatusCode, text, step.expected)
				return
			}
		}
		select {
		case <-done:
			return
		default:
		}
	}
}
