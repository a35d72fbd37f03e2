package dmn

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"idss/kb/catalog"
	"idss/kb/exchange/feel"
)

// maxElementDepth limits the nesting of XML elements.
const maxElementDepth = 200

// An element is an XML element. Names have no namespace, which differs between versions of DMN.
type element struct {
	tag        string
	attributes []xml.Attr
	children   []*element
	parent     *element
	text       string
	line       int // on which the start tag ends
}

// readElements returns the root element of the XML in source, which is the file called path.
func readElements(path string, source io.Reader) (*element, error) {
	decoder := xml.NewDecoder(transform.NewReader(source, unicode.BOMOverride(transform.Nop)))
	decoder.CharsetReader = decodeCharset
	document := &element{}
	for current, depth := document, 0; ; {
		token, err := decoder.Token()
		line, _ := decoder.InputPos()
		if errors.Is(err, io.EOF) && document.children != nil {
			return document.children[0], nil
		}
		if err != nil {
			return nil, newError(path, line, current, catalog.DMNMalformedXML.Fill(describeXMLError(err)))
		}
		switch token := token.(type) {
		case xml.StartElement:
			child := &element{tag: token.Name.Local, attributes: token.Attr, parent: current, line: line}
			current.children = append(current.children, child)
			current = child
			depth++
		case xml.EndElement:
			current = current.parent
			depth--
		case xml.CharData:
			if current.children == nil && (current.text != "" || len(bytes.TrimSpace(token)) > 0 || current.tag == "text") {
				current.text += string(token)
			}
		}
		if depth > maxElementDepth {
			return nil, newError(path, line, current, catalog.FEELTooDeep.Fill(maxElementDepth))
		}
	}
}

// decodeCharset converts source from the declared encoding. UTF-16 has been decoded by its byte-order mark.
func decodeCharset(label string, source io.Reader) (io.Reader, error) {
	if strings.HasPrefix(strings.ToLower(label), "utf-16") {
		return source, nil
	}
	encoding, err := htmlindex.Get(label)
	if err != nil {
		return nil, err
	}
	return encoding.NewDecoder().Reader(source), nil
}

func describeXMLError(err error) string {
	if syntaxErr, isSyntaxError := errors.AsType[*xml.SyntaxError](err); isSyntaxError {
		return syntaxErr.Msg
	}
	return err.Error()
}

// getAttribute returns the attribute that has name and no namespace, or "". e may be nil.
func (e *element) getAttribute(name string) string {
	if e == nil {
		return ""
	}
	for _, attribute := range e.attributes {
		if attribute.Name == (xml.Name{Local: name}) {
			return attribute.Value
		}
	}
	return ""
}

// getVendorAttribute is like getAttribute, but ignores the namespace.
func (e *element) getVendorAttribute(name string) string {
	for _, attribute := range e.attributes {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

func (e *element) getName() string { return feel.NormalizeName(e.getAttribute("name")) }

// listChildren returns the children of e that have one of tags. e may be nil.
func (e *element) listChildren(tags ...string) (children []*element) {
	if e == nil {
		return nil
	}
	for _, child := range e.children {
		if slices.Contains(tags, child.tag) {
			children = append(children, child)
		}
	}
	return children
}

// findChild returns the first child of e that has one of tags, or nil. e may be nil.
func (e *element) findChild(tags ...string) *element {
	if e == nil {
		return nil
	}
	index := slices.IndexFunc(e.children, func(child *element) bool { return slices.Contains(tags, child.tag) })
	if index < 0 {
		return nil
	}
	return e.children[index]
}

// getChildText returns the trimmed text of the first child that has tag, or "".
func (e *element) getChildText(tag string) string {
	if child := e.findChild(tag); child != nil {
		return strings.TrimSpace(child.text)
	}
	return ""
}

// walk calls visit for e and its descendants, except diagrams and vendors' extensions.
func (e *element) walk(visit func(*element)) {
	if e.tag == "DMNDI" || e.tag == "extensionElements" {
		return
	}
	visit(e)
	for _, child := range e.children {
		child.walk(visit)
	}
}

// formatPath describes e by its tag, after the named element of the model that contains it.
func (e *element) formatPath() string {
	if e.tag == "text" {
		e = e.parent
	}
	owner := e
	for owner.parent != nil && owner.parent.parent != nil && owner.parent.tag != "definitions" {
		owner = owner.parent
	}
	path := strings.TrimSpace(owner.tag + " " + quoteIfSet(cmp.Or(owner.getName(), owner.getAttribute("id"))))
	if owner != e {
		path += ", " + strings.TrimSpace(e.tag+" "+quoteIfSet(e.getAttribute("id")))
	}
	return path
}

func quoteIfSet(text string) string {
	if text == "" {
		return ""
	}
	return strconv.Quote(text)
}

// newError returns an error about e, at line of the file called path.
func newError(path string, line int, e *element, message catalog.Message) error {
	position := path + ":" + strconv.Itoa(line)
	if e.tag != "" {
		position += ": " + e.formatPath()
	}
	return catalog.NewError(catalog.AtPosition.Fill(position, message))
}
