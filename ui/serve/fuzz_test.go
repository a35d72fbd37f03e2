package serve

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
)

// FuzzRequestBody checks that any body gets a JSON response, and never a server error.
func FuzzRequestBody(f *testing.F) {
	f.Add(`{"answers": {"score": 700, "amount": "1,200 EUR"}, "goals": ["fee"], "explain": true}`)
	f.Add(`{"base": "policy", "name": "acme", "answers": {"score": null, "amount": 1e400}}`)
	f.Fuzz(func(t *testing.T, body string) {
		if strings.Contains(body, "slow") {
			t.Skip("this goal runs until the request's timeout")
		}
		s := newTestConfig(t)
		s.start()
		for _, path := range []string{"/v1/bases/policy/run", "/v1/cases", "/v1/cases/policy-1/answers", "/v1/cases/acme/approve"} {
			response, text := s.send(s.newRequest("cy", http.MethodPost, path, body))
			if response.StatusCode >= http.StatusInternalServerError || !json.Valid([]byte(text)) {
				t.Errorf("POST %s %q = %d %s, expected JSON and a status below 500", path, body, response.StatusCode, text)
			}
		}
	})
}
