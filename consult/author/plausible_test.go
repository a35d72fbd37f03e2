package author

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const leaseBase = `goals = ["verdict"]
facts.rent = { ask = "Rent?", type = "number", unit = "€", min = 200, max = 5000 }
facts.salary = { ask = "Salary?", type = "number", unit = "€", min = 0 }
facts.bonus = { ask = "Bonus?", type = "number", unit = "€", min = 0 }
facts.max_share = { default = 0.4 }
facts.share = { formula = "rent / max(salary + bonus, 1)" }
facts.verdict = { choices = ["let", "refuse", "suspend"], else = "refuse" }
rules.suspended = { if = "max_share < 0.1", then.verdict = "suspend" }
rules.affordable = { if = "share < max_share", then.verdict = "let" }
`

func TestProposedTestsArePlausibleAndKeepSettings(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lease.toml")
	if err := os.WriteFile(path, []byte(leaseBase), 0o600); err != nil {
		t.Fatal(err)
	}
	actual := strings.Join(FiredRules{}.ProposeTests(t.Context(), openProgram(t, path)), "")
	if !strings.Contains(actual, "fires_affordable") || regexp.MustCompile(`max_share|\d{6}`).MatchString(actual) {
		t.Errorf("ProposeTests() = %s, expected a test of affordable, with no setting and no amount of six digits", actual)
	}
}
