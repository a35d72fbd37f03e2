package infer_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"idss/kb/randbase"
	"idss/kb/value"
)

// The product is large enough to be sampled, and its exact bounds would have over 300 digits.
func TestLongProductHasSoundVerdictsAndRelevance(t *testing.T) {
	const factorCount = 200
	source := "goals = ['product']\n[facts]\nunused = { ask = '?', type = 'bool' }\n"
	var factors []string
	least, greatest := value.Int(1), value.Int(1)
	for i := range factorCount {
		source += fmt.Sprintf("q%d = { ask = '?', type = 'bool' }\nf%[1]d.formula = 'if q%[1]d then 1.07 else 0.97'\n", i)
		factors = append(factors, fmt.Sprint("f", i))
		least = value.Mul(least, value.Div(value.Int(97), value.Int(100)))
		greatest = value.Mul(greatest, value.Div(value.Int(107), value.Int(100)))
	}
	source += fmt.Sprintf("product.formula = '%s'\nis_high.formula = 'product > 2'\n", strings.Join(factors, " * "))
	source += "absorbed.formula = 'if unused or not unused then product else 0'\nalways.formula = 'product > 2 or product <= 2'\n"
	e := newEval(randbase.MustLoad(t, source))

	bound := findRef(e, "product").Verdict().Possible.Intervals
	if !bound.Contains(least) || !bound.Contains(greatest) || bound.Hi().Value.Float64() > 1.000001*greatest.Float64() {
		t.Errorf("bounds of product = %v to %v, expected just outside %v to %v", bound.Lo().Value.Float64(), bound.Hi().Value.Float64(), least.Float64(), greatest.Float64())
	}
	if verdict := findRef(e, "is_high").Verdict(); verdict.IsDecided() || verdict.Possible.Count() != 2 {
		t.Errorf("is_high = %+v, expected both truth values", verdict)
	}
	if actual := findRef(e, "always").Verdict().Value; !actual.IsTrue() {
		t.Errorf("always = %v, expected true", actual)
	}
	for question, expected := range map[string]bool{"q7": true, "unused": false} {
		if actual := e.IsRelevant(findRef(e, "absorbed").Thunk(), findRef(e, question)); actual != expected {
			t.Errorf("IsRelevant(absorbed, %s) = %t, expected %t", question, actual, expected)
		}
	}
}

func TestBoundsNearTheLimitOfExactNumbersAreTight(t *testing.T) {
	for _, product := range []string{"x * 0.1^2462 * y * 10^2462", "x * 0.1^100 * y * 10^100", "x * 10^2460 * y / 10^2460"} {
		e := newEval(randbase.MustLoad(t, fmt.Sprintf(`goals = ["product"]
			facts.x = { type = "number", min = 1, max = 2 }
			facts.y = { type = "number", min = 1, max = 2 }
			facts.product.formula = %q`, product)))
		if actual, expected := getHullEndpoints(findRef(e, "product").Value().Domain()), []float64{1, 4}; !slices.Equal(actual, expected) {
			t.Errorf("bounds of %s = %v, expected %v", product, actual, expected)
		}
	}
}

// The sum is large enough to be sampled, and interval arithmetic alone bounds it by 0 and 390.
func TestLongSumOfOneUnknownHasExactBounds(t *testing.T) {
	source := "goals = ['total']\n[facts]\nresident = { ask = '?', type = 'bool' }\n"
	var terms []string
	for i := range 130 {
		source += fmt.Sprintf("a%d.formula = 'if resident then 1 else 0'\nb%[1]d.formula = 'if resident then 0 else 2'\n", i)
		terms = append(terms, fmt.Sprintf("a%d + b%[1]d", i))
	}
	e := newEval(randbase.MustLoad(t, source+fmt.Sprintf("total.formula = '%s'", strings.Join(terms, " + "))))
	if actual, expected := getHullEndpoints(findRef(e, "total").Verdict().Possible), []float64{130, 260}; !slices.Equal(actual, expected) {
		t.Errorf("bounds of total = %v, expected %v", actual, expected)
	}
}

// The first and the last factor read the same unknown, with memoized prefixes between them.
func TestLongProductHasExactBounds(t *testing.T) {
	e := newEval(randbase.MustLoad(t, fmt.Sprintf(`goals = ["total"]
		[facts]
		a.type = "bool"
		b.type = "bool"
		unit.formula = "1"
		total.formula = "if(a, 2, 3)%[1]s * if(b, 5, 7)%[1]s * if(a, 3, 2)"`, strings.Repeat(" * unit", 40))))
	if actual, expected := getHullEndpoints(findRef(e, "total").Verdict().Possible), []float64{30, 42}; !slices.Equal(actual, expected) {
		t.Errorf("bounds of total = %v, expected %v", actual, expected)
	}
}
