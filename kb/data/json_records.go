package data

import (
	"encoding/json/jsontext"
	"errors"
	"io"
	"strings"
)

// newRecordReader returns a reader whose records are the elements of a top-level array, a
// sequence of indented objects, or else the lines of in.
func newRecordReader(in *input, encoding string) (recordReader, error) {
	reader, err := newTextReader(in, encoding)
	for err == nil && !reader.eof && strings.TrimLeft(reader.pending, "{"+jsonWhitespace) == "" && len(reader.pending) <= MaxRowBytes {
		err = reader.fillBuffer()
	}
	if err != nil {
		return nil, err
	}
	first, _ := cutLine(strings.TrimLeft(reader.pending, jsonWhitespace))
	s := &jsonStream{text: reader, isArray: strings.HasPrefix(first, "[")}
	if !s.isArray && strings.TrimSpace(first) != "{" {
		return reader.readJSONLines, nil
	}
	s.limiter = io.LimitedReader{R: io.MultiReader(strings.NewReader(reader.pending), reader.decoded), N: MaxRowBytes}
	s.Decoder = jsontext.NewDecoder(&s.limiter, decoderOptions...)
	if s.isArray {
		_, err = s.ReadToken()
	}
	return s.readRecords, err
}

// A jsonStream decodes the elements of an array, or a sequence of top-level values.
type jsonStream struct {
	*jsontext.Decoder
	text            *textReader
	limiter         io.LimitedReader // limits the size of one value
	isArray, closed bool
	count           int
}

// readRecords returns about chunkBytes of array elements, or one top-level value so that a
// pipe is never read ahead.
func (s *jsonStream) readRecords() (batch []jsonRecord, err error) {
	if s.closed {
		return nil, io.EOF
	}
	var element jsontext.Value
	for size := 0; size == 0 || s.isArray && size < chunkBytes; size += len(element) {
		s.limiter.N = MaxRowBytes + chunkBytes
		kind := s.PeekKind()
		if kind == jsontext.KindInvalid || kind == jsontext.KindEndArray {
			return batch, s.readEnd()
		}
		s.count++
		element, err = s.ReadValue()
		switch {
		case len(element) > MaxRowBytes, err != nil && s.limiter.N == 0:
			return nil, newRowTooLongError(s.count)
		case err != nil:
			return nil, s.newSyntaxError(err)
		}
		if err := s.text.checkEncoding(string(element), s.count); err != nil {
			return nil, err
		}
		batch = append(batch, jsonRecord{s.count, string(element)})
	}
	return batch, nil
}

// readEnd consumes an array's closing bracket, and checks that nothing follows.
func (s *jsonStream) readEnd() error {
	s.closed = true
	if s.isArray {
		if _, err := s.ReadToken(); err != nil {
			return s.newSyntaxError(err)
		}
	}
	if _, err := s.ReadToken(); !errors.Is(err, io.EOF) || s.limiter.N == 0 {
		return s.newSyntaxError(errors.New("unexpected text after the end of the JSON"))
	}
	return nil
}

func (s *jsonStream) newSyntaxError(err error) error {
	return &Error{Code: NotJSON, Line: s.count, Err: toUnexpectedEOF(err)}
}

// toUnexpectedEOF converts io.EOF to io.ErrUnexpectedEOF, so that truncated input is not
// mistaken for the end of the table.
func toUnexpectedEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}
