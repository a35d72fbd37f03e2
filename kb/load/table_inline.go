package load

import (
	"strings"

	"idss/kb/syntax"
)

// splitInlineRows splits the string node into rows, skipping blank lines, comments and a Markdown
// header separator.
func (r ruleParser) splitInlineRows(node *syntax.Node) *tableLayout {
	if !r.expectKind(node, syntax.String) {
		return nil
	}
	var rows []tableRow
	offset := 0
	for line := range strings.Lines(node.Text) {
		text := strings.TrimSpace(line)
		isSeparator := len(rows) == 1 && strings.Trim(text, "|｜-:+ \t") == "" && (strings.Contains(text, "--") || strings.Contains(text, ":"))
		if text != "" && !isSeparator && !strings.HasPrefix(text, "#") {
			rows = append(rows, splitRow(node, offset+strings.Index(line, text), text))
		}
		offset += len(line)
	}
	if len(rows) < 2 {
		r.errorf(node.KeySpan, "a table needs a header and at least one row")
	}
	if rows == nil {
		return nil
	}
	return &tableLayout{header: rows[0], rows: rows[1:]}
}

// splitRow splits line, which starts at offset in node, at each "|". Leading and trailing bars are
// optional, and \| is a literal bar.
func splitRow(node *syntax.Node, offset int, line string) tableRow {
	r := tableRow{span: node.SubstringSpan(offset, offset+len(line))}
	start := 0
	addCell := func(end int) {
		text := strings.TrimSpace(line[start:end])
		from := r.span.From + start + strings.Index(line[start:end], text)
		span := syntax.Span{File: r.span.File, From: min(from, r.span.To), To: min(from+len(text), r.span.To)}
		r.cells = append(r.cells, tableCell{Node: newCellNode(strings.ReplaceAll(text, `\|`, "|"), span)})
	}
	for i, c := range line {
		if (c == '|' || c == '｜') && (i == 0 || line[i-1] != '\\') {
			if i > 0 {
				addCell(i)
			}
			start = i + len(string(c))
		}
	}
	if start < len(line) {
		addCell(len(line))
	}
	return r
}
