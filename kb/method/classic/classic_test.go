package classic

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"idss/kb/method"
)

func runToCompletion[N, T any](t *testing.T, r *Run[N, T]) *N {
	t.Helper()
	for r.Progress().StopReason == method.Running {
		if err := r.Step(); err != nil {
			t.Fatal(err)
		}
	}
	if p := r.Progress(); p.Work > p.Budget || math.IsNaN(p.Metrics[0].Value) {
		t.Fatalf("Progress() = %+v, expected Work <= Budget and a first metric that is not NaN", p)
	}
	return r.Network()
}

// generatePrototypes returns distinct sparse patterns which, like symptom vectors, overlap
// heavily.
func generatePrototypes(rng *rand.Rand, count, units int) (patterns [][]float64) {
	for len(patterns) < count {
		p := sampleStates(slices.Repeat([]float64{0.3}, units), rng)
		if _, d := findNearest(patterns, p); d >= 3 {
			patterns = append(patterns, p)
		}
	}
	return patterns
}

// corruptPattern returns a copy of pattern in which flipped random units are inverted and hidden
// others are unknown.
func corruptPattern(rng *rand.Rand, pattern []float64, flipped, hidden int) []float64 {
	cue := slices.Clone(pattern)
	for k, i := range rng.Perm(len(cue))[:flipped+hidden] {
		cue[i] = 1 - cue[i]
		if k >= flipped {
			cue[i] = math.NaN()
		}
	}
	return cue
}

func TestMemoriesRecallCorruptedPatterns(t *testing.T) {
	for _, c := range []struct{ count, units, flipped, hidden, percent int }{
		{6, 12, 0, 0, 100}, {20, 12, 0, 0, 100}, {6, 12, 1, 0, 99}, {6, 12, 0, 4, 95}, {5, 24, 2, 6, 95}, {15, 60, 6, 20, 95},
	} {
		rng := rand.New(rand.NewPCG(1, 1))
		var hopfield, bam int
		for range 10 {
			patterns := generatePrototypes(rng, c.count, c.units)
			names := rng.Perm(c.count)
			h, b := runToCompletion(t, TrainHopfield(patterns)), runToCompletion(t, TrainBAM(patterns, names, c.count))
			for trial := range 50 {
				expected := trial % c.count
				cue := corruptPattern(rng, patterns[expected], c.flipped, c.hidden)
				if index, p := h.Recall(cue); index == expected && slices.Equal(p, patterns[expected]) {
					hopfield++
				}
				if name, p := b.Recall(cue); name == names[expected] && slices.Equal(p, patterns[expected]) {
					bam++
				}
			}
		}
		if min(hopfield, bam) < 5*c.percent {
			t.Errorf("%+v: Recall() was correct %d times of 500 for Hopfield and %d for BAM, expected at least %d", c, hopfield, bam, 5*c.percent)
		}
	}
}

func TestBoltzmannLearnsExclusiveOr(t *testing.T) {
	patterns := [][]float64{{0, 0, 0}, {0, 1, 1}, {1, 0, 1}, {1, 1, 0}}
	b := runToCompletion(t, TrainBoltzmann(DefaultBoltzmannConfig(), patterns, 1))
	for _, p := range patterns {
		if actual := b.CompletePattern([]float64{p[0], p[1], math.NaN()}); math.Abs(actual[2]-p[2]) > 0.2 || actual[0] != p[0] {
			t.Errorf("CompletePattern(%v) = %v, expected %v ± 0.2", p[:2], actual, p)
		}
	}
}

func TestBoltzmannCompletesFewOrManyUnits(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	prototypes := generatePrototypes(rng, 4, 24)
	var patterns [][]float64
	for i := range 200 {
		patterns = append(patterns, corruptPattern(rng, prototypes[i%4], 1, i%2))
	}
	config := DefaultBoltzmannConfig()
	config.Epochs = 40
	b := runToCompletion(t, TrainBoltzmann(config, patterns, 1))
	for _, hidden := range []int{4, 12} {
		errorCount := 0
		for trial := range 40 {
			for i, probability := range b.CompletePattern(corruptPattern(rng, prototypes[trial%4], 0, hidden)) {
				errorCount += int(math.Abs(math.Round(probability) - prototypes[trial%4][i]))
			}
		}
		if errorCount > 40*hidden/20 {
			t.Errorf("CompletePattern() gave %d incorrect units of %d, expected at most 5%%", errorCount, 40*hidden)
		}
	}
}

func TestClusteringFindsThreeBlobs(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	centers := [][]float64{{0.1, 0.1, 0.9, 0.1}, {0.9, 0.1, 0.1, 0.9}, {0.5, 0.9, 0.5, 0.5}}
	var patterns [][]float64
	for i := range 150 {
		p := corruptPattern(rng, centers[i%3], 0, i%5/4)
		for j := range p {
			p[j] += (rng.Float64() - 0.5) / 6
		}
		patterns = append(patterns, p)
	}
	for name, network := range map[string]interface {
		AssignCluster([]float64) int
		Count() int
	}{
		"art":         runToCompletion(t, TrainART(ARTConfig{Vigilance: 0.7, Clusters: 10}, patterns)),
		"competitive": runToCompletion(t, TrainCompetitive(DefaultCompetitiveConfig(), patterns, 1)),
	} {
		pairs, used := map[[2]int]bool{}, map[int]bool{}
		for i, p := range patterns {
			pairs[[2]int{i % 3, network.AssignCluster(p)}] = true
			used[network.AssignCluster(p)] = true
		}
		if len(pairs) != 3 || len(used) != 3 || network.Count() != 3 {
			t.Errorf("%s: (blob, AssignCluster()) pairs = %v, expected a one-to-one mapping of 3", name, pairs)
		}
	}
}

func TestClusterCountRespectsLimit(t *testing.T) {
	patterns := [][]float64{{0, 0}, {1, 1}, {0, 1}, {0, 0}}
	if n := runToCompletion(t, TrainART(ARTConfig{Vigilance: 1, Clusters: 2}, patterns)).Count(); n != 2 {
		t.Errorf("ART Count() = %d, expected 2", n)
	}
	if n := runToCompletion(t, TrainCompetitive(CompetitiveConfig{Clusters: 9, Epochs: 5, Rate: 0.1}, patterns, 1)).Count(); n != 3 {
		t.Errorf("Competitive Count() = %d, expected 3, one per distinct pattern", n)
	}
}
