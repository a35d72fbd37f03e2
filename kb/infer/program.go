package infer

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// An evalFunc is a compiled expression, which is evaluated in a record.
type evalFunc func(*Record) value.Value

// A Program is a compiled knowledge base. Any number of Evals can share it.
type Program struct {
	Base        *kb.Base
	slots       []compiledSlot           // indexed by fact ID
	stateSpaces map[*kb.Fact]*stateSpace // keyed by the fact of each search problem
	ruleSets    map[*kb.Fact]*ruleSet
	interceptor Interceptor // usually nil
}

// A compiledSlot holds the closure that computes one fact, and the fact's index in a record.
type compiledSlot struct {
	run          evalFunc
	index        int
	isBranchable bool // branch-and-prune may branch on the value as a derived variable
}

// Compile compiles every fact and search problem of base.
func Compile(base *kb.Base) *Program { return compileProgram(base, nil) }

func compileProgram(base *kb.Base, interceptor Interceptor) *Program {
	p := &Program{Base: base, interceptor: interceptor, slots: make([]compiledSlot, len(base.Facts)), ruleSets: map[*kb.Fact]*ruleSet{}}
	for _, fact := range base.Facts {
		p.slots[fact.ID].index = fact.Slot
	}
	functions := map[*formula.Function]evalFunc{}
	for _, frame := range base.Frames {
		c := p.newCompiler(frame)
		c.functions = functions
		for _, fact := range frame.Facts {
			p.slots[fact.ID].run = p.intercept(Origin{Fact: fact}, c.compileVariants(fact, c.compileFact))
			p.slots[fact.ID].isBranchable = fact.Type.Kind == value.Number && (!fact.IsInput || fact.Rules != nil)
		}
	}
	p.compileSearches()
	return p
}

// compileVariants applies compile to main and each of its variants. The result evaluates the
// first variant that applies to the record, or else main.
func (c *compiler) compileVariants(main *kb.Fact, compile func(*kb.Fact) evalFunc) evalFunc {
	run := compile(main)
	for _, v := range slices.Backward(main.Variants) {
		run = compileIf(c.compileNode(v.VariantCondition), compile(v), run)
	}
	return run
}

// compileFact compiles one variant of a fact: its when condition, its rules, and the source of
// its value if no rule holds. vectorCompiler.compileFact must mirror or reject each of its cases.
func (c *compiler) compileFact(fact *kb.Fact) evalFunc {
	run := compileConstant(value.NewError(value.NoMatchingRule))
	switch {
	case fact.Formula != nil:
		run = c.compileConstrained(fact, fact.Formula)
	case fact.Else != nil:
		run = c.compileConstrained(fact, fact.Else)
	case fact.IsInput:
		run = c.compileInput(fact)
		if fact.Derive != nil {
			run = c.compileDerive(fact, run)
		}
	case fact.Job != nil:
		run = c.compileJobResult(fact)
	case fact.DecisionVariable != nil && !fact.DecisionVariable.IsPermutation:
		run = c.compileDecisionVariable(fact)
	case fact.HypothesisType != nil:
		run = compileConstant(fact.PriorBelief)
	case fact.HitPolicy == kb.HitSum:
		run = compileConstant(value.Int(0))
	case fact.HitPolicy == kb.HitCollect:
		run = compileConstant(value.NewRawList(nil))
	}
	if len(fact.Rules) > 0 {
		run = c.compileRules(fact, run)
		if needsRuleDomainCheck(fact) {
			run = c.wrapDomainCheck(fact, run)
		}
	}
	if fact.DecisionVariable != nil && fact.DecisionVariable.IsPermutation {
		run = c.compilePermutation(fact.DecisionVariable, run)
	}
	if fact.When != nil {
		run = compileIf(c.compileNode(fact.When), run, compileConstant(value.NA))
	}
	return run
}

// needsRuleDomainCheck reports whether the rules of fact can give a value outside its domain.
func needsRuleDomainCheck(fact *kb.Fact) bool {
	isComputed := slices.ContainsFunc(fact.Rules, func(r *kb.Rule) bool { return !r.Then.IsConcrete() })
	return fact.HypothesisType == nil && (isComputed || fact.HitPolicy == kb.HitSum || fact.Min != nil || fact.Max != nil)
}

// compileConstrained compiles node, and checks its value against the domain of fact.
func (c *compiler) compileConstrained(fact *kb.Fact, node *formula.Node) evalFunc {
	return c.wrapDomainCheck(fact, c.compileNode(node))
}

// wrapDomainCheck wraps run so that a value outside the domain of fact becomes an error.
func (c *compiler) wrapDomainCheck(fact *kb.Fact, run evalFunc) evalFunc {
	check := c.compileDomainCheck(fact)
	if check == nil {
		return run
	}
	return func(r *Record) value.Value { return check(r, run(r)) }
}

// compileDomainCheck compiles a function that returns its argument, or an error if that is outside the
// domain of fact. It returns nil if the fact's type has no such value.
func (c *compiler) compileDomainCheck(fact *kb.Fact) func(*Record, value.Value) value.Value {
	typeDomain := fact.Type.LeafType().Domain()
	isInteger := fact.Domain.IntegersOnly && !typeDomain.IntegersOnly
	bounded := !fact.Domain.Covers(typeDomain) || fact.Min != nil || fact.Max != nil
	if !isInteger && !bounded {
		return nil
	}
	checkBounds := c.compileFormulaBounds(fact)
	check := func(r *Record, v value.Value) value.Value {
		if isInteger {
			v = value.ToInteger(v)
		}
		return checkBounds(r, value.RequireInRange(v, fact.Domain.Intervals, value.OutOfRange))
	}
	for t := fact.Type; t.Kind == value.List; t = *t.Elem {
		checkItem := check
		check = func(r *Record, list value.Value) value.Value {
			return formula.MapList(list, func(item value.Value) value.Value { return checkItem(r, item) })
		}
	}
	return check
}

// compileFormulaBounds compiles a function that returns its argument, or an OutOfRange error
// if that violates the min or max formula of fact.
func (c *compiler) compileFormulaBounds(fact *kb.Fact) func(*Record, value.Value) value.Value {
	lo, hi := c.compileOptional(fact.Min), c.compileOptional(fact.Max)
	if lo == nil && hi == nil {
		return func(_ *Record, v value.Value) value.Value { return v }
	}
	return func(r *Record, v value.Value) value.Value {
		outside := value.False
		if lo != nil {
			outside = value.Lt.Apply(v, lo(r))
		}
		if hi != nil {
			outside = value.Or(outside, value.Gt.Apply(v, hi(r)))
		}
		return value.Select(outside, value.NewError(value.OutOfRange), v)
	}
}
