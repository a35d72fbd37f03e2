package classic

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"idss/kb/method"
)

// generateNoisyPatterns returns 40 patterns of 12 units around 4 prototypes, each with an unknown unit.
func generateNoisyPatterns() (patterns [][]float64) {
	rng := rand.New(rand.NewPCG(7, 0))
	prototypes := generatePrototypes(rng, 4, 12)
	for i := range 40 {
		patterns = append(patterns, corruptPattern(rng, prototypes[i%4], 2, 1))
	}
	return patterns
}

// computeRecallEnergy evaluates the formula in the comment of Hopfield.TraceRecall.
func computeRecallEnergy(h *Hopfield, pattern, cue []float64) float64 {
	state, input := toBipolar(pattern), toBipolar(cue)
	energy := h.computeEnergy(state)
	for i, s := range state {
		energy -= (1 - s*s) / 2
		if input[i] != 0 {
			energy += cueStrength / 2 * (s - input[i]) * (s - input[i])
		}
	}
	return energy
}

func TestTraceRecallMatchesRecall(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	patterns := generatePrototypes(rng, 6, 30)
	hopfield := runToCompletion(t, TrainHopfield(patterns))
	bam := runToCompletion(t, TrainBAM(patterns, []int{0, 1, 2, 3, 4, 5}, 6))
	for trial := range 100 {
		cue := corruptPattern(rng, patterns[trial%6], trial%12, trial%4)
		hopfieldTrace, bamTrace := hopfield.TraceRecall(cue, 6), bam.TraceRecall(cue, 6)
		hopfieldIndex, _ := hopfield.Recall(cue)
		bamIndex, _ := bam.Recall(cue)
		if hopfieldTrace.Index != hopfieldIndex || bamTrace.Index != bamIndex {
			t.Fatalf("TraceRecall(%v).Index = %d and %d, expected %d and %d", cue, hopfieldTrace.Index, bamTrace.Index, hopfieldIndex, bamIndex)
		}
		for _, energies := range [][]float64{hopfieldTrace.Energies, bamTrace.Energies} {
			for i := 1; i < len(energies); i++ {
				if !(energies[i] <= energies[i-1]+1e-9) {
					t.Fatalf("TraceRecall(%v).Energies[%d] = %v, expected at most %v", cue, i, energies[i], energies[i-1])
				}
			}
		}
		for stateCount, state := range append([][]float64{cue}, hopfieldTrace.States...) {
			energies := hopfieldTrace.ListEnergies(stateCount)
			actual, expected := energies[len(energies)-1], computeRecallEnergy(hopfield, state, cue)
			if !(math.Abs(actual-expected) < 1e-9) {
				t.Fatalf("ListEnergies(%d) ends with %v, expected %v", stateCount, actual, expected)
			}
		}
	}
}

func TestARTTraceExplainsItsOutcome(t *testing.T) {
	patterns := generateNoisyPatterns()
	run := TrainART(ARTConfig{Vigilance: 0.7, Clusters: 8}, patterns)
	outcomes := map[ARTOutcome]bool{}
	for run.Progress().StopReason == method.Running {
		before := run.Network()
		run.StepSample()
		trace := run.LastTrace()
		outcomes[trace.Outcome] = true
		expected := before.AssignCluster(patterns[trace.PatternIndex])
		index := slices.IndexFunc(trace.Candidates, func(c Candidate) bool { return c.ComputeMatch() >= 0.7 })
		switch {
		case index >= 0:
			expected = trace.Candidates[index].Cluster
		case before.Count() < 8:
			expected = before.Count()
		}
		if trace.Cluster != expected {
			t.Fatalf("LastTrace() = %+v, expected Cluster %d", trace, expected)
		}
	}
	if len(outcomes) != 4 {
		t.Errorf("LastTrace() had the outcomes %v, expected all 4", outcomes)
	}
}

func TestBoltzmannTraceExplainsEveryWeight(t *testing.T) {
	run := TrainBoltzmann(BoltzmannConfig{Hidden: 3, Epochs: 2, Rate: 0.1}, generateNoisyPatterns(), 1)
	for run.Progress().StopReason == method.Running {
		before := run.Network()
		run.StepSample()
		trace := run.LastTrace()
		for j, row := range run.Network().Weights {
			for i, actual := range row {
				correlation := trace.HiddenProbabilities[j]*trace.Data[i] - trace.FreeProbabilities[j]*trace.VisibleStates[i]
				expected := before.Weights[j][i] + trace.Rate*(correlation-WeightDecay*before.Weights[j][i])
				if !(math.Abs(actual-expected) < 1e-12) {
					t.Fatalf("Weights[%d][%d] = %v after %+v, expected %v", j, i, actual, trace, expected)
				}
			}
		}
	}
}
