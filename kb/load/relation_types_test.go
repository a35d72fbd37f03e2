package load

import (
	"strings"
	"testing"
	"testing/fstest"

	"idss/kb"
	"idss/kb/value"
)

func TestRelationColumnTypeCountsEveryRow(t *testing.T) {
	const source = `goals = ["n"]
facts.n.formula = "count(shipped)"
relations.shipped = { columns = ["sku"], from = "shipped.csv" }
relations.recalled = { columns = ["sku"], rows = [42] }
relations.affected.columns = ["sku"]
rules.join = { if = "shipped(?s) and recalled(?s)", then = "affected(?s)" }`
	for lastCell, expected := range map[string]value.Kind{
		"0042": value.Text, "4000123412341234": value.Text, "none": value.Text, "0": value.Number, "0.5": value.Number,
	} {
		files := fstest.MapFS{
			"base.toml":   {Data: []byte(source)},
			"shipped.csv": {Data: []byte("sku\n" + strings.Repeat("5\n", 3000) + lastCell + "\n")},
		}
		base, err := Load(kb.SourceRoot{FS: files, MainFile: "base.toml"})
		if err != nil {
			t.Fatalf("Load with the last cell %q: %v", lastCell, err)
		}
		for _, relation := range base.Relations {
			if actual := relation.Columns[0].Type.Kind; actual != expected {
				t.Errorf("Load with the last cell %q gives %s the kind %v, expected %v", lastCell, relation.FormatSignature(), actual, expected)
			}
		}
	}
}
