package data

import (
	"bytes"
	"encoding/json/jsontext"
	"strings"
)

// decoderOptions disables the checks for duplicate keys and invalid UTF-8, which this package
// reports itself, with the row's number.
var decoderOptions = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

// A jsonMember is a decoded key and the JSON text of its value.
type jsonMember struct{ key, value string }

// An objectParser splits JSON objects into members, reusing its buffers between calls.
type objectParser struct {
	decoder jsontext.Decoder
	input   bytes.Buffer
	members []jsonMember
}

// parseMembers returns the members of text in order, valid until the next call. ok is false unless
// text is exactly one valid JSON object, with no trailing whitespace.
func (p *objectParser) parseMembers(text string) (members []jsonMember, ok bool) {
	p.input.Reset()
	p.input.WriteString(text)
	p.decoder.Reset(&p.input, decoderOptions...)
	if token, err := p.decoder.ReadToken(); err != nil || token.Kind() != jsontext.KindBeginObject {
		return nil, false
	}
	p.members = p.members[:0]
	for p.decoder.PeekKind() == jsontext.KindString {
		key, err := p.readValue(text)
		if err != nil {
			return nil, false
		}
		value, err := p.readValue(text)
		if err != nil {
			return nil, false
		}
		p.members = append(p.members, jsonMember{unquoteJSON(key), value})
	}
	_, err := p.decoder.ReadToken() // only a closing brace is valid here
	return p.members, err == nil && int(p.decoder.InputOffset()) == len(text)
}

// readValue returns the next key or value as a substring of text, the decoder's input, which
// avoids an allocation.
func (p *objectParser) readValue(text string) (string, error) {
	value, err := p.decoder.ReadValue()
	end := int(p.decoder.InputOffset())
	return text[end-len(value) : end], err
}

func isJSONObject(text string) bool {
	_, ok := new(objectParser).parseMembers(text)
	return ok
}

// unquoteJSON decodes quoted, which must be a valid JSON string. An unpaired surrogate becomes
// U+FFFD.
func unquoteJSON(quoted string) string {
	if !strings.Contains(quoted, `\`) {
		return quoted[1 : len(quoted)-1]
	}
	unquoted, _ := jsontext.AppendUnquote(nil, quoted) // the error only reports a replacement
	return string(unquoted)
}

// decodeJSONCell returns the cell kind and text of value, which must be valid JSON.
func decodeJSONCell(value string) (Kind, string) {
	switch jsontext.Kind(value[0]) {
	case jsontext.KindString:
		return Text, unquoteJSON(value)
	case jsontext.KindTrue, jsontext.KindFalse:
		return Bool, value
	case jsontext.KindNull:
		return kindNull, "?"
	case jsontext.KindBeginObject, jsontext.KindBeginArray:
		return JSON, value
	}
	return Number, value
}
