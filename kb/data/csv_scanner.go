package data

import (
	"encoding/binary"
	"math/bits"
	"strings"
)

// A csvScanner splits CSV text into rows. Unlike encoding/csv, it does not allocate per row,
// and a stray quote invalidates only its own line.
type csvScanner struct {
	table     *Table
	remaining string
	line      int
	delimiter byte
	unescaped strings.Builder // storage for cells that needed unescaping
}

// scanRow reads the next nonblank row into row, and reports whether there was one.
func (s *csvScanner) scanRow(row *Row) bool {
	for s.remaining != "" {
		row.Line = s.line
		row.Err = nil
		end, ok := s.scanUnquotedRow(row)
		if !ok {
			end = s.scanQuotedRow(row)
		}
		s.remaining = skipLineEnd(s.remaining[end:])
		s.line++
		if !row.isEmpty() {
			return true
		}
	}
	return false
}

// scanUnquotedRow splits the next line into row, and returns its length in bytes. ok is false
// if the line contains a quote.
func (s *csvScanner) scanUnquotedRow(row *Row) (end int, ok bool) {
	text := s.remaining
	delimiter := s.delimiter
	cells := row.Cells[:0]
	start := 0
	end = len(text)
scan:
	for offset := 0; offset < len(text); offset += 8 {
		for marks := markSpecialBytes(text[offset:], delimiter); marks != 0; marks &= marks - 1 {
			switch i := offset + bits.TrailingZeros64(marks)/8; {
			case text[i] == delimiter:
				cells = append(cells, text[start:i])
				start = i + 1
			case text[i] == '"':
				return 0, false
			case isLineEnd(text[i]):
				end = i
				break scan
			}
		}
	}
	cells = append(cells, text[start:end])
	row.Cells = cells
	row.raw = text[:end]
	return end, true
}

// scanQuotedRow splits a row that contains quotes into row, and returns its length in bytes.
// After a stray quote, row is the first line with its quotes unprocessed, and has an error.
func (s *csvScanner) scanQuotedRow(row *Row) int {
	row.Cells = row.Cells[:0]
	row.raw = ""
	end, ok := walkRow(s.remaining, s.delimiter, len(s.table.originalHeader), func(cell string, escaped bool) {
		if escaped {
			cell = s.unescape(cell)
		}
		row.Cells = append(row.Cells, cell)
	})
	if ok && !spansCompleteRows(s.remaining[:end], s.delimiter, len(s.table.originalHeader)) {
		s.line += countLines(s.remaining[:end])
		return end
	}
	line, _ := cutLine(s.remaining)
	row.Cells = strings.Split(line, string(s.delimiter))
	s.table.setRowError(row, Error{Code: StrayQuote})
	return len(line)
}

// spansCompleteRows reports whether the row text has several lines, each of which has width cells if
// quotes are ignored. Two stray quotes, as in "Big pipe and tube 12", cause that. An escaped quote, or
// a quote that begins a later line, shows that a program quoted the cell.
func spansCompleteRows(text string, delimiter byte, width int) bool {
	if width < 2 || !strings.ContainsAny(text, "\r\n") || strings.Contains(text, `""`) || strings.Contains(text, "\n\"") || strings.Contains(text, "\r\"") {
		return false
	}
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\r' || r == '\n' }) {
		if countLineCells(line, delimiter) != width {
			return false
		}
	}
	return true
}

// countLineCells counts the cells of line, ignoring quotes that do not enclose a cell within it. A
// delimiter before a space is taken as prose, which a cell of several lines often holds.
func countLineCells(line string, delimiter byte) int {
	count := 1
	for i := 0; i < len(line); i++ {
		isCellStart := i == 0 || line[i-1] == delimiter
		isProse := delimiter != '\t' && strings.HasPrefix(line[i+1:], " ")
		if line[i] == '"' && isCellStart {
			closing, _ := findClosingQuote(line, i+1)
			if closing < len(line) {
				i = closing
			}
		} else if line[i] == delimiter && !isProse {
			count++
		}
	}
	return count
}

var unescaper = strings.NewReplacer(`""`, `"`, "\r\n", "\n", "\r", "\n")

// unescape returns cell with doubled quotes collapsed and line endings converted to LF.
func (s *csvScanner) unescape(cell string) string {
	start := s.unescaped.Len()
	_, _ = unescaper.WriteString(&s.unescaped, cell) // a Builder never fails
	return s.unescaped.String()[start:]
}

// walkRow calls visit for each cell of the first row in s. If ok, end is the end of the row.
// Otherwise it is the offset of a stray quote, or len(s) if a quote is unclosed.
//
// Spaces around a quoted cell are ignored. A quote inside an unquoted cell is literal, as in
// 5" pipe. If width is nonzero, quotes that join lines into more than width cells are stray.
func walkRow(s string, delimiter byte, width int, visit func(cell string, escaped bool)) (end int, ok bool) {
	for i, cells, checked := 0, 1, 0; ; i, cells = i+1, cells+1 {
		start := i
		i = skipSpaces(s, i)
		if i < len(s) && s[i] == '"' {
			closing, escaped := findClosingQuote(s, i+1)
			if closing == len(s) {
				return len(s), false
			}
			visit(s[i+1:closing], escaped)
			i = skipSpaces(s, closing+1)
		} else {
			for i < len(s) && s[i] != delimiter && !isLineEnd(s[i]) {
				i++
			}
			visit(s[start:i], false)
		}
		if 0 < width && width < cells {
			if strings.ContainsAny(s[checked:i], "\r\n") {
				return start, false
			}
			checked = i
		}
		if i == len(s) || s[i] != delimiter {
			return i, i == len(s) || isLineEnd(s[i])
		}
	}
}

func skipSpaces(s string, i int) int {
	for i < len(s) && s[i] == ' ' {
		i++
	}
	return i
}

// findClosingQuote returns the offset of the quote that closes the cell whose text starts at
// s[i], or len(s), and whether that text needs unescaping.
func findClosingQuote(s string, i int) (closing int, escaped bool) {
	for ; i < len(s); i++ {
		switch s[i] {
		case '\r':
			escaped = true
		case '"':
			if i+1 == len(s) || s[i+1] != '"' {
				return i, escaped
			}
			i++
			escaped = true
		}
	}
	return len(s), escaped
}

// markSpecialBytes tests the first eight bytes of text as one word, which avoids a branch per
// byte. The result has the high bit set in each byte that equals delimiter or is at most '"'.
func markSpecialBytes(text string, delimiter byte) uint64 {
	const ones, low = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	if len(text) < 8 {
		text += "xxxxxxxx"
	}
	word := binary.LittleEndian.Uint64([]byte(text[:8]))
	other := word ^ ones*uint64(delimiter)
	return ^((other&low+low|other)&(word&low+ones*(0x7f-'"')|word) | low)
}
