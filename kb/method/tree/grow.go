package tree

import (
	"math"
	"slices"
)

// A treeBuilder grows one unpruned tree. Each feature's cells are sorted once; a node owns the
// same index range in every feature, and a split partitions that range stably.
type treeBuilder struct {
	*trainingData
	splitFinder
	maxLeaves int
	rows      []int // nil after loadColumns
	columns   [][]cell
	nodes     []buildNode
	frontier  []int // the leaves that may still be split

	loss, heldOutLoss float64 // summed over the leaves
	heldOutCount      int

	failsTest []uint8 // per row, during a split
	scratch   []cell
	pruned    []subtree

	isTracing bool
	splits    []Split // of the last level, if it was traced
}

type buildNode struct {
	Node
	start             int
	heldOutRows       []int     // the fold's validation rows that reach the node
	loss, heldOutLoss float64   // the losses if the node is a leaf
	probabilities     []float64 // smoothed, per class; nil for regression
	classCounts       []float64 // nil for regression
}

// newTreeBuilder returns a builder whose tree is one leaf, which holds rows and heldOutRows.
func newTreeBuilder(d *trainingData, config Config, rows, heldOutRows []int) *treeBuilder {
	b := &treeBuilder{
		trainingData: d, splitFinder: newSplitFinder(d, config.Support, len(rows)), maxLeaves: config.Leaves, rows: rows, heldOutCount: len(heldOutRows),
		failsTest: make([]uint8, len(d.labels)), scratch: make([]cell, len(rows)),
	}
	// Until the first step loads the sorted columns, one unsorted column lists the root's rows.
	b.columns = [][]cell{make([]cell, len(rows))}
	for i, row := range rows {
		b.columns[0][i].row = int32(row)
	}
	b.addLeaf(0, 0, len(rows), heldOutRows)
	b.frontier = []int{0}
	return b
}

// loadColumns copies the cells of the builder's rows from the shared sorted columns.
func (b *treeBuilder) loadColumns() {
	isTrainingRow := make([]bool, len(b.labels))
	for _, row := range b.rows {
		isTrainingRow[row] = true
	}
	b.columns = nil
	b.rows = nil
	for _, all := range b.getSortedCells() {
		b.columns = append(b.columns, slices.DeleteFunc(slices.Clone(all), func(c cell) bool { return !isTrainingRow[c.row] }))
	}
}

func (b *treeBuilder) getCells(column int, n *buildNode) []cell {
	return b.columns[column][n.start : n.start+n.Support]
}

// growLevel splits each frontier leaf that has a nonzero loss. A leaf whose share of the total
// loss is too small to survive the limit on leaves is deferred, and growth ends when only deferred
// leaves remain.
func (b *treeBuilder) growLevel() {
	if b.rows != nil {
		b.loadColumns()
	}
	frontier, minLoss := b.frontier, b.loss/float64(2*b.maxLeaves)
	b.frontier = nil
	b.splits = nil
	var deferred []int
	for _, index := range frontier {
		if loss := b.nodes[index].loss; loss > max(minLoss, 0) {
			b.splitBestFeature(index)
		} else if loss > 0 {
			deferred = append(deferred, index)
		}
	}
	if len(b.frontier) > 0 {
		b.frontier = append(b.frontier, deferred...)
	}
}

// splitBestFeature splits the leaf at index on the feature with the highest score, if any feature
// can split it.
func (b *treeBuilder) splitBestFeature(index int) {
	n := &b.nodes[index]
	b.setNode(b.getCells(0, n), n.Value)
	column, bestGain := -1, math.Inf(-1)
	var candidates []Candidate
	for c := range b.columns {
		gain := b.scoreFeature(c, b.getCells(c, n))
		if gain > bestGain {
			column, bestGain = c, gain
		}
		if b.isTracing && !math.IsInf(gain, -1) {
			candidates = append(candidates, b.newCandidate(c, gain))
		}
	}
	if candidates != nil {
		b.recordSplit(index, candidates)
	}
	if column >= 0 {
		b.splitNode(index, column, b.buildTest(column, b.getCells(column, n)))
	}
}

// splitNode gives the leaf at index two children, by applying test to feature.
func (b *treeBuilder) splitNode(index, feature int, test Test) {
	n := &b.nodes[index]
	values := b.features[feature].Values
	size := 0
	for _, c := range b.getCells(feature, n) {
		b.failsTest[c.row] = 1
		if test.matches(values[c.row], 0) {
			b.failsTest[c.row] = 0
			size++
		}
	}
	for column := range b.columns {
		// Column 0 always lists a node's rows. Other columns are needed only while they have
		// distinct values.
		if cells := b.getCells(column, n); column == 0 || hasDistinctValues(cells) {
			partitionCells(cells, b.scratch, b.failsTest)
		}
	}
	heldOutRows, yesCount := n.heldOutRows, 0
	for i, row := range heldOutRows {
		if test.matches(values[row], 0) {
			heldOutRows[i], heldOutRows[yesCount] = heldOutRows[yesCount], row
			yesCount++
		}
	}
	yes, start, total := len(b.nodes), n.start, n.Support
	if f := b.features[feature]; f.isMissingIndicator {
		test = Test{Column: f.input, Kind: IsEmpty}
	}
	n.Test = test
	n.Yes = yes
	b.frontier = append(b.frontier, yes, yes+1)
	b.loss -= n.loss
	b.heldOutLoss -= n.heldOutLoss
	b.addLeaf(index, start, size, heldOutRows[:yesCount])
	b.addLeaf(index, start+size, total-size, heldOutRows[yesCount:])
}

// partitionCells stably moves the cells that pass the test before those that fail. It is
// branch-free, to avoid mispredictions.
func partitionCells(cells, scratch []cell, failsTest []uint8) {
	yes, no := 0, 0
	for _, c := range cells {
		side := int(failsTest[c.row])
		cells[yes], scratch[no] = c, c
		yes += 1 - side
		no += side
	}
	copy(cells[yes:], scratch[:no])
}

// addLeaf appends a leaf for the size cells from index start, and adds its losses to the totals.
func (b *treeBuilder) addLeaf(parent, start, size int, heldOutRows []int) {
	n := buildNode{start: start, heldOutRows: heldOutRows}
	n.Support = size
	if b.target.Levels > 0 {
		b.computeClassOutcome(&n, parent)
	} else {
		b.computeMeanOutcome(&n)
	}
	b.loss += n.loss
	b.heldOutLoss += n.heldOutLoss
	b.nodes = append(b.nodes, n)
}
