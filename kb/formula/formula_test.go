package formula_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/load"
	"idss/kb/syntax"
	"idss/kb/value"
)

func mustReadFile(t testing.TB, name string) string {
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// loadFormula loads a base with the TOML facts and one more fact, "it_gives", whose formula is
// source.
func loadFormula(facts, source string) (*kb.Base, error) {
	text := facts + "\n[facts.it_gives]\nformula = '''\n" + source + "'''\n"
	return load.Load(kb.SourceRoot{FS: fstest.MapFS{"f.toml": {Data: []byte(text)}}, MainFile: "f.toml"})
}

var errorCodeNames = map[value.ErrorCode]string{
	value.DivisionByZero: "DivisionByZero", value.NotApplicable: "NotApplicable", value.EmptyList: "EmptyList",
	value.IndexOutOfRange: "NoSuchItem", value.Undefined: "Undefined", value.Overflow: "TooLarge", value.ListTooLong: "ListTooLong", value.DateOutOfRange: "OffCalendar",
	value.InvalidRate: "InvalidRate", value.InvalidGuess: "InvalidGuess", value.InvalidPeriodCount: "InvalidPeriodCount", value.InvalidPaymentType: "InvalidPaymentType",
	value.NoPeriodCount: "NoPeriodCount", value.NoRate: "NoRate", value.MultipleRates: "MultipleRates", value.NoIRR: "NoIRR",
	value.MultipleIRRs: "MultipleIRRs", value.TooManySignChanges: "TooManySignChanges", value.NotInList: "NotInList", value.InvalidFraction: "InvalidFraction",
	value.ForecastHorizonInvalid: "HorizonInvalid", value.ForecastPeriodInvalid: "PeriodInvalid", value.ForecastLengthInvalid: "LengthInvalid", value.ForecastPeriodTooLong: "PeriodTooLong",
}

// evaluateToString evaluates source and formats the result in the notation of
// testdata/formulas.txt.
func evaluateToString(facts, source string) string {
	base, err := loadFormula(facts, source)
	if errs, ok := errors.AsType[syntax.ErrorList](err); ok && len(errs) == 1 {
		span := errs[0].Span
		return fmt.Sprintf("error «%s» %s", span.File.Text[span.From:span.To], errs[0].Message)
	}
	if err != nil {
		return err.Error()
	}
	e := infer.Compile(base).NewEval()
	e.UseDefaults = true
	e.Reset(nil, nil)
	fact := base.Root.LookupFact("it_gives")
	switch verdict := e.Root.Ref(fact).Verdict(); {
	case verdict.Value.IsError():
		return "fault " + errorCodeNames[verdict.Value.EvalError().Code]
	case verdict.Value.IsNA():
		return "n/a"
	case !verdict.IsDecided():
		return "? " + fact.Type.FormatCell(verdict.Possible.Intervals)
	default:
		return fact.Type.Format(verdict.Value)
	}
}

// readTestCases returns the formula and the expected result of each line of
// testdata/formulas.txt.
func readTestCases(t testing.TB) (all [][2]string) {
	for line := range strings.Lines(mustReadFile(t, "testdata/formulas.txt")) {
		if source, expected, ok := strings.Cut(strings.TrimSpace(line), " => "); ok && line[0] != '#' {
			all = append(all, [2]string{source, expected})
		}
	}
	return all
}

func TestFormulas(t *testing.T) {
	facts := mustReadFile(t, "testdata/facts.toml")
	for _, c := range readTestCases(t) {
		actual := evaluateToString(facts, c[0])
		errorPrefix, message, isError := strings.Cut(c[1], "» ")
		if actual != c[1] && (!isError || !strings.HasPrefix(actual, errorPrefix+"» ") || !strings.Contains(actual, message)) {
			t.Errorf("evaluateToString(%q) = %s, expected %s", c[0], actual, c[1])
		}
	}
}

func TestBaseNamesShadowFinancialFunctions(t *testing.T) {
	const facts = `goals = ["npv"]
		[facts]
		rate = { formula = "10%" }
		flows = { formula = "[-100, 121]" }
		npv = { formula = "npv(rate, flows) * 11" }
		irr = { formula = "irr(flows)" }
		pmt = { formula = "pmt(rate, 1, -100)" }
		[functions.rank]
		args = ["score"]
		formula = "score + 1"`
	for source, expected := range map[string]string{"npv": "100", "irr": "0.21", "rate(1, pmt, -100)": "0.1", "rank(1)": "2"} {
		if actual := evaluateToString(facts, source); actual != expected {
			t.Errorf("evaluateToString(%q) = %s, expected %s", source, actual, expected)
		}
	}
}

func TestBaseNamesShadowNotApplicable(t *testing.T) {
	for facts, source := range map[string]string{
		`a = { formula = "1" }` + "\n" + `not_applicable = { formula = "1" }`:  "a = not_applicable",
		`a = { choices = ["yes", "not_applicable"], else = "not_applicable" }`: "a = not_applicable and a in [not_applicable]",
	} {
		if actual := evaluateToString("goals = ['a']\n[facts]\n"+facts, source); actual != "true" {
			t.Errorf("evaluateToString(%q, %q) = %s, expected true", facts, source, actual)
		}
	}
}

func TestEveryBuiltinIsTestedAndDocumented(t *testing.T) {
	for _, file := range []string{"testdata/formulas.txt", "../../docs/language.md"} {
		text := mustReadFile(t, file)
		for _, builtin := range formula.Builtins {
			if !regexp.MustCompile(`\b` + builtin.Name + `\(`).MatchString(text) {
				t.Errorf("%s has no call of %s, expected one for every builtin", file, builtin.Name)
			}
		}
	}
}

// includesCompletion reports whether concrete is a possible result of symbolic.
func includesCompletion(symbolic, concrete value.Value) bool {
	if !symbolic.IsSymbolic() {
		return value.Equal(symbolic, concrete)
	}
	o := symbolic.Domain()
	return o.Covers(concrete.Domain()) && (!o.IntegersOnly || !concrete.IsConcrete() || concrete.IsInteger())
}

// generateNumericFormula returns a random numeric formula over lists whose items may be
// unknown.
func generateNumericFormula(r *rand.Rand, depth int) string {
	pick := func(options ...string) string { return options[r.IntN(len(options))] }
	if depth == 0 {
		return pick("a", "b", "1", "2", "0.5", "(-1)", "maybe")
	}
	text := pick("sum(L)", "mean(L)", "median(L)", "stdev(L)", "min(L)", "max(L)", "count(L)", "L[N]", "L[1]", "L[-1]", "sum(L, it * index)",
		"percentile(L, N)", "longest_run(L, it > N)", "rms(L)", "change_point(L, N)", "slope(L, L)", "sum(differences(L))", "count(group_by(L, L))", "float(N)",
		"pmt(N, N, N, N, N)", "pmt(N, N, 5)", "pv(N, N, N, N)", "fv(N, N, N, N, N)", "nper(N, N, N, N)", "rate(N, N, N, N)", "rate(2, N, -3, N, N, N)",
		"npv(N, L)", "irr(L)", "irr([-2, N, N], N)", "count(irr_roots(L))", "rank(N, L, N)",
		"optional(N / N)", "required(N)", "optional(required(N))", "sum(optional(L))", "count(required(L))", "sum(L, p -> sum(L, q -> p * q))",
		"{p: N, q: L}.p", "each(L, {p: it, q: N})[N].q", "(if c then {p: N / N} else not_applicable).p", "optional({p: N, q: L}).p",
		"(if {p: N} in each(L, {p: it}) then 1 else not_applicable)", "count([[], L, not_applicable][N])", "length(text({p: L}))",
		"count(L, it > N)", "(if any(L, it > N) then 1 else 0)", "(if all(L, it > N) then 1 else 0)", "(if N in L then 1 else 0)", "(if L = L then 1 else 0)")
	for range depth - 1 {
		text = strings.Replace(text, "L", pick("where(L, it > N)", "each(L, it / N)", "sort(L)", "sort(L, it * N)", "distinct(L)", "L[N..N]", "(if c then L else L)"), 1)
	}
	return regexp.MustCompile("[LN]").ReplaceAllStringFunc(text, func(placeholder string) string {
		if placeholder == "L" {
			return pick("xs", "[a, b, 1]", "[2, 1]", "[maybe, 2]", "range(a, 2)", "ys")
		}
		return generateNumericFormula(r, 0)
	})
}

func TestSymbolicListsIncludeEveryCompletion(t *testing.T) {
	const facts = `goals = ["a"]
		[facts]
		a = { type = "integer", min = -1, max = 3 }
		b = { type = "integer", min = -1, max = 3 }
		c = { type = "bool" }
		xs = { list_of = "integer", min = -1, max = 3 }
		maybe = { formula = "b", when = "c" }
		ys = { formula = "[1, a]", when = "c" }`
	r := rand.New(rand.NewPCG(1, 2))
	randomInt := func() value.Value { return value.Int(r.Int64N(5) - 1) }
	for range 2500 {
		source := generateNumericFormula(r, 1+r.IntN(3))
		base, err := loadFormula(facts, source)
		if err != nil {
			t.Fatal(err)
		}
		program := infer.Compile(base)
		evaluate := func(answers []value.Value) value.Value {
			e := program.NewEval()
			e.Reset(answers, nil)
			return e.Root.Ref(base.Root.LookupFact("it_gives")).Value()
		}
		for range 8 {
			complete := []value.Value{randomInt(), randomInt(), value.Bool(r.IntN(2) == 0), value.NewRawList([]value.Value{randomInt(), randomInt(), randomInt()}[r.IntN(4):])}
			partial := make([]value.Value, len(complete))
			for i := range partial {
				if r.IntN(2) == 0 {
					partial[i] = complete[i]
				}
			}
			if symbolic, concrete := evaluate(partial), evaluate(complete); !includesCompletion(symbolic, concrete) {
				t.Errorf("%s = %v for the answers %v (list given: %t), expected it to include %v, the result for %v", source, symbolic.Domain(), partial[:3], partial[3].IsList(), concrete, complete[:3])
				break
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range readTestCases(f) {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, source string) {
		assertValidSpan := func(from, to int) {
			if from < 0 || from > to || to > len(source) {
				t.Fatalf("Parse(%q) has the span %d to %d, expected one within the source", source, from, to)
			}
		}
		tree, err := formula.Parse(source, func(name string) bool { return name == "规则" })
		if err != nil {
			assertValidSpan(err.From, err.To)
		} else if strings.Count(source, "<")+strings.Count(source, ">")+strings.Count(source, "=") < 12 { // a chained comparison shares nodes, so the walk can be exponential
			tree.Walk(func(n *formula.Node) bool { assertValidSpan(n.From, n.To); return true })
		}
	})
}

// FuzzEvaluate checks that every formula that loads evaluates to a value.
func FuzzEvaluate(f *testing.F) {
	for _, c := range readTestCases(f) {
		f.Add(c[0])
	}
	facts := mustReadFile(f, "testdata/facts.toml")
	f.Fuzz(func(t *testing.T, source string) {
		if base, err := loadFormula(facts, source); err == nil {
			e := infer.Compile(base).NewEval()
			if fact := base.Root.LookupFact("it_gives"); e.Root.Ref(fact).Value().IsZero() {
				t.Fatalf("evaluating %q returned the zero Value, expected a result", source)
			}
		}
	})
}
