package data

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

const (
	// ConnectTimeout applies to each PostgreSQL host, unless the user sets connect_timeout.
	ConnectTimeout = 10 * time.Second
	// idleTimeout is how long a connection waits for another query. A batch may run one for each row.
	idleTimeout = time.Second
	// closeTimeout bounds the wait for a server to cancel a query or end a transaction.
	closeTimeout = 2 * time.Second
)

// beginScript starts a read-only transaction in which values have one text format, whatever the
// server's settings. It keeps lc_monetary, which gives money its value, and selects its scale.
const beginScript = `begin read only;
	set local datestyle = iso; set local intervalstyle = postgres; set local extra_float_digits = 3;
	set local bytea_output = hex; set local standard_conforming_strings = on;
	select pg_catalog.scale(0::money::numeric)`

// A postgresTransaction is a connection that is in a read-only transaction.
type postgresTransaction struct {
	conn       *pgconn.PgConn
	url        string
	moneyScale int // the decimal places of a money value
}

// beginTransaction connects to url, or reuses an idle connection. The caller must call end.
func beginTransaction(ctx context.Context, url string) (*postgresTransaction, error) {
	conn, err := getConnection(ctx, url)
	if err != nil {
		return nil, err
	}
	tx := &postgresTransaction{conn: conn, url: url}
	results, err := conn.Exec(ctx, beginScript).ReadAll()
	if err == nil {
		tx.moneyScale, err = strconv.Atoi(string(results[len(results)-1].Rows[0][0]))
	}
	if err != nil {
		defer tx.end()
		return nil, tx.wrapError(err)
	}
	return tx, nil
}

// end rolls the transaction back, and keeps its connection for reuse if that is still open.
func (tx *postgresTransaction) end() {
	ctx, cancel := context.WithTimeout(context.Background(), closeTimeout)
	defer cancel()
	if tx.conn.Exec(ctx, "rollback").Close() == nil {
		idleConnections.add(tx.url, tx.conn)
		return
	}
	_ = tx.conn.Close(ctx)
	select {
	case <-tx.conn.CleanupDone(): // the server has been asked to cancel the query
	case <-ctx.Done():
	}
}

// wrapError converts err, from a statement of tx, to an *Error.
func (tx *postgresTransaction) wrapError(err error) *Error {
	if tx.conn.IsClosed() {
		return &Error{Code: ConnectionLost, Err: err}
	}
	return &Error{Code: QueryFailed, Err: err}
}

// IsConnectionError reports whether err means that a database server could not be reached, or that
// its connection was lost.
func IsConnectionError(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && (e.Code == ConnectionFailed || e.Code == ConnectionLost)
}

// getConnection returns an idle connection to url, or else a new one.
func getConnection(ctx context.Context, url string) (*pgconn.PgConn, error) {
	if conn := idleConnections.take(url); conn != nil {
		return conn, nil
	}
	config, err := parseConnectionURL(url)
	if err != nil {
		return nil, err
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, ConnectTimeout)
	config.RuntimeParams["client_encoding"] = "UTF8"
	config.RuntimeParams["application_name"] = cmp.Or(config.RuntimeParams["application_name"], "idss")
	conn, err := pgconn.ConnectConfig(ctx, config)
	if err != nil {
		return nil, &Error{Code: ConnectionFailed, Err: summarizeConnectError(err)}
	}
	return conn, nil
}

// parseConnectionURL returns the settings of url, completed from the PG* environment variables and
// the password file. A parse error may quote any part of its input, so only that of the redacted
// URL is returned.
func parseConnectionURL(url string) (*pgconn.Config, error) {
	if !urlParts().MatchString(url) {
		return nil, &Error{Code: MalformedURL}
	}
	scheme, location, _ := strings.Cut(url, "://")
	url = strings.ToLower(scheme) + "://" + location
	config, err := pgconn.ParseConfig(url)
	if err == nil {
		return config, nil
	}
	if _, err := pgconn.ParseConfig(RedactPath(url)); err != nil {
		return nil, &Error{Code: ConnectionFailed, Err: err}
	}
	return nil, &Error{Code: MalformedURL}
}

// summarizeConnectError returns the last line of the cause of err. The earlier ones are attempts
// that pgconn followed with another, such as TLS before plain text.
func summarizeConnectError(err error) error {
	if serverErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		return errors.New(serverErr.Message)
	}
	lines := strings.Split(cmp.Or(errors.Unwrap(err), err).Error(), "\n")
	return errors.New(strings.TrimSpace(lines[len(lines)-1]))
}

// A connectionPool holds connections for idleTimeout after their last use.
type connectionPool struct {
	mu   sync.Mutex
	idle []*idleConnection
}

type idleConnection struct {
	url   string
	conn  *pgconn.PgConn
	timer *time.Timer // closes conn
}

var idleConnections connectionPool

func (p *connectionPool) add(url string, conn *pgconn.PgConn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	entry := &idleConnection{url: url, conn: conn}
	entry.timer = time.AfterFunc(idleTimeout, func() {
		p.mu.Lock()
		p.idle = slices.DeleteFunc(p.idle, func(other *idleConnection) bool { return other == entry })
		p.mu.Unlock()
		_ = conn.Close(context.Background())
	})
	p.idle = append(p.idle, entry)
}

// take removes and returns a connection to url, or returns nil.
func (p *connectionPool) take(url string) *pgconn.PgConn {
	p.mu.Lock()
	defer p.mu.Unlock()
	for index, entry := range p.idle {
		if entry.url == url && entry.timer.Stop() {
			p.idle = slices.Delete(p.idle, index, index+1)
			return entry.conn
		}
	}
	return nil
}
