package ruleedit

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/syntax"
	"idss/kb/value"
)

// MaxSentenceLength is the limit on a sentence, in characters.
const MaxSentenceLength = 4000

// A parsedRule is a sentence translated to the parts of a rule in a knowledge file.
type parsedRule struct {
	name      string
	condition string
	facts     []*kb.Fact
	values    []string // as TOML, for each fact
	reason    string
}

// parseRule parses sentence as "if … then …", with an optional "because …".
func parseRule(base *kb.Base, sentence string) (*parsedRule, error) {
	if utf8.RuneCountInString(sentence) > MaxSentenceLength {
		return nil, newError(&catalog.TeachTooLong, strconv.Itoa(MaxSentenceLength))
	}
	s := scanner{root: base.Root}
	if err := s.scan(value.SanitizeLine(strings.ToValidUTF8(sentence, "\uFFFD"))); err != nil {
		return nil, err
	}
	if slices.Contains(s.tokens, token{text: "?"}) {
		return nil, newError(&catalog.TeachBlank, "")
	}
	parts := splitTopLevel(s.tokens, "then")
	if len(parts) != 2 || len(parts[0]) < 2 || parts[0][0].text != "if" {
		return nil, newError(&catalog.TeachSyntaxError, "")
	}
	rule := &parsedRule{condition: formatFormula(trimClause(parts[0][1:])), reason: s.reason}
	return rule, rule.parseConclusion(parts[1])
}

// parseConclusion adds the conclusions in tokens to rule: "fact", "not fact" or "fact =
// value", or several joined by "and".
func (rule *parsedRule) parseConclusion(tokens []token) error {
	tokens = trimClause(tokens)
	if parts := splitTopLevel(tokens, "and", ","); len(parts) > 1 {
		for _, part := range parts {
			if err := rule.parseConclusion(part); err != nil {
				return err
			}
		}
		return nil
	}
	tomlValue := "true"
	if len(tokens) > 0 && tokens[0].text == "not" {
		tokens = trimClause(tokens[1:])
		tomlValue = "false"
	}
	if len(tokens) == 0 || tokens[0].fact == nil {
		return newError(&catalog.TeachSyntaxError, "")
	}
	fact := tokens[0].fact
	switch {
	case slices.Contains(rule.facts, fact):
		return newError(&catalog.TeachDuplicateConclusion, fact.Name)
	case len(tokens) == 1 && getRuleFormat(fact).Type.Kind == value.Boolean:
	case len(tokens) < 3 || tokens[1].text != "=" || tomlValue == "false":
		return newError(&catalog.TeachNoValue, fact.Name)
	case len(tokens) == 3 && tokens[2].tomlValue != "":
		tomlValue = tokens[2].tomlValue
	default:
		tomlValue = syntax.QuoteString("=" + formatFormula(tokens[2:]))
	}
	rule.facts = append(rule.facts, fact)
	rule.values = append(rule.values, tomlValue)
	return nil
}

// getDepthChange returns 1 for an opening bracket, -1 for a closing one, and otherwise 0.
func getDepthChange(t token) int {
	switch t.text {
	case "(", "[":
		return 1
	case ")", "]":
		return -1
	}
	return 0
}

// splitTopLevel splits tokens at each of separators that is outside all brackets.
func splitTopLevel(tokens []token, separators ...string) (parts [][]token) {
	depth, from := 0, 0
	for i, t := range tokens {
		depth += getDepthChange(t)
		if depth == 0 && slices.Contains(separators, t.text) {
			parts = append(parts, tokens[from:i])
			from = i + 1
		}
	}
	return append(parts, tokens[from:])
}

// trimClause removes trailing punctuation from tokens, and parentheses that enclose all of
// them.
func trimClause(tokens []token) []token {
	n := len(tokens)
	switch {
	case n > 0 && (tokens[n-1].text == "," || tokens[n-1].text == "."):
		return trimClause(tokens[:n-1])
	case n > 2 && tokens[0].text == "(" && len(splitTopLevel(tokens, ")", "]")[0]) == n-1 && tokens[n-1].text == ")":
		return trimClause(tokens[1 : n-1])
	}
	return tokens
}

// formatFormula joins tokens into a formula, omitting parentheses around a single fact.
func formatFormula(tokens []token) string {
	var b strings.Builder
	var last token
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		end, _ := utf8.DecodeLastRuneInString(last.text)
		isCall := getDepthChange(t) > 0 && isNameRune(end) && !slices.Contains([]string{"if", "then", "else", "and", "or", "not", "in"}, last.text)
		if t.text == "(" && !isCall && i+2 < len(tokens) && tokens[i+1].fact != nil && tokens[i+2].text == ")" {
			t = tokens[i+1]
			i += 2
		}
		omitSpace := getDepthChange(t) < 0 || getDepthChange(last) > 0 || t.text == "," || strings.Trim(t.text, ".") == "" || strings.Trim(last.text, ".") == ""
		if !isCall && !omitSpace {
			b.WriteByte(' ')
		}
		b.WriteString(t.text)
		last = t
	}
	return b.String()
}

// formatEntries returns the rule's TOML entries, each as "key = value".
func (rule *parsedRule) formatEntries() []string {
	then := make([]string, len(rule.facts))
	for i, fact := range rule.facts {
		then[i] = syntax.QuoteKey(fact.Name) + " = " + rule.values[i]
	}
	keys := []string{"if = " + syntax.QuoteString(rule.condition), "then = { " + strings.Join(then, ", ") + " }"}
	if rule.reason != "" {
		keys = append(keys, "because = "+syntax.QuoteString(strings.NewReplacer("{", "{{", "}", "}}").Replace(rule.reason)))
	}
	return keys
}
