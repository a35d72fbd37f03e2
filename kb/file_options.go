package kb

import (
	"cmp"
	"slices"

	"idss/kb/value"
)

// FileOptions say how to read a data file whose content allows several readings. They come from
// a "from" key, from flags or from the mapping view. The zero value suits most files.
type FileOptions struct {
	// Encoding is that of text without a byte-order mark. It is UTF-8 if empty.
	Encoding string `json:"encoding,omitempty"`
	// Sheet names a worksheet or a database table.
	Sheet string `json:"sheet,omitempty"`
	// Query is one SELECT, for a database.
	Query   string          `json:"query,omitempty"`
	Columns []ColumnMapping `json:"columns,omitempty"`
	// DecimalMark and DateOrder apply to every text cell. If they are zero, each column's own
	// cells determine them.
	DecimalMark value.DecimalMark `json:"decimal,omitempty"`
	DateOrder   value.DateOrder   `json:"date_order,omitempty"`
}

// A ColumnMapping assigns a column to a fact, whatever the column's header.
type ColumnMapping struct {
	// Header is the column's header, or else its spreadsheet letter.
	Header string `json:"header"`
	// Fact is written like a header, so a unit may follow it in brackets. If it is empty, the
	// column is not read.
	Fact string `json:"fact"`
}

// WithDefaults returns o with its unset options taken from defaults. The column mappings of o
// precede those of defaults, and the first mapping of a header applies.
func (o FileOptions) WithDefaults(defaults FileOptions) FileOptions {
	return FileOptions{
		Encoding:    cmp.Or(o.Encoding, defaults.Encoding),
		Sheet:       cmp.Or(o.Sheet, defaults.Sheet),
		Query:       cmp.Or(o.Query, defaults.Query),
		Columns:     slices.Concat(o.Columns, defaults.Columns),
		DecimalMark: cmp.Or(o.DecimalMark, defaults.DecimalMark),
		DateOrder:   cmp.Or(o.DateOrder, defaults.DateOrder),
	}
}
