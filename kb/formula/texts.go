package formula

import (
	"unicode/utf8"

	"idss/kb/value"
)

// newLimitedText returns s as a text value, or a TextTooLong error if it exceeds
// value.MaxTextBytes.
func newLimitedText(s string) value.Value {
	if len(s) > value.MaxTextBytes {
		return value.NewError(value.TextTooLong)
	}
	return value.String(s)
}

func evalConcat(a, b, _ value.Value) value.Value {
	return newLimitedText(value.Normalize(a.Text() + b.Text()))
}

// evalLength implements length: it counts the runes of the text a.
func evalLength(a, _, _ value.Value) value.Value {
	return value.Int(int64(utf8.RuneCountInString(a.Text())))
}

// evalChar implements char: it returns the character whose Unicode code point is code.
func evalChar(code, _, _ value.Value) value.Value {
	n, ok := code.Int64()
	if !ok || n < 0 || n > utf8.MaxRune || !utf8.ValidRune(rune(n)) {
		return value.NewError(value.Undefined)
	}
	return value.String(value.Normalize(string(rune(n))))
}

// newTextTransformBuiltin returns the builtin name(text), which f implements.
func newTextTransformBuiltin(name string, f func(string) string) Builtin {
	eval := func(a, _, _ value.Value) value.Value { return value.String(f(a.Text())) }
	return Builtin{Name: name, Usage: name + "(text)", Eval: liftToSymbolic(textType.Domain(), eval), params: []value.Type{textType}, resultType: textType}
}

// newTextSearchBuiltin returns the Boolean builtin name(text, part), which f implements.
func newTextSearchBuiltin(name string, f func(text, part string) bool) Builtin {
	eval := func(a, b, _ value.Value) value.Value { return value.Bool(f(a.Text(), b.Text())) }
	return Builtin{Name: name, Usage: name + "(text, part)", Eval: liftToSymbolic(boolType.Domain(), eval), params: []value.Type{textType, textType}, resultType: boolType}
}

// newSubstringFunc returns the implementation of right(text, n) if fromRight is true, and
// otherwise of left(text, n).
func newSubstringFunc(fromRight bool) evalFunc {
	return func(a, b, _ value.Value) value.Value {
		n, ok := b.Int64()
		if !ok {
			return value.NewError(value.NotInteger)
		}
		runes := []rune(a.Text())
		count := int(min(max(n, 0), int64(len(runes))))
		if fromRight {
			return value.String(string(runes[len(runes)-count:]))
		}
		return value.String(string(runes[:count]))
	}
}
