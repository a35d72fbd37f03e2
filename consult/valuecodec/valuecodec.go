// Package valuecodec converts values to and from the JSON form in which saved cases store them.
package valuecodec

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"idss/kb"
	"idss/kb/value"
)

// ErrMismatch reports a stored value that does not have the type of its fact.
var ErrMismatch = errors.New("a stored value does not match the type of its fact")

// A Value is the stored form of a value or a marker, such as "don't know". It refers
// to choices and fields by name, so it can be read without the base.
type Value struct {
	Kind   Kind    `json:"is"`
	Text   string  `json:"text,omitempty"`
	Items  []Value `json:"items,omitempty"`
	Fields Record  `json:"fields,omitempty"`
}

// A Record maps fact names to their values.
type Record map[string]Value

// A Kind is the type tag of a Value. The keys of MarkersByKind are tags too.
type Kind string

const (
	KindNumber     Kind = "number"
	KindFloat      Kind = "float"
	KindBool       Kind = "bool"
	KindText       Kind = "text"
	KindDate       Kind = "date"
	KindChoice     Kind = "choice"
	KindList       Kind = "list"
	KindRecord     Kind = "record"
	KindFactors    Kind = "factors" // Fields maps each candidate value to its certainty factor
	KindError      Kind = "fault"   // an evaluation error; only in a job's result
	KindContentRef Kind = "content" // Text is the content hash of a value that is stored separately
)

var (
	MarkersByKind = map[Kind]value.Value{
		"none": {}, "dont_know": value.DontKnow, "empty": value.Blank, "default": value.AcceptedDefault, "not_applicable": value.NA,
	}
	kindsByType = map[value.Kind]Kind{
		value.Number: KindNumber, value.Boolean: KindBool, value.Text: KindText, value.Date: KindDate,
		value.Choice: KindChoice, value.List: KindList, value.Record: KindRecord, value.Struct: KindRecord,
	}
	NumberFormat = &value.FormatSpec{Type: value.Type{Kind: value.Number}}
)

func getItemFormat(spec *value.FormatSpec) *value.FormatSpec {
	return &value.FormatSpec{Type: spec.Type.ItemType()}
}

// Encode returns the stored form of v, whose type is given by spec.
func Encode(spec *value.FormatSpec, v value.Value) Value {
	switch valueType := spec.Type; {
	case v.IsError():
		return Value{Kind: KindError, Text: strconv.Itoa(int(v.EvalError().Code))}
	case !v.IsConcrete():
		return encodeMarker(v)
	case v.IsList() && spec.HasCertaintyFactors():
		encoded := Value{Kind: KindFactors, Fields: Record{}}
		for i, belief := range spec.ListHypotheses() {
			encoded.Fields[spec.HypothesisType.Format(belief)] = Encode(NumberFormat, v.Items()[i])
		}
		return encoded
	case v.IsList() && valueType.Kind == value.Record:
		return Value{Kind: KindRecord, Fields: EncodeRecord(valueType.Frame.(*kb.Frame), v.Items())}
	case v.IsList() && valueType.Kind == value.Struct:
		encoded := Value{Kind: KindRecord, Fields: Record{}}
		for i, name := range valueType.Fields.Names {
			encoded.Fields[name] = Encode(&value.FormatSpec{Type: valueType.PartType(i)}, v.Items()[i])
		}
		return encoded
	case v.IsList():
		encoded, item := Value{Kind: KindList, Items: make([]Value, len(v.Items()))}, getItemFormat(spec)
		for i, x := range v.Items() {
			encoded.Items[i] = Encode(item, x)
		}
		return encoded
	case valueType.Kind > value.Number && valueType.Kind < value.List:
		return Value{Kind: kindsByType[valueType.Kind], Text: valueType.Format(v)}
	case v.IsExact():
		return Value{Kind: KindNumber, Text: v.FormatFraction()}
	}
	return Value{Kind: KindFloat, Text: strconv.FormatFloat(v.Float64(), 'g', -1, 64)}
}

// encodeMarker encodes a v that is not concrete.
func encodeMarker(v value.Value) Value {
	for name, marker := range MarkersByKind {
		if v == marker {
			return Value{Kind: name}
		}
	}
	return Value{Kind: "dont_know"} // a symbolic value
}

// EncodeRecord encodes the non-zero values, which are indexed by slot of frame.
func EncodeRecord(frame *kb.Frame, values []value.Value) Record {
	record := Record{}
	for slot, v := range values {
		if fact := frame.Facts[slot]; !v.IsZero() {
			record[fact.Name] = Encode(&fact.FormatSpec, v)
		}
	}
	return record
}

// Decode is the inverse of Encode for the same spec. It may return false for another
// spec.
func (encoded Value) Decode(spec *value.FormatSpec) (value.Value, bool) {
	frame, _ := spec.Type.Frame.(*kb.Frame)
	switch marker, isMarker := MarkersByKind[encoded.Kind]; {
	case isMarker:
		return marker, true
	case encoded.Kind == KindList:
		item := getItemFormat(spec)
		return buildTuple(len(encoded.Items), func(i int) (value.Value, bool) { return encoded.Items[i].Decode(item) })
	case encoded.Kind == KindFactors && spec.HasCertaintyFactors():
		beliefs := spec.ListHypotheses()
		return buildTuple(len(beliefs), func(i int) (value.Value, bool) {
			return encoded.Fields[spec.HypothesisType.Format(beliefs[i])].Decode(NumberFormat)
		})
	case encoded.Kind == KindRecord && spec.Type.Kind == value.Struct:
		return encoded.Fields.decodeStruct(spec.Type.Fields)
	case encoded.Kind == KindRecord && frame != nil:
		return encoded.Fields.Decode(frame)
	case encoded.Kind == KindChoice && spec.Type.Enum != nil:
		return spec.Type.Enum.Lookup(encoded.Text)
	}
	return encoded.decodeScalar()
}

// decodeScalar parses a stored number, Boolean, date, error or text. It reports false for any other
// kind, or malformed text.
func (encoded Value) decodeScalar() (value.Value, bool) {
	switch encoded.Kind {
	case KindNumber:
		return value.ParseFraction(encoded.Text)
	case KindFloat:
		x, err := strconv.ParseFloat(encoded.Text, 64)
		return value.Float(x), err == nil
	case KindBool:
		yes, err := strconv.ParseBool(encoded.Text)
		return value.Bool(yes), err == nil
	case KindDate:
		day, err := time.Parse(time.DateOnly, encoded.Text)
		return value.DateFromTime(day), err == nil
	case KindError:
		cause, err := strconv.ParseUint(encoded.Text, 10, 7)
		return value.NewError(value.ErrorCode(cause)), err == nil
	}
	return value.String(encoded.Text), encoded.Kind == KindText
}

// decodeStruct returns the record as a record value. It returns false unless the record has exactly
// the names and types of fields.
func (record Record) decodeStruct(fields *value.StructType) (value.Value, bool) {
	v, ok := buildTuple(len(fields.Names), func(i int) (value.Value, bool) {
		encoded := record[fields.Names[i]]
		field, ok := encoded.Decode(&value.FormatSpec{Type: fields.Types[i]})
		return field, ok && (field.IsNA() || encoded.MatchesType(fields.Types[i]))
	})
	return v, ok && len(record) == len(fields.Names)
}

// Decode returns the record as a tuple indexed by slot. It returns false if a field is not in
// frame or cannot be decoded.
func (record Record) Decode(frame *kb.Frame) (value.Value, bool) {
	found := 0
	v, ok := buildTuple(len(frame.Facts), func(slot int) (value.Value, bool) {
		encoded, given := record[frame.Facts[slot].Name]
		if !given {
			return value.Value{}, true
		}
		found++
		return encoded.Decode(&frame.Facts[slot].FormatSpec)
	})
	return v, ok && found >= len(record)
}

// buildTuple returns a tuple of count items, or false as soon as getItem returns false.
func buildTuple(count int, getItem func(i int) (value.Value, bool)) (value.Value, bool) {
	items := make([]value.Value, count)
	for i := range items {
		var ok bool
		items[i], ok = getItem(i)
		if !ok {
			return value.Value{}, false
		}
	}
	return value.NewRawList(items), true
}

// MatchesType reports whether the value, and each item of a list, has the kind of valueType.
func (encoded Value) MatchesType(valueType value.Type) bool {
	return encoded.Kind == KindFloat && valueType.Kind == value.Number ||
		encoded.Kind == kindsByType[valueType.Kind] && !slices.ContainsFunc(encoded.Items, func(item Value) bool { return !item.MatchesType(valueType.ItemType()) })
}

// FormatAsInput formats the value as a user would type it. Records are abbreviated and cannot
// be parsed back.
func (encoded Value) FormatAsInput() string {
	var parts []string
	for _, item := range encoded.Items {
		text := item.FormatAsInput()
		if item.Kind == KindList {
			text = "[" + text + "]"
		}
		parts = append(parts, text)
	}
	for _, name := range slices.Sorted(maps.Keys(encoded.Fields)) {
		if field := encoded.Fields[name]; encoded.Kind != KindFactors || field.Text != "0" || len(parts) == 0 && len(encoded.Fields) == 1 {
			parts = append(parts, name+":"+field.FormatAsInput())
		}
	}
	switch encoded.Kind {
	case KindList, KindFactors:
		return strings.Join(parts, "; ")
	case KindRecord:
		return "{" + strings.Join(parts, ", ") + "}"
	case "dont_know":
		return "?"
	}
	return encoded.Text
}
