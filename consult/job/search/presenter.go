package search

import (
	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/infer"
	"idss/kb/method"
	algorithm "idss/kb/method/search"
	"idss/kb/value"
)

type presenter struct{}

func (presenter) ListMethods() (methods []job.Method) {
	config := algorithm.DefaultConfig()
	for _, name := range config.Settings()[0].Choices {
		methods = append(methods, job.Method{Section: "problems", Name: name, Label: i18n.SearchMethodNames[algorithm.Method(name)], Settings: config.Settings()})
	}
	return methods
}

func (presenter) Explain(node *job.Node, ref infer.Ref, result *infer.Result) {
	if result == nil {
		job.ExplainPending(node, ref)
	} else if report, ok := result.Report.(*Report); ok {
		describeRoute(node, ref, report)
	}
}

// describeRoute completes node with the result of the search of ref: a failure, a reachability
// analysis, a game move or a path.
func describeRoute(node *job.Node, ref infer.Ref, route *Report) {
	searchSpec := ref.Fact.Search()
	methodName := node.Sprintf(i18n.SearchMethodNames[route.Method])
	expanded := node.FormatPlural(int(route.Expanded), catalog.OneState, catalog.ManyStates)
	cause := route.IncompleteCode(searchSpec)
	node.Location = ref.Fact.Span.String()
	if cause != 0 {
		node.Kind = view.ErrorNode
		node.Text = node.SprintfSpaced(catalog.PathNotFound, node.FormatSearchFailure(ref, cause), methodName, expanded)
	}
	switch {
	case route.ExpansionError != nil && route.ExpansionError.Move.IsZero():
		node.AddLeaf(view.ErrorNode, node.SprintfSpaced(catalog.ExpansionErrorInState, node.FormatState(searchSpec, route.ExpansionError.State, nil)))
	case route.ExpansionError != nil:
		node.AddLeaf(view.ErrorNode, node.SprintfSpaced(catalog.ExpansionErrorInMove, node.Quote(node.FormatMove(searchSpec, route.ExpansionError.Move)), node.FormatState(searchSpec, route.ExpansionError.State, nil)))
	case route.Method == algorithm.Reach:
		describeReachability(node, ref, route)
	case cause != 0:
		addStartState(node, ref, route.Start)
	case route.Method == algorithm.AlphaBeta:
		describeGame(node, ref, route)
	default:
		node.Text = node.SprintfSpaced(catalog.PathFound, node.FormatLabel(ref), node.FormatMoveCount(len(route.Path)), node.FormatNumber(route.Path.Cost()), methodName, expanded)
		addStartState(node, ref, route.Start)
		addPathSteps(node, searchSpec, route.Start, route.Path)
	}
}

// addStartState adds a child for state, the initial state of the problem ref.
func addStartState(node *job.Node, ref infer.Ref, state infer.State) {
	node.AddChild(node.Record, func(child *job.Node) {
		searchSpec := ref.Fact.Search()
		child.Text = child.SprintfSpaced(catalog.FromStart, child.FormatState(searchSpec, state, nil))
		if ref.Fact.IsMoveList() {
			return
		}
		for _, fact := range searchSpec.State {
			child.AddFact(ref.Record.Ref(fact))
		}
	})
}

// addPathSteps adds a child for each move of path, with the facts that it changes.
func addPathSteps(node *job.Node, searchSpec *kb.Search, start infer.State, path infer.Path) {
	node.AddChildren(len(path), func(child *job.Node, i int) {
		step, before := path[i], start
		if i > 0 {
			before = path[i-1].State
		}
		name := node.FormatMove(searchSpec, step.Move)
		if !value.Equal(step.Cost, value.Int(1)) {
			name = node.SprintfSpaced(catalog.MoveCosting, name, node.FormatNumber(step.Cost))
		}
		child.Text = node.FormatInt(i+1) + ". " + name + " → " + node.FormatState(searchSpec, step.State, before)
		child.Kind = view.RuleHoldsNode
		child.Location = searchSpec.Moves[step.Move.Ordinal()].Span.String()
	})
}

// describeReachability completes node with the state count, goal path and deadlocks in route.
func describeReachability(node *job.Node, ref infer.Ref, route *Report) {
	searchSpec, extent := ref.Fact.Search(), catalog.ReachedSoFar
	if route.StopReason == method.Completed {
		extent = catalog.Reachable
	}
	node.Text = node.SprintfSpaced(extent, node.FormatLabel(ref), node.FormatPlural(route.StateCount, catalog.OneState, catalog.ManyStates))
	if route.Found {
		node.AddLeaf(view.RuleHoldsNode, node.SprintfSpaced(catalog.GoalIn, node.FormatMoveCount(len(route.Path)), node.FormatMoves(searchSpec, route.Path.Moves())))
	} else if searchSpec.Goal != nil && route.StopReason == method.Completed {
		node.AddLeaf(view.RuleFailsNode, node.SprintfSpaced(catalog.GoalNever))
	}
	if route.StopReason == method.BudgetExhausted || route.StopReason == method.MemoryExhausted {
		node.AddLeaf(view.ErrorNode, node.FormatSearchFailure(ref, route.getStopReasonCode()))
	}
	if route.DeadlockCount == 0 {
		node.AddLeaf(view.RuleHoldsNode, node.SprintfSpaced(catalog.NoDeadlock))
	} else {
		node.AddLeaf(view.StepNode, node.SprintfSpaced(catalog.Deadlocks, node.FormatInt(route.DeadlockCount)))
	}
	for _, path := range route.Deadlocks {
		state := route.Start
		if len(path) > 0 {
			state = path[len(path)-1].State
		}
		node.AddLeaf(view.ErrorNode, node.SprintfSpaced(catalog.DeadlockAt, node.FormatMoves(searchSpec, path.Moves()), node.FormatState(searchSpec, state, nil)))
	}
}

// describeGame completes node with the best move, and adds the principal variation of each move.
func describeGame(node *job.Node, ref infer.Ref, route *Report) {
	searchSpec, sideMessage := ref.Fact.Search(), catalog.SideMinimizes
	node.Text = node.SprintfSpaced(catalog.GameOver, node.FormatLabel(ref))
	if len(route.Variations) == 0 {
		addStartState(node, ref, route.Start)
		return
	}
	best := node.SprintfSpaced(catalog.BestPlay, node.FormatLabel(ref), node.Quote(node.FormatMove(searchSpec, route.Path[0].Move)), node.FormatNumber(route.Variations[0].Score))
	node.Text = node.SprintfSpaced(catalog.SearchedToEnd, best, node.FormatInt(int(route.Expanded)))
	if !route.Exact {
		node.Text = node.SprintfSpaced(catalog.SearchedToDepth, best, node.FormatInt(int(route.Expanded)), node.FormatMoveCount(route.Plies))
	}
	if route.Maximizing {
		sideMessage = catalog.SideMaximizes
	}
	node.AddLeaf(view.StepNode, node.SprintfSpaced(sideMessage))
	node.AddChildren(len(route.Variations), func(child *job.Node, i int) {
		variation := route.Variations[i]
		child.Kind = view.RuleFailsNode
		if value.Equal(variation.Score, route.Variations[0].Score) {
			child.Kind = view.RuleHoldsNode
		}
		child.Text = node.SprintfSpaced(catalog.LineScores, node.Quote(node.FormatMove(searchSpec, variation.Moves[0])), node.FormatNumber(variation.Score), node.FormatMoves(searchSpec, variation.Moves))
	})
}

// ExplainAnswer adds the moves entered for problem, then the unknowns that block the next move.
func (presenter) ExplainAnswer(node *job.Node, problem infer.Ref) {
	start, path, replayStatus := problem.ReplayHistory()
	if len(path) > 0 {
		addStartState(node, problem, start)
		addPathSteps(node, problem.Fact.Search(), start, path)
	}
	for _, unknown := range node.Record.Eval().FindUnknownRefs(replayStatus) {
		if unknown.Fact.ManualProblem == nil {
			node.AddFact(unknown)
		}
	}
}
