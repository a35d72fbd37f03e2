// Package xmlscan tokenizes the XML in a workbook. It is several times faster than encoding/xml,
// and unlike that, it can copy a document byte for byte. It ignores namespaces, requires UTF-8, and
// rejects a document type declaration.
//
// [Scanner] is the tokenizer, and works on text in memory. [SegmentReader] splits a document of any
// size into such texts, which can be scanned in parallel. [Stream] combines the two for a caller
// that edits a document, and yields each piece of it as a [Markup].
package xmlscan

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// A Scanner reads the tags of an XML fragment in memory. It returns substrings of the fragment where
// it can. After the first error, which Err returns, it finds no more tags.
type Scanner struct {
	text   string
	offset int // of the next byte to scan
	err    error

	// The current tag. An empty-element tag, such as <v/>, is both a start and an end.
	Name           string // without its prefix
	IsStart, IsEnd bool
	attributes     []attributeSpan
}

// An attributeSpan is the offsets of an attribute's name and value. Unlike substrings, they can be
// stored without the garbage collector's write barrier.
type attributeSpan struct{ nameStart, nameEnd, valueStart, valueEnd int }

const cdataStart = "<![CDATA["

var errMalformedTag = errors.New("an XML tag is malformed")

// NewScanner returns a scanner that is positioned before the first tag of text.
func NewScanner(text string) Scanner { return Scanner{text: text} }

// Err returns the first error of the scan, or nil.
func (s *Scanner) Err() error { return s.err }

// Fail ends the scan with err, unless it has already failed.
func (s *Scanner) Fail(err error) {
	s.err = cmp.Or(s.err, err)
	s.offset = len(s.text)
}

// NextTag advances to the next tag, and reports whether there is one.
func (s *Scanner) NextTag() bool {
	for {
		s.cutCharacters()
		switch {
		case s.offset == len(s.text):
			return false
		case s.isAtSection():
			s.cutSection()
		default:
			s.scanTag()
			return s.err == nil
		}
	}
}

// NextChild advances to the next child of the element called parent, and returns false at the
// element's end. The current tag must be the start of parent, or the end of one of its children.
func (s *Scanner) NextChild(parent string) bool {
	if s.IsStart && s.IsEnd && s.Name == parent {
		return false
	}
	if !s.NextTag() {
		s.Fail(io.ErrUnexpectedEOF)
		return false
	}
	if !s.IsStart && s.Name != parent {
		s.Fail(fmt.Errorf("<%s> is closed by </%s>", parent, s.Name))
	}
	return s.IsStart
}

// SkipElement advances from a start tag to the end of its element.
func (s *Scanner) SkipElement() {
	for depth := 1; ; {
		if s.IsEnd {
			depth--
		}
		if depth == 0 {
			return
		}
		if !s.NextTag() {
			s.Fail(io.ErrUnexpectedEOF)
			return
		}
		if s.IsStart {
			depth++
		}
	}
}

// ReadText advances from a start tag to the end of its element, which must have no children, and
// returns its decoded text.
func (s *Scanner) ReadText() string {
	if s.IsEnd {
		return ""
	}
	name := s.Name
	text := s.decodeCharacters(s.cutCharacters())
	if s.isAtSection() {
		var joined strings.Builder
		joined.WriteString(text)
		for s.isAtSection() {
			joined.WriteString(normalizeLineEnds(s.cutSection()))
			joined.WriteString(s.decodeCharacters(s.cutCharacters()))
		}
		text = joined.String()
	}
	if s.NextChild(name) {
		s.Fail(fmt.Errorf("<%s> contains <%s>, expected only text", name, s.Name))
	}
	return text
}

// GetAttribute returns the decoded value of the current tag's attribute name, or "".
func (s *Scanner) GetAttribute(name string) string {
	attribute := s.findAttribute(name)
	if attribute == nil {
		return ""
	}
	return s.decodeCharacters(s.text[attribute.valueStart:attribute.valueEnd])
}

// GetIntAttribute returns the value of the current tag's attribute name, or 0 if it is not an integer.
func (s *Scanner) GetIntAttribute(name string) int {
	text := s.GetAttribute(name)
	if text == "" { // Atoi would allocate an error
		return 0
	}
	number, _ := strconv.Atoi(text)
	return number
}

// findAttribute returns the current tag's attribute name, or nil.
func (s *Scanner) findAttribute(name string) *attributeSpan {
	for i := range s.attributes {
		attribute := &s.attributes[i]
		if s.text[attribute.nameStart:attribute.nameEnd] == name {
			return attribute
		}
	}
	return nil
}

// cutCharacters consumes and returns the text before the next "<".
func (s *Scanner) cutCharacters() string {
	start := s.offset
	s.offset = findByte(s.text, start, '<')
	return s.text[start:s.offset]
}

// isAtSection reports whether the "<" at the scanner's position begins a section: a comment, a
// processing instruction or CDATA. Only in a section can "<" be something other than markup.
func (s *Scanner) isAtSection() bool {
	next := s.offset + 1
	return next < len(s.text) && (s.text[next] == '!' || s.text[next] == '?')
}

// cutSection consumes a section, and returns its content if it is CDATA.
func (s *Scanner) cutSection() string {
	for _, delimiters := range [][2]string{{cdataStart, "]]>"}, {"<!--", "-->"}, {"<?", "?>"}} {
		body, hasStart := strings.CutPrefix(s.text[s.offset:], delimiters[0])
		if !hasStart {
			continue
		}
		content, remaining, hasEnd := strings.Cut(body, delimiters[1])
		if !hasEnd {
			break
		}
		s.offset = len(s.text) - len(remaining)
		if delimiters[0] != cdataStart {
			return ""
		}
		return content
	}
	s.Fail(errMalformedTag)
	return ""
}

// scanTag consumes the tag at the scanner's position, and makes it the current tag.
func (s *Scanner) scanTag() {
	s.offset++
	s.IsEnd = s.skipByte('/')
	s.IsStart = !s.IsEnd
	s.Name = s.cutName()
	if s.skipByte(':') {
		s.Name = s.cutName()
	}
	s.attributes = s.attributes[:0]
	s.skipSpace()
	if s.IsStart {
		for s.offset < len(s.text) && !endsName[s.text[s.offset]] {
			s.scanAttribute()
			s.skipSpace()
		}
		s.IsEnd = s.skipByte('/')
	}
	if s.Name == "" || !s.skipByte('>') {
		s.Fail(errMalformedTag)
	}
}

// scanAttribute consumes the attribute at the scanner's position, and adds it to s.attributes.
func (s *Scanner) scanAttribute() {
	attribute := attributeSpan{nameStart: s.offset}
	s.cutName()
	if s.skipByte(':') {
		s.cutName()
	}
	attribute.nameEnd = s.offset
	s.skipSpace()
	hasEquals := s.skipByte('=')
	s.skipSpace()
	if !hasEquals || !s.skipByte('"') && !s.skipByte('\'') {
		s.Fail(errMalformedTag)
		return
	}
	quote := s.text[s.offset-1]
	attribute.valueStart = s.offset
	attribute.valueEnd = findByte(s.text, s.offset, quote)
	s.offset = min(attribute.valueEnd+1, len(s.text))
	s.attributes = append(s.attributes, attribute)
}

// cutName consumes and returns a prefix or a local name.
func (s *Scanner) cutName() string {
	start, end := s.offset, s.offset
	for end < len(s.text) && !endsName[s.text[end]] {
		end++
	}
	s.offset = end
	return s.text[start:end]
}

// skipByte consumes c if it is next, and reports whether it was.
func (s *Scanner) skipByte(c byte) bool {
	isNext := s.offset < len(s.text) && s.text[s.offset] == c
	if isNext {
		s.offset++
	}
	return isNext
}

func (s *Scanner) skipSpace() {
	for s.offset < len(s.text) && s.text[s.offset] <= ' ' {
		s.offset++
	}
}

var endsName = [256]bool{' ': true, '\t': true, '\r': true, '\n': true, '/': true, '<': true, '>': true, '=': true, ':': true}

// findByte returns the index of the first c in text[start:], or len(text). At the distances
// between XML delimiters, this loop is faster than strings.IndexByte.
func findByte(text string, start int, c byte) int {
	for start < len(text) && text[start] != c {
		start++
	}
	return start
}
