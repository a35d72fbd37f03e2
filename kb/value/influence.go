package value

import "math"

// EstimateInfluence returns, for each variable that v depends on, the estimated probability
// that changing it changes v. It assumes that subexpressions are independent, so one bottom-up
// and one top-down pass suffice for any number of variables.
func (w *Walker) EstimateInfluence(v Value) map[Var]float64 {
	estimates := map[*symbolicNode]*influenceEstimate{}
	var postorder []*symbolicNode
	var visit func(v Value)
	visit = func(v Value) {
		if v.IsSymbolic() && estimates[v.node()] == nil {
			node := v.node()
			for _, arg := range node.args {
				visit(arg)
			}
			w.Steps++
			estimates[node] = newInfluenceEstimate(node, estimates)
			postorder = append(postorder, node)
		}
	}
	visit(v)
	influence := map[Var]float64{}
	for i := len(postorder) - 1; i >= 0; i-- {
		node, estimate := postorder[i], estimates[postorder[i]]
		if i == len(postorder)-1 {
			estimate.rootSensitivity = 1
		}
		if node.op == &varOp && node.variable.Role != RoleDerived {
			influence[node.variable] += estimate.rootSensitivity
		}
		for j, arg := range node.args {
			if arg.IsSymbolic() {
				estimates[arg.node()].rootSensitivity += estimate.rootSensitivity * estimate.operandSensitivity[j]
			}
		}
	}
	return influence
}

// An influenceEstimate is the state that EstimateInfluence keeps for one symbolic node.
type influenceEstimate struct {
	probability        float64    // that the node is true, if it is a condition
	operandSensitivity [3]float64 // probability that a change in each operand changes the node
	rootSensitivity    float64    // probability that a change in the node changes the root
	distribution       *distribution
}

// A distribution holds the probability of each concrete result of a chain of conditionals, as
// weights[key] × scale. The shared scale makes adding a conditional take constant time.
type distribution struct {
	weights map[Key]float64
	scale   float64
}

// newInfluenceEstimate computes the bottom-up estimate of node. estimates must already hold
// those of its symbolic operands.
func newInfluenceEstimate(node *symbolicNode, estimates map[*symbolicNode]*influenceEstimate) *influenceEstimate {
	getEstimate := func(v Value) *influenceEstimate {
		if v.IsSymbolic() {
			return estimates[v.node()]
		}
		constant := &influenceEstimate{distribution: &distribution{map[Key]float64{v.Key(): 1}, 1}}
		if v.IsTrue() {
			constant.probability = 1
		}
		return constant
	}
	estimate := &influenceEstimate{probability: 0.5, operandSensitivity: [3]float64{1, 1, 1}}
	switch a, b := node.args[0], node.args[1]; node.op {
	case &notOp:
		estimate.probability = 1 - getEstimate(a).probability
	case &identityOp:
		estimate.probability = getEstimate(a).probability
	case &andOp:
		estimate.probability = getEstimate(a).probability * getEstimate(b).probability
		estimate.operandSensitivity = [3]float64{getEstimate(b).probability, getEstimate(a).probability}
	case &orOp:
		x, y := 1-getEstimate(a).probability, 1-getEstimate(b).probability
		estimate.probability = 1 - x*y
		estimate.operandSensitivity = [3]float64{y, x}
	case &inOp:
		estimate.probability = getEstimate(a).estimateMembership(a.node(), node.test)
		estimate.operandSensitivity[0] = 4 * estimate.probability * (1 - estimate.probability)
		if getEstimate(a).distribution != nil {
			estimate.operandSensitivity[0] = 1 // the operand's conditionals already account for how often it changes
		}
	case &selectOp:
		estimate.estimateConditional(getEstimate(a).probability, b, getEstimate(b), getEstimate(node.args[2]))
	case &varOp:
		if a.IsSymbolic() {
			estimate.distribution = getEstimate(a).distribution
		}
	case &addOp, &subOp:
		if x, y := measureWidth(a), measureWidth(b); !math.IsInf(x+y, 0) {
			estimate.operandSensitivity = [3]float64{x / (x + y), y / (x + y)}
		}
	}
	return estimate
}

// estimateConditional fills in the estimate of a Select whose condition has probability p. It
// takes ownership of the distribution of otherwise, which is the remainder of the chain.
func (estimate *influenceEstimate) estimateConditional(p float64, thenValue Value, then, otherwise *influenceEstimate) {
	p = min(max(p, 1e-9), 1-1e-9)
	estimate.probability = p*then.probability + (1-p)*otherwise.probability
	estimate.operandSensitivity = [3]float64{1, p, 1 - p}
	estimate.distribution, otherwise.distribution = otherwise.distribution, nil
	if thenValue.IsSymbolic() || estimate.distribution == nil || estimate.distribution.scale < 1e-200 {
		estimate.distribution = nil
		return
	}
	estimate.operandSensitivity[0] = 1 - estimate.distribution.weights[thenValue.Key()]*estimate.distribution.scale
	estimate.distribution.scale *= 1 - p
	estimate.distribution.weights[thenValue.Key()] += p / estimate.distribution.scale
}

// estimateMembership returns the estimated probability that the value of node lies in test.
func (estimate *influenceEstimate) estimateMembership(node *symbolicNode, test IntervalSet) (probability float64) {
	if estimate.distribution != nil {
		for key, weight := range estimate.distribution.weights {
			if key.value.d > 0 && test.Contains(key.value) {
				probability += math.Round(weight*estimate.distribution.scale*(1<<40)) / (1 << 40) // rounded, so that map iteration order cannot affect the sum
			}
		}
		return probability
	}
	if count := node.Count(); count <= maxIntervals {
		return node.Restrict(test).Count() / count
	}
	return 0.5
}

// measureWidth returns the width of the hull of v's domain, or 0 if v is not symbolic.
func measureWidth(v Value) float64 {
	if !v.IsSymbolic() || len(v.node().Intervals) == 0 {
		return 0
	}
	return v.node().Intervals.Hi().Value.Float64() - v.node().Intervals.Lo().Value.Float64() + math.SmallestNonzeroFloat64
}
