package tree

import (
	"math"
	"slices"
)

// A Row is one rule of the decision table.
type Row struct {
	// Conditions are sorted by column. A column has at most one missingness condition, followed by
	// at most one value condition, in which a missing value is replaced by its imputed value.
	Conditions []Condition
	Outcome
}

// A Condition is one cell of the decision table.
type Condition struct {
	Column    int
	Kind      Kind
	Low, High Bound // InRange
	Levels    []int // InSet, ascending
	// RejectsUnseen is true of an InSet condition that a category outside the levels fails. Such a
	// category follows the majority at every test.
	RejectsUnseen bool
}

// BuildTable returns one row per leaf, so exactly one row matches any input. levels holds the
// number of levels of each column.
func (t *Tree) BuildTable(levels []int) []Row {
	var rows []Row
	var walk func(index int, path []Condition)
	walk = func(index int, path []Condition) {
		n := &t.Nodes[index]
		if n.Yes == 0 {
			rows = append(rows, Row{path, n.Outcome})
			return
		}
		walk(n.Yes, n.Test.addCondition(slices.Clone(path), levels, true))
		walk(n.Yes+1, n.Test.addCondition(slices.Clone(path), levels, false))
	}
	walk(0, nil)
	return rows
}

// addCondition adds to path the condition that t evaluates to passes, merged with any earlier
// condition of that kind on the column.
func (t *Test) addCondition(path []Condition, levels []int, passes bool) []Condition {
	if t.Kind == IsEmpty && passes {
		// Any earlier value condition accepted the imputed value, so it is redundant.
		path = slices.DeleteFunc(path, func(c Condition) bool { return c.Column == t.Column })
	}
	widest := t.newWidestCondition(levels[t.Column])
	i, found := slices.BinarySearchFunc(path, widest, func(a, b Condition) int { return a.getSortKey() - b.getSortKey() })
	if !found {
		path = slices.Insert(path, i, widest)
	}
	switch c := &path[i]; {
	case t.Kind == InSet:
		c.Levels = slices.DeleteFunc(slices.Clone(c.Levels), func(l int) bool { return t.Set[l] != passes })
		c.RejectsUnseen = c.RejectsUnseen || passes
	case t.Kind == InRange && passes:
		c.High = t.Limit
	case t.Kind == InRange:
		c.Low = Bound{t.Limit.Value, !t.Limit.Closed}
	case !passes:
		c.Kind = IsFilled
	}
	return path
}

// getSortKey orders conditions by column, with missingness conditions before value conditions.
func (c Condition) getSortKey() int { return 2*c.Column + min(int(c.Kind/InRange), 1) }

// newWidestCondition returns the least restrictive condition of t's kind, for a column with the
// given number of levels.
func (t *Test) newWidestCondition(levels int) Condition {
	c := Condition{Column: t.Column, Kind: t.Kind}
	switch t.Kind {
	case InRange:
		c.Low.Value, c.High.Value = math.Inf(-1), math.Inf(1)
	case InSet:
		for l := range levels {
			c.Levels = append(c.Levels, l)
		}
	}
	return c
}
