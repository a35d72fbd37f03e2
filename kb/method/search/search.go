// Package search implements state-space search: for a path to a goal, for all deadlocks, or for
// the best move in a game.
//
// A state is an opaque string that only the callbacks interpret; equal strings are the same state.
// All methods except alpha-beta share one loop and differ only in the frontier. The search is
// deterministic, and ties follow the order of the moves.
package search

import (
	"idss/kb/catalog"
	"idss/kb/method"
)

// A Method names a search algorithm.
type Method string

// Search methods.
const (
	Breadth   Method = "breadth"
	Depth     Method = "depth"
	Greedy    Method = "greedy"
	AStar     Method = "astar"
	Climb     Method = "climb"
	Reach     Method = "reach" // breadth-first over all states, recording deadlocks
	AlphaBeta Method = "alphabeta"
	Manual    Method = "manual" // the user makes the moves, so there is no run
)

// PathMethods are the methods that stop at the first goal.
var PathMethods = []Method{Breadth, Depth, Greedy, AStar, Climb}

// Metrics that searches report.
const (
	FrontierMetric method.MetricName = "frontier"
	MovesMetric    method.MetricName = "moves"
)

// Limits on a search.
const (
	MaxMemory    = 256 << 20 // bytes of stored states; exceeding it stops a path search
	MaxDeadlocks = 20        // deadlocks reported with their paths
	MaxPlies     = 200
)

// Config holds the settings of a run.
type Config struct {
	Method Method
	Budget int64
	Plies  int
}

// DefaultConfig returns the default settings: A* with a budget of a million states.
func DefaultConfig() Config { return Config{Method: AStar, Budget: 1_000_000, Plies: MaxPlies} }

// Settings returns the settings bound to the fields of c.
func (c *Config) Settings() []method.Setting {
	return []method.Setting{
		method.BindChoice(&c.Method, "method", []Method{Breadth, Depth, Greedy, AStar, Climb, Reach, AlphaBeta, Manual}, catalog.DescribeSearchMethod),
		method.BindInt(&c.Budget, "evaluations", 1, 1e9, catalog.DescribeMaxStates),
		method.BindInt(&c.Plies, "depth", 1, MaxPlies, catalog.DescribeLookahead),
	}
}

// A Move is a transition to the state To. Cost must not be negative.
type Move struct {
	ID   int
	Cost float64
	To   string
}

// A Problem defines a state space.
type Problem struct {
	Start string
	// ListMoves returns the legal moves from state. The next call may reuse the slice.
	ListMoves func(state string) []Move
	IsGoal    func(state string) bool
	// Estimate is the heuristic cost from state to a goal. A* is optimal if it never
	// overestimates.
	Estimate func(state string) float64
	// IsMaximizerTurn and Score apply only to games. Score is from the maximizer's point of view.
	IsMaximizerTurn func(state string) bool
	Score           func(state string) float64
}

// A Run is a search in progress. Findings returns its result so far.
type Run interface {
	method.Run
	Findings() Result
	// SetTracing makes each Step a single event, recorded for snapshots. It does not change the result.
	SetTracing(isEnabled bool)
}

// A Result is the result of a run so far.
type Result struct {
	Found bool
	Path  []Move
	// Current is the last expanded state, and StateCount is the number of distinct states seen.
	Current    string
	StateCount int
	// Next holds the first few states of the frontier.
	Next []FrontierEntry

	// Deadlocks holds the shortest paths to the nearest non-goal states that have no moves.
	// DeadlockCount counts all such states.
	Deadlocks     [][]Move
	DeadlockCount int

	// Variations holds the principal variation of each root move of a game, best first. They look
	// Plies moves ahead, or to the end of the game if Exact is set.
	Variations []Variation
	Plies      int
	Exact      bool
}

// A FrontierEntry is a state in the frontier, with its path cost and heuristic estimate.
type FrontierEntry struct {
	State          string
	Cost, Estimate float64
}

// New returns a run that searches problem with config.
func New(problem Problem, config Config) Run {
	if config.Method == AlphaBeta {
		return newGameSearch(problem, config)
	}
	return newGraphSearch(problem, config)
}

// A progressTracker counts a run's steps and work against its budget.
type progressTracker struct {
	progress method.Progress
	// isTracing applies to the next step, and wasTraced to the last.
	isTracing, wasTraced bool
}

func (p *progressTracker) SetTracing(isEnabled bool) { p.isTracing = isEnabled }

// runStep calls expand one or more times, unless the run has stopped. Early steps expand a single
// state, so that a user can follow them; later steps expand up to 1000. A traced step calls
// expandTraced once instead.
func (p *progressTracker) runStep(expand, expandTraced func()) {
	progress := &p.progress
	if progress.StopReason != method.Running {
		return
	}
	progress.Steps++
	p.wasTraced = p.isTracing
	if p.isTracing {
		expandTraced()
		return
	}
	for n := min(1+progress.Work/100, 1000); n > 0 && progress.StopReason == method.Running; n-- {
		expand()
	}
}

// consumeBudget counts one state of work. If the budget is exhausted, it stops the run and returns
// false.
func (p *progressTracker) consumeBudget() bool {
	if p.progress.Work == p.progress.Budget {
		p.progress.StopReason = method.BudgetExhausted
		return false
	}
	p.progress.Work++
	return true
}

func (p *progressTracker) withMetrics(metrics ...method.Metric) method.Progress {
	p.progress.Metrics = metrics
	return p.progress
}
