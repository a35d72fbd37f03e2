package model

import (
	"errors"
	"fmt"
)

// Sentinel errors.
var (
	ErrNoInputs = errors.New("there are no input columns to learn from")
	ErrNoTarget = errors.New("this method needs a target column")
	ErrCorrupt  = errors.New("the stored model is corrupt, or is not a model")
)

// A SingleClassError reports that the target has the same value in every row.
type SingleClassError struct{ Column, Value string }

func (e *SingleClassError) Error() string {
	return fmt.Sprintf("every row has %q = %q, but the target needs at least two different values", e.Column, e.Value)
}

// A TooFewRowsError reports that only Rows rows have a target value, where MinRows are required.
type TooFewRowsError struct{ Rows, MinRows int }

func (e *TooFewRowsError) Error() string {
	return fmt.Sprintf("too few rows to learn from: %d usable, and at least %d are needed", e.Rows, e.MinRows)
}

// A TooManyLevelsError reports a column with more than MaxLevels categories.
type TooManyLevelsError struct {
	Column string
	Levels int
}

func (e *TooManyLevelsError) Error() string {
	return fmt.Sprintf("column %q has %d different values, and the limit is %d", e.Column, e.Levels, MaxLevels)
}

// A CellError reports a cell that is absent from a short column, exceeds MaxNumber or is not a
// level index.
type CellError struct {
	Column string
	Row    int // zero-based
}

func (e *CellError) Error() string {
	return fmt.Sprintf("the value of %q in row %d is out of range: a number can be at most %g in size", e.Column, e.Row+1, MaxNumber)
}

// A NumericTargetError reports a numeric target for a method that supports only classification.
type NumericTargetError struct {
	Method Method
	Column string
}

func (e *NumericTargetError) Error() string {
	return fmt.Sprintf("%s learns categories, but %q holds numbers; use linear, tree or backprop", e.Method, e.Column)
}

// A ClassTargetError reports a target with classes for linear regression.
type ClassTargetError struct{ Column string }

func (e *ClassTargetError) Error() string {
	return fmt.Sprintf("linear learns numbers, but %q holds categories; use scorecard, tree or backprop", e.Column)
}

// A ClassCountError reports a target with more than two classes for a scorecard.
type ClassCountError struct {
	Column     string
	ClassCount int
}

func (e *ClassCountError) Error() string {
	return fmt.Sprintf("a scorecard separates two classes, but %q has %d; use tree or backprop", e.Column, e.ClassCount)
}

// A TooLargeError reports that the data exceeds a limit of the method.
type TooLargeError struct {
	Quantity    Quantity
	Size, Limit int
}

// A Quantity names the limit in a TooLargeError.
type Quantity string

// Limited quantities. A categorical column takes one unit per level.
const (
	Units    Quantity = "input units"
	Patterns Quantity = "different patterns"
	Cells    Quantity = "encoded cells"
)

func (e *TooLargeError) Error() string {
	return fmt.Sprintf("the data has %d %s, and this method's limit is %d", e.Size, e.Quantity, e.Limit)
}

// A VersionError reports a model file with an unsupported format version.
type VersionError struct{ Version int }

func (e *VersionError) Error() string {
	return fmt.Sprintf("the model is stored in format %d, and this program reads format %d", e.Version, FormatVersion)
}
