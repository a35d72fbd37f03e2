package value

import (
	"encoding/json/jsontext"
	"slices"
)

// A StructType is the type of a record value, such as {status: 'ok', rate: 5%}. The value is a list
// of fixed shape that holds the fields in order. Unlike a Record, it has no frame.
type StructType struct {
	Names []string // distinct
	Types []Type   // by index in Names
}

// NewStructType returns the type of a record value whose fields have names and types.
func NewStructType(names []string, types []Type) Type {
	return Type{Kind: Struct, Fields: &StructType{names, types}}
}

// FindField returns the index of the field called name, or -1.
func (s *StructType) FindField(name string) int { return slices.Index(s.Names, name) }

// HasSameNames reports whether s and other have the same field names, in any order.
func (s *StructType) HasSameNames(other *StructType) bool {
	return len(s.Names) == len(other.Names) && !slices.ContainsFunc(s.Names, func(name string) bool { return other.FindField(name) < 0 })
}

func (s *StructType) isAssignableTo(other *StructType) bool {
	return s == other || slices.Equal(s.Names, other.Names) && slices.EqualFunc(s.Types, other.Types, Type.IsAssignableTo)
}

// appendFields appends the concrete record value v to out, as in {status: ok, rates: [1; 2]}.
func (s *StructType) appendFields(out []byte, v Value) []byte {
	out = append(out, '{')
	for i, field := range v.Items() {
		if i > 0 {
			out = append(out, ", "...)
		}
		out = append(append(out, s.Names[i]...), ": "...)
		out = s.Types[i].appendNested(out, field)
	}
	return append(out, '}')
}

// appendNested is like Append for a field: it puts brackets around a list, and accepts NA.
func (t Type) appendNested(out []byte, v Value) []byte {
	if !v.IsConcrete() {
		return append(out, NotApplicableName...)
	}
	if t.Kind != List {
		return t.Append(out, v)
	}
	out = append(out, '[')
	for i, item := range v.Items() {
		if i > 0 {
			out = append(out, "; "...)
		}
		out = t.Elem.appendNested(out, item)
	}
	return append(out, ']')
}

// appendJSON appends v to out as JSON, the form in which a user enters a nested value.
func (t Type) appendJSON(out []byte, v Value) []byte {
	switch {
	case !v.IsConcrete():
		return append(out, "null"...)
	case t.Kind == Number || t.Kind == Boolean:
		return t.Append(out, v)
	case !v.IsList():
		return appendJSONString(out, t.Format(v))
	}
	brackets := selectString(t.Kind == Struct, "{}", "[]")
	out = append(out, brackets[0])
	for i, part := range v.Items() {
		if i > 0 {
			out = append(out, ", "...)
		}
		if t.Kind == Struct {
			out = append(appendJSONString(out, t.Fields.Names[i]), ": "...)
		}
		out = t.PartType(i).appendJSON(out, part)
	}
	return append(out, brackets[1])
}

func appendJSONString(out []byte, text string) []byte {
	out, _ = jsontext.AppendQuote(out, text) // invalid UTF-8 is replaced
	return out
}

// GetField returns the field at index of the record value v. It returns NA or an error in the
// cases where v is one.
func GetField(v Value, index int) Value {
	if v.IsList() {
		return v.Items()[index]
	}
	view, ok := v.ListView()
	if !ok {
		return v
	}
	return Select(TestApplicable(v), view.Items[index], NA)
}
