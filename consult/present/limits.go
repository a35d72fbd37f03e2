package present

import (
	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/value"
)

// thresholdFraction is the position of the threshold on every bar, so that the thresholds align.
const thresholdFraction = 0.65

// ListLimits returns the limits that the rules of the first goal of sess test, the deciding ones
// first. It returns nil unless that goal is decided.
func ListLimits(printer i18n.Printer, sess *session.Session) (limits []view.Limit) {
	goals := sess.Outcome().Goals
	if len(goals) == 0 || !goals[0].IsDecided() {
		return nil
	}
	// The search reads facts that the goal did not need, which sess would then list as assumptions.
	scratch := sess.Clone()
	scratch.DeferJobs = true
	goal := scratch.Eval.Root.Ref(goals[0].Fact)
	for _, limit := range explain.FindLimits(printer, goal, goals[0].Verdict.Value, newOverrideEvaluator(scratch, goal.Fact)) {
		limits = append(limits, buildLimit(printer, limit))
	}
	return limits
}

// maxOverrideSteps limits the branch-and-prune search in one evaluation of an overridden goal.
const maxOverrideSteps = 2000

// newOverrideEvaluator returns an evaluator of goal that leaves sess unchanged.
func newOverrideEvaluator(sess *session.Session, goal *kb.Fact) explain.OverrideEvaluator {
	clone := sess.Clone()
	return func(fact *kb.Fact, override value.Value) value.Value {
		overrides := make([]value.Value, max(len(sess.Overrides()), fact.Slot+1))
		copy(overrides, sess.Overrides())
		overrides[fact.Slot] = override
		clone.Restore(sess.Answers(), overrides)
		clearBudget := clone.Eval.SetStepBudget(maxOverrideSteps)
		defer clearBudget()
		return clone.Eval.Settle(clone.Eval.Root.Ref(goal).Thunk())
	}
}

var limitMessages = map[value.Relation]catalog.Message{
	value.Le: catalog.LimitAtMost, value.Lt: catalog.LimitBelow, value.Ge: catalog.LimitAtLeast, value.Gt: catalog.LimitAbove,
}

func buildLimit(printer i18n.Printer, limit explain.Limit) view.Limit {
	status := view.ViolatedLimit
	if limit.IsNeutral {
		status = view.NeutralLimit
	} else if limit.IsSatisfied() {
		status = view.SatisfiedLimit
	}
	return view.Limit{
		Label:         value.SanitizeLine(limit.Label),
		ValueText:     value.SanitizeLine(formatCompared(printer, limit.Spec, limit.Value, limit.Threshold)),
		LimitText:     value.SanitizeLine(printer.Sprintf(limitMessages[limit.Relation], printer.FormatPrecise(limit.Spec, limit.Threshold, limit.Value))),
		MarginText:    value.SanitizeLine(formatMargin(printer, limit)),
		ValueFraction: max(0, min(1, thresholdFraction*(1+limit.ComputeRelativeOffset()))),
		LimitFraction: thresholdFraction,
		Status:        status,
		IsDeciding:    limit.IsDeciding,
	}
}

// formatMargin formats the distance from the value of limit to its threshold. A distance that is
// not zero is never rounded to zero.
func formatMargin(printer i18n.Printer, limit explain.Limit) string {
	offset := value.Sub(limit.Value, limit.Threshold)
	message := catalog.MarginShort
	switch {
	case offset.Sign() == 0:
		return printer.Sprintf(catalog.MarginZero)
	case limit.IsNeutral:
		message = catalog.MarginNeutral
	case limit.IsSatisfied():
		message = catalog.MarginSpare
	case offset.Sign() > 0:
		message = catalog.MarginOver
	}
	return printer.Sprintf(message, formatCompared(printer, limit.Spec, value.Abs.ApplyUnary(offset), value.Int(0)))
}

// formatCompared formats number in the decimal places of spec, or else in a few significant digits. It
// adds digits if rounding would change the order of number and comparand.
func formatCompared(printer i18n.Printer, spec *value.FormatSpec, number, comparand value.Value) string {
	if spec.HasDecimals {
		return printer.FormatNearThresholds(spec, number, comparand)
	}
	return printer.FormatPrecise(spec, number, comparand)
}
