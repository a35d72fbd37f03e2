// Package mapping lets a user correct how a data file is read, and remembers the corrections.
//
// A [Mapping] holds the choices for one file, as a kb.FileOptions. After each choice it runs the
// ordinary reader on a sample of the first rows, which it keeps in memory, and so finds the next
// problem. [Mapping.Read] then reads the whole file. A [Store] keeps the accepted choices for each
// layout: a base, a question and a list of headers.
package mapping

import (
	"context"
	"errors"
	"slices"

	"idss/consult/datafile"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/columns"
	"idss/kb/data"
	"idss/kb/value"
)

// sampleRowCount is the number of rows that are checked after each choice.
const sampleRowCount = 200

// A Mapping is the state of a user's file as the answer to one question. It is valid while the
// session is unchanged, and is not safe for concurrent use.
type Mapping struct {
	sess *session.Session
	path string   // of the question
	fact *kb.Fact // nil if path names no fact, which Read reports
	file datafile.File
	// err is the reason that the file cannot be read with its current options, or nil.
	err error

	// sample is nil until it is needed, and if the file cannot be opened.
	sample *data.Sample
	// questions holds the question of each column of sample. Its Fact is nil if it is not used.
	questions []columns.Question
	// rowCount is the number of records in sample, if err is nil.
	rowCount int
	// columnsByLayout holds the column mappings of the sheets that the user has left.
	columnsByLayout map[string][]kb.ColumnMapping

	store    *Store
	entries  []entry // for this question, the newest first
	storeErr error
	// lastSheet is a remembered sheet that the reader would not choose by itself. The user must
	// confirm it or choose another.
	lastSheet    string
	isRemembered bool
	droppedNotes []catalog.Message // one for each remembered choice that the file contradicts
}

// A Reading is the result of reading a whole file.
type Reading struct {
	// Session is a clone in which the file is the answer.
	Session *session.Session
	Report  datafile.Report
}

// New returns the mapping of file as the answer to the question at path, with any choices that
// store, which may be nil, remembers for its layout. A zero file stands for the base's sample.
func New(ctx context.Context, sess *session.Session, path string, file datafile.File, store *Store) *Mapping {
	m := &Mapping{sess: sess, path: path, file: file, store: store, columnsByLayout: map[string][]kb.ColumnMapping{}}
	ref, validationErr := sess.FindFact(path)
	if validationErr == nil {
		m.fact, _ = ref.SelectVariant()
	}
	if m.IsEditable() {
		m.recall(ctx)
	}
	return m
}

// GetFile returns the file, with the choices so far.
func (m *Mapping) GetFile() datafile.File { return m.file }

// Err returns the reason that the file cannot be read with the choices so far, or nil.
func (m *Mapping) Err() error { return m.err }

// IsEditable reports whether the choices apply to the file. They don't to the base's own file, nor
// to the result of the base's query.
func (m *Mapping) IsEditable() bool {
	if m.fact == nil || m.file.Path == "" {
		return false
	}
	source := m.fact.GetDataSource()
	return source == nil || source.Query == ""
}

// Read reads the whole file into a clone of the session. Its error becomes the current problem.
func (m *Mapping) Read(ctx context.Context) (Reading, error) {
	if m.lastSheet != "" && m.file.Sheet == "" {
		m.err = &data.Error{Code: data.AmbiguousSheet, File: m.file.DisplayName(), Names: m.listSheets(ctx)}
		return Reading{}, m.err
	}
	m.pinSheet(ctx)
	reading := Reading{Session: m.sess.Clone()}
	reading.Report, m.err = session.AnswerWithFile(ctx, reading.Session, m.path, m.file)
	return reading, m.err
}

// pinSheet names the sampled sheet in the options if the column mappings would make the reader
// choose another. It is otherwise left unnamed, because other facts may read other sheets.
func (m *Mapping) pinSheet(ctx context.Context) {
	if m.sample == nil || !m.sample.Table.HasSheets || m.file.Sheet != "" || m.file.Columns == nil {
		return
	}
	table, err := m.readHeader(ctx, m.file.FileOptions)
	if err != nil || table.Sheet != m.sample.Table.Sheet {
		m.file.Sheet = m.sample.Table.Sheet
	}
}

// BeginEdit loads the sample, and reports whether there is anything to choose. It keeps the
// current problem, which may be in a later row.
func (m *Mapping) BeginEdit(ctx context.Context) bool {
	if !m.IsEditable() {
		return false
	}
	readErr := m.err
	if m.sample == nil && !hasCode(readErr, data.AmbiguousSheet) {
		m.err = m.loadSample(ctx, m.file.Sheet)
	}
	if m.sample != nil {
		m.rowCount, _ = m.readSample(ctx)
		m.err = readErr
	}
	return m.sample != nil || m.CanSettle()
}

// Reload samples the file again, because it may have changed, and keeps the choices. It reports
// false if the file no longer has the same headers.
func (m *Mapping) Reload(ctx context.Context) bool {
	if m.sample == nil {
		return false
	}
	previous := m.sample.Table
	return m.loadSample(ctx, previous.Sheet) == nil && slices.Equal(m.sample.Table.Header, previous.Header)
}

// openTable opens the file with options, in the way that the session will.
func (m *Mapping) openTable(ctx context.Context, options kb.FileOptions) (*data.Table, error) {
	file := m.file
	file.FileOptions = options
	source := m.fact.GetDataSource()
	if source == nil {
		return file.Open(ctx, m.sess.Files().NewUserOptions(m.fact))
	}
	files := datafile.NewSet(m.sess.Base, map[string]datafile.File{source.File: file}, false)
	return files.Open(ctx, source, nil, columns.NewFactFinder(m.fact).IsKnownHeader)
}

// readHeader is like openTable, but returns the table closed.
func (m *Mapping) readHeader(ctx context.Context, options kb.FileOptions) (*data.Table, error) {
	table, err := m.openTable(ctx, options)
	if err != nil {
		return nil, err
	}
	return table, table.Close()
}

// readRows returns the first rowCount rows of sheet, decoded with encoding.
func (m *Mapping) readRows(ctx context.Context, sheet, encoding string, rowCount int) (*data.Sample, error) {
	table, err := m.openTable(ctx, kb.FileOptions{Sheet: sheet, Encoding: encoding})
	if err != nil {
		return nil, err
	}
	return table.ReadSample(rowCount)
}

// loadSample replaces the sample with one of sheet, or of the reader's choice if that is "".
func (m *Mapping) loadSample(ctx context.Context, sheet string) (err error) {
	m.sample, err = m.readRows(ctx, sheet, m.file.Encoding, sampleRowCount)
	m.resolveColumns(ctx)
	return err
}

// resolveColumns recomputes m.questions.
func (m *Mapping) resolveColumns(ctx context.Context) {
	switch {
	case m.sample == nil:
		m.questions = nil
	case m.fact.RecordFrame() == nil && len(m.sample.Table.Header) == 1: // any header is accepted
		m.questions = columns.ListFields(m.fact)
	default:
		m.questions = columns.NewFactFinder(m.fact).ResolveColumns(m.sample.Open(ctx, m.file.FileOptions))
	}
}

// readSample runs the reader on the sample, and returns the number of records.
func (m *Mapping) readSample(ctx context.Context) (rowCount int, err error) {
	result, err := m.sess.Files().ReadTable(m.sample.Open(ctx, m.file.FileOptions), m.fact, true)
	if err != nil {
		return 0, err
	}
	return result.RowCount, nil
}

// checkSample finds the problem under the current options. It reads the whole file only if the
// sample has a problem that later rows could settle.
func (m *Mapping) checkSample(ctx context.Context) {
	m.resolveColumns(ctx)
	m.rowCount, m.err = m.readSample(ctx)
	reason := getValidationReason(m.err)
	dependsOnLaterRows := value.IsUnknownNotation(reason) || errors.Is(reason, kb.ErrWrongLength)
	if dependsOnLaterRows && !m.sample.IsComplete {
		_, m.err = m.Read(ctx)
	}
}

// listSheets returns the names of all the file's sheets or tables.
func (m *Mapping) listSheets(ctx context.Context) []string {
	_, err := m.readHeader(ctx, kb.FileOptions{Sheet: "\x00"}) // no sheet has this name, so the error lists them all
	if dataErr, ok := errors.AsType[*data.Error](err); ok {
		return dataErr.Names
	}
	return nil
}
