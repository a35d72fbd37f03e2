package model

import (
	"math"
	"math/rand/v2"
	"slices"

	"idss/kb/method"
	"idss/kb/method/classic"
)

const (
	// cueNoise is the fraction of a pattern's known units that are flipped in its cue.
	cueNoise = 0.15
	// maxCopiedUnits limits each dimension of the weights in a snapshot.
	maxCopiedUnits = 64
)

// A MemoryRun is the run of a Hopfield network or a BAM. Each step stores one pattern.
type MemoryRun struct {
	method.Run
	Layout PatternLayout
	// Labels holds the target level of each pattern, or is nil if there is no target.
	Labels []float64

	seed         uint64
	firstPattern []float64
	getPattern   func(index int) []float64
	getLastTrace func() *classic.StorageTrace
	copyWeights  func(storedCount int) [][]float64
	traceRecall  func(cue []float64, storedCount int) classic.RecallTrace
}

// GetMemoryRun returns the run of a Hopfield network or a BAM, or nil for another method.
func (t *Training) GetMemoryRun() *MemoryRun {
	run, _ := t.run.(*MemoryRun)
	return run
}

func (t *Training) newHopfieldRun(run *classic.Run[classic.Hopfield, classic.StorageTrace], encoding rowEncoding, patterns [][]float64, labels []float64) *MemoryRun {
	network := run.PeekNetwork()
	return &MemoryRun{
		Run: run, Layout: newPatternLayout(encoding, t.template.Inputs), Labels: labels, seed: uint64(t.config.seed),
		firstPattern: patterns[0], getLastTrace: run.LastTrace, traceRecall: network.TraceRecall,
		getPattern:  func(index int) []float64 { return patterns[index] },
		copyWeights: func(int) [][]float64 { return cropWeights(network.Weights) },
	}
}

func (t *Training) newBAMRun(run *classic.Run[classic.BAM, classic.StorageTrace], encoding rowEncoding, patterns [][]float64, labels []float64) *MemoryRun {
	network := run.PeekNetwork()
	copyBipolarWeights := func(storedCount int) [][]float64 {
		weights := cropWeights(network.Weights[:storedCount])
		for _, row := range weights {
			for i, mean := range row {
				row[i] = 2*mean - 1
			}
		}
		return weights
	}
	return &MemoryRun{
		Run: run, Layout: newPatternLayout(encoding, t.template.Inputs), Labels: labels, seed: uint64(t.config.seed),
		firstPattern: patterns[0], getLastTrace: run.LastTrace, traceRecall: network.TraceRecall, copyWeights: copyBipolarWeights,
		getPattern: func(index int) []float64 { return slices.Clone(network.Weights[index]) },
	}
}

// cropWeights returns a copy of the first maxCopiedUnits rows and columns of weights.
func cropWeights(weights [][]float64) (cropped [][]float64) {
	for _, row := range weights[:min(len(weights), maxCopiedUnits)] {
		cropped = append(cropped, slices.Clone(row[:min(len(row), maxCopiedUnits)]))
	}
	return cropped
}

// A MemorySnapshot holds the pattern that was stored last, and its recall from a noisy cue.
type MemorySnapshot struct {
	// StoredCount of the PatternCount patterns are stored. If it is 0, Pattern is the first to be
	// stored, and the fields that describe its recall are zero.
	StoredCount, PatternCount int
	// Weights holds up to 64 by 64 weights. A row is a unit's (Hopfield) or a label's (BAM).
	Weights [][]float64

	Storage      classic.StorageTrace
	Pattern, Cue []float64
	FlippedCount int
	Recall       classic.RecallTrace
	// IsSpurious is true if the recall's final state differs from the pattern at Recall.Index.
	IsSpurious bool
}

// TakeSnapshot recalls the pattern that was stored last. The cue depends only on the seed and the
// pattern, and the network is not modified.
func (r *MemoryRun) TakeSnapshot() MemorySnapshot {
	progress := r.Progress()
	s := MemorySnapshot{StoredCount: progress.Steps, PatternCount: int(progress.Budget), Weights: r.copyWeights(progress.Steps)}
	if s.StoredCount == 0 {
		s.Pattern = r.firstPattern
		return s
	}
	s.Storage = *r.getLastTrace()
	s.Pattern = r.getPattern(s.StoredCount - 1)
	s.Cue, s.FlippedCount = corruptPattern(s.Pattern, rand.New(rand.NewPCG(r.seed, uint64(s.StoredCount)+1)))
	s.Recall = r.traceRecall(s.Cue, s.StoredCount)
	s.IsSpurious = CountDifferences(r.getPattern(s.Recall.Index), s.Recall.States[len(s.Recall.States)-1]) > 0
	return s
}

// corruptPattern rounds the known units of pattern to 0 or 1, and flips the fraction cueNoise of them.
func corruptPattern(pattern []float64, rng *rand.Rand) (cue []float64, flippedCount int) {
	cue = slices.Clone(pattern)
	var knownIndexes []int
	for i, x := range pattern {
		if !math.IsNaN(x) {
			cue[i] = indicator(x > 0.5)
			knownIndexes = append(knownIndexes, i)
		}
	}
	flippedCount = min(len(knownIndexes), max(1, int(math.Round(cueNoise*float64(len(knownIndexes))))))
	for _, k := range rng.Perm(len(knownIndexes))[:flippedCount] {
		cue[knownIndexes[k]] = 1 - cue[knownIndexes[k]]
	}
	return cue, flippedCount
}

// IsDifferent reports whether the unit values a and b are both known, and only one of them is on.
func IsDifferent(a, b float64) bool { return a > 0.5 && b <= 0.5 || a <= 0.5 && b > 0.5 }

// CountDifferences returns the number of units of patterns a and b for which IsDifferent is true.
func CountDifferences(a, b []float64) (count int) {
	for i := range a {
		if IsDifferent(a[i], b[i]) {
			count++
		}
	}
	return count
}
