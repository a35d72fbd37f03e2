package tree

import "slices"

// A prior weight is the number of rows that the prior counts for in a node's class probabilities.
// Pruning uses defaultPriorWeight, and cross-validation then selects one of priorWeights.
const defaultPriorWeight = 4

var priorWeights = []float64{1, 2, 4, 8, 16, 32, 64}

// rootPriorFraction is the part of a node's prior that comes from the root, and not from its parent.
// It keeps a probability from shrinking geometrically with depth.
const rootPriorFraction = 0.25

// blendPrior returns the prior of a node, given the class probabilities of the root and of its parent.
func blendPrior(root, parent []float64) []float64 {
	prior := make([]float64, len(root))
	for class := range prior {
		prior[class] = rootPriorFraction*root[class] + (1-rootPriorFraction)*parent[class]
	}
	return prior
}

// smoothFrequencies returns the m-estimate of each class's probability. A nil prior, that of the
// root, is uniform with weight 1. weight is halved until the most probable class is a most frequent
// one.
func smoothFrequencies(counts, prior []float64, weight float64) []float64 {
	if prior == nil {
		prior = slices.Repeat([]float64{1 / float64(len(counts))}, len(counts))
		weight = 1
	}
	size := 0.0
	for _, count := range counts {
		size += count
	}
	probabilities := make([]float64, len(counts))
	for ; ; weight /= 2 {
		for class, count := range counts {
			probabilities[class] = (count + weight*prior[class]) / (size + weight)
		}
		if counts[findMaxIndex(probabilities)] == slices.Max(counts) {
			return probabilities
		}
	}
}

func findMaxIndex(values []float64) int { return slices.Index(values, slices.Max(values)) }

// computeLeafProbabilities returns the class probabilities of each leaf that pruned retains, by node
// index. The other entries are nil, as all are for regression.
func (b *treeBuilder) computeLeafProbabilities(pruned []subtree, priorWeight float64) [][]float64 {
	leaves := make([][]float64, len(b.nodes))
	var visit func(index int, prior []float64)
	visit = func(index int, prior []float64) {
		n := &b.nodes[index]
		probabilities := smoothFrequencies(n.classCounts, prior, priorWeight)
		if pruned[index].leaves == 1 {
			leaves[index] = probabilities
			return
		}
		childPrior := blendPrior(b.nodes[0].probabilities, probabilities)
		visit(n.Yes, childPrior)
		visit(n.Yes+1, childPrior)
	}
	if b.target.Levels > 0 {
		visit(0, nil)
	}
	return leaves
}

// selectPriorWeight returns the prior weight that gives the fold trees, pruned with penalty, the
// lowest held-out Brier score.
func (r *Run) selectPriorWeight(penalty float64) float64 {
	losses := make([]float64, len(priorWeights))
	for _, b := range r.builders[1:] {
		pruned := b.prune(penalty)
		for i, weight := range priorWeights {
			for index, probabilities := range b.computeLeafProbabilities(pruned, weight) {
				if probabilities != nil {
					losses[i] += b.sumBrierScores(probabilities, b.nodes[index].heldOutRows)
				}
			}
		}
	}
	return priorWeights[slices.Index(losses, slices.Min(losses))]
}
