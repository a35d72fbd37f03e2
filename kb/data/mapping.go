package data

import (
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"idss/kb"
	"idss/kb/value"
)

// A ColumnName is the name by which a column is matched to a fact.
type ColumnName struct {
	// Text is the header or, in a header of several rows, the part that the caller knows.
	Text string `json:"text"`
	// Mapping, if not nil, is the user's choice for the column, and takes precedence over Text.
	Mapping *kb.ColumnMapping `json:"mapping,omitempty"`
}

// Resolve returns the mapped name if there is one, and otherwise Text.
func (name ColumnName) Resolve() string {
	if name.Mapping != nil {
		return name.Mapping.Fact
	}
	return name.Text
}

// FormatColumnLetter returns the spreadsheet letter of the column at index, counted from 0.
func FormatColumnLetter(index int) string {
	letter, _ := excelize.ColumnNumberToName(index + 1) // index is below MaxColumns
	return letter
}

// CutUnit splits header into a name and the bracketed text that ends it, which is "" if there is
// none.
func CutUnit(header string) (name, unit string) {
	bracketIndex := strings.LastIndexAny(header, "([（【")
	if bracketIndex <= 0 || strings.TrimRight(header, ")]）】") == header {
		return header, ""
	}
	return strings.TrimSpace(header[:bracketIndex]), strings.Trim(header[bracketIndex:], "([（【)]）】 ")
}

// FindUnit returns the unit that ends header, with or without brackets, or "". It is for a column
// whose fact the user has chosen, because the same words may otherwise name another quantity.
func FindUnit(header string) string {
	if _, text := CutUnit(header); value.LooksLikeUnit(text) {
		return text
	}
	return value.FindTrailingUnit(header)
}

// A mappingIndex finds the column mappings of some options by header.
type mappingIndex struct {
	Options
	keys []string // the folded header of each of Columns
}

func (o Options) indexMappings() mappingIndex {
	index := mappingIndex{Options: o}
	for _, mapping := range o.Columns {
		index.keys = append(index.keys, value.FoldName(mapping.Header))
	}
	return index
}

// listHeaderKeys returns the keys by which a mapping can name header: with and without its unit.
func listHeaderKeys(header string) []string {
	name, _ := CutUnit(header)
	if name == header {
		return []string{value.FoldName(header)}
	}
	return []string{value.FoldName(header), value.FoldName(name)}
}

// findMapping returns the first mapping of header or of letter, which may be "", whose fact is known,
// or else the first of any, or nil. A command with several files may map one header differently for each.
func (m mappingIndex) findMapping(header, letter string) (found *kb.ColumnMapping) {
	headerKeys := listHeaderKeys(header)
	for i, mapping := range m.Columns {
		switch {
		case !slices.Contains(headerKeys, m.keys[i]) && (letter == "" || mapping.Header != letter):
		case mapping.Fact == "" || m.IsKnown == nil || m.IsKnown(mapping.Fact):
			return &m.Columns[i]
		case found == nil:
			found = &m.Columns[i]
		}
	}
	return found
}

// applyMappings returns accepts, which may be nil, extended to the headers that o.Columns maps to
// a name that it accepts.
func (o Options) applyMappings(accepts func(name string) bool) func(header string) bool {
	if accepts == nil || len(o.Columns) == 0 {
		return accepts
	}
	mappings := o.indexMappings()
	return func(header string) bool {
		mapping := mappings.findMapping(header, "")
		if mapping == nil {
			return accepts(header)
		}
		return mapping.Fact != "" && (accepts(mapping.Fact) || accepts(header))
	}
}

// assignNames completes t.Names, and gives each column its mapping in opts. A letter selects a
// column only if no header matches it.
func (t *Table) assignNames(opts Options) {
	for _, header := range t.Header[len(t.Names):] {
		t.Names = append(t.Names, ColumnName{Text: header})
	}
	if len(opts.Columns) == 0 || t.isExtract { // an extract stores its mappings, and its columns have moved
		return
	}
	isHeaderKey := map[string]bool{}
	for _, header := range t.Header {
		for _, key := range listHeaderKeys(header) {
			isHeaderKey[key] = true
		}
	}
	mappings := opts.indexMappings()
	for index, header := range t.Header {
		letter := FormatColumnLetter(index)
		if isHeaderKey[value.FoldName(letter)] {
			letter = ""
		}
		t.Names[index].Mapping = mappings.findMapping(header, letter)
	}
}

// HasMapping reports whether mapping applies to a column of t.
func (t *Table) HasMapping(mapping kb.ColumnMapping) bool {
	return slices.ContainsFunc(t.Names, func(name ColumnName) bool { return name.Mapping != nil && *name.Mapping == mapping })
}

// CheckMappings returns an error unless each of mappings names a column of t, and a fact that
// isKnown accepts. isKnown may be nil.
func (t *Table) CheckMappings(mappings []kb.ColumnMapping, isKnown func(name string) bool) error {
	for _, mapping := range mappings {
		switch {
		case t.isExtract: // it may omit the column
		case !t.HasMapping(mapping):
			return &Error{Code: NoSuchColumn, File: t.Name, Value: mapping.Header, Names: t.Header}
		case mapping.Fact != "" && isKnown != nil && !isKnown(mapping.Fact):
			return &Error{Code: UnknownMappedFact, File: t.Name, Column: mapping.Header, Value: mapping.Fact}
		}
	}
	return nil
}

// isColumnUsed reports whether the caller reads the column with header, so that its errors count.
func (o Options) isColumnUsed(header string) bool {
	return o.IsKnown == nil || o.IncludeLeadingRows || o.applyMappings(o.IsKnown)(header)
}

// IsColumnUsed reports whether the caller reads the column at index of the file, so that an error
// in one of its cells counts.
func (t *Table) IsColumnUsed(index int) bool { return index < len(t.isUsed) && t.isUsed[index] }

// markUsedColumns fills t.isUsed.
func (t *Table) markUsedColumns(opts Options) {
	for _, name := range t.Names {
		isIgnored := name.Mapping != nil && name.Mapping.Fact == ""
		isUsed := len(t.Names) == 1 || opts.isColumnUsed(name.Resolve()) || opts.isColumnUsed(name.Text) // a single column may have any header
		t.isUsed = append(t.isUsed, isUsed && !isIgnored)
	}
}
