package mps

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"idss/kb/catalog"
	"idss/kb/exchange"
	"idss/kb/method/linear"
)

var zero, one = new(big.Rat), big.NewRat(1, 1)

// A rowDeclaration is a line of ROWS, with what later sections say about that row.
type rowDeclaration struct {
	kind  string // N, L, G or E
	index int    // into Model.Rows, unless kind is N
	// rhs is nil if it is infinite. rangeValue is nil if the row has no range.
	rhs, rangeValue *big.Rat
}

// An entryKey identifies a value that a file may give only once.
type entryKey struct {
	section     section
	column, row string
}

// A parser accumulates the model of a file.
type parser struct {
	model         Model
	section       section
	rows          map[string]*rowDeclaration
	columnIndexes map[string]int
	entries       map[entryKey]bool
	// setNames holds the first set of each of RHS, RANGES and BOUNDS, which is the one used.
	setNames map[section]string

	isInIntegerBlock bool
	// hasBound and hasLowerBound hold the columns that BOUNDS has named.
	hasBound, hasLowerBound map[int]bool
}

func newParser() *parser {
	return &parser{
		model: Model{Program: linear.Program{Offset: zero}}, rows: map[string]*rowDeclaration{}, columnIndexes: map[string]int{},
		entries: map[entryKey]bool{}, setNames: map[section]string{}, hasBound: map[int]bool{}, hasLowerBound: map[int]bool{},
	}
}

func (p *parser) parseData(fields []string) *catalog.Message {
	switch p.section {
	case senseSection:
		sense := strings.ToUpper(strings.Join(fields, " "))
		p.model.Maximize = slices.Contains([]string{"MAX", "MAXIMIZE", "MAXIMISE"}, sense)
		if !p.model.Maximize && !slices.Contains([]string{"MIN", "MINIMIZE", "MINIMISE"}, sense) {
			return newParseError(catalog.MPSBadSense, sense)
		}
		return nil
	case objectiveSection:
		p.model.ObjectiveName = strings.Join(fields, " ")
		return nil
	case rowsSection:
		return p.parseRow(fields)
	case columnsSection:
		return p.parseColumn(fields)
	case limitsSection, rangesSection:
		return p.parseLimits(fields)
	case boundsSection:
		return p.parseBound(fields)
	default:
		return newParseError(catalog.MPSOutsideSection)
	}
}

func (p *parser) parseRow(fields []string) *catalog.Message {
	if len(fields) != 2 {
		return newParseError(catalog.MPSRowFields)
	}
	row, name := &rowDeclaration{kind: strings.ToUpper(fields[0]), index: len(p.model.Rows), rhs: zero}, fields[1]
	switch {
	case p.rows[name] != nil:
		return newParseError(catalog.MPSDuplicateRow, name)
	case row.kind == "N":
		p.model.ObjectiveName = cmp.Or(p.model.ObjectiveName, name)
		if name != p.model.ObjectiveName {
			p.model.Skipped = append(p.model.Skipped, exchange.SkippedItem{Name: name, Reason: catalog.MPSFreeRow})
		}
	case row.kind == "L" || row.kind == "G" || row.kind == "E":
		p.model.Rows, p.model.RowNames = append(p.model.Rows, linear.Row{}), append(p.model.RowNames, name)
	default:
		return newParseError(catalog.MPSBadRowKind, fields[0])
	}
	p.rows[name] = row
	return nil
}

func (p *parser) parseColumn(fields []string) *catalog.Message {
	if len(fields) == 3 && fields[1] == "'MARKER'" {
		p.isInIntegerBlock = fields[2] == "'INTORG'"
		if !p.isInIntegerBlock && fields[2] != "'INTEND'" {
			return newParseError(catalog.MPSUnsupported, fields[2])
		}
		return nil
	}
	if len(fields) != 3 && len(fields) != 5 {
		return newParseError(catalog.MPSColumnFields)
	}
	index, isDeclared := p.columnIndexes[fields[0]]
	if !isDeclared {
		index = len(p.model.Columns)
		p.columnIndexes[fields[0]] = index
		p.model.ColumnNames = append(p.model.ColumnNames, fields[0])
		p.model.Columns = append(p.model.Columns, linear.Column{Bounds: linear.Bounds{Lower: zero}, Cost: zero, IsInteger: p.isInIntegerBlock})
	}
	for pair := range slices.Chunk(fields[1:], 2) {
		row, err := p.registerEntry(fields[0], pair[0])
		if err != nil {
			return err
		}
		switch coefficient, err := parseNumber(pair[1]); {
		case err != nil:
			return err
		case pair[0] == p.model.ObjectiveName:
			p.model.Columns[index].Cost = coefficient
		case row.kind != "N" && coefficient.Sign() != 0:
			p.model.Rows[row.index].Terms = append(p.model.Rows[row.index].Terms, linear.Term{Index: index, Coefficient: coefficient})
		}
	}
	return nil
}

// registerEntry returns the row called rowName, for which the current section must not yet have given
// columnName a value.
func (p *parser) registerEntry(columnName, rowName string) (*rowDeclaration, *catalog.Message) {
	key := entryKey{p.section, columnName, rowName}
	switch {
	case p.rows[rowName] == nil:
		return nil, newParseError(catalog.MPSUnknownRow, rowName)
	case p.entries[key]:
		return nil, newParseError(catalog.MPSDuplicateEntry, rowName)
	}
	p.entries[key] = true
	return p.rows[rowName], nil
}

// isUsedSet reports whether name is the current section's first set, and lists it as skipped if not.
func (p *parser) isUsedSet(name string) bool {
	p.setNames[p.section] = cmp.Or(p.setNames[p.section], name)
	if name == p.setNames[p.section] {
		return true
	}
	if skipped := (exchange.SkippedItem{Name: name, Reason: catalog.MPSLaterSet.Fill(p.section)}); !slices.Contains(p.model.Skipped, skipped) {
		p.model.Skipped = append(p.model.Skipped, skipped)
	}
	return false
}

// parseLimits parses a line of RHS or RANGES, in which the set's name is optional.
func (p *parser) parseLimits(fields []string) *catalog.Message {
	if len(fields) < 2 || len(fields) > 5 {
		return newParseError(catalog.MPSLimitFields, p.section)
	}
	nameCount := len(fields) % 2
	if nameCount == 1 && !p.isUsedSet(fields[0]) {
		return nil
	}
	for pair := range slices.Chunk(fields[nameCount:], 2) {
		row, err := p.registerEntry("", pair[0])
		if err != nil {
			return err
		}
		limit, sign, err := parseLimit(pair[1])
		isOpenEnd := p.section == limitsSection && (row.kind == "L" && sign > 0 || row.kind == "G" && sign < 0) || p.section == rangesSection && row.kind != "E"
		switch {
		case err != nil:
			return err
		case limit == nil && !isOpenEnd:
			return newParseError(catalog.MPSInfinite, pair[0])
		case p.section == rangesSection:
			row.rangeValue = limit
		case pair[0] == p.model.ObjectiveName:
			p.model.Offset = new(big.Rat).Neg(limit)
		default:
			row.rhs = limit
		}
	}
	return nil
}

// parseBound parses a line of BOUNDS: a kind, an optional set, a column, and a value if the kind has one.
func (p *parser) parseBound(fields []string) *catalog.Message {
	kind, fields := strings.ToUpper(fields[0]), fields[1:]
	limitText := "0"
	switch {
	case slices.Contains([]string{"UP", "LO", "FX", "LI", "UI"}, kind) && len(fields) >= 2, len(fields) == 3:
		limitText, fields = fields[len(fields)-1], fields[:len(fields)-1]
	case !slices.Contains([]string{"FR", "MI", "PL", "BV"}, kind):
		fields = nil
	}
	if len(fields) != 1 && len(fields) != 2 {
		return newParseError(catalog.MPSBoundFields)
	}
	if len(fields) == 2 && !p.isUsedSet(fields[0]) {
		return nil
	}
	name := fields[len(fields)-1]
	index, isDeclared := p.columnIndexes[name]
	if !isDeclared {
		return newParseError(catalog.MPSUnknownColumn, name)
	}
	limit, sign, err := parseLimit(limitText)
	if err != nil {
		return err
	}
	if limit == nil && (kind == "FX" || strings.Contains(kind, "U") != (sign > 0)) {
		return newParseError(catalog.MPSInfinite, name)
	}
	return p.applyBound(kind, index, limit)
}

func (p *parser) applyBound(kind string, index int, limit *big.Rat) *catalog.Message {
	column := &p.model.Columns[index]
	switch kind {
	case "UP", "UI":
		column.Upper = limit
		if limit != nil && limit.Sign() < 0 && !p.hasLowerBound[index] { // the default of 0 would be impossible
			column.Lower = nil
		}
	case "LO", "LI":
		column.Lower = limit
	case "FX":
		column.Bounds = linear.Bounds{Lower: limit, Upper: limit}
	case "FR":
		column.Bounds = linear.Bounds{}
	case "MI":
		column.Lower = nil
	case "PL":
		column.Upper = nil
	case "BV":
		column.Bounds = linear.Bounds{Lower: zero, Upper: one}
	default:
		return newParseError(catalog.MPSUnsupported, kind)
	}
	column.IsInteger = column.IsInteger || kind == "BV" || kind == "LI" || kind == "UI"
	p.hasBound[index] = true
	p.hasLowerBound[index] = p.hasLowerBound[index] || !slices.Contains([]string{"UP", "UI", "PL"}, kind)
	return nil
}

// finish completes the bounds of the model. By convention, an integer column with no bound is binary.
func (p *parser) finish() *Model {
	for index := range p.model.Columns {
		if column := &p.model.Columns[index]; column.IsInteger && !p.hasBound[index] {
			column.Upper = one
		}
	}
	for _, row := range p.rows {
		if row.kind != "N" {
			p.model.Rows[row.index].Bounds = row.computeBounds()
		}
	}
	return &p.model
}

func (r *rowDeclaration) computeBounds() linear.Bounds {
	bounds := linear.Bounds{Lower: r.rhs, Upper: r.rhs}
	hasRange := r.rangeValue != nil && r.rhs != nil
	switch {
	case hasRange && (r.kind == "G" || r.kind == "E" && r.rangeValue.Sign() > 0):
		bounds.Upper = new(big.Rat).Add(r.rhs, new(big.Rat).Abs(r.rangeValue))
	case hasRange:
		bounds.Lower = new(big.Rat).Sub(r.rhs, new(big.Rat).Abs(r.rangeValue))
	case r.kind == "G":
		bounds.Upper = nil
	case r.kind == "L":
		bounds.Lower = nil
	}
	return bounds
}
