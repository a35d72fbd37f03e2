package data

import (
	"net/url"
	"slices"
	"strings"
)

const hostPattern = `(?:\[[^\]@]*\]|[^:@/?,\[]*)(?::\d*)?`

var (
	// urlParts matches a connection URL in which the extent of the password is certain. Its groups
	// are the scheme, the user, the hosts with the database, and the parameters.
	urlParts = lazyRegexp(`^(\w+)://(?:([^:@/?]*)(?::[^@/?]*)?@)?(` + hostPattern + `(?:,` + hostPattern + `)*(?:/[^@?]*)?)(?:\?([^@]*))?$`)
	// embeddedURL matches a connection URL in a text, without the punctuation that follows it.
	// Its password may contain spaces.
	embeddedURL = lazyRegexp(`(?i)postgres(?:ql)?://(?:[^\s:@/]*:[^\s@/][^@/\n]*@)?(?:[^\s]*[^\s"'”:;,.)])?`)
	// secretKey matches the name of a URL parameter that holds a secret, even if it is misspelled.
	secretKey = lazyRegexp(`(?i)pass|pwd|secret`)
)

// IsDatabaseURL reports whether path is a PostgreSQL connection URL rather than a file's path.
func IsDatabaseURL(path string) bool {
	scheme, _, hasScheme := strings.Cut(path, "://")
	return hasScheme && (strings.EqualFold(scheme, "postgres") || strings.EqualFold(scheme, "postgresql"))
}

// RedactPath returns path without its passwords if it is a connection URL, and otherwise path
// itself. Of a malformed URL it keeps only the scheme, because any other part may be a password.
func RedactPath(path string) string {
	if !IsDatabaseURL(path) {
		return path
	}
	parts := urlParts().FindStringSubmatch(path)
	if parts == nil {
		scheme, _, _ := strings.Cut(path, "://")
		return scheme + "://…"
	}
	scheme, user, location, parameters := parts[1], parts[2], parts[3], cutAtSecret(parts[4])
	if user != "" {
		location = user + "@" + location
	}
	if parameters != "" {
		location += "?" + parameters
	}
	return scheme + "://" + location
}

// RedactURLs applies [RedactPath] to each connection URL in text.
func RedactURLs(text string) string {
	if !strings.Contains(text, "://") {
		return text
	}
	return embeddedURL().ReplaceAllStringFunc(text, RedactPath)
}

// cutAtSecret returns the URL parameters that precede the first secret one. Those after it may be
// the rest of a password that contains an unescaped ampersand.
func cutAtSecret(parameters string) string {
	pairs := strings.Split(parameters, "&")
	secretIndex := slices.IndexFunc(pairs, func(pair string) bool {
		escapedKey, _, _ := strings.Cut(pair, "=")
		key, err := url.PathUnescape(escapedKey)
		return err != nil || secretKey().MatchString(key)
	})
	if secretIndex < 0 {
		return parameters
	}
	return strings.Join(pairs[:secretIndex], "&")
}
