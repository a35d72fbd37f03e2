package serve

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3filter"

	"idss/consult/service"
	"idss/consult/session"
	"idss/knowledge"
)

const decidedCase = `{"base": "policy", "name": "acme", "answers": {"score": 700, "amount": 4321}}`

func init() {
	openapi3filter.RegisterBodyDecoder("text/html", openapi3filter.PlainBodyDecoder)
	openapi3filter.RegisterBodyDecoder("text/markdown", openapi3filter.PlainBodyDecoder)
}

// caseRoutes holds a request for each route of one case. Each path follows that of the case.
var caseRoutes = []struct{ method, path, body string }{
	{"GET", "", ""}, {"GET", "/answers", ""}, {"GET", "/history", ""}, {"GET", "/report", ""},
	{"POST", "/answers", `{"answers": {"score": 300}}`}, {"POST", "/approve", `{"revision": "1"}`}, {"DELETE", "", ""},
}

// startCaseServer starts a server of baseText, under the name "policy", and of the bundled bases called bundledNames.
func startCaseServer(t *testing.T, baseText string, bundledNames ...string) *testServer {
	t.Helper()
	s := newTestConfig(t)
	s.startWithBase(baseText, bundledNames...)
	return s
}

// startWithBase is startCaseServer for a server whose other files have been written.
func (s *testServer) startWithBase(baseText string, bundledNames ...string) {
	t := s.t
	t.Helper()
	requireNoError(t, os.WriteFile(s.basePath, []byte(baseText), 0o600))
	registry, err := service.OpenRegistry(t.Context(), session.Library{Bundled: knowledge.Files}, append(bundledNames, s.basePath))
	requireNoError(t, err)
	s.config.Registry = registry
	s.start()
	s.router = startTestServer(t).router // the operations on cases are the same for all bases
}

// buildApproval returns the body that approves the case at path in its present state.
func (s *testServer) buildApproval(path string) string {
	var details struct{ Revision string }
	requireNoError(s.t, json.Unmarshal([]byte(s.call("cy", "GET", path, "", 200)), &details))
	return fmt.Sprintf(`{"revision": %q}`, details.Revision)
}

func TestApprovalOfReplacedCaseFails(t *testing.T) {
	s := startTestServer(t)
	s.call("ann", "POST", "/v1/cases", decidedCase, 201)
	approval := s.buildApproval("/v1/cases/acme")
	s.call("ann", "DELETE", "/v1/cases/acme", "", 204)
	s.call("ann", "POST", "/v1/cases", strings.Replace(decidedCase, "4321", "9999", 1), 201)
	s.call("cy", "POST", "/v1/cases/acme/approve", approval, 409)
}

func TestCaseLifecycle(t *testing.T) {
	s := startTestServer(t)
	const path = "/v1/cases/policy-1"
	requireContains(t, s.call("ann", "POST", "/v1/cases", `{"base": "policy"}`, 201), `"next":"score"`, `"name":"policy-1","owner":"ann"`)
	requireContains(t, s.call("ann", "POST", path+"/answers", `{"answers": {"score": 599}}`, 200), `"advice":"decline"`, `"next":"amount"`)
	earlierApproval := s.buildApproval(path)
	s.call("cy", "POST", path+"/approve", earlierApproval, 409)
	requireContains(t, s.call("ann", "POST", path+"/answers", `{"answers": {"amount": 1, "score": 9}}`, 422), `"fact":"score"`)
	s.call("ann", "POST", path+"/answers", `{"answers": {"amount": 1}, "goals": ["missing"]}`, 422)
	requireContains(t, s.call("ann", "GET", path+"/answers", "", 200), `{"answers":{"score":599}}`)
	edited := s.call("ann", "POST", path+"/answers", `{"answers": {"amount": 12345678901234567890.123}, "goals": ["fee"], "explain": true}`, 200)
	requireContains(t, edited, `"goals":{"fee":123456789012345678.90123}`, `"explanation":[`)
	requireContains(t, s.call("cy", "GET", path, "", 200), `"goals":{"advice":"decline","fee":123456789012345678.90123}`)

	s.call("ann", "POST", path+"/approve", s.buildApproval(path), 403)
	s.call("cy", "POST", path+"/approve", earlierApproval, 409)
	requireContains(t, s.call("cy", "POST", path+"/approve", s.buildApproval(path), 200), `"approval":{"status":"approved","user":"cy"`)
	requireContains(t, s.call("ann", "POST", path+"/answers", `{"answers": {"score": 599}}`, 200), `"status":"approved"`)
	requireContains(t, s.call("ann", "POST", path+"/answers", `{"answers": {"score": 600}}`, 200), `"status":"voided"`)
	requireContains(t, s.call("ann", "GET", path+"/history", "", 200), `"user":"ann","action":"change","fact":"score","old":599,"new":600`)
	requireContains(t, s.call("ann", "GET", "/v1/cases?search=accept&base=policy", "", 200), `"name":"policy-1"`, `"total_count":1`)
	requireContains(t, s.call("ann", "GET", "/v1/cases?offset=5", "", 200), `{"cases":[],"total_count":1}`)
	s.call("ann", "DELETE", path, "", 204)
	s.call("ann", "GET", path, "", 404)
}

func TestCaseRequestErrors(t *testing.T) {
	s := startTestServer(t)
	s.call("ann", "POST", "/v1/cases", decidedCase, 201)
	for body, expectedStatus := range map[string]int{
		decidedCase: 409, `{}`: 400, `{"base": "policy", "name": ".."}`: 400, `{"base": "policy", "name": "a\nb"}`: 400,
		`{"base": "policy", "owner": "bo"}`: 400, `{"base": "policy", "answers": {"score": 1}}`: 422, fmt.Sprintf(`{"base": %q}`, s.basePath): 404,
	} {
		s.call("ann", "POST", "/v1/cases", body, expectedStatus)
	}
	s.call("ann", "GET", "/v1/cases?limit=-1", "", 400)
	s.call("ann", "GET", "/v1/cases/acme/report?format=pdf", "", 400)
	s.call("cy", "POST", "/v1/cases/acme/approve", `{}`, 400)
	requireContains(t, s.call("ann", "GET", "/v1/cases", "", 200), `"total_count":1`)
}

func TestOfficerCannotReachAnotherCase(t *testing.T) {
	s := startTestServer(t)
	var missingResponses []string
	for _, route := range caseRoutes {
		missingResponses = append(missingResponses, s.call("bo", route.method, "/v1/cases/acme"+route.path, route.body, 404))
	}
	s.call("ann", "POST", "/v1/cases", decidedCase, 201)
	for index, route := range caseRoutes {
		s.call("unknown", route.method, "/v1/cases/acme"+route.path, route.body, 401)
		actual := s.call("bo", route.method, "/v1/cases/acme"+route.path, route.body, 404)
		if actual != missingResponses[index] {
			t.Errorf("%v = %s, expected that of a missing case, %s", route, actual, missingResponses[index])
		}
	}
	requireContains(t, s.call("bo", "GET", "/v1/cases?search=acme", "", 200), `{"cases":[],"total_count":0}`)
	requireContains(t, s.call("bo", "POST", "/v1/cases", `{"base": "policy", "name": "acme"}`, 201), `"name":"acme","owner":"bo"`)
	requireContains(t, s.call("cy", "GET", "/v1/cases", "", 200), `"name":"acme","owner":"ann"`, `"name":"acme@bo","owner":"bo"`)
	s.call("bo", "DELETE", "/v1/cases/acme", "", 204)
	s.call("cy", "POST", "/v1/cases/acme/answers", `{"answers": {"score": 300}}`, 403)
	s.call("cy", "DELETE", "/v1/cases/acme", "", 403)
	requireContains(t, s.call("ann", "GET", "/v1/cases/acme/answers", "", 200), `{"score":700,"amount":4321}`)
}

func TestCaseOfUnservedBaseIsMissing(t *testing.T) {
	s := startTestServer(t)
	program, err := session.Library{Bundled: knowledge.Files}.Open("loan")
	requireNoError(t, err)
	_, err = s.config.Store.ForUser("cy", true, nil).Create("acme", session.New(program, session.Interactive))
	requireNoError(t, err)
	for _, route := range caseRoutes {
		s.call("cy", route.method, "/v1/cases/acme"+route.path, route.body, 404)
	}
	requireContains(t, s.call("cy", "GET", "/v1/cases", "", 200), `"total_count":0`)
}

func TestCaseReportIsInert(t *testing.T) {
	s := startTestServer(t)
	created, _ := s.send(s.newRequest("ann", "POST", "/v1/cases", strings.Replace(decidedCase, "acme", "<script>北京</script>", 1)))
	path := created.Header.Get("Location") + "/report"
	response, page := s.send(s.newRequest("ann", "GET", path, ""))
	requireContains(t, response.Header.Get("Content-Security-Policy"), "default-src 'none'", "sandbox")
	requireContains(t, page, "&lt;script&gt;北京")
	if strings.Contains(page, "<script") || strings.Contains(page, filepath.Dir(s.basePath)) {
		t.Errorf("GET %s = %s, expected no script and no path of the server", path, page)
	}
	s.call("ann", "POST", "/v1/cases", decidedCase, 201)
	requireContains(t, s.call("ann", "GET", "/v1/cases/acme/report", "", 200), "<html")
	requireContains(t, s.call("ann", "GET", "/v1/cases/acme/report?format=markdown", "", 200), "# Credit policy")
}

func TestCaseKeepsItsBaseVersion(t *testing.T) {
	s := startTestServer(t)
	s.call("ann", "POST", "/v1/cases", decidedCase, 201)
	requireNoError(t, os.WriteFile(s.basePath, []byte(strings.Replace(policyText, "0.01", "0.025", 1)), 0o600))
	waitUntil(t, "the base is reloaded", func() bool { return strings.Contains(s.log.String(), "base reloaded") })
	requireContains(t, s.call("ann", "POST", "/v1/cases/acme/answers", `{"answers": {"amount": 1000}}`, 200), `"fee":10}`, `"base_changed":true`)
	requireContains(t, s.call("ann", "POST", "/v1/cases", `{"base": "policy", "answers": {"amount": 1000}}`, 201), `"fee":25}`)
}

// TestConcurrentEditsLoseNoAnswer uses two servers of one store, which share no lock.
func TestConcurrentEditsLoseNoAnswer(t *testing.T) {
	const questionCount = 16
	var facts strings.Builder
	formula := "0"
	for index := range questionCount {
		fmt.Fprintf(&facts, "x%d = { ask = 'Value?', type = 'number' }\n", index)
		formula += fmt.Sprint(" + x", index)
	}
	baseText := fmt.Sprintf("goals = ['total']\n[facts]\n%stotal.formula = %q\n", &facts, formula)
	first := startCaseServer(t, baseText)
	second := newTestConfig(t)
	second.config.Store = first.config.Store
	second.startWithBase(baseText)
	first.call("ann", "POST", "/v1/cases", `{"base": "policy", "name": "acme"}`, 201)
	var group sync.WaitGroup
	for index := range questionCount {
		s := []*testServer{first, second}[index%2]
		group.Go(func() {
			response, body := s.send(s.newRequest("ann", "POST", "/v1/cases/acme/answers", fmt.Sprintf(`{"answers": {"x%d": 1}}`, index)))
			if response.StatusCode != http.StatusOK {
				t.Errorf("POST of x%d = %d %s, expected 200", index, response.StatusCode, body)
			}
		})
	}
	group.Wait()
	http.DefaultClient.CloseIdleConnections() // an unused connection delays the shutdown
	requireContains(t, first.call("ann", "GET", "/v1/cases/acme", "", 200), `"goals":{"total":16}`)
	requireContains(t, first.call("ann", "GET", "/v1/cases", "", 200), `"total_count":1`)
}

func TestCaseAgreesWithRun(t *testing.T) {
	const baseText = `goals = ["total"]
metadata = ["firm"]
[facts]
firm = { ask = "Firm?", type = "text" }
amount = { ask = "Amount?", type = "number" }
rate = { ask = "Rate?", type = "number", default = 2 }
total.formula = "amount * rate"
`
	s := startCaseServer(t, baseText, "loan")
	for _, request := range [][2]string{{"policy", `{"firm": "Acme", "amount": 3}`}, {"policy", `{}`}, {"policy", `{"amount": null}`}, {"loan", `{}`}} {
		var expected, actual map[string]json.RawMessage
		_, run := s.send(s.newRequest("ann", "POST", "/v1/bases/"+request[0]+"/run", `{"answers": `+request[1]+`}`))
		requireNoError(t, json.Unmarshal([]byte(run), &expected))
		created := s.call("ann", "POST", "/v1/cases", fmt.Sprintf(`{"base": %q, "answers": %s}`, request[0], request[1]), 201)
		requireNoError(t, json.Unmarshal([]byte(created), &actual))
		delete(actual, "case")
		delete(actual, "answers")
		if !reflect.DeepEqual(actual, expected) {
			t.Errorf("the case of %v = %s, expected the members of %s", request, created, run)
		}
	}
	edited := s.call("ann", "POST", "/v1/cases/Acme/answers", `{"answers": {"firm": "Other", "rate": 5}}`, 200)
	requireContains(t, edited, `"total":15`, `"name":"Acme"`)
}
