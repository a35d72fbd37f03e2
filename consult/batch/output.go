package batch

import (
	"context"
	"io"
	"os"
	"slices"
	"strings"

	"idss/kb/data"
)

// IsEarlierOutput reports whether the file at path is the output of an earlier batch, which b may
// replace. A workbook must be exactly as it was written. So must a text file, if checksum was saved
// for it, and it must have no column that is neither in b's input nor named after a fact.
func (b *Batch) IsEarlierOutput(path string, checksum *OutputChecksum) bool {
	if format, _ := data.DetectFormat(path); format == data.Excel {
		return data.IsUneditedWorkbook(path)
	}
	return b.hasOutputColumns(path) && !checksum.WasEdited(path)
}

// hasOutputColumns reports whether the text file at path has a status column, and none that the user
// may have added.
func (b *Batch) hasOutputColumns(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	// Text is read as a stream, so that only its first rows are scanned for the header.
	source := data.NewStreamSource(path, struct{ io.Reader }{file})
	table, err := data.Open(context.Background(), source, data.Options{IsKnown: func(name string) bool { return name == statusColumn }})
	if err != nil {
		return false
	}
	defer table.Close()
	statusIndex := slices.Index(table.Header, statusColumn)
	if statusIndex < 0 || table.HasSheets {
		return false
	}
	isFact := NewHeaderMatcher(b.shared.Base)
	for index, name := range table.Header {
		isReproducible := name == "" || slices.Contains(b.table.Header, name) || slices.Contains(b.ListOutputColumns(), name) || isFact(name)
		if !strings.HasPrefix(name, "idss_") && (index > statusIndex && !table.HasOptionalKeys || !isReproducible) {
			return false
		}
	}
	return true
}
