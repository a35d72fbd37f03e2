package syntax

import (
	"golang.org/x/text/unicode/norm"

	"idss/kb/value"
)

// An originalText is a decoded string as it was before normalization.
type originalText struct {
	text           string
	offsetMappings []offsetMapping // from offsets in the normalized text to offsets in text
}

// setString makes n a string whose Text is the normalized form of text.
func (n *Node) setString(text string) {
	n.Kind = String
	n.Text = value.Normalize(text)
	if n.Text != text {
		n.original = &originalText{text: text, offsetMappings: listNormalizationMappings(text)}
	}
}

// GetOriginalText returns Text as it was before normalization. Use it for a file path or
// an SQL query, which other programs compare byte for byte.
func (n *Node) GetOriginalText() string {
	if n.original == nil {
		return n.Text
	}
	return n.original.text
}

// listNormalizationMappings returns the zero mapping, and one after each segment of text whose
// length normalization changes.
func listNormalizationMappings(text string) []offsetMapping {
	var position offsetMapping
	mappings := []offsetMapping{position}
	for position.raw < len(text) {
		length := norm.NFC.NextBoundaryInString(text[position.raw:], true)
		normalizedLength := len(value.Normalize(text[position.raw : position.raw+length]))
		position = offsetMapping{decoded: position.decoded + normalizedLength, raw: position.raw + length}
		if normalizedLength != length {
			mappings = append(mappings, position)
		}
	}
	return mappings
}

// mapOffset converts an offset in the normalized text to an offset in the original.
func (o *originalText) mapOffset(offset int) int {
	last := findOffsetMapping(o.offsetMappings, offset)
	return last.raw + offset - last.decoded
}
