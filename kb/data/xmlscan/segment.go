package xmlscan

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"unicode/utf8"
)

// MaxElementBytes limits the XML between two boundaries, such as that of a row or a shared string.
const MaxElementBytes = 8 << 20

const segmentBytes = 128 << 10

// ErrTooLong is the error for XML that exceeds MaxElementBytes.
var ErrTooLong = errors.New("an XML element is too long")

// A SegmentReader splits a stream of XML into segments of about segmentBytes, which can be scanned
// independently.
type SegmentReader struct {
	source     io.Reader
	boundaries []string
	pending    []byte // the last segment, and what has been read after it
	lastLength int    // of the last segment
	isAtEOF    bool
}

// NewSegmentReader returns a reader of source. Each segment but the last ends with an element that
// has one of the names in boundaries, or with any tag if there are none.
func NewSegmentReader(source io.Reader, boundaries ...string) *SegmentReader {
	return &SegmentReader{source: source, boundaries: boundaries}
}

// ReadSegment returns the next segment, or io.EOF after the last. The segment is UTF-8, and is
// valid until the next call.
func (r *SegmentReader) ReadSegment() ([]byte, error) {
	if r.isAtEOF {
		return nil, io.EOF
	}
	r.pending = append(r.pending[:0], r.pending[r.lastLength:]...)
	for r.lastLength = 0; r.lastLength == 0 && !r.isAtEOF; {
		if len(r.pending) > MaxElementBytes {
			return nil, ErrTooLong
		}
		if err := r.fillPending(); err != nil {
			return nil, err
		}
		r.lastLength = r.measureSegment()
	}
	segment := r.pending[:r.lastLength]
	if !utf8.Valid(segment) {
		return nil, errors.New("the XML is not UTF-8")
	}
	return segment, nil
}

// fillPending appends up to segmentBytes of the source to r.pending. It avoids io.ReadFull, which
// reports a short last read with the same error as a truncated archive.
func (r *SegmentReader) fillPending() error {
	end := len(r.pending) + segmentBytes
	r.pending = slices.Grow(r.pending, segmentBytes)
	for len(r.pending) < end && !r.isAtEOF {
		byteCount, err := r.source.Read(r.pending[len(r.pending):end])
		r.isAtEOF = errors.Is(err, io.EOF)
		if err != nil && !r.isAtEOF {
			return err
		}
		r.pending = r.pending[:len(r.pending)+byteCount]
	}
	return nil
}

// measureSegment returns the length of r.pending up to its last boundary, or 0 if it has none.
func (r *SegmentReader) measureSegment() int {
	if r.isAtEOF {
		return len(r.pending)
	}
	if hasMarkup(r.pending, '!') || hasMarkup(r.pending, '?') { // a section may contain what looks like a tag
		return r.findLastBoundary(0, len(r.pending))
	}
	for end := len(r.pending); end > 0; {
		start := max(0, bytes.LastIndexByte(r.pending[:end], '<'))
		if length := r.findLastBoundary(start, end); length > 0 {
			return length
		}
		end = start
	}
	return 0
}

// findLastBoundary returns the offset after the last boundary in r.pending[start:end], or 0.
func (r *SegmentReader) findLastBoundary(start, end int) int {
	offset := 0
	scanner := Scanner{text: string(r.pending[start:end])}
	for scanner.NextTag() {
		if r.boundaries == nil || scanner.IsEnd && slices.Contains(r.boundaries, scanner.Name) {
			offset = start + scanner.offset
		}
	}
	return offset
}

// hasMarkup reports whether text contains "<" followed by c. It searches for c, which is rarer.
func hasMarkup(text []byte, c byte) bool {
	for {
		i := bytes.IndexByte(text, c)
		if i < 0 || i > 0 && text[i-1] == '<' {
			return i > 0
		}
		text = text[i+1:]
	}
}

// ForEachSegment calls scan with a scanner of each remaining segment that contains one of keywords,
// and returns the first error of the source or a scanner.
func (r *SegmentReader) ForEachSegment(keywords []string, scan func(*Scanner)) error {
	for {
		segment, err := r.ReadSegment()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(keywords, func(keyword string) bool { return bytes.Contains(segment, []byte(keyword)) }) {
			continue
		}
		scanner := Scanner{text: string(segment)}
		scan(&scanner)
		if scanner.err != nil {
			return scanner.err
		}
	}
}
