package data

import (
	"bytes"
	"cmp"
	"strings"
	"unicode"
)

// A csvDialect holds the options for writing CSV.
type csvDialect struct {
	delimiter    byte
	hasBOM       bool // the output starts with a byte-order mark
	decimalComma bool
	canCopyRaw   bool       // Row.raw can be copied unless a cell needs escaping
	needsQuotes  *[256]bool // the bytes that require a cell to be quoted
}

// forInput returns d with the remaining options derived from the input table in.
func (d csvDialect) forInput(in *Table) *csvDialect {
	d.delimiter = cmp.Or(d.delimiter, ',')
	d.decimalComma = in.DecimalComma
	d.canCopyRaw = d.delimiter == in.delimiter
	d.needsQuotes = &[256]bool{'"': true, '\r': true, '\n': true}
	d.needsQuotes[d.delimiter] = true
	return &d
}

// encode appends row and extra to b as one CSV line.
func (d *csvDialect) encode(b *Block, row *Row, extra []Cell) {
	out := d.appendRow(b.text, row)
	for _, cell := range extra {
		out = append(out, d.delimiter)
		switch start := len(out); {
		case cell.Kind == Empty:
		case cell.Kind == Number && d.decimalComma:
			out = append(out, cell.Text...)
			if i := bytes.IndexByte(cell.Text, '.'); i >= 0 {
				out[start+i] = ','
			}
		case cell.Kind == Number && d.delimiter == ',':
			out = append(out, cell.Text...)
		default:
			out = appendCell(d, out, cell.Text, cell.Kind)
		}
	}
	out = append(out, '\n')
	b.text = out
}

func (d *csvDialect) appendRow(out []byte, row *Row) []byte {
	if d.canCopyRaw && row.raw != "" && !anyNeedsFormulaEscape(row.Cells) {
		return append(out, row.raw...)
	}
	for i, cell := range row.Cells {
		if i > 0 {
			out = append(out, d.delimiter)
		}
		out = appendCell(d, out, cell, row.getKind(i))
	}
	return out
}

// appendCell appends cell to out, quoted if necessary. To prevent formula injection, it
// prefixes an apostrophe to text that a spreadsheet would evaluate.
func appendCell[T string | []byte](d *csvDialect, out []byte, cell T, kind Kind) []byte {
	quoted, needsQuotes := false, d.needsQuotes
	for i := range len(cell) {
		if needsQuotes[cell[i]] {
			quoted = true
		}
	}
	if quoted {
		out = append(out, '"')
	}
	if len(cell) > 0 && mayNeedEscape[cell[0]] && kind != Number && needsFormulaEscape(string(cell)) {
		out = append(out, '\'')
	}
	if !quoted {
		return append(out, cell...)
	}
	for i := range len(cell) {
		out = append(out, cell[i])
		if cell[i] == '"' {
			out = append(out, '"')
		}
	}
	return append(out, '"')
}

var isFormulaPrefix = [256]bool{'=': true, '+': true, '-': true, '@': true, '\t': true, '\r': true}

// mayNeedEscape marks the first bytes of the cells that needsFormulaEscape accepts.
var mayNeedEscape = [256]bool{'=': true, '+': true, '-': true, '@': true, '\t': true, '\r': true, '\'': true}

// needsFormulaEscape reports whether a spreadsheet would evaluate cell as a formula, or
// unescapeFormulas would remove an apostrophe from it.
func needsFormulaEscape(cell string) bool {
	unquoted := strings.TrimLeft(cell, "'")
	return unquoted != "" && isFormulaPrefix[unquoted[0]] && !isNegativeNumber(cell)
}

func anyNeedsFormulaEscape(cells []string) bool {
	for _, cell := range cells {
		if cell != "" && mayNeedEscape[cell[0]] && needsFormulaEscape(cell) {
			return true
		}
	}
	return false
}

// isNegativeNumber reports whether cell is a formatted negative number, such as -5, -1,200.50,
// -4e-7, -5% or -¥500.
func isNegativeNumber(cell string) bool {
	remaining, ok := strings.CutPrefix(cell, "-")
	digits := false
	for i, r := range remaining {
		switch {
		case '0' <= r && r <= '9':
			digits = true
		case r == 'e' || r == 'E':
			return ok && digits && isExponent(strings.TrimSpace(remaining[i+1:]))
		case r != '.' && r != ',' && r != '%' && !unicode.In(r, unicode.Zs, unicode.Sc):
			return false
		}
	}
	return ok && digits
}

// isExponent reports whether s is an integer with an optional sign.
func isExponent(s string) bool {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		s = s[1:]
	}
	return isAllDigits(s)
}

func isAllDigits(s string) bool {
	for i := range len(s) {
		if s[i] < '0' || s[i] > '9' {
			return false
		}
	}
	return s != ""
}
