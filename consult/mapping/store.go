package mapping

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/BurntSushi/toml"

	"idss/kb"
	"idss/kb/atomicfile"
	"idss/kb/catalog"
	"idss/kb/value"
)

// maxLayoutCount is the number of layouts that are kept for one question. Matching a workbook
// against each of them opens it again.
const maxLayoutCount = 20

var errUnknownKey = catalog.NewError(catalog.MappingUnknownKey)

// A Store is the TOML file of remembered mappings. It creates nothing until there is a choice to
// save, and never replaces a file that it cannot decode. A nil Store remembers nothing.
type Store struct{ path string }

// NewStore returns the store in directory, or nil if directory is "".
func NewStore(directory string) *Store {
	if directory == "" {
		return nil
	}
	return &Store{path: filepath.Join(directory, "mappings.toml")}
}

// A document is the content of a store.
type document struct {
	Entries []entry `toml:"layouts"` // the newest first
}

// A questionKey identifies a question by the origin of its base and by its path.
type questionKey struct {
	Base     string `toml:"base"`
	Question string `toml:"question"`
}

// An entry holds the choices for one layout.
type entry struct {
	questionKey
	HeadersHash string `toml:"headers_sha256"`
	// StatedUnits holds the units above the header, on which the units in Columns depend.
	StatedUnits []string        `toml:"stated_units,omitempty"`
	Sheet       string          `toml:"sheet,omitempty"`
	Encoding    string          `toml:"encoding,omitempty"`
	DecimalMark string          `toml:"decimal,omitempty"`
	DateOrder   value.DateOrder `toml:"date_order,omitempty"`
	Columns     []columnEntry   `toml:"columns,omitempty"`
}

// A columnEntry is the stored form of a kb.ColumnMapping.
type columnEntry struct {
	Header string `toml:"header"`
	Fact   string `toml:"fact"`
}

func toColumnEntries(mappings []kb.ColumnMapping) (entries []columnEntry) {
	for _, mapping := range mappings {
		entries = append(entries, columnEntry(mapping))
	}
	return entries
}

func (e entry) listMappings() (mappings []kb.ColumnMapping) {
	for _, column := range e.Columns {
		mappings = append(mappings, kb.ColumnMapping(column))
	}
	return mappings
}

func (e entry) hasChoices() bool {
	return e.Sheet != "" || e.Encoding != "" || e.DecimalMark != "" || e.DateOrder != "" || len(e.Columns) > 0
}

func (e entry) isInvalid() bool {
	return !slices.Contains([]string{"", ".", ","}, e.DecimalMark) || !slices.Contains([]value.DateOrder{"", value.DayFirst, value.MonthFirst}, e.DateOrder)
}

// readDocument returns the decoded file and its bytes, which are nil if it does not exist.
func (s *Store) readDocument() (stored document, content []byte, err error) {
	content, err = os.ReadFile(s.path)
	if errors.Is(err, fs.ErrNotExist) {
		return document{}, nil, nil
	}
	if err != nil {
		return document{}, nil, err
	}
	metadata, err := toml.Decode(string(content), &stored)
	if err == nil && (len(metadata.Undecoded()) > 0 || slices.ContainsFunc(stored.Entries, entry.isInvalid)) {
		err = errUnknownKey
	}
	if err != nil {
		return document{}, nil, &fs.PathError{Op: "decode", Path: s.path, Err: err}
	}
	return stored, content, nil
}

// listEntries returns the entries for key, the newest first.
func (s *Store) listEntries(key questionKey) ([]entry, error) {
	if s == nil {
		return nil, nil
	}
	stored, _, err := s.readDocument()
	return slices.DeleteFunc(stored.Entries, func(e entry) bool { return e.questionKey != key }), err
}

// putEntry replaces the entry for the layout of newest, or removes it if newest has no choices.
func (s *Store) putEntry(ctx context.Context, newest entry) error {
	if s == nil {
		return nil
	}
	stored, oldContent, err := s.readDocument()
	if err != nil {
		return err
	}
	entries := replaceEntry(stored.Entries, newest)
	if !newest.hasChoices() && len(entries) == len(stored.Entries) {
		return nil
	}
	var content bytes.Buffer
	encoder := toml.NewEncoder(&content)
	encoder.Indent = ""
	if err := encoder.Encode(document{entries}); err != nil {
		return err
	}
	if oldContent != nil {
		return atomicfile.Edit(ctx, s.path, oldContent, content.Bytes())
	}
	if err := os.MkdirAll(filepath.Dir(s.path), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(ctx, atomicfile.Output{Path: s.path, Exclusive: true, Private: true, Content: content.Bytes()})
}

// replaceEntry returns newest, if it has choices, followed by the entries of other layouts. It
// drops the oldest entries of the same question beyond maxLayoutCount.
func replaceEntry(entries []entry, newest entry) (updated []entry) {
	if newest.hasChoices() {
		updated = append(updated, newest)
	}
	layoutCount := len(updated)
	for _, e := range entries {
		if e.questionKey == newest.questionKey {
			if e.HeadersHash == newest.HeadersHash || layoutCount == maxLayoutCount {
				continue
			}
			layoutCount++
		}
		updated = append(updated, e)
	}
	return updated
}
