package data

import (
	"context"
	"errors"
	"net"
	"net/url"
	"strings"
	"testing"
	"time"

	"idss/kb/data/postgrestest"
)

func TestRedactPath(t *testing.T) {
	for path, expected := range map[string]string{
		"a:b@c.csv":                                       "a:b@c.csv",
		"postgres://":                                     "postgres://",
		"postgresql://ada:s3cret@db:5432/bank":            "postgresql://ada@db:5432/bank",
		"postgres://:s3cret@[::1]:1,b/bank":               "postgres://[::1]:1,b/bank",
		"postgres://db/bank?sslmode=require&password=s&3": "postgres://db/bank?sslmode=require",
		"postgres://db?sslpassword=s3cret":                "postgres://db",
		"postgres://db?%70assword=s3cret":                 "postgres://db",
		"POSTGRES://ada:s3@cret@db":                       "POSTGRES://…",
		"postgres://ada:53/cret@db":                       "postgres://…",
		"postgres://ada:53?cret@db":                       "postgres://…",
		"postgres://ada:s3cret/bank":                      "postgres://…",
	} {
		if actual := RedactPath(path); actual != expected {
			t.Errorf("RedactPath(%q) = %q, expected %q", path, actual, expected)
		}
	}
	assertEqual(t, RedactURLs(`"@postgres://ada:s3 cret@db/bank" isn't a number`), `"@postgres://ada@db/bank" isn't a number`)
	message := (&Error{Code: MalformedURL, File: "postgres://…"}).Error()
	assertEqual(t, RedactURLs(message), message)
	assertEqual(t, RedactURLs("postgres://db:1/bank: no rows"), "postgres://db:1/bank: no rows")
}

func TestBindParameters(t *testing.T) {
	const opaque = `select x::int, $$:b;$$, $q$ $$ :b $q$, E'\' :b', a[1:2], x$y$ -- :b` + "\n"
	statement := must(bindParameters(opaque+"from t where k = any(array[:a,:b]) and y = :a::text", map[string]Cell{"a": {Text, nil}, "b": {}}))
	assertEqual(t, statement.sql, opaque+"from t where k = any(array[ $1, $2]) and y =  $1::text")
	assertEqual(t, statement.values[0] != nil && statement.values[1] == nil, true)
}

func TestConvertMoney(t *testing.T) {
	for _, test := range []struct {
		text     string
		scale    int
		expected string
	}{{"-1.234,50 €", 2, "-1234.50"}, {"($0.05)", 2, "-0.05"}, {"￥1,234", 0, "1234"}, {"د.ك. 1,234.500", 3, "1234.500"}} {
		if actual := convertMoney(test.text, test.scale); actual != test.expected {
			t.Errorf("convertMoney(%q, %d) = %s, expected %s", test.text, test.scale, actual, test.expected)
		}
	}
}

func TestPostgresValues(t *testing.T) {
	database := postgrestest.CreateDatabase(t, `create type grade as enum ('A', 'B c'); create domain amount as numeric(20, 2)`)
	for _, setting := range []string{"datestyle = 'SQL, DMY'", "intervalstyle = sql_standard", "extra_float_digits = -5", "client_encoding = latin1", "timezone = 'Asia/Shanghai'"} {
		database.Exec("alter database " + database.URL.Path[1:] + " set " + setting)
	}
	for _, test := range []struct {
		expression string
		kind       Kind
		text       string
	}{
		{"123456789012345678.91::amount", Number, "123456789012345678.91"},
		{"'-92233720368547758.08'::money", Number, "-92233720368547758.08"},
		{"12345678901234.56::float8", Number, "12345678901234.56"},
		{"0.1::float4", Number, "0.1"},
		{"'-infinity'::float8", Text, "-Infinity"},
		{"null::int", Empty, ""},
		{"false", Bool, "false"},
		{"'北 007'", Text, "北 007"},
		{"date '2026-02-01'", Date, "2026-02-01"},
		{"date '0044-03-15 BC'", Text, "0044-03-15 BC"},
		{"date 'infinity'", Text, "infinity"},
		{"timestamp '2026-02-01 23:30:00.5'", Date, "2026-02-01T23:30:00.5"},
		{"timestamptz '2026-02-01 00:30+08'", Text, "2026-02-01 00:30:00+08"},
		{"interval '1 year 2 months'", Text, "14 months"},
		{"interval '3 days'", Text, "3 days"},
		{"interval '45 hours'", Text, "45:00:00"},
		{"interval '-2 days 3 hours 0.25 seconds'", Text, "-44:59:59.75"},
		{"interval '1 month 2 days'", Text, "1 mon 2 days"},
		{`E'{"a":\n 1.10}'::json`, JSON, `{"a":1.10}`},
		{`'"x"'::jsonb`, Text, "x"},
		{"array[[1.50, null], [3, 4]]::amount[]", JSON, "[[1.50,null],[3.00,4.00]]"},
		{`array['NULL', 'a"\,}', '', '1']`, JSON, `["NULL","a\"\\,}","","1"]`},
		{`'[0:1]={A,"B c"}'::grade[]`, JSON, `["A","B c"]`},
		{"array[1234.5::money]", JSON, "[1234.50]"},
		{"'{}'::bool[]", JSON, "[]"},
	} {
		table := must(Open(t.Context(), NewFileSource(database.URL.String()), Options{Query: "select " + test.expression + ", 1"}))
		var rows []*Row
		for row, err := range table.Rows() {
			requireNoError(t, err)
			rows = append(rows, row)
		}
		if kind, text := rows[0].getKind(0), rows[0].Cells[0]; kind != test.kind || text != test.text {
			t.Errorf("select %s = kind %d %q, expected kind %d %q", test.expression, kind, text, test.kind, test.text)
		}
		requireNoError(t, table.Close())
	}
}

func TestPostgresQueries(t *testing.T) {
	database := postgrestest.CreateDatabase(t, `create table t(id int, unit text, day date); create sequence s;
		insert into t values (1, '007', '2026-01-02'), (2, '北', '2026-03-04');
		create function clear() returns void language sql as 'delete from t'`)
	params := map[string]Cell{
		"单位": {Text, []byte("北")}, "half": {Number, []byte("1.5")}, "one": {Number, []byte("1")},
		"day": {Date, []byte("2026-01-01")}, "quote": {Text, []byte("' or true --")},
	}
	for query, expected := range map[string]string{
		"select id from t where unit = :单位; -- :x":       "id / 1:2",
		"select id::text from t where id < :half":        "id / 1:1",
		"select id from t where day = :day + :one":       "id / 1:1",
		"select id from t where unit = :quote":           "id",
		"select $$;:x$$ as a from t limit:one":           "a / 1:;:x",
		"select :missing":                                "unbound_parameter@0",
		`select "unt" from t`:                            "query_failed@0",
		"select 1 / (id - 2) as a from t":                "a / query_failed@0",
		"delete from t":                                  "query_refused@0",
		"select 1; commit; delete from t":                "query_refused@0",
		"select * into u from t":                         "query_refused@0",
		"select clear()":                                 "clear / query_failed@0",
		"select nextval('s')":                            "nextval / query_failed@0",
		"with d as (delete from t returning id) table d": "id / query_failed@0",
	} {
		if actual := dumpTable(t, NewFileSource(database.URL.String()), Options{Query: query, Params: params}); actual != expected {
			t.Errorf("%q = %s, expected %s", query, actual, expected)
		}
	}
	assertEqual(t, database.Exec("select count(*) from t"), "2")
	_, err := Open(t.Context(), NewFileSource(database.URL.String()), Options{Query: "select * from absent"})
	assertEqual(t, IsMissingTable(err), true)
}

func TestPostgresTables(t *testing.T) {
	database := postgrestest.CreateDatabase(t, `create table loans(id int primary key, fee int); insert into loans values (2, 20), (1, 10);
		create view fees as select fee from loans where id = 1;
		create schema old; create table old."Lo""ans"(id int);
		create table events(day int) partition by range (day); create table events_1 partition of events default`)
	src := NewFileSource(database.URL.String())
	assertEqual(t, dumpTable(t, src, Options{IsKnown: matchNames("fee")}), "id|fee / 1:1|10 / 2:2|20")
	assertEqual(t, dumpTable(t, src, Options{IsKnown: matchNames("day")}), "day")
	assertEqual(t, dumpTable(t, src, Options{IsKnown: matchNames("id")}), "ambiguous_sheet@0")
	assertEqual(t, dumpTable(t, src, Options{Sheet: "public.FEES"}), "fee / 1:10")
	assertEqual(t, dumpTable(t, src, Options{Sheet: `old.lo"ans`}), "id")
	assertEqual(t, dumpTable(t, src, Options{Sheet: "loans; select 1"}), "no_such_sheet@0")

	table := must(Open(t.Context(), src, Options{Sheet: "loans"}))
	defer table.Close()
	assertEqual(t, table.Sheet, "loans")
	chunk := must(table.Next())
	var ids []string
	for range 2 {
		for row := range chunk {
			ids = append(ids, row.Cells[0])
		}
	}
	assertEqual(t, strings.Join(ids, " "), "1 2 1 2")
}

// endlessQuery gives more rows than a test reads. In a select list, the series is not materialized.
const endlessQuery = "select generate_series(1, 1000000000) as n"

const otherSessions = " from pg_stat_activity where datname = current_database() and application_name = 'idss'"

func waitUntilNoQueryRuns(t *testing.T, database *postgrestest.Database) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); database.Exec("select count(*)"+otherSessions+" and state = 'active'") != "0"; {
		if time.Now().After(deadline) {
			t.Fatal("the server is still running the query")
		}
	}
}

func TestPostgresInterruptions(t *testing.T) {
	database := postgrestest.CreateDatabase(t, "")
	src := NewFileSource(database.URL.String())

	table := must(Open(t.Context(), src, Options{Query: endlessQuery}))
	must(table.Next())
	database.Exec("select pg_terminate_backend(pid)" + otherSessions)
	var lastErr error
	for _, err := range table.Rows() {
		lastErr = err
	}
	assertEqual(t, getErrorCode(lastErr), ConnectionLost)
	requireNoError(t, table.Close())

	table = must(Open(t.Context(), src, Options{Query: endlessQuery}))
	requireNoError(t, table.Close())
	waitUntilNoQueryRuns(t, database)

	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	table, err := Open(ctx, src, Options{Query: "select pg_sleep(3600)"})
	if err == nil {
		_, err = table.Next()
		table.Close()
	}
	assertEqual(t, errors.Is(err, context.DeadlineExceeded), true)
	waitUntilNoQueryRuns(t, database)
}

func TestPostgresConnectionErrors(t *testing.T) {
	database := postgrestest.CreateDatabase(t, "")
	silentServer := must(net.Listen("tcp", "127.0.0.1:0"))
	defer silentServer.Close()
	location := database.URL.Host + database.URL.Path
	user := url.PathEscape(database.URL.User.Username())
	for target, expected := range map[string]string{
		user + ":s3cret@" + location:                                            "password authentication failed",
		user + "@" + location + "?password=s3cret":                              "password authentication failed",
		user + ":s3cret@" + location + "?sslmode=never":                         "sslmode is invalid",
		user + ":s3cret%zz@" + location:                                         "%40",
		user + ":s3cret@s3cret@" + location:                                     "%40",
		user + ":s3cret@" + silentServer.Addr().String() + "?connect_timeout=1": "timeout",
	} {
		_, err := Open(t.Context(), NewFileSource("postgres://"+target), Options{Query: "select 1"})
		if err == nil || !strings.Contains(err.Error(), expected) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("Open(%s) = %v, expected %q and no password", target, err, expected)
		}
	}
}
