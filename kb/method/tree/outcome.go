package tree

import "math"

// computeMeanOutcome sets the mean of n, and its squared errors on the training and held-out rows.
func (b *treeBuilder) computeMeanOutcome(n *buildNode) {
	cells, size := b.getCells(0, n), float64(n.Support)
	// Summing differences keeps the mean of equal numbers exact.
	first, sum := b.labels[cells[0].row].weight, 0.0
	for _, c := range cells {
		sum += b.labels[c.row].weight - first
	}
	n.Value = first + sum/size
	for _, c := range cells {
		residual := b.target.Values[c.row] - n.Value
		n.loss += residual * residual
	}
	for _, row := range n.heldOutRows {
		residual := b.target.Values[row] - n.Value
		n.heldOutLoss += residual * residual
	}
	n.Error = math.Sqrt(n.loss / size)
}

// computeClassOutcome sets the class, probabilities and Brier scores of n, a child of the node at
// index parent. The training score is that of the class frequencies, which equals the row count times
// the Gini impurity. The held-out score is that of the smoothed probabilities.
func (b *treeBuilder) computeClassOutcome(n *buildNode, parent int) {
	counts, size := make([]float64, b.target.Levels), float64(n.Support)
	for _, c := range b.getCells(0, n) {
		counts[b.labels[c.row].component]++
	}
	var prior []float64
	if len(b.nodes) > 0 {
		prior = blendPrior(b.nodes[0].probabilities, b.nodes[parent].probabilities)
	}
	n.classCounts = counts
	n.probabilities = smoothFrequencies(counts, prior, defaultPriorWeight)
	class := findMaxIndex(n.probabilities)
	n.Value = float64(class)
	n.Accuracy = counts[class] / size
	n.loss = size - squaredNorm(counts)/size
	n.heldOutLoss = b.sumBrierScores(n.probabilities, n.heldOutRows)
}

// sumBrierScores returns the total Brier score of predicting probabilities for rows.
func (d *trainingData) sumBrierScores(probabilities []float64, rows []int) (sum float64) {
	norm := squaredNorm(probabilities)
	for _, row := range rows {
		sum += 1 - 2*probabilities[d.labels[row].component] + norm
	}
	return sum
}
