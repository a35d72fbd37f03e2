package relation

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"idss/kb/value"
)

func TestEqualNumbersAreOneSymbol(t *testing.T) {
	long := func() value.Value { return value.Pow.Apply(value.Int(7), value.Int(40)) }
	var s Symbols
	table := s.NewTable(1)
	for _, v := range []value.Value{
		value.Int(2), value.Div(value.Int(4), value.Int(2)), value.Float(2),
		value.Div(value.Int(1), value.Int(10)), value.Float(0.1), long(), long(), value.Add(long(), value.Int(1)),
	} {
		table.AddBaseRow([]value.Value{v})
	}
	if table.Len() != 4 {
		t.Errorf("Len() = %d, expected 4: the numbers 2 and 0.1 and two big integers", table.Len())
	}
}

func TestUnboundedRecursionStops(t *testing.T) {
	var s Symbols
	table, n := s.NewTable(1), 0
	table.AddBaseRow([]value.Value{value.String("")})
	grow := Rule{Head: Clause{Vars: []int{1}}, Body: []Clause{{Kind: Match, Vars: []int{0}}, {Kind: Let, Vars: []int{0}, TargetVar: 1}}, VarCount: 2}
	text := strings.Repeat("x", 1<<20)
	_, status := s.DeriveRows(context.Background(), map[int]*Table{0: table}, []Rule{grow}, func(int, int, []value.Value) value.Value {
		n++
		return value.String(text[n:])
	})
	if status.EvalError().Code != value.TooManyRows || n > MaxBytes>>20+2 || len(s.ids) != 1 {
		t.Errorf("DeriveRows() = %v after %d rows with %d symbols, expected TooManyRows within MaxBytes and 1 symbol", status.EvalError(), n, len(s.ids))
	}
}

// The graphs are large enough to have both dense and sparse partitions.
func TestClosuresAgreeWithSearch(t *testing.T) {
	const edge, path, a, x, b = 0, 1, 0, 1, 2
	match := func(relation int, vars ...int) Clause { return Clause{Relation: relation, Vars: vars} }
	for seed, step := range slices.Repeat([][2]int{{path, edge}, {edge, path}, {path, path}}, 4) {
		rng, nodes := rand.New(rand.NewPCG(uint64(seed), 1)), 150
		var s Symbols
		tables, next := map[int]*Table{edge: s.NewTable(2), path: s.NewTable(2)}, map[int][]int{}
		for range 150 + 10*seed {
			from, to := rng.IntN(nodes), rng.IntN(nodes)
			next[from] = append(next[from], to)
			tables[edge].AddBaseRow([]value.Value{value.Int(int64(from)), value.Int(int64(to))})
		}
		s.DeriveRows(context.Background(), tables, []Rule{
			{Head: match(path, a, b), Body: []Clause{match(edge, a, b)}, VarCount: 3},
			{Head: match(path, a, b), Body: []Clause{match(step[0], a, x), match(step[1], x, b)}, VarCount: 3},
		}, nil)
		expected := 0
		for from := range nodes {
			reached := map[int]bool{}
			for queue := slices.Clone(next[from]); len(queue) > 0; queue = queue[1:] {
				if !reached[queue[0]] {
					reached[queue[0]] = true
					queue = append(queue, next[queue[0]]...)
				}
			}
			for to := range nodes {
				pair := []value.Value{value.Int(int64(from)), value.Int(int64(to))}
				rows := slices.Collect(tables[path].Select(pair))
				if (rows != nil) != reached[to] || rows != nil && !slices.Equal(tables[path].Row(rows[0]), pair) {
					t.Fatalf("seed %d: Select(%d, %d) = %v, expected a matching row: %v", seed, from, to, rows, reached[to])
				}
			}
			expected += len(reached)
		}
		if tables[path].Len() != expected {
			t.Errorf("seed %d: Len() = %d, expected %d", seed, tables[path].Len(), expected)
		}
	}
}
