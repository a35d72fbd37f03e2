// Package catalog holds the translated messages, each written once in English and once in Chinese.
//
// A message's key is a variable, so the compiler checks every use, and the catalog is static data
// that costs nothing at start-up. The package is a leaf, so that an error can take its text from
// here. Package i18n formats values and messages in the user's language.
//
// Diagnostics about a knowledge file are in English only, and are written where they are reported.
package catalog

import "fmt"

// A Message is a text or a fmt format string in English and in Chinese, indexed by value.Lang.
type Message [2]string

// English returns the English text of m.
func (m Message) English() string { return m[0] }

// Fill formats m with args in each language. An argument that is a Message contributes its text in
// the same language.
func (m Message) Fill(args ...any) (filled Message) {
	localizedArgs := make([]any, len(args))
	for lang, format := range m {
		for i, arg := range args {
			localizedArgs[i] = arg
			if nested, ok := arg.(Message); ok {
				localizedArgs[i] = nested[lang]
			}
		}
		filled[lang] = fmt.Sprintf(format, localizedArgs...)
	}
	return filled
}

// An Error is an error whose text is a Message.
type Error struct{ Message Message }

// NewError is like errors.New for a Message: each call returns a distinct error.
func NewError(message Message) error { return &Error{message} }

// Error returns the English text.
func (e *Error) Error() string { return e.Message.English() }
