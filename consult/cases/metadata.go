package cases

import (
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb/syntax"
	"idss/kb/value"
)

// Metadata holds the known values of a base's metadata facts. Each has one line of tab-separated
// columns: the fact's name, its label in each language, and its value in each language. A listing
// decodes only the rows that it shows.
type Metadata string

// A MetadataField is one line of [Metadata]. Its text is sanitized.
type MetadataField struct {
	Name        string
	Label, Text value.LocalizedText
}

const maxMetadataLength = 200

// computeMetadata returns the metadata of sess, in the order of declaration.
func computeMetadata(sess *session.Session) Metadata {
	var lines []string
	for _, fact := range sess.Base.Metadata {
		ref := sess.Eval.Root.Ref(fact)
		if !ref.Value().IsConcrete() {
			continue
		}
		label := i18n.FormatInEachLanguage(func(printer i18n.Printer) string { return printer.FormatLabel(ref) })
		text := i18n.FormatInEachLanguage(func(printer i18n.Printer) string { return printer.FormatValue(&fact.FormatSpec, ref.Value()) })
		columns := slices.Concat([]string{fact.Name}, label[:], text[:])
		for i, column := range columns {
			columns[i] = syntax.Truncate(strings.Join(strings.Fields(value.SanitizeLine(column)), " "), maxMetadataLength)
		}
		lines = append(lines, strings.Join(columns, "\t"))
	}
	return Metadata(strings.Join(lines, "\n"))
}

// ListFields decodes m.
func (m Metadata) ListFields() (fields []MetadataField) {
	for line := range strings.SplitSeq(string(m), "\n") {
		columns := strings.Split(line, "\t")
		if len(columns) == 5 {
			fields = append(fields, MetadataField{columns[0], value.LocalizedText(columns[1:3]), value.LocalizedText(columns[3:5])})
		}
	}
	return fields
}

// FormatMetadata returns the metadata values on one line, except one that equals summary.Name.
func (summary Summary) FormatMetadata(printer i18n.Printer) string {
	var texts []string
	for _, field := range summary.Metadata.ListFields() {
		text := printer.Localize(field.Text)
		if text != "" && text != summary.Name {
			texts = append(texts, text)
		}
	}
	return value.SanitizeLine(strings.Join(texts, " · "))
}

// FormatDetails returns the approval status, if there is one, followed by the metadata.
func (summary Summary) FormatDetails(printer i18n.Printer) string {
	parts := []string{summary.Approval.FormatStatus(printer), summary.FormatMetadata(printer)}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// maxNameStemLength leaves 10 characters of maxNameLength for the suffix that makes a name unique.
const maxNameStemLength = maxNameLength - 10

// computeNameStem returns the case name that the metadata fact called factName gives, or "" if it has
// no value. The name never starts with a hyphen, which a command line would parse as a flag.
func (m Metadata) computeNameStem(factName string) string {
	for _, field := range m.ListFields() {
		if field.Name == factName {
			runes := []rune(strings.TrimLeft(field.Text[value.English], "- "))
			return strings.TrimSpace(string(runes[:min(len(runes), maxNameStemLength)]))
		}
	}
	return ""
}
