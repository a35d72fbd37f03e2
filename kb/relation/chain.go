package relation

import (
	"context"
	"slices"

	"idss/kb/value"
)

// A chainer holds the state of one DeriveRows call.
type chainer struct {
	*Model
	ctx           context.Context
	symbols       *Symbols
	evalFormula   FormulaEvaluator
	derivedTables []*Table
	checkedSteps  int // StepCount at the last checkLimits
	byteLimit     int // MaxBytes plus the initial size of symbols

	earlyResult value.Value // the status, if it is determined before the fixed point
	// symbolicValues holds the symbolic values that prevented rows from being derived.
	symbolicValues []value.Value
}

// DeriveRows applies rules to tables until a fixed point. status is True if the model is complete,
// an EvalError if a formula failed, a limit was exceeded or ctx is done, and symbolic if a row
// depends on a symbolic formula. Unless status is True, the derived tables must not be used.
func (s *Symbols) DeriveRows(ctx context.Context, tables map[int]*Table, rules []Rule, evalFormula FormulaEvaluator) (m *Model, status value.Value) {
	c := &chainer{Model: &Model{Tables: tables}, ctx: ctx, symbols: s, evalFormula: evalFormula, byteLimit: MaxBytes + s.bytes}
	for _, rule := range rules {
		t := tables[rule.Head.Relation]
		t.proofStride = max(t.proofStride, 1+len(rule.Body)-countNonMatchClauses(rule))
		if !slices.Contains(c.derivedTables, t) {
			c.derivedTables = append(c.derivedTables, t)
		}
	}
	var joins []*join
	for i, rule := range rules {
		joins = append(joins, c.buildJoins(i, rule)...)
	}
	symbolCount := len(s.values)
	for first := true; c.earlyResult.IsZero() && (c.startRound() || first); first = false {
		for _, j := range joins {
			if c.earlyResult.IsZero() && (first || j.deltaClause >= 0) {
				j.fireRule()
			}
		}
	}
	if !c.earlyResult.IsZero() {
		s.truncate(symbolCount)
		return c.Model, c.earlyResult
	}
	return c.Model, value.UnknownIfAnySymbolic(c.symbolicValues...)
}

func countNonMatchClauses(rule Rule) (n int) {
	for _, clause := range rule.Body {
		if clause.Kind != Match {
			n++
		}
	}
	return n
}

// startRound makes the rows added in the last round the delta of each derived table, and reports
// whether there are any.
func (c *chainer) startRound() (grew bool) {
	for _, t := range c.derivedTables {
		t.deltaStart, t.deltaEnd = t.deltaEnd, t.rowCount
		grew = grew || t.deltaStart < t.deltaEnd
	}
	return grew
}

// Limits on how long derivation continues, to collect more dependencies, after the result is known
// to be symbolic.
const (
	maxSymbolicValues = 1000
	maxSymbolicSteps  = 100_000
)

// checkLimits sets earlyResult if a limit is exceeded or ctx is done. Joins call it periodically.
func (c *chainer) checkLimits() {
	bytes := c.symbols.bytes
	c.checkedSteps = c.StepCount
	for _, t := range c.derivedTables {
		bytes += t.bytes
	}
	switch {
	case !c.earlyResult.IsZero():
	case len(c.symbolicValues) > maxSymbolicValues || c.symbolicValues != nil && c.StepCount > maxSymbolicSteps:
		c.earlyResult = value.UnknownIfAnySymbolic(c.symbolicValues...)
	case c.DerivedCount > MaxRows || bytes > c.byteLimit:
		c.earlyResult = value.NewError(value.TooManyRows)
	case c.StepCount > MaxSteps || c.ctx.Err() != nil:
		c.earlyResult = value.NewError(value.TooManyJoins)
	}
}
