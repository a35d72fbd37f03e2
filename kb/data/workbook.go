package data

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path"
	"strings"

	"github.com/klauspost/compress/flate"

	"idss/kb/data/numfmt"
	"idss/kb/data/xmlscan"
)

// A workbook is an open .xlsx file. A part is an entry of its ZIP archive.
type workbook struct {
	parts         map[string]*zip.File // keyed by normalizePartName
	sheets        []sheet
	links         []relationship  // of the main part
	sharedStrings []string        // the string table, which cells refer to by index
	formats       []numfmt.Format // indexed by a cell's style number
	date1904      bool
	// needsCalculation is true if the workbook asks to be calculated when it is opened. Libraries
	// that can't calculate set this, and store 0 or nothing as each formula's result.
	needsCalculation bool
}

type sheet struct {
	Name  string `xml:"name,attr"`
	State string `xml:"state,attr"`
	ID    string `xml:"id,attr"`
	part  string
}

// A relationship links a part to the part at Target.
type relationship struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:",attr"`
	Target string `xml:",attr"`
}

// wrapWorkbookError returns err, from reading a workbook, as an Error. Its default code is Corrupt.
func wrapWorkbookError(err error) *Error {
	if errors.Is(err, xmlscan.ErrTooLong) {
		err = newRowTooLongError(0)
	}
	return wrapError(Corrupt, toUnexpectedEOF(err))
}

// openWorkbook reads everything in the archive content except its sheets.
func openWorkbook(content *io.SectionReader) (*workbook, error) {
	b, err := readWorkbookIndex(content)
	if err != nil {
		return nil, err
	}
	stringsErr := b.readSharedStrings(findTargetOfType(b.links, "sharedStrings"))
	stylesErr := b.readStyles(findTargetOfType(b.links, "styles"))
	return b, errors.Join(stringsErr, stylesErr)
}

// readWorkbookIndex returns the workbook in the archive content, without its shared strings and
// number formats.
func readWorkbookIndex(content *io.SectionReader) (*workbook, error) {
	b := &workbook{parts: map[string]*zip.File{}}
	if err := b.indexParts(content); err != nil {
		return nil, err
	}
	mainPart, err := b.findMainPart()
	if err != nil {
		return nil, err
	}
	if code := b.identifyUnsupportedArchive(mainPart); code != "" {
		return nil, &Error{Code: code}
	}
	return b, b.readMainPart(mainPart)
}

// indexParts fills b.parts from the archive content, and enforces the size limits. The
// declared sizes can be trusted, because archive/zip does not read past them.
func (b *workbook) indexParts(content *io.SectionReader) error {
	archive, err := zip.NewReader(content, content.Size())
	if err != nil {
		return err
	}
	archive.RegisterDecompressor(zip.Deflate, flate.NewReader) // faster than compress/flate
	limit := min(MaxWorkbookBytes, 16<<20+MaxCompressionRatio*uint64(content.Size()))
	remainingBytes := limit
	for _, f := range archive.File {
		if f.UncompressedSize64 > remainingBytes {
			return &Error{Code: TooLarge, Limit: int(limit)}
		}
		remainingBytes -= f.UncompressedSize64
		b.parts[normalizePartName("/", f.Name)] = f
	}
	return nil
}

// normalizePartName returns name, which may be relative to directory, as an absolute, lowercase
// and unescaped path. Programs differ in those respects, even within one file.
func normalizePartName(directory, name string) string {
	if unescaped, err := url.PathUnescape(name); err == nil {
		name = unescaped
	}
	name = strings.ToLower(strings.ReplaceAll(name, `\`, "/"))
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(directory, name)
}

// openPart returns a reader of part and its uncompressed size. The reader need not be closed, and
// verifies the part's checksum at its end.
func (b *workbook) openPart(part string) (io.Reader, int64, error) {
	f := b.parts[part]
	if f == nil {
		return nil, 0, fmt.Errorf("%q is missing", part)
	}
	r, err := f.Open()
	return r, int64(f.UncompressedSize64), err
}

// An xmlTokenReader reads XML tokens, and limits the size of each.
type xmlTokenReader struct {
	decoder *xml.Decoder
	limiter io.LimitedReader
}

func (t *xmlTokenReader) Token() (xml.Token, error) {
	t.limiter.N = xmlscan.MaxElementBytes
	token, err := t.decoder.RawToken()
	if t.limiter.N == 0 {
		return nil, newRowTooLongError(0)
	}
	return token, err
}

// decodePart decodes the XML of part into a T, ignoring namespaces, and verifies its checksum.
func decodePart[T any](b *workbook, part string) (decoded T, err error) {
	source, _, err := b.openPart(part)
	if err != nil {
		return decoded, err
	}
	tokens := &xmlTokenReader{limiter: io.LimitedReader{R: source}}
	tokens.decoder = xml.NewDecoder(&tokens.limiter)
	if err := xml.NewTokenDecoder(tokens).Decode(&decoded); err != nil {
		return decoded, err
	}
	_, err = io.Copy(io.Discard, source)
	return decoded, err
}

// readRelationships returns the relationships of part, which is "/" for the package itself. Each
// Target is normalized, and each Type is reduced to its last segment, which is the same in strict
// and transitional OOXML.
func (b *workbook) readRelationships(part string) ([]relationship, error) {
	directory, name := path.Split(part)
	decoded, err := decodePart[struct{ Relationship []relationship }](b, directory+"_rels/"+name+".rels")
	for i := range decoded.Relationship {
		link := &decoded.Relationship[i]
		link.Type = path.Base(link.Type)
		link.Target = normalizePartName(directory, link.Target)
	}
	return decoded.Relationship, err
}

// findTargetOfType returns the target of the first of links that has linkType, or "".
func findTargetOfType(links []relationship, linkType string) string {
	for _, link := range links {
		if link.Type == linkType {
			return link.Target
		}
	}
	return ""
}

// findMainPart returns the name of the package's main document.
func (b *workbook) findMainPart() (string, error) {
	const usualPart = "/xl/workbook.xml"
	if b.parts["/_rels/.rels"] == nil {
		return usualPart, nil
	}
	links, err := b.readRelationships("/")
	return cmp.Or(findTargetOfType(links, "officeDocument"), usualPart), err
}

// readMainPart reads the list of sheets, the settings and the relationships of part.
func (b *workbook) readMainPart(part string) error {
	index, err := decodePart[struct {
		Sheets     []sheet `xml:"sheets>sheet"`
		Properties struct {
			Date1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Calculation struct {
			FullCalcOnLoad bool `xml:"fullCalcOnLoad,attr"`
		} `xml:"calcPr"`
	}](b, part)
	if err != nil {
		return err
	}
	b.date1904 = index.Properties.Date1904
	b.needsCalculation = index.Calculation.FullCalcOnLoad
	b.links, err = b.readRelationships(part)
	b.addWorksheets(index.Sheets)
	return err
}

// addWorksheets adds to b.sheets each of sheets that b.links gives a worksheet part of its own.
func (b *workbook) addWorksheets(sheets []sheet) {
	partsByID := map[string]string{}
	for _, link := range b.links {
		if link.Type == "worksheet" {
			partsByID[link.ID] = link.Target
		}
	}
	seen := map[string]bool{"": true} // a chart sheet has no worksheet part
	for _, s := range sheets {
		s.part = partsByID[s.ID]
		if !seen[s.part] {
			b.sheets = append(b.sheets, s)
			seen[s.part] = true
		}
	}
}
