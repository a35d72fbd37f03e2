package validate

import (
	"slices"
	"sync"

	"idss/kb/method/metrics"
	"idss/kb/value"
)

// A ranking replaces each score by its index among the distinct scores. The metrics work on these
// ranks, because converting exact scores to float64 could merge different ones or split equal ones.
type ranking struct {
	// scores holds the distinct scores of both populations, by rank.
	scores []value.Value
	// labeledRanks holds the ranks of the rows that have an outcome, and isBad their outcomes.
	labeledRanks []float64
	isBad        []bool
	// actualRanks holds the ranks of all scored rows, and baselineRanks those of the baseline. Both
	// are sorted.
	actualRanks, baselineRanks []float64
}

// newRanking ranks the samples of actual and baseline in ascending order of score. It sorts both
// slices in place.
func newRanking(actual, baseline []sample, badIndex int) *ranking {
	r := &ranking{labeledRanks: make([]float64, 0, len(actual)), isBad: make([]bool, 0, len(actual)), actualRanks: make([]float64, 0, len(actual))}
	runs := [][]sample{actual[:len(actual)/2], actual[len(actual)/2:], baseline}
	var sorting sync.WaitGroup
	for _, run := range runs {
		sorting.Go(func() { slices.SortFunc(run, compareSamples) })
	}
	sorting.Wait()
	for range len(actual) + len(baseline) {
		r.addSample(popLeastSample(runs), badIndex)
	}
	return r
}

func compareSamples(a, b sample) int { return value.Compare(a.score, b.score) }

// popLeastSample removes and returns the least sample of the sorted runs, which must not all be empty.
func popLeastSample(runs [][]sample) sample {
	leastIndex := -1
	for index, run := range runs {
		if len(run) > 0 && (leastIndex < 0 || compareSamples(run[0], runs[leastIndex][0]) < 0) {
			leastIndex = index
		}
	}
	least := runs[leastIndex][0]
	runs[leastIndex] = runs[leastIndex][1:]
	return least
}

// addSample ranks s, whose score must not be less than any earlier one.
func (r *ranking) addSample(s sample, badIndex int) {
	if len(r.scores) == 0 || value.Compare(r.scores[len(r.scores)-1], s.score) != 0 {
		r.scores = append(r.scores, s.score)
	}
	rank := float64(len(r.scores) - 1)
	if s.classIndex == baselineClass {
		r.baselineRanks = append(r.baselineRanks, rank)
		return
	}
	r.actualRanks = append(r.actualRanks, rank)
	if s.classIndex != noClass {
		r.labeledRanks = append(r.labeledRanks, rank)
		r.isBad = append(r.isBad, s.classIndex == badIndex)
	}
}

// reverse gives the greatest score the first rank.
func (r *ranking) reverse() {
	slices.Reverse(r.scores)
	slices.Reverse(r.isBad)
	lastRank := float64(len(r.scores) - 1)
	for _, ranks := range [][]float64{r.labeledRanks, r.actualRanks, r.baselineRanks} {
		slices.Reverse(ranks)
		for index, rank := range ranks {
			ranks[index] = lastRank - rank
		}
	}
}

func (r *ranking) computeROC() metrics.ROC { return metrics.NewROC(r.labeledRanks, r.isBad) }
