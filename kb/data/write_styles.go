package data

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"html"
	"io"
	"slices"
	"strconv"

	"idss/kb/data/xmlscan"
)

// firstCustomFormatID is the first number format ID that is not built in.
const firstCustomFormatID = 164

// A styleEditor adds cell styles to the styles part of a workbook. Existing styles keep their
// indexes.
type styleEditor struct {
	content      []byte           // the original part; nil if there is none
	prefix       string           // of its tags
	cellStyles   []xmlscan.Markup // the <xf> elements of <cellXfs>
	formats      []xmlscan.Markup // the <numFmt> elements of <numFmts>
	nextFormatID int
	derived      map[styleVariant]int
}

// A styleVariant is the style at baseIndex with another number format.
type styleVariant struct {
	baseIndex    int
	numberFormat string
}

// newStyleEditor reads part, which is nil if the workbook has no styles.
func newStyleEditor(part *zip.File) (*styleEditor, error) {
	e := &styleEditor{nextFormatID: firstCustomFormatID, derived: map[styleVariant]int{}}
	if part == nil {
		return e, nil
	}
	reader, err := part.Open()
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	e.content, err = io.ReadAll(reader)
	s := xmlscan.NewStream(bytes.NewReader(e.content))
	for ; s.Current != ""; s.Advance() {
		switch {
		case s.IsStartOf("styleSheet"):
			e.prefix = s.Current.GetPrefix()
		case s.IsStartOf("numFmts"):
			e.formats = s.ReadChildren()
		case s.IsStartOf("cellXfs"):
			e.cellStyles = s.ReadChildren()
		case s.IsStartOf("numFmt"): // of a conditional format
			e.reserveFormatID(s.Current)
		}
	}
	for _, format := range e.formats {
		e.reserveFormatID(format)
	}
	return e, cmp.Or(err, s.Err())
}

func (e *styleEditor) reserveFormatID(format xmlscan.Markup) {
	e.nextFormatID = max(e.nextFormatID, format.GetIntAttribute("numFmtId")+1)
}

// canAddStyles reports whether the workbook has a style to derive others from.
func (e *styleEditor) canAddStyles() bool { return len(e.cellStyles) > 0 }

// deriveStyle returns the index of the style at baseIndex with numberFormat, and adds that style
// if it is new. It returns baseIndex if numberFormat is "".
func (e *styleEditor) deriveStyle(baseIndex int, numberFormat string) int {
	if numberFormat == "" || baseIndex < 0 || baseIndex >= len(e.cellStyles) {
		return baseIndex
	}
	variant := styleVariant{baseIndex, numberFormat}
	if index, isKnown := e.derived[variant]; isKnown {
		return index
	}
	style := e.cellStyles[baseIndex].WithAttribute("numFmtId", e.addFormat(numberFormat)).WithAttribute("applyNumberFormat", "1")
	index := slices.Index(e.cellStyles, style)
	if index < 0 {
		index = len(e.cellStyles)
		e.cellStyles = append(e.cellStyles, style)
	}
	e.derived[variant] = index
	return index
}

// addFormat returns the ID of the number format with code, and adds that format if it is new.
func (e *styleEditor) addFormat(code string) string {
	if code == textFormat {
		return "49" // built in
	}
	for _, format := range e.formats {
		if format.GetAttribute("formatCode") == code {
			return format.GetAttribute("numFmtId")
		}
	}
	id := strconv.Itoa(e.nextFormatID)
	e.nextFormatID++
	element := fmt.Sprintf(`<%snumFmt numFmtId="%s" formatCode="%s"/>`, e.prefix, id, html.EscapeString(code))
	e.formats = append(e.formats, xmlscan.Markup(element))
	return id
}

// encodePart returns the styles part with the added styles and formats.
func (e *styleEditor) encodePart() []byte {
	var out bytes.Buffer
	writeList := func(name string, children []xmlscan.Markup) {
		if len(children) > 0 {
			fmt.Fprintf(&out, `<%[1]s count="%[2]d">%[3]s</%[1]s>`, e.prefix+name, len(children), xmlscan.Join(children))
		}
	}
	for s := xmlscan.NewStream(bytes.NewReader(e.content)); s.Current != ""; s.Advance() {
		switch {
		case s.IsStartOf("styleSheet"):
			out.WriteString(string(s.Current))
			writeList("numFmts", e.formats) // the schema requires it to be the first child
		case s.IsStartOf("numFmts"):
			s.ReadChildren()
		case s.IsStartOf("cellXfs"):
			s.ReadChildren()
			writeList("cellXfs", e.cellStyles)
		default:
			out.WriteString(string(s.Current))
		}
	}
	return out.Bytes()
}
