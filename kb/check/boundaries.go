package check

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// A rowRange is one interval of a row's cell in a numeric or date column.
type rowRange struct {
	ruleIndex int // the row's index in Fact.Rules
	low, high value.Endpoint
}

func (r rowRange) isPoint() bool { return value.Equal(r.low.Value, r.high.Value) }

// A rangeColumn is a numeric or date column of a table, with the intervals of its cells.
type rangeColumn struct {
	subject *formula.Node
	ranges  []rowRange
}

// boundary is a value at which the intervals of two rows meet.
type boundary struct {
	kind Kind // BoundaryOverlap or BoundaryGap
	key  value.Key
}

// checkBoundaries reports the single values at which adjacent rows of a table that is summed
// both hold, or neither does. Wider overlaps and gaps are a normal use of combine = "sum".
func (c *checker) checkBoundaries(fact *kb.Fact) {
	if fact.HitPolicy != kb.HitSum {
		return
	}
	record := c.getFixture(fixtureKey{frame: fact.Frame, listLength: unknownLength}).record
	if record == nil {
		return
	}
	for start, end := 0, 0; start < len(fact.Rules); start = end {
		end = findTableEnd(fact.Rules, start)
		limit := c.stepCount + lintBudget
		for _, column := range readRangeColumns(record, fact.Rules, start, end) {
			c.checkColumn(tableSearch{fact, start, end, limit}, column)
		}
	}
}

// findTableEnd returns the index after the last row of the table that begins at rules[start].
func findTableEnd(rules []*kb.Rule, start int) int {
	end := start + 1
	for end < len(rules) && isNextRow(rules[end-1], rules[end]) {
		end++
	}
	return end
}

// readRangeColumns returns the columns of rules[start:end]. Bounds that are formulas are
// evaluated in record, and skipped if they depend on an answer.
func readRangeColumns(record *infer.Record, rules []*kb.Rule, start, end int) (columns []*rangeColumn) {
	byFact := map[*kb.Fact]*rangeColumn{}
	for index := start; index < end; index++ {
		conjuncts := rules[index].If.Conjuncts()
		for i, conjunct := range conjuncts {
			subject, spans := readRangeTest(record, conjunct)
			if subject == nil {
				continue
			}
			fact := kb.GetReferencedFact(subject)
			if i > 0 && getTestedFact(conjuncts[i-1]) == fact {
				continue // read with the previous conjunct
			}
			if i+1 < len(conjuncts) && getTestedFact(conjuncts[i+1]) == fact {
				_, secondBound := readRangeTest(record, conjuncts[i+1])
				spans = spans.Intersect(secondBound)
			}
			if fact.Domain.IntegersOnly {
				spans = spans.ToIntegers()
			}
			if byFact[fact] == nil {
				byFact[fact] = &rangeColumn{subject, make([]rowRange, 0, end-index)}
				columns = append(columns, byFact[fact])
			}
			for low, high := range spans.All() {
				byFact[fact].ranges = append(byFact[fact].ranges, rowRange{index, low, high})
			}
		}
	}
	return columns
}

// getTestedFact returns the fact of the column that a row's conjunct tests, or nil.
func getTestedFact(conjunct *formula.Node) *kb.Fact {
	if conjunct.Kind != formula.In && conjunct.Kind != formula.Compare {
		return nil
	}
	return kb.GetReferencedFact(conjunct.Args[0])
}

// readRangeTest returns the number or date that conjunct tests and the values that pass, or nil.
func readRangeTest(record *infer.Record, conjunct *formula.Node) (*formula.Node, value.IntervalSet) {
	fact := getTestedFact(conjunct)
	if fact == nil || fact.Type.Kind != value.Number && fact.Type.Kind != value.Date {
		return nil, nil
	}
	if conjunct.Kind == formula.In {
		return conjunct.Args[0], conjunct.Test
	}
	bound := conjunct.Args[1].Value
	if !conjunct.Args[1].IsConcrete() {
		bound = record.EvalFormula(conjunct.Args[1])
	}
	if !bound.IsConcrete() {
		return nil, nil
	}
	return conjunct.Args[0], conjunct.Relation.ToIntervals(bound)
}

// tableSearch identifies the rows fact.Rules[start:end], and the prover's step count at which to
// stop.
type tableSearch struct {
	fact       *kb.Fact
	start, end int
	stepLimit  int
}

// checkColumn checks each pair of rows whose intervals in column meet.
func (c *checker) checkColumn(table tableSearch, column *rangeColumn) {
	isWhole := kb.GetReferencedFact(column.subject).Domain.IntegersOnly
	// An interval's end overlaps at its value if it is closed, and leaves a gap at the first value
	// that it excludes. direction is 1 for an upper end and -1 for a lower one.
	visitBoundaries := func(edge value.Endpoint, direction int64, visit func(Kind, value.Value)) {
		switch isClosed := edge.IsAfter == (direction > 0); {
		case edge.Value.IsInfinite():
		case !isClosed:
			visit(BoundaryGap, edge.Value)
		default:
			visit(BoundaryOverlap, edge.Value)
			if isWhole {
				visit(BoundaryGap, value.Add(edge.Value, value.Int(direction)))
			}
		}
	}
	endingAt := map[boundary][]*rowRange{}
	for i := range column.ranges {
		lower := &column.ranges[i]
		visitBoundaries(lower.high, 1, func(kind Kind, point value.Value) {
			key := boundary{kind, point.Key()}
			endingAt[key] = append(endingAt[key], lower)
		})
	}
	for _, upper := range column.ranges {
		visitBoundaries(upper.low, -1, func(kind Kind, point value.Value) {
			key := boundary{kind, point.Key()}
			for _, lower := range endingAt[key] {
				if c.stepCount > table.stepLimit {
					return
				}
				c.stepCount++
				if lower.ruleIndex == upper.ruleIndex || lower.isPoint() && upper.isPoint() {
					continue // a lookup of single values has no boundaries
				}
				if c.checkRowPair(table, column.subject, kind, point, lower.ruleIndex, upper.ruleIndex) {
					delete(endingAt, key) // one finding for each value
					return
				}
			}
		})
	}
}

// checkRowPair searches for answers under which two rows have a defect of kind where subject equals
// point. It reports whether it added a finding.
func (c *checker) checkRowPair(table tableSearch, subject *formula.Node, kind Kind, point value.Value, lowerIndex, upperIndex int) bool {
	fact := table.fact
	column := kb.GetReferencedFact(subject)
	first := fact.Rules[min(lowerIndex, upperIndex)]
	second := fact.Rules[max(lowerIndex, upperIndex)]
	otherCells := slices.DeleteFunc(slices.Concat(first.If.Conjuncts(), second.If.Conjuncts()), func(conjunct *formula.Node) bool {
		return getTestedFact(conjunct) == column
	})
	if areDisjoint(otherCells) {
		return false
	}
	condition := formula.NewAnd(append(otherCells, formula.NewInTest(subject, value.NewPoint(point)))...)
	isAtBoundary := func(probe *infer.RuleProbe) value.Value {
		return value.And(probe.Applies(), probe.Record.EvalCondition(condition))
	}
	hasDefect := func(probe *infer.RuleProbe) value.Value {
		if kind == BoundaryOverlap {
			return value.And(probe.Holds(lowerIndex), probe.Holds(upperIndex))
		}
		return value.Not(probe.AnyHolds(func(index int) bool { return table.start <= index && index < table.end }))
	}
	example, result := c.findWitnessWithBudget(quickBudget, c.getTarget(fact), conjoinPredicates(isAtBoundary, hasDefect), defaultSettings)
	if result != infer.Satisfiable {
		return false
	}
	format := "rows %d and %d of the table %q both hold where %q is %s, so both are added to %q"
	if kind == BoundaryGap {
		format = "rows %d and %d of the table %q leave a gap where %q is %s, so the table adds nothing to %q"
	}
	c.addFinding(kind, second.Span, fact, example, format, first.RowNumber, second.RowNumber, first.Name, column.Name, column.Type.Format(point), fact.Name)
	return true
}

// areDisjoint reports whether two of conjuncts test one fact against constants that exclude
// each other. It saves a search for most pairs of rows.
func areDisjoint(conjuncts []*formula.Node) bool {
	for i, first := range conjuncts {
		subject, spans, isTest := first.ToIntervalTest()
		if !isTest || subject.Kind != formula.FactRef {
			continue
		}
		for _, second := range conjuncts[:i] {
			otherSubject, otherSpans, isTest := second.ToIntervalTest()
			if isTest && otherSubject.Fact == subject.Fact && len(spans.Intersect(otherSpans)) == 0 {
				return true
			}
		}
	}
	return false
}
