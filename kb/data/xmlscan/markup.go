package xmlscan

import "strings"

// A Markup is a piece of an XML document, byte for byte. Its methods require it to begin with a
// start tag, and apply to that tag.
type Markup string

// Join concatenates markups.
func Join(markups []Markup) Markup {
	var joined strings.Builder
	for _, markup := range markups {
		joined.WriteString(string(markup))
	}
	return Markup(joined.String())
}

// scanStartTag returns a scanner whose current tag is the first of m.
func (m Markup) scanStartTag() *Scanner {
	scanner := NewScanner(string(m))
	scanner.NextTag()
	return &scanner
}

// GetPrefix returns the tag's namespace prefix with its colon, or "".
func (m Markup) GetPrefix() string {
	scanner := Scanner{text: string(m), offset: len("<")}
	prefix := scanner.cutName()
	if !scanner.skipByte(':') {
		return ""
	}
	return prefix + ":"
}

// GetAttribute is [Scanner.GetAttribute] for the tag.
func (m Markup) GetAttribute(name string) string { return m.scanStartTag().GetAttribute(name) }

// GetIntAttribute is [Scanner.GetIntAttribute] for the tag.
func (m Markup) GetIntAttribute(name string) int { return m.scanStartTag().GetIntAttribute(name) }

// WithAttribute returns m with the attribute name set to text, which must need no escaping.
func (m Markup) WithAttribute(name, text string) Markup {
	scanner := m.scanStartTag()
	attribute := scanner.findAttribute(name)
	if attribute != nil {
		return m[:attribute.valueStart] + Markup(text) + m[attribute.valueEnd:]
	}
	nameEnd := len("<") + len(m.GetPrefix()) + len(scanner.Name)
	return m[:nameEnd] + Markup(" "+name+`="`+text+`"`) + m[nameEnd:]
}

// WithoutAttribute returns m without the attribute name.
func (m Markup) WithoutAttribute(name string) Markup {
	attribute := m.scanStartTag().findAttribute(name)
	if attribute == nil {
		return m
	}
	return m[:attribute.nameStart] + m[attribute.valueEnd+len(`"`):]
}

// ToOpenTag returns m, which must be only a tag, without the slash that would close its element.
func (m Markup) ToOpenTag() Markup {
	opening, isSelfClosing := strings.CutSuffix(string(m), "/>")
	if !isSelfClosing {
		return m
	}
	return Markup(opening + ">")
}
