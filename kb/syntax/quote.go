package syntax

import (
	"fmt"
	"strings"

	"idss/kb/value"
)

// QuoteString returns text as a TOML basic string.
func QuoteString(text string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case r < ' ' || value.IsControl(r):
			fmt.Fprintf(&b, `\U%08X`, r)
		default:
			b.WriteRune(r)
		}
	}
	return `"` + b.String() + `"`
}

// QuoteKey returns name as a TOML key, quoted only if it is not a valid bare key.
func QuoteKey(name string) string {
	if name != "" && strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-") == "" {
		return name
	}
	return QuoteString(name)
}
