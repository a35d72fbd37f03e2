package load

import (
	"cmp"
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/jobspec"
	"idss/kb/method/search"
	"idss/kb/syntax"
	"idss/kb/value"
)

var searchKeys = []string{"state", "moves", "goal", "estimate", "turn", "score", "ask", "help"}

func isSearch(node *syntax.Node) bool { return cmp.Or(node.Get("state"), node.Get("moves")) != nil }

// declareSearch makes fact a search problem. Its type depends on the names of the moves, so those
// are declared here.
func (p declarePass) declareSearch(builder *frameBuilder, fact *kb.Fact, node *syntax.Node) {
	moves, names := p.declareMoves(node)
	problem := &kb.Problem{Fact: fact, Search: &kb.Search{Places: map[*kb.Fact]bool{}}}
	problem.Spec = &jobspec.Search{Problem: problem}
	p.factDecls[fact].moves = moves
	for _, move := range moves {
		problem.Search.Moves = append(problem.Search.Moves, move.Move)
	}
	if len(names) > 0 {
		problem.Search.MoveFormat.Type = value.Type{Kind: value.Choice, Enum: value.NewEnum(names)}
	}
	if m := node.Get("method"); m != nil && m.Text == string(search.Manual) {
		fact.Type = value.ListType(problem.Search.MoveFormat.Type)
		fact.ManualProblem = problem
		return
	}
	path := p.declareSolutionFrame(builder, problem, node)
	path.frame.NameFormat = &problem.Search.MoveFormat
	p.addSolutionField(path, "move", problem.Search.MoveFormat.Type, nil)
	p.addSolutionField(path, "cost", numberType, nil)
}

// searchParser parses the formulas of one search problem.
type searchParser struct {
	scope
	search       *kb.Search
	isStateValid bool // "state" was parsed without errors
}

// parseSearch fills problem with the settings, goal, state and moves in node. The default method is
// alpha-beta for a game, and reachability if there is no goal.
func (p *searchParser) parseSearch(problem *kb.Problem, node *syntax.Node) {
	searchSpec := problem.Search
	numberFormat := &value.FormatSpec{Type: numberType}
	config := search.DefaultConfig()
	if cmp.Or(node.Get("turn"), node.Get("score")) != nil {
		config.Method = search.AlphaBeta
	} else if node.Get("goal") == nil {
		config.Method = search.Reach
	}
	errorCount := len(p.diagnostics)
	p.parseSettings(node, "a search", slices.Concat(problemKeys, searchKeys), config.Settings())
	searchSpec.MethodConfig = jobspec.SearchConfig(config)
	searchSpec.Goal = p.parseCondition(node.Get("goal"))
	searchSpec.Turn = p.parseCondition(node.Get("turn"))
	searchSpec.Estimate = p.parseExpression(node.Get("estimate"), numberFormat)
	searchSpec.Score = p.parseExpression(node.Get("score"), numberFormat)
	if err := jobspec.ValidateSearchMethod(searchSpec, config.Method); err != nil && len(p.diagnostics) == errorCount {
		p.errorf(node.KeySpan, "%v", err)
	}
	p.parseState(problem, node)
	problem.Formulas = append(problem.Formulas, searchSpec.Goal, searchSpec.Estimate, searchSpec.Turn, searchSpec.Score)
	for _, move := range p.factDecls[problem.Fact].moves {
		p.parseMove(move)
		problem.Formulas = append(problem.Formulas, move.If, move.Cost)
		for _, effect := range move.Effects {
			problem.Formulas = append(problem.Formulas, effect.ItemIndex, effect.NewValue)
		}
	}
	problem.Formulas = slices.DeleteFunc(problem.Formulas, func(node *formula.Node) bool { return node == nil || node.IsConcrete() })
	if fact := problem.Fact; fact.IsMoveList() {
		fact.IsInput = true
		fact.IsAsked = true
		fact.Default = formula.NewConstant(value.NewRawList(nil), fact.Type)
		fact.Ask = p.parseText(node.Get("ask"))
		fact.Help = p.parseText(node.Get("help"))
	}
}

// parseState resolves the "state" key of node to problem.Search.State.
func (p *searchParser) parseState(problem *kb.Problem, node *syntax.Node) {
	searchSpec := problem.Search
	errorCount := len(p.diagnostics)
	isManual := problem.Fact.IsMoveList()
	names := p.requireKey(node, "a search", "state", searchKeys)
	if names != nil && len(asList(names)) == 0 {
		p.errorf(names.Span, "a state needs at least one fact")
	}
	for _, name := range p.getStrings(names) {
		span := name.SubstringSpan(0, len(name.Text))
		switch fact := p.resolveFact(p.builder.frame, name.Text, span); {
		case fact == nil || slices.Contains(searchSpec.State, fact):
		case fact.RecordFrame() != nil || fact.HypothesisType != nil || p.factDecls[fact].problem != nil:
			p.errorf(span, `"state" requires single values or lists of values, and %q is neither`, fact.Name)
		case isManual && fact.ManualProblem != nil:
			p.errorf(span, "%q is already changed by the moves of %q", fact.Name, fact.ManualProblem.Fact.Name)
		case !isManual && (fact.Name == "move" || fact.Name == "cost"):
			p.errorf(span, "%q is a reserved field of each step of a path; rename this fact", fact.Name)
		default:
			searchSpec.State = append(searchSpec.State, fact)
			problem.Formulas = append(problem.Formulas, fact.Min, fact.Max)
			if isManual {
				fact.ManualProblem = problem
			} else {
				p.LookupField(problem.Fact.RecordFrame(), fact.Name)
			}
		}
	}
	p.isStateValid = names != nil && len(p.diagnostics) == errorCount
}

// analyzeSearch determines which facts depend on the state of problem. It reports a move that reads
// the state of another record, because the searches of different records have no defined order.
func (p lowerPass) analyzeSearch(problem *kb.Problem) {
	changing := map[*kb.Fact]bool{}
	for _, fact := range problem.Search.State {
		changing[fact] = true
	}
	problem.PartitionDependencies(kb.TransitiveDependencies(problem.Formulas, func(fact *kb.Fact) bool { return changing[fact] || fact.Job != nil && !fact.IsInput }), changing, nil)
	for _, fact := range problem.Search.State {
		if !problem.Fact.IsMoveList() { // the fact's value is the initial state
			problem.Invariants = append(problem.Invariants, formula.NewFactRef(fact))
		}
	}
	formulas := slices.Clone(problem.Formulas)
	for _, fact := range problem.DependentFacts {
		formulas = append(formulas, fact.ListFormulasWithBounds()...)
	}
	for _, node := range formulas {
		kb.WalkWithCallees(node, func(node *formula.Node) {
			if fact := kb.GetReferencedFact(node); node.Kind == formula.Field && changing[fact] && fact.Frame == problem.Fact.Frame {
				p.errorf(problem.Fact.Span, "the moves of %q can't depend on the %q of other records", problem.Fact.Name, fact.Name)
			}
		})
	}
}
