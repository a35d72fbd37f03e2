package infer

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// A vectorCompiler compiles facts of the root frame to vectorFuncs.
type vectorCompiler struct {
	scalar        *compiler
	facts         []vectorFunc // by slot
	functions     map[*formula.Function]vectorFunc
	params        []*formula.Local // of the function that is being compiled
	isUnsupported bool             // the compiled functions are incomplete
}

// rejectFeature records that the goals can't be vectorized, and returns a placeholder.
func (c *vectorCompiler) rejectFeature() vectorFunc {
	c.isUnsupported = true
	return vectorizeConstant(needsScalar)
}

// compileFactRead compiles a memoized read of fact, and the fact itself if that is the first.
func (c *vectorCompiler) compileFactRead(fact *kb.Fact) vectorFunc {
	if fact.Frame != c.scalar.frame {
		return c.rejectFeature()
	}
	if c.facts[fact.Slot] == nil {
		c.facts[fact.Slot] = c.compileFact(fact)
	}
	return func(e *VectorEval, rows selection, _ *vector) *vector { return e.readFact(fact.Slot, rows) }
}

// compileFact corresponds to compiler.compileFact.
func (c *vectorCompiler) compileFact(fact *kb.Fact) vectorFunc {
	if fact.Type.Kind >= value.List || fact.Variants != nil || fact.Job != nil || fact.HypothesisType != nil ||
		fact.DecisionVariable != nil || fact.ManualProblem != nil || fact.Min != nil || fact.Max != nil {
		return c.rejectFeature()
	}
	run := vectorizeConstant(needsScalar)
	switch {
	case fact.Formula != nil:
		run = c.wrapDomainCheck(fact, c.compileNode(fact.Formula))
	case fact.Else != nil:
		run = c.wrapDomainCheck(fact, c.compileNode(fact.Else))
	case fact.IsInput:
		run = c.compileInput(fact)
	case fact.HitPolicy == kb.HitSum:
		run = vectorizeConstant(value.Int(0))
	}
	if len(fact.Rules) > 0 {
		run = c.compileRules(fact.Rules, c.scalar.ruleSets[fact], fact.HitPolicy, run)
		if needsRuleDomainCheck(fact) {
			run = c.wrapDomainCheck(fact, run)
		}
	}
	if fact.When != nil {
		run = vectorizeIf(c.compileNode(fact.When), run, vectorizeConstant(value.NA))
	}
	return run
}

func (c *vectorCompiler) wrapDomainCheck(fact *kb.Fact, run vectorFunc) vectorFunc {
	check := c.scalar.compileDomainCheck(fact)
	if check == nil {
		return run
	}
	return vectorizeUnary(run, func(v value.Value) value.Value { return check(nil, v) }) // only Min and Max need a record
}

// compileInput compiles the value of a question: its answer, the value of an empty cell, or the
// default of a setting. Any other default needs an Eval, which records that it was used.
func (c *vectorCompiler) compileInput(fact *kb.Fact) vectorFunc {
	var missingAnswer value.Value
	var replacement vectorFunc
	switch {
	case fact.Derive != nil:
	case fact.IfBlank != nil:
		missingAnswer = value.Blank
		replacement = c.wrapDomainCheck(fact, c.compileNode(fact.IfBlank))
	case fact.Default != nil && !fact.IsAsked:
		replacement = c.wrapDomainCheck(fact, c.compileNode(fact.Default))
	}
	slot := fact.Slot
	return func(e *VectorEval, rows selection, out *vector) *vector {
		defer e.releaseScratch(e.markScratch())
		missingRows := e.newSelection()[:0]
		for _, row := range rows {
			switch answer := e.answers[row][slot]; {
			case answer.IsConcrete():
				out[row] = answer
			case replacement != nil && answer == missingAnswer:
				missingRows = append(missingRows, row)
			default:
				out[row] = needsScalar
			}
		}
		e.evalInto(replacement, missingRows, out)
		return out
	}
}

func (c *vectorCompiler) compileNodes(nodes []*formula.Node) []vectorFunc {
	compiled := make([]vectorFunc, len(nodes))
	for i, node := range nodes {
		compiled[i] = c.compileNode(node)
	}
	return compiled
}

// compileNode corresponds to compiler.compileNode.
func (c *vectorCompiler) compileNode(node *formula.Node) vectorFunc {
	switch node.Kind {
	case formula.Const:
		return vectorizeConstant(node.Value)
	case formula.FactRef:
		return c.compileFactRead(kb.GetReferencedFact(node))
	case formula.LocalRef:
		index := slices.Index(c.params, node.Local)
		return func(e *VectorEval, _ selection, _ *vector) *vector { return e.arguments[index] }
	case formula.Add, formula.Subtract, formula.Multiply, formula.Divide, formula.Power:
		return vectorizeBinary(c.compileNode(node.Args[0]), c.compileNode(node.Args[1]), node.Kind.Operation())
	case formula.Negate:
		return vectorizeBinary(vectorizeConstant(value.Int(0)), c.compileNode(node.Args[0]), value.Sub)
	case formula.Compare:
		if node.Args[1].Kind == formula.Const {
			return vectorizeComparisonWithConstant(c.compileNode(node.Args[0]), node.Args[1].Value, node.Relation)
		}
		return vectorizeComparison(c.compileNode(node.Args[0]), c.compileNode(node.Args[1]), node.Relation)
	case formula.In:
		return vectorizeUnary(c.compileNode(node.Args[0]), func(v value.Value) value.Value { return value.In(v, node.Test) })
	case formula.Not:
		return vectorizeUnary(c.compileNode(node.Args[0]), value.Not)
	case formula.Convert:
		return vectorizeUnary(c.compileNode(node.Args[0]), node.Converter)
	case formula.And:
		return vectorizeShortCircuit(c.compileNodes(node.Args), false)
	case formula.Or:
		return vectorizeShortCircuit(c.compileNodes(node.Args), true)
	case formula.If:
		return vectorizeIf(c.compileNode(node.Args[0]), c.compileNode(node.Args[1]), c.compileNode(node.Args[2]))
	case formula.Apply:
		return c.compileFunctionCall(node)
	case formula.Call:
		if !node.IsReasonCodes() && node.Extension == nil && node.Type.Kind < value.List {
			return vectorizeBuiltinCall(node.Builtin, c.compileNodes(node.Args))
		}
	}
	return c.rejectFeature()
}

// compileFunctionCall compiles a call of a user-defined function.
func (c *vectorCompiler) compileFunctionCall(node *formula.Node) vectorFunc {
	body, args := c.compileFunctionBody(node), c.compileNodes(node.Args)
	return func(e *VectorEval, rows selection, out *vector) *vector {
		e.callCount++
		if e.callCount > maxVectorCalls {
			return fillRows(out, rows, needsScalar)
		}
		defer e.releaseScratch(e.markScratch())
		arguments := make([]*vector, len(args))
		for i, arg := range args {
			arguments[i] = arg(e, rows, e.newVector())
		}
		outerArguments := e.arguments
		e.arguments = arguments
		e.evalInto(body, rows, out) // the body may return an argument, which is scratch space
		e.arguments = outerArguments
		return out
	}
}

// compileFunctionBody compiles the body of the function that call applies, once.
func (c *vectorCompiler) compileFunctionBody(call *formula.Node) vectorFunc {
	function := call.Function
	if body := c.functions[function]; body != nil {
		return body
	}
	outerParams := c.params
	c.params = function.Params
	if table := kb.GetFunctionTable(call); table != nil {
		scalar := c.scalar.newCompiler(c.scalar.frame)
		scalar.locals = slices.Clone(function.Params)
		set := scalar.compileRuleSet(table.Rules, function.Params...)
		c.functions[function] = c.compileRules(table.Rules, set, kb.HitFirst, vectorizeConstant(needsScalar))
	} else {
		c.functions[function] = c.compileNode(function.Body)
	}
	c.params = outerParams
	return c.functions[function]
}
