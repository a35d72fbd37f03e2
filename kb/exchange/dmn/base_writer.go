package dmn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"idss/kb/syntax"
	"idss/kb/value"
)

// A section is the part of the generated file, from offset on, that owner needs.
type section struct {
	offset int
	owner  *node
}

// format returns the knowledge file, with the questions first, and its sections in order.
func (b *base) format() (text string, sections []section) {
	var out strings.Builder
	fmt.Fprintf(&out, "title = %s\n", syntax.QuoteString(b.title))
	if b.about != "" {
		fmt.Fprintf(&out, "about = %s\n", syntax.QuoteString(b.about))
	}
	fmt.Fprintf(&out, "goals = %s\n", formatStrings(b.goals))
	for _, writesQuestions := range []bool{true, false} {
		for _, fact := range b.facts {
			if writesQuestions == (fact.questionType != nil) {
				sections = append(sections, section{out.Len(), fact.owner})
				b.writeFact(&out, fact)
			}
		}
	}
	for _, f := range b.functions {
		sections = append(sections, section{out.Len(), b.functionOwners[f.name]})
		fmt.Fprintf(&out, "\n[functions.%s]\nargs = %s\nformula = %s\n", syntax.QuoteKey(f.name), formatStrings(f.parameters), syntax.QuoteString(f.formula))
	}
	sections = append(sections, section{offset: out.Len()})
	for _, frame := range b.frames {
		fmt.Fprintf(&out, "\n[frames.%s.facts]\n%s", syntax.QuoteKey(frame.name), frame.fields)
	}
	return out.String(), sections
}

func (b *base) writeFact(out *strings.Builder, fact *baseFact) {
	fmt.Fprintf(out, "\n[facts.%s]\nlabel = %s\n", syntax.QuoteKey(fact.name), syntax.QuoteString(fact.label))
	keys := fact.keys
	if fact.questionType != nil {
		keys = append(b.declareQuestion(fact.questionType, fact.label), keys...)
	}
	for _, pair := range keys {
		fmt.Fprintf(out, "%s = %s\n", pair.key, pair.value)
	}
	if fact.table != nil {
		fact.table.write(out)
	}
}

// maxAlignedWidth limits the padding of a table's column.
const maxAlignedWidth = 40

func (t *baseTable) write(out *strings.Builder) {
	var conclusions []string
	lines := make([]strings.Builder, 2+len(t.columns[0].cells))
	escaper := strings.NewReplacer(`\`, `\\`, `"""`, `""\"`, "|", `\\|`)
	for _, column := range t.columns {
		if column.conclusion != "" {
			conclusions = append(conclusions, column.conclusion)
		}
		cells := append([]string{column.header, "---"}, column.cells...)
		widths := make([]int, len(cells))
		for i, cell := range cells {
			if cell == "" && column.header != "because" {
				cell = "-"
			}
			cells[i] = escaper.Replace(value.SanitizeLine(cell))
			widths[i] = ansi.StringWidth(cells[i])
		}
		width := max(widths[0], min(slices.Max(widths), maxAlignedWidth))
		cells[1], widths[1] = strings.Repeat("-", width), width
		for i, cell := range cells {
			lines[i].WriteString("| " + cell + strings.Repeat(" ", max(0, width-widths[i])+1))
		}
	}
	fmt.Fprintf(out, "\n[tables.%s]\ntitle = %s\nthen = %s\nrows = \"\"\"\n", syntax.QuoteKey(t.name), syntax.QuoteString(t.title), formatStrings(conclusions))
	for i := range lines {
		out.WriteString(lines[i].String() + "|\n")
	}
	out.WriteString("\"\"\"\n")
}

// escapePlaceholders returns text as a display text in which a brace stands for itself.
func escapePlaceholders(text string) string { return strings.ReplaceAll(text, "{", "{{") }

func formatStrings(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = syntax.QuoteString(text)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

func formatInlineTable(keys []keyValue) string {
	parts := make([]string, len(keys))
	for i, pair := range keys {
		parts[i] = pair.key + " = " + pair.value
	}
	return "{ " + strings.Join(parts, ", ") + " }"
}
