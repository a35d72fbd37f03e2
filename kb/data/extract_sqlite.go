package data

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"
)

// A DatabaseUse is a query, and the result columns that its reader uses.
type DatabaseUse struct {
	Query string
	Known func(name string) bool
}

// ExtractDatabase returns a database on which each use gives the same rows as on content,
// for any parameters. It has only the tables that the uses read, and NULL in each column
// that they do not read. It returns nil if content is not a database.
func ExtractDatabase(ctx context.Context, content []byte, uses []DatabaseUse) ([]byte, error) {
	if !bytes.HasPrefix(content, []byte(sqliteSignature)) {
		return nil, nil
	}
	connections := &Table{}
	defer connections.Close()
	in, err := connections.openInput(NewStreamSource("", bytes.NewReader(content)))
	if err != nil {
		return nil, err
	}
	e := databaseExtractor{readColumns: map[string]map[int]bool{}, createdIndexes: map[string]bool{}}
	e.source, _, err = connections.openDatabase(ctx, in)
	if err != nil {
		return nil, err
	}
	e.target, err = connections.connectDatabase(ctx, memoryURI)
	if err != nil {
		return nil, err
	}
	if err := e.extract(ctx, uses); err != nil {
		return nil, err
	}
	return serializeDatabase(e.target)
}

// A databaseExtractor recreates the tables of source in target without their constraints and
// unused indexes. A query's bytecode there names each column that it reads.
type databaseExtractor struct {
	source, target *sql.Conn
	// readColumns holds, for each table that a query opens, the indexes of the columns read.
	readColumns map[string]map[int]bool
	// createdIndexes holds the names of the indexes of source that target has too.
	createdIndexes map[string]bool
}

// extract recreates the schema in e.target, finds the columns that uses read, and copies only
// those.
func (e databaseExtractor) extract(ctx context.Context, uses []DatabaseUse) error {
	if _, err := e.target.ExecContext(ctx, "pragma secure_delete = 1"); err != nil { // for the definitions of dropped tables
		return err
	}
	tables, err := queryStrings(ctx, e.source, `select name from pragma_table_list where schema = 'main' and type = 'table' and name not glob 'sqlite_*' order by name`)
	if err != nil {
		return err
	}
	for _, table := range tables {
		if err := e.createTable(ctx, table); err != nil {
			return err
		}
	}
	if err := e.createViews(ctx); err != nil {
		return err
	}
	for _, use := range uses {
		if err := e.copyVirtualTables(ctx, use.Query); err != nil {
			return err
		}
		if err := e.createIndexes(ctx, use.Query); err != nil {
			return err
		}
		_ = e.findReadColumns(ctx, use) // a query that does not compile reads nothing, and fails again when it is run
	}
	for _, table := range tables {
		if err := e.fillOrDropTable(ctx, table); err != nil {
			return err
		}
	}
	return nil
}

func listColumns(ctx context.Context, conn *sql.Conn, table string) ([]string, error) {
	names, err := queryStrings(ctx, conn, `select name from pragma_table_xinfo(?) where hidden != 1`, table)
	for index, name := range names {
		names[index] = quoteIdentifier(name)
	}
	return names, err
}

// createTable keeps each column's affinity and collation, on which comparisons depend.
func (e databaseExtractor) createTable(ctx context.Context, table string) error {
	columns, err := listColumns(ctx, e.source, table)
	if err != nil {
		return err
	}
	for index, column := range columns {
		if _, err := describeResult(e.source, "select "+column+" < '' from "+quoteIdentifier(table)); err != nil {
			columns[index] += " collate binary" // its own is undefined, so no valid query depends on it
		}
	}
	// SQLite reports a collation only for an index. This one is empty.
	_, err = e.source.ExecContext(ctx, `drop index if exists "idss probe"; create index "idss probe" on `+quoteIdentifier(table)+" ("+strings.Join(columns, ", ")+") where 0")
	if err != nil {
		return err
	}
	definitions, err := queryStrings(ctx, e.source, `select format('"%w" %s collate "%w"', c.name, iif(upper(c.type) in ('', 'ANY'), '', format('"%w"', c.type)), i.coll)
		from pragma_table_xinfo(?) c join pragma_index_xinfo('idss probe') i on i.seqno = c.cid order by c.cid`, table)
	if err != nil {
		return err
	}
	_, err = e.target.ExecContext(ctx, "create table "+quoteIdentifier(table)+" ("+strings.Join(definitions, ", ")+")")
	return err
}

func (e databaseExtractor) createViews(ctx context.Context) error {
	definitions, err := queryStrings(ctx, e.source, `select sql from sqlite_schema where type = 'view'`)
	for _, definition := range definitions {
		err = errors.Join(err, e.execFirstStatement(ctx, definition))
	}
	return err
}

// execFirstStatement ignores anything after a semicolon in a definition from the source's
// schema, as SQLite does when it loads that schema.
func (e databaseExtractor) execFirstStatement(ctx context.Context, definition string) error {
	_, err := e.target.ExecContext(ctx, cutAtSemicolon(definition))
	return err
}

func cutAtSemicolon(statement string) string {
	for offset, token := range scanTokens(statement) {
		if token == ";" {
			return statement[:offset]
		}
	}
	return statement
}

// copyVirtualTables copies whole each virtual table that query or a view names, because
// bytecode does not show which columns a module reads.
func (e databaseExtractor) copyVirtualTables(ctx context.Context, query string) error {
	tables, err := queryStrings(ctx, e.source, `select name from pragma_table_list t where type = 'virtual' and (instr(lower(?), lower(t.name))
		or exists (select 1 from sqlite_schema s where s.type = 'view' and instr(lower(s.sql), lower(t.name))))`, query)
	if err != nil {
		return err
	}
	for _, table := range tables {
		if e.readColumns[table] != nil {
			continue
		}
		e.readColumns[table] = map[int]bool{}
		var definition string
		err := e.source.QueryRowContext(ctx, `select sql from sqlite_schema where name = ?`, table).Scan(&definition)
		columns, listErr := listColumns(ctx, e.source, table)
		if err := errors.Join(err, listErr, e.execFirstStatement(ctx, definition)); err != nil {
			return err
		}
		if err := e.copyRows(ctx, table, columns); err != nil {
			return err
		}
	}
	return nil
}

// listUsedResults returns the quoted result columns of query that its reader uses.
func (e databaseExtractor) listUsedResults(ctx context.Context, query string, isKnown func(string) bool) ([]string, error) {
	withoutParameters := replaceTokens(query, func(token string) string {
		if _, isParameter := cutParameter(token); isParameter {
			return "null"
		}
		return token
	})
	if _, err := e.target.ExecContext(ctx, `drop view if exists temp."idss result"; create temp view "idss result" as `+withoutParameters); err != nil {
		return nil, err
	}
	names, err := queryStrings(ctx, e.target, `select name from pragma_table_info('idss result', 'temp')`)
	if len(names) == 1 { // an only column may have any header
		return []string{"*"}, err
	}
	used := []string{"null"}
	for _, name := range names {
		if isKnown(strings.TrimSpace(name)) {
			used = append(used, quoteIdentifier(name))
		}
	}
	return used, err
}

// findReadColumns adds the columns that use reads to e.readColumns.
func (e databaseExtractor) findReadColumns(ctx context.Context, use DatabaseUse) error {
	query := cutAtSemicolon(use.Query)
	results, err := e.listUsedResults(ctx, query, use.Known)
	if err != nil {
		return err
	}
	reads, err := traceReads(ctx, e.target, "select "+strings.Join(results, ", ")+" from ("+query+"\n)")
	for name, columns := range reads {
		e.markColumns(name, columns)
	}
	return err
}

func (e databaseExtractor) markColumns(table string, indexes []int) {
	if e.readColumns[table] == nil {
		e.readColumns[table] = map[int]bool{}
	}
	for _, index := range indexes {
		e.readColumns[table][index] = true
	}
}

// fillOrDropTable copies the read columns of table, or drops it if no query opens it.
func (e databaseExtractor) fillOrDropTable(ctx context.Context, table string) error {
	if e.readColumns[table] == nil {
		_, err := e.target.ExecContext(ctx, "drop table "+quoteIdentifier(table))
		return err
	}
	columns, err := listColumns(ctx, e.source, table)
	if err != nil {
		return err
	}
	var readColumns []string
	for index, column := range columns {
		if e.readColumns[table][index] {
			readColumns = append(readColumns, column)
		}
	}
	return e.copyRows(ctx, table, readColumns)
}

// copyRows copies some quoted columns of table, and its rowids if it has any.
func (e databaseExtractor) copyRows(ctx context.Context, table string, columns []string) error {
	var rowID string
	if err := e.source.QueryRowContext(ctx, `select iif(wr, 'null', '_rowid_') from pragma_table_list(?)`, table).Scan(&rowID); err != nil {
		return err
	}
	// The unary plus hides a column's declared type, by which the driver would convert dates.
	rows, err := e.source.QueryContext(ctx, "select "+strings.Join(slices.Concat([]string{rowID}, columns), ", +")+" from "+quoteIdentifier(table)+" not indexed")
	if err != nil {
		return err
	}
	defer rows.Close()
	insert, err := e.target.PrepareContext(ctx, "insert into "+quoteIdentifier(table)+" ("+strings.Join(slices.Concat([]string{"_rowid_"}, columns), ", ")+
		") values (?"+strings.Repeat(", ?", len(columns))+")")
	if err != nil {
		return err
	}
	defer insert.Close()
	cells, targets := make([]any, len(columns)+1), make([]any, len(columns)+1)
	for index := range cells {
		targets[index] = &cells[index]
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		if _, err := insert.ExecContext(ctx, cells...); err != nil {
			return err
		}
	}
	return rows.Err()
}
