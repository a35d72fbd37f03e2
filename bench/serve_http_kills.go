package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"time"
)

const (
	httpKillCount   = 100
	maxKillDelay    = 50 * time.Millisecond
	httpWriterCount = 4
)

// A caseEditor answers "assets" in one case with 1, 2, 3 and so on.
type caseEditor struct {
	path                   string
	lastSent, acknowledged int
	acknowledgedValues     []int
}

// benchmarkHTTPKills sends SIGKILL to a server while clients edit their cases. After each restart it
// checks the cases, and at the end it looks for every acknowledged answer in their audit logs.
func benchmarkHTTPKills(h *harness) {
	server := h.startHTTPServer(policyBase)
	var editors []*caseEditor
	for index := range httpWriterCount {
		name := fmt.Sprint("killed-", index)
		must(server.send(http.MethodPost, "/v1/cases", fmt.Sprintf(`{"base": "policy", "name": %q}`, name)))
		editors = append(editors, &caseEditor{path: "/v1/cases/" + name})
	}
	lostCount, acknowledgedCount := 0, 0
	for range httpKillCount {
		killUnderLoad(server, editors)
		server = h.startHTTPServer(policyBase)
		for _, editor := range editors {
			if editor.fetchAnswer(server) < editor.acknowledged {
				lostCount++
			}
		}
	}
	for _, editor := range editors {
		lostCount += editor.countUnlogged(server)
		acknowledgedCount += len(editor.acknowledgedValues)
	}
	server.kill()
	runCommand(h.getBinary(), "cases", "verify")
	h.reportTarget(fmt.Sprintf("lost of %d acknowledged answers, in %d kills", acknowledgedCount, httpKillCount), unitless, float64(lostCount), 0)
}

// killUnderLoad runs editors, and kills server at a random time after their first acknowledged answer.
func killUnderLoad(server *httpProcess, editors []*caseEditor) {
	started := make(chan struct{})
	signalStart := sync.OnceFunc(func() { close(started) })
	var clients sync.WaitGroup
	for _, editor := range editors {
		clients.Go(func() {
			defer signalStart()
			for editor.sendAnswer(server) {
				signalStart()
			}
		})
	}
	<-started
	time.Sleep(rand.N(maxKillDelay))
	server.kill()
	clients.Wait()
}

// sendAnswer sends the next answer, and reports whether server acknowledged it.
func (e *caseEditor) sendAnswer(server *httpProcess) bool {
	e.lastSent++
	if _, err := server.send(http.MethodPost, e.path+"/answers", fmt.Sprintf(`{"answers": {"assets": %d}}`, e.lastSent)); err != nil {
		return false
	}
	e.acknowledged = e.lastSent
	e.acknowledgedValues = append(e.acknowledgedValues, e.lastSent)
	return true
}

func (e *caseEditor) fetchAnswer(server *httpProcess) int {
	var response struct{ Answers struct{ Assets int } }
	check(json.Unmarshal(must(server.send(http.MethodGet, e.path+"/answers", "")), &response))
	return response.Answers.Assets
}

// countUnlogged returns the number of acknowledged answers that the case's audit log lacks.
func (e *caseEditor) countUnlogged(server *httpProcess) (unloggedCount int) {
	var entries []struct{ New json.RawMessage }
	check(json.Unmarshal(must(server.send(http.MethodGet, e.path+"/history", "")), &entries))
	isLogged := map[string]bool{}
	for _, entry := range entries {
		isLogged[string(entry.New)] = true
	}
	for _, answer := range e.acknowledgedValues {
		if !isLogged[fmt.Sprint(answer)] {
			unloggedCount++
		}
	}
	return unloggedCount
}
