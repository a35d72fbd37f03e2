package optimization

import (
	"slices"
	"strconv"

	"idss/consult/i18n"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/jobspec"
	"idss/kb/linearize"
	"idss/kb/value"
)

// A LinearProgram is an optimization problem in linear form.
type LinearProgram struct {
	*linearize.Builder
	ref infer.Ref
	// evaluator has a symbolic value for each decision variable while the program is built, and later
	// evaluates its solutions.
	evaluator *fitnessEvaluator
	// variables holds those of each gene of each of evaluator.variables.
	variables [][]*linearize.Variable
	// rowSources holds the origin of each row up to the last that a constraint added.
	rowSources []ConstraintItem
	// impliedItems holds the constraints that the variables' bounds imply, which have no rows.
	impliedItems []ConstraintItem
}

// A ConstraintItem is a constraint or, for one of the form all(list, condition), its condition on one
// item.
type ConstraintItem struct {
	// Index is the constraint's index in such_that, or -1 for the min and max of a fact that the
	// objective reads.
	Index int `json:"index"`
	// Name is the item's name, or empty.
	Name catalog.Message `json:"name,omitzero"`
}

// A linearizationFailure is a reason for which a problem is not linear.
type linearizationFailure struct {
	// err is the cause, if a part of a formula is. Otherwise message is.
	err     *linearize.Error
	message catalog.Message
}

// linearizeProblem returns the linear form of ref's problem, or else nil and the cause.
func linearizeProblem(ref infer.Ref, config jobspec.OptimizationConfig) (program *LinearProgram, cause catalog.Message) {
	problem := ref.Fact.Problem()
	switch {
	case slices.ContainsFunc(problem.Optimization.Variables, func(variable *kb.DecisionVariable) bool { return variable.IsPermutation }):
		return nil, catalog.NotLinearPermutation
	case config.Keep > 1:
		return nil, catalog.NotLinearKeep
	}
	program, failure := buildLinearProgram(ref, ref.Record.NewIncrementalEvaluator(problem))
	switch {
	case failure == nil:
		return program, cause
	case failure.err == nil:
		return nil, failure.message
	}
	return nil, describeNonlinearTerm(ref)
}

// LinearizeProblem returns the linear form of ref's problem, whose inputs must be concrete.
func LinearizeProblem(ref infer.Ref) (*LinearProgram, error) {
	if err := checkFixedDomains(ref); err != nil {
		return nil, err
	}
	program, cause := linearizeProblem(ref, jobspec.NewOptimizationConfig())
	if program == nil {
		return nil, newProblemError(ref, catalog.CannotSolveLinear.Fill(ref.Fact.Name, cause))
	}
	return program, nil
}

// buildLinearProgram evaluates the objective and the constraints of ref's problem symbolically.
func buildLinearProgram(ref infer.Ref, evaluator *infer.IncrementalEvaluator) (*LinearProgram, *linearizationFailure) {
	spec := ref.Fact.Problem().Optimization
	p := &LinearProgram{Builder: linearize.NewBuilder(), ref: ref, evaluator: newVariableEvaluator(evaluator, spec)}
	if failure := p.addVariables(); failure != nil {
		return nil, failure
	}
	objective := evaluator.Record.Ref(spec.Objective).Value()
	if !objective.IsConcrete() && !objective.IsSymbolic() {
		return nil, &linearizationFailure{message: catalog.NotLinearError.Fill(catalog.Objective)}
	}
	if err := p.SetObjective(objective, spec.Maximize); err != nil {
		return nil, &linearizationFailure{err: err}
	}
	p.attributeRows(ConstraintItem{Index: -1})
	for i, constraint := range spec.Constraints {
		addConstraint := p.compileConstraint(constraint.ResolveCondition(), nil)
		if failure := addConstraint(ConstraintItem{Index: i}, nil); failure != nil {
			return nil, failure
		}
	}
	return p, nil
}

// addVariables adds a variable for each gene, and assigns them to the evaluator.
func (p *LinearProgram) addVariables() *linearizationFailure {
	for _, encoded := range p.evaluator.variables {
		variables := make([]*linearize.Variable, len(encoded.genes))
		for i, g := range encoded.genes {
			switch {
			case len(g.options) == 1:
				variables[i] = &linearize.Variable{Value: g.options[0]}
			case len(g.domain.Intervals) == 0:
				return &linearizationFailure{message: catalog.NotLinearEmpty.Fill(encoded.formatGenePath(i))}
			default:
				variables[i] = p.AddVariable(g.domain, g.options != nil)
			}
			encoded.values[i] = variables[i].Value
		}
		p.variables = append(p.variables, variables)
	}
	p.evaluator.assignValues(func(items []value.Value) value.Value { return value.NewList(slices.Clone(items)) })
	return nil
}

// attributeRows makes source the origin of each row that has none.
func (p *LinearProgram) attributeRows(source ConstraintItem) {
	for len(p.rowSources) < len(p.Program.Rows) {
		p.rowSources = append(p.rowSources, source)
	}
}

// A constraintAdder adds the rows of source, given the values of the locals in its scope.
type constraintAdder func(source ConstraintItem, args []value.Value) *linearizationFailure

// compileConstraint returns the adder of condition. It divides all(list, condition) by item, so that
// each item's rows can be named, and likewise a conjunction by operand.
func (p *LinearProgram) compileConstraint(condition *formula.Node, locals []*formula.Local) constraintAdder {
	if isWrittenConjunction(condition) {
		return p.compileConjunction(condition, locals)
	}
	evaluate := p.evaluator.Compile(condition, locals...)
	addWhole := func(source ConstraintItem, args []value.Value) *linearizationFailure {
		holds := evaluate(args...)
		if holds.IsError() {
			return &linearizationFailure{message: catalog.NotLinearError.Fill(quoteFormula(condition))}
		}
		if err := p.AddConstraint(holds); err != nil {
			return &linearizationFailure{err: err}
		}
		if len(p.rowSources) == len(p.Program.Rows) {
			p.impliedItems = append(p.impliedItems, source)
		}
		p.attributeRows(source)
		return nil
	}
	if !formula.IsAllFold(condition) {
		return addWhole
	}
	evaluateList := p.evaluator.Compile(condition.Args[0], locals...)
	addItem := p.compileConstraint(condition.Args[1], slices.Concat(locals, condition.Locals))
	return func(source ConstraintItem, args []value.Value) *linearizationFailure {
		list, isList := evaluateList(args...).ListView()
		if !isList || !list.HasFixedShape() {
			return addWhole(source, args)
		}
		for i, item := range list.Items {
			itemSource := ConstraintItem{source.Index, p.nameItem(source.Name, condition.Args[0], item, i)}
			if failure := addItem(itemSource, append(slices.Clip(args), item, value.Int(int64(i+1)))); failure != nil {
				return failure
			}
		}
		return nil
	}
}

// isWrittenConjunction reports whether condition has the operator and in its source. The operands of a
// chained comparison overlap instead.
func isWrittenConjunction(condition *formula.Node) bool {
	operands := condition.Args
	if condition.Kind != formula.And || slices.ContainsFunc(operands, func(operand *formula.Node) bool { return operand.Text == "" }) {
		return false
	}
	for i := 1; i < len(operands); i++ {
		if operands[i-1].To < operands[i].From {
			return true
		}
	}
	return false
}

// compileConjunction returns an adder that names the rows of each operand of condition after its text.
func (p *LinearProgram) compileConjunction(condition *formula.Node, locals []*formula.Local) constraintAdder {
	var adders []constraintAdder
	for _, operand := range condition.Args {
		adders = append(adders, p.compileConstraint(operand, locals))
	}
	return func(source ConstraintItem, args []value.Value) *linearizationFailure {
		for i, addOperand := range adders {
			name := appendName(source.Name, func(i18n.Printer) string { return value.SanitizeLine(condition.Args[i].Text) })
			if failure := addOperand(ConstraintItem{source.Index, name}, args); failure != nil {
				return failure
			}
		}
		return nil
	}
}

// appendName returns outerName, which may be empty, followed by the result of formatName.
func appendName(outerName catalog.Message, formatName func(i18n.Printer) string) catalog.Message {
	return catalog.Message(localizeText(func(printer i18n.Printer) string {
		if outerName[printer.Lang] == "" {
			return formatName(printer)
		}
		return outerName[printer.Lang] + ", " + formatName(printer)
	}))
}

// nameItem returns outerName followed by the name of item, which is at index in list.
func (p *LinearProgram) nameItem(outerName catalog.Message, list *formula.Node, item value.Value, index int) catalog.Message {
	return appendName(outerName, func(printer i18n.Printer) string {
		switch itemType := list.Type.ItemType(); {
		case !item.IsConcrete():
			return strconv.Itoa(index + 1)
		case itemType.Kind == value.Record:
			return printer.FormatRecordName(p.evaluator.Record.Eval().LookupRecord(item))
		default:
			return printer.FormatValue(&value.FormatSpec{Type: itemType}, item)
		}
	})
}

// ListNames returns a name for each column and each row of the program. They may not be unique.
func (p *LinearProgram) ListNames() (columnNames, rowNames []string) {
	columnNames = slices.Repeat([]string{"auxiliary"}, len(p.Program.Columns))
	for i, encoded := range p.evaluator.variables {
		for j, variable := range p.variables[i] {
			if variable.Value.IsSymbolic() && variable.Options == nil {
				columnNames[variable.FirstColumn] = encoded.formatGenePath(j)
			}
			for k, option := range variable.Options {
				text := i18n.Printer{}.FormatValue(&value.FormatSpec{Type: encoded.Fact.Type.ItemType()}, option)
				columnNames[variable.FirstColumn+k] = encoded.formatGenePath(j) + "=" + text
			}
		}
	}
	for i, row := range p.Program.Rows {
		name := "definition"
		if !row.IsDefinition {
			name = p.rowSources[i].formatShortKey(p.ref.Fact.Problem().Optimization)
		}
		rowNames = append(rowNames, name)
	}
	return columnNames, rowNames
}
