package data

import (
	"context"
	"database/sql"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// traceReads compiles query without running it. It returns the name of each table and index
// that the bytecode opens, with the indexes of the columns that it reads there.
func traceReads(ctx context.Context, conn *sql.Conn, query string) (map[string][]int, error) {
	parameters, err := ParseParameters(query)
	if err != nil {
		return nil, err
	}
	var args []any
	for _, name := range parameters {
		args = append(args, sql.Named(name, nil))
	}
	nameByRootPage, err := findRootPages(ctx, conn)
	if err != nil {
		return nil, err
	}
	rows, err := conn.QueryContext(ctx, "explain "+query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	namesByCursor := map[int][]string{}
	columnsByCursor := map[int][]int{}
	for rows.Next() {
		var opcode string
		var cursor, operand int
		var ignored sql.RawBytes
		if err := rows.Scan(&ignored, &opcode, &cursor, &operand, &ignored, &ignored, &ignored, &ignored); err != nil {
			return nil, err
		}
		switch opcode {
		case "OpenRead", "ReopenIdx":
			namesByCursor[cursor] = append(namesByCursor[cursor], nameByRootPage[operand])
		case "Column":
			columnsByCursor[cursor] = append(columnsByCursor[cursor], operand)
		}
	}
	reads := map[string][]int{}
	for cursor, names := range namesByCursor {
		for _, name := range names {
			reads[name] = slices.Concat(reads[name], columnsByCursor[cursor])
		}
	}
	return reads, rows.Err()
}

// findRootPages returns the names of a database's tables and indexes by their root pages.
func findRootPages(ctx context.Context, conn *sql.Conn) (map[int]string, error) {
	rows, err := conn.QueryContext(ctx, `select rootpage, name from sqlite_schema where type in ('table', 'index')`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	names := map[int]string{}
	for rows.Next() {
		var rootPage int
		var name string
		if err := rows.Scan(&rootPage, &name); err != nil {
			return nil, err
		}
		names[rootPage] = name
	}
	return names, rows.Err()
}

// createIndexes recreates in e.target the indexes that query uses in e.source. They decide the
// order of its rows, so their columns count as read.
func (e databaseExtractor) createIndexes(ctx context.Context, query string) error {
	reads, _ := traceReads(ctx, e.source, cutAtSemicolon(query)) // a query that does not compile uses none
	indexes, err := queryStrings(ctx, e.source, `select name from sqlite_schema where type = 'index' order by rowid`)
	if err != nil {
		return err
	}
	for _, index := range indexes {
		_, isUsed := reads[index]
		if !isUsed || e.createdIndexes[index] {
			continue
		}
		e.createdIndexes[index] = true
		if err := e.createIndex(ctx, index); err != nil {
			return fmt.Errorf("copy index %q: %w", index, err)
		}
	}
	return nil
}

// createIndex recreates one index of e.source in e.target, and marks the columns that it names as
// read.
func (e databaseExtractor) createIndex(ctx context.Context, index string) error {
	// The index of a unique constraint has no stored definition, and its name is reserved.
	var table, definition string
	row := e.source.QueryRowContext(ctx, `select s.tbl_name, coalesce(s.sql, format('create unique index "idss %w" on "%w" (%s)', s.name, s.tbl_name,
		(select group_concat(format('"%w" collate "%w" %s', c.name, c.coll, iif(c.desc, 'desc', 'asc')), ', ' order by c.seqno)
		from pragma_index_xinfo(s.name) c where c.key))) from sqlite_schema s where s.name = ?`, index)
	if err := row.Scan(&table, &definition); err != nil {
		return err
	}
	columns, err := queryStrings(ctx, e.source, `select name from pragma_table_xinfo(?) where hidden != 1`, table)
	if err != nil {
		return err
	}
	e.markColumns(table, findMentionedColumns(definition, columns))
	return e.execFirstStatement(ctx, definition)
}

// findMentionedColumns returns the indexes of the columns that are named after the first
// parenthesis of an index's definition: in its keys, expressions or "where" clause.
func findMentionedColumns(definition string, columns []string) (indexes []int) {
	_, keys, _ := strings.Cut(definition, "(")
	for index, column := range columns {
		mention := regexp.MustCompile(`(?i)(^|[^\pL\pN_])` + regexp.QuoteMeta(column) + `($|[^\pL\pN_])`)
		if mention.MatchString(keys) {
			indexes = append(indexes, index)
		}
	}
	return indexes
}
