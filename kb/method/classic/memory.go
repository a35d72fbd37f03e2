package classic

// A StorageTrace records one step of storing patterns in a Hopfield network or a BAM.
type StorageTrace struct {
	// PatternCount is the number of patterns that the step stored. A BAM stores their mean.
	PatternCount int
	// SquaredResidual is the squared norm of the part of the pattern that a Hopfield network's weights
	// did not yet span. If it is 0, they did not change.
	SquaredResidual float64
}

// A RecallTrace records one recall by a Hopfield network or a BAM.
type RecallTrace struct {
	// States holds the unit values, in [0, 1], after each sweep or pass.
	States [][]float64
	// Energies holds the cue's energy, then equally many values for each of States.
	Energies []float64
	// Scores holds each stored pattern's overlap with the final state (Hopfield), or its squared
	// distance from the cue (BAM). Index is that of the best, which Recall returns.
	Scores []float64
	Index  int
	// HasConverged is false if the recall stopped at the limit on sweeps.
	HasConverged bool
}

// ListEnergies returns the energies up to the end of the first stateCount states.
func (t RecallTrace) ListEnergies(stateCount int) []float64 {
	return t.Energies[:1+stateCount*(len(t.Energies)-1)/len(t.States)]
}
