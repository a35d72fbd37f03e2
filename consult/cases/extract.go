package cases

import (
	"cmp"
	"context"
	"slices"

	"idss/consult/datafile"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/columns"
	"idss/kb/data"
)

// A fileReader is one use that a base makes of a data file.
type fileReader struct {
	source     *kb.DataSource
	usesHeader func(header string) bool
	// fact is nil for a model or a decision table.
	fact *kb.Fact
}

// listFileReaders returns the facts and jobs of base that read path. A user's file can
// replace path for these, but not for the base's decision tables.
func listFileReaders(base *kb.Base, path string) (readers []fileReader) {
	for _, fact := range findFactsReading(base, path) {
		readers = append(readers, fileReader{fact.GetDataSource(), columns.NewFactFinder(fact).IsKnownHeader, fact})
	}
	for _, fact := range base.Facts {
		if reader, ok := fact.Job.(kb.ColumnJob); ok && reader.GetDataSource().File == path {
			readers = append(readers, fileReader{source: reader.GetDataSource(), usesHeader: reader.HasColumn})
		}
	}
	return readers
}

// extractBaseFile returns the bytes to store for the base's own file at path, which holds
// content.
func extractBaseFile(base *kb.Base, path string, content []byte) ([]byte, error) {
	readers := listFileReaders(base, path)
	for _, source := range base.TableSources {
		if source.File == path {
			readers = append(readers, fileReader{source: source, usesHeader: func(header string) bool { return slices.Contains(source.Header, header) }})
		}
	}
	file := datafile.File{Path: path, Content: &content}
	return extractFile(file, readers, func(source *kb.DataSource, known func(string) bool) (*data.Table, error) {
		options := data.Options{IsKnown: known, FileOptions: source.FileOptions, IsArchived: base.SourceRoot.IsArchived}
		options.IncludeLeadingRows = slices.Contains(base.TableSources, source)
		return file.Open(context.Background(), options)
	})
}

// extractUserFile returns the bytes to store for the user's file that replaces sample.
func extractUserFile(state session.Snapshot, files *datafile.Set, sample string) ([]byte, error) {
	return extractFile(state.Replacements[sample], listFileReaders(state.Base, sample), func(source *kb.DataSource, known func(string) bool) (*data.Table, error) {
		return files.Open(context.Background(), source, nil, known)
	})
}

// A tableOpener opens the table that source selects. It finds the header row with known.
type tableOpener func(source *kb.DataSource, known func(header string) bool) (*data.Table, error)

// extractFile returns an encoded [data.Extract] of the parts of file that readers use, or the
// file's own bytes if it has no other parts.
func extractFile(file datafile.File, readers []fileReader, open tableOpener) ([]byte, error) {
	content := *file.Content
	if _, isExtract := data.ReadSourceHash(content); isExtract || len(readers) == 0 {
		return content, nil
	}
	var plans []*tablePlan
	var databaseUses []data.DatabaseUse
	for _, reader := range readers {
		if reader.source.Params != nil {
			databaseUses = append(databaseUses, data.DatabaseUse{Query: cmp.Or(file.Query, reader.source.Query), Known: reader.usesHeader})
		} else {
			plans = mergePlan(plans, planTable(reader, open))
		}
	}
	if len(plans) == 1 && databaseUses == nil && plans[0].coversFile() {
		return content, nil
	}
	extract := data.Extract{Tables: extractTables(file, plans, open)}
	if databaseUses != nil {
		var err error
		extract.Database, err = data.ExtractDatabase(context.Background(), content, databaseUses)
		if err != nil {
			return nil, err
		}
	}
	return extract.Encode(newBlob(content).hash)
}

// extractTables returns the table of each of plans, under the sheet and query that select it in file.
func extractTables(file datafile.File, plans []*tablePlan, open tableOpener) (tables []data.ExtractedTable) {
	for _, plan := range plans {
		table := plan.extractTable(open)
		table.Sheet = cmp.Or(file.Sheet, plan.source.Sheet)
		table.Query = cmp.Or(file.Query, plan.source.Query)
		tables = append(tables, table)
	}
	return tables
}

// A tablePlan records which columns and rows of one table to store.
type tablePlan struct {
	source       *kb.DataSource
	header       []string
	headerLine   int
	hasSheets    bool
	isKnown      func(header string) bool // finds this table again
	isUsed       []bool                   // by column
	skippedLines map[int]bool
	// err is set if no reader can read the table.
	err error
}

// planTable opens the table of reader, and finds its used columns and its total and note rows.
func planTable(reader fileReader, open tableOpener) *tablePlan {
	plan := &tablePlan{source: reader.source, skippedLines: map[int]bool{}}
	table, err := open(reader.source, reader.usesHeader)
	if err != nil {
		plan.err = err
		return plan
	}
	defer table.Close()
	plan.header = table.Header
	plan.headerLine = table.HeaderLine
	plan.hasSheets = table.HasSheets
	plan.isKnown = reader.usesHeader
	for column := range table.Header {
		plan.isUsed = append(plan.isUsed, table.IsColumnUsed(column))
	}
	if reader.fact == nil {
		return plan
	}
	reading, err := columns.ReadTable(table, reader.fact, func(*kb.Fact) bool { return false })
	if err != nil {
		plan.err = err
		return plan
	}
	for _, line := range slices.Concat(reading.TotalLines, reading.NoteLines) {
		plan.skippedLines[line] = true
	}
	return plan
}

// mergePlan adds plan to the one of plans that is for the same table, or else appends it.
func mergePlan(plans []*tablePlan, plan *tablePlan) []*tablePlan {
	index := slices.IndexFunc(plans, func(other *tablePlan) bool {
		return other.source.Sheet == plan.source.Sheet && other.source.Query == plan.source.Query &&
			other.headerLine == plan.headerLine && slices.Equal(other.header, plan.header)
	})
	if index < 0 {
		return append(plans, plan)
	}
	merged := plans[index]
	for column, isUsed := range plan.isUsed {
		merged.isUsed[column] = merged.isUsed[column] || isUsed
	}
	for line := range plan.skippedLines {
		merged.skippedLines[line] = true
	}
	if plan.err == nil {
		merged.err = nil
	}
	return plans
}

// coversFile reports whether the file holds nothing but the used columns of this table.
func (p *tablePlan) coversFile() bool {
	return p.header != nil && !p.hasSheets && p.headerLine <= 1 && !slices.Contains(p.isUsed, false)
}

// extractTable returns the used columns. It stores a read error in place of the rows, so that
// the reopened case fails in the same way.
func (p *tablePlan) extractTable(open tableOpener) data.ExtractedTable {
	extracted, err := p.readColumns(open)
	if err != nil {
		return data.ExtractedTable{Failure: err.Error(), IsMissing: data.IsMissingTable(err)}
	}
	return extracted
}

// readColumns reopens the planned table with open, and returns only its used columns and rows.
func (p *tablePlan) readColumns(open tableOpener) (data.ExtractedTable, error) {
	if p.err != nil {
		return data.ExtractedTable{}, p.err
	}
	table, err := open(p.source, p.isKnown)
	if err != nil {
		return data.ExtractedTable{}, err
	}
	defer table.Close()
	return table.ExtractColumns(p.isUsed, p.skippedLines)
}

// readsOmittedColumn reports whether newBase may read a part of file that was omitted when it
// was extracted for oldBase. A default would otherwise silently replace that column.
func readsOmittedColumn(oldBase, newBase *kb.Base, sample string, file datafile.File) bool {
	if file.Content == nil {
		return false
	}
	if _, isExtract := data.ReadSourceHash(*file.Content); !isExtract {
		return false
	}
	return slices.ContainsFunc(listFileReaders(newBase, sample), func(reader fileReader) bool {
		oldReaders := slices.DeleteFunc(listFileReaders(oldBase, sample), func(old fileReader) bool {
			return old.source.Sheet != reader.source.Sheet || old.source.Query != reader.source.Query
		})
		return len(oldReaders) == 0 || reader.fact != nil && hasOmittedField(reader, oldReaders, file)
	})
}

// hasOmittedField reports whether a field of reader has no column in file, and has a name
// that none of oldReaders looked for.
func hasOmittedField(reader fileReader, oldReaders []fileReader, file datafile.File) bool {
	frame := reader.fact.RecordFrame()
	if frame == nil {
		return false // a list of scalars fails to load if it has no column
	}
	var layout columns.Layout
	table, err := file.Open(context.Background(), data.Options{IsKnown: reader.usesHeader, Sheet: reader.source.Sheet, Query: reader.source.Query})
	if err == nil { // a parameterized query fails here, so all its columns count as omitted
		defer table.Close()
		if matched, err := columns.MatchColumns(table, frame.MatchFact); err == nil {
			layout = *matched
		}
	}
	isNewName := func(name string) bool {
		return name != "" && !slices.ContainsFunc(oldReaders, func(old fileReader) bool { return old.usesHeader(name) })
	}
	return slices.ContainsFunc(frame.Questions, func(field *kb.Fact) bool {
		names := slices.Concat([]string{field.Name}, field.Label[:], field.Aliases)
		return layout.FindColumn(columns.Question{Fact: field}) == nil && slices.ContainsFunc(names, isNewName)
	})
}
