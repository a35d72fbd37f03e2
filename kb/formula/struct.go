package formula

import (
	"slices"

	"idss/kb/value"
)

// parseStruct parses the remainder of a record value whose "{" is at the byte offset from. Each
// argument of the result is a fieldEntry.
func (p *parser) parseStruct(from int) *Node {
	var entries []*Node
	for !p.accept("}") && p.err == nil {
		if len(entries) > 0 && !p.accept(",") {
			return p.reportExpected(`"," or "}"`)
		}
		name := p.peek()
		if name.kind != nameToken {
			return p.reportExpected("the name of a field")
		}
		p.index++
		p.expect(":")
		entries = append(entries, &Node{Kind: fieldEntry, Name: name.text, From: name.from, To: name.to, Args: []*Node{p.parseExpression()}})
	}
	return p.newNode(StructLiteral, from, entries...)
}

// checkStructLiteral checks {name: value, …}.
func (c *Checker) checkStructLiteral(n *Node) *Node {
	var names []string
	var types []value.Type
	var fields []*Node
	for _, entry := range n.Args {
		if slices.Contains(names, entry.Name) {
			return c.Errorf(entry, "the field %q is given twice", entry.Name)
		}
		field := c.Check(entry.Args[0])
		names = append(names, entry.Name)
		types = append(types, field.Type)
		fields = append(fields, field)
	}
	return c.limitTypeSize(n, &Node{Kind: StructLiteral, Args: fields, Type: value.NewStructType(names, types)})
}

// MaxFieldCount limits the fields of a record value, including nested ones. Otherwise a chain of
// facts such as {a: x, b: x} would double the size of a type at each link.
const MaxFieldCount = 10_000

// limitTypeSize returns typed, or reports at n that its type exceeds MaxFieldCount.
func (c *Checker) limitTypeSize(n, typed *Node) *Node {
	if countFields(typed.Type) > MaxFieldCount {
		return c.Errorf(n, "a record can have at most %d fields, including nested ones", MaxFieldCount)
	}
	return typed
}

func countFields(typ value.Type) (count int) {
	if leaf := typ.LeafType(); leaf.Kind == value.Struct {
		for _, field := range leaf.Fields.Types {
			count += 1 + countFields(field)
		}
	}
	return count
}

// NewStructField returns the node that reads the field at index of record, a record value.
func NewStructField(record *Node, index int) *Node {
	fields := record.Type.Fields
	return &Node{Kind: StructField, Args: []*Node{record}, Name: fields.Names[index], Type: fields.Types[index]}
}

// coerceStructLiteral coerces each field of the literal n to that of typ, which has the same names.
func (c *Checker) coerceStructLiteral(n *Node, typ value.Type) *Node {
	coerced := *n
	coerced.Type = typ
	coerced.Args = make([]*Node, len(n.Args))
	for i, name := range typ.Fields.Names {
		coerced.Args[i] = c.Coerce(n.Args[n.Type.Fields.FindField(name)], typ.Fields.Types[i])
	}
	return &coerced
}

// findStructConversion is findConversion for record values. It matches their fields by name.
func findStructConversion(from, to *value.StructType) func(value.Value) value.Value {
	if !from.HasSameNames(to) {
		return nil
	}
	indexes := make([]int, len(to.Names))
	converters := make([]func(value.Value) value.Value, len(to.Names))
	for i, name := range to.Names {
		indexes[i] = from.FindField(name)
		converters[i] = func(v value.Value) value.Value { return v }
		if source := from.Types[indexes[i]]; !source.IsAssignableTo(to.Types[i]) {
			converters[i] = findConversion(source, to.Types[i])
		}
		if converters[i] == nil {
			return nil
		}
	}
	return func(record value.Value) value.Value {
		return MapFields(record, len(indexes), func(i int, fields []value.Value) value.Value { return converters[i](fields[indexes[i]]) })
	}
}

// MapFields returns a record value of fieldCount fields, which getField computes from the fields of
// record. It returns NA or an error in the cases where record is one.
func MapFields(record value.Value, fieldCount int, getField func(index int, fields []value.Value) value.Value) value.Value {
	view, ok := record.ListView()
	if !ok {
		return record
	}
	mapped := make([]value.Value, fieldCount)
	for i := range mapped {
		mapped[i] = getField(i, view.Items)
	}
	return value.Select(value.TestApplicable(record), value.NewList(mapped), value.NA)
}
