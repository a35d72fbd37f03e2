package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// echoAddressVariable makes this program serve the JSON echo instead, so that the echo's CPU time is
// that of a process of its own.
const echoAddressVariable = "IDSS_BENCH_ECHO_ADDRESS"

func init() {
	topics["serve-http"] = benchmarkHTTP
	if address := os.Getenv(echoAddressVariable); address != "" {
		server := &http.Server{Addr: address, Handler: http.HandlerFunc(echoJSON), ReadHeaderTimeout: time.Minute}
		log.Fatal(server.ListenAndServe())
	}
}

// echoJSON decodes the body of the request, and encodes it again.
func echoJSON(w http.ResponseWriter, r *http.Request) {
	var content any
	if err := json.NewDecoder(r.Body).Decode(&content); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(content) // the client detects a failure
}

const (
	httpClientCount  = 8
	httpLoadDuration = time.Second
	httpRoundCount   = 3
	policyRunPath    = "/v1/bases/policy/run"
	opaResultPath    = "/v1/data/policy/result"
)

func benchmarkHTTP(h *harness) {
	benchmarkHTTPDecisions(h)
	benchmarkHTTPKills(h)
}

// benchmarkHTTPDecisions compares the requests served per second of each server's CPU time. idss checks a
// token and logs each request.
func benchmarkHTTPDecisions(h *harness) {
	rng := rand.New(rand.NewPCG(1, 1))
	var requests, opaRequests []string
	for range 1000 {
		answers := newApplicant(rng).formatJSON()
		requests = append(requests, `{"answers":`+answers+`}`)
		opaRequests = append(opaRequests, `{"input":`+answers+`}`)
	}
	server := h.startHTTPServer(policyBase)
	defer server.kill()
	echo := startHTTPProcess(func(address string) *exec.Cmd {
		cmd := exec.Command(must(os.Executable()))
		cmd.Env = append(os.Environ(), echoAddressVariable+"="+address)
		return cmd
	})
	defer echo.kill()
	rate := server.measureRate(policyRunPath, requests)
	h.reportComparison("decisions per CPU second", perSecond, rate, "JSON echo", echo.measureRate("/", requests), 0.5)

	opaRate := 0.0
	if isInstalled("opa") {
		opa := startHTTPProcess(func(address string) *exec.Cmd {
			return exec.Command("opa", "run", "--server", "--skip-version-check", "--addr", address, "bases/policy.rego")
		})
		defer opa.kill()
		for index := range requests {
			requireSameResult("OPA", opa.fetchDecision(opaResultPath, opaRequests[index]), server.fetchDecision(policyRunPath, requests[index]))
		}
		opaRate = opa.measureRate(opaResultPath, opaRequests)
	}
	h.reportComparison("", perSecond, rate, "OPA", opaRate, 3)
}

// formatJSON returns the applicant's fields as a JSON object.
func (a applicant) formatJSON() string {
	var members []string
	for index, cell := range a.formatCells() {
		if !json.Valid([]byte(cell)) {
			cell = `"` + cell + `"`
		}
		members = append(members, fmt.Sprintf("%q:%s", policyColumns[index], cell))
	}
	return "{" + strings.Join(members, ",") + "}"
}

// An httpProcess is a server on loopback, with a client of its own.
type httpProcess struct {
	*exec.Cmd
	address, token string
	client         *http.Client
}

// startHTTPServer serves base to one user.
func (h *harness) startHTTPServer(base string) *httpProcess {
	const token = "benchmark"
	users := h.writeFile("http-users.toml", fmt.Sprintf("[users.ann]\ntokens = [\"sha256:%x\"]\n", sha256.Sum256([]byte(token))))
	server := startHTTPProcess(func(address string) *exec.Cmd {
		return exec.Command(h.getBinary(), "serve", base, "--http", address, "--users", users)
	})
	server.token = token
	return server
}

// startHTTPProcess starts the result of newCommand for a free address, and waits until it accepts connections.
func startHTTPProcess(newCommand func(address string) *exec.Cmd) *httpProcess {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	address := listener.Addr().String()
	p := &httpProcess{Cmd: newCommand(address), address: address}
	p.client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: httpClientCount}, Timeout: time.Minute}
	check(listener.Close())
	check(p.Start())
	for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if connection, err := net.Dial("tcp", address); err == nil {
			check(connection.Close())
			return p
		}
	}
	p.kill()
	log.Fatalf("%s does not accept connections", p.Cmd)
	return nil
}

func (p *httpProcess) kill() {
	check(p.Process.Kill())
	_ = p.Wait() // reports the signal
}

// send returns the body of the response, or an error if the connection fails. It exits if the server
// reports a failure.
func (p *httpProcess) send(method, path, body string) ([]byte, error) {
	request := must(http.NewRequest(method, "http://"+p.address+path, strings.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+p.token)
	response, err := p.client.Do(request)
	if err != nil {
		return nil, err
	}
	content, err := io.ReadAll(response.Body)
	_ = response.Body.Close() // the body has been read
	if response.StatusCode >= http.StatusBadRequest {
		p.kill()
		log.Fatalf("%s %s = %s %s, expected success", method, path, response.Status, content)
	}
	return content, err
}

// fetchDecision returns the policy's decision from either idss or OPA.
func (p *httpProcess) fetchDecision(path, body string) string {
	var response struct{ Goals, Result struct{ Decision string } }
	check(json.Unmarshal(must(p.send(http.MethodPost, path, body)), &response))
	return response.Goals.Decision + response.Result.Decision
}

// measureRate posts bodies to path from several clients, and returns the median of the requests per CPU second.
func (p *httpProcess) measureRate(path string, bodies []string) float64 {
	return measureMedian(httpRoundCount, func() float64 {
		var requestCount atomic.Int64
		var clients sync.WaitGroup
		startSeconds, deadline := p.readCPUSeconds(), time.Now().Add(httpLoadDuration)
		for range httpClientCount {
			clients.Go(func() {
				for time.Now().Before(deadline) {
					must(p.send(http.MethodPost, path, bodies[requestCount.Add(1)%int64(len(bodies))]))
				}
			})
		}
		clients.Wait()
		return float64(requestCount.Load()) / (p.readCPUSeconds() - startSeconds)
	})
}

func (p *httpProcess) readCPUSeconds() float64 { return must(readCPUTime(p.Process.Pid)).Seconds() }
