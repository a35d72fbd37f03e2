package value

import (
	"slices"
	"strings"
	"time"
	"unique"
)

// A Kind is the category of a Type.
type Kind uint8

// The kinds. Invalid is that of an expression whose error has been reported, and of BottomType.
// It is assignable to and from every type.
const (
	Invalid Kind = iota
	Number
	Boolean
	Text
	Date
	Choice
	List
	Record // a record of a frame
	Struct // a record value
)

// A Type is the static type of a value.
type Type struct {
	Kind Kind
	// HoldsChoices is true of the Text type that results from unifying different choice types.
	// Such a value can be compared for equality, but has no order.
	HoldsChoices bool
	IsBottom     bool        // distinguishes BottomType from the type of an error
	Fields       *StructType // set if Kind is Struct
	Enum         *Enum       // set if Kind is Choice
	Elem         *Type       // set if Kind is List
	Frame        Frame       // set if Kind is Record
}

// BottomType is the type of not_applicable and of an empty list's items. It has no concrete value.
var BottomType = Type{IsBottom: true}

// A Frame is the type of a record. Package kb implements it.
type Frame interface{ FrameName() string }

// ListType returns the type of a list of t.
func ListType(t Type) Type { return Type{Kind: List, Elem: &t} }

// ItemType returns the element type if t is a list, and t itself otherwise.
func (t Type) ItemType() Type {
	if t.Kind == List {
		return *t.Elem
	}
	return t
}

// LeafType returns the type of the innermost items if t is a list, and t itself otherwise.
func (t Type) LeafType() Type {
	for t.Kind == List {
		t = *t.Elem
	}
	return t
}

// PartType returns the type of the field at index of a record value, or of any item of a list.
func (t Type) PartType(index int) Type {
	if t.Kind == Struct {
		return t.Fields.Types[index]
	}
	return t.ItemType()
}

// IsNested reports whether t is a record value, or a list of lists or of record values.
func (t Type) IsNested() bool { return t.ItemType().Kind == List || t.ItemType().Kind == Struct }

// ContainsRecord reports whether a value of type t is or holds a record of a frame.
func (t Type) ContainsRecord() bool {
	leaf := t.LeafType()
	return leaf.Kind == Record || leaf.Kind == Struct && slices.ContainsFunc(leaf.Fields.Types, Type.ContainsRecord)
}

// IsAssignableTo reports whether a value of type t can be used as type u without conversion.
func (t Type) IsAssignableTo(u Type) bool {
	if t.Kind == Invalid || u.Kind == Invalid {
		return true
	}
	if t.Kind == Struct && u.Kind == Struct {
		return t.Fields.isAssignableTo(u.Fields)
	}
	return t.Kind == u.Kind && t.Enum.hasSameChoices(u.Enum) && t.Frame == u.Frame && (t.Kind != List || t.Elem.IsAssignableTo(*u.Elem))
}

// String describes t for diagnostics.
func (t Type) String() string {
	switch t.Kind {
	case List:
		return "a list"
	case Record:
		return "a record of " + t.Frame.FrameName()
	case Struct:
		return "a record {" + strings.Join(t.Fields.Names, ", ") + "}"
	}
	return [...]string{"anything", "a number", "yes or no", "text", "a date", "a choice"}[t.Kind]
}

// Domain returns the set of all values of type t.
func (t Type) Domain() Domain {
	switch t.Kind {
	case Boolean:
		return boolDomain
	case Choice:
		return Domain{Intervals: NewClosedInterval(zero, Int(int64(len(t.Enum.Options)-1))), IntegersOnly: true}
	}
	return Domain{Intervals: AllValues, IntegersOnly: t.Kind == Date || t.Kind == Record}
}

// An Option is one choice of an Enum.
type Option struct {
	Name    string
	Label   LocalizedText
	Aliases []string
	// IsUndecided is true of a choice that gives a reason for reaching no conclusion.
	IsUndecided bool
	Severity    Severity
	// IsFallback is true of the choice that stands for any answer that matches no choice.
	IsFallback bool
}

// A Severity says whether a conclusion is good or bad news.
type Severity uint8

// The severities, from best to worst after NoSeverity.
const (
	NoSeverity Severity = iota
	Success
	Warning
	Danger
)

// SeverityNames holds the name of each Severity, as a base and JSON write it.
var SeverityNames = []string{"", "success", "warning", "danger"}

// ListSpellings returns the name, labels and aliases of o.
func (o Option) ListSpellings() []string {
	return append([]string{o.Name, o.Label[English], o.Label[Chinese]}, o.Aliases...)
}

// An Enum is the ordered list of a fact's choices.
type Enum struct {
	Options []Option
	// identity is equal for enums with the same names in the same order, regardless of labels.
	identity          unique.Handle[string]
	indexByName       map[string]int
	indexByFoldedName map[string]int // -1 for a key that several options share
	fallbackIndex     int            // -1 if no option has IsFallback
}

// NewEnum returns an Enum of options, whose names must be distinct.
func NewEnum(options []Option) *Enum {
	e := &Enum{Options: options, indexByName: map[string]int{}, indexByFoldedName: map[string]int{}}
	e.fallbackIndex = slices.IndexFunc(options, func(o Option) bool { return o.IsFallback })
	for i, o := range options {
		e.indexByName[o.Name] = i
		for _, text := range o.ListSpellings() {
			key := FoldName(text)
			if j, exists := e.indexByFoldedName[key]; exists && j != i {
				e.indexByFoldedName[key] = -1
			} else if key != "" {
				e.indexByFoldedName[key] = i
			}
		}
	}
	e.identity = unique.Make(strings.Join(e.Names(), "\n"))
	return e
}

// hasSameChoices reports whether e and other have the same names in the same order. Either may
// be nil, as it is in a type other than Choice.
func (e *Enum) hasSameChoices(other *Enum) bool {
	return e == other || e != nil && other != nil && e.identity == other.identity
}

// Lookup returns the choice with exactly the given name, and whether there is one.
func (e *Enum) Lookup(name string) (Value, bool) {
	i, ok := e.indexByName[name]
	return Int(int64(i)), ok
}

// LookupNameOrAlias is like Lookup, but also accepts an alias, exactly as it is declared.
func (e *Enum) LookupNameOrAlias(name string) (Value, bool) {
	if v, ok := e.Lookup(name); ok {
		return v, true
	}
	i, ok := e.indexByFoldedName[FoldName(name)]
	return Int(int64(i)), ok && i >= 0 && slices.Contains(e.Options[i].Aliases, name)
}

// Names returns the names of the choices, in order.
func (e *Enum) Names() []string {
	names := make([]string, len(e.Options))
	for i, o := range e.Options {
		names[i] = o.Name
	}
	return names
}

const secondsPerDay = 24 * 60 * 60

// DateFromTime returns the UTC date of t.
func DateFromTime(t time.Time) Value { return floor(Value{n: t.Unix(), d: secondsPerDay}) }

// Time returns midnight UTC of the date v.
func (v Value) Time() time.Time { return time.Unix(int64(v.Ordinal())*secondsPerDay, 0).UTC() }

// ValidDates is the set of dates in the years 1 to 9999.
var ValidDates = NewClosedInterval(Int(-719_162), Int(2_932_896))

// IsUndecided reports whether v is a choice whose Option has IsUndecided set.
func (t Type) IsUndecided(v Value) bool {
	return t.Kind == Choice && v.IsConcrete() && t.Enum.Options[v.Ordinal()].IsUndecided
}

// GetFallback returns the choice of t whose Option has IsFallback set, and whether there is one.
func (t Type) GetFallback() (Value, bool) {
	if t.Kind != Choice || t.Enum.fallbackIndex < 0 {
		return Value{}, false
	}
	return Int(int64(t.Enum.fallbackIndex)), true
}

// IsFallback reports whether v is a choice whose Option has IsFallback set.
func (t Type) IsFallback(v Value) bool {
	return t.Kind == Choice && v.IsConcrete() && v.Ordinal() == t.Enum.fallbackIndex
}

// GetSeverity returns the severity of v if it is a concrete choice, and otherwise NoSeverity.
func (t Type) GetSeverity(v Value) Severity {
	if t.Kind != Choice || !v.IsConcrete() {
		return NoSeverity
	}
	return t.Enum.Options[v.Ordinal()].Severity
}
