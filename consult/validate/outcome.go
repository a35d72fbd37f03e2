package validate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/data"
	"idss/kb/value"
)

// ExcludeOutcome returns options with the column called header mapped to no fact, so that it is never
// read as an answer. header may also be a column's letter.
func ExcludeOutcome(options kb.FileOptions, header string) kb.FileOptions {
	options.Columns = slices.Concat([]kb.ColumnMapping{{Header: header}}, options.Columns)
	return options
}

// FindOutcomeColumn returns the index of the column called header in table, which must have been
// opened with the options from ExcludeOutcome.
func FindOutcomeColumn(table *data.Table, header string) (int, error) {
	mapping := kb.ColumnMapping{Header: header}
	var indexes []int
	for index, name := range table.Names {
		if name.Mapping != nil && *name.Mapping == mapping {
			indexes = append(indexes, index)
		}
	}
	switch len(indexes) {
	case 0:
		return -1, &data.Error{Code: data.NoSuchColumn, File: table.Name, Value: header, Names: table.Header}
	case 1:
		return indexes[0], nil
	}
	return -1, catalog.NewError(catalog.ValidateDuplicateOutcome.Fill(table.Name, header, data.FormatColumnLetter(indexes[0]), data.FormatColumnLetter(indexes[1])))
}

// A class is one value of the outcome column.
type class struct {
	name                string // as first written
	key                 string
	rowCount, firstLine int
}

const (
	// maxClassCount limits the classes that are counted, and so named in an error.
	maxClassCount = 8
	// maxSpellingCount limits the cache of an outcomeParser.
	maxSpellingCount = 1000
	// noClass is the class index of a row that has no outcome.
	noClass = -1
)

// An outcomeParser assigns class indexes to the cells of the outcome column.
type outcomeParser struct {
	classes     []class
	indexByCell map[string]int
	// hasMoreClasses is true if the column has more than maxClassCount classes.
	hasMoreClasses bool
}

// addCell counts cell, from the row at line, and returns the index of its class, or noClass.
func (p *outcomeParser) addCell(cell string, line int) int {
	index, isCached := p.indexByCell[cell]
	if !isCached {
		index = p.resolveClass(cell, line)
	}
	if !isCached && len(p.indexByCell) < maxSpellingCount {
		p.indexByCell[strings.Clone(cell)] = index
	}
	if index != noClass {
		p.classes[index].rowCount++
	}
	return index
}

// resolveClass returns the index of the class of cell, which it adds if it is new, or noClass.
func (p *outcomeParser) resolveClass(cell string, line int) int {
	name := strings.TrimSpace(value.Normalize(cell))
	if data.IsMissingMarker(name) || name == "?" {
		return noClass
	}
	key := makeClassKey(name)
	if index := slices.IndexFunc(p.classes, func(c class) bool { return c.key == key }); index >= 0 {
		return index
	}
	if len(p.classes) == maxClassCount {
		p.hasMoreClasses = true
		return noClass
	}
	p.classes = append(p.classes, class{name: strings.Clone(name), key: key, firstLine: line})
	return len(p.classes) - 1
}

// makeClassKey returns a key that ignores the case and width of name, and the notation of a number.
func makeClassKey(name string) string {
	if number, err := strconv.ParseFloat(strings.Replace(name, ",", ".", 1), 64); err == nil {
		return strconv.FormatFloat(number, 'g', -1, 64)
	}
	return value.FoldName(name)
}

// findClass returns the index of the class called name, or noClass. A spelling of a Boolean matches
// another, as "true" does "1", unless it matches several classes.
func (p *outcomeParser) findClass(name string) int {
	key := makeClassKey(strings.TrimSpace(value.Normalize(name)))
	var synonymIndexes []int
	for index, c := range p.classes {
		if c.key == key {
			return index
		}
		if isSameBoolean(c.key, key) {
			synonymIndexes = append(synonymIndexes, index)
		}
	}
	if len(synonymIndexes) != 1 {
		return noClass
	}
	return synonymIndexes[0]
}

func isSameBoolean(a, b string) bool {
	spec := value.FormatSpec{Type: value.Type{Kind: value.Boolean}}
	first, firstErr := spec.Parse(a, false)
	second, secondErr := spec.Parse(b, false)
	return firstErr == nil && secondErr == nil && first == second
}

// findRarerClass returns the index of the rarer of two classes. Of equally common ones, it returns the
// one that means true, or else the first in alphabetical order.
func (p *outcomeParser) findRarerClass() int {
	first, second := p.classes[0], p.classes[1]
	if index := p.findClass("true"); index != noClass && first.rowCount == second.rowCount {
		return index
	}
	if cmp.Or(first.rowCount-second.rowCount, strings.Compare(first.key, second.key)) < 0 {
		return 0
	}
	return 1
}

// formatClasses lists the classes with their row counts and first lines.
func (p *outcomeParser) formatClasses(printer i18n.Printer) string {
	var items []string
	for _, c := range p.classes {
		items = append(items, printer.Sprintf(catalog.ValidateClass, quoteCell(printer, c.name), printer.FormatRowCount(c.rowCount), c.firstLine))
	}
	if p.hasMoreClasses {
		items = append(items, printer.Sprintf(catalog.ValidateOtherClasses))
	}
	return printer.JoinAnd(items)
}

func quoteCell(printer i18n.Printer, cell string) string {
	const maxWidth = 40
	return printer.Quote(i18n.Truncate(value.SanitizeLine(cell), maxWidth))
}
