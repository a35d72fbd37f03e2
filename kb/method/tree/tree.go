// Package tree induces a decision tree and converts it to a decision table.
//
// The algorithm is CART: binary splits that most reduce Gini impurity or squared error, followed
// by cost-complexity pruning on the same loss, with the leaf penalty chosen by cross-validation.
// Pruning by misclassifications would remove every split on a class that is never the majority. A
// leaf's class probabilities are smoothed towards those of its ancestors. The tree and its
// cross-validation trees grow together, one level per step, so a pruned tree is available after
// any step.
//
// A threshold is the number with the fewest digits that splits about as well as the optimum. A
// column with missing values becomes two features: a missing-value indicator, and the value with
// imputation. A third branch for missing values at every split would leave those branches with too
// few rows, and lengthen the table.
package tree

import "math"

// A Column holds finite numbers, or category indexes below Levels. NaN is a missing value.
type Column struct {
	Values []float64
	Levels int // 0 for a numeric column
}

// A Tree is an immutable decision tree. Nodes[0] is the root, and children follow their parent. It
// is stored with gob, so its exported fields must not be renamed.
type Tree struct {
	Nodes []Node
	// StandIns holds each column's imputed value, which replaces a missing one in tests: the
	// median or the most frequent category. It is 0 for a column without missing values.
	StandIns []float64
	Capped   bool // the limit on leaves excluded a better tree
}

// A Node is a leaf, or a test that leads to node Yes if it passes and to Yes+1 if it fails.
type Node struct {
	Test Test
	Yes  int // 0 in a leaf
	Outcome
}

// An Outcome summarizes the training rows that reach a node.
type Outcome struct {
	Value    float64   // the most frequent class, or the mean
	Support  int       // number of training rows
	Accuracy float64   // classification: fraction of rows with class Value
	Error    float64   // regression: root mean squared error
	Shares   []float64 // probability of each class; set only in the leaves of a pruned tree
}

// A Kind is the type of a test or condition.
type Kind uint8

// Kinds of test and condition. IsFilled occurs only in conditions.
const (
	IsEmpty Kind = iota
	IsFilled
	InRange
	InSet
)

// A Test is a predicate on one column.
type Test struct {
	Column int
	Kind   Kind
	Limit  Bound  // for InRange: the upper bound
	Set    []bool // for InSet: membership by category index
}

// A Bound is one end of a range. It is infinite where there is no limit.
type Bound struct {
	Value  float64
	Closed bool
}

// matches reports whether x passes t. In a range or set test, NaN is replaced by imputed.
func (t *Test) matches(x, imputed float64) bool {
	if t.Kind == IsEmpty {
		return math.IsNaN(x)
	}
	if math.IsNaN(x) {
		x = imputed
	}
	if t.Kind == InSet {
		return x >= 0 && x < float64(len(t.Set)) && t.Set[int(x)]
	}
	return x < t.Limit.Value || t.Limit.Closed && x == t.Limit.Value
}

// Predict returns the outcome of the leaf that row reaches. row has a value for every column.
func (t *Tree) Predict(row []float64) *Outcome {
	n := &t.Nodes[0]
	for n.Yes != 0 {
		if c := n.Test.Column; n.Test.matches(row[c], t.StandIns[c]) {
			n = &t.Nodes[n.Yes]
		} else {
			n = &t.Nodes[n.Yes+1]
		}
	}
	return &n.Outcome
}

// IsValid reports whether a decoded tree is well formed, given each column's number of levels and
// the number of target classes.
func (t *Tree) IsValid(levels []int, classes int) bool {
	next := 1
	for i, n := range t.Nodes {
		if n.Yes == 0 {
			if len(n.Shares) != classes || classes > 0 && !(n.Value >= 0 && n.Value < float64(classes)) {
				return false
			}
			continue
		}
		c := n.Test.Column
		if n.Yes != next || n.Yes <= i || c < 0 || c >= len(levels) || n.Test.Kind == InSet && len(n.Test.Set) != levels[c] {
			return false
		}
		next += 2
	}
	return next == len(t.Nodes) && len(t.StandIns) == len(levels)
}
