package data

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// resultTable is the temporary table that holds the result of a query.
const resultTable = `temp."idss rows"`

// openSQLite materializes the query in a temporary table, and prepares t to read that table.
// The driver can interrupt only the first step of a statement, so this makes the limits apply
// to the whole query. It also releases the database's lock before the rows are read.
func (t *Table) openSQLite(ctx context.Context, in *input, opts Options) error {
	conn, size, err := t.openDatabase(ctx, in)
	if err != nil {
		return wrapDatabaseError(Corrupt, err)
	}
	t.totalBytes = 0 // a query's progress cannot be measured in bytes
	query, err := t.chooseSQLiteQuery(ctx, conn, opts)
	if err != nil {
		return wrapDatabaseError(Corrupt, err)
	}
	query = collateParameters(ctx, conn, query, opts)
	names, err := runQuery(ctx, conn, size, query, opts.Params)
	if err != nil {
		return err
	}
	rows, err := conn.QueryContext(ctx, "select * from "+resultTable)
	if err != nil {
		return err
	}
	t.closers = append(t.closers, rows.Close)
	t.Header = trimCells(names)
	t.HasSheets = true
	read := newRowReader(rows, len(names))
	t.readChunk = func() (Chunk, error) { return collectChunk(read) }
	return nil
}

// runQuery stores the result of query in resultTable, and returns its column names. Its timeout
// and size limit grow with size, the database's size in bytes.
func runQuery(ctx context.Context, conn *sql.Conn, size int64, query string, params map[string]Cell) ([]string, error) {
	maxBytes := BaseQueryBytes + QueryGrowthFactor*size
	timeout := BaseQueryTimeout + time.Duration(size>>20)*time.Second
	if err := restrictConnection(ctx, conn, maxBytes); err != nil {
		return nil, wrapDatabaseError(Corrupt, err)
	}
	limited, cancel := context.WithTimeoutCause(ctx, timeout, &Error{Code: QueryTimeout, Limit: int(timeout.Seconds())})
	defer cancel()
	names, err := storeResult(limited, conn, query, params)
	if err == nil {
		return names, nil
	}
	dataErr := wrapDatabaseError(QueryFailed, errors.Join(context.Cause(limited), err))
	if dataErr.Code == QueryTooLarge {
		dataErr.Limit = int(maxBytes)
		dataErr.Err = nil
	}
	return nil, dataErr
}

// storeResult does the work of runQuery. The columns of resultTable have no type or collation, so
// no value is converted, and a collation that only the database's own program defines is not needed.
func storeResult(ctx context.Context, conn *sql.Conn, query string, params map[string]Cell) ([]string, error) {
	if _, err := describeResult(conn, requireIdentifiers(query)); err != nil {
		return nil, err
	}
	names, err := describeResult(conn, query)
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return nil, &Error{Code: QueryRejected}
	}
	columns := make([]string, len(names))
	for index := range columns {
		columns[index] = fmt.Sprintf("c%d", index)
	}
	if _, err := conn.ExecContext(ctx, "create table "+resultTable+" ("+strings.Join(columns, ", ")+")"); err != nil {
		return nil, err
	}
	_, err = conn.ExecContext(ctx, "insert into "+resultTable+" "+query, toNamedArgs(params)...)
	return names, err
}

// requireIdentifiers returns query with backticks for its double quotes. SQLite reads a misspelled
// "column" as a string, which stored views may rely on, but never does so with backticks.
func requireIdentifiers(query string) string {
	return replaceTokens(query, func(token string) string {
		if len(token) < 2 || token[0] != '"' {
			return token
		}
		return "`" + strings.NewReplacer(`""`, `"`, "`", "``").Replace(token[1:len(token)-1]) + "`"
	})
}

// describeResult compiles query and returns its column names. A repeated name gets a suffix such as
// ":1", as in a view.
func describeResult(conn *sql.Conn, query string) (names []string, err error) {
	var columns []sqlite.ColumnInfo
	err = conn.Raw(func(c any) (err error) {
		columns, err = c.(interface {
			ColumnInfo(string) ([]sqlite.ColumnInfo, error)
		}).ColumnInfo(query)
		return err
	})
	counts := map[string]int{}
	for _, column := range columns {
		name, key := column.Name, strings.ToLower(column.Name)
		if counts[key] > 0 {
			name = fmt.Sprintf("%s:%d", name, counts[key])
		}
		counts[key]++
		names = append(names, name)
	}
	return names, err
}

// modulePragmas are those that the modules of virtual tables read.
var modulePragmas = []string{"data_version", "page_size"}

// restrictConnection limits a result on conn to maxBytes and one value to BaseQueryBytes, and
// forbids ATTACH and PRAGMA.
func restrictConnection(ctx context.Context, conn *sql.Conn, maxBytes int64) error {
	const pageBytes = 4096
	_, err := conn.ExecContext(ctx, fmt.Sprintf("pragma temp.page_size = %d; pragma temp.max_page_count = %d",
		pageBytes, maxBytes/pageBytes))
	if err == nil {
		_, err = sqlite.Limit(conn, sqlite3.SQLITE_LIMIT_LENGTH, BaseQueryBytes)
	}
	if err != nil {
		return err
	}
	return conn.Raw(func(c any) error {
		return c.(sqlite.AuthorizerRegisterer).RegisterAuthorizer(
			func(action sqlite.AuthorizerActionCode, name, argument, _, _ string) sqlite.AuthorizerReturnCode {
				isModulePragma := slices.Contains(modulePragmas, name) && argument == ""
				if action == sqlite.AuthAttach || action == sqlite.AuthPragma && !isModulePragma {
					return sqlite.AuthorizerDeny
				}
				return sqlite.AuthorizerOK
			})
	})
}

// chooseSQLiteQuery returns opts.Query, or else a query for all of the table that opts selects,
// whose name it stores in t.Sheet.
func (t *Table) chooseSQLiteQuery(ctx context.Context, conn *sql.Conn, opts Options) (string, error) {
	if opts.Query != "" {
		_, err := ParseParameters(opts.Query)
		return opts.Query, err
	}
	tables, err := listSQLiteTables(ctx, conn)
	if err != nil {
		return "", err
	}
	table, err := opts.chooseDatabaseTable(tables)
	t.Sheet = table.name
	return table.query, err
}

// listSQLiteTables returns the tables and views of conn. A table whose columns cannot be listed,
// such as a virtual table of a missing module, has none.
func listSQLiteTables(ctx context.Context, conn *sql.Conn) ([]databaseTable, error) {
	names, err := queryStrings(ctx, conn, `select name from sqlite_schema where type in ('table', 'view') and name not glob 'sqlite_*'`)
	if err != nil {
		return nil, err
	}
	explicitNames, err := queryStrings(ctx, conn, `select name from pragma_table_list where type in ('view', 'shadow')`)
	tables := make([]databaseTable, len(names))
	for index, name := range names {
		columns, _ := queryStrings(ctx, conn, `select name from pragma_table_xinfo(?) where hidden != 1`, name)
		tables[index] = databaseTable{name: name, requiresExplicitName: slices.Contains(explicitNames, name), columns: columns, query: "select * from main." + quoteIdentifier(name)}
	}
	return tables, err
}
