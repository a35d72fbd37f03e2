package session_test

import (
	"encoding/json"
	"strings"
	"testing"

	"idss/consult/session"
	"idss/kb"
	"idss/kb/infer"
	"idss/kb/load"
)

// loadBase loads main.toml from pairs of file names and contents.
func loadBase(files ...string) (*kb.Base, error) {
	contents := map[string][]byte{}
	for i := 0; i < len(files); i += 2 {
		contents[files[i]] = []byte(files[i+1])
	}
	return load.Load(kb.SourceRoot{FS: kb.NewMemoryFS(contents), MainFile: "main.toml"})
}

// runWithFlags returns the first goal as JSON, or the evaluation or validation error as text,
// given flags of the form NAME=VALUE.
func runWithFlags(t *testing.T, base *kb.Base, flags []string) string {
	t.Helper()
	sess := session.New(infer.Compile(base), session.Unattended)
	for _, flag := range flags {
		name, text, _ := strings.Cut(flag, "=")
		if validationErr := sess.SetFromFlag(name, text); validationErr != nil {
			return english.FormatValidationReason(validationErr)
		}
	}
	goal := sess.Outcome().Goals[0]
	if goal.Verdict.Value.IsError() {
		return english.FormatEvalError(sess.Eval, goal.Verdict.Value)
	}
	encoded, err := json.Marshal(session.ValueToJSON(sess.Eval, &goal.Fact.FormatSpec, goal.Verdict.Value))
	if err != nil {
		t.Fatal(err)
	}
	return string(encoded)
}

const (
	twoGrades = `facts.a = { choices = ["minor", "major", "critical"] }
		facts.b = { choices = { minor = "Small", major = "Large", critical = "Grave" } }
		facts.other = { choices = ["critical", "minor"] }
		facts.flag.type = "bool"
		facts.note.type = "text"
		`
	lengths = `facts.road = { type = "number", unit = "km" }
		facts.path = { type = "number", unit = "m" }
		facts.paths = { list_of = "number", unit = { en = "metres", zh = "米" } }
		facts.wage = { type = "number", unit = "GBP per week" }
		facts.pay = { type = "number", unit = "£/month" }
		facts.salary = { type = "number", unit = "GBP/year" }
		facts.francs = { type = "number", unit = "CHF" }
		facts.dollars = { type = "number", unit = "USD" }
		facts.capital = { type = "number", unit = "亿元" }
		facts.fee = { type = "number", unit = "元" }
		facts.term = { type = "integer", unit = "months" }
		facts.start.type = "date"
		facts.crates = { type = "number", unit = "crates" }
		facts.pallets = { type = "number", unit = "pallets" }
		facts.share = { type = "number", unit = "%" }
		facts.rate.type = "number"
		`
	tariff = `facts.g = { type = "number", combine = "unique" }
		facts.weight = { type = "number", min = 0 }
		facts.urgent.type = "bool"
		rules.free = { if = "weight = 0", then.g = 0 }
		rules.light = { if = "10 / weight >= 1", then.g = 4 }
		rules.light_too = { if = "weight in [8..10]", then.g = 4 }
		rules.heavy = { if = "weight > 10", then.g = 9 }
		rules.rush = { if = "urgent and weight > 20", then.g = 15 }
		`
	codeTable = `facts.code.type = "text"
		facts.g = { type = "integer", else = 0 }
		tables.t = { then = "g", rows = "code | g \n ['E10'..'E14') | 1 \n J00..J06 | 2 \n 'a..b' | 3 \n wait... | 4" }
		`
	numberList = `facts.xs.list_of = "number"
		`
	percentage = `facts.g = { type = "number", unit = "%" }`
	shipped    = `facts.g.type = "date"`
)

func defineGoal(formula string) string { return "facts.g.formula = \"" + formula + "\"\n" }

func TestSemantics(t *testing.T) {
	grades := []string{"a=critical", "b=minor", "flag=no"}
	for _, test := range []struct {
		source   string
		flags    []string
		expected string
	}{
		{twoGrades + defineGoal("max(a, b)"), grades, `"critical"`},
		{twoGrades + defineGoal("min(a, b)"), grades, `"minor"`},
		{twoGrades + defineGoal("sort([a, b])"), grades, `["minor","critical"]`},
		{twoGrades + defineGoal("a > b"), grades, "true"},
		{twoGrades + defineGoal("all([a, b], it >= 'major')"), grades, "false"},
		{twoGrades + defineGoal("(if flag then b else a) > 'major'"), grades, "true"},
		{twoGrades + defineGoal("max(a, note)"), []string{"a=critical", "note=minor"}, `"critical"`},
		{twoGrades + defineGoal("a = other"), []string{"a=critical", "other=critical"}, "true"},

		{tariff, []string{"weight=9"}, "4"},
		{tariff, []string{"weight=0"}, "0"},
		{tariff, []string{"weight=15"}, "9"},
		{tariff, []string{"weight=25"}, "null"},
		{tariff, []string{"weight=25", "urgent=no"}, "9"},
		{tariff, []string{"weight=25", "urgent=yes"}, "two rules for g hold and disagree: rule heavy gives 9, and rule rush gives 15"},

		{lengths + defineGoal("road + convert(path, 'km')"), []string{"road=2", "path=350"}, "2.35"},
		{lengths + defineGoal("convert(sum(paths), 'km')"), []string{"paths=400;1.1 km"}, "1.5"},
		{lengths + defineGoal("convert(salary, 'GBP/month') - pay"), []string{"salary=24000", "pay=1500"}, "500"},
		{lengths + defineGoal("convert(capital, '元') + fee"), []string{"capital=0.5", "fee=1"}, "50000001"},
		{lengths + defineGoal("f(path)") + `functions.f = { args = ["x"], formula = "convert(x, 'cm')" }`, []string{"path=2"}, "200"},
		{lengths + defineGoal("path"), []string{"path=250cm"}, "2.5"},
		{lengths + defineGoal("road"), []string{"road=750 m"}, "0.75"},
		{lengths + defineGoal("pay"), []string{"pay=1200 GBP/year"}, "100"},
		{lengths + defineGoal("term"), []string{"term=30 days"}, `"30 days" has the wrong unit; expected months`},

		{codeTable, []string{"code=E11"}, "1"},
		{codeTable, []string{"code=E14"}, "0"},
		{codeTable, []string{"code=J03"}, "2"},
		{codeTable, []string{"code=a..b"}, "3"},
		{codeTable, []string{"code=wait..."}, "4"},
		{`facts.name.type = "text"` + "\n" + defineGoal("name = 'Zoe\u0308 Roux'"), []string{"name=Zo\u00eb\u00a0Roux"}, "true"},

		{numberList + defineGoal("xs[2..9]"), []string{"xs=1;2;3"}, "[2,3]"},
		{numberList + defineGoal("xs[-2..-1]"), []string{"xs=1;2;3"}, "[2,3]"},
		{numberList + defineGoal("xs[2..-1]"), []string{"xs=1;2;3"}, "[2,3]"},
		{numberList + defineGoal("xs[count(xs) - 3..2]"), []string{"xs=1;2;3"}, "g takes a slice with index 0, or from a negative index to a positive one"},
		{numberList + defineGoal("xs[count(xs) - 4..2]"), []string{"xs=1;2;3"}, "g takes a slice with index 0, or from a negative index to a positive one"},
		{numberList + defineGoal("xs"), []string{"xs=4 5 6000"}, "[4,5,6000]"},
		{numberList + defineGoal("xs"), []string{"xs=4;5;"}, "[4,5]"},
		{numberList + defineGoal("xs"), []string{"xs=4;\n5\r\n"}, "[4,5]"},
		{numberList + defineGoal("xs"), []string{"xs=2 500; 7"}, "[2500,7]"},
		{numberList + defineGoal("xs"), []string{"xs=4,,5"}, `"4,,5" has an empty item; every item of a list must be given`},
		{numberList + defineGoal("xs"), []string{"xs=;5"}, `";5" has an empty item; every item of a list must be given`},
		{numberList + defineGoal("xs"), []string{"xs=7 2 500"}, `"7 2 500" is ambiguous: its space could mark thousands or separate items; put semicolons between the items`},

		{percentage, []string{"g=0.4"}, "0.4"},
		{percentage, []string{"g=-1"}, "-1"},
		{percentage, []string{"g=140%"}, "1.4"},
		{percentage, []string{"g=12.5"}, `"12.5" is ambiguous: write 12.5% or 1250%`},
		{percentage, []string{"g=七"}, `"七" is ambiguous: write 7% or 700%`},

		{shipped, []string{"g=2027-03-04T23:59:59.5+08:00"}, `"2027-03-04"`},
		{shipped, []string{"g=4 Mar 2027 9:05 pm"}, `"2027-03-04"`},
		{shipped, []string{"g=2027年3月4日 下午3:00"}, `"2027-03-04"`},
		{shipped, []string{"g=2027-03-04 12:61"}, `"2027-03-04 12:61" has an invalid time of day`},
		{shipped, []string{"g=2027-03-04 13:00 pm"}, `"2027-03-04 13:00 pm" has an invalid time of day`},
		{shipped, []string{"g=2027-03-04 10:00 or later"}, `"2027-03-04 10:00 or later" has an invalid time of day`},
	} {
		base, err := loadBase("main.toml", "goals = ['g']\n"+test.source)
		if err != nil {
			t.Errorf("Load(%s) = %v, expected no error", test.source, err)
			continue
		}
		if actual := runWithFlags(t, base, test.flags); actual != test.expected {
			t.Errorf("run(%s, %q) = %s, expected %s", test.source, test.flags, actual, test.expected)
		}
	}
}

func TestLoadDiagnostics(t *testing.T) {
	const unordered = "error: these facts have different choices"
	for _, test := range []struct{ source, expected string }{
		{twoGrades + defineGoal("max(a, other)"), unordered},
		{twoGrades + defineGoal("sort([a, other])"), unordered},
		{twoGrades + defineGoal("a < other"), unordered},
		{twoGrades + defineGoal("any([a, other], it > 'minor')"), unordered},
		{twoGrades + defineGoal("either > 'minor'") + `facts.either.formula = "if flag then a else other"`, unordered},
		{twoGrades + `facts.g = { type = "text", combine = "max" }` + "\nrules.r.then.g = '=a'", `error: "max" would order choices as text`},
		{twoGrades + defineGoal("count(distinct([a, other]))"), "clean"},
		{numberList + defineGoal("concat(xs, [4])"), "error: concat joins texts"},
		{numberList + defineGoal("concat('all: ', text(xs))"), "clean"},

		{lengths + defineGoal("road - path"), `error: this mixes "km" with "m"; write convert(…, 'km')`},
		{lengths + defineGoal("max(road, 2, path)"), `error: this mixes "km" with "m"`},
		{lengths + defineGoal("sum([road, path])"), `error: this mixes "km" with "m"`},
		{lengths + defineGoal("any(paths, it > road)"), `error: this mixes "metres" with "km"`},
		{lengths + defineGoal("rest < road") + `facts.rest.formula = "path - 10"`, `error: this mixes "m" with "km"`},
		{lengths + defineGoal("f(road, path)") + `functions.f = { args = ["x", "y"], formula = "x + y" }`, `error: this mixes "km" with "m"`},
		{lengths + `facts.g = { type = "bool", else = false }` + "\n" + `tables.t = { then = "g", rows = "road | g \n > path | true" }`, `error: this mixes "km" with "m"`},
		{lengths + `facts.g = { formula = "path", unit = "km" }`, `error: "g" is declared in "km", but this is in "m"`},
		{lengths + defineGoal("pay > salary"), `error: this mixes "£/month" with "GBP/year"`},
		{lengths + defineGoal("wage > pay"), `error: this mixes "GBP per week" with "£/month"`},
		{lengths + defineGoal("francs + dollars"), `error: this mixes "CHF" with "USD"`},
		{lengths + defineGoal("capital > fee"), `error: this mixes "亿元" with "元"`},
		{lengths + defineGoal("capital > 2亿"), "error: 2亿 has a multiplier"},
		{lengths + defineGoal("capital in [1亿..2亿]"), "error: 2亿 has a multiplier"},
		{lengths + defineGoal("capital * 70% > 2 * 5000万"), "error: 5000万 has a multiplier"},
		{lengths + defineGoal("start + term"), "error: this adds days to a date"},
		{lengths + defineGoal("convert(francs, 'USD')"), "error: there is no exact factor"},
		{lengths + defineGoal("convert(wage, 'GBP/month')"), "error: there is no exact factor"},
		{lengths + defineGoal("convert(rate, 'm')"), "error: convert needs a value"},
		{lengths + defineGoal("convert(road, 'leagues')"), `error: "leagues" is not a unit`},
		{defineGoal("convert(3, 'm')"), "error: convert needs a value"},
		{lengths + defineGoal("if rate > 1 then road else path"), `warning: this mixes "km" with "m"`},
		{lengths + defineGoal("if rate > 1 then road else path / 1000"), "clean"},
		{lengths + defineGoal("if rate > 1 then francs else dollars"), "clean"},
		{lengths + defineGoal("convert(road * 1000, 'm')"), "warning: this is already scaled"},
		{lengths + defineGoal("convert(road * 2, 'm')"), "clean"},
		{`facts.water = { type = "number", unit = "ML" }` + "\n" + defineGoal("convert(water, 'litres')"), "error: convert needs a value"},
		{lengths + defineGoal("pay * 3 <= salary"), "warning: this mixes"},
		{lengths + defineGoal("pay <= salary * share"), "warning: this mixes"},
		{lengths + defineGoal("pay <= salary * (1 - share)"), "warning: this mixes"},
		{lengths + defineGoal("pay <= salary * (1 - 20%)"), "warning: this mixes"},
		{lengths + defineGoal("pay <= salary / (1 + share) / 12"), "clean"},
		{lengths + defineGoal("pay / salary"), "warning: this mixes"},
		{lengths + defineGoal("francs * 1.1 + dollars"), "warning: this mixes"},
		{lengths + defineGoal("pay * 12 <= salary * 0.4"), "clean"},
		{lengths + defineGoal("pay <= salary * 0.4 / 12"), "clean"},
		{lengths + defineGoal("wage * 52 <= salary"), "clean"},
		{lengths + defineGoal("road * 1000 + path"), "clean"},
		{lengths + defineGoal("francs * rate + dollars"), "clean"},
		{lengths + defineGoal("crates + pallets + road"), "clean"},
		{lengths + defineGoal("fee > 500万 and capital * 1亿 > 500万"), "clean"},
		{lengths + defineGoal("add_months(start, term)"), "clean"},
		{lengths + `facts.g = { formula = "francs * 1.1", unit = "USD" }`, "clean"},
	} {
		base, err := loadBase("main.toml", "goals = ['g']\n"+test.source)
		severity, message, _ := strings.Cut(test.expected, ": ")
		actualSeverity, actualMessage := "clean", ""
		if err != nil {
			actualSeverity, actualMessage = "error", err.Error()
		} else if len(base.Warnings) > 0 {
			actualSeverity, actualMessage = "warning", base.Warnings[0].Error()
		}
		if actualSeverity != severity || !strings.Contains(actualMessage, message) {
			t.Errorf("Load(%s) = %s: %s, expected %s", test.source, actualSeverity, actualMessage, test.expected)
		}
	}
}

func TestArchivedBaseLoadsDespiteUnitErrors(t *testing.T) {
	source := "goals = ['g']\n" + lengths + twoGrades + defineGoal("road + path > 1 and max(a, other) = 'minor'")
	_, err := load.Load(kb.SourceRoot{FS: kb.NewMemoryFS(map[string][]byte{"main.toml": []byte(source)}), MainFile: "main.toml", IsArchived: true})
	if err != nil {
		t.Errorf("Load(archived base) = %v, expected no error", err)
	}
}

func TestFunctionOfAFrameReadsItsOwnRecord(t *testing.T) {
	const policy = `facts.limit.type = "number"
		facts.accepted.formula = "count([1..40], fits(it))"
		functions.fits = { args = ["x"], formula = "x RELATION limit" }`
	base, err := loadBase("main.toml", `goals = ["g"]
		frames.old.include = ["old.toml"]
		frames.new.include = ["new.toml"]
		facts.limit = { default = 1000 }
		facts.olds.list_of = "old"
		facts.new.type = "new"
		facts.g.formula = "[olds[1].accepted, olds[2].accepted, new.accepted]"`,
		"old.toml", strings.Replace(policy, "RELATION", "<=", 1), "new.toml", strings.Replace(policy, "RELATION", "<", 1))
	if err != nil {
		t.Fatal(err)
	}
	flags := []string{`olds=[{"limit": 20}, {"limit": 30}]`, "new.limit=20"}
	if actual := runWithFlags(t, base, flags); actual != "[20,30,19]" {
		t.Errorf("run(%q) = %s, expected [20,30,19]", flags, actual)
	}
}
