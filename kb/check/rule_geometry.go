package check

import (
	"context"
	"slices"

	"idss/kb"
	"idss/kb/infer"
)

// Budgets of a coverSearch, in intersection tests.
const (
	ruleCoverBudget = 500_000
	gapCoverBudget  = 30_000_000
	// maxUndecidedRules is the number of a fact's rules that may exhaust ruleCoverBudget. Later rules
	// are not searched.
	maxUndecidedRules = 50
)

// A ruleGeometry decides gaps, overlaps and shadowing from the boxes of one fact's rules. It treats
// the columns as independent, however they are computed. A defect that it excludes is therefore
// impossible, but a box that it finds is only a hint for branch-and-prune.
//
// A column that is an evaluation error needs no cell: a condition that is true or false in spite
// of the error has that value in every cell of the column.
type ruleGeometry struct {
	*cellGrid
	rules []*kb.Rule
	outer [][]box // by rule index: a superset of the condition
	// firingHints says, by rule index, where the rule holds and no earlier one is known to.
	firingHints []hint
	cover       *coverSearch // over a subset of each condition
	outerSet    *boxSet      // all of outer; nil until findOverlap needs it
	ruleIndexes []int        // of each box of outerSet
}

// getGeometry returns the cached geometry of the rules of fact. It is nil if the hit policy
// combines rules, or if a proof for one record would not hold for the others.
func (p *prover) getGeometry(fact *kb.Fact) *ruleGeometry {
	if _, isCached := p.geometries[fact]; !isCached && fact.HitPolicy <= kb.HitUnique && p.getTarget(fact).isGeneralizable {
		record := p.getFixture(fixtureKey{frame: fact.Frame, listLength: unknownLength, settingsMode: freeSettings}).record
		if record != nil {
			p.geometries[fact] = newRuleGeometry(p.ctx, fact.Rules, record)
		}
	}
	return p.geometries[fact]
}

func newRuleGeometry(ctx context.Context, rules []*kb.Rule, record *infer.Record) *ruleGeometry {
	g := &ruleGeometry{cellGrid: newCellGrid(rules, record), rules: rules}
	var inner [][]box
	for _, rule := range rules {
		converter := boxConverter{cellGrid: g.cellGrid, isOuter: true}
		boxes := converter.convertCondition(rule.If, false)
		g.outer = append(g.outer, boxes)
		if converter.isApproximate {
			converter.isOuter = false
			boxes = converter.convertCondition(rule.If, false)
		}
		inner = append(inner, boxes)
	}
	g.cover = newCoverSearch(slices.Concat(inner...), g.extent)
	g.computeFiringHints(ctx, inner)
	return g
}

// computeFiringHints fills g.firingHints, and adds to g.cover the boxes in inner, by rule index, of
// each rule that may fire.
func (g *ruleGeometry) computeFiringHints(ctx context.Context, inner [][]box) {
	var firstBoxIndex, undecidedCount int
	for ruleIndex, boxes := range inner {
		h := noHint
		if undecidedCount < maxUndecidedRules && ctx.Err() == nil {
			h = g.findUncovered(g.outer[ruleIndex], ruleCoverBudget)
		}
		g.firingHints = append(g.firingHints, h)
		if h.result == infer.SatUnknown {
			undecidedCount++
		}
		if h.result != infer.Unsatisfiable && ctx.Err() == nil {
			for offset := range boxes {
				g.cover.addMember(firstBoxIndex + offset)
			}
		}
		firstBoxIndex += len(boxes)
	}
}

// findUncovered returns a part of union that the members of g.cover do not cover.
func (g *ruleGeometry) findUncovered(union []box, budget int) hint {
	for _, query := range union {
		uncovered, result := g.cover.findUncovered(query, budget)
		if result != infer.Unsatisfiable {
			return hint{uncovered, result}
		}
		budget = g.cover.budget
	}
	return hint{result: infer.Unsatisfiable}
}

// findFiring returns where the rule at ruleIndex may fire. g may be nil.
func (g *ruleGeometry) findFiring(ruleIndex int) hint {
	if g == nil {
		return noHint
	}
	return g.firingHints[ruleIndex]
}

// findGap returns where no rule may hold. g may be nil.
func (g *ruleGeometry) findGap() hint {
	if g == nil {
		return noHint
	}
	return g.findUncovered([]box{nil}, gapCoverBudget)
}

// findOverlap returns where the rule at ruleIndex may hold together with an earlier rule that has
// another conclusion. g may be nil.
func (g *ruleGeometry) findOverlap(ruleIndex int) hint {
	if g == nil {
		return noHint
	}
	if g.outerSet == nil {
		g.buildOuterSet()
	}
	for _, query := range g.outer[ruleIndex] {
		for index := range g.outerSet.listCandidates(query) {
			if g.ruleIndexes[index] >= ruleIndex {
				break
			}
			if g.rules[ruleIndex].HasSameConstant(g.rules[g.ruleIndexes[index]]) {
				continue
			}
			if intersection, ok := intersectBoxes(query, g.outerSet.boxes[index]); ok {
				return hint{intersection, infer.Satisfiable}
			}
		}
	}
	return hint{result: infer.Unsatisfiable}
}

func (g *ruleGeometry) buildOuterSet() {
	g.outerSet = newBoxSet(slices.Concat(g.outer...), g.extent)
	for ruleIndex, boxes := range g.outer {
		for range boxes {
			g.outerSet.members.add(len(g.ruleIndexes))
			g.ruleIndexes = append(g.ruleIndexes, ruleIndex)
		}
	}
}

// findMatch returns where the rule at ruleIndex may hold. g may be nil.
func (g *ruleGeometry) findMatch(ruleIndex int) hint {
	switch {
	case g == nil:
		return noHint
	case len(g.outer[ruleIndex]) == 0:
		return hint{result: infer.Unsatisfiable}
	}
	return hint{g.outer[ruleIndex][0], infer.Satisfiable}
}
