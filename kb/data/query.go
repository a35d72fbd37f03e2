package data

import (
	"database/sql"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// sqlToken matches one token of SQLite or PostgreSQL. A bracket begins a quoted identifier or a
// subscript, neither of which has parameters, unless it follows ARRAY.
var sqlToken = lazyRegexp(strings.Join([]string{
	`--[^\n]*`, `/\*(?s:.*?)(?:\*/|$)`, // comments
	`[eE]'(?s:[^'\\]|\\.|'')*'`, `'[^']*'`, dollarQuotePattern, // strings
	`(?i:array)\s*\[`, `"(?:[^"]|"")*"`, "`[^`]*`", `\[[^\]]*\]`, // identifiers
	`::`, `:?[\w$[:^ascii:]]+`, `\S`, // a cast, a parameter or a word, and any other character
}, "|"))

// dollarQuotePattern matches the delimiter of a dollar-quoted string.
const dollarQuotePattern = `(\$(?:[A-Za-z_[:^ascii:]][\w[:^ascii:]]*)?\$)`

// scanTokens yields each token of query, comments included, with its offset.
func scanTokens(query string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for end := 0; ; {
			match := sqlToken().FindStringSubmatchIndex(query[end:])
			if match == nil {
				return
			}
			start := end + match[0]
			end += match[1]
			if isDollarQuote := match[2] >= 0; isDollarQuote {
				_, remaining, _ := strings.Cut(query[end:], query[start:end])
				end = len(query) - len(remaining)
			}
			if !yield(start, query[start:end]) {
				return
			}
		}
	}
}

// replaceTokens returns query with each token replaced by the result of replace.
func replaceTokens(query string, replace func(token string) string) string {
	var replaced strings.Builder
	end := 0
	for offset, token := range scanTokens(query) {
		replaced.WriteString(query[end:offset])
		replaced.WriteString(replace(token))
		end = offset + len(token)
	}
	return replaced.String() + query[end:]
}

// cutParameter returns the name in token, if that is a :name parameter.
func cutParameter(token string) (name string, isParameter bool) {
	name, hasColon := strings.CutPrefix(token, ":")
	return name, hasColon && name != "" && name != ":"
}

// ParseParameters returns the distinct :name parameters of query, without the colon. It
// returns an error unless query is a single SELECT.
func ParseParameters(query string) (names []string, err error) {
	var tokens []string
	for _, token := range scanTokens(query) {
		if !strings.HasPrefix(token, "--") && !strings.HasPrefix(token, "/*") {
			tokens = append(tokens, token)
		}
	}
	end := slices.Index(tokens, ";")
	if len(tokens) == 0 || 0 <= end && end < len(tokens)-1 ||
		!slices.Contains([]string{"select", "with", "values", "table", "("}, strings.ToLower(tokens[0])) {
		return nil, &Error{Code: QueryRejected}
	}
	for _, token := range tokens {
		if name, ok := cutParameter(token); ok && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names, nil
}

func toNamedArgs(params map[string]Cell) (args []any) {
	for name, cell := range params {
		args = append(args, sql.Named(name, toSQLValue(cell)))
	}
	return args
}

// toSQLValue converts c to a query argument: nil, a bool, an int64, a float64 or a string.
func toSQLValue(c Cell) any {
	text := string(c.Text)
	switch c.Kind {
	case Empty:
		return nil
	case Bool:
		return text == "true"
	case Number:
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			return n
		}
		if x, err := strconv.ParseFloat(text, 64); err == nil {
			return x
		}
	}
	return text
}
