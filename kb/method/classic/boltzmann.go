package classic

import (
	"math"
	"math/rand/v2"
	"slices"

	"idss/kb/catalog"
	"idss/kb/method"
)

// A Boltzmann is a restricted Boltzmann machine: its visible units connect only to hidden units.
type Boltzmann struct {
	Weights         [][]float64 // indexed by [hidden][visible]
	Visible, Hidden []float64   // biases
}

// BoltzmannConfig holds the training settings of a Boltzmann machine.
type BoltzmannConfig struct {
	Hidden, Epochs int
	Rate           float64
}

// DefaultBoltzmannConfig returns settings suitable for up to a few dozen visible units.
func DefaultBoltzmannConfig() BoltzmannConfig {
	return BoltzmannConfig{Hidden: 24, Epochs: 200, Rate: 0.1}
}

// Settings returns the settings bound to the fields of c.
func (c *BoltzmannConfig) Settings() []method.Setting {
	return []method.Setting{
		method.BindInt(&c.Hidden, "hidden", 1, 1024, catalog.DescribeHiddenUnits),
		method.BindInt(&c.Epochs, "epochs", 1, 1_000_000, catalog.DescribeBoltzmannEpochs),
		method.BindFloat(&c.Rate, "rate", 1e-6, 1, catalog.DescribeBoltzmannRate),
	}
}

// samplesPerEpoch is the number of patterns drawn in an epoch, regardless of how many there are.
const samplesPerEpoch = 500

// WeightDecay is the fraction of a Boltzmann machine's weight that each update subtracts, before
// the rate is applied.
const WeightDecay = 1e-3

// A BoltzmannTrace records one contrastive-divergence update. Each slice has a value for each unit
// of a layer.
type BoltzmannTrace struct {
	PatternIndex int
	Rate         float64
	// Data is the pattern that the visible units are clamped to, with its unknown units estimated.
	Data                              []float64
	HiddenProbabilities, HiddenStates []float64
	// VisibleStates is the reconstruction from HiddenStates, and FreeProbabilities is the hidden
	// units' response to it.
	VisibleProbabilities, VisibleStates, FreeProbabilities []float64
}

// TrainBoltzmann returns a run that trains by contrastive divergence, one epoch per step. Its
// metrics are the mean free energy of the patterns and the mean squared reconstruction error per
// unit.
func TrainBoltzmann(config BoltzmannConfig, patterns [][]float64, seed uint64) *Run[Boltzmann, BoltzmannTrace] {
	rng, n := rand.New(rand.NewPCG(seed, 0)), len(patterns[0])
	b := Boltzmann{newMatrix(config.Hidden, n), make([]float64, n), make([]float64, config.Hidden)}
	for _, w := range b.Weights {
		for i := range w {
			w[i] = rng.NormFloat64() / 10
		}
	}
	r := newRun[Boltzmann, BoltzmannTrace](&b, config.Epochs, samplesPerEpoch, method.BudgetExhausted, method.Energy, method.Loss)
	var rate, energy, loss float64
	r.trainSample = func(sampleIndex int, trace *BoltzmannTrace) {
		if sampleIndex == 0 {
			rate = config.Rate * (1 - float64(r.progress.Steps)/float64(config.Epochs))
			energy, loss = 0, 0
		}
		index := rng.IntN(len(patterns))
		update := BoltzmannTrace{PatternIndex: index, Rate: rate, Data: b.estimateUnknown(patterns[index])}
		energy += b.computeFreeEnergy(update.Data)
		b.samplePhases(&update, rng)
		b.updateWeights(&update)
		loss += squaredDistance(update.Data, update.VisibleProbabilities)
		if trace != nil {
			*trace = update
		}
	}
	r.finishStep = func(metrics []method.Metric, _ *BoltzmannTrace) bool {
		metrics[0].Value = energy / samplesPerEpoch
		metrics[1].Value = loss / float64(samplesPerEpoch*n)
		return false
	}
	r.copyNetwork = func() *Boltzmann {
		return &Boltzmann{cloneMatrix(b.Weights), slices.Clone(b.Visible), slices.Clone(b.Hidden)}
	}
	return r
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// inferHidden returns each hidden unit's activation probability given visible.
func (b *Boltzmann) inferHidden(visible []float64) []float64 {
	hidden := make([]float64, len(b.Hidden))
	for j, w := range b.Weights {
		hidden[j] = logistic(b.Hidden[j] + dotProduct(w, visible))
	}
	return hidden
}

// inferVisible returns each visible unit's activation probability given hidden.
func (b *Boltzmann) inferVisible(hidden []float64) []float64 {
	visible := slices.Clone(b.Visible)
	for j, w := range b.Weights {
		addScaled(visible, hidden[j], w)
	}
	for i, x := range visible {
		visible[i] = logistic(x)
	}
	return visible
}

// sampleStates draws a 0 or 1 for each unit, with the given probabilities of 1.
func sampleStates(probabilities []float64, rng *rand.Rand) []float64 {
	states := make([]float64, len(probabilities))
	for i, p := range probabilities {
		if rng.Float64() < p {
			states[i] = 1
		}
	}
	return states
}

// samplePhases fills in update with the clamped phase and one step of the free phase, from
// update.Data.
func (b *Boltzmann) samplePhases(update *BoltzmannTrace, rng *rand.Rand) {
	update.HiddenProbabilities = b.inferHidden(update.Data)
	update.HiddenStates = sampleStates(update.HiddenProbabilities, rng)
	update.VisibleProbabilities = b.inferVisible(update.HiddenStates)
	update.VisibleStates = sampleStates(update.VisibleProbabilities, rng)
	update.FreeProbabilities = b.inferHidden(update.VisibleStates)
}

// updateWeights applies the contrastive-divergence (CD-1) rule to the phases of update.
func (b *Boltzmann) updateWeights(update *BoltzmannTrace) {
	v, h, v2, h2, rate := update.Data, update.HiddenProbabilities, update.VisibleStates, update.FreeProbabilities, update.Rate
	for j, w := range b.Weights {
		for i := range w {
			w[i] += rate * (h[j]*v[i] - h2[j]*v2[i] - WeightDecay*w[i])
		}
		b.Hidden[j] += rate * (h[j] - h2[j])
	}
	addScaled(b.Visible, rate, v)
	addScaled(b.Visible, -rate, v2)
}

func (b *Boltzmann) computeFreeEnergy(visible []float64) float64 {
	e := -dotProduct(b.Visible, visible)
	for j, w := range b.Weights {
		x := b.Hidden[j] + dotProduct(w, visible)
		e -= max(x, 0) + math.Log1p(math.Exp(-math.Abs(x)))
	}
	return e
}

// estimateUnknown returns cue with its unknown units estimated by mean-field iteration, while the
// known units are clamped.
func (b *Boltzmann) estimateUnknown(cue []float64) []float64 {
	v := fillUnknown(cue, 0.5)
	if !slices.ContainsFunc(cue, math.IsNaN) {
		return v
	}
	for range 5 {
		for i, p := range b.inferVisible(b.inferHidden(v)) {
			if math.IsNaN(cue[i]) {
				v[i] = p
			}
		}
	}
	return v
}

const (
	maxEnumeratedUnits = 8
	gibbsChains        = 40
	gibbsSweeps        = 20
)

// CompletePattern returns cue with each unknown unit replaced by its activation probability. The
// result is exact for up to 8 unknown units, and is estimated by deterministic Gibbs sampling for
// more.
func (b *Boltzmann) CompletePattern(cue []float64) []float64 {
	reduced, unknown := b.clampKnown(cue)
	inferMarginals := reduced.computeExactMarginals
	if len(unknown) > maxEnumeratedUnits {
		inferMarginals = reduced.sampleMarginals
	}
	pattern := slices.Clone(cue)
	for k, probability := range inferMarginals() {
		pattern[unknown[k]] = probability
	}
	return pattern
}

// clampKnown returns the machine over only the unknown units of cue, with the known units folded
// into its hidden biases, and the indexes of the unknown units.
func (b *Boltzmann) clampKnown(cue []float64) (reduced *Boltzmann, unknown []int) {
	reduced = &Boltzmann{}
	for i, x := range cue {
		if math.IsNaN(x) {
			unknown = append(unknown, i)
			reduced.Visible = append(reduced.Visible, b.Visible[i])
		}
	}
	reduced.Weights = newMatrix(len(b.Hidden), len(unknown))
	known := fillUnknown(cue, 0)
	for j, w := range b.Weights {
		reduced.Hidden = append(reduced.Hidden, b.Hidden[j]+dotProduct(w, known))
		for k, i := range unknown {
			reduced.Weights[j][k] = w[i]
		}
	}
	return reduced, unknown
}

// computeExactMarginals returns each visible unit's activation probability, by enumerating all
// visible states weighted by free energy.
func (b *Boltzmann) computeExactMarginals() []float64 {
	n := len(b.Visible)
	states, energies := newMatrix(1<<n, n), make([]float64, 1<<n)
	for bits, v := range states {
		for i := range v {
			v[i] = float64(bits >> i & 1)
		}
		energies[bits] = b.computeFreeEnergy(v)
	}
	lowest, total, probabilities := slices.Min(energies), 0.0, make([]float64, n)
	for bits, e := range energies {
		total += math.Exp(lowest - e)
		addScaled(probabilities, math.Exp(lowest-e), states[bits])
	}
	for i := range probabilities {
		probabilities[i] /= total
	}
	return probabilities
}

// sampleMarginals estimates each visible unit's activation probability by averaging the second
// half of several short Gibbs chains.
func (b *Boltzmann) sampleMarginals() []float64 {
	rng, probabilities := rand.New(rand.NewPCG(0, 0)), make([]float64, len(b.Visible))
	for range gibbsChains {
		v := b.inferVisible(make([]float64, len(b.Hidden)))
		for sweep := range gibbsSweeps {
			p := b.inferVisible(sampleStates(b.inferHidden(v), rng))
			v = sampleStates(p, rng)
			if sweep >= gibbsSweeps/2 {
				addScaled(probabilities, 2.0/(gibbsChains*gibbsSweeps), p)
			}
		}
	}
	return probabilities
}

// IsValid reports whether a decoded network is consistent with the given number of units.
func (b *Boltzmann) IsValid(units int) bool {
	return hasWidth(b.Weights, units) && len(b.Visible) == units && len(b.Hidden) == len(b.Weights)
}
