package infer

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// A compiler compiles the formulas of one frame to closures.
type compiler struct {
	*Program
	frame *kb.Frame
	// locals mirrors the top of Eval.stack, so each local has a fixed offset from the top. A
	// nil entry is an argument that has been pushed but is not yet bound to a name.
	locals    []*formula.Local
	functions map[*formula.Function]evalFunc
}

func (p *Program) newCompiler(frame *kb.Frame) *compiler {
	return &compiler{Program: p, frame: frame, functions: map[*formula.Function]evalFunc{}}
}

func compileConstant(v value.Value) evalFunc { return func(*Record) value.Value { return v } }

// compileOptional is like compileNode, but returns nil if node is nil.
func (c *compiler) compileOptional(node *formula.Node) evalFunc {
	if node == nil {
		return nil
	}
	return c.compileNode(node)
}

func (c *compiler) compileNodes(nodes []*formula.Node) []evalFunc {
	compiled := make([]evalFunc, len(nodes))
	for i, node := range nodes {
		compiled[i] = c.compileNode(node)
	}
	return compiled
}

// compileNode compiles a typed formula to a closure that evaluates it in a record.
func (c *compiler) compileNode(node *formula.Node) evalFunc {
	return c.intercept(Origin{Node: node}, c.compileOperation(node))
}

func (c *compiler) compileOperation(node *formula.Node) evalFunc {
	switch node.Kind {
	case formula.Const:
		return compileConstant(node.Value)
	case formula.FactRef:
		return c.compileFactRead(kb.GetReferencedFact(node))
	case formula.LocalRef:
		depth := len(c.locals) - slices.Index(c.locals, node.Local)
		return func(r *Record) value.Value { return r.eval.stack[len(r.eval.stack)-depth] }
	case formula.RecordIndex:
		return (*Record).evalIndex
	case formula.OriginalIndex:
		return (*Record).evalOriginalIndex
	case formula.PreviousRecord:
		return (*Record).evalPrevious
	case formula.Field:
		return c.compileFieldRead(node)
	case formula.Known:
		return c.compileKnownCall(node.Args[0])
	case formula.Add, formula.Subtract, formula.Multiply, formula.Divide, formula.Power:
		return c.compileArithmetic(node)
	case formula.Compare:
		return c.compileComparison(node)
	case formula.Fold:
		return c.compileFold(node)
	case formula.Member:
		return c.compileNode(formula.NewMembershipFold(node.Args[0], node.Args[1]))
	case formula.Apply:
		return c.compileFunctionCall(node)
	}
	if node.IsReasonCodes() {
		return c.compileReasonCodesCall(node.Args[0])
	}
	switch extension := node.Extension.(type) {
	case kb.JobCall:
		return c.compileJobCall(node, extension)
	case *kb.Stratum:
		return c.compileStratum(node, extension)
	case *kb.Relation:
		return c.compileRelationRows(extension)
	}
	if node.Kind == formula.Call && c.isRepeatedListCall(node) {
		return compileListCall(node.Builtin, c.compileNodes(node.Args))
	}
	return compileOperator(node, c.compileNodes(node.Args))
}

// compileOperator compiles a node that depends only on the values of args.
func compileOperator(node *formula.Node, args []evalFunc) evalFunc {
	switch node.Kind {
	case formula.Negate:
		return func(r *Record) value.Value { return value.Sub(value.Int(0), args[0](r)) }
	case formula.In:
		return func(r *Record) value.Value { return value.In(args[0](r), node.Test) }
	case formula.Not:
		return func(r *Record) value.Value { return value.Not(args[0](r)) }
	case formula.And:
		return compileAnd(args)
	case formula.Or:
		return compileOr(args)
	case formula.If:
		return compileIf(args[0], args[1], args[2])
	case formula.Convert:
		return func(r *Record) value.Value { return node.Converter(args[0](r)) }
	case formula.Item:
		return func(r *Record) value.Value { return formula.GetItem(args[0](r), args[1](r)) }
	case formula.Slice:
		return func(r *Record) value.Value { return formula.GetSlice(args[0](r), args[1](r), args[2](r)) }
	case formula.StructField:
		index := node.Args[0].Type.Fields.FindField(node.Name)
		return func(r *Record) value.Value { return value.GetField(args[0](r), index) }
	case formula.List, formula.StructLiteral:
		return compileList(node, args)
	case formula.ExtensionCall:
		return compileExtension(node.Extension, args)
	}
	return compileBuiltinCall(node.Builtin, args)
}

// compileFactRead compiles a memoized read of fact from the current record or its ancestor.
func (c *compiler) compileFactRead(fact *kb.Fact) evalFunc {
	slot := &c.slots[fact.ID]
	slotIndex := fact.Slot
	frame := fact.Frame
	if frame != c.frame {
		return func(r *Record) value.Value { return r.findAncestor(frame).getValue(slot) }
	}
	if fact.IsInput && fact.When == nil && fact.Rules == nil && fact.Variants == nil && fact.DecisionVariable == nil && fact.ManualProblem == nil && fact.Type.Kind < value.List {
		return func(r *Record) value.Value { // fast path: a concrete answer is the fact's value
			if v := r.memo[slotIndex]; !v.IsZero() {
				return v
			}
			if v := r.getAnswer(slotIndex); v.IsConcrete() {
				r.memo[slotIndex] = v
				return v
			}
			return r.computeValue(slot)
		}
	}
	return func(r *Record) value.Value {
		if v := r.memo[slotIndex]; !v.IsZero() {
			return v
		}
		return r.computeValue(slot)
	}
}

// compileArithmetic compiles a binary operator, specialized for a constant operand.
func (c *compiler) compileArithmetic(node *formula.Node) evalFunc {
	a := c.compileLeftOperand(node)
	b := c.compileNode(node.Args[1])
	op := node.Kind.Operation()
	switch x, y := node.Args[0], node.Args[1]; {
	case y.Kind == formula.Const:
		k := y.Value
		return func(r *Record) value.Value { return op(a(r), k) }
	case x.Kind == formula.Const:
		k := x.Value
		return func(r *Record) value.Value { return op(k, b(r)) }
	}
	return func(r *Record) value.Value { return op(a(r), b(r)) }
}

// compileComparison compiles a comparison. One against a constant becomes an interval test,
// which gives branch-and-prune a branch point.
func (c *compiler) compileComparison(node *formula.Node) evalFunc {
	a := c.compileNode(node.Args[0])
	b := c.compileNode(node.Args[1])
	relation := node.Relation
	if _, test, ok := node.ToIntervalTest(); ok && node.Args[1].IsConcrete() {
		k := node.Args[1].Value
		return func(r *Record) value.Value {
			v := a(r)
			if v.IsConcrete() {
				return relation.Apply(v, k)
			}
			return value.In(v, test)
		}
	}
	return func(r *Record) value.Value { return r.eval.compareValues(relation, a(r), b(r)) }
}

// compileAnd compiles a conjunction that stops at the first false condition.
func compileAnd(conditions []evalFunc) evalFunc {
	return func(r *Record) value.Value {
		result := value.True
		for _, condition := range conditions {
			if v := condition(r); v.IsFalse() {
				return value.False
			} else if !v.IsTrue() {
				result = value.And(result, v)
			}
		}
		return result
	}
}

// compileOr compiles a disjunction that stops at the first true condition.
func compileOr(conditions []evalFunc) evalFunc {
	return func(r *Record) value.Value {
		result := value.False
		for _, condition := range conditions {
			if v := condition(r); v.IsTrue() {
				return value.True
			} else if !v.IsFalse() {
				result = value.Or(result, v)
			}
		}
		return result
	}
}

// compileIf compiles a conditional that evaluates only the branches that may be taken.
func compileIf(condition, then, otherwise evalFunc) evalFunc {
	return func(r *Record) value.Value {
		holds := condition(r)
		if holds.IsTrue() {
			return then(r)
		}
		if holds.IsFalse() {
			return otherwise(r)
		}
		var a, b value.Value
		yes, no := holds.PossibleTruths()
		if yes {
			a = then(r)
		}
		if no {
			b = otherwise(r)
		}
		return value.Select(holds, a, b)
	}
}

// compileList compiles a list literal or a record value. One of constants is built once.
func compileList(node *formula.Node, items []evalFunc) evalFunc {
	run := func(r *Record) value.Value {
		values := make([]value.Value, len(items))
		for i, item := range items {
			values[i] = item(r)
		}
		return value.NewList(values)
	}
	if !slices.ContainsFunc(node.Args, func(item *formula.Node) bool { return item.Kind != formula.Const }) {
		return compileConstant(run(nil))
	}
	return run
}

// compileExtension compiles a call of extension with the values of args.
func compileExtension(extension formula.Extension, args []evalFunc) evalFunc {
	return func(r *Record) value.Value {
		e := r.eval
		start := len(e.scratchValues)
		for _, arg := range args {
			v := arg(r)
			e.scratchValues = append(e.scratchValues, v)
		}
		v := extension.Apply(e.scratchValues[start:])
		e.scratchValues = e.scratchValues[:start]
		return v
	}
}

// compileBuiltinCall returns a closure that applies builtin.Eval to args, pairwise from the left if
// it is variadic.
func compileBuiltinCall(builtin *formula.Builtin, args []evalFunc) evalFunc {
	apply, unused := builtin.Eval, value.Int(0)
	switch {
	case builtin.EvalArguments != nil:
		return func(r *Record) value.Value {
			var values formula.Arguments
			for i, arg := range args {
				values[i] = arg(r)
			}
			return builtin.EvalArguments(values)
		}
	case len(args) == 1:
		return func(r *Record) value.Value { return apply(args[0](r), unused, unused) }
	case len(args) == 3 && !builtin.IsVariadic:
		return func(r *Record) value.Value { return apply(args[0](r), args[1](r), args[2](r)) }
	}
	return func(r *Record) value.Value {
		v := args[0](r)
		for _, arg := range args[1:] {
			v = apply(v, arg(r), unused)
		}
		return v
	}
}

// compileFunctionCall compiles a call of a user-defined function. Its body is evaluated in the
// root record, or in the record of the frame that includes the function.
func (c *compiler) compileFunctionCall(node *formula.Node) evalFunc {
	body, frame := c.functions[node.Function], c.Base.Root
	if node.Function.Frame != nil {
		frame = node.Function.Frame.(*kb.Frame)
	}
	if body == nil {
		inner := &compiler{c.Program, frame, slices.Clone(node.Function.Params), c.functions}
		if table := kb.GetFunctionTable(node); table != nil {
			body = inner.compileFunctionTable(table)
		} else {
			body = inner.compileNode(node.Function.Body)
		}
		c.functions[node.Function] = body
	}
	args := make([]evalFunc, len(node.Args))
	for i, arg := range node.Args {
		args[i] = c.compileNode(arg)
		c.locals = append(c.locals, nil)
	}
	c.locals = c.locals[:len(c.locals)-len(args)]
	return func(r *Record) value.Value {
		e := r.eval
		e.work++
		if e.work > MaxWork || e.work&(workPerPoll-1) == 0 && e.pollCancellation() {
			return value.NewError(value.StepLimitExceeded)
		}
		for _, arg := range args {
			v := arg(r)
			e.stack = append(e.stack, v)
		}
		v := body(r.findAncestor(frame))
		e.stack = e.stack[:len(e.stack)-len(args)]
		return v
	}
}
