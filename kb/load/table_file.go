package load

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"idss/kb"
	"idss/kb/data"
	"idss/kb/syntax"
	"idss/kb/value"
)

// maxTitleRows limits the rows above a header that consist of one fact's name.
const maxTitleRows = 3

// A tableFile holds what a data file says about the cells of its decision table.
type tableFile struct {
	options            kb.FileOptions
	statedUnits        []string // as in data.Table
	hasDecimalCommas   bool     // the file has semicolons between cells
	impliesDecimalMark bool     // its format has a decimal point, as comma-separated text does
	isArchived         bool
}

// getFileLayout returns the cells of the data file that node, a "from" key, specifies, or nil on
// error. The result is cached.
func (r ruleParser) getFileLayout(node *syntax.Node) *tableLayout {
	if layout, done := r.fileLayouts[node]; done {
		return layout
	}
	var layout *tableLayout
	if source := parseDataSource(JobContext{scope: r.scope}, node); source != nil && source.Params != nil {
		r.errorf(source.Span, "a table is read when the base is loaded, so its query can't have parameters")
	} else if source != nil {
		var err error
		layout, err = r.readFileLayout(source)
		if err != nil {
			r.errorf(source.Span, "%v", err)
		}
	}
	r.fileLayouts[node] = layout
	return layout
}

// readFileLayout reads a decision table from source, without its unused columns. The text counts
// towards MaxSourceBytes.
func (r ruleParser) readFileLayout(source *kb.DataSource) (*tableLayout, error) {
	table, err := r.openTableFile(source)
	if e, ok := errors.AsType[*data.Error](err); ok && e.Code == data.NotUTF8 {
		return nil, errors.New(source.File + ` isn't UTF-8; name its encoding, as in from = { file = "…", encoding = "gb18030" }`)
	} else if err != nil {
		return nil, err
	}
	defer table.Close()
	if err := table.CheckMappings(source.Columns, nil); err != nil {
		return nil, err
	}
	renderer := sheetRenderer{file: &syntax.File{Name: r.base.SourceRoot.FormatDisplayPath(source.File), Sheet: table.Sheet, IsGrid: true}}
	layout, err := renderer.renderTable(table, MaxSourceBytes-r.sourceBytes)
	if err != nil {
		return nil, err
	}
	if len(layout.rows) == 0 {
		return nil, errors.New("a table needs a header and at least one row")
	}
	r.sourceBytes += len(renderer.file.Text)
	source.Header = table.Header
	r.base.TableSources = append(r.base.TableSources, source)
	layout.file = &tableFile{
		options: source.FileOptions, statedUnits: table.StatedUnits, hasDecimalCommas: table.DecimalComma, isArchived: table.IsArchived(),
		impliesDecimalMark: table.ResolveNotation(0, value.NotationSurvey{}).DecimalMark != 0,
	}
	layout.renameHeaders(table.Names)
	layout.keepColumns(r.listUsedColumns(layout, table))
	return layout, nil
}

// openTableFile opens source at the header of its decision table. The reader takes the first row
// that names a fact, but above a grid that may be its title, or the name of its columns' axis.
func (r ruleParser) openTableFile(source *kb.DataSource) (*data.Table, error) {
	open := func(titles []string) (*data.Table, error) {
		isKnown := func(header string) bool {
			return !slices.Contains(titles, header) && isTableHeader(r.builder.frame, header)
		}
		options := newReadOptions(r.base, source, isKnown)
		options.IncludeLeadingRows = true
		return data.Open(context.Background(), data.NewDirectorySource(r.base.SourceRoot.FS, source.File), options)
	}
	first, err := open(nil)
	if err != nil {
		return nil, err
	}
	var titles []string
	for names := listDistinctNames(first.Header); len(names) == 1 && len(titles) < maxTitleRows; {
		titles = append(titles, names[0])
		next, err := open(titles)
		if err != nil {
			break
		}
		names = listDistinctNames(next.Header)
		isHeader := slices.ContainsFunc(names, func(name string) bool { return isTableHeader(r.builder.frame, name) })
		if isHeader && len(names) > 1 && next.Sheet == first.Sheet {
			first.Close()
			return next, nil
		}
		next.Close()
	}
	return first, nil
}

// isTableHeader reports whether header names a fact of frame, with or without a unit, or is the
// corner of a grid.
func isTableHeader(frame *kb.Frame, header string) bool {
	if from, to, isCorner := splitCorner(frame, header); isCorner {
		return matchFactWithUnit(frame, header[:from]) != nil || matchFactWithUnit(frame, header[to:]) != nil
	}
	name, unit := data.CutUnit(header)
	return frame.MatchFact(header) != nil || frame.MatchFact(name) != nil && value.LooksLikeUnit(unit)
}

func listDistinctNames(header []string) []string {
	names := slices.Compact(slices.Sorted(slices.Values(header)))
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// renameHeaders applies the mappings in names to the header of l. It also names a numbering or
// annotation column after the banner above it.
func (l *tableLayout) renameHeaders(names []data.ColumnName) {
	for i, cell := range l.header.cells {
		if mapping := names[i].Mapping; mapping != nil {
			text := mapping.Fact
			_, mappedUnit := data.CutUnit(text)
			if unit := data.FindUnit(cell.Text); mappedUnit == "" && unit != "" {
				text += " (" + unit + ")"
			}
			l.header.cells[i] = tableCell{Node: newCellNode(text, cell.Span)}
		} else if cell.Text == "" && l.captions != nil {
			banner := l.captions[len(l.captions)-1].cells[i]
			if _, isLetter := hitPoliciesByLetter[banner.Text]; isLetter || isIgnoredHeader(banner.Text) {
				l.header.cells[i] = banner
			}
		}
	}
}

// listUsedColumns returns the indexes of the columns of layout, except those that are empty, mapped
// to no fact, or displaced by a column that is mapped to theirs.
func (r ruleParser) listUsedColumns(layout *tableLayout, table *data.Table) (indexes []int) {
	isMapped := map[*kb.Fact]bool{}
	for _, name := range table.Names {
		if name.Mapping != nil {
			isMapped[matchFactWithUnit(r.builder.frame, name.Mapping.Fact)] = true
		}
	}
	delete(isMapped, nil)
	for i, name := range table.Names {
		header := layout.header.cells[i].Text
		switch {
		case name.Mapping != nil && name.Mapping.Fact == "":
		case name.Mapping == nil && isMapped[matchFactWithUnit(r.builder.frame, header)]:
		case header == "" && !slices.ContainsFunc(layout.rows, func(row tableRow) bool { return row.cells[i].Text != "" }):
		case i == 0 && table.IsArchived() && name.Text == "" && hasLineNumbers(layout.rows):
		default:
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// hasLineNumbers reports whether each of rows begins with its line number, as it does in a saved
// case that omits a column. See data.Table.ExtractColumns.
func hasLineNumbers(rows []tableRow) bool {
	return !slices.ContainsFunc(rows, func(row tableRow) bool { return row.cells[0].Text != strconv.Itoa(row.span.Line()) })
}

// keepColumns removes from every row of l the columns that are not at indexes.
func (l *tableLayout) keepColumns(indexes []int) {
	l.header.cells = selectCells(l.header.cells, indexes)
	for _, rows := range [][]tableRow{l.captions, l.rows} {
		for i := range rows {
			rows[i].cells = selectCells(rows[i].cells, indexes)
		}
	}
}
