package routing

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// A Search is a local search in progress.
type Search interface {
	// Advance tries at least one move, and about workLimit units of work. It returns the work done.
	// A unit is a perturbation, or an evaluation of as many items as the problem has. fraction is
	// the share of the budget that is already spent.
	Advance(workLimit int, fraction float64) (work int)
	// GetCurrent and GetBest return whole sequences.
	GetCurrent() []Visit
	GetBest() []Visit
}

// NewSearch evaluates the cost of every pair, and returns a search that has a first sequence.
func (m *Model) NewSearch(rng *rand.Rand) Search {
	if m.isPlainTour() {
		return newTourSearch(m, rng)
	}
	return newSegmentSearch(m, rng)
}

// GetDefaultBudget returns the amount of work that suits the problem.
func (m *Model) GetDefaultBudget() int64 {
	itemCount := int64(len(m.Labels))
	if m.isPlainTour() {
		return 250 * itemCount
	}
	// The cost of a unit grows with itemCount, so a large problem gets fewer.
	return min(1500*itemCount, max(4_000_000/itemCount, 10_000))
}

func (m *Model) isPlainTour() bool { return !m.hasLabels && !m.HasConstraints }

// failedCost replaces a cost that fails to evaluate, so that sums remain comparable.
const failedCost = 1e15

func replaceFailedCost(cost float64) float64 {
	if math.IsNaN(cost) || math.IsInf(cost, 0) {
		return failedCost
	}
	return cost
}

// A matrix holds a cost for each ordered pair of items.
type matrix [][]float64

func newMatrix(rowCount, columnCount int) matrix {
	rows := make(matrix, rowCount)
	for i := range rows {
		rows[i] = make([]float64, columnCount)
	}
	return rows
}

// evaluateLinks returns evaluateLink for each pair of items.
func (m *Model) evaluateLinks() matrix {
	links := newMatrix(len(m.Labels), len(m.Labels))
	for _, from := range m.items {
		for _, to := range m.items {
			if from != to {
				links[from][to] = replaceFailedCost(m.evaluateLink(from, to))
			}
		}
	}
	return links
}

// computeDistances returns links without the change in the cost of ending a segment, so that a
// symmetric problem has a symmetric matrix. The last row and column stand for both ends of the sequence.
func (m *Model) computeDistances(links matrix) matrix {
	boundary := len(m.Labels)
	distances := newMatrix(boundary+1, boundary+1)
	for _, from := range m.items {
		halfCost := replaceFailedCost(m.singleCosts[from]) / 2
		distances[from][boundary] = halfCost
		distances[boundary][from] = halfCost
		for _, to := range m.items {
			distances[from][to] = links[from][to] + halfCost - replaceFailedCost(m.singleCosts[to])/2
		}
	}
	return distances
}

// listNeighbors returns, for each of nodes, up to limit of the others, the nearest first.
func (distances matrix) listNeighbors(nodes []int32, limit int) [][]int32 {
	neighbors := make([][]int32, len(distances))
	for _, node := range nodes {
		others := slices.DeleteFunc(slices.Clone(nodes), func(other int32) bool { return other == node })
		slices.SortStableFunc(others, func(a, b int32) int {
			return cmp.Compare(distances[node][a]+distances[a][node], distances[node][b]+distances[b][node])
		})
		neighbors[node] = slices.Clone(others[:min(limit, len(others))])
	}
	return neighbors
}

// estimateEdgeCost returns the mean difference in cost between an item's nearest neighbor and its
// fifth nearest. It sets the scale of the temperature, whatever constant the costs include.
func (distances matrix) estimateEdgeCost(items []int32, neighbors [][]int32) float64 {
	var differences []float64
	for _, item := range items {
		nearest, farther := neighbors[item][0], neighbors[item][min(4, len(neighbors[item])-1)]
		difference := distances[item][farther] + distances[farther][item] - distances[item][nearest] - distances[nearest][item]
		differences = append(differences, difference/2)
	}
	slices.Sort(differences)
	total, kept := 0.0, differences[:1+(len(differences)-1)*9/10] // without outliers
	for _, difference := range kept {
		total += difference
	}
	return total / float64(len(kept))
}

// drawThreshold returns the greatest increase in cost that simulated annealing accepts for one move,
// when fraction of the budget is spent.
func drawThreshold(rng *rand.Rand, initialTemperature, fraction float64) float64 {
	const finalTemperatureRatio = 0.02
	return initialTemperature * math.Pow(finalTemperatureRatio, fraction) * rng.ExpFloat64()
}
