package classic

import (
	"math"
	"math/rand/v2"

	"idss/kb/catalog"
	"idss/kb/method"
)

// A Competitive network has one output unit per cluster. The unit nearest to a pattern wins, and
// its weights move toward the pattern.
type Competitive struct {
	Weights [][]float64 // centroids, indexed by [cluster][unit]
}

// CompetitiveConfig holds the settings of competitive learning.
type CompetitiveConfig struct {
	Clusters, Epochs int
	Rate             float64
}

// DefaultCompetitiveConfig returns settings that produce three clusters.
func DefaultCompetitiveConfig() CompetitiveConfig {
	return CompetitiveConfig{Clusters: 3, Epochs: 30, Rate: 0.1}
}

// Settings returns the settings bound to the fields of c.
func (c *CompetitiveConfig) Settings() []method.Setting {
	return []method.Setting{
		method.BindInt(&c.Clusters, "clusters", 1, 1000, catalog.DescribeClusters),
		method.BindInt(&c.Epochs, "epochs", 1, 1_000_000, catalog.DescribeCompetitiveEpochs),
		method.BindFloat(&c.Rate, "rate", 1e-6, 1, catalog.DescribeCompetitiveRate),
	}
}

// A CompetitiveTrace records the competition for one pattern.
type CompetitiveTrace struct {
	PatternIndex, Winner int
	// SquaredDistances holds each centroid's squared distance from the pattern, before the update.
	SquaredDistances []float64
	Rate             float64
}

// TrainCompetitive returns a run that makes one shuffled pass over patterns per step. Its metrics
// are the number of clusters, which is below config.Clusters if there are too few distinct
// patterns, and the mean squared distance from a pattern to its centroid.
func TrainCompetitive(config CompetitiveConfig, patterns [][]float64, seed uint64) *Run[Competitive, CompetitiveTrace] {
	rng := rand.New(rand.NewPCG(seed, 0))
	weights := selectInitialWeights(patterns, config.Clusters, rng)
	r := newRun[Competitive, CompetitiveTrace](&Competitive{weights}, config.Epochs, len(patterns), method.BudgetExhausted, method.Clusters, method.Loss)
	var order []int
	var rate, loss float64
	r.trainSample = func(sampleIndex int, trace *CompetitiveTrace) {
		if sampleIndex == 0 {
			order = rng.Perm(len(patterns))
			rate = config.Rate * math.Pow(0.01, float64(r.progress.Steps)/float64(config.Epochs))
			loss = 0
		}
		pattern := patterns[order[sampleIndex]]
		winner, distance := findNearest(weights, pattern)
		if trace != nil {
			*trace = CompetitiveTrace{order[sampleIndex], winner, listSquaredDistances(weights, pattern), rate}
		}
		loss += distance
		moveCentroid(weights[winner], pattern, rate)
	}
	r.finishStep = func(metrics []method.Metric, _ *CompetitiveTrace) bool {
		metrics[0].Value = float64(len(weights))
		metrics[1].Value = loss / float64(len(patterns))
		return loss == 0
	}
	r.copyNetwork = func() *Competitive { return &Competitive{cloneMatrix(weights)} }
	return r
}

// moveCentroid moves centroid toward the known units of pattern, by the fraction rate.
func moveCentroid(centroid, pattern []float64, rate float64) {
	for i, x := range pattern {
		if !math.IsNaN(x) {
			centroid[i] += rate * (x - centroid[i])
		}
	}
}

// selectInitialWeights picks up to clusterCount initial centroids by greedy k-means++, so that no
// unit starts where it can never win.
func selectInitialWeights(patterns [][]float64, clusterCount int, rng *rand.Rand) [][]float64 {
	const trialCount = 5
	weights := [][]float64{fillUnknown(patterns[rng.IntN(len(patterns))], 0.5)}
	distances, total := updateMinDistances(nil, patterns, weights[0])
	for len(weights) < clusterCount && total > 0 {
		var best, bestDistances []float64
		minTotal := math.Inf(1)
		for range trialCount {
			centroid := fillUnknown(patterns[selectWeightedIndex(distances, total*rng.Float64())], 0.5)
			if g, sum := updateMinDistances(distances, patterns, centroid); sum < minTotal {
				best, bestDistances, minTotal = centroid, g, sum
			}
		}
		weights = append(weights, best)
		distances = bestDistances
		total = minTotal
	}
	return weights
}

// updateMinDistances returns each pattern's squared distance to its nearest centroid after
// centroid is added, and their sum. previous holds the distances before, or is nil.
func updateMinDistances(previous []float64, patterns [][]float64, centroid []float64) (distances []float64, total float64) {
	distances = make([]float64, len(patterns))
	for i, p := range patterns {
		distances[i] = squaredDistance(p, centroid)
		if previous != nil {
			distances[i] = min(distances[i], previous[i])
		}
		total += distances[i]
	}
	return distances, total
}

// selectWeightedIndex returns the first index at which the cumulative sum of weights exceeds
// threshold.
func selectWeightedIndex(weights []float64, threshold float64) int {
	for i, weight := range weights {
		threshold -= weight
		if threshold < 0 {
			return i
		}
	}
	return len(weights) - 1
}

// AssignCluster returns the zero-based index of the cluster for pattern.
func (c *Competitive) AssignCluster(pattern []float64) int {
	index, _ := findNearest(c.Weights, pattern)
	return index
}

// Count returns the number of clusters.
func (c *Competitive) Count() int { return len(c.Weights) }

// IsValid reports whether a decoded network is consistent with the given number of units.
func (c *Competitive) IsValid(units int) bool { return hasWidth(c.Weights, units) }
