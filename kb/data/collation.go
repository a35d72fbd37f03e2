package data

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"slices"
	"strings"
	"sync"

	"modernc.org/sqlite"

	"idss/kb/value"
)

// Text parameters of a query are normalized, like all text, but SQLite compares bytes. If a
// database holds unnormalized text, parameters are therefore compared under a normalizing
// collation. That prevents the use of indexes, so other databases do not get it.

const (
	normalizingCollation = "idss_normalized"
	normalizeFunction    = "idss_normalize"
)

var registerNormalization = sync.OnceValue(func() error {
	compare := func(a, b string) int { return strings.Compare(value.Normalize(a), value.Normalize(b)) }
	normalize := func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
		text, _ := args[0].(string)
		return value.Normalize(text), nil
	}
	return errors.Join(sqlite.RegisterCollationUtf8(normalizingCollation, compare),
		sqlite.RegisterDeterministicScalarFunction(normalizeFunction, 1, normalize))
})

// A TextScan caches whether one database holds unnormalized text, so that it is scanned once
// for any number of queries. It is safe for concurrent use.
type TextScan struct {
	once      sync.Once
	collation string
}

// collateParameters returns query with the normalizing collation on each parameter that needs
// it.
func collateParameters(ctx context.Context, conn *sql.Conn, query string, opts Options) string {
	scan := opts.TextScan
	return replaceTokens(query, func(token string) string {
		name, isParameter := cutParameter(token)
		if !isParameter || scan == nil || !hasUnnormalizedForms(opts.Params[name]) {
			return token
		}
		scan.once.Do(func() { scan.collation = chooseCollation(ctx, conn) })
		if scan.collation == "" {
			return token
		}
		return token + " collate " + scan.collation
	})
}

// chooseCollation returns the collation for text parameters, or "" if none is needed. It also
// returns "" if a column is declared NOCASE, which the collation would override.
func chooseCollation(ctx context.Context, conn *sql.Conn) string {
	nocaseTables, _ := queryStrings(ctx, conn, `select name from sqlite_schema where type = 'table' and sql like '%nocase%'`)
	if nocaseTables != nil || !hasUnnormalizedText(ctx, conn) {
		return ""
	}
	return normalizingCollation
}

// hasUnnormalizedForms reports whether different stored text could normalize to cell, which
// requires a space or a non-ASCII character.
func hasUnnormalizedForms(cell Cell) bool {
	return cell.Kind == Text && slices.ContainsFunc(cell.Text, func(b byte) bool { return b == ' ' || b > '~' })
}

// hasUnnormalizedText reports whether any column of the database holds unnormalized text. It
// skips an unreadable table, which a query that needs it will report.
func hasUnnormalizedText(ctx context.Context, conn *sql.Conn) bool {
	tables, _ := queryStrings(ctx, conn, `select name from sqlite_schema where type = 'table' and name not glob 'sqlite_*'`)
	for _, table := range tables {
		columns, _ := queryStrings(ctx, conn, `select name from pragma_table_info(?)`, table)
		for _, column := range columns {
			column = quoteIdentifier(column)
			found, _ := queryStrings(ctx, conn, `select 'found' from main.`+quoteIdentifier(table)+` where typeof(`+column+`) = 'text'
				and length(`+column+`) < octet_length(`+column+`) and `+column+` <> `+normalizeFunction+`(`+column+`) limit 1`)
			if found != nil {
				return true
			}
		}
	}
	return false
}

func quoteIdentifier(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }
