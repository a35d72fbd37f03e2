package mapping

import (
	"context"
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/columns"
	"idss/kb/value"
)

// noUnit is the unit of a column whose numbers are read as they are written.
const noUnit = "1"

// commonMultipliers holds the multipliers that are offered in each language.
var commonMultipliers = map[value.Lang][]string{
	value.English: {"thousand", "million"},
	value.Chinese: {"千", "万", "亿"},
}

func formatUnit(printer i18n.Printer, unit string) string {
	switch unit {
	case "":
		return printer.Sprintf(catalog.MappingAutomatic)
	case noUnit:
		return printer.Sprintf(catalog.MappingAsWritten)
	}
	return formatCell(unit)
}

// listUnitChoices returns the units that the numeric column at index can have: those above the
// header, none, the common multipliers, and then "automatic".
func (m *Mapping) listUnitChoices(ctx context.Context, printer i18n.Printer, index int) view.MappingChoiceList {
	list := m.newColumnChoiceList(printer, catalog.MappingAskUnit, index)
	units := slices.Concat(m.sample.Table.StatedUnits, []string{noUnit}, commonMultipliers[printer.Lang])
	if m.questions[index].Fact.IsPercent() {
		units = slices.Concat(m.sample.Table.StatedUnits, []string{"%", noUnit})
	}
	chosenUnit := m.getChosenUnit(index)
	for _, unit := range append(units, chosenUnit) {
		isListed := slices.ContainsFunc(list.Choices, func(choice view.MappingChoice) bool { return choice.Value == unit })
		if unit == "" || isListed {
			continue
		}
		if reading, isCompatible := m.readInUnit(ctx, printer, index, unit); isCompatible {
			list.Choices = append(list.Choices, view.MappingChoice{Value: unit, Label: formatUnit(printer, unit), Detail: reading})
		}
	}
	list.Choices = append(list.Choices, view.MappingChoice{Label: formatUnit(printer, "")})
	if problem := m.describeProblem(printer); problem == nil || problem.Option != (view.MappingOption{Kind: view.UnitOption, ColumnIndex: index}) {
		list.DefaultIndex = findChoice(list.Choices, chosenUnit)
	}
	return list
}

// readInUnit returns how the first valid cell of the column at index is read in unit, and whether
// the column's fact accepts that unit.
func (m *Mapping) readInUnit(ctx context.Context, printer i18n.Printer, index int, unit string) (reading string, isCompatible bool) {
	table := m.sample.Open(ctx, m.isolateColumn(index, unit))
	layout, err := columns.MatchColumns(table, columns.NewFactFinder(m.fact))
	if err != nil || len(layout.Columns) == 0 {
		return "", false
	}
	column := &layout.Columns[0]
	for row, err := range table.Rows() {
		if err != nil || strings.TrimSpace(row.Cells[index]) == "" {
			continue
		}
		answer, validationErr := column.ParseCell(row)
		if validationErr == nil && answer.IsConcrete() {
			return formatReading(row.Cells[index], printer.FormatValue(&column.Fact.FormatSpec, answer)), true
		}
	}
	return "", true
}

// isolateColumn returns options that read only the column at index, in unit, so that a problem in
// another column has no effect.
func (m *Mapping) isolateColumn(index int, unit string) kb.FileOptions {
	options := m.file.FileOptions
	options.Columns = []kb.ColumnMapping{{Header: m.identifyColumn(index), Fact: appendUnit(m.getFieldPath(index), unit)}}
	for otherIndex, q := range m.questions {
		if otherIndex != index && isUsed(q) {
			options.Columns = append(options.Columns, kb.ColumnMapping{Header: m.identifyColumn(otherIndex)})
		}
	}
	options.Columns = append(options.Columns, m.file.Columns...)
	return options
}
