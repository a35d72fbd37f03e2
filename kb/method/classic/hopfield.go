package classic

import (
	"math"
	"slices"

	"idss/kb/method"
)

// A Hopfield network has symmetric weights between bipolar units. The weights follow the
// projection rule, which, unlike Hebb's rule, separates correlated patterns.
type Hopfield struct {
	Weights  [][]float64
	Patterns [][]float64 // bipolar: -1, 1, or 0 for unknown
}

const (
	// cueStrength is the weight of the cue as an external input during recall.
	cueStrength = 0.3
	maxSweeps   = 20
)

// TrainHopfield returns a run that stores one pattern per step. Its metric is the energy of the
// pattern just stored.
func TrainHopfield(patterns [][]float64) *Run[Hopfield, StorageTrace] {
	n := len(patterns[0])
	h := Hopfield{Weights: newMatrix(n, n)}
	for _, p := range patterns {
		h.Patterns = append(h.Patterns, toBipolar(p))
	}
	r := newRun[Hopfield, StorageTrace](&h, len(patterns), 1, method.Completed, method.Energy)
	r.trainSample = func(_ int, trace *StorageTrace) {
		*trace = StorageTrace{PatternCount: 1, SquaredResidual: h.storePattern(h.Patterns[r.progress.Steps])}
	}
	r.finishStep = func(metrics []method.Metric, _ *StorageTrace) bool {
		metrics[0].Value = h.computeEnergy(h.Patterns[r.progress.Steps])
		return false
	}
	r.copyNetwork = func() *Hopfield { return &Hopfield{cloneMatrix(h.Weights), h.Patterns} }
	return r
}

// toBipolar maps 0, unknown and 1 to -1, 0 and 1.
func toBipolar(pattern []float64) []float64 {
	state := fillUnknown(pattern, 0.5)
	for i, x := range state {
		state[i] = 2*x - 1
	}
	return state
}

// fromBipolar maps the values of state from [-1, 1] to [0, 1].
func fromBipolar(state []float64) []float64 {
	pattern := make([]float64, len(state))
	for i, x := range state {
		pattern[i] = (x + 1) / 2
	}
	return pattern
}

// storePattern extends the projection matrix by the component of state that is orthogonal to the
// stored patterns. It returns the squared norm of that component, or 0 if it is negligible.
func (h *Hopfield) storePattern(state []float64) float64 {
	residual := slices.Clone(state)
	for i, w := range h.Weights {
		residual[i] -= dotProduct(w, state)
	}
	squaredNorm := dotProduct(residual, residual)
	if squaredNorm <= 1e-9 {
		return 0
	}
	for i, w := range h.Weights {
		addScaled(w, residual[i]/squaredNorm, residual)
	}
	return squaredNorm
}

func (h *Hopfield) computeEnergy(state []float64) (e float64) {
	for i, w := range h.Weights {
		e -= state[i] * dotProduct(w, state) / 2
	}
	return e
}

// Recall iterates the network from cue until it converges, and returns the index and values of the
// stored pattern most similar to the final state. A unit that is unknown in that pattern is taken
// from the most similar pattern that has it.
func (h *Hopfield) Recall(cue []float64) (index int, pattern []float64) {
	return h.recallPattern(cue, nil)
}

// TraceRecall recalls cue with the first storedCount patterns. It records the state after each sweep,
// and after each unit's update the energy that the updates never increase:
//
//	E = -½ s·Ws - ½ Σ(1 - s²) + ½ cueStrength Σ(s - cue)²
//
// The last sum is over the known units. At a bipolar cue, only the first term is not zero.
func (h *Hopfield) TraceRecall(cue []float64, storedCount int) RecallTrace {
	stored, input := Hopfield{h.Weights, h.Patterns[:storedCount]}, toBipolar(cue)
	energy := h.computeEnergy(input) - (float64(len(input))-dotProduct(input, input))/2
	trace := RecallTrace{Energies: []float64{energy}}
	trace.Index, _ = stored.recallPattern(cue, &trace)
	return trace
}

// recallPattern implements Recall. It extends trace, unless that is nil.
func (h *Hopfield) recallPattern(cue []float64, trace *RecallTrace) (index int, pattern []float64) {
	input := toBipolar(cue)
	state := slices.Clone(input)
	for range maxSweeps {
		changed := h.updateUnits(state, input, trace)
		if trace != nil {
			trace.States = append(trace.States, fromBipolar(state))
			trace.HasConverged = !changed
		}
		if !changed {
			break
		}
	}
	addScaled(state, 0.01, input) // the cue breaks ties
	best, unitOverlap := math.Inf(-1), slices.Repeat([]float64{math.Inf(-1)}, len(cue))
	pattern = make([]float64, len(cue))
	for p, stored := range h.Patterns {
		overlap := dotProduct(stored, state)
		if trace != nil {
			trace.Scores = append(trace.Scores, overlap/float64(len(cue)))
		}
		if overlap > best {
			index, best = p, overlap
		}
		for i, x := range stored {
			if overlap > unitOverlap[i] && x != 0 {
				pattern[i] = (x + 1) / 2
				unitOverlap[i] = overlap
			}
		}
	}
	return index, pattern
}

// updateUnits sets each unit of state in turn to its net input, and reports whether any changed.
// Units are continuous in [-1, 1], so that a weak input does not saturate an unknown unit before
// the others are updated. It appends the energy after each update to trace, unless that is nil.
func (h *Hopfield) updateUnits(state, input []float64, trace *RecallTrace) (changed bool) {
	for i, x := range state {
		netInput, curvature := dotProduct(h.Weights[i], state), 1-h.Weights[i][i]
		if input[i] != 0 {
			netInput += cueStrength * (input[i] - x)
			curvature += cueStrength
		}
		state[i] = min(max(netInput, -1), 1)
		if trace != nil {
			// The energy is quadratic in state[i], and its derivative at x is x - netInput.
			delta, energy := state[i]-x, trace.Energies[len(trace.Energies)-1]
			trace.Energies = append(trace.Energies, energy+delta*(x-netInput+delta*curvature/2))
		}
		changed = changed || math.Abs(state[i]-x) > 0.01
	}
	return changed
}

// Count returns the number of stored patterns.
func (h *Hopfield) Count() int { return len(h.Patterns) }

// IsValid reports whether a decoded network is consistent with the given number of units.
func (h *Hopfield) IsValid(units int) bool {
	return len(h.Weights) == units && hasWidth(h.Weights, units) && hasWidth(h.Patterns, units)
}
