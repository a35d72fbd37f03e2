package formula_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"idss/kb/infer"
	"idss/kb/value"
)

// generateTransformFormula returns a random scalar formula over the list transforms, the pattern
// functions and round_half_even. The placeholders L, N and T are a list, a number and a text.
func generateTransformFormula(r *rand.Rand) string {
	pick := func(options ...string) string { return options[r.IntN(len(options))] }
	text := pick("sum(L)", "product(L)", "product(L, it - N)", "count(L)", "min(L)", "mean(L)", "L[1]", "L[-1]", "L[N]", "sum(L, it * index)",
		"any(L, it > N)", "all(L, it > N)", "L = L", "round_half_even(sum(L) / 2)", "round_half_even(N * 5, N)")
	for range 1 + r.IntN(3) {
		text = strings.Replace(text, "L", pick("flatten([L, L])", "flatten(each(L, [it, N]))", "flatten(each(L, range(1, it)))", "flatten(where([L, L], count(it) > N))",
			"flatten(sort([L, L], count(it)))", "flatten(flatten(each(L, [[it], L])))", "reverse(L)", "modes(L)", "indexes(L, it > N)",
			"where(L, it > N)", "sort(L)", "(if c then L else L)", "each(split(T, T), length(it))"), 1)
	}
	return regexp.MustCompile("[LNT]").ReplaceAllStringFunc(text, func(placeholder string) string {
		switch placeholder {
		case "L":
			return pick("xs", "[a, b, 1]", "[2, 1]", "[maybe, 2]", "range(a, 2)", "ys")
		case "T":
			return pick("'1'", "text(a * 11)", "(if c then '(' else '2')", "replace(text(b), '-', '$0$0')")
		}
		return pick("a", "b", "1", "2", "0.5", "(-1)", "maybe", "number(text(a))", "find(text(b), '1')")
	})
}

func TestSymbolicTransformsIncludeEveryCompletion(t *testing.T) {
	const facts = `goals = ["a"]
		[facts]
		a = { type = "integer", min = -1, max = 3 }
		b = { type = "integer", min = -1, max = 3 }
		c = { type = "bool" }
		xs = { list_of = "integer", min = -1, max = 3 }
		maybe = { formula = "b", when = "c" }
		ys = { formula = "[1, a]", when = "c" }`
	r := rand.New(rand.NewPCG(3, 4))
	generateInteger := func() value.Value { return value.Int(r.Int64N(5) - 1) }
	for range 2500 {
		source := generateTransformFormula(r)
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
			items := []value.Value{generateInteger(), generateInteger(), generateInteger()}[r.IntN(4):]
			complete := []value.Value{generateInteger(), generateInteger(), value.Bool(r.IntN(2) == 0), value.NewRawList(items)}
			partial := make([]value.Value, len(complete))
			for i := range partial {
				if r.IntN(2) == 0 {
					partial[i] = complete[i]
				}
			}
			symbolic, concrete := evaluate(partial), evaluate(complete)
			if !includesCompletion(symbolic, concrete) {
				t.Errorf("%s = %v for the answers %v (list given: %t), expected it to include %v, the result for %v and %v",
					source, symbolic.Domain(), partial[:3], partial[3].IsList(), concrete, complete[:3], items)
				break
			}
		}
	}
}
