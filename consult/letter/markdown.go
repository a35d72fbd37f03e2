package letter

import (
	"errors"
	"html"
	"net/url"
	"regexp"
	"strings"
	"sync"

	"idss/consult/report"
	"idss/kb/catalog"
)

var (
	// urlContextPattern matches the end of a text that is within the destination of a link.
	urlContextPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(?:\]\(\s*<?|^\s*\[[^\]]+\]:\s*<?|\b(?:href|src)\s*=\s*["']?)([^\s)>"']*)$`)
	})
	// bareURLPattern matches the end of a text that is within a bare URL. Chinese punctuation ends one.
	bareURLPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(?:https?://|mailto:)[^\s)>"'\x{2014}-\x{2026}\x{3000}-\x{303F}\x{FF01}-\x{FF65}]*$`)
	})
	fencePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("^[ \\t]*(`{3,}|~{3,})([^`]*)$") })
	// backtickRunPattern also matches an escape, so that an escaped backtick starts no run.
	backtickRunPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\\\\.|`+") })
	// unsafeCodePattern matches what could end code, or be a tag where Markdown is not interpreted.
	unsafeCodePattern    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("`|~~~|<[a-zA-Z/!?]") })
	escapedDollarPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\(\$\d)`) })
	tagContextPattern    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<[a-zA-Z][^<>]*$`) })
)

// An escaper returns the text that stands for a value in one context.
type escaper func(text string) (string, error)

// formulaMarker stands for a formula while contexts are analyzed. A template has no NUL.
const formulaMarker = "\x00"

// listMarkdownEscapers returns the escaper of each formula of body, according to its line.
func listMarkdownEscapers(body *parsedText) (escapers []escaper) {
	text := body.joinParts(func(int) string { return formulaMarker })
	fence := "" // the delimiter of the open code block
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\r' || r == '\n' }) {
		for offset := range len(line) {
			switch {
			case line[offset] != formulaMarker[0]:
			case fence != "":
				indentation := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
				escapers = append(escapers, newCodeEscaper("\n", "\n"+indentation))
			case !isInCodeSpan(line, offset) || tagContextPattern().MatchString(line[:offset]):
				escapers = append(escapers, selectMarkdownEscaper(line[:offset]))
			case strings.HasPrefix(strings.TrimSpace(line), "|"): // a table's row
				escapers = append(escapers, newCodeEscaper("\n", " ", "|", `\|`))
			default:
				escapers = append(escapers, newCodeEscaper("\n", " "))
			}
		}
		fence = updateFence(fence, line)
	}
	return escapers
}

// updateFence returns the delimiter of the code block that is open after line, or "". fence is that before it.
func updateFence(fence, line string) string {
	switch match := fencePattern().FindStringSubmatch(line); {
	case match != nil && fence == "":
		return match[1]
	case match != nil && strings.HasPrefix(match[1], fence) && strings.TrimSpace(match[2]) == "":
		return ""
	}
	return fence
}

// isInCodeSpan reports whether offset is between two equal runs of backticks in line.
func isInCodeSpan(line string, offset int) bool {
	opening := ""
	for _, match := range backtickRunPattern().FindAllStringIndex(line, -1) {
		switch run := line[match[0]:match[1]]; {
		case opening == "" && match[0] > offset:
			return false
		case opening == "" && run[0] == '`':
			opening = run
		case opening != "" && strings.TrimPrefix(run, `\`) == opening: // code has no escapes
			if match[0] > offset {
				return true
			}
			opening = ""
		}
	}
	return false
}

// newCodeEscaper returns the escaper of a code span or block, which would show an escape literally. It applies
// replacements, which are pairs of old and new text.
func newCodeEscaper(replacements ...string) escaper {
	replacer := strings.NewReplacer(replacements...)
	return func(text string) (string, error) {
		if unsafeCodePattern().MatchString(text) {
			return "", catalog.NewError(catalog.LetterUnsafeCode)
		}
		return replacer.Replace(text), nil
	}
}

func newMarkdownEncoder(body *parsedText) encoder {
	escapers := listMarkdownEscapers(body)
	return func(values []string) (letter string, err error) {
		letter = body.joinParts(func(index int) string {
			escaped, escapeErr := escapers[index](values[index])
			err = errors.Join(err, escapeErr)
			return escaped
		})
		return letter, err
	}
}

func selectMarkdownEscaper(precedingText string) escaper {
	switch match := urlContextPattern().FindStringSubmatch(precedingText); {
	case match != nil && match[1] == "":
		return escapeWholeURL
	case match != nil || bareURLPattern().MatchString(precedingText):
		return func(text string) (string, error) { return escapeURLComponent(text), nil }
	case tagContextPattern().MatchString(precedingText):
		return func(text string) (string, error) {
			return strings.NewReplacer(" ", "&#32;", "\n", "&#10;").Replace(html.EscapeString(text)), nil
		}
	}
	return func(text string) (string, error) { return escapeLines(text, "<br>", escapeMarkdownLine), nil }
}

// escapeMarkdownLine leaves the sign of an amount unescaped. A dollar before a digit can't close mathematics.
func escapeMarkdownLine(line string) string {
	return escapedDollarPattern().ReplaceAllString(report.EscapeMarkdown(line), "$1")
}

func escapeURLComponent(text string) string {
	return strings.ReplaceAll(url.QueryEscape(text), "+", "%20")
}

// escapeWholeURL percent-encodes the characters that could end a link. Like html/template, it accepts
// only a relative URL or the schemes http, https and mailto.
func escapeWholeURL(text string) (string, error) {
	parsed, err := url.Parse(text)
	if err != nil || parsed.Scheme != "" && parsed.Scheme != "http" && parsed.Scheme != "https" && parsed.Scheme != "mailto" {
		return "", errUnsafeValue
	}
	var escaped strings.Builder
	for _, r := range text {
		if strings.ContainsRune(" ()<>[]\"'`\\|;", r) { // a semicolon could end an entity that spells a scheme
			escaped.WriteString(escapeURLComponent(string(r)))
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String(), nil
}
