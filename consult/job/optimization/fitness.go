package optimization

import (
	"fmt"
	"math"
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/method/metaheuristic"
	"idss/kb/value"
)

// A fitnessEvaluator evaluates the objective and constraints of an optimizer's candidates.
// Each worker goroutine needs its own.
type fitnessEvaluator struct {
	*infer.IncrementalEvaluator
	variables         []*encodedVariable
	objective         func(...value.Value) value.Value
	constraints       []func(...value.Value) value.Value
	violations        []func(...value.Value) value.Value
	isRelaxedEquality []bool // by constraint: whether it has an equality of real numbers
}

// An encodedVariable is a decision variable encoded as genes or as a permutation.
type encodedVariable struct {
	*kb.DecisionVariable
	records []*infer.Record
	genes   []gene
	items   []value.Value // for a permutation, the list in its original order
	order   []int32
	values  []value.Value // decoded from the current candidate
}

// A gene is a metaheuristic.Gene with the data needed to decode it to a value.
type gene struct {
	metaheuristic.Gene
	domain    value.Domain // empty if the variable is fixed
	isInteger bool
	options   []value.Value // if non-nil, the gene is an index into options
}

func newFitnessEvaluator(r *infer.Record, problem *kb.Problem) *fitnessEvaluator {
	fe := newVariableEvaluator(r.NewIncrementalEvaluator(problem), problem.Optimization)
	fe.objective = fe.Compile(formula.NewFactRef(problem.Optimization.Objective))
	for _, c := range problem.Optimization.Constraints {
		fe.constraints = append(fe.constraints, fe.Compile(c.Condition))
		fe.violations = append(fe.violations, fe.Compile(formula.NewViolation(c.ResolveCondition())))
		fe.isRelaxedEquality = append(fe.isRelaxedEquality, c.Condition != c.Declared)
	}
	return fe
}

// newVariableEvaluator returns an evaluator that can assign the variables of spec, but not score them.
func newVariableEvaluator(evaluator *infer.IncrementalEvaluator, spec *kb.Optimization) *fitnessEvaluator {
	fe := &fitnessEvaluator{IncrementalEvaluator: evaluator}
	for _, variable := range spec.Variables {
		fe.variables = append(fe.variables, encodeVariable(fe.Record, variable))
	}
	return fe
}

func (fe *fitnessEvaluator) buildSpace() (space metaheuristic.Space) {
	for _, variable := range fe.variables {
		if variable.IsPermutation {
			space.PermutationLengths = append(space.PermutationLengths, len(variable.items))
		}
		for _, g := range variable.genes {
			space.Genes = append(space.Genes, g.Gene)
		}
	}
	return space
}

// encodeVariable returns the encoding of variable, with genes for each record under r that has
// it.
func encodeVariable(r *infer.Record, variable *kb.DecisionVariable) *encodedVariable {
	p := &encodedVariable{DecisionVariable: variable, records: []*infer.Record{r}}
	switch {
	case variable.IsPermutation:
		m, _ := r.Ref(variable.Fact).Value().ListView()
		p.items = m.Items
		p.values = make([]value.Value, len(m.Items))
		return p
	case variable.List != nil:
		p.records = r.ListVariableRecords(variable)
	}
	for _, record := range p.records {
		if override := record.Ref(variable.Fact).Override(); !override.IsZero() {
			p.addFixedGenes(override)
			continue
		}
		n := 1
		if variable.Fact.Type.Kind == value.List {
			n = min(max(record.EvalFormula(variable.Fact.Length).Ordinal(), 0), formula.MaxItems)
		}
		p.genes = append(p.genes, slices.Repeat([]gene{newGene(record.Ref(variable.Fact))}, n)...)
	}
	p.values = make([]value.Value, len(p.genes))
	return p
}

// addFixedGenes adds a single-option gene for override, or for each item if it is a list.
func (p *encodedVariable) addFixedGenes(override value.Value) {
	items := []value.Value{override}
	if override.IsList() {
		items = override.Items()
	}
	for _, item := range items {
		p.genes = append(p.genes, gene{Gene: metaheuristic.NewChoiceGene(1), options: []value.Value{item}})
	}
}

// newGene returns a gene that ranges over the allowed domain of ref.
func newGene(ref infer.Ref) gene {
	if ref.Record.EvalCondition(ref.Fact.When).IsFalse() {
		return gene{Gene: metaheuristic.NewChoiceGene(1), options: []value.Value{value.NA}}
	}
	allowed := ref.AllowedDomain(ref.Fact)
	g := encodeDomain(ref.Fact, allowed)
	g.domain = allowed
	return g
}

// encodeDomain returns the encoding of the allowed values of fact.
func encodeDomain(fact *kb.Fact, allowed value.Domain) gene {
	switch kind := fact.Type.ItemType().Kind; {
	case kind == value.Boolean:
		return gene{Gene: metaheuristic.NewBoolGene(), isInteger: true}
	case len(allowed.Intervals) == 0:
		return gene{Gene: metaheuristic.NewChoiceGene(0)}
	case kind == value.Choice:
		return gene{Gene: metaheuristic.NewChoiceGene(int(allowed.Count())), options: slices.Collect(allowed.Intervals.Values())}
	case fact.IsEnumerated || allowed.Count() == 1:
		return gene{Gene: metaheuristic.NewIntegerGene(0, allowed.Count()-1), options: slices.Collect(allowed.Intervals.Values())}
	case allowed.IntegersOnly:
		return gene{Gene: metaheuristic.NewIntegerGene(allowed.Intervals.Lo().Value.Float64(), allowed.Intervals.Hi().Value.Float64()), isInteger: true}
	}
	return gene{Gene: metaheuristic.NewRealGene(allowed.Intervals.Lo().Value.Float64(), allowed.Intervals.Hi().Value.Float64())}
}

// decodeValue returns the value that x, a candidate's value of g, encodes.
func (g *gene) decodeValue(x float64) value.Value {
	switch {
	case g.options != nil:
		return g.options[int(x)]
	case g.isInteger:
		return value.Int(int64(x))
	}
	return value.Float(x)
}

// formatGenePath returns the path of the fact or list item that gene i encodes.
func (p *encodedVariable) formatGenePath(i int) string {
	switch {
	case p.List != nil:
		return p.records[i].Ref(p.Fact).Path()
	case p.Fact.Type.Kind == value.List:
		return fmt.Sprintf("%s[%d]", p.Fact.Name, i+1)
	}
	return p.Fact.Name
}

// buildSolutionValue returns the current values as stored in a solution record. A permutation
// is stored as 1-based indexes.
func (p *encodedVariable) buildSolutionValue() value.Value {
	values := slices.Clone(p.values)
	for i, itemIndex := range p.order {
		values[i] = value.Int(int64(itemIndex) + 1)
	}
	if p.List == nil && p.Fact.Type.Kind != value.List {
		return values[0]
	}
	return value.NewRawList(values)
}

// applyCandidate decodes candidate and assigns its values to the decision variables.
func (fe *fitnessEvaluator) applyCandidate(candidate metaheuristic.Candidate) {
	for _, p := range fe.variables {
		if p.IsPermutation {
			p.order = candidate.Permutations[0]
			candidate.Permutations = candidate.Permutations[1:]
			for i, itemIndex := range p.order {
				p.values[i] = p.items[itemIndex]
			}
		}
		for i := range p.genes {
			p.values[i] = p.genes[i].decodeValue(candidate.Values[i])
		}
		candidate.Values = candidate.Values[len(p.genes):]
	}
	fe.assignValues(value.NewRawList)
}

// assignValues gives each decision variable its values. newList makes those of a list one value.
func (fe *fitnessEvaluator) assignValues(newList func(items []value.Value) value.Value) {
	fe.Invalidate()
	for _, p := range fe.variables {
		if p.IsPermutation {
			fe.SetOrder(p.DecisionVariable, p.values)
		}
		if p.List == nil && p.Fact.Type.Kind == value.List {
			fe.SetValue(fe.Record, p.Fact, newList(p.values))
			continue
		}
		for i, record := range p.records {
			fe.SetValue(record, p.Fact, p.values[i])
		}
	}
}

// snapshotSolution returns the assigned values as a record of the fact of problem.
func (fe *fitnessEvaluator) snapshotSolution(problem *kb.Problem) value.Value {
	fields := fe.Record.SnapshotFields(problem)
	for slot, v := range fields {
		if v.IsList() { // it may alias a buffer that the next candidate overwrites
			fields[slot] = value.NewRawList(slices.Clone(v.Items()))
		}
	}
	for _, variable := range fe.variables {
		fields[variable.Slot] = variable.buildSolutionValue()
	}
	return value.NewRawList(fields)
}

// evaluateCandidate returns the objective of candidate, its total constraint violation, and
// the part of that total due to equalities. The violation is infinite if the objective has no
// concrete value.
func (fe *fitnessEvaluator) evaluateCandidate(candidate metaheuristic.Candidate) (objective, violation, equalityViolation float64) {
	fe.applyCandidate(candidate)
	return fe.scoreAssignment()
}

// scoreAssignment is like evaluateCandidate, for the values that are already assigned.
func (fe *fitnessEvaluator) scoreAssignment() (objective, violation, equalityViolation float64) {
	for i, holds := range fe.constraints {
		if holds().IsTrue() {
			continue
		}
		amount := 1.0
		if shortfall := fe.violations[i](); shortfall.IsConcrete() {
			amount = max(shortfall.Float64(), 1e-12) // x < 5 is violated at 5, by a distance of 0
		}
		violation += amount
		if fe.isRelaxedEquality[i] {
			equalityViolation += amount
		}
	}
	v := fe.objective()
	if !v.IsConcrete() {
		return 0, math.Inf(1), 0
	}
	return v.Float64(), violation, equalityViolation
}
