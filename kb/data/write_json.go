package data

import (
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	"fmt"
	"slices"
)

// encoderOptions preserves the text of a JSON cell, except that it removes whitespace and escapes
// U+2028 and U+2029, which some readers treat as line breaks.
var encoderOptions = append([]jsontext.Options{jsontext.PreserveRawStrings(true), jsontext.EscapeForJS(true)}, decoderOptions...)

type jsonEncoder struct {
	keys         []string // encoded keys, each with its colon
	decimalComma bool
}

// newJSONEncoder returns an encoder for the columns of in followed by extra. It adds a numeric
// suffix to empty and duplicate names, giving the names in extra priority. A column that the caller
// reads gets an underscore instead, with which it still matches its fact.
func newJSONEncoder(in *Table, extra []string) *jsonEncoder {
	names := slices.Concat(in.Header, extra)
	e := &jsonEncoder{keys: make([]string, len(names)), decimalComma: in.DecimalComma}
	isUsed := map[string]bool{}
	for n := range names {
		i := (n + len(in.Header)) % len(names)
		name := names[i]
		if isUsed[name] && in.options.IsKnown != nil && in.options.IsKnown(name) {
			name += "_"
		}
		for name == "" || isUsed[name] {
			name = fmt.Sprintf("%s_%d", cmp.Or(name, "column"), i+1)
		}
		isUsed[name] = true
		e.keys[i] = string(appendJSONValue(nil, Text, name)) + ":"
	}
	return e
}

// encode appends row and extra to b as one line with a JSON object. A key that row lacks is omitted.
func (e *jsonEncoder) encode(b *Block, row *Row, extra []Cell) {
	b.text = append(b.text, '{')
	out := b.text
	for i := range row.Cells {
		if !row.IsKeyMissing(i) {
			kind, text := row.inferCell(i, e.decimalComma)
			out = append(appendJSONValue(append(out, e.keys[i]...), kind, text), ',')
		}
	}
	for i, cell := range extra {
		out = append(appendJSONValue(append(out, e.keys[len(row.Cells)+i]...), cell.Kind, string(cell.Text)), ',')
	}
	b.text = append(bytes.TrimSuffix(out, []byte(",")), "}\n"...)
}

// appendJSONValue appends a cell to out as JSON. Encoding cannot fail, because JSON cells were
// validated when they were read.
func appendJSONValue(out []byte, kind Kind, text string) []byte {
	switch kind {
	case Empty, kindNull:
		return append(out, "null"...)
	case Number, Bool:
		return append(out, text...)
	}
	if kind == JSON {
		out, _ = jsontext.AppendFormat(out, text, encoderOptions...)
		return out
	}
	quoted, _ := jsontext.AppendQuote(out, text) // the error only reports replaced invalid UTF-8
	out, _ = jsontext.AppendFormat(out, quoted[len(out):], encoderOptions...)
	return out
}
