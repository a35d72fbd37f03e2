package scorecard

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// A group is a set of fine bins that share one effect. A cost is the weighted squared change in effects,
// which approximates the increase in deviance.
type group struct {
	members        []int // indexes of fine bins
	effect, weight float64
	rowCount       int
}

func mergeGroups(a, b group) group {
	weight := a.weight + b.weight
	return group{slices.Concat(a.members, b.members), (a.effect*a.weight + b.effect*b.weight) / weight, weight, a.rowCount + b.rowCount}
}

func computeMergeCost(a, b group) float64 {
	difference := a.effect - b.effect
	return difference * difference * a.weight * b.weight / (a.weight + b.weight)
}

// listGroups returns a group for each bin of t but that of missing values: in order of value for a
// number, and of effect for a category.
func (t *term) listGroups() (groups []group) {
	const minWeight = 1e-9 // of a level that no training row has
	for index := range t.countValueBins() {
		groups = append(groups, group{[]int{index}, t.effects[index], max(t.weights[index], minWeight), t.rowCounts[index]})
	}
	if t.isCategory {
		slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(a.effect, b.effect) })
	}
	return groups
}

// makeMonotone returns the best monotone merging of groups, or groups itself if that costs more than
// chance would.
func makeMonotone(groups []group) []group {
	const maxCost = 4 // about the 95th percentile of chi-squared with one degree of freedom
	increasing, increasingCost := poolViolators(groups, 1)
	decreasing, decreasingCost := poolViolators(groups, -1)
	switch {
	case min(increasingCost, decreasingCost) > maxCost:
		return groups
	case increasingCost <= decreasingCost:
		return increasing
	}
	return decreasing
}

// poolViolators is isotonic regression. direction is 1 for increasing effects, and -1 for decreasing.
func poolViolators(groups []group, direction float64) (pooled []group, cost float64) {
	for _, next := range groups {
		for len(pooled) > 0 && direction*pooled[len(pooled)-1].effect >= direction*next.effect {
			last := pooled[len(pooled)-1]
			cost += computeMergeCost(last, next)
			next = mergeGroups(last, next)
			pooled = pooled[:len(pooled)-1]
		}
		pooled = append(pooled, next)
	}
	return pooled, cost
}

// mergeNeighbors merges the cheapest pair of neighboring groups until every merge costs over minCost and
// there are at most maxCount groups. A group of fewer than minRowCount rows costs no more than minCost.
func mergeNeighbors(groups []group, minCost float64, maxCount, minRowCount int) []group {
	for len(groups) > 1 {
		cheapest, leastCost := 0, math.Inf(1)
		for i := range len(groups) - 1 {
			cost := computeMergeCost(groups[i], groups[i+1])
			hasSamePoints := math.Abs(groups[i].effect-groups[i+1].effect)*pointsPerLogit < 1
			if cost > minCost && (hasSamePoints || min(groups[i].rowCount, groups[i+1].rowCount) < minRowCount) {
				cost = minCost * cost / (cost + minCost) // below minCost, and in the same order
			}
			if cost < leastCost {
				cheapest, leastCost = i, cost
			}
		}
		if leastCost > minCost && len(groups) <= maxCount {
			break
		}
		groups = slices.Replace(groups, cheapest, cheapest+2, mergeGroups(groups[cheapest], groups[cheapest+1]))
	}
	return groups
}

// measureStrength returns the cost of giving every bin of t the same effect.
func (t *term) measureStrength() (strength float64) {
	mean := stat.Mean(t.effects, t.weights)
	for i, effect := range t.effects {
		strength += t.weights[i] * (effect - mean) * (effect - mean)
	}
	return strength
}

// groupBins returns the coarse bins of each of terms.
func groupBins(terms []*term, maxBinCount int) (groupings [][]group) {
	// A merge is made if it loses less than these shares of all that the terms explain, and of one
	// degree of freedom.
	const negligibleShare, negligibleCost = 1e-4, 0.03
	const usualMinRowCount = 10
	totalStrength := 0.0
	for _, t := range terms {
		totalStrength += t.measureStrength()
	}
	for _, t := range terms {
		groups := t.listGroups()
		minRowCount := min(usualMinRowCount, len(t.indexes)/50)
		if !t.isCategory {
			groups = makeMonotone(groups)
		}
		groupings = append(groupings, mergeNeighbors(groups, max(negligibleShare*totalStrength, negligibleCost), maxBinCount, minRowCount))
	}
	return groupings
}

// listGroupedEffects returns the effect of each fine bin of t, if those of each of groups are merged.
func (t *term) listGroupedEffects(groups []group) []float64 {
	effects := slices.Clone(t.effects)
	for _, g := range groups {
		for _, member := range g.members {
			effects[member] = g.effect
		}
	}
	return effects
}
