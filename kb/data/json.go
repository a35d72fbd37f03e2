package data

import (
	"bytes"
	"errors"
	"io"
	"strings"
)

const jsonWhitespace = " \t\r\n"

// looksLikeJSON reports whether head, the first bytes of a file, starts like a JSON object or
// an array of objects.
func looksLikeJSON(head []byte) bool {
	start := string(bytes.Join(bytes.Fields(head[:min(len(head), 64)]), nil))
	start = strings.TrimPrefix(start, "\ufeff")
	return start == "[" || start == "[]" || strings.HasPrefix(start, "[{") || strings.HasPrefix(start, `{"`)
}

// A jsonRecord is the unvalidated text of one JSON row.
type jsonRecord struct {
	line int
	text string
}

// A recordReader returns the next batch of records, or io.EOF.
type recordReader func() ([]jsonRecord, error)

// openJSON prepares t to read JSON, with one column for each distinct key. Finding the keys
// takes a pass over the whole file, so JSON Lines from a pipe uses only the first rows to
// arrive, unless opts.ReadsAllRows is set.
func (t *Table) openJSON(in *input, opts Options) error {
	head, err := in.peekHead()
	if err != nil {
		return err
	}
	t.HasOptionalKeys = true
	r := &jsonReader{table: t, opts: opts, indexByKey: map[string]int{}}
	if in.section == nil && !opts.ReadsAllRows && !bytes.HasPrefix(bytes.TrimLeft(head, "\ufeff"+jsonWhitespace), []byte("[")) {
		return r.openPipe(in)
	}
	content, err := in.getRandomAccess()
	if err != nil {
		return err
	}
	if _, err := r.collectKeys(t.newSectionInput(content), func() bool { return false }); err != nil {
		return err
	}
	r.readRecords, err = newRecordReader(t.newSectionInput(content), opts.Encoding)
	t.readChunk = r.readChunk
	return err
}

type jsonReader struct {
	table       *Table
	opts        Options
	indexByKey  map[string]int // column index of each key
	readRecords recordReader
}

// openPipe builds the header from the first batch that has a key, and then replays that batch
// as the first chunk.
func (r *jsonReader) openPipe(in *input) error {
	r.table.lateKeys = &lateKeys{indexByKey: map[string]int{}}
	first, err := r.collectKeys(in, func() bool { return len(r.indexByKey) > 0 })
	r.table.readChunk = func() (Chunk, error) {
		r.table.readChunk = r.readChunk
		return r.newChunk(first), nil
	}
	return err
}

// collectKeys adds keys to the header until isDone returns true or the input ends. It returns
// the last batch, preceded by any records that came before the first key.
func (r *jsonReader) collectKeys(in *input, isDone func() bool) (batch []jsonRecord, err error) {
	r.readRecords, err = newRecordReader(in, r.opts.Encoding)
	var keyless []jsonRecord // records before the first key, which a pipe cannot reread
	for err == nil && !isDone() {
		if len(r.indexByKey) == 0 && len(keyless) < MaxHeaderRows {
			keyless = append(keyless, batch...)
		} else if len(r.indexByKey) == 0 {
			break
		}
		batch, err = r.readRecords()
		if err == nil {
			err = r.addKeys(batch)
		}
	}
	batch = append(keyless, batch...)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case len(r.indexByKey) > 0:
		return batch, nil
	case len(batch) > 0 && !isJSONObject(batch[0].text):
		return nil, &Error{Code: NotObject, Line: batch[0].line}
	case len(batch) > 0: // every object is empty, and a table needs a column
		r.table.Header = []string{""}
		return batch, nil
	}
	return nil, &Error{Code: NoHeader}
}

// addKeys appends a column to the header for each new key in batch.
func (r *jsonReader) addKeys(batch []jsonRecord) error {
	var parser objectParser
	for _, record := range batch {
		members, ok := parser.parseMembers(record.text)
		if !ok {
			continue
		}
		for _, member := range members {
			if _, ok := r.indexByKey[member.key]; !ok {
				key := strings.Clone(member.key)
				r.indexByKey[key] = len(r.indexByKey)
				r.table.Header = append(r.table.Header, strings.TrimSpace(key))
			}
		}
		if len(r.indexByKey) > MaxColumns {
			return &Error{Code: TooManyColumns, Limit: MaxColumns}
		}
	}
	return nil
}

func (r *jsonReader) readChunk() (Chunk, error) {
	batch, err := r.readRecords()
	return r.newChunk(batch), err
}

// newChunk returns a chunk that lazily parses the records of batch.
func (r *jsonReader) newChunk(batch []jsonRecord) Chunk {
	return func(yield func(*Row) bool) {
		width := len(r.table.originalHeader)
		row := &Row{Cells: make([]string, width), kinds: make([]Kind, width), isObject: true}
		var parser objectParser
		for _, record := range batch {
			clear(row.Cells)
			clear(row.kinds)
			row.Line = record.line
			row.Err = nil
			if members, ok := parser.parseMembers(record.text); ok {
				r.fillRow(row, members)
			} else {
				r.table.setRowError(row, Error{Code: NotObject})
			}
			if !yield(row) {
				return
			}
		}
	}
}

// fillRow sets the cells of row from members.
func (r *jsonReader) fillRow(row *Row, members []jsonMember) {
	for _, member := range members {
		index, isInHeader := r.indexByKey[member.key]
		if !isInHeader {
			index = r.table.lateKeys.getColumn(strings.TrimSpace(member.key))
		}
		switch {
		case index == Misspelt:
			r.table.setRowError(row, Error{Code: LateColumn, Column: member.key})
		case index < 0:
		case row.kinds[index] == Empty:
			row.kinds[index], row.Cells[index] = decodeJSONCell(member.value)
		default:
			r.table.setRowError(row, Error{Code: DuplicateKey, Column: member.key})
		}
	}
}
