package infer

import (
	"slices"

	"idss/kb/formula"
	"idss/kb/value"
)

func vectorizeConstant(v value.Value) vectorFunc {
	return func(_ *VectorEval, rows selection, out *vector) *vector { return fillRows(out, rows, v) }
}

// vectorizeUnary applies f to operand. f must return an error for an error.
func vectorizeUnary(operand vectorFunc, f func(value.Value) value.Value) vectorFunc {
	return func(e *VectorEval, rows selection, out *vector) *vector {
		values := operand(e, rows, out)
		for _, row := range rows {
			out[row] = f(values[row])
		}
		return out
	}
}

// vectorizeBinary applies f to left and right. f must return an error if either is one.
func vectorizeBinary(left, right vectorFunc, f func(a, b value.Value) value.Value) vectorFunc {
	return func(e *VectorEval, rows selection, out *vector) *vector {
		defer e.releaseScratch(e.markScratch())
		a, b := left(e, rows, out), right(e, rows, e.newVector())
		for _, row := range rows {
			out[row] = f(a[row], b[row])
		}
		return out
	}
}

// vectorizeComparison is vectorizeBinary for relation, without an indirect call.
func vectorizeComparison(left, right vectorFunc, relation value.Relation) vectorFunc {
	return func(e *VectorEval, rows selection, out *vector) *vector {
		defer e.releaseScratch(e.markScratch())
		a, b := left(e, rows, out), right(e, rows, e.newVector())
		for _, row := range rows {
			out[row] = relation.Apply(a[row], b[row])
		}
		return out
	}
}

// vectorizeComparisonWithConstant is vectorizeComparison for a constant right operand.
func vectorizeComparisonWithConstant(left vectorFunc, constant value.Value, relation value.Relation) vectorFunc {
	return func(e *VectorEval, rows selection, out *vector) *vector {
		values := left(e, rows, out)
		for _, row := range rows {
			out[row] = relation.Apply(values[row], constant)
		}
		return out
	}
}

// vectorizeIf evaluates each branch in the rows that take it.
func vectorizeIf(condition, then, otherwise vectorFunc) vectorFunc {
	return func(e *VectorEval, rows selection, out *vector) *vector {
		defer e.releaseScratch(e.markScratch())
		trueRows, falseRows := e.splitRows(condition, rows, out)
		e.evalInto(then, trueRows, out)
		e.evalInto(otherwise, falseRows, out)
		return out
	}
}

// vectorizeShortCircuit is the disjunction of conditions if isOr is set, and otherwise their
// conjunction. It evaluates each one in the rows that the earlier ones have not decided.
func vectorizeShortCircuit(conditions []vectorFunc, isOr bool) vectorFunc {
	return func(e *VectorEval, rows selection, out *vector) *vector {
		defer e.releaseScratch(e.markScratch())
		fillRows(out, rows, value.Bool(isOr))
		for _, condition := range conditions {
			trueRows, falseRows := e.splitRows(condition, rows, out)
			rows = trueRows
			if isOr {
				rows = falseRows
			}
		}
		return fillRows(out, rows, value.Bool(!isOr))
	}
}

// vectorizeBuiltinCall corresponds to compileBuiltinCall. It never passes an error to builtin, which
// could recover from it.
func vectorizeBuiltinCall(builtin *formula.Builtin, args []vectorFunc) vectorFunc {
	return func(e *VectorEval, rows selection, out *vector) *vector {
		defer e.releaseScratch(e.markScratch())
		operands := make([]*vector, len(args))
		for i, arg := range args {
			operands[i] = arg(e, rows, e.newVector())
		}
		values := make([]value.Value, len(args))
		for _, row := range rows {
			for i, operand := range operands {
				values[i] = operand[row]
			}
			if slices.ContainsFunc(values, value.Value.IsError) {
				out[row] = needsScalar
			} else {
				out[row] = applyBuiltin(builtin, values)
			}
		}
		return out
	}
}

// applyBuiltin applies builtin to args, pairwise from the left if it is variadic.
func applyBuiltin(builtin *formula.Builtin, args []value.Value) value.Value {
	unused := value.Int(0)
	switch {
	case builtin.EvalArguments != nil:
		var arguments formula.Arguments
		copy(arguments[:], args)
		return builtin.EvalArguments(arguments)
	case len(args) == 1:
		return builtin.Eval(args[0], unused, unused)
	case len(args) == 3 && !builtin.IsVariadic:
		return builtin.Eval(args[0], args[1], args[2])
	}
	result := args[0]
	for _, arg := range args[1:] {
		result = builtin.Eval(result, arg, unused)
	}
	return result
}
