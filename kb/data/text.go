package data

import (
	"cmp"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A textReader decodes an input to UTF-8, and splits it into runs of complete rows. A line
// ends with LF, CRLF or CR.
type textReader struct {
	in       *input
	decoded  io.Reader
	encoding string // "" for UTF-8
	buf      []byte
	pending  string // decoded but not yet consumed
	line     int    // line number at the start of pending
	afterCR  bool   // the consumed text ended with CR, which an LF may follow
	eof      bool
}

// codePages maps the names of the Windows code pages that htmlindex lacks to names that it has.
var codePages = map[string]string{"cp932": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5", "cp65001": "utf-8"}

// newTextReader returns a reader that decodes in from encoding, or from UTF-8 if that is "". A
// byte-order mark overrides either.
func newTextReader(in *input, encoding string) (*textReader, error) {
	reader := &textReader{in: in, buf: make([]byte, chunkBytes), line: 1}
	enc, err := htmlindex.Get(cmp.Or(codePages[strings.ToLower(encoding)], encoding, "utf-8"))
	if err != nil {
		return nil, &Error{Code: UnknownEncoding, Value: encoding}
	}
	var decoder transform.Transformer = transform.Nop
	if enc != unicode.UTF8 { // the UTF-8 decoder would replace invalid bytes silently
		decoder = enc.NewDecoder()
		reader.encoding = encoding
	}
	reader.decoded = transform.NewReader(in, unicode.BOMOverride(decoder))
	return reader, nil
}

// fillBuffer blocks until more text is available, and appends it to t.pending.
func (t *textReader) fillBuffer() error {
	n, buf := 0, t.buf[:min(len(t.buf), max(1, MaxRowBytes+1-len(t.pending)))] // a row over the limit is never read completely
	for !t.eof && (n == 0 || n < len(buf) && t.in.Buffered() > 0) {
		m, err := t.decoded.Read(buf[n:])
		t.eof = errors.Is(err, io.EOF)
		if err != nil && !t.eof {
			return err
		}
		n += m
	}
	var joined strings.Builder // += would copy the new text twice
	joined.Grow(len(t.pending) + n)
	joined.WriteString(t.pending)
	joined.Write(buf[:n])
	t.pending = joined.String()
	return nil
}

// completeLines returns t.pending without an unterminated last line, unless input has ended.
func (t *textReader) completeLines() string {
	if t.eof {
		return t.pending
	}
	return t.pending[:findLastLineStart(t.pending)]
}

// readRows consumes a run of complete rows, and returns it with its first line number.
// measureRows returns the length in bytes of the complete rows at the start of lines.
func (t *textReader) readRows(measureRows func(lines string) int) (string, int, error) {
	for {
		if t.afterCR && t.pending != "" {
			t.pending = strings.TrimPrefix(t.pending, "\n")
			t.afterCR = false
		}
		lines := t.completeLines()
		n := len(lines)
		if !t.eof {
			n = measureRows(lines)
		}
		if n == 0 && len(t.pending) > MaxRowBytes {
			// Treat the first line of a row with an unclosed quote as a row by itself.
			if _, remaining := cutLine(lines); lines != "" {
				n = len(lines) - len(remaining)
			} else {
				return "", 0, newRowTooLongError(t.line)
			}
		}
		if line := t.line; n > 0 {
			return lines[:n], line, t.consume(n)
		}
		if t.eof {
			return "", 0, io.EOF
		}
		if err := t.fillBuffer(); err != nil {
			return "", 0, err
		}
	}
}

// consume removes byteCount bytes from t.pending, and returns an error unless they are valid text.
func (t *textReader) consume(byteCount int) error {
	s := t.pending[:byteCount]
	err := t.checkEncoding(s, t.line)
	t.pending = t.pending[byteCount:]
	t.afterCR = strings.HasSuffix(s, "\r")
	t.line += countLines(s)
	return err
}

// checkEncoding returns an error with the line of the first invalid byte in s, which is decoded
// text that starts at line. A decoder replaces such a byte with U+FFFD.
func (t *textReader) checkEncoding(s string, line int) error {
	if t.encoding == "" && utf8.ValidString(s) {
		return nil
	}
	offset := strings.IndexRune(s, utf8.RuneError) // this also finds invalid UTF-8
	switch {
	case offset < 0:
		return nil
	case t.encoding == "":
		return &Error{Code: NotUTF8, Line: line + countLines(s[:offset])}
	}
	return &Error{Code: WrongEncoding, Line: line + countLines(s[:offset]), Value: t.encoding}
}

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

// cutLine splits s around its first line ending.
func cutLine(s string) (line, remaining string) {
	i := strings.IndexAny(s, "\r\n")
	if i < 0 {
		return s, ""
	}
	return s[:i], skipLineEnd(s[i:])
}

// skipLineEnd removes the line ending that s starts with. s may be empty.
func skipLineEnd(s string) string {
	if strings.HasPrefix(s, "\r\n") {
		return s[2:]
	}
	return s[min(1, len(s)):]
}

// findLastLineStart returns the offset after the last line ending in s, or 0.
func findLastLineStart(s string) int {
	i := len(s)
	for i > 0 && !isLineEnd(s[i-1]) {
		i--
	}
	return i
}

// countLines counts the line endings in s.
func countLines(s string) int {
	n := strings.Count(s, "\n")
	for {
		i := strings.IndexByte(s, '\r')
		if i < 0 {
			return n
		}
		s = s[i+1:]
		if !strings.HasPrefix(s, "\n") {
			n++
		}
	}
}
