package kb

import (
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// Text is a localized phrase that may contain interpolated formulas.
type Text struct {
	value.LocalizedText
	Parts [len(value.LocalizedText{})][]TextPart
}

// TextPart is either literal text or an interpolated formula.
type TextPart struct {
	Literal string
	Formula *formula.Node
}

// GetParts returns the parts of the text in lang, falling back to any language that it has.
func (t Text) GetParts(lang value.Lang) []TextPart {
	for _, l := range []value.Lang{lang, value.English, value.Chinese} {
		if t.LocalizedText[l] != "" {
			return t.Parts[l]
		}
	}
	return nil
}

// MissingTranslation is a user-facing text that has no version in Language.
type MissingTranslation struct {
	Span     syntax.Span
	Text     string
	Language value.Lang
}

// ClassAliasPrefix starts the alias by which a fact declares the class whose probability it is.
const ClassAliasPrefix = "probability of "
