package infer_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"idss/kb/randbase"
	"idss/kb/value"
)

// Each call in a record is compared with an equivalent that scans the list, because reverse makes a new one.
func TestRepeatedListCallsMatchScans(t *testing.T) {
	for seed := range randbase.GetSeedCount(20) {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		conversion := []string{"", "float"}[random.IntN(2)]
		for _, call := range []string{"rank(v, %s)", "rank(v, %s, 1)", "rank(v, %s, mod(index, 2))", "percentile(%s, mod(index, 3) / 2)"} {
			e := newEval(randbase.MustLoad(t, fmt.Sprintf(`goals = ["mismatches"]
				facts.rows = { list_of = "row", length = %d }
				facts.values.formula = "each(rows, it.v)"
				facts.mismatches.formula = "count(rows, it.actual != it.expected)"
				[frames.row.facts]
				v.formula = "%s(mod(index * %d, %d) / 4 - 3)"
				actual.formula = "%s"
				expected.formula = "%s"`, 10+random.IntN(60), conversion, random.IntN(50), 1+random.IntN(40),
				fmt.Sprintf(call, "values"), fmt.Sprintf(call, "reverse(values)"))))
			if actual := findRef(e, "mismatches").Value(); actual != value.Int(0) {
				t.Errorf("seed %d: %s differs from a scan in %v records, expected 0", seed, call, actual)
			}
		}
	}
}

func TestRankOfUnlistedNumberIsError(t *testing.T) {
	e := newEval(randbase.MustLoad(t, `goals = ["total"]
		facts.xs.formula = "range(1, 30)"
		facts.total.formula = "sum(xs, rank(it + 1, xs))"`))
	if actual := findRef(e, "total").Value(); !actual.IsError() || actual.EvalError().Code != value.NotInList {
		t.Errorf("total = %v, expected the error NotInList", actual)
	}
}

// A scan for each item would exceed infer.MaxWork.
func TestRepeatedListCallsTakeLinearWork(t *testing.T) {
	const itemCount = 20_000
	e := newEval(randbase.MustLoad(t, fmt.Sprintf(`goals = ["total"]
		facts.xs.formula = "range(1, %d)"
		facts.total.formula = "sum(xs, rank(it, xs) - percentile(xs, 100%%))"`, itemCount)))
	if actual, expected := findRef(e, "total").Value(), value.Int(-itemCount*(itemCount-1)/2); !value.Equal(actual, expected) {
		t.Errorf("total = %v, expected %v", actual, expected)
	}
}
