package load

import (
	"slices"
	"strings"
	"unicode"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// parseFactLabels parses the label, unit and aliases of fact.
func (p *keyParser) parseFactLabels(fact *kb.Fact, keys *syntax.Node) {
	fact.Label = p.parseSingleLinePhrase(keys.Get("label"))
	fact.Unit = p.parseSingleLinePhrase(keys.Get("unit"))
	fact.Aliases = p.parseAliases(keys.Get("aliases"))
}

// choiceKeys holds the keys of a choice other than its translations.
var choiceKeys = []string{"aliases", "undecided", "severity", "fallback"}

// parseChoiceLabels parses item, a choice's label, which may also have choiceKeys.
func (p *keyParser) parseChoiceLabels(item *syntax.Node) (label value.LocalizedText, aliases []string) {
	translations := slices.DeleteFunc(slices.Clone(item.Items), func(node *syntax.Node) bool { return slices.Contains(choiceKeys, node.Key) })
	if len(translations) == len(item.Items) {
		return p.parseSingleLinePhrase(item), nil
	}
	if len(translations) > 0 {
		label = p.parseSingleLinePhrase(newSyntheticTable(item, item.Key, translations...))
	}
	return label, p.parseAliases(item.Get("aliases"))
}

func (p *keyParser) parseAliases(node *syntax.Node) (aliases []string) {
	lists := []*syntax.Node{node}
	if node != nil && node.Kind == syntax.Table {
		p.checkKeys(node, "a list of aliases", value.LangCodes[:])
		lists = node.Items
	}
	for _, list := range lists {
		for _, alias := range p.getStrings(list) {
			aliases = append(aliases, value.SanitizeLine(alias.Text))
		}
	}
	return aliases
}

// splitTranslations returns the string node for each language of a user-facing text.
func (p *keyParser) splitTranslations(node *syntax.Node) (translations [len(value.LocalizedText{})]*syntax.Node) {
	if node == nil || node.Kind != syntax.Table {
		if p.expectKind(node, syntax.String) {
			translations[value.English] = node
			p.recordTranslations(node, translations)
		}
		return translations
	}
	p.checkKeys(node, "a display text", value.LangCodes[:])
	for lang, code := range value.LangCodes {
		if text := node.Get(code); p.expectKind(text, syntax.String) {
			translations[lang] = text
		}
	}
	p.recordTranslations(node, translations)
	return translations
}

func (p *keyParser) parsePhrase(node *syntax.Node) (phrase value.LocalizedText) {
	for lang, text := range p.splitTranslations(node) {
		if text != nil {
			phrase[lang] = strings.TrimSpace(value.Sanitize(text.Text))
		}
	}
	return phrase
}

// parseSingleLinePhrase is like parsePhrase, but removes line breaks.
func (p *keyParser) parseSingleLinePhrase(node *syntax.Node) value.LocalizedText {
	phrase := p.parsePhrase(node)
	for lang := range phrase {
		phrase[lang] = value.SanitizeLine(phrase[lang])
	}
	return phrase
}

// parseText parses a user-facing text, in which {x} is a formula and {{ is a literal brace.
func (s scope) parseText(node *syntax.Node) kb.Text {
	return s.parseTranslatedText(s.splitTranslations(node))
}

func (s scope) parseTranslatedText(languages [len(value.LocalizedText{})]*syntax.Node) (t kb.Text) {
	for lang, node := range languages {
		if node != nil {
			t.LocalizedText[lang] = strings.TrimSpace(value.Sanitize(node.Text))
			t.Parts[lang] = s.parseTextParts(node)
		}
	}
	return t
}

// parseTextParts splits the string node into literal text and formulas.
func (s scope) parseTextParts(node *syntax.Node) (parts []kb.TextPart) {
	addLiteral := func(text string) {
		parts = append(parts, kb.TextPart{Literal: value.Sanitize(strings.ReplaceAll(text, "}}", "}"))})
	}
	for offset := len(node.Text) - len(strings.TrimLeftFunc(node.Text, unicode.IsSpace)); ; {
		braceIndex := strings.IndexByte(node.Text[offset:], '{')
		if braceIndex < 0 {
			addLiteral(strings.TrimRightFunc(node.Text[offset:], unicode.IsSpace))
			return parts
		}
		addLiteral(node.Text[offset : offset+braceIndex])
		offset += braceIndex + 1
		if strings.HasPrefix(node.Text[offset:], "{") {
			addLiteral("{")
			offset++
			continue
		}
		length := strings.IndexByte(node.Text[offset:], '}')
		if length < 0 {
			s.errorf(node.SubstringSpan(offset-1, offset), "this { is never closed; for a literal brace write {{")
			return parts
		}
		parts = append(parts, kb.TextPart{Formula: s.parseSubstring(node, offset, offset+length, (*formula.Checker).Check)})
		offset += length + 1
	}
}

// recordTranslations records in the base which languages the text node has. An untagged string
// needs no translation if it is a unit or has no words, such as "AA" or "x + 2".
func (p *keyParser) recordTranslations(node *syntax.Node, translations [len(value.LocalizedText{})]*syntax.Node) {
	has := func(lang value.Lang) bool {
		return translations[lang] != nil && strings.TrimSpace(translations[lang].Text) != ""
	}
	isString := node != nil && node.Kind != syntax.Table
	switch en, zh := translations[value.English], translations[value.Chinese]; {
	case has(value.English) && has(value.Chinese):
		p.base.IsBilingual = true
	case has(value.Chinese):
		p.base.MissingTranslations = append(p.base.MissingTranslations, kb.MissingTranslation{Span: zh.Span, Text: zh.Text, Language: value.English})
	case !has(value.English) || isString && node.Key == "unit":
	case isString && strings.ContainsFunc(en.Text, func(r rune) bool { return unicode.Is(unicode.Han, r) }):
		p.base.MissingTranslations = append(p.base.MissingTranslations, kb.MissingTranslation{Span: en.Span, Text: en.Text, Language: value.English})
	case !isString || hasWords(en.Text):
		p.base.MissingTranslations = append(p.base.MissingTranslations, kb.MissingTranslation{Span: en.Span, Text: en.Text, Language: value.Chinese})
	}
}

func hasWords(text string) bool {
	return len(text) > 1 && strings.ContainsFunc(text, unicode.IsLower) && !strings.ContainsAny(text, "+=×÷^")
}

// checkComment validates a text that only authors read, without recording a missing translation.
func (p *keyParser) checkComment(node *syntax.Node) {
	partial := p.base.MissingTranslations
	p.parsePhrase(node)
	p.base.MissingTranslations = partial
}
