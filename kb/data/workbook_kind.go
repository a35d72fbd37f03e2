package data

import (
	"bytes"
	"io"
	"strings"

	"github.com/richardlehane/mscfb"
)

// compoundFileSignature begins Microsoft's container for old and for encrypted documents.
const compoundFileSignature = "\xd0\xcf\x11\xe0"

var unsupportedSignatures = map[string]ErrorCode{
	"%PDF-":              IsPDF,
	`{\rtf`:              IsTextDocument,
	"MIME-Version:":      IsHTML, // a web page in a single file
	"PK\x05\x06":         IsArchive,
	"\x1f\x8b":           IsArchive,
	"Rar!\x1a":           IsArchive,
	"7z\xbc\xaf\x27\x1c": IsArchive,
}

// identifyUnsupportedFile returns the code that names the kind of in, if that is a known kind that
// can't be read, and otherwise "". head is the start of in. [workbook.identifyUnsupportedArchive]
// identifies ZIP archives.
func identifyUnsupportedFile(in *input, head []byte) ErrorCode {
	if bytes.HasPrefix(head, []byte(compoundFileSignature)) {
		return identifyCompoundFile(in)
	}
	for signature, code := range unsupportedSignatures {
		if bytes.HasPrefix(head, []byte(signature)) {
			return code
		}
	}
	return identifyMarkup(head)
}

var compoundFileStreams = map[string]ErrorCode{
	"EncryptedPackage":    IsEncrypted,
	"Workbook":            IsOldWorkbook,
	"Book":                IsOldWorkbook,
	"WordDocument":        IsTextDocument,
	"PowerPoint Document": IsPresentation,
}

// identifyCompoundFile returns the kind of in by the names of its streams, or else Unsupported.
func identifyCompoundFile(in *input) ErrorCode {
	content, err := in.getRandomAccess()
	if err != nil {
		return Unsupported
	}
	container, err := mscfb.New(content)
	if err != nil {
		return Unsupported
	}
	for _, stream := range container.File {
		if code := compoundFileStreams[stream.Name]; code != "" && len(stream.Path) == 0 {
			return code
		}
	}
	return Unsupported
}

// identifyMarkup returns the kind of an HTML or XML file that begins with head, or "". Web
// applications often export those with the extension .xls.
func identifyMarkup(head []byte) ErrorCode {
	const sampleBytes, byteOrderMarks = 4096, "\xef\xbb\xbf\xfe\xff"
	text := strings.ReplaceAll(string(head[:min(len(head), sampleBytes)]), "\x00", "") // ASCII in UTF-16
	for text != "" && strings.IndexByte(byteOrderMarks+" \t\r\n", text[0]) >= 0 {
		text = text[1:]
	}
	if !strings.HasPrefix(text, "<") {
		return ""
	}
	switch text := strings.ToLower(text); {
	case strings.Contains(text, "<office:document"):
		return IsOpenDocument
	case strings.Contains(text, "<html"), strings.Contains(text, "<!doctype html"):
		return IsHTML
	case strings.Contains(text, "urn:schemas-microsoft-com:office:spreadsheet"):
		return IsXMLSpreadsheet
	case strings.Contains(text, "<table"):
		return IsHTML
	}
	return ""
}

// identifyUnsupportedArchive returns the code that names the kind of b, if that is not a workbook,
// and otherwise "". mainPart is from findMainPart.
func (b *workbook) identifyUnsupportedArchive(mainPart string) ErrorCode {
	switch {
	case strings.HasSuffix(mainPart, ".bin"):
		return IsBinaryWorkbook
	case strings.HasPrefix(mainPart, "/word/"):
		return IsTextDocument
	case strings.HasPrefix(mainPart, "/ppt/"):
		return IsPresentation
	case b.parts[mainPart] != nil, b.parts["/_rels/.rels"] != nil:
		return ""
	case b.parts["/index/document.iwa"] != nil, b.parts["/index.zip"] != nil:
		return IsNumbers
	}
	switch mediaType := b.readMediaType(); {
	case strings.Contains(mediaType, "opendocument.spreadsheet"):
		return IsOpenDocument
	case strings.Contains(mediaType, "opendocument.text"):
		return IsTextDocument
	case strings.Contains(mediaType, "opendocument.presentation"):
		return IsPresentation
	}
	return IsArchive
}

// readMediaType returns the type that an OpenDocument archive declares, or "".
func (b *workbook) readMediaType() string {
	source, _, err := b.openPart("/mimetype")
	if err != nil {
		return ""
	}
	mediaType, _ := io.ReadAll(io.LimitReader(source, 256)) // an unreadable type matches no kind
	return string(mediaType)
}
