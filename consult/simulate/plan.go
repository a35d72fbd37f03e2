package simulate

import (
	"errors"
	"slices"

	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/method/montecarlo"
)

// A plan says which inputs a trial draws, and in which order.
type plan struct {
	inputs []*input // in question order
	// independentInputs are drawn first. Each of stages then holds dependent inputs whose parameters
	// read only the earlier draws.
	independentInputs []*input
	stages            [][]*input
}

// newPlan returns the plan for the distributions that apply to sess under settings.
func newPlan(sess *session.Session, settings Settings) (*plan, error) {
	graph := inputGraph{inputsByFact: map[*kb.Fact][]*input{}, isVisited: map[*kb.Fact]bool{}, plan: &plan{}}
	var inputs []*input
	for _, ref := range settings.listCandidates(sess) {
		if distributions := settings.listDistributions(ref); len(distributions) > 0 {
			path := ref.Path()
			in := &input{path: path, fact: ref.Fact, distributions: distributions, settings: settings, stream: montecarlo.NewStream(settings.Seed, path), answer: ref.Answer()}
			in.isMissing = ref.Value().IsSymbolic()
			inputs = append(inputs, in)
			graph.inputsByFact[in.fact] = append(graph.inputsByFact[in.fact], in)
		}
	}
	if err := graph.checkRecordCounts(sess, settings); err != nil {
		return nil, err
	}
	for _, in := range inputs {
		graph.visitFact(in.fact)
	}
	p := graph.plan
	isDropped := map[*input]bool{}
	for _, in := range p.independentInputs {
		var err error
		in.parameters, err = in.evalParameters(sess)
		isDropped[in] = errors.Is(err, errNotApplicable)
		if err != nil && !isDropped[in] {
			return nil, err
		}
	}
	p.independentInputs = slices.DeleteFunc(p.independentInputs, func(in *input) bool { return isDropped[in] })
	p.inputs = slices.DeleteFunc(inputs, func(in *input) bool { return isDropped[in] })
	for i, in := range p.inputs {
		in.index = i
	}
	if len(p.inputs) == 0 {
		return nil, ErrNoDistributions
	}
	return p, nil
}

func (p *plan) listPaths() (paths []string) {
	for _, in := range p.inputs {
		paths = append(paths, in.path)
	}
	return paths
}

// An inputGraph orders inputs by the facts that their parameters and bounds read.
type inputGraph struct {
	inputsByFact map[*kb.Fact][]*input
	isVisited    map[*kb.Fact]bool
	plan         *plan
}

func (g *inputGraph) isDrawn(fact *kb.Fact) bool { return g.inputsByFact[fact] != nil }

// checkRecordCounts returns an error if the draws could create a record that has a field to draw. The
// inputs are listed once, from the records of sess.
func (g *inputGraph) checkRecordCounts(sess *session.Session, settings Settings) error {
	facts := settings.listGoalDependencies(sess)
	for _, container := range facts {
		frame := container.RecordFrame()
		if frame == nil {
			continue
		}
		formulas := []*formula.Node{container.Length}
		if container.Frame.Owner == nil && len(sess.Eval.Root.Ref(container).Records()) == 0 {
			formulas = append(formulas, container.When)
		}
		hasInput := slices.ContainsFunc(facts, func(field *kb.Fact) bool {
			return field.Frame == frame && (hasDistribution(field) || g.isDrawn(field))
		})
		if hasInput && slices.ContainsFunc(kb.TransitiveDependencies(formulas, nil), g.isDrawn) {
			return &InputError{Path: container.Name, Cause: errVariableRecords}
		}
	}
	return nil
}

// describeCycle returns err, or a more precise error if the answers that it lacks are later draws.
func (p *plan) describeCycle(err *InputError) *InputError {
	for _, path := range err.MissingPaths {
		if path != err.Path && slices.Contains(p.listPaths(), path) {
			return &InputError{Path: err.Path, Cause: catalog.NewError(catalog.RiskCycle.Fill(path))}
		}
	}
	return err
}

// visitFact adds the inputs of fact to the plan, after those that they depend on. Two inputs may
// bound each other. The one that is drawn first then ignores that bound, and the second respects it.
func (g *inputGraph) visitFact(fact *kb.Fact) {
	if g.isVisited[fact] {
		return
	}
	g.isVisited[fact] = true
	inputs := g.inputsByFact[fact]
	isDependent, isSequential := false, false
	for _, node := range g.listInputReads(inputs) {
		if read := kb.GetReferencedFact(node); read != fact {
			isDependent = true
			g.visitFact(read)
		} else if node.Kind == formula.Field { // another record's draw, as in previous.price
			isSequential = true
		}
	}
	switch {
	case isSequential:
		g.plan.stages = slices.AppendSeq(g.plan.stages, slices.Chunk(inputs, 1))
	case isDependent:
		g.plan.stages = append(g.plan.stages, inputs)
	default:
		g.plan.independentInputs = append(g.plan.independentInputs, inputs...)
	}
}

// listInputReads returns the nodes through which the formulas of inputs read any drawn fact.
func (g *inputGraph) listInputReads(inputs []*input) (reads []*formula.Node) {
	var formulas []*formula.Node
	isListed := map[*kb.Distribution]bool{}
	for _, in := range inputs {
		if !isListed[in.distributions[0]] {
			isListed[in.distributions[0]] = true
			formulas = append(formulas, in.listFormulas()...)
		}
	}
	for _, fact := range kb.TransitiveDependencies(formulas, g.isDrawn) {
		if !g.isDrawn(fact) {
			formulas = append(formulas, fact.ListFormulasWithBounds()...)
		}
	}
	for _, root := range formulas {
		kb.WalkWithCallees(root, func(node *formula.Node) {
			if g.isDrawn(kb.GetReferencedFact(node)) {
				reads = append(reads, node)
			}
		})
	}
	return reads
}
