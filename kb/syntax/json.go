package syntax

import (
	"encoding/json/jsontext"
	"errors"
	"io"
	"strings"
)

// Limits on a JSON document, whose nodes use many times the memory of their text.
const (
	maxItems  = 2_000_000  // in one array or object
	maxValues = 10_000_000 // in the document, including keys
)

// ParseJSON parses file, which must contain exactly one JSON value.
func ParseJSON(file *File) (*Node, *Error) {
	// parseItems reports a duplicate key itself, with the key's span.
	decoder := jsontext.NewDecoder(strings.NewReader(file.Text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	j := &jsonParser{file: file, decoder: decoder}
	n, err := j.parseValue(0)
	if err != nil {
		return nil, err
	}
	if _, span, err := j.readRawToken(); !errors.Is(err, io.EOF) {
		return nil, span.Errorf("unexpected text after the end of the JSON")
	}
	return n, nil
}

type jsonParser struct {
	file       *File
	valueCount int
	decoder    *jsontext.Decoder
}

// readRawToken returns the next token, its span and the decoder's error.
func (j *jsonParser) readRawToken() (jsontext.Token, Span, error) {
	from := len(j.file.Text) - len(strings.TrimLeft(j.file.Text[j.decoder.InputOffset():], " \t\r\n,:"))
	t, err := j.decoder.ReadToken()
	return t, Span{j.file, from, max(from, int(j.decoder.InputOffset()))}, err
}

// readToken is like readRawToken, but converts the decoder's error to an *Error.
func (j *jsonParser) readToken() (jsontext.Token, Span, *Error) {
	t, span, err := j.readRawToken()
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return t, span, span.Errorf("unexpected end of the JSON")
	}
	if syntaxErr, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		err = syntaxErr.Err // span already gives the position
	}
	if err != nil {
		return t, span, span.Errorf("this is not JSON: %v", err)
	}
	return t, span, nil
}

// parseValue parses one value or object key at the given nesting depth.
func (j *jsonParser) parseValue(depth int) (*Node, *Error) {
	t, span, err := j.readToken()
	if err != nil {
		return nil, err
	}
	j.valueCount++
	if j.valueCount > maxValues {
		return nil, span.Errorf("JSON can hold at most 10,000,000 keys and values")
	}
	n := &Node{Span: span, KeySpan: span}
	switch t.Kind() {
	case jsontext.KindString:
		n.setString(t.String())
	case jsontext.KindNumber:
		n.Kind = Number
		n.Text = t.String()
	case jsontext.KindTrue, jsontext.KindFalse:
		n.Kind = Bool
		n.Text = t.String()
	case jsontext.KindBeginObject, jsontext.KindBeginArray:
		n.Kind = Table
		if t.Kind() == jsontext.KindBeginArray {
			n.Kind = Array
		}
		if depth >= MaxDepth {
			return nil, span.Errorf("arrays and objects can nest at most %d deep", MaxDepth)
		}
		return n, j.parseItems(n, depth)
	}
	return n, nil
}

// parseItems parses the members of the array or object n, and its closing delimiter.
func (j *jsonParser) parseItems(n *Node, depth int) *Error {
	for j.hasMoreItems() {
		if len(n.Items) == maxItems {
			return n.Span.Errorf("an array or an object can hold at most 2,000,000 items")
		}
		item, err := j.parseValue(depth + 1)
		if err != nil {
			return err
		}
		if n.Kind == Array {
			n.Items = append(n.Items, item)
			continue
		}
		key := item
		item, err = j.parseValue(depth + 1)
		if err != nil {
			return err
		}
		item.Key = key.Text
		item.KeySpan = key.Span
		if n.Get(item.Key) != nil {
			return key.Span.Errorf("%q is given twice", item.Key)
		}
		n.Put(item)
	}
	_, _, err := j.readToken()
	return err
}

// hasMoreItems reports whether the next token is anything but a closing delimiter.
func (j *jsonParser) hasMoreItems() bool {
	kind := j.decoder.PeekKind()
	return kind != jsontext.KindEndArray && kind != jsontext.KindEndObject
}
