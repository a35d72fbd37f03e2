package mapping

import (
	"context"
	"errors"

	"idss/consult/i18n"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/columns"
	"idss/kb/value"
)

// A notationSpec describes the option that selects the notation of one kind of value.
type notationSpec struct {
	valueKind value.Kind
	prompt    catalog.Message
	// choices holds the values of the two notations.
	choices [2]string
}

var notationSpecs = map[view.MappingOptionKind]notationSpec{
	view.DecimalMarkOption: {value.Number, catalog.MappingAskDecimalMark, [2]string{".", ","}},
	view.DateOrderOption:   {value.Date, catalog.MappingAskDateOrder, [2]string{string(value.DayFirst), string(value.MonthFirst)}},
}

var notationLabels = map[string]catalog.Message{
	"":                       catalog.MappingAutomatic,
	".":                      catalog.MappingPoint,
	",":                      catalog.MappingComma,
	string(value.DayFirst):   catalog.MappingDayFirst,
	string(value.MonthFirst): catalog.MappingMonthFirst,
}

// parseNotation returns the notation that choice, a key of notationLabels, selects.
func parseNotation(choice string) (notation value.Notation) {
	notation.DecimalMark, _ = value.ParseDecimalMark(choice)
	notation.DateOrder, _ = value.ParseDateOrder(choice)
	return notation
}

// listNotationChoices returns the two notations of kind, and then "automatic".
func (m *Mapping) listNotationChoices(ctx context.Context, printer i18n.Printer, kind view.MappingOptionKind) view.MappingChoiceList {
	spec := notationSpecs[kind]
	list := view.MappingChoiceList{Prompt: printer.Sprintf(spec.prompt)}
	for _, choice := range append(spec.choices[:], "") {
		list.Choices = append(list.Choices, m.describeNotation(ctx, printer, kind, choice))
	}
	if cell, index := m.findNotationExample(kind); cell != "" {
		list.Samples = m.listSampleCells(index)
	}
	current := string(m.file.DateOrder)
	if kind == view.DecimalMarkOption {
		current = formatMark(m.file.DecimalMark)
	}
	list.DefaultIndex = findChoice(list.Choices, current)
	if problem, ok := findNotationProblem(m.err); ok && problem.kind == kind && current == "" {
		list.DefaultIndex = 0
	}
	return list
}

// describeNotation returns choice, a value of the option kind, with its reading of an example.
func (m *Mapping) describeNotation(ctx context.Context, printer i18n.Printer, kind view.MappingOptionKind, choice string) view.MappingChoice {
	result := view.MappingChoice{Value: choice, Label: printer.Sprintf(notationLabels[choice])}
	cell, index := m.findNotationExample(kind)
	if cell == "" {
		return result
	}
	valueKind := notationSpecs[kind].valueKind
	notation := parseNotation(choice)
	if choice == "" {
		notation = m.surveyColumn(ctx, index, valueKind)
	}
	reading, err := notation.Normalize(cell, valueKind)
	switch {
	case value.IsUnknownNotation(err) && choice == "" && !m.sample.IsComplete && !value.IsUnknownNotation(getValidationReason(m.err)):
		return result // a row after the sample settles it
	case value.IsUnknownNotation(err):
		reading = printer.Sprintf(catalog.MappingAmbiguous)
	case err != nil:
		reading = printer.Sprintf(catalog.MappingUnreadable)
	case valueKind == value.Number:
		reading = trimFraction(reading)
	}
	result.Detail = formatReading(cell, reading)
	return result
}

// trimFraction returns number without trailing zeros, so that 1.200 is visibly read as 1.2.
func trimFraction(number string) string {
	parsed, err := value.ParseNumber(number)
	if err != nil {
		return number
	}
	return parsed.FormatDecimal(value.MaxDigits)
}

// surveyColumn returns the notation that the sampled cells of the column at index show.
func (m *Mapping) surveyColumn(ctx context.Context, index int, kind value.Kind) value.Notation {
	table := m.sample.Open(ctx, kb.FileOptions{})
	notation := table.TrackNotation(index, kind)
	_, _ = table.Next() // a sample is one chunk, which Next surveys
	return notation.Get()
}

// findNotationExample returns a cell whose reading depends on the option kind, and the index of
// its column. It prefers the cell of the current problem, and then one that is valid in both
// notations. The cell is "" if the used columns have none.
func (m *Mapping) findNotationExample(kind view.MappingOptionKind) (cell string, columnIndex int) {
	if problem, ok := findNotationProblem(m.err); ok && problem.kind == kind {
		columnErr, _ := errors.AsType[*columns.Error](m.err)
		return columnErr.Validation.Text, max(0, m.findColumn(columnErr.Column))
	}
	spec := notationSpecs[kind]
	for index, q := range m.questions {
		if !isUsed(q) || q.Fact.Type.Kind != spec.valueKind {
			continue
		}
		for _, row := range m.sample.Rows {
			first, firstErr := parseNotation(spec.choices[0]).Normalize(row.Cells[index], spec.valueKind)
			second, secondErr := parseNotation(spec.choices[1]).Normalize(row.Cells[index], spec.valueKind)
			switch {
			case !row.IsText(index):
			case firstErr == nil && secondErr == nil && first != second:
				return row.Cells[index], index
			case cell == "" && (firstErr == nil) != (secondErr == nil):
				cell = row.Cells[index]
				columnIndex = index
			}
		}
	}
	return cell, columnIndex
}
