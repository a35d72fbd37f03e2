package data

import (
	"bytes"
	"os"
	"testing"
)

func TestExtractKeepsRowOrder(t *testing.T) {
	const rows = "insert into t values (1, 30, 'a', 'private'), (1, 10, 'b', 'private'), (1, 20, '', 'private'), (2, 5, 'c', 'private');"
	for _, test := range []struct{ constraint, index, query, expected string }{
		{"", "", "select v from t where k = 1", "v / 1:30 / 2:10 / 3:20"},
		{"", "create index i on t (k, v);", "select v from t where k = 1", "v / 1:10 / 2:20 / 3:30"},
		{"", "create index i on t (k, v);", "select v from t indexed by i where k = 1", "v / 1:10 / 2:20 / 3:30"},
		{"", "create index i on t (k, tag desc);", "select v from t where k = 1", "v / 1:10 / 2:30 / 3:20"},
		{"", "create index i on t (k, -v) where tag != '';", "select v from t where k = 1 and tag != ''", "v / 1:30 / 2:10"},
		{", unique (k, v)", "", "select v from t where k = 1", "v / 1:10 / 2:20 / 3:30"},
	} {
		path := createDatabase(t, "create table t (k, v, tag, secret"+test.constraint+");"+test.index+rows)
		use := DatabaseUse{Query: test.query, Known: func(string) bool { return true }}
		content := must(os.ReadFile(path))
		extract := must(ExtractDatabase(t.Context(), content, []DatabaseUse{use}))
		for name, database := range map[string][]byte{"database": content, "extract": extract} {
			actual := dumpTable(t, NewStreamSource("a.db", bytes.NewReader(database)), Options{Query: test.query})
			if actual != test.expected {
				t.Errorf("%q with %q on the %s = %s, expected %s", test.query, test.constraint+test.index, name, actual, test.expected)
			}
		}
		if bytes.Contains(extract, []byte("private")) {
			t.Errorf("ExtractDatabase(%q) with %q kept an unread column", test.query, test.constraint+test.index)
		}
	}
}
