package service

import (
	"strings"
	"testing"

	"idss/kb/syntax"
)

// FuzzUsersFile checks that any file is rejected, or gives each credential to a named user.
func FuzzUsersFile(f *testing.F) {
	const publicKey = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA ann"
	f.Add("[users.ann]\nkeys = ['" + publicKey + "']\n[users.bo]\nrole = 'approver'\ntokens = ['" + HashToken("bo") + "']")
	f.Fuzz(func(t *testing.T, text string) {
		source, err := syntax.ReadFile("users.toml", strings.NewReader(text), maxUsersFileBytes)
		if err != nil {
			return
		}
		credentials, _ := parseUsers(source)
		for parsed, user := range credentials {
			if parsed == (credential{}) || user.Name == "" {
				t.Errorf("parseUsers(%q) maps %v to %v, expected a credential and a name", text, parsed, user)
			}
		}
	})
}
