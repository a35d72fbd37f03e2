package browse

import (
	"strings"
	"testing"

	"idss/consult/author"
	"idss/consult/session"
	"idss/kb"
	"idss/knowledge"
)

const depotBase = `goals = ["advice"]

# What is held.
[facts.crates]
list_of = "crate"
from = "data/crates.csv"

[facts]
limit.type = "number"
part.type = "text"
advice.choices = ["keep", "move"]
spare.type = "bool"
limit.min = 0

[frames.crate.facts]
kilos.type = "number"
load.formula = "double(kilos)"

[functions.double]
args = ["x"]
formula = "2 * x"

[tables.plan]
then = ["advice"]
rows = """
| sum(crates, it.load) > limit | advice |
| yes                          | move   |
"""

[rules.fitted]
if = "within(part, 'engine')"
then = { advice = "keep" }

[relations]
part_of = { columns = ["a", "b"], rows = [["pump", "engine"]] }
within.columns = ["a", "b"]

[rules.directly]
if = "part_of(?a, ?b)"
then = "within(?a, ?b)"
`

func joinNames(items []*Item) string {
	var all []string
	for _, item := range items {
		all = append(all, item.Name)
	}
	return strings.Join(all, " ")
}

func TestLinksAndFindings(t *testing.T) {
	program, err := session.Load(kb.SourceRoot{MainFile: "depot.toml", FS: kb.NewMemoryFS(map[string][]byte{
		"depot.toml": []byte(depotBase), "data/crates.csv": []byte("kilos\n4\n"),
	})})
	if err != nil {
		t.Fatal(err)
	}
	c := NewCatalog(program.Base)
	findings, _ := author.Check(t.Context(), program)
	c.AddFindings(findings)
	for _, check := range [][2]string{
		{joinNames(c.Items[Facts]), "crates limit part advice spare crate.kilos crate.load"},
		{joinNames(c.findItem(Facts, "advice").Uses), "plan fitted"},
		{joinNames(c.findItem(Tables, "plan").Uses), "crates crate.load limit"},
		{joinNames(c.findItem(Rules, "fitted").Uses), "within part"},
		{joinNames(c.findItem(Relations, "within").Uses), "directly"},
		{joinNames(c.findItem(Relations, "part_of").UsedBy), "directly"},
		{joinNames(c.findItem(Functions, "double").UsedBy), "crate.load"},
		{joinNames(c.findItem(Frames, "crate").UsedBy), "crates"},
		{joinNames(c.findItem(Data, "data/crates.csv").UsedBy), "crates"},
		{joinNames(c.ListQuestionDependencies(c.findItem(Facts, "advice"))), "crates crate.kilos limit part"},
		{joinNames(c.findItem(Facts, "spare").Findings), "warning · unused"},
		{c.findItem(Data, "data/crates.csv").Text[0], "kilos\n4"},
		{c.findItem(Facts, "limit").Text[0], "limit.type = \"number\"\nlimit.min = 0"},
		{c.findItem(Facts, "crates").Text[0], "# What is held.\n[facts.crates]\nlist_of = \"crate\"\nfrom = \"data/crates.csv\""},
	} {
		if check[0] != check[1] {
			t.Errorf("catalog lookup = %q, expected %q", check[0], check[1])
		}
	}
}

func TestEveryBundledItemIsLinked(t *testing.T) {
	library := session.Library{Bundled: knowledge.Files}
	for _, name := range library.Names() {
		program, err := library.Open(name)
		if err != nil {
			t.Fatal(err)
		}
		c := NewCatalog(program.Base)
		for section, items := range c.Items {
			for _, item := range items {
				used := item.UsedBy != nil || Section(section) == Facts || Section(section) == Methods
				if read := Section(section) == Problems || Section(section) == Relations; !used && !read || Section(section) == Problems && item.Uses == nil {
					t.Errorf("%s: %s has no links, expected at least one", name, item.Name)
				}
			}
		}
	}
}

func TestMethodsListTheirSettings(t *testing.T) {
	var all string
	for _, item := range buildMethodItems() {
		all += item.Text[0] + "\n"
		if item.Label[1] == "" {
			t.Errorf("the Chinese label of %s is empty, expected a text", item.Name)
		}
	}
	for _, expected := range []string{`method = "backprop"`, `method = "alphabeta"`, "made by crossover\npc = 0.8\n", `selection = "tournament"`} {
		if !strings.Contains(all, expected) {
			t.Errorf("buildMethodItems() =\n%s\nexpected it to contain %q", all, expected)
		}
	}
}
