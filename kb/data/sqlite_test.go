package data

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const readingsSchema = `create table readings(unit text, volts decimal, day date);
	insert into readings values ('007', 0.1 + 0.2, '2026-01-02'), ('北', 9007199254740993, null);`

func createDatabase(t *testing.T, script string) string {
	dir := t.TempDir()
	db := must(sql.Open("sqlite", filepath.Join(dir, "a.db")+"?_pragma=synchronous(0)"))
	must(db.Exec(script))
	requireNoError(t, db.Close())
	path := filepath.Join(dir, "a #1?%.db")
	requireNoError(t, os.Rename(filepath.Join(dir, "a.db"), path))
	return path
}

func TestSQLiteSources(t *testing.T) {
	for _, journal := range []string{"delete", "wal"} {
		path := createDatabase(t, "pragma journal_mode = "+journal+";"+readingsSchema)
		dir, name := filepath.Split(path)
		for _, src := range []Source{NewFileSource(path), NewDirectorySource(os.DirFS(dir), name), NewStreamSource("stdin", strings.NewReader(readFile(path)))} {
			assertEqual(t, dumpTable(t, src, Options{}), "unit|volts|day / 1:007|0.3|2026-01-02 / 2:北|9007199254740993|")
		}
		assertEqual(t, dumpTable(t, NewFileSource(dir+"typo.db"), Options{}), "not_found@0")
		assertEqual(t, len(must(os.ReadDir(dir))), 1)
	}
}

func TestSQLiteWithActiveWriter(t *testing.T) {
	dir := t.TempDir()
	db := must(sql.Open("sqlite", filepath.Join(dir, "a.db")))
	defer db.Close()
	must(db.Exec("pragma journal_mode = wal; create table t(a); insert into t values (1)"))
	assertEqual(t, dumpTable(t, NewFileSource(filepath.Join(dir, "a.db")), Options{}), "a / 1:1")
	assertEqual(t, dumpTable(t, NewDirectorySource(os.DirFS(dir), "a.db"), Options{}), "a / 1:1")
}

func TestSQLiteTables(t *testing.T) {
	src := NewFileSource(createDatabase(t, readingsSchema+`create table "a""b"(x); create view v as select 1 as one`))
	assertEqual(t, dumpTable(t, src, Options{}), "ambiguous_sheet@0")
	assertEqual(t, dumpTable(t, src, Options{IsKnown: matchNames("x")}), "x")
	assertEqual(t, dumpTable(t, src, Options{IsKnown: matchNames("none")}), "ambiguous_sheet@0")
	assertEqual(t, dumpTable(t, src, Options{Sheet: `A"B`}), "x")
	assertEqual(t, dumpTable(t, src, Options{Sheet: "v"}), "one / 1:1")
	assertEqual(t, dumpTable(t, src, Options{Sheet: "w"}), "no_such_sheet@0")
	assertEqual(t, dumpTable(t, NewFileSource(writeTempFile(t, "a.csv", "id\n")), Options{Query: "select 1"}), "not_database@0")
}

func TestQueries(t *testing.T) {
	path := createDatabase(t, readingsSchema)
	before, other := readFile(path), filepath.Join(filepath.Dir(path), "other.db")
	params := map[string]Cell{"单位": {Text, []byte("北")}, "n": {Number, []byte("0.5")}, "bad": {Text, []byte("' or 1 --")}}
	const endless = "with recursive n(i) as (select 1 union all select i + 1 from n) "
	for query, expected := range map[string]string{
		"select r.unit from readings r where unit = :单位; -- :x;": "unit / 1:北",
		"select unit from readings where volts + 0 < :n":         "unit / 1:007",
		"select unit from readings where unit = :bad":            "unit",
		"select unit from readings order by volts desc":          "unit / 1:北 / 2:007",
		"select ';' as a, x'ff00' as b":                          "a|b / 1:;|ff00",
		"select value from json_each('[4]')":                     "value / 1:4",
		endless + "select i from n limit 2":                      "i / 1:1 / 2:2",
		endless + "select zeroblob(100000) from n":               "query_too_large@0",
		"select zeroblob(900000000)":                             "query_too_large@0",
		"select :missing":                                        "query_failed@0",
		`select "vots" from readings`:                            "query_failed@0",
		"with t as (select 1) delete from readings":              "query_refused@0",
		"delete from readings":                                   "query_refused@0",
		"attach '" + other + "' as o":                            "query_refused@0",
		"/* select */ vacuum into '" + other + "'":               "query_refused@0",
		"select 1; vacuum into '" + other + "'":                  "query_refused@0",
		"pragma user_version = 1":                                "query_refused@0",
		"select * from pragma_database_list":                     "query_refused@0",
	} {
		t.Run(query, func(t *testing.T) {
			assertEqual(t, dumpTable(t, NewFileSource(path), Options{Query: query, Params: params}), expected)
		})
	}
	assertEqual(t, readFile(path) == before, true)
	assertEqual(t, len(must(os.ReadDir(filepath.Dir(path)))), 1)

	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err := Open(ctx, NewFileSource(path), Options{Query: endless + "select i from n where i = 1"})
	assertEqual(t, errors.Is(err, context.DeadlineExceeded), true)
}

func TestParameters(t *testing.T) {
	names := must(ParseParameters(`SELECT ':a', "b:c", [:d] /* :e */ from t where x=:unit and y in (:年龄,:unit)`))
	assertEqual(t, strings.Join(names, " "), "unit 年龄")
}

func TestTextParameterMatchesUnnormalizedText(t *testing.T) {
	src := NewFileSource(createDatabase(t, "create table t(name text); create index i on t(name);"+
		"insert into t values ('Zo\u00eb Roux'), ('Zoe\u0308 Roux'), ('Zo\u00eb\u00a0Roux'), ('Zoe Roux')"))
	options := Options{
		Query:    "select count(*) as n from t where name = :name",
		Params:   map[string]Cell{"name": {Kind: Text, Text: []byte("Zo\u00eb Roux")}},
		TextScan: &TextScan{},
	}
	assertEqual(t, dumpTable(t, src, options), "n / 1:3")
}

func TestSQLiteSchemas(t *testing.T) {
	const customCollation = `create table t(name text collate nocase, fee); create index i on t(name); insert into t values ('x', 7);
		pragma writable_schema = on; update sqlite_schema set sql = replace(sql, 'nocase', 'unicode_fr');`
	const quotedView = `create table t(name, fee); insert into t values ('x', 7), ('y', 8); create view v as select fee from t where name = "y";`
	const searchTable = `create virtual table t using fts5(name, fee); insert into t values ('x y', 7), ('z', 8);`
	for _, test := range []struct{ script, sheet, query, expected string }{
		{"create table t(x real); insert into t values (9007199254740991), (0.1 + 0.7), (1e300)", "", "",
			"x / 1:9007199254740991 / 2:0.8 / 3:1e+300"},
		{"create table t(x real); insert into t values (23456789012345.67)", "", "", "x / 1:23456789012345.67"},
		{searchTable, "", "", "name|fee / 1:x y|7 / 2:z|8"},
		{searchTable, "", "select fee from t where t match 'z'", "fee / 1:8"},
		{"create virtual table t using rtree(id, low, high); insert into t values (1, 2, 3)", "", "", "id|low|high / 1:1|2|3"},
		{customCollation, "", "", "name|fee / 1:x|7"},
		{customCollation, "", "select name from t where fee = 7", "name / 1:x"},
		{customCollation, "", "select fee from t order by name", "query_failed@0"},
		{quotedView, "v", "", "fee / 1:8"},
		{quotedView, "", `select "fee" + 1, "fee" as "a""b" from v`, `"fee" + 1|a"b / 1:9|8`},
		{quotedView, "", `select "fea" from v`, "query_failed@0"},
		{quotedView, "", "select * from v, v as w", "fee|fee:1 / 1:8|8"},
		{"create table t(n integer); insert into t values (1)", "", "select n from t union all select '007'", "n / 1:1 / 2:007"},
		{"pragma user_version = 1", "", "", "no_tables@0"},
	} {
		path := createDatabase(t, test.script)
		options := Options{Sheet: test.sheet, Query: test.query}
		if actual := dumpTable(t, NewFileSource(path), options); actual != test.expected {
			t.Errorf("sheet %q, query %q after %q = %s, expected %s", test.sheet, test.query, test.script, actual, test.expected)
		}
		if test.query == "" || strings.HasSuffix(test.expected, "@0") {
			continue
		}
		extract := must(ExtractDatabase(t.Context(), []byte(readFile(path)), []DatabaseUse{{test.query, func(string) bool { return true }}}))
		if actual := dumpTable(t, NewStreamSource("a.db", strings.NewReader(string(extract))), options); actual != test.expected {
			t.Errorf("query %q on the extract of %q = %s, expected %s", test.query, test.script, actual, test.expected)
		}
	}
}

func TestSQLiteTableRank(t *testing.T) {
	src := NewFileSource(createDatabase(t, "create table current(fee, name); create table archive(fee); create table people(name)"))
	table := must(Open(t.Context(), src, Options{IsKnown: matchNames("fee", "name")}))
	defer table.Close()
	assertEqual(t, table.Sheet, "current")
	assertEqual(t, dumpTable(t, src, Options{IsKnown: matchNames("fee", "name"), IsRequired: matchNames("fee")}), "ambiguous_sheet@0")
}
