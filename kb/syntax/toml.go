package syntax

import (
	"errors"
	"math/big"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"idss/kb/value"
)

// ParseTOML returns the root table of file, with keys and strings normalized. It continues
// after a redefined key or table and after an invalid date. After a syntax error the table is
// nil.
func ParseTOML(file *File) (*Node, ErrorList) {
	t := tomlParser{file: file}
	t.parser.Reset([]byte(file.Text))
	root := &Node{Kind: Table, Span: Span{File: file}, KeySpan: Span{File: file}}
	for current := root; t.parser.NextExpression(); {
		switch expression := t.parser.Expression(); expression.Kind {
		case unstable.KeyValue:
			t.parseKeyValue(current, expression, 0)
		case unstable.Table:
			current = t.parseTableHeader(root, expression)
		case unstable.ArrayTable:
			current = t.parseArrayHeader(root, expression)
		default:
		}
	}
	if parserErr, ok := errors.AsType[*unstable.ParserError](t.parser.Error()); ok {
		from := min(len(file.Text), cap(t.parser.Data())-cap(parserErr.Highlight))
		return nil, append(t.errs, newSyntaxError(Span{file, from, from + len(parserErr.Highlight)}, parserErr.Message))
	}
	return root, t.errs
}

// newSyntaxError returns the error for message at span, with a hint if the cause is unquoted
// text or a character from an input method or a word processor.
func newSyntaxError(span Span, message string) *Error {
	switch r, _ := utf8.DecodeRuneInString(span.File.Text[span.From:]); {
	case strings.ContainsRune("“”‘’", r):
		message = `TOML needs straight quotes: " in place of ` + string(r)
	case r >= '！' && r <= '～' || strings.ContainsRune("【】。\u3000\u00a0", r):
		message = "TOML needs the plain ASCII form of " + strconv.QuoteRune(r)
	case r >= utf8.RuneSelf && unicode.IsLetter(r):
		message = `a key or a value in this script needs quotes, as in [facts."年龄"]`
	case r < utf8.RuneSelf && unicode.IsLetter(r):
		message += "; text needs quotes"
	}
	return span.Errorf("%s", message)
}

type tomlParser struct {
	file   *File
	parser unstable.Parser
	errs   ErrorList
}

func (t *tomlParser) toSpan(n *unstable.Node) Span {
	return Span{t.file, int(n.Raw.Offset), int(n.Raw.Offset + n.Raw.Length)}
}

// resolveDottedKey follows the dotted key of expression from table, creating intermediate
// tables. It returns the parent of the last part, and a new, unattached node for that part.
func (t *tomlParser) resolveDottedKey(table *Node, expression *unstable.Node) (parent, last *Node) {
	for keys, depth := expression.Key(), 0; keys.Next(); depth++ {
		if depth == MaxDepth {
			t.reportTooDeep(last)
			return &Node{Kind: Table}, last
		}
		if last != nil {
			table = t.getOrCreateTable(table, last)
			if expression.Kind == unstable.KeyValue {
				t.defineByDottedKey(table, last)
			}
		}
		span := t.toSpan(keys.Node())
		last = &Node{Kind: Table, Key: value.Normalize(string(keys.Node().Data)), Span: span, KeySpan: span}
	}
	return table, last
}

// getOrCreateTable returns the table of parent with the key of created, or the last element if
// that is an array of tables. If the key is absent, it inserts created. If the key cannot be
// extended, it reports an error and returns created unattached.
func (t *tomlParser) getOrCreateTable(parent, created *Node) *Node {
	switch existing := parent.Get(created.Key); {
	case existing == nil:
		parent.Put(created)
	case existing.isInline:
		t.errs = append(t.errs, created.KeySpan.Errorf("%q is written in braces on line %d, so nothing can be added to it here; put this inside them", existing.Key, existing.KeySpan.Line()))
	case existing.Kind == Table:
		return existing
	case existing.Kind == Array && !existing.isDefined:
		return existing.Items[len(existing.Items)-1]
	default:
		t.reportDuplicate(created, existing)
	}
	return created
}

// defineByDottedKey records that key, a part of a dotted key, defines table. TOML forbids
// that if a header has defined table.
func (t *tomlParser) defineByDottedKey(table, key *Node) {
	if table.isDefined {
		t.reportRedefinition(key, "the table %q has a header on line %d, so a dotted key can't reopen it; move this key under that header", table)
		return
	}
	table.isDefinedByDottedKey = true
}

// reportRedefinition reports that key redefines table. The format takes the table's name
// and the line of its definition.
func (t *tomlParser) reportRedefinition(key *Node, format string, table *Node) {
	t.errs = append(t.errs, key.KeySpan.Errorf(format, table.Key, table.KeySpan.Line()))
}

// reportDuplicate reports that duplicate has the same key as first.
func (t *tomlParser) reportDuplicate(duplicate, first *Node) {
	t.errs = append(t.errs, duplicate.KeySpan.Errorf("%q is given twice; the first is on line %d", duplicate.Key, first.KeySpan.Line()))
}

func (t *tomlParser) reportTooDeep(n *Node) {
	t.errs = append(t.errs, n.Span.Errorf("arrays and tables can nest at most %d deep", MaxDepth))
}

// parseTableHeader handles a [table] header, and returns the table that receives the following
// keys.
func (t *tomlParser) parseTableHeader(root *Node, expression *unstable.Node) *Node {
	parent, created := t.resolveDottedKey(root, expression)
	table := t.getOrCreateTable(parent, created)
	if table.isDefined {
		t.reportDuplicate(created, table)
		return created
	}
	if table.isDefinedByDottedKey {
		t.reportRedefinition(created, "the table %q is defined by a dotted key on line %d, so a header can't define it again; define all its keys together", table)
	}
	table.isDefined = true
	return table
}

// parseArrayHeader handles an [[array]] header, and returns the new element.
func (t *tomlParser) parseArrayHeader(root *Node, expression *unstable.Node) *Node {
	parent, item := t.resolveDottedKey(root, expression)
	item.isDefined = true
	switch array := parent.Get(item.Key); {
	case array == nil:
		parent.Put(&Node{Kind: Array, Key: item.Key, Span: item.Span, KeySpan: item.Span, Items: []*Node{item}})
	case array.Kind == Array && !array.isDefined:
		array.Items = append(array.Items, item)
	default:
		t.reportDuplicate(item, array)
	}
	return item
}

// parseKeyValue adds the key-value pair expression to table, at the given nesting depth.
func (t *tomlParser) parseKeyValue(table *Node, expression *unstable.Node, depth int) {
	parent, n := t.resolveDottedKey(table, expression)
	t.parseValue(n, expression.Value(), depth)
	if existing := parent.Get(n.Key); existing != nil {
		t.reportDuplicate(n, existing)
		return
	}
	parent.Put(n)
}

// parseValue fills in n from the parser's node v, at the given nesting depth.
func (t *tomlParser) parseValue(n *Node, v *unstable.Node, depth int) {
	n.isDefined = true
	if v.Raw.Length > 0 {
		n.Span = t.toSpan(v)
	}
	if depth == MaxDepth && (v.Kind == unstable.Array || v.Kind == unstable.InlineTable) {
		t.reportTooDeep(n)
		return
	}
	n.Text = string(v.Data)
	switch v.Kind {
	case unstable.String:
		n.setString(n.Text)
	case unstable.Bool:
		n.Kind = Bool
	case unstable.Integer, unstable.Float:
		n.Kind = Number
		n.Text = strings.ReplaceAll(n.Text, "_", "")
		if strings.ContainsAny(n.Text, "xob") {
			integer, _ := new(big.Int).SetString(n.Text, 0) // the parser has validated the digits
			n.Text = integer.String()
		}
	case unstable.Array:
		n.Kind = Array
		for items := v.Children(); items.Next(); {
			item := &Node{Span: n.Span, KeySpan: n.KeySpan}
			t.parseValue(item, items.Node(), depth+1)
			n.Items = append(n.Items, item)
		}
	case unstable.InlineTable:
		n.Kind = Table
		for items := v.Children(); items.Next(); {
			t.parseKeyValue(n, items.Node(), depth+1)
		}
		n.isInline = true
	default:
		n.Kind = Date
		if err := validateDateTime(v); err != nil {
			t.errs = append(t.errs, n.Span.Errorf("%s is not a valid date or time: %s", n.Text, strings.TrimPrefix(err.Error(), "toml: ")))
		}
	}
}

// validateDateTime checks the fields of a date or time, which the parser only delimits.
func validateDateTime(literal *unstable.Node) error {
	if literal.Kind == unstable.LocalDate { // the common case, which needs no decoder
		return new(toml.LocalDate).UnmarshalText(literal.Data)
	}
	var document struct{ Value any }
	return toml.Unmarshal(append([]byte("Value = "), literal.Data...), &document)
}
