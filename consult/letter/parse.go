package letter

import (
	"html"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"idss/kb/load"
	"idss/kb/syntax"
	"idss/kb/value"
)

type format uint8

const (
	plainFormat format = iota
	markdownFormat
	htmlFormat
)

var formatsByExtension = map[string]format{".txt": plainFormat, ".md": markdownFormat, ".markdown": markdownFormat, ".html": htmlFormat, ".htm": htmlFormat}

func detectFormat(path string) (detected format, isKnown bool) {
	detected, isKnown = formatsByExtension[strings.ToLower(filepath.Ext(path))]
	return detected, isKnown
}

type partKind uint8

const (
	literalPart  partKind = iota
	verbatimPart          // a complete HTML element or comment, in which braces are literal
	formulaPart           // the next of parsedText.formulas
)

type part struct {
	kind partKind
	text string
}

// A parsedText is a sequence of literal texts and formulas.
type parsedText struct {
	file        *syntax.File
	parts       []part
	formulas    []*load.ExternalFormula
	diagnostics syntax.ErrorList
}

const (
	bracePattern = `\{\{|\}\}|\{[^{}]*\}|\{`
	// verbatimPattern matches a style sheet, a script, a comment or a processing instruction.
	verbatimPattern = `(?is:<style\b.*?</style\s*>|<script\b.*?</script\s*>|<!--.*?-->|<!\[.*?\]>|<\?.*?>)`
	// eventHandlerPattern matches an attribute such as onclick, whose value is a script.
	eventHandlerPattern = `(?i:\son[a-z]{3,}=(?:"[^"]*"|'[^']*'))`
)

var tokenPatterns = sync.OnceValue(func() []*regexp.Regexp {
	markup := regexp.MustCompile(bracePattern + "|" + verbatimPattern + "|" + eventHandlerPattern)
	return []*regexp.Regexp{plainFormat: regexp.MustCompile(bracePattern), markdownFormat: markup, htmlFormat: markup}
})

// parseText splits file as a rule's reason is split: {x} is a formula, and {{ and }} are literal braces.
func parseText(file *syntax.File, format format) parsedText {
	p := parsedText{file: file}
	offset := 0
	for _, match := range tokenPatterns()[format].FindAllStringIndex(file.Text, -1) {
		p.addPart(literalPart, file.Text[offset:match[0]])
		p.addToken(syntax.Span{File: file, From: match[0], To: match[1]}, format)
		offset = match[1]
	}
	p.addPart(literalPart, file.Text[offset:])
	return p
}

func (p *parsedText) addPart(kind partKind, text string) { p.parts = append(p.parts, part{kind, text}) }

func (p *parsedText) addToken(span syntax.Span, format format) {
	switch token := p.file.Text[span.From:span.To]; {
	case token == "{{" || token == "}}":
		p.addPart(literalPart, token[:1])
	case token == "{":
		p.diagnostics = append(p.diagnostics, span.Errorf("this { is never closed; for a literal brace write {{"))
	case token[0] == '{':
		text := token[1 : len(token)-1]
		if format == htmlFormat { // an editor saves > as &gt;
			text = html.UnescapeString(text)
		}
		span.From++
		span.To--
		p.formulas = append(p.formulas, &load.ExternalFormula{Text: value.Normalize(text), Span: span})
		p.addPart(formulaPart, "")
	case token[0] == '<':
		p.addPart(verbatimPart, token)
	default:
		p.addPart(literalPart, token)
	}
}

// joinParts returns the text of p, with each formula replaced by the result of formatValue for its index.
func (p *parsedText) joinParts(formatValue func(index int) string) string {
	var text strings.Builder
	index := 0
	for _, part := range p.parts {
		text.WriteString(part.text)
		if part.kind == formulaPart {
			text.WriteString(formatValue(index))
			index++
		}
	}
	return text.String()
}

// toSnakeCase returns the words of header in lower case, joined by underscores.
func toSnakeCase(header string) string {
	isSeparator := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(value.Normalize(header)), isSeparator), "_")
}
