package data

import (
	"strings"

	"idss/kb/data/xmlscan"
)

// readSharedStrings fills b.sharedStrings from part, which is "" if the workbook has none.
func (b *workbook) readSharedStrings(part string) error {
	if part == "" {
		return nil
	}
	source, _, err := b.openPart(part)
	if err != nil {
		return err
	}
	return xmlscan.NewSegmentReader(source, "si").ForEachSegment([]string{"si"}, func(s *xmlscan.Scanner) {
		for s.NextTag() {
			if s.Name == "si" && s.IsStart {
				b.sharedStrings = append(b.sharedStrings, unescapeControls(readRichText(s)))
			}
		}
	})
}

// readRichText returns the text of the current <si> or <is> element, without phonetic guides.
func readRichText(s *xmlscan.Scanner) string {
	runs := make([]string, 0, 4)
	for element := s.Name; s.NextChild(element); {
		switch s.Name {
		case "t":
			runs = append(runs, s.ReadText())
		case "r":
			runs = append(runs, readRunText(s))
		default:
			s.SkipElement()
		}
	}
	return strings.Join(runs, "")
}

// readRunText returns the text of the current <r> element.
func readRunText(s *xmlscan.Scanner) string {
	var text string
	for s.NextChild("r") {
		if s.Name == "t" {
			text = s.ReadText()
		} else {
			s.SkipElement()
		}
	}
	return text
}
