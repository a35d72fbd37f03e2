package i18n

import (
	"regexp"
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/infer"
)

// clauseSeparator matches the punctuation that ends a clause. ASCII punctuation must precede a
// space or the end of the text, so that it is not part of a number.
var clauseSeparator = regexp.MustCompile(`[.,;:!?](\s+|$)|[。，；：！？]\s*`)

// A clause is a part of a reason between two separators.
type clause struct {
	text      string
	separator string // the punctuation and space after text
	// unknownLabels names the placeholders of the clause about which nothing is known.
	unknownLabels []string
}

// FormatReason is like Interpolate, for the "because" text of a rule. A clause that mentions a
// value about which nothing is known is replaced by one that says so, with the fact's label.
// If it follows a colon and a heading that repeats the label, that sentence is omitted, unless it
// is the whole reason.
func (p Printer) FormatReason(record *infer.Record, reason kb.Text) string {
	var b strings.Builder
	clauses := p.splitClauses(record, reason)
	for i := 0; i < len(clauses); i++ {
		switch {
		case !startsWithUnknownHeading(clauses[i:]) || i > 0 && !clauses[i-1].endsSentence():
			b.WriteString(p.formatClause(clauses[i]) + clauses[i].separator)
		case len(clauses) > 2 && clauses[i+1].endsSentence():
			i++ // omits the value as well as the heading
		}
	}
	return strings.TrimSpace(b.String())
}

// startsWithUnknownHeading reports whether clauses begin with "Heading: {x}", where nothing is
// known about x and its label contains the heading.
func startsWithUnknownHeading(clauses []clause) bool {
	if len(clauses) < 2 || !strings.ContainsAny(clauses[0].separator, ":：") || len(clauses[1].unknownLabels) != 1 {
		return false
	}
	return strings.Contains(strings.ToLower(clauses[1].unknownLabels[0]), strings.ToLower(clauses[0].text))
}

func (c clause) endsSentence() bool {
	return c.separator == "" || strings.ContainsAny(c.separator, ".!?。！？")
}

// splitClauses returns the clauses of reason, with their placeholders evaluated in record.
func (p Printer) splitClauses(record *infer.Record, reason kb.Text) (clauses []clause) {
	var current clause
	parts := reason.GetParts(p.Lang)
	for i, part := range parts {
		start := 0
		for _, match := range clauseSeparator.FindAllStringIndex(part.Literal, -1) {
			current.text += part.Literal[start:match[0]]
			current.separator = part.Literal[match[0]:match[1]]
			clauses = append(clauses, current)
			current = clause{}
			start = match[1]
		}
		current.text += part.Literal[start:]
		if part.Formula == nil {
			continue
		}
		text, isKnown := p.formatPlaceholder(record, parts, i)
		current.text += text
		if !isKnown {
			current.unknownLabels = append(current.unknownLabels, p.listUnknownLabels(record, part.Formula)...)
		}
	}
	if current.text != "" || current.unknownLabels != nil {
		clauses = append(clauses, current)
	}
	return clauses
}

func (p Printer) formatClause(c clause) string {
	switch labels := slices.Compact(c.unknownLabels); len(labels) {
	case 0:
		return c.text
	case 1:
		return Capitalize(p.SprintfSpaced(catalog.DependsOnUnknown, labels[0]))
	default:
		return Capitalize(p.SprintfSpaced(catalog.DependsOnUnknowns, p.JoinAnd(labels)))
	}
}

// listUnknownLabels returns the label of the fact that node refers to or, for any other formula,
// the labels of the answers that it lacks in record.
func (p Printer) listUnknownLabels(record *infer.Record, node *formula.Node) (labels []string) {
	if fact := kb.GetReferencedFact(node); fact != nil {
		return []string{fact.GetTitle(p.Lang)}
	}
	for _, ref := range record.Eval().FindUnknownRefs(record.EvalFormula(node)) {
		labels = append(labels, p.FormatLabel(ref))
	}
	return labels
}
