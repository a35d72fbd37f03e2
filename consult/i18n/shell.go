package i18n

import (
	"strings"

	"idss/kb/value"
)

// QuoteForShell sanitizes name, and quotes it if a shell would not take it as one word.
func QuoteForShell(name string) string {
	name = value.SanitizeLine(name)
	if !strings.ContainsAny(name, " '\"\\$`&|;<>()[]{}*?!#~") {
		return name
	}
	return "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
}
