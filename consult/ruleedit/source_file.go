package ruleedit

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"idss/kb"
	"idss/kb/syntax"
)

// A sourceFile is the parsed main file of a base. Rules are inserted only there, because its
// rules precede those of included files.
type sourceFile struct {
	file   *syntax.File
	root   *syntax.Node
	layout syntax.Layout
}

func parseMainFile(base *kb.Base) sourceFile {
	root, _ := syntax.ParseTOML(base.Files[0])
	return sourceFile{base.Files[0], root, syntax.ParseLayout(base.Files[0])}
}

// An insertion is text to insert at a byte offset. Its lines end in \n.
type insertion struct {
	offset int
	text   string
}

// findEntry returns the node that declares r or its table, or nil if r is nil or in another
// file.
func (src sourceFile) findEntry(r *kb.Rule) *syntax.Node {
	if r == nil {
		return nil
	}
	if r.RowNumber > 0 {
		return src.root.Get("tables").Get(r.Name)
	}
	return src.root.Get("rules").Get(r.Name)
}

// makeUniqueRuleName returns a name for a new rule of fact that no existing rule has.
func (src sourceFile) makeUniqueRuleName(fact *kb.Fact) string {
	prefix := "taught_" + fact.Name
	for n, name := 2, prefix; ; n++ {
		if src.root.Get("rules").Get(name) == nil && !slices.ContainsFunc(fact.Rules, func(r *kb.Rule) bool { return r.Name == name }) {
			return name
		}
		name = prefix + "_" + strconv.Itoa(n)
	}
}

// planInsertion returns the edit that inserts rule ahead of the entry before, or after the
// other rules of its fact if before is nil. It copies the TOML style of the adjacent rule.
func (src sourceFile) planInsertion(rule *parsedRule, before *syntax.Node) insertion {
	rules := src.root.Get("rules")
	isRule := before != nil && rules.Get(before.Key) == before
	if rules != nil && src.file.Text[rules.Span.From] == '{' { // an inline table cannot be extended by another statement
		if isRule {
			return insertion{before.KeySpan.From, formatInlineRule(rule) + ", "}
		}
		if before == nil && len(rules.Items) > 0 {
			return src.appendToInlineTable(rules, formatInlineRule(rule))
		}
		return insertion{rules.Span.From + 1, " " + formatInlineRule(rule) + strings.Repeat(",", min(1, len(rules.Items)))}
	}
	if before == nil {
		return src.insertAfterFact(rule)
	}
	i := src.layout.FindStatement(before.KeySpan.From)
	if header := src.findHeader(i); header == i || header >= 0 && !isRule {
		return src.insertAbove(header, formatRuleSection(rule)+"\n")
	}
	return src.insertAbove(i, src.formatLikeStatement(rule, i))
}

// appendToInlineTable inserts item after the last item of table, which must have one.
func (src sourceFile) appendToInlineTable(table *syntax.Node, item string) insertion {
	closingBrace := src.findClosingBrace(table)
	if strings.HasSuffix(strings.TrimSpace(src.file.Text[:closingBrace]), ",") {
		return insertion{closingBrace, item + " "}
	}
	return insertion{len(strings.TrimRight(src.file.Text[:closingBrace], " ")), ", " + item}
}

// findClosingBrace returns the offset of the brace that closes the inline table of a top-level
// statement. It is the first at which the statement parses, since others may be in strings.
func (src sourceFile) findClosingBrace(table *syntax.Node) int {
	statement := src.layout[src.layout.FindStatement(table.KeySpan.From)]
	for offset := findLastKeyOffset(table); offset < statement.To-1; offset++ {
		if src.file.Text[offset] != '}' {
			continue
		}
		if _, diagnostic := syntax.ParseTOML(&syntax.File{Text: src.file.Text[statement.From : offset+1]}); diagnostic == nil {
			return offset
		}
	}
	return statement.To - 1
}

func formatInlineRule(rule *parsedRule) string {
	return syntax.QuoteKey(rule.name) + " = { " + strings.Join(rule.formatEntries(), ", ") + " }"
}

// formatLikeStatement formats rule without a header, in the style of the statement at
// statementIndex: as dotted keys or as one inline table.
func (src sourceFile) formatLikeStatement(rule *parsedRule, statementIndex int) string {
	prefix, depth := "", 1
	if src.findHeader(statementIndex) < 0 {
		prefix = "rules."
		depth = 2
	}
	if len(src.layout[statementIndex].Key) <= depth {
		return prefix + formatInlineRule(rule) + "\n"
	}
	prefix += syntax.QuoteKey(rule.name) + "."
	return prefix + strings.Join(rule.formatEntries(), "\n"+prefix) + "\n"
}

func formatRuleSection(rule *parsedRule) string {
	return "[rules." + syntax.QuoteKey(rule.name) + "]\n" + strings.Join(rule.formatEntries(), "\n") + "\n"
}

// findHeader returns the index of the last table header at or before the statement at index,
// or -1.
func (src sourceFile) findHeader(index int) int {
	for index >= 0 && !src.layout[index].IsHeader {
		index--
	}
	return index
}

// insertAbove inserts text above the statement at index and its comments, with the same
// indentation.
func (src sourceFile) insertAbove(index int, text string) insertion {
	line := src.file.Text[src.layout[index].From:]
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	var b strings.Builder
	for line := range strings.Lines(text) {
		if line != "\n" {
			b.WriteString(indent)
		}
		b.WriteString(line)
	}
	return insertion{src.layout[src.layout.FindLeadingComment(src.file, index)].From, b.String()}
}

// insertAfterFact inserts rule after the last rule of its fact, or else after the fact. A new
// header goes at the end of a section, so that it captures no existing key.
func (src sourceFile) insertAfterFact(rule *parsedRule) insertion {
	fact := rule.facts[0]
	entries := []*syntax.Node{src.root.Get("facts").Get(fact.Name)}
	for _, other := range fact.Rules {
		entries = append(entries, src.findEntry(other))
	}
	last := len(src.layout) - 1
	entries = slices.DeleteFunc(entries, func(node *syntax.Node) bool { return node == nil })
	if len(entries) > 0 {
		node := slices.MaxFunc(entries, func(a, b *syntax.Node) int { return findLastKeyOffset(a) - findLastKeyOffset(b) })
		last = src.layout.FindStatement(findLastKeyOffset(node))
		first := src.layout.FindStatement(node.KeySpan.From)
		if src.root.Get("rules").Get(node.Key) == node && src.findHeader(last) < first {
			return src.insertBelow(last, src.formatLikeStatement(rule, first))
		}
	}
	for i := last + 1; i < len(src.layout) && !src.layout[i].IsHeader; i++ {
		if !src.layout[i].IsComment {
			last = i
		}
	}
	return src.insertBelow(last, "\n"+formatRuleSection(rule))
}

// insertBelow inserts text after the line on which the statement at index ends.
func (src sourceFile) insertBelow(index int, text string) insertion {
	end := src.layout[index].To
	if n := strings.IndexByte(src.file.Text[end:], '\n'); n >= 0 {
		return insertion{end + n + 1, text}
	}
	return insertion{len(src.file.Text), "\n" + text}
}

// findLastKeyOffset returns the byte offset of the last key in node or its descendants.
func findLastKeyOffset(node *syntax.Node) int {
	last := node.KeySpan.From
	for _, item := range node.Items {
		last = max(last, findLastKeyOffset(item))
	}
	return last
}

// applyInsertion returns the file's bytes with edit applied, keeping the line endings and the
// encoding of oldContent.
func (src sourceFile) applyInsertion(edit insertion, oldContent []byte) ([]byte, error) {
	text := src.file.Text
	if strings.Count(text, "\r\n")*2 > strings.Count(text, "\n") {
		edit.text = strings.ReplaceAll(edit.text, "\n", "\r\n")
	}
	content := []byte(text[:edit.offset] + edit.text + text[edit.offset:])
	switch {
	case bytes.HasPrefix(oldContent, []byte("\xef\xbb\xbf")):
		return unicode.UTF8BOM.NewEncoder().Bytes(content)
	case bytes.HasPrefix(oldContent, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(content)
	case bytes.HasPrefix(oldContent, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(content)
	}
	return content, nil
}
