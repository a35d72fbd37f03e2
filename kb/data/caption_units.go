package data

import (
	"slices"
	"strings"

	"idss/kb/value"
)

// findStatedUnits returns the units that the captions in rows state, such as 单位：万元.
func findStatedUnits(rows []*Row) (units []string) {
	for _, row := range rows {
		for _, unit := range FindStatedUnits(row) {
			if !slices.Contains(units, unit) {
				units = append(units, unit)
			}
		}
	}
	return units
}

// FindStatedUnits returns the units that the caption in row states.
func FindStatedUnits(row *Row) []string {
	return value.FindStatedUnits(strings.Join(row.Cells, "\n"))
}
