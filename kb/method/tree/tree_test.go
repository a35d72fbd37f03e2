package tree

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"idss/kb/method"
)

// generateData returns n rows, with inputs from drawCell and the target from computeTarget.
func generateData(n int, levels []int, classes int, drawCell func(column int) float64, computeTarget func(row []float64) float64) ([]Column, Column) {
	inputs, target := make([]Column, len(levels)), Column{Levels: classes}
	row := make([]float64, len(levels))
	for range n {
		for c := range row {
			row[c] = drawCell(c)
			inputs[c] = Column{append(inputs[c].Values, row[c]), levels[c]}
		}
		target.Values = append(target.Values, computeTarget(row))
	}
	return inputs, target
}

func trainTree(t testing.TB, config Config, inputs []Column, target Column) *Tree {
	rows := make([]int, len(target.Values))
	for i := range rows {
		rows[i] = i
	}
	r := New(config, inputs, target, rows, 1)
	for r.Progress().StopReason == method.Running {
		if err := r.Step(); err != nil {
			t.Fatal(err)
		}
	}
	return r.Tree()
}

func indicator(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func (c Condition) matches(x, imputed float64) bool {
	empty := math.IsNaN(x)
	if empty {
		x = imputed
	}
	switch c.Kind {
	case InRange:
		return (x > c.Low.Value || c.Low.Closed && x == c.Low.Value) && (x < c.High.Value || c.High.Closed && x == c.High.Value)
	case InSet:
		return slices.Contains(c.Levels, int(x))
	}
	return empty == (c.Kind == IsEmpty)
}

func TestRecoversRuleFromNoisyLabels(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	levels := []int{0, 5, 0, 40}
	inputs, target := generateData(4000, levels, 2, func(c int) float64 {
		if levels[c] > 0 {
			return float64(rng.IntN(levels[c]))
		}
		return rng.Float64() * 9000
	}, func(row []float64) float64 {
		return indicator((row[0] > 5000 && (row[1] == 1 || row[1] == 3)) != (rng.Float64() < 0.05))
	})
	table := trainTree(t, DefaultConfig(), inputs, target).BuildTable(levels)
	i := slices.IndexFunc(table, func(r Row) bool { return r.Value == 1 })
	if len(table) != 3 || i < 0 {
		t.Fatalf("BuildTable() = %+v, expected 3 rows, one with Value 1", table)
	}
	expected := []Condition{
		{Column: 0, Kind: InRange, Low: Bound{Value: 5000}, High: Bound{Value: math.Inf(1)}},
		{Column: 1, Kind: InSet, Levels: []int{1, 3}, RejectsUnseen: true},
	}
	if actual := table[i]; !reflect.DeepEqual(actual.Conditions, expected) || math.Abs(actual.Accuracy-0.95) > 0.03 {
		t.Errorf("rule = %+v, expected conditions %+v and accuracy 0.95 ± 0.03", actual, expected)
	}
}

func TestSplitsOnMissingValue(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	inputs, target := generateData(200, []int{0}, 2,
		func(int) float64 { return []float64{math.NaN(), rng.Float64()}[rng.IntN(2)] },
		func(row []float64) float64 { return indicator(math.IsNaN(row[0])) })
	table := trainTree(t, DefaultConfig(), inputs, target).BuildTable([]int{0})
	if len(table) != 2 || table[0].Conditions[0].Kind != IsEmpty || table[0].Value != 1 ||
		table[1].Conditions[0].Kind != IsFilled {
		t.Errorf("BuildTable() = %+v, expected an IsEmpty row with Value 1 and an IsFilled row", table)
	}
}

func TestLargeTargetMeansAreExact(t *testing.T) {
	x := 0.0
	inputs, target := generateData(100, []int{0}, 0, func(int) float64 { x++; return x },
		func(row []float64) float64 { return 1e12 + 0.1 + indicator(row[0] > 37) })
	table := trainTree(t, DefaultConfig(), inputs, target).BuildTable([]int{0})
	if len(table) != 2 || table[0].Conditions[0].High != (Bound{37, true}) || table[0].Value != 1e12+0.1 || table[0].Error != 0 {
		t.Errorf("BuildTable() = %+v, expected 2 rows, the first with x <= 37, Value 1e12+0.1 and Error 0", table)
	}
}

func TestThresholds(t *testing.T) {
	for _, c := range []struct {
		a, b, spread float64
		expected     Bound
	}{
		{3, 4, 10, Bound{3, true}},
		{0, 1, 1, Bound{0, true}},
		{1.7, 1.8, 2, Bound{1.7, true}},
		{1.9, 3, 6, Bound{2.5, true}},
		{10, 100, 110, Bound{50, true}},
		{4999.87, 5000.02, 9000, Bound{5000, true}},
		{4990, 5000, 9000, Bound{5000, false}},
		{-0.31, -0.29, 5, Bound{-0.3, true}},
		{2.9e-9, 3.2e-9, 1, Bound{3e-9, true}},
		{1, math.Nextafter(1, 2), 1, Bound{1, true}},
	} {
		if actual := chooseThreshold(c.a, c.b, c.spread); actual != c.expected {
			t.Errorf("chooseThreshold(%v, %v) = %v, expected %v", c.a, c.b, actual, c.expected)
		}
	}
}

func TestTableAgreesWithTree(t *testing.T) {
	for seed := range uint64(60) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			rng := rand.New(rand.NewPCG(seed, 3))
			levels, classes := []int{0, 4, 0, 9}, []int{0, 2, 5}[seed%3]
			drawCell := func(c int) float64 {
				switch {
				case c < 2 && rng.IntN(5) == 0:
					return math.NaN()
				case levels[c] > 0:
					return float64(rng.IntN(levels[c]))
				}
				return float64(rng.IntN(41)-20) / 4
			}
			inputs, target := generateData(25+rng.IntN(400), levels, classes, drawCell, func(row []float64) float64 {
				return float64(int(indicator(row[0] > 1)+indicator(row[1] < 2)+indicator(row[2] > row[3]-4)+indicator(math.IsNaN(row[0]) && row[2] > 0)+indicator(rng.IntN(9) == 0)) % max(classes, 2))
			})
			inputs[0].Values[0], inputs[1].Values[0] = math.NaN(), math.NaN()
			config := Config{Depth: 2 + rng.IntN(20), Leaves: 1 + rng.IntN(60), Support: 1 + rng.IntN(3)}
			tree := trainTree(t, config, inputs, target)
			table, support := tree.BuildTable(levels), 0
			for _, r := range table {
				support += r.Support
			}
			if !tree.IsValid(levels, classes) || len(table) > config.Leaves || support != len(target.Values) {
				t.Fatalf("BuildTable() has %d rows with support %d under %+v, expected a valid tree within Leaves and support %d", len(table), support, config, len(target.Values))
			}
			for range 300 {
				row := []float64{drawCell(0), drawCell(1), drawCell(2), drawCell(3)}
				matching := slices.DeleteFunc(slices.Clone(table), func(r Row) bool {
					return slices.ContainsFunc(r.Conditions, func(c Condition) bool { return !c.matches(row[c.Column], tree.StandIns[c.Column]) })
				})
				if len(matching) != 1 || !reflect.DeepEqual(matching[0].Outcome, *tree.Predict(row)) {
					t.Fatalf("rows matching %v = %+v, expected one with outcome %+v", row, matching, *tree.Predict(row))
				}
			}
		})
	}
}

func TestIsValidRejectsCycle(t *testing.T) {
	if loop := (Tree{Nodes: []Node{{}, {Yes: 1}, {}}, StandIns: []float64{0}}); loop.IsValid([]int{0}, 0) {
		t.Error("IsValid(tree with a self-loop) = true, expected false")
	}
}

func BenchmarkNoisy100000By20(b *testing.B) {
	rng := rand.New(rand.NewPCG(4, 4))
	inputs, target := generateData(100_000, make([]int, 20), 2, func(int) float64 { return rng.NormFloat64() },
		func(x []float64) float64 { return indicator(x[0]*x[1]+x[2]-x[3]+rng.NormFloat64() > 0) })
	b.ReportAllocs()
	for b.Loop() {
		trainTree(b, DefaultConfig(), inputs, target)
	}
}

func TestSeparatesManyBalancedClasses(t *testing.T) {
	const classes = 500
	x, y := Column{}, Column{Levels: classes}
	var rows []int
	for row := range 10 * classes {
		x.Values = append(x.Values, float64(row/10)+float64(1+row%10)/100)
		y.Values = append(y.Values, float64(row/10))
		rows = append(rows, row)
	}
	run := New(DefaultConfig(), []Column{x}, y, rows, 1)
	for run.Progress().StopReason == method.Running {
		if err := run.Step(); err != nil {
			t.Fatal(err)
		}
	}
	if leaves := len(run.Tree().BuildTable([]int{0})); leaves != classes {
		t.Errorf("len(BuildTable()) = %d, expected %d", leaves, classes)
	}
}
