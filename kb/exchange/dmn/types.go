package dmn

import (
	"slices"

	"idss/kb/catalog"
	"idss/kb/exchange/feel"
)

// A kind is the category of a FEEL value.
type kind uint8

const (
	// unknownKind is that of an input with no declared type. Its first use replaces it.
	unknownKind kind = iota
	nullKind         // of the literal null, and of the items of an empty list
	numberKind
	booleanKind
	stringKind
	dateKind
	listKind
	contextKind
	// Durations exist only inside formulas, as numbers of days or months.
	daysKind
	monthsKind
	// The remaining kinds have no representation in a base. They are resolved while translating.
	functionKind
	rangeKind
	namespaceKind
	unsupportedKind
)

var kindNames = [...]string{
	"Any", "null", "number", "boolean", "string", "date", "list", "context",
	"days and time duration", "years and months duration", "function", "range", "import", "",
}

// A dataType is the static type of a FEEL value.
type dataType struct {
	kind kind
	// name is that of an item definition, or of an unsupported type.
	name   string
	item   member // of a list
	fields []member
	// isFrame is true for a context that is a record of questions rather than a record value.
	isFrame bool
	// isInferred is true if the type comes from the uses of an input. Such a context gains a field
	// for each name that is read.
	isInferred bool
	// allowedValues constrains a question. It may be nil.
	allowedValues      *feel.Node
	choices            []string // the cache of listChoices
	hasInferredChoices bool     // allowedValues comes from the tables that test the question
	hasOtherValues     bool     // the model compares the question with a string that those tables do not list
	isNullable         bool     // see nullTracker
	fieldCount         int      // of a context literal or a list of those, including nested fields
}

// A member is a field of a context, or the items of a list.
type member struct {
	name string
	*dataType
	mayBeNull bool
}

var (
	nullType    = &dataType{kind: nullKind}
	numberType  = &dataType{kind: numberKind}
	booleanType = &dataType{kind: booleanKind}
	stringType  = &dataType{kind: stringKind}
	dateType    = &dataType{kind: dateKind}
	daysType    = &dataType{kind: daysKind}
	monthsType  = &dataType{kind: monthsKind}
)

// newNonNullListType returns the type of a list whose items have the type item, and are never null.
func newNonNullListType(item *dataType) *dataType { return newListType(item, false) }

// newListType returns the type of a list whose items have the type item, or are null if mayBeNull is true.
func newListType(item *dataType, mayBeNull bool) *dataType {
	list := &dataType{kind: listKind, item: member{dataType: item, mayBeNull: mayBeNull}}
	if item != nil {
		list.fieldCount = item.fieldCount
	}
	return list
}

func (t *dataType) String() string {
	if t.kind == unsupportedKind {
		return t.name
	}
	return kindNames[t.kind]
}

func (t *dataType) isScalar() bool { return t.kind >= numberKind && t.kind <= dateKind }

func (t *dataType) isDuration() bool { return t.kind == daysKind || t.kind == monthsKind }

// isTransient reports whether a value of t exists only while translating, or inside a formula.
func (t *dataType) isTransient() bool { return t.kind >= daysKind }

func (t *dataType) findField(name string) (member, bool) {
	index := slices.IndexFunc(t.fields, func(field member) bool { return field.name == name })
	if index < 0 {
		return member{}, false
	}
	return t.fields[index], true
}

// inferType makes unknown, the type of an input, a type of the kind that a use of it needs.
func (t *translator) inferType(unknown, expected *dataType) {
	if unknown.kind != unknownKind || !expected.isScalar() && expected.kind != listKind && expected.kind != contextKind {
		return
	}
	t.needsAnotherPass = true
	*unknown = dataType{kind: expected.kind, isInferred: true, isFrame: expected.kind == contextKind}
	if expected.kind == listKind {
		unknown.item.dataType = &dataType{}
		t.inferType(unknown.item.dataType, expected.item.dataType)
	}
	for _, field := range expected.fields {
		fieldType := &dataType{}
		t.inferType(fieldType, field.dataType)
		unknown.fields = append(unknown.fields, member{name: field.name, dataType: fieldType})
	}
}

// unifyTypes returns the type to which values of a and b can both be converted, and whether there
// is one.
func (t *translator) unifyTypes(a, b *dataType) (*dataType, bool) {
	t.inferType(a, b)
	t.inferType(b, a)
	switch {
	case a == b || b.kind == nullKind:
		return a, true
	case a.kind == nullKind:
		return b, true
	case a.kind != b.kind || a.kind == unknownKind || a.kind >= functionKind:
		return nil, false
	case a.kind == listKind:
		item, isUnified := t.unifyTypes(a.item.dataType, b.item.dataType)
		return newListType(item, a.item.mayBeNull || b.item.mayBeNull), isUnified
	case a.kind != contextKind:
		return a, true
	}
	unified := &dataType{kind: contextKind, fieldCount: a.fieldCount}
	for _, field := range a.fields {
		other, exists := b.findField(field.name)
		if !exists {
			return nil, false
		}
		fieldType, isUnified := t.unifyTypes(field.dataType, other.dataType)
		if !isUnified {
			return nil, false
		}
		unified.fields = append(unified.fields, member{field.name, fieldType, field.mayBeNull || other.mayBeNull})
	}
	return unified, len(a.fields) == len(b.fields)
}

// withoutFrames returns typ with record values in place of its frames, which compare by identity.
func withoutFrames(typ *dataType) *dataType {
	switch typ.kind {
	case listKind:
		return newListType(withoutFrames(typ.item.dataType), typ.item.mayBeNull)
	case contextKind:
		converted := &dataType{kind: contextKind}
		for _, field := range typ.fields {
			converted.fields = append(converted.fields, member{field.name, withoutFrames(field.dataType), field.mayBeNull})
		}
		return converted
	}
	return typ
}

// hasSameLayout reports whether a value of the type from needs no conversion to the type to.
func hasSameLayout(from, to *dataType) bool {
	switch {
	case from == to || from.kind != to.kind:
		return true
	case from.kind == listKind:
		return hasSameLayout(from.item.dataType, to.item.dataType)
	}
	return !from.isFrame && slices.EqualFunc(from.fields, to.fields, func(a, b member) bool { return a.name == b.name && hasSameLayout(a.dataType, b.dataType) })
}

// requireStorable fails unless a fact can hold a value of typ.
func requireStorable(typ *dataType) {
	switch typ.kind {
	case unknownKind:
		fail(catalog.DMNUnknownType)
	case listKind:
		requireStorable(typ.item.dataType)
	case contextKind:
		for _, field := range typ.fields {
			if !typ.isFrame {
				requireStorable(field.dataType)
			}
		}
	case daysKind, monthsKind, functionKind, rangeKind, namespaceKind, unsupportedKind:
		fail(catalog.DMNUnsupportedType.Fill(typ.String()))
	}
}
