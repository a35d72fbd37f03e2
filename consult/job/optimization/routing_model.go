package optimization

import (
	"math"

	"idss/kb/infer"
	"idss/kb/method/routing"
	"idss/kb/value"
)

// A sequenceEvaluator evaluates a problem for any subset of the items of its arranged list.
type sequenceEvaluator struct {
	*fitnessEvaluator
	list *encodedVariable
	// label is nil, or the field that is varied in each record of list.
	label  *encodedVariable
	labels []routing.LabelRange
	sign   float64 // cost = sign × objective
}

// fitRoutingModel returns the model of ref's problem for the method "route", or nil if it has none.
// The problem must arrange one list, and may vary one discrete field of that list's records.
func fitRoutingModel(ref infer.Ref) *routing.Model {
	spec := ref.Fact.Problem().Optimization
	se := &sequenceEvaluator{fitnessEvaluator: newFitnessEvaluator(ref.Record, ref.Fact.Problem()), sign: 1}
	if spec.Maximize {
		se.sign = -1
	}
	if !se.findVariables() || !se.findLabelRanges() {
		return nil
	}
	return routing.Fit(routing.Problem{Labels: se.labels, HasConstraints: len(spec.Constraints) > 0, Evaluate: se.evaluateSequence})
}

// findVariables sets list and label, and reports whether the problem has no other variable.
func (se *sequenceEvaluator) findVariables() bool {
	for _, variable := range se.variables {
		switch {
		case variable.IsPermutation && se.list == nil:
			se.list = variable
		case !variable.IsPermutation && se.label == nil:
			se.label = variable
		default:
			return false
		}
	}
	return se.list != nil && (se.label == nil || se.label.List == se.list.Fact && len(se.label.genes) == len(se.list.items))
}

// findLabelRanges sets labels, and reports whether each gene is a short range of integers from zero up.
func (se *sequenceEvaluator) findLabelRanges() bool {
	se.labels = make([]routing.LabelRange, len(se.list.items))
	if se.label == nil {
		return true
	}
	for i, g := range se.label.genes {
		lo, hi := g.Range()
		if !g.isInteger && g.options == nil || lo < 0 || hi < max(lo, 1) || hi > routing.MaxLabel {
			return false
		}
		se.labels[i] = routing.LabelRange{Min: int32(lo), Max: int32(hi)}
	}
	return true
}

// evaluateSequence implements routing.Problem.Evaluate.
func (se *sequenceEvaluator) evaluateSequence(sequence []routing.Visit) (cost, violation float64) {
	se.Invalidate()
	items := se.list.values[:len(sequence)]
	for index, visit := range sequence {
		items[index] = se.list.items[visit.Item]
		if se.label != nil {
			se.SetValue(se.label.records[visit.Item], se.label.Fact, se.decodeLabel(visit))
		}
	}
	se.SetOrder(se.list.DecisionVariable, items)
	se.SetValue(se.Record, se.list.Fact, value.NewRawList(items))
	objective, violation, _ := se.scoreAssignment()
	if math.IsInf(violation, 1) {
		return math.NaN(), violation
	}
	return se.sign * objective, violation
}

func (se *sequenceEvaluator) decodeLabel(visit routing.Visit) value.Value {
	label := min(visit.Label, se.labels[visit.Item].Max)
	return se.label.genes[visit.Item].decodeValue(float64(label))
}
