package infer

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// compileUniqueHit compiles combine = "unique": the conclusion of the first rule that holds,
// or a conflict error if another rule holds with a different conclusion.
func (set *ruleSet) compileUniqueHit(rules []*kb.Rule, otherwise evalFunc) evalFunc {
	overlaps := &overlapIndex{set: set, rules: rules, cache: make([]atomic.Uint32, len(rules))}
	overlaps.hasNALiteral = slices.ContainsFunc(rules, func(rule *kb.Rule) bool { return rule.Then.Value.IsNA() })
	return func(r *Record) value.Value {
		e := r.eval
		start, firstCertain := len(e.firings), -1
		set.scanRules(r, func(rule int, holds value.Value) bool {
			// A rule that overlaps no earlier rule cannot hold together with one that is
			// certain.
			if firstCertain >= 0 && holds.IsSymbolic() && !overlaps.mayConflict(rule) {
				return true
			}
			if firstCertain < 0 && holds.IsTrue() {
				firstCertain = len(e.firings) - start
			}
			f := set.newFiring(r, rule, holds)
			e.firings = append(e.firings, f)
			return true
		})
		firings := e.firings[start:]
		var v value.Value
		if firstCertain >= 0 {
			v = chooseFirst(firings[:firstCertain], firings[firstCertain].conclusion)
		} else {
			v = set.chooseFirstOrElse(r, firings, otherwise)
		}
		v = overlaps.failOnConflict(firings, v)
		e.firings = e.firings[:start]
		return v
	}
}

// An overlapIndex records which rules can hold together with an earlier rule that has a
// different conclusion. Without it, any two undetermined rules would appear to conflict, and
// branch-and-prune would have to disprove that for every table.
type overlapIndex struct {
	set   *ruleSet
	rules []*kb.Rule
	cache []atomic.Uint32 // by rule index: 0 until computed, then noConflict or possibleConflict
	// hasNALiteral is true if a rule concludes not_applicable, which conflicts with any value.
	hasNALiteral bool
}

const (
	noConflict = iota + 1
	possibleConflict
)

// failOnConflict returns first, or an error if one of firings holds with another conclusion. A
// condition that is an error counts as false.
func (x *overlapIndex) failOnConflict(firings []firing, first value.Value) value.Value {
	if len(firings) < 2 || first.IsError() {
		return first
	}
	conflict := value.False
	for _, f := range firings[1:] {
		isConcrete := !f.holds.IsSymbolic() && !first.IsSymbolic()
		if (isConcrete || x.mayConflict(f.rule)) && !value.StructurallyEqual(f.conclusion, first) {
			differs := value.Ne.Apply(f.conclusion, first)
			if x.hasNALiteral {
				differs = testDifferent(f.conclusion, first)
			}
			conflict = value.Or(conflict, value.And(value.ErrorAsFalse(f.holds), differs))
		}
	}
	return value.Select(conflict, value.NewError(value.RuleConflict), first)
}

// testDifferent returns the condition that a and b are unequal, or that only one is applicable.
func testDifferent(a, b value.Value) value.Value {
	return value.Or(value.Ne.Apply(a, b), value.Ne.Apply(value.TestApplicable(a), value.TestApplicable(b)))
}

// mayConflict returns the cached result of findConflict for rule.
func (x *overlapIndex) mayConflict(rule int) bool {
	state := x.cache[rule].Load()
	if state == 0 {
		state = noConflict
		if x.findConflict(rule) {
			state = possibleConflict
		}
		x.cache[rule].Store(state)
	}
	return state == possibleConflict
}

// findConflict reports whether rule may disagree with an earlier rule. It uses the rule index
// to skip those that the tests of rule exclude.
func (x *overlapIndex) findConflict(rule int) bool {
	conditions := x.rules[rule].If.Conjuncts()
	for blockIndex := range rule/blockSize + 1 {
		b := &x.set.blocks[blockIndex]
		all := b.allRules
		candidates := all[:b.wordCount]
		for _, condition := range conditions {
			fact, intervals := asIntervalTest(condition)
			if i := slices.IndexFunc(b.columns, func(c indexColumn) bool { return kb.GetReferencedFact(c.operand) == fact }); i >= 0 {
				b.columns[i].filterByDomain(candidates, value.Domain{Intervals: intervals})
			}
		}
		for wordIndex, word := range candidates {
			for ; word != 0; word &= word - 1 {
				earlier := blockIndex*blockSize + wordIndex*64 + bits.TrailingZeros64(word)
				if earlier < rule && mayDisagree(x.rules[earlier], x.rules[rule]) {
					return true
				}
			}
		}
	}
	return false
}

// mayDisagree returns false if two rules conclude the same constant, or if their conditions
// test one fact in ways that exclude each other.
func mayDisagree(a, b *kb.Rule) bool {
	if a.HasSameConstant(b) {
		return false
	}
	for _, first := range a.If.Conjuncts() {
		for _, second := range b.If.Conjuncts() {
			if areMutuallyExclusive(first, second) {
				return false
			}
		}
	}
	return true
}

// areMutuallyExclusive reports whether the conditions a and b cannot both hold. Two negations
// can, because both hold if their fact is NA.
func areMutuallyExclusive(a, b *formula.Node) bool {
	aFact, aSpans := asIntervalTestOrNegation(a)
	bFact, bSpans := asIntervalTestOrNegation(b)
	if aFact == nil || aFact != bFact || a.Kind == formula.Not && b.Kind == formula.Not {
		return false
	}
	return len(aSpans.Intersect(bSpans)) == 0
}

// FindConflict returns two rules of the fact that hold and conclude different values, or
// nil if there are none.
func (ref Ref) FindConflict() (first, second *kb.Rule) {
	variant, _ := ref.SelectVariant()
	for _, rule := range variant.Rules {
		switch {
		case !ref.Record.settleCondition(rule.If).IsTrue():
		case first == nil:
			first = rule
		case testDifferent(ref.Record.EvalFormula(rule.Then), ref.Record.EvalFormula(first.Then)).IsTrue():
			return first, rule
		}
	}
	return nil, nil
}
