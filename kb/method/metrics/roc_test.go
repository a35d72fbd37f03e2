package metrics

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestAUCAgreesWithCountingPairs(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		scores, isPositive := make([]float64, 40), make([]bool, 40)
		for i := range scores {
			scores[i] = float64(rng.IntN(8))
			isPositive[i] = i%3 == 0
		}
		winCount, pairCount := 0.0, 0.0
		for i := range scores {
			for j := range scores {
				if isPositive[i] && !isPositive[j] {
					pairCount++
					winCount += min(max(scores[i]-scores[j]+0.5, 0), 1)
				}
			}
		}
		if actual, expected := NewROC(scores, isPositive).AUC(), winCount/pairCount; math.Abs(actual-expected) > 1e-12 {
			t.Fatalf("AUC() of %v = %v, expected %v", scores, actual, expected)
		}
	}
}

func TestKSDoesNotSplitTies(t *testing.T) {
	roc := NewROC([]float64{3, 2, 2, 1}, []bool{true, true, false, false})
	if actual := roc.KS(); actual != 0.5 {
		t.Errorf("KS() = %v, expected 0.5", actual)
	}
}
