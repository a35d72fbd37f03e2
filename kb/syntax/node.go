package syntax

import (
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"
)

// MaxDepth is the maximum nesting depth of arrays and tables.
const MaxDepth = 64

// A Kind is the type of a Node.
type Kind uint8

// The kinds of node.
const (
	Null Kind = iota
	String
	Number
	Bool
	Date
	Array
	Table
)

func (k Kind) String() string {
	return [...]string{"null", "a string", "a number", "true or false", "a date", "an array", "a table"}[k]
}

// A Node is a value in a file, with its key if it belongs to a table. Lookup methods treat a
// nil Node as an empty table.
type Node struct {
	Kind  Kind
	Key   string
	Text  string  // a string decoded and normalized, or any other scalar as written
	Items []*Node // of an array or a table, in file order
	// Span locates the value, and KeySpan its key. The Span of a table with a header is that of
	// its key.
	Span, KeySpan Span
	// IsUnquoted is true of a string without quotes in its file, such as a decision table's cell.
	IsUnquoted bool

	indexByKey           map[string]int  // indexes into Items; nil for a small table
	offsetMappings       []offsetMapping // of a string; computed by the first SubstringSpan
	isInline             bool            // an inline table whose closing brace has been parsed
	isDefined            bool            // defined by a header or a value, not implicitly by a longer key
	isDefinedByDottedKey bool

	original *originalText // nil unless normalization changed Text
}

// Get returns the value for key in the table n, or nil.
func (n *Node) Get(key string) *Node {
	if n == nil || n.Kind != Table {
		return nil
	}
	if i := n.findIndex(key); i >= 0 {
		return n.Items[i]
	}
	return nil
}

// findIndex returns the index of key in n.Items, or -1.
func (n *Node) findIndex(key string) int {
	if n.indexByKey == nil {
		return slices.IndexFunc(n.Items, func(item *Node) bool { return item.Key == key })
	}
	if i, ok := n.indexByKey[key]; ok {
		return i
	}
	return -1
}

// Put adds item to the table n, replacing any item with the same Key.
func (n *Node) Put(item *Node) {
	if i := n.findIndex(item.Key); i >= 0 {
		n.Items[i] = item
		return
	}
	n.Items = append(n.Items, item)
	if n.indexByKey != nil {
		n.indexByKey[item.Key] = len(n.Items) - 1
	} else if len(n.Items) > 16 {
		n.indexByKey = map[string]int{}
		for i, existing := range n.Items {
			n.indexByKey[existing.Key] = i
		}
	}
}

// SubstringSpan returns the span in the file of n.Text[from:to]. It returns n.Span if n is not
// a string from a file.
func (n *Node) SubstringSpan(from, to int) Span {
	if n.Span.File == nil || n.Kind != String {
		return n.Span
	}
	return Span{n.Span.File, n.toFileOffset(from), n.toFileOffset(to)}
}

// An offsetMapping pairs an offset in a string's decoded text with the corresponding offset in
// its source form.
type offsetMapping struct{ decoded, raw int }

// toFileOffset converts decoded, an offset in n.Text, to an offset in the file.
func (n *Node) toFileOffset(decoded int) int {
	var last offsetMapping
	if n.original != nil {
		decoded = n.original.mapOffset(decoded)
	}
	if !n.IsUnquoted {
		if n.offsetMappings == nil {
			n.offsetMappings = listEscapeMappings(n.Span.File.Text[n.Span.From:n.Span.To])
		}
		last = findOffsetMapping(n.offsetMappings, decoded)
	}
	return min(n.Span.From+last.raw+decoded-last.decoded, n.Span.To)
}

// findOffsetMapping returns the last of mappings that is at or before the offset decoded.
func findOffsetMapping(mappings []offsetMapping, decoded int) offsetMapping {
	return mappings[sort.Search(len(mappings), func(i int) bool { return mappings[i].decoded > decoded })-1]
}

// listEscapeMappings returns a mapping for the start of the content of the quoted string raw,
// and one after each escape sequence.
func listEscapeMappings(raw string) []offsetMapping {
	current := offsetMapping{raw: min(1, len(raw))}
	if len(raw) >= 6 && raw[1] == raw[0] {
		current.raw = len(raw) - len(strings.TrimPrefix(strings.TrimPrefix(raw[3:], "\r"), "\n"))
	}
	for mappings := []offsetMapping{current}; ; mappings = append(mappings, current) {
		literalLength := strings.IndexByte(raw[current.raw:], '\\')
		if literalLength < 0 || raw[0] == '\'' {
			return mappings
		}
		r, _, rest, err := strconv.UnquoteChar(raw[current.raw+literalLength:], '"')
		if err != nil { // a line-continuation backslash
			r = -1
			rest = strings.TrimLeft(raw[current.raw+literalLength+1:], " \t\r\n")
		}
		current = offsetMapping{current.decoded + literalLength + max(utf8.RuneLen(r), 0), len(raw) - len(rest)}
	}
}
