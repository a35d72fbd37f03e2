package diff

import (
	"cmp"
	"errors"

	"idss/consult/batch"
	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/columns"
	"idss/kb/data"
	"idss/kb/value"
)

// A summand is the number that is totaled over each transition: a fact, or else a column of the file.
type summand struct {
	facts [2]*kb.Fact // nil in a version that lacks it
	// factColumns holds the column that answers each fact, if any. It serves a row that is invalid.
	factColumns [2]*columns.Column
	column      *numberColumn // nil for a fact
}

// findFactSummand returns the summand for the fact called name, or nil if neither of bases has one.
func findFactSummand(printer i18n.Printer, bases [2]*kb.Base, name string) (*summand, error) {
	fact := cmp.Or(bases[Old].Root.MatchFact(name), bases[New].Root.MatchFact(name))
	if fact == nil {
		return nil, nil
	}
	s := &summand{}
	for version, base := range bases {
		s.facts[version] = base.Root.LookupFact(fact.Name)
		if s.facts[version] != nil && s.facts[version].Type.Kind != value.Number {
			return nil, errors.New(printer.Sprintf(catalog.DiffSumNotNumber, printer.Quote(name)))
		}
	}
	return s, nil
}

// findFileSummand returns the summand called name for table, which pair reads.
func findFileSummand(printer i18n.Printer, bases [2]*kb.Base, name string, pair batch.Pair, table *data.Table) (*summand, error) {
	s, err := findFactSummand(printer, bases, name)
	if err != nil {
		return nil, err
	}
	if s == nil {
		column, err := findNumberColumn(printer, table, name)
		return &summand{column: column}, err
	}
	for version, b := range pair {
		for _, column := range b.ListColumns() {
			if column.Fact == s.facts[version] && column.Parents == nil {
				s.factColumns[version] = &column
			}
		}
	}
	return s, nil
}

// readValues returns the summand of a row in each version, or zero where it has no value. row is nil
// for a saved case.
func (s *summand) readValues(row *data.Row, scored [2]scoredRow) (numbers [2]value.Value) {
	if s.column != nil {
		numbers[Old] = s.column.parseCell(row)
		return numbers
	}
	for version, fact := range s.facts {
		var number value.Value
		if fact != nil && scored[version].IsValid() {
			ref := scored[version].GetSession().Eval.Root.Ref(fact)
			number = ref.Value()
			if number.IsSymbolic() {
				number = ref.DecidedValue()
			}
		} else if s.factColumns[version] != nil {
			number, _ = s.factColumns[version].ParseCell(row) // an invalid cell is counted as unsummed
		}
		if number.IsNA() {
			number = value.Int(0)
		}
		if number.IsConcrete() {
			numbers[version] = number
		}
	}
	return numbers
}

// listVersions returns the versions in which s has values. A column counts as the old version's.
func (s *summand) listVersions() []int {
	switch {
	case s.column != nil || s.facts[New] == nil:
		return []int{Old}
	case s.facts[Old] == nil:
		return []int{New}
	}
	return []int{Old, New}
}

// isIncomplete reports whether numbers, from readValues, lacks a value in a version that has the summand.
func (s *summand) isIncomplete(numbers [2]value.Value) bool {
	return numbers[Old].IsZero() && (s.column != nil || s.facts[Old] != nil) || numbers[New].IsZero() && s.facts[New] != nil
}

func (s *summand) getTitle(printer i18n.Printer) string {
	if s.column != nil {
		return value.SanitizeLine(s.column.header)
	}
	return cmp.Or(s.facts[New], s.facts[Old]).GetTitle(printer.Lang)
}

func (s *summand) getFormatSpec(version int) *value.FormatSpec {
	if s.column == nil {
		return &s.facts[version].FormatSpec
	}
	if currency := s.column.currency.Load(); currency != nil {
		return numberSpec.WithUnit(*currency)
	}
	return numberSpec
}
