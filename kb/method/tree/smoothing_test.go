package tree

import (
	"math"
	"math/rand/v2"
	"testing"

	"idss/kb/method"
)

func TestPruningKeepsRareClass(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	getRisk := func(row []float64) float64 { return 0.02 + 0.23*indicator(row[0] >= 17) }
	inputs, target := generateData(6000, []int{0, 0}, 2, func(int) float64 { return float64(rng.IntN(20)) },
		func(row []float64) float64 { return indicator(rng.Float64() < getRisk(row)) })
	tree := trainTree(t, DefaultConfig(), inputs, target)
	for _, row := range [][]float64{{3, 10}, {18, 10}} {
		if actual, expected := tree.Predict(row).Shares[1], getRisk(row); math.Abs(actual/expected-1) > 0.25 {
			t.Errorf("Predict(%v).Shares[1] = %v, expected %v ± 25%%", row, actual, expected)
		}
	}
	if len(tree.Nodes) != 3 {
		t.Errorf("len(Nodes) = %d, expected 3", len(tree.Nodes))
	}
}

func TestPureLeavesAreNotCertain(t *testing.T) {
	input, target := Column{Values: []float64{1, 2, 3, 4, 5, 6, 7, 8}}, Column{[]float64{0, 0, 0, 0, 0, 0, 0, 1}, 2}
	tree := trainTree(t, DefaultConfig(), []Column{input}, target)
	for i, x := range input.Values {
		outcome, class := tree.Predict([]float64{x}), target.Values[i]
		if probability := outcome.Shares[int(class)]; outcome.Value != class || probability <= 0.5 || probability > 0.99 {
			t.Errorf("Predict(%v) = %+v, expected class %v with a probability in (0.5, 0.99]", x, outcome, class)
		}
	}
}

func TestWeakRareClassKeepsATest(t *testing.T) {
	const rowCount, seedCount = 2500, 10
	constantCount := 0
	for seed := range uint64(seedCount) {
		rng := rand.New(rand.NewPCG(seed, 1))
		inputs, target := make([]Column, 6), Column{Levels: 2}
		for row := range rowCount {
			for i := range inputs {
				inputs[i].Values = append(inputs[i].Values, rng.NormFloat64())
			}
			logit := -3.6 + 0.6*(inputs[0].Values[row]+inputs[1].Values[row]+inputs[2].Values[row])
			class := 0.0
			if rng.Float64() < 1/(1+math.Exp(-logit)) {
				class = 1
			}
			target.Values = append(target.Values, class)
		}
		run := New(DefaultConfig(), inputs, target, listRows(rowCount), seed)
		for run.Progress().StopReason == method.Running {
			if err := run.Step(); err != nil {
				t.Fatal(err)
			}
		}
		if len(run.Tree().Nodes) == 1 {
			constantCount++
		}
	}
	if constantCount > 1 {
		t.Errorf("%d of %d trees have no test, expected at most 1", constantCount, seedCount)
	}
}
