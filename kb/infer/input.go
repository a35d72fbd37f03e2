package infer

import (
	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// usesDefault reports whether the default of fact replaces answer. It never replaces an empty
// cell.
func (r *Record) usesDefault(fact *kb.Fact, answer value.Value) bool {
	switch {
	case !fact.HasDefault() || r.IsSummary():
		return false
	case !answer.IsZero():
		return answer == value.AcceptedDefault
	case !fact.IsAsked:
		return true
	}
	e := r.eval
	return e.UseDefaults && (fact.Job == nil || e.Resolver == nil || e.Resolver.AllowsSampleData(fact.Job))
}

// usesIfBlank reports whether answer is an empty cell and fact has an if_blank formula.
func usesIfBlank(fact *kb.Fact, answer value.Value) bool {
	return answer == value.Blank && fact.IfBlank != nil
}

// compileInput compiles the value of a question: its answer, a default or an unknown.
func (c *compiler) compileInput(fact *kb.Fact) evalFunc {
	if fact.RecordFrame() != nil {
		return c.compileRecordInput(fact)
	}
	slotIndex, unknown := fact.Slot, c.intercept(Origin{Fact: fact, Role: value.RoleAnswer}, c.compileUnknown(fact))
	byDefault := compileConstant(fact.DefaultAnswer)
	if fact.Default != nil {
		byDefault = c.compileConstrained(fact, fact.Default)
	} else if fact.Job != nil {
		byDefault = c.compileJobResult(fact)
	}
	var ifBlank evalFunc
	if fact.IfBlank != nil {
		ifBlank = c.compileConstrained(fact, fact.IfBlank)
	}
	return func(r *Record) value.Value {
		switch answer := r.getAnswer(slotIndex); {
		case answer.IsConcrete():
			return answer
		case r.usesDefault(fact, answer):
			return byDefault(r)
		case usesIfBlank(fact, answer):
			return ifBlank(r)
		case answer.IsNA() || answer.IsError(): // copied into a solution record
			return answer
		case fact.HypothesisType != nil && !answer.IsZero() && answer != value.AnyAnswer:
			return fact.PriorBelief
		}
		return unknown(r)
	}
}

// compileUnknown compiles the symbolic value of fact when it has no answer.
func (c *compiler) compileUnknown(fact *kb.Fact) evalFunc {
	allowed := c.compileAllowedDomain(fact)
	if fact.HasCertaintyFactors() {
		return func(r *Record) value.Value {
			factors := make([]value.Value, len(fact.PriorBelief.Items()))
			for i := range factors {
				factors[i] = value.NewOpaque(fact.Domain, r.newListUnknown(fact))
			}
			return value.NewList(factors)
		}
	}
	if fact.Type.Kind == value.List {
		length := c.compileListLength(fact)
		return func(r *Record) value.Value {
			list := r.newListUnknown(fact)
			item := value.NewOpaque(allowed(r), list)
			for t := *fact.Type.Elem; t.Kind == value.List; t = *t.Elem {
				item = value.ListView{Items: []value.Value{item}, Multiplicity: value.NewOpaque(countDomain, list)}.ToValue()
			}
			return value.ListView{Items: []value.Value{item}, Multiplicity: length(r, list)}.ToValue()
		}
	}
	hasNoVariants := fact.GetPrimary().Variants == nil
	return func(r *Record) value.Value {
		domain := allowed(r)
		if r.IsSummary() && len(domain.Intervals) > 0 {
			return value.NewOpaque(domain, r.summaryCause)
		}
		variable := r.newVar(fact.Slot, value.RoleAnswer)
		inBox := r.eval.restrictToBox(variable, domain)
		if len(inBox.Intervals) == 0 {
			// If fact has variants, the box may still be feasible for another variant.
			r.eval.isBoxEmpty = r.eval.isBoxEmpty || hasNoVariants && len(domain.Intervals) > 0
			return value.NewError(value.OutOfRange)
		}
		return value.NewVariable(variable, inBox, value.Value{})
	}
}

// newListUnknown returns the unknown that represents the whole answer to fact. The length and
// items of an unanswered list depend on it.
func (r *Record) newListUnknown(fact *kb.Fact) value.Value {
	if r.IsSummary() {
		return r.summaryCause
	}
	return value.NewVariable(r.newVar(fact.Slot, value.RoleAnswer), value.Domain{Intervals: value.AllValues}, value.Value{})
}

// countDomain is the non-negative integers.
var countDomain = value.Domain{Intervals: value.Ge.ToIntervals(value.Int(0)), IntegersOnly: true}

// compileListLength compiles the length of an unanswered list: its declared length if that is
// concrete, and otherwise a symbolic count that depends on list.
func (c *compiler) compileListLength(fact *kb.Fact) func(r *Record, list value.Value) value.Value {
	length := c.compileOptional(fact.Length)
	return func(r *Record, list value.Value) value.Value {
		if length != nil {
			if n := length(r); n.IsConcrete() && n.IsInteger() && n.Sign() >= 0 {
				return value.ToInteger(n)
			}
		}
		return value.NewOpaque(countDomain, list)
	}
}

// compileAllowedDomain compiles the domain of fact, narrowed by its min and max formulas.
func (c *compiler) compileAllowedDomain(fact *kb.Fact) func(*Record) value.Domain {
	lo, hi := c.compileOptional(fact.Min), c.compileOptional(fact.Max)
	if lo == nil && hi == nil {
		return func(*Record) value.Domain { return fact.Domain }
	}
	return func(r *Record) value.Domain {
		// Two questions may bound each other. Break the cycle with a temporary memo that
		// ignores this fact's bounds.
		if old := r.memo[fact.Slot]; old.IsZero() && fact.Type.Kind != value.List {
			r.memo[fact.Slot] = value.NewVariable(r.newVar(fact.Slot, value.RoleAnswer), fact.Domain, value.Value{})
			defer func() { r.memo[fact.Slot] = old }()
		}
		domain := fact.Domain
		if lo != nil {
			domain = applyLowerBound(domain, lo(r))
		}
		if hi != nil {
			domain = applyUpperBound(domain, hi(r))
		}
		return domain
	}
}

// applyLowerBound removes from domain the values below every possible value of bound.
func applyLowerBound(domain value.Domain, bound value.Value) value.Domain {
	if b := bound.Domain(); len(b.Intervals) > 0 && !b.MayBeNA {
		return domain.Restrict(value.NewInterval(b.Intervals.Lo(), value.AllValues.Hi()))
	}
	return domain
}

// applyUpperBound removes from domain the values above every possible value of bound.
func applyUpperBound(domain value.Domain, bound value.Value) value.Domain {
	if b := bound.Domain(); len(b.Intervals) > 0 && !b.MayBeNA {
		return domain.Restrict(value.NewInterval(value.AllValues.Lo(), b.Intervals.Hi()))
	}
	return domain
}

// compileKnownCall compiles known(ref), which is a separate Boolean unknown until the question
// is asked.
func (c *compiler) compileKnownCall(ref *formula.Node) evalFunc {
	main := kb.GetReferencedFact(ref)
	frameCompiler := &compiler{c.Program, main.Frame, nil, c.functions}
	run := frameCompiler.compileVariants(main, frameCompiler.compileIsKnown)
	if ref.Kind == formula.FactRef {
		return func(r *Record) value.Value { return run(r.findAncestor(main.Frame)) }
	}
	record := c.compileNode(ref.Args[0])
	return func(r *Record) value.Value {
		return value.ToBool(r.eval.evalInRecord(record(r), main.Frame, value.Type{Kind: value.Boolean}, run))
	}
}

// compileIsKnown compiles whether one variant, fact, applies and has a value from an answer, a
// default or a rule.
func (c *compiler) compileIsKnown(fact *kb.Fact) evalFunc {
	unknown := c.intercept(Origin{Fact: fact, Role: value.RoleKnown}, func(r *Record) value.Value {
		variable := r.newVar(fact.Slot, value.RoleKnown)
		return value.NewVariable(variable, r.eval.restrictToBox(variable, value.Type{Kind: value.Boolean}.Domain()), value.Value{})
	})
	given := []evalFunc{func(r *Record) value.Value {
		switch answer := r.getAnswer(fact.Slot); {
		case !fact.IsInput || answer.IsConcrete() || answer == value.AnyAnswer || !valueAt(r.overrides, fact.Slot).IsZero():
			return value.True
		case usesIfBlank(fact, answer):
			return value.True
		case fact.Derive != nil && !r.IsSummary() && r.isDecidedOutsideBox(fact):
			return value.Bool(r.Ref(fact).Value().IsConcrete())
		case fact.Derive != nil && !r.IsSummary() && answer == value.AcceptedDefault:
			return value.Bool(r.hasUnaskedOperand(fact.Derive))
		case answer == value.DontKnow || answer == value.Blank:
			return value.False
		case r.usesDefault(fact, answer):
			return value.True
		case r.IsSummary():
			return value.UnknownBool(r.summaryCause)
		}
		return unknown(r)
	}}
	for _, rule := range fact.Rules {
		given = append(given, compileAnd(c.compileNodes(rule.If.Conjuncts())))
	}
	return compileAnd(append(c.compileNodes(fact.When.Conjuncts()), compileOr(given)))
}
