package scorecard

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// buildCard scales to points the effects of terms, whose bins are merged as in groupings.
func buildCard(intercept float64, terms []*term, groupings [][]group) *Card {
	card, topScore := &Card{}, evenOddsScore-pointsPerLogit*intercept
	strengths := map[int]float64{}
	for i, t := range terms {
		attribute, offset := t.buildAttribute(groupings[i])
		topScore += offset
		if attribute.hasEffect() {
			card.Attributes = append(card.Attributes, attribute)
			strengths[t.input] = t.measureStrength()
		}
	}
	slices.SortStableFunc(card.Attributes, func(a, b Attribute) int { return cmp.Compare(strengths[b.Input], strengths[a.Input]) })
	card.TopScore = int(math.Round(topScore))
	return card
}

func (a *Attribute) hasEffect() bool {
	return a.Missing.Points != 0 || slices.ContainsFunc(a.Bins, func(bin Bin) bool { return bin.Points != 0 })
}

// buildAttribute returns the attribute of t, and what must be added to its points for them to have the
// mean of the unrounded ones.
func (t *term) buildAttribute(groups []group) (attribute Attribute, offset float64) {
	effects, missingIndex := t.listGroupedEffects(groups), t.countValueBins()
	rowCounts := make([]float64, len(effects))
	for i, count := range t.rowCounts {
		rowCounts[i] = float64(count)
	}
	meanEffect := stat.Mean(effects, rowCounts)
	if t.rowCounts[missingIndex] == 0 {
		effects[missingIndex] = meanEffect
	}
	bestEffect := slices.Min(effects)
	toPoints := func(effect float64) int { return -int(math.Round(pointsPerLogit * (effect - bestEffect))) }
	attribute = Attribute{Input: t.input, NeutralPoints: toPoints(meanEffect)}
	attribute.Missing = Bin{toPoints(effects[missingIndex]), t.rowCounts[missingIndex], t.positiveCounts[missingIndex]}
	if t.isCategory {
		attribute.BinIndexes = make([]int, missingIndex)
	}
	for i, g := range groups {
		bin := Bin{Points: toPoints(g.effect)}
		for _, member := range g.members {
			bin.RowCount += t.rowCounts[member]
			bin.PositiveCount += t.positiveCounts[member]
			if t.isCategory {
				attribute.BinIndexes[member] = i
			}
		}
		attribute.Bins = append(attribute.Bins, bin)
		if !t.isCategory && i > 0 {
			attribute.Limits = append(attribute.Limits, t.limits[g.members[0]-1])
		}
	}
	offsets := make([]float64, len(effects))
	for i, effect := range effects {
		offsets[i] = -pointsPerLogit*effect - float64(toPoints(effect))
	}
	return attribute, stat.Mean(offsets, t.weights)
}
