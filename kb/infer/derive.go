package infer

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// compileDerive wraps input, the value of the question fact, so that fact.Derive replaces a missing
// answer.
func (c *compiler) compileDerive(fact *kb.Fact, input evalFunc) evalFunc {
	derive := c.compileConstrained(fact, fact.Derive)
	return func(r *Record) value.Value {
		switch answer := r.getAnswer(fact.Slot); {
		case answer == value.AcceptedDefault:
			return derive(r)
		case r.mayDeriveImplicitly(answer) && !r.eval.isBranching():
			if v := derive(r); r.eval.acceptsDerivedValue(v) {
				return v
			}
		}
		return input(r)
	}
}

// mayDeriveImplicitly reports whether answer leaves a question without a direct answer.
func (r *Record) mayDeriveImplicitly(answer value.Value) bool {
	return !r.IsSummary() && (answer.IsZero() || answer == value.DontKnow || answer == value.Blank)
}

// isBranching reports whether branch-and-prune has restricted some unknowns. A formula that is
// concrete only under those restrictions is not decided, and its question may still be answered
// directly. One that is decided was memoized before the branching began.
func (e *Eval) isBranching() bool { return len(e.box) > 0 || len(e.orderings) > 0 }

// isDecidedOutsideBox reports whether fact is not symbolic, even without the restrictions of any
// branching.
func (r *Record) isDecidedOutsideBox(fact *kb.Fact) bool {
	return !r.Ref(fact).Value().IsSymbolic() && !slices.Contains(r.eval.undoLog, &r.memo[fact.Slot])
}

// hasUnaskedOperand reports whether an answer that is still to come may decide expr. It is false
// only if each undecided fact that expr names was answered "don't know", or derives from such facts.
func (r *Record) hasUnaskedOperand(expr *formula.Node) (hasUnasked bool) {
	expr.Walk(func(node *formula.Node) bool {
		if node.Kind == formula.FactRef {
			operand := kb.GetReferencedFact(node)
			hasUnasked = hasUnasked || r.findAncestor(operand.Frame).awaitsAnswer(operand)
		}
		return !hasUnasked
	})
	return hasUnasked
}

// awaitsAnswer reports whether an answer that is still to come may decide fact.
func (r *Record) awaitsAnswer(fact *kb.Fact) bool {
	switch answer := r.getAnswer(fact.Slot); {
	case fact.RecordFrame() != nil: // the fields of its records may be unanswered
		return true
	case r.isDecidedOutsideBox(fact), answer == value.DontKnow, answer == value.Blank:
		return false
	case fact.Derive != nil && answer == value.AcceptedDefault:
		return r.hasUnaskedOperand(fact.Derive)
	}
	return fact.IsInput || fact.Job != nil || slices.ContainsFunc(fact.ListFormulas(), r.hasUnaskedOperand)
}

// acceptsDerivedValue reports whether v, the value of a Derive formula that the user has not
// selected, becomes its fact's value. An interview asks the question rather than report an error.
func (e *Eval) acceptsDerivedValue(v value.Value) bool {
	return v.IsConcrete() || v.IsError() && e.UseDefaults
}

// isDerived reports whether the Derive formula of fact, the selected variant of ref, gives its value
// when no rule does.
func (ref Ref) isDerived(fact *kb.Fact) bool {
	answer := ref.Answer()
	switch {
	case fact.Derive == nil:
		return false
	case answer == value.AcceptedDefault:
		return true
	}
	return ref.Record.mayDeriveImplicitly(answer) && ref.Record.eval.acceptsDerivedValue(ref.Record.EvalFormula(fact.Derive)) && !ref.Value().IsSymbolic()
}
