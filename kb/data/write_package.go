package data

import (
	"archive/zip"
	"crypto/sha256"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"maps"
	"slices"
	"strings"
)

// A packageEditor copies the ZIP archive of a workbook, and replaces some of its parts. The others
// are copied without being decompressed, so whatever they hold is preserved.
type packageEditor struct {
	source *workbook
	sheets map[string]*zip.File // by sheet name
	styles *zip.File            // nil if the workbook has no styles

	out       *zip.Writer
	checksums map[string]hash.Hash32 // of each replacement, by name
}

// newPackageEditor returns an editor that copies the workbook in content to out.
func newPackageEditor(out io.Writer, content *io.SectionReader) (*packageEditor, error) {
	source, err := readWorkbookIndex(content)
	if err != nil {
		return nil, err
	}
	e := &packageEditor{source: source, sheets: map[string]*zip.File{}, out: zip.NewWriter(out), checksums: map[string]hash.Hash32{}}
	for _, sheet := range source.sheets {
		e.sheets[sheet.Name] = source.parts[sheet.part]
	}
	e.styles = source.parts[findTargetOfType(source.links, "styles")]
	return e, nil
}

// isPlainWorkbook reports whether the package declares content types that may be named .xlsx, as
// those of a template or a workbook with macros may not.
func (e *packageEditor) isPlainWorkbook() bool {
	index, err := decodePart[struct {
		Entries []struct {
			ContentType string `xml:",attr"`
		} `xml:",any"`
	}](e.source, "/[content_types].xml")
	for _, entry := range index.Entries {
		if strings.HasSuffix(entry.ContentType, "macroEnabled.main+xml") || strings.HasSuffix(entry.ContentType, "template.main+xml") {
			return false
		}
	}
	return err == nil
}

// replacePart returns the writer of the new content of part, which is valid until the next call.
func (e *packageEditor) replacePart(part *zip.File) (io.Writer, error) {
	content, err := e.out.CreateHeader(&zip.FileHeader{Name: part.Name, Method: zip.Deflate, Modified: part.Modified})
	e.checksums[part.Name] = crc32.NewIEEE()
	return io.MultiWriter(content, e.checksums[part.Name]), err
}

// writePart replaces the content of part.
func (e *packageEditor) writePart(part *zip.File, content []byte) error {
	replacement, err := e.replacePart(part)
	if err != nil {
		return err
	}
	_, err = replacement.Write(content)
	return err
}

// finish copies the parts that were not replaced, and stores the fingerprint of all parts as the
// archive's comment.
func (e *packageEditor) finish() error {
	checksums := map[string]uint32{}
	for _, name := range slices.Sorted(maps.Keys(e.source.parts)) {
		part := e.source.parts[name]
		checksums[part.Name] = part.CRC32
		if checksum := e.checksums[part.Name]; checksum != nil {
			checksums[part.Name] = checksum.Sum32()
		} else if err := e.out.Copy(part); err != nil {
			return err
		}
	}
	if err := e.out.SetComment(computeFingerprint(checksums)); err != nil {
		return err
	}
	return e.out.Close()
}

// IsUneditedWorkbook reports whether the file at path is a workbook exactly as a [Writer] wrote it.
func IsUneditedWorkbook(path string) bool {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return false
	}
	defer archive.Close()
	checksums := map[string]uint32{}
	for _, part := range archive.File {
		checksums[part.Name] = part.CRC32
	}
	return archive.Comment == computeFingerprint(checksums)
}

// computeFingerprint returns a digest of checksums, the CRC-32 of each part by name.
func computeFingerprint(checksums map[string]uint32) string {
	digest := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(checksums)) {
		fmt.Fprintf(digest, "%q %08x\n", name, checksums[name])
	}
	return fmt.Sprintf("idss %x", digest.Sum(nil))
}
