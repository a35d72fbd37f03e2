// Package mps reads and writes linear and mixed-integer programs in the MPS format, fixed or free.
//
// Numbers are read exactly, as the decimals that they are written as. A feature that a
// linear.Program cannot express is an error, and is never approximated.
package mps

import (
	"idss/kb/exchange"
	"idss/kb/method/linear"
)

// MaxFileBytes limits the size of a file.
const MaxFileBytes = 64 << 20

// A Model is a program with its names.
type Model struct {
	linear.Program
	Name, ObjectiveName   string
	ColumnNames, RowNames []string
	// Skipped holds the parts of a file that do not affect the program.
	Skipped []exchange.SkippedItem
}

// fixedFields holds the byte range of each field of a data line in fixed format.
var fixedFields = [...]struct{ start, end int }{{1, 3}, {4, 12}, {14, 22}, {24, 36}, {39, 47}, {49, 61}}
