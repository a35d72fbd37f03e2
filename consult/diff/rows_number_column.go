package diff

import (
	"errors"
	"slices"
	"strings"
	"sync/atomic"

	"idss/consult/i18n"
	"idss/kb/catalog"
	"idss/kb/data"
	"idss/kb/value"
)

var numberSpec = &value.FormatSpec{Type: value.Type{Kind: value.Number}}

// A numberColumn reads numbers from a column that need not answer a question. It is safe for concurrent use.
type numberColumn struct {
	header   string
	index    int
	notation *data.ColumnNotation
	// currency is that of some cell, and otherCurrency a different one. Each is nil if there is none.
	currency, otherCurrency atomic.Pointer[string]
}

// findNumberColumn returns the only column of table that is called name, with or without its unit.
func findNumberColumn(printer i18n.Printer, table *data.Table, name string) (*numberColumn, error) {
	isNamed := func(header string) bool {
		bareHeader, _ := data.CutUnit(header)
		return value.FoldName(header) == value.FoldName(name) || value.FoldName(bareHeader) == value.FoldName(name)
	}
	index := slices.IndexFunc(table.Header, isNamed)
	if index < 0 {
		return nil, errors.New(printer.Sprintf(catalog.DiffSumUnknownColumn, printer.Quote(name), value.SanitizeLine(table.Name)))
	}
	if slices.ContainsFunc(table.Header[index+1:], isNamed) {
		return nil, errors.New(printer.Sprintf(catalog.DiffSumDuplicateColumn, printer.Quote(name), value.SanitizeLine(table.Name)))
	}
	return &numberColumn{header: table.Header[index], index: index, notation: table.TrackNotation(index, value.Number)}, nil
}

// parseCell returns the number in the column's cell of row, or zero if it has none.
func (c *numberColumn) parseCell(row *data.Row) value.Value {
	text, err := c.notation.Normalize(row)
	if err != nil || row.IsErrorCell(c.index) || strings.TrimSpace(text) == "" {
		return value.Value{}
	}
	number, err := value.ParseNumber(text)
	if err == nil {
		return number
	}
	currency := value.FindCurrency(text)
	number, err = numberSpec.WithUnit(currency).Parse(text, false)
	if err != nil || !number.IsConcrete() {
		return value.Value{}
	}
	if currency != "" && !c.currency.CompareAndSwap(nil, &currency) && !value.IsSameCurrency(currency, *c.currency.Load()) {
		c.otherCurrency.Store(&currency)
	}
	return number
}

// checkCurrencies returns an error if the cells that have been parsed are in several currencies.
func (c *numberColumn) checkCurrencies(printer i18n.Printer) error {
	if c.otherCurrency.Load() == nil {
		return nil
	}
	currencies := []string{*c.currency.Load(), *c.otherCurrency.Load()}
	slices.Sort(currencies)
	return errors.New(printer.Sprintf(catalog.DiffSumCurrencies, printer.Quote(c.header), printer.JoinAnd(currencies)))
}
