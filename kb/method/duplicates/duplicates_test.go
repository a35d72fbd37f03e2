package duplicates

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// generateColumns returns rowCount random rows, each repeated repeatCount times, with one column for
// each of cardinalities.
func generateColumns(rowCount, repeatCount int, cardinalities ...int) (columns [][]float64) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, cardinality := range cardinalities {
		column := make([]float64, rowCount)
		for row := range column {
			column[row] = float64(rng.IntN(cardinality))
		}
		columns = append(columns, slices.Repeat(column, repeatCount))
	}
	return columns
}

func TestFindDistinguishesCopiesFromChance(t *testing.T) {
	for name, test := range map[string]struct {
		columns  [][]float64
		expected bool
	}{
		"distinct rows":              {generateColumns(200, 1, 1e6, 1e6), false},
		"five copies":                {generateColumns(200, 5, 1e6, 1e6), true},
		"fifty copies":               {generateColumns(20, 50, 1e6, 1e6), true},
		"five copies, a small space": {generateColumns(200, 5, 50, 4), true},
		"two categories":             {generateColumns(3000, 1, 2, 3), false},
		"three categories":           {generateColumns(3000, 1, 4, 5, 6), false},
	} {
		if actual := Find(test.columns) != nil; actual != test.expected {
			t.Errorf("Find(%s) != nil = %v, expected %v", name, actual, test.expected)
		}
	}
}

func TestCommonCaseIsNotGrouped(t *testing.T) {
	column := slices.Concat(generateColumns(500, 1, 1e9)[0], make([]float64, 300))
	groups := Find([][]float64{column, column})
	if actual := groups.Expand([]int{500}, []int{500, 501, 502}); !slices.Equal(actual, []int{500}) {
		t.Errorf("Expand([500]) = %v, expected [500]", actual)
	}
}

func TestOversampledRowsAreGrouped(t *testing.T) {
	distinct := generateColumns(1030, 1, 1e9)[0]
	column := slices.Concat(distinct[:1000], slices.Repeat(distinct[1000:], 30))
	groups := Find([][]float64{column, column})
	if actual := groups.Expand([]int{1000}, []int{1000, 1001, 1030}); !slices.Equal(actual, []int{1000, 1030}) {
		t.Errorf("Expand([1000]) = %v, expected [1000 1030]", actual)
	}
}
