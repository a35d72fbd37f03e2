package data

import (
	"context"
	"encoding/json"
	"strconv"
)

// tablesQuery selects each table and view that the user may read. The query of a table orders its
// rows by its primary key, so that a row's number is the same in each run.
const tablesQuery = `select
		case when pg_table_is_visible(c.oid) then c.relname::text else n.nspname || '.' || c.relname end,
		n.nspname || '.' || c.relname,
		c.relkind not in ('r', 'p') or c.relispartition,
		(select coalesce(json_agg(a.attname order by a.attnum), '[]') from pg_attribute a
			where a.attrelid = c.oid and a.attnum > 0 and not a.attisdropped),
		format('select * from %I.%I', n.nspname, c.relname) || coalesce((
			select ' order by ' || string_agg(quote_ident(a.attname), ', ' order by array_position(k.conkey, a.attnum))
			from pg_constraint k join pg_attribute a on a.attrelid = k.conrelid and a.attnum = any(k.conkey)
			where k.conrelid = c.oid and k.contype = 'p'), '')
	from pg_class c join pg_namespace n on n.oid = c.relnamespace
	where c.relkind in ('r', 'p', 'v', 'm', 'f') and n.nspname !~ '^(pg_|information_schema$)'
		and has_schema_privilege(n.oid, 'usage') and has_table_privilege(c.oid, 'select')
	order by 1`

// listPostgresTables returns the tables and views of the database at url.
func listPostgresTables(ctx context.Context, url string) ([]databaseTable, error) {
	tx, err := beginTransaction(ctx, url)
	if err != nil {
		return nil, err
	}
	defer tx.end()
	result := tx.conn.ExecParams(ctx, tablesQuery, nil, nil, nil, nil).Read()
	if result.Err != nil {
		return nil, tx.wrapError(result.Err)
	}
	tables := make([]databaseTable, len(result.Rows))
	for index, row := range result.Rows {
		tables[index] = databaseTable{name: string(row[0]), qualifiedName: string(row[1]), requiresExplicitName: string(row[2]) == "t", query: string(row[4])}
		if err := json.Unmarshal(row[3], &tables[index].columns); err != nil {
			return nil, err
		}
	}
	return tables, nil
}

// innerTypeQuery selects the base type of the domain $1, or the element type of the array $1, and
// whether it is an array. It selects no row for any other type.
const innerTypeQuery = `select case typtype when 'd' then typbasetype else typelem end, typtype != 'd' from pg_catalog.pg_type
	where oid = $1 and (typtype = 'd' or typoutput = 'array_out'::regproc and typdelim = ',')`

// findConverter returns the converter for values of the type typeID.
func (tx *postgresTransaction) findConverter(ctx context.Context, typeID uint32) (cellConverter, error) {
	if converter := getScalarConverter(typeID, tx.moneyScale); converter != nil {
		return converter, nil
	}
	result := tx.conn.ExecParams(ctx, innerTypeQuery, [][]byte{strconv.AppendUint(nil, uint64(typeID), 10)}, nil, nil, nil).Read()
	if result.Err != nil || len(result.Rows) == 0 {
		return convertText, result.Err
	}
	innerID, err := strconv.ParseUint(string(result.Rows[0][0]), 10, 32)
	if err != nil {
		return nil, err
	}
	converter, err := tx.findConverter(ctx, uint32(innerID))
	if isArray := string(result.Rows[0][1]) == "t"; isArray {
		return func(text string) (Kind, string) { return JSON, convertArray(text, converter) }, err
	}
	return converter, err
}
