package tree

import (
	"cmp"
	"math"
	"slices"

	"idss/kb/method"
)

// Limits on a snapshot.
const (
	maxSnapshotNodes  = 255
	maxTracedSplits   = 16 // per level
	maxCandidateCount = 8  // per split
)

// A Snapshot is a copy of the top of the unpruned tree.
type Snapshot struct {
	Nodes     []SnapshotNode
	LeafCount int
	// Splits holds the splits of the last step, if it was traced and they are few.
	Splits []Split

	// The remaining fields are set when the run has ended. Penalty is the cost of a leaf, in units of
	// loss. Prunings lists the subtrees that became leaves, as far as their roots are in Nodes.
	Penalty          float64
	IsCrossValidated bool
	Prunings         []Pruning
	PrunedLeafCount  int
}

// A SnapshotNode is a node whose Yes may be beyond the end of Snapshot.Nodes.
type SnapshotNode struct {
	Node
	ClassCounts []int // nil for regression
	// Impurity is the Gini impurity, or the variance for regression.
	Impurity float64
}

// A Split is the choice of a test for the node at NodeIndex.
type Split struct {
	NodeIndex  int
	Candidates []Candidate // the best few, best first
}

// A Candidate is the best split of a node on one input.
type Candidate struct {
	Input              int
	IsMissingIndicator bool
	// Gain is the decrease in impurity. IsAdjusted says that it is reduced by the gain expected by
	// chance from more than two categories.
	Gain       float64
	IsAdjusted bool
}

// A Pruning is the replacement of a subtree by a leaf. A loss is the row count times the impurity,
// summed over the leaves.
type Pruning struct {
	NodeIndex, LeafCount  int
	LeafLoss, SubtreeLoss float64
}

// SetTracing says whether the next steps record their splits. It does not change the result.
func (r *Run) SetTracing(isEnabled bool) { r.builders[0].isTracing = isEnabled }

// newCandidate describes the split on column that scoreFeature has just given score.
func (b *treeBuilder) newCandidate(column int, score float64) Candidate {
	f := b.features[column]
	return Candidate{f.input, f.isMissingIndicator, (score - squaredNorm(b.labelSums)/b.rowCount) / b.rowCount, f.Levels > 0 && len(b.groups) > 2}
}

// recordSplit records the best of the candidates for the node at index.
func (b *treeBuilder) recordSplit(index int, candidates []Candidate) {
	slices.SortStableFunc(candidates, func(x, y Candidate) int { return cmp.Compare(y.Gain, x.Gain) })
	b.splits = append(b.splits, Split{index, slices.Clone(candidates[:min(len(candidates), maxCandidateCount)])})
}

// TakeSnapshot returns the state of the run for display.
func (r *Run) TakeSnapshot() Snapshot {
	b := r.builders[0]
	snapshot := Snapshot{LeafCount: (len(b.nodes) + 1) / 2, IsCrossValidated: len(r.builders) > 1}
	for i := range min(len(b.nodes), maxSnapshotNodes) {
		n := &b.nodes[i]
		snapshot.Nodes = append(snapshot.Nodes, SnapshotNode{n.Node, n.listClassCounts(), n.loss / float64(n.Support)})
	}
	if len(b.splits) <= maxTracedSplits && len(b.nodes) <= maxSnapshotNodes {
		snapshot.Splits = b.splits
	}
	if r.progress.StopReason != method.Running {
		penalty, _ := r.selectLeafPenalty()
		pruned := b.prune(penalty)
		snapshot.Penalty = penalty * b.nodes[0].loss
		snapshot.PrunedLeafCount = pruned[0].leaves
		snapshot.Prunings = b.listPrunings(pruned, 0)
	}
	return snapshot
}

// ComputeGain returns the decrease in impurity from splitting the node at index, or NaN if its
// children are not in s.
func (s *Snapshot) ComputeGain(index int) float64 {
	n := s.Nodes[index]
	if n.Yes == 0 || n.Yes >= len(s.Nodes) {
		return math.NaN()
	}
	yes, no := s.Nodes[n.Yes], s.Nodes[n.Yes+1]
	return max(0, n.Impurity-(float64(yes.Support)*yes.Impurity+float64(no.Support)*no.Impurity)/float64(n.Support))
}

// listClassCounts returns the number of rows of each class in n, or nil for regression.
func (n *buildNode) listClassCounts() (counts []int) {
	for _, count := range n.classCounts {
		counts = append(counts, int(count))
	}
	return counts
}

// listPrunings returns the largest subtrees, at or below the node at index, that pruned replaces.
func (b *treeBuilder) listPrunings(pruned []subtree, index int) []Pruning {
	n := &b.nodes[index]
	switch {
	case n.Yes == 0 || index >= maxSnapshotNodes:
		return nil
	case pruned[index].leaves > 1:
		return append(b.listPrunings(pruned, n.Yes), b.listPrunings(pruned, n.Yes+1)...)
	}
	leafCount, loss := b.sumLeaves(index)
	return []Pruning{{index, leafCount, n.loss, loss}}
}

// sumLeaves returns the number and the total loss of the leaves at or below the node at index.
func (b *treeBuilder) sumLeaves(index int) (leafCount int, loss float64) {
	n := &b.nodes[index]
	if n.Yes == 0 {
		return 1, n.loss
	}
	yesCount, yesLoss := b.sumLeaves(n.Yes)
	noCount, noLoss := b.sumLeaves(n.Yes + 1)
	return yesCount + noCount, yesLoss + noLoss
}
