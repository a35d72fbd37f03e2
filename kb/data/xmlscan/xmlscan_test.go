package xmlscan

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
)

func TestReadTextDecodesCharacters(t *testing.T) {
	for document, expected := range map[string]string{
		`<t/>`:                                 "",
		`<x:t a='>'>b</x:t >`:                  "b",
		`<t>&amp;lt;&#13;&#x5317;</t>`:         "&lt;\r北",
		"<t>a\r\nb\rc</t>":                     "a\nb\nc",
		`<t>a<!-- b --><![CDATA[<&amp;]]></t>`: "a<&amp;",
	} {
		scanner := NewScanner(document)
		scanner.NextTag()
		actual := scanner.ReadText()
		if actual != expected || scanner.Err() != nil {
			t.Errorf("ReadText(%q) = %q, %v, expected %q", document, actual, scanner.Err(), expected)
		}
	}
}

func TestReadTextRejectsMalformedElements(t *testing.T) {
	for _, document := range []string{`<t>a`, `<t>a</v>`, `<t>a<b/></t>`, `<t>a & b</t>`, `<t>&nbsp;</t>`, `<t><!-- a</t>`} {
		scanner := NewScanner(document)
		scanner.NextTag()
		actual := scanner.ReadText()
		if scanner.Err() == nil {
			t.Errorf("ReadText(%q) = %q, expected an error", document, actual)
		}
	}
}

func TestSegmentsEndAtBoundaries(t *testing.T) {
	const row = `<row><!-- </row> --><c>1</c></row>`
	const expectedRowCount = 20_000
	reader := NewSegmentReader(strings.NewReader(strings.Repeat(row, expectedRowCount)), "row")
	rowCount := 0
	err := reader.ForEachSegment([]string{"row"}, func(s *Scanner) {
		if len(s.text)%len(row) != 0 || len(s.text) > 2*segmentBytes {
			t.Errorf("ForEachSegment gave %d bytes, expected about %d in whole rows of %d", len(s.text), segmentBytes, len(row))
		}
		rowCount += len(s.text) / len(row)
	})
	if rowCount != expectedRowCount || err != nil {
		t.Errorf("ForEachSegment gave %d rows, %v, expected %d", rowCount, err, expectedRowCount)
	}
}

func TestStreamCopiesEveryByte(t *testing.T) {
	const element = "<x:c r = 'a/>b'>北&amp;\r\n<![CDATA[</x:c>]]><!-- <v> --><v/></x:c >"
	document := `<?xml version="1.0"?>` + "\n<a>" + strings.Repeat(element, 10_000) + "</a>\n"
	var copied strings.Builder
	stream := NewStream(strings.NewReader(document))
	for stream.Current != "" {
		stream.CopyElement(&copied)
	}
	if copied.String() != document || stream.Err() != nil {
		t.Errorf("CopyElement wrote %d bytes, %v, expected the %d of the document", copied.Len(), stream.Err(), len(document))
	}
}

func TestStreamEndsAtAnError(t *testing.T) {
	for document, expected := range map[string]error{
		`<a><b c=1/></a>`: errMalformedTag,
		`<a><`:            errMalformedTag,
		"<a>" + strings.Repeat("b", MaxElementBytes+segmentBytes): ErrTooLong,
	} {
		stream := NewStream(strings.NewReader(document))
		stream.CopyElement(io.Discard)
		if stream.Current != "" || !errors.Is(stream.Err(), expected) {
			t.Errorf("CopyElement(%.20q) ends at %.20q with %v, expected %v", document, stream.Current, stream.Err(), expected)
		}
	}
}

func TestReadChildrenOmitsTextAndComments(t *testing.T) {
	stream := NewStream(strings.NewReader(`<a> <b/><!-- c --><d><e/></d></a>`))
	actual := stream.ReadChildren()
	expected := []Markup{`<b/>`, `<d><e/></d>`}
	if !slices.Equal(actual, expected) || stream.Current != "</a>" {
		t.Errorf("ReadChildren() = %q and ends at %q, expected %q and </a>", actual, stream.Current, expected)
	}
}

func TestMarkupEditsOnlyItsFirstTag(t *testing.T) {
	const element Markup = `<x:a id='1' b="id"><c d="2"/></x:a>`
	for _, c := range []struct {
		call             string
		actual, expected Markup
	}{
		{"WithAttribute(id, 7)", element.WithAttribute("id", "7"), `<x:a id='7' b="id"><c d="2"/></x:a>`},
		{"WithAttribute(d, 7)", element.WithAttribute("d", "7"), `<x:a d="7" id='1' b="id"><c d="2"/></x:a>`},
		{"WithoutAttribute(id)", element.WithoutAttribute("id"), `<x:a  b="id"><c d="2"/></x:a>`},
		{"WithoutAttribute(d)", element.WithoutAttribute("d"), element},
		{"ToOpenTag()", Markup(`<a b="1"/>`).ToOpenTag(), `<a b="1">`},
	} {
		if c.actual != c.expected {
			t.Errorf("%s = %s, expected %s", c.call, c.actual, c.expected)
		}
	}
}
