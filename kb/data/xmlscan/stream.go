package xmlscan

import (
	"errors"
	"io"
	"strings"
)

// A Stream splits a document of any size into tags, sections and the text between those. Writing
// each Current in turn reproduces the document.
type Stream struct {
	// Current is "" at the end of the document, and after an error.
	Current Markup

	segments *SegmentReader
	scanner  Scanner // of the current segment; its current tag is Current, if that is a tag
}

// NewStream returns a stream that is positioned at the first markup of document.
func NewStream(document io.Reader) *Stream {
	s := &Stream{segments: NewSegmentReader(document)}
	s.Advance()
	return s
}

// Err returns the error that ended the stream, or nil.
func (s *Stream) Err() error { return s.scanner.err }

// Advance sets s.Current to the next markup.
func (s *Stream) Advance() {
	scanner := &s.scanner
	if scanner.offset == len(scanner.text) && scanner.err == nil {
		s.loadSegment()
	}
	start := scanner.offset
	scanner.clearTag()
	switch {
	case start == len(scanner.text):
	case scanner.text[start] != '<':
		scanner.cutCharacters()
	case scanner.isAtSection():
		scanner.cutSection()
	default:
		scanner.scanTag()
	}
	s.Current = Markup(scanner.text[start:scanner.offset])
	if scanner.err != nil {
		s.Current = ""
		scanner.clearTag()
	}
}

// loadSegment gives s.scanner the next segment, which is empty after the last.
func (s *Stream) loadSegment() {
	segment, err := s.segments.ReadSegment()
	s.scanner = NewScanner(string(segment))
	if err != nil && !errors.Is(err, io.EOF) {
		s.scanner.Fail(err)
	}
}

// clearTag leaves s without a current tag.
func (s *Scanner) clearTag() {
	s.Name = ""
	s.IsStart = false
	s.IsEnd = false
	s.attributes = s.attributes[:0]
}

// GetName returns the name of s.Current without its prefix, or "" if it is not a tag.
func (s *Stream) GetName() string { return s.scanner.Name }

// IsStartTag reports whether s.Current starts an element.
func (s *Stream) IsStartTag() bool { return s.scanner.IsStart }

// IsStartOf reports whether s.Current starts an element called name.
func (s *Stream) IsStartOf(name string) bool { return s.scanner.IsStart && s.scanner.Name == name }

// IsEndTag reports whether s.Current is a tag such as </v>.
func (s *Stream) IsEndTag() bool { return s.scanner.IsEnd && !s.scanner.IsStart }

// IsSelfClosing reports whether s.Current is a tag such as <v/>.
func (s *Stream) IsSelfClosing() bool { return s.scanner.IsEnd && s.scanner.IsStart }

// GetAttribute is [Scanner.GetAttribute] for s.Current.
func (s *Stream) GetAttribute(name string) string { return s.scanner.GetAttribute(name) }

// GetIntAttribute is [Scanner.GetIntAttribute] for s.Current.
func (s *Stream) GetIntAttribute(name string) int { return s.scanner.GetIntAttribute(name) }

// CopyElement writes the element that starts at s.Current to out, and advances past it. If
// s.Current is not a start tag, it copies only that markup. The caller checks out for errors.
func (s *Stream) CopyElement(out io.Writer) {
	for depth := 0; s.Current != ""; {
		if s.scanner.IsStart {
			depth++
		}
		if s.scanner.IsEnd {
			depth--
		}
		_, _ = io.WriteString(out, string(s.Current))
		s.Advance()
		if depth <= 0 {
			return
		}
	}
}

// ReadChildren returns the child elements of the element that starts at s.Current, and leaves s at
// that element's last tag.
func (s *Stream) ReadChildren() (children []Markup) {
	if s.IsSelfClosing() {
		return nil
	}
	s.Advance()
	for s.Current != "" && !s.IsEndTag() {
		if !s.IsStartTag() {
			s.Advance()
			continue
		}
		var child strings.Builder
		s.CopyElement(&child)
		children = append(children, Markup(child.String()))
	}
	return children
}
