package infer

import (
	"cmp"
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// A CallEvaluator is a Report that formulas can query, as they query a trained model.
type CallEvaluator interface {
	Report
	// EvalCall returns the value of call for args, which it must not retain. isComputed is false
	// if args alone determined v, as a symbolic value or an error does.
	EvalCall(call kb.JobCall, args []value.Value) (v value.Value, isComputed bool)
}

// defaultJobCallCost is the steps charged for one computed kb.JobCall inside a box. It limits
// branch-and-prune to about 2,000 calls.
const defaultJobCallCost = 50_000

// compileJobCall compiles node, whose extension is call.
func (c *compiler) compileJobCall(node *formula.Node, call kb.JobCall) evalFunc {
	args := c.compileNodes(node.Args)
	return func(r *Record) value.Value {
		e := r.eval
		start := len(e.scratchValues)
		for _, arg := range args {
			v := arg(r)
			e.scratchValues = append(e.scratchValues, v)
		}
		v := e.evalJobCall(call, e.scratchValues[start:])
		e.scratchValues = e.scratchValues[:start]
		return v
	}
}

// evalJobCall passes args to the report of the job that call queries. The result is symbolic while
// that job is pending.
func (e *Eval) evalJobCall(call kb.JobCall, args []value.Value) value.Value {
	if args[0].IsError() {
		return args[0]
	}
	result, pending := e.Root.resolveJob(call.JobFact(), nil)
	if result == nil {
		return call.Apply(append(slices.Clone(args), pending))
	}
	evaluator, ok := result.Report.(CallEvaluator)
	if !ok {
		return value.NewError(value.JobFailed)
	}
	v, isComputed := evaluator.EvalCall(call, args)
	if isComputed && len(e.box) > 0 {
		e.walker.Steps += cmp.Or(e.JobCallCost, defaultJobCallCost)
	}
	return v
}
