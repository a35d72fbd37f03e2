package classic

import (
	"cmp"
	"math"
	"slices"

	"idss/kb/catalog"
	"idss/kb/method"
)

// An ART network (fuzzy ART with complement coding) creates a cluster for any pattern that fails
// the vigilance test of every existing one. Its weights are equivalent to a bounding box around
// each cluster's members.
type ART struct {
	Low, High [][]float64 // box corners, indexed by [cluster][unit]
	Vigilance float64
}

// ARTConfig holds the vigilance threshold and the maximum number of clusters.
type ARTConfig struct {
	Vigilance float64
	Clusters  int
}

// DefaultARTConfig returns settings that produce a few broad clusters.
func DefaultARTConfig() ARTConfig { return ARTConfig{Vigilance: 0.6, Clusters: 100} }

// Settings returns the settings bound to the fields of c.
func (c *ARTConfig) Settings() []method.Setting {
	return []method.Setting{
		method.BindFloat(&c.Vigilance, "vigilance", 0, 1, catalog.DescribeVigilance),
		method.BindInt(&c.Clusters, "clusters", 1, 1000, catalog.DescribeMaxClusters),
	}
}

// An ARTTrace records the search for the cluster of one pattern.
type ARTTrace struct {
	PatternIndex int
	// Candidates holds the clusters that existed, in the order of testing: by descending activation.
	Candidates []Candidate
	// Cluster is the index of the pattern's cluster, before any removal.
	Cluster int
	Outcome ARTOutcome
	// RemovedClusters holds, in descending order, the indexes of the empty clusters that were removed
	// because the pattern ended an epoch.
	RemovedClusters []int
}

// A Candidate is one cluster's response to a pattern.
type Candidate struct {
	Cluster int
	// Activation is Overlap / (ChoiceBias + WeightNorm). Overlap is the norm of the fuzzy AND of the
	// pattern and the weights. Every norm is over the known units.
	Activation, Overlap, WeightNorm, PatternNorm float64
	// Resonates is true if the match passes the vigilance test.
	Resonates bool
}

// ComputeMatch returns the value that the vigilance test compares. It is 1 if no unit is known.
func (c Candidate) ComputeMatch() float64 {
	if c.PatternNorm == 0 {
		return 1
	}
	return c.Overlap / c.PatternNorm
}

// An ARTOutcome is the effect of one pattern on an ART network.
type ARTOutcome int

const (
	BoxUnchanged ARTOutcome = iota // the resonating cluster already contained the pattern
	BoxExpanded
	ClusterAdded
	ClusterLimitReached // no cluster resonated, and none could be added
)

// ChoiceBias makes the smaller of two boxes that contain a pattern the more strongly activated.
const ChoiceBias = 0.001

// TrainART returns a run that makes one ordered pass over patterns per step, until no box grows.
// Its metric is the number of clusters.
func TrainART(config ARTConfig, patterns [][]float64) *Run[ART, ARTTrace] {
	const maxEpochs = 20
	a := ART{Vigilance: config.Vigilance}
	a.addCluster(patterns[0])
	r := newRun[ART, ARTTrace](&a, maxEpochs, len(patterns), method.BudgetExhausted, method.Clusters)
	hasMembers, changed := make([]bool, config.Clusters), false
	r.trainSample = func(index int, trace *ARTTrace) {
		if trace != nil {
			trace.Candidates = a.rankCandidates(patterns[index])
		}
		cluster, outcome := a.learnPattern(patterns[index], config.Clusters)
		hasMembers[cluster] = true
		changed = changed || outcome == BoxExpanded || outcome == ClusterAdded
		if trace != nil {
			trace.PatternIndex, trace.Cluster, trace.Outcome = index, cluster, outcome
		}
	}
	r.finishStep = func(metrics []method.Metric, trace *ARTTrace) bool {
		trace.RemovedClusters = a.removeEmptyClusters(hasMembers)
		metrics[0].Value = float64(len(a.Low))
		converged := !changed
		changed = false
		clear(hasMembers)
		return converged
	}
	r.copyNetwork = func() *ART { return &ART{cloneMatrix(a.Low), cloneMatrix(a.High), a.Vigilance} }
	return r
}

// learnPattern assigns pattern to a cluster, which it expands or adds if it can.
func (a *ART) learnPattern(pattern []float64, maxClusters int) (cluster int, outcome ARTOutcome) {
	cluster, resonates := a.selectCluster(pattern)
	switch {
	case resonates:
		if a.expandBox(cluster, pattern) {
			return cluster, BoxExpanded
		}
		return cluster, BoxUnchanged
	case len(a.Low) < maxClusters:
		a.addCluster(pattern)
		return len(a.Low) - 1, ClusterAdded
	}
	return cluster, ClusterLimitReached
}

// removeEmptyClusters removes each cluster for which hasMembers is false, and returns their indexes
// in descending order.
func (a *ART) removeEmptyClusters(hasMembers []bool) (removed []int) {
	for index := len(a.Low) - 1; index >= 0; index-- {
		if !hasMembers[index] {
			a.Low = slices.Delete(a.Low, index, index+1)
			a.High = slices.Delete(a.High, index, index+1)
			removed = append(removed, index)
		}
	}
	return removed
}

// addCluster adds a cluster that contains only pattern. For an unknown unit, its interval is empty
// (Low > High).
func (a *ART) addCluster(pattern []float64) {
	a.Low = append(a.Low, fillUnknown(pattern, 1))
	a.High = append(a.High, fillUnknown(pattern, 0))
}

// expandBox grows the box of cluster index to contain pattern, and reports whether it changed.
func (a *ART) expandBox(index int, pattern []float64) (isExpanded bool) {
	low, high := a.Low[index], a.High[index]
	for i, x := range pattern {
		if x < low[i] || x > high[i] {
			low[i] = min(low[i], x)
			high[i] = max(high[i], x)
			isExpanded = true
		}
	}
	return isExpanded
}

// selectCluster returns the most strongly activated cluster that passes the vigilance test. If
// none passes, it returns the best match and false.
func (a *ART) selectCluster(pattern []float64) (index int, resonates bool) {
	bestScore := math.Inf(-1)
	for cluster := range a.Low {
		candidate := a.evaluateCluster(cluster, pattern)
		score := candidate.Overlap - candidate.PatternNorm - 1 // negative, so below any cluster that passes
		if candidate.Resonates {
			score = candidate.Activation
		}
		if score > bestScore {
			index, bestScore = cluster, score
		}
	}
	return index, bestScore >= 0
}

// evaluateCluster returns the response of cluster to pattern.
func (a *ART) evaluateCluster(cluster int, pattern []float64) Candidate {
	low, high := a.Low[cluster], a.High[cluster]
	var patternNorm, weightNorm, overlap float64
	for i, x := range pattern {
		if !math.IsNaN(x) {
			patternNorm++
			weightNorm += min(low[i]+1-high[i], 1)
			overlap += min(x, low[i]) + 1 - max(x, high[i])
		}
	}
	return Candidate{
		Cluster: cluster, Activation: overlap / (ChoiceBias + weightNorm),
		Overlap: overlap, WeightNorm: weightNorm, PatternNorm: patternNorm,
		Resonates: overlap >= a.Vigilance*patternNorm-1e-9,
	}
}

// rankCandidates returns every cluster's response to pattern, by descending activation. The first
// that resonates is the one that selectCluster returns.
func (a *ART) rankCandidates(pattern []float64) []Candidate {
	candidates := make([]Candidate, len(a.Low))
	for cluster := range candidates {
		candidates[cluster] = a.evaluateCluster(cluster, pattern)
	}
	slices.SortStableFunc(candidates, func(x, y Candidate) int { return cmp.Compare(y.Activation, x.Activation) })
	return candidates
}

// AssignCluster returns the zero-based index of the cluster for pattern.
func (a *ART) AssignCluster(pattern []float64) int {
	index, _ := a.selectCluster(pattern)
	return index
}

// Count returns the number of clusters.
func (a *ART) Count() int { return len(a.Low) }

// IsValid reports whether a decoded network is consistent with the given number of units.
func (a *ART) IsValid(units int) bool {
	return len(a.Low) == len(a.High) && hasWidth(slices.Concat(a.Low, a.High), units)
}
