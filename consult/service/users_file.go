package service

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"strings"

	"golang.org/x/crypto/ssh"

	"idss/kb/syntax"
	"idss/kb/value"
)

func readUsersFile(path string) (*syntax.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return syntax.ReadFile(path, file, maxUsersFileBytes)
}

func parseUsers(source *syntax.File) (map[credential]User, *syntax.Error) {
	document, diagnostics := syntax.ParseTOML(source)
	if len(diagnostics) > 0 {
		return nil, diagnostics[0]
	}
	for _, table := range document.Items {
		if table.Key != "users" || table.Kind != syntax.Table {
			return nil, table.KeySpan.Errorf("expected a table such as [users.ann]")
		}
	}
	credentials, isNameTaken := map[credential]User{}, map[string]bool{}
	for _, table := range document.Items {
		for _, entry := range table.Items {
			foldedName := strings.ToLower(entry.Key)
			switch {
			case entry.Kind != syntax.Table:
				return nil, entry.KeySpan.Errorf("user %q must be a table, with role, keys or tokens", entry.Key)
			case foldedName == "" || value.SanitizeLine(entry.Key) != entry.Key:
				return nil, entry.KeySpan.Errorf("the user name %q is empty, or has a character that is not printable", entry.Key)
			case isNameTaken[foldedName]:
				return nil, entry.KeySpan.Errorf("the user name %q differs from another only in letter case", entry.Key)
			}
			isNameTaken[foldedName] = true
			if diagnostic := addUser(credentials, entry); diagnostic != nil {
				return nil, diagnostic
			}
		}
	}
	return credentials, nil
}

// addUser adds the credentials in entry, which is one user's table.
func addUser(credentials map[credential]User, entry *syntax.Node) *syntax.Error {
	role := entry.Get("role")
	if role != nil && role.Text != "officer" && role.Text != "approver" {
		return role.Span.Errorf(`role must be "officer" or "approver"`)
	}
	user := User{Name: entry.Key, IsApprover: role != nil && role.Text == "approver"}
	for _, list := range entry.Items {
		if list == role {
			continue
		}
		parseCredential := credentialParsers[list.Key]
		if parseCredential == nil || list.Kind != syntax.Array {
			return list.KeySpan.Errorf("expected role, or a list called keys or tokens")
		}
		for _, item := range list.Items {
			parsed, diagnostic := parseCredential(item)
			if diagnostic != nil {
				return diagnostic
			}
			if other, isTaken := credentials[parsed]; isTaken {
				return item.Span.Errorf("this key or token already belongs to user %q", other.Name)
			}
			credentials[parsed] = user
		}
	}
	return nil
}

// credentialParsers holds the parser of the items of each list that a user may have, by the list's key.
var credentialParsers = map[string]func(*syntax.Node) (credential, *syntax.Error){"keys": parsePublicKey, "tokens": parseTokenHash}

func parseTokenHash(item *syntax.Node) (credential, *syntax.Error) {
	digits, hasPrefix := strings.CutPrefix(item.Text, tokenHashPrefix)
	hash, err := hex.DecodeString(digits)
	if !hasPrefix || err != nil || len(hash) != sha256.Size {
		return credential{}, item.Span.Errorf("expected a token's hash, as idss token prints it, and never the token itself")
	}
	return credential{tokenHash: tokenHashPrefix + hex.EncodeToString(hash)}, nil
}

func parsePublicKey(item *syntax.Node) (credential, *syntax.Error) {
	key, _, options, rest, err := ssh.ParseAuthorizedKey([]byte(item.Text))
	if err != nil || options != nil || len(rest) > 0 {
		return credential{}, item.Span.Errorf("expected one public key, as in a .pub file, with no options")
	}
	return credential{publicKey: string(key.Marshal())}, nil
}
