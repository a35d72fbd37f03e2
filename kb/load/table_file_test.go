package load_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/load"
	"idss/kb/value"
)

func TestTableFromFile(t *testing.T) {
	const base = `
goals = ["rate"]
facts.months = { type = "number", default = 7.5, label = "Term" }
facts.rate.type = "number"
tables.rates = { then = ["rate"], from = "rates" }`
	for _, test := range [][2]string{
		{"months,rate,because\n<= 6,1%,Short\n(6..36),4.5%,\"Long, or so\"\n", "0.045"},
		{"\ufeffRates;;\r\n\r\nTERM;Rate;\r\n<= 7,4;1;\r\n[7,5..36);1.000,25;\r\n", "1000.25"},
		{`[{"months": "> 7", "rate": 2}]`, "2"},
		{"Rates\n\nmonths,rate\n\n<= 6,1\n> 6,high\n", `rates:6:2: "high" is not a number`},
		{`[{"months": 1, "rate": 2}, {"months": 2, "rate": "x"}]`, `rates:2:2: "x" is not a number`},
		{"months;rate\n1;1.200\n", `rates:2:2: "1.200" is ambiguous: add decimal`},
		{"rate,moths\n1,1\n", `rates:1:2: `},
		{"months,rate\n1,2,3\n", "b.toml:5:42: rates:2: the row has more cells than the header"},
		{"months,rate\n", "b.toml:5:42: a table needs a header and at least one row"},
	} {
		var actual string
		if b, err := load.Load(kb.SourceRoot{FS: fstest.MapFS{"b.toml": {Data: []byte(base)}, "rates": {Data: []byte(test[0])}}, MainFile: "b.toml"}); err != nil {
			actual = err.Error()
		} else {
			actual = infer.Compile(b).NewEval().Root.Ref(b.Goals[0]).Value().FormatDecimal(value.SignificantDigits)
		}
		if actual != test[1] && (!strings.Contains(test[1], ":") || !strings.HasPrefix(actual, test[1])) {
			t.Errorf("Load with the table %q = %s, expected %s", test[0], actual, test[1])
		}
	}
}
