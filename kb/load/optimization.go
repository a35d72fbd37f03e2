package load

import (
	"cmp"
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/jobspec"
	"idss/kb/method/metaheuristic"
	"idss/kb/syntax"
	"idss/kb/value"
)

// declareDecisionVariable adds a field to solutions if name is a permuted list or has the form
// "list.field". Other variables get their fields on demand.
func (p declarePass) declareDecisionVariable(solutions *frameBuilder, name string, isPermutation bool) {
	owner := solutions.owner.frame
	list, field, dotted := strings.Cut(name, ".")
	switch {
	case solutions.frame.LookupFact(name) != nil:
	case isPermutation:
		p.addSolutionField(solutions, name, value.ListType(numberType), nil)
	case dotted && owner.LookupFact(name) == nil && owner.LookupFact(list) != nil && solutions.frame.LookupFact(field) == nil:
		p.addSolutionField(solutions, field, value.ListType(value.Type{}), nil)
	}
}

// optimizationParser parses the objective, variables and constraints of optimization problems.
type optimizationParser struct{ scope }

// parseOptimization fills problem with the settings, objective, decision variables and constraints
// in node. With a continuous variable, equality constraints get a tolerance.
func (p optimizationParser) parseOptimization(problem *kb.Problem, node *syntax.Node) {
	optimization := &kb.Optimization{}
	problem.Optimization = optimization
	config := jobspec.NewOptimizationConfig()
	p.parseSettings(node, "a problem", slices.Concat(problemKeys, optimizationKeys), config.Settings())
	optimization.MethodConfig = config
	maximize := cmp.Or(node.Get("maximize"), node.Get("maximise"))
	minimize := cmp.Or(node.Get("minimize"), node.Get("minimise"))
	if maximize != nil && minimize != nil {
		p.errorf(minimize.KeySpan, `a problem has "maximize" or "minimize", not both`)
	}
	objective := formula.NewConstant(value.Int(0), numberType) // a pure feasibility problem
	if objectiveKey := cmp.Or(maximize, minimize); objectiveKey != nil {
		objective = p.parseExpression(objectiveKey, &value.FormatSpec{Type: numberType})
	} else if node.Get("such_that") == nil {
		p.requireKey(node, "a problem", "maximize", optimizationKeys)
	}
	optimization.Maximize = maximize != nil
	optimization.Objective = p.addHiddenFact(p.builder, kb.ObjectiveName, node.KeySpan, objective)
	optimization.Objective.FormatSpec = *kb.GetFormatSpec(objective)
	problem.SolutionSources[0] = optimization.Objective
	for _, name := range p.getStrings(node.Get("vary")) {
		p.parseValueVariable(problem, name)
	}
	for _, name := range p.getStrings(node.Get("arrange")) {
		p.parsePermutationVariable(problem, name)
	}
	for _, name := range p.getStrings(node.Get("show")) {
		if fact := p.resolveFact(p.builder.frame, name.Text, name.Span); fact != nil {
			optimization.ReportedFacts = append(optimization.ReportedFacts, fact)
		}
	}
	for _, constraint := range p.getStrings(node.Get("such_that")) {
		declared := p.parseCondition(constraint)
		condition := declared
		if slices.ContainsFunc(optimization.Variables, (*kb.DecisionVariable).IsContinuous) {
			condition = formula.RelaxEqualities(condition)
		}
		optimization.Constraints = append(optimization.Constraints, kb.Constraint{Span: constraint.Span, SourceText: constraint.Text, Declared: declared, Condition: condition})
		problem.Formulas = append(problem.Formulas, condition)
	}
	if len(asList(node.Get("vary")))+len(asList(node.Get("arrange"))) == 0 {
		p.errorf(node.KeySpan, `a problem needs "vary" or "arrange"`)
	} else if config.Method == metaheuristic.Genetic || config.Method == jobspec.AutoMethod {
		p.validateCrossover(config.Crossover, node)
	}
}

// validateCrossover reports a crossover operator that applies to no variable of the problem in node.
func (p optimizationParser) validateCrossover(crossover metaheuristic.Crossover, node *syntax.Node) {
	err := crossover.Validate(len(asList(node.Get("vary"))) > 0, len(asList(node.Get("arrange"))) > 0)
	if err != nil {
		p.errorf(node.Get("crossover").Span, "%v", err)
	}
}

// parseValueVariable adds the fact called name, an item of "vary", to the variables of problem.
func (p optimizationParser) parseValueVariable(problem *kb.Problem, name *syntax.Node) {
	variable := &kb.DecisionVariable{Problem: problem, Fact: p.builder.frame.LookupFact(name.Text)}
	span := name.SubstringSpan(0, len(name.Text))
	solutions := problem.Fact.RecordFrame()
	list, field, dotted := strings.Cut(name.Text, ".")
	if variable.Fact == nil && dotted {
		variable.List = p.resolveFact(p.builder.frame, list, span)
		if variable.List == nil {
			return
		}
		if variable.List.RecordFrame() == nil || variable.List.Type.Kind != value.List {
			p.errorf(span, "%q is not a list of records", list)
			return
		}
		variable.Fact = p.resolveFact(variable.List.RecordFrame(), field, span)
	} else {
		variable.Fact = p.resolveFact(p.builder.frame, name.Text, span)
	}
	if variable.Fact == nil || variable.Fact.Type.ItemType().Kind == value.Invalid || !p.checkVariable(variable, span) {
		return
	}
	slot := p.LookupField(solutions, variable.Fact.Name).(*kb.Fact)
	if variable.List != nil {
		slot.FormatSpec = variable.Fact.FormatSpec
		slot.Label = variable.Fact.Label
		slot.Type = value.ListType(variable.Fact.Type)
	}
	variable.Slot = slot.Slot
	problem.SolutionSources[slot.Slot] = nil
	variable.Fact.DecisionVariable = variable
	variable.Fact.IsInput = false
	variable.Fact.IsAsked = false
	problem.Optimization.Variables = append(problem.Optimization.Variables, variable)
}

// checkVariable reports whether variable is a valid decision variable, and records an error at span
// if not.
func (p optimizationParser) checkVariable(variable *kb.DecisionVariable, span syntax.Span) bool {
	fact := variable.Fact
	errorCount := len(p.diagnostics)
	kind := fact.Type.ItemType().Kind
	bounds := fact.Domain.Intervals
	config := jobspec.GetOptimizationConfig(variable.Problem.Optimization)
	switch {
	case fact.DecisionVariable != nil:
		p.errorf(span, "%q is already a decision variable of the problem %q", fact.Name, fact.DecisionVariable.Problem.Fact.Name)
	case !fact.IsInput || fact.Rules != nil || fact.Variants != nil || fact.Job != nil || fact.HypothesisType != nil:
		p.errorf(span, "%q already has a source for its value, so no problem can vary it", fact.Name)
	case kind == value.Text || kind >= value.List || variable.List != nil && fact.Type.Kind == value.List:
		p.errorf(span, `"vary" requires a number, a date, a choice or a yes/no fact, but %q is %s`, fact.Name, fact.Type)
	case config.IsMetaheuristic() && (fact.Min == nil && bounds.Lo().Value.IsInfinite() || fact.Max == nil && bounds.Hi().Value.IsInfinite()):
		p.errorf(span, `%q needs a "min" and a "max" to be varied by the method %q`, fact.Name, config.Method)
	case fact.Type.Kind == value.List && fact.Length == nil:
		p.errorf(span, `the list %q needs a "length" to be varied`, fact.Name)
	}
	return len(p.diagnostics) == errorCount && fact.DecisionVariable == nil && fact.IsInput
}

// parsePermutationVariable adds the list called name, an item of "arrange", to the variables of
// problem.
func (p optimizationParser) parsePermutationVariable(problem *kb.Problem, name *syntax.Node) {
	span := name.SubstringSpan(0, len(name.Text))
	switch fact := p.resolveFact(p.builder.frame, name.Text, span); {
	case fact == nil || fact.Type.Kind == value.Invalid:
	case fact.Type.Kind != value.List || fact.DecisionVariable != nil || fact.RecordFrame() != nil && !fact.IsInput:
		p.errorf(span, `"arrange" requires a list of values, or a list that owns its records, that no other problem varies or arranges`)
	default:
		fact.DecisionVariable = &kb.DecisionVariable{Problem: problem, Fact: fact, IsPermutation: true, Slot: problem.Fact.RecordFrame().LookupFact(fact.Name).Slot}
		problem.Fact.RecordFrame().LookupFact(fact.Name).Label = fact.Label
		problem.Optimization.Variables = append(problem.Optimization.Variables, fact.DecisionVariable)
	}
}

// analyzeOptimization determines which facts depend on the decision variables and which are
// invariant.
func analyzeOptimization(problem *kb.Problem) {
	changing := map[*kb.Fact]bool{}
	var reordered *kb.Frame
	roots := slices.Clone(problem.Formulas)
	for _, variable := range problem.Optimization.Variables {
		changing[variable.Fact] = true
		if variable.IsPermutation {
			reordered = cmp.Or(variable.Fact.RecordFrame(), reordered)
			roots = append(roots, variable.Fact.ListDeclaredFormulas()...)
		} else {
			roots = append(roots, variable.Fact.Min, variable.Fact.Max, variable.Fact.Length, variable.Fact.When)
		}
		if variable.List != nil {
			roots = append(roots, formula.NewFactRef(variable.List))
		}
	}
	problem.PartitionDependencies(kb.TransitiveDependencies(roots, func(fact *kb.Fact) bool { return fact.DecisionVariable != nil || fact.Job != nil && !fact.IsInput }), changing, reordered)
}
