package service

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"log/slog"
	"regexp"
	"sync/atomic"

	"idss/kb/syntax"
)

// A User is a person or a program that a server knows.
type User struct {
	Name string
	// IsApprover is true if the user may read and sign off every case.
	IsApprover bool
}

// Users holds the users of a users file. Except for Reload, its methods are safe for concurrent use.
type Users struct {
	path string
	// polledState is the file's content or read error at the last poll, and loadedState at the last load.
	polledState, loadedState string
	credentials              atomic.Pointer[map[credential]User]
}

// A credential is a public key in the wire format of SSH, or the hash of a token. The other field is "".
type credential struct{ publicKey, tokenHash string }

const (
	maxUsersFileBytes = 16 << 20
	tokenHashPrefix   = "sha256:"
	tokenPrefix       = "idss_"
)

var tokenPattern = regexp.MustCompile(tokenPrefix + `\w+`)

// LoadUsers reads the users file at path.
func LoadUsers(path string) (*Users, error) {
	source, err := readUsersFile(path)
	if err != nil {
		return nil, err
	}
	u := &Users{path: path, polledState: source.Text, loadedState: source.Text}
	return u, u.replaceCredentials(source)
}

// Reload polls the file once, so that a credential can be revoked without a restart. It adopts a change that
// has been stable since the previous call, because an editor may truncate the file before writing it. It keeps
// the previous users if the file is invalid.
func (u *Users) Reload(logger *slog.Logger) {
	previousState := u.polledState
	source, err := readUsersFile(u.path)
	if err != nil {
		u.polledState = err.Error()
	} else {
		u.polledState = source.Text
	}
	if u.polledState != previousState || u.polledState == u.loadedState {
		return
	}
	u.loadedState = u.polledState
	if err == nil {
		err = u.replaceCredentials(source)
	}
	if err != nil {
		logger.Error("users not reloaded", "error", err)
	} else {
		logger.Info("users reloaded")
	}
}

// replaceCredentials adopts the users in source, unless it returns an error.
func (u *Users) replaceCredentials(source *syntax.File) error {
	credentials, diagnostic := parseUsers(source)
	if diagnostic != nil {
		// Its full text quotes the line, and its message may quote a value. Either may be a token, by mistake.
		return fmt.Errorf("%s: %s", diagnostic.Span, tokenPattern.ReplaceAllString(diagnostic.Message, tokenPrefix+"…"))
	}
	u.credentials.Store(&credentials)
	return nil
}

// FindByKey returns the user who has the public key, which is in the wire format of SSH.
func (u *Users) FindByKey(wireFormatKey []byte) (User, bool) {
	user, isKnown := (*u.credentials.Load())[credential{publicKey: string(wireFormatKey)}]
	return user, isKnown
}

// FindByToken returns the user who has token. Comparing hashes reveals nothing through its timing.
func (u *Users) FindByToken(token string) (User, bool) {
	user, isKnown := (*u.credentials.Load())[credential{tokenHash: HashToken(token)}]
	return user, isKnown && token != ""
}

// NewToken returns a random bearer token.
func NewToken() string { return tokenPrefix + rand.Text() }

// HashToken returns the form in which a users file holds token. A token is random, so a fast hash suffices.
func HashToken(token string) string {
	hash := sha256.Sum256([]byte(token))
	return tokenHashPrefix + hex.EncodeToString(hash[:])
}
