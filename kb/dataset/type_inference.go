package dataset

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"idss/kb/data"
	"idss/kb/method/model"
	"idss/kb/value"
)

// maxClasses is the most distinct integers that a target can have and be treated as classes.
const maxClasses = 20

// InferColumn infers the type of a column from its cells: number, date, Boolean, or else
// choice. A few invalid cells among many numbers are an error, not categories. One code, such
// as 007, makes the whole column a choice.
func (t *Table) InferColumn(columnIndex int, name string) (*Column, error) {
	return t.inferColumn(columnIndex, name, math.MaxInt)
}

// InferInput is like InferColumn, but returns a *TooManyCategoriesError as soon as it finds more than
// model.MaxLevels categories.
func (t *Table) InferInput(columnIndex int, name string) (*Column, error) {
	return t.inferColumn(columnIndex, name, model.MaxLevels)
}

// A TooManyCategoriesError reports a column with more than model.MaxLevels categories.
type TooManyCategoriesError struct {
	Column         string
	IsMostlyUnique bool // at least half of the cells that were read are distinct
}

func (e *TooManyCategoriesError) Error() string {
	return fmt.Sprintf("column %q has more than %d different values, which is the limit", e.Column, model.MaxLevels)
}

func (t *Table) inferColumn(columnIndex int, name string, maxCategories int) (*Column, error) {
	if column, err := t.inferQuantity(columnIndex, name); column != nil || err != nil {
		return column, err
	}
	categories, cellCount := t.collectCategories(columnIndex, maxCategories)
	switch {
	case len(categories) > maxCategories:
		return nil, &TooManyCategoriesError{Column: name, IsMostlyUnique: 2*len(categories) >= cellCount}
	case isYesNo(categories) && !slices.ContainsFunc(categories, value.IsCode):
		return NewColumn(name, &value.FormatSpec{Type: value.Type{Kind: value.Boolean}}, nil), nil
	}
	return newChoiceColumn(name, categories), nil
}

// inferQuantity returns a column of numbers or dates, or nil if the cells are categories.
func (t *Table) inferQuantity(columnIndex int, name string) (*Column, error) {
	for _, kind := range []value.Kind{value.Number, value.Date} {
		format := &value.FormatSpec{Type: value.Type{Kind: kind}}
		scan := t.scanCells(columnIndex, format)
		switch {
		case scan.hasCode:
			return nil, nil
		case scan.validCount > 0 && scan.invalidCount == 0:
			if err := t.checkCurrencies(columnIndex, scan); err != nil {
				return nil, err
			}
			if t.hasOnlyPercentages(columnIndex) {
				format.Unit = value.LocalizedText{"%"}
			} else if kind == value.Number {
				format.Unit = value.LocalizedText{t.inferUnit(columnIndex)}
			}
			if kind == value.Number && len(scan.numbers) == t.rowCount {
				t.inferredNumbers[columnIndex] = scan.numbers
			}
			return NewColumn(name, format, nil), nil
		case scan.validCount >= 9*scan.invalidCount && len(t.DistinctValues(columnIndex, format)) > maxClasses && !t.hasCode(columnIndex):
			return nil, scan.firstErr
		}
	}
	return nil, nil
}

// checkCurrencies returns an error if two cells of a column state different currencies.
func (t *Table) checkCurrencies(columnIndex int, scan cellScan) error {
	if !scan.hasCurrency {
		return nil
	}
	var firstText, firstCurrency string
	for c := range t.iterateCells(columnIndex) {
		currency := value.FindCurrency(c.text)
		switch {
		case currency == "" || currency == firstCurrency:
		case firstCurrency == "":
			firstText, firstCurrency = c.text, currency
		case !value.IsSameCurrency(currency, firstCurrency):
			return t.newCellError(c, columnIndex, fmt.Errorf("is not in the same currency as %.40q; convert the amounts to one", firstText))
		}
	}
	return nil
}

// inferUnit returns the unit that the user's mapping gives a numeric column, or else a unit with a
// multiplier in its header, or "". Without that, an answer such as 500万 would be out of scale.
func (t *Table) inferUnit(columnIndex int) string {
	switch mapped, written := t.mappedUnits[columnIndex], data.FindUnit(t.file.Header[columnIndex]); {
	case mapped == "1":
		return ""
	case mapped != "" || value.GetMultiplierWord(written) == "":
		return mapped
	default:
		unit, _ := value.ParseStatedUnit(written)
		return unit
	}
}

// InferTarget is like InferColumn for the column that method will predict. Boolean words keep
// their spelling as categories, and a few often repeated integers are classes.
func (t *Table) InferTarget(columnIndex int, name string, method model.Method) (*Column, error) {
	c, err := t.InferColumn(columnIndex, name)
	switch {
	case err != nil:
		return nil, err
	case c.Format.Type.Kind == value.Boolean && !strings.EqualFold(t.listCategories(columnIndex)[0], "false"):
		return newChoiceColumn(name, t.listCategories(columnIndex)), nil
	case c.Format.Type.Kind != value.Number || method == model.Linear:
		return c, nil
	}
	values := t.DistinctValues(columnIndex, c.Format)
	allIntegers := !slices.ContainsFunc(values, func(v value.Value) bool { return !v.IsInteger() })
	if allIntegers && (IsLowCardinality(len(values), t.rowCount) || len(values) <= 2 || len(values) <= maxClasses && !method.SupportsRegression()) {
		return NewColumn(name, c.Format, values), nil
	}
	return c, nil
}

// hasCode reports whether a column has a cell, such as 007, that satisfies value.IsCode.
func (t *Table) hasCode(columnIndex int) bool {
	for c := range t.iterateCells(columnIndex) {
		if value.IsCode(c.text) {
			return true
		}
	}
	return false
}

func (t *Table) hasOnlyPercentages(columnIndex int) bool {
	for c := range t.iterateCells(columnIndex) {
		if !strings.HasSuffix(c.text, "%") && !strings.HasSuffix(c.text, "％") && !data.IsMissingMarker(c.text) {
			return false
		}
	}
	return true
}

// yearLastPattern matches a date that ends with its year. It excludes text such as 10-26-26
// and 1.2.10, which is as likely to be a code.
var yearLastPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\d\d?(/\d\d?/\d\d|[-. ]\d\d?[-. ]\d{4}|[-/ ][A-Za-z]{3}[-/ ]\d\d)`)
})

// CheckAmbiguousDates returns an error if a column holds dates, and one of them is ambiguous in a
// way that the other cells do not settle.
func (t *Table) CheckAmbiguousDates(columnIndex int) (firstErr error) {
	parser := t.newCellParser(columnIndex, &value.FormatSpec{Type: value.Type{Kind: value.Date}})
	for c := range t.iterateCells(columnIndex) {
		_, err := parser.parse(c)
		isAmbiguous := value.IsUnknownNotation(err) || errors.Is(err, value.ErrWrongDateOrder) || errors.Is(err, value.ErrAmbiguousDate)
		switch {
		case err == nil || data.IsMissingMarker(c.text):
		case !isAmbiguous || !yearLastPattern().MatchString(c.text):
			return nil
		case firstErr == nil:
			firstErr = t.newCellError(c, columnIndex, err)
		}
	}
	return firstErr
}

// A cellScan is the result of parsing a column in one format.
type cellScan struct {
	validCount, invalidCount int
	firstErr                 error
	hasCode, hasCurrency     bool
	numbers                  []float64 // for each cell that parsed, or NaN for a missing one
}

// scanCells parses the cells of a column in format. A number whose decimal mark is in doubt counts as
// valid, so that encoding reports it. It stops at a code, or once more than a tenth of the rows are
// invalid.
func (t *Table) scanCells(columnIndex int, format *value.FormatSpec) (scan cellScan) {
	parser := t.newCellParser(columnIndex, format)
	for c := range t.iterateCells(columnIndex) {
		if c.text == "" {
			scan.numbers = append(scan.numbers, math.NaN())
			continue
		}
		if value.IsCode(c.text) {
			return cellScan{hasCode: true}
		}
		v, err := parser.parse(c)
		switch {
		case err == nil:
			if scan.validCount == 0 {
				scan.numbers = slices.Grow(scan.numbers, t.rowCount-len(scan.numbers))
			}
			scan.validCount++
			scan.numbers = append(scan.numbers, v.Float64())
			scan.hasCurrency = scan.hasCurrency || value.FindCurrency(c.text) != ""
		case errors.Is(err, value.ErrUnknownDecimalMark) || errors.Is(err, value.ErrWrongDecimalMark):
			scan.validCount++
		case data.IsMissingMarker(c.text):
			scan.numbers = append(scan.numbers, math.NaN())
		default:
			scan.invalidCount++
			if scan.firstErr == nil {
				scan.firstErr = t.newCellError(c, columnIndex, err)
			}
		}
		if 10*scan.invalidCount > t.rowCount {
			break
		}
	}
	return scan
}

// listCategories returns the sorted categories of a column, each in its first spelling.
func (t *Table) listCategories(columnIndex int) []string {
	categories, _ := t.collectCategories(columnIndex, math.MaxInt)
	return categories
}

// collectCategories is like listCategories, but stops once it has more than maxCategories. cellCount is
// the number of nonempty cells that it read.
func (t *Table) collectCategories(columnIndex, maxCategories int) (categories []string, cellCount int) {
	seen, spellings := map[string]bool{}, map[string]string{}
	for c := range t.iterateCells(columnIndex) {
		if c.text != "" {
			cellCount++
		}
		if seen[c.text] {
			continue
		}
		seen[c.text] = true
		category := strings.TrimSpace(value.Normalize(value.SanitizeLine(c.text)))
		if key := value.FoldName(category); key != "" && spellings[key] == "" {
			spellings[key] = strings.Clone(category)
		}
		if len(spellings) > maxCategories {
			break
		}
	}
	return slices.Sorted(maps.Values(spellings)), cellCount
}

func isYesNo(categories []string) bool {
	if len(categories) != 2 {
		return false
	}
	format := value.FormatSpec{Type: value.Type{Kind: value.Boolean}}
	a, errA := format.Parse(categories[0], false)
	b, errB := format.Parse(categories[1], false)
	return errA == nil && errB == nil && a != b
}

// newChoiceColumn returns a choice column with categories, or a numeric one if there are none.
func newChoiceColumn(name string, categories []string) *Column {
	options := make([]value.Option, len(categories))
	for i, category := range categories {
		options[i].Name = category
	}
	if len(categories) == 0 {
		return NewColumn(name, &value.FormatSpec{Type: value.Type{Kind: value.Number}}, nil)
	}
	return NewColumn(name, &value.FormatSpec{Type: value.Type{Kind: value.Choice, Enum: value.NewEnum(options)}}, nil)
}

// IsLowCardinality reports whether distinctCount values in rowCount rows are few enough, and
// repeat often enough, to be classes.
func IsLowCardinality(distinctCount, rowCount int) bool {
	return distinctCount <= maxClasses && 4*distinctCount <= rowCount
}
