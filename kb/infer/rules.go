package infer

import (
	"slices"
	"sync"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// A ruleSet holds the compiled rules that conclude one fact, and their index.
type ruleSet struct {
	conditions, conclusions []evalFunc
	blocks                  []indexBlock
	tests                   func() [][]intervalTest // by rule index; computed on first use
}

// compileRuleSet compiles the conditions and conclusions of rules, and indexes them in blocks, on facts
// and on each of params.
func (c *compiler) compileRuleSet(rules []*kb.Rule, params ...*formula.Local) *ruleSet {
	set := &ruleSet{tests: sync.OnceValue(func() [][]intervalTest { return extractIntervalTests(rules) })}
	for _, rule := range rules {
		condition := compileConstant(value.True)
		if rule.If != nil {
			condition = c.compileNode(rule.If)
		}
		set.conditions = append(set.conditions, condition)
		set.conclusions = append(set.conclusions, c.compileNode(rule.Then))
	}
	for blockRules := range slices.Chunk(rules, blockSize) {
		block := c.buildIndexBlock(blockRules)
		c.addParameterColumns(&block, blockRules, params)
		set.blocks = append(set.blocks, block)
	}
	return set
}

// compileRules compiles the rules of fact under its hit policy. otherwise gives the value if
// no rule holds.
func (c *compiler) compileRules(fact *kb.Fact, otherwise evalFunc) evalFunc {
	set := c.compileRuleSet(fact.Rules)
	c.ruleSets[fact] = set
	switch fact.HitPolicy {
	case kb.HitUnique:
		return set.compileUniqueHit(fact.Rules, otherwise)
	case kb.HitSum:
		return set.compileAggregate(sumFirings, otherwise, fact.Else == nil && !fact.IsInput)
	case kb.HitMin:
		return set.compileAggregate(newExtremumAggregator(&value.Min), otherwise, false)
	case kb.HitMax:
		return set.compileAggregate(newExtremumAggregator(&value.Max), otherwise, false)
	case kb.HitCollect:
		return set.compileAggregate(collectFirings, otherwise, fact.Else == nil && !fact.IsInput)
	case kb.HitCertaintyFactors:
		return set.compileAggregate(newCertaintyAggregator(fact), otherwise, !fact.IsInput)
	case kb.HitOdds:
		return set.compileAggregate(newOddsAggregator(fact.PriorBelief), otherwise, true)
	default:
		return set.compileFirstHit(otherwise)
	}
}

// A firing is a rule whose condition is not false, with its condition's value and its
// conclusion.
type firing struct {
	rule              int
	holds, conclusion value.Value
}

// newFiring evaluates the conclusion of rule, unless its condition, holds, cannot be true.
func (set *ruleSet) newFiring(r *Record, rule int, holds value.Value) firing {
	if yes, _ := holds.PossibleTruths(); yes {
		return firing{rule, holds, set.conclusions[rule](r)}
	}
	return firing{rule, holds, holds}
}

// compileFirstHit compiles the hit policy under which the first rule that holds gives the
// value.
func (set *ruleSet) compileFirstHit(otherwise evalFunc) evalFunc {
	return func(r *Record) value.Value {
		var undetermined []firing
		var v value.Value
		set.scanRules(r, func(rule int, holds value.Value) bool {
			if holds.IsTrue() {
				v = set.conclusions[rule](r)
				return false
			}
			undetermined = append(undetermined, set.newFiring(r, rule, holds))
			return true
		})
		if v.IsZero() {
			return set.chooseFirstOrElse(r, undetermined, otherwise)
		}
		return chooseFirst(undetermined, v)
	}
}

// chooseFirst returns the conclusion of the first of firings that holds, or else fallback.
func chooseFirst(firings []firing, fallback value.Value) value.Value {
	for _, f := range slices.Backward(firings) {
		fallback = value.Select(f.holds, f.conclusion, fallback)
	}
	return fallback
}

// chooseFirstOrElse is like chooseFirst when no firing is certain. The fallback is otherwise,
// unless that is an error and firings are exhaustive.
func (set *ruleSet) chooseFirstOrElse(r *Record, firings []firing, otherwise evalFunc) value.Value {
	fallback := otherwise(r)
	if fallback.IsError() && set.isExhaustive(r, firings) {
		fallback = firings[len(firings)-1].conclusion
	}
	return chooseFirst(firings, fallback)
}

// compileAggregate compiles a hit policy that applies aggregate to all rules that may hold.
// isFallbackNeutral means that aggregating no rules gives the same value as otherwise.
func (set *ruleSet) compileAggregate(aggregate func([]firing) value.Value, otherwise evalFunc, isFallbackNeutral bool) evalFunc {
	return func(r *Record) value.Value {
		e := r.eval
		start, fired := len(e.firings), value.False
		set.scanRules(r, func(rule int, holds value.Value) bool {
			f := set.newFiring(r, rule, holds)
			e.firings = append(e.firings, f)
			if !isFallbackNeutral {
				fired = value.Or(fired, holds)
			}
			return true
		})
		v := aggregate(e.firings[start:])
		isCertain := isFallbackNeutral || fired.IsTrue() || set.isExhaustive(r, e.firings[start:])
		e.firings = e.firings[:start]
		if isCertain {
			return v
		}
		return value.Select(fired, v, otherwise(r))
	}
}

func sumFirings(firings []firing) value.Value {
	total := value.Int(0)
	for _, f := range firings {
		if !f.holds.IsTrue() {
			f.conclusion = value.Select(f.holds, f.conclusion, value.Int(0))
		}
		total = value.Add(total, f.conclusion)
	}
	return total
}

// newExtremumAggregator returns an aggregator that reduces the conclusions with op, which is
// Min or Max. If no rule holds it returns the first conclusion, which compileAggregate
// discards.
func newExtremumAggregator(op *value.Op) func([]firing) value.Value {
	return func(firings []firing) value.Value {
		best, fired := value.NA, value.False
		for i, f := range firings {
			v := op.Apply(f.conclusion, f.conclusion) // converts NA to an error
			if i == 0 {
				best = v
			}
			best = value.Select(f.holds, value.Select(fired, op.Apply(best, v), v), best)
			fired = value.Or(fired, f.holds)
		}
		return best
	}
}

// collectFirings returns the list of the conclusions of the firings that hold.
func collectFirings(firings []firing) value.Value {
	m := value.ListView{Items: make([]value.Value, len(firings)), Present: make([]value.Value, len(firings)), Multiplicity: value.Int(1)}
	for i, f := range firings {
		m.Items[i] = f.conclusion
		m.Present[i] = f.holds
	}
	return m.ToValue()
}

// newCertaintyAggregator returns an aggregator that combines the rules' certainty factors for
// each value of fact.
func newCertaintyAggregator(fact *kb.Fact) func([]firing) value.Value {
	return func(firings []firing) value.Value {
		factors, zero := slices.Clone(fact.PriorBelief.Items()), value.Int(0)
		for _, f := range firings {
			if certainty := value.Select(f.holds, f.conclusion, zero); certainty != zero {
				factor := &factors[fact.Rules[f.rule].Strength.FactorIndex]
				*factor = value.CombineCertainty.Apply(*factor, certainty)
			}
		}
		return value.NewList(factors)
	}
}

// newOddsAggregator returns an aggregator that multiplies the odds of the probability prior by
// each rule's likelihood ratio, and returns the posterior probability.
func newOddsAggregator(prior value.Value) func([]firing) value.Value {
	return func(firings []firing) value.Value {
		odds := value.ProbabilityToOdds(prior)
		for _, f := range firings {
			odds = value.Mul(odds, value.Select(f.holds, f.conclusion, value.Int(1)))
		}
		return value.OddsToProbability(odds)
	}
}
