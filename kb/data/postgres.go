package data

import (
	"context"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
)

// openPostgres runs the query that opts gives or selects on the server of src, and prepares t to
// read its rows.
func (t *Table) openPostgres(ctx context.Context, src Source, opts Options) error {
	t.HasSheets = true
	if opts.Query == "" {
		tables, err := src.recording.listTables(ctx, src.url)
		if err != nil {
			return err
		}
		table, err := opts.chooseDatabaseTable(tables)
		if err != nil {
			return err
		}
		t.Sheet = table.name
		opts.Query = table.query
	}
	if src.recording != nil {
		return t.openRecorded(ctx, src, opts)
	}
	cursor, err := openCursor(ctx, src.url, opts)
	if err != nil {
		return err
	}
	t.closers = append(t.closers, cursor.close)
	t.Header = cursor.header
	t.readChunk = cursor.readChunk
	return nil
}

// A postgresCursor reads the rows of one query as the server sends them.
type postgresCursor struct {
	header     []string
	converters []cellConverter // by column
	cancel     context.CancelFunc

	mu     sync.Mutex // held while reading, because close may be called from another goroutine
	tx     *postgresTransaction
	result *pgconn.ResultReader
	line   int
	err    error // set once there are no more rows, and tx has ended
}

// openCursor starts opts.Query at url. The caller must close the result.
func openCursor(ctx context.Context, url string, opts Options) (*postgresCursor, error) {
	statement, err := bindParameters(opts.Query, opts.Params)
	if err != nil {
		return nil, err
	}
	tx, err := beginTransaction(ctx, url)
	if err != nil {
		return nil, err
	}
	cursor := &postgresCursor{tx: tx}
	ctx, cursor.cancel = context.WithCancel(ctx)
	if err := cursor.start(ctx, statement); err != nil {
		defer cursor.close()
		return nil, err
	}
	return cursor, nil
}

// start finds the columns of statement, and executes it. The extended protocol allows only one
// statement, and sends its parameters apart from its text.
func (c *postgresCursor) start(ctx context.Context, statement boundStatement) error {
	description, err := c.tx.conn.Prepare(ctx, "", statement.sql, statement.types)
	if err != nil {
		return c.tx.wrapError(err)
	}
	if len(description.Fields) == 0 {
		return &Error{Code: QueryRejected}
	}
	for _, field := range description.Fields {
		converter, err := c.tx.findConverter(ctx, field.DataTypeOID)
		if err != nil {
			return c.tx.wrapError(err)
		}
		c.header = append(c.header, strings.TrimSpace(field.Name))
		c.converters = append(c.converters, converter)
	}
	c.result = c.tx.conn.ExecParams(ctx, statement.sql, statement.values, statement.types, nil, nil)
	return nil
}

func (c *postgresCursor) readChunk() (Chunk, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return collectChunk(c.readRow)
}

// readRow returns the next row. It returns io.EOF only after the server has confirmed that the
// result is complete.
func (c *postgresCursor) readRow() (*Row, error) {
	if c.err != nil || !c.result.NextRow() {
		c.finish()
		return nil, c.err
	}
	c.line++
	width := len(c.header)
	row := &Row{Line: c.line, Cells: make([]string, width), kinds: make([]Kind, width), isDatabaseRow: true}
	for index, text := range c.result.Values() {
		if text != nil {
			row.kinds[index], row.Cells[index] = c.converters[index](string(text))
		}
	}
	return row, nil
}

// finish ends the result and its transaction, and sets c.err, unless that is already set.
func (c *postgresCursor) finish() {
	if c.err != nil {
		return
	}
	c.err = io.EOF
	if c.result != nil {
		if _, err := c.result.Close(); err != nil {
			c.err = c.tx.wrapError(err)
		}
	}
	c.tx.end()
}

// close cancels the query if it is still running.
func (c *postgresCursor) close() error {
	c.cancel()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.finish()
	return nil
}

// A boundStatement is a query with numbered parameters, and their values as text.
type boundStatement struct {
	sql    string
	values [][]byte // nil for NULL
	types  []uint32
}

// bindParameters replaces each :name in query with $1, $2 and so on.
func bindParameters(query string, params map[string]Cell) (statement boundStatement, err error) {
	names, err := ParseParameters(query)
	if err != nil {
		return statement, err
	}
	for _, name := range names {
		cell, isBound := params[name]
		if !isBound {
			return statement, &Error{Code: UnboundParameter, Value: ":" + name}
		}
		var text []byte
		if cell.Kind != Empty {
			text = append([]byte{}, cell.Text...)
		}
		statement.values = append(statement.values, text)
		statement.types = append(statement.types, getParameterType(cell))
	}
	statement.sql = replaceTokens(query, func(token string) string {
		if name, isParameter := cutParameter(token); isParameter {
			return " $" + strconv.Itoa(slices.Index(names, name)+1) // without the space, "limit$1" would be a name
		}
		return token
	})
	return statement, nil
}

// getParameterType returns the type that cell would have as a literal. For text and NULL it returns
// 0, which makes the server infer the type, so that text can be compared with an enum or a UUID.
func getParameterType(cell Cell) uint32 {
	switch cell.Kind {
	case Bool:
		return pgtype.BoolOID
	case Date:
		return pgtype.DateOID
	case Number:
		if _, err := strconv.ParseInt(string(cell.Text), 10, 32); err == nil {
			return pgtype.Int4OID
		}
		if _, err := strconv.ParseInt(string(cell.Text), 10, 64); err == nil {
			return pgtype.Int8OID
		}
		return pgtype.NumericOID
	}
	return 0
}
