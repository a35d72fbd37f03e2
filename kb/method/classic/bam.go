package classic

import (
	"math"
	"slices"

	"idss/kb/method"
)

// A BAM is a bidirectional associative memory between patterns and labels. One Hebbian weight
// matrix serves both directions. The label layer is winner-take-all, so that similar patterns do
// not blend.
type BAM struct {
	Weights [][]float64 // indexed by [label][unit]: the mean of the label's patterns
}

// TrainBAM returns a run that stores the patterns of one label per step. labels[i] is the label of
// patterns[i], and every label in [0, labelCount) must occur. The metric is the mean energy of the
// pairs stored so far.
func TrainBAM(patterns [][]float64, labels []int, labelCount int) *Run[BAM, StorageTrace] {
	b := BAM{newMatrix(labelCount, len(patterns[0]))}
	members := make([][][]float64, labelCount)
	for i, label := range labels {
		members[label] = append(members[label], patterns[i])
	}
	overallMean := computeMeanPattern(patterns, slices.Repeat([]float64{0.5}, len(patterns[0])))
	energy, storedCount := 0.0, 0
	r := newRun[BAM, StorageTrace](&b, labelCount, 1, method.Completed, method.Energy)
	r.trainSample = func(_ int, trace *StorageTrace) {
		label := r.progress.Steps
		trace.PatternCount = len(members[label])
		b.Weights[label] = computeMeanPattern(members[label], overallMean)
		w := toBipolar(b.Weights[label])
		for _, p := range members[label] {
			energy -= dotProduct(w, toBipolar(p))
			storedCount++
		}
	}
	r.finishStep = func(metrics []method.Metric, _ *StorageTrace) bool {
		metrics[0].Value = energy / float64(storedCount)
		return false
	}
	r.copyNetwork = func() *BAM { return &BAM{cloneMatrix(b.Weights[:max(r.progress.Steps, 1)])} }
	return r
}

// computeMeanPattern returns the per-unit mean of patterns. A unit that is unknown in all of them
// takes its value from fallback.
func computeMeanPattern(patterns [][]float64, fallback []float64) []float64 {
	sums, counts := make([]float64, len(fallback)), make([]float64, len(fallback))
	for _, p := range patterns {
		for i, x := range p {
			if !math.IsNaN(x) {
				sums[i] += x
				counts[i]++
			}
		}
	}
	for i := range sums {
		sums[i] /= counts[i]
		if counts[i] == 0 {
			sums[i] = fallback[i]
		}
	}
	return sums
}

// Recall returns the label nearest to cue and its stored pattern, which the caller must not
// modify.
func (b *BAM) Recall(cue []float64) (label int, pattern []float64) {
	label, _ = findNearest(b.Weights, cue)
	return label, b.Weights[label]
}

// TraceRecall recalls cue with the first storedCount labels. Its two states follow the forward and
// the backward pass. The energy of a pattern and a label is 2d² - n, for n units at a distance d from
// the label's weights, which is -w·x for bipolar values. Before the forward pass it is the mean over
// the labels.
func (b *BAM) TraceRecall(cue []float64, storedCount int) RecallTrace {
	stored := BAM{b.Weights[:storedCount]}
	label, pattern := stored.Recall(cue)
	distances, unitCount := listSquaredDistances(stored.Weights, cue), float64(len(cue))
	meanDistance := 0.0
	for _, distance := range distances {
		meanDistance += distance / float64(storedCount)
	}
	return RecallTrace{
		States:   [][]float64{cue, slices.Clone(pattern)},
		Energies: []float64{2*meanDistance - unitCount, 2*distances[label] - unitCount, -unitCount},
		Scores:   distances, Index: label, HasConverged: true,
	}
}

// Count returns the number of labels.
func (b *BAM) Count() int { return len(b.Weights) }

// IsValid reports whether a decoded network is consistent with the given number of units.
func (b *BAM) IsValid(units int) bool { return hasWidth(b.Weights, units) }
