package routing

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

const testItemCount = 7

// drawCosts returns random costs between testItemCount items and a depot, which is the last row.
func drawCosts(rng *rand.Rand, isSymmetric bool) matrix {
	costs := newMatrix(testItemCount+1, testItemCount+1)
	for a := range costs {
		for b := range a {
			costs[a][b] = float64(1 + rng.IntN(100))
			costs[b][a] = costs[a][b]
			if !isSymmetric {
				costs[b][a] = float64(1 + rng.IntN(100))
			}
		}
	}
	return costs
}

func sumLegs(costs matrix, sequence []Visit) (total float64) {
	for i, visit := range sequence[1:] {
		total += costs[sequence[i].Item][visit.Item]
	}
	return total
}

// sumTrips returns the cost of round trips from the depot, and the excess of their items over three each.
func sumTrips(costs matrix, sequence []Visit) (cost, violation float64) {
	previous, load := int32(testItemCount), 0.0
	for _, visit := range sequence {
		if visit.Label > 0 {
			cost += costs[previous][testItemCount]
			previous, load = testItemCount, 0
		}
		cost += costs[previous][visit.Item]
		previous, load = visit.Item, load+1
		violation += max(0, load-3)
	}
	return cost + costs[previous][testItemCount], violation
}

var problemBuilders = map[string]func(costs matrix) Problem{
	"open path": func(costs matrix) Problem {
		return newProblem(0, false, func(s []Visit) (float64, float64) { return sumLegs(costs, s), 0 })
	},
	"closed tour": func(costs matrix) Problem {
		return newProblem(0, false, func(s []Visit) (float64, float64) { return sumLegs(costs, s) + costs[s[len(s)-1].Item][s[0].Item], 0 })
	},
	"tour from a depot": func(costs matrix) Problem {
		return newProblem(0, false, func(s []Visit) (float64, float64) {
			cost, _ := sumTrips(costs, s)
			return 500 + cost, 0
		})
	},
	"closed tour from item 3": func(costs matrix) Problem {
		return newProblem(0, true, func(s []Visit) (float64, float64) {
			return sumLegs(costs, s) + costs[s[len(s)-1].Item][s[0].Item], math.Abs(float64(s[0].Item - 3))
		})
	},
	"trips of three items": func(costs matrix) Problem {
		return newProblem(1, true, func(s []Visit) (float64, float64) { return sumTrips(costs, s) })
	},
}

func newProblem(maxLabel int32, hasConstraints bool, evaluate func([]Visit) (float64, float64)) Problem {
	return Problem{Labels: slices.Repeat([]LabelRange{{0, maxLabel}}, testItemCount), HasConstraints: hasConstraints, Evaluate: evaluate}
}

// enumerateOptimum returns the least feasible cost of the sequences that begin with prefix.
func enumerateOptimum(problem Problem, prefix []Visit) float64 {
	if len(prefix) == testItemCount {
		cost, violation := problem.Evaluate(prefix)
		return cost + violation*failedCost
	}
	best := math.Inf(1)
	for item := range int32(testItemCount) {
		isUsed := slices.ContainsFunc(prefix, func(visit Visit) bool { return visit.Item == item })
		for label := int32(0); label <= problem.Labels[item].Max && !isUsed; label++ {
			best = min(best, enumerateOptimum(problem, append(prefix, Visit{item, label})))
		}
	}
	return best
}

func TestSearchFindsEnumeratedOptimum(t *testing.T) {
	for name, buildProblem := range problemBuilders {
		for seed := range uint64(6) {
			rng := rand.New(rand.NewPCG(seed, 0))
			problem := buildProblem(drawCosts(rng, seed%2 == 0))
			model := Fit(problem)
			if model == nil {
				t.Fatalf("%s, seed %d: Fit() = nil, expected a model", name, seed)
			}
			search, budget := model.NewSearch(rng), int(model.GetDefaultBudget())
			for work := 0; work < budget; {
				work += search.Advance(100, float64(work)/float64(budget))
			}
			best := search.GetBest()
			cost, violation := problem.Evaluate(best)
			expected := enumerateOptimum(problem, make([]Visit, 0, testItemCount))
			if cost != expected || violation != 0 || len(best) != testItemCount {
				t.Errorf("%s, seed %d: GetBest() = %v with cost %v and violation %v, expected cost %v", name, seed, best, cost, violation, expected)
			}
		}
	}
}

func TestFitRejectsOtherObjectives(t *testing.T) {
	costs := drawCosts(rand.New(rand.NewPCG(1, 0)), true)
	for name, computeCost := range map[string]func([]Visit) float64{
		"constant": func([]Visit) float64 { return 0 },
		"square":   func(s []Visit) float64 { return math.Pow(sumLegs(costs, s), 2) },
		"by index": func(s []Visit) float64 { return float64(slices.Index(s, Visit{Item: 2})) },
		"failing":  func([]Visit) float64 { return math.NaN() },
	} {
		model := Fit(newProblem(0, false, func(s []Visit) (float64, float64) { return computeCost(s), 0 }))
		if model != nil {
			t.Errorf("Fit(%s) = %v, expected nil", name, model)
		}
	}
}

func TestIncrementalCostEqualsRecomputedCost(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	problem := problemBuilders["tour from a depot"](drawCosts(rng, false))
	search := newTourSearch(Fit(problem), rng)
	initialCost, _ := problem.Evaluate(search.GetCurrent())
	offset := initialCost - search.currentCost
	for range 200 {
		search.Advance(1, 0)
		expected, _ := problem.Evaluate(search.GetCurrent())
		if actual := search.currentCost + offset; actual != expected {
			t.Fatalf("incremental cost = %v, expected %v", actual, expected)
		}
	}
}
