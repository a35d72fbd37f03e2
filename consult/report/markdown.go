package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/kb/catalog"
	"idss/kb/figure"
	"idss/kb/value"
)

// RenderMarkdown returns the report as Markdown, with its charts as tables.
func (r *Report) RenderMarkdown() string {
	m := &markdownWriter{Printer: r.printer}
	m.writeHeader(r)
	m.writeBlock("## ", m.Sprintf(catalog.ReportConclusion))
	fmt.Fprintf(m, "%s **%s**\n\n", r.Decision.Symbol, EscapeMarkdown(r.Decision.Text))
	if r.Discrepancy != nil {
		m.writeBlock("> ", m.Sprintf(catalog.ReportDiscrepancy))
		m.writeFields(r.Discrepancy)
	}
	m.writeSections(r.Summary)
	m.writeSignatures()
	m.writeSections(r.Details)
	m.writeBlock("## ", m.Sprintf(catalog.ReportAppendix, m.Sprintf(catalog.ReportExplanation)))
	m.writeTree(r.Explanation, "")
	return m.String()
}

func (m *markdownWriter) writeHeader(r *Report) {
	m.writeBlock("# ", r.Heading)
	if r.Title != r.Heading {
		m.writeBlock("", r.Title)
	}
	m.writeFields(append(slices.Clone(r.Identity), r.Fingerprint))
}

// writeFields writes those rows that have a text as a list.
func (m *markdownWriter) writeFields(rows []row) {
	for _, field := range rows {
		if field.Text != "" {
			fmt.Fprintln(m, "-", EscapeMarkdown(m.FormatField(field.Label, field.Text)))
		}
	}
	fmt.Fprintln(m)
}

func (m *markdownWriter) writeSections(sections []section) {
	for _, s := range sections {
		m.writeBlock("## ", s.Title)
		for _, b := range s.Blocks {
			m.writeBlock("### ", b.Title)
			m.writeRows(b)
		}
		for _, c := range s.charts {
			m.writeBlock("### ", c.Title)
			m.writeTable(c.Columns, c.Rows)
			m.writeBlock("", c.More)
		}
		if s.isEmpty() {
			m.writeBlock("", m.Sprintf(catalog.ReportNone))
		}
	}
}

// writeSignatures writes a table with a blank row for each signatory.
func (m *markdownWriter) writeSignatures() {
	m.writeBlock("## ", m.Sprintf(catalog.ReportSignatures))
	columns := []figure.Column{{}}
	for _, field := range signatureFields {
		columns = append(columns, figure.Column{Title: m.Sprintf(field)})
	}
	var rows [][]string
	for _, signatory := range signatories {
		cells := make([]string, len(columns))
		cells[0] = m.Sprintf(signatory)
		rows = append(rows, cells)
	}
	m.writeTable(columns, rows)
}

type markdownWriter struct {
	strings.Builder
	i18n.Printer
}

// markupPattern matches text that could begin emphasis, code, a link, mathematics, a table
// cell or a block.
var markupPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("[\\\\`*_\\[\\]|#~$@]|:/|(?i)www\\.|^[-+=]( |$|[-+=])|^\\d+[.)]( |$)")
})

var entityEscaper = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;") })

// EscapeMarkdown returns text as a single line of Markdown that renders literally.
func EscapeMarkdown(text string) string {
	return markupPattern().ReplaceAllStringFunc(entityEscaper().Replace(strings.TrimSpace(value.SanitizeLine(text))), func(found string) string {
		mark := strings.TrimLeft(found, "0123456789wW")
		return found[:len(found)-len(mark)] + `\` + mark
	})
}

// writeBlock writes prefix and the escaped text as a paragraph, unless text is empty.
func (m *markdownWriter) writeBlock(prefix, text string) {
	if text != "" {
		fmt.Fprintf(m, "%s%s\n\n", prefix, EscapeMarkdown(text))
	}
}

// writeRows writes the rows of b in its style.
func (m *markdownWriter) writeRows(b block) {
	switch b.Style {
	case sentenceStyle:
		for _, sentence := range b.Rows {
			fmt.Fprintln(m, "-", EscapeMarkdown(sentence.Text))
		}
		fmt.Fprintln(m)
	case labelStyle:
		m.writeBlock("", joinLabels(b.Rows))
	case limitStyle:
		var cells [][]string
		for _, r := range b.Rows {
			cells = append(cells, []string{r.Label, r.Text, r.Limit, r.Note})
		}
		m.writeTable([]figure.Column{{Title: m.Sprintf(catalog.ReportItem)}, {Title: m.Sprintf(catalog.ReportValue), Numeric: true}, {Title: m.Sprintf(catalog.ReportMarks)}, {Title: m.Sprintf(catalog.ReportDistance)}}, cells)
	case pairStyle:
		var cells [][]string
		for _, r := range b.Rows {
			cells = append(cells, []string{r.Label, r.FormatValue()})
		}
		m.writeTable([]figure.Column{{Title: m.Sprintf(catalog.ReportItem)}, {Title: m.Sprintf(catalog.ReportValue)}}, cells)
	}
}

func (m *markdownWriter) writeTable(columns []figure.Column, rows [][]string) {
	separator := "|"
	for _, c := range columns {
		fmt.Fprint(m, "| ", EscapeMarkdown(c.Title), " ")
		separator += "---"
		if c.Numeric {
			separator += ":"
		}
		separator += "|"
	}
	fmt.Fprint(m, "|\n", separator, "\n")
	for _, cells := range rows {
		for _, cell := range cells {
			fmt.Fprint(m, "| ", EscapeMarkdown(cell), " ")
		}
		fmt.Fprintln(m, "|")
	}
	fmt.Fprintln(m)
}

// writeTree writes the explanation nodes as a nested list.
func (m *markdownWriter) writeTree(nodes []*explain.Node, indent string) {
	for _, node := range nodes {
		fmt.Fprint(m, indent, "- ", EscapeMarkdown(node.Text))
		for _, note := range []string{node.Formula, node.Because, node.Source()} {
			note = EscapeMarkdown(note)
			if note != "" {
				fmt.Fprint(m, "  \n", indent, "  *", note, "*")
			}
		}
		fmt.Fprintln(m)
		m.writeTree(node.Below, indent+"  ")
	}
}
