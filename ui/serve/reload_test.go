package serve

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"idss/consult/service"
	"idss/consult/session"
	"idss/knowledge"
)

// pollBases polls often enough for registry to detect an edit and find it stable.
func pollBases(t *testing.T, config Config) {
	for range 4 {
		config.Registry.Reload(t.Context(), config.Registry.Names[0], config.Logger)
	}
}

func requireTitle(t *testing.T, s *testServer, expected string) {
	t.Helper()
	if actual := s.config.Registry.List()[0].Title[0]; actual != expected {
		t.Errorf("the served title = %q, expected %q; the log is\n%s", actual, expected, s.log.String())
	}
}

func TestReloadWatchesFileOfRefusedEdit(t *testing.T) {
	s := newTestConfig(t)
	includePath := filepath.Join(filepath.Dir(s.basePath), "limits.toml")
	edited := "include = ['limits.toml']\n" + strings.NewReplacer("600", "threshold", "Credit policy", "Edited").Replace(policyText)
	requireNoError(t, os.WriteFile(includePath, []byte("facts.threshold.formula = '1'"), 0o600))
	requireNoError(t, os.WriteFile(s.basePath, []byte(edited), 0o600))
	pollBases(t, s.config)
	requireTitle(t, s, "Credit policy")
	requireNoError(t, os.WriteFile(includePath, []byte("facts.threshold.formula = '600'"), 0o600))
	pollBases(t, s.config)
	requireTitle(t, s, "Edited")
}

func TestReloadFollowsSwitchedLink(t *testing.T) {
	for _, test := range []struct{ link, target, servedPath string }{{"current", "", "current/policy.toml"}, {"policy.toml", "policy.toml", "policy.toml"}} {
		s, directory := newTestConfig(t), t.TempDir()
		deploy := func(title string) {
			release, link := t.TempDir(), filepath.Join(directory, test.link)
			requireNoError(t, os.WriteFile(filepath.Join(release, "policy.toml"), []byte(strings.Replace(policyText, "Credit policy", title, 1)), 0o600))
			requireNoError(t, os.RemoveAll(link))
			if err := os.Symlink(filepath.Join(release, test.target), link); err != nil {
				t.Skip(err)
			}
		}
		deploy("First")
		registry, err := service.OpenRegistry(t.Context(), session.Library{Bundled: knowledge.Files}, []string{filepath.Join(directory, test.servedPath)})
		requireNoError(t, err)
		s.config.Registry = registry
		for _, title := range []string{"Second", "Third"} {
			pollBases(t, s.config)
			deploy(title)
			pollBases(t, s.config)
			requireTitle(t, s, title)
		}
	}
}

func TestStartNeedsPassingTests(t *testing.T) {
	path := filepath.Join(t.TempDir(), "policy.toml")
	requireNoError(t, os.WriteFile(path, []byte(strings.Replace(policyText, "600", "100", 1)), 0o600))
	_, err := service.OpenRegistry(t.Context(), session.Library{Bundled: knowledge.Files}, []string{path})
	if err == nil || !strings.Contains(err.Error(), `"low"`) {
		t.Errorf("OpenRegistry() returns %v, expected an error that names the failing test", err)
	}
}

func TestUsersSurviveTruncationWhileSaving(t *testing.T) {
	s := newTestConfig(t)
	requireNoError(t, os.Truncate(s.usersPath, 0))
	for _, expected := range []bool{true, false} {
		s.config.Users.Reload(s.config.Logger)
		if _, isKnown := s.config.Users.FindByToken("ann"); isKnown != expected {
			t.Errorf("FindByToken(ann) = %t, expected %t", isKnown, expected)
		}
	}
}

func TestInvalidUsersFileIsReportedWithoutToken(t *testing.T) {
	s, token := newTestConfig(t), service.NewToken()
	for _, text := range []string{"users.ann.tokens = ['" + token + "']", "users.ann.tokens = [" + token + "]"} {
		requireNoError(t, os.WriteFile(s.usersPath, []byte(text), 0o600))
		_, err := service.LoadUsers(s.usersPath)
		if err == nil || strings.Contains(err.Error(), token) || !strings.Contains(err.Error(), "users.toml:1: ") {
			t.Errorf("LoadUsers() of %s returns %v, expected a position and a reason, without the token", text, err)
		}
	}
}
