package check

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// maxBoxesPerCondition limits the disjunctive normal form of a condition.
const maxBoxesPerCondition = 64

// A cellGrid has a column for each fact that some rules test against constants. The constants
// partition the fact's domain into cells, so that a condition is a union of boxes.
type cellGrid struct {
	columns []gridColumn
	byFact  map[*kb.Fact]int32 // the index in columns
	extent  box                // the full range of each column
}

// A gridColumn has a cell for each of parts, and then one for not applicable if that is possible.
type gridColumn struct {
	fact  *kb.Fact
	parts []value.Domain
}

// newCellGrid returns the grid for the conditions of rules, with the domains that record allows.
func newCellGrid(rules []*kb.Rule, record *infer.Record) *cellGrid {
	g := &cellGrid{byFact: map[*kb.Fact]int32{}}
	endpoints := map[*kb.Fact][]value.Endpoint{}
	for _, rule := range rules {
		rule.If.Walk(func(node *formula.Node) bool {
			fact, intervals := extractColumnTest(node)
			if _, exists := g.byFact[fact]; fact != nil && !exists {
				g.byFact[fact] = int32(len(g.columns))
				g.columns = append(g.columns, gridColumn{fact: fact})
			}
			endpoints[fact] = append(endpoints[fact], intervals...)
			return node.Kind == formula.And || node.Kind == formula.Or || node.Kind == formula.Not
		})
	}
	for index, column := range g.columns {
		domain := record.Ref(column.fact).Value().Domain()
		parts := (&infer.Unknown{Domain: domain, Endpoints: endpoints[column.fact]}).Partition()
		cellCount := len(parts)
		if domain.MayBeNA || cellCount == 0 { // an empty column would make every box covered
			cellCount++
		}
		g.columns[index].parts = parts
		g.extent = append(g.extent, cellRange{int32(index), 0, int32(cellCount)})
	}
	return g
}

// extractColumnTest returns condition as "the scalar fact is in intervals", or a nil fact.
func extractColumnTest(condition *formula.Node) (fact *kb.Fact, intervals value.IntervalSet) {
	subject, intervals, isTest := condition.ToIntervalTest()
	if !isTest || subject.Kind != formula.FactRef || subject.Type.Kind >= value.List {
		return nil, nil
	}
	return kb.GetReferencedFact(subject), intervals
}

// A boxConverter converts conditions to unions of boxes. Where it cannot do so exactly, it returns
// a superset if isOuter is true, and otherwise a subset.
type boxConverter struct {
	*cellGrid
	isOuter       bool
	isApproximate bool // some result was not exact
}

// convertCondition returns the boxes in which condition is true, or false if isNegated is set.
func (c *boxConverter) convertCondition(condition *formula.Node, isNegated bool) []box {
	switch {
	case condition == nil:
		return []box{nil}
	case condition.Kind == formula.Not:
		return c.convertCondition(condition.Args[0], !isNegated)
	case condition.Kind == formula.And && !isNegated, condition.Kind == formula.Or && isNegated:
		return c.convertConjunction(condition.Args, isNegated)
	case condition.Kind == formula.And, condition.Kind == formula.Or:
		var union []box
		for _, operand := range condition.Args {
			union = append(union, c.convertCondition(operand, isNegated)...)
		}
		return union
	}
	if fact, intervals := extractColumnTest(condition); fact != nil {
		return c.convertTest(c.byFact[fact], intervals, isNegated)
	}
	c.isApproximate = true
	if c.isOuter {
		return []box{nil}
	}
	return nil
}

func (c *boxConverter) convertConjunction(operands []*formula.Node, isNegated bool) []box {
	product := []box{nil}
	for _, operand := range operands {
		factor := c.convertCondition(operand, isNegated)
		if min(len(product), len(factor)) > 1 && len(product)*len(factor) > maxBoxesPerCondition {
			c.isApproximate = true
			if c.isOuter {
				continue
			}
			factor = factor[:1]
		}
		product = intersectUnions(product, factor)
	}
	return product
}

func intersectUnions(first, second []box) (union []box) {
	for _, a := range first {
		for _, b := range second {
			if intersection, ok := intersectBoxes(a, b); ok {
				union = append(union, intersection)
			}
		}
	}
	return union
}

// convertTest returns the cells of column that are in intervals, or the others if isNegated is set.
func (g *cellGrid) convertTest(column int32, intervals value.IntervalSet, isNegated bool) (union []box) {
	bounds := make([]int32, 0, len(intervals)+2)
	for _, endpoint := range intervals {
		cell, _ := slices.BinarySearchFunc(g.columns[column].parts, endpoint, func(part value.Domain, endpoint value.Endpoint) int {
			return part.Intervals.Lo().Compare(endpoint)
		})
		bounds = append(bounds, int32(cell))
	}
	if isNegated {
		bounds = append(slices.Insert(bounds, 0, 0), g.extent[column].high)
	}
	for pair := range slices.Chunk(bounds, 2) {
		switch last := len(union) - 1; {
		case pair[0] == pair[1]:
		case last >= 0 && union[last][0].high == pair[0]:
			union[last][0].high = pair[1]
		default:
			union = append(union, box{{column, pair[0], pair[1]}})
		}
	}
	return union
}

// getIntervals returns the values in the cells of r, or nil if its only cell is not applicable.
func (g *cellGrid) getIntervals(r cellRange) value.IntervalSet {
	parts := g.columns[r.column].parts
	parts = parts[r.low:min(int(r.high), len(parts))]
	if len(parts) == 0 {
		return nil
	}
	return value.NewInterval(parts[0].Intervals.Lo(), parts[len(parts)-1].Intervals.Hi())
}

// buildBoxPredicate returns a predicate that is true only within b.
func (g *cellGrid) buildBoxPredicate(b box) predicate {
	return func(probe *infer.RuleProbe) value.Value {
		for _, r := range b {
			v := probe.Record.Ref(g.columns[r.column].fact).Value()
			isInside := value.Not(value.TestApplicable(v))
			if intervals := g.getIntervals(r); intervals != nil {
				isInside = value.In(v, intervals)
			}
			if !isInside.IsTrue() {
				return isInside
			}
		}
		return value.True
	}
}
