package data

import (
	"errors"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

// A databaseTable is an entry of a database's catalog.
type databaseTable struct {
	name string
	// qualifiedName includes the schema. It is empty for SQLite.
	qualifiedName string
	// requiresExplicitName is true for a view, or a part of another table.
	requiresExplicitName bool
	columns              []string
	query                string // selects all its rows
}

// chooseDatabaseTable returns the one of tables that o.Sheet names, or else the one whose columns
// rank highest.
func (o Options) chooseDatabaseTable(tables []databaseTable) (databaseTable, error) {
	if o.Sheet != "" {
		return o.findDatabaseTable(tables)
	}
	var best []databaseTable
	maxRank := 0
	for _, table := range tables {
		switch rank := o.rankTable(table.columns); {
		case table.requiresExplicitName:
		case rank > maxRank:
			best = []databaseTable{table}
			maxRank = rank
		case rank == maxRank:
			best = append(best, table)
		}
	}
	switch {
	case len(best) == 1:
		return best[0], nil
	case len(tables) == 0:
		return databaseTable{}, &Error{Code: NoTables}
	case len(best) == 0:
		best = tables
	}
	return databaseTable{}, &Error{Code: AmbiguousSheet, Names: listTableNames(best)}
}

// findDatabaseTable returns the table that o.Sheet names. It ignores case unless a name is exact.
func (o Options) findDatabaseTable(tables []databaseTable) (databaseTable, error) {
	exactIndex := slices.IndexFunc(tables, func(table databaseTable) bool { return table.name == o.Sheet || table.qualifiedName == o.Sheet })
	if exactIndex >= 0 {
		return tables[exactIndex], nil
	}
	matches := slices.DeleteFunc(slices.Clone(tables), func(table databaseTable) bool {
		return !strings.EqualFold(table.name, o.Sheet) && !strings.EqualFold(table.qualifiedName, o.Sheet)
	})
	switch len(matches) {
	case 0:
		return databaseTable{}, &Error{Code: NoSuchSheet, Value: o.Sheet, Names: listTableNames(tables)}
	case 1:
		return matches[0], nil
	}
	return databaseTable{}, &Error{Code: AmbiguousSheet, Names: listTableNames(matches)}
}

func listTableNames(tables []databaseTable) (names []string) {
	for _, table := range tables {
		names = append(names, table.name)
	}
	return names
}

// isMissingTableCause reports whether err is a database's error for a query that names a missing
// table. SQLite has no error code for that, so its message is matched.
func isMissingTableCause(err error) bool {
	const undefinedTable = "42P01"
	if serverErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		return serverErr.Code == undefinedTable
	}
	return strings.Contains(err.Error(), "no such table: ")
}
