package tree

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"idss/kb/method"
)

func listRows(count int) (rows []int) {
	for row := range count {
		rows = append(rows, row)
	}
	return rows
}

func TestFirstSplitOfPlayTennis(t *testing.T) {
	outlook := Column{[]float64{0, 0, 1, 2, 2, 2, 1, 0, 0, 2, 0, 1, 1, 2}, 3}
	humidity := Column{[]float64{0, 0, 0, 0, 1, 1, 1, 0, 1, 1, 1, 0, 1, 0}, 2}
	play := Column{[]float64{0, 0, 1, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1, 0}, 2}
	run := New(DefaultConfig(), []Column{outlook, humidity}, play, listRows(14), 1)
	run.SetTracing(true)
	if err := run.Step(); err != nil {
		t.Fatal(err)
	}
	snapshot := run.TakeSnapshot()
	const impurity = 90.0 / 196
	candidates := snapshot.Splits[0].Candidates
	actual := []float64{snapshot.Nodes[0].Impurity, snapshot.ComputeGain(0), candidates[0].Gain, candidates[1].Gain}
	expected := []float64{impurity, 9.0 / 98, 9.0 / 98, 5.0/49 - 2/math.Pi*impurity/14}
	for i := range actual {
		if math.Abs(actual[i]-expected[i]) > 1e-9 {
			t.Fatalf("impurity, gain and candidate gains = %v, expected %v", actual, expected)
		}
	}
}

func TestSnapshotsMatchUntracedTree(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	input, target := Column{}, Column{Levels: 2}
	for range 200 {
		x := rng.Float64()
		input.Values = append(input.Values, x)
		target.Values = append(target.Values, indicator((x > 0.5) != (rng.Float64() < 0.1)))
	}
	plain, traced := New(DefaultConfig(), []Column{input}, target, listRows(200), 1), New(DefaultConfig(), []Column{input}, target, listRows(200), 1)
	var snapshot Snapshot
	for plain.Progress().StopReason == method.Running {
		traced.SetTracing(rng.IntN(3) > 0)
		if plain.Step() != nil || traced.Step() != nil {
			t.Fatal("Step() failed, expected no error")
		}
		snapshot = traced.TakeSnapshot()
	}
	if !reflect.DeepEqual(traced.Tree(), plain.Tree()) {
		t.Errorf("traced Tree() = %v, expected %v", traced.Tree(), plain.Tree())
	}
	leafCount := snapshot.LeafCount
	for _, pruning := range snapshot.Prunings {
		leafCount -= pruning.LeafCount - 1
		if subtreeCost := pruning.SubtreeLoss + float64(pruning.LeafCount)*snapshot.Penalty; pruning.LeafLoss+snapshot.Penalty > subtreeCost+1e-9 {
			t.Errorf("leaf cost of %+v = %v, expected at most %v", pruning, pruning.LeafLoss+snapshot.Penalty, subtreeCost)
		}
	}
	if expected := (len(plain.Tree().Nodes) + 1) / 2; leafCount != expected || leafCount == snapshot.LeafCount {
		t.Errorf("leaves after Prunings = %d of %d, expected %d", leafCount, snapshot.LeafCount, expected)
	}
}
