package serve

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"idss/consult/session"
)

const nestedBaseText = `goals = ["total"]
[facts]
applicant = { type = "person" }
loans = { ask = "Loans?", list_of = "loan" }
total.formula = "applicant.age + applicant.income + sum(loans, it.balance + it.fee)"
[frames.person.facts]
age = { ask = "Age?", type = "number", max = 120 }
income = { ask = "Income?", type = "number" }
[frames.loan.facts]
balance = { ask = "Balance?", type = "number" }
fee = { ask = "Fee?", type = "number" }
`

func TestCaseMergesFieldsOfRecord(t *testing.T) {
	s := startCaseServer(t, nestedBaseText)
	s.call("ann", "POST", "/v1/cases", `{"base": "policy", "name": "acme", "answers": {"applicant": {"age": 30}, "loans": []}}`, 201)
	requireContains(t, s.call("ann", "POST", "/v1/cases/acme/answers", `{"answers": {"applicant": {"income": 5}}}`, 200), `"total":35`)
}

func TestAnswersAcceptPaths(t *testing.T) {
	s := startCaseServer(t, nestedBaseText)
	text := s.call("ann", "POST", "/v1/cases", `{"base": "policy", "name": "acme", "answers": {"loans": [{}, {}]}}`, 201)
	var result struct{ Next string }
	for range 6 {
		requireNoError(t, json.Unmarshal([]byte(text), &result))
		text = s.call("ann", "POST", "/v1/cases/acme/answers", fmt.Sprintf(`{"answers": {%q: 1}}`, result.Next), 200)
	}
	requireContains(t, text, `"total":6`)
	_, text = s.send(s.newRequest("ann", "POST", runPath, s.call("ann", "GET", "/v1/cases/acme/answers", "", 200)))
	requireContains(t, text, `"total":6`)
	for _, path := range []string{"applicant.age", "applicant.missing", "loans[9].fee"} {
		requireContains(t, s.call("ann", "POST", "/v1/cases/acme/answers", fmt.Sprintf(`{"answers": {%q: 200}}`, path), 422), fmt.Sprintf(`"fact":%q`, path))
	}
}

func TestRequestCannotListDataFile(t *testing.T) {
	const baseText = `goals = ["total"]
[facts]
customers = { list_of = "customer", from = "customers.csv" }
debtors.formula = "where(customers, it.debt > 0)"
total.formula = "sum(customers, it.debt)"
largest.formula = "max(customers, it.debt)"
[frames.customer.facts]
name.type = "text"
debt.type = "number"
`
	s := newTestConfig(t)
	requireNoError(t, os.WriteFile(filepath.Join(filepath.Dir(s.basePath), "customers.csv"), []byte("name,debt\nAda,1\nBea,2\n"), 0o600))
	s.startWithBase(baseText)
	s.call("ann", "POST", "/v1/cases", `{"base": "policy", "name": "acme"}`, 201)
	for _, path := range []string{runPath, "/v1/cases/acme/answers"} {
		for _, body := range []string{`{"goals": ["customers"]}`, `{"goals": ["debtors"]}`, `{"answers": {"customers[1].debt": 5}}`} {
			response, text := s.send(s.newRequest("ann", "POST", path, body))
			if response.StatusCode == http.StatusOK || strings.Contains(text, "Bea") {
				t.Errorf("POST %s %s = %d %s, expected a refusal", path, body, response.StatusCode, text)
			}
		}
		requireContains(t, s.call("ann", "POST", path, `{"goals": ["largest"]}`, 200), `"largest":2`)
	}
}

func TestCaseHasDefaultsOfRun(t *testing.T) {
	s := startCaseServer(t, policyText, "tax-audit", "fault-diagnosis")
	for _, base := range []string{"tax-audit", "fault-diagnosis"} {
		var expected, actual struct{ Defaults json.RawMessage }
		_, run := s.send(s.newRequest("ann", "POST", "/v1/bases/"+base+"/run", ""))
		requireNoError(t, json.Unmarshal([]byte(run), &expected))
		_, created := s.send(s.newRequest("ann", "POST", "/v1/cases", fmt.Sprintf(`{"base": %q}`, base)))
		requireNoError(t, json.Unmarshal([]byte(created), &actual))
		if string(actual.Defaults) != string(expected.Defaults) {
			t.Errorf("the defaults of a case of %s = %.400s, expected %.400s", base, actual.Defaults, expected.Defaults)
		}
	}
}

func TestCaseSearch(t *testing.T) {
	s := startTestServer(t)
	s.call("ann", "POST", "/v1/cases", decidedCase, 201)
	s.call("bo", "POST", "/v1/cases", decidedCase, 201)
	for _, test := range []struct {
		user, query string
		status      int
		expected    string
	}{
		{"cy", "search=Acme@bo", 200, `"total_count":1`},
		{"bo", "search=acme@bo", 200, `"total_count":0`},
		{"cy", "offset=1&limit=1", 200, `{"cases":[{"name":"acme","owner":"ann"`},
		{"cy", "limit=0", 200, `{"cases":[],"total_count":2}`},
		{"cy", "base=other", 200, `"total_count":0`},
		{"cy", "search=" + strings.Repeat("a+", 2000), 400, "words"},
	} {
		response, text := s.send(s.newRequest(test.user, "GET", "/v1/cases?"+test.query, ""))
		if response.StatusCode != test.status || !strings.Contains(text, test.expected) {
			t.Errorf("GET /v1/cases?%.30s as %s = %d %s, expected %d %s", test.query, test.user, response.StatusCode, text, test.status, test.expected)
		}
	}
}

func TestUnrelatedAnswerKeepsListOpen(t *testing.T) {
	s := startCaseServer(t, nestedBaseText)
	sess := s.config.Registry.List()[0].NewSession(session.Interactive)
	if validationErr := sess.AddRecord("loans"); validationErr != nil {
		t.Fatal(validationErr)
	}
	_, err := s.config.Store.ForUser("ann", false, nil).Create("acme", sess)
	requireNoError(t, err)
	const path = "/v1/cases/acme/answers"
	s.call("ann", "POST", path, `{"answers": {"applicant": {"age": 1}, "applicant.income": 1, "loans[1].fee": 1, "loans[1].balance": 1}}`, 200)
	requireContains(t, s.call("ann", "POST", path, `{"answers": {"loans[2].fee": 1, "loans[2].balance": 1}}`, 200), `"status":"asking"`, `"total":null`, `"next":"loans"`)
	requireContains(t, s.call("ann", "POST", path, `{"answers": {"loans": []}}`, 200), `"status":"decided"`, `"loans":[]`)
}

func TestRequestCannotChangeFixedSetting(t *testing.T) {
	const baseText = `goals = ["total"]
[facts]
cap = { type = "number", default = 500, fixed = true }
rate = { type = "number", default = 1 }
loans = { ask = "Loans?", list_of = "loan" }
total.formula = "cap * rate + sum(loans, it.weight * it.balance)"
[frames.loan.facts]
balance = { ask = "Balance?", type = "number" }
weight = { type = "number", default = 1, fixed = true }
`
	s := startCaseServer(t, baseText)
	s.call("ann", "POST", "/v1/cases", `{"base": "policy", "name": "acme"}`, 201)
	for _, path := range []string{runPath, "/v1/cases/acme/answers"} {
		for _, answers := range []string{`"cap": 1`, `"loans": [{"weight": 0}]`, `"loans": "[{\"weight\": 0}]"`, `"loans[1].weight": 0`} {
			requireContains(t, s.call("ann", "POST", path, `{"answers": {`+answers+`}}`, 422), "this setting is fixed")
		}
		requireContains(t, s.call("ann", "POST", path, `{"answers": {"rate": 2, "loans": []}}`, 200), `"total":1000`)
	}
}
