// Package value defines the values of facts, the operations on them, and their parsing and
// formatting.
//
// A [Value] is three words and is passed by value. Booleans, choices, dates and records are
// represented as integers (0 or 1, an index, a day number, a handle), so they share one
// ordering, one interval type and one rule index. The static [Type] says how to interpret the
// integer.
//
// Besides a concrete value, a Value can be [NA] (not applicable), an [EvalError], or symbolic.
// A symbolic value depends on unknown variables. It holds its [Domain] of possible results and
// its operands, from which a [Walker] finds the variables and where to branch on them. Every
// operation accepts all of these, and is sound: a symbolic result includes the result for
// every completion, that is, every assignment of concrete values to the variables.
package value

import (
	"math"
	"unsafe"
)

// A Value is an immutable tagged union. The zero Value means that no value is set. Values that
// differ under == may still be [Equal], because fractions are not kept reduced.
type Value struct {
	n int64
	d int64 // a positive denominator, or one of the tags below
	p unsafe.Pointer
}

const (
	tagNone     = -iota
	tagFloat    // n holds the float64 bits
	tagBig      // p is a *bigFraction
	tagText     // p and n are the data and length of a string
	tagList     // p and n are the data and length of a []Value
	tagInfinite // n is ±1; used only in an Endpoint
	tagNA
	tagError    // n is a packedError
	tagSymbolic // p is a *symbolicNode
	tagSentinel // n identifies the sentinel
)

// Predefined values.
var (
	False = Int(0)
	True  = Int(1)
	// NA is the value of a fact that does not apply.
	NA = Value{d: tagNA}

	// DontKnow, Blank and AcceptedDefault are sentinels for answers that carry no value. Blank is
	// an empty cell, and AcceptedDefault is an accepted pre-filled answer.
	DontKnow        = Value{n: 1, d: tagSentinel}
	Blank           = Value{n: 2, d: tagSentinel}
	AcceptedDefault = Value{n: 3, d: tagSentinel}
	// AnyAnswer is the sentinel for an answer that will be given, with an unknown value.
	AnyAnswer = Value{n: 4, d: tagSentinel}

	negativeInfinity = Value{n: -1, d: tagInfinite}
	positiveInfinity = Value{n: 1, d: tagInfinite}
)

// Int returns the integer n, which must be greater than math.MinInt64.
func Int(n int64) Value { return Value{n: n, d: 1} }

// Bool returns True or False.
func Bool(b bool) Value {
	return Value{n: int64(boolToInt(b)), d: 1}
}

// boolToInt returns 1 for true and 0 for false. It compiles to no branch.
func boolToInt(b bool) int {
	if b {
		return 1
	}
	return 0
}

// Float returns x as an inexact number, or an error value if x is not finite.
func Float(x float64) Value {
	switch {
	case math.Abs(x) <= math.MaxFloat64:
		return Value{n: int64(math.Float64bits(x + 0)), d: tagFloat}
	case math.IsNaN(x):
		return NewError(Undefined)
	}
	return NewError(Overflow)
}

// String returns a text value.
func String(s string) Value {
	return Value{n: int64(len(s)), d: tagText, p: unsafe.Pointer(unsafe.StringData(s))}
}

// NewRawList returns items as a list without inspecting or copying them. Use it for answers,
// which may contain sentinels and zero Values. Use [NewList] for computed items.
func NewRawList(items []Value) Value {
	return Value{n: int64(len(items)), d: tagList, p: unsafe.Pointer(unsafe.SliceData(items))}
}

// IsZero reports whether v is the zero Value.
func (v Value) IsZero() bool { return v.d == tagNone }

// IsConcrete reports whether v is a number, a text or a non-symbolic list.
func (v Value) IsConcrete() bool { return v.d >= tagList && v.d != tagNone }

// IsExact reports whether v is a number stored as a fraction, not as a float.
func (v Value) IsExact() bool { return v.d > 0 || v.d == tagBig }

// IsTrue reports whether v is definitely true.
func (v Value) IsTrue() bool { return v.d == 1 && v.n == 1 }

// IsFalse reports whether the condition v is definitely false. NA counts as false.
func (v Value) IsFalse() bool { return v.d == 1 && v.n == 0 || v.d == tagNA }

// IsNA reports whether v is NA.
func (v Value) IsNA() bool { return v.d == tagNA }

// IsError reports whether v is definitely an error.
func (v Value) IsError() bool { return v.d == tagError }

// IsSymbolic reports whether v depends on unknown variables and has more than one possible
// result.
func (v Value) IsSymbolic() bool { return v.d == tagSymbolic }

// IsText reports whether v is a concrete text.
func (v Value) IsText() bool { return v.d == tagText }

// IsList reports whether v is a non-symbolic list.
func (v Value) IsList() bool { return v.d == tagList }

// IsInfinite reports whether v is the value of an unbounded Endpoint.
func (v Value) IsInfinite() bool { return v.d == tagInfinite }

// Text returns the string of v, or "" if v is not a text.
func (v Value) Text() string {
	if v.d != tagText {
		return ""
	}
	return unsafe.String((*byte)(v.p), v.n)
}

// Items returns the items of v, or nil if v is not a non-symbolic list. The caller must not
// modify them.
func (v Value) Items() []Value {
	if v.d != tagList {
		return nil
	}
	return unsafe.Slice((*Value)(v.p), v.n)
}

// FastInt64 returns v as an int64 if it is stored with denominator 1, as most integers are.
// Otherwise ok is false.
func (v Value) FastInt64() (n int64, ok bool) { return v.n, v.d == 1 }

// Ordinal returns the index of a choice, the day number of a date or the handle of a record.
func (v Value) Ordinal() int {
	if v.d == 1 {
		return int(v.n)
	}
	n, _ := v.Int64()
	return int(n)
}

func (v Value) bigFraction() *bigFraction { return (*bigFraction)(v.p) }
func (v Value) node() *symbolicNode       { return (*symbolicNode)(v.p) }

func (f *bigFraction) toValue() Value     { return Value{d: tagBig, p: unsafe.Pointer(f)} }
func (node *symbolicNode) toValue() Value { return Value{d: tagSymbolic, p: unsafe.Pointer(node)} }

// WrapPointer stores p in a Value, for internal facts whose result is a Go object. Except to
// == and UnwrapPointer, the Value is an empty list.
func WrapPointer[T any](p *T) Value { return Value{d: tagList, p: unsafe.Pointer(p)} }

// UnwrapPointer returns the pointer that was passed to WrapPointer, which must have been a *T.
func UnwrapPointer[T any](v Value) *T { return (*T)(v.p) }
