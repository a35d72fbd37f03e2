package data

import (
	"context"
	"database/sql"
	"encoding/hex"
	"errors"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// queryStrings runs query, which must have one result column, and returns its values.
func queryStrings(ctx context.Context, conn *sql.Conn, query string, args ...any) (names []string, err error) {
	rows, err := conn.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for err == nil && rows.Next() {
		names = append(names, "")
		err = rows.Scan(&names[len(names)-1])
	}
	return names, errors.Join(err, rows.Err())
}

// newRowReader returns a function that reads the next of rows, which have width columns, or
// returns io.EOF.
func newRowReader(rows *sql.Rows, width int) func() (*Row, error) {
	cells := make([]sqlCell, width)
	targets := make([]any, width)
	line := 0
	for i := range cells {
		targets[i] = &cells[i]
	}
	return func() (*Row, error) {
		if !rows.Next() {
			if err := rows.Err(); err != nil {
				return nil, err
			}
			return nil, io.EOF
		}
		err := rows.Scan(targets...)
		line++
		row := &Row{Line: line, Cells: make([]string, width), kinds: make([]Kind, width), isDatabaseRow: true}
		for i, c := range cells {
			row.kinds[i] = c.kind
			row.Cells[i] = c.text
		}
		return row, err
	}
}

// A sqlCell is a SQL value converted to text. NULL is an empty cell, and invalid UTF-8 is
// encoded in hexadecimal.
type sqlCell struct {
	kind Kind
	text string
}

// Scan implements sql.Scanner. NULL is an empty cell, and bytes that are not UTF-8 become
// hexadecimal text.
func (c *sqlCell) Scan(value any) error {
	*c = sqlCell{}
	switch v := value.(type) {
	case int64:
		*c = sqlCell{Number, strconv.FormatInt(v, 10)}
	case float64:
		c.kind, c.text = formatRealCell(v)
	case string:
		*c = sqlCell{Text, v}
	case []byte:
		*c = sqlCell{Text, string(v)}
	}
	if !utf8.ValidString(c.text) {
		c.text = hex.EncodeToString([]byte(c.text))
	}
	return nil
}

// maxExactDecimals is the number of decimal places up to which a REAL is never rounded.
const maxExactDecimals = 4

// formatRealCell formats x exactly if it has few decimal places, as an amount or an identifier
// does. Otherwise it rounds x like a spreadsheet, so that a stored 0.1 + 0.2 is 0.3.
func formatRealCell(x float64) (Kind, string) {
	text := strconv.FormatFloat(x, 'f', -1, 64)
	_, decimals, _ := strings.Cut(text, ".")
	if len(decimals) <= maxExactDecimals && math.Abs(x) < 1e21 {
		return Number, text
	}
	return formatFloatCell(x)
}
